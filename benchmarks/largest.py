"""The largest config that each game allows must check and build: `python -m benchmarks.largest`."""

import json
import tempfile
from pathlib import Path

from benchmarks.harness import BOARDGEN, against_import, compile_everything, only_compiled_code, run

_TILES = ("straight", "turn", "any", "left", "right")
_NAMES = [{"name": f"{'Wilhelmina ' * 4:.39}{seat}"} for seat in range(4)]
_ROUTES = [{"from": start, "to": home} for start, home in ("ad", "bc", "cb", "da")]
_SHARED = {"title": f"{'The Great Pond ' * 6:.80}", "grid": {"pitch": 60}, "house_rules": ["word " * 200] * 200}
LARGEST = {
    "hoppy-trails": {
        "board": {"size": "26x26", "logs": [f"{column}{row}" for column in "CFILORUX" for row in range(3, 25, 3)]},
        "players": _NAMES,
        "spinner": ([tile + flower for tile in _TILES for flower in ("", "+flower")] * 3)[:24],
        "rules": {
            "max_turns": 10_000,
            "starting_flowers": 99,
            "leaps": {far: min(99, 4 * far) for far in range(1, 26)},
        },
        "supply": dict.fromkeys((*_TILES, "leap", "flower"), 500),
    },
    "frog-rush": {
        "board": {
            "map": [mark * 26 for mark in f"BRS{'~' * 20}SRB"],
            "banks": {"a": ["A1:L3"], "b": ["O1:Z3"], "c": ["A24:L26"], "d": ["O24:Z26"]},
        },
        "players": [name | route for name, route in zip(_NAMES, _ROUTES, strict=True)],
        "die": [1, 2, 3, 4, 5, 6, "leapfrog", "stork"] * 3,
        "rules": {"max_turns": 10_000, "hop_share": True, "stork_escape": True},
    },
}


def main() -> None:
    compile_everything()
    for game, keys in LARGEST.items():
        with tempfile.TemporaryDirectory() as name:
            config = Path(name, "largest.json")
            config.write_text(json.dumps({"game": game} | _SHARED | keys))
            build = [*BOARDGEN, "build", config, "-o", Path(name, "kit"), "--force"]
            against_import(f"check and build the largest {game}", [run(build, only_compiled_code(Path(name)))])


if __name__ == "__main__":
    main()
