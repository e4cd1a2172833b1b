"""The playtest: everything that `playtest.pdf` draws and `check` prints."""

import json
import math
import time
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from boardgen.config.model import Layout
from boardgen.core.barriers import connected
from boardgen.core.board import Cell
from boardgen.core.findings import Finding
from boardgen.core.table import Form, Scene, Usage
from boardgen.games import game_of
from boardgen.games.findings import Style
from boardgen.games.supply import COVERAGE, MeasuredUsage, least_supply
from boardgen.playtest import wording
from boardgen.playtest.arena import EXPERT, Arena, Series
from boardgen.playtest.gauges import SURE, is_pure_luck, seat_share
from boardgen.playtest.judge import Judgement, criteria_of, judge
from boardgen.playtest.match import Match
from boardgen.playtest.records import replay_turn
from boardgen.playtest.runner import PlayJob, play_job, shared_engine
from boardgen.playtest.statistics import Share, percentile, share
from boardgen.playtest.tally import Tally, space_names

_SUPPLY_PERCENTILE = 0.99
SELDOM = 0.05
"""A space that is used in a smaller share of games than this, by experts and casual players alike, is dead."""
_SMALLEST_DEAD_REGION = 3

_FORECAST_GAMES = 1500
_CHEAP_RUNG_GAMES, _CHEAP_RUNG_TURNS = 600, 60_000
_EXPERT_RUNG_LOOKS, _EXPERT_RUNG_TURNS = (96, 240), 20_000
_SAMPLE_CANDIDATES, _SNAPSHOTS, _MOST_TURNS_DRAWN = 6, 3, 12
_MOST_SPACES_SHOWN = 8


class Rung(NamedTuple):
    """One bot among weaker ones, over all seats. With no rival, a team of that bot."""

    bot: str
    rival: str | None
    win_share: Share


class Sample(NamedTuple):
    """One expert game, kept whole."""

    record: dict[str, Any]
    scores: list[tuple[int, ...]]
    """At set-up, and after each turn."""
    snapshots: dict[int, Scene]
    """By turn."""


@dataclass(frozen=True)
class Playtest(Judgement):
    layout: Layout
    """It may differ in its names and looks from the one that was played."""
    seed: int
    ladder: tuple[Rung, ...]
    seconds: float

    def for_layout(self, layout: Layout) -> "Playtest":
        return replace(self, layout=layout, criteria=criteria_of(layout))

    @property
    def casual(self) -> Tally:
        return self.series[Style.CASUAL].tally

    @property
    def styles(self) -> dict[Style, Tally]:
        return {Style.EXPERT: self.expert, Style.CASUAL: self.casual}

    @property
    def pure_luck(self) -> bool:
        return is_pure_luck(self.styles.values())

    @property
    def findings(self) -> list[Finding]:
        return wording.findings(self.layout, self.gauges, self.expert.endings["timeout"] / self.expert.games)

    @cached_property
    def usage(self) -> Usage:
        return pieces_needed(self.layout, self.casual, self.expert)

    @property
    def space_names(self) -> dict[str, str]:
        """Each kind of special space by its name, with the one that it has in the tallies."""
        return dict(zip(space_names(self.layout), space_names(self.series[Style.CASUAL].layout), strict=True))

    def space_use(self, tally: Tally) -> dict[str, Share]:
        """The share of games in which each kind of special space made a difference, by its name."""
        return {name: share(tally.space_games[as_played], tally.games) for name, as_played in self.space_names.items()}

    @property
    def idle_spaces(self) -> list[str]:
        """The kinds that never matter."""
        expert, casual = self.space_use(self.expert), self.space_use(self.casual)
        return [name for name in expert if max(expert[name].value, casual[name].value) < SELDOM]

    @property
    def spaces_to_show(self) -> list[str]:
        """The least used kinds, where there are too many for a table."""
        use = self.space_use(self.casual)
        least_used = sorted(use, key=lambda name: use[name].value)[:_MOST_SPACES_SHOWN]
        return [name for name in use if name in least_used]

    def heat(self, tally: Tally) -> dict[Cell, float]:
        """The share of games in which each space was stood on, or its block turned over."""
        cells = game_of(self.layout).designer().cells_in_play(self.layout)
        return {cell: min(1.0, (tally.visits[cell] + tally.turned[cell]) / tally.games) for cell in cells}

    @cached_property
    def _dead(self) -> set[Cell]:
        expert, casual = self.heat(self.expert), self.heat(self.casual)
        return {cell for cell in expert if max(expert[cell], casual[cell]) < SELDOM}

    @property
    def idle_blocks(self) -> list[Cell]:
        placements = game_of(self.layout).table(self.layout).placements
        return sorted(self._dead & {placement.cell for placement in placements if placement.piece.form is Form.BLOCK})

    @property
    def dead_regions(self) -> list[list[Cell]]:
        """The largest first."""
        regions = [sorted(region) for region in connected(self._dead.difference(self.idle_blocks))]
        return sorted((region for region in regions if len(region) >= _SMALLEST_DEAD_REGION), key=len, reverse=True)

    @cached_property
    def sample_record(self) -> dict[str, Any]:
        """Of the first few expert games, the most usual in its ending and its length."""
        job = PlayJob(self.layout, EXPERT, range(_SAMPLE_CANDIDATES), self.seed, detail=False, record=True)
        length, ending = percentile(self.expert.lengths, 0.5), self.expert.endings.most_common(1)[0][0]
        games = map(json.loads, play_job(job).records.splitlines())
        return min(games, key=lambda game: (game["ending"] != ending, abs(len(game["turns"]) - length)))

    @cached_property
    def sample(self) -> Sample:
        match, turns = Match(self.layout), self.sample_record["turns"]
        pauses = {math.ceil(len(turns) * part / _SNAPSHOTS) for part in range(1, _SNAPSHOTS + 1)}
        scores, snapshots = [match.scores], dict[int, Scene]()
        for number, recorded in enumerate(turns, start=1):
            replay_turn(match, recorded)
            scores.append(match.scores)
            if number in pauses:
                since_last = match.turns[max(snapshots, default=0) :][-_MOST_TURNS_DRAWN:]
                arrows = tuple(arrow for turn in since_last for arrow in turn.arrows)
                snapshots[number] = replace(match.scene(), arrows=arrows, highlights=())
        return Sample(self.sample_record, scores, snapshots)


