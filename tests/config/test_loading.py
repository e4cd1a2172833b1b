import json
import random
import re
from pathlib import Path

import pytest
import tomlkit

import boardgen
from boardgen.config.reading import decode
from boardgen.core.board import Cell
from boardgen.core.errors import ConfigError, InputError
from boardgen.core.table import Scene
from boardgen.games import game_of
from boardgen.games.loading import bundled_names, from_data, load, loads
from boardgen.media.terminal import draw
from tests.support import CASES, case

HOPPY = "game: hoppy-trails\n"
FROG = "game: frog-rush\n"


def faults(text, syntax="yaml"):
    with pytest.raises(ConfigError) as caught:
        loads(text, syntax=syntax)
    return caught.value.faults


def routes(layout):
    return [(str(player.start), str(player.home)) for player in layout.players]


@pytest.mark.parametrize("game", ["hoppy-trails", "frog-rush"])
def test_the_game_alone_is_the_stock_config(game):
    assert loads(f"game: {game}") == load(game)


@pytest.mark.parametrize("name", bundled_names())
def test_toml_and_json_twins_are_the_same_layout(name, tmp_path):
    layout = load(name)
    (tmp_path / "twin.json").write_text(json.dumps(layout.to_data(), indent="\t"))
    (tmp_path / "twin.toml").write_text(tomlkit.dumps(layout.to_data()))
    assert load(tmp_path / "twin.json") == load(tmp_path / "twin.toml") == from_data(layout.to_data()) == layout


def test_mappings_merge_and_lists_are_replaced():
    layout = loads(HOPPY + "rules: {home_bonus: 5, leaps: {}}\nspinner: [any]\ngrid: {pitch: 50}")
    assert (layout.rules.home_bonus, layout.rules.starting_flowers, layout.rules.leaps) == (5, 3, {})
    assert [str(sector) for sector in layout.spinner] == ["any"]
    assert (layout.grid.pocket, layout.grid.clearance, layout.grid.joint_clearance) == (47.4, 0.2, 0.2)


def test_a_custom_pond_has_no_logs_and_reports_its_scaled_starts():
    layout = loads(HOPPY + "board: {size: 7x4}")
    assert layout.board.logs == ()
    assert routes(layout) == [("C1", "C4"), ("E4", "E1")]
    assert "Puddles starts on C1" in layout.notes[0]


def test_placed_starts_avoid_holes_and_logs():
    layout = loads(HOPPY + "board: {size: 10x10, logs: [D1], holes: [A10:J10]}\nplayers: [{}, {}, {}, {}]")
    places = [cell for route in routes(layout) for cell in route]
    assert len(set(places)) == 8
    assert not any(cell == "D1" or cell.endswith("10") for cell in places)
    assert len({player.colour for player in layout.players}) == 4


def test_a_family_starts_on_the_shore_of_its_bank():
    layout = loads(FROG + "players: [{from: West, to: east}, {from: south}, {from: north, start: [B5:B7]}]")
    assert [str(cell) for cell in layout.players[0].start] == ["C4", "C5", "C6", "C7", "C8"]
    assert [player.to for player in layout.players] == ["east", "north", "south"]
    assert len(layout.players[2].start) == 3


def test_same_key_twice():
    (fault,) = faults(CASES["same-key-twice"])
    assert "rules is given twice, on lines 2 and 5" in fault.cause


@pytest.mark.parametrize(
    ("text", "syntax"),
    [
        (HOPPY + "players:\n- colour: red\n  Color: blue\n- {}", "yaml"),
        ('{"game": "frog-rush",\n"paper": "a4",\n"paper": "letter"}', "json"),
        ('game = "frog-rush"\npaper = "a4"\nPaper = "letter"\n', "toml"),
    ],
)
def test_a_repeated_key_in_any_syntax_or_spelling(text, syntax):
    assert "given twice, on lines" in faults(text, syntax)[0].cause


def test_a_repeated_toml_table():
    (fault,) = faults('game = "frog-rush"\n[rules]\nhop_share = true\n[rules]\n', "toml")
    assert fault.line == 4 and "twice" in fault.cause


def test_misspelt_keys():
    found = [(fault.line, fault.fix) for fault in faults(CASES["misspelt-keys"])]
    assert found == [(4, "Did you mean logs?"), (5, "Did you mean players?")]


