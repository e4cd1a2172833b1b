"""The frugal style: few parts, plain ones, and pieces that lift off alone."""

import pytest

from boardgen.core.board import Cell
from boardgen.core.table import Form
from boardgen.media.lego.catalogue import BASEPLATES, BRICKS, PLATES, ROUND_PLATE
from boardgen.media.lego.colours import ANY_COLOUR, BLACK, WHITE, alike
from boardgen.media.lego.model import Lot
from tests.media.lego.layouts import any_layout, assembled
from tests.support import layout

FACE = 5  # the parts that a face adds to a frog


def stock(game):
    return assembled(layout(f"game: {game}\nlego: frugal"))


@pytest.mark.parametrize(("game", "most"), [("hoppy-trails", 200 + 2 * FACE), ("frog-rush", 120 + 10 * FACE)])
def test_a_stock_game_takes_a_few_common_parts_and_one_baseplate(game, most):
    baseplate, *bricks = stock(game).model.bricks
    assert baseplate.part is BASEPLATES[32]
    assert len(bricks) < most
    common = {ROUND_PLATE, *(part for part in (*BRICKS.values(), *PLATES.values()) if part.area <= 8)}
    assert {brick.part for brick in bricks} <= common


def test_the_lists_say_any_where_colour_does_not_matter():
    assembly = stock("hoppy-trails")
    wanted = assembly.model.wanted
    assert wanted[Lot(BASEPLATES[32], ANY_COLOUR)] == 1
    assert wanted[Lot(PLATES[2, 2], ANY_COLOUR)] == wanted[Lot(BRICKS[1, 1], ANY_COLOUR)] == 50
    assert not any(lot.any_colour for model in assembly.model.sub_models for lot in model.inventory)


def test_every_space_differs_in_height_from_those_beside_it_in_the_water():
    stands = stock("hoppy-trails").stands
    for cell, stand in stands.items():
        assert all(
            stands[near].position[2] != stand.position[2] for near in {cell.moved(1, 0), cell.moved(0, 1)} & {*stands}
        )


def test_a_bank_rises_with_its_points():
    stands = stock("frog-rush").stands
    heights = [stands[Cell.parse(cell)].position[2] for cell in ("F4", "F3", "F2", "F1")]
    assert heights == sorted(set(heights))


@pytest.mark.parametrize("seed", range(12))
def test_a_piece_that_moves_grips_fewer_studs_than_its_space_does(seed):
    assembly = assembled(any_layout(seed, "frugal"))
    moving = [Form.FIGURE, Form.BLOCK, *[Form.MARKER] * assembly.pieces.has_trails]
    for piece in assembly.pieces.table.pieces(*moving):
        feet = [brick for brick in assembly.pieces.model(piece).bricks if brick.pose.position[2] == 0]
        assert sum(brick.part.area for brick in feet) <= 2


@pytest.mark.parametrize("game", ["four-ways", "frog-rush-four"])
def test_every_frog_has_two_eyes_over_a_mouth(game):
    config = layout(game)
    pieces = assembled(config.model_copy(update={"lego": layout("game: frog-rush\nlego: frugal").lego})).pieces
    for seat, colour in enumerate(pieces.scheme.families):
        *_, mouth, lip, whites, left_pupil, right_pupil = pieces.model(pieces.table.piece("frog", seat)).bricks
        assert lip.colour == colour
        assert not alike(mouth.colour, colour)
        assert [brick.colour for brick in (whites, left_pupil, right_pupil)] == [WHITE, BLACK, BLACK]
