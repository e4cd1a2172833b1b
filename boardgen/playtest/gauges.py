"""The figures of a playtest, each held against the limits that its game sets."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from boardgen.core.findings import Severity
from boardgen.games.findings import Criterion, Statistic, Style
from boardgen.playtest.statistics import CONFIDENCE, Estimate, Share, mean, percentile, rounded_together, share
from boardgen.playtest.tally import Tally

SURE = 0.99
"""Each look at the games so far is another chance to be fooled by luck, so settling a figure takes more than 95%."""
SECONDS_A_TURN = 20
"""An assumption, not a measurement: the time to spin or roll, think and move."""

_SEVERITIES = (None, Severity.WARNING, Severity.ERROR)


@dataclass(frozen=True)
class Gauge:
    criterion: Criterion
    estimate: Estimate

    def grades(self, confidence: float = SURE) -> tuple[int, int]:
        """The best and the worst that its interval allows: 0 is sound, 1 a warning and 2 an error."""
        low, high = self.estimate.interval(confidence)
        bands = (self.criterion.allowed, self.criterion.tolerated)
        wholly_outside = sum(high < band.low or low > band.high for band in bands)
        partly_outside = sum(low < band.low or high > band.high for band in bands)
        return wholly_outside, partly_outside

    @property
    def severity(self) -> Severity | None:
        """A finding needs the whole 95% interval past its limit."""
        return _SEVERITIES[self.grades(CONFIDENCE)[0]]

    @property
    def clearly_sound(self) -> bool:
        return self.grades() == (0, 0)


def in_doubt(gauges: Iterable[Gauge]) -> list[Gauge]:
    """Those that could prove worse than any of them surely is."""
    graded = [(gauge, *gauge.grades()) for gauge in gauges]
    sure = max((best for _, best, _ in graded), default=0)
    return [gauge for gauge, _, worst in graded if worst > sure]


def read_gauges(criteria: Iterable[Criterion], tallies: Mapping[Style, Tally]) -> list[Gauge]:
    """One for each criterion that these games say something of."""
    gauges = []
    for criterion in criteria:
        if criterion.needs_choice and is_pure_luck(tallies.values()):
            continue
        # A rule has a part to play if either style of play uses it.
        styles = [Style.CASUAL, Style.EXPERT] if criterion.rule else [criterion.style]
        estimates = {style: measure(criterion, tallies[style]) for style in styles if style in tallies}
        style = max(estimates, key=lambda style: estimates[style].value, default=None)
        if style and estimates[style].games:
            gauges.append(Gauge(replace(criterion, style=style), estimates[style]))
    return gauges


def measure(criterion: Criterion, tally: Tally) -> Estimate:
    if criterion.statistic in (Statistic.SEAT_SHARE, Statistic.SKILL):
        return seat_share(tally, criterion.seat or 0)
    if criterion.statistic is Statistic.TURNS_EACH:
        return mean(tally.lengths, 1 / tally.players)
    games = {
        Statistic.WIN_RATE: tally.won,
        Statistic.TIES: tally.ties,
        Statistic.GOAL_RATE: tally.goals,
        Statistic.END_RATE: tally.finished,
        Statistic.CLOCK_RATE: tally.endings["clock"],
        Statistic.SIT_OUTS: tally.sit_outs,
        Statistic.RULE_USE: tally.rule_games[criterion.rule],
    }
    return share(games[criterion.statistic], tally.games)


def is_pure_luck(tallies: Iterable[Tally]) -> bool:
    return not any(tally.choices for tally in tallies)


def seat_share(tally: Tally, seat: int) -> Share:
    """Of the games that somebody won."""
    percents = rounded_together([tally.wins(other) / max(tally.won, 1) for other in range(tally.players)])
    return replace(tally.win_share(seat, tally.won), percent=percents[seat])


def finisher_loses(tally: Tally) -> Share:
    return share(tally.finisher_losses, tally.finisher_games)


def minutes(turns: float) -> float:
    return turns * SECONDS_A_TURN / 60


def usual_turns(tally: Tally) -> tuple[int, int]:
    """The lengths that eight games in ten lie between."""
    return percentile(tally.lengths, 0.1), percentile(tally.lengths, 0.9)
