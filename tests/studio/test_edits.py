import json
import random

import pytest
import tomlkit

from boardgen.core.board import Cell, Terrain, parse_cells
from boardgen.games import GAMES
from boardgen.games.loading import bundled_names, load, loads
from tests.studio.support import BANKS, POND, STOCK_GAMES
from tests.support import CASES, layout


@pytest.fixture
def draft(client):
    def send(text, *edits, syntax="yaml"):
        answer = {"text": text}
        for edit in edits or [None]:
            response = client.post("/api/draft", json={"text": answer["text"], "syntax": syntax, "edit": edit})
            assert response.status_code == 200, (response.text, answer["text"], edit)
            answer = response.json()
        return answer

    return send


def paint(tool, cells, erase=False):
    return {"action": "paint", "tool": tool, "cells": [str(cell) for cell in parse_cells(cells)], "erase": erase}


def move(tool, source, target):
    return {"action": "move", "tool": tool, "source": source, "target": target}


def resize(columns, rows):
    return {"action": "resize", "columns": columns, "rows": rows}


def at(action, *key, **rest):
    return {"action": action, "key": key, **rest}


def labels(answer, cell):
    return [piece["label"] for piece in answer["sketch"]["board"]["pieces"] if piece["cell"] == cell]


def test_a_moat_has_no_route_until_it_is_bridged(draft):
    moat = draft(POND, paint("hole", "A2:D3"))
    assert {finding["code"] for finding in moat["findings"]} == {"no-route"}
    assert moat["text"] == POND.replace("players:", "  holes: [A2:D3]\nplayers:")
    assert draft(moat["text"], paint("pond", "B2:C3"))["findings"] == []


def test_a_drag_changes_one_word(draft):
    assert draft(POND, move("players[1].home", "A5", "B5"))["text"] == POND.replace("home: A5", "home: B5")
    assert draft(BANKS, move("board.stork", "B3", "A2"))["text"] == BANKS.replace("stork: B3", "stork: A2")


def test_a_map_stays_a_map(draft):
    assert draft(BANKS, paint("rock", "A3"))["text"] == BANKS.replace("~~~\n    ~~~\n    ~~~", "~~~\n    R~~\n    ~~~")


def test_defaults_outlive_an_edit_beside_them(draft):
    stock = layout("hoppy-trails")
    assert loads(draft("game: hoppy-trails", resize(11, 10))["text"]).board.logs == stock.board.logs
    moved = loads(draft("game: hoppy-trails", move("players[2].start", "G10", "A1"))["text"])
    assert [(player.name, str(player.start)) for player in moved.players] == [("Puddles", "D1"), ("Sprout", "A1")]
    assert loads(draft("game: hoppy-trails", at("set", "rules", "leaps", "2", value=5))["text"]).rules.leaps == {
        1: 1,
        2: 5,
    }
    assert loads(draft("game: hoppy-trails", at("remove", "rules", "leaps", "1"))["text"]).rules.leaps == {2: 2}


def test_a_log_can_be_dragged(draft):
    answer = draft(POND, paint("log", "B2"), move("log", "B2", "C3"))
    assert loads(answer["text"]).board.logs == (Cell.parse("C3"),)


def test_a_hole_leaves_its_bank(draft):
    banks = loads(draft("game: frog-rush", paint("hole", "F1"))["text"]).board.banks
    assert {name: len(cells) for name, cells in banks.items()} == {"south": 8, "north": 9, "west": 9, "east": 9}


def test_banks_are_painted_made_and_renamed(draft):
    answer = draft(
        BANKS,
        paint("board.banks.south", "B2"),
        paint("board.banks.south", "B1", erase=True),
        paint("board.banks.bank 3", "A3"),
        paint("board.banks.bank 3", "A4"),
        at("rename", "board", "banks", "north", name="far side"),
    )
    edited = loads(answer["text"])
    banks = {name: sorted(map(str, cells)) for name, cells in edited.board.banks.items()}
    assert banks == {"south": ["A1", "B2", "C1"], "bank 3": ["A3", "A4"], "far side": ["A5", "B5", "C5"]}
    assert edited.players[0].to == edited.players[1].from_ == "far side"
    assert "# nearest the window" in answer["text"]


