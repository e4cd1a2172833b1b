"""Where the games of a check or a search are played, and what they have cost."""

import math
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import cached_property

from boardgen.config.model import Layout
from boardgen.playtest.runner import STAGE, PlayJob, play_many, shared_engine
from boardgen.playtest.tally import Tally
from boardgen.runtime.progress import Progress, silent

EXPERT = "expert"
QUICK_EXPERT = "expert*0.125"
HASTY_EXPERT = "expert*0.03"

# Budgets count expert games, never seconds, so that a seed fixes the result on any machine.
_COST_OF_A_GAME = {EXPERT: 1.0, QUICK_EXPERT: 0.125, HASTY_EXPERT: 0.03}
_COST_OF_A_CHEAP_GAME = 0.01
_TURNS_IN_A_GAME = 100
"""A longer game counts as more than one."""
_USUAL_SPACES = 150
"""On a board with more spaces the bots think for longer, so a turn counts as more than one."""
_OPENING_TURNS = 14
"""The expert thinks longer in the first round: about as long as in so many more turns."""
_PILOT_GAMES = 8


class _BudgetSpentError(Exception):
    """A search asked for more than is left of its budget."""


@dataclass
class Series:
    """Games on one layout, to which more can be added.

    With a `rival`, `bot` takes each seat in turn among rivals, and the tally counts its wins as the first seat's.
    """

    layout: Layout
    bot: str
    seed: int
    rival: str | None = None
    detail: bool = False
    tally: Tally = field(init=False)

    def __post_init__(self) -> None:
        self.tally = Tally(len(self.layout.players))

    def cost(self, job: PlayJob) -> float:
        """In games of a budget, going by the length of those so far."""
        thinking = sum(_COST_OF_A_GAME.get(bot, _COST_OF_A_CHEAP_GAME) for bot in job.bots) / len(job.bots)
        return len(job.games) * max(1.0, self._turns_a_game / _TURNS_IN_A_GAME) * thinking

    @property
    def _turns_a_game(self) -> float:
        """As turns on a usual board that would take as long."""
        crowding = max(1, len(self.layout.board.map.spaces) / _USUAL_SPACES)
        if self.bot not in _COST_OF_A_GAME:
            return self.tally.mean_turns * crowding
        return (self.tally.mean_turns + _OPENING_TURNS) * self._extra_effort * crowding

    @cached_property
    def _extra_effort(self) -> float:
        return shared_engine(self.layout).extra_effort

    def jobs(self, games: int) -> list[PlayJob]:
        """What is left to play to reach this many games: one job, or one for each seat."""
        done, players = self.tally.games, self.tally.players
        if games <= done:
            return []
        if self.rival is None:
            return [PlayJob(self.layout, (self.bot,) * players, range(done, games), self.seed, self.detail)]
        jobs, in_a_seat = [], math.ceil((games - done) / players)
        for seat in range(players):
            bots = tuple(self.bot if other == seat else self.rival for other in range(players))
            first = done + seat * in_a_seat
            jobs.append(PlayJob(self.layout, bots, range(first, first + in_a_seat), self.seed, self.detail))
        return jobs

    def games_within(self, games: int, turns: int) -> int:
        """As many of these games as fit in so many turns, going by the games so far."""
        return min(games, int(turns / self._turns_a_game)) if self.tally.turns else games


@dataclass
class Arena:
    workers: int | None = None
    executor: Executor | None = None
    progress: Progress = silent
    budget: int | None = None
    forecast: int | None = None
    """Without a budget, the cost that progress is shown against."""
    stage: str = "Playtesting"
    spent: float = 0.0

    def play_within(self, orders: Sequence[tuple[Series, int, int]]) -> None:
        """Bring each series up to so many games or turns, whichever is reached first. A pilot finds the length."""
        self._play((series, min(games, _PILOT_GAMES)) for series, games, _ in orders)
        self._play((series, series.games_within(games, turns)) for series, games, turns in orders)

    def _play(self, orders: Iterable[tuple[Series, int]]) -> None:
        work = [(series, seat, job) for series, games in orders for seat, job in enumerate(series.jobs(games))]
        if not work:
            return
        expected = sum(series.cost(job) for series, _, job in work)
        self._afford(expected)

        def report(stage: str, done: int, total: int | None) -> None:
            if stage == STAGE and total:
                forecast = self.forecast and max(self.forecast, round(self.spent + expected))
                stage, done, total = self.stage, int(self.spent + expected * done / total), self.budget or forecast
            self.progress(stage, min(done, total or done), total)

        tallies = play_many([job for _, _, job in work], self.workers, self.executor, report)
        for (series, seat, job), tally in zip(work, tallies, strict=True):
            series.tally += tally.seen_from(seat)
            self.spent += series.cost(job)

    def search(self, stage: str, budget: int, run: Callable[[], None]) -> str:
        """Run a search until it ends, and say why it did."""
        self.stage, self.budget, self.spent = stage, budget, 0
        try:
            run()
        except _BudgetSpentError:
            return "budget"
        except KeyboardInterrupt:
            return "stopped"
        return "finished"

    def charge(self, cost: float) -> None:
        """Count work other than games."""
        self._afford(cost)
        self.spent += cost
        self.progress(self.stage, int(self.spent), self.budget)

    def _afford(self, cost: float) -> None:
        if self.budget is not None and self.spent + cost > self.budget:
            raise _BudgetSpentError
