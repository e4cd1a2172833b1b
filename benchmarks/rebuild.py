"""Whole builds, less the time spent in `check`: after moving one log, and for the largest pond."""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from benchmarks.harness import Run, against_import, compile_everything, only_compiled_code, report, run

_TIMED_COMMAND = """
import time
from boardgen import cli
from boardgen.kit import verdict

def timed_check(*arguments, check=verdict.check, **keywords):
    began = time.perf_counter()
    result = check(*arguments, **keywords)
    print(time.perf_counter() - began)
    return result

verdict.check = timed_check
cli.main()
"""
_POND = "game: hoppy-trails\nboard: {{size: {size}, logs: [{log}, C8, H3, H8]}}\n"
_MOVES = ("C4", "B3", "E5", "D3", "C2")


def _build(folder: Path, env: dict[str, str], size: str = "10x10", log: str = "C3") -> Run:
    (folder / "pond.yaml").write_text(_POND.format(size=size, log=log))
    done = run(
        [sys.executable, "-c", _TIMED_COMMAND, "build", folder / "pond.yaml", "-o", folder / "kit", "--force"], env
    )
    return replace(done, seconds=done.seconds - float(done.stdout.split()[0]))


def main() -> None:
    compile_everything()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        stock = _build(folder, env := only_compiled_code(folder))
        against_import("rebuild after moving a log", (_build(folder, env, log=log) for log in _MOVES))
        large = _build(folder, only_compiled_code(folder), size="26x26")
    detail = f"{large.seconds:.1f} against {stock.seconds:.1f} s"
    report("26×26 build / stock build", large.seconds / stock.seconds, at_most=5, detail=detail)
    report("its largest process, MB", large.peak_megabytes, at_most=1500)


if __name__ == "__main__":
    main()
