"""A kit after moving one log, with the earlier one's parts in the cache: `python -m benchmarks.rebuild`."""

import tempfile
from pathlib import Path

from benchmarks.harness import BOARDGEN, Run, against_import, compile_everything, only_compiled_code, run


def main() -> None:
    compile_everything()
    with tempfile.TemporaryDirectory() as folder:
        config, env = Path(folder, "pond.yaml"), only_compiled_code(Path(folder))

        def build(log: str) -> Run:
            config.write_text(f"game: hoppy-trails\nboard: {{size: 10x10, logs: [{log}, C8, H3, H8]}}\n")
            return run([*BOARDGEN, "build", config, "-o", Path(folder, "kit"), "--force"], env)

        build("C3")
        against_import("check and rebuild after moving a log", map(build, ("C4", "B3", "E5")))


if __name__ == "__main__":
    main()
