"""Files that the page has sent. A request knows one by a plain name and the hash of its content, never by a path."""

import contextlib
import hashlib
import io
import itertools
import re
import shutil
import time
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated

from pydantic import Field

from boardgen.config.validation import Reading
from boardgen.core.errors import InputError
from boardgen.games.rewriting import likeness, with_files_named
from boardgen.runtime.files import write_atomically
from boardgen.runtime.resources import cache_dir

MAX_UPLOAD = 64 << 20
_KEPT_SECONDS = 90 * 24 * 3600
_STEM, _SUFFIX = r"\w[\w ()+-]{0,79}", r"\.[A-Za-z0-9]{1,5}"

FileName = Annotated[str, Field(pattern=f"^{_STEM}{_SUFFIX}$")]
Digest = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
Uploads = Annotated[dict[FileName, Digest], Field(max_length=100)]


def keep(name: str, content: bytes, is_taken: Callable[[str, str], bool]) -> tuple[str, str]:
    """Its name, made plain and its own, and its digest. It is kept in the cache, and so outlives the server."""
    stem, _, suffix = name.rpartition(".")
    stem, digest = re.sub(r"[^\w ()+-]+", "-", stem).strip(" ()+-")[:70] or "file", hashlib.sha256(content).hexdigest()
    if not re.fullmatch(_SUFFIX, f".{suffix}"):
        raise InputError(f"{name[:80]!r} has no suffix to tell what kind of file it is.")
    offers = (f"{stem}{f'-{number}' if number > 1 else ''}.{suffix}" for number in itertools.count(1))
    name = next(offer for offer in offers if not is_taken(offer, digest))
    for old in cache_dir("uploads").iterdir():
        with contextlib.suppress(OSError):
            if old.stat().st_mtime < time.time() - _KEPT_SECONDS:
                shutil.rmtree(old)
    write_atomically(paths_of({name: digest})[name], content)
    return name, digest


def paths_of(uploads: Mapping[str, str]) -> dict[str, Path]:
    return {name: cache_dir("uploads") / digest / name for name, digest in uploads.items()}


def bundle(reading: Reading, name: str) -> bytes:
    """A zip of the config with the files that it names beside it."""
    names: dict[str, str] = {}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in dict.fromkeys(likeness(reading).files.values()):
            taken = file.path.name in (name, *names.values())
            names[file] = f"{len(names) + 1}-{file.path.name}" if taken else file.path.name
            for each in sorted(file.path.iterdir()) if file.path.is_dir() else [file.path]:
                if each.is_file():
                    archive.write(each, Path(names[file], each.relative_to(file.path)))
        archive.writestr(name, with_files_named(reading.source, names.__getitem__))
    return buffer.getvalue()
