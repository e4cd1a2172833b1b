"""A model for every piece on a table. The scale follows from the style and the forms that there are."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from functools import cached_property
from itertools import pairwise, product
from typing import TypeVar

from boardgen.config.sections.lego import Lego
from boardgen.core.board import Cell
from boardgen.core.rulebook import Value, say
from boardgen.core.table import Form, Piece, Side, Table
from boardgen.media.lego.catalogue import FLOWER, PLATE, PLATES, ROUND_PLATE, STUD, Mould
from boardgen.media.lego.colours import NEUTRAL, LegoColour
from boardgen.media.lego.designs import Look, chance, frugal, plain, pond
from boardgen.media.lego.model import Builder, Model
from boardgen.media.lego.owned.tub import Tub
from boardgen.media.lego.scheme import GROUNDS, Scheme, is_trail, title_of
from boardgen.theme.words.catalogue import topic_of

NARROW, SPACED, WIDE = 2, 3, 4
"""Studs to a space: room for a figure; for a gap or a track's path beside it; and for a tile with a gap round it."""

Design = Callable[[Look], Builder]
Place = TypeVar("Place")

_MOST_SPACED = 10  # spaces a side, that fit the usual baseplate with gaps between them
_FEW = 4  # figures, that are worth more parts each

# Each design is a pair: scenic, and frugal.
_BY_FORM: dict[Form, tuple[Design, Design]] = {
    Form.FIGURE: (plain.figure, frugal.figure),
    Form.DISC: (plain.disc, frugal.disc),
    Form.TILE: (plain.seat_tile, frugal.seat_tile),
    Form.MARKER: (plain.marker, frugal.marker),
    Form.BLOCK: (plain.block, frugal.block),
    Form.TOKEN: (plain.token, frugal.token),
}
_NOBODY_S = _BY_FORM | {Form.FIGURE: (plain.tower, frugal.tower), Form.TILE: (plain.tile, frugal.tile)}
_BY_ROLE: dict[str, tuple[Design, Design]] = {
    "frog": (pond.frog, frugal.frog),
    "stork": (pond.stork, frugal.stork),
    "log": (pond.log, frugal.block),
}
"""They serve only while the role has the pond's picture."""
_PRIZES = {"log": "flower"}
"""A block that holds a token. Such tokens are only counted, so each is one loose part and no model."""


