"""The medium knows forms, so it builds games of one's own, and roles that it has never seen."""

import random
from dataclasses import replace
from itertools import combinations, pairwise, product

import pytest

from benchmarks.tubs import seeded_tub
from boardgen.core.board import Cell, Direction
from boardgen.core.colours import COLOUR_NAMES, Colour
from boardgen.core.table import Form, Piece, Placement, Side, Tray
from boardgen.games import game_of
from boardgen.games.loading import from_data
from boardgen.media.lego.catalogue import FLOWER, FROG
from boardgen.media.lego.colours import alike
from boardgen.media.lego.inspection import is_buildable
from boardgen.media.lego.model import Instance, Pose, Tub
from boardgen.media.lego.pieces import standing_height
from boardgen.media.lego.rules_sheet import LegoPictures
from boardgen.media.lego.writer import assemble
from tests.media.lego.layouts import STYLES, assembled, assert_sound
from tests.support import layout

pytestmark = pytest.mark.parametrize("style", STYLES)


def shelf(name, style):
    return layout(name).model_copy(update={"lego": layout(f"game: frog-rush\nlego: {style}").lego})


def looks(model):
    return tuple((brick.part, brick.colour, brick.pose) for brick in model.bricks)


def any_game(seed, style):
    """A race round the edge of a board, with every kind of thing in it."""
    dice = random.Random(seed)
    columns, rows = dice.randint(5, 13), dice.randint(5, 13)
    track = [Cell(column, 0) for column in range(columns)] + [Cell(columns - 1, row) for row in range(1, rows)]
    inside = [str(Cell(*place)) for place in product(range(columns - 1), range(1, rows))]
    dice.shuffle(inside)
    kinds = [f"kind{letter}" for letter in "abcdef"[: dice.randint(1, 6)]]
    moves = [{"track": "roll", "onto": "any"}, {"step": 1}]
    faces = [*range(13), "clock", "red", "blue", *(f"word {letter}" for letter in "abcdefghijklmnopqrst")]
    return from_data(
        {
            "game": "own",
            "board": {"size": f"{columns}x{rows}", "track": list(map(str, track)), "blocks": [inside.pop()]},
            "pieces": {kind: {"moves": moves, "form": dice.choice(("figure", "disc"))} for kind in kinds},
            "players": [
                {"name": f"P{seat}", "colour": colour, "reserve": dict.fromkeys(kinds, dice.choice((1, 6)))}
                for seat, colour in enumerate(dice.sample(COLOUR_NAMES, dice.randint(2, 4)))
            ],
            "die": [1, *dice.sample(faces, dice.choice((2, 5, 11, 23)))],
            "tokens": {f"prize{n}": {"cells": [inside.pop()], "points": n + 2} for n in range(dice.randint(1, 4))},
            "spaces": [{"name": "Pit", "cells": [inside.pop()], "points": -1} for _ in range(dice.randint(1, 8))],
            "clock": {"name": "tide", "ticks": dice.choice((1, 6, 11, 40))},
            "lego": {"style": style, "baseplate": dice.choice(("auto", "16x16"))},
        }
    )


def test_a_table_of_roles_never_seen(style):
    config = layout(f"game: hoppy-trails\nlego: {style}")
    table, teal = game_of(config).table(config), Colour.parse("Teal")
    pieces = [
        Piece(Form.TILE, "meadow", teal),
        Piece(Form.TILE, "rail", Colour.parse("Orange"), arrows=(Direction.NORTH, Direction.EAST)),
        Piece(Form.TILE, "castle", teal, 0),
        Piece(Form.BLOCK, "boulder-of-doom", teal),
        Piece(Form.TOKEN, "acorn", Colour.parse("Yellow")),
        Piece(Form.FIGURE, "knight", teal, 0),
        Piece(Form.FIGURE, "dragon", Colour.parse("Red")),
        Piece(Form.DISC, "coin", teal, 1, back=Piece(Form.DISC, "crown", teal, 1)),
    ]
    die = Piece(Form.DIE, "bones", teal, sides=(Side("0", "number"), Side("moon", "word"), Side("dragon", "dragon")))
    placements = [Placement(piece, Cell(index, 2), flipped=bool(piece.back)) for index, piece in enumerate(pieces)]
    table = replace(
        table,
        stock={**dict.fromkeys(pieces, 2), die: 1},
        placements=tuple(placements),
        trays=(Tray("acorn", 4, 0), Tray("knight", 2)),
    )
    assembly = assemble(table, config.lego)
    assert_sound(assembly)
    assert not {FROG, FLOWER} & {lot.part for lot in assembly.model.inventory}
    assert len({looks(assembly.pieces.model(piece)) for piece in (*pieces, pieces[-1].back)}) == len(pieces) + 1
    assert all(LegoPictures(assembly).portrait(piece).items for piece in table.stock)


