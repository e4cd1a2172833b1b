"""From a file or a text, in any syntax, to a document. Configs, translations and themes are all read here."""

import os
from pathlib import Path

from boardgen.config.document import Document, Source, Syntax, faults_of
from boardgen.config.encoding import clean, read_text
from boardgen.config.toml_reader import read_toml
from boardgen.config.yaml_reader import read_yaml

_SYNTAX_BY_SUFFIX: dict[str, Syntax] = {".toml": "toml", ".json": "json"}


def syntax_of(path: Path) -> Syntax:
    # Notepad adds .txt to whatever it saves.
    return _SYNTAX_BY_SUFFIX.get(Path(path.name.lower().removesuffix(".txt")).suffix, "yaml")


def read_document(source: Source) -> Document:
    text = clean(source.text)
    return read_toml(text) if source.syntax == "toml" else read_yaml(text, json=source.syntax == "json")


def read_file(path: str | os.PathLike[str]) -> Document:
    """Raises `ConfigError` if it cannot be read. Lesser faults, such as a key given twice, are in its `faults`."""
    with faults_of(os.fspath(path)):
        return read_document(Source(read_text(Path(path)), syntax_of(Path(path))))
