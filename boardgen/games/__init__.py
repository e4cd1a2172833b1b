"""The games, what each gives to the rest of boardgen, and the way from a config to one of them."""

import importlib
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from boardgen.config.model import Layout
from boardgen.core.findings import Finding
from boardgen.core.table import Table, Usage
from boardgen.games.frog_rush.config import FrogRush
from boardgen.games.hoppy_trails.config import HoppyTrails
from boardgen.games.own.config import OwnGame

if TYPE_CHECKING:
    from boardgen.core.rulebook import Rulebook
    from boardgen.engine.interface import Engine
    from boardgen.games.designer import Designer
    from boardgen.games.editing import Editor
    from boardgen.games.narrator import Narrator


@dataclass(frozen=True)
class Game:
    """A game is a folder of modules with fixed names. Each loads on first use, so that `show` needs no Numba."""

    name: str
    package: str
    layout_type: type[Layout]
    stock: str
    """The bundled config that `new` and `invent` start from."""

    def table(self, layout: Layout, usage: Usage | None = None) -> Table:
        """The set-up game. Without `usage`, there is one of each loose piece, which is enough to draw it."""
        return self._module("table").table(layout, usage or {})

    def prove(self, layout: Layout) -> list[Finding]:
        """What can be proved wrong without playing."""
        return self._module("proof").prove(layout)

    def engine(self, layout: Layout) -> "Engine":
        """The compiled rules, set to this layout."""
        return self._module("engine").engine(layout)

    def rulebook(self, layout: Layout, usage: Usage | None = None) -> "Rulebook":
        return self._module("rulebook").rulebook(layout, self.table(layout, usage))

    def narrator(self, layout: Layout) -> "Narrator":
        """What the studio says while a game is played."""
        return self._module("narrator").narrator(layout, self.table(layout))

    def designer(self) -> "Designer":
        """The changes that `tune` may try, and the drafts that `invent` starts from."""
        return self._module("designer").DESIGNER

    def editor(self) -> "Editor":
        """What the studio can paint and drag."""
        return self._module("editing").EDITOR

    def _module(self, name: str) -> Any:
        return importlib.import_module(f"{self.package}.{name}")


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
