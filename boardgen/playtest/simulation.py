"""Raw games between bots, and their records."""

import contextlib
import os
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from boardgen.config.model import Layout
from boardgen.core.errors import InputError
from boardgen.engine.bots import Bots, seat_bots
from boardgen.playtest.arena import Arena
from boardgen.playtest.runner import JobRunner, PlayJob, play_many
from boardgen.playtest.tally import Tally
from boardgen.runtime.files import FilePath, replacing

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
    layout: Layout, games: int, bots: Bots, record: FilePath | None, force: bool, seed: int, arena: Arena
) -> Simulation:
    """Play games. `record` is written as they are played, and appears only once it is whole."""
    if not 1 <= games <= MAX_GAMES:
        raise InputError(f"The number of games must be from 1 to {MAX_GAMES:,}.")
    if record is not None and os.path.isfile(record) and not force:
        raise InputError(f"{record} is there already.\n    Choose another place, or replace it with --force.")
    names = tuple(map(str, seat_bots(bots, len(layout.players))))
    job = PlayJob(layout, names, range(games), seed, detail=False, record=record is not None)
    with contextlib.nullcontext() if record is None else replacing(Path(record)) as file:
        if arena.executor is None:
            JobRunner(job, arena.progress)  # First, so that compiling is not counted as playing time.
        began, write = time.perf_counter(), file.write if file else None
        (tally,) = play_many([job], arena.workers, arena.executor, arena.progress, write)
        return Simulation(names, tally, time.perf_counter() - began)
