"""The faces of a solid whose top is flat steps, worked out in two dimensions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from boardgen.media.printing.recipes import Level
from boardgen.media.printing.solids.facets import Corner, Facet, Loop, sides
from boardgen.theme.art.shapes import Point, Shape, polygons

_SNAP = 1e-5
_OUTSIDE = -1.0
_SHORTEST_SIDE = 0.02


def rings(polygon: Shape) -> list[list[Point]]:
    return [list(ring.coords)[:-1] for ring in (polygon.exterior, *polygon.interiors)]


def _at(ring: Sequence[Point], height: float) -> Loop:
    return [(x, y, height) for x, y in ring]


def terraces(outline: Shape, levels: Sequence[Level], chamfer: float, underside: Level) -> Iterator[Facet]:
    """Each level covers those before it, and the first covers the outline. `underside` is sunk into the bottom.

    A level of no height is a hole right through, which has no chamfer.
    """
    (outline,) = polygons(shapely.set_precision(outline, _SNAP))
    outer, *holes = (_without_short_sides(ring, chamfer) for ring in rings(outline))
    outline = shapely.Polygon(outer, holes)
    steps = _steps(outline, levels)
    tops = {side: height for height, area in steps for ring in rings(area) for side in sides(ring)}
    heights_at: dict[Point, set[float]] = defaultdict(set)
    for (start, end), height in tops.items():
        heights_at[start] |= {height, tops.get((end, start), chamfer)}
        heights_at[end] |= {height, tops.get((end, start), chamfer)}

    def upright(point: Point, low: float, high: float) -> list[Corner]:
        return [(*point, height) for height in sorted(heights_at[point]) if low <= height <= high]

    for height, area in steps:
        if height:
            yield [_at(ring, height) for ring in rings(area)]
    for (start, end), high in tops.items():
        if (low := tops.get((end, start), chamfer)) < high:
            yield [[*upright(end, low, high), *reversed(upright(start, low, high))]]

    onwards = {start: end for start, end in tops if (end, start) not in tops}
    foot = []
    for corners in rings(outline):
        drawn_in = _drawn_in(corners, chamfer)
        rim = []
        for (start, end), (inner_start, inner_end) in zip(sides(corners), sides(drawn_in), strict=True):
            side = [start]
            while side[-1] != end:
                side.append(onwards[side[-1]])
            rim += side[:-1]
            if chamfer:
                yield [[(*inner_start, 0.0), (*inner_end, 0.0), *_at(side[::-1], chamfer)]]
        foot.append(drawn_in if chamfer else rim)
    foot += [rings(area)[0][::-1] for height, area in steps if not height]
    yield from _bottom(foot, underside)


def _steps(outline: Shape, levels: Sequence[Level]) -> list[tuple[float, Shape]]:
    """Areas that tile the outline and share their corners, each with its height."""
    lines = shapely.union_all([outline.boundary, *(level.area.boundary for level in levels[1:])], grid_size=_SNAP)
    cells = shapely.get_parts(shapely.polygonize(shapely.get_parts(lines)))
    x, y = shapely.get_coordinates(shapely.point_on_surface(cells)).T
    heights = np.zeros(len(cells))
    for level in levels:
        heights[shapely.contains_xy(level.area, x, y)] = level.height
    heights[~shapely.contains_xy(outline, x, y)] = _OUTSIDE
    return [
        (height, area)
        for height in sorted(set(heights.tolist()) - {_OUTSIDE})
        for area in polygons(shapely.coverage_union_all(cells[heights == height]))
    ]


def _drawn_in(ring: Sequence[Point], distance: float) -> list[Point]:
    """The same corners, with every side moved to its left."""
    corners = np.array(ring)
    along = np.roll(corners, -1, axis=0) - corners
    after = along[:, ::-1] * (-1, 1) / np.linalg.norm(along, axis=1, keepdims=True)
    before = np.roll(after, 1, axis=0)
    mitres = (before + after) / (1 + (before * after).sum(axis=1, keepdims=True))
    return [(x, y) for x, y in (corners + distance * mitres).tolist()]


def _without_short_sides(ring: list[Point], chamfer: float) -> list[Point]:
    """A chamfer would turn a short side inside out, so such a side loses its blunter corner."""
    while chamfer:
        along, inner = (np.roll(each, -1, axis=0) - np.array(each) for each in (ring, _drawn_in(ring, chamfer)))
        along /= np.linalg.norm(along, axis=1, keepdims=True)
        lengths = (inner * along).sum(axis=1)
        if lengths[shortest := int(lengths.argmin())] > _SHORTEST_SIDE:
            break
        straightness = (along * np.roll(along, 1, axis=0)).sum(axis=1)
        ring.pop(max(shortest, (shortest + 1) % len(ring), key=lambda corner: straightness[corner]))
    return ring


def _bottom(foot: list[list[Point]], sunk: Level) -> Iterator[Facet]:
    marks = [rings(mark) for mark in polygons(sunk.area)]
    islands = [shapely.Polygon(ring) for mark in marks for ring in mark[1:]]
    holes: dict[int, list[Loop]] = defaultdict(list)
    for mark in marks:
        around = [index for index, island in enumerate(islands) if shapely.contains_xy(island, *mark[0][0])]
        holes[min(around, key=lambda index: islands[index].area, default=-1)].append(_at(mark[0], 0.0))
        yield [_at(ring[::-1], sunk.height) for ring in mark]
        for start, end in (side for ring in mark for side in sides(ring)):
            yield [[(*end, 0.0), (*start, 0.0), (*start, sunk.height), (*end, sunk.height)]]
    yield [*(_at(ring[::-1], 0.0) for ring in foot), *holes[-1]]
    for index, island in enumerate(islands):
        yield [_at(rings(island)[0], 0.0), *holes[index]]
