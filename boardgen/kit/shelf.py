"""The bundled games at a glance. Checking them all takes minutes, so their verdicts ship with them."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from boardgen.games import game_of
from boardgen.games.loading import bundled_names, load_bundled
from boardgen.kit.manifest import Manifest
from boardgen.runtime.progress import Progress
from boardgen.runtime.resources import bundled

VERDICTS = bundled("configs") / "verdicts.json"
"""What `check` said of each, as `python -m tools.shelf` wrote it."""


@dataclass(frozen=True)
class ShelfGame:
    name: str
    game: str
    title: str
    players: int
    age: int | None
    minutes: int
    verdict: str
    findings: tuple[str, ...]
    grams: int | None = None
    """Roughly what is left to print, beside the kits that the maker has."""


@dataclass(frozen=True)
class Shelf:
    games: tuple[ShelfGame, ...]

    def to_json(self) -> dict[str, Any]:
        return {"games": [asdict(game) | {"findings": list(game.findings)} for game in self.games]}


def shelf(have: Sequence[Manifest], progress: Progress) -> Shelf:
    checked, names = json.loads(VERDICTS.read_bytes()), bundled_names()
    games = []
    for done, name in enumerate(names):
        layout, said, grams = load_bundled(name), checked[name], None
        if have:
            from boardgen.media.printing.plan.reuse import grams_needed, on_owned_grid

            progress("Planning each game", done, len(names))
            layout = on_owned_grid(layout, have)
            grams = round(grams_needed(layout, game_of(layout).table(layout, said["usage"]), have))
        about = (name, layout.game, layout.title, len(layout.players), layout.age)
        games.append(ShelfGame(*about, said["minutes"], said["verdict"], tuple(said["findings"]), grams))
    return Shelf(tuple(sorted(games, key=lambda game: game.game != "own")))
