"""Each ruling on special spaces and the rescue on a drawn position, and what a config may not say of them.

The drawings are read as in the two games' own tests.
"""

import pytest

from boardgen.core.board import Cell
from boardgen.core.errors import ConfigError
from boardgen.core.table import Form
from boardgen.games import game_of
from boardgen.games.loading import from_data
from boardgen.playtest.match import Match
from boardgen.playtest.runner import play
from tests.games.test_frog_rush_rules import drawn as drawn_banks
from tests.games.test_frog_rush_rules import landings
from tests.games.test_hoppy_trails_rules import OPEN_WATER, drawn, moves, take
from tests.support import layout

at = Cell.parse


def space(cells, name="It", **effects):
    return {"name": name, "cells": cells.split(), **effects}


def effect(match):
    (found,) = match.turns[-1].effects
    return found


def test_a_portal_lays_the_tile_then_carries_the_frog_to_a_leap_target():
    match = drawn(OPEN_WATER, spaces=[space("C4", to="E1")])
    take(match, "spin C4", "straight")
    assert match.position.frogs[0] == at("E1")
    assert {str(cell): tile.face for cell, tile in match.position.tiles.items()} == {"C4": "straight", "E1": "leap"}
    assert match.record()["turns"][0]["moves"] == ["spin C4"]
    assert [arrow.path for arrow in match.scene().arrows] == [(at("C3"), at("C4")), (at("C4"), at("E1"))]
    assert not [each for each in match.scene().table.placements if each.piece.form is Form.MARKER]


def test_a_frog_stays_when_the_far_end_is_closed():
    match = drawn("A~~~B ~~~~~ ~~1~~ ~~~~~ 2~~~#", spaces=[space("C4", to="E1")])
    take(match, "spin C4", "any")
    assert (match.position.frogs[0], effect(match).blocked) == (at("C4"), True)


def test_twins_lead_to_each_other_and_arriving_does_nothing():
    for entry, exit_ in (("C4", "C2"), ("C2", "C4")):
        match = drawn(OPEN_WATER, spaces=[space("C4 C2", to="twin", flowers=2)])
        take(match, f"spin {entry}", "any")
        assert (match.position.frogs[0], match.scores) == (at(exit_), (2, 0))


def test_leaping_over_a_space_does_nothing_and_landing_by_a_leap_does():
    match = drawn(OPEN_WATER, flowers=(2, 1), spaces=[space("C4 B1", flowers=5)])
    take(match, "leap C5")
    take(match, "leap B1")
    assert match.scores == (0, 5)


def test_flowers_are_lost_after_the_move_pays_and_before_the_far_logs_do():
    match = drawn("A~L~B ~~~~~ ~~1~~ ~~~~L 2~~~~", spaces=[space("C4", flowers=-9, to="E1")])
    take(match, "spin C4", "any+flower")
    assert (effect(match).points, match.scores) == (-2, (1, 0))
    assert match.position.turned_logs == {at("C5"), at("E2")}


def test_an_extra_turn_never_earns_another():
    match = drawn(OPEN_WATER, spaces=[space("C4 C5", turn="again")])
    take(match, "spin C4", "any")
    assert (match.player, match.extra_turn, effect(match).turn) == (0, True, "again")
    take(match, "spin C5", "any")
    assert (match.player, match.turns[-1].extra, effect(match).turn) == (1, True, None)


def test_a_skipped_turn_is_neither_recorded_nor_counted():
    match = drawn(OPEN_WATER, spaces=[space("C4", turn="miss")])
    take(match, "spin C4", "any")
    assert match.resting == (0,)
    take(match, "spin B1", "any")
    assert (match.turns[-1].skipped, match.resting) == ((0,), ())
    take(match, "spin C1", "any")
    assert ([turn["player"] for turn in match.record()["turns"]], match.player) == ([0, 1, 1], 0)


