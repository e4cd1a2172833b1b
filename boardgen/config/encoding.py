"""From a file's bytes to clean text."""

import codecs
import re
from pathlib import Path

from boardgen.config.document import UnreadableError

MAX_BYTES = 256 * 1024

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ODD_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff\xad]|\x1a\\s{0,2}\\Z")  # the last ends a file from DOS
_LINE_ENDS = re.compile("\r?\r\n|[\r\x85\u2028\u2029]")
_FENCE = re.compile(r"(?m)^```[a-zA-Z]{0,5} *$")  # pasted from a page or a chat
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_SAVE_AS_TEXT = "Save it as plain text in UTF-8."


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise UnreadableError(f"it cannot be read: {error.strerror}", "Give the path of a readable file.") from error
    _check_size(len(content))
    return decode(content)


def decode(content: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if content.startswith(mark)), None) or _unmarked_encoding(content)
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise UnreadableError("this is not text in UTF-8, UTF-16 or Windows-1252", _SAVE_AS_TEXT, line) from error


def _unmarked_encoding(content: bytes) -> str:
    if content.count(0) > len(content) // 4:
        return "utf-16-be" if content[::2].count(0) > content[1::2].count(0) else "utf-16-le"
    text = content.decode("utf-8", "surrogateescape")
    damaged = re.search("[\udc80-\udcff]", text)
    # Sound UTF-8 letters beside damaged ones mean a mixed file, which either reading would garble.
    return "cp1252" if damaged and not re.search("[\x80-\ud7ff\ue000-\U0010ffff]", text) else "utf-8"


def clean(text: str) -> str:
    """Undo what editors and web pages do to line ends and spaces."""
    _check_size(len(text))
    text = _ODD_SPACES.sub(" ", _INVISIBLE.sub("", _LINE_ENDS.sub("\n", text)))
    text = _FENCE.sub("", text)
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise UnreadableError(f"it holds the control character U+{ord(control[0]):04X}", _SAVE_AS_TEXT, line)
    return text


def check_text_size(text: str) -> None:
    _check_size(len(text.encode("utf-8", "replace")))


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise UnreadableError(f"it is past the limit of {MAX_BYTES // 1024} KiB", "Shorten it, or check the path.")
