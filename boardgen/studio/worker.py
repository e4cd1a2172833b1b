"""A process that does long work for the studio, so that the page stays quick and a crash takes nothing with it."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from boardgen.core.errors import BoardgenError, MachineError
from boardgen.runtime.progress import Progress

Work = Callable[[Path, Progress], dict[str, Any]]
"""Given an empty folder for the files that it offers, returns its result as JSON data. It must pickle."""

_NICENESS = 5
_POLL_SECONDS = 0.05
_CANCEL = "cancel"


class CancelledError(Exception):
    """The work was stopped on request."""


class Worker:
    """Does one piece of work at a time. The process is kept between them, as its imports take seconds."""

    def __init__(self, grace_seconds: float) -> None:
        self._grace_seconds = grace_seconds
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        # Not a daemon, since a daemon may not start the processes that a build needs.
        self._process = context.Process(target=_serve, args=(far_end,), name="boardgen-studio")
        self._process.start()
        self._group = self._process.pid
        self._stopping = threading.Lock()
        far_end.close()

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def run(self, work: Work, folder: Path, progress: Progress, cancelled: Callable[[], bool]) -> dict[str, Any]:
        """Cancelled work stops at its next report of progress, or is killed when the grace is up."""
        deadline = None
        with contextlib.suppress(EOFError, OSError):
            self._pipe.send((work, folder))
            while self.alive:
                if deadline is None and cancelled():
                    self._pipe.send(_CANCEL)
                    deadline = time.monotonic() + self._grace_seconds
                if deadline is not None and time.monotonic() > deadline:
                    break
                if self._pipe.poll(_POLL_SECONDS):
                    match self._pipe.recv():
                        case ("progress", stage, done, total):
                            progress(stage, done, total)
                        case ("done", result):
                            return result
                        case ("failed", message):
                            raise BoardgenError(message)
                        case _:
                            raise CancelledError
        self.stop()
        if cancelled():
            raise CancelledError
        raise MachineError("The job's process stopped without a result; the machine may be short of memory. Try again.")

    def stop(self) -> None:
        with self._stopping:
            if self._group is not None:
                _kill_group(self._group)
                self._group = None  # From here on, the number may be another program's.
            self._process.kill()
            self._process.join()


def explain(error: Exception) -> str:
    if isinstance(error, BoardgenError):
        return str(error)
    if isinstance(error, OSError | MemoryError):
        return f"The machine failed: {getattr(error, 'strerror', None) or type(error).__name__}."
    return f"boardgen met a fault of its own: {type(error).__name__}: {error}"


def _kill_group(leader: int) -> None:
    if sys.platform != "win32":
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then stops its workers.
    if sys.platform != "win32":
        os.setsid()  # Its own group, so that the processes that it starts end with it.
        os.nice(_NICENESS)
    threading.Thread(target=_end_with_server, daemon=True).start()

    def progress(stage: str, done: int, total: int | None) -> None:
        if pipe.poll():  # Only a cancellation can arrive in the middle of work.
            raise CancelledError
        pipe.send(("progress", stage, done, total))

    with contextlib.suppress(EOFError, OSError):
        while True:
            order = pipe.recv()
            if order != _CANCEL:
                work, folder = order
                pipe.send(_outcome(work, folder, progress))


def _outcome(work: Work, folder: Path, progress: Progress) -> tuple[str, Any]:
    try:
        return "done", work(folder, progress)
    except CancelledError:
        return "cancelled", None
    except Exception as error:
        return "failed", explain(error)


def _end_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        _kill_group(os.getpid())
        os._exit(1)
