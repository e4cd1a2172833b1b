"""The playtest report: everything that `playtest.pdf` draws and `check --json` prints."""

import time
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from boardgen.config.model import Layout
from boardgen.config.sections.spaces import Space
from boardgen.core.barriers import connected
from boardgen.core.board import Cell, Terrain
from boardgen.core.findings import Finding
from boardgen.core.table import Kind, Usage
from boardgen.games import game_of
from boardgen.games.supply import COVERAGE, least_supply
from boardgen.playtest import gauges, wording
from boardgen.playtest.arena import EXPERT, Arena, Series
from boardgen.playtest.judge import MOST_GAMES, MOST_TURNS, USUAL_GAMES, Judgement, judge
from boardgen.playtest.sample import Sample, sample_game
from boardgen.playtest.statistics import Estimate, percentile, share
from boardgen.playtest.tally import Tally

SUPPLY_PERCENTILE = 0.99
SMALLEST_DEAD_REGION = 3

_CHEAP_RUNG_GAMES, _CHEAP_RUNG_TURNS = 600, 60_000
_EXPERT_RUNG_GAMES, _EXPERT_RUNG_TURNS = 240, 20_000


@dataclass(frozen=True)
class Rung:
    """One bot among weaker ones, over all seats."""

    bot: str
    rival: str
    win_share: Estimate


@dataclass(frozen=True)
class Playtest:
    layout: Layout
    seed: int
    judgement: Judgement
    ladder: tuple[Rung, ...]
    seconds: float

    @property
    def expert(self) -> Tally:
        return self.judgement.experts.tally

    @property
    def casual(self) -> Tally:
        return self.judgement.casual.tally

    @property
    def findings(self) -> list[Finding]:
        return self.judgement.findings_for(self.layout)

    @property
    def styles(self) -> dict[str, Tally]:
        return {"expert": self.expert, "casual": self.casual}

    @property
    def close_calls(self) -> tuple[wording.CloseCall, ...]:
        return tuple(wording.close_calls(self.layout, self.judgement.gauges))

    @cached_property
    def usage(self) -> Usage:
        return pieces_needed(self.layout, self.casual, self.expert)

    def space_use(self, tally: Tally) -> dict[str, Estimate]:
        """The share of games in which each kind of special space made a difference, by its name."""
        return {
            space.name: share(tally.space_games[played.name], tally.games)
            for space, played in zip(self.layout.spaces, self.judgement.experts.layout.spaces, strict=True)
        }

    @property
    def idle_spaces(self) -> list[str]:
        """The kinds that never matter."""
        expert, casual = self.space_use(self.expert), self.space_use(self.casual)
        return [name for name in expert if max(expert[name].value, casual[name].value) < gauges.SELDOM]

    def heat(self, tally: Tally) -> dict[Cell, float]:
        """The share of games in which each space was stood on, or each log turned over."""
        return {
            cell: min(1.0, (tally.logs_turned if terrain is Terrain.LOG else tally.visits)[cell] / tally.games)
            for cell, terrain in self.layout.board.map.spaces.items()
        }

    @cached_property
    def _dead(self) -> list[Cell]:
        expert, casual = self.heat(self.expert), self.heat(self.casual)
        return [cell for cell in expert if max(expert[cell], casual[cell]) < gauges.SELDOM]

    @property
    def idle_logs(self) -> list[Cell]:
        return sorted(cell for cell in self._dead if self.layout.board.map.spaces[cell] is Terrain.LOG)

    @property
    def dead_regions(self) -> list[list[Cell]]:
        """The largest first."""
        regions = connected(set(self._dead).difference(self.idle_logs))
        return sorted(
            (sorted(region) for region in regions if len(region) >= SMALLEST_DEAD_REGION), key=len, reverse=True
        )

    @cached_property
    def sample(self) -> Sample:
        return sample_game(self.layout, self.seed, self.expert)

    def to_json(self) -> dict[str, Any]:
        """Holds no timing, so the same seed gives the same document."""
        return {
            "budget": {"games": MOST_GAMES, "turns": MOST_TURNS},
            "seconds_a_turn": gauges.SECONDS_A_TURN,
            **{style: self._style_json(tally) for style, tally in self.styles.items()},
            "skill_ladder": [
                {"bot": rung.bot, "against": rung.rival, "games": rung.win_share.games}
                | {"win_share": rung.win_share.value, "win_share_interval": list(rung.win_share.interval())}
                for rung in self.ladder
            ],
            "dead_regions": [list(map(str, region)) for region in self.dead_regions],
            "idle_logs": list(map(str, self.idle_logs)),
            "spaces": [self._space_json(space) for space in self.judgement.experts.layout.spaces],
            "pieces_needed": dict(self.usage),
            "sample_game": self.sample.record,
        }

    def _space_json(self, space: Space) -> dict[str, Any]:
        use = {
            style: {
                "share_of_games": tally.space_games[space.name] / tally.games,
                "uses_a_game": tally.space_turns[space.name] / tally.games,
            }
            for style, tally in self.styles.items()
        }
        return {
            "name": space.name,
            "cells": list(map(str, space.cells)),
            "matters": space.name not in self.idle_spaces,
        } | use

    def _style_json(self, tally: Tally) -> dict[str, Any]:
        return tally.to_json() | {
            "minutes": gauges.minutes(tally.mean_turns),
            "usual_turns": list(gauges.usual_turns(tally)),
            "home_rate": gauges.home_rate(tally).value,
            "sit_out_rate": gauges.sit_out_rate(tally).value,
            "first_home_loses": gauges.first_home_loses(tally).value if tally.first_home else None,
            "mean_lead_changes": gauges.lead_changes(tally).value,
            "heat": {str(cell): heat for cell, heat in self.heat(tally).items()},
        }


def playtest(layout: Layout, seed: int, arena: Arena) -> Playtest:
    arena.forecast = USUAL_GAMES + _EXPERT_RUNG_GAMES
    game_of(layout).engine(layout).kernels(arena.progress)  # First, so that compiling is not counted as playing time.
    began = time.perf_counter()
    judgement = judge(layout, seed, arena)
    seconds = time.perf_counter() - began

    cheap = [Series(layout, "casual", seed, rival="random"), Series(layout, "greedy", seed, rival="casual")]
    arena.play_within(cheap, _CHEAP_RUNG_GAMES, _CHEAP_RUNG_TURNS)
    top = Series(layout, EXPERT, seed, rival="greedy")
    arena.play_within([top], _EXPERT_RUNG_GAMES, _EXPERT_RUNG_TURNS)
    ladder = tuple(Rung(series.bot, series.rival or "", series.win_share) for series in (*cheap, top, judgement.skill))
    return Playtest(layout, seed, judgement, ladder, seconds)


def pieces_needed(layout: Layout, casual: Tally, *other_styles: Tally) -> Usage:
    """Tiles go by casual games, which lay the most. Nothing can stand in for the rest, and experts may hoard those."""
    tiles = {piece.face for piece in game_of(layout).table(layout).pieces(Kind.TRAIL)}
    styles = [tally.pieces for tally in (casual, *other_styles)]
    most = {
        face: max(counts) if face in tiles else max(percentile(each[face], SUPPLY_PERCENTILE) for each in styles)
        for face, counts in styles[0].items()
    }
    return least_supply(casual.needs, most, tiles, COVERAGE[layout.kit.preset])
