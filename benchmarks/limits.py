"""The work that it takes to refuse a config that is past a limit."""

import tempfile
import time
from contextlib import suppress
from pathlib import Path

from benchmarks.harness import report
from boardgen.core.errors import ConfigError
from boardgen.games.loading import load
from tests.config.test_limits import OVER_THE_LIMIT


def main() -> None:
    seconds = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, (text, _) in OVER_THE_LIMIT.items():
            path = Path(folder, name)
            path.write_text(text)
            started = time.process_time()
            with suppress(ConfigError):
                load(path)
            seconds[name] = time.process_time() - started
    slowest = max(seconds, key=seconds.__getitem__)
    report(f"CPU seconds for the slowest of {len(seconds)} refusals", seconds[slowest], at_most=1, detail=slowest)


if __name__ == "__main__":
    main()
