"""All the files that the studio reads or writes: the config that it was started on, and what the page sends.

A request knows a picture, a list, a zip or a manifest by a plain name and the hash of its content, never by a path.
"""

import contextlib
import hashlib
import io
import itertools
import os
import posixpath
import re
import shutil
import threading
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path, PurePosixPath
from typing import Annotated, Any

from pydantic import Base64Bytes, Field
from starlette.exceptions import HTTPException

from boardgen.config.document import Source, faults_of
from boardgen.config.files import path_from
from boardgen.config.reading import LINE_END, MAX_BYTES, decode, encoding_of, read_text, syntax_of
from boardgen.config.section import value_at, values_in
from boardgen.config.validation import Reading
from boardgen.core.errors import BadValueError, InputError
from boardgen.games import GAMES
from boardgen.games.loading import locate, read
from boardgen.games.rewriting import with_files_named
from boardgen.kit.manifest import MOST_OWNED, read_kit
from boardgen.runtime.files import write_atomically
from boardgen.runtime.resources import bundled, cache_dir
from boardgen.studio.guards import Body

MAX_UPLOAD = 64 << 20
"""Also for all that is taken out of one zip."""
MAX_OWNED_BYTES = 3 << 20
"""For all the manifests together. A stock kit's is about 80 KiB."""
_MOST_FILES = 100
_KEPT_SECONDS = 90 * 24 * 3600
_STEM, _SUFFIX = r"\w[\w ()+-]{0,79}", r"\.[A-Za-z0-9]{1,5}"
_CONFIG_SUFFIXES = (".yaml", ".yml", ".toml", ".json", ".txt")

FileName = Annotated[str, Field(pattern=f"^{_STEM}({_SUFFIX})?$")]
"""One with no suffix is a folder."""
Digest = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
Uploads = Annotated[dict[FileName, Digest], Field(max_length=_MOST_FILES)]


def keep(name: str, content: bytes, is_taken: Callable[[str, str], bool] = lambda *_: False) -> tuple[str, str]:
    """Its name, made plain and its own, and its digest. It is kept in the cache, and so outlives the server."""
    stem, dot, suffix = _plain(name).partition(".")
    if not dot:
        raise InputError(f"{name[:80]!r} has no suffix to tell what kind of file it is.")
    digest = hashlib.sha256(content).hexdigest()
    offers = (f"{stem}{f'-{number}' if number > 1 else ''}.{suffix}" for number in itertools.count(1))
    name = next(offer for offer in offers if not is_taken(offer, digest))
    for old in cache_dir("uploads").iterdir():
        with contextlib.suppress(OSError):
            if old.stat().st_mtime < time.time() - _KEPT_SECONDS:
                shutil.rmtree(old)
    write_atomically(path_of(name, digest), content)
    return name, digest


def path_of(name: str, digest: str) -> Path:
    return cache_dir("uploads") / digest / name


def still_kept(uploads: Mapping[str, str]) -> dict[str, Path]:
    return {name: path for name, digest in uploads.items() if (path := path_of(name, digest)).exists()}


def without_paths(message: str) -> str:
    """A maker knows an upload by its name, and not by where the cache has it."""
    return re.sub(re.escape(str(cache_dir("uploads").resolve())) + r"[/\\][0-9a-f]{64}[/\\]", "", message)


def words_in(source: Source) -> set[str]:
    """Every text value of a config. Any of them may name a file."""
    data = read(source).document.data
    return {value.strip() for _, value in values_in(data) if isinstance(value, str) and value.strip()}


def meant_by(words: Iterable[str], uploads: Mapping[str, Path]) -> dict[str, Path]:
    """The upload that each word stands for. A browser tells no file's folder, and uploads have plain names."""
    by_name = {name.casefold(): path for name, path in uploads.items()}
    found: dict[str, Path] = {}
    for word in words:
        for spelt in (word, _posix(word).name):
            if path := by_name.get(_plain(spelt).casefold()):
                found.setdefault(word, path)
    return found


def _posix(word: str) -> PurePosixPath:
    return PurePosixPath(posixpath.normpath(unicodedata.normalize("NFC", word).replace("\\", "/")))


