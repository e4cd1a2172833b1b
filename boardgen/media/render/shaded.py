"""Shaded pictures of coloured meshes, with no GPU. The world is right-handed, with z up."""

import copy
import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from boardgen.media.render import shaded_kernels as kernels
from boardgen.media.render.shaded_kernels import BLOCK, EMPTY, NOBODY, SAMPLES, TILE
from boardgen.runtime.compiling import compiled

Rgb = tuple[int, int, int]
Matrix = NDArray[np.float64]

WHITE: Rgb = (255, 255, 255)
_LIGHT_AZIMUTH, _LIGHT_ELEVATION = -55.0, 55.0  # over the viewer's left shoulder
_OCCLUSION_REACH = 0.012  # of the picture's longer side
_SHADOW_SOFTNESS = 0.0022
_CYCLE = [1, 2, 0, 1]
_ON_THE_LINE = 1e-3  # a face that lies at a colour's height belongs to the colour below

_run = partial(compiled, exact=False)


class Mesh:
    """Triangles. Make one for each shape and share it among items. Faces that share vertices are shaded smoothly."""

    def __init__(self, vertices: ArrayLike, faces: ArrayLike) -> None:
        self.vertices = np.array(vertices, dtype=np.float64, order="C").reshape(-1, 3)
        self.faces = np.array(faces, dtype=np.int64, order="C").reshape(-1, 3)
        # The compiled loops check no bounds.
        if not (self.faces.size and self.faces.min() >= 0 and self.faces.max() < len(self.vertices)):
            raise ValueError("a mesh needs faces, and every face needs its vertices")
        if not np.isfinite(self.vertices).all():
            raise ValueError("a mesh's vertices must be finite")

    @cached_property
    def normals(self) -> NDArray[np.float32]:
        count = len(self.faces)
        normals = np.empty((count, 3, 3), np.float32)
        room = (np.empty((count, 4)), np.full(len(self.vertices), NOBODY), np.empty(3 * count, np.int64))
        _run(kernels.corner_normals)(self.vertices, self.faces, *room, normals)
        return normals

    @cached_property
    def corners(self) -> Matrix:
        return np.array(list(itertools.product(*zip(self.vertices.min(0), self.vertices.max(0), strict=True))))


@dataclass(frozen=True, eq=False)
class Item:
    mesh: Mesh
    colour: Rgb | NDArray[Any]
    """One colour, or one for each face."""
    placement: ArrayLike = field(default_factory=lambda: np.eye(4))
    upper: tuple[float, Rgb] | None = None
    """A height in the mesh's own z, and the colour above it."""


@dataclass(frozen=True)
class View:
    azimuth: float = -30.0
    """Degrees anticlockwise, seen from above, from an eye on the −y side."""
    elevation: float = 35.0
    perspective: float = 0.0
    """The scene's radius over the eye's distance: 0 is a parallel view, and 0.3 a natural one."""

    @property
    def axes(self) -> Matrix:
        """Right, down and towards the eye."""
        turn, tilt = math.radians(self.azimuth), math.radians(self.elevation)
        right = np.array([math.cos(turn), math.sin(turn), 0.0])
        eye = np.array([math.sin(turn) * math.cos(tilt), -math.cos(turn) * math.cos(tilt), math.sin(tilt)])
        return np.array([right, np.cross(right, eye), eye])


@dataclass(frozen=True, eq=False)
class Frame:
    """A fixed camera. Pictures that share one line up."""

    size: tuple[int, int]
    view: View
    projection: Matrix
    """From the world to samples."""
    points: Matrix
    """What it was fitted around."""

    @classmethod
    def around(
        cls,
        items: Iterable[Item] | Matrix,
        size: tuple[int, int],
        view: View | None = None,
        *,
        margin: float = 0.04,
        scale: float | None = None,
        trim: bool = False,
    ) -> "Frame":
        """Fit items, or points, into `size` pixels. `scale` caps the pixels a unit; `trim` drops unused room."""
        view = view or View()
        if isinstance(items, np.ndarray):
            points = items.astype(np.float64).reshape(-1, 3)
        else:
            points = np.concatenate([_apply(np.asarray(item.placement), item.mesh.corners) for item in items])
        centre = (points.min(0) + points.max(0)) / 2
        camera = np.eye(4)
        camera[:3, :3], camera[:3, 3] = view.axes, -view.axes @ centre
        camera[3] -= camera[2] * view.perspective / max(np.linalg.norm(points - centre, axis=1).max(), 1e-9)
        seen = _apply(camera, points)[:, :2]
        extent = np.maximum(np.ptp(seen, axis=0), 1e-9)
        border = 2 * margin * min(size)
        zoom = min(((np.array(size) - border) / extent).min(), scale or math.inf)
        if trim:
            width, height = np.minimum(np.ceil(extent * zoom + border), size)
            size = (int(width), int(height))
        screen = np.diag([zoom * SAMPLES] * 3 + [1.0])
        screen[:2, 3] = (np.array(size) - (seen.min(0) + seen.max(0)) * zoom) * SAMPLES / 2
        return cls(size, view, screen @ camera, points)

    def project(self, points: ArrayLike) -> Matrix:
        """Where points fall in the picture, in pixels from its top left: for labels and arrows."""
        return _apply(self.projection, np.asarray(points, dtype=np.float64).reshape(-1, 3))[:, :2] / SAMPLES


