"""A model for every piece on a table. The scale follows from the kinds of piece that there are."""

from enum import StrEnum
from functools import cached_property

from boardgen.config.sections.lego import Lego
from boardgen.core.table import Kind, Piece, Side, Table
from boardgen.media.lego.designs import creatures, tiles
from boardgen.media.lego.designs.chance import die, die_can_show, token
from boardgen.media.lego.model import Model
from boardgen.media.lego.scheme import Scheme

NARROW, WIDE = 2, 4
"""Studs to a space: room for a frog, and room for a tile with a finger's gap round it."""

_WIDE_KINDS = (Kind.TRAIL, Kind.START, Kind.HOME, Kind.LOG)
_TITLES = {"leap": "Leap Target"}


class Chance(StrEnum):
    """How the players spin or roll."""

    BAG = "bag"
    TABLE = "table"  # any six-sided die, read through a table; the bag is there too
    DIE = "die"


class Pieces:
    def __init__(self, table: Table, options: Lego) -> None:
        self.table, self.options = table, options
        self.scheme = Scheme(table, options)
        self.pitch = WIDE if table.pieces(*_WIDE_KINDS) else NARROW
        self._models: dict[Piece, Model] = {}

    def model(self, piece: Piece) -> Model:
        if piece not in self._models:
            self._models[piece] = self._design(piece)
        return self._models[piece]

    def title(self, noun: str, seat: int | None) -> str:
        return noun.capitalize() if seat is None else f"{noun.capitalize()}: {self.table.seats[seat].name}"

    @cached_property
    def chance(self) -> Chance:
        dice = [piece.sides for piece in self.table.pieces(Kind.DIE) if piece.is_cube]
        if not dice:
            return Chance.BAG
        return Chance.DIE if self.options.die and all(map(die_can_show, dice)) else Chance.TABLE

    @cached_property
    def tokens(self) -> dict[Side, Model]:
        """One design for each different side of the spinner or die."""
        return {
            side: token(side, piece.sides, self.scheme).model(
                f"token-{side.label.replace('+', '-')}", f"Token: {side.label.replace('+', ' and ')}"
            )
            for piece in self.table.pieces(Kind.SPINNER, Kind.DIE)
            for side in dict.fromkeys(piece.sides)
        }

    def _design(self, piece: Piece) -> Model:
        colour = self.scheme.of(piece)
        title = self.title(piece.face, piece.seat)
        match piece.kind:
            case Kind.TRAIL:
                design, title = tiles.trail_tile(piece, colour), _TITLES.get(piece.face, f"{title} tile")
            case Kind.START | Kind.HOME:
                design = tiles.seat_tile(piece, colour)
            case Kind.LOG:
                design = tiles.log(colour, self.scheme.of_face("flower"))
            case Kind.FROG:
                seat = piece.seat or 0
                design = creatures.frog(colour, seat, moulded=self.scheme.moulded[seat], on_plinth=self.pitch == WIDE)
            case Kind.STORK:
                design = creatures.stork(colour)
            case Kind.DIE:
                design = die(piece.sides)
            case _:
                raise NotImplementedError(f"a {piece.kind} is not one loose model")
        return design.model(piece.name, title)