def playtest(layout: Layout, seed: int, arena: Arena) -> Playtest:
    arena.forecast = _FORECAST_GAMES
    shared_engine(layout).get_ready(arena.progress)  # First, so that compiling is not counted as playing time.
    began = time.perf_counter()
    judgement = judge(layout, seed, arena)
    seconds = time.perf_counter() - began
    ladder = _ladder(layout, seed, judgement.series, arena)
    return Playtest(judgement.criteria, judgement.series, layout, seed, ladder, seconds)


def _ladder(layout: Layout, seed: int, played: dict[Style, Series], arena: Arena) -> tuple[Rung, ...]:
    if layout.together:
        careless = Series(layout, "random", seed)
        arena.play_within([(careless, _CHEAP_RUNG_GAMES, _CHEAP_RUNG_TURNS)])
        teams = (careless, played[Style.CASUAL], played[Style.EXPERT])
        return tuple(Rung(team.bot, None, share(team.tally.won, team.tally.games)) for team in teams)
    cheap = [Series(layout, "casual", seed, rival="random"), Series(layout, "greedy", seed, rival="casual")]
    arena.play_within([(series, _CHEAP_RUNG_GAMES, _CHEAP_RUNG_TURNS) for series in cheap])
    top = Series(layout, EXPERT, seed, rival="greedy")
    for games in _EXPERT_RUNG_LOOKS:  # The report asks only whether this step up pays.
        if seat_share(top.tally, 0).interval(SURE).low <= 1 / len(layout.players):
            arena.play_within([(top, games, _EXPERT_RUNG_TURNS)])
    rungs = (*cheap, top, played[Style.MIXED])
    return tuple(Rung(series.bot, series.rival, seat_share(series.tally, 0)) for series in rungs)


def pieces_needed(layout: Layout, casual: Tally, *other_styles: Tally) -> MeasuredUsage:
    """Tiles go by casual games, which lay the most. Nothing can stand in for the rest, and experts may hoard those."""
    tiles = {piece.face for piece in game_of(layout).table(layout).pieces(Form.TILE)}
    styles = [tally.pieces for tally in (casual, *other_styles)]
    most = {
        face: max(counts) if face in tiles else max(percentile(style[face], _SUPPLY_PERCENTILE) for style in styles)
        for face, counts in styles[0].items()
    }
    return least_supply(casual.needs, most, tiles, COVERAGE[layout.kit.preset])
