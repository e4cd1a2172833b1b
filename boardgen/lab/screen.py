"""Find the few candidates worth a real check, by successive halving: many get cheap games, and few get costly ones.

All candidates see the same spins and rolls. Cheap bots misjudge some figures in a steady way (they race where an expert
lingers), so their figures are corrected by how far they were out on like candidates that the expert played too.
"""

import math
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from boardgen.games.designer import Change
from boardgen.lab.candidates import Candidate
from boardgen.lab.margins import excess, expected_shortfall, scaled
from boardgen.playtest.arena import EXPERT, HASTY_EXPERT, QUICK_EXPERT, Arena, Series
from boardgen.playtest.gauges import Code, Gauge, casual_gauges, self_play_gauges, skill_gauges
from boardgen.playtest.judge import Judgement, Question, judge
from boardgen.playtest.statistics import Interval

GREEDY, CASUAL = "greedy", "casual"


class Round(NamedTuple):
    bot: str
    games: int
    survivors: int


_HEATS = (
    Round(GREEDY, 200, 56),
    Round(HASTY_EXPERT, 96, 20),
    Round(HASTY_EXPERT, 400, 6),
    Round(QUICK_EXPERT, 256, 3),
)
_FINALS = (Round(EXPERT, 96, 2), Round(EXPERT, 256, 2))
_FAR_OFF = 3.0
"""While the best of a batch falls this many margins short, only it gets the expert's games, and few of them."""
_TURNS_A_GAME = 150
"""A candidate whose games are longer gets fewer of them."""
_CASUAL_GAMES = 3
"""For each game of a round."""
_SUPPLY_MARGIN = 0.02
_SIZE_WEIGHT = 0.5
_CURE_WEIGHT = 3
"""Among several seats, whatever cures another flaw upsets the balance. That is the easier to restore afterwards."""
_DOUBT = {GREEDY: 1.0, HASTY_EXPERT: 0.6, QUICK_EXPERT: 0.5, EXPERT: 0.0}
"""How far each bot's corrected figures may still be out, in margins."""
_CALIBRATION_PRIOR = 30
"""The games' worth of belief that a cheap bot is not out at all."""
_LIKENESS = 0.4
"""What is left of a candidate's bearing on another's correction, for each change that only one of them has."""

Key = tuple[Code, int | None]


class Error(NamedTuple):
    """How far a cheap bot's figure for a candidate was from the expert's."""

    changes: frozenset[Change]
    key: Key
    amount: float
    games: int


