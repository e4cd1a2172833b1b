"""Keeps dear results between builds, by the content that they were made from."""

import contextlib
import functools
import hashlib
import os
import pickle
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import TypeVar

from boardgen.core.errors import BoardgenError
from boardgen.runtime.files import write_atomically
from boardgen.runtime.resources import cache_dir

T = TypeVar("T")

MAX_BYTES = 200 * 2**20
_CHECKSUM = hashlib.sha256().digest_size


@dataclass(frozen=True)
class Memo:
    name: str
    sources: tuple[str, ...]
    """Patterns for the package's files that could change a result."""
    libraries: tuple[str, ...]

    def remembered(self, key: object, make: Callable[[], T]) -> T:
        """What `make` returned when `repr(key)` and the code were last the same. A damaged entry is made again."""
        path = cache_dir(self.name) / hashlib.sha256(self._code + repr(key).encode()).hexdigest()
        with contextlib.suppress(OSError):
            if data := read_sealed(path):
                os.utime(path)
                return pickle.loads(data)
        value = make()
        with contextlib.suppress(BoardgenError):
            write_atomically(path, sealed(pickle.dumps(value)))
        return value

    def forget_oldest(self) -> None:
        trim(cache_dir(self.name), MAX_BYTES)

    @functools.cached_property
    def _code(self) -> bytes:
        return code_digest(self.sources, self.libraries)


def sealed(data: bytes, key: str = "") -> bytes:
    """With a checksum in front. A `key` ties it to one entry."""
    return hashlib.sha256(key.encode() + data).digest() + data


def read_sealed(path: Path, key: str = "") -> bytes | None:
    """None for a file that is missing, damaged or sealed with another key."""
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    data = stored[_CHECKSUM:]
    return data if sealed(data, key) == stored else None


def trim(folder: Path, most_bytes: int) -> None:
    """Remove the files that were used longest ago, until the rest fit."""
    with contextlib.suppress(OSError):  # another build may be doing the same
        total = 0
        for entry in sorted(os.scandir(folder), key=lambda entry: -entry.stat().st_mtime):
            total += entry.stat().st_size
            if total > most_bytes:
                os.unlink(entry)


def code_digest(sources: Iterable[str], libraries: Iterable[str]) -> bytes:
    """Changes with the package's files that match these patterns, and with these libraries' versions."""
    digest = hashlib.sha256()
    for path in sorted(path for pattern in sources for path in Path(__file__).parents[1].glob(pattern)):
        digest.update(path.read_bytes())
    for library in libraries:
        with contextlib.suppress(metadata.PackageNotFoundError):
            digest.update(metadata.version(library).encode())
    return digest.digest()
