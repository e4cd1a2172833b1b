"""Find the few candidates worth a real check, by successive halving: many get cheap games, and few get costly ones.

All candidates see the same spins and rolls. Cheap bots misjudge some figures in a steady way (they race where an expert
lingers), so their figures are corrected by how far they were out on like candidates that the expert played too.
"""

import math
import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import zip_longest
from statistics import NormalDist
from typing import NamedTuple

from boardgen.config.model import Layout
from boardgen.config.section import KeyPath
from boardgen.core.board import Cell
from boardgen.core.errors import ConfigError
from boardgen.core.findings import Finding
from boardgen.games import game_of
from boardgen.games.designer import Change, changed
from boardgen.games.findings import Criterion, Limits, Statistic, Style
from boardgen.games.loading import from_data
from boardgen.kit.verdict import print_findings
from boardgen.lab.owned import OwnedKits
from boardgen.playtest.arena import EXPERT, HASTY_EXPERT, QUICK_EXPERT, Arena, Series
from boardgen.playtest.gauges import Gauge, read_gauges
from boardgen.playtest.judge import Judgement, criteria_of, judge
from boardgen.playtest.statistics import Mean

COST_OF_A_CANDIDATE = 0.5
"""In games of a budget, to load it and prove its routes."""
_PREFERENCE_FOR_SMALL = 6
"""A change is drawn with a weight of its size to the minus this power."""
GREEDY, CASUAL = "greedy", "casual"

Round = tuple[str, int, int]
"""A bot, its games on each candidate, and how many of those go on."""
_HEATS = ((GREEDY, 200, 56), (HASTY_EXPERT, 96, 20), (HASTY_EXPERT, 400, 6), (QUICK_EXPERT, 256, 3))
_FINALS = ((EXPERT, 96, 2), (EXPERT, 256, 2))
_SECOND_LOOK = ((EXPERT, 800, 1),)
_FAR_OFF = 3.0
"""While the best of a batch falls this many margins short, only it gets the expert's games, and few of them."""
_TURNS_A_GAME = 150
"""A candidate whose games are longer gets fewer of them."""
_CASUAL_GAMES = 3
"""For each game of a round."""
_PROMISING = 0.6
_SUPPLY_MARGIN = 0.02
_SIZE_WEIGHT = 0.5
_CURE_WEIGHT = 3
"""Among several seats, whatever cures another flaw upsets the balance. That is the easier to restore afterwards."""
_DOUBT = {GREEDY: 1.0, HASTY_EXPERT: 0.6, QUICK_EXPERT: 0.5, EXPERT: 0.0}
"""How far each bot's corrected figures may still be out, in margins."""
_CALIBRATION_PRIOR = 30
"""The games' worth of belief that a cheap bot is not out at all."""
_BEARING = 0.4
"""What is left of a candidate's bearing on another's correction, for each change that only one of them has."""
_LENGTH_MARGIN = 0.08
_SHARE_MARGIN = 0.1
"""Times one game's standard deviation: a share this far inside its limit shows as clear in about 1,000 games."""

Key = tuple[str, Style, int | None, KeyPath]
"""A criterion, on whichever candidate."""


@dataclass(eq=False)
class Candidate:
    layout: Layout
    changes: tuple[Change, ...] = ()
    owned: OwnedKits | None = None
    excused: Collection[KeyPath] = ()
    """The rules that may go unused."""
    played: dict[tuple[str, str | None], Series] = field(default_factory=dict)
    """By bot and rival."""
    tried: bool = False
    """Whether it has had its one chance on fresh seeds."""

    @cached_property
    def disproofs(self) -> list[Finding]:
        """What rules it out with no game played."""
        return game_of(self.layout).prove(self.layout) + (self.owned.shortages(self.layout) if self.owned else [])

    @cached_property
    def pieces(self) -> set[tuple[str, Cell]]:
        return {(placed.piece.face, placed.cell) for placed in game_of(self.layout).table(self.layout).placements}

    @property
    def criteria(self) -> list[Criterion]:
        return [criterion for criterion in criteria_of(self.layout) if criterion.rule not in self.excused]


