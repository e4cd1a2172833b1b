"""Work in other processes.

They are started as plain programs, not by `multiprocessing`, so the caller needs no main guard and may be any thread.
"""

import contextlib
import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from boardgen.core.errors import MachineError

_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
_WAKE_SECONDS = 0.1
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def collect_garbage_seldom() -> None:
    """For a process of our own. The large libraries make objects that last, and sweeping them again is slow."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextlib.contextmanager
def python_process(program: str) -> Iterator["subprocess.Popen[bytes]"]:
    """A Python that imports what this one does. Leaving the block stops it."""
    path = os.pathsep.join(os.path.abspath(entry) for entry in sys.path if entry)
    package_root = os.path.abspath(os.path.join(__file__, "..", "..", ".."))
    try:
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"import {__name__}; {__name__}.collect_garbage_seldom(); {program}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join((path, package_root))},
        )
    except OSError as error:
        raise MachineError(
            f"A worker process cannot start: {error}.\n    Close other programs, and try again."
        ) from error
    try:
        yield process
    finally:
        process.kill()
        process.wait()


@contextlib.contextmanager
def head_start(function: Callable[..., object], *arguments: object) -> Iterator[Callable[[Callable[[], None]], Any]]:
    """Call a function in another process, and give a way to collect its result, which calls back while it waits.

    If that process fails in any way, the result is None: the caller then does the work itself, and sees any error.
    """
    with ThreadPoolExecutor(1) as thread, python_process(f"from {__name__} import _answer; _answer()") as process:
        exchange = thread.submit(process.communicate, pickle.dumps((function, arguments)))

        def collect(waiting: Callable[[], None]) -> Any:
            while not exchange.done():
                waiting()
                wait([exchange], _WAKE_SECONDS)
            return None if exchange.exception() or process.returncode else pickle.loads(exchange.result()[0])

        yield collect


def _answer() -> None:
    function, arguments = pickle.load(sys.stdin.buffer)
    with contextlib.redirect_stdout(sys.stderr):
        result = function(*arguments)
    pickle.dump(result, sys.stdout.buffer)
    sys.stdout.buffer.flush()
    os._exit(0)  # tearing Numba down is slow, and the caller is waiting
