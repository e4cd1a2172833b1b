"""Gauges in a maker's words: findings, close calls and plain readings."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from boardgen.config.model import Layout
from boardgen.core.findings import Finding, Severity
from boardgen.core.table import Kind
from boardgen.games import game_of
from boardgen.playtest.gauges import Code, Gauge
from boardgen.playtest.statistics import Estimate


class Rating(StrEnum):
    PLAYABLE = "playable"
    FLAWED = "flawed"
    UNPLAYABLE = "unplayable"


def rating(findings: Sequence[Finding]) -> Rating:
    if any(finding.severity is Severity.ERROR for finding in findings):
        return Rating.UNPLAYABLE
    return Rating.FLAWED if findings else Rating.PLAYABLE


@dataclass(frozen=True)
class CloseCall:
    """A threshold that was still within its figure's interval when the budget ran out."""

    code: str
    message: str

    def to_json(self) -> dict[str, Any]:
        return {"code": self.code, "message": self.message}


def figure(estimate: Estimate, value: float | None = None) -> str:
    """The estimate's value, or another on its scale."""
    value = estimate.value if value is None else value
    return f"{value:.0%}" if estimate.variance is None else f"{value:.1f}"


def spread(estimate: Estimate) -> str:
    low, high = estimate.interval()
    return f"{figure(estimate, max(low, 0)).rstrip('%')}–{figure(estimate, high)}"


def reading(layout: Layout, gauge: Gauge) -> str:
    """What was measured, as a clause."""
    amount = f"{figure(gauge.estimate)} ({spread(gauge.estimate)})"
    match gauge.code:
        case Code.RARELY_HOME:
            return f"{amount} of games end with a frog getting home"
        case Code.SEAT_ADVANTAGE:
            return f"{layout.players[gauge.seat or 0].name} wins {amount} of games"
        case Code.MANY_TIES:
            return f"{amount} of games end in a shared win"
        case Code.TOO_SHORT | Code.TOO_LONG:
            return f"a game lasts {amount} turns a player"
        case Code.LUCK_ONLY:
            return f"an expert wins {amount} of games against random moves"


def wanted(gauge: Gauge) -> str:
    low, high = (figure(gauge.estimate, limit).removesuffix(".0") for limit in gauge.allowed)
    if gauge.code is Code.SEAT_ADVANTAGE:
        return f"{low.rstrip('%')}–{high}"
    return f"at most {high}" if gauge.code in (Code.MANY_TIES, Code.TOO_LONG) else f"at least {low}"


_HEADLINES = {
    Code.RARELY_HOME: "Frogs too seldom get home",
    Code.SEAT_ADVANTAGE: "The seats are not fair",
    Code.MANY_TIES: "Too many games have no one winner",
    Code.TOO_SHORT: "The game is over too soon",
    Code.TOO_LONG: "The game drags on",
    Code.LUCK_ONLY: "Good moves hardly help",
}


def findings(layout: Layout, gauges: Sequence[Gauge], timeouts: float = 0.0) -> list[Finding]:
    """One finding for each code. `timeouts` is the share of games that the turn limit cut off."""
    found = []
    for code in Code:
        same = [gauge for gauge in gauges if gauge.code is code]
        if not (failing := [gauge for gauge in same if gauge.severity]):
            continue
        severity = Severity.ERROR if any(gauge.severity is Severity.ERROR for gauge in failing) else Severity.WARNING
        readings = " and ".join(reading(layout, gauge) for gauge in failing)
        message = f"{_HEADLINES[code]}: {readings}, where it should be {wanted(failing[0])}."
        ranked = [gauge.seat or 0 for gauge in sorted(same, key=lambda gauge: -gauge.estimate.value)]
        hint = game_of(layout).designer().advice(layout, code, ranked[0], ranked[-1])
        if code is Code.RARELY_HOME and timeouts > (1 - failing[0].estimate.value) / 2:
            message += f" {timeouts:.0%} were still going at the limit of {layout.rules.max_turns:,} turns."
            hint = f"Raise rules.max_turns if it is low. {hint}"
        seats = {gauge.seat for gauge in failing}
        frogs = (placed for placed in game_of(layout).table(layout).placements if placed.piece.kind is Kind.FROG)
        found.append(
            Finding(code.value, severity, message, hint, tuple(f.cell for f in frogs if f.piece.seat in seats))
        )
    return found


def close_calls(layout: Layout, gauges: Sequence[Gauge]) -> list[CloseCall]:
    """One for each code, since the seats of a close game are in doubt together."""
    calls: dict[Code, CloseCall] = {}
    for gauge in gauges:
        if (threshold := gauge.threshold_in_doubt()) is not None and gauge.code not in calls:
            grade = "a warning" if threshold in gauge.allowed else "an error"
            limit = figure(gauge.estimate, threshold).removesuffix(".0")
            message = (
                f"After {gauge.estimate.games:,} games, {reading(layout, gauge)}. That is too near {limit}, "
                f"the line for {grade}, to tell which side it is on."
            )
            calls[gauge.code] = CloseCall(gauge.code.value, message)
    return list(calls.values())
