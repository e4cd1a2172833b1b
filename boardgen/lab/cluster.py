"""Games on a Dask cluster. A game depends only on the seed and its number, so any worker gives the same result."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, ParamSpec, TypeVar

from boardgen.core.errors import BoardgenError, InputError, MachineError
from boardgen.playtest.arena import Arena
from boardgen.runtime.progress import Progress
from boardgen.version import __version__

CONNECT_SECONDS = 10.0
NO_WORKER_SECONDS = 60.0
"""How long to wait for a worker, at first or after the last one has gone."""
_WATCH_SECONDS = 0.5

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Cluster(Executor):
    """Dask plays a lost worker's games again on another. Every other failure becomes a MachineError, never a hang."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._pending: dict[Future[Any], Any] = {}
        self._failure: MachineError | None = None
        self._closed = threading.Event()
        self.width = self._wait_for_workers()
        """How many batches the cluster could play at once when it was joined."""
        threading.Thread(target=self._watch, daemon=True).start()

    def submit(
        self, function: Callable[Arguments, Result], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Result]:
        if self._failure:
            raise self._failure
        future: Future[Result] = Future()
        try:  # Dask would take tuples and dataclasses among a task's own arguments apart.
            task = self._client.submit(partial(_run, __version__, partial(function, *args, **kwargs)), pure=False)
        except Exception as error:
            raise self._failed(error) from error
        self._pending[future] = task
        future.add_done_callback(self._pending.pop)  # Dask drops a task that nobody holds.
        task.add_done_callback(lambda done: self._deliver(done, future))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._closed.set()
        for future in list(self._pending):
            future.cancel()

    def _deliver(self, task: Any, future: Future[Any]) -> None:
        if future.done():
            return
        with suppress(InvalidStateError):
            try:
                result = task.result()
            except BaseException as error:
                future.set_exception(error if isinstance(error, BoardgenError) else self._failed(error))
            else:
                future.set_result(result)

    def _failed(self, error: BaseException) -> MachineError:
        return MachineError(
            f"The cluster at {self._address} failed: {str(error).strip() or type(error).__name__}\n"
            f"    See that its scheduler is running and that every worker has boardgen {__version__}."
        )

    def _wait_for_workers(self) -> int:
        deadline = time.monotonic() + NO_WORKER_SECONDS
        while not (threads := sum(self._client.nthreads().values())) and not self._closed.wait(_WATCH_SECONDS):
            if time.monotonic() > deadline:
                raise MachineError(
                    f"The cluster at {self._address} has had no workers for {NO_WORKER_SECONDS:g} seconds.\n"
                    f"    Start one with: dask worker {self._address}"
                )
        return threads

    def _watch(self) -> None:
        try:
            while not self._closed.wait(_WATCH_SECONDS):
                self._wait_for_workers()
        except Exception as error:
            self._failure = error if isinstance(error, MachineError) else self._failed(error)
            for future in list(self._pending):
                with suppress(InvalidStateError):
                    future.set_exception(self._failure)


def _run(version: str, call: Callable[[], Result]) -> Result:
    if version != __version__:
        raise MachineError(
            f"A worker has boardgen {__version__}, not {version}, so its games could differ.\n"
            "    Install the same version on every machine."
        )
    return call()


@contextmanager
def connect(address: str) -> Iterator[Cluster]:
    """Join the Dask scheduler at an address such as `tcp://10.0.0.5:8786`."""
    try:
        from distributed import Client
    except ImportError as error:
        raise MachineError('--scheduler needs Dask.\n    Install it with: pip install "boardgen[dask]"') from error
    unreadable = InputError(f"{address!r} is not a scheduler's address.\n    Write it like tcp://127.0.0.1:8786.")
    if not address.strip():
        raise unreadable
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except OSError as error:
        raise MachineError(
            f"No Dask scheduler answered at {address}.\n    Start one with `dask scheduler`, or leave out --scheduler."
        ) from error
    except (ValueError, TypeError, OverflowError) as error:
        raise unreadable from error
    with client, Cluster(client, address) as cluster:
        yield cluster


@contextmanager
def open_arena(scheduler: str | None, workers: int | None, progress: Progress) -> Iterator[Arena]:
    """On the cluster if there is one, and otherwise on this machine's cores."""
    if scheduler is None:
        yield Arena(workers, progress=progress)
        return
    with connect(scheduler) as cluster:
        yield Arena(cluster.width, cluster, progress)
