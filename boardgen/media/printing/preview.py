"""The set-up game and the packed box, from the real meshes."""

import itertools
from collections.abc import Sequence

import numpy as np
from PIL import Image

from boardgen.config.sections.grid import Grid
from boardgen.core.table import Table
from boardgen.media.printing.part import Matrix, Part, PartKind, moved
from boardgen.media.printing.plan.planned import placed
from boardgen.media.render.shaded import WHITE, Canvas, Frame, Item, Mesh, Rgb, View

_SIZE = (1500, 1100)
_WAYS = np.array(list(itertools.product((-1, 0, 1), repeat=3)))
_VIEW = View(azimuth=-14, elevation=50, perspective=0.25)
_BOX_SIZE, _BOX_VIEW = (800, 700), View(azimuth=-12, elevation=62, perspective=0.2)
_HAIR = 0.1
_TABLE_TOP = (247, 242, 232)
_OWN_GRID = (205, 212, 218)
_OWN_GRID_THICKNESS, _OWN_GRID_LINE = 1.0, 1.5


def items_of(parts: Sequence[Part], table: Table, grid: Grid) -> list[Item]:
    items = _own_grid(table, grid) if grid.owned else []
    for part in parts:
        items += copies_of(part, part.placements)
    return items


def copies_of(part: Part, placements: Sequence[Matrix]) -> list[Item]:
    mesh = Mesh(part.mesh.vertices, part.mesh.faces)
    upper = None if part.swap_height is None else (part.swap_height + _floor_offset(part), part.colours[1].rgb)
    return [Item(mesh, part.colours[0].rgb, placement, upper) for placement in placements]


def box_pictures(parts: Sequence[Part]) -> list[tuple[str, Image.Image]]:
    """The steps of packing the box, each with its caption; none if the kit has no box."""
    if not any(part.kind is PartKind.BOX for part in parts):
        return []
    lids = [part for part in parts if part.name.startswith("box-lid")]
    flat = [part for part in parts if part.kind in (PartKind.GRID, PartKind.BORDER, PartKind.SIGN)]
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


def _floor_offset(part: Part) -> float:
    """A slicer rounds the floor of an engraving to the swap's layer, so a picture must keep that floor light."""
    assert part.swap_height is not None
    heights = np.unique(part.mesh.vertices[:, 2]) - part.swap_height
    faces_down = part.kind is PartKind.BOX  # as the floor of a lid's picture does, so it is of the upper colour
    return float(heights[abs(heights).argmin()]) - _HAIR * faces_down


def _own_grid(table: Table, grid: Grid) -> list[Item]:
    """Plain squares stand for the grid that the maker has already."""
    import trimesh

    side = grid.pitch - _OWN_GRID_LINE
    block = trimesh.creation.box((side, side, _OWN_GRID_THICKNESS))
    mesh = Mesh(block.vertices, block.faces)
    centres = ((np.array(cell) + 0.5) * grid.pitch for cell in table.board.spaces)
    return [Item(mesh, _OWN_GRID, placed(x, y, -_OWN_GRID_THICKNESS / 2)) for x, y in centres]


def preview(
    items: Sequence[Item], size: tuple[int, int] = _SIZE, view: View = _VIEW, ground: Rgb = _TABLE_TOP
) -> Image.Image:
    # Framed by the meshes' own extremes, since the box round an L-shaped border is mostly empty.
    extremes = {mesh: mesh.vertices[(mesh.vertices @ _WAYS.T).argmax(axis=0)] for mesh in {item.mesh for item in items}}
    points = np.concatenate([moved(extremes[item.mesh], np.asarray(item.placement)) for item in items])
    frame = Frame.around(points, size, view, trim=True)
    return Canvas(frame, shadows=True).draw(items).image(ground)
