"""Each rule of Hoppy Trails on a drawn position.

In a drawing, 1 to 4 are frogs, A to D their Homes, # a trail tile, L a log with its flower and l a turned one.
"""

import pytest

from boardgen.core.board import Board, Cell, Direction
from boardgen.engine.moves import IllegalMoveError, Outcome
from boardgen.games.hoppy_trails.engine import Position, Tile
from boardgen.games.loading import from_data
from boardgen.playtest.match import Match
from tests.engine import layouts, plain_rules

SPINNER = ["straight", "turn", "any", "left", "right", "any+flower"]
OPEN_WATER = """
    A~~~B
    ~~~~~
    ~~1~~
    ~~~~~
    2~~~~
"""


def drawn(text, tile="leap", facing=Direction.NORTH, flowers=(0, 0), spinner=SPINNER, spaces=(), **rules):
    """Frog 1, which moves first, stands on `tile`."""
    lines = text.split()
    marks = {Cell(x, y): mark for y, line in enumerate(reversed(lines)) for x, mark in enumerate(line)}
    where = {mark: cell for cell, mark in marks.items()}
    frogs = tuple(where[mark] for mark in "1234" if mark in where)
    board = Board(tuple(line.translate(str.maketrans("1234ABCD#l", "~~~~~~~~~L")) for line in lines))
    players = [{"start": str(frog), "home": str(where[home])} for frog, home in zip(frogs, "ABCD", strict=False)]
    data = {"board": {"map": str(board)}, "players": players, "spinner": spinner, "rules": rules, "spaces": spaces}
    tiles = {cell: Tile("any") for cell in marks if marks[cell] == "#"} | {frogs[0]: Tile(tile, facing)}
    turned = frozenset(cell for cell in marks if marks[cell] == "l")
    return Match(from_data({"game": "hoppy-trails", **data}), position=Position(frogs, flowers, tiles, turned))


def moves(match, whole=True):
    return {choice.text for choice in match.choices(whole=whole)}


def take(match, move, sector=None):
    match.play(move)
    if sector:
        match.roll(sector)


@pytest.mark.parametrize(
    ("tile", "facing", "targets"),
    [
        ("straight", Direction.NORTH, "C4"),
        ("straight", Direction.WEST, "B3"),
        ("turn", Direction.NORTH, "B3 D3"),
        ("turn", Direction.EAST, "C4 C2"),
        ("any", Direction.SOUTH, "C2 B3 D3"),
        ("left", Direction.NORTH, "B3"),
        ("left", Direction.EAST, "C4"),
        ("right", Direction.NORTH, "D3"),
        ("right", Direction.SOUTH, "B3"),
        ("leap", Direction.EAST, "C4 D3 C2 B3"),
    ],
)
def test_arrows_are_relative_to_the_way_in(tile, facing, targets):
    assert moves(drawn(OPEN_WATER, tile, facing)) == {f"spin {cell}" for cell in targets.split()}


def test_logs_tiles_holes_and_other_homes_are_closed():
    match = drawn(
        """
        A~L~~
        ~B1.~
        2~#~~
        """,
        leaps={},
    )
    assert moves(match) == {"pass"}


def test_a_spin_is_seen_before_the_space_is_picked_and_rules_out_a_leap():
    match = drawn(OPEN_WATER, "turn", flowers=(1, 0))
    assert moves(match, whole=False) == {"spin", "leap C4", "leap D3", "leap C2", "leap B3"}
    take(match, "spin", "left")
    assert moves(match) == {"spin B3", "spin D3"}
    with pytest.raises(IllegalMoveError):
        match.play("leap C4")
    match.play("spin D3")
    assert match.position.tiles[Cell.parse("D3")] == Tile("left", Direction.EAST)
    assert match.record()["turns"] == [{"player": 0, "chance": "left", "moves": ["spin D3"]}]


def test_without_spin_first_the_space_is_picked_blind():
    match = drawn(OPEN_WATER, "turn", spin_first=False)
    assert moves(match, whole=False) == {"spin B3", "spin D3"}
    match.play("spin B3")
    assert match.needs_chance
    match.roll("any+flower")
    assert (match.player, match.scores) == (1, (1, 0))


def test_a_leap_ignores_arrows_and_what_lies_between():
    match = drawn(
        """
        A~~~B
        ~~L~~
        ~.1#~
        ~~2~~
        ~~~~~
        """,
        "straight",
        flowers=(2, 0),
    )
    assert moves(match) == {"leap C5", "leap E3", "leap C1", "leap A3"}
    assert match.play("leap A3").cost == 2
    assert match.scores == (0, 0)
    assert match.position.tiles[Cell.parse("A3")].face == "leap"


def test_the_leap_table_gives_distances_and_costs():
    row = "A1~~~~~2B"
    assert moves(drawn(row, "straight", flowers=(1, 0), leaps={2: 1, 3: 2, 5: 0})) == {"leap D1", "leap G1"}


