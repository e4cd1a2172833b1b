"""Plays games on every core, or on a cluster, with results that depend on the seed alone.

The kernels release the GIL, so plain threads serve, and start in no time. Batches are sized by how long the last
ones took; since a tally adds up in any order, that changes no result.
"""

import json
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any

import numpy as np

from boardgen.config.model import Layout
from boardgen.engine import batch
from boardgen.engine.bots import Bots, seat_bots
from boardgen.engine.interface import Engine
from boardgen.engine.moves import ENDINGS, recorded_chance, seats_in
from boardgen.engine.search import TREE
from boardgen.engine.state import MAX_SIDES, PLAYING, Record, new_record
from boardgen.games import game_of
from boardgen.playtest.tally import Tally, space_names
from boardgen.runtime.pool import cores, give_way
from boardgen.runtime.progress import Progress, silent

STAGE = "Playing games"

_ENDINGS = dict(enumerate(ENDINGS, start=PLAYING + 1))
_END_OF_TURN = '"]},'
# Each turn is closed as if it ended with a move, which is wrong after one card, after several, and with no move.
_MENDS = ((',"more_cards":["]', ""), (',"]', "]"), ('["]', "[]"))
_REPORT_SECONDS = 0.1
_THREAD_SECONDS, _CLUSTER_SECONDS = 0.1, 0.5  # of a batch
_FIRST_GAMES, _FIRST_EXPERT_GAMES = 32, 2
_GROWTH = 8
_MOST_RECORD_BYTES = 1 << 19
_IN_FLIGHT = 3  # batches for each worker


@dataclass(frozen=True)
class PlayJob:
    """Some games to play. Game number i depends on the layout, the bots, the seed and i alone."""

    layout: Layout
    bots: Bots
    games: range
    seed: int = 0
    detail: bool = True
    """Whether to count visits, lead changes and pieces, which makes random games several times slower."""
    record: bool = False


@dataclass(frozen=True)
class Played:
    tally: Tally
    records: bytes
    """A line of JSON for each game, if the job asked for that."""
    seconds: float


def play_job(job: PlayJob) -> Played:
    """Play a whole job on this thread. This is what another process or machine is asked to run."""
    return JobRunner(job).play(job.games, new_record(batch.STOP))


@lru_cache(8)
def shared_engine(layout: Layout) -> Engine:
    """One for all the jobs on a layout, so that its tables are worked out once."""
    return game_of(layout).engine(layout)