class Canvas:
    """A picture that is added to. Without shadows, each `image` shades again only what has changed.

    `fade` mixes all but the latest draw that far towards white.
    """

    def __init__(
        self, frame: Frame, *, outline: float = 0.45, shadows: bool = False, occlusion: bool = True, fade: float = 0.0
    ) -> None:
        self.frame = frame
        self._outline, self._fade = float(outline), float(fade)
        width, height = frame.size
        samples = (height * SAMPLES, width * SAMPLES)
        self._depth = np.full(samples, EMPTY, np.float32)
        self._owners = np.full(samples, NOBODY, np.int32)
        self._facing = np.zeros((*samples, 3), np.int8)
        self._paint = np.zeros((*samples, 3), np.uint8)
        self._light = np.ones((height if occlusion or shadows else 0, width, 2), np.float32)
        self._pixels = np.zeros((height, width, 4), np.uint8)
        self._stale = np.zeros((math.ceil(height / BLOCK), math.ceil(width / BLOCK)), bool)
        self._picked_out = self._stale.copy()
        self._drawn, self._latest, self._accent = 0, 0, np.empty(0)
        self._sun = View(frame.view.azimuth + _LIGHT_AZIMUTH, _LIGHT_ELEVATION)
        self._shadow_map, self._to_shadow = np.empty((0, 0), np.float32), np.eye(4)
        if shadows:
            side = max(frame.size)
            pixels_a_unit = float(np.linalg.norm(frame.projection[2, :3])) / SAMPLES
            lit = Frame.around(frame.points, (side, side), self._sun, scale=pixels_a_unit / SAMPLES, trim=True)
            self._to_shadow = lit.projection
            self._shadow_map = np.full((lit.size[1] * SAMPLES, lit.size[0] * SAMPLES), EMPTY, np.float32)

    def copy(self) -> "Canvas":
        return copy.deepcopy(self, {id(self.frame): self.frame})

    def draw(self, items: Iterable[Item], *, accent: Rgb | None = None) -> "Canvas":
        """Add items. With `accent`, they have a rim of that colour until the next `draw`."""
        self._latest, self._accent = self._drawn, np.array(accent or (), dtype=np.float64)
        touched = np.zeros_like(self._stale)
        axes, rasterise = self.frame.view.axes, _run(kernels.rasterise)
        for item in items:
            mesh, placement = item.mesh, np.asarray(item.placement, dtype=np.float64)
            colours = np.array(item.colour, dtype=np.uint8, order="C").reshape(-1, 3)
            if len(colours) not in (1, len(mesh.faces)):
                raise ValueError("an item needs one colour, or one for each face")
            height, above = item.upper or (1e30, WHITE)
            shape = (mesh.vertices, mesh.faces, mesh.normals, colours, np.array([height + _ON_THE_LINE, *above]))
            # Normals go by the cofactors, which keeps them right in a mirrored or stretched placement.
            rolled = placement[_CYCLE][:, _CYCLE]
            turn = axes @ (rolled[:3, :3] * rolled[1:, 1:] - rolled[:3, 1:] * rolled[1:, :3])
            room, surface = np.empty((len(mesh.vertices), 4)), (self._owners, self._facing, self._paint, touched)
            rasterise(*shape, self.frame.projection @ placement, turn, self._drawn, room, self._depth, *surface)
            if self._shadow_map.size:
                rasterise(*shape, self._to_shadow @ placement, turn, NOBODY, room, self._shadow_map, *surface)
            self._drawn += 1
        self._stale |= self._picked_out | touched
        self._picked_out = touched & bool(accent or self._fade)
        return self

    def image(self, background: Rgb | None = WHITE) -> Image.Image:
        """The picture so far: RGB, or RGBA with no background."""
        if self._stale.any():
            self._shade()
            self._stale.fill(False)
        picture = Image.fromarray(self._pixels)
        if background is None:
            return picture.copy()
        flat = Image.new("RGB", picture.size, background)
        flat.paste(picture, mask=picture)
        return flat

    def _shade(self) -> None:
        reach = max(4.0, _OCCLUSION_REACH * max(self.frame.size) * SAMPLES)
        spread = math.ceil((TILE + (reach / SAMPLES if self._light.size else 0)) / BLOCK)
        around = sliding_window_view(np.pad(self._stale, spread), (2 * spread + 1,) * 2)
        stale = np.ascontiguousarray(around.any(axis=(2, 3)) | bool(self._shadow_map.size))
        axes = self.frame.view.axes
        if self._light.size:
            to_world = np.linalg.inv(self.frame.projection)
            plane = np.array([0, 0, 1, -self.frame.points[:, 2].min()]) @ to_world
            floor = np.concatenate([plane[[0, 1, 3]] / -(plane[2] or 1e-9), axes[:, 2]])
            shadows = (self._shadow_map, self._to_shadow @ to_world, _SHADOW_SOFTNESS * max(self.frame.size) * SAMPLES)
            _run(kernels.occlude)(self._depth, self._facing, floor, reach, *shadows, stale, self._light)
        key = axes @ self._sun.axes[2]
        halfway = key + np.array([0, 0, 1])
        lamps = np.array([key, axes[:, 2], halfway / np.linalg.norm(halfway)])
        samples = (self._depth, self._owners, self._facing, self._paint)
        accent = (self._latest, self._fade, self._accent)
        _run(kernels.resolve)(*samples, self._light, lamps, self._outline, *accent, stale, self._pixels)


def render(
    items: Sequence[Item],
    size: tuple[int, int],
    view: View | None = None,
    *,
    background: Rgb | None = WHITE,
    outline: float = 0.45,
    shadows: bool = True,
    trim: bool = False,
) -> Image.Image:
    """One picture, framed around the items."""
    frame = Frame.around(items, size, view, trim=trim)
    return Canvas(frame, outline=outline, shadows=shadows).draw(items).image(background)


def _apply(matrix: Matrix, points: Matrix) -> Matrix:
    moved = points @ matrix[:, :3].T + matrix[:, 3]
    return moved[:, :3] / moved[:, 3:]