def test_faults_of_every_stage_come_at_once_with_their_lines():
    found = faults(
        HOPPY
        + "titel: Pond\n"
        + "players:\n"
        + "  - {start: C3, home: D10, colour: rde}\n"
        + "  - {start: K1, home: G1}\n"
        + "spinner: [strait, turn]\n"
        + "grid: {pitch: 70}\n"
    )
    assert [(fault.line, fault.key) for fault in found] == [
        (2, "titel"),
        (4, "players[1].colour"),
        (4, "players[1].start"),
        (5, "players[2].start"),
        (6, "spinner[1]"),
        (7, "grid.pitch"),
    ]
    assert all(fault.fix for fault in found)
    assert found[2].cells == ("C3",)


def test_a_bad_size_raises_no_false_faults_about_cells():
    assert [fault.key for fault in faults(HOPPY + "board: {size: 30x30, logs: [Z20]}")] == ["board.size"]


def test_a_key_that_lost_its_indent_is_sent_to_its_section():
    assert faults(HOPPY + "pitch: 30")[0].fix == "It belongs under `grid`."


def test_toml_faults_have_lines():
    text = 'game = "hoppy-trails"\n[[players]]\nname = "A"\n[[players]]\nstart = "Z1"\n[grid]\npitch = 5\n'
    assert [fault.line for fault in faults(text, "toml")] == [5, 7]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HOPPY + "board: {map: '~~~~', size: 4x1}", "both a map and size"),
        (HOPPY + "board: {size: 4x4, logs: [E1]}", "E1 is off the board"),
        (HOPPY + "board: {size: 4x4, logs: [B2], holes: [B2]}", "B2 is a hole"),
        (HOPPY + "board: {logs: [C3, C3]}", "both on C3"),
        (HOPPY + "board: {map: '~~S~~'}", "'S' has no meaning"),
        (HOPPY + "board: {size: 3x1}", "no room"),
        (HOPPY + "players: [{start: A1, home: A1}, {}]", "both on A1"),
        (HOPPY + "players: [{name: Pip}, {name: Pip}]", "two players are named Pip"),
        (HOPPY + "players: [{}]", "at least 2"),
        (HOPPY + "supply: {log: 3}", "fewer than the 4"),
        (HOPPY + "grid: {pocket: 26}", "wider than the pitch"),
        (HOPPY + "printer: {layer: 0.6}", "cannot lay"),
        (HOPPY + "die: [1]", "unknown key"),
        (HOPPY + "format: 2\nwarp: 9", "made by a newer boardgen"),
        (HOPPY + "language: ../mine.yaml", "cannot be used here"),
        (HOPPY + "title: Pond #1", "part of the text or start a comment"),
        (HOPPY + "title:", "no value"),
        (HOPPY + "rules: {max_turns: '1,000'}", "thousands or a decimal"),
        (HOPPY + "house_rules:\n  - Note: croak first", "one value is needed"),
        (HOPPY + "---\n" + FROG, "second document"),
        (HOPPY + "title: !!python/object/apply:os.getcwd []", "one value is needed"),
        (FROG + "players: [{from: south, to: south}, {}]", "starts at home"),
        (FROG + "players: [{from: sooth}, {}]", "no bank named sooth"),
        (FROG + "board: {stork: D3}", "both on D3"),
        (FROG + "board: {map: '~~~'}", "stock banks do not lie"),
        ("", "`game` is missing"),
        ("- game", "keys and values"),
    ],
)
def test_bad_input_names_its_cause(text, words):
    assert words in faults(text)[0].cause


def test_names_like_values_stay_as_typed():
    layout = case("names-like-values")
    assert layout.title == "1.10"
    assert [(player.name, player.colour.hex) for player in layout.players] == [("No", "#1E5000"), ("007", "#008800")]
    odd = loads(HOPPY + "title: 1:30\nplayers: [{name: null}, {name: 2026-01-02}]")
    assert [odd.title, *(player.name for player in odd.players)] == ["1:30", "null", "2026-01-02"]


def test_a_bare_hex_code_is_a_colour():
    assert case("bare-hex").players[0].colour.hex == "#C12E1F"
    assert loads(HOPPY + "palette: {pond: #112233, log: #445566}").palette.log.hex == "#445566"
    assert "quotes" in faults(HOPPY + "palette:\n  pond: #123\n")[0].fix


def test_text_is_never_mended_as_if_it_were_syntax():
    notes = ["Say, “ribbit”, then hop", "Paint it: #112233", "Score {a: 1,5}"]
    text = HOPPY + f"house_rules:\n  - {notes[0]}\n  - '{notes[1]}'\n  - |\n    {notes[2]}\n"
    assert list(loads(text).house_rules) == notes


