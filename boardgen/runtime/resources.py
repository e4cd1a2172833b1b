"""Where the bundled files and the cache are."""

import atexit
import functools
import os
import shutil
import tempfile
from pathlib import Path
from typing import Literal

import platformdirs

_PACKAGE = Path(__file__).parents[1]


def bundled(folder: Literal["templates", "configs"]) -> Path:
    """A data folder: inside the package in a wheel, beside it in a checkout."""
    packaged = _PACKAGE / "data" / folder
    return packaged if packaged.is_dir() else _PACKAGE.parent / folder


def cache_dir(name: str) -> Path:
    """A writable folder for things that can be made again. Without one, a folder that lasts for this run."""
    root = Path(os.environ.get("BOARDGEN_CACHE") or platformdirs.user_cache_dir("boardgen"))
    try:
        return _writable(root / name)
    except OSError:
        return _writable(_scratch_root() / name)


def replace_a_closed_home() -> None:
    """ReportLab and others look for settings in the home folder as they load, and crash if they may not look."""
    try:
        os.stat(os.path.join(os.path.expanduser("~"), ".config"))
    except FileNotFoundError:
        pass
    except OSError:
        os.environ["HOME"] = str(_scratch_root())


def _writable(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=folder).close()
    return folder


@functools.cache
def _scratch_root() -> Path:
    root = Path(tempfile.mkdtemp(prefix="boardgen-"))
    atexit.register(shutil.rmtree, root, ignore_errors=True)
    return root
