"""What the benchmarks share. Every target is a ratio of two things measured in the same run."""

import compileall
import contextlib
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
from typing import TypeVar

import diskcache
import psutil

import boardgen
from boardgen.games import GAMES
from boardgen.runtime.resources import cache_dir

T = TypeVar("T")

BOARDGEN = (sys.executable, "-m", "boardgen")
REPEATS = 3
_SAMPLE_SECONDS = 0.1


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    """Of a process and all its workers."""
    peak_megabytes: float
    """Of the largest one of them."""
    stdout: str = ""


def run(
    command: Sequence[str | os.PathLike[str]], env: Mapping[str, str] | None = None, ok: Sequence[int] = (0,)
) -> Run:
    """Time a whole command. `env` adds to the environment."""
    process = psutil.Popen(
        command, env={**os.environ, **(env or {})}, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )
    timed, (stdout, stderr) = measured(process, process.communicate)
    if process.returncode not in ok:
        raise SystemExit(f"{' '.join(map(str, command))} exited {process.returncode}:\n{stderr}")
    return replace(timed, stdout=stdout)


def measured(process: psutil.Process, work: Callable[[], T]) -> tuple[Run, T]:
    """What a process and its workers spend until `work` returns, and what it returns."""
    before: dict[int, float] = {}
    after: dict[int, float] = {}
    peaks, finished = [0], threading.Event()

    def look(cpu_seconds: dict[int, float]) -> None:
        with contextlib.suppress(psutil.Error):  # a process ended while we looked
            for member in (process, *process.children(recursive=True)):
                cpu_seconds[member.pid] = sum(member.cpu_times()[:2])
                peaks.append(member.memory_info().rss)

    def watch() -> None:  # since workers come and go
        while not finished.wait(_SAMPLE_SECONDS):
            look(after)

    look(before)
    threading.Thread(target=watch, daemon=True).start()
    started = time.perf_counter()
    try:
        result = work()
    finally:
        finished.set()
    seconds = time.perf_counter() - started
    look(after)
    return Run(seconds, sum(spent - before.get(pid, 0) for pid, spent in list(after.items())), max(peaks) / 1e6), result


def capped(command: Sequence[str | os.PathLike[str]], seconds: int, megabytes: int) -> list[str | os.PathLike[str]]:
    """The command, which fails if it takes longer, or if one of its processes asks for more memory. Linux only."""
    return ["timeout", str(seconds), "prlimit", f"--data={megabytes * 10**6}", *command]


def only_compiled_code(folder: Path) -> dict[str, str]:
    """The environment for a new cache in `folder`, with the compiled code of the usual one and nothing else."""
    shutil.rmtree(folder / "cache", ignore_errors=True)
    shutil.copytree(cache_dir("compiled"), folder / "cache" / "compiled")
    return {"BOARDGEN_CACHE": str(folder / "cache")}


def forget_results(env: Mapping[str, str]) -> None:
    """Empty that cache but for its compiled code, even while a process has it open."""
    with diskcache.Cache(Path(env["BOARDGEN_CACHE"], "store")) as store:
        store.clear()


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
    imports, done = [import_seconds()], []
    for timed in runs:
        done.append(timed)
        imports.append(import_seconds())
    middle = sorted(done, key=lambda timed: timed.seconds)[len(done) // 2]
    yardstick, peak = statistics.median(imports), max(timed.peak_megabytes for timed in done)
    detail = f"{middle.seconds:.1f} against {yardstick:.1f} s; {peak:.0f} MB"
    report(f"{name} / import cadquery", middle.seconds / yardstick, at_most=at_most, detail=detail)
    return replace(middle, peak_megabytes=peak)


def import_seconds() -> float:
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
