"""The thresholds and the stopping rule, on made-up games whose true figures are known."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from boardgen.games.findings import Style
from boardgen.playtest import arena, wording
from boardgen.playtest.gauges import in_doubt, read_gauges, seat_share
from boardgen.playtest.judge import BUDGETS, criteria_of, judge
from boardgen.playtest.runner import play
from boardgen.playtest.tally import Tally
from tests.support import layout

STOCK = layout("hoppy-trails")


def tally(wins, *, ties=0, timeouts=0, home=None, turns=30):
    games = sum(wins) + ties + timeouts
    winners = Counter({(seat,): won for seat, won in enumerate(wins)} | {(0, 1): ties, (): timeouts})
    endings = Counter(home=games - timeouts, timeout=timeouts)
    goals = games if home is None else home
    return Tally(len(wins), Counter({turns: games}), winners, endings, goals=goals, choices=games)


def gauges_of(games, style=Style.EXPERT):
    pond = layout(f"game: hoppy-trails\nplayers: {[{}] * games.players}")
    return read_gauges(criteria_of(pond), {style: games})


def grades(gauges):
    return {(gauge.criterion.code, gauge.severity) for gauge in gauges if gauge.severity}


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
    assert grades(gauges_of(games)) == expected


@pytest.mark.parametrize(("players", "least_wins"), [(2, 6500), (3, 5333), (4, 4750)])
def test_the_luck_threshold_follows_the_number_of_players(players, least_wins):
    def with_expert_wins(wins):
        return grades(gauges_of(tally([wins, 10_000 - wins, 0, 0][:players]), Style.MIXED))

    assert with_expert_wins(least_wins - 150) == {("luck-only", "warning")}
    assert not with_expert_wins(least_wins)


@pytest.mark.parametrize(("sit_outs", "expected"), [(2000, set()), (2200, {("sits-out", "warning")})])
def test_sitting_out_in_over_a_fifth_of_casual_games_is_a_warning(sit_outs, expected):
    assert grades(gauges_of(replace(tally([5000, 5000]), sit_outs=sit_outs), Style.CASUAL)) == expected


def test_a_seat_that_is_unfair_only_to_casual_players_is_a_warning():
    gauges = read_gauges(criteria_of(STOCK), {Style.EXPERT: tally([500, 500]), Style.CASUAL: tally([400, 3600])})
    (finding,) = wording.findings(STOCK, gauges)
    assert (finding.code, finding.severity) == ("seat-advantage", "warning")
    assert "Sprout wins 90% (89–91%) of casual games" in finding.message
    assert finding.hint.startswith("Start Puddles with more flowers")


@pytest.mark.parametrize("wins", [[335, 335, 330], [255, 255, 245, 245], [505, 495], [1, 1, 1]])
def test_the_shares_that_are_shown_add_up_to_100(wins):
    shares = [seat_share(tally(wins), seat) for seat in range(len(wins))]
    assert sum(share.percent for share in shares) == 100
    assert all(abs(share.percent - 100 * share.value) < 1 for share in shares)


def test_findings_use_the_theme_s_nouns():
    themed = layout("game: hoppy-trails\ntheme: {frog: otter}")
    (finding,) = wording.findings(themed, gauges_of(tally([5000, 5000], home=5000)))
    assert finding.message.startswith("Otters too seldom get home: 50% (49–51%) of games end with an otter getting")


def test_a_close_call_is_said_to_be_one():
    (call,) = wording.close_calls(STOCK, gauges_of(tally([1440, 960])))
    assert call.code == "seat-advantage"
    assert "Puddles wins 60% (58–62%)" in call.message
    assert wording.close_calls(STOCK, gauges_of(tally([1200, 1200]))) == []


@pytest.fixture
def judged(monkeypatch):
    def with_truth(first_seat, seed, turns=30, casually=0.5, must_meet=None):
        rng = np.random.default_rng(seed)

        def made_up(job):
            odds = casually if "casual" in job.bots else first_seat
            won = rng.binomial(len(job.games), float(job.bots[0] == "expert") if "random" in job.bots else odds)
            return tally([int(won), len(job.games) - int(won)], turns=turns)

        monkeypatch.setattr(arena, "play_many", lambda jobs, *_: [made_up(job) for job in jobs])
        return judge(STOCK, seed, arena.Arena(), must_meet)

    return with_truth


def test_it_plays_only_as_long_as_there_is_doubt(judged):
    clear, doubtful = judged(0.95, 0).tallies, judged(0.6, 0, turns=10).tallies
    assert (clear[Style.EXPERT].games, clear[Style.CASUAL].games) == (400, 4000)
    assert doubtful[Style.EXPERT].games > 8000
    assert judged(0.5, 0, casually=0.6).tallies[Style.CASUAL].games > 20_000


def test_it_soon_gives_up_a_doubt_that_cannot_change_the_verdict(judged):
    too_long = judged(0.6, 0, turns=130)
    assert too_long.tallies[Style.EXPERT].games < 800
    assert ("too-long", "warning") in grades(too_long.gauges)
    assert not in_doubt(too_long.gauges)


def test_a_figure_that_stays_on_its_limit_is_called_too_close_before_the_budget_is_spent(judged):
    judgements = [judged(0.6, seed, turns=10) for seed in range(60)]
    budget = judgements[0].series[Style.EXPERT].games_within(*BUDGETS[Style.EXPERT][1:])
    assert 0.6 < np.mean([judgement.expert.games for judgement in judgements]) / budget < 0.85
    assert sum(bool(in_doubt(judgement.gauges)) for judgement in judgements) >= 0.9 * 60


def test_long_games_stop_at_the_budget_of_turns(judged):
    assert 0.9 < judged(0.6, 0, turns=10_000).tallies[Style.EXPERT].turns / BUDGETS[Style.EXPERT].turns <= 1


def test_looking_many_times_hardly_adds_to_the_false_alarms_on_a_threshold(judged):
    assert sum(bool(grades(judged(0.6, seed).gauges)) for seed in range(300)) < 0.05 * 300


def test_two_points_from_a_threshold_the_verdict_is_steady(judged):
    assert not any(grades(judged(0.58, seed, turns=16).gauges) for seed in range(100))
    assert sum(bool(grades(judged(0.62, seed, turns=16).gauges)) for seed in range(100)) >= 98


def test_an_unfair_layout_is_hardly_ever_passed_without_a_close_call(judged):
    for must_meet in (None, criteria_of(STOCK)):
        assert sum(judged(0.61, seed, must_meet=must_meet).clearly_sound for seed in range(200)) <= 2


def test_intervals_hold_the_truth_though_the_games_stop_when_it_is_clear(judged):
    intervals = [seat_share(judged(0.56, seed).tallies[Style.EXPERT], 0).interval() for seed in range(400)]
    assert sum(low <= 0.56 <= high for low, high in intervals) >= 0.9 * 400


def test_a_turn_budget_buys_fewer_games_where_the_expert_thinks_longer():
    """Games of one length, on a cramped pond, a usual one and a very large one."""

    def games(size, bot):
        series = arena.Series(layout(f"game: hoppy-trails\nboard: {{size: {size}}}"), bot, seed=0)
        series.tally = tally([5, 5], turns=20)
        return series.games_within(10**6, turns=20_000)

    assert games("4x4", "expert") < games("8x8", "expert") > games("20x20", "expert")
    assert games("4x4", "casual") == games("8x8", "casual") == 20_000 / 20


@pytest.mark.slow
def test_expert_games_are_independent_so_seeds_differ_by_no_more_than_chance():
    """The opening decides this pond, so games that shared their openings would set the seeds far apart."""
    pond = layout(
        "game: hoppy-trails\nboard: {size: 7x6, logs: [C3, E4]}\nrules: {home_bonus: 8}\n"
        "players: [{start: A1, home: F2}, {start: G6, home: G1, flowers: 2}, {start: B6, home: A2}]"
    )
    tallies = [play(pond, "expert", range(250), seed, detail=False) for seed in range(8)]
    wins = [[games.winners[seat,] for seat in range(3)] for games in tallies]
    assert stats.chi2_contingency(wins).pvalue > 0.01
    assert stats.kruskal(*(list(games.lengths.elements()) for games in tallies)).pvalue > 0.01
