"""Each rule of Frog Rush on a drawn position.

In a drawing, r is a red frog, going north, y a yellow one, going south, and * the stork. The top two rows are the
north bank and the bottom two the south bank, with the ground that `GROUND` shows.
"""

import pytest

from boardgen.core.board import Cell
from boardgen.engine.moves import IllegalMoveError, Outcome
from boardgen.games.frog_rush.engine import Position
from boardgen.games.loading import from_data
from boardgen.playtest.match import Match
from tests.engine import layouts, plain_rules
from tests.support import layout

GROUND = """
    RRBRR
    SSSSS
    ~~~~~
    ~~~~~
    ~~~~~
    SSSSS
    RRBRR
"""


def drawn(text, face, spaces=(), **rules):
    """Red has just rolled `face`. Of five frogs a family, those not drawn have been eaten."""
    marks = {Cell(x, y): mark for y, line in enumerate(reversed(text.split())) for x, mark in enumerate(line)}
    red, yellow, (stork,) = (tuple(cell for cell in marks if marks[cell] == mark) for mark in "ry*")
    board = {"map": "\n".join(GROUND.split()), "banks": {"south": ["A1:E2"], "north": ["A6:E7"]}}
    data = {"game": "frog-rush", "board": board, "die": [face], "rules": rules, "spaces": spaces}
    match = Match(from_data(data), position=Position((red, yellow), stork))
    match.roll(face)
    return match


def landings(match, verb, origin=None):
    return {str(each.target) for each in match.choices() if each.verb == verb and origin in (None, str(each.origin))}


def refused(match, move):
    with pytest.raises(IllegalMoveError, match="is not legal here"):
        match.play(move)
    return True


CORRIDOR = """
    -----
    -----
    -----
    ----y
    yy*--
    --y--
    r-y--
"""
CHAIN = """
    -----
    -----
    ---y-
    -----
    *y---
    -y---
    r----
"""
OPEN = """
    ----*
    -----
    ---y-
    -----
    r-r--
    -----
    -----
"""


def test_a_hop_goes_any_way_but_only_through_empty_spaces():
    assert landings(drawn(CORRIDOR, 3), "hop") == {"A2", "B2", "B1"}
    assert len(landings(drawn(OPEN, 1), "hop", "C3")) == 8


def test_a_hop_may_bend_and_cross_its_track_but_not_end_where_it_began():
    match = drawn(CORRIDOR, 3)
    assert refused(match, "hop A1-A2-A1")
    assert refused(match, "hop A1-A2-B2-B1-A2")
    assert match.play("hop A1-A2-A1-B1").text == "hop A1-A2-A1-B1"


def test_straight_hops_keep_one_direction():
    match = drawn(OPEN, 2, straight_hops=True)
    assert landings(match, "hop", "A3") == {"A4", "A5", "B4", "C5", "B3", "B2", "C1", "A2", "A1"}
    assert refused(match, "hop A3-B4-A5")


def test_a_chain_of_jumps_may_stop_anywhere_and_never_crosses_the_stork():
    match = drawn(CHAIN, "leapfrog")
    assert {each.text for each in match.choices() if each.verb == "jump"} == {"jump A1-C3"}
    match = drawn(CHAIN.replace("-----\n    *", "--y--\n    *"), "leapfrog")
    assert landings(match, "jump") == {"C3", "C5", "E5"}
    assert refused(match, "jump A1-C3-C5-C3")
    assert refused(match, "jump A1-E5")
    match.play("jump A1-C3-C5-E5")
    assert match.position.frogs[0] == (Cell.parse("E5"),)


def test_the_stork_cannot_be_jumped():
    assert (
        landings(drawn(CORRIDOR.replace("--y--\n    r", "-*y--\n    r").replace("yy*", "yy-"), "leapfrog"), "jump")
        == set()
    )


def test_a_leapfrog_face_allows_one_step_instead_which_is_never_shared():
    match = drawn(OPEN, "leapfrog", hop_share=True)
    assert refused(match, "hop A3-A4-A5")
    match.play("hop A3-A4")
    assert match.player == 1


HOME = """
    ----*
    r-r--
    -----
    ---y-
    r-y--
    -----
    y----
"""


