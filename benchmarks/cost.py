"""What kits cost on a Bambu A1, alone and beside the stock Hoppy Trails kit: `python -m benchmarks.cost [FOLDER]`.

The kits are kept in FOLDER, if one is given.
"""

import sys
import tempfile
from pathlib import Path
from typing import Any

import boardgen
from benchmarks.harness import report
from boardgen.config.model import Layout
from boardgen.core.table import Form, Usage
from boardgen.games import game_of
from boardgen.games.loading import bundled_names, from_data, load
from boardgen.media.printing.make import Modeller
from boardgen.media.printing.plan.reuse import grams_needed, owned_supply
from boardgen.media.printing.spools import with_spools
from boardgen.media.printing.writer import write_print

Manifest = dict[str, Any]

_A1 = {"preset": "bambu-a1"}
KITS: dict[str, dict[str, Any]] = {
    "default": {"printer": _A1},
    "four spools": {"printer": _A1 | {"spools": ["Blue", "Green", "White", "Brown"]}},
    "lean": {"printer": _A1 | {"spools": ["Green"]}, "kit": "lean"},
    "box": {"printer": _A1, "kit": {"box": True}},
}
_FIGURES = ("grams", "hours", "plates", "swaps")
_LIMITS = {"default": (300, 18, 9, 6), "four spools": (300, 18, 6, 4), "lean": (170, 11, 3, 0)}
_AN_EVENING, _FEW_PIECES = (60, 4), 24
_LOGS = ["C3", "C8", "H3", "H8"]
_SECOND = {
    "two more logs": ({"size": "10x10", "logs": [*_LOGS, "E5", "F6"]}, 0.1),
    "two more columns": ({"size": "12x10", "logs": _LOGS}, 0.3),
}


class Costs:
    def __init__(self, folder: Path, modeller: Modeller) -> None:
        self._folder, self._modeller = folder, modeller
        self.worst_guess = 0.0
        """By how much `grams_needed` has been out, as a share."""

    def built(self, name: str, layout: Layout, usage: Usage, limits: tuple[int, ...], *have: Manifest) -> Manifest:
        usage = owned_supply(layout, usage, have)
        layout = with_spools(layout, have)
        table = game_of(layout).table(layout, usage)
        manifest = write_print(layout, table, self._folder / name, have=have, modeller=self._modeller).manifest
        for figure, limit in zip(_FIGURES, (*limits, *[None] * len(_FIGURES)), strict=False):
            report(f"{name}: {figure}", manifest["cost"][figure], at_most=limit)
        self.worst_guess = max(self.worst_guess, abs(grams_needed(layout, table, have) / manifest["cost"]["grams"] - 1))
        return {"title": layout.title, **manifest}


def changed(layout: Layout, keys: dict[str, Any]) -> Layout:
    return from_data(layout.to_data() | keys)


def main(costs: Costs) -> None:
    kits = {}
    for game in ("hoppy-trails", "frog-rush"):
        verdict = boardgen.check(load(game))
        for name, keys in KITS.items():
            layout, limits = changed(load(game), keys), _LIMITS.get(name, ()) if game == "hoppy-trails" else ()
            kits[game, name] = costs.built(f"{game}, {name}", layout, verdict.for_layout(layout).usage, limits)
        report(f"{game}: minutes of the trial", kits[game, "default"]["trial"]["minutes"], at_most=60)
    first = kits["hoppy-trails", "default"]
    for name, (board, share) in _SECOND.items():
        layout = changed(load("hoppy-trails"), KITS["default"] | {"board": board})
        grams = costs.built(name, layout, boardgen.check(layout).usage, (), first)["cost"]["grams"]
        report(f"{name} / the first kit", grams / first["cost"]["grams"], at_most=share)
    for name in [
        "frog-rush",
        "frog-rush-three",
        "frog-rush-four",
        *(name for name in bundled_names() if load(name).game == "own"),
    ]:
        layout = changed(load(name), KITS["default"])
        table = game_of(layout).table(layout)
        pieces = sum(table.stock[piece] for piece in table.pieces(Form.FIGURE, Form.DISC))
        limits = _AN_EVENING if table.tracks or pieces <= _FEW_PIECES else ()
        if name != "frog-rush":
            costs.built(f"{name}, alone", layout, {}, ())
        costs.built(f"{name}, on the owned grid", layout, {}, limits, first)
    report("the worst error of the weight without CAD", costs.worst_guess, at_most=0.1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, Modeller() as shared:
        main(Costs(Path(sys.argv[1] if sys.argv[1:] else scratch), shared))