def test_frogs_are_added_moved_and_removed(draft):
    frogs = "players[1].start"
    answer = draft(BANKS, paint(frogs, "B2"), move(frogs, "A1", "A2"), paint(frogs, "C1", erase=True))
    assert sorted(map(str, loads(answer["text"]).players[0].start)) == ["A2", "B2"]


def test_shrinking_brings_the_pieces_in(draft):
    small = loads(draft(POND, resize(3, 4))["text"])
    assert [str(cell) for player in small.players for cell in (player.start, player.home)] == ["A1", "A4", "C4", "C1"]


@pytest.mark.parametrize("game", STOCK_GAMES)
@pytest.mark.parametrize("spelt_out", [True, False])
def test_players_can_be_added_and_removed_without_a_fault(draft, game, spelt_out):
    text = load(game).source.text if spelt_out else f"game: {game}\n"
    four = draft(text, at("add", "players"), at("add", "players"))
    assert len(loads(four["text"]).players) == 4
    assert loads(draft(four["text"], at("remove", "players", 3), at("remove", "players", 2))["text"]) == loads(text)


@pytest.mark.parametrize(
    ("text", "edit", "mend"),
    [
        (POND, paint("hole", "A1"), move("players[1].start", "A1", "B1")),
        (POND, paint("log", "A5"), paint("pond", "A5")),
        (POND, move("players[1].start", "A1", "D1"), paint("players[1].start", "B1")),
        (POND, at("set", "players", 0, "home", value="Q20"), paint("players[1].home", "B5")),
        (POND, at("set", "players", 0, "home", value="nowhere"), paint("players[1].home", "B5")),
        (BANKS, paint("pond", "A1:C1"), paint("shore", "B1")),
        (BANKS, paint("board.banks.north", "A5:C5", erase=True), paint("board.banks.north", "A5:C5")),
        (BANKS, at("set", "players", 0, "to", value="moon"), at("remove", "players", 0, "to")),
    ],
)
def test_a_fault_is_mended_on_the_board(draft, text, edit, mend):
    faulty = draft(text, edit)
    assert faulty["faults"] and faulty["fingerprint"] is None
    assert draft(faulty["text"], mend)["faults"] == []


def test_a_typo_hides_no_more_than_itself(draft):
    typos = draft(POND.replace("players:", "  logs: [B2, oops]\nspinner: [left, sideways, any]\nplayers:"))
    assert len(typos["faults"]) == 2
    assert labels(typos, "B2") == ["log"]
    chance = typos["sketch"]["chance"]
    assert [side and chance["options"][side]["value"] for side in chance["sides"]] == ["left", None, "any"]

    smudged = draft(BANKS.replace("SBS", "S?S"))
    assert smudged["sketch"]["board"]["rows"] == 5
    assert draft(smudged["text"], paint("bench", "B5"))["text"] == BANKS


@pytest.mark.parametrize("text", ["", "[", "- a list", "game: chess", "game: [a]", "format: 2\ngame: frog-rush"])
def test_unreadable_text_is_a_fault_and_is_left_alone(draft, text):
    answer = draft(text, paint("hole", "A1"))
    assert answer["faults"] and answer["sketch"] is None
    assert answer["text"] == text


@pytest.mark.parametrize(
    "text", [*CASES.values(), *(load(name).source.text for name in bundled_names())], ids=[*CASES, *bundled_names()]
)
def test_every_known_config_can_be_painted(draft, text):
    assert "B3" not in draft(text, paint("hole", "B3"))["sketch"]["board"]["spaces"]


@pytest.mark.parametrize(("syntax", "write"), [("json", json.dumps), ("toml", tomlkit.dumps)])
@pytest.mark.parametrize("text", [POND, BANKS], ids=STOCK_GAMES)
def test_toml_and_json_are_edited_as_they_are(draft, text, syntax, write):
    edits = paint("hole", "B2"), at("set", "grid", "pitch", value=30), at("set", "players", 1, "name", value="No")
    twin = draft(write(loads(text).to_data()), *edits, syntax=syntax)
    assert loads(twin["text"], syntax=syntax) == loads(draft(text, *edits)["text"])


