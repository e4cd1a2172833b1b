"""The typefaces, and which characters they can show. Needs neither shapely nor ReportLab.

DejaVu Sans sets everything, until `using` brings in a theme's font. That one then sets *display* text (titles and
names), and any character that DejaVu lacks.
"""

import functools
import importlib.util
import io
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import groupby
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

from boardgen.core.errors import BadValueError, MachineError
from boardgen.core.theme import File

REGULAR = "DejaVuSans"
BOLD = "DejaVuSans-Bold"
LEFT_TO_RIGHT, RIGHT_TO_LEFT = "\u200e", "\u200f"
"""Marks that begin a wrapped line, to say which way the text that it is from runs."""

_INVISIBLE = frozenset({"Cc", "Cf", "Cs"})  # controls, joiners and direction marks, lone surrogates
_VARIATION_SELECTORS = range(0xFE00, 0xFE10)
_UNBREAKABLE_SPACES = "\u00a0\u202f"
_MARKS = LEFT_TO_RIGHT + RIGHT_TO_LEFT
_NO_EMBEDDING = 0x0002, 0x0300  # OS/2 fsType: restricted; no subsets, or bitmaps only


class Face:
    """One font. A collection's first stands for it."""

    def __init__(self, name: str, data: bytes) -> None:
        from fontTools.ttLib import TTFont

        self.name = name
        self.data = data
        self.font = TTFont(io.BytesIO(data), fontNumber=0, lazy=True)
        self.glyph_names: dict[int, str] = self.font.getBestCmap() or {}
        self.em: int = self.font["head"].unitsPerEm

    @property
    def title(self) -> str:
        """As its maker calls it."""
        return ("name" in self.font and self.font["name"].getBestFullName()) or "a font with no name"

    @functools.cached_property
    def glyphs(self) -> Any:
        """A variable font's are bold, since its default may be a hairline."""
        axes = self.font["fvar"].axes if "fvar" in self.font else ()
        bold = {
            axis.axisTag: max(axis.defaultValue, min(700, axis.maxValue)) for axis in axes if axis.axisTag == "wght"
        }
        return self.font.getGlyphSet(location=bold or None)

    @functools.cached_property
    def _metrics(self) -> dict[str, tuple[int, int]]:
        return self.font["hmtx"].metrics

    def has(self, character: str) -> bool:
        return ord(character) in self.glyph_names

    def advance(self, character: str) -> float:
        """In font sizes."""
        return self._metrics[self.glyph_names[ord(character)]][0] / self.em


_OWN: ContextVar[Face | None] = ContextVar("font", default=None)


def dejavu_path(bold: bool = False) -> Path:
    """As matplotlib ships it, which CadQuery needs anyway. Found without importing matplotlib, which is slow."""
    spec = importlib.util.find_spec("matplotlib")
    if spec is None or spec.origin is None:
        raise MachineError("The font DejaVu Sans is missing. Install what ships it: pip install matplotlib")
    return Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf" / f"{BOLD if bold else REGULAR}.ttf"


@functools.cache
def dejavu(bold: bool = False) -> Face:
    return Face(BOLD if bold else REGULAR, dejavu_path(bold).read_bytes())


@functools.lru_cache(maxsize=4)
def read_font(file: File) -> Face:
    """Raises BadValueError unless it can be engraved, and embedded in a PDF."""
    try:
        face = Face(f"Theme-{file.digest[:12]}", file.data)
        whole = all(entry.offset + entry.length <= len(file.data) for entry in face.font.reader.tables.values())
        sound = whole and face.glyph_names and face.font["hmtx"] and not face.font.flavor
        rights = face.font["OS/2"].fsType if "OS/2" in face.font else 0
    except Exception:  # fontTools has no one error for a damaged file
        sound = False
    if not sound:
        raise BadValueError(f"{file.name} is damaged, or is not a TrueType font", "Give a .ttf or .ttc file.")
    if "glyf" not in face.font:
        raise BadValueError(f"{file.name} has no TrueType outlines", "Use the .ttf version of this font.")
    if rights & 0xF == _NO_EMBEDDING[0] or rights & _NO_EMBEDDING[1]:
        raise BadValueError(f"the licence of {file.name} forbids embedding it in a PDF", "Choose another font.")
    return face


@contextmanager
def using(font: File | None) -> Iterator[None]:
    """A theme's font, for all text that this thread measures or draws meanwhile."""
    token = _OWN.set(read_font(font) if font else None)
    try:
        yield
    finally:
        _OWN.reset(token)


def own_face() -> Face | None:
    return _OWN.get()


def face_for(character: str, *, bold: bool = False, display: bool = False) -> Face:
    own = _OWN.get()
    return own if own and own.has(character) and (display or not _in_dejavu(character)) else dejavu(bold)


def runs(text: str, *, bold: bool = False, display: bool = False) -> list[tuple[Face, str]]:
    """Drawable text, split where its font changes."""
    grouped = groupby(text, key=lambda letter: face_for(letter, bold=bold, display=display))
    return [(face, "".join(characters)) for face, characters in grouped]


def markup(text: str, *, display: bool = False) -> str:
    """Drawable text for a ReportLab Paragraph."""
    if not (own := _OWN.get()):
        return escape(text)
    parts = ((face, escape(part)) for face, part in runs(text, display=display))
    return "".join(f'<font name="{own.name}">{part}</font>' if face is own else part for face, part in parts)


def advance(text: str, *, bold: bool = False, display: bool = False) -> float:
    """The width of drawable text, in font sizes."""
    return sum(face_for(letter, bold=bold, display=display).advance(letter) for letter in text.lstrip(_MARKS))


def _in_dejavu(character: str) -> bool:
    return character.isascii() or (dejavu(False).has(character) and dejavu(True).has(character))


def _has(character: str) -> bool:
    return _in_dejavu(character) or ((own := _OWN.get()) is not None and own.has(character))


def _visible(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    spaced = (" " if letter.isspace() and letter not in _UNBREAKABLE_SPACES else letter for letter in text)
    return "".join(
        letter
        for letter in unicodedata.normalize("NFC", "".join(spaced))
        if unicodedata.category(letter) not in _INVISIBLE and ord(letter) not in _VARIATION_SELECTORS
    )


def drawable(text: str) -> str:
    """The text on one line, without the characters that would print as boxes."""
    shown = " ".join(filter(None, "".join(filter(_has, _visible(text))).split(" ")))
    return text[0] + shown if is_right_to_left(shown) and text[0] in _MARKS else shown


def is_right_to_left(text: str) -> bool:
    """Whether any of it is."""
    return not text.isascii() and any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)


def visual(text: str) -> str:
    """Drawable text as its glyphs stand from left to right: Hebrew reversed, Arabic joined too. Apply it only once."""
    text = drawable(text)
    if not is_right_to_left(text):
        return text
    import arabic_reshaper
    import bidi.algorithm

    base = {LEFT_TO_RIGHT: "L", RIGHT_TO_LEFT: "R"}.get(text[0])
    text = text.lstrip(_MARKS)
    joined = arabic_reshaper.ArabicReshaper({"ARABIC LIGATURE ALLAH": False, "delete_harakat": False}).reshape(text)
    return bidi.algorithm.get_display(joined if all(map(_has, joined)) else text, base_dir=base)


def missing_characters(*texts: str) -> list[str]:
    """What `drawable` leaves out that a reader would miss, once each, in order."""
    return list(dict.fromkeys(letter for text in texts for letter in _visible(text) if not _has(letter)))