def test_a_game_is_stranded_only_when_every_player_has_passed():
    match = drawn("1~.A.B.2", spaces=[space("B1", turn="miss")], leaps={})
    take(match, "spin B1", "any")
    for player in (1, 1, 0):
        assert (match.over, match.player) == (False, player)
        take(match, "pass")
    assert match.outcome.ending == "stranded"


TRAPPED = """
    ~##~B
    ##1A~
    ~###~
    ~~~~2
"""


def test_a_rescue_goes_to_any_nearest_space_but_home_and_the_logs_pay():
    assert moves(drawn(TRAPPED, "straight", leaps={})) == {"pass"}
    assert moves(drawn(TRAPPED, "straight", leaps={}, rescue=True)) == {"rescue D4", "rescue E3", "rescue C1"}
    match = drawn(TRAPPED.replace("~~~~2", "~L~~2"), "straight", leaps={}, rescue=True, spaces=[space("C1", flowers=3)])
    take(match, "rescue C1")
    assert (match.scores, match.position.tiles[at("C1")].face, match.turns[0].chance) == ((4, 0), "leap", None)


def test_a_frog_that_can_wait_is_not_rescued_and_one_with_nowhere_to_go_passes():
    assert moves(drawn(TRAPPED, "straight", rescue=True)) == {"wait"}
    assert moves(drawn("1#A#B#2", leaps={}, rescue=True)) == {"pass"}


CROSSING = """
    ~~~~~
    y~~~~
    ~~~~~
    ~~~~*
    ~r~r~
    ~~~~~
    ~~~~~
"""


def red(match):
    return set(map(str, match.position.frogs[0]))


def test_a_hop_that_ends_on_a_portal_is_carried_and_one_that_passes_is_not():
    for move, frogs in (("hop B3-B4", {"D5", "D3"}), ("hop B3-B4-B5", {"B5", "D3"})):
        match = drawn_banks(CROSSING, 2, [space("B4", to="D5")])
        match.play(move)
        assert red(match) == frogs


def test_a_frog_may_be_carried_back_to_where_it_began_but_not_onto_another():
    for destination, frogs in (("B3", {"B3", "D3"}), ("D3", {"B4", "D3"}), ("E4", {"B4", "D3"})):
        match = drawn_banks(CROSSING, 1, [space("B4", to=destination)])
        match.play("hop B3-B4")
        assert red(match) == frogs


def test_a_jump_has_the_effect_too():
    match = drawn_banks(CROSSING.replace("~r~r~", "~rr~~"), "leapfrog", [space("D3", to="A5")])
    match.play("jump B3-D3")
    assert red(match) == {"A5", "C3"}


def test_the_stork_cannot_take_a_safe_frog_and_its_own_landing_does_nothing():
    match = drawn_banks(CROSSING, "stork", [space("B3", safe=True), space("D3", "Other", to="A5", turn="again")])
    assert landings(match, "stork") == {"A6", "D3"}
    match.play("stork D3")
    assert (match.position.stork, match.player, match.turns[0].effects) == (at("D3"), 1, ())


def test_under_hop_share_a_carried_frog_has_moved_and_the_last_turn_effect_counts():
    spaces = [space("B4", to="A5", turn="miss"), space("D4", "Other", turn="again")]
    match = drawn_banks(CROSSING, 3, spaces, hop_share=True)
    match.play("hop B3-B4")
    assert (red(match), landings(match, "hop", "A5")) == ({"A5", "D3"}, set())
    match.play("hop D3-D4")
    match.end_turn()
    assert (match.player, match.resting, [each.turn for each in match.turns[0].effects]) == (0, (), [None, "again"])


def test_no_extra_turn_follows_the_end_of_the_game():
    match = drawn_banks(CROSSING, 1, [space("B4", turn="again")], max_turns=1)
    match.play("hop B3-B4")
    assert (match.over, match.extra_turn, effect(match).turn) == (True, False, None)


