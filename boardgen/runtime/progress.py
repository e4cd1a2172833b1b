"""What every long job takes: a seed, a number of workers, and a way to report itself and be cancelled."""

from collections.abc import Callable

MAX_SEED = 2**63 - 1
MAX_WORKERS = 1024
COMPILING = "Compiling the rules (first run only)"
SAVING = "Putting the files in place"
"""The last stage of a job that writes files. It is short, and the last chance to cancel."""

Progress = Callable[[str, int, int | None], None]
"""Called as `progress(stage, done, total)` on the caller's thread; `total` is None when unknown.

An exception raised by the callback cancels the work and reaches the caller.
"""


def silent(stage: str, done: int, total: int | None) -> None:
    """Report nothing."""
