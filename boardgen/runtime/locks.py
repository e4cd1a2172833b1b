"""Taking turns with other processes. The system frees a lock when its process dies, so none is ever stale."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

import filelock

_RETRY_SECONDS = 0.1


@contextlib.contextmanager
def locked(path: Path, waiting: Callable[[], None]) -> Iterator[None]:
    """Hold the lock file at `path`, making its folder. The file is gone afterwards."""
    lock = filelock.FileLock(path)
    while not lock.is_locked:
        try:
            lock.acquire(timeout=_RETRY_SECONDS)
        except filelock.Timeout:
            waiting()
        except FileNotFoundError:  # the last holder has just removed the folder
            continue
    try:
        yield
    finally:
        with contextlib.suppress(OSError):  # Windows removes it on release
            path.unlink()
        lock.release()
