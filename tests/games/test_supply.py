"""The supply is sized from whole games, and says truly how many it covers."""

import itertools
import random
from collections import Counter

import pytest

from boardgen.games import game_of
from boardgen.games.supply import least_supply
from boardgen.playtest.report import pieces_needed
from boardgen.playtest.runner import play
from tests.support import layout


def stocked(config):
    made = layout(f"game: hoppy-trails\n{config}")
    return made, game_of(made).table(made, pieces_needed(made, play(made, "casual", range(3000))))


def tiles(table):
    return sum(table.stock[piece] for piece in table.stock if piece.role == "trail")


@pytest.mark.parametrize("seed", range(5))
def test_it_is_within_a_tile_of_the_least_that_covers_the_games(seed):
    luck = random.Random(seed)
    lengths = [luck.randint(2, 14) for _ in range(300)]
    needs = Counter(tuple(sum(luck.random() < odds for _ in range(n)) for odds in (0.2, 0.3, 0.5)) for n in lengths)
    usage = least_supply(needs, dict.fromkeys("abc", 14), "abc", 0.9)
    enough = (
        counts
        for counts in itertools.product(range(3, 11), repeat=3)
        if usage.coverage(dict(zip("abc", counts, strict=True))) >= 0.9
    )
    assert usage.coverage(usage) >= 0.9
    assert sum(usage.values()) <= min(map(sum, enough)) + 1


@pytest.mark.parametrize(("config", "share", "most"), [("", 0.85, 56), ("kit: lean", 0.75, 48)])
def test_the_share_that_it_claims_holds_on_other_games(config, share, most):
    made, table = stocked(config)
    fresh, stock = play(made, "casual", range(3000), seed=9), {piece.face: n for piece, n in table.stock.items()}
    covered = sum(
        games
        for need, games in fresh.needs.items()
        if all(count <= stock.get(face, 0) for face, count in zip(fresh.faces, need, strict=True))
    )
    assert share <= table.coverage == pytest.approx(covered / 3000, abs=0.025)
    assert tiles(table) <= most


def test_a_config_s_own_supply_changes_the_share():
    assert stocked("supply: {turn: 4}")[1].coverage < 0.5


def test_portals_bring_leap_targets_to_a_game_without_leaps():
    portals = ", ".join(
        f"{{name: {start}, cells: [{start}], to: {end}}}"
        for start, end in (["D2", "D4"], ["D5", "D7"], ["G9", "G7"], ["G6", "G4"])
    )
    table = stocked(f"rules: {{leaps: {{}}}}\nspaces: [{portals}]")[1]
    assert table.stock[table.piece("leap")] == 4
