"""The set-up game, from the real meshes."""

import itertools
from collections.abc import Sequence

import numpy as np
from PIL import Image

from boardgen.config.sections.grid import Grid
from boardgen.core.table import Table
from boardgen.media.printing.part import Part, moved
from boardgen.media.printing.plan.planned import placed
from boardgen.media.render.shaded import Canvas, Frame, Item, Mesh, View

_SIZE = (1500, 1100)
_WAYS = np.array(list(itertools.product((-1, 0, 1), repeat=3)))
_VIEW = View(azimuth=-14, elevation=50, perspective=0.25)
_TABLE_TOP = (247, 242, 232)
_OWN_GRID = (205, 212, 218)
_OWN_GRID_THICKNESS, _OWN_GRID_LINE = 1.0, 1.5


def items_of(parts: Sequence[Part], table: Table, grid: Grid) -> list[Item]:
    items = _own_grid(table, grid) if grid.owned else []
    for part in parts:
        mesh = Mesh(part.mesh.vertices, part.mesh.faces)
        upper = None if part.swap_height is None else (part.swap_height + _floor_offset(part), part.colours[1].rgb)
        items += [Item(mesh, part.colours[0].rgb, placement, upper) for placement in part.placements]
    return items


def _floor_offset(part: Part) -> float:
    """A slicer rounds the floor of an engraving to the swap's layer, so a picture must keep that floor light."""
    assert part.swap_height is not None
    heights = np.unique(part.mesh.vertices[:, 2]) - part.swap_height
    return float(heights[abs(heights).argmin()])


def _own_grid(table: Table, grid: Grid) -> list[Item]:
    """Plain squares stand for the grid that the maker has already."""
    import trimesh

    side = grid.pitch - _OWN_GRID_LINE
    block = trimesh.creation.box((side, side, _OWN_GRID_THICKNESS))
    mesh = Mesh(block.vertices, block.faces)
    centres = ((np.array(cell) + 0.5) * grid.pitch for cell in table.board.spaces)
    return [Item(mesh, _OWN_GRID, placed(x, y, -_OWN_GRID_THICKNESS / 2)) for x, y in centres]


def preview(items: Sequence[Item]) -> Image.Image:
    # Framed by the meshes' own extremes, since the box round an L-shaped border is mostly empty.
    extremes = {mesh: mesh.vertices[(mesh.vertices @ _WAYS.T).argmax(axis=0)] for mesh in {item.mesh for item in items}}
    points = np.concatenate([moved(extremes[item.mesh], np.asarray(item.placement)) for item in items])
    frame = Frame.around(points, _SIZE, _VIEW, trim=True)
    return Canvas(frame, shadows=True).draw(items).image(_TABLE_TOP)
