"""The frog and the stork, feature by feature, in a square of 20 about the origin.

An engraving cuts the features out of the body; a coloured picture paints them on it.
"""

import functools
from dataclasses import dataclass

from boardgen.theme.art.shapes import Shape, curve, disc, ellipse, filleted, pair, polygon, rounded, stroke, union

SQUARE = 20.0


@dataclass(frozen=True)
class Frog:
    """Sitting, and seen from the front."""

    head: Shape
    trunk: Shape
    haunches: Shape
    arms: Shape
    belly: Shape
    eyes: Shape
    pupils: Shape
    glints: Shape
    cheeks: Shape
    smile: tuple[tuple[float, float], ...]

    @property
    def body(self) -> Shape:
        return filleted(union(self.head, self.trunk, self.haunches, self.arms), 0.5)


@dataclass(frozen=True)
class Stork:
    """Standing on one leg, and facing right."""

    body: Shape
    wing: Shape
    beak: Shape
    eye: Shape
    legs: tuple[tuple[tuple[float, float], ...], ...]


def _foot(x: float, y: float, *toes: tuple[float, float]) -> Shape:
    return union(*(stroke([(x, y), (x + across, y + up)], 1.4) for across, up in toes))


@functools.cache
def frog() -> Frog:
    head = filleted(union(ellipse(0, 2.3, 7.9, 4.7), pair(disc(4.3, 6.4, 3.4))), 0.8)
    back_foot = _foot(6.2, -8.3, (3.0, 0.9), (2.9, -0.7))
    front_foot = _foot(2.7, -8.0, (-1.2, -1.1), (0, -1.3), (1.2, -1.1))
    return Frog(
        head=head,
        trunk=ellipse(0, -3.7, 5.5, 5.1),
        haunches=pair(union(ellipse(6.2, -5.2, 2.4, 3.6, -28), back_foot)),
        arms=pair(union(stroke(curve((4.0, -3.2), (3.7, -5.5), (2.7, -8.0), segments=4), 2.0), front_foot)),
        belly=ellipse(0, -4.6, 3.2, 3.5),
        eyes=pair(disc(4.3, 6.5, 2.3)),
        pupils=pair(disc(4.05, 6.35, 1.35)),
        glints=union(disc(4.55, 6.9, 0.45), disc(-3.55, 6.9, 0.45)),
        cheeks=pair(ellipse(5.8, 1.5, 1.1, 0.8)),
        smile=tuple(curve((-3.9, 2.1), (-2.2, -0.6), (2.2, -0.6), (3.9, 2.1))),
    )


@functools.cache
def stork() -> Stork:
    trunk = polygon(
        *curve((-9.6, -3.2), (-6.5, 2.2), (-2.5, 3.6), (1.5, 2.2)),
        *curve((3.4, 0.4), (3.0, -3.6), (-3.0, -4.8), (-9.0, -3.4)),
    )
    neck = stroke(curve((1.2, -0.2), (4.2, 2.6), (-0.2, 4.6), (1.2, 7.4)), 2.5)
    wing = polygon(
        *curve((-9.6, -3.2), (-8.0, -0.5), (-6.4, 0.8), segments=4),
        *curve((-5.6, 0.0), (-3.5, -1.2), (0.2, -0.6), segments=5),
        *curve((-0.6, -2.0), (-3.5, -4.0), (-9.0, -3.4), segments=6),
    )
    return Stork(
        body=rounded(filleted(union(trunk, neck, disc(1.6, 7.5, 2.4)), 0.7), 0.35),
        wing=rounded(wing, 0.3),
        beak=rounded(polygon((3.0, 8.6), (11.6, 5.2), (2.8, 6.0)), 0.3),
        eye=disc(2.0, 7.9, 0.6),
        legs=(((-1.0, -3.0), (-1.0, -9.3), (1.6, -9.3)), ((-3.6, -3.4), (-5.6, -6.6), (-1.0, -6.4))),
    )
