"""What plates need to know of a part's mesh: its outline, its colour bodies, and its grams and minutes.

`benchmarks/estimates.py` holds the estimates against PrusaSlicer's.
"""

import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from manifold3d import CrossSection, JoinType, Manifold, Mesh64

from boardgen.config.sections.printing import Printer
from boardgen.core.colours import Colour
from boardgen.core.table import Form
from boardgen.media.printing.part import Accent, Facets, Part
from boardgen.theme.art.shapes import polygons

_OUTLINE_TOLERANCE = 0.03
_SLAB = 3.0  # the thickest stretch of a part that one slice stands for
_FLAT_SHARE = 0.03  # of a part's outline: a smaller level face hardly changes its infill
_FIRST_LAYER = 0.1  # the middle of it
_SNAP = 1e-3
_CLEAR = 0.02  # of an accent from the walls of its engraving, and past its floor, so that no film is left

# Plates carry these settings on each object, so that swaps, fit and weights hold in any profile.
WALLS, INFILL, TOP_SHELL, BOTTOM_SHELL = 2, 0.15, 1.0, 0.8

SKIN_MARGIN = 2.5  # how far a slicer spreads a solid layer past the face that it closes, in walls' thicknesses
LINE_WIDTH = 1.07  # of the nozzle: the spacing of a slicer's usual line
PLA_DENSITY = 1.24e-3  # g/mm³
TOWER_AREA = 150.0  # mm² of each layer of a purge tower that only holds up those above

_ANCHOR_SHARE = 0.4  # of the infill's edge, along which its lines run to grip the wall
# Mean speeds in mm/s, with corners and travel, and the pause between outlines: fitted to PrusaSlicer's.
_WALL_SPEED, _SKIN_SPEED, _SPARSE_SPEED = 45.0, 61.0, 48.0
_FIRST_LAYER_DELAY = 0.035  # s/mm more, since it is laid slowly. It is a third of a thin part's time.
_LOOP_SECONDS = 1.8


class Work(NamedTuple):
    """What there is to print, whatever the layer height."""

    walls: float = 0.0
    """mm³."""
    skin: float = 0.0
    """mm³ of solid infill."""
    sparse: float = 0.0
    """mm³ of the space that sparse infill crosses."""
    sparse_edge: float = 0.0
    """mm² of the wall round that space."""
    loops: float = 0.0
    """Outlines, each times its height."""
    first_layer: float = 0.0
    """mm² on the bed."""

    @classmethod
    def total(cls, works: Iterable["Work"]) -> "Work":
        return cls(*map(sum, zip(*works, strict=True)))

    def infill(self, nozzle: float) -> float:
        return min(self.sparse, INFILL * self.sparse + _ANCHOR_SHARE * self.sparse_edge * LINE_WIDTH * nozzle)

    def grams(self, nozzle: float) -> float:
        return (self.walls + self.skin + self.infill(nozzle)) * PLA_DENSITY

    def minutes(self, nozzle: float, layer: float) -> float:
        """On a printer of ordinary speed."""
        line = LINE_WIDTH * nozzle * layer
        moving = (self.walls / _WALL_SPEED + self.skin / _SKIN_SPEED + self.infill(nozzle) / _SPARSE_SPEED) / line
        moving += _FIRST_LAYER_DELAY * self.first_layer / (LINE_WIDTH * nozzle)
        return (moving + _LOOP_SECONDS * self.loops / layer) / 60


@dataclass(frozen=True)
class Band:
    """The heights of a part that are printed in one colour."""

    colour: Colour
    bottom: float
    top: float
    work: Work


@dataclass(frozen=True, eq=False)
class Survey:
    part: Part
    outline: shapely.Geometry
    bands: tuple[Band, ...]
    accents: tuple[Accent, ...] = ()

    @property
    def name(self) -> str:
        """As a slicer lists it. Bambu Studio can drop an object's settings, but keeps its name."""
        needs = " (100% infill)" * self.part.solid_infill + " (needs supports)" * self.part.needs_supports
        return self.part.name + needs

    @property
    def spans(self) -> list[Band | Accent]:
        """Each colour, with the heights that it takes."""
        return [*self.bands, *self.accents]

    def face(self, layer: float) -> shapely.Geometry:
        """A slice through its pockets or engraving."""
        height = self.bands[-1].top
        return _shape(_solid(self.part).slice(min(self.part.swap_height or height, height - layer) + layer / 2))

    @cached_property
    def bodies(self) -> list[tuple[Colour, Facets]]:
        """A closed mesh for each band, and then one for each accent."""
        if len(self.spans) == 1:
            return [(self.bands[0].colour, self.part.mesh)]
        height = self.bands[0].top
        rest, inlaid = _solid(self.part, height), []
        for accent in self.accents:
            inside, rest = rest.split(_prism(accent))
            inlaid.append((accent.colour, inside))
        layers = rest.split_by_plane((0, 0, 1), height)[::-1] if len(self.bands) > 1 else (rest,)
        solids = [*zip((band.colour for band in self.bands), layers, strict=True), *inlaid]
        meshes = ((colour, solid.to_mesh64()) for colour, solid in solids if not solid.is_empty())
        return [(colour, Facets(np.array(mesh.vert_properties), np.array(mesh.tri_verts))) for colour, mesh in meshes]


