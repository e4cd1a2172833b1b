"""Import these from `engine`."""

from boardgen.games.hoppy_trails.engine import Position as Position
from boardgen.games.hoppy_trails.engine import Tile as Tile
