"""The bounded queue of long jobs."""

import functools
import secrets
import shutil
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any

from starlette.exceptions import HTTPException

from boardgen.core.errors import explained
from boardgen.runtime.pool import Pool, WorkerStoppedError
from boardgen.runtime.progress import COMPILING, Progress
from boardgen.studio.uploads import without_paths

Work = Callable[[Path, Progress], dict[str, Any]]
"""Given an empty folder for the files that it offers, returns its result as JSON data. It must pickle."""

MAX_UNFINISHED = 8
KEPT_OF_A_KIND = 4
"""How many ended jobs keep their results and files."""
_IDLE_SECONDS = 300.0
_NICENESS = 5  # so that the page stays quick
_GRACE_SECONDS = 1.0
"""How long cancelled work has to stop by itself, which saves its process from starting again."""


class State(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


@dataclass
class Job:
    id: str
    kind: str
    lane: str
    work: Work
    folder: Path
    state: State = State.WAITING
    progress: tuple[str, int, int | None] = ("", 0, None)
    result: dict[str, Any] | None = None
    error: str | None = None
    files: dict[str, Path] = field(default_factory=dict)
    """What the work left in its folder. A request's name is only ever looked up here."""
    ended_at: float | None = None
    ended: threading.Event = field(default_factory=threading.Event)

    def report(self, stage: str, done: int, total: int | None) -> None:
        self.progress = (stage, done, total)

    def to_json(self) -> dict[str, Any]:
        stage, done, total = self.progress
        return {
            "id": self.id,
            "kind": self.kind,
            "state": self.state.value,
            "progress": {"stage": stage, "done": done, "total": total},
            "result": self.result,
            "error": self.error,
        }


class Jobs:
    """Jobs in one lane run in turn, in one process. Lanes run side by side, so a build holds up no game."""

    def __init__(self, grace_seconds: float = _GRACE_SECONDS) -> None:
        self._grace_seconds = grace_seconds
        self._root = Path(tempfile.mkdtemp(prefix="boardgen-studio-"))
        self._jobs: dict[str, Job] = {}
        self._lanes: dict[str, threading.Thread] = {}
        self._pools: dict[str, Pool] = {}
        self._changed = threading.Condition()
        self._closed = False

    def submit(self, kind: str, lane: str, work: Work) -> Job:
        with self._changed:
            if sum(not job.ended.is_set() for job in self._jobs.values()) >= MAX_UNFINISHED:
                raise HTTPException(429, f"The studio already has {MAX_UNFINISHED} jobs in hand. Let one finish first.")
            ended = [job for job in self._jobs.values() if job.kind == kind and job.ended.is_set()]
            done = [job for job in ended if job.state is State.DONE]  # A refusal never displaces a finished kit.
            for old in done[:-KEPT_OF_A_KIND] + [job for job in ended if job not in done][:-KEPT_OF_A_KIND]:
                shutil.rmtree(self._jobs.pop(old.id).folder, ignore_errors=True)
            name = secrets.token_hex(8)
            job = self._jobs[name] = Job(name, kind, lane, work, self._root / name)
            if lane not in self._lanes:
                self._lanes[lane] = threading.Thread(target=self._run_lane, args=(lane,), daemon=True)
                self._lanes[lane].start()
            self._changed.notify_all()
            return job

    def find(self, name: str) -> Job:
        if job := self._jobs.get(name):
            return job
        raise HTTPException(404, "The studio no longer has that job. Start it again.")

    def cancel(self, job: Job) -> None:
        self._end(job, State.CANCELLED)

    def close(self) -> None:
        """Stop every process and remove every file."""
        with self._changed:
            self._closed = True
            for job in self._jobs.values():
                self.cancel(job)
            self._changed.notify_all()
        for lane in self._lanes.values():
            lane.join()
        shutil.rmtree(self._root, ignore_errors=True)

    def _run_lane(self, lane: str) -> None:
        while not self._closed:
            if job := self._take(lane):
                self._run(job)
            else:
                self._stop_process(lane)  # Gives its memory back.
        self._stop_process(lane)

    def _stop_process(self, lane: str) -> None:
        if pool := self._pools.pop(lane, None):
            pool.close()

    def _take(self, lane: str) -> Job | None:
        def first() -> Job | None:
            return next((job for job in self._jobs.values() if job.lane == lane and job.state is State.WAITING), None)

        with self._changed:
            self._changed.wait_for(lambda: self._closed or first(), _IDLE_SECONDS)
            if job := first():
                job.state = State.RUNNING
            return job

    def _is_cancelled(self, job: Job) -> bool:
        """Work that outstays its grace loses its process. Compiling may finish, as the next job needs it."""
        if job.ended_at is None:
            return False
        overdue = time.monotonic() > job.ended_at + self._grace_seconds and job.progress[0] != COMPILING
        if overdue or self._closed:
            raise WorkerStoppedError
        return True

    def _run(self, job: Job) -> None:
        try:
            job.folder.mkdir(parents=True)
            if job.lane not in self._pools:
                self._pools[job.lane] = Pool(niceness=_NICENESS)
            work = functools.partial(job.work, job.folder)
            result = self._pools[job.lane].run(work, job.report, lambda: self._is_cancelled(job))
            job.files = {path.name: path for path in job.folder.iterdir() if path.is_file()}
            self._end(job, State.DONE, result=result)
        except CancelledError:
            self.cancel(job)
        except Exception as error:  # The lane must outlive any job.
            if isinstance(error, WorkerStoppedError):
                self._stop_process(job.lane)
            self._end(job, State.FAILED, error=without_paths(str(explained(error))))
        if job.state is not State.DONE:
            job.files = {}
            shutil.rmtree(job.folder, ignore_errors=True)

    def _end(self, job: Job, state: State, *, result: dict[str, Any] | None = None, error: str | None = None) -> None:
        with self._changed:
            if not job.ended.is_set():
                job.result, job.error, job.state = result, error, state
                job.ended_at = time.monotonic()
                job.ended.set()
