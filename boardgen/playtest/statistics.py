"""Estimates from counts of independent games, with their intervals."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

CONFIDENCE = 0.95
_LEAST_VARIANCE = 0.5
"""Times that of whole wins, so that a run of nothing but ties does not shrink an interval to a point."""


class Interval(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True)
class Share:
    value: float
    games: int
    effective_games: float
    """How many games that are simply won or lost would tell as much."""
    percent: int
    """As it is shown. Shares of one whole are rounded together, so that they add up to 100."""

    def interval(self, confidence: float = CONFIDENCE) -> Interval:
        """Wilson's, which holds near 0 and 1."""
        if not self.games:
            return Interval(0.0, 1.0)
        weight = _deviations(confidence) ** 2 / self.effective_games
        centre = (self.value + weight / 2) / (1 + weight)
        reach = math.sqrt(weight * self.value * (1 - self.value) + weight**2 / 4) / (1 + weight)
        return Interval(0.0 if self.value == 0 else centre - reach, 1.0 if self.value == 1 else centre + reach)


@dataclass(frozen=True)
class Mean:
    value: float
    games: int
    variance: float
    lean: float
    """The third moment over the variance: positive where a few games lie far above the rest."""
    step: float
    """The least by which two games can differ."""

    def interval(self, confidence: float = CONFIDENCE) -> Interval:
        """The normal one, moved towards the long tail as Wilson's is, with room for a kind of game not yet seen."""
        weight = _deviations(confidence) ** 2 / max(self.games, 1)
        shift = weight * self.lean / 2
        reach = math.sqrt(weight * self.variance + shift**2) + weight * self.step
        return Interval(self.value + shift - reach, self.value + shift + reach)


Estimate = Share | Mean


def _deviations(confidence: float) -> float:
    return NormalDist().inv_cdf((1 + confidence) / 2)


def reach(estimate: Estimate, confidence: float) -> float:
    """Half the width of its interval."""
    low, high = estimate.interval(confidence)
    return (high - low) / 2


def share(hits: float, games: int, squares: float | None = None) -> Share:
    """Split wins are fractions of a hit, and vary less than whole ones. The sum of their `squares` says how much."""
    value = hits / games if games else 0.0
    effective_games = float(games)
    if squares is not None and 0 < value < 1:
        if_whole = value * (1 - value)
        variance = max(squares / games - value**2, _LEAST_VARIANCE * if_whole)
        effective_games *= if_whole / variance
    return Share(value, games, effective_games, round(100 * value))


def mean(histogram: Mapping[int, int], step: float = 1.0) -> Mean:
    """Of a count in each game, times `step`."""
    games = sum(histogram.values())
    value = step * sum(count * times for count, times in histogram.items()) / max(games, 1)
    squares = math.fsum((step * count - value) ** 2 * times for count, times in histogram.items())
    cubes = math.fsum((step * count - value) ** 3 * times for count, times in histogram.items())
    return Mean(value, games, squares / max(games - 1, 1), cubes / squares if squares else 0.0, step)


def difference(before: Estimate, after: Estimate, confidence: float = CONFIDENCE) -> Interval:
    """The interval of `after - before` for independent games, by Newcombe's method."""
    first, second = before.interval(confidence), after.interval(confidence)
    gap = after.value - before.value
    return Interval(
        gap - math.hypot(after.value - second.low, first.high - before.value),
        gap + math.hypot(second.high - after.value, before.value - first.low),
    )


def rounded_together(shares: Sequence[float], scale: int = 100) -> list[int]:
    """Whole parts of `scale` that keep their sum: those with the largest remainders are rounded up."""
    parts = [math.floor(value * scale) for value in shares]
    by_remainder = sorted(range(len(parts)), key=lambda index: parts[index] - shares[index] * scale)
    for index in by_remainder[: round(sum(shares) * scale) - sum(parts)]:
        parts[index] += 1
    return parts


def percentile(histogram: Mapping[int, int], fraction: float) -> int:
    """The least value that at least this fraction of the games did not exceed."""
    wanted = fraction * sum(histogram.values())
    seen = 0
    for value in sorted(histogram):
        seen += histogram[value]
        if seen >= wanted:
            return value
    return 0
