"""The one store of expensive results, each kept by the content that it was made from.

An entry that fails its checksum is made again, and a store that cannot be used only costs time.
"""

import contextlib
import dataclasses
import functools
import hashlib
import pickle
import shutil
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Set
from importlib import metadata
from pathlib import Path
from typing import Any, TypeVar

import diskcache

from boardgen.runtime.resources import cache_dir

T = TypeVar("T")

MAX_BYTES = 500 * 2**20
_CHECKSUM_BYTES = hashlib.sha256().digest_size


@dataclasses.dataclass(frozen=True)
class Memo:
    """One kind of result. An entry holds only while the code that made it is the same."""

    name: str
    sources: tuple[str, ...]
    """Patterns for the package's files that could change a result."""
    libraries: tuple[str, ...]

    def remembered(self, key: object, make: Callable[[], T]) -> T:
        if (value := self.get(key)) is None:
            self.put(key, value := make())
        return value

    def get(self, key: object) -> Any:
        """None if there is no sound entry."""
        name = self.name_of(key)
        stored = _in_store(lambda store: store.get(name)) or b""
        data = stored[_CHECKSUM_BYTES:]
        return pickle.loads(data) if _with_checksum(name, data) == stored else None

    def put(self, key: object, value: object) -> None:
        name = self.name_of(key)
        _in_store(lambda store: store.set(name, _with_checksum(name, pickle.dumps(value)), tag=self.name))

    def name_of(self, key: object) -> str:
        return hashlib.sha256(b"\0".join([self._code, *_content(key)])).hexdigest()

    @functools.cached_property
    def _code(self) -> bytes:
        digest = hashlib.sha256(self.name.encode())
        for path in sorted(path for pattern in self.sources for path in Path(__file__).parents[1].glob(pattern)):
            digest.update(path.read_bytes())
        for library in self.libraries:
            with contextlib.suppress(metadata.PackageNotFoundError):
                digest.update(metadata.version(library).encode())
        return digest.digest()


def _content(value: Any) -> Iterator[bytes]:
    """All of a value, where `repr` would cut an outline or an array short."""
    if isinstance(value, str | int | float | None):
        yield repr(value).encode()
    elif isinstance(value, bytes):
        yield from (b"b%d" % len(value), value)
    elif isinstance(value, tuple | list):
        yield b"(%d" % len(value)
        for each in value:
            yield from _content(each)
    elif isinstance(value, Mapping):
        yield from _content(list(value.items()))
    elif isinstance(value, Set):
        yield from _content(sorted(b"\0".join(_content(each)) for each in value))
    elif dataclasses.is_dataclass(value) and not isinstance(value, type):
        fields = (getattr(value, field.name) for field in dataclasses.fields(value) if field.compare)
        yield from _content((type(value).__name__, *fields))
    elif hasattr(value, "wkb"):
        yield value.wkb
    elif getattr(value, "ndim", 0) and hasattr(value, "tobytes"):
        yield from (repr((value.dtype, value.shape)).encode(), value.tobytes())
    else:
        yield repr(value).encode()


def _with_checksum(name: str, data: bytes) -> bytes:
    """Numba runs whatever machine code it is given, and the store checks nothing."""
    return hashlib.sha256(name.encode() + data).digest() + data


@functools.cache
def open_store(folder: Path) -> diskcache.Cache:
    return diskcache.Cache(folder, size_limit=MAX_BYTES, eviction_policy="least-recently-used")


def _in_store(use: Callable[[diskcache.Cache], T]) -> T | None:
    folder = cache_dir("store")
    try:
        return use(open_store(folder))
    except (OSError, sqlite3.OperationalError, diskcache.Timeout):  # full, or busy
        return None
    except sqlite3.DatabaseError:  # damaged
        open_store.cache_clear()
        shutil.rmtree(folder, ignore_errors=True)
        return None