class JobRunner:
    """A job's engine, shared by all the threads that play its games."""

    def __init__(self, job: PlayJob, progress: Progress = silent) -> None:
        self.job = job
        self.engine = shared_engine(job.layout)
        bots = seat_bots(job.bots, len(job.layout.players))
        self._orders = self.engine.orders(bots, job.seed, progress, detail=job.detail, logging=job.record)
        self._play_games = self.engine.game_loop(self._orders, progress)
        self._start = self.engine.new_state()

    def play(self, games: range, stop: Record) -> Played:
        """What comes back after `stop` is set is of no use."""
        engine, job, play_games, orders = self.engine, self.job, self._play_games, self._orders
        began = time.perf_counter()
        state, trial, tree, counts, log = map(new_record, (engine.STATE, engine.STATE, TREE, batch.COUNTS, batch.LOG))
        game, records = games.start, []
        needs: Counter[tuple[int, ...]] = Counter()
        while game < games.stop and not stop["now"]:
            game = play_games(
                engine.rules, self._start, state, trial, tree, orders, counts, log, stop, game, games.stop
            )
            if job.detail:
                needs.update(map(tuple, log["in_use"][: log["games"], : len(engine.FACES)].tolist()))
            if job.record:
                records.append(self._records(log))
        return Played(self._tally(counts, needs, len(games)), b"".join(records), time.perf_counter() - began)

    def _tally(self, counts: Record, needs: Counter[tuple[int, ...]], games: int) -> Tally:
        engine = self.engine
        tally = Tally(
            engine.players,
            lengths=_histogram(counts["lengths"]),
            winners=_histogram(counts["winners"], seats_in),
            endings=_histogram(counts["endings"], _ENDINGS.get),
            scores=_histogram(counts["scores"]),
            goals=int(counts["goals"]),
            finisher_games=int(counts["finisher_games"]),
            finisher_losses=int(counts["finisher_losses"]),
        )
        if not self.job.detail:
            return tally
        names, visits = space_names(self.job.layout), _histogram(counts["visits"], engine.cells.get)
        visits |= Counter(dict.fromkeys(engine.occupied(), games))
        return replace(
            tally,
            lead_changes=_histogram(counts["lead_changes"]),
            visits=visits,
            turned=_histogram(counts["turned"], engine.cells.get),
            sit_outs=int(counts["sit_outs"]),
            choices=int(counts["choices"]),
            rule_games=_histogram(counts["used"], engine.rule_keys.__getitem__),
            space_games=_histogram(counts["space_games"][1:], names.__getitem__),
            space_turns=_histogram(counts["space_turns"][1:], names.__getitem__),
            faces=engine.FACES,
            needs=needs,
        )

    @cached_property
    def _words(self) -> dict[int, str]:
        """The JSON for each token of a log."""
        engine, words = self.engine, {}
        for player in range(engine.players):
            for side, label in enumerate((None, *engine.labels)):
                opening = f'{{"player":{player},"chance":{json.dumps(recorded_chance(label))},"moves":['
                words[player * (MAX_SIDES + 1) + side] = _END_OF_TURN + opening
        for verb, name in enumerate(engine.VERB_NAMES):
            words[batch.VERB_TOKENS + 2 * verb], words[batch.VERB_TOKENS + 2 * verb + 1] = f'"{name}', f'","{name}'
        for index, cell in engine.cells.items():
            words[batch.CELL_TOKENS + 2 * index], words[batch.CELL_TOKENS + 2 * index + 1] = f" {cell}", f"-{cell}"
        for card in range(len(engine.cards)):
            words[batch.CARD_TOKENS + 2 * card] = f'"],"card":{card},"more_cards":['
            words[batch.CARD_TOKENS + 2 * card + 1] = f"{card},"
        return words

    def _records(self, log: Record) -> bytes:
        word, tokens, lines, start = self._words.__getitem__, log["tokens"][: log["size"]].tolist(), [], 0
        results = (log[name][: log["games"]].tolist() for name in ("ends", "scores", "winners", "endings"))
        for end, scores, winners, ending in zip(*results, strict=True):
            turns = "".join(map(word, tokens[start:end])).removeprefix(_END_OF_TURN)
            result = f'"scores":{scores[: self.engine.players]},"winners":{list(seats_in(winners))}'.replace(" ", "")
            lines.append(f'{{"turns":[{turns}"]}}],{result},"ending":"{_ENDINGS[ending]}"}}\n')
            start = end
        text = "".join(lines)
        for written, meant in _MENDS:
            text = text.replace(written, meant)
        return text.encode()


def _histogram(bins: Any, name: Callable[[int], Any] = int) -> Counter[Any]:
    return Counter({name(index): int(bins[index]) for index in np.flatnonzero(bins).tolist()})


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
    width, stop = workers or cores(), new_record(batch.STOP)
    pool = executor or ThreadPoolExecutor(width, "boardgen-games", give_way)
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
            progress(STAGE, done, total)
            if wait([flying[0][1]], _REPORT_SECONDS).done:
                number, future = flying.popleft()
                played = future.result()
                tallies[number] += played.tally
                done += played.tally.games
                if write:
                    write(played.records)
                sizes[str(jobs[number].bots)] = _next_size(played, _CLUSTER_SECONDS if executor else _THREAD_SECONDS)
                flying.extend(islice(waiting, 1))
        progress(STAGE, total, total)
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
