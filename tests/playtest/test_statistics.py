import random
from collections import Counter

import pytest
from scipy import stats

from boardgen.playtest.statistics import difference, mean, percentile, share


@pytest.mark.parametrize(("hits", "games"), [(0, 10), (10, 10), (1, 3), (540, 1000), (2399, 2400)])
def test_a_share_has_wilsons_interval(hits, games):
    expected = stats.binomtest(hits, games).proportion_ci(method="wilson")
    assert share(hits, games).interval() == pytest.approx(tuple(expected))


def test_the_interval_of_split_wins_is_narrower_and_still_holds_the_truth_95_times_in_100():
    results = stats.multinomial.rvs(500, [0.5, 0.2, 0.3], size=3000, random_state=1)
    intervals = [share(won + tied / 2, 500, won + tied / 4).interval() for won, tied, _ in results]
    assert sum(low <= 0.6 <= high for low, high in intervals) / 3000 == pytest.approx(0.95, abs=0.012)
    assert share(300, 500, 275).interval().low > share(300, 500).interval().low


def test_no_games_rule_nothing_out():
    assert share(0, 0).interval() == (0, 1)


def test_a_mean_of_many_even_games_has_the_normal_interval():
    values = [random.Random(game).randint(10, 60) for game in range(2000)]
    expected = stats.norm.interval(0.95, sum(values) / 2000, stats.sem(values))
    assert mean(Counter(values)).interval() == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize("lengths", [{6: 0.998, 7: 0.002}, {20: 0.6, 24: 0.39, 300: 0.01}], ids=["steady", "long tail"])
def test_the_interval_of_a_mean_holds_the_truth_where_a_few_games_are_unlike_the_rest(lengths):
    truth = sum(length * odds for length, odds in lengths.items())
    samples = stats.multinomial.rvs(400, list(lengths.values()), size=2000, random_state=1)
    intervals = [mean(dict(zip(lengths, sample, strict=True))).interval() for sample in samples]
    assert sum(low <= truth <= high for low, high in intervals) / 2000 > 0.94


def test_the_interval_of_a_difference_holds_the_truth_95_times_in_100():
    firsts, seconds = stats.binom.rvs(300, [[0.5], [0.6]], size=(2, 2000), random_state=1)
    gaps = [difference(share(a, 300), share(b, 300)) for a, b in zip(firsts, seconds, strict=True)]
    assert sum(gap.low <= 0.1 <= gap.high for gap in gaps) / 2000 == pytest.approx(0.95, abs=0.015)


def test_a_percentile_is_the_least_value_that_covers_so_many_games():
    assert [percentile({3: 98, 7: 1, 20: 1}, fraction) for fraction in (0.5, 0.99, 1)] == [3, 7, 20]
