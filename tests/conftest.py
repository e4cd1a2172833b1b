import os
import signal
from pathlib import Path

import filelock
import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    max_examples=100,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")
os.environ["COLUMNS"] = "120"  # so that messages wrap the same in every terminal
# A run started in the background ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Never the user's own cache. This one lasts between runs, so that the rules are compiled once.
os.environ["BOARDGEN_CACHE"] = os.environ.get("BOARDGEN_TEST_CACHE") or str(
    Path(__file__).parents[1] / ".pytest_cache" / "boardgen"
)


@pytest.fixture(scope="session")
def built_kit(tmp_path_factory):
    """The folder of a bundled config's whole kit, built once for all tests and workers. Copy it to change it."""
    import boardgen

    base = tmp_path_factory.getbasetemp()
    shared = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "kits"

    def built(name):
        with filelock.FileLock(shared / f"{name}.lock"):
            if not (shared / name / "manifest.json").exists():
                boardgen.build(name, shared / name)
        return shared / name

    return built
