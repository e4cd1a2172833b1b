"""Games on a Dask cluster. A game depends only on the seed and its number, so any worker gives the same result."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from boardgen.core.errors import BoardgenError, InputError, MachineError
from boardgen.playtest.arena import Arena
from boardgen.runtime.progress import Progress
from boardgen.version import __version__

CONNECT_SECONDS = 10.0
NO_WORKER_SECONDS = 60.0
"""How long to wait for a worker, at first or after the last one has gone."""
_WATCH_SECONDS = 0.5


class Cluster(Executor):
    """Dask plays a lost worker's games again on another. Every other failure becomes a MachineError, never a hang."""

    def __init__(self, client: Any, address: str, progress: Progress) -> None:
        self._client, self._address, self._progress = client, address, progress

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        # Dask would take tuples and dataclasses among a task's own arguments apart.
        call = partial(_run, __version__, partial(function, *args, **kwargs))
        task, future = self._ask(partial(self._client.submit, call, pure=False)), Future[Any]()

        def deliver(task: Any) -> None:
            with suppress(InvalidStateError):  # It was cancelled meanwhile.
                try:
                    future.set_result(self._ask(task.result))
                except BoardgenError as error:
                    future.set_exception(error)

        future.add_done_callback(lambda _: task.release())
        task.add_done_callback(deliver)
        return future

    def width(self) -> int:
        """How many batches it can play at once. While that is none, this waits."""
        deadline = time.monotonic() + NO_WORKER_SECONDS
        while not (threads := sum(self._ask(self._client.nthreads).values())):
            if time.monotonic() > deadline:
                raise MachineError(
                    f"The cluster at {self._address} has had no workers for {NO_WORKER_SECONDS:g} seconds.\n"
                    f"    Start one with: dask worker {self._address}"
                )
            self._progress("Waiting for a worker", 0, None)
            time.sleep(_WATCH_SECONDS)
        self._seen = time.monotonic()
        return int(threads)

    def watch(self, stage: str, done: int, total: int | None) -> None:
        """Whatever waits for games reports its progress, so that is when to see that some worker is left."""
        self._progress(stage, done, total)
        if time.monotonic() > self._seen + _WATCH_SECONDS:
            self.width()

    def _ask(self, request: Callable[[], Any]) -> Any:
        try:
            return request()
        except BoardgenError:
            raise
        except Exception as error:
            raise MachineError(
                f"The cluster at {self._address} failed: {str(error).strip() or type(error).__name__}\n"
                f"    See that its scheduler is running and that every worker has boardgen {__version__}."
            ) from error


def _run(version: str, call: Callable[[], Any]) -> Any:
    if version != __version__:
        raise MachineError(
            f"A worker has boardgen {__version__}, not {version}, so its games could differ.\n"
            "    Install the same version on every machine."
        )
    return call()


@contextmanager
def open_arena(scheduler: str | None, workers: int | None, progress: Progress) -> Iterator[Arena]:
    """On the Dask scheduler at an address such as `tcp://10.0.0.5:8786`; with none, on this machine's cores."""
    if scheduler is None:
        yield Arena(workers, progress=progress)
        return
    try:
        from distributed import Client
    except ImportError as error:
        raise MachineError('--scheduler needs Dask.\n    Install it with: pip install "boardgen[dask]"') from error
    unreadable = InputError(f"{scheduler!r} is not a scheduler's address.\n    Write it like tcp://127.0.0.1:8786.")
    if not scheduler.strip():
        raise unreadable
    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except OSError as error:
        fix = "Start one with `dask scheduler`, or leave out --scheduler."
        raise MachineError(f"No Dask scheduler answered at {scheduler}.\n    {fix}") from error
    except (ValueError, TypeError, OverflowError) as error:
        raise unreadable from error
    with client:
        cluster = Cluster(client, scheduler, progress)
        yield Arena(cluster.width(), cluster, cluster.watch)