def _plain(name: str) -> str:
    name = unicodedata.normalize("NFC", name)
    suffix = found[0] if (found := re.search(f"{_SUFFIX}$", name)) else ""
    stem = re.sub(r"[^\w ()+-]+", "-", name.removesuffix(suffix)).strip(" ()+-")
    return (stem[-70:].lstrip(" ()+-") or "file") + suffix


def bundle(reading: Reading, name: str) -> bytes:
    """A zip of the config with the files that it names beside it."""
    names: dict[str, str] = {}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in dict.fromkeys(reading.drawable_layout().files.values()):
            taken = file.path.name in (name, *names.values())
            names[file] = f"{len(names) + 1}-{file.path.name}" if taken else file.path.name
            for path in sorted(file.path.iterdir()) if file.path.is_dir() else [file.path]:
                if path.is_file():
                    archive.write(path, Path(names[file], path.relative_to(file.path)))
        archive.writestr(name, with_files_named(reading.source, names.__getitem__))
    return buffer.getvalue()


def text_of(content: bytes) -> str:
    """A config is decoded as it would be on the command line."""
    with faults_of("The file"):
        return LINE_END.sub("\n", decode(content))


def unbundle(content: bytes) -> dict[str, Any]:
    """The config in a zip, which may be a whole kit. The files that it names become uploads; no other is unpacked."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = {_posix(member.filename): member for member in archive.infolist() if not member.is_dir()}
            place, source = _config_in(archive, members)
            by_folder: dict[PurePosixPath, list[PurePosixPath]] = {}
            for path in members:
                by_folder.setdefault(path.parent, []).append(path)
            named = {word: _posix(f"{place.parent}/{word}") for word in words_in(source)}
            wanted = {word: [path] if path in members else by_folder.get(path, []) for word, path in named.items()}
            sizes = [members[path].file_size for paths in wanted.values() for path in paths]
            if sum(sizes) > MAX_UPLOAD or len(sizes) > _MOST_FILES:
                raise InputError(f"The zip is past the limit of {_MOST_FILES} files and {MAX_UPLOAD >> 20} MiB.")
            files: dict[str, str] = {}
            for word, paths in wanted.items():
                contents = {path.relative_to(named[word]): archive.read(members[path]) for path in paths}
                files |= _kept(word, contents) if contents else {}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):  # The last is for a password or an odd method.
        raise InputError("The zip is damaged or locked. Unpack it, and open the config with its pictures.") from None
    return {"name": place.name, "text": source.text, "syntax": source.syntax, "files": files}


def _config_in(
    archive: zipfile.ZipFile, members: Mapping[PurePosixPath, zipfile.ZipInfo]
) -> tuple[PurePosixPath, Source]:
    candidates = [
        path
        for path, member in members.items()
        if path.suffix.lower() in _CONFIG_SUFFIXES and member.file_size <= MAX_BYTES and path.name != "manifest.json"
    ]
    for path in sorted(candidates, key=lambda path: (len(path.parts), path))[:_MOST_FILES]:
        with contextlib.suppress(InputError):
            source = Source(text_of(archive.read(members[path])), syntax_of(Path(path.name)))
            if value_at(read(source).document.data, ("game",)):
                return path, source
    raise InputError("The zip holds no config. Open one that Save or Build has made.")


def _kept(word: str, contents: Mapping[PurePosixPath, bytes]) -> dict[str, str]:
    """A file, whose one path is empty, or the files of a folder."""
    total = hashlib.sha256()
    for path in sorted(contents):
        total.update(path.name.encode() + contents[path])
    name, digest = _plain(word), total.hexdigest()
    for path, content in contents.items():
        if path.name != "..":
            write_atomically(path_of(name, digest) / path.name, content)
    return {name: digest}


class OwnedKit(Body):
    """Each request carries the manifests whole, as the browser keeps them for longer than the cache does."""

    name: Annotated[str, Field(max_length=255)]
    """Only for messages."""
    data: Base64Bytes

    def kept(self, number: int = 0) -> Path:
        """As a file, which the API takes. Raises `InputError` unless it is the manifest of a printed kit."""
        name, digest = keep(f"manifest-{number}.json", self.data)
        try:
            read_kit(path := path_of(name, digest))
        except BadValueError as error:
            fix = error.fix or "Choose the manifest.json in the folder or zip of a kit"
            raise InputError(f"{self.name}: {error.cause}.\n{fix}.") from None
        return path


OwnedKits = Annotated[tuple[OwnedKit, ...], Field(max_length=MOST_OWNED)]


class OpenedConfig:
    """It may have faults: the studio is a good place to mend them."""

    def __init__(self, config: str | os.PathLike[str] | None = None) -> None:
        named = os.fspath(config or next(iter(GAMES)))
        self.path = locate(named).absolute()
        self.linked = self.path.parent != bundled("configs").absolute() or Path(named).is_file()
        """Whether Save writes to it. A bundled config is only a starting point."""
        self.named = bool(config)
        self.shelf = hashlib.sha256(os.fsencode(self.path) if config else b"").hexdigest()[:12]
        """Where a browser keeps the work on it."""
        self.files: dict[str, Path] = {}
        """What the maker's own text names. Nothing that the page sends adds a path to these."""
        self._lock = threading.Lock()
        self._take(self._read())

    def to_json(self) -> dict[str, Any]:
        """As it is on disk now, or as it last was."""
        with self._lock:
            if (text := self._on_disk()) not in (None, self._text):
                self._take(text)
        name = os.fsencode(self.path.name).decode(errors="replace")
        return {"name": name, "text": self._text, "syntax": syntax_of(self.path), "linked": self.linked}

    def has_another(self, name: str, digest: str) -> bool:
        """Whether a different file of this name lies beside the config."""
        path = self.path.parent / name
        if not self.linked or not os.path.lexists(path):
            return False
        return not path.is_file() or hashlib.sha256(path.read_bytes()).hexdigest() != digest

    def save(self, text: str, replaces: str, uploads: Mapping[str, Path]) -> None:
        """The uploads that it names go beside it. No other file is ever replaced."""
        if not self.linked:
            raise HTTPException(409, "The studio was not started on a file.")
        source = Source(text, syntax_of(self.path))
        if read(source).document.data in ({}, "") or not text.strip():
            raise HTTPException(422, "The text is empty, so the file was left as it is. Undo brings the text back.")
        words = words_in(source)
        named = {name: path for name, path in uploads.items() if name in words and path.is_file()}
        with self._lock:
            if self.path.exists() and self._on_disk() not in (replaces, text):
                raise HTTPException(409, "Another tab or program has changed the file, so it was left as it is.")
            if clash := [name for name, path in named.items() if self.has_another(name, path.parent.name)]:
                raise HTTPException(409, f"Another {clash[0]} lies beside the config, so nothing was written.")
            for name, path in named.items():
                self.files[name] = self.path.parent / name
                if not self.files[name].exists():
                    write_atomically(self.files[name], path.read_bytes())
            write_atomically(self.path, self._as_it_was_saved(text))
            self._text = text

    def _as_it_was_saved(self, text: str) -> bytes:
        """With the file's own line ends, and in its own encoding where that can hold the text."""
        content = self.path.read_bytes() if self.path.is_file() else b"\n"
        encoding = encoding_of(content)
        line_end = LINE_END.search(content.decode(encoding, "replace"))
        text = text.replace("\n", line_end[0] if line_end else "\n")
        try:
            return text.encode(encoding)
        except UnicodeEncodeError:
            return text.encode(errors="replace")

    def _take(self, text: str) -> None:
        self._text = text
        words = words_in(Source(text, syntax_of(self.path))) if self.linked else ()
        self.files |= {word: path for word in words if os.path.exists(path := path_from(self.path.parent, word))}

    def _on_disk(self) -> str | None:
        try:
            return self._read() if self.path.is_file() else None
        except InputError:
            return None

    def _read(self) -> str:
        with faults_of(str(self.path)):
            return LINE_END.sub("\n", read_text(self.path))
