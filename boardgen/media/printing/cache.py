"""Parts that were made and passed inspection, kept by their recipes.

An entry is written whole under another name and then renamed, so builds can share the cache. One that fails its
checksum is made again. A cache that cannot be written only costs time.
"""

import contextlib
import dataclasses
import functools
import hashlib
import os
import zlib
from collections.abc import Iterator
from typing import NamedTuple

import shapely

from boardgen.core.errors import BoardgenError
from boardgen.media.printing.recipes import Recipe
from boardgen.runtime.cache import code_digest, read_sealed, sealed, trim
from boardgen.runtime.files import write_atomically
from boardgen.runtime.resources import cache_dir

MOST_BYTES = 200 * 2**20
_SOURCES = (
    "theme/art/*.py",
    "media/printing/joint.py",
    "media/printing/pivot.py",
    "media/printing/standards.py",
    "media/printing/stl.py",
    "media/printing/plan/sizes.py",
    "media/printing/solids/*.py",
    "media/printing/inspection/*.py",
)
_LIBRARIES = ("cadquery", "cadquery-ocp", "shapely")
_LENGTH = 8  # bytes


class Files(NamedTuple):
    stl: bytes
    step: bytes


def key_of(recipe: Recipe) -> str:
    return hashlib.sha256(b"\0".join([_maker(), *_spelt(recipe)])).hexdigest()


def _spelt(value: object) -> Iterator[bytes]:
    if isinstance(value, shapely.Geometry):
        yield value.wkb
    elif dataclasses.is_dataclass(value):
        yield type(value).__name__.encode()
        yield from _spelt(tuple(getattr(value, field.name) for field in dataclasses.fields(value)))
    elif isinstance(value, tuple):
        yield b"(%d" % len(value)
        for each in value:
            yield from _spelt(each)
    else:
        yield repr(value).encode()


@functools.cache
def _maker() -> bytes:
    """Changes with any code or library that could change a part."""
    return code_digest(_SOURCES, _LIBRARIES)


class PartCache:
    def __init__(self) -> None:
        self._folder = cache_dir("parts")

    def get(self, key: str) -> Files | None:
        path = self._folder / key
        if (packed := read_sealed(path, key)) is None:
            return None
        with contextlib.suppress(OSError):
            os.utime(path)
        content = zlib.decompress(packed)
        end = _LENGTH + int.from_bytes(content[:_LENGTH], "little")
        return Files(content[_LENGTH:end], content[end:])

    def put(self, key: str, files: Files) -> None:
        packed = zlib.compress(len(files.stl).to_bytes(_LENGTH, "little") + files.stl + files.step, 1)
        with contextlib.suppress(BoardgenError):
            write_atomically(self._folder / key, sealed(packed, key))

    def forget_oldest(self) -> None:
        trim(self._folder, MOST_BYTES)
