"""The config that the studio was started on. It and the files that it names are all that the studio reads or writes."""

import hashlib
import os
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from starlette.exceptions import HTTPException

from boardgen.config.document import Source, faults_of
from boardgen.config.encoding import LINE_END, encoding_of, read_text
from boardgen.config.files import path_from
from boardgen.config.reading import syntax_of
from boardgen.core.errors import InputError
from boardgen.games import GAMES
from boardgen.games.loading import locate, read
from boardgen.runtime.files import write_atomically
from boardgen.runtime.resources import bundled
from boardgen.studio.uploads import words_in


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
        self._text = ""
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
