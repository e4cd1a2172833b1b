"""What the stock kits cost on a Bambu A1, and what a second layout adds: `python -m benchmarks.cost [FOLDER]`.

The kits are kept in FOLDER, if one is given.
"""

import sys
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.harness import report
from boardgen.games.loading import from_data, load
from boardgen.kit.edition import Edition
from boardgen.kit.verdict import Verdict, check
from boardgen.media.printing.make import Modeller
from boardgen.media.printing.writer import write_print

_A1 = {"preset": "bambu-a1"}
KITS: dict[str, dict[str, Any]] = {
    "default": {"printer": _A1},
    "four spools": {"printer": _A1 | {"spools": ["Blue", "Green", "White", "Brown"]}},
    "lean": {"printer": _A1 | {"spools": ["Green"]}, "kit": "lean"},
    "box": {"printer": _A1, "kit": {"box": True}},
}
_FIGURES = ("grams", "hours", "plates", "swaps")
_LIMITS = {"default": (300, 18, 9, 6), "four spools": (300, 18, 6, 3), "lean": (170, 11, 3, 0)}
_LOGS = ["C3", "C8", "H3", "H8"]
_SECOND = {
    "two more logs": ({"size": "10x10", "logs": [*_LOGS, "E5", "F6"]}, 0.1),
    "two more columns": ({"size": "12x10", "logs": _LOGS}, 0.3),
}


def built(verdict: Verdict, folder: Path, modeller: Modeller, *have: dict[str, Any]) -> dict[str, Any]:
    printed = Edition(verdict, have=have).printed
    return write_print(printed.layout, printed.table, folder, have=have, modeller=modeller).manifest


def main(folder: Path, modeller: Modeller) -> None:
    kits, stock = {}, {game: load(game) for game in ("hoppy-trails", "frog-rush")}
    for game, layout in stock.items():
        verdict = check(layout)
        for name, keys in KITS.items():
            variant = verdict.for_layout(from_data(layout.to_data() | keys))
            kits[game, name] = kit = built(variant, folder / game / name, modeller)
            limits = _LIMITS.get(name, ()) if game == "hoppy-trails" else ()
            for figure, limit in zip(_FIGURES, limits or [None] * len(_FIGURES), strict=True):
                report(f"{game}, {name}: {figure}", kit["cost"][figure], at_most=limit)
        report(f"{game}: minutes of the trial", kits[game, "default"]["trial"]["minutes"], at_most=60)
    first = kits["hoppy-trails", "default"]
    for name, (board, share) in _SECOND.items():
        layout = from_data(stock["hoppy-trails"].to_data() | KITS["default"] | {"board": board})
        grams = built(check(layout), folder / name, modeller, first)["cost"]["grams"]
        report(f"{name} / the first kit", grams / first["cost"]["grams"], at_most=share, detail=f"{grams:.0f} g")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, Modeller() as shared:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch), shared)
