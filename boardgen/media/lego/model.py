"""Models: steps of bricks and of other models. The world has x to the east, y to the north and z up."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from boardgen.core.rulebook import Value
from boardgen.core.table import Piece
from boardgen.media.lego.catalogue import PARTS, PLATE, STUD, UP, Box, Mould, Point
from boardgen.media.lego.colours import ANY, ANY_COLOUR, LegoColour

Rotation = tuple[Point, Point, Point]

UPRIGHT: Rotation = ((1, 0, 0), (0, 1, 0), (0, 0, 1))
_CLOCKWISE: tuple[Rotation, ...] = (
    UPRIGHT,
    ((0, 1, 0), (-1, 0, 0), (0, 0, 1)),
    ((-1, 0, 0), (0, -1, 0), (0, 0, 1)),
    ((0, -1, 0), (1, 0, 0), (0, 0, 1)),
)
_PART_ORDER = {part: index for index, part in enumerate(PARTS)}


def rotated(rotation: Rotation, point: Point) -> Point:
    (a, b, c), (d, e, f), (g, h, i) = rotation
    x, y, z = point
    return a * x + b * y + c * z, d * x + e * y + f * z, g * x + h * y + i * z


@lru_cache(maxsize=1024)
def product(outer: Rotation, inner: Rotation) -> Rotation:
    (a, d, g), (b, e, h), (c, f, i) = (rotated(outer, column) for column in zip(*inner, strict=True))
    return (a, b, c), (d, e, f), (g, h, i)


class Pose(NamedTuple):
    """Whole units and quarter turns only, so that every fit is exact."""

    position: Point = (0, 0, 0)
    rotation: Rotation = UPRIGHT

    @classmethod
    def at(cls, x: float, y: float, level: float = 0, turns: int = 0) -> "Pose":
        """From studs, plates and quarter turns clockwise."""
        return cls((round(x * STUD), round(y * STUD), round(level * PLATE)), _CLOCKWISE[turns % 4])

    @property
    def up(self) -> Point:
        return rotated(self.rotation, UP)

    def point(self, point: Point) -> Point:
        x, y, z = rotated(self.rotation, point)
        return x + self.position[0], y + self.position[1], z + self.position[2]

    def of(self, inner: "Pose") -> "Pose":
        return Pose(self.point(inner.position), product(self.rotation, inner.rotation))


class Lot(NamedTuple):
    """One part in one colour: a line of a parts list."""

    part: Mould
    colour: LegoColour
    any_colour: bool = False
    """The colour is only the one that the pictures show."""

    @property
    def wanted(self) -> "Lot":
        """As a list asks for it."""
        return Lot(self.part, ANY_COLOUR) if self.any_colour else self

    def __str__(self) -> str:
        return f"{self.colour.name} {self.part.name}"


@dataclass(frozen=True)
class Brick:
    part: Mould
    colour: LegoColour
    pose: Pose
    stand_ins: tuple[tuple["Brick", ...], ...] = field(default=(), compare=False)
    """Other parts that would do its job, for a maker who lacks it."""

    @property
    def lot(self) -> Lot:
        return Lot(self.part, self.colour, self.colour.role == ANY)

    @property
    def bricks(self) -> tuple["Brick", ...]:
        return (self,)

    @cached_property
    def body(self) -> Box:
        low, high = (self.pose.point(corner) for corner in self.part.body)  # type: ignore[arg-type]
        (x0, x1), (y0, y1), (z0, z1) = (sorted(pair) for pair in zip(low, high, strict=True))
        return (x0, y0, z0), (x1, y1, z1)

    @cached_property
    def sockets(self) -> set[Point]:
        return set(map(self.pose.point, self.part.sockets))

    def moved(self, by: Pose) -> "Brick":
        return Brick(self.part, self.colour, by.of(self.pose))

    def __str__(self) -> str:
        return f"{self.lot} at {self.pose.position}"


@dataclass(frozen=True)
class Instance:
    """A finished model, put on another."""

    model: "Model"
    pose: Pose

    @cached_property
    def bricks(self) -> tuple[Brick, ...]:
        return tuple(brick.moved(self.pose) for brick in self.model.bricks)


Entry = Brick | Instance


@dataclass(frozen=True)
class Step:
    entries: tuple[Entry, ...]
    note: Value = ""
    section: int | None = None
    """Which part of a board it builds; None for the whole model."""
    loose: bool = False
    """Its entries lie on the table, beside the board."""

    @property
    def is_flat(self) -> bool:
        """Single parts on a board, which a view from above shows best."""
        return not self.loose and all(isinstance(entry, Brick) for entry in self.entries)

    @property
    def bricks(self) -> tuple[Brick, ...]:
        return tuple(brick for entry in self.entries for brick in entry.bricks)


@dataclass(frozen=True, eq=False)
class Model:
    name: str
    """Ours, and safe in a file name."""
    title: Value
    """For people. It may hold a player's name."""
    steps: tuple[Step, ...]
    seen_from_the_north: bool = False
    """It has a face, which its pictures should show."""
    piece: Piece | None = None
    """The game's piece that it is, if any."""
    rigid: bool = False
    """It must keep its very parts, as a token must that is drawn by touch."""
    stand_in: "Model | None" = None
    """A plainer model of the same size, for a maker who owns that and not this."""

    @property
    def entries(self) -> Iterator[Entry]:
        return (entry for step in self.steps for entry in step.entries)

    @cached_property
    def bricks(self) -> tuple[Brick, ...]:
        """In building order, those of its sub-models included."""
        return tuple(brick for step in self.steps for brick in step.bricks)

    @cached_property
    def step_count(self) -> int:
        return sum(len(built.steps) for built in (self, *self.sub_models))

    @cached_property
    def inventory(self) -> dict[Lot, int]:
        return count_lots(brick.lot for brick in self.bricks)

    @cached_property
    def wanted(self) -> dict[Lot, int]:
        """The inventory as the lists give it."""
        return count_lots(brick.lot.wanted for brick in self.bricks)

    @cached_property
    def sub_models(self) -> dict["Model", int]:
        """How many of each are needed, in order of first use, and each after those that it needs."""
        needed: Counter[Model] = Counter()
        for entry in self.entries:
            if isinstance(entry, Instance):
                needed.update({**entry.model.sub_models, entry.model: 1})
        return dict(needed)


