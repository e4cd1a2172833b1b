"""Standard output and error, for a reader that is not UTF-8 or that stops reading."""

import codecs
import errno
import io
import sys
import unicodedata
from typing import Any

_CLOSED = (errno.EPIPE, errno.EINVAL)  # Windows reports a closed pipe as an invalid argument
_PLAIN = str.maketrans("×–—−·•’‘“”", "x----*''\"\"") | {ord("→"): "->", ord("±"): "+/-"}


def _plain_letters(error: UnicodeError) -> tuple[str, int]:
    """For a terminal that is not UTF-8: the nearest plain letters."""
    assert isinstance(error, UnicodeEncodeError)
    letters = error.object[error.start : error.end].translate(_PLAIN)
    plain = (unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode() for letter in letters)
    return "".join(letter or "?" for letter in plain), error.end


def allow_any_encoding() -> None:
    codecs.register_error("boardgen-plain", _plain_letters)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="boardgen-plain")


class _Pipe(io.FileIO):
    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno not in _CLOSED:
                raise
            return len(data)


def outlive_closed_pipes() -> None:
    """`| head` says how much to show. The work goes on, and the exit status is still its own."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty() and not stream.seekable():
            pipe = io.BufferedWriter(_Pipe(stream.fileno(), "w", closefd=False))
            setattr(sys, name, io.TextIOWrapper(pipe, stream.encoding, stream.errors, line_buffering=True))
