"""The pictures of the instructions, from our own simple shapes of the parts, which need no LDraw library.

Each step adds to the picture before it, so the work grows with the parts.
"""

import io
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from boardgen.media.lego.catalogue import (
    CONE,
    DIE_CORE,
    DIE_FRAME,
    EYE,
    FLOWER,
    ROUND_BRICK,
    STUD,
    STUD_HEIGHT,
    STUD_RADIUS,
    UP,
    Mould,
    Point,
)
from boardgen.media.lego.inspection import bodies_of
from boardgen.media.lego.model import UPRIGHT, Brick, Instance, Lot, Model, Pose, Rotation, Step, bounds_of
from boardgen.media.render.shaded import Canvas, Frame, Item, Mesh, Rgb, View

NEW_PARTS: Rgb = (255, 0, 170)
"""The rim round a step's new parts. No brick has this colour."""

_BOARD_VIEW, _COVER_VIEW = View(-14, 50), View(-22, 36, perspective=0.3)
_SMALL_VIEW, _FACE_VIEW = View(-30, 33), View(145, 28)
_BOARD_SIZE, _SMALL_SIZE, _ICON_SIZE, _COVER_SIZE = (960, 960), (420, 340), (180, 108), (1600, 1100)
_LARGEST_SMALL, _LARGEST_ICON = 3.0, 1.9  # pixels to a unit, so that a small part looks small
_LOOSE_SIZE, _LARGEST_LOOSE = (800, 700), 2.2
_OUTLINE = 0.7
_PALING = 0.55
_QUALITY = 72

Shell = tuple[NDArray[np.float64], NDArray[np.int64]]
"""Vertices and triangles."""
Profile = Sequence[tuple[float, float]]
"""Radius and height, from the bottom up."""

_SIDES = 12  # the fewest that the renderer shades as a smooth curve
_FINE_SIDES = 24
_BOX_FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
_PETALS = 5
_OPEN_STUDS = (EYE, ROUND_BRICK, CONE, FLOWER)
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


class Photo(NamedTuple):
    jpeg: bytes
    size: tuple[int, int]
    room: tuple[int, int]
    """What it is the middle of. The rest would be white, so it is not drawn."""

    @classmethod
    def of(cls, image: Image.Image, room: tuple[int, int] | None = None) -> "Photo":
        image.save(data := io.BytesIO(), "JPEG", quality=_QUALITY, optimize=True)
        return cls(data.getvalue(), image.size, room or image.size)


def cover(model: Model) -> Image.Image:
    """The game set up, with the loose pieces beside it."""
    reach = 2 * bounds_of(model.steps[0].bricks)[1][0]  # a huge supply would leave the board a speck
    shown = [brick for entry in model.entries if entry.pose.position[0] < reach for brick in entry.bricks]
    frame = Frame.around(_corners(shown), _COVER_SIZE, _COVER_VIEW, trim=True)
    return Canvas(frame, shadows=True).draw(items(shown[::-1], is_far=True)).image()  # what lies under is not painted


def icon(subject: Lot | Model) -> Photo:
    bricks = subject.bricks if isinstance(subject, Model) else (Brick(subject.part, subject.colour, Pose()),)
    view = _FACE_VIEW if isinstance(subject, Model) and subject.seen_from_the_north else _SMALL_VIEW
    frame = Frame.around(_corners(bricks), _ICON_SIZE, view, margin=0.05, scale=_LARGEST_ICON, trim=True)
    return Photo.of(Canvas(frame, outline=_OUTLINE, occlusion=False).draw(items(bricks)).image(), _ICON_SIZE)


def small_steps(model: Model) -> Iterator[Photo]:
    """Where a step builds on the model's side, the model is turned so that side is up."""
    view = _FACE_VIEW if model.seen_from_the_north else _SMALL_VIEW
    built: list[Brick] = []
    for rotation, steps in groupby(model.steps, key=_upright_for):
        turned = Pose(rotation=rotation)
        frame = Frame.around(
            _corners(Instance(model, turned).bricks), _SMALL_SIZE, view, scale=_LARGEST_SMALL, trim=True
        )
        canvas = Canvas(frame, outline=_OUTLINE, occlusion=False).draw(items([brick.moved(turned) for brick in built]))
        for step in steps:
            canvas.draw(items([brick.moved(turned) for brick in step.bricks]), accent=NEW_PARTS if built else None)
            built += step.bricks
            yield Photo.of(canvas.image(), _SMALL_SIZE)


