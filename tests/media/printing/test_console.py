"""Another game on the grid that a maker has printed."""

import numpy as np
import pytest

from boardgen.core.board import parse_cells
from boardgen.games import game_of
from boardgen.games.loading import load
from boardgen.media.printing.inlay_sheet import inlay_sheet
from boardgen.media.printing.plan.reuse import grams_needed, on_owned_grid
from boardgen.media.printing.plates.grouping import plan_plates
from boardgen.media.printing.plates.plate import Cost
from boardgen.media.render.pdf import page_images, page_texts
from tests.media.printing.own_games import shelf
from tests.media.printing.physical import Kit, carrying_faults, joint_faults, pressing_faults
from tests.media.printing.test_own import RACE, cell_of
from tests.media.printing.test_reuse import lacking, manifest, plan, pond, stock
from tests.support import layout

BOARD = ("grid", "border", "scenery")
CROWD = """\
game: own
board: {size: 6x6}
pieces: {knight: {moves: [{step: roll, onto: either}]}}
players: [{pieces: {knight: [A1:F2]}}, {pieces: {knight: [A5:F6]}}]
die: [1, 2, 3]
"""
BUSY_RACE = """\
game: own
board: {size: 8x3, track: [A1:H1, H2, H3:A3]}
pieces: {dino: {moves: [{track: roll, onto: any}]}}
players: [{reserve: {dino: 2}}, {reserve: {dino: 2}}, {reserve: {dino: 2}}, {reserve: {dino: 2}}]
die: [1, 2, 3, 4, 5, clock]
tokens: {egg: {cells: [B1:D1]}, gem: {cells: [B3:D3], points: 3}}
spaces: [{name: Pit, cells: [F1], points: -1}]
clock: {name: volcano, ticks: 8}
"""


def places(parts):
    board = [part for part in parts if part["kind"] in BOARD]
    return sorted((part["job"]["face"], place) for part in board for place in part["placements"])


@pytest.mark.parametrize("name", shelf())
def test_a_game_from_the_shelf_leaves_the_grid_and_its_frame_as_they_are(name):
    written = manifest(load(name), stock())
    assert places(written["parts"]) == places(stock()["parts"])
    assert not any(part["to_print"] for part in written["parts"] if part["kind"] in (*BOARD, "inlay", "marker"))
    table = game_of(load(name)).table(load(name))
    if sum(count for piece, count in table.stock.items() if piece.seat is not None) <= 24:
        assert grams_needed(load(name), table, [stock()]) <= 60


@pytest.mark.cad
@pytest.mark.parametrize(
    "config",
    [CROWD, BUSY_RACE, "frog-rush", "frog-rush-four"],
    ids=["24 figures", "busy race", "frog rush", "for four"],
)
def test_the_costliest_games_take_an_evening(config):
    chosen = layout(config)
    lacked = {part.kind for part in plan(chosen, stock()).parts if part.to_print}
    kit = Kit.made(chosen, game_of(chosen).table(chosen), lacked, [stock()])
    cost = Cost(plan_plates(kit.parts, chosen.printer))
    assert (cost.grams <= 60, cost.minutes <= 240) == (True, True), cost.to_json()


def test_spare_tiles_show_where_the_board_ends_and_each_space_of_the_track_has_paper():
    planned = plan(layout(RACE), stock())
    (fence,) = [part for part in planned.parts if part.kind == "tile"]
    assert sorted(map(cell_of, fence.placements)) == sorted(parse_cells("A4:E4, E1:E3"))
    assert fence.to_print == 0
    assert all(place[2, 2] == -1 for place in fence.placements)
    assert sorted(inlay.cell for inlay in planned.paper) == sorted(parse_cells("A1:D1, D2, A3:C3"))
    assert "lay 8 spare tiles face down" in "".join(planned.reuse)


def test_a_small_pond_that_needs_the_tiles_itself_is_fenced_with_paper():
    small = pond("board: {size: 5x5}\nplayers: [{start: A1, home: A5}, {start: E5, home: E1}]")
    assert lacking(small, stock()) == {}
    assert sorted(inlay.cell for inlay in plan(small, stock()).paper) == sorted(parse_cells("A6:F6, F1:F5"))


