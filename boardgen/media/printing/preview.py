"""Pictures of the game and of its packed box, from the real meshes."""

import functools
import itertools
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
import shapely
from PIL import Image

from boardgen.core.colours import Colour
from boardgen.core.table import Form, Table
from boardgen.media.printing.part import Matrix, Part, PartKind, moved
from boardgen.media.printing.plan.kit import Plan
from boardgen.media.printing.plan.pieces import name_of
from boardgen.media.printing.plan.planned import Contents, cell_of, placed
from boardgen.media.render.figure import readable_on
from boardgen.media.render.shaded import WHITE, Canvas, Frame, Item, Mesh, Rgb, View
from boardgen.theme.art.shapes import Shape, box, polygons

_SIZE = (1500, 1100)
_WAYS = np.array(list(itertools.product((-1, 0, 1), repeat=3)))
_VIEW = View(azimuth=-17, elevation=42, perspective=0.3)
_VIEW_SIZE = (1000, 750)
_FROM_ABOVE, _CLOSE = View(azimuth=0, elevation=72, perspective=0.15), View(azimuth=-26, elevation=30, perspective=0.1)
_CLOSE_REACH, _CLOSE_HEIGHT = 45.0, 24.0
_BOX_SIZE, _BOX_VIEW = (800, 700), View(azimuth=-12, elevation=62, perspective=0.2)
_HAIR = 0.1
_TABLE_TOP = (247, 242, 232)
_OWN_GRID = (205, 212, 218)
_OWN_GRID_LINE = 1.5
_THICKEST_LAYER = 0.4


def pictures_of(parts: Sequence[Part], table: Table, plan: Plan, position: Table) -> dict[str, Image.Image]:
    """By file name. `position` is the table some way into a game."""
    standing = plan.standing(position.placements)
    names, moved_parts = {name_of(piece) for piece in table.stock}, []
    for part in parts:  # the pieces that stand on the board are taken from those that lay beside it, the last first
        places = [placement for planned, placement in standing if planned.name == part.name]
        places += [place for place in part.placements if cell_of(place, plan.sizes.pitch) not in table.board]
        moved_parts.append(replace(part, placements=places[: part.quantity]) if part.name in names else part)
    in_play = items_of(moved_parts, table, plan)
    pictures = {
        "preview.png": preview(in_play, _SIZE, _VIEW),
        "views/set-up.png": preview(items_of(parts, table, plan), _VIEW_SIZE, _FROM_ABOVE),
    }
    if standing:
        frame = Frame.around(_busiest(standing), _VIEW_SIZE, _CLOSE)
        pictures["views/close-up.png"] = Canvas(frame, shadows=True).draw(in_play).image(_TABLE_TOP)
    return pictures


def _busiest(standing: Contents) -> Matrix:
    """The corners of a box round the figure or disc that has most beside it."""
    spots = np.array([placement[:2, 3] for _, placement in standing])
    is_player = [part.form in (Form.FIGURE, Form.DISC) for part, _ in standing]
    neighbours = (np.linalg.norm(spots[:, None] - spots, axis=2) < _CLOSE_REACH).sum(axis=1)
    x, y = spots[(neighbours * is_player).argmax()]
    return np.array([x, y, _CLOSE_HEIGHT / 2]) + _WAYS * (_CLOSE_REACH, _CLOSE_REACH, _CLOSE_HEIGHT / 2)


def items_of(parts: Iterable[Part], table: Table, plan: Plan) -> list[Item]:
    """Each copy in its place, with what stands for an owned grid and for paper."""
    sizes = plan.sizes
    items = [item for part in parts for item in copies_of(part, part.placements)]
    if sizes.owned:  # plain squares stand for the grid that the maker has already
        half = (sizes.pitch - _OWN_GRID_LINE) / 2
        square = _sheet(box(-half, -half, half, half))
        items += [Item(square, _OWN_GRID, placed(*sizes.centre(cell))) for cell in table.board.spaces]
    sheet = functools.cache(_sheet)
    for inlay in plan.paper:
        x, y = sizes.centre(inlay.cell)
        items.append(Item(sheet(inlay.outline), inlay.ground.rgb, placed(x, y, sizes.floor + _HAIR)))
        ink = Colour.parse(readable_on(inlay.ground.hex))
        items.append(Item(sheet(inlay.picture), ink.rgb, placed(x, y, sizes.floor + 2 * _HAIR)))
    return items