@pytest.mark.parametrize("seed", range(8))
def test_any_game_of_one_s_own_is_built_with_pieces_that_differ_and_stack(seed, style):
    assembly = assembled(any_game(seed, style), Tub(seeded_tub(seed)) if seed == 1 else None)
    assert_sound(assembly)
    pieces = assembly.pieces
    models = [pieces.model(piece) for piece in pieces.table.pieces(Form.FIGURE, Form.DISC, Form.TOKEN)]
    assert len(set(map(looks, models))) == len(models)
    assert len(set(map(looks, pieces.bag.values()))) == len(set(pieces.scheme.bag))
    assert len({tuple((brick.part, brick.pose) for brick in token.bricks) for token in pieces.bag.values()}) == 1
    for lower, upper in pairwise([*models[::-1], *models]):
        both = Instance(lower, Pose()), Instance(upper, Pose.at(0, 0, standing_height(lower)))
        assert is_buildable(both), (lower.name, upper.name)


def test_a_path_joins_each_space_of_a_track_to_the_next_and_to_no_other(style):
    assembly = assembled(shelf("dino-dash", style))
    [track], stands = assembly.pieces.table.tracks, assembly.stands
    laid = {brick.pose.position[:2] for brick in assembly.fixed if brick.colour.role == "course-path"}
    halfway = {
        tuple(
            (here + there) // 2 for here, there in zip(stands[one].position[:2], stands[other].position, strict=False)
        )
        for one, other in pairwise(track.cells)
    }
    assert laid == halfway


def test_each_goal_has_its_player_s_colour(style):
    assembly = assembled(shelf("breakthrough", style))
    floors = {(*brick.pose.position[:2], brick.body[1][2]): brick.colour for brick in assembly.fixed}
    for goal in assembly.pieces.table.goals:
        colours = {floors[assembly.stands[cell].position] for cell in goal.cells}
        assert colours == {assembly.pieces.scheme.families[goal.seats[0]]}


def test_a_disc_that_lies_face_down_is_the_other_player_s(style):
    assembly = assembled(shelf("reversi", style))
    on = {
        entry.pose.position: entry.bricks[0].colour for entry in assembly.model.entries if isinstance(entry, Instance)
    }
    d4, e4, e5 = (on[assembly.stands[Cell.parse(cell)].position] for cell in ("D4", "E4", "E5"))
    assert d4 == e5
    assert {d4, e4} == set(assembly.pieces.scheme.families)


def test_the_clock_and_the_score_have_a_place_for_each_tick_and_point(style):
    assembly = assembled(any_game(2, style))
    table, copies = assembly.pieces.table, assembly.model.sub_models
    for name, places in (("clock", table.clock.ticks), ("score", table.most_points)):
        assert sum((len(model.bricks) - 1) * copies[model] for model in copies if model.name.startswith(name)) == places
        assert places


def test_a_side_that_is_called_by_a_colour_has_it(style):
    config = layout(
        f"game: own\nlego: {style}\nboard: {{size: 5x1, track: [A1:E1]}}\ndie: [red, bleu, 1]\n"
        "pieces: {snail: {moves: [{track: 1}]}}"
    )
    bag = assembled(config).pieces.bag
    assert [bag[side].bricks[0].colour.name for side in bag if side.icon == "word"] == ["Red", "Blue"]


def test_markers_that_must_share_a_colour_lie_apart(style):
    spaces = [
        {"name": "Ladder", "cells": [f"{column}{row}"], "to": f"{column}{row + 1}"}
        for column in "ACEGI"
        for row in (1, 3, 5, 7)
    ]
    config = {
        "game": "own",
        "board": {"size": "9x9"},
        "pieces": {"pawn": {"moves": [{"place": "anywhere"}]}},
        "spaces": spaces,
    }
    pieces = assembled(from_data(config | {"lego": style})).pieces
    markers = pieces.table.pieces(Form.MARKER)
    sharing = [pair for pair in combinations(markers, 2) if alike(*map(pieces.scheme.of, pair))]
    assert sharing
    for one, other in sharing:
        assert max(abs(a - b) for a, b in zip(one.leads_to, other.leads_to, strict=True)) > 2
