"""The games, and the way from a config to one of them."""

from boardgen.config.model import Layout
from boardgen.games.base import Game
from boardgen.games.frog_rush.config import FrogRush
from boardgen.games.hoppy_trails.config import HoppyTrails
from boardgen.games.own.config import OwnGame

GAMES = {
    game.name: game
    for game in (
        Game("hoppy-trails", "boardgen.games.hoppy_trails", HoppyTrails, stock="hoppy-trails"),
        Game("frog-rush", "boardgen.games.frog_rush", FrogRush, stock="frog-rush"),
        Game("own", "boardgen.games.own", OwnGame, stock="dino-dash"),
    )
}


def game_of(layout: Layout) -> Game:
    return GAMES[layout.game]
