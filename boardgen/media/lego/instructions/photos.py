"""The pictures of the instructions. Each step adds to the picture before it, so the work grows with the parts.

Most are the same from one build to the next, and are kept by the bricks that they show.
"""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, product

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from boardgen.media.lego.boxes import as_boxes
from boardgen.media.lego.catalogue import DOT, STUD, STUD_HEIGHT, Shape
from boardgen.media.lego.colours import COLOURS
from boardgen.media.lego.meshes import items
from boardgen.media.lego.model import UPRIGHT, Brick, Copy, Lot, Model, Pose, Rotation, Step, bounds_of
from boardgen.media.render.shaded import WHITE, Canvas, Frame, Rgb, View, render
from boardgen.runtime.cache import Memo

NEW_PARTS: Rgb = (255, 0, 170)
"""The rim round a step's new parts. No brick has this colour."""
MEMO = Memo(
    "lego",
    ("media/lego/*.py", "media/lego/instructions/photos.py", "media/render/shaded*.py"),
    ("numba", "numpy", "pillow"),
)

_BOARD_VIEW = View(-20, 42)
_COVER_VIEW = View(-22, 36, perspective=0.3)
_SMALL_VIEW = View(-30, 33)
_FACE_VIEW = View(145, 28)
_BOARD_SIZE, _SMALL_SIZE, _ICON_SIZE, _COVER_SIZE = (1280, 960), (420, 340), (180, 108), (1600, 1100)
_LARGEST_SMALL, _LARGEST_ICON = 3.0, 1.9  # pixels to a unit, so that a small part looks small
_OUTLINE = 0.7
_PALING = 0.55
_QUALITY = 72
_LABELLED_FROM = 12  # studs in a plate, from which counting them is a chore


@dataclass(frozen=True)
class Photo:
    jpeg: bytes
    size: tuple[int, int]
    labels: tuple[tuple[str, float, float], ...] = ()
    """Each with its place, in pixels from the top left."""

    @classmethod
    def of(cls, image: Image.Image, labels: Sequence[tuple[str, float, float]] = ()) -> "Photo":
        data = io.BytesIO()
        image.save(data, "JPEG", quality=_QUALITY, optimize=True)
        return cls(data.getvalue(), image.size, tuple(labels))


def load_renderer() -> None:
    """Its loops load on first use, which is best not done by two threads at once."""
    render(items([Brick(DOT, COLOURS[0], Pose())]), (8, 8))


def cover(model: Model) -> Image.Image:
    """The game set up, with the loose pieces beside it."""
    reach = 2 * bounds_of(model.steps[0].bricks)[1][0]  # a huge supply would leave the board a speck
    shown = [brick for entry in model.entries if entry.pose.position[0] < reach for brick in entry.bricks]
    frame = Frame.around(_corners(shown), _COVER_SIZE, _COVER_VIEW, trim=True)
    return Canvas(frame, shadows=True).draw(items(shown)).image()


def icon(subject: Lot | Model) -> Photo:
    bricks = subject.bricks if isinstance(subject, Model) else (Brick(*subject, Pose()),)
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
        whole = _corners(Copy(model, turned).bricks)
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


def sections(model: Model) -> Iterator[tuple[Sequence[Brick], Sequence[Step]]]:
    """The steps that share a camera, with all that is built before them."""
    built: tuple[Brick, ...] = ()
    for _, grouped in groupby(model.steps, key=lambda step: step.section):
        steps = list(grouped)
        yield built, steps
        built += tuple(brick for step in steps for brick in step.bricks)


def board_steps(built: Sequence[Brick], steps: Sequence[Step], before_each: Callable[[], None]) -> list[Photo]:
    """One section of the board. What is already built there is pale. Raise from `before_each` to stop."""
    new = [brick for step in steps for brick in step.bricks]
    points = _corners([*built, *new] if steps[0].section is None else new)
    on_the_table = points * (1, 1, 0)
    frame = Frame.around(np.concatenate([points, on_the_table]), _BOARD_SIZE, _BOARD_VIEW, margin=0.02, trim=True)
    in_sight = _in_sight(built, frame)

    def draw() -> Iterator[Photo]:
        canvas = Canvas(frame, outline=_OUTLINE, occlusion=False, fade=_PALING).draw(items(in_sight))
        for step in steps:
            before_each()
            canvas.draw(items(step.bricks), accent=NEW_PARTS if built or step is not steps[0] else None)
            yield Photo.of(canvas.image(WHITE), list(_sizes(step, frame)))

    added = [(_spelt(step.bricks), [*_sizes(step, frame)]) for step in steps]
    key = ("board", frame.size, frame.projection.tolist(), bool(built), _spelt(in_sight), added)
    return MEMO.remembered(key, lambda: list(draw()))


def _spelt(bricks: Iterable[Brick]) -> list[tuple[str, str, Pose]]:
    return [(brick.part.file, brick.colour.name, brick.pose) for brick in bricks]


def _sizes(step: Step, frame: Frame) -> Iterator[tuple[str, float, float]]:
    for entry in step.entries:
        if isinstance(entry, Brick) and len(entry.part.studs) >= _LABELLED_FROM and entry.part.shape is Shape.BLOCK:
            x, y = frame.project(entry.pose.point((0, 0, entry.part.height)))[0]
            yield f"{entry.part.width}×{entry.part.length}", x, y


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
