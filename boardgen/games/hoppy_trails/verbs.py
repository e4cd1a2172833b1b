"""What the shared engine may ask of Hoppy Trails."""

from boardgen.games.hoppy_trails.heuristic import move_group, move_score, prepare, rollout_move
from boardgen.games.hoppy_trails.rules import count_used, follow, identify, legal, play, play_any, resolve, trace

__all__ = [
    "count_used",
    "follow",
    "identify",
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
