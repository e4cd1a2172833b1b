"""Making any picture safe to sink: whatever a maker's text is, the plastic left between its strokes must print."""

import itertools

import shapely

from boardgen.media.printing.standards import LEAST_WALL
from boardgen.theme.art.shapes import NOTHING, Shape, filleted, polygons, union

_RADIUS = LEAST_WALL / 2 + 0.02
_MARGIN = LEAST_WALL + 0.06
_LARGEST_POINT = 0.6  # mm²: a nozzle rounds off a point as small as this, and nobody minds
_WIDENING = 0.1
_TRIES = 5
_SMOOTHING = 0.02
_FLATNESS = 0.07  # how far a curve may stray, to spare the kernel a face that no nozzle could show
_SPECK = 0.05  # mm²


def engravable(picture: Shape, face: Shape) -> Shape:
    """The picture, clear of the face's edges, with every thin ridge between its strokes widened."""
    if picture.is_empty:
        return NOTHING
    room = face.buffer(-_MARGIN, quad_segs=4)
    picture = _tidy(picture.simplify(_FLATNESS) & room)
    for mend in itertools.chain([_widen] * _TRIES, [_sink] * _TRIES, [_blur] * _TRIES, itertools.repeat(_erase)):
        thin = _thin_ridges(picture, face)
        if thin.is_empty:
            break
        picture = _tidy(mend(picture, thin) & room)
    return picture


def _widen(picture: Shape, thin: Shape) -> Shape:
    return picture - thin.buffer(_WIDENING, quad_segs=2)


def _sink(picture: Shape, thin: Shape) -> Shape:
    return union(picture, thin.buffer(2 * _SMOOTHING, quad_segs=1))


def _blur(picture: Shape, thin: Shape) -> Shape:
    """Ornate symbols lose their detail."""
    return union(
        picture, filleted(union(*(mark for mark in polygons(picture) if mark.dwithin(thin, _RADIUS))), LEAST_WALL)
    )


def _erase(picture: Shape, thin: Shape) -> Shape:
    """The last resort, which always ends."""
    return union(*(mark for mark in polygons(picture) if not mark.dwithin(thin, 2 * _SMOOTHING)))


def _tidy(picture: Shape) -> Shape:
    """Without specks, hairs, and outlines that touch at a point."""
    apart = picture.buffer(-_SMOOTHING, join_style="mitre").buffer(_SMOOTHING / 2, join_style="mitre")
    return shapely.MultiPolygon([mark for mark in polygons(apart.simplify(_SMOOTHING)) if mark.area > _SPECK])


def _is_bead(patch: Shape) -> bool:
    """Nearly wide enough for the disc, so that it might count as a piece of its own."""
    return patch.area > _LARGEST_POINT / 2 and not patch.buffer(2 * _SMOOTHING - LEAST_WALL / 2).is_empty


def _thin_ridges(picture: Shape, face: Shape) -> Shape:
    """What a disc as wide as the least wall cannot reach, where that is a neck, an island or more than a point."""
    land = face - picture
    cores = shapely.get_parts(land.buffer(-_RADIUS, quad_segs=4))
    reached = shapely.buffer(cores, _RADIUS + _SMOOTHING, quad_segs=4)
    tree = shapely.STRtree(reached)
    thin = [
        patch
        for patch in polygons(land - shapely.union_all(reached))
        if (patch.area > _LARGEST_POINT or _is_bead(patch) or len(tree.query(patch, "dwithin", _SMOOTHING)) != 1)
        and patch.dwithin(picture, _SMOOTHING)
    ]
    return union(*thin)
