"""A team of CAD processes.

A kernel crash costs one part and not the caller, which never pays for importing CadQuery.
"""

import contextlib
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from boardgen.media.printing import worker
from boardgen.media.printing.cache import Files
from boardgen.media.printing.recipes import Recipe
from boardgen.media.printing.worker import Failure
from boardgen.runtime.pool import cores, python_process

Answer = tuple[str, Files | Failure]

_MOST = 4  # each holds half a gigabyte, and a kit has too few slow parts to keep more busy
_PROGRAM = "from boardgen.media.printing.worker import serve; serve()"
_WAKE = 0.2  # seconds; a wait with no end would not see Ctrl-C on Windows


@contextmanager
def making(recipes: Mapping[str, Recipe], workers: int | None) -> Iterator[Iterator[Answer]]:
    """Starts on these in their order. The answers come as they are ready, and leaving the block stops the work."""
    if workers == 1 and "cadquery" in sys.modules:
        yield ((key, worker.make(recipe)) for key, recipe in recipes.items())
        return
    jobs: queue.SimpleQueue[tuple[str, Recipe]] = queue.SimpleQueue()
    answers: queue.SimpleQueue[Answer] = queue.SimpleQueue()
    for job in recipes.items():
        jobs.put(job)
    with contextlib.ExitStack() as team:
        for _ in range(min(workers or cores(), _MOST, len(recipes))):
            process = team.enter_context(python_process(_PROGRAM))
            threading.Thread(target=_feed, args=(process, jobs, answers), daemon=True).start()
        yield (_next(answers) for _ in recipes)


def _feed(
    process: "subprocess.Popen[bytes]",
    jobs: "queue.SimpleQueue[tuple[str, Recipe]]",
    answers: "queue.SimpleQueue[Answer]",
) -> None:
    assert process.stdin
    assert process.stdout
    with contextlib.suppress(queue.Empty, OSError), process.stdin, process.stdout:
        while True:
            key, recipe = jobs.get_nowait()
            try:
                pickle.dump(recipe, process.stdin)
                process.stdin.flush()
                answers.put((key, pickle.load(process.stdout)))
            except Exception:  # whatever went wrong, the caller must not be left waiting
                process.kill()
                answers.put((key, Failure("model", f"the CAD process stopped with status {process.wait()}")))
                return


def _next(answers: "queue.SimpleQueue[Answer]") -> Answer:
    while True:
        with contextlib.suppress(queue.Empty):
            return answers.get(timeout=_WAKE)
