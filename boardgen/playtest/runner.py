"""Plays games on every core, or on a cluster, with results that depend on the seed alone.

The kernels release the GIL, so plain threads serve, and start in no time. Batches are sized by how long the last
ones took; since a tally adds up in any order, that changes no result.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from dataclasses import replace
from itertools import islice

from boardgen.config.model import Layout
from boardgen.engine.batch import STOP
from boardgen.engine.bots import Bots
from boardgen.engine.state import new_record
from boardgen.playtest.batches import JobRunner, Played, PlayJob, play_job
from boardgen.playtest.tally import Tally
from boardgen.runtime.pool import cores
from boardgen.runtime.progress import Progress, silent

PLAYING = "Playing games"

_REPORT_SECONDS = 0.1
_THREAD_SECONDS, _CLUSTER_SECONDS = 0.1, 0.5  # of a batch
_FIRST_GAMES, _FIRST_EXPERT_GAMES = 32, 2
_GROWTH = 8
_MOST_RECORD_BYTES = 1 << 19
_IN_FLIGHT = 3  # batches for each worker


def play(
    layout: Layout, bots: Bots, games: range, seed: int = 0, workers: int | None = None, *, detail: bool = True
) -> Tally:
    return play_many([PlayJob(layout, bots, games, seed, detail)], workers)[0]


def play_many(
    jobs: Sequence[PlayJob],
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = silent,
    write: Callable[[bytes], object] | None = None,
) -> list[Tally]:
    """A tally for each job. With an `executor` the games are played there, and `workers` is its width.

    `write` gets the records in order, as they are played. Only a few batches are held at once.
    """
    width, stop = workers or cores(), new_record(STOP)
    pool = executor or ThreadPoolExecutor(width, "boardgen-games")
    tallies = [Tally(len(job.layout.players)) for job in jobs]
    done, total = 0, sum(len(job.games) for job in jobs)
    sizes: dict[str, float] = {}

    def submissions() -> Iterator[tuple[int, Future[Played]]]:
        uncut = total
        for number, job in enumerate(jobs):
            runner, left = None if executor else JobRunner(job, progress), job.games
            while left:
                size = sizes.get(str(job.bots), _FIRST_EXPERT_GAMES if "expert" in str(job.bots) else _FIRST_GAMES)
                # Shorter towards the end, so that all the workers finish together.
                games = left[: max(1, int(min(size, max(size / _GROWTH, uncut / (2 * width)))))]
                left, uncut = left[len(games) :], uncut - len(games)
                work = (runner.play, games, stop) if runner else (play_job, replace(job, games=games))
                yield number, pool.submit(*work)

    waiting, flying = submissions(), deque[tuple[int, Future[Played]]]()
    try:
        flying.extend(islice(waiting, _IN_FLIGHT * width))
        while flying:
            progress(PLAYING, done, total)
            if wait([flying[0][1]], _REPORT_SECONDS).done:
                number, future = flying.popleft()
                played = future.result()
                tallies[number] += played.tally
                done += played.tally.games
                if write:
                    write(played.records)
                sizes[str(jobs[number].bots)] = _next_size(played, _CLUSTER_SECONDS if executor else _THREAD_SECONDS)
                flying.extend(islice(waiting, 1))
        progress(PLAYING, total, total)
    finally:
        stop["now"] = 1
        for _, future in flying:
            future.cancel()
        if executor is None:
            pool.shutdown()
    return tallies


def _next_size(played: Played, seconds: float) -> float:
    """Enough games to hide a batch's overhead. A few short ones are not trusted far."""
    longer = min(seconds / max(played.seconds, 1e-6), _MOST_RECORD_BYTES / max(len(played.records), 1), _GROWTH)
    return played.tally.games * longer
