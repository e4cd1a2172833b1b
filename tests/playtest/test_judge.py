"""The thresholds and the stopping rule, on made-up games whose true figures are known."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from boardgen.playtest import arena, wording
from boardgen.playtest.gauges import casual_gauges, self_play_gauges, skill_gauges
from boardgen.playtest.judge import MOST_GAMES, MOST_TURNS, judge
from boardgen.playtest.statistics import share
from boardgen.playtest.tally import Tally
from tests.support import layout

STOCK = layout("hoppy-trails")


def tally(wins, *, ties=0, timeouts=0, home=None, turns=30):
    games = sum(wins) + ties + timeouts
    winners = Counter({(seat,): won for seat, won in enumerate(wins)} | {(0, 1): ties, (): timeouts})
    endings = Counter(home=games - timeouts, timeout=timeouts)
    return Tally(len(wins), Counter({turns: games}), winners, endings, home_games=games if home is None else home)


def grades(gauges):
    return {(gauge.code, gauge.severity) for gauge in gauges if gauge.severity}


@pytest.mark.parametrize(
    ("games", "expected"),
    [
        (tally([5000, 5000]), set()),
        (tally([6200, 3800]), {("seat-advantage", "warning")}),
        (tally([62, 38]), set()),
        (tally([8700, 1300]), {("seat-advantage", "error")}),
        (tally([2700, 2700, 2700, 1900]), {("seat-advantage", "warning")}),
        (tally([2900, 2500, 2500, 2100]), set()),
        (tally([3000, 3000], timeouts=4000), set()),
        (tally([5000, 5000], home=7800), {("rarely-home", "warning")}),
        (tally([5000, 5000], home=2300), {("rarely-home", "error")}),
        (tally([3900, 3900], ties=2200), {("many-ties", "warning")}),
        (tally([4100, 4100], ties=1800), set()),
        (tally([50, 50], turns=7), {("too-short", "warning")}),
        (tally([50, 50], turns=8), set()),
        (tally([50, 50], turns=120), set()),
        (tally([50, 50], turns=121), {("too-long", "warning")}),
    ],
)
def test_a_finding_needs_its_whole_interval_past_the_threshold(games, expected):
    assert grades(self_play_gauges(games)) == expected


@pytest.mark.parametrize(("players", "threshold"), [(2, 0.65), (3, 0.5333), (4, 0.475)])
def test_the_luck_threshold_follows_the_number_of_players(players, threshold):
    assert grades(skill_gauges(share((threshold - 0.015) * 10_000, 10_000), players)) == {("luck-only", "warning")}
    assert not grades(skill_gauges(share(threshold * 10_000, 10_000), players))


@pytest.mark.parametrize(("sit_outs", "expected"), [(2000, set()), (2200, {("sits-out", "warning")})])
def test_sitting_out_in_over_a_fifth_of_casual_games_is_a_warning(sit_outs, expected):
    assert grades(casual_gauges(replace(tally([5000, 5000]), sit_outs=sit_outs))) == expected


def test_findings_use_the_theme_s_nouns():
    themed = layout("game: hoppy-trails\ntheme: {frog: otter}")
    (finding,) = wording.findings(themed, self_play_gauges(tally([5000, 5000], home=5000)))
    assert finding.message.startswith("Otters too seldom get home: 50% (49–51%) of games end with an otter getting")


def test_a_close_call_is_said_to_be_one():
    (call,) = wording.close_calls(STOCK, self_play_gauges(tally([1440, 960])))
    assert call.code == "seat-advantage"
    assert "Puddles wins 60% (58–62%)" in call.message
    assert wording.close_calls(STOCK, self_play_gauges(tally([1200, 1200]))) == []


@pytest.fixture
def judged(monkeypatch):
    def with_truth(first_seat, seed, turns=30):
        rng = random.Random(seed)

        def made_up(job):
            if "casual" in job.bots:
                return tally([len(job.games), 0])
            odds = first_seat if "random" not in job.bots else float(job.bots[0] == "expert")
            won = sum(rng.random() < odds for _ in job.games)
            return tally([won, len(job.games) - won], turns=turns)

        monkeypatch.setattr(arena, "play_many", lambda jobs, **_: [made_up(job) for job in jobs])
        return judge(STOCK, seed, arena.Arena())

    return with_truth


def test_it_plays_only_as_long_as_there_is_doubt(judged):
    assert judged(0.95, 0).experts.tally.games == 400
    assert judged(0.6, 0, turns=10).experts.tally.games == MOST_GAMES


def test_it_soon_gives_up_a_doubt_that_cannot_change_the_verdict(judged):
    too_long = judged(0.6, 0, turns=130)
    assert too_long.experts.tally.games == 400
    assert ("too-long", "warning") in grades(too_long.gauges)


def test_long_games_stop_at_the_budget_of_turns(judged):
    assert judged(0.6, 0, turns=10_000).experts.tally.turns == MOST_TURNS


def test_looking_many_times_hardly_adds_to_the_false_alarms_on_a_threshold(judged):
    assert sum(bool(grades(judged(0.6, seed).gauges)) for seed in range(300)) < 0.05 * 300


def test_two_points_from_a_threshold_the_verdict_is_steady(judged):
    assert not any(grades(judged(0.58, seed, turns=16).gauges) for seed in range(100))
    assert sum(bool(grades(judged(0.62, seed, turns=16).gauges)) for seed in range(100)) >= 98


def test_a_turn_budget_buys_fewer_games_where_the_expert_thinks_longer():
    def games(size, bot):
        series = arena.Series(
            layout(f"game: hoppy-trails\nboard: {{size: {size}}}\nrules: {{max_turns: 2}}"), bot, seed=0
        )
        arena.Arena().play([(series, 2)])
        return series.games_within(1000, turns=1280)

    assert [games("4x4", "expert"), games("8x8", "expert"), games("4x4", "casual")] == [160, 640, 640]
