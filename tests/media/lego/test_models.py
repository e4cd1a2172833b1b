"""The model is the whole game, for any map, in colours that were made."""

from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from boardgen.core.board import Cell, Direction
from boardgen.core.errors import ConfigError
from boardgen.core.table import Form
from boardgen.games.loading import bundled_names
from boardgen.media.lego.catalogue import DIE, DISC, DOT, FLOWER, FROG, JUMPER, PLATE, PLATES, STUD, TILES
from boardgen.media.lego.colours import BLACK, BLUE, RED, TAN, WHITE, alike
from boardgen.media.lego.model import Brick, Instance, Lot
from boardgen.media.lego.scheme import is_trail
from boardgen.media.lego.site import Paver, Plot, pave
from tests.media.lego.layouts import STYLES, any_layout, assembled, assert_sound
from tests.support import USAGE, case, layout

CONFIGS = Path(__file__).parents[3] / "configs"


def in_style(config, style):
    return config.model_copy(update={"lego": config.lego.model_copy(update={"style": style})})


def shape(model):
    return tuple((brick.part, brick.pose) for brick in model.bricks)


def copies(assembly):
    return {model.name: count for model, count in assembly.model.sub_models.items()}


@pytest.mark.slow
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("seed", range(18))
def test_any_map_in_any_colours_can_be_built_and_played(seed, style):
    assert_sound(assembled(any_layout(seed, style)))


@pytest.mark.slow
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("name", bundled_names())
def test_bundled_games_can_be_built_and_played(name, style):
    assert_sound(assembled(in_style(layout(name), style)))


@pytest.mark.slow
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("size", ["26x26", "26x2"])
def test_a_large_pond_is_on_tied_baseplates(size, style):
    players = "[{start: A1, home: Z1}, {start: Z2, home: A2}]"
    assembly = assembled(layout(f"game: hoppy-trails\nboard: {{size: {size}}}\nplayers: {players}\nlego: {style}"))
    assert len(assembly.model.steps[0].bricks) > 1
    assert_sound(assembly)


def test_holes_that_meet_at_a_corner_leave_no_brick_afloat():
    assert_sound(assembled(case("corner-touch")))


def test_water_that_ends_on_every_seam_of_a_baseplate_is_tied():
    config = "game: hoppy-trails\nboard: {size: 4x4}\nlego: {baseplate: 16, border: 16}"
    assembly = assembled(layout(config))
    assert assembly.site.pond == Plot(16, 16, 16, 16)
    assert_sound(assembly)