def test_a_home_frog_may_leave_its_bank_on_the_way_but_must_end_on_it():
    match = drawn(HOME, 3)
    assert landings(match, "hop", "A6") == {"A7", "B7", "C7", "D7", "B6", "D6"}
    assert refused(match, "hop A6-A5")
    match.play("hop A6-B5-C5-D6")


def test_the_stork_eats_any_frog_that_is_not_home_and_stays_there():
    match = drawn(HOME, "stork")
    assert landings(match, "stork") == {"A3", "C3", "D4"}
    match.play("stork D4")
    assert (str(match.position.stork), match.position.eaten) == ("D4", (2, 3))
    assert [tray.filled for tray in match.scene().table.trays] == [5]
    assert sum(each.piece.role == "frog" for each in match.scene().table.placements) == 5


def test_a_player_passes_only_with_no_action():
    boxed = "----* ----- ----- ----- ----y yy--- ry---"
    assert [each.text for each in drawn(boxed, 2).choices()] == ["pass"]
    assert refused(drawn(OPEN, 2), "pass")


def test_the_published_example_scores_eight():
    """A bench, two rocks and a shore."""
    match = drawn("-rrr* ----- r---- --y-- ----- ----- -----", 1)
    match.play("hop A5-A6")
    assert match.outcome == Outcome("home", (0,), (8, 0))


def test_the_stork_can_end_the_game_for_an_opponent():
    match = drawn("----* r---- ----- r-y-- ----- ----- --y--", "stork")
    match.play("stork C4")
    assert match.outcome == Outcome("home", (1,), (1, 3))


@pytest.mark.parametrize(("finisher_wins_ties", "winners"), [(True, (0,)), (False, (0, 1))])
def test_the_finisher_wins_a_tie(finisher_wins_ties, winners):
    match = drawn("----* ----- r---- --y-- ----- y---- -----", 1, finisher_wins_ties=finisher_wins_ties)
    match.play("hop A5-A6")
    assert match.outcome == Outcome("home", winners, (1, 1))


def test_a_family_that_is_all_eaten_wins_no_tie():
    match = drawn("----* ----- r---- --y-- ----- ----- -----", "stork")
    match.play("stork C4")
    assert match.outcome == Outcome("home", (0, 1), (0, 0))


def test_hop_share_splits_the_steps_and_moves_each_frog_once():
    match = drawn(OPEN, 3, hop_share=True)
    assert refused(match, "stop")
    match.play("hop A3-A4")
    assert {each.origin for each in match.choices() if each.verb == "hop"} == {Cell.parse("C3")}
    assert refused(match, "hop C3-B3-A3-A2")
    match.play("hop C3-B3-A3")
    assert match.record()["turns"] == [{"player": 0, "chance": 3, "moves": ["hop A3-A4", "hop C3-B3-A3"]}]


def test_hop_share_charges_the_path_that_was_taken():
    match = drawn(OPEN, 3, hop_share=True)
    match.play("hop A3-B4-A4")
    assert max(len(each.path) for each in match.choices()) == 2


def test_the_game_ends_only_after_the_whole_shared_turn():
    match = drawn("----* ----r r---- --y-- ----- ----- -----", 2, hop_share=True)
    match.play("hop A5-A6")
    assert match.outcome is None
    match.play("hop E6-D7")
    assert match.outcome.scores == (3, 0)


def test_stork_escape_brings_an_eaten_frog_to_an_empty_bench_and_is_never_forced():
    boxed = "----* ----- ----- ----- ----y yy--- ry---"
    match = drawn(boxed, 2, stork_escape=True)
    assert {each.text for each in match.choices()} == {"pass", "escape C1"}
    match.play("escape C1")
    assert match.position.eaten[0] == 3
    assert landings(drawn(boxed.replace("ry---", "ryy--"), 2, stork_escape=True), "escape") == set()
    assert landings(drawn("----* ----- ----y ----- ----- rrrrr -----", 2, stork_escape=True), "escape") == set()


def ends(choice):
    return (choice.verb, choice.cells[0], choice.cells[-1]) if choice.cells else (choice.verb, None, None)


