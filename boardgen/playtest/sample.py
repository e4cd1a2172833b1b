"""One expert game, kept whole for the report."""

import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from boardgen.config.model import Layout
from boardgen.core.table import Scene
from boardgen.playtest.arena import EXPERT
from boardgen.playtest.match import Match
from boardgen.playtest.runner import PlayJob, play_many
from boardgen.playtest.statistics import percentile
from boardgen.playtest.tally import Tally

_CANDIDATES = 6
_SNAPSHOTS = 3
_MOST_TURNS_DRAWN = 12


class Snapshot(NamedTuple):
    turn: int
    scene: Scene


@dataclass(frozen=True)
class Sample:
    record: dict[str, Any]
    scores: list[tuple[int, ...]]
    """At set-up, and after each turn."""
    snapshots: list[Snapshot]


def sample_game(layout: Layout, seed: int, experts: Tally) -> Sample:
    """Of the first few games in the tally, the most usual in its ending and its length."""
    jobs = [PlayJob(layout, (EXPERT,) * experts.players, range(game, game + 1), seed) for game in range(_CANDIDATES)]
    games = play_many(jobs, workers=1)
    usual_length, usual_ending = percentile(experts.lengths, 0.5), experts.endings.most_common(1)[0][0]
    chosen = min(
        range(_CANDIDATES), key=lambda i: (-games[i].endings[usual_ending], abs(games[i].turns - usual_length))
    )
    pauses = {math.ceil(games[chosen].turns * part / _SNAPSHOTS) for part in range(1, _SNAPSHOTS + 1)}

    match = Match(layout, seed=seed, game=chosen)
    scores, snapshots = [tuple(match.scores)], [Snapshot(0, match.scene())]
    while match.outcome is None:
        match.play_turn(EXPERT)
        scores.append(tuple(match.scores))
        if len(match.turns) in pauses:
            turns = match.turns[snapshots[-1].turn :][-_MOST_TURNS_DRAWN:]
            arrows = tuple(arrow for turn in turns for arrow in turn.arrows)
            snapshots.append(Snapshot(len(match.turns), replace(match.scene(), arrows=arrows, highlights=())))
    return Sample(match.record(), scores, snapshots[1:])