@pytest.mark.parametrize(
    "edit",
    [
        paint("stork", "A1"),
        {**paint("hole", "A1"), "cells": ["AA99"]},
        resize(27, 1),
        paint("hole", "A1:D5"),
        at("set", "players", 9, "name", value="Pip"),
        at("set", "title", "deeper", value=1),
        at("set", "grid", 0, value=1),
        at("add", "title"),
        at("rename", "rules", "leaps", "1", name="2"),
        at("rename", "grid", "pitch", name="pocket"),
        {"action": "explode"},
    ],
)
def test_a_senseless_edit_is_refused_with_a_message(client, edit):
    response = client.post("/api/draft", json={"text": POND, "edit": edit})
    assert response.status_code == 422
    assert response.json()["error"]


OWN_GAMES = ("dino-dash", "fox-and-hounds", "reversi")
LISTS = """\
game: hoppy-trails
board:
  size: 8x8
  logs:
    - G6   # far
    - B3   # near
players:
  # she asked for this colour
  - name: Ida   # eldest
    colour: &hers Purple
  - {name: Joe}
spinner: [
  turn,   # one
  turn,   # two
  any,    # three
]
rules:
  # three was too few
  home_bonus: 6  # six
palette: {flower: *hers}
printer: ender-3 # the club's
"""
ROWS = 'game: hoppy-trails\nboard:\n  map:\n    - "~~~~"  # top\n    - "~L~~"  # oak\n    - "~~~~"  # bottom\n'
SPACED = "game: hoppy-trails\nboard:\n  map: |\n    ~ ~ ~ ~\n    ~ l ~ ~\n    ~ ~ ~ ~\n"
SHOWN = "game: hoppy-trails\nboard:\n  map: |\n       A  B  C\n    2  ~A ~  ~2\n    1  ~1 ~  ~B\n"
ALONE = "game: hoppy-trails\nplayers:\n  # by herself\n  - name: Ida  # eldest\n    start: B1\n"
NOTED = "game: frog-rush\nboard:\n  banks:\n    south: [F1, D3:H3]  # door\n    north: [F11, D9:H9]  # fence\n"
FAMILIES = "game: frog-rush\nplayers:\n  - {name: Ida}\n  - {name: Joe}\n"
TOML = 'game = "hoppy-trails"\nprinter = "ender-3"  # ours\n[board]\nmap = """\n~~~~\n~~~~\n"""\n'
JSON = '{\n  "game": "hoppy-trails",\n  "rules": {\n    "home_bonus": 5,\n    "log_flowers": 2\n  }\n}\n'
SLIPS = {"yaml": "grid: {pitch: 5, colr: 1}\n", "toml": "[grid]\npitch = 5\n", "json": ""}