def _upright_for(step: Step) -> Rotation:
    pose = step.entries[0].pose
    (a, b, c), (d, e, f), (g, h, i) = pose.rotation
    return UPRIGHT if pose.up == UP else ((a, d, g), (b, e, h), (c, f, i))


def board_photos(model: Model) -> Iterator[Photo]:
    """One for each step that is not flat, with what is built made pale. Loose pieces are shown by themselves."""
    built: list[Brick] = []
    for _, grouped in groupby((step for step in model.steps if not step.loose), key=lambda step: step.section):
        steps, canvas, drawn = list(grouped), None, 0
        for step in steps:
            if not step.is_flat:
                canvas = canvas or _stage(steps, _BOARD_SIZE)
                canvas.draw(items(_in_sight(built[drawn:], canvas.frame)[::-1], is_far=True))
                yield Photo.of(canvas.draw(items(step.bricks, is_far=True), accent=NEW_PARTS).image())
                drawn = len(built) + len(step.bricks)
            built += step.bricks
    for step in model.steps:
        if step.loose:
            yield Photo.of(_stage([step], _LOOSE_SIZE, _LARGEST_LOOSE).draw(items(step.bricks)).image(), _LOOSE_SIZE)


def _stage(steps: Sequence[Step], size: tuple[int, int], scale: float | None = None) -> Canvas:
    points = _corners([brick for step in steps for brick in step.bricks])
    around = np.concatenate([points, points * (1, 1, 0)])
    frame = Frame.around(around, size, _BOARD_VIEW, margin=0.02, scale=scale, trim=True)
    return Canvas(frame, outline=_OUTLINE, occlusion=False, fade=_PALING)


def _corners(bricks: Sequence[Brick]) -> NDArray[np.float64]:
    """Eight for each brick."""
    boxes = bodies_of(bricks)
    boxes[:, 1, 2] += STUD_HEIGHT
    boxes[[brick.part.shape == "die" for brick in bricks]] += np.array([[-1], [1]]) * STUD / 2  # its frame
    return boxes[:, list(product((0, 1), repeat=3)), [0, 1, 2]].reshape(-1, 3)


def _in_sight(bricks: Sequence[Brick], frame: Frame) -> Sequence[Brick]:
    seen = frame.project(_corners(bricks)).reshape(-1, 8, 2)
    visible = ((seen.max(axis=1) >= 0) & (seen.min(axis=1) <= frame.size)).all(axis=1)
    return [brick for brick, shows in zip(bricks, visible, strict=True) if shows]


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
            ball, faces = _lathe([(math.sin(arc), -math.cos(arc)) for arc in np.linspace(0.01, math.pi - 0.01, 11)])
            return [(ball * radii + (across, y, z), faces) for (x, y, z), radii in _FROG_LUMPS for across in {x, -x}]
        case "die":
            return [_box(*part.body), *_die_frame()]
        case _:
            return [_box(*part.body)]


def _die_frame() -> Iterable[Shell]:
    radius = DIE_FRAME - DIE_CORE
    ends = [(radius * math.cos(angle), DIE_CORE + radius * math.sin(angle)) for angle in np.linspace(0, math.pi / 2, 5)]
    bar = _lathe([*((r, -z) for r, z in reversed(ends)), *ends])
    for (axis, way), corner in product(enumerate(UPRIGHT), product((DIE_CORE, -DIE_CORE), repeat=2)):
        x, y, z = np.insert(corner, axis, 0)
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


def _moved(shell: Shell, to: Sequence[float], way: Point = UP) -> Shell:
    """With its z axis turned to point a way."""
    vertices, faces = shell
    axis = next(index for index, amount in enumerate(way) if amount)
    return np.roll(vertices * (way[axis], 1, way[axis]), axis - 2, axis=1) + to, faces
