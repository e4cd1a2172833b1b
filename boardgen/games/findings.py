"""What a playtest holds a game to. Each game's designer says which of these findings apply to a layout."""

import math
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from boardgen.config.model import Layout
from boardgen.config.section import KeyPath


class Limits(NamedTuple):
    low: float = -math.inf
    high: float = math.inf


ANYTHING = Limits()
FINISHING_WARNING, FINISHING_ERROR = Limits(low=0.8), Limits(low=0.25)
SEAT_WARNING, SEAT_ERROR = Limits(0.8, 1.2), Limits(0.3, 1.7)
"""Times an even share."""
MOST_TIES = MOST_SIT_OUTS = 0.2
TURNS_EACH = Limits(4, 60)
SKILL_EDGE = 0.3
"""How far from an even share towards winning every game an expert must get against random players."""


class Style(StrEnum):
    """Who plays the games that a figure comes from."""

    CASUAL = auto()
    EXPERT = auto()
    MIXED = auto()
    """One expert among random players."""


class Statistic(StrEnum):
    """What a playtest can measure."""

    SEAT_SHARE = auto()
    WIN_RATE = auto()
    TIES = auto()
    GOAL_RATE = auto()
    """Games that end with some piece in its goal."""
    END_RATE = auto()
    """Games that the turn limit does not cut off."""
    CLOCK_RATE = auto()
    TURNS_EACH = auto()
    SKILL = auto()
    SIT_OUTS = auto()
    RULE_USE = auto()


@dataclass(frozen=True)
class Criterion:
    """A figure, and the limits beyond which it earns the finding `code`."""

    code: str
    statistic: Statistic
    style: Style
    allowed: Limits
    """Beyond this lies a warning."""
    tolerated: Limits = ANYTHING
    """Beyond this lies an error."""
    seat: int | None = None
    rule: KeyPath = ()
    name: str = ""
    """The maker's words for that seat or rule."""
    needs_choice: bool = False
    """Whether a game of pure luck is let off."""


def race_criteria(layout: Layout) -> list[Criterion]:
    """For rivals whose pieces race to a goal."""
    return [*fairness(layout), *pace(Statistic.GOAL_RATE), skill(layout)]


def fairness(layout: Layout) -> list[Criterion]:
    """Children play casually, so the seats must be fair to them too."""
    players = len(layout.players)
    fair, bearable = (Limits(low / players, high / players) for low, high in (SEAT_WARNING, SEAT_ERROR))
    seats = [
        Criterion("seat-advantage", Statistic.SEAT_SHARE, style, fair, tolerated, seat, name=player.name)
        for style, tolerated in ((Style.EXPERT, bearable), (Style.CASUAL, ANYTHING))
        for seat, player in enumerate(layout.players)
    ]
    return [*seats, Criterion("many-ties", Statistic.TIES, Style.EXPERT, Limits(high=MOST_TIES))]


def pace(finishing: Statistic) -> list[Criterion]:
    """Games come to a proper end, in good time, and nobody is left waiting."""
    return [
        Criterion("rarely-home", finishing, Style.EXPERT, FINISHING_WARNING, FINISHING_ERROR),
        Criterion("too-short", Statistic.TURNS_EACH, Style.EXPERT, Limits(low=TURNS_EACH.low)),
        Criterion("too-long", Statistic.TURNS_EACH, Style.EXPERT, Limits(high=TURNS_EACH.high)),
        Criterion("sits-out", Statistic.SIT_OUTS, Style.CASUAL, Limits(high=MOST_SIT_OUTS)),
    ]


def skill(layout: Layout, needs_choice: bool = False) -> Criterion:
    even = 1 / len(layout.players)
    least = Limits(low=even + SKILL_EDGE * (1 - even))
    return Criterion("luck-only", Statistic.SKILL, Style.MIXED, least, needs_choice=needs_choice)
