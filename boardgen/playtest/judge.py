"""Play games until the verdict cannot change, or the budget is spent."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from boardgen.config.model import Layout
from boardgen.games import game_of
from boardgen.games.findings import Criterion, Style
from boardgen.playtest.arena import EXPERT, Arena, Series
from boardgen.playtest.gauges import SURE, Gauge, in_doubt, read_gauges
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


@dataclass(frozen=True)
class Judgement:
    criteria: list[Criterion]
    series: dict[Style, Series]

    @property
    def layout(self) -> Layout:
        return self.series[Style.CASUAL].layout

    @property
    def tallies(self) -> dict[Style, Tally]:
        return {style: series.tally for style, series in self.series.items()}

    @property
    def gauges(self) -> list[Gauge]:
        return read_gauges(self.criteria, self.tallies)

    @property
    def clearly_sound(self) -> bool:
        """No finding, and no close call either."""
        return all(gauge.clearly_sound for gauge in self.gauges)


def criteria_of(layout: Layout) -> list[Criterion]:
    return game_of(layout).designer().criteria(layout)


def play_casually(layout: Layout, seed: int, arena: Arena) -> Series:
    series, budget = Series(layout, "casual", seed, detail=True), BUDGETS[Style.CASUAL]
    arena.play_within([series], budget.first_games, budget.turns // 3)
    return series


def judge(layout: Layout, seed: int, arena: Arena, must_meet: list[Criterion] | None = None) -> Judgement:
    """Each look plays more games of every style that has a figure in doubt.

    A search asks only whether the layout clearly meets some criteria, so with those it stops once that is unlikely.
    """
    judgement = Judgement(must_meet or criteria_of(layout), {Style.CASUAL: play_casually(layout, seed, arena)})
    judgement.series[Style.EXPERT] = Series(layout, EXPERT, seed, detail=True)
    if not layout.together:
        judgement.series[Style.MIXED] = Series(layout, EXPERT, seed, rival="random")

    budgets, patience = SEARCH_BUDGETS if must_meet else BUDGETS, game_of(layout).designer().patience
    styles, look = list(judgement.series)[1:], 0  # the casual players have had their first games
    while styles:
        has_grown = False
        for style in styles:
            if must_meet and any(map(_unlikely_to_clear, judgement.gauges)):
                return judgement
            series, budget = judgement.series[style], budgets[style]
            before = series.tally.games
            wanted = max(budget.first_games, math.ceil(before * _GROWTH))
            arena.play_within([series], min(wanted, budget.most_games), int(budget.turns * patience))
            has_grown |= series.tally.games > before
        look += 1
        styles = _styles_in_doubt(judgement, look) if has_grown else []
    return judgement


def _styles_in_doubt(judgement: Judgement, look: int) -> list[Style]:
    doubts = in_doubt(judgement.gauges)
    if look <= _SIDE_LOOKS:
        doubts = [gauge for gauge in judgement.gauges if in_doubt([gauge])]
    return [style for style in Style if any(gauge.criterion.style is style for gauge in doubts)]


def _unlikely_to_clear(gauge: Gauge) -> bool:
    """Even if it has been a little unlucky so far, it would be a close call after all the games."""
    estimate, allowed = gauge.estimate, gauge.criterion.allowed
    games = SEARCH_BUDGETS[gauge.criterion.style].most_games
    sure = estimate.interval(SURE)
    final_reach = (sure.high - sure.low) / 2 * math.sqrt(estimate.games / games)
    low, high = estimate.interval(_BENEFIT_OF_DOUBT)
    return not gauge.clearly_sound and (high - final_reach < allowed.low or low + final_reach > allowed.high)
