"""Layouts and guards that tests of every package share."""

import hashlib
import os
from pathlib import Path

import pytest

from boardgen.games.loading import load, loads
from boardgen.runtime.cache import open_store
from boardgen.runtime.resources import cache_dir

FORMAT_1 = Path(__file__).parent / "fixtures" / "format-1"
RELEASE_1_1 = FORMAT_1.with_name("release-1.1")
USAGE = {"straight": 15, "turn": 15, "any": 10, "left": 8, "right": 8, "leap": 18, "flower": 24}

_LONG_NOTE = " ".join(f"On round {number} the youngest player may croak once." for number in range(1, 161))

# Configs that break tools like this one. Each stands for a kind of fault.
CASES = {
    "long-note": f'game: hoppy-trails\nhouse_rules:\n  - "{_LONG_NOTE}"\n',
    "bare-hex": """\
game: hoppy-trails
players:
  - name: Pip
    colour: #C12E1F
    start: D1
    home: D10
  - {name: Moss, start: G10, home: G1}
""",
    "boxed-in": """\
game: hoppy-trails
board: {size: 8x8, logs: [A2, B1]}
players:
  - {name: Pip, start: A1, home: A8}
  - {name: Moss, start: H8, home: H1}
rules: {starting_flowers: 0}
""",
    "colour-never-made": """\
game: frog-rush
players:
  - {name: Blue, colour: Blue, from: south, to: north}
  - {name: Plum, colour: "#7A1F5C", from: north, to: south}
""",
    "corner-touch": """\
game: hoppy-trails
board:
  map: |
    ~~~~....
    ~L~~....
    ~~~~....
    ~~~~~~..
    ..~~.~~~
    ..~~~.~~
    ....~~L~
    ....~~~~
players:
  - {name: Pip, start: A8, home: H2}
  - {name: Moss, start: H1, home: A7}
""",
    "letters": """\
game: hoppy-trails
title: "Żabi staw 🐸 B8O"
players:
  - {name: Βάτραχος, start: D1, home: D10}
  - {name: Квакушка, start: G10, home: G1}
""",
    "markup": """\
game: hoppy-trails
title: "Salt & <b>Pepper</b> {{ 7*7 }} [red]Pond"
players:
  - {name: "=1+1", start: D1, home: D10}
  - {name: "../<i>Moss", start: G10, home: G1}
""",
    "misspelt-keys": """\
game: hoppy-trails
board:
  size: 8x8
  log: [C3, F6]
palyers:
  - {name: Pip, start: C1, home: C8}
  - {name: Moss, start: F8, home: F1}
""",
    "names-like-values": """\
game: hoppy-trails
title: 1.10
players:
  - {name: No, colour: 1E5000, start: D1, home: D10}
  - {name: 007, colour: 008800, start: G10, home: G1}
""",
    "same-key-twice": """\
game: hoppy-trails
rules:
  home_bonus: 5
paper: letter
rules:
  starting_flowers: 2
""",
    "small-bed": """\
game: hoppy-trails
board: {size: 13x11, logs: [C3, K9]}
players:
  - {name: Pip, start: E1, home: E11}
  - {name: Moss, start: I11, home: I1}
printer: {bed: 127x102}
""",
    "typed-loosely": """\
Game: Hoppy Trails
board:
  size: 10 × 10
  logs: c3, c8, h3, h8
grid:
  pitch: 25 mm
  clearance: 0,2
printer: Bambu A1
paper: A4
""",
    "wide-pitch": """\
game: hoppy-trails
grid: {pitch: 50}
printer: bambu-p1s
""",
}


def layout(config):
    """A layout from a bundled name or from YAML text."""
    return loads(config) if ":" in config else load(config)


def case(name):
    return loads(CASES[name], name=name)


def cache_store():
    return open_store(cache_dir("store"))


def hashes(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest() for path in files}


def need(found, what):
    """Skip without an outside tool, except in CI, which installs them all."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
    return found
