"""Any drawing as a figure that is printed flat and stands on its edge. Millimetres, with the table at y = 0."""

import math

from boardgen.theme.art import printable
from boardgen.theme.art.shapes import Shape, box, extent, polygon, polygons, rounded, union
from boardgen.theme.art.tracing import Drawing

LIMB = 1.4
"""The thinnest leg or neck."""
LEAN = 20.0
"""The degrees that a figure can be tipped to either side, and still right itself."""

_SOLE = 0.5  # cut off the bottom, to make it flat
_PLINTH = 2.4
_STEM, _WIDEST_LEG = 7.0, 3.0
_SUNK = 0.9  # into a plinth, or of headgear into a head
_HEADGEAR = 0.27  # of the height
_LEAST_HEIGHT = 24.0
_SPARE = 0.3  # for thin lines to grow into


def meeple(drawing: Drawing, height: float, width: float, headgear: Drawing | None = None) -> Drawing:
    """On its own feet if they will do, and otherwise on a plinth."""
    room = width - _SPARE
    figure = _dressed(drawing, height + _SOLE - _SPARE, room, headgear)
    _, bottom, _, top = figure.body.bounds
    least = _LEAST_HEIGHT if height - _SPARE >= _LEAST_HEIGHT else 0.9 * height
    if top - bottom >= least:
        standing = _finished(figure.moved(0, -bottom - _SOLE), height, width)
        if stands(standing.body) and standing.body.bounds[3] >= least:
            return standing
    figure = _dressed(drawing, height - _PLINTH + _SUNK - _SPARE, room, headgear)
    _, bottom, _, top = figure.body.bounds
    lift = max(_PLINTH - _SUNK, min(_LEAST_HEIGHT + _SPARE, height - _SPARE) - (top - bottom))
    for _ in range(2):  # A thin tip, such as a horn's, is rounded off, and the plinth then makes up for it.
        raised = figure.moved(0, lift - bottom)
        standing = _finished(Drawing(union(raised.body, _plinth(raised.body, room)), raised.marks), height, width)
        if standing.body.bounds[3] >= least:
            break
        lift += least + _SPARE / 2 - standing.body.bounds[3]
    return standing


def planted(drawing: Drawing, height: float, width: float) -> Drawing:
    """Scenery, which a peg holds up: it needs no plinth, but solid ground in its middle."""
    scenery = drawing.fitted(width - _SPARE, height - _SPARE)
    scenery = scenery.moved(0, -scenery.body.bounds[1] - _SOLE)
    column = scenery.body & box(-1, 0, 1, height)
    stem = box(-_STEM / 2, 0, _STEM / 2, (0 if column.is_empty else column.bounds[1]) + 2 * _SUNK)
    return _finished(Drawing(union(scenery.body, stem), scenery.marks), height, width)


def stands(body: Shape) -> bool:
    soles = body & box(-1000, 0, 1000, 0.005)
    if soles.is_empty:
        return False
    centre = body.centroid
    needed = centre.y * math.tan(math.radians(LEAN)) + _SPARE  # its engraving shifts its weight a little
    return min(centre.x - soles.bounds[0], soles.bounds[2] - centre.x) >= needed


def _dressed(drawing: Drawing, height: float, width: float, headgear: Drawing | None) -> Drawing:
    if headgear is None:
        return drawing.fitted(width, height)
    size = _HEADGEAR * height
    hat = headgear.fitted(1.25 * size, size)
    hat_height = 2 * hat.body.bounds[3]
    figure = drawing.fitted(width, height - hat_height + _SUNK)
    left, bottom, right, top = figure.body.bounds
    crown = figure.body & box(left, top - 0.12 * (top - bottom), right, top)
    reach = width / 2 - hat.body.bounds[2]
    hat = hat.moved(min(max(crown.centroid.x, -reach), reach), top + hat_height / 2 - _SUNK)
    for _ in range(20):  # lowered until it sits
        if (hat.body & figure.body).area > 2 * _SUNK:
            break
        hat = hat.moved(0, -0.25)
    return Drawing(union(figure.body, hat.body), union(figure.marks - hat.body, hat.marks))


def _plinth(body: Shape, width: float) -> Shape:
    """A bar under the whole weight, with a post where the figure is held above it."""
    centre, bottom = body.centroid, body.bounds[1]
    half = max(centre.y * math.tan(math.radians(LEAN)) + 2.5, 0.36 * width)
    feet = body & box(-width, bottom, width, bottom + _SUNK)
    left = max(min(centre.x - half, feet.bounds[0]), -width / 2)
    right = min(max(centre.x + half, feet.bounds[2]), width / 2)
    bar = rounded(box(left, -_PLINTH, right, _PLINTH), 1.0)
    if bottom < _PLINTH:
        return bar
    legs = body & box(-width, bottom, width, bottom + 2 * _SUNK)
    first, _, last, _ = legs.bounds
    if last - first > _STEM and max(map(extent, polygons(legs))) < _WIDEST_LEG:  # it stands on a block
        return union(bar, box(first, 1, last, bottom + _SUNK))
    column = body & box(centre.x - 2, bottom, centre.x + 2, 1000)
    top = (centre.y if column.is_empty else column.bounds[1]) + 1.5 * _SUNK
    return union(bar, polygon((centre.x - 4, 1), (centre.x + 4, 1), (centre.x + 2, top), (centre.x - 2, top)))


def _finished(figure: Drawing, height: float, width: float) -> Drawing:
    for _ in range(3):
        cut = Drawing(figure.body & box(-width, 0, width, 2 * height), figure.marks)
        made = printable.solid(cut, LIMB)
        body = made.body & box(-width, 0, width, 2 * height)
        left, _, right, top = body.bounds
        excess = max((right - left) / width, top / height)
        if excess <= 1:
            break
        figure = figure.scaled(0.99 / excess)
    return Drawing(body, made.marks).moved(-(left + right) / 2, 0)
