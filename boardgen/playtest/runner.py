"""Plays games on every core, or on a cluster, with results that depend on the seed alone.

The kernels release the GIL, so plain threads serve, and start in no time. Batches are sized by how long the last
ones took; since a tally adds up in any order, that changes no result.
"""

import contextlib
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from dataclasses import replace

from boardgen.config.model import Layout
from boardgen.engine.batch import STOP
from boardgen.engine.bots import Bots
from boardgen.engine.state import new_record
from boardgen.playtest.batches import JobRunner, Played, PlayJob, play_job, shared_engine
from boardgen.playtest.tally import Tally
from boardgen.runtime.pool import cores
from boardgen.runtime.progress import Progress, silent

__all__ = ["PLAYING", "PlayJob", "play", "play_many", "stream"]

PLAYING = "Playing games"

_REPORT_SECONDS = 0.1
_THREAD_SECONDS, _CLUSTER_SECONDS, _SHORTEST_SECONDS = 0.1, 0.5, 0.01  # of a batch
_FIRST_GAMES, _FIRST_EXPERT_GAMES = 32, 2
_GROWTH = 8
_MOST_GAMES = 1_000_000
_MOST_RECORD_BYTES = 1 << 19
_IN_FLIGHT = 3  # batches for each worker


def play(
    layout: Layout, bots: Bots, games: range, seed: int = 0, workers: int | None = None, *, detail: bool = True
) -> Tally:
    return play_many([PlayJob(layout, bots, games, seed, detail)], workers=workers)[0]


def play_many(
    jobs: Sequence[PlayJob],
    *,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = silent,
    stage: str = PLAYING,
) -> list[Tally]:
    """A tally for each job. With an `executor` the games are played there, and `workers` is its width."""
    tallies = [Tally(len(job.layout.players)) for job in jobs]
    with contextlib.closing(stream(jobs, workers, executor, progress, stage)) as batches:
        for number, played in batches:
            tallies[number] += played.tally
    return tallies


def stream(
    jobs: Sequence[PlayJob], workers: int | None, executor: Executor | None, progress: Progress, stage: str
) -> Generator[tuple[int, Played], None, None]:
    """Each batch in order, with its job's number. Only a few are held at once. Closing it stops the work."""
    width, stop = workers or cores(), new_record(STOP)
    if executor is None:
        for layout in {job.layout.game: job.layout for job in jobs}.values():
            shared_engine(layout).get_ready(progress)
    pool = executor or ThreadPoolExecutor(width, "boardgen-games")
    pace = _Pace(sum(len(job.games) for job in jobs), width, _CLUSTER_SECONDS if executor else _THREAD_SECONDS)

    def submissions() -> Iterator[tuple[int, Future[Played]]]:
        for number, job in enumerate(jobs):
            player = None if executor else JobRunner(job)
            for games in pace.cut(job):
                if player:
                    yield number, pool.submit(player.play, games, stop)
                else:
                    yield number, pool.submit(play_job, replace(job, games=games))

    waiting, flying = submissions(), deque[tuple[int, Future[Played]]]()
    try:
        while True:
            while len(flying) < _IN_FLIGHT * width and (submitted := next(waiting, None)):
                flying.append(submitted)
            if not flying:
                break
            number, future = flying[0]
            played = _result(future, lambda: progress(stage, pace.done, pace.total))
            flying.popleft()
            pace.learn(jobs[number], played)
            yield number, played
        progress(stage, pace.total, pace.total)
    finally:
        stop["now"] = 1
        for _, future in flying:
            future.cancel()
        if executor is None:
            pool.shutdown()


def _result(future: Future[Played], report: Callable[[], None]) -> Played:
    report()
    while not wait([future], _REPORT_SECONDS).done and not future.cancelled():
        report()
    return future.result()


class _Pace:
    """Sizes batches: long enough to hide their overhead, and shorter towards the end, so that all finish together."""

    def __init__(self, total: int, width: int, seconds: float) -> None:
        self.total = total
        self.done = 0
        self._uncut = total
        self._width = width
        self._seconds = seconds
        self._limits: dict[str, tuple[float, float]] = {}

    def cut(self, job: PlayJob) -> Iterator[range]:
        first = _FIRST_EXPERT_GAMES if "expert" in str(job.bots).lower() else _FIRST_GAMES
        left = job.games
        while left:
            least, most = self._limits.get(str(job.bots), (first, first))
            games = left[: max(1, int(min(most, max(least, self._uncut / (2 * self._width)))))]
            left = left[len(games) :]
            self._uncut -= len(games)
            yield games

    def learn(self, job: PlayJob, played: Played) -> None:
        games = played.tally.games
        self.done += games
        rate = games / max(played.seconds, 1e-6)
        known = self._limits.get(str(job.bots), (0.0, 0.0))[1]
        most = min(rate * self._seconds, max(games * _GROWTH, known), _MOST_GAMES)
        if played.records:
            most = min(most, games * _MOST_RECORD_BYTES / len(played.records))
        self._limits[str(job.bots)] = rate * _SHORTEST_SECONDS, most
