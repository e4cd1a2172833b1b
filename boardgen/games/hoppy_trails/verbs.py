"""What the shared engine may ask of Hoppy Trails."""

from boardgen.games.hoppy_trails.heuristic import appeal, hunch, kin, prepare
from boardgen.games.hoppy_trails.rules import census, follow, identify, legal, play, play_any, resolve, trace

__all__ = [
    "appeal",
    "census",
    "follow",
    "hunch",
    "identify",
    "kin",
    "legal",
    "play",
    "play_any",
    "prepare",
    "resolve",
    "trace",
]
