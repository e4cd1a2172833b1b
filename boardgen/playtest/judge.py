"""Play games until the verdict cannot change, or the budget is spent."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from boardgen.config.model import Layout
from boardgen.games import game_of
from boardgen.games.findings import Criterion, Style
from boardgen.playtest.arena import EXPERT, Arena, Series
from boardgen.playtest.gauges import SURE, Gauge, in_doubt, read_gauges
from boardgen.playtest.statistics import CONFIDENCE, reach
from boardgen.playtest.tally import Tally


class Budget(NamedTuple):
    first_games: int
    most_games: int
    turns: int
    """Long games on a large board reach this first."""


BUDGETS = {
    Style.CASUAL: Budget(4000, 32_000, 1_200_000),
    Style.EXPERT: Budget(400, 16_000, 360_000),
    Style.MIXED: Budget(96, 4000, 60_000),
}
SEARCH_BUDGETS = BUDGETS | {Style.EXPERT: BUDGETS[Style.EXPERT]._replace(most_games=3600)}
_GROWTH = 1.3
_SIDE_LOOKS = 2
"""How many more times it plays on a doubt that cannot change the verdict."""
_BENEFIT_OF_DOUBT = 0.6
_LIKELY_DRIFT = 0.9


@dataclass(frozen=True)
class Judgement:
    criteria: list[Criterion]
    series: dict[Style, Series]

    @property
    def tallies(self) -> dict[Style, Tally]:
        return {style: series.tally for style, series in self.series.items()}

    @property
    def expert(self) -> Tally:
        return self.series[Style.EXPERT].tally

    @property
    def gauges(self) -> list[Gauge]:
        return read_gauges(self.criteria, self.tallies)

    @property
    def clearly_sound(self) -> bool:
        """No finding, and no close call either."""
        return all(gauge.clearly_sound for gauge in self.gauges)


def criteria_of(layout: Layout) -> list[Criterion]:
    return game_of(layout).designer().criteria(layout)


def budgets_of(layout: Layout) -> dict[Style, Budget]:
    patience = game_of(layout).designer().patience
    return {style: budget._replace(turns=int(budget.turns * patience)) for style, budget in BUDGETS.items()}


def play_casually(layout: Layout, seed: int, arena: Arena) -> Series:
    series, budget = Series(layout, "casual", seed, detail=True), BUDGETS[Style.CASUAL]
    arena.play_within([(series, budget.first_games, budget.turns // 3)])
    return series


def judge(layout: Layout, seed: int, arena: Arena, must_meet: list[Criterion] | None = None) -> Judgement:
    """Each look plays more games of every style that has a figure in doubt.

    A search asks only whether the layout clearly meets some criteria, so with those it stops once that is unlikely.
    """
    series = {Style.CASUAL: play_casually(layout, seed, arena), Style.EXPERT: Series(layout, EXPERT, seed, detail=True)}
    if not layout.together:
        series[Style.MIXED] = Series(layout, EXPERT, seed, rival="random")
    judgement = Judgement(must_meet or criteria_of(layout), series)
    budgets = SEARCH_BUDGETS if must_meet else budgets_of(layout)

    def spent(gauge: Gauge) -> float:
        played, budget = series[gauge.criterion.style], budgets[gauge.criterion.style]
        return played.tally.games / max(1, played.games_within(budget.most_games, budget.turns))

    styles, look = list(series)[1:], 0  # the casual players have had their first games
    while styles:
        for style in styles:
            if must_meet and any(_unlikely_to_clear(gauge, spent(gauge)) for gauge in judgement.gauges):
                return judgement
            first_games, most_games, turns = budgets[style]
            wanted = max(first_games, math.ceil(series[style].tally.games * _GROWTH))
            arena.play_within([(series[style], min(wanted, most_games), turns)])
        look += 1
        gauges = judgement.gauges
        doubts = [gauge for gauge in gauges if in_doubt([gauge])] if look <= _SIDE_LOOKS else in_doubt(gauges)
        styles = sorted({gauge.criterion.style for gauge in doubts if _can_be_settled(gauge, spent(gauge))})
    return judgement


def _can_be_settled(gauge: Gauge, spent: float) -> bool:
    """With this share of the budget spent, could the rest well move its interval clear of the limits?"""
    if spent >= 1 or gauge.criterion.style is Style.CASUAL:  # Casual games cost too little to give up on.
        return spent < 1
    estimate, limits = gauge.estimate, (*gauge.criterion.allowed, *gauge.criterion.tolerated)
    final_reach = reach(estimate, CONFIDENCE) * math.sqrt(spent)
    drift = reach(estimate, _LIKELY_DRIFT) * math.sqrt(1 - spent)
    return all(abs(estimate.value - limit) + drift >= final_reach for limit in limits)


def _unlikely_to_clear(gauge: Gauge, spent: float) -> bool:
    """Even if it has been a little unlucky so far, it would be a close call after all the games."""
    estimate, allowed = gauge.estimate, gauge.criterion.allowed
    final_reach = reach(estimate, SURE) * math.sqrt(spent)
    low, high = estimate.interval(_BENEFIT_OF_DOUBT)
    return not gauge.clearly_sound and (high - final_reach < allowed.low or low + final_reach > allowed.high)
