"""What a parent may type for a game of one's own: read as meant, or refused with its line, cause and fix."""

import random

import pytest

import boardgen
from boardgen.core.board import Cell, name_runs, parse_cells, straight_run
from boardgen.core.table import Form
from boardgen.games import game_of
from boardgen.games.loading import Source, bundled_names, from_data, read

RACE = """\
game: own
board:
  size: 5x3
  track: [A1:E1, E2, E3:A3]
pieces:
  car: {moves: [{track: roll, onto: any}]}
players: [{name: Mia}, {name: Tom}]
die: [1, 2, 3]
end: {reach: one}
"""
SHELF = [name for name in bundled_names() if boardgen.load(name).game == "own"]


def table_of(config):
    game = boardgen.loads(config) if "\n" in config else boardgen.load(config)
    return game_of(game).table(game)


def stock(config):
    return {piece.name: count for piece, count in table_of(config).stock.items()}


@pytest.mark.parametrize(
    ("old", "new", "line", "cause", "fix"),
    [
        ("onto: any", "ontoo: any", 6, "unknown key", "Did you mean onto?"),
        ("moves:", "mooves:", 6, "unknown key", "Did you mean moves?"),
        ("end:", "ende:", 9, "unknown key", "Did you mean end?"),
        ("E3:A3", "E3:F3", 4, "F3 is off the board", "from A1 to E3"),
        ("E2, E3:A3", "E1:E3", 4, "the track has E1 twice", "one cell on"),
        ("E2, E3:A3", "E2:A3", 4, "not in one row or column", "as at A2"),
        ("  size: 5x3\n", "  size: 5x3\n  blocks: [E2]\n", 5, "E2 is a block", "another cell"),
        ("die: [1, 2, 3]\n", "", 6, "roll needs a die", "die: [1, 2"),
        ("[1, 2, 3]", "6", 8, "not a list of faces", "List every face"),
        ("[1, 2, 3]", "d6", 8, "not a list of faces", "List every face"),
        ("[1, 2, 3]", "[1-6]", 8, "not a whole number", "0 to 12"),
        ("[1, 2, 3]", "[1, 13]", 8, "limit of 0 to 12", "range"),
        ("[1, 2, 3]", "[1, clock]", 8, "has no clock", "ticks: 6"),
        ("[1, 2, 3]", "[1, clok]\nclock: {ticks: 3}", 8, "would not make the clock tick", "as clock"),
        ("[1, 2, 3]", "[1, 2]\nspinner: [1, 2]", 9, "both a die and a spinner", "Keep one"),
        ("onto: any", "when: 4", 6, "no face is 4", "1, 2, 3"),
        ("track: roll, onto: any", "onto: any", 6, "does not say how to move", "step, walk"),
        ("onto: any", "step: 1", 6, "both step and track", "two moves"),
        ("onto: any", "steals: 1", 6, "shares a space", "onto: any"),
        ("onto: any", "chain: true", 6, "chain means nothing", "goes with jump"),
        ("track: roll", "track: far", 6, "not a distance", "or roll"),
        ("track: roll, onto: any", "leap: [0, 0]", 6, "goes nowhere", "knight"),
        ("{name: Mia}", "{name: Mia, reserve: {cart: 1}}", 7, "no kind of piece called cart", "Did you mean car?"),
        ("{name: Mia}", "{name: Mia, reserve: 2}", 7, "each under its name", "{pawn: 4}"),
        ("{name: Mia}", "{name: Mia, reserve: {car: 0}}", 7, "Mia has no pieces", "reserve"),
        ("{name: Mia}", "{name: Mia, pieces: {car: [A1, A1]}}", 7, "are both on A1", "Move one"),
        ("{name: Mia}, ", "", 7, "nobody to beat", "together"),
        ("car: {", "car: {becomes: bus, ", 6, "no kind of piece called bus", "car"),
        ("reach: one", "stuck: loses", 9, "with no die", "passes"),
        ("reach: one", "tokens: gone", 9, "no tokens", "egg"),
        ("end:", "tokens: {egg: {cells: [B1]}, gem: {cells: [B1]}}\nend:", 9, "both on B1", "one token"),
        ("end:", "spaces: [{name: Cave, cells: [B1], draw: true}]\nend:", 9, "no cards to draw", "cards:"),
        ("end:", "spaces: [{name: Cave, cells: [B1], clock: 1}]\nend:", 9, "no clock", "ticks"),
        ("end:", "spaces: [{name: Cave, cells: [B1], flowers: 1}]\nend:", 9, "points, not flowers", "`points`"),
        ("end:", "spaces: [{name: Cave, cells: [B1]}]\nend:", 9, "has no effect", "`forward`"),
        ("end:", "cards: [{forward: 1}]\nend:", 9, "has no text", "text:"),
        ("end:", "cards: [{text: Go, forward: 1, to: A1}]\nend:", 9, "both carry", "Keep one"),
        ("end:", "cards: [{text: A, count: 60}, {text: B, count: 41}]\nend:", 9, "limit of 100", "Lower"),
        ("players:", "".join(f"  k{n}: {{moves: []}}\n" for n in range(6)) + "players:", 5, "limit of 6", "Remove"),
    ],
)
def test_one_slip_gives_one_fault(old, new, line, cause, fix):
    text = RACE.replace(old, new)
    with pytest.raises(boardgen.ConfigError) as refusal:
        boardgen.loads(text)
    (fault,) = refusal.value.faults
    assert (fault.line, cause in fault.cause, fix in fault.fix) == (line, True, True), fault
    half_read = read(Source(text)).layout
    assert game_of(half_read).table(half_read).board.columns == 5  # so that the studio can still draw it