class Randomiser(StrEnum):
    """How the players spin or roll."""

    NONE = "none"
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
        self.ground = {
            placement.cell: placement.piece for placement in table.placements if placement.piece.role in GROUNDS
        }
        self.has_tiles = any(piece.role not in GROUNDS for piece in table.pieces(Form.TILE))
        self.has_trails = any(map(is_trail, table.stock))
        if self.frugal:
            fits = max(table.board.columns, table.board.rows) <= _MOST_SPACED and not (self.ground or self.has_tiles)
            self.pitch = SPACED if table.tracks or fits else NARROW
        else:
            self.pitch = NARROW if self.ground and not (self.has_tiles or table.pieces(Form.BLOCK)) else WIDE
        self.flower = next((piece for piece in table.stock if piece.role in _PRIZES.values()), None)
        self.flowers = table.stock[self.flower] if self.flower else 0
        self._models: dict[Piece, Model] = {}

    @cached_property
    def flower_part(self) -> tuple[Mould, LegoColour]:
        assert self.flower
        scenic = FLOWER if self.scheme.has_stock_look(self.flower) else ROUND_PLATE
        return PLATES[1, 1] if self.frugal else scenic, self.scheme.of(self.flower)

    @cached_property
    def stock(self) -> Counter[Piece]:
        """What is built as a loose model. Studs have no underside to show, so a piece's back is another piece."""
        stock: Counter[Piece] = Counter()
        for piece, count in self.table.stock.items():
            if piece.role in GROUNDS or piece == self.flower or (piece.sides and self.chance is not Randomiser.DIE):
                continue
            rides = self.frugal and is_trail(piece)  # on its figure, so nobody needs two of a kind
            stock[piece] += min(count, len(self.table.seats)) if rides else count
            if piece.back:
                stock[piece.back] += count
        return stock

    @cached_property
    def trail_bricks(self) -> int:
        """As many as there would be tiles, up to half the spaces. If they run out, any brick will do."""
        tiles = sum(count for piece, count in self.table.stock.items() if is_trail(piece))
        return min(tiles, len(self.table.board.spaces) // 2) if self.frugal else 0

    @cached_property
    def space_colours(self) -> dict[Cell, LegoColour]:
        """Of the spaces that mean something: tracks and their starts, those that markers lead to, and goals."""
        table, colours = self.table, dict[Cell, LegoColour]()
        for track in table.tracks:
            colours |= dict.fromkeys(track.cells, self.scheme.course["track"])
        colours |= self._owned_by([(track.cells[0], track.seats) for track in table.tracks], "start")
        for piece in reversed(table.pieces(Form.MARKER)):
            if piece.special and piece.leads_to and not piece.special.twin:
                colours[piece.leads_to] = self.scheme.of(piece)
        return colours | self._owned_by([(cell, goal.seats) for goal in table.goals for cell in goal.cells], "goal")

    @cached_property
    def path(self) -> dict[tuple[Cell, Cell], LegoColour]:
        """Each step of a track."""
        steps = [((min(step), max(step)), track.seats) for track in self.table.tracks for step in pairwise(track.cells)]
        return self._owned_by(steps, "path")

    def _owned_by(self, claims: list[tuple[Place, tuple[int, ...]]], shared: str) -> dict[Place, LegoColour]:
        """What one player alone uses has their colour."""
        owners: dict[Place, set[int]] = {}
        for place, seats in claims:
            owners.setdefault(place, set()).update(seats)
        return {
            place: self.scheme.families[min(seats)] if len(seats) == 1 else self.scheme.course[shared]
            for place, seats in owners.items()
        }

    def model(self, piece: Piece) -> Model:
        if piece not in self._models:
            self._models[piece] = self._design(piece).model(piece.name, title_of(piece, self.table), piece)
        return self._models[piece]

    def _design(self, piece: Piece) -> Builder:
        if piece.sides:
            return chance.die(piece.sides, self.scheme)
        designs = (_NOBODY_S if piece.seat is None else _BY_FORM)[piece.form]
        if self.scheme.has_stock_look(piece):
            designs = _BY_ROLE.get(piece.role, designs)
        family = [Form.TOKEN] if piece.form is Form.TOKEN else [Form.FIGURE, Form.DISC]
        kinds = [other.role for other in (*self.stock, piece) if other.form in family or other == piece]
        look = Look(
            piece,
            self.scheme.of(piece),
            kind=list(dict.fromkeys(kinds)).index(piece.role),
            has_tiles=self.has_tiles,
            has_trails=self.has_trails,
            is_roomy=self.pitch > NARROW,
            is_one_of_many=self.stock[piece] > _FEW,
            is_moulded=piece.seat is not None and self.scheme.moulded[piece.seat],
            prize=self.flower_part if self.flower and piece.role in _PRIZES else None,
        )
        return designs[self.frugal](look)

    @cached_property
    def chance(self) -> Randomiser:
        dice = [piece.sides for piece in self.table.pieces(Form.DIE) if piece.is_cube]
        if not dice:
            return Randomiser.BAG if self.scheme.bag else Randomiser.NONE
        return Randomiser.DIE if self.options.die and all(map(chance.die_can_show, dice)) else Randomiser.TABLE

    @cached_property
    def bag(self) -> dict[Side, Model]:
        """A token for each different side of the spinner or die. Plain ones take the shape that is cheapest."""
        if not self.scheme.has_plain_bag:
            return self._bag()
        shapes = list(product(frugal.TOKEN_BASES, frugal.SMALL))
        return min((self._bag(*parts) for parts in shapes[: None if self.owned else 1]), key=self._to_buy)

    def _bag(self, *parts: Mould) -> dict[Side, Model]:
        sides, models = self.scheme.bag, {}
        for number, side in enumerate(dict.fromkeys(sides), 1):
            design = (frugal.side_token if parts else chance.side_token)(side, sides, self.scheme, *parts)
            title = say("lego.token-with-flower" if side.token else "lego.token", side=self.name_of(side))
            models[side] = replace(design.model(f"side-{number}", title), rigid=True)
        return models

    def name_of(self, side: Side) -> Value:
        if self.table.clock and side.icon == "clock":
            return self.table.clock.name
        is_ours = side.icon not in ("word", "number") and topic_of(f"name.{side.icon}")
        return say(f"name.{side.icon}") if is_ours else side.label

    def _to_buy(self, bag: dict[Side, Model]) -> int:
        bricks = [brick for side in self.scheme.bag for brick in bag[side].bricks]
        unmade = sum(brick.colour.role == NEUTRAL for brick in bricks)  # it stands in for the colour that tells
        return sum(self.owned.lacks(brick.lot for brick in bricks).values()) + unmade * len(bricks)
