import json
import random

import pytest
import tomlkit

from boardgen.config.edit import REMOVE, rewrite, to_yaml
from boardgen.games.loading import bundled_names, from_data, load, loads, write_changes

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
    - C3  # first
    - F6
printer: Bambu A1 mini
# The end
"""


def comments(text):
    return [line[line.index("#") :] for line in text.splitlines() if "#" in line]


def test_only_the_changed_value_changes():
    assert rewrite(COMMENTED, {("players", 0, "start"): "D1"}) == COMMENTED.replace("C1 ", "D1 ")
    assert rewrite(COMMENTED, {("board", "logs"): ["B3", "F6"]}) == COMMENTED.replace("C3", "B3")


@pytest.mark.parametrize(
    ("changes", "read", "expected"),
    [
        ({("players", 1, "flowers"): 5}, lambda layout: layout.flowers_of(1), 5),
        ({("players", 0, "flowers"): 0}, lambda layout: layout.flowers_of(0), 0),
        ({("players", 2): {"name": "a: b"}}, lambda layout: layout.players[2].name, "a: b"),
        ({("players", 0, "name"): REMOVE}, lambda layout: layout.players[0].name, "Puddles"),
        ({("players", 1, "name"): REMOVE}, lambda layout: layout.players[1].name, "Sprout"),
        ({("rules", "leaps"): {"2": 1}}, lambda layout: layout.rules.leaps, {2: 1}),
        ({("printer", "layer"): 0.1}, lambda layout: (layout.printer.bed, layout.printer.layer), ((180, 180), 0.1)),
        ({("board", "logs"): ["C3", "F6", "A4"]}, lambda layout: len(layout.board.logs), 3),
        ({("palette", "pond"): "#112233"}, lambda layout: layout.palette.pond.hex, "#112233"),
    ],
)
def test_a_change_takes_and_the_comments_stay(changes, read, expected):
    edited = rewrite(COMMENTED, changes)
    assert read(loads(edited)) == expected
    assert [comment for comment in comments(edited) if "112233" not in comment] == comments(COMMENTED)


def test_a_map_is_written_as_a_block():
    rows = "~~~~~~~~\n" * 8
    edited = rewrite(COMMENTED, {("board", "map"): rows, ("board", "size"): REMOVE, ("board", "logs"): REMOVE})
    assert "  map: |\n    ~~~~~~~~\n" in edited
    assert str(loads(rewrite(edited, {("board", "map"): "L" + rows[1:]})).board.logs[0]) == "A8"


@pytest.mark.parametrize("name", bundled_names())
def test_to_yaml_reads_back(name):
    assert loads(to_yaml(load(name).to_data())) == load(name)


def _texts():
    data = loads(COMMENTED).to_data()
    return [
        (COMMENTED, "yaml"),
        ("game: hoppy-trails", "yaml"),
        ("{game: hoppy-trails, board: {size: 9x9}}", "yaml"),
        (to_yaml(data), "yaml"),
        (json.dumps(data, indent=2), "json"),
        ("# mine\n" + tomlkit.dumps(data), "toml"),
    ]


@pytest.mark.parametrize(("text", "syntax"), _texts())
@pytest.mark.parametrize("seed", range(8))
def test_write_changes_reads_back_as_the_new_layout(text, syntax, seed):
    chance = random.Random(seed)
    old = loads(text, syntax=syntax)
    data = old.to_data()
    rows = data["board"]["map"].split()
    rows[chance.randrange(2, 6)] = "".join(chance.choices("~~L.", k=len(rows[0])))
    data["board"]["map"] = "\n".join(rows + ["~" * len(rows[0])] * chance.randrange(2))
    data["players"][0] |= chance.choice([{}, {"flowers": 4}, {"start": "A1"}])
    data["players"][1] |= {"start": f"A{len(rows)}"} if chance.random() < 0.5 else {}
    data["spinner"] = data["spinner"][: chance.randrange(5, 9)]
    data["rules"] |= chance.choice([{}, {"home_bonus": 1}, {"leaps": {"1": 1, "2": 3}}, {"leaps": {}}])
    new = from_data(data)
    edited = write_changes(text, old, new, syntax)
    assert loads(edited, syntax=syntax) == new
    assert set(comments(edited)) >= set(comments(text)) - {"# first"}
    if syntax == "json":
        assert json.loads(edited)["game"] == "hoppy-trails"