@pytest.mark.parametrize(
    ("text", "edit", "replacements"),
    [
        (LISTS, at("set", "spinner", 1, value="left"), {"turn,   # two": "left,   # two"}),
        (LISTS, at("set", "spinner", value=["turn", "left", "any"]), {"turn,   # two": "left,   # two"}),
        (LISTS, at("remove", "spinner", 0), {"  turn,   # one\n": ""}),
        (LISTS, at("set", "spinner", value=["turn", "turn"]), {"  any,    # three\n": ""}),
        (LISTS, at("add", "spinner", value="left"), {"three\n]": "three\n  left,\n]"}),
        (LISTS, paint("log", "B2"), {"# near\n": "# near\n    - B2\n"}),
        (LISTS, move("log", "G6", "A2"), {"G6": "A2"}),
        (LISTS, paint("pond", "G6"), {"    - G6   # far\n": ""}),
        (LISTS, at("remove", "rules", "home_bonus"), {"  home_bonus: 6  # six\n": ""}),
        (LISTS, at("set", "players", 0, "colour", value="Teal"), {"Purple": "Teal"}),
        (LISTS, at("remove", "players", 0, "colour"), {"    colour: &hers Purple\n": "", "*hers": "Purple"}),
        (LISTS, at("set", "printer", "preset", value="prusa-mk4"), {"ender-3": "prusa-mk4"}),
        (
            LISTS,
            at("set", "printer", "layer", value=0.1),
            {" ender-3 # the club's": " # the club's\n  preset: ender-3\n  layer: 0.1"},
        ),
        (LISTS.replace("players", "palyers"), paint("players[2].home", "A1"), {"Joe": "Joe, home: A1"}),
        (LISTS.replace("B3 ", "oops "), paint("log", "B2"), {"# near\n": "# near\n    - B2\n"}),
        (LISTS.replace("turn,   # one", "trun,   # one"), at("remove", "spinner", 2), {"  any,    # three\n": ""}),
        (ROWS, paint("log", "C2"), {"~L~~": "~LL~"}),
        (ROWS, resize(4, 4), {"map:\n": 'map:\n    - "~~~~"\n'}),
        (ROWS, resize(3, 2), {'    - "~~~~"  # top\n': "", '~"  #': '"  #'}),
        (SPACED, paint("hole", "D2"), {"l ~ ~": "l ~ ."}),
        (SPACED, resize(5, 3), {"~\n": "~ ~\n"}),
        (SHOWN, paint("log", "B1"), {"~1 ~ ": "~1 L "}),
        (ALONE, at("add", "players"), {"B1\n": "B1\n  - name: Sprout\n"}),
        (NOTED, at("rename", "board", "banks", "south", name="South"), {"south": "South"}),
        (NOTED, paint("board.banks.north", "F10"), {"H9]": "H9, F10]"}),
        (BANKS, at("rename", "board", "banks", "south", name="beach"), {"south": "beach"}),
        (
            BANKS.replace("A1:C1", "A1-C1"),
            at("set", "board", "banks", "bank 3", value=[]),
            {"C5]\n": "C5]\n    bank 3: []\n"},
        ),
        (POND + "rules: {leaps: {1: 100}}\n", at("set", "rules", "leaps", "2", value=2), {"100": "100, 2: 2"}),
        (POND + "rules:\n  leaps:\n    1: 1\n", at("remove", "rules", "leaps", "1"), {"\n    1: 1": " {}"}),
        (FAMILIES, at("add", "players"), {"Joe}\n": "Joe, from: north}\n  - {name: Blue, from: west, to: east}\n"}),
        (TOML, at("set", "printer", "preset", value="prusa-mk4"), {"ender-3": "prusa-mk4"}),
        (TOML, at("set", "printer", "layer", value=0.1), {'"ender-3"': '{preset = "ender-3", layer = 0.1}'}),
        (TOML, paint("log", "B2"), {'"\n~~~~': '"\n~L~~'}),
        (JSON, at("remove", "rules", "log_flowers"), {',\n    "log_flowers": 2': ""}),
    ],
)
@pytest.mark.parametrize("faulty", [False, True])
def test_only_what_was_asked_for_changes(draft, text, edit, replacements, faulty):
    syntax = {TOML: "toml", JSON: "json"}.get(text, "yaml")
    slip = SLIPS[syntax] * faulty
    text = expected = (slip + text if syntax == "yaml" else text + slip).replace(
        '"home_bonus', '"bonus' if faulty else '"home_bonus'
    )
    for old, new in replacements.items():
        assert old in expected
        expected = expected.replace(old, new)
    assert draft(text, edit, syntax=syntax)["text"] == expected


def test_those_who_stay_keep_their_seats(draft):
    three = draft("game: hoppy-trails\n", at("add", "players"))["text"]
    left = loads(draft(three, at("remove", "players", 0))["text"])
    assert left.to_data()["players"] == loads(three).to_data()["players"][1:]


