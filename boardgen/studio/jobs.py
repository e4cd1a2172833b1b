"""The bounded queue of long jobs."""

import secrets
import shutil
import tempfile
import threading
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any

from boardgen.studio.guards import RefusedError
from boardgen.studio.worker import CancelledError, Work, Worker, explain

MAX_UNFINISHED = 8
KEPT_OF_A_KIND = 4
"""How many ended jobs keep their results and files."""
_IDLE_SECONDS = 300.0
_GRACE_SECONDS = 90.0  # Compiling reports no progress, and the next job would only have to start it again.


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
        self._workers: dict[str, Worker] = {}
        self._changed = threading.Condition()
        self._closed = False

    def submit(self, kind: str, lane: str, work: Work) -> Job:
        with self._changed:
            if sum(not job.ended.is_set() for job in self._jobs.values()) >= MAX_UNFINISHED:
                raise RefusedError(429, f"The studio already has {MAX_UNFINISHED} jobs in hand. Let one finish first.")
            ended = [job for job in self._jobs.values() if job.kind == kind and job.ended.is_set()]
            for old in ended[:-KEPT_OF_A_KIND]:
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
        raise RefusedError(404, "The studio no longer has that job. Start it again.")

    def cancel(self, job: Job) -> None:
        self._end(job, State.CANCELLED)

    def close(self) -> None:
        """Stop every process and remove every file."""
        with self._changed:
            self._closed = True
            for job in self._jobs.values():
                self.cancel(job)
            workers = list(self._workers.values())
            self._changed.notify_all()
        for worker in workers:
            worker.stop()
        for lane in self._lanes.values():
            lane.join()
        shutil.rmtree(self._root, ignore_errors=True)

    def _run_lane(self, lane: str) -> None:
        while not self._closed:
            if job := self._take(lane):
                self._run(job)
            elif idle := self._workers.pop(lane, None):
                idle.stop()  # Gives its memory back.

    def _take(self, lane: str) -> Job | None:
        def first() -> Job | None:
            return next((job for job in self._jobs.values() if job.lane == lane and job.state is State.WAITING), None)

        with self._changed:
            self._changed.wait_for(lambda: self._closed or first(), _IDLE_SECONDS)
            if job := first():
                job.state = State.RUNNING
            return job

    def _worker(self, lane: str) -> Worker:
        with self._changed:
            if self._closed:
                raise CancelledError
            if lane not in self._workers or not self._workers[lane].alive:
                self._workers[lane] = Worker(self._grace_seconds)
            return self._workers[lane]

    def _run(self, job: Job) -> None:
        try:
            job.folder.mkdir(parents=True)
            result = self._worker(job.lane).run(job.work, job.folder, job.report, job.ended.is_set)
            job.files = {path.name: path for path in job.folder.iterdir() if path.is_file()}
            self._end(job, State.DONE, result=result)
        except CancelledError:
            self.cancel(job)
        except Exception as error:  # The lane must outlive any job.
            self._end(job, State.FAILED, error=explain(error))
        if job.state is not State.DONE:
            job.files = {}
            shutil.rmtree(job.folder, ignore_errors=True)

    def _end(self, job: Job, state: State, *, result: dict[str, Any] | None = None, error: str | None = None) -> None:
        with self._changed:
            if not job.ended.is_set():
                job.result, job.error, job.state = result, error, state
                job.ended.set()
