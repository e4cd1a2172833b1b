"""A stork that stands in the reeds and looks along +y, with its beak on its chest."""

import math

import cadquery as cq

from boardgen.media.printing.plan.sizes import STORK_BASE, STORK_HEIGHT
from boardgen.media.printing.recipes import Stork
from boardgen.media.printing.solids.forms import both_sides, carving_depth, drop, prisms, round_base, turned_profile
from boardgen.theme.art.shapes import curve, polygon

_BASE_HEIGHT = 2.4
_BODY, _BODY_RADIUS = (0, 0.4, 21.2), 5.6
_HEAD, _HEAD_RADIUS = (0, 0.3, STORK_HEIGHT - 3.1), 3.1


def make(stork: Stork) -> cq.Shape:
    base = round_base(STORK_BASE, _BASE_HEIGHT)
    body = drop(_BODY_RADIUS, _BODY, tail=1.35)
    neck = turned_profile([(3.2, 23), (1.9, 28.5), (1.7, 36)], at=(0, -0.4, 0))
    head = _head(carving_depth(stork.scale))
    return body.fuse(base, neck, head, _beak(), _wings(), _tail(), *_legs(), *_reeds()).scale(stork.scale)


def _head(carving: float) -> cq.Shape:
    gaze = cq.Vector(1, 0.55, 0.25).normalized()
    eye = cq.Solid.makeCylinder(0.8, 2, gaze * (_HEAD_RADIUS - 0.1 - carving * 0.8), gaze)
    return drop(_HEAD_RADIUS, (0, 0, 0), tail=1.3).cut(*both_sides(eye)).translate(_HEAD)


def _side_view(points: list[tuple[float, float]], width: float) -> cq.Shape:
    (slab,) = prisms(polygon(*points), cq.Plane((-width / 2, 0, 0), (0, 1, 0), (1, 0, 0)), (width, 0, 0))
    return slab


def _beak() -> cq.Shape:
    """It grows up from the chest, so its tip is no overhang."""
    root, tip = cq.Vector(0, 2.0, 36.6), cq.Vector(0, 4.9, 22.6)
    return cq.Solid.makeCone(1.75, 0.65, (root - tip).Length, root, tip - root)


def _wings() -> cq.Shape:
    back = curve((-7.6, 24.4), (-3, 24.2), (-1, 24.9), (1.4, 23.8), segments=5)
    shoulder = curve((2.4, 23.0), (3.8, 21), (2.2, 19.2), segments=4)
    wings = _side_view([*back, *shoulder, (-0.9, 15.8), (-7.6, 23.6)], 14)
    return wings.intersect(
        turned_profile([(2.4, 15.0), (6.5, 20.2), (6.5, 22.4), (5.4, 26)], at=(0, -0.9, 0))
    ).translate((0, 0.6, -0.5))


def _tail() -> cq.Shape:
    return _side_view([(-1.4, 16.0), (-9.4, 24.6), (-9.4, 25.6), (-8.2, 25.6), (-6.4, 25.0), (-2, 25.2)], 4.4)


def _legs() -> list[cq.Shape]:
    """Merged into one stout reed, since thin legs snap."""
    reed = turned_profile([(2.7, 1), (1.7, 9), (1.9, 15)], at=(0, 0.1, 0))
    knee = [(1.15, 7.8), (1.5, 8.4), (1.5, 9.0), (1.15, 9.6)]
    leg = turned_profile([(1.5, 1), (1.15, 4), *knee, (1.15, 13.4), (1.5, 18)], at=(1.55, 1.1, 0))
    return [reed, *both_sides(leg)]


def _reeds() -> list[cq.Shape]:
    bulrush = [(1.5, 1), (1.1, 4), (1.1, 7.4), (1.7, 8.3), (1.7, 11.6), (0.7, 12.5), (0.6, 13.4)]
    reeds = both_sides(turned_profile(bulrush, at=(6.6, -2.2, 0)))
    for bearing, height in ((58, 8.0), (148, 9.5), (180, 6.5), (212, 8.5), (302, 6.5)):
        outwards = cq.Vector(math.sin(math.radians(bearing)), math.cos(math.radians(bearing)), 0)
        root = outwards * 6.2 + cq.Vector(0, 0, 1)
        reeds.append(cq.Solid.makeCone(1.6, 0.6, height, root, outwards * 0.22 + cq.Vector(0, 0, 1)))
    return reeds
