"""The parts that models are built from, as `templates/lego/parts.csv` lists them with their ids and colours.

Sizes are from the LDraw Parts Library, and colours from Rebrickable's catalogue of April 2026. Lengths are LDraw
units. A part's own frame has its origin in the middle of its underside, its long side along x, and z up.
"""

import csv
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from boardgen.core.rulebook import Phrase, say
from boardgen.media.lego.colours import COLOURS, LegoColour
from boardgen.runtime.resources import bundled

STUD = 20
PLATE = 8
BRICK = 24
BASEPLATE = 4
STUD_RADIUS = 6
STUD_HEIGHT = 4
MM = 0.4

Point = tuple[int, int, int]
Box = tuple[tuple[float, float, float], tuple[float, float, float]]
UP: Point = (0, 0, 1)

DIE_CORE = 22  # from the middle of the die to the studs' base on each face
DIE_FRAME = 31  # and to the outside of its rubber frame


class Shape(Enum):
    BASEPLATE = auto()
    BLOCK = auto()
    ROUND = auto()
    CONE = auto()
    FLOWER = auto()
    FROG = auto()
    DIE = auto()


class Top(Enum):
    STUDS = auto()
    ONE_STUD = auto()
    SMOOTH = auto()


@dataclass(frozen=True, eq=False)
class Mould:
    family: str
    ldraw: str
    bricklink: str
    rebrickable: str
    other_ids: tuple[str, ...]
    """Its other names, and the other moulds that do its job."""
    length: int
    width: int
    """Both in studs."""
    made_in: frozenset[LegoColour]
    height: int
    shape: Shape
    top: Top

    @property
    def name(self) -> str:
        return self.family if self.shape in (Shape.FROG, Shape.DIE) else f"{self.family} {self.width}×{self.length}"

    @property
    def confirmed(self) -> bool:
        """Whether its BrickLink id is certain."""
        return self.shape is not Shape.DIE

    @property
    def file(self) -> str:
        return f"{self.ldraw}.dat"

    @property
    def words(self) -> Phrase:
        return say(f"lego.part.{self.family.lower().replace(' ', '-')}", size=f"{self.width}×{self.length}")

    @property
    def area(self) -> int:
        return self.length * self.width

    @property
    def footprints(self) -> list[tuple[int, int]]:
        """Its studs along x and along y: as it is, and then turned if that differs."""
        return list(dict.fromkeys([(self.length, self.width), (self.width, self.length)]))

    @property
    def plates(self) -> int:
        return self.height // PLATE

    @property
    def ldraw_origin(self) -> int:
        """How far above its underside LDraw puts its origin."""
        return {Shape.FROG: 0, Shape.DIE: DIE_FRAME}.get(self.shape, self.height)

    @cached_property
    def body(self) -> Box:
        """What it fills, without its studs. The die's frame is left out, since tiles sit inside it."""
        if self.shape is Shape.FROG:
            return (-11.3, -18.7, 0), (11.3, 10.4, 22.7)  # it faces −y, and overhangs its stud
        if self.shape is Shape.DIE:
            return (-DIE_CORE, -DIE_CORE, DIE_FRAME - DIE_CORE), (DIE_CORE, DIE_CORE, DIE_FRAME + DIE_CORE)
        x, y = self.length * STUD / 2, self.width * STUD / 2
        return (-x, -y, 0), (x, y, self.height)

    @cached_property
    def studs(self) -> tuple[tuple[Point, Point], ...]:
        """The base of each stud, and the way that it points."""
        if self.shape is Shape.DIE:
            return tuple(_die_stud(axis, sign, u, v) for axis in range(3) for sign in (-1, 1) for u, v in self._grid)
        places = {Top.STUDS: self._grid, Top.ONE_STUD: [(0, 0)], Top.SMOOTH: []}[self.top]
        return tuple(((x, y, self.height), UP) for x, y in places)

    @cached_property
    def sockets(self) -> frozenset[Point]:
        """Where its underside takes a stud. A tube or a jumper's holder in the very middle takes one too."""
        if self.shape in (Shape.BASEPLATE, Shape.DIE):
            return frozenset()
        tube = [(0, 0)] if (self.width == 2 and self.length % 2 == 0) or self.top is Top.ONE_STUD else []
        return frozenset((x, y, 0) for x, y in [*self._grid, *tube])

    @property
    def _grid(self) -> list[tuple[int, int]]:
        def along(count: int) -> range:
            return range((1 - count) * STUD // 2, count * STUD // 2, STUD)

        return [(x, y) for x in along(self.length) for y in along(self.width)]


def _die_stud(axis: int, sign: int, u: int, v: int) -> tuple[Point, Point]:
    base = [u, v]
    base.insert(axis, sign * DIE_CORE)
    x, y, z = base
    return (x, y, z + DIE_FRAME), (sign * (axis == 0), sign * (axis == 1), sign * (axis == 2))


_FAMILIES = {
    "Baseplate": (BASEPLATE, Shape.BASEPLATE, Top.STUDS),
    "Plate": (PLATE, Shape.BLOCK, Top.STUDS),
    "Tile": (PLATE, Shape.BLOCK, Top.SMOOTH),
    "Jumper plate": (PLATE, Shape.BLOCK, Top.ONE_STUD),
    "Round plate": (PLATE, Shape.ROUND, Top.STUDS),
    "Open-stud plate": (PLATE, Shape.ROUND, Top.STUDS),
    "Round tile": (PLATE, Shape.ROUND, Top.SMOOTH),
    "Round jumper plate": (PLATE, Shape.ROUND, Top.ONE_STUD),
    "Flower": (PLATE, Shape.FLOWER, Top.STUDS),
    "Brick": (BRICK, Shape.BLOCK, Top.STUDS),
    "Round brick": (BRICK, Shape.ROUND, Top.STUDS),
    "Cone": (BRICK, Shape.CONE, Top.STUDS),
    "Frog": (23, Shape.FROG, Top.SMOOTH),
    "Game die": (2 * DIE_FRAME, Shape.DIE, Top.STUDS),
}


def _mould(row: dict[str, str]) -> Mould:
    """Its colours are by their LDraw numbers: all that it was made in, or else those that it never was."""
    only, never = row["only in"].split(), row["never in"].split()
    made_in = [colour for colour in COLOURS if (str(colour.ldraw) in only if only else str(colour.ldraw) not in never)]
    ids = row["ldraw"], row["bricklink"], row["rebrickable"], tuple(row["other ids"].split())
    height, shape, top = _FAMILIES[row["family"]]
    return Mould(row["family"], *ids, int(row["length"]), int(row["width"]), frozenset(made_in), height, shape, top)


def _by_size(family: str) -> dict[tuple[int, int], Mould]:
    return {(part.width, part.length): part for part in PARTS if part.family == family}


with (bundled("templates") / "lego" / "parts.csv").open(encoding="utf-8") as _table:
    PARTS = tuple(map(_mould, csv.DictReader(_table)))
BY_NAME = {part.name: part for part in PARTS}
BY_ID = {name: part for part in PARTS for name in (part.ldraw, part.bricklink, part.rebrickable, *part.other_ids)}

BASEPLATES = {side: part for (side, _), part in _by_size("Baseplate").items()}
PLATES, BRICKS, TILES = map(_by_size, ("Plate", "Brick", "Tile"))
PLATE_3X3 = PLATES.pop((3, 3))  # it is kept for tiles, since paving with it would leave odd strips
SMALL_JUMPER, JUMPER = BY_NAME["Jumper plate 1×2"], BY_NAME["Jumper plate 2×2"]
DOT, DISC = BY_NAME["Round tile 1×1"], BY_NAME["Round tile 2×2"]
ROUND_PLATE, WIDE_ROUND_PLATE = BY_NAME["Round plate 1×1"], BY_NAME["Round plate 2×2"]
ROUND_BRICK, WIDE_ROUND_BRICK = BY_NAME["Round brick 1×1"], BY_NAME["Round brick 2×2"]
ROUND_JUMPER, EYE = BY_NAME["Round jumper plate 2×2"], BY_NAME["Open-stud plate 1×1"]
CONE, FLOWER, FROG, DIE = BY_NAME["Cone 1×1"], BY_NAME["Flower 1×1"], BY_NAME["Frog"], BY_NAME["Game die"]
