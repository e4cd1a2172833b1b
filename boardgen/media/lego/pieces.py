"""A model for every piece on a table. The scale follows from the style and the kinds of piece that there are."""

from dataclasses import replace
from enum import StrEnum
from functools import cached_property
from itertools import product

from boardgen.config.sections.lego import Lego
from boardgen.core.board import Cell
from boardgen.core.rulebook import Value, name_of, say
from boardgen.core.table import Kind, Piece, Side, Table
from boardgen.media.lego.catalogue import FLOWER, PLATE, ROUND_PLATE, STUD, Mould
from boardgen.media.lego.colours import FREE_ROLES, LegoColour
from boardgen.media.lego.designs import creatures, frugal, plain, tiles
from boardgen.media.lego.designs.chance import die, die_can_show, token
from boardgen.media.lego.model import Builder, Model
from boardgen.media.lego.owned.tub import Tub
from boardgen.media.lego.scheme import Scheme

NARROW, WIDE = 2, 4
"""Studs to a space: room for a frog, and room for a tile with a finger's gap round it."""

_WIDE_KINDS = (Kind.TRAIL, Kind.START, Kind.HOME, Kind.LOG)


class Randomiser(StrEnum):
    """How the players spin or roll."""

    BAG = "bag"
    TABLE = "table"  # any six-sided die, read through a table; the bag is there too
    DIE = "die"


def standing_height(model: Model) -> int:
    """How many plates up it holds whatever is put on its middle."""
    within = (brick.body for brick in model.bricks if max(map(abs, brick.pose.position[:2])) <= STUD / 2)
    return round(max(high[2] for _, high in within) / PLATE)