def test_frog_rush_adds_two_strips_for_the_spaces_that_overhang_and_keeps_its_coordinates():
    parts = manifest(load("frog-rush"), stock())["parts"]
    assert {part["kind"] for part in parts if part["to_print"]} == {"grid", "frog", "stork", "die"}
    assert sum(part["to_print"] for part in parts if part["kind"] == "grid") == 2
    kept = places([part for part in parts if not part["to_print"]])
    assert all(place in places(stock()["parts"]) for place in kept)
    assert all(any(f"name-{name} " in face for face, _ in kept) for name in ("A", "F", "1", "10"))


@pytest.mark.cad
@pytest.mark.parametrize("name", ["frog-rush", "heron-island"])
def test_the_strips_hook_on_to_the_owned_grid_and_are_held(name):
    chosen = load(name)
    kit = Kit.made(chosen, game_of(chosen).table(chosen), ("grid", "border"), [stock()])
    assert joint_faults(kit) + carrying_faults(kit) + pressing_faults(kit) == []


def test_a_player_for_whom_the_frame_has_no_tray_is_told():
    notes = [note for note in plan(layout(BUSY_RACE), stock()).reuse if "no tray" in note]
    assert [note.split(":")[0] for note in notes] == [
        f"The frame has no tray for {player.name}" for player in layout(BUSY_RACE).players[2:]
    ]


def test_the_frame_is_pictured_as_it_was_printed():
    four = "players: [{start: A1, home: A9}, {start: J10, home: J2}, {start: A5, home: J6}, {start: J5, home: A6}]"
    space = pond(f"theme: space\n{four}")
    printed = manifest(space)

    def frame(parts):
        untitled = (part.recipe for part in parts if part.kind in BOARD and part.job.title is None)
        return [(slab.outline, slab.pictures) for slab in untitled]

    for have in (printed, manifest(layout(RACE), printed)):
        parts = plan(load("tic-tac-toe"), have).parts
        assert frame(parts) == frame(plan(space).parts)
        assert [part.job.title for part in parts if part.job.title] == [space.title]


def test_a_kit_for_the_console_vouches_for_it():
    race = manifest(layout(RACE), stock())
    assert set(lacking(load("tic-tac-toe"), race)) == set(lacking(load("tic-tac-toe"), stock()))
    whole_grid = manifest(load("snakes-and-ladders"), stock())
    assert lacking(load("snakes-and-ladders"), stock(), whole_grid) == {}


def test_a_board_that_the_grid_cannot_hold_gets_its_own_frame():
    assert plan(layout(RACE.replace("4x3", "12x3")), stock()).console is None
    assert plan(layout(RACE + "grid: {pitch: 28}"), stock()).console is None


def test_a_game_that_does_not_set_its_grid_takes_the_owned_one():
    lean = manifest(pond("kit: lean\ngrid: {pitch: 28, clearance: 0.3}"))
    adopted = on_owned_grid(layout(RACE), [lean])
    assert (adopted.grid.pitch, adopted.grid.floor, adopted.grid.clearance) == (28, 0, 0.3)
    assert {part.kind for part in plan(adopted, lean).parts if part.to_print} == {"figure", "die"}
    assert on_owned_grid(layout(RACE + "grid: {pitch: 30}"), [lean]).grid.pitch == 30
    assert on_owned_grid(layout(RACE), [lean, stock()]).grid.pitch == 25


def test_the_sheet_has_each_inlay_at_the_size_of_a_tile_with_its_pocket_named():
    paper = plan(layout(RACE), stock()).paper
    sheet = inlay_sheet(paper, "<b>Mia & Tom", "a4")
    (text,) = page_texts(sheet)
    assert "<b>Mia & Tom: inlays" in text
    assert {str(inlay.cell) for inlay in paper} <= set(text.split())
    pixels = np.array(page_images(sheet, dpi=254)[0])  # ten to a millimetre
    rows, columns = np.nonzero((np.abs(pixels.astype(int) - paper[0].ground.rgb) < 3).all(axis=2))
    assert (np.ptp(columns) / 10, np.ptp(rows) / 10) == pytest.approx((22 * len(paper), 22), abs=0.5)