def test_pieces_stand_on_their_spaces_with_north_at_the_back():
    assembly = assembled(layout("hoppy-trails"))
    placed = {entry.model.name: entry for entry in assembly.model.entries if isinstance(entry, Instance)}
    for name, cell in {"frog-1": "D1", "home-1": "D10", "start-2": "G10", "home-2": "G1"}.items():
        x, y, _ = placed[name].pose.position
        assert Cell((x // STUD - 4) // 4, (y // STUD - 4) // 4) == Cell.parse(cell)
    (_, south, _), (_, north, _) = placed["frog-1"].bricks[-1].body
    assert (south + north) / 2 > placed["frog-1"].pose.position[1]  # its nose points home


def test_a_tile_s_markers_are_its_arrows():
    pieces = assembled(layout("game: hoppy-trails\nspinner: [straight, turn, any, left, right]")).pieces
    for piece in filter(is_trail, pieces.table.stock):
        markers = {brick.pose.position[:2]: brick.part for brick in pieces.model(piece).bricks[1:]}
        expected = {Direction.SOUTH: TILES[1, 1]} | dict.fromkeys(piece.arrows, DOT)
        assert markers == {(STUD * way.step[0], STUD * way.step[1]): part for way, part in expected.items()}


def test_every_flower_is_there_and_each_log_has_its_own():
    assembly = assembled(layout("hoppy-trails"))
    assert assembly.model.inventory[Lot(FLOWER, assembly.pieces.scheme.of_face("flower"))] == USAGE["flower"] + 4


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("seed", range(100, 110))
def test_tokens_have_the_config_s_odds_and_differ_only_in_colour(seed, style):
    assembly = assembled(any_layout(seed, style, longest=4))
    pieces = assembly.pieces
    [sides] = (piece.sides for piece in pieces.table.pieces(Form.SPINNER, Form.DIE))
    if pieces.chance != "die":
        assert {side: assembly.model.sub_models[token] for side, token in pieces.bag.items()} == Counter(sides)
    tokens = pieces.bag.values()
    assert len(set(map(shape, tokens))) == 1
    assert len({tuple(brick.colour for brick in token.bricks) for token in tokens}) == len(set(sides))


def test_the_lego_die_repeats_its_faces_evenly():
    assembly = assembled(layout("game: frog-rush\ndie: [1, 4, stork]\nlego: {die: true}"))
    die = assembly.pieces.model(assembly.pieces.table.piece("die"))
    faces = Counter(tuple(sorted(brick.colour for brick in step.bricks)) for step in die.steps[1:])
    assert faces == {(BLUE, WHITE, WHITE, WHITE): 2, (BLUE,) * 4: 2, (RED, RED, WHITE, WHITE): 2}
    assert len({step.bricks[0].pose.up for step in die.steps[1:]}) == 6
    assert assembly.model.inventory[Lot(DIE, BLACK)] == 1
    assert_sound(assembly)


@pytest.mark.parametrize(("die", "chance"), [("[1, 2, 3, 5, 6, stork]", "table"), ("[1, 2, 3, stork]", "bag")])
def test_faces_that_the_lego_die_cannot_show_fall_back(die, chance):
    assert assembled(layout(f"game: frog-rush\ndie: {die}\nlego: {{die: true}}")).pieces.chance == chance


def test_shore_rock_and_bench_rise_from_the_pond():
    stands = assembled(layout("frog-rush")).stands
    heights = [stands[Cell.parse(cell)].position[2] for cell in ("F4", "F3", "F2", "F1")]
    assert heights == sorted(set(heights))


def test_the_nests_have_a_stud_for_every_frog_that_can_be_eaten():
    assembly = assembled(layout("triple-trouble"))
    [(nest, count)] = ((model, count) for model, count in assembly.model.sub_models.items() if model.name == "nest")
    assert nest.inventory[Lot(JUMPER, TAN)] * count >= assembly.pieces.table.trays[0].capacity > 9


@pytest.mark.parametrize("lego", ["scenic", "{frogs: built}", "frugal"])
@pytest.mark.parametrize("theme", ["pond", "space"])
@pytest.mark.parametrize("name", ["frog-rush-four", "four-ways"])
def test_seats_differ_in_shape(name, theme, lego):
    pieces = assembled(layout(f"{(CONFIGS / f'{name}.yaml').read_text()}\ntheme: {theme}\nlego: {lego}")).pieces
    assert len({shape(pieces.model(piece)) for piece in pieces.table.stock if piece.role == "frog"}) == 4


@pytest.mark.parametrize("style", STYLES)
def test_another_layout_needs_the_same_board_and_pieces(style):
    def built(logs, start):
        players = f"[{{start: {start}, home: D10}}, {{start: G10, home: G1}}]"
        return assembled(layout(f"game: hoppy-trails\nboard: {{logs: {logs}}}\nplayers: {players}\nlego: {style}"))

    one, other = built("[C3, C8, H3, H8]", "D1"), built("[A5, E4, E5, J9]", "B1")
    assert one.stands == other.stands
    assert Counter(brick.lot for brick in one.fixed) == Counter(brick.lot for brick in other.fixed)
    assert copies(one)["log"] == 4
    assert not any(brick.colour.role == "flower" for brick in one.fixed)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("name", ["hoppy-trails", "frog-rush"])
def test_each_column_and_row_has_a_marker_in_line_with_it(name, style):
    assembly = assembled(in_style(layout(name), style))
    markers = {brick.pose.position[:2]: brick.colour for brick in assembly.fixed if "ruler" in brick.colour.role}
    west, south = (min(place[axis] for place in markers) for axis in (0, 1))
    for cell, stand in assembly.stands.items():
        x, y, _ = stand.position
        assert (markers[x, south], markers[west, y]) == tuple(map(assembly.pieces.scheme.ruler, cell))
    assert len({assembly.pieces.scheme.ruler(line) for line in range(5)}) == 5


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("name", ["hoppy-trails", "frog-rush", "four-ways"])
def test_a_step_on_the_board_adds_a_few_parts(name, style):
    model = assembled(in_style(layout(name), style)).model
    for step in (step for step in model.steps[1:] if not step.loose):
        assert len(step.entries) <= 12
        assert not step.is_flat or sum(brick.part.area for brick in step.bricks) < 32 * 32 / 2


@pytest.mark.parametrize("style", STYLES)
def test_a_marker_points_to_a_space_of_its_colour(style):
    spaces = "[{name: Slide, cells: [B2], to: B7}, {name: Mud, cells: [E5], turn: miss}]"
    assembly = assembled(layout(f"game: hoppy-trails\nspaces: {spaces}\nlego: {style}"))
    slide, mud = (model for model in assembly.model.sub_models if model.piece and model.piece.special)
    colour, (x, y, z) = slide.bricks[0].colour, assembly.stands[Cell.parse("B7")].position
    assert [brick.colour for brick in assembly.fixed if brick.pose.position == (x, y, z - PLATE)] == [colour]
    assert [brick.pose.position[1] > 0 for brick in slide.bricks if brick.colour != colour] == [True, True]
    assert shape(mud) != shape(slide)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("colour", ["Green", "White", "Black", "Grey"])
def test_a_frog_s_colour_is_not_under_or_beside_it_on_its_start(colour, style):
    players = f"[{{colour: {colour}, start: D1, home: D10}}, {{colour: Red, start: G10, home: G1}}]"
    pieces = assembled(layout(f"game: hoppy-trails\nplayers: {players}\nlego: {style}")).pieces
    start = pieces.model(pieces.table.piece("start", 0)).bricks
    under = [brick for brick in start if brick.pose.position[:2] == (0, 0)][-1]
    beside = [brick for brick in start if sorted(map(abs, brick.pose.position[:2])) == [0, STUD]]
    assert not any(alike(brick.colour, pieces.scheme.families[0]) for brick in (under, *beside))


@pytest.mark.parametrize("name", ["hoppy-trails", "frog-rush"])
def test_another_theme_has_none_of_the_pond_s_creatures_or_plants(name):
    assembly = assembled(layout(f"game: {name}\ntheme: space"))
    assert not {FROG, FLOWER} & {lot.part for lot in assembly.model.inventory}
    assert not {"reeds", "tree", "bush", "toadstool", "park-bench"} & set(copies(assembly))
    assert not any(isinstance(entry, Brick) and entry.part is DISC for entry in assembly.model.entries)
    assert assembly.pieces.scheme.water.name == "Dark Blue"


@pytest.mark.slow
def test_keys_change_the_model():
    def built(keys):
        return assembled(layout(f"game: hoppy-trails\nlego: {{{keys}}}"))

    def plates(assembly):
        return [lot.part for lot in assembly.model.inventory if lot.part in PLATES.values()]

    stock = built("")
    assert {"reeds", "boulder", "park-bench", "tree"} <= set(copies(stock))
    assert "reeds" not in copies(built("scenery: none"))
    assert copies(built("scenery: lush"))["reeds"] > copies(stock)["reeds"]
    assert built("variant: 1").model.bricks != stock.model.bricks == built("variant: 0").model.bricks
    assert [brick.part.length for brick in built("baseplate: 32 × 32").model.steps[0].bricks] == [32] * 4
    assert built("border: 5").site.width > stock.site.width == 48
    assert max(part.length for part in plates(built("largest_plate: 8"))) == 8
    assert any(lot.part is TILES[2, 4] for lot in built("water: smooth").model.inventory)
    assert all(lot.part is not FROG for lot in built("frogs: built").model.inventory)
    assert built("tiles: {turn: Yellow}").pieces.scheme.of_face("turn").name == "Yellow"
    with pytest.raises(ConfigError, match="baseplate"):
        built("baseplate: 20")


def test_the_stock_pond_is_paved_with_few_plates():
    assembly = assembled(layout("hoppy-trails"))
    deck = [brick for brick in assembly.fixed if brick.pose.position[2] == PLATE / 2]
    assert sum(brick.part.length * brick.part.width for brick in deck) == 48 * 48
    assert len(deck) <= 32
    assert all(brick.part.shape == "block" and brick.part.width > 1 for brick in deck)


@pytest.mark.parametrize("seed", range(5))
def test_paving_covers_each_stud_once(seed):
    area = np.random.default_rng(seed).random((9, 7)).repeat(3, 0).repeat(2, 1) < 0.7
    covered = np.zeros(area.shape, int)
    for paver in pave(area, PLATES.values(), RED):
        covered[paver.plot.area] += 1
    assert (covered == area).all()


def test_paving_overlaps_the_seams_beneath():
    beneath = [Paver(PLATES[8, 16], RED, Plot(x, 0, 16, 8)) for x in (0, 16)]
    pavers = pave(np.ones((8, 32), bool), PLATES.values(), RED, beneath)
    assert all(16 not in (paver.plot.x, paver.plot.x + paver.plot.width) for paver in pavers)
