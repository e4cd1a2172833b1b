"""Our own simple shapes of the parts, for pictures. They need no LDraw library."""

import math
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from boardgen.media.lego import catalogue as parts
from boardgen.media.lego.catalogue import DIE_CORE, DIE_FRAME, STUD, STUD_HEIGHT, STUD_RADIUS, UP, Mould, Point
from boardgen.media.lego.model import Brick
from boardgen.media.render.shaded import Item, Mesh

Shell = tuple[NDArray[np.float64], NDArray[np.int64]]
"""Vertices and triangles."""
Profile = Sequence[tuple[float, float]]
"""Radius and height, from the bottom up."""

_SIDES = 12  # the fewest that the renderer shades as a smooth curve
_FINE_SIDES = 24
_BOX_FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
_PETALS = 5
_OPEN_STUDS = (parts.EYE, parts.ROUND_BRICK, parts.CONE, parts.FLOWER)
_BORE = 4
# The right half of the frog: the middle and the three radii of each lump.
_FROG_LUMPS = (
    ((0, 0, 9), (8, 10.4, 8)),
    ((0, -7, 13), (7.5, 8.5, 7)),
    ((0, -11.5, 16), (7.2, 7.2, 4.2)),
    ((4, -10.5, 19.9), (2.8, 2.8, 2.8)),
    ((7.6, 2.5, 6), (3.7, 7, 5.5)),
    ((8.3, -3, 1.6), (3, 6.5, 1.6)),
    ((5.8, -10, 6), (2.1, 2.4, 6)),
    ((6, -12, 1.4), (3, 3.6, 1.4)),
)


def items(bricks: Sequence[Brick], *, is_far: bool = False) -> list[Item]:
    """A part that is covered is drawn without its studs. From far off, a circle needs fewer sides."""
    sockets = {socket for brick in bricks for socket in brick.sockets}
    found = []
    for brick in bricks:
        placement = np.eye(4)
        placement[:3, :3], placement[:3, 3] = brick.pose.rotation, brick.pose.position
        is_covered = all(brick.pose.point(base) in sockets for base, _ in brick.part.studs)
        sides = _SIDES if is_far or brick.part.area > STUD else _FINE_SIDES
        found.append(Item(mesh(brick.part, sides, is_covered), brick.colour.colour.rgb, placement))
    return found


@cache
def mesh(part: Mould, sides: int = _FINE_SIDES, is_covered: bool = False) -> Mesh:
    is_open = part in _OPEN_STUDS or part.top == "one stud"
    top = [(_BORE, STUD_HEIGHT), (_BORE, 0)] if is_open else [(0, STUD_HEIGHT)]
    stud = _lathe([(STUD_RADIUS, 0), (STUD_RADIUS, STUD_HEIGHT), *top], sides)
    shells = [*_body(part), *(_moved(stud, base, way) for base, way in part.studs if not is_covered)]
    starts = np.cumsum([0, *(len(vertices) for vertices, _ in shells)])
    faces = [faces + start for (_, faces), start in zip(shells, starts, strict=False)]
    return Mesh(np.concatenate([vertices for vertices, _ in shells]), np.concatenate(faces))


def _body(part: Mould) -> list[Shell]:
    radius, height = part.width * STUD / 2, part.height
    match part.shape:
        case "round":
            # A 1×1 round plate or brick is narrower at its foot.
            foot = [(8, 0), (8, 4.5), (radius, 4.5)] if part.width == 1 and part.studs else [(radius, 0)]
            return [_lathe([*foot, (radius, height), (0, height)])]
        case "cone":
            return [_lathe([(8, 0), (8, 4), (radius, 4), (6.6, height - 1), (6.6, height), (0, height)])]
        case "flower":
            petal = _lathe([(3.9, 3), (3.9, height), (0, height)], _SIDES)
            angles = np.arange(_PETALS) * math.tau / _PETALS
            petals = [_moved(petal, (6.1 * math.sin(angle), 6.1 * math.cos(angle), 0)) for angle in angles]
            return [_lathe([(7.5, 0), (7.5, 5), (6, 5), (6, height), (0, height)]), *petals]
        case "frog":
            return [_lump((side * x, y, z), radii) for (x, y, z), radii in _FROG_LUMPS for side in {1, -1 if x else 1}]
        case "die":
            return [_box(*part.body), *_die_frame()]
        case _:
            return [_box(*part.body)]


def _die_frame() -> Iterable[Shell]:
    radius = DIE_FRAME - DIE_CORE
    ends = [(radius * math.cos(angle), DIE_CORE + radius * math.sin(angle)) for angle in np.linspace(0, math.pi / 2, 5)]
    bar = _lathe([*((r, -z) for r, z in reversed(ends)), *ends])
    for axis in range(3):
        way = (int(axis == 0), int(axis == 1), int(axis == 2))
        for u, v in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            x, y, z = np.insert([u * DIE_CORE, v * DIE_CORE], axis, 0)
            yield _moved(bar, (x, y, z + DIE_FRAME), way)


def _box(low: Sequence[float], high: Sequence[float]) -> Shell:
    corners = [(x, y, z) for x in (low[0], high[0]) for y in (low[1], high[1]) for z in (low[2], high[2])]
    quads = np.array(_BOX_FACES)
    return np.array(corners, np.float64), np.concatenate([quads[:, :3], quads[:, [0, 2, 3]]])


def _lathe(profile: Profile, sides: int = _FINE_SIDES) -> Shell:
    angles = np.arange(sides) * math.tau / sides
    rings = [np.column_stack([r * np.cos(angles), r * np.sin(angles), np.full(sides, z)]) for r, z in profile]
    here = np.arange(sides)
    onward = (here + 1) % sides
    lower = np.column_stack([here, onward, onward + sides])
    upper = np.column_stack([here, onward + sides, here + sides])
    faces = [lower + ring * sides for ring in range(len(profile) - 1) if profile[ring][0]]
    faces += [upper + ring * sides for ring in range(len(profile) - 1) if profile[ring + 1][0]]
    return np.concatenate(rings), np.concatenate(faces)


def _lump(middle: Sequence[float], radii: Sequence[float]) -> Shell:
    vertices, faces = _lathe([(math.sin(angle), -math.cos(angle)) for angle in np.linspace(0.01, math.pi - 0.01, 11)])
    return vertices * radii + middle, faces


def _moved(shell: Shell, to: Sequence[float], way: Point = UP) -> Shell:
    """With its z axis turned to point a way."""
    vertices, faces = shell
    if way == UP:
        return vertices + to, faces
    axis = next(index for index, amount in enumerate(way) if amount)
    return np.roll(vertices * (way[axis], 1, way[axis]), axis - 2, axis=1) + to, faces
