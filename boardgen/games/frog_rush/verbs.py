"""What the shared engine may ask of Frog Rush."""

from boardgen.games.frog_rush.heuristic import appeal, hunch, kin, prepare
from boardgen.games.frog_rush.paths import follow, trace
from boardgen.games.frog_rush.rules import census, legal, play, play_any, resolve

__all__ = ["appeal", "census", "follow", "hunch", "kin", "legal", "play", "play_any", "prepare", "resolve", "trace"]
