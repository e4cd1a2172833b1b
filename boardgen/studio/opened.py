"""The config that the studio was started on: the one file that it reads or writes, named on the command line."""

import hashlib
import os
import threading
from pathlib import Path
from typing import Any

from boardgen.config.document import UnreadableError
from boardgen.config.encoding import read_text
from boardgen.config.keys import value_at
from boardgen.config.model import Source
from boardgen.core.errors import ConfigError, InputError
from boardgen.games import GAMES
from boardgen.games.loading import locate, syntax_of
from boardgen.runtime.files import write_atomically
from boardgen.runtime.resources import bundled
from boardgen.studio.guards import RefusedError
from boardgen.studio.reading import Translation, read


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
        self.translation: Translation | None = None
        self._lock = threading.Lock()
        self._source = self._read()
        language = value_at(read(self._source).document.data, ("language",))
        if self.linked and isinstance(language, str):
            self.translation = Translation(language, self.path.parent)

    def to_json(self) -> dict[str, Any]:
        """As it is on disk now, or as it last was."""
        self._source = self._on_disk() or self._source
        name = os.fsencode(self.path.name).decode(errors="replace")
        return {"name": name, "text": self._source.text, "syntax": self._source.syntax, "linked": self.linked}

    def save(self, text: str, replaces: str) -> None:
        if not self.linked:
            raise RefusedError(409, "The studio was not started on a file.")
        with self._lock:
            on_disk = self._on_disk()
            if self.path.exists() and (on_disk is None or on_disk.text != replaces):
                raise RefusedError(409, "The file has been changed by another program, so it was left as it is.")
            write_atomically(self.path, text)

    def _on_disk(self) -> Source | None:
        try:
            return self._read() if self.path.is_file() else None
        except InputError:
            return None

    def _read(self) -> Source:
        try:
            text = read_text(self.path)
        except UnreadableError as error:
            raise ConfigError(str(self.path), [error.fault]) from None
        return Source(text.replace("\r\n", "\n").replace("\r", "\n"), syntax_of(self.path))
