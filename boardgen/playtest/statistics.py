"""Estimates from counts, with their intervals."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

CONFIDENCE = 0.95
_MOST_WORTH = 2
"""So that a run of nothing but ties does not shrink an interval to a point."""


class Interval(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True)
class Estimate:
    """A share or a mean, measured over some games."""

    value: float
    games: int
    variance: float | None = None
    """Of one game's result. None for a share, whose variance follows from its value."""
    worth: float = 1.0
    """For a share, how many all-or-nothing games each of these tells as much as."""

    def interval(self, confidence: float = CONFIDENCE) -> Interval:
        """Wilson's interval for a share, which holds near 0 and 1; the normal one for a mean."""
        z = NormalDist().inv_cdf((1 + confidence) / 2)
        if self.variance is not None:
            reach = z * math.sqrt(self.variance / self.games) if self.games > 1 else math.inf
            return Interval(self.value - reach, self.value + reach)
        if not self.games:
            return Interval(0.0, 1.0)
        weight = z * z / (self.games * self.worth)
        centre = (self.value + weight / 2) / (1 + weight)
        reach = math.sqrt(weight * self.value * (1 - self.value) + weight * weight / 4) / (1 + weight)
        return Interval(max(0.0, min(self.value, centre - reach)), min(1.0, max(self.value, centre + reach)))


def share(hits: float, games: int, squares: float | None = None) -> Estimate:
    """Split wins are fractions of a hit, and vary less than whole ones. The sum of their `squares` says how much."""
    value = hits / games if games else 0.0
    if squares is None or value in (0, 1):
        return Estimate(value, games)
    whole, split = value * (1 - value), squares / games - value**2
    return Estimate(value, games, worth=whole / max(split, whole / _MOST_WORTH))


def mean(total: float, squares: float, games: int) -> Estimate:
    """From the sum of the results and the sum of their squares."""
    if games < 2:
        return Estimate(float(total), games, 0.0)
    return Estimate(total / games, games, max(0.0, (squares - total * total / games) / (games - 1)))


def difference(before: Estimate, after: Estimate, confidence: float = CONFIDENCE) -> Interval:
    """The interval of `after - before` for independent games, by Newcombe's method."""
    first, second = before.interval(confidence), after.interval(confidence)
    gap = after.value - before.value
    return Interval(
        gap - math.hypot(after.value - second.low, first.high - before.value),
        gap + math.hypot(second.high - after.value, before.value - first.low),
    )


def percentile(histogram: Mapping[int, int], fraction: float) -> int:
    """The least value that at least this fraction of the games did not exceed."""
    wanted = fraction * sum(histogram.values())
    seen = 0
    for value in sorted(histogram):
        seen += histogram[value]
        if seen >= wanted:
            return value
    return 0
