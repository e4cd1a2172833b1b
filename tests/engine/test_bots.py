from collections import Counter

import pytest

from boardgen.core.errors import InputError
from boardgen.engine.bots import Bot, seat_bots
from boardgen.playtest.match import Match
from boardgen.playtest.runner import play
from tests.support import layout


def share_against(config, bot, rival, games):
    """Over both seats, with the same luck in each."""
    first, second = (play(config, bots, range(games // 2), detail=False) for bots in ((bot, rival), (rival, bot)))
    return (first.wins(0) + second.wins(1)) / games


@pytest.mark.parametrize(
    ("game", "bot", "rival", "games", "least"),
    [
        ("hoppy-trails", "greedy", "random", 4000, 0.90),
        ("hoppy-trails", "expert", "random", 400, 0.95),
        ("hoppy-trails", "expert", "greedy", 3000, 0.75),
        ("hoppy-trails", "greedy", "casual", 4000, 0.60),
        ("frog-rush", "greedy", "random", 4000, 0.90),
        ("frog-rush", "expert", "greedy", 1000, 0.80),
        ("frog-rush", "greedy", "casual", 4000, 0.60),
    ],
)
def test_the_ladder(game, bot, rival, games, least):
    assert share_against(layout(game), bot, rival, games) >= least


def test_random_hoppy_trails_matches_two_independent_programs():
    document = play(layout("hoppy-trails"), "random", range(200_000), detail=False).to_json()
    assert document["mean_turns"] == pytest.approx(82.7, abs=0.4)
    assert document["endings"]["home"] == pytest.approx(0.42, abs=0.01)


def test_random_frog_rush_matches_an_independent_program():
    document = play(layout("frog-rush"), "random", range(20_000), detail=False).to_json()
    assert document["mean_turns"] == pytest.approx(46, abs=1)
    assert document["endings"]["home"] == 1


def first_moves(bot, games):
    match, found = Match(layout("hoppy-trails")), Counter()
    for match.game in range(games):
        found[match.suggest(bot).text] += 1
    return found


def test_random_is_uniform_over_move_texts():
    found = first_moves("random", 4500)
    assert len(found) == 9
    assert all(count == pytest.approx(500, abs=80) for count in found.values())


def test_casual_plays_three_moves_in_ten_at_random():
    (usual,) = first_moves("greedy", 50)
    by_chance = 0 if usual == "spin" else 1 / 9
    assert first_moves("casual", 4000)[usual] / 4000 == pytest.approx(0.7 + 0.3 * by_chance, abs=0.025)


def test_bot_names_are_read_loosely():
    assert seat_bots(" Expert * 0.5 ,GREEDY", 2) == (Bot("expert", 0.5), Bot("greedy"))
    assert [str(bot) for bot in seat_bots(["expert*10"], 3)] == ["expert*10"] * 3


@pytest.mark.parametrize(
    ("bots", "message"),
    [
        ("exprt", "Did you mean expert"),
        ("", "no bot named"),
        ("greedy*2", "no bot named"),
        ("expert*0", "above 0"),
        ("expert*1001", "at most 1000"),
        ("random,random,random", "3 bots were named for 2 players"),
        ([], "0 bots"),
    ],
)
def test_bad_bots_are_refused(bots, message):
    with pytest.raises(InputError, match=message):
        seat_bots(bots, 2)