def test_two_players_pieces_on_one_space():
    text = RACE.replace("Mia}", "Mia, pieces: {car: [B1]}}").replace("Tom}", "Tom, pieces: {car: [B1]}}")
    with pytest.raises(boardgen.ConfigError, match=r"line 7.*Tom's car and Mia's car are both on B1"):
        boardgen.loads(text)


def test_a_piece_that_could_never_come_on_is_refused():
    with pytest.raises(boardgen.ConfigError, match="Mia's car starts off the board"):
        boardgen.loads(RACE.replace("track: roll, onto: any", "step: 1"))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[A1:E1, E2, E3:A3]", "a1:e1, e2, e3:a3"),
        ("[A1:E1, E2, E3:A3]", "[A1: E1, E2:E3, D3, C3:A3]"),
        ("track: roll", "Track: Dice"),
        ("[1, 2, 3]", "1, 2, 3"),
        ("end: {reach: one}\n", ""),
        ("reach: one", "reach: 1"),
    ],
)
def test_other_ways_to_say_the_same(old, new):
    assert boardgen.loads(RACE.replace(old, new)) == boardgen.loads(RACE)


def test_a_kind_and_a_face_may_be_spelt_in_another_case():
    text = RACE.replace("Mia}", "Mia, reserve: {Car: 2}}").replace("3]\nend", "Go]\nend")
    game = boardgen.loads(text.replace("track: roll", "track: 1, when: go"))
    assert game.reserve_of(0) == {"car": 2}
    assert game.moves[0].when == ("Go",)


def test_a_range_on_a_track_runs_from_its_first_cell():
    game = boardgen.loads(RACE)
    assert " ".join(map(str, game.track_of(0))) == "A1 B1 C1 D1 E1 E2 E3 D3 C3 B3 A3"
    assert game.goal_of(1) == (Cell.parse("A3"),)


def test_any_path_is_written_as_ranges_that_read_back():
    chance = random.Random(1)
    for _ in range(200):
        path = [Cell(12, 12)]
        for _ in range(chance.randrange(10)):
            path.append(path[-1].moved(*chance.choice([(1, 0), (1, 0), (0, -1), (0, -1), (-1, 0), (1, 1)])))
        assert parse_cells(",".join(name_runs(path)), straight_run) == path


@pytest.mark.parametrize("name", SHELF)
def test_the_shelf_reads_back_from_its_data(name):
    game = boardgen.load(name)
    assert from_data(game.to_data()) == from_data(game.to_data(implied=True)) == game


def test_looks_are_no_part_of_play():
    dressed = RACE.replace("car: {", "car: {art: rocket, form: disc, ") + "age: 5\ncredit: Mia\n"
    assert boardgen.loads(dressed).as_played() == boardgen.loads(RACE).as_played()
    assert boardgen.loads(RACE.replace("onto: any", "onto: empty")).as_played() != boardgen.loads(RACE).as_played()


def test_flipping_discs_are_one_two_sided_heap():
    table = table_of("reversi")
    ((disc, count),) = table.stock.items()
    assert (disc.form, disc.seat, disc.back.seat, count) == (Form.DISC, 0, 1, 64)
    assert sorted(str(placement.cell) for placement in table.placements if placement.flipped) == ["D4", "E5"]


def test_a_crowned_disc_is_turned_over_and_a_crowned_figure_is_exchanged():
    assert {piece.back.role for piece in table_of("draughts").stock} == {"piece:king"}
    figures = boardgen.load("draughts").source.text.replace("form: disc", "form: figure")
    assert stock(figures) == {f"piece-{kind}-{seat}": 12 for kind in ("man", "king") for seat in (1, 2)}


def test_points_are_kept_in_tokens_where_they_can_be_and_else_on_a_track():
    eggs = RACE + "tokens: {egg: {cells: [B1, C1]}}\nspaces: [{name: Nest, cells: [D1], points: 1}]\n"
    assert (stock(eggs)["token-egg"], table_of(eggs).most_points) == (4, 0)
    gems = eggs.replace("C1]}", "C1], points: 5}")
    assert (stock(gems)["token-egg"], table_of(gems).most_points) == (2, 12)


def test_a_makers_word_never_names_a_file_unless_it_is_plain():
    assert set(stock(RACE.replace("car:", '"../Käfer":'))) == {"piece-1-1", "piece-1-2", "die"}
