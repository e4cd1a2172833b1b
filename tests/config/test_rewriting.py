"""What `tune` does to a config's text."""

import json
import random
from dataclasses import replace

import pytest
import tomlkit

from boardgen.config.writing import to_yaml
from boardgen.core.board import Cell, parse_cells
from boardgen.games.loading import from_data, load, loads
from boardgen.games.rewriting import cell_list, with_files_named, write_changes

COMMENTED = """\
# My pond
Game: Hoppy Trails
title: 1.10   # as typed
players:
  # the eldest
  - name: 007
    start: C1  # by the window
    home: C8
  # the youngest
  - {name: No, start: F8, home: F1}   # sits opposite

board:
  size: 8 x 8
  logs:   # keep these apart
    - F6  # far
    - C3  # near
    - C7  # the oak
spinner: [
  straight,  # one
  turn,  # two
  any+flower,  # three
]
printer: Bambu A1 mini
# The end
"""


def comments(text):
    return [line[line.index("#") :] for line in text.splitlines() if "#" in line]


def tuned(text, change, syntax="yaml"):
    old = loads(text, syntax=syntax)
    change(data := old.to_data())
    return write_changes(text, old, from_data(data), syntax)


def with_logs(*logs):
    return lambda data: data.update(board={"size": "8x8", "logs": list(logs)})


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        (with_logs("F6", "B2", "C7"), "- C3", "- B2"),
        (with_logs("F6", "C7"), "    - C3  # near\n", ""),
        (with_logs("F6", "C3", "C7", "A2"), "oak\n", "oak\n    - A2\n"),
        (lambda data: data["spinner"].pop(1), "  turn,  # two\n", ""),
        (lambda data: data["spinner"].__setitem__(0, "left"), "straight,", "left,"),
        (lambda data: data["players"][1].update(flowers=5), "home: F1}", "home: F1, flowers: 5}"),
        (lambda data: data["players"][0].update(start="D1"), "C1  #", "D1  #"),
        (lambda data: data["rules"].update(leaps={"1": 1}), "mini\n", "mini\nrules:\n  leaps: {1: 1}\n"),
        (lambda data: data["printer"].update(preset="ender-3"), "Bambu A1 mini", "ender-3"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_what_was_tuned_changes(change, old, new, line_end):
    assert tuned(COMMENTED.replace("\n", line_end), change) == COMMENTED.replace(old, new).replace("\n", line_end)


def test_a_default_that_would_follow_is_written_out():
    text = tuned("game: hoppy-trails\n", lambda data: data["board"].update(map="~~~~~~~~~~~~\n" * 10))
    assert "size: 12x10" in text and "start: D1" in text and "name" not in text


def _texts():
    data = loads(COMMENTED).to_data()
    rows = "".join(f'    - "{row}"  # row {index}\n' for index, row in enumerate(data["board"]["map"].split()))
    return [
        (COMMENTED, "yaml"),
        ("game: hoppy-trails", "yaml"),
        ("{game: hoppy-trails, board: {size: 9x9}, spinner: 'turn, any'}", "yaml"),
        (f"game: hoppy-trails\nboard:\n  map:\n{rows}", "yaml"),
        (to_yaml(data), "yaml"),
        (json.dumps(data, indent=2), "json"),
        ("# mine\n" + tomlkit.dumps(data), "toml"),
    ]


@pytest.mark.parametrize(("text", "syntax"), _texts(), ids=range(7))
@pytest.mark.parametrize("seed", range(3))
def test_write_changes_reads_back_as_the_new_layout(text, syntax, seed):
    chance = random.Random(seed)
    old = loads(text, syntax=syntax)
    data = old.to_data()
    rows = data["board"]["map"].split()
    rows[4] = "".join(chance.choices("~~L.", k=len(rows[0])))
    data["board"]["map"] = "\n".join(["~" * len(rows[0])] * chance.randrange(2) + rows)
    data["players"][0] |= chance.choice([{}, {"flowers": 4}, {"start": "A1"}])
    data["spinner"] = data["spinner"] + ["left"] * chance.randrange(2)
    data["rules"] |= chance.choice([{}, {"home_bonus": 1}, {"leaps": {"1": 1, "2": 3}}, {"leaps": {}}])
    new = from_data(data)
    edited = write_changes(text, old, new, syntax)
    assert loads(edited, syntax=syntax) == new
    assert comments(edited) == comments(text)
    if syntax == "json":
        assert json.loads(edited)["game"] == "hoppy-trails"


def test_a_copy_elsewhere_names_its_files_anew(tmp_path):
    (tmp_path / "mine.yaml").write_text("")
    (tmp_path / "pond.toml").write_text('game = "frog-rush"\nlanguage = "mine.yaml"  # ours\n')
    source = load(tmp_path / "pond.toml").source
    assert with_files_named(source, lambda file: f"../{file.path.name}") == source.text.replace("mine", "../mine")
    assert with_files_named(replace(source, text='game = "frog-rush"'), str) == 'game = "frog-rush"'


def test_cell_lists_read_back():
    chance = random.Random(0)
    for _ in range(100):
        cells = {Cell(chance.randrange(6), chance.randrange(6)) for _ in range(chance.randrange(40))}
        assert sorted(parse_cells(", ".join(cell_list(cells)))) == sorted(cells)