class Pieces:
    def __init__(self, table: Table, options: Lego, scheme: Scheme, owned: Tub) -> None:
        self.table, self.options, self.scheme, self.owned = table, options, scheme, owned
        self.frugal = options.style == "frugal"
        self.has_trails = bool(table.pieces(Kind.TRAIL))
        """A frog then takes a marker off, and stands on a tile."""
        self.pitch = WIDE if table.pieces(*_WIDE_KINDS) and not self.frugal else NARROW
        self.flower = FLOWER if scheme.is_stock("flower") else ROUND_PLATE
        self.flowers = sum(table.stock[piece] for piece in table.pieces(Kind.FLOWER))
        self._models: dict[Piece, Model] = {}

    @cached_property
    def stock(self) -> dict[Piece, int]:
        """In the frugal style a tile rides on its frog, so nobody needs two of a kind."""
        most = len(self.table.seats)
        return {
            piece: min(count, most) if self.frugal and piece.kind is Kind.TRAIL else count
            for piece, count in self.table.stock.items()
        }

    @cached_property
    def trail_bricks(self) -> int:
        """As many as there would be tiles, up to half the spaces. If they run out, any brick will do."""
        tiles = sum(self.table.stock[piece] for piece in self.table.pieces(Kind.TRAIL))
        return min(tiles, len(self.table.board.spaces) // 2) if self.frugal else 0

    @cached_property
    def landings(self) -> dict[Cell, LegoColour]:
        """The spaces that markers lead to, each in the colour of the first that does. A twin needs none."""
        markers = [piece for piece in self.table.pieces(Kind.MARKER) if piece.special and not piece.special.twin]
        return {piece.leads_to: self.scheme.of(piece) for piece in reversed(markers) if piece.leads_to}

    def model(self, piece: Piece) -> Model:
        if piece not in self._models:
            design = self._frugal_design(piece) if self.frugal else self._scenic_design(piece)
            self._models[piece] = design.model(piece.name, self._title_of(piece), piece)
        return self._models[piece]

    def title(self, noun: str, seat: int | None) -> Value:
        thing = say(f"lego.name.{noun}")
        return thing if seat is None else say("lego.whose", thing=thing, name=name_of(self.table, seat))

    @cached_property
    def chance(self) -> Randomiser:
        dice = [piece.sides for piece in self.table.pieces(Kind.DIE) if piece.is_cube]
        if not dice:
            return Randomiser.BAG
        return Randomiser.DIE if self.options.die and all(map(die_can_show, dice)) else Randomiser.TABLE

    @cached_property
    def tokens(self) -> dict[Side, Model]:
        """One design for each different side of the spinner or die."""
        sides = [side for piece in self.table.pieces(Kind.SPINNER, Kind.DIE) for side in piece.sides]

        def bag(*parts: Mould) -> dict[Side, Model]:
            models = {}
            for side in dict.fromkeys(sides):
                design = frugal.token(side, sides, self.scheme, *parts) if parts else token(side, sides, self.scheme)
                title = say(
                    f"lego.token{'-with-flower' * bool(side.token)}", side=say(f"name.{side.icon}", steps=side.pips)
                )
                models[side] = replace(design.model(f"token-{side.label.replace('+', '-')}", title), rigid=True)
            return models

        def to_buy(models: dict[Side, Model]) -> int:
            bricks = [brick for side in sides for brick in models[side].bricks]
            lots = (brick.lot._replace(any_colour=brick.colour.role in FREE_ROLES).wanted for brick in bricks)
            unmade = sum(brick.colour not in brick.part.made_in for brick in bricks)
            return sum(self.owned.lacks(lots).values()) + unmade * len(bricks)

        if not self.frugal:
            return bag()
        shapes = list(product(frugal.TOKEN_BASES, frugal.SMALL))
        return min((bag(*parts) for parts in shapes[: None if self.owned else 1]), key=to_buy)

    def _title_of(self, piece: Piece) -> Value:
        if piece.special:
            leading = say("lego.leads-to", thing=piece.special.name, cell=piece.leads_to or "")
            return leading if piece.leads_to else piece.special.name
        return say(f"name.{piece.face}") if piece.kind is Kind.TRAIL else self.title(piece.face, piece.seat)

    def _scenic_design(self, piece: Piece) -> Builder:
        scheme, seat = self.scheme, piece.seat or 0
        colour, blossom = scheme.of(piece), scheme.of_face("flower")
        match piece.kind:
            case Kind.TRAIL:
                return tiles.trail_tile(piece, colour)
            case Kind.START | Kind.HOME:
                return tiles.seat_tile(piece, colour)
            case Kind.MARKER:
                return tiles.marker(piece, colour, stood_on=not self.has_trails, on_four_studs=self.frugal)
            case Kind.LOG:
                return (tiles.log if scheme.is_stock("log") else plain.obstacle)(colour, self.flower, blossom)
            case Kind.FROG if scheme.is_frog(seat):
                return creatures.frog(colour, seat, moulded=scheme.moulded[seat], on_plinth=self.pitch == WIDE)
            case Kind.FROG:
                return plain.pawn(colour, seat)
            case Kind.STORK:
                return creatures.stork(colour) if scheme.is_stock("stork") else plain.tower(colour)
            case Kind.DIE:
                return die(piece.sides)
        raise NotImplementedError(f"a {piece.kind} is not one loose model")

    def _frugal_design(self, piece: Piece) -> Builder:
        scheme, seat = self.scheme, piece.seat or 0
        colour = scheme.of(piece)
        match piece.kind:
            case Kind.TRAIL:
                return frugal.rider(piece, colour)
            case Kind.START | Kind.HOME:
                return frugal.seat_tile(piece, colour)
            case Kind.LOG:
                return frugal.log(colour, scheme.of_face("flower"))
            case Kind.FROG if self.has_trails:
                return frugal.carrier(colour, seat, eyes=scheme.is_frog(seat))
            case Kind.FROG:
                return frugal.figure(colour, seat)
            case Kind.STORK:
                return frugal.stork(colour, beak=scheme.is_stock("stork"))
        return self._scenic_design(piece)
