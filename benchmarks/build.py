"""A whole `build`, playtest included: a newcomer's first, and some whose parts are all new."""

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


def _build(config: str, cache: Callable[[Path], dict[str, str]]) -> Run:
    with tempfile.TemporaryDirectory() as name:
        return run([*BOARDGEN, "build", config, "-o", Path(name, "kit")], cache(Path(name)))


def main() -> None:
    compile_everything()
    for name, config, cache, imports, megabytes in (
        ("first kit", "hoppy-trails", _empty_cache, 12, 900),
        ("kit of new parts", "hoppy-trails", only_compiled_code, 6, 900),
        ("Dino Dash, new parts", "dino-dash", only_compiled_code, 8, 1000),
        ("Snakes and Ladders, new parts", "snakes-and-ladders", only_compiled_code, 8, 1000),
    ):
        done = against_import(name, (_build(config, cache) for _ in range(REPEATS)), at_most=imports)
        report("its largest process, MB", done.peak_megabytes, at_most=megabytes)


if __name__ == "__main__":
    main()