class Screen:
    def __init__(
        self, arena: Arena, rng: random.Random, turns_each: Interval | None = None, watched: Iterable[Code] = ()
    ) -> None:
        """`turns_each` asks for a length, within what `check` allows."""
        self.arena, self._rng, self._turns_each = arena, rng, turns_each
        self._seed = self._fresh_seed()
        self._watched = set(watched)
        """Findings that take games of their own are screened for only if expected, or once a full check meets them."""
        self._errors: dict[str, list[Error]] = {}
        self.known: list[Candidate] = []
        """Those that the expert has played."""
        self.hopefuls: list[Candidate] = []
        """Those, and the others that came through the heats."""

    def shortlist(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """The most promising, best first."""
        survivors = self._halve(candidates, _HEATS)
        self.hopefuls += [one for one in survivors if one not in self.hopefuls]
        if survivors and sum(self._shortfalls(survivors[0], QUICK_EXPERT)) > _FAR_OFF:
            return self._halve(survivors[:1], _FINALS[:1])
        return self._halve(survivors, _FINALS)

    def _halve(self, candidates: Sequence[Candidate], rounds: Iterable[Round]) -> list[Candidate]:
        survivors = list(candidates)
        for bot, games, room in rounds:
            self.play(survivors, bot, games)
            survivors = sorted(survivors, key=lambda one: self.score(one, bot))[:room]
        return survivors

    def play(self, candidates: Sequence[Candidate], bot: str, games: int) -> None:
        rivals = (None, "random") if Code.LUCK_ONLY in self._watched else (None,)
        all_series = [
            candidate.played.setdefault((bot, rival), Series(candidate.layout, bot, self._seed, rival))
            for candidate in candidates
            for rival in rivals
        ]
        self.arena.play_within(all_series, games, games * _TURNS_A_GAME)
        if Code.SITS_OUT in self._watched or any(candidate.owned for candidate in candidates):
            casual = [self._casual(candidate) for candidate in candidates]
            self.arena.play_within(casual, _CASUAL_GAMES * games, _CASUAL_GAMES * games * _TURNS_A_GAME)
        if bot == EXPERT:
            self._know(candidates)

    def _casual(self, candidate: Candidate) -> Series:
        return candidate.played.setdefault((CASUAL, None), Series(candidate.layout, CASUAL, self._seed, detail=True))

    def _know(self, candidates: Sequence[Candidate]) -> None:
        self._errors.clear()
        for group in (self.known, self.hopefuls):
            group += [candidate for candidate in candidates if candidate not in group]

    def calibrate(self, candidates: Sequence[Candidate], games: int) -> None:
        for bot, times in ((GREEDY, 4), (HASTY_EXPERT, 2), (QUICK_EXPERT, 1), (EXPERT, 1)):
            self.play(candidates, bot, games * times)

    def confirm(self, candidate: Candidate) -> Judgement | None:
        """A full check on a seed that nothing was chosen by. It passes only with no finding and no close call."""
        candidate.tried = True
        judgement = judge(candidate.layout, self._fresh_seed(), self.arena, Question.IS_IT_SOUND)
        self.learn(candidate, judgement)
        return judgement if judgement.clearly_sound and self._within_limits(judgement.gauges) else None

    def learn(self, candidate: Candidate, judgement: Judgement) -> None:
        """Add the games of a full check to what is known."""
        for series in (judgement.experts, judgement.skill):
            own = candidate.played.setdefault(
                (EXPERT, series.rival), Series(series.layout, EXPERT, self._seed, series.rival)
            )
            own.tally += series.tally
            own.wins += series.wins
        self._casual(candidate).tally += judgement.casual.tally
        self._watched |= {gauge.code for gauge in judgement.gauges if not gauge.clearly_sound}
        self._know([candidate])

    def promising(self, candidate: Candidate) -> bool:
        """Untried on fresh seeds, and with every expert figure some way inside its thresholds."""
        return not candidate.tried and all(excess(gauge) < 0.6 for gauge in self.gauges(candidate))

    def gauges(self, candidate: Candidate, bot: str = EXPERT) -> list[Gauge]:
        tally = candidate.played[bot, None].tally
        gauges = self_play_gauges(tally)
        if (skill := candidate.played.get((bot, "random"))) and skill.tally.games:
            gauges += skill_gauges(skill.win_share, tally.players)
        if casual := candidate.played.get((CASUAL, None)):
            gauges += casual_gauges(casual.tally)
        return self._aimed(gauges)

    def worst_gauge(self, candidate: Candidate) -> Gauge:
        return max(self.gauges(candidate), key=lambda gauge: round(excess(gauge), 6))  # the first of two alike

    def score(self, candidate: Candidate, bot: str | None = None) -> float:
        """Its shortfall, by the best bot that has played it, plus a little for each change. Less is better."""
        bot = bot or (EXPERT if (EXPERT, None) in candidate.played else QUICK_EXPERT)
        seats, others = self._shortfalls(candidate, bot)
        if (rivals := len(candidate.layout.players) - 1) > 1:
            others *= _CURE_WEIGHT
        # Each further seat is one more thing to get right, and so earns a change its place more easily.
        return seats + others + _SIZE_WEIGHT * candidate.size / rivals

    def _shortfalls(self, candidate: Candidate, bot: str) -> tuple[float, float]:
        """How far it is expected to be from a clear pass, in margins: in the seats' balance, and in all else."""
        corrections, seats, others = self._corrections(candidate, bot), 0.0, 0.0
        for gauge in self.gauges(candidate, bot):
            shortfall = expected_shortfall(gauge, corrections.get((gauge.code, gauge.seat), 0.0), _DOUBT[bot])
            seats, others = (seats, others + shortfall) if gauge.seat is None else (seats + shortfall, others)
        if candidate.owned and (casual := candidate.played.get((CASUAL, None))):
            others += candidate.owned.uncovered(candidate.layout, casual.tally) / _SUPPLY_MARGIN
        return seats / (len(candidate.layout.players) - 1), others

    def _aimed(self, gauges: Iterable[Gauge]) -> list[Gauge]:
        if (wanted := self._turns_each) is None:
            return list(gauges)
        limits = {Code.TOO_SHORT: Interval(wanted.low, math.inf), Code.TOO_LONG: Interval(-math.inf, wanted.high)}
        return [replace(gauge, allowed=limits.get(gauge.code, gauge.allowed)) for gauge in gauges]

    def _within_limits(self, gauges: Iterable[Gauge]) -> bool:
        return all(gauge.allowed.low <= gauge.estimate.value <= gauge.allowed.high for gauge in self._aimed(gauges))

    def _corrections(self, candidate: Candidate, bot: str) -> dict[Key, float]:
        if bot == EXPERT:
            return {}
        if bot not in self._errors:
            self._errors[bot] = [error for known in self.known for error in self._errors_on(known, bot)]
        totals: dict[Key, float] = defaultdict(float)
        weights: dict[Key, float] = defaultdict(lambda: _CALIBRATION_PRIOR)
        changes = frozenset(candidate.changes)
        for error in self._errors[bot]:
            weight = error.games * _LIKENESS ** len(changes ^ error.changes)
            totals[error.key] += weight * error.amount
            weights[error.key] += weight
        return {key: total / weights[key] for key, total in totals.items()}

    def _errors_on(self, known: Candidate, bot: str) -> Iterator[Error]:
        cheap = {(g.code, g.seat): g for g in self.gauges(known, bot)} if (bot, None) in known.played else {}
        for gauge in self.gauges(known):
            if other := cheap.get(key := (gauge.code, gauge.seat)):
                amount = scaled(gauge, gauge.estimate.value) - scaled(gauge, other.estimate.value)
                yield Error(frozenset(known.changes), key, amount, min(gauge.estimate.games, other.estimate.games))

    def _fresh_seed(self) -> int:
        return self._rng.getrandbits(31)
