"""A lying octagonal log with bark and rings. A flower and four buds rise to one plane, so it never rocks."""

import math

import cadquery as cq

from boardgen.media.printing.recipes import Log
from boardgen.media.printing.solids.forms import level, prisms
from boardgen.media.printing.standards import ENGRAVING
from boardgen.theme.art import icons
from boardgen.theme.art.shapes import Shape, disc, ellipse, polygon, union

_BEVEL = 0.2  # of the width
_GROOVE, _GROOVE_DEPTH = 1.1, 0.5
_RING_SPACING = 2.0
_CRACKS = ((-0.42, -0.04), (0.06, 0.42)), ((-0.36, 0.12), (0.22, 0.4)), ((-0.42, -0.18), (-0.08, 0.36))
"""Rows of cracks in the bark: where each starts and ends along the log."""


def make(log: Log) -> cq.Shape:
    top, half = log.height - ENGRAVING, log.width / 2
    bevel = _BEVEL * log.width
    side = [(half - bevel, 0), (half, bevel), (half, top - bevel), (half - bevel, top)]
    section = polygon(*side, *((-y, z) for y, z in reversed(side)))
    (trunk,) = prisms(section, cq.Plane((-log.length / 2, 0, 0), (0, 1, 0), (1, 0, 0)), (log.length, 0, 0))
    cuts = [*_rings(log, top), *_side_bark(log, top, bevel)]
    cuts += [each.rotate((0, 0, 0), (0, 0, 1), 180) for each in cuts]
    cuts += prisms(_bark(log.length, 2 * (half - bevel), rows=3), level(ENGRAVING), (0, 0, -1))
    return trunk.cut(*cuts).fuse(*prisms(_blossom(log.length, half - bevel), level(top), (0, 0, ENGRAVING)))


def _blossom(length: float, half_width: float) -> Shape:
    bud = 0.22 * half_width
    buds = (disc(x * (length / 2 - 1.6 * bud), y * (half_width - 1.2 * bud), bud) for x in (-1, 1) for y in (-1, 1))
    return union(icons.flower(1.8 * half_width), *buds).simplify(0.05)


def _bark(length: float, width: float, rows: int, first: int = 0) -> Shape:
    cracks = []
    for row in range(rows):
        y, wide = ((row + 0.5) / rows - 0.5) * width, _GROOVE / 2
        for start, end in _CRACKS[(first + row) % len(_CRACKS)]:
            left, right = start * length, end * length
            lips = [(left + 1.2, y - wide), (right - 1.2, y - wide), (right, y)]
            cracks.append(polygon(*lips, (right - 1.2, y + wide), (left + 1.2, y + wide), (left, y)))
    return union(*cracks)


def _side_bark(log: Log, top: float, bevel: float) -> list[cq.Shape]:
    """Cut level, even into the upper bevel, so that no lip hangs in the air."""
    half, flank = log.width / 2, top - 2 * bevel
    upright = cq.Plane((0, _GROOVE_DEPTH - half, top / 2), (1, 0, 0), (0, -1, 0))
    sloping = cq.Plane((0, _GROOVE_DEPTH + bevel / 2 - half, top - bevel / 2), (1, 0, 0), (0, -1, 1))
    rows = max(1, min(2, int(flank / (2 * _GROOVE))))
    return [
        *prisms(_bark(log.length, flank, rows), upright, (0, -1, 0)),
        *prisms(_bark(log.length, math.sqrt(2) * bevel, rows=2, first=1), sloping, (0, -1, 0)),
    ]


def _rings(log: Log, top: float) -> list[cq.Shape]:
    end = cq.Plane((log.length / 2 - _GROOVE_DEPTH, 0, top / 2), (0, 1, 0), (1, 0, 0))
    across, up = log.width / 2 - 1.8, top / 2 - 1.3
    spacing = max(_RING_SPACING, up / 2.4)
    rings = []
    while min(across, up) > 0.4:
        ring = ellipse(0, 0, across, up).simplify(0.08)
        rings.append(ring - ring.buffer(-_GROOVE).simplify(0.08) if min(across, up) > _GROOVE + 0.5 else ring)
        across, up = across - 1.3 * spacing, up - spacing
    return prisms(union(*rings), end, (1, 0, 0))