def test_a_game_between_people_runs_past_max_turns():
    config = layout("game: hoppy-trails\nrules: {max_turns: 3}")
    assert Match(config).play_out("greedy").ending == "timeout"
    assert Match(config, timed=False).play_out("greedy").ending == "home"


@pytest.mark.parametrize(
    ("game", "entry", "cause"),
    [
        ("hoppy-trails", "cells: [C3], to: E3", "on C3, which holds a log"),
        ("hoppy-trails", "cells: [E5], to: D10", "leads to D10, which holds Puddles's Home"),
        ("hoppy-trails", "cells: [D1], turn: miss", "Start"),
        ("hoppy-trails", "cells: [E5], to: Z3", "off the board"),
        ("hoppy-trails", "cells: [E5, E6, E7], to: twin", "exactly two cells"),
        ("hoppy-trails", "cells: [E5, E6], to: E6", "leads to itself"),
        ("hoppy-trails", "cells: [E5, E5], to: twin", "twice"),
        ("hoppy-trails", "cells: [E5], safe: true", "no stork"),
        ("hoppy-trails", "cells: [E5]", "no effect"),
        ("hoppy-trails", "cells: [E5], flowers: 0", "no effect"),
        ("hoppy-trails", "cells: [E5], flowers: 10", "-9 to 9"),
        ("hoppy-trails", "cells: [E5], turn: twice", "not known"),
        ("hoppy-trails", "cells: [E5], to: twins", "not a cell"),
        ("hoppy-trails", "turn: miss", "no cells"),
        ("hoppy-trails", "cells: [F7], turn: again", "both on F7"),
        ("frog-rush", "cells: [E5], flowers: 1", "no flowers"),
        ("frog-rush", "cells: [E5], safe: false", "no effect"),
        ("frog-rush", "cells: [F6], safe: true", "the stork"),
        ("frog-rush", "cells: [E5], to: C6", "belongs to the bank west"),
        ("frog-rush", "cells: [E3], turn: miss", "holds a frog"),
    ],
)
def test_a_contradiction_is_refused_with_its_line_and_a_fix(game, entry, cause):
    with pytest.raises(ConfigError) as refusal:
        layout(f"game: {game}\nspaces:\n  - {{name: Mud, cells: [F7], turn: miss}}\n  - {{name: It, {entry}}}")
    assert {fault.line for fault in refusal.value.faults} == {4}
    assert any(cause in fault.cause and fault.fix for fault in refusal.value.faults)


def test_markers_say_where_they_lead_and_the_box_has_leap_targets_for_them():
    config = from_data({"game": "hoppy-trails", "rules": {"leaps": {}}, "spaces": [space("B5 I6", to="twin")]})
    table = game_of(config).table(config)
    leads = {str(each.cell): str(each.piece.leads_to) for each in table.placements if each.piece.form is Form.MARKER}
    assert leads == {"B5": "I6", "I6": "B5"}
    assert table.piece("leap") in table.stock
    assert from_data(config.to_data()) == config
    tally = play(config, "casual", range(200))
    assert tally.pieces["leap"][1] == tally.space_games["It"] > 0


@pytest.mark.parametrize("bot", ["greedy", "expert*0.1"])
@pytest.mark.parametrize(
    ("game", "portal", "exit_", "mud"),
    [("hoppy-trails", "B2", "D9", "D5 G6"), ("frog-rush", "D4", "E8", "F5 F7")],
)
def test_the_bots_seek_a_portal_that_helps_and_avoid_mud(bot, game, portal, exit_, mud):
    """The portal lies off the usual way, and the mud right on it, where going round is often no quicker."""

    def used(cells, **effects):
        config = from_data({"game": game, "spaces": [space(cells, **effects)]})
        return play(config, bot, range(100), workers=1).space_turns["It"]

    assert used(portal, to=exit_) > 70
    assert used(mud, turn="miss") < used(mud, turn="again") / 2
