"""The bounded queue of long jobs."""

import functools
import math
import secrets
import shutil
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from starlette.exceptions import HTTPException

from boardgen.core.errors import explained
from boardgen.runtime.pool import Pool, WorkerStoppedError
from boardgen.runtime.progress import COMPILING, Progress
from boardgen.studio.uploads import without_paths

Work = Callable[[Path, Progress], dict[str, Any]]
"""Given an empty folder for the files that it offers, returns its result as JSON data. It must pickle."""
State = Literal["waiting", "running", "done", "failed", "cancelled"]

MAX_UNFINISHED = 8
KEPT_OF_A_KIND = 4
"""How many ended jobs keep their results and files."""
_IDLE_SECONDS = 300.0
_NICENESS = 5  # so that the page stays quick


@dataclass
class Job:
    kind: str
    work: Work
    folder: Path
    state: State = "waiting"
    progress: tuple[str, int, int | None] = ("", 0, None)
    result: dict[str, Any] | None = None
    error: Exception | None = None
    files: dict[str, Path] = field(default_factory=dict)
    """What the work left in its folder. A request's name is only ever looked up here."""
    ended_at: float = math.inf
    ended: threading.Event = field(default_factory=threading.Event)

    def report(self, stage: str, done: int, total: int | None) -> None:
        self.progress = (stage, done, total)

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.folder.name,
            "kind": self.kind,
            "state": self.state,
            "progress": dict(zip(("stage", "done", "total"), self.progress, strict=True)),
            "result": self.result,
            "error": self.error and without_paths(str(explained(self.error))),
        }


class Jobs:
    """Jobs in one lane run in turn, in one process. Lanes run side by side, so a build holds up no game."""

    def __init__(self, grace_seconds: float = 1.0) -> None:
        """Cancelled work has `grace_seconds` to stop by itself, which saves its process from starting again."""
        self._grace_seconds = grace_seconds
        self._root = Path(tempfile.mkdtemp(prefix="boardgen-studio-"))
        self._jobs: dict[str, Job] = {}
        self._lanes: dict[str, ThreadPoolExecutor] = defaultdict(lambda: ThreadPoolExecutor(1))
        self._pools: dict[str, Pool] = defaultdict(lambda: Pool(niceness=_NICENESS, idle_seconds=_IDLE_SECONDS))
        self._lock = threading.Lock()
        self._closed = False

    def submit(self, kind: str, lane: str, work: Work) -> Job:
        with self._lock:
            if sum(not job.ended.is_set() for job in self._jobs.values()) >= MAX_UNFINISHED:
                raise HTTPException(429, f"The studio already has {MAX_UNFINISHED} jobs in hand. Let one finish first.")
            for states in (("done",), ("failed", "cancelled")):  # Apart, so that no refusal displaces a finished kit.
                ended = [name for name, job in self._jobs.items() if job.kind == kind and job.state in states]
                for name in ended[:-KEPT_OF_A_KIND]:
                    shutil.rmtree(self._jobs.pop(name).folder, ignore_errors=True)
            name = secrets.token_hex(8)
            job = self._jobs[name] = Job(kind, work, self._root / name)
            self._lanes[lane].submit(self._run, job, lane)
            return job

    def find(self, name: str) -> Job:
        if job := self._jobs.get(name):
            return job
        raise HTTPException(404, "The studio no longer has that job. Start it again.")

    def cancel(self, job: Job) -> None:
        self._end(job, "cancelled")

    def close(self) -> None:
        """Stop every process and remove every file."""
        self._closed = True
        for job in list(self._jobs.values()):
            self.cancel(job)
        for lane in self._lanes.values():
            lane.shutdown()
        for pool in self._pools.values():
            pool.close()
        shutil.rmtree(self._root, ignore_errors=True)

    def _run(self, job: Job, lane: str) -> None:
        with self._lock:
            if job.ended.is_set():
                return
            job.state = "running"
        try:
            job.folder.mkdir(parents=True)
            work = functools.partial(job.work, job.folder)
            result = self._pools[lane].run(work, job.report, lambda: self._is_cancelled(job))
            job.files = {path.name: path for path in job.folder.iterdir() if path.is_file()}
            self._end(job, "done", result=result)
        except Exception as error:
            if isinstance(error, WorkerStoppedError):
                self._pools.pop(lane).close()
            self._end(job, "failed", error=error)
        if job.result is None:
            job.files = {}
            shutil.rmtree(job.folder, ignore_errors=True)

    def _is_cancelled(self, job: Job) -> bool:
        """Work that outstays its grace loses its process. Compiling may finish, as the next job needs it."""
        overdue = time.monotonic() > job.ended_at + self._grace_seconds and job.progress[0] != COMPILING
        if overdue or self._closed:
            raise WorkerStoppedError
        return job.ended.is_set()

    def _end(self, job: Job, state: State, result: Any = None, error: Exception | None = None) -> None:
        """The first end stands: work that was cancelled does not go on to fail."""
        with self._lock:
            if not job.ended.is_set():
                job.result, job.error, job.state = result, error, state
                job.ended_at = time.monotonic()
                job.ended.set()
