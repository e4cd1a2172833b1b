"""A round trunk with bark, rings and the stub of a branch. It lies on a flat, or upside down on its raised picture."""

import math

import cadquery as cq

from boardgen.media.printing.recipes import Trunk
from boardgen.media.printing.solids.extrusions import level, prisms
from boardgen.media.printing.standards import ENGRAVING
from boardgen.theme.art.shapes import Shape, box, disc, moved, polygon, ring, union

_CHIN = math.radians(43)  # below the middle, where the round gives way to a slope that prints
_FURROWS = (-24, -2, 20, 42)  # degrees above the middle
_FURROW, _FURROW_DEPTH = 0.7, 0.45  # half its width
_GROOVE, _GROOVE_DEPTH = 0.9, 0.5
_CRACKS = (((-0.42, -0.04), (0.06, 0.42)), ((-0.3, 0.3),), ((-0.42, -0.14), (-0.04, 0.4)))
"""Rows of cracks in the flat: where each starts and ends along the trunk."""


def make(trunk: Trunk) -> cq.Shape:
    top, radius, half = trunk.height - ENGRAVING, trunk.radius, trunk.length / 2
    section = _section(radius, top)
    (body,) = prisms(moved(section, 0, top / 2), _end(-half), trunk.length)
    rings = moved(_rings(min(radius, top / 2)), 0, top / 2)
    flat = (section & box(-radius, -top / 2, radius, 0.01 - top / 2)).bounds[2]
    cuts = [
        *prisms(rings, _end(half - _GROOVE_DEPTH), 1),
        *prisms(rings, _end(_GROOVE_DEPTH - half), -1),
        *prisms(_cracks(trunk.length, flat), level(_GROOVE_DEPTH), -1),
    ]
    root = cq.Vector(-0.27 * trunk.length, 0.42 * radius, top / 2 - 0.36 * radius)
    stub = cq.Solid.makeCone(0.31 * radius, 0.26 * radius, 1.12 * radius, root, cq.Vector(0, 1, 1.05))
    return body.cut(*cuts).fuse(stub, *prisms(trunk.picture.simplify(0.05), level(top / 2), top / 2 + ENGRAVING))


def _end(x: float) -> cq.Plane:
    return cq.Plane.named("YZ", origin=(x, 0, 0))


def _section(radius: float, height: float) -> Shape:
    """Centred on the origin. Where it has to be higher than it is round, it is drawn out."""
    stretch = max(0.0, height / 2 - 0.86 * radius)

    def at(angle: float, depth: float = 0) -> tuple[float, float]:
        return (radius - depth) * math.cos(angle), (radius - depth) * math.sin(angle) + stretch

    chin_x, chin_y = at(-_CHIN)[0], at(-_CHIN)[1] - 2 * stretch
    side = [(chin_x - (chin_y + height / 2) * math.tan(_CHIN), -height / 2), (chin_x, chin_y)]
    side += [(at(-_CHIN)[0], at(-_CHIN)[1])] if stretch else []
    for angle in map(math.radians, _FURROWS):
        depth = _FURROW_DEPTH * (0.4 if angle < -0.1 else 1)  # or its upper lip would overhang
        side += [at(angle - _FURROW / radius), at(angle, depth), at(angle + _FURROW / radius)]
    side.append(at(math.asin((height / 2 - stretch) / radius)))
    return polygon(*side, *((-x, y) for x, y in reversed(side)))


def _rings(radius: float) -> Shape:
    spacing = max(2 * _GROOVE + 0.1, radius / 3.4)
    rings = []
    for outer in (radius - 1.4 - step * spacing for step in range(3)):
        if outer > 2 * _GROOVE:
            rings.append(ring(outer - _GROOVE, outer))
        elif outer > 0.5:
            rings.append(disc(0, 0, min(outer, _GROOVE)))
    return union(*rings).simplify(0.05)


def _cracks(length: float, half_width: float) -> Shape:
    rows = _CRACKS if half_width > 3.4 else _CRACKS[:1]
    cracks = []
    for index, row in enumerate(rows):
        y, wide = (index - (len(rows) - 1) / 2) * 0.55 * half_width, _GROOVE / 2
        for start, end in row:
            left, right = start * length, end * length
            lips = [(left + 1.2, y - wide), (right - 1.2, y - wide), (right, y)]
            cracks.append(polygon(*lips, (right - 1.2, y + wide), (left + 1.2, y + wide), (left, y)))
    return union(*cracks)
