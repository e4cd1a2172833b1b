"""The maker's spools, and the warnings of colours that cannot be told apart."""

import itertools
import random
import re

import pytest

from boardgen.core.colours import COLOUR_NAMES, DISTINCT, Colour, difference, legible
from boardgen.core.table import Form
from boardgen.games import game_of
from boardgen.games.loading import from_data
from boardgen.media.printing.colouring import colour_warnings
from boardgen.media.printing.plan.kit import plan_kit
from boardgen.media.printing.plan.pieces import name_of
from boardgen.media.printing.spools import with_spools
from boardgen.media.printing.writer import write_print
from tests.media.printing.plates.made_up import having, part
from tests.support import USAGE, layout

FOUR = "printer: {spools: [blue, green, white, brown]}"
FAMILIES = """players:
  - {name: Red, colour: Red, from: south, to: north}
  - {name: Yellow, colour: Yellow, from: west, to: east}
  - {name: Blue, colour: Blue, from: north, to: south}
"""


def printed(text, game="hoppy-trails"):
    chosen = with_spools(layout(f"game: {game}\n{text}"))
    return chosen, game_of(chosen).table(chosen)


def parts_of(chosen, table):
    return {part.name: part for part in plan_kit(table, chosen.grid, chosen.printer, chosen.kit).parts}


@pytest.fixture(scope="module")
def four():
    chosen, table = printed(FOUR)
    return chosen, table, parts_of(chosen, table)


def test_four_spools_keep_the_stock_game_clear_and_near_its_colours(four):
    chosen, table, parts = four
    assert colour_warnings(chosen, table) == []
    assert [table.palette[role].name for role in ("pond", "border", "log")] == ["Blue", "Green", "Brown"]
    assert difference(*(seat.colour.hex for seat in table.seats)) > DISTINCT
    engraved = [part for part in parts.values() if part.kind in ("tile", "spinner", "border")]
    assert all(legible(*part.colours) for part in engraved)
    assert legible(*parts.pop("log").colours)  # which takes a swap of its own
    assert len({(*part.colours, part.swap_height) for part in parts.values() if part.swap_height}) <= 3


def test_the_choice_does_not_depend_on_the_order_of_the_spools(four):
    assert printed("printer: {spools: [brown, white, green, blue]}")[1].palette == four[1].palette


@pytest.mark.slow
@pytest.mark.parametrize(("game", "count"), [("hoppy-trails", 2), ("frog-rush", 3), ("hoppy-trails", 16)])
def test_no_part_or_picture_has_another_colour(game, count):
    names = random.Random(count).sample(COLOUR_NAMES, count)
    chosen, table = printed(f"kit: {{box: true}}\nprinter: {{spools: {names}}}", game)
    used = {colour for part in parts_of(chosen, table).values() for colour in part.colours}
    used |= {*table.palette.values(), *(piece.colour for piece in table.stock), *(seat.colour for seat in table.seats)}
    assert {colour.hex for colour in used} <= {Colour.parse(name).hex for name in names}


def test_a_kit_that_cannot_be_printed_still_has_sheets_in_its_spools():
    _, table = printed("printer: {bed: 60x60, spools: [red, white, black]}\ngrid: {pitch: 60}")
    assert {colour.name for colour in table.palette.values()} == {"Red", "White", "Black"}


def test_a_spool_that_the_config_names_for_a_role_is_kept():
    assert printed(f"{FOUR}\npalette: {{border: brown}}")[1].palette["border"].name == "Brown"


def test_a_player_who_is_named_for_a_colour_takes_the_name_of_the_new_one():
    _, table = printed(FAMILIES + "printer: {spools: [black, white, orange, purple, pink, teal]}", "frog-rush")
    assert [seat.name for seat in table.seats] == [seat.colour.name for seat in table.seats]
    assert len({seat.colour for seat in table.seats}) == len(table.seats)


@pytest.mark.parametrize("game", ["hoppy-trails", "frog-rush"])
@pytest.mark.parametrize("theme", ["pond", "space", "garden"])
def test_the_bundled_colours_need_no_warning(game, theme):
    assert colour_warnings(*printed(f"theme: {theme}", game)) == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("palette: {flower: white}", r"the flowers on the floor of their tray \(White on White\)"),
        ("palette: {tile: white}", r"pictures would vanish.*the trail tiles \(White on White\).*palette.dark"),
        ("palette: {log: cyan}", r"the logs on the board \(Cyan on Cyan\)"),
        ("players: [{name: A, colour: red}, {name: B, colour: '#C23020'}]", "A and B look alike in Red and #C23020"),
        ("printer: {spools: [red]}", "With one spool, every piece is Red.*Puddles and Sprout share a colour"),
        ("printer: {spools: [white, beige]}", "pictures would vanish.*Add a darker or lighter spool"),
    ],
)
def test_what_looks_alike_is_named(text, words):
    assert re.search(words, " ".join(colour_warnings(*printed(text))))


