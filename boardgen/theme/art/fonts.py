"""The typeface, and which characters it can show. Needs neither shapely nor ReportLab."""

import functools
import importlib.util
import unicodedata
from pathlib import Path

from fontTools.ttLib import TTFont

from boardgen.core.errors import MachineError

REGULAR = "DejaVuSans"
BOLD = "DejaVuSans-Bold"

_INVISIBLE = frozenset({"Cc", "Cf", "Cs"})  # controls, joiners and direction marks, lone surrogates
_VARIATION_SELECTORS = range(0xFE00, 0xFE10)
_UNBREAKABLE_SPACES = "\u00a0\u202f"


def font_path(name: str) -> Path:
    """DejaVu, as matplotlib ships it. Found without importing matplotlib, which is slow."""
    spec = importlib.util.find_spec("matplotlib")
    if spec and spec.origin:
        path = Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf" / f"{name}.ttf"
        if path.is_file():
            return path
    raise MachineError(f"The font {name} is missing. Reinstall matplotlib, which ships it: pip install matplotlib")


@functools.cache
def font(name: str) -> TTFont:
    return TTFont(font_path(name))


@functools.cache
def glyph_names(name: str) -> dict[int, str]:
    """By code point."""
    return font(name).getBestCmap()


@functools.cache
def _covered() -> frozenset[int]:
    return frozenset(glyph_names(REGULAR)) & frozenset(glyph_names(BOLD))


def _visible(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    spaced = (" " if each.isspace() and each not in _UNBREAKABLE_SPACES else each for each in text)
    return "".join(
        each
        for each in unicodedata.normalize("NFC", "".join(spaced))
        if unicodedata.category(each) not in _INVISIBLE and ord(each) not in _VARIATION_SELECTORS
    )


def _has(character: str) -> bool:
    return character.isascii() or ord(character) in _covered()


def drawable(text: str) -> str:
    """The text on one line, without the characters that would print as boxes."""
    return " ".join(filter(None, "".join(filter(_has, _visible(text))).split(" ")))


def is_right_to_left(text: str) -> bool:
    return any(unicodedata.bidirectional(each) in ("R", "AL") for each in text)


def visual(text: str) -> str:
    """Drawable text as its glyphs stand from left to right: Hebrew reversed, Arabic joined too. Apply it only once."""
    text = drawable(text)
    if not is_right_to_left(text):
        return text
    import arabic_reshaper
    import bidi.algorithm

    joined = arabic_reshaper.ArabicReshaper({"ARABIC LIGATURE ALLAH": False, "delete_harakat": False}).reshape(text)
    return bidi.algorithm.get_display(joined if all(map(_has, joined)) else text)


def missing_characters(*texts: str) -> list[str]:
    """What `drawable` leaves out that a reader would miss, once each, in order."""
    return list(dict.fromkeys(each for text in texts for each in _visible(text) if not _has(each)))


def missing_warnings(*texts: str) -> list[str]:
    """One warning a character, worded alike for every medium so that a kit can merge them."""
    return [
        f"No font has {each} (U+{ord(each):04X} {unicodedata.name(each, 'unnamed').lower()}), so it is left out."
        for each in missing_characters(*texts)
    ]


@functools.cache
def _advance(character: str, name: str) -> float:
    face = font(name)
    return face["hmtx"][glyph_names(name)[ord(character)]][0] / face["head"].unitsPerEm


def advance(text: str, *, bold: bool = False) -> float:
    """The width of drawable text, in font sizes."""
    return sum(_advance(each, BOLD if bold else REGULAR) for each in text)