@pytest.mark.parametrize(
    "text",
    [
        CASES["typed-loosely"],
        "```yaml\n" + HOPPY + "palette: {pond: Ｃｙａｎ}\n```\n",
        HOPPY + "grid: {clearance: 0,2, pitch: 2,5 cm}",
        HOPPY + "title: “Hoppy Trails”",
        HOPPY + "spinner: Straight, TURN, any + flower, straight, turn flower, any, straight+Flower, turn",
        HOPPY + "rules:\n\tstarting-flowers:\t3.0\n\tSpin First: yes\ngrid:\n",
        HOPPY + "board:\n\xa0\xa0logs:\xa0[c 3, C8; h3, H8]\nlanguage: English\nprinter: {bed: 25.6 x 25.6 cm}",
        HOPPY + "players:\n  - &first {color: mistletoe-green}\n  - {<<: *first, color: bright green}",
    ],
)
def test_loose_typing_gives_the_stock_config(text):
    assert loads(text) == load("hoppy-trails")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, line_end, tmp_path):
    path = tmp_path / "mon étang.yaml"
    path.write_bytes((HOPPY + "title: “Étang: l’été”\n").replace("\n", line_end).encode(encoding))
    layout = load(path)
    assert (layout.title, layout.name) == ("Étang: l’été", "mon étang")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_neither_a_map_nor_a_short_name_is_misread(encoding):
    chance = random.Random(encoding)
    for _ in range(200):
        rows = "".join(f"    {''.join(chance.choices('~~~~.L ', k=12))}\n" for _ in range(chance.randrange(12)))
        title = chance.choice(["Zoë", "Œuf €", "L’étang", "Groß", "10×10", "É"])
        text = f"{HOPPY}kit:\xa0lean\nboard:\n  map: |\n{rows}# {'=' * chance.randrange(60)}\ntitle: {title}"
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("indent", ["  stork", "    ..S~"])
def test_a_stray_tab_beside_a_map(indent):
    stock = load("frog-rush")
    assert loads(stock.source.text.replace(f"\n{indent}", f"\n\t{indent.strip()}", 1)) == stock


def test_json_may_have_comments_and_name_its_schema():
    text = '// mine\n{"$schema": "x.json", "game": "frog-rush", "title": "\\ud83d\\udc38",}'
    assert loads(text, syntax="json").title == "🐸"


@pytest.mark.parametrize("name", bundled_names())
def test_a_map_pasted_from_show(name):
    layout = load(name)
    picture = draw(Scene(game_of(layout).table(layout))).plain
    data = layout.to_data()
    pasted = "".join(f"    {line}\n" for line in picture.splitlines())
    board = "".join(f"  {key}: {json.dumps(value)}\n" for key, value in data.pop("board").items() if key != "map")
    others = "".join(f"{key}: {json.dumps(value)}\n" for key, value in data.items())
    assert loads(f"board:\n  map: |\n{pasted}{board}{others}").board.map == layout.board.map


def test_ragged_rows_end_in_holes_and_the_maker_is_told():
    layout = loads(HOPPY + "board:\n  map: |\n    ~~~~\n    ~L\n    ~~~~\n")
    assert layout.board.holes == (Cell(2, 1), Cell(3, 1))
    assert "rows differ in length" in layout.notes[0]


@pytest.mark.parametrize("rows", [["~~~~", "~ ~~"], ["~~~~", " ~~"], ["2 ~~~~", "3 ~~~~"], ["~~~~", "~x~~"]])
def test_an_unclear_map_is_refused_at_its_row(rows):
    (fault,) = faults(HOPPY + "board:\n  map: |\n" + "".join(f"    {row}\n" for row in rows))
    assert fault.line in (4, 5)
    assert fault.key == "board.map"


def test_a_missing_file_suggests_a_bundled_name():
    with pytest.raises(InputError, match="Did you mean hoppy-trails"):
        load("hoppy-trials")


def test_a_translation_is_found_beside_its_config(tmp_path):
    (tmp_path / "mine.yaml").write_text("")
    (tmp_path / "pond.yaml").write_text(HOPPY + "language: mine.yaml")
    assert load(tmp_path / "pond.yaml").language == str((tmp_path / "mine.yaml").resolve())


def test_no_pattern_repeats_a_group_possessively():
    """Python 3.11.2, which is Debian 12's, matches those wrongly. An atomic group does the same job."""
    sources = Path(boardgen.__file__).parent.rglob("*.py")
    assert [path.name for path in sources if re.search(r"\)[*+?]\+", path.read_text(encoding="utf-8"))] == []