def test_a_pale_tile_shows_the_dark_filament():
    chosen, table = printed("palette: {tile: white, dark: black}")
    assert [colour.name for colour in parts_of(chosen, table)["tile-turn"].colours] == ["Black", "White"]
    assert not any("vanish" in each for each in colour_warnings(chosen, table))


def test_with_too_few_spools_the_players_who_share_one_are_named():
    chosen, table = printed(FAMILIES + "printer: {spools: [black, white]}", "frog-rush")
    warning = next(each for each in colour_warnings(chosen, table) if "share the colour" in each)
    one, other = (seat for seat in table.seats if [each.colour for each in table.seats].count(seat.colour) == 2)
    assert warning.startswith(f"{one.name} and {other.name} share")
    assert len({seat.name for seat in table.seats}) == len(table.seats)


def test_space_is_black_where_black_is_owned_and_a_star_shows_on_its_asteroid():
    wormhole = "spaces: [{name: Wormhole, cells: [B3, F7], to: twin}]"
    chosen, table = printed(f"theme: space\n{wormhole}\nprinter: {{spools: [black, white, yellow, red]}}")
    assert table.palette["pond"].name == "Black"
    asteroid, star = parts_of(chosen, table)["log"].colours
    assert difference(asteroid.hex, star.hex) > DISTINCT
    assert colour_warnings(chosen, table) == []


def test_with_two_spools_a_flower_still_shows_on_its_log():
    log = parts_of(*printed("printer: {spools: [green, white]}"))["log"]
    assert sorted(colour.name for colour in log.colours) == ["Green", "White"]


@pytest.mark.parametrize("spools", ["blue, green, white", "red, black, yellow", "cyan, brown, pink"])
def test_with_three_spools_neither_frog_has_the_pond_s_colour(spools):
    _, table = printed(f"printer: {{spools: [{spools}]}}")
    assert len({table.palette["pond"], *(seat.colour for seat in table.seats)}) == 3


def crowded(spools):
    """Four players with two kinds of piece each, and four kinds of token."""
    moves = [{"place": "anywhere"}]
    config = {
        "game": "own",
        "board": {"size": "5x5"},
        "pieces": {"ant": {"moves": moves, "form": "figure"}, "bee": {"moves": moves, "form": "disc"}},
        "players": [{"name": name, "reserve": {"ant": 1, "bee": 1}} for name in "ABCD"],
        "tokens": {f"crumb{n}": {"cells": [f"A{n}"]} for n in range(1, 5)},
        "printer": {"spools": spools},
    }
    chosen = with_spools(from_data(config))
    return chosen, game_of(chosen).table(chosen)


def test_a_game_of_one_s_own_has_a_spool_for_each_player_and_kind_of_token():
    spools = ["white", "black", "red", "blue", "yellow", "green", "orange", "purple", "pink"]
    chosen, table = crowded(spools)
    colours = [table.palette["pond"], *(seat.colour for seat in table.seats)]
    colours += [token.colour for token in table.pieces(Form.TOKEN)]
    assert sorted(colour.name.lower() for colour in colours) == sorted(spools)
    assert not any("tell" in warning for warning in colour_warnings(chosen, table))


def test_where_the_spools_run_out_the_shapes_differ_and_that_is_said():
    chosen, table = crowded(["black", "white"])
    parts = parts_of(chosen, table)
    for one, other in itertools.combinations(table.stock, 2):
        assert parts[name_of(one)].recipe != parts[name_of(other)].recipe, (one.name, other.name)
    assert re.search(
        "share the colour.*Only their shapes tell apart the crumb", " ".join(colour_warnings(chosen, table))
    )


def test_owned_parts_are_judged_by_the_colours_that_they_have():
    chosen, table = printed("palette: {log: cyan}")
    grid, log = (
        part(kind, kind, (9, 9, 2), (Colour.parse(colour),)) for kind, colour in (("grid", "cyan"), ("log", "brown"))
    )
    assert "the logs on the board" in colour_warnings(chosen, table, [having(grid, 1), log])[0]
    assert colour_warnings(chosen, table, [having(grid, 1), having(log, 1)]) == []


@pytest.mark.cad
@pytest.mark.parametrize("spools", ["blue, green, white", "red, black, yellow"])
def test_a_lean_ring_for_three_from_three_spools_takes_six_plates(spools, tmp_path):
    chosen, _ = printed(
        "kit: lean\nboard: {size: 9x9, holes: [D4:F6], logs: [E8, B5, H5]}\n"
        "players: [{start: A1, home: I9}, {start: I1, home: A9}, {start: E9, home: E1}]\n"
        f"printer: {{preset: prusa-mk4, spools: [{spools}]}}"
    )
    assert (
        write_print(chosen, game_of(chosen).table(chosen, USAGE), tmp_path, workers=1).manifest["cost"]["plates"] <= 6
    )
