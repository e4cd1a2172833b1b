"""Raw games between bots, and their records."""

import contextlib
import os
import time
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from boardgen.config.model import Layout
from boardgen.core.errors import InputError
from boardgen.engine.bots import Bots, seat_bots
from boardgen.games import game_of
from boardgen.playtest.runner import PLAYING, PlayJob, stream
from boardgen.playtest.tally import Tally
from boardgen.runtime.files import replacing
from boardgen.runtime.progress import Progress, silent

MAX_GAMES = 10**12


@dataclass(frozen=True)
class Simulation:
    bots: tuple[str, ...]
    tally: Tally
    seconds: float
    """Of play, without start-up or compiling."""

    def to_json(self) -> dict[str, Any]:
        return self.tally.to_json(self.seconds)


def simulate(
    layout: Layout,
    *,
    games: int = 1000,
    bots: Bots = "random",
    seed: int = 0,
    workers: int | None = None,
    record: str | os.PathLike[str] | None = None,
    force: bool = False,
    progress: Progress = silent,
    executor: Executor | None = None,
) -> Simulation:
    """Play games. `record` is written as they are played, and appears only once it is whole."""
    if not 1 <= games <= MAX_GAMES:
        raise InputError(f"The number of games must be from 1 to {MAX_GAMES:,}.")
    if record is not None and os.path.isfile(record) and not force:
        raise InputError(f"{record} is there already.\n    Choose another place, or replace it with --force.")
    names = tuple(map(str, seat_bots(bots, len(layout.players))))
    job = PlayJob(layout, names, range(games), seed, detail=False, record=record is not None)
    tally = Tally(len(layout.players))
    with contextlib.nullcontext() if record is None else replacing(Path(record)) as file:
        if executor is None:
            game_of(layout).engine(layout).get_ready(progress)
        began = time.perf_counter()
        with contextlib.closing(stream([job], workers, executor, progress, PLAYING)) as batches:
            for _, played in batches:
                tally += played.tally
                if file:
                    file.write(played.records)
        seconds = time.perf_counter() - began
    return Simulation(names, tally, seconds)
