"""One build at a time in a folder."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from boardgen.runtime.progress import Progress

_RETRY_SECONDS = 0.2


@contextmanager
def locked(folder: Path, progress: Progress) -> Iterator[None]:
    """Make the folder and hold it. The system frees the lock when its process dies, so none is ever stale."""
    while (handle := _try_lock(folder)) is None:
        progress("Waiting for another build in this folder", 0, None)
        time.sleep(_RETRY_SECONDS)
    try:
        yield
    finally:
        os.close(handle)


if sys.platform == "win32":

    def _try_lock(folder: Path) -> int | None:
        folder.mkdir(parents=True, exist_ok=True)
        try:
            return os.open(folder / ".boardgen-lock", os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)
        except FileExistsError:
            return None

else:
    import fcntl

    def _try_lock(folder: Path) -> int | None:
        # Locking the folder itself leaves no lock file in the kit.
        folder.mkdir(parents=True, exist_ok=True)
        handle = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if os.path.samestat(os.fstat(handle), folder.stat()):  # a failed first build removes its folder
                return handle
        except (BlockingIOError, FileNotFoundError):
            pass
        os.close(handle)
        return None