class Neighbourhood:
    """Every way of changing one original in the given aspects. No set of changes is made twice."""

    def __init__(self, original: Candidate, aspects: Collection[str], rng: random.Random) -> None:
        layout = original.layout
        self._original, self._data, self._rng = original, layout.to_data(), rng
        self._by_aspect: dict[str, list[Change]] = defaultdict(list)
        for change in dict.fromkeys(game_of(layout).designer().changes(layout)):
            if change.aspect in aspects:
                self._by_aspect[change.aspect].append(change)
        self._made: dict[frozenset[Change], Candidate | None] = {frozenset(): original}

    def make(self, changes: Sequence[Change]) -> Candidate | None:
        """None where the changes make the config contradict itself or pass a limit."""
        key = frozenset(changes)
        if key not in self._made:
            self._made[key] = None
            with suppress(ConfigError):
                layout = from_data(changed(self._data, self._original.layout.board.map, changes))
                self._made[key] = Candidate(layout, tuple(changes), self._original.owned, self._original.excused)
        return self._made[key]

    def one_more(self, changes: Sequence[Change], near: Collection[Cell] = ()) -> Iterator[Candidate]:
        """New candidates with these changes and one more: small ones sooner, and those at `near` soonest."""
        queues = [sorted(offers, key=lambda offer: self._lot(offer, near)) for offers in self._by_aspect.values()]
        for offers in zip_longest(*queues):
            for offer in offers:
                if offer is None or any(offer.clashes_with(change) for change in changes):
                    continue
                if frozenset((*changes, offer)) not in self._made and (candidate := self.make((*changes, offer))):
                    yield candidate

    def _lot(self, change: Change, near: Collection[Cell]) -> tuple[bool, float]:
        far = not any(cell in near for cell in change.cells)
        return far, self._rng.expovariate(1) * change.size**_PREFERENCE_FOR_SMALL


class Find(NamedTuple):
    candidate: Candidate
    layout: Layout
    """Fitted to the maker's pieces, if it must be."""
    judgement: Judgement


