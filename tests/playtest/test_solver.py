import copy

import pytest

from boardgen.core.board import Cell
from boardgen.core.errors import InputError
from boardgen.games import game_of
from boardgen.playtest import solver
from boardgen.playtest.runner import play
from boardgen.playtest.solver import solve
from tests.engine.plain_rules import TurnOrder, hoppy_after, hoppy_moves
from tests.support import layout


def pond(board, routes="A1 C3 C1 A3", spinner="[straight, turn+flower, any]", rules="{}", spaces="[]"):
    players = "[{{start: {}, home: {}}}, {{start: {}, home: {}}}]".format(*routes.split())
    keys = {"board": board, "players": players, "spinner": spinner, "rules": rules, "spaces": spaces}
    return layout("game: hoppy-trails" + "".join(f"\n{key}: {value}" for key, value in keys.items()))


def plain_value(config, turns):
    """Expectimax over the plain rules, to a fixed depth."""
    known = {}

    def value(position, order, passes, left):
        scores = position.flowers
        if len(passes) == 2 or any(
            frog == each.home for frog, each in zip(position.frogs, config.players, strict=True)
        ):
            return (0.5, 0.5) if scores[0] == scores[1] else (scores[0] > scores[1], scores[1] > scores[0])
        if not left:
            return 0, 0
        under = tuple(map(position.tiles.get, position.frogs))
        key = (
            position.frogs,
            scores,
            frozenset(position.tiles),
            under,
            order.player,
            order.extra,
            *order.resting,
            passes,
            left,
        )
        if key not in known:
            known[key] = choose(position, order, passes, left)
        return known[key]

    def choose(position, order, passes, left):
        def after(move, sector=None):
            then = copy.copy(order)
            then.resting = set(order.resting)
            then.end_turn(map(Cell.parse, move.split()[1:]))
            passed = passes | {position.player} if move == "pass" else frozenset()
            return value(hoppy_after(config, position, move, sector, then.player), then, passed, left - 1)

        def best(values):
            return max(values, key=lambda shares: shares[position.player] - shares[1 - position.player])

        def mean(values):
            return tuple(sum(shares) / len(config.spinner) for shares in zip(*values, strict=True))

        moves = sorted(hoppy_moves(config, position))
        spins = [move for move in moves if move.startswith(("spin", "wait"))]
        groups = [spins] if spins and config.rules.spin_first else [[move] for move in spins]
        spun = [mean(best(after(move, sector) for move in group) for sector in config.spinner) for group in groups]
        return best([*spun, *(after(move) for move in moves if move not in spins)])

    return value(game_of(config).engine(config).opening(), TurnOrder(config), frozenset(), turns)


@pytest.mark.parametrize(("spin_first", "bonus"), [(True, 0), (False, 2)])
@pytest.mark.parametrize("board", ["{size: 3x3}", "{size: 3x3, logs: [B2]}", "{size: 3x3, holes: [B1, B3]}"])
@pytest.mark.slow
def test_it_agrees_with_a_plain_search_through_the_waits(board, spin_first, bonus):
    config = pond(board, rules=f"{{starting_flowers: 0, home_bonus: {bonus}, spin_first: {spin_first}}}")
    assert solve(config).win_share == pytest.approx(plain_value(config, 70), abs=1e-3)


@pytest.mark.parametrize(
    ("spaces", "rules"),
    [
        ("[{name: A, cells: [B1, B3], to: twin, turn: miss}, {name: B, cells: [A2], flowers: 1}]", "rescue: false"),
        ("[{name: A, cells: [B1, A2, C2], turn: again}, {name: B, cells: [B2], turn: miss}]", "leaps: {2: 2}"),
        (
            "[{name: A, cells: [A2], to: C2, flowers: -1}, {name: B, cells: [B2], turn: miss}]",
            "rescue: true, leaps: {}",
        ),
    ],
)
def test_it_agrees_with_a_plain_search_on_special_spaces(spaces, rules):
    config = pond("{size: 3x3}", rules=f"{{starting_flowers: 0, home_bonus: 0, {rules}}}", spaces=spaces)
    first, second = plain_value(config, 50)
    assert 0.02 < first < 0.98
    assert solve(config).win_share == pytest.approx((first, second), abs=2e-3)


def test_a_short_turn_limit_counts():
    config = pond("{size: 3x3}", rules="{starting_flowers: 0, max_turns: 8}")
    shares = solve(config).win_share
    assert sum(shares) < 0.99
    first, second = plain_value(config, 8)
    assert shares[0] - shares[1] == pytest.approx(first - second, abs=1e-5)


def test_a_race_of_waits_has_its_closed_form():
    """Each needs one flower to leap home, and the first to move spins one with chance p: it wins 1 / (2 - p)."""
    config = pond("{size: 3x3, holes: [A2, B1:B3, C2]}", "A1 A3 C1 C3", rules="{starting_flowers: 0, leaps: {2: 1}}")
    only_waits = solve(config).win_share[0]
    assert only_waits == pytest.approx(plain_value(config, 90)[0], abs=1e-5)
    assert only_waits == pytest.approx(1 / (2 - 1 / 3), abs=1e-6)


@pytest.mark.slow
def test_experts_come_near_the_exact_shares():
    config = pond("{size: 4x4, logs: [B3]}", "A1 D4 D1 A4")
    assert play(config, "expert", range(600)).wins(0) / 600 == pytest.approx(solve(config).win_share[0], abs=0.05)


def test_a_full_table_grows_and_then_refuses(monkeypatch):
    config = pond("{size: 4x3}")
    exact = solve(config)
    monkeypatch.setattr(solver, "_TABLE_SIZES", (64, 1 << 18))
    assert solve(config) == exact
    monkeypatch.setattr(solver, "_TABLE_SIZES", (64, 128))
    with pytest.raises(InputError, match="stopped at its limit"):
        solve(config)


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("hoppy-trails", "up to 20 spaces to stand on, and this board has 96"),
        ("game: hoppy-trails\nboard: {size: 4x4}\nplayers: [{}, {}, {}]", "two players"),
        ("frog-rush", "no exact solver"),
    ],
)
def test_what_it_cannot_solve_is_refused(config, message):
    with pytest.raises(InputError, match=message):
        solve(layout(config))
