"""What the benchmarks share. Every target is a ratio of two things measured in the same run."""

import compileall
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import psutil

import boardgen
from boardgen.games import GAMES
from boardgen.runtime.resources import cache_dir

BOARDGEN = (sys.executable, "-m", "boardgen")
REPEATS = 3
_SAMPLE_SECONDS = 0.1


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_megabytes: float
    """Of the largest single process: the command or any of its workers."""
    stdout: str


def run(
    command: Sequence[str | os.PathLike[str]], env: Mapping[str, str] | None = None, ok: Sequence[int] = (0,)
) -> Run:
    """Time a whole command. `env` adds to the environment."""
    started = time.perf_counter()
    process = psutil.Popen(
        command, env={**os.environ, **(env or {})}, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )
    peaks, finished = [0], threading.Event()
    watcher = threading.Thread(target=_watch_memory, args=(process, peaks, finished))
    watcher.start()
    stdout, stderr = process.communicate()
    seconds = time.perf_counter() - started
    finished.set()
    watcher.join()
    if process.returncode not in ok:
        raise SystemExit(f"{' '.join(map(str, command))} exited {process.returncode}:\n{stderr}")
    return Run(seconds, max(peaks) / 1e6, stdout)


def _watch_memory(process: psutil.Process, peaks: list[int], finished: threading.Event) -> None:
    while not finished.wait(_SAMPLE_SECONDS):
        try:
            peaks.extend(member.memory_info().rss for member in (process, *process.children(recursive=True)))
        except psutil.Error:
            continue  # a process ended while we looked


def only_compiled_code(folder: Path) -> dict[str, str]:
    """The environment for a new cache in `folder`, with the compiled code of the usual one and nothing else."""
    shutil.rmtree(folder / "cache", ignore_errors=True)
    shutil.copytree(cache_dir("compiled"), folder / "cache" / "compiled")
    return {"BOARDGEN_CACHE": str(folder / "cache")}


def compile_everything() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for game in GAMES.values():
            run([*BOARDGEN, "build", game.stock, "--only", "lego", "-o", folder])


def median_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    def once() -> float:
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    return statistics.median(once() for _ in range(repeats))


def against_import(name: str, runs: Iterable[Run], at_most: float | None = None) -> Run:
    """Report commands' times as multiples of importing CadQuery, and give the median run.

    `runs` should be lazy: an import is timed before and after each, so that a busy spell on the machine slows both.
    """
    compileall.compile_dir(Path(boardgen.__file__).parent, quiet=1)  # as pip does, and has done for CadQuery
    imports, done = [_import_seconds()], []
    for timed in runs:
        done.append(timed)
        imports.append(_import_seconds())
    middle = sorted(done, key=lambda timed: timed.seconds)[len(done) // 2]
    yardstick, peak = statistics.median(imports), max(timed.peak_megabytes for timed in done)
    detail = f"{middle.seconds:.1f} against {yardstick:.1f} s; {peak:.0f} MB"
    report(f"{name} / import cadquery", middle.seconds / yardstick, at_most=at_most, detail=detail)
    return replace(middle, peak_megabytes=peak)


def _import_seconds() -> float:
    return run([sys.executable, "-c", "import cadquery"]).seconds


def report(
    name: str, value: float, *, at_most: float | None = None, at_least: float | None = None, detail: str = ""
) -> None:
    """Print one figure beside its target."""
    met = (at_most is None or value <= at_most) and (at_least is None or value >= at_least)
    targets = [
        f"{words} {limit:g}" for words, limit in (("at least", at_least), ("at most", at_most)) if limit is not None
    ]
    verdict = f" (target: {' and '.join(targets)}; {'met' if met else 'MISSED'})" if targets else ""
    print(f"{name}: {value:,.2f}{verdict}{'  ' + detail if detail else ''}", flush=True)
