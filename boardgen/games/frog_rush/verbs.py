"""What the shared engine may ask of Frog Rush."""

from boardgen.games.frog_rush.features import features
from boardgen.games.frog_rush.heuristic import move_group, move_score, prepare, rollout_move
from boardgen.games.frog_rush.paths import follow, trace
from boardgen.games.frog_rush.rules import count_used, legal, play, play_any, resolve

__all__ = [
    "count_used",
    "features",
    "follow",
    "legal",
    "move_group",
    "move_score",
    "play",
    "play_any",
    "prepare",
    "resolve",
    "rollout_move",
    "trace",
]
