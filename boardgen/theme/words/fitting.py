"""Making a maker's words fit: wrapping them, and cutting them short."""

import unicodedata
from collections.abc import Callable, Sequence

from boardgen.theme.art import fonts

Fits = Callable[[str], bool]

_JOINED_WIDTH = 0.9  # Arabic letters change their widths when they are joined
_NEVER_FIRST = "、。，．！？：；）」』ー"
_TELLING_LETTERS = 3


def wrapped(text: str, width: float, size: float, *, bold: bool = False, display: bool = False) -> list[str]:
    """Lines that fit a width on paper."""
    room = width / size * (_JOINED_WIDTH if fonts.is_right_to_left(text) else 1)
    return lines_of(text, room, lambda part: fonts.advance(part, bold=bold, display=display))


def lines_of(text: str, room: float, measure: Callable[[str], float]) -> list[str]:
    """Each line runs the way that the whole text does. A word that is too long for a line is broken."""
    text = fonts.drawable(text)
    lines, used, space = [""], 0.0, measure("i i") - measure("ii")
    for word in text.split(" "):
        gap = " "
        for piece in _pieces(word, whole=measure(word) <= room):
            length = measure(piece)
            if lines[-1] and used + space * len(gap) + length > room:
                lines.append("")
            if not lines[-1]:
                gap, used = "", 0
            lines[-1], used, gap = lines[-1] + gap + piece, used + space * len(gap) + length, ""
    mark = _direction(text)
    contrary = {line for line in lines if fonts.is_right_to_left(line) and _direction(line) != mark}
    return [mark + line if line in contrary else line for line in lines if line]


def _pieces(word: str, *, whole: bool) -> list[str]:
    """Where a word may be broken. Chinese and Japanese have no spaces, and break between any two characters."""
    pieces: list[str] = []
    for letter in word:
        breaks = not whole or unicodedata.east_asian_width(letter) == "W"
        if not pieces or (breaks and letter not in _NEVER_FIRST):
            pieces.append("")
        pieces[-1] += letter
    return pieces


def _direction(text: str) -> str:
    first = next((kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL")), "L")
    return fonts.LEFT_TO_RIGHT if first == "L" else fonts.RIGHT_TO_LEFT


def cut_short(text: str, fits: Fits, ending: str = "") -> str:
    """As much as fits, then an ellipsis and the ending. Empty if not even a letter does."""
    text = fonts.drawable(text)
    if fits(text):
        return text
    cuts = (f"{text[:end].rstrip()}…{ending}" for end in range(len(text) - 1, 0, -1))
    return next(filter(fits, cuts), "")


def cut_names(names: Sequence[str], fits: Fits) -> list[str]:
    """The players' names, cut to fit but still told apart: by the last word, by where they differ, or by the seat."""
    names = [fonts.drawable(name) for name in names]

    def cut(seat: int) -> str:
        name, others = names[seat], [*names[:seat], *names[seat + 1 :]]
        if fits(name):
            return name
        shared = max((end for other in others for end in range(len(name) + 1) if other[:end] == name[:end]), default=0)
        differing = name[shared : shared + _TELLING_LETTERS].strip()
        rest = "…" * (shared + _TELLING_LETTERS < len(name))
        for ending in ("", name.rpartition(" ")[2], differing and differing + rest):
            short = cut_short(name, fits, ending)
            head, tail = short.partition("…")[0], ending.rstrip("…")
            if short and not any(other.startswith(head) and tail in other[len(head) :] for other in others):
                return short
        return cut_short(name, fits, str(seat + 1))

    cuts = [cut(seat) for seat in range(len(names))]
    return [
        cut_short(name, fits, str(seat + 1)) if cuts.count(short) > 1 else short
        for seat, (name, short) in enumerate(zip(names, cuts, strict=True))
    ]