def _prism(accent: Accent) -> Manifold:
    rings = shapely.get_rings(polygons(shapely.orient_polygons(accent.area.buffer(-_CLEAR, join_style="mitre"))))
    section = CrossSection([shapely.get_coordinates(ring)[:-1] for ring in rings])
    return section.extrude(accent.top - accent.bottom + 2 * _CLEAR).translate((0, 0, accent.bottom - _CLEAR))


@lru_cache(maxsize=256)  # the hint, the plates and the map each ask
def survey(part: Part, printer: Printer) -> Survey:
    height = float(part.mesh.vertices[:, 2].max())
    colours, levels = part.colours, [0.0, part.swap_height or 0.0, height]
    may_swap = printer.colours != "single" or part.form is Form.DISC  # whose two sides are two players'
    if not (may_swap and len(set(colours)) > 1 and 0 < levels[1] < height - printer.layer / 2):
        colours, levels = (part.colour,), [0.0, height]
    solid = _solid(part)
    outline = _shape(solid.project())
    breaks = _breaks(part, outline.area)
    bands = tuple(
        Band(colour, *span, Work.total(_work(solid, span, breaks, printer.nozzle, part.solid_infill)))
        for colour, span in zip(colours, itertools.pairwise(levels), strict=True)
    )
    accents = (accent for accent in part.accents if printer.colours == "multi" and accent.colour.hex != part.colour.hex)
    return Survey(part, outline, bands, tuple(accents))


def _solid(part: Part, snap_to: float = math.inf) -> Manifold:
    vertices = np.array(part.mesh.vertices)
    # STL's rounding can lift an engraving's floor a hair above the swap, which would leave a film of the top colour.
    vertices[np.abs(vertices[:, 2] - snap_to) < _SNAP, 2] = snap_to
    return Manifold(Mesh64(vertices, np.array(part.mesh.faces, np.uint64)))


def _shape(section: CrossSection) -> shapely.Geometry:
    rings = sorted(section.simplify(_OUTLINE_TOLERANCE).to_polygons(), key=lambda ring: -shapely.Polygon(ring).area)
    # Mending it makes an island of any ring that is no hole in the largest.
    return shapely.MultiPolygon(polygons(shapely.make_valid(shapely.Polygon(*rings[:1], holes=rings[1:]))))


def _breaks(part: Part, area: float) -> list[float]:
    """The heights at which infill starts or stops: at each large level face, and a shell's thickness inside it."""
    corners = part.mesh.vertices[part.mesh.faces]
    flat = corners[np.ptp(corners[:, :, 2], axis=1) < _SNAP]
    upward = np.cross(flat[:, 1] - flat[:, 0], flat[:, 2] - flat[:, 0])[:, 2] / 2
    heights = np.concatenate([flat[:, 0, 2], flat[:, 0, 2] + np.where(upward > 0, -TOP_SHELL, BOTTOM_SHELL)])
    levels, level = np.unique(heights.round(2), return_inverse=True)
    return levels[np.bincount(level, np.tile(np.abs(upward), 2)) > _FLAT_SHARE * area].tolist()


def _work(
    solid: Manifold, span: tuple[float, float], breaks: list[float], nozzle: float, filled: bool
) -> Iterator[Work]:
    wall, top = WALLS * LINE_WIDTH * nozzle, solid.bounding_box()[-1]

    def inside(section: CrossSection, depth: float) -> CrossSection:
        return section.simplify(_OUTLINE_TOLERANCE).offset(-depth, JoinType.Miter)

    yield Work(first_layer=0 if span[0] else solid.slice(_FIRST_LAYER).area())
    for low, high in itertools.pairwise(sorted({*span, *(z for z in breaks if span[0] < z < span[1])})):
        slabs = math.ceil((high - low) / _SLAB)
        for slab in range(slabs):
            thickness = (high - low) / slabs
            z = low + (slab + 0.5) * thickness
            section = solid.slice(z)
            core = inside(section, wall)
            sparse = core if BOTTOM_SHELL < z < top - TOP_SHELL and not filled else CrossSection()
            for height in (z + TOP_SHELL, z - BOTTOM_SHELL):
                if not sparse.is_empty():
                    sparse -= inside(core - solid.slice(height), -SKIN_MARGIN * wall)
            yield Work(
                walls=(section.area() - core.area()) * thickness,
                skin=(core.area() - sparse.area()) * thickness,
                sparse=sparse.area() * thickness,
                sparse_edge=sum(shapely.LinearRing(ring).length for ring in sparse.to_polygons()) * thickness,
                loops=section.num_contour() * thickness,
            )
