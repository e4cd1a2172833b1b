"""A frog that sits on a round base and looks along +y. Each seat has its own headgear."""

import math

import cadquery as cq

from boardgen.media.printing.plan.sizes import FROG_BASE, FROG_HEIGHT
from boardgen.media.printing.recipes import Frog
from boardgen.media.printing.solids.forms import (
    LEAN,
    both_sides,
    carving_depth,
    drop,
    facing_south,
    level,
    prisms,
    round_base,
    spun,
    turned_profile,
)
from boardgen.theme.art.shapes import curve, disc, filleted, pair, polygon, stroke, union

_BASE_HEIGHT = 1.2
_HEAD_Y, _HAT_Y = 0.5, -1.0
_EYE, _EYE_RADIUS = (3.0, 1.6, 11.7), 2.15


def make(frog: Frog) -> cq.Shape:
    carving = carving_depth(frog.scale)
    headgear = (_crown, _sprout, _top_hat, _bow)[frog.seat]()
    return _head(carving).fuse(*_body(), *both_sides(_eye(carving)), *headgear).scale(frog.scale)


def _body() -> list[cq.Shape]:
    base = round_base(FROG_BASE, _BASE_HEIGHT)
    belly = drop(4.3, (0, -0.7, 4.1), tail=0.8)
    haunch = drop(2.35, (3.7, -1.3, 3.0), tail=1.0)
    arm = turned_profile([(1.0, 0.6), (1.25, 7.2)], at=(2.1, 2.45, 0))
    toes = union(
        *(stroke([(2.1, 2.7), toe], 1.15) for toe in ((1.0, 4.5), (2.2, 4.5), (3.3, 3.7))), disc(2.1, 2.5, 1.3)
    )
    feet = filleted(pair(union(toes, stroke([(4.0, -0.8), (4.7, 1.3)], 1.4))), 0.15).simplify(0.06)
    return [base, belly, *both_sides(haunch), *both_sides(arm), *prisms(feet, level(0.8), (0, 0, 1.2))]


def _head(carving: float) -> cq.Shape:
    """Wide and low, with a smile."""
    cheek, middle = 2.4, (3.3, 8.9)
    jaw = middle[0] + cheek * math.cos(LEAN), middle[1] - cheek * math.sin(LEAN)
    neck = jaw[0] - (jaw[1] - 4.4) * math.tan(LEAN), 4.4
    brow = middle[0] + cheek * math.cos(1.15), middle[1] + cheek * math.sin(1.15)
    profile = cq.Workplane("XZ").polyline([(0, neck[1]), neck, jaw]).threePointArc((middle[0] + cheek, middle[1]), brow)
    head = spun(profile.threePointArc((2.0, 11.72), (0, 11.9)))
    head = head.transformGeometry(cq.Matrix([[1, 0, 0, 0], [0, 0.84, 0, _HEAD_Y], [0, 0, 1, 0]]))
    smile = (
        cq.Workplane(facing_south(7))
        .moveTo(-3.1, 9.35)
        .threePointArc((0, 7.7), (3.1, 9.35))
        .threePointArc((2.9, 9.75), (2.5, 9.7))
        .threePointArc((0, 8.85), (-2.5, 9.7))
        .threePointArc((-2.9, 9.75), (-3.1, 9.35))
        .close()
        .extrude(4.5)
        .val()
    )
    return head.cut(smile.cut(head.translate((0, -carving, 0))))


def _eye(carving: float) -> cq.Shape:
    ball = drop(_EYE_RADIUS, (0, 0, 0), tail=1.2)
    gaze = cq.Vector(0.12, 1, 0.25).normalized()
    pupil = cq.Solid.makeCylinder(0.95, 2, gaze * (_EYE_RADIUS - 0.2 - carving * 0.8), gaze)
    return ball.cut(pupil).translate(_EYE)


def _crown() -> list[cq.Shape]:
    band = turned_profile([(1.7, 11.0), (2.2, 14.0), (3.2, 15.7), (3.6, FROG_HEIGHT)])
    hollow = turned_profile([(1.0, 15.4), (1.8, 15.9), (2.3, FROG_HEIGHT + 1)])
    (nick,) = prisms(polygon((0, 15.95), (1.75, 18.5), (-1.75, 18.5)), facing_south(0), (0, -5, 0))
    nicks = [nick.rotate((0, 0, 0), (0, 0, 1), 72 * each) for each in range(5)]
    return [band.cut(hollow, *nicks).translate((0, _HAT_Y, 0))]


def _sprout() -> list[cq.Shape]:
    stem = turned_profile([(1.5, 11.0), (1.15, 14.9), (0.7, 15.3)], at=(0, _HAT_Y, 0))
    leaf = polygon((0, 13.2), (2.9, 16.1), (3.9, 17.2), (4.3, FROG_HEIGHT), (2.2, FROG_HEIGHT), (0.9, 17.2), (0, 15.2))
    return [stem, *prisms(pair(leaf), facing_south(_HAT_Y + 0.8), (0, -1.6, 0))]


def _top_hat() -> list[cq.Shape]:
    brim = [(1.6, 11.0), (1.8, 12.0), (3.5, 14.2), (3.5, 14.8), (2.3, 14.8)]
    return [turned_profile([*brim, (2.3, 15.6), (2.1, 15.6), (2.4, FROG_HEIGHT)], at=(0, _HAT_Y - 0.3, 0))]


def _bow() -> list[cq.Shape]:
    tip = curve((4.7, 14.2), (5.3, 16.6), (4.6, FROG_HEIGHT), (3.6, FROG_HEIGHT), segments=5)
    loops = pair(polygon((0, 10.8), (1.6, 10.8), *tip, (2.6, FROG_HEIGHT), (0, 15.6)))
    # Each fold is pointed above, so it needs no support.
    folds = pair(polygon((1.9, 15.1), (3.7, 14.9), (3.3, 16.7)))
    return [*prisms(loops - folds, facing_south(_HAT_Y + 0.3), (0, -1.8, 0)), drop(1.55, (0, _HAT_Y - 0.6, 15.1))]
