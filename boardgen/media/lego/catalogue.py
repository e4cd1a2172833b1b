"""The parts that models are built from, as `templates/lego/parts.csv` lists them with their ids and colours.

Sizes are from the LDraw Parts Library, and colours from Rebrickable's catalogue of April 2026. Lengths are LDraw
units. A part's own frame has its origin in the middle of its underside, its long side along x, and z up.
"""

import csv
from collections.abc import Iterable
from functools import cached_property
from itertools import product

from boardgen.core.colours import Colour
from boardgen.core.rulebook import say
from boardgen.media.lego.colours import COLOURS, EASY_TO_TELL, LegoColour, difference, miss
from boardgen.runtime.resources import bundled

STUD, PLATE, STUD_RADIUS, STUD_HEIGHT = 20, 8, 6, 4
MM = 0.4
DIE_CORE = 22  # from the middle of the die to the studs' base on each face
DIE_FRAME = 31  # and to the outside of its rubber frame

Point = tuple[int, int, int]
Box = tuple[tuple[float, float, float], tuple[float, float, float]]
UP: Point = (0, 0, 1)


class Mould:
    def __init__(self, row: dict[str, str]) -> None:
        self.family, self.shape, self.top = row["family"], row["shape"], row["top"]
        self.ldraw, self.bricklink, self.rebrickable = row["ldraw"], row["bricklink"], row["rebrickable"]
        self.ids = [self.ldraw, self.bricklink, self.rebrickable, *row["other ids"].split()]
        """With its other names, and the other moulds that do its job."""
        self.confirmed = self.shape != "die"
        """Whether its BrickLink id is certain."""
        self.length, self.width, self.height = int(row["length"]), int(row["width"]), int(row["height"])
        self.area, self.plates = self.length * self.width, self.height // PLATE
        self.footprints = list(dict.fromkeys([(self.length, self.width), (self.width, self.length)]))
        """Its studs along x and along y: as it is, and then turned if that differs."""
        size = f"{self.width}×{self.length}"
        self.name = self.family if self.shape in ("frog", "die") else f"{self.family} {size}"
        self.words = say(f"lego.part.{self.family.lower().replace(' ', '-')}", size=size)
        self.file = f"{self.ldraw}.dat"
        self.ldraw_origin = {"frog": 0, "die": DIE_FRAME}.get(self.shape, self.height)
        """How far above its underside LDraw puts its origin."""
        numbered = {str(colour.ldraw): colour for colour in COLOURS}
        made_in = row["only in"].split() or numbered.keys() - row["never in"].split()
        self.made_in = frozenset(numbered[number] for number in made_in)

    @cached_property
    def body(self) -> Box:
        """What it fills, without its studs. The die's frame is left out, since tiles sit inside it."""
        if self.shape == "frog":
            return (-11.3, -18.7, 0), (11.3, 10.4, 22.7)  # it faces −y, and overhangs its stud
        if self.shape == "die":
            return (-DIE_CORE, -DIE_CORE, DIE_FRAME - DIE_CORE), (DIE_CORE, DIE_CORE, DIE_FRAME + DIE_CORE)
        x, y = self.length * STUD / 2, self.width * STUD / 2
        return (-x, -y, 0), (x, y, self.height)

    @cached_property
    def studs(self) -> tuple[tuple[Point, Point], ...]:
        """The base of each stud, and the way that it points."""
        if self.shape == "die":
            return tuple(_die_stud(axis, sign, u, v) for axis in range(3) for sign in (-1, 1) for u, v in self._grid())
        places = {"studs": self._grid(), "one stud": [(0, 0)], "smooth": []}[self.top]
        return tuple(((x, y, self.height), UP) for x, y in places)

    @cached_property
    def sockets(self) -> frozenset[Point]:
        """Where its underside takes a stud. A tube or a jumper's holder in the very middle takes one too."""
        if self.shape in ("baseplate", "die"):
            return frozenset()
        tube = [(0, 0)] if (self.width == 2 and self.length % 2 == 0) or self.top == "one stud" else []
        return frozenset((x, y, 0) for x, y in [*self._grid(), *tube])

    def _grid(self) -> list[tuple[int, int]]:
        along, across = (range((1 - count) * STUD // 2, count * STUD // 2, STUD) for count in self.footprints[0])
        return list(product(along, across))


def _die_stud(axis: int, sign: int, u: int, v: int) -> tuple[Point, Point]:
    base = [u, v]
    base.insert(axis, sign * DIE_CORE)
    x, y, z = base
    return (x, y, z + DIE_FRAME), (sign * (axis == 0), sign * (axis == 1), sign * (axis == 2))


def made_in(parts: Iterable[Mould]) -> list[LegoColour]:
    shared = set(COLOURS).intersection(*(part.made_in for part in parts))
    return [colour for colour in COLOURS if colour in shared]


def nearest(
    wanted: Colour, parts: Iterable[Mould] = (), apart_from: Iterable[LegoColour] = (), by: float = EASY_TO_TELL
) -> LegoColour:
    """Of the colours in which some parts were really made."""
    others = list(apart_from)

    def crowding(colour: LegoColour) -> float:
        return max((max(0, by - difference(colour, other)) for other in others), default=0)

    return min(made_in(parts), key=lambda colour: (crowding(colour), miss(wanted, colour)))


def _by_size(family: str) -> dict[tuple[int, int], Mould]:
    return {(part.width, part.length): part for part in PARTS if part.family == family}


with (bundled("templates") / "lego" / "parts.csv").open(encoding="utf-8") as _table:
    PARTS = tuple(map(Mould, csv.DictReader(_table)))
BY_NAME = {part.name: part for part in PARTS}
BY_ID = {name: part for part in PARTS for name in part.ids}

BASEPLATES = {side: part for (side, _), part in _by_size("Baseplate").items()}
PLATES, BRICKS, TILES = map(_by_size, ("Plate", "Brick", "Tile"))
PLATE_3X3 = PLATES.pop((3, 3))  # it is kept for tiles, since paving with it would leave odd strips
JUMPER, EYE = BY_NAME["Jumper plate 2×2"], BY_NAME["Open-stud plate 1×1"]
DOT, DISC = BY_NAME["Round tile 1×1"], BY_NAME["Round tile 2×2"]
ROUND_PLATE, WIDE_ROUND_PLATE = BY_NAME["Round plate 1×1"], BY_NAME["Round plate 2×2"]
ROUND_BRICK, WIDE_ROUND_BRICK = BY_NAME["Round brick 1×1"], BY_NAME["Round brick 2×2"]
CONE, FLOWER, FROG, DIE = BY_NAME["Cone 1×1"], BY_NAME["Flower 1×1"], BY_NAME["Frog"], BY_NAME["Game die"]
