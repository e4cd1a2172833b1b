"""Shaded pictures of coloured meshes, with no GPU. The world is right-handed, with z up."""

import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from boardgen.media.render import shaded_kernels as kernels
from boardgen.media.render.shaded_kernels import BORDER, DISC, EMPTY, NOBODY, SAMPLES, packed
from boardgen.runtime.compiling import compiled

Rgb = tuple[int, int, int]
Matrix = NDArray[np.float64]

WHITE: Rgb = (255, 255, 255)
_LIGHT_AZIMUTH, _LIGHT_ELEVATION = -55.0, 55.0  # over the viewer's left shoulder
_OCCLUSION_REACH = 0.012  # of the picture's longer side
_SHADOW_SOFTNESS = 0.0022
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
    """A picture that is added to. `fade` mixes all but the latest draw that far towards white."""

    def __init__(
        self, frame: Frame, *, outline: float = 0.45, shadows: bool = False, occlusion: bool = True, fade: float = 0.0
    ) -> None:
        self.frame = frame
        self._style, self._occlusion = (float(outline), float(fade)), occlusion or shadows
        self._projection = frame.projection.copy()
        self._projection[:2] += BORDER * SAMPLES * frame.projection[3]
        samples = [(side + 2 * BORDER) * SAMPLES for side in frame.size[::-1]]
        self._depth = np.full(samples, EMPTY, np.float32)
        self._surface = np.full(samples, NOBODY, np.int32), np.zeros(samples, np.int32), np.zeros(samples, np.int32)
        """Each sample's owner, normal and colour."""
        self._drawn, self._latest, self._accent = 0, 0, NOBODY
        self._sun = View(frame.view.azimuth + _LIGHT_AZIMUTH, _LIGHT_ELEVATION)
        self._shadow_map, self._to_shadow = np.empty((0, 0), np.float32), np.eye(4)
        if shadows:
            side = max(frame.size)
            pixels_a_unit = float(np.linalg.norm(frame.projection[2, :3])) / SAMPLES
            lit = Frame.around(frame.points, (side, side), self._sun, scale=pixels_a_unit / SAMPLES, trim=True)
            self._to_shadow = lit.projection
            self._shadow_map = np.full((lit.size[1] * SAMPLES, lit.size[0] * SAMPLES), EMPTY, np.float32)

    def draw(self, items: Sequence[Item], *, accent: Rgb | None = None) -> "Canvas":
        """Add items. With `accent`, they have a rim of that colour until the next `draw`."""
        self._latest, self._accent = self._drawn, _packed(accent) if accent else NOBODY
        placements = np.array([item.placement for item in items], np.float64).reshape(-1, 4, 4)
        # Normals go by the cofactors, which keeps them right in a mirrored or stretched placement.
        turns = self.frame.view.axes @ np.cross(placements[:, [1, 2, 0], :3], placements[:, [2, 0, 1], :3])
        rasterise = _run(kernels.rasterise)
        for item, placement, turn in zip(items, placements, turns, strict=True):
            mesh, colours = item.mesh, packed(*np.array(item.colour, np.int64).reshape(-1, 3).T)
            if len(colours) not in (1, len(mesh.faces)):
                raise ValueError("an item needs one colour, or one for each face")
            height, above = item.upper or (1e30, WHITE)
            shape = (mesh.vertices, mesh.faces, mesh.normals, colours, _packed(above), float(height) + _ON_THE_LINE)
            room = np.empty((len(mesh.vertices), 4))
            rasterise(*shape, self._projection @ placement, turn, self._drawn, room, self._depth, *self._surface)
            if self._shadow_map.size:
                rasterise(*shape, self._to_shadow @ placement, turn, NOBODY, room, self._shadow_map, *self._surface)
            self._drawn += 1
        return self

    def image(self, background: Rgb = WHITE) -> Image.Image:
        """The picture so far."""
        axes = self.frame.view.axes
        key = axes @ self._sun.axes[2]
        halfway = key + np.array([0, 0, 1])
        lamps = map(tuple, (key, axes[:, 2], halfway / np.linalg.norm(halfway)))
        colouring = (*self._style, self._latest, self._accent, _packed(background))
        room = np.ones((2, self._depth.shape[1]), np.float32), np.empty((SAMPLES, self._depth.shape[1]), np.int32)
        pixels = np.empty((*self.frame.size[::-1], 3), np.uint8)
        _run(kernels.resolve)(self._depth, *self._surface, self._light(), *lamps, *colouring, *room, pixels)
        return Image.fromarray(pixels)

    def _light(self) -> NDArray[np.float32]:
        if not self._occlusion:
            return np.empty((0, 0, 0), np.float32)
        light = np.ones((2, *self._depth[::SAMPLES, ::SAMPLES].shape), np.float32)
        side, to_world = max(self.frame.size) * SAMPLES, np.linalg.inv(self._projection)
        plane = np.array([0, 0, 1, -self.frame.points[:, 2].min()]) @ to_world
        floor = np.concatenate([plane[[0, 1, 3]] / -(plane[2] or 1e-9), self.frame.view.axes[:, 2]])
        reach = max(4.0, _OCCLUSION_REACH * side)
        shadows = (self._shadow_map, self._to_shadow @ to_world, _SHADOW_SOFTNESS * side)
        _run(kernels.occlude)(self._depth, self._surface[1], floor, (DISC * reach).astype(int), reach, *shadows, light)
        return light


def render(items: Sequence[Item], size: tuple[int, int], view: View | None = None) -> Image.Image:
    """One picture with shadows, framed around the items."""
    return Canvas(Frame.around(items, size, view), shadows=True).draw(items).image()


def _packed(colour: Rgb) -> int:
    return packed(*map(int, colour))


def _apply(matrix: Matrix, points: Matrix) -> Matrix:
    moved = points @ matrix[:, :3].T + matrix[:, 3]
    return moved[:, :3] / moved[:, 3:]
