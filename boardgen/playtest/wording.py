"""Findings, close calls and ratings from a playtest's gauges. Their sentences are in templates/text/."""

import functools
import math
from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from boardgen.config.model import Layout
from boardgen.core.findings import Finding, Severity
from boardgen.core.table import Form
from boardgen.games import game_of
from boardgen.games.findings import Criterion, Limits, Statistic
from boardgen.playtest.gauges import SURE, Gauge, in_doubt
from boardgen.playtest.statistics import Estimate, Share
from boardgen.theme.resolving import theme_of


class Rating(StrEnum):
    PLAYABLE = "playable"
    FLAWED = "flawed"
    UNPLAYABLE = "unplayable"


def rating(findings: Sequence[Finding]) -> Rating:
    if any(finding.severity is Severity.ERROR for finding in findings):
        return Rating.UNPLAYABLE
    return Rating.FLAWED if findings else Rating.PLAYABLE


class CloseCall(NamedTuple):
    """A limit that the games could not place a figure on either side of."""

    code: str
    message: str


def _worded(template: str, layout: Layout | None, macro: str, *arguments: object) -> str:
    """A macro of a file in templates/text/, with the nouns of the layout's theme."""
    from boardgen.theme.words.texts import sentence

    return sentence(template, macro, theme_of(layout) if layout else None, *arguments)


_say = functools.partial(_worded, "findings.j2")
comment = functools.partial(_worded, "playtest.j2")
of_a_search = functools.partial(_worded, "lab.j2", None)


def figure(estimate: Estimate) -> str:
    return f"{estimate.percent}%" if isinstance(estimate, Share) else f"{estimate.value:.1f}"


def spread(estimate: Estimate) -> str:
    """Rounded outwards, so that what is shown holds the truth at least as often as the interval does."""
    low, high = estimate.interval()
    if isinstance(estimate, Share):
        return f"{math.floor(100 * low)}–{math.ceil(100 * high)}%"
    return f"{max(0, math.floor(10 * low) / 10):.1f}–{math.ceil(10 * high) / 10:.1f}"


def label(criterion: Criterion) -> str:
    """The name of its figure, for a table."""
    return _say(None, "label", criterion)


def reading(layout: Layout, gauge: Gauge) -> str:
    """What was measured, as a clause."""
    return _say(layout, "reading", gauge.criterion, f"{figure(gauge.estimate)} ({spread(gauge.estimate)})")


def wanted(statistic: Statistic, limits: Limits) -> str:
    return _say(None, "wanted", *(math.isfinite(limit) and _limit(statistic, limit) for limit in limits))


def _limit(statistic: Statistic, limit: float) -> str:
    return f"{limit:.3g}" if statistic is Statistic.TURNS_EACH else f"{limit:.0%}"


def _by_finding(gauges: Sequence[Gauge]) -> list[list[Gauge]]:
    """The seats of a game are one finding together, and each rule is one of its own."""
    groups = defaultdict(list)
    for gauge in gauges:
        groups[gauge.criterion.code, gauge.criterion.rule].append(gauge)
    return list(groups.values())


def findings(layout: Layout, gauges: Sequence[Gauge], timeouts: float = 0.0) -> list[Finding]:
    """`timeouts` is the share of games that the turn limit cut off."""
    failing_groups = [group for group in _by_finding(gauges) if any(gauge.severity for gauge in group)]
    return [_finding(layout, group, timeouts) for group in failing_groups]


def _finding(layout: Layout, group: list[Gauge], timeouts: float) -> Finding:
    """It speaks of the first style of play that has the fault."""
    first = next(gauge for gauge in group if gauge.severity)
    criterion, game = first.criterion, game_of(layout)
    alike = [gauge for gauge in group if gauge.criterion.style is criterion.style]
    failing = [gauge for gauge in alike if gauge.severity]
    severity = Severity.ERROR if any(gauge.severity is Severity.ERROR for gauge in failing) else Severity.WARNING

    is_of_ending = criterion.statistic in (Statistic.GOAL_RATE, Statistic.END_RATE)
    cut_off = timeouts if is_of_ending and timeouts > (1 - first.estimate.value) / 2 else 0
    readings, limits = [reading(layout, gauge) for gauge in failing], wanted(criterion.statistic, criterion.allowed)
    message = _say(layout, "finding", criterion, readings, limits, cut_off, layout.rules.max_turns)
    ranked = [gauge.criterion.seat or 0 for gauge in sorted(alike, key=lambda gauge: -gauge.estimate.value)]
    hint = _say(layout, "hint", game.designer().advice(layout, criterion, ranked[0], ranked[-1]), cut_off)

    seats = {gauge.criterion.seat for gauge in failing} - {None}
    owned = [placement for placement in game.table(layout).placements if placement.piece.seat in seats]
    cells = tuple(placement.cell for placement in owned if placement.piece.form in (Form.FIGURE, Form.DISC))
    return Finding(criterion.code, severity, message, hint, cells)


def close_calls(layout: Layout, gauges: Sequence[Gauge]) -> list[CloseCall]:
    """One for each finding that more games could bring, lift or make worse."""
    calls = []
    for group in _by_finding(gauges):
        for gauge in in_doubt(group)[:1]:
            criterion, (low, high) = gauge.criterion, gauge.estimate.interval(SURE)
            limit = next(limit for limit in (*criterion.allowed, *criterion.tolerated) if low <= limit <= high)
            line = _limit(criterion.statistic, limit), limit in criterion.allowed
            message = _say(layout, "close_call", gauge.estimate.games, reading(layout, gauge), *line)
            calls.append(CloseCall(criterion.code, message))
    return calls
