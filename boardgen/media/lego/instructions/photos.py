"""The pictures of the instructions. Each step adds to the picture before it, so the work grows with the parts.

Most are the same from one build to the next, and are kept by the bricks that they show.
"""

import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, product

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from boardgen.media.lego.catalogue import STUD, STUD_HEIGHT, Shape
from boardgen.media.lego.inspection import as_boxes
from boardgen.media.lego.meshes import items
from boardgen.media.lego.model import UPRIGHT, Brick, Instance, Lot, Model, Pose, Rotation, Step, bounds_of
from boardgen.media.render.shaded import WHITE, Canvas, Frame, Rgb, View
from boardgen.runtime.cache import Memo

NEW_PARTS: Rgb = (255, 0, 170)
"""The rim round a step's new parts. No brick has this colour."""
MEMO = Memo(
    "lego",
    ("media/lego/*.py", "media/lego/instructions/photos.py", "media/render/shaded*.py"),
    ("numba", "numpy", "pillow"),
)

_BOARD_VIEW = View(-14, 50)
_COVER_VIEW = View(-22, 36, perspective=0.3)
_SMALL_VIEW = View(-30, 33)
_FACE_VIEW = View(145, 28)
_BOARD_SIZE, _SMALL_SIZE, _ICON_SIZE, _COVER_SIZE = (960, 960), (420, 340), (180, 108), (1600, 1100)
_LARGEST_SMALL, _LARGEST_ICON = 3.0, 1.9  # pixels to a unit, so that a small part looks small
_LOOSE_SIZE, _LARGEST_LOOSE = (800, 700), 2.2
_OUTLINE = 0.7
_PALING = 0.55
_QUALITY = 72


@dataclass(frozen=True)
class Photo:
    jpeg: bytes
    size: tuple[int, int]

    @classmethod
    def of(cls, image: Image.Image) -> "Photo":
        data = io.BytesIO()
        image.save(data, "JPEG", quality=_QUALITY, optimize=True)
        return cls(data.getvalue(), image.size)


def cover(model: Model) -> Image.Image:
    """The game set up, with the loose pieces beside it."""
    reach = 2 * bounds_of(model.steps[0].bricks)[1][0]  # a huge supply would leave the board a speck
    shown = [brick for entry in model.entries if entry.pose.position[0] < reach for brick in entry.bricks]
    frame = Frame.around(_corners(shown), _COVER_SIZE, _COVER_VIEW, trim=True)
    return Canvas(frame, shadows=True).draw(items(shown)).image()


def icon(subject: Lot | Model) -> Photo:
    bricks = subject.bricks if isinstance(subject, Model) else (Brick(subject.part, subject.colour, Pose()),)
    view = _FACE_VIEW if isinstance(subject, Model) and subject.seen_from_the_north else _SMALL_VIEW

    def draw() -> Photo:
        frame = Frame.around(_corners(bricks), _ICON_SIZE, view, margin=0.05, scale=_LARGEST_ICON)
        return Photo.of(Canvas(frame, outline=_OUTLINE, occlusion=False).draw(items(bricks)).image())

    return MEMO.remembered(("icon", view, _spelt(bricks)), draw)


def small_steps(model: Model) -> list[Photo]:
    steps = [(_upright_for(step), _spelt(step.bricks)) for step in model.steps]
    return MEMO.remembered(("small", model.seen_from_the_north, steps), lambda: list(_small_steps(model)))


def _small_steps(model: Model) -> Iterator[Photo]:
    """Where a step builds on the model's side, the model is turned so that side is up."""
    view = _FACE_VIEW if model.seen_from_the_north else _SMALL_VIEW
    built: list[Brick] = []
    for rotation, steps in groupby(model.steps, key=_upright_for):
        turned = Pose(rotation=rotation)
        whole = _corners(Instance(model, turned).bricks)
        canvas = Canvas(Frame.around(whole, _SMALL_SIZE, view, scale=_LARGEST_SMALL), outline=_OUTLINE, occlusion=False)
        canvas.draw(items(brick.moved(turned) for brick in built))
        for step in steps:
            canvas.draw(items(brick.moved(turned) for brick in step.bricks), accent=NEW_PARTS if built else None)
            built += step.bricks
            yield Photo.of(canvas.image(WHITE))


def _upright_for(step: Step) -> Rotation:
    pose = step.entries[0].pose
    if pose.up == Pose().up:
        return UPRIGHT
    (a, b, c), (d, e, f), (g, h, i) = pose.rotation
    return (a, d, g), (b, e, h), (c, f, i)


def board_photos(model: Model) -> Iterator[Photo]:
    """One for each step that is not flat."""
    for built, steps in _sections(model):
        yield from _board_steps(built, steps)


def _sections(model: Model) -> Iterator[tuple[Sequence[Brick], Sequence[Step]]]:
    """The steps that share a camera, with all that is built before them. Loose pieces are shown by themselves."""
    built: tuple[Brick, ...] = ()
    for _, grouped in groupby((step for step in model.steps if not step.loose), key=lambda step: step.section):
        steps = list(grouped)
        yield built, steps
        built += tuple(brick for step in steps for brick in step.bricks)
    yield from (((), [step]) for step in model.steps if step.loose)


def _board_steps(built: Sequence[Brick], steps: Sequence[Step]) -> list[Photo]:
    """With what is built made pale."""
    if all(step.is_flat for step in steps):
        return []
    points = _corners([brick for step in steps for brick in step.bricks])
    size, scale = (_LOOSE_SIZE, _LARGEST_LOOSE) if steps[0].loose else (_BOARD_SIZE, None)
    around = np.concatenate([points, points * (1, 1, 0)])
    frame = Frame.around(around, size, _BOARD_VIEW, margin=0.02, scale=scale, trim=not steps[0].loose)
    in_sight = _in_sight(built, frame)

    def draw() -> Iterator[Photo]:
        canvas = Canvas(frame, outline=_OUTLINE, occlusion=False, fade=_PALING).draw(items(in_sight))
        for step in steps:
            canvas.draw(items(step.bricks), accent=None if step.loose else NEW_PARTS)
            if not step.is_flat:
                yield Photo.of(canvas.image(WHITE))

    added = [(_spelt(step.bricks), step.is_flat, step.loose) for step in steps]
    return MEMO.remembered(("board", frame.size, frame.projection, _spelt(in_sight), added), lambda: list(draw()))


def _spelt(bricks: Iterable[Brick]) -> list[tuple[str, str, Pose]]:
    return [(brick.part.file, brick.colour.hex, brick.pose) for brick in bricks]


def _corners(bricks: Sequence[Brick]) -> NDArray[np.float64]:
    """Eight for each brick."""
    boxes = as_boxes(brick.body for brick in bricks)
    boxes[:, 1, 2] += STUD_HEIGHT
    for index, brick in enumerate(bricks):
        if brick.part.shape is Shape.DIE:
            boxes[index] += np.array([[-1], [1]]) * STUD / 2  # its frame
    return boxes[:, list(product((0, 1), repeat=3)), [0, 1, 2]].reshape(-1, 3)


def _in_sight(bricks: Sequence[Brick], frame: Frame) -> Sequence[Brick]:
    if not bricks:
        return []
    seen = frame.project(_corners(bricks)).reshape(len(bricks), -1, 2)
    visible = ((seen.max(axis=1) >= 0) & (seen.min(axis=1) <= frame.size)).all(axis=1)
    return [brick for brick, shows in zip(bricks, visible, strict=True) if shows]
