"""Findings, close calls and ratings from a playtest's gauges. Their sentences are in templates/text/."""

import functools
import math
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
from boardgen.theme.resolving import theme_of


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


def _worded(template: str, layout: Layout | None, macro: str, *arguments: object) -> str:
    """A macro of a file in templates/text/, with the nouns of the layout's theme."""
    from boardgen.theme.words.texts import sentence

    return sentence(template, macro, theme_of(layout) if layout else None, *arguments)


_say = functools.partial(_worded, "findings.j2")
comment = functools.partial(_worded, "playtest.j2")
of_a_search = functools.partial(_worded, "lab.j2", None)


def reading(layout: Layout, gauge: Gauge) -> str:
    """What was measured, as a clause."""
    amount = f"{figure(gauge.estimate)} ({spread(gauge.estimate)})"
    return _say(layout, "reading", gauge.code, amount, layout.players[gauge.seat or 0].name)


def wanted(gauge: Gauge) -> str:
    return _say(None, "wanted", *(math.isfinite(limit) and _threshold(gauge, limit) for limit in gauge.allowed))


def _threshold(gauge: Gauge, limit: float) -> str:
    return figure(gauge.estimate, limit).removesuffix(".0")


def findings(layout: Layout, gauges: Sequence[Gauge], timeouts: float = 0.0) -> list[Finding]:
    """One finding for each code. `timeouts` is the share of games that the turn limit cut off."""
    found = []
    for code in Code:
        same = [gauge for gauge in gauges if gauge.code is code]
        if not (failing := [gauge for gauge in same if gauge.severity]):
            continue
        severity = Severity.ERROR if any(gauge.severity is Severity.ERROR for gauge in failing) else Severity.WARNING
        cut_off = timeouts if code is Code.RARELY_HOME and timeouts > (1 - failing[0].estimate.value) / 2 else 0
        readings = [reading(layout, gauge) for gauge in failing]
        message = _say(layout, "finding", code, readings, wanted(failing[0]), cut_off, layout.rules.max_turns)
        ranked = [gauge.seat or 0 for gauge in sorted(same, key=lambda gauge: -gauge.estimate.value)]
        hint = _say(layout, "hint", game_of(layout).designer().advice(layout, code, ranked[0], ranked[-1]), cut_off)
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
            limit, warning = _threshold(gauge, threshold), threshold in gauge.allowed
            message = _say(layout, "close_call", gauge.estimate.games, reading(layout, gauge), limit, warning)
            calls[gauge.code] = CloseCall(gauge.code.value, message)
    return list(calls.values())