def test_each_log_beside_a_landing_pays_once():
    match = drawn(
        """
        AL~LB
        ~~L~~
        ~L~l~
        ~~1~2
        """,
        log_flowers=2,
    )
    take(match, "spin C2", "any+flower")
    assert match.scores == (5, 0)
    assert match.position.turned_logs == {Cell.parse(name) for name in ("B2", "C3", "D2")}


def test_a_log_beside_the_start_gives_nothing():
    match = drawn("AL1~~2B")
    take(match, "spin D1", "any")
    assert match.scores == (0, 0)


def test_a_frog_that_could_leap_with_more_flowers_waits_and_lays_nothing():
    match = drawn("A~L1L2~B")
    before = match.position
    assert moves(match) == {"wait"}
    take(match, "wait", "any+flower")
    assert (match.scores, match.position.tiles, match.position.frogs) == ((1, 0), before.tiles, before.frogs)


def test_with_no_flower_on_the_spinner_it_passes():
    assert moves(drawn("A~L1L2~B", spinner=["any"])) == {"pass"}


def test_when_all_pass_the_game_is_stranded_with_no_bonus_and_equals_share():
    match = drawn("A..1..2..B..3..C", flowers=(2, 1, 2))
    for _ in range(3):
        assert match.outcome is None
        match.play("pass")
    assert match.outcome == Outcome("stranded", (0, 2), (2, 1, 2))


def test_a_wait_breaks_a_run_of_passes():
    match = drawn("A..1..2.~..B")
    for _ in range(3):
        match.play("pass")
        take(match, "wait", "turn")
    assert match.outcome is None


def test_spinning_into_home_pays_the_flower_the_logs_and_the_bonus_but_lays_no_tile():
    match = drawn("LA1~2~B", flowers=(0, 4))
    take(match, "spin B1", "any+flower")
    assert match.outcome == Outcome("home", (0,), (5, 4))
    assert not match.position.tiles


def test_the_first_frog_home_can_lose_and_the_expert_knows_it():
    match = drawn(
        """
        A1~~~~~
        ~~~~~~~
        2~~~~~B
        """,
        flowers=(0, 5),
    )
    take(match, "spin", "straight")
    assert match.suggest("expert").text != "spin A3"
    match.play("spin A3")
    assert match.outcome == Outcome("home", (1,), (3, 5))


def test_a_timeout_keeps_its_scores_and_has_no_winners():
    match = drawn(OPEN_WATER, flowers=(2, 1), max_turns=1)
    take(match, "spin C4", "any")
    assert match.outcome == Outcome("timeout", (), (2, 1))


def test_getting_home_on_the_last_turn_is_no_timeout():
    match = drawn("A1~2~B", flowers=(1, 0), max_turns=1)
    match.play("leap A1")
    assert match.outcome.ending == "home"


def test_the_scene_shows_the_game_as_it_stands():
    match = drawn("A~1~L~2~B")
    take(match, "spin D1", "turn")
    scene = match.scene()
    there = [each for each in scene.table.placements if each.cell == Cell.parse("D1")]
    assert [(each.piece.face, each.facing) for each in there] == [("turn", Direction.EAST), ("frog", Direction.EAST)]
    assert [each.flipped for each in scene.table.placements if each.piece.role == "log"] == [True]
    assert [tray.filled for tray in scene.table.trays] == [1, 0]
    assert [str(cell) for cell in scene.arrows[0].path] == ["C1", "D1"]
    assert {str(each.cell) for each in scene.highlights} == {"F1", "H1"}


@pytest.mark.parametrize("seed", range(60))
@pytest.mark.parametrize("make", [layouts.pond, layouts.special_pond])
def test_random_play_agrees_with_the_plain_rules(make, seed):
    layout = make(seed)
    order = plain_rules.TurnOrder(layout)
    sectors, match, passes = {str(sector): sector for sector in layout.spinner}, Match(layout, seed=seed), set()
    while not match.over:
        assert len(passes) < len(layout.players)
        before = match.position
        assert sorted(each.text for each in match.choices(whole=True)) == sorted(
            plain_rules.hoppy_moves(layout, before)
        )
        match.play_turn("casual" if seed % 3 == 0 else "random")
        (move,) = match.turns[-1].moves
        assert match.turns[-1].extra == order.extra
        assert order.end_turn(move.cells) == match.turns[-1].skipped or match.over
        sector = sectors.get(match.turns[-1].chance)
        assert match.position == plain_rules.hoppy_after(layout, before, move.text, sector, order.player)
        assert min(match.scores) >= 0
        passes = passes | {before.player} if move.verb == "pass" else set()
    home = any(frog == player.home for frog, player in zip(match.position.frogs, layout.players, strict=True))
    ending = "home" if home else "stranded" if len(passes) == len(layout.players) else "timeout"
    top = tuple(seat for seat, score in enumerate(match.scores) if score == max(match.scores))
    assert match.outcome == Outcome(ending, () if ending == "timeout" else top, match.scores)
    assert ending != "timeout" or match.turn == layout.rules.max_turns