@pytest.mark.parametrize(
    ("text", "key", "typed", "entries"),
    [
        (BANKS.replace("A1:C1", "A1-C1"), "board.banks.south", "A1-C1", ("board.banks", ["south", "north"])),
        (POND + "rules: {leaps: {1: 100, 3: 1}}", "rules.leaps.1", "100", ("rules.leaps", ["1", "3"])),
        (POND + "house_rules:\n- Note: hop\n- Sing", "house_rules[1]", "Note: hop", ("house_rules", [0, 1])),
        (POND + "printer: {spools: [Red, Bloo]}", "printer.spools[2]", "Bloo", ("printer.spools", [0, 1])),
        (POND.replace("home: D1", "home: far"), "players[2].home", "far", ("players", [0, 1])),
    ],
)
def test_a_faulty_field_stays_in_the_form(draft, text, key, typed, entries):
    answer = draft(text)
    assert [fault["key"] for fault in answer["faults"]] == [key]
    assert answer["sketch"]["typed"][key] == typed
    assert answer["sketch"]["entries"][entries[0]] == entries[1]


@pytest.mark.parametrize("game", STOCK_GAMES)
def test_special_spaces_are_dragged_painted_and_led_elsewhere(draft, game):
    slide, trap = {"name": "Slide", "cells": ["E5"], "to": "G7"}, {"name": "Trap", "cells": ["G5"], "turn": "miss"}
    answer = draft(f"game: {game}\n", at("add", "spaces", value=slide), at("add", "spaces", value=trap))
    edits = move("spaces[2].cells", "G5", "D4"), paint("spaces[2].cells", "H4"), paint("spaces[1].to", "E7")
    moved = loads(draft(answer["text"], *edits)["text"]).spaces
    assert (list(map(str, moved[1].cells)), str(moved[0].to)) == (["D4", "H4"], "E7")


def test_a_picture_is_sent_once(client, draft):
    known = list(draft(POND)["sketch"]["pictures"])
    recoloured = POND.replace("name: Pip", "name: Pip, colour: Purple")
    sketch = client.post("/api/draft", json={"text": recoloured, "known": known}).json()["sketch"]
    new = {piece["label"] for piece in sketch["board"]["pieces"] if piece["picture"] in sketch["pictures"]}
    assert new == {"Pip's Start", "Pip's Home", "Pip's frog"}


def random_edit(chance, sketch):
    board = sketch["board"]
    cells = [str(Cell(chance.randrange(board["columns"]), chance.randrange(board["rows"]))) for _ in range(2)]
    movable = [piece for piece in board["pieces"] if piece["tool"]]
    seat = chance.choice(sketch["entries"]["players"] or [0])
    return chance.choice(
        [
            *[paint(chance.choice(sketch["tools"])["id"], ",".join(cells), chance.random() < 0.3)] * 5,
            *[move(piece["tool"], piece["cell"], cells[0]) for piece in chance.sample(movable, min(2, len(movable)))],
            resize(chance.randint(2, 7), chance.randint(2, 7)),
            at("add", "players"),
            at("remove", "players", seat),
            at(
                "set",
                "players",
                seat,
                chance.choice(["name", "colour", "goal" if sketch["game"] == "own" else "start"]),
                value=chance.choice(["?", "Red", "B2"]),
            ),
        ]
    )


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "text",
    [POND, BANKS, *(f"# bare\ngame: {game}\n" for game in GAMES), *(load(name).source.text for name in OWN_GAMES)],
    ids=range(8),
)
def test_random_edits_keep_the_board_editable_and_do_what_they_say(client, draft, text, seed):
    chance, answer = random.Random(seed), draft(text)
    terrains = {terrain.name.lower() for terrain in Terrain}
    for _ in range(30):
        edit = random_edit(chance, answer["sketch"])
        response = client.post("/api/draft", json={"text": answer["text"], "edit": edit})
        if response.json().get("error") == "A board needs at least one space." or (
            response.is_error and not answer["sketch"]["entries"]["players"]
        ):
            continue
        assert response.is_success, (response.text, answer["text"], edit)
        answer = response.json()
        board = answer["sketch"]["board"]
        if edit["action"] == "paint" and edit["tool"] in (*terrains, "hole"):
            assert {board["spaces"].get(cell, "hole") for cell in edit["cells"]} == {edit["tool"]}
        if edit["action"] == "resize":
            assert (board["columns"], board["rows"]) == (edit["columns"], edit["rows"])
        assert text.splitlines()[0] in answer["text"]
