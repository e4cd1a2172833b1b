"""The parts that models are built from: their ids, their shapes and the colours in which they were made.

Sizes are from the LDraw Parts Library, and colours from Rebrickable's catalogue of April 2026. Lengths are LDraw
units. A part's own frame has its origin in the middle of its underside, its long side along x, and z up.
"""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from boardgen.core.rulebook import Phrase, say
from boardgen.media.lego.colours import COLOURS, LegoColour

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
    name: str
    ldraw: str
    bricklink: str
    rebrickable: str
    length: int
    width: int
    """Both in studs."""
    height: int
    made_in: frozenset[LegoColour]
    confirmed: bool = True
    """Whether its BrickLink id is certain."""
    shape: Shape = Shape.BLOCK
    top: Top = Top.STUDS

    @property
    def file(self) -> str:
        return f"{self.ldraw}.dat"

    @property
    def words(self) -> Phrase:
        family, _, size = self.name.rpartition(" ") if "×" in self.name else (self.name, "", "")
        return say(f"lego.part.{family.lower().replace(' ', '-')}", size=size)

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


def _only(*ldraw_colours: int) -> frozenset[LegoColour]:
    return frozenset(colour for colour in COLOURS if colour.ldraw in ldraw_colours)


def _never(*ldraw_colours: int) -> frozenset[LegoColour]:
    return frozenset(COLOURS) - _only(*ldraw_colours)


_ALL = _never()
_BASIC = _only(0, 1, 2, 4, 14, 15, 19, 70, 71, 72)  # for parts whose other colours were not looked up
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
}


def _part(
    family: str, width: int, length: int, number: str, made_in: frozenset[LegoColour] = _ALL, bricklink: str = ""
) -> Mould:
    height, shape, top = _FAMILIES[family]
    ids = (number, bricklink or number, number)
    return Mould(f"{family} {width}×{length}", *ids, length, width, height, made_in, shape=shape, top=top)


def _by_size(*parts: Mould) -> dict[tuple[int, int], Mould]:
    return {(part.width, part.length): part for part in parts}


BASEPLATES = {
    16: _part("Baseplate", 16, 16, "3867", _only(1, 2, 10, 14, 15, 19, 25, 71, 72, 212)),
    32: _part("Baseplate", 32, 32, "3811", _only(1, 2, 4, 10, 15, 19, 26, 70, 71, 72, 272)),
    48: _part("Baseplate", 48, 48, "4186", _only(1, 2, 4, 10, 14, 15, 19, 71)),
}
PLATES = _by_size(
    _part("Plate", 1, 1, "3024"),
    _part("Plate", 1, 2, "3023"),  # newer libraries call it 3023b, and keep this name for it too
    _part("Plate", 1, 3, "3623"),
    _part("Plate", 1, 4, "3710"),
    _part("Plate", 1, 6, "3666"),
    _part("Plate", 1, 8, "3460", _never(85)),
    _part("Plate", 1, 10, "4477", _never(29, 73, 84, 191, 212)),
    _part("Plate", 2, 2, "3022"),
    _part("Plate", 2, 3, "3021", _never(10)),
    _part("Plate", 2, 4, "3020"),
    _part("Plate", 2, 6, "3795"),
    _part("Plate", 2, 8, "3034"),
    _part("Plate", 2, 10, "3832", _never(5, 84, 212, 272, 321, 322)),
    _part("Plate", 2, 12, "2445", _never(5, 10, 191, 212, 321, 378)),
    _part("Plate", 4, 4, "3031", _never(212, 321, 484)),
    _part("Plate", 4, 6, "3032", _never(5, 29, 84)),
    _part("Plate", 4, 8, "3035", _never(3, 5)),
    _part("Plate", 4, 10, "3030", _never(3, 26, 73, 84, 85, 212, 272, 321, 378, 484)),
    _part("Plate", 4, 12, "3029", _never(3, 5, 26, 29, 84, 85, 191, 484)),
    _part("Plate", 6, 6, "3958"),
    _part("Plate", 6, 8, "3036", _never(85, 288, 484)),
    _part("Plate", 6, 10, "3033", _never(5, 10, 29, 191, 212)),
    _part("Plate", 6, 12, "3028", _never(5, 27, 191, 212, 272, 322, 378)),
    _part("Plate", 8, 8, "41539", _never(1, 14, 25, 26, 70)),
    _part("Plate", 8, 16, "92438", _never(70, 73, 85, 272, 320, 484)),
    _part("Plate", 16, 16, "91405", _never(3, 5, 14, 26, 70, 73, 191, 272, 288, 320, 321)),
)
BRICKS = _by_size(
    _part("Brick", 1, 1, "3005"),
    _part("Brick", 1, 2, "3004"),
    _part("Brick", 1, 3, "3622"),
    _part("Brick", 1, 4, "3010"),
    _part("Brick", 1, 6, "3009", _BASIC),
    _part("Brick", 1, 8, "3008", _BASIC),
    _part("Brick", 2, 2, "3003"),
    _part("Brick", 2, 3, "3002", _never(3, 322)),
    _part("Brick", 2, 4, "3001"),
    _part("Brick", 2, 6, "2456", _BASIC),
    _part("Brick", 2, 8, "3007", _BASIC),
)
TILES = _by_size(
    _part("Tile", 1, 1, "3070b", bricklink="3070"),
    _part("Tile", 1, 2, "3069b", bricklink="3069"),
    _part("Tile", 1, 3, "63864", _BASIC),
    _part("Tile", 1, 4, "2431"),
    _part("Tile", 1, 6, "6636", _BASIC),
    _part("Tile", 1, 8, "4162", _BASIC),
    _part("Tile", 2, 2, "3068b", bricklink="3068"),
    _part("Tile", 2, 4, "87079"),
)
PLATE_3X3 = _part("Plate", 3, 3, "11212", _never(3, 5, 10, 26, 28, 73, 84, 85, 212, 320, 322, 378))
JUMPER = _part("Jumper plate", 2, 2, "87580")
SMALL_JUMPER = _part("Jumper plate", 1, 2, "15573")
ROUND_JUMPER = _part("Round jumper plate", 2, 2, "18674", _BASIC)
DOT = _part("Round tile", 1, 1, "98138", _never(378))
DISC = _part("Round tile", 2, 2, "14769", _never(3, 26, 73, 484))
ROUND_PLATE = _part("Round plate", 1, 1, "6141", _never(212, 288, 321), bricklink="4073")
EYE = _part("Open-stud plate", 1, 1, "85861", _never(3, 10, 26, 29, 73, 84, 85, 191, 272, 321, 322, 378, 484))
WIDE_ROUND_PLATE = _part("Round plate", 2, 2, "4032a", _never(26, 272), bricklink="4032")
ROUND_BRICK = _part("Round brick", 1, 1, "3062b", _never(28, 191), bricklink="3062")
WIDE_ROUND_BRICK = _part("Round brick", 2, 2, "3941", _never(73, 191, 484))
CONE = _part("Cone", 1, 1, "59900", _never(5, 27, 73, 85, 322, 484), bricklink="4589b")
FLOWER = _part("Flower", 1, 1, "24866", _never(0, 3, 19, 28, 70, 72, 73, 84, 85, 321, 322, 378, 484))
FROG = Mould(
    "Frog", "33320", "33320", "33320", 1, 1, 23, _only(0, 2, 4, 14, 15, 19, 26, 27, 29, 70, 72),
    shape=Shape.FROG, top=Top.SMOOTH,
)  # fmt: skip
DIE = Mould(
    "Game die", "64776p01", "64776pb01", "64776pat0001", 2, 2, 2 * DIE_FRAME, _only(0),
    confirmed=False, shape=Shape.DIE,
)  # fmt: skip

