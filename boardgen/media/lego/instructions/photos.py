"""The pictures of the instructions. Each step adds to the picture before it, so the work grows with the parts."""

import io
from collections.abc import Iterator, Sequence
from itertools import groupby, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from boardgen.media.lego.catalogue import STUD, STUD_HEIGHT, UP
from boardgen.media.lego.inspection import bodies_of
from boardgen.media.lego.meshes import items
from boardgen.media.lego.model import UPRIGHT, Brick, Instance, Lot, Model, Pose, Rotation, Step, bounds_of
from boardgen.media.render.shaded import Canvas, Frame, Rgb, View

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
