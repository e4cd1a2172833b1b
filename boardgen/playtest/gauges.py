"""The figures of a playtest, and the thresholds that they must keep within."""

import math
from dataclasses import dataclass
from enum import StrEnum

from boardgen.core.findings import Severity
from boardgen.playtest.statistics import CONFIDENCE, Estimate, Interval, mean, percentile, share
from boardgen.playtest.tally import Tally

HOME_WARNING, HOME_ERROR = 0.8, 0.25
SEAT_WARNING, SEAT_ERROR = Interval(0.8, 1.2), Interval(0.3, 1.7)
"""Times an even share."""
MOST_TIES = 0.2
MOST_SIT_OUTS = 0.2
TURNS_EACH = Interval(4, 60)
SKILL_EDGE = 0.3
"""How far from an even share towards winning every game an expert must get against random players."""

SECONDS_A_TURN = 20
"""An assumption, not a measurement: the time to spin or roll, think and move."""
SELDOM = 0.05
"""A space or log that is used in a smaller share of games than this, by experts and casual players alike, is dead."""
USUAL_RANGE = (0.1, 0.9)

_ANYTHING = Interval(-math.inf, math.inf)


class Code(StrEnum):
    RARELY_HOME = "rarely-home"
    SEAT_ADVANTAGE = "seat-advantage"
    MANY_TIES = "many-ties"
    TOO_SHORT = "too-short"
    TOO_LONG = "too-long"
    LUCK_ONLY = "luck-only"
    SITS_OUT = "sits-out"


@dataclass(frozen=True)
class Gauge:
    code: Code
    estimate: Estimate
    allowed: Interval
    """Beyond this lies a warning."""
    tolerated: Interval = _ANYTHING
    """Beyond this lies an error."""
    seat: int | None = None

    @property
    def severity(self) -> Severity | None:
        """A finding needs the whole interval past its threshold."""
        return self.severity_at(CONFIDENCE)

    def severity_at(self, confidence: float) -> Severity | None:
        low, high = self.estimate.interval(confidence)
        for limits, severity in ((self.tolerated, Severity.ERROR), (self.allowed, Severity.WARNING)):
            if high < limits.low or low > limits.high:
                return severity
        return None

    def worst_severity(self, confidence: float) -> Severity | None:
        """The finding that the worse end of the interval would earn."""
        low, high = self.estimate.interval(confidence)
        for limits, severity in ((self.tolerated, Severity.ERROR), (self.allowed, Severity.WARNING)):
            if low < limits.low or high > limits.high:
                return severity
        return None

    def threshold_in_doubt(self, confidence: float = CONFIDENCE) -> float | None:
        """A threshold that lies within the interval, so that more games could change the finding."""
        low, high = self.estimate.interval(confidence)
        return next((limit for limit in (*self.allowed, *self.tolerated) if low < limit < high), None)

    @property
    def clearly_sound(self) -> bool:
        low, high = self.estimate.interval()
        return self.allowed.low <= low and high <= self.allowed.high


def home_rate(tally: Tally) -> Estimate:
    return share(tally.home_games, tally.games)


def seat_share(tally: Tally, seat: int) -> Estimate:
    return share(tally.wins(seat), tally.finished, tally.win_squares(seat))


def tie_rate(tally: Tally) -> Estimate:
    return share(tally.ties, tally.games)


def sit_out_rate(tally: Tally) -> Estimate:
    return share(tally.sit_outs, tally.games)


def turns_each(tally: Tally) -> Estimate:
    return mean(tally.turns / tally.players, tally.turn_squares / tally.players**2, tally.games)


def minutes(turns: float) -> float:
    return turns * SECONDS_A_TURN / 60


def usual_turns(tally: Tally) -> tuple[int, int]:
    """The lengths that eight games in ten lie between."""
    return percentile(tally.lengths, USUAL_RANGE[0]), percentile(tally.lengths, USUAL_RANGE[1])


def first_home_loses(tally: Tally) -> Estimate:
    return share(tally.first_home_losses, tally.first_home)


def lead_changes(tally: Tally) -> Estimate:
    total, squares = (sum(changes**power * games for changes, games in tally.lead_changes.items()) for power in (1, 2))
    return mean(total, squares, tally.games)


def self_play_gauges(tally: Tally) -> list[Gauge]:
    """From games in which one kind of bot takes every seat."""
    players = tally.players
    fair, bearable = (Interval(low / players, high / players) for low, high in (SEAT_WARNING, SEAT_ERROR))
    seats = range(players if tally.finished else 0)
    return [
        Gauge(Code.RARELY_HOME, home_rate(tally), Interval(HOME_WARNING, math.inf), Interval(HOME_ERROR, math.inf)),
        *(Gauge(Code.SEAT_ADVANTAGE, seat_share(tally, seat), fair, bearable, seat) for seat in seats),
        Gauge(Code.MANY_TIES, tie_rate(tally), Interval(-math.inf, MOST_TIES)),
        Gauge(Code.TOO_SHORT, turns_each(tally), Interval(TURNS_EACH.low, math.inf)),
        Gauge(Code.TOO_LONG, turns_each(tally), Interval(-math.inf, TURNS_EACH.high)),
    ]


def casual_gauges(tally: Tally) -> list[Gauge]:
    """From games between casual bots, played with detail."""
    return [Gauge(Code.SITS_OUT, sit_out_rate(tally), Interval(-math.inf, MOST_SIT_OUTS))] if tally.games else []


def skill_gauges(wins: Estimate, players: int) -> list[Gauge]:
    """From the wins of one good player among random ones. Games that never finish say nothing about luck."""
    least = 1 / players + SKILL_EDGE * (1 - 1 / players)
    return [Gauge(Code.LUCK_ONLY, wins, Interval(least, math.inf))] if wins.games else []