def copies_of(part: Part, placements: Sequence[Matrix]) -> list[Item]:
    """A copy from an earlier kit is in the colours that it was printed in."""
    mesh, items = Mesh(part.mesh.vertices, part.mesh.faces), []
    for index, placement in enumerate(placements):
        printed = part.reused[index] if index < part.owned else part
        upper = None
        if printed.swap_height is not None:
            upper = _colour_line(part, part.swap_height or printed.swap_height), printed.colours[1].rgb
        lower = _accented(part) if printed is part and part.accents else printed.colours[0].rgb
        items.append(Item(mesh, lower, placement, upper))
    return items


def _accented(part: Part) -> Matrix:
    """The colour of each face. An accent lies just under the floor of an engraving, which is all that shows of it."""
    x, y, z = part.mesh.vertices[part.mesh.faces].mean(axis=1).T
    colours = np.tile(part.colours[0].rgb, (len(z), 1))
    for accent in part.accents:
        is_level = (accent.bottom - _HAIR / 10 < z) & (z < accent.top + _HAIR / 10)
        colours[is_level & shapely.contains_xy(accent.area, x, y)] = accent.colour.rgb
    return colours


def box_pictures(parts: Sequence[Part]) -> list[tuple[str, Image.Image]]:
    """The steps of packing the box, each with its caption; none if the kit has no box."""
    if not any(part.kind is PartKind.BOX for part in parts):
        return []
    lids = [part for part in parts if part.name.startswith("box-lid")]
    flat = [part for part in parts if part.is_flat and part.packed]
    steps = {
        "Sort the pieces into their compartments.": [part for part in parts if part not in (*lids, *flat)],
        "Lay the board on top, with the modules first.": flat,
        "Press the lid down until it clicks.": lids,
    }
    pictures, items = [], []
    for caption, added in steps.items():
        items += [item for part in added for item in copies_of(part, part.packed)]
        pictures += [(caption, preview(items, _BOX_SIZE, _BOX_VIEW, WHITE))] if added else []
    return pictures


def _colour_line(part: Part, swap_height: float) -> float:
    """A slicer rounds the floor of an engraving to the swap's layer, so a picture must keep that floor light."""
    heights = np.unique(part.mesh.vertices[:, 2])
    nearest = float(heights[abs(heights - swap_height).argmin()])
    if abs(nearest - swap_height) > _THICKEST_LAYER:
        return swap_height
    faces_down = part.kind is PartKind.BOX  # as the floor of a lid's picture does, so it is of the upper colour
    return nearest - _HAIR * faces_down


def _sheet(shape: Shape) -> Mesh:
    """With no thickness, facing up."""
    triangles = polygons(shapely.constrained_delaunay_triangles(shape))
    corners = np.array([triangle.exterior.coords[:3] for triangle in triangles]).reshape(-1, 2)
    return Mesh(np.column_stack([corners, np.zeros(len(corners))]), np.arange(len(corners)))


def preview(items: Sequence[Item], size: tuple[int, int], view: View, ground: Rgb = _TABLE_TOP) -> Image.Image:
    # Framed by the meshes' own extremes, since the box round an L-shaped border is mostly empty.
    extremes = {mesh: mesh.vertices[(mesh.vertices @ _WAYS.T).argmax(axis=0)] for mesh in {item.mesh for item in items}}
    points = np.concatenate([moved(extremes[item.mesh], np.asarray(item.placement)) for item in items])
    frame = Frame.around(points, size, view, trim=True)
    return Canvas(frame, shadows=True).draw(items).image(ground)