def count_lots(lots: Iterable[Lot]) -> dict[Lot, int]:
    """By colour, then in the catalogue's order."""
    counts = Counter(lots)
    return dict(sorted(counts.items(), key=lambda item: (item[0].colour, _PART_ORDER[item[0].part])))


def bounds_of(bricks: Iterable[Brick]) -> Box:
    lows, highs = zip(*(brick.body for brick in bricks), strict=True)
    (x0, y0, z0), (x1, y1, z1) = map(min, zip(*lows, strict=True)), map(max, zip(*highs, strict=True))
    return (x0, y0, z0), (x1, y1, z1)


class Tub(Counter[Lot]):
    """A maker's bricks. A lot in `ANY_COLOUR` serves only where any colour does."""

    doubts: Sequence[str] = ()
    """Where a list could be read in two ways, and which was taken."""
    unknown = 0
    """How many more parts the lists had, of moulds or in colours that boardgen does not build with."""

    def colours(self, part: Mould | None = None) -> list[LegoColour]:
        return sorted({lot.colour for lot, count in self.items() if count and part in (None, lot.part)})

    def serve(self, wanted: Iterable[Lot]) -> tuple[dict[Lot, int], dict[Lot, int]]:
        """The bricks that would be taken out, and what is left to buy. Lots that name a colour are served first."""
        taken, lacking = Counter[Lot](), Counter(wanted)
        for lot in sorted(lacking, key=lambda lot: lot.colour == ANY_COLOUR):
            for colour in self.colours(lot.part) if lot.colour == ANY_COLOUR else [lot.colour]:
                owned = Lot(lot.part, colour)
                count = min(lacking[lot], self[owned] - taken[owned])
                taken[owned] += count
                lacking[lot] -= count
        return count_lots(taken.elements()), count_lots(lacking.elements())

    def lacks(self, wanted: Iterable[Lot]) -> dict[Lot, int]:
        return self.serve(wanted)[1]
