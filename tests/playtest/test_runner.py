import json
import pickle
import threading
from concurrent.futures import Executor, Future
from dataclasses import replace

import pytest

from boardgen import simulate
from boardgen.core.errors import InputError
from boardgen.playtest.runner import PlayJob, play, play_many
from boardgen.playtest.tally import Tally
from tests.support import layout

GAMES = ["hoppy-trails", "frog-rush"]


class CancelledError(Exception):
    pass


class Elsewhere(Executor):
    """Like a cluster, it sees only what survives pickling."""

    def __init__(self):
        self.batches = 0

    def submit(self, function, *arguments):
        self.batches += 1
        function, arguments = pickle.loads(pickle.dumps((function, arguments)))
        future = Future()
        future.set_result(pickle.loads(pickle.dumps(function(*arguments))))
        return future


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("bots", "games"), [("random", 3000), ("casual,expert", 20)])
def test_the_seed_alone_fixes_the_result(game, bots, games):
    config = layout(game)
    whole = play(config, bots, range(games), seed=7, workers=1)
    halves = play(config, bots, range(9, games), 7, workers=3) + play(config, bots, range(9), 7, workers=2)
    assert halves == whole
    assert repr(replace(halves, needs=None)) == repr(replace(whole, needs=None))  # `needs` is only ever summed
    assert play_many([PlayJob(config, bots, range(games), 7)], executor=Elsewhere()) == [whole]
    assert play(config, bots, range(games), seed=8) != whole


def test_many_jobs_keep_their_own_tallies():
    jobs = [PlayJob(layout(game), "greedy", range(games)) for game in GAMES for games in (0, 1, 150)]
    assert play_many(jobs) == [play(job.layout, job.bots, job.games) for job in jobs]
    assert play_many(jobs)[0] == Tally(2)


def test_progress_runs_to_the_total_on_the_callers_thread():
    reports = []
    play_many(
        [PlayJob(layout("hoppy-trails"), "random", range(5000))],
        progress=lambda *said: reports.append((threading.get_ident(), *said)),
    )
    playing = [(thread, done, total) for thread, stage, done, total in reports if stage == "Playing games"]
    assert playing == sorted(playing)
    assert playing[-1] == (threading.get_ident(), 5000, 5000)


@pytest.mark.parametrize("bots", ["random", pytest.param("expert*1000", marks=pytest.mark.slow)])
def test_an_error_from_progress_stops_every_thread(bots, tmp_path):
    """Left to finish, either run would take days."""
    path, reports = tmp_path / "games.jsonl", []
    path.write_text("the last run's games")

    def cancel(stage, done, total):
        reports.append(stage)
        if reports.count("Playing games") == 3:
            raise CancelledError

    with pytest.raises(CancelledError):
        simulate(layout("frog-rush"), games=10**11, bots=bots, record=path, force=True, progress=cancel)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("boardgen-games")]
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [(path.name, "the last run's games")]


def test_records_stream_in_small_batches_with_few_in_flight():
    cluster, job = Elsewhere(), PlayJob(layout("hoppy-trails"), "random", range(10**9), record=True)
    written = []

    def write(records):
        written.append(len(records))
        assert cluster.batches <= len(written) + 6
        if len(written) == 30:
            raise CancelledError

    with pytest.raises(CancelledError):
        play_many([job], 2, cluster, write=write)
    assert max(written) < 1_000_000


@pytest.mark.parametrize("game", GAMES)
def test_a_record_is_the_same_for_any_workers(game, tmp_path):
    for workers in (1, 3):
        simulate(layout(game), games=700, record=tmp_path / str(workers), workers=workers)
    job = PlayJob(layout(game), "random", range(700), detail=False, record=True)
    with (tmp_path / "elsewhere").open("wb") as file:
        play_many([job], executor=Elsewhere(), write=file.write)
    assert len({path.read_bytes() for path in tmp_path.iterdir()}) == 1


def test_the_document_adds_up(tmp_path):
    config = layout("game: hoppy-trails\nrules: {max_turns: 60}")
    document = simulate(config, games=500, record=tmp_path / "games").to_json()
    games = [json.loads(line) for line in (tmp_path / "games").read_text().splitlines()]
    assert list(document) == [
        *("games", "turns", "seconds", "mean_turns", "mean_turns_interval", "mean_scores"),
        *("win_share", "win_share_interval", "win_rate", "tie_rate", "endings"),
    ]
    assert document["turns"] == sum(len(game["turns"]) for game in games)
    assert document["mean_scores"][1] == sum(game["scores"][1] for game in games) / 500
    assert document["tie_rate"] == sum(len(game["winners"]) > 1 for game in games) / 500
    assert 0 < document["endings"]["timeout"] == pytest.approx(1 - sum(document["win_share"]))
    low, high = document["win_share_interval"][0]
    assert low < document["win_share"][0] < high


def test_the_first_one_home_is_counted_with_its_losses(tmp_path):
    config = layout("game: hoppy-trails\nrules: {home_bonus: 0}")
    tally = simulate(config, games=500, record=tmp_path / "games").tally
    games = [json.loads(line) for line in (tmp_path / "games").read_text().splitlines()]
    home = [game for game in games if game["ending"] == "home"]
    assert tally.goals == tally.finisher_games == len(home)
    assert 0 < tally.finisher_losses == sum(game["turns"][-1]["player"] not in game["winners"] for game in home)


def test_a_game_that_ends_with_no_frog_home_is_not_a_home_game():
    tally = play(layout("game: frog-rush\ndie: [stork]"), "random", range(50))
    assert (tally.endings["home"], tally.goals, tally.finisher_games) == (50, 0, 0)


def test_the_longest_games_fit_their_log_and_replay(tmp_path):
    config = layout("game: frog-rush\ndie: [6]\nrules: {hop_share: true, max_turns: 10000}\n" + WALLED)
    simulate(config, games=12, record=tmp_path / "games")
    assert [len(json.loads(line)["turns"]) for line in (tmp_path / "games").read_text().splitlines()] == [10_000] * 12


WALLED = """\
board:
  map: |
    SSSSS
    ~~~~~
    ~~~~~
    .....
    ~~~~~
    ~~~~~
    SSSSS
  banks: {south: [A1:E1], north: [A7:E7]}
"""


@pytest.mark.parametrize("options", [{"games": 0}, {"games": 10**13}, {"bots": "clever"}])
def test_bad_options_are_refused_and_write_nothing(options, tmp_path):
    with pytest.raises(InputError):
        simulate(layout("hoppy-trails"), record=tmp_path / "games", **options)
    assert not list(tmp_path.iterdir())


def test_a_record_that_cannot_be_written_is_refused(tmp_path):
    with pytest.raises(InputError, match="cannot write here"):
        simulate(layout("hoppy-trails"), record=tmp_path)


def test_a_record_replaces_a_file_only_by_force(tmp_path):
    (mine := tmp_path / "mine.yaml").write_text("precious")
    with pytest.raises(InputError, match="there already"):
        simulate(layout("hoppy-trails"), games=2, record=mine)
    assert mine.read_text() == "precious"
    simulate(layout("hoppy-trails"), games=2, record=mine, force=True)
    assert len(mine.read_text().splitlines()) == 2
