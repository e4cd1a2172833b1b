"""Refusing a config that is past a limit, under a cap on time and memory: `python -m benchmarks.limits`."""

import tempfile
from pathlib import Path

from benchmarks.harness import BOARDGEN, capped, report, run
from tests.config.test_limits import OVER_THE_LIMIT

SECONDS, MEGABYTES = 10, 300
REFUSED = 2


def main() -> None:
    runs = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, (text, _) in OVER_THE_LIMIT.items():
            Path(folder, name).write_text(text)
            runs[name] = run(capped([*BOARDGEN, "show", Path(folder, name)], SECONDS, MEGABYTES), ok=(REFUSED,))
    slowest = max(runs, key=lambda name: runs[name].cpu_seconds)
    report(f"CPU seconds for the slowest of {len(runs)} refusals", runs[slowest].cpu_seconds, at_most=1, detail=slowest)
    report("their largest process, MB", max(refusal.peak_megabytes for refusal in runs.values()))


if __name__ == "__main__":
    main()