@pytest.mark.parametrize("face", [1, 2, 3, "leapfrog", "stork"])
@pytest.mark.parametrize("config", ["frog-rush", "triple-trouble"])
def test_opening_moves_match_a_plain_enumeration(config, face):
    match = Match(layout(config))
    match.roll(face)
    assert sorted(map(ends, match.choices())) == sorted(plain_rules.frog_moves(match.layout, match.position, face))


@pytest.mark.parametrize("seed", range(50))
@pytest.mark.parametrize("make", [layouts.banks, layouts.special_banks])
def test_random_play_agrees_with_the_plain_rules(make, seed):
    config = make(seed)
    match, order = Match(config, seed=seed), plain_rules.TurnOrder(config)
    while not match.over:
        assert (match.player, match.extra_turn) == (order.player, order.extra)
        label, turn, moved = match.roll(), match.turn, []
        face = int(label) if label.isdigit() else label
        while match.turn == turn:
            before = match.position
            left = face - sum(len(move.cells) - 1 for move in match.moves) if moved else face
            expected, choices = plain_rules.frog_moves(config, before, left, moved), match.choices()
            assert len(choices) == len(expected)
            assert {ends(each): len(each.cells) - 1 if each.verb == "hop" else None for each in choices} == expected
            choice = match.suggest("casual" if seed % 3 == 0 else "random")
            if choice.verb in ("hop", "jump"):
                paths = plain_rules.frog_paths(config, before, choice.origin, left)
                assert (choice.verb, choice.cells) in paths
                any_path = next(path for verb, path in paths if verb == choice.verb and path[-1] == choice.target)
                moved.append(plain_rules.frog_ends_on(config, before, choice.origin, choice.target))
                family = set(before.frogs[before.player]) - {choice.origin} | {moved[-1]}
                match.play(f"{choice.verb} {'-'.join(map(str, any_path))}")
                assert set(match.position.frogs[before.player]) == family
            else:
                match.play(choice)
        skipped = order.end_turn(move.target for move in match.turns[-1].moves if move.verb in ("hop", "jump"))
        assert skipped == match.turns[-1].skipped or match.over
        after = match.position
        standing = [after.stork, *(cell for family in after.frogs for cell in family)]
        assert len(set(standing)) == len(standing)
        scores, winners = plain_rules.frog_result(config, after)
        timeout = Outcome("timeout", (), scores) if match.turn == config.rules.max_turns else None
        assert (match.scores, match.outcome) == (scores, Outcome("home", winners, scores) if winners else timeout)


def largest(die, starts, **rules):
    board = {"map": "\n".join(["B" * 26] * 26), "stork": "Z25", "banks": {"all": ["A1:Z25"], "top": ["A26:Z26"]}}
    players = [{"from": "all", "to": "top", "start": list(map(str, start))} for start in starts]
    return from_data({"game": "frog-rush", "board": board, "players": players, "die": die, "rules": rules})


def test_the_most_moves_that_a_position_can_have_fit():
    spread = [Cell(x, y) for x in (6, 10, 14, 19) for y in (6, 12, 18)]
    config = largest([6], [spread, [Cell(0, 0)]], hop_share=True, stork_escape=True)
    match = Match(config, position=Position((tuple(spread[1:]), (Cell(0, 0),)), Cell.parse("Z25")))
    match.roll()
    taken = {*spread[1:], Cell(0, 0), Cell.parse("Z25")}
    around = sum(frog.moved(x, y) not in taken for frog in spread[1:] for x in range(-6, 7) for y in range(-6, 7))
    assert len(landings(match, "escape")) == 25 * 26 - len(taken)
    assert 0.95 * around < sum(each.verb == "hop" for each in match.choices()) <= around
    assert match.play_out("expert").ending == "home"


def test_a_lattice_with_countless_jump_chains_is_listed_at_once():
    lattice = [Cell(x, y) for x in range(1, 14, 2) for y in range(1, 14, 2)][:47]
    frogs = [Cell(0, 0), *lattice]
    match = Match(largest(["leapfrog"], [frogs[first : first + 12] for first in range(0, 48, 12)]))
    match.roll()
    longest = max(match.choices(), key=lambda each: len(each.cells))
    assert len(landings(match, "jump", "A1")) > 25
    assert match.play(longest.text).verb == "jump"
