"""Flat faces, as loops of corners."""

import itertools
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")
Corner = tuple[float, float, float]
Loop = Sequence[Corner]
Facet = Sequence[Loop]
"""Its outline, anticlockwise from outside the solid, then its holes, clockwise."""

TOLERANCE = 1e-4


def sides(loop: Sequence[T]) -> Iterable[tuple[T, T]]:
    return itertools.pairwise([*loop, loop[0]])
