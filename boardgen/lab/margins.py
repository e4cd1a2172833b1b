"""How far a figure is from a clear pass, on one scale for shares and lengths alike."""

import math
from statistics import NormalDist

from boardgen.playtest.gauges import Gauge

_LENGTH_MARGIN = 0.08
_SHARE_MARGIN = 0.1
"""Times one game's standard deviation: a share this far inside its threshold shows as clear in about 1,000 games."""


def scaled(gauge: Gauge, value: float) -> float:
    """Lengths differ by ratios, and shares by points."""
    return value if gauge.estimate.variance is None else math.log(value)


def _margin(gauge: Gauge, limit: float) -> float:
    return _SHARE_MARGIN * math.sqrt(limit * (1 - limit)) if gauge.estimate.variance is None else _LENGTH_MARGIN


def _excesses(gauge: Gauge, correction: float) -> list[tuple[float, float]]:
    """For each threshold, the excess (1 on it, 0 a safe margin inside it) and that margin."""
    value = scaled(gauge, gauge.estimate.value) + correction
    sides = [(limit, sign) for limit, sign in zip(gauge.allowed, (-1, 1), strict=True) if math.isfinite(limit)]
    return [
        (1 + sign * (value - scaled(gauge, limit)) / _margin(gauge, limit), _margin(gauge, limit))
        for limit, sign in sides
    ]


def excess(gauge: Gauge) -> float:
    return max(amount for amount, _ in _excesses(gauge, 0.0))


def expected_shortfall(gauge: Gauge, correction: float, doubt: float) -> float:
    """The mean of the excess where it is positive, given how uncertain the figure is."""
    estimate, normal = gauge.estimate, NormalDist()
    games = estimate.games
    error = (
        0.5 / math.sqrt(games) if estimate.variance is None else math.sqrt(estimate.variance / games) / estimate.value
    )
    total = 0.0
    for amount, margin in _excesses(gauge, correction):
        deviation = max(math.hypot(error / margin, doubt), 1e-9)
        total += deviation * normal.pdf(amount / deviation) + amount * normal.cdf(amount / deviation)
    return total
