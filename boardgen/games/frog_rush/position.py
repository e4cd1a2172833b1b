"""Import these from `engine`."""

from boardgen.games.frog_rush.engine import Position as Position