class Screen:
    def __init__(self, arena: Arena, seed: int, rng: random.Random, turns_each: Limits | None = None) -> None:
        """`turns_each` asks for a length, within what `check` allows."""
        self.arena, self.seed, self._rng, self._turns_each = arena, seed, rng, turns_each
        self._heats_seed = rng.getrandbits(31)
        self._watches_skill = False
        """Skill takes costly games of its own, so it is screened for only once a full check has doubted it."""
        self._errors: dict[str, list[tuple[Candidate, Key, float, int]]] = {}
        """How far out each cheap bot's figures were from the expert's, and over how many games."""
        self._seen_twice: set[Candidate] = set()
        self.known: list[Candidate] = []
        """Those that the expert has played."""
        self.hopefuls: list[Candidate] = []
        """Those, and the others that came through the heats."""

    def shortlist(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """The most promising, best first."""
        survivors = self._halve(candidates, _HEATS)
        self.hopefuls += [survivor for survivor in survivors if survivor not in self.hopefuls]
        if survivors and sum(self._shortfalls(survivors[0], QUICK_EXPERT)) > _FAR_OFF:
            return self._halve(survivors[:1], _FINALS[:1])
        return self._halve(survivors, _FINALS)

    def second_look(self) -> list[Candidate]:
        """The best that was passed over with no finding, after more games: its first few may have been unlucky."""
        for known in sorted(self.known, key=self.score):
            if not (known.tried or known in self._seen_twice or any(gauge.severity for gauge in self.gauges(known))):
                self._seen_twice.add(known)
                return self._halve([known], _SECOND_LOOK)
        return []

    def _halve(self, candidates: Sequence[Candidate], rounds: Iterable[Round]) -> list[Candidate]:
        survivors = list(candidates)
        for bot, games, room in rounds:
            self.play(survivors, bot, games)
            survivors = sorted(survivors, key=lambda survivor: self.score(survivor, bot))[:room]
        return survivors

    def play(self, candidates: Sequence[Candidate], bot: str, games: int) -> None:
        skill = [(bot, "random", games)] * self._watches_skill
        match_ups = ((bot, None, games), (CASUAL, None, _CASUAL_GAMES * games), *skill)
        orders = []
        for candidate in candidates:  # One's games are played together, so that its engine is set up once.
            for player, rival, count in match_ups:
                fresh = Series(candidate.layout, player, self._heats_seed, rival, detail=player == CASUAL)
                orders.append((candidate.played.setdefault((player, rival), fresh), count, count * _TURNS_A_GAME))
        self.arena.play_within(orders)
        if bot == EXPERT:
            self._know(candidates)

    def _know(self, candidates: Sequence[Candidate]) -> None:
        self._errors.clear()
        for group in (self.known, self.hopefuls):
            group += [candidate for candidate in candidates if candidate not in group]

    def calibrate(self, candidates: Sequence[Candidate], games: int) -> None:
        for bot, times in ((GREEDY, 4), (HASTY_EXPERT, 2), (QUICK_EXPERT, 1), (EXPERT, 1)):
            self.play(candidates, bot, games * times)

    def confirm(self, candidate: Candidate, must_print: bool = True) -> Find | None:
        """A full check on a seed that nothing was chosen by. It passes only with no finding and no close call.

        A candidate gets one such chance, if it can be made and every expert figure lies some way inside its limits.
        """
        if candidate.tried or any(_excess(gauge) >= _PROMISING for gauge in self.gauges(candidate)):
            return None
        if candidate.owned:
            layout = candidate.owned.fitted(candidate.layout, self.seed, self.arena)
        else:
            layout = None if must_print and print_findings(candidate.layout) else candidate.layout
        if layout is None:
            return None
        candidate.tried = True
        judgement = judge(candidate.layout, self._rng.getrandbits(31), self.arena, must_meet=candidate.criteria)
        self.learn(candidate, judgement)
        aims = ((self._aimed(gauge.criterion).allowed, gauge.estimate.value) for gauge in judgement.gauges)
        passes = judgement.clearly_sound and all(low <= value <= high for (low, high), value in aims)
        return Find(candidate, layout, judgement) if passes else None

    def learn(self, candidate: Candidate, judgement: Judgement) -> None:
        """Add the games of a full check to what is known."""
        for series in judgement.series.values():
            fresh = replace(series, seed=self._heats_seed)
            candidate.played.setdefault((series.bot, series.rival), fresh).tally += series.tally
        doubted = [gauge.criterion.statistic for gauge in judgement.gauges if not gauge.clearly_sound]
        self._watches_skill |= Statistic.SKILL in doubted
        self._know([candidate])

    def gauges(self, candidate: Candidate, bot: str = EXPERT) -> list[Gauge]:
        """With this bot in the expert's place."""
        keys = {Style.EXPERT: (bot, None), Style.MIXED: (bot, "random"), Style.CASUAL: (CASUAL, None)}
        tallies = {style: candidate.played[key].tally for style, key in keys.items() if key in candidate.played}
        return read_gauges(map(self._aimed, candidate.criteria), tallies)

    def worst_gauge(self, candidate: Candidate) -> Gauge:
        return max(self.gauges(candidate), key=lambda gauge: round(_excess(gauge), 6))  # the first of two alike

    def score(self, candidate: Candidate, bot: str | None = None) -> float:
        """Its shortfall, by the best bot that has played it, plus a little for each change. Less is better."""
        bot = bot or (EXPERT if (EXPERT, None) in candidate.played else QUICK_EXPERT)
        seats, others = self._shortfalls(candidate, bot)
        if (rivals := _rivals(candidate)) > 1:
            others *= _CURE_WEIGHT
        # Each further seat is one more thing to get right, and so earns a change its place more easily.
        return seats + others + _SIZE_WEIGHT * sum(change.size for change in candidate.changes) / rivals

    def _shortfalls(self, candidate: Candidate, bot: str) -> tuple[float, float]:
        """How far it is expected to be from a clear pass, in margins: in the seats' balance, and in all else."""
        corrections, seats, others = self._corrections(candidate, bot), 0.0, 0.0
        for gauge in self.gauges(candidate, bot):
            doubt = 0.0 if gauge.criterion.style is Style.CASUAL else _DOUBT[bot]
            shortfall = _expected_shortfall(gauge, corrections.get(_key(gauge), 0.0), doubt)
            if gauge.criterion.seat is None:
                others += shortfall
            else:
                seats += shortfall
        if candidate.owned and (casual := candidate.played.get((CASUAL, None))):
            others += candidate.owned.uncovered(candidate.layout, casual.tally) / _SUPPLY_MARGIN
        return seats / _rivals(candidate), others

    def _aimed(self, criterion: Criterion) -> Criterion:
        if self._turns_each is None or criterion.statistic is not Statistic.TURNS_EACH:
            return criterion
        (low, high), is_least = self._turns_each, math.isfinite(criterion.allowed.low)
        return replace(criterion, allowed=Limits(low=low) if is_least else Limits(high=high))

    def _corrections(self, candidate: Candidate, bot: str) -> dict[Key, float]:
        if bot not in self._errors:
            self._errors[bot] = [] if bot == EXPERT else list(self._errors_of(bot))
        totals: dict[Key, float] = defaultdict(float)
        weights: dict[Key, float] = defaultdict(lambda: _CALIBRATION_PRIOR)
        bearings = {known: _BEARING ** len({*candidate.changes} ^ {*known.changes}) for known in self.known}
        for known, key, error, games in self._errors[bot]:
            totals[key] += games * bearings[known] * error
            weights[key] += games * bearings[known]
        return {key: total / weights[key] for key, total in totals.items()}

    def _errors_of(self, bot: str) -> Iterator[tuple[Candidate, Key, float, int]]:
        for known in self.known:
            cheap = {_key(gauge): gauge.estimate for gauge in self.gauges(known, bot)}
            for gauge in self.gauges(known):
                if guess := cheap.get(_key(gauge)):
                    error = _scaled(gauge, gauge.estimate.value) - _scaled(gauge, guess.value)
                    yield known, _key(gauge), error, min(gauge.estimate.games, guess.games)


def _rivals(candidate: Candidate) -> int:
    return max(1, len(candidate.layout.players) - 1)


def _key(gauge: Gauge) -> Key:
    return gauge.criterion.code, gauge.criterion.style, gauge.criterion.seat, gauge.criterion.rule


def _scaled(gauge: Gauge, value: float) -> float:
    """Lengths differ by ratios, and shares by points."""
    return math.log(value) if isinstance(gauge.estimate, Mean) else value


def _excesses(gauge: Gauge, correction: float = 0.0) -> Iterator[tuple[float, float]]:
    """For each limit, how far the figure is from a clear pass (1 on it, 0 a safe margin inside it) and that margin."""
    value = _scaled(gauge, gauge.estimate.value) + correction
    for limit, sign in zip(gauge.criterion.allowed, (-1, 1), strict=True):
        if math.isfinite(limit):
            is_length = isinstance(gauge.estimate, Mean)
            margin = _LENGTH_MARGIN if is_length else _SHARE_MARGIN * math.sqrt(limit * (1 - limit))
            yield 1 + sign * (value - _scaled(gauge, limit)) / margin, margin


def _excess(gauge: Gauge) -> float:
    return max(amount for amount, _ in _excesses(gauge))


def _expected_shortfall(gauge: Gauge, correction: float, doubt: float) -> float:
    """The mean of the excess where it is positive, given how uncertain the figure is."""
    estimate, normal, total = gauge.estimate, NormalDist(), 0.0
    for amount, margin in _excesses(gauge, correction):
        spread = math.sqrt(estimate.variance) / estimate.value if isinstance(estimate, Mean) else margin / _SHARE_MARGIN
        deviation = max(math.hypot(spread / math.sqrt(estimate.games) / margin, doubt), 1e-9)
        total += deviation * normal.pdf(amount / deviation) + amount * normal.cdf(amount / deviation)
    return total
