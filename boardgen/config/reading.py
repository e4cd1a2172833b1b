"""From a file or a text, in any syntax, to a document. Configs, translations and themes are all read here."""

import os
import re
from pathlib import Path

from boardgen.config.document import Document, Source, Syntax, UnreadableError, faults_of
from boardgen.config.toml_reader import read_toml
from boardgen.config.yaml_reader import read_yaml

MAX_BYTES = 256 * 1024

_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_OTHER_CODE_PAGES = ["cp1250", "cp1251", "cp1253", "cp1254", "cp1257"]
_ODD_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff\xad]|\x1a\\s{0,2}\\Z")  # the last ends a file from DOS
LINE_END = re.compile("\r?\r\n|[\r\n\x85\u2028\u2029]")
_FENCE = re.compile(r"(?m)^```[a-zA-Z]{0,5} *$")  # pasted from a page or a chat
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_SAVE_AS_TEXT = "Save it as plain text in UTF-8."
_SYNTAX_BY_SUFFIX: dict[str, Syntax] = {".toml": "toml", ".json": "json"}


def read_text(path: Path, limit: int = MAX_BYTES, *, prose: bool = False) -> str:
    try:
        with path.open("rb") as stream:
            content = stream.read(limit + 1)
    except OSError as error:
        raise UnreadableError(f"it cannot be read: {error.strerror}", "Give the path of a readable file.") from error
    _check_size(len(content), limit)
    return decode(content, prose=prose)


def decode(content: bytes, *, prose: bool = False) -> str:
    try:
        return content.decode(encoding_of(content, prose=prose))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise UnreadableError("this is not text in UTF-8, UTF-16 or Windows-1252", _SAVE_AS_TEXT, line) from error


def encoding_of(content: bytes, *, prose: bool = False) -> str:
    """Only prose has letters enough to tell one code page from another."""
    import chardet  # not charset_normalizer, which takes a map for noise

    among = _ENCODINGS + _OTHER_CODE_PAGES if prose else _ENCODINGS
    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=among, compat_names=False)
    return "utf-8" if found["encoding"] in (None, "ascii") else str(found["encoding"])


def clean(text: str) -> str:
    """Undo what editors and web pages do to line ends and spaces."""
    _check_size(len(text.encode("utf-8", "replace")))
    text = _FENCE.sub("", clean_spaces(LINE_END.sub("\n", text)))
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise UnreadableError(f"it holds the control character U+{ord(control[0]):04X}", _SAVE_AS_TEXT, line)
    return text


def clean_spaces(text: str) -> str:
    return _ODD_SPACES.sub(" ", _INVISIBLE.sub("", text))


def _check_size(size: int, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise UnreadableError(f"it is past the limit of {limit // 1024:,} KiB", "Shorten it, or check the path.")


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
