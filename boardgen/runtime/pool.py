"""The one way to work in other processes. They need no main guard, and any thread may start them."""

import contextlib
import gc
import itertools
import multiprocessing.resource_tracker
import os
import re
import signal
import sys
import threading
import time
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Future, wait
from typing import Any, Self, TypeVar

from boardgen.core.errors import MachineError
from boardgen.runtime.progress import Progress

T = TypeVar("T")

_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
_ROOM_TO_GROW = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e9"}  # or importing the CAD kernel passes for a leak, and ends a worker
_WAKE_SECONDS = 0.05
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_line_to_caller: Any = None


class WorkerStoppedError(MachineError):
    """A worker's process ended without an answer."""


def collect_garbage_seldom() -> None:
    """For a process of our own. The large libraries make objects that last, and sweeping them again is slow."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def give_way() -> None:
    """For a thread whose work can wait for that of a worker. Only on Linux has each thread its own priority."""
    if sys.platform == "linux":
        os.nice(5)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    """Worker processes, which keep their imports between calls. What a call raises is raised to its caller."""

    def __init__(self, size: int = 1, niceness: int = 0, idle_seconds: float | None = None) -> None:
        """A worker that is idle for `idle_seconds` gives its memory back, and starts again when it is needed."""
        import loky

        self._runs = itertools.count()
        self._line, far_end = multiprocessing.Pipe()
        self._executor = loky.ProcessPoolExecutor(
            size,
            timeout=idle_seconds,
            env=_ONE_THREAD | _ROOM_TO_GROW,
            initializer=_start_worker,
            initargs=(os.getpid(), far_end, niceness),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop the workers at once, and whatever they have started."""
        self._executor.shutdown(kill_workers=True)

    def submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        try:
            with _deaf_to_ctrl_c():
                return self._executor.submit(function, *arguments)
        except OSError as error:
            raise MachineError(
                f"A worker process cannot start: {error}.\n    Close other programs, and try again."
            ) from error
        except BrokenExecutor as error:
            raise _stopped(error) from error

    def run(self, work: Callable[[Progress], T], progress: Progress, cancelled: Callable[[], bool]) -> T:
        """In a pool of one: do work that reports its progress, and stops at its next report once it is cancelled."""
        number, asked = next(self._runs), False

        def relay() -> None:
            nonlocal asked
            while self._line.poll():
                progress(*self._line.recv())
            if cancelled() and not asked:
                self._line.send(number)
                asked = True

        while self._line.poll():  # the last words of earlier work
            self._line.recv()
        return result_of(self.submit(_reporting, work, number), relay)


def as_completed(futures: Collection[Future[T]], waiting: Callable[[], None]) -> Iterator[Future[T]]:
    """Calls back while it waits, so that the caller can be cancelled."""
    left = set(futures)
    while left:
        waiting()
        done, left = wait(left, _WAKE_SECONDS, FIRST_COMPLETED)
        yield from (future for future in futures if future in done)


def result_of(future: Future[T], waiting: Callable[[], None] = lambda: None) -> T:
    try:
        return next(as_completed([future], waiting)).result()
    except BrokenExecutor as error:
        raise _stopped(error) from error


def _stopped(error: BrokenExecutor) -> WorkerStoppedError:
    status = re.search(r"exit codes of the workers are \{(.+)\}", str(error))
    return WorkerStoppedError(
        f"A worker process stopped without a result{f' ({status[1]})' if status else ''}."
        "\n    The machine may be short of memory. Close other programs, and try again."
    )


@contextlib.contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process inherits this, so Ctrl-C cannot make it print a traceback as it starts."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    multiprocessing.resource_tracker.ensure_running()  # starting it would lift the mask
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(caller: int, line: Any, niceness: int) -> None:
    global _line_to_caller
    _line_to_caller = line
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the caller, who then stops the workers.
    for stream in (1, 2):  # The CAD kernel prints as it pleases. Errors travel as exceptions.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    if hasattr(os, "nice"):
        os.nice(niceness)
    collect_garbage_seldom()
    threading.Thread(target=_end_with, args=(caller,), daemon=True).start()


def _end_with(caller: int) -> None:
    import psutil

    with contextlib.suppress(psutil.Error):
        process = psutil.Process(caller)
        while process.status() != psutil.STATUS_ZOMBIE:  # `wait` would go on until someone reaped it
            time.sleep(10 * _WAKE_SECONDS)
    os._exit(1)


def _reporting(work: Callable[[Progress], T], number: int) -> T:
    def progress(stage: str, done: int, total: int | None) -> None:
        while _line_to_caller.poll():
            if _line_to_caller.recv() == number:  # any other came too late for earlier work
                raise CancelledError
        _line_to_caller.send((stage, done, total))

    return work(progress)
