"""A whole `build`, playtest included, with the code compiled but nothing else cached: `python -m benchmarks.build`."""

import tempfile
from pathlib import Path

from benchmarks.harness import (
    BOARDGEN,
    REPEATS,
    Run,
    against_import,
    compile_everything,
    only_compiled_code,
    report,
    run,
)


def cold_build() -> Run:
    with tempfile.TemporaryDirectory() as name:
        return run([*BOARDGEN, "build", "hoppy-trails", "-o", Path(name, "kit")], only_compiled_code(Path(name)))


def main() -> None:
    compile_everything()
    done = against_import("stock build", (cold_build() for _ in range(REPEATS)), at_most=12)
    report("its largest process, MB", done.peak_megabytes, at_most=1000)


if __name__ == "__main__":
    main()