PARTS = (
    *BASEPLATES.values(), *PLATES.values(), PLATE_3X3, *BRICKS.values(), *TILES.values(), JUMPER, SMALL_JUMPER,
    ROUND_JUMPER, DOT, DISC, ROUND_PLATE, EYE, WIDE_ROUND_PLATE, ROUND_BRICK, WIDE_ROUND_BRICK, CONE, FLOWER, FROG, DIE,
)  # fmt: skip

_OTHER_IDS = {
    BASEPLATES[16]: "6098", PLATES[1, 1]: "30008 63326", PLATES[1, 2]: "3023b 6225 28653", PLATES[2, 2]: "94148",
    PLATES[8, 8]: "42534", BRICKS[1, 1]: "30071 35382", BRICKS[1, 2]: "3065 93792", BRICKS[1, 3]: "45505",
    BRICKS[1, 4]: "3066", BRICKS[1, 6]: "3067", BRICKS[1, 8]: "63322", BRICKS[2, 2]: "3003old 3003a 6223",
    BRICKS[2, 3]: "3002old 3002a", BRICKS[2, 4]: "3001old 3001a", BRICKS[2, 6]: "44237", BRICKS[2, 8]: "93888",
    TILES[1, 1]: "3070a 30039", TILES[1, 2]: "3069a 30070 59489 63286", TILES[1, 4]: "91143", TILES[1, 6]: "63324",
    TILES[2, 2]: "3068a 63327", JUMPER: "23893", SMALL_JUMPER: "3794 3794a 3794b", DISC: "4150",
    ROUND_PLATE: "15570 30057 51809", WIDE_ROUND_PLATE: "4032b", ROUND_BRICK: "3062a 18860 30068",
    WIDE_ROUND_BRICK: "6143 6116", CONE: "4589 6188 15551 64288", FLOWER: "33291", FROG: "x223",
}  # fmt: skip
BY_ID = {
    name: part
    for part in PARTS
    for name in (part.ldraw, part.bricklink, part.rebrickable, *_OTHER_IDS.get(part, "").split())
}
"""With a mould's other names, and the other moulds that do its job."""
