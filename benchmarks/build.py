"""A whole `build`, playtest included: a newcomer's first, and one whose parts are all new."""

import tempfile
from collections.abc import Callable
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


def _empty_cache(folder: Path) -> dict[str, str]:
    return {"BOARDGEN_CACHE": str(folder / "cache")}


def _stock_build(cache: Callable[[Path], dict[str, str]]) -> Run:
    with tempfile.TemporaryDirectory() as name:
        return run([*BOARDGEN, "build", "hoppy-trails", "-o", Path(name, "kit")], cache(Path(name)))


def main() -> None:
    compile_everything()
    for name, cache, target in (("first kit", _empty_cache, 8), ("kit of new parts", only_compiled_code, 4)):
        done = against_import(name, (_stock_build(cache) for _ in range(REPEATS)), at_most=target)
        report("its largest process, MB", done.peak_megabytes, at_most=700)


if __name__ == "__main__":
    main()
