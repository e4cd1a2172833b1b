"""The pictures agree with the rules, judged here without the engine that made them."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest

from boardgen.core.board import parse_cells
from boardgen.core.rulebook import Beside, Example, Strip, list_cells
from boardgen.core.table import Side
from boardgen.games.sections import ordinary_rolls
from tests.media.paper.sheets import any_layout, rulebook_of
from tests.support import case, layout


def examples(game):
    found = {}
    for block in (block for section in rulebook_of(game).sections for block in section.blocks):
        shown = block.examples if isinstance(block, Strip) else [block.picture] if isinstance(block, Beside) else []
        found |= {picture.caption.key.split(".")[-1]: picture for picture in shown if isinstance(picture, Example)}
    return found


def cells_of(example, *roles):
    return {placed.cell: placed for placed in example.scene.table.placements if placed.piece.role in roles}


def test_the_stock_games_show_every_kind_of_move():
    assert set(examples(layout("hoppy-trails"))) == {
        "look",
        "spin-first",
        "lay-and-take",
        "leap",
        "landed",
        "log",
        "home",
    }
    every_variant = layout("game: frog-rush\nrules: {hop_share: true, stork_escape: true}")
    assert set(examples(every_variant)) == {"hop", "jump", "stork-and-safe", "score", "hop-share", "escape"}
    assert examples(every_variant)["jump"].caption.values["count"] == 2


def test_the_log_in_the_picture_still_shows_its_flower():
    example = examples(layout("hoppy-trails"))["log"]
    assert not cells_of(example, "log")[example.caption.values["cell"]].flipped


def test_the_contents_show_a_bank_tile_in_each_of_its_colours():
    rulebook = rulebook_of(layout("frog-rush"))
    shown = {piece for entry in rulebook.sections[0].blocks[0].entries for piece in (entry.subject, *entry.behind)}
    assert shown == set(rulebook.table.stock)


def test_a_pond_where_nobody_can_hop_has_no_picture_of_a_hop():
    walled = "game: hoppy-trails\nboard: {size: 5x5, logs: [A2, B1, D5, E4]}\nrules: {leaps: {}}\n"
    assert "look" not in examples(layout(walled + "players: [{start: A1, home: C3}, {start: E5, home: C2}]"))
    assert "look" in examples(case("boxed-in"))


@pytest.mark.parametrize("seed", range(60))
def test_examples_obey_the_rules(seed):
    game = any_layout(seed)
    shown = examples(game)
    for example in shown.values():
        low, high = example.scene.window
        marked = [mark.cell for mark in example.scene.highlights]
        for cell in marked + [cell for arrow in example.scene.arrows for cell in arrow.path]:
            assert cell in game.board.map
            assert low.column <= cell.column <= high.column
            assert low.row <= cell.row <= high.row
        frogs = [placed.cell for placed in example.scene.table.placements if placed.piece.role in ("frog", "stork")]
        assert len(frogs) == len(set(frogs))
    if example := shown.get("look"):
        seat = example.caption.values["name"].seat
        (frog,) = (cell for cell, placed in cells_of(example, "frog").items() if placed.piece.seat == seat)
        tile = cells_of(example, "trail", "start")[frog]
        closed = set(cells_of(example, "trail", "start", "log", "home")) - {game.players[seat].home}
        pointed = {frog.towards(arrow.turned(tile.facing)) for arrow in tile.piece.arrows}
        assert {mark.cell for mark in example.scene.highlights} == (pointed & set(game.board.map.spaces)) - closed
    if example := shown.get("landed"):
        start, end = example.scene.arrows[0].path
        distance = abs(start.column - end.column) + abs(start.row - end.row)
        assert example.caption.values["flowers"].values["count"] == game.rules.leaps[distance]
        assert cells_of(example, "trail")[end].piece.face == "leap"
    if example := shown.get("home"):
        assert game.players[0].home in cells_of(example, "frog")
        assert example.caption.values["best"] > example.caption.values["flowers"].values["count"]
    if example := shown.get("jump"):
        for start, end in pairwise(example.scene.arrows[0].path):
            over = start.moved((end.column - start.column) // 2, (end.row - start.row) // 2)
            assert over in cells_of(example, "frog")
            assert end not in cells_of(example, "frog", "stork")
    if example := shown.get("stork-and-safe"):
        frogs = cells_of(example, "frog")
        for key, at_home in (("safe", True), ("target", False)):
            cell = example.caption.values[key]
            assert (cell in game.board.banks[game.players[frogs[cell].piece.seat].to]) == at_home
    if example := shown.get("example"):  # of a special space
        step, *carried = example.scene.arrows
        (space,) = (space for space in game.spaces if step.path[-1] in space.cells)
        assert space.name == example.caption.values["kind"]
        assert [arrow.path[-1] for arrow in carried] == [space.leads[step.path[-1]] for _ in range(bool(space.to))]
    if example := shown.get("score"):
        home = game.board.banks[game.players[0].to]
        for mark in example.scene.highlights:
            assert int(mark.label) == game.rules.points.of(game.board.map.spaces[mark.cell]) * (mark.cell in home)


@pytest.mark.parametrize("faces", range(1, 25))
def test_an_ordinary_die_gives_exactly_the_same_odds(faces):
    sides = [Side(str(index * index % 7), "number") for index in range(faces)]
    shares, spare = ordinary_rolls(sides)
    used = [roll for rolls in shares.values() for roll in rolls]
    assert len({*used, *spare}) == len(used) + len(spare) == 6 ** len(used[0])
    assert {side: Fraction(len(rolls), len(used)) for side, rolls in shares.items()} == {
        side: Fraction(count, faces) for side, count in Counter(sides).items()
    }


def test_cells_are_listed_in_runs():
    assert list_cells(parse_cells("F1, E2:G2, D3:H3")).items == ("F1", "E2–G2", "D3–H3")
    assert list_cells(parse_cells("A6, B5:B7, C4, C5")).items == ("A6", "B5–B7", "C4", "C5")
    assert list_cells(parse_cells("A1:J10")[::3]).key == "marked-spaces"
