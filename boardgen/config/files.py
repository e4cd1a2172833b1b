"""The files that a config's keys name. A path starts from the config's folder."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from boardgen.config.document import Source
from boardgen.config.values import Reader, nearest, scalar, shown
from boardgen.core.errors import BadValueError

_SOURCE: ContextVar[Source | None] = ContextVar("source", default=None)
_ANYWHERE = Source(folder=Path())


class NamedFile(str):
    """The absolute path of a file or folder that a key names. `Layout.files` finds every one."""

    @property
    def path(self) -> Path:
        return Path(self)

    def digest(self) -> str:
        """Of the content: of a folder, that of the files directly in it."""
        total = hashlib.sha256()
        for file in sorted(self.path.iterdir()) if self.path.is_dir() else [self.path]:
            if file.is_file():
                with file.open("rb") as stream:
                    total.update(hashlib.file_digest(stream, "sha256").digest())
        return total.hexdigest()


@contextmanager
def naming_files_from(source: Source) -> Iterator[None]:
    token = _SOURCE.set(source)
    try:
        yield
    finally:
        _SOURCE.reset(token)


def read_path(value: object, *suffixes: str, folder: bool = False) -> NamedFile:
    """For a key's reader: a file with one of these suffixes, if any are given, or else a `folder`."""
    source, written = _SOURCE.get() or _ANYWHERE, scalar(value)
    noun = "folder" if folder else "file"
    if suffixes and not written.lower().endswith(suffixes):
        raise BadValueError(f"{shown(written)} is not a kind of file that serves here", f"Use {', '.join(suffixes)}.")
    path = dict(source.files).get(written) or (source.folder and path_from(source.folder, written))
    if not path:
        fix = "Build from a config file, or upload it in the studio."
        raise BadValueError(f"the {noun} {shown(written)} cannot be used here", fix)
    if not (os.path.isdir(path) if folder else os.path.isfile(path)):
        beside = next(os.walk(path.parent), ("", [], []))[1 if folder else 2] if source.folder else []
        near = nearest(path.name, beside)
        fix = f"Did you mean {near}?" if near else "A path starts from the config's folder."
        raise BadValueError(f"there is no {noun} {shown(written)}", fix)
    return NamedFile(os.path.realpath(path))


def path_from(folder: Path, written: str) -> Path:
    """A path that was typed on Windows serves anywhere."""
    return folder / os.path.expanduser(written.replace("\\", "/").replace("\0", ""))


def file_schema(*suffixes: str) -> dict[str, Any]:
    """A key with this schema gets an upload button in the studio."""
    return {"type": "string", "format": "file", "suffixes": list(suffixes)}


def a_file(*suffixes: str) -> Any:
    """The annotation for a key that names a file: `Annotated[str, a_file(".ttf")]`."""
    return Reader(lambda value: read_path(value, *suffixes), file_schema(*suffixes))
