"""Writing a file whole or not at all."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from boardgen.core.errors import BoardgenError, ClosedPipeError, InputError, MachineError

FilePath = str | os.PathLike[str]

_WRONG_PATH = {
    errno.ENOENT,
    errno.ENOTDIR,
    errno.EISDIR,
    errno.EEXIST,
    errno.ENAMETOOLONG,
    errno.EACCES,
    errno.EPERM,
    errno.EROFS,
    errno.ELOOP,
}


def write_error(path: Path, error: OSError) -> BoardgenError:
    """A wrong path is the maker's to correct; a full disk is the machine's failure."""
    if error.errno == errno.EPIPE:
        return ClosedPipeError(f"{path}: its reader stopped reading, so the rest was not written.")
    problem = f"{path}: cannot write here: {error.strerror or error}."
    if error.errno in _WRONG_PATH:
        return InputError(f"{problem}\n    Choose another place.")
    return MachineError(f"{problem}\n    Free some space or check the disk, and try again.")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only when the block ends well."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{secrets.token_hex(6)}.part"
    try:
        if path.exists() and not path.is_file():  # a pipe or device must be written to, not replaced
            with path.open("wb") as stream:
                yield stream
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as stream:
                yield stream
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise write_error(path, error) from error


def write_atomically(path: Path, content: bytes | str) -> None:
    with replacing(Path(path)) as stream:
        stream.write(content.encode() if isinstance(content, str) else content)
