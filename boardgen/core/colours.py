"""Colours by name or hex code, and how well the eye tells them apart."""

import difflib
import functools
import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from boardgen.core.errors import BadValueError

# The first eight are Bambu PLA Basic's values, from SpoolmanDB.
_NAMED = {
    "Mistletoe Green": "3F8E43", "Bright Green": "BECF00", "Cyan": "0086D6", "Pink": "F55A74",
    "White": "FFFFFF", "Turquoise": "00B1B7", "Brown": "9D432C", "Red": "C12E1F",
    "Black": "1B1B1B", "Grey": "8E9089", "Gray": "8E9089", "Light Grey": "D1D3D5", "Light Gray": "D1D3D5",
    "Dark Grey": "545454", "Dark Gray": "545454", "Silver": "A6A9AA", "Yellow": "F4D225", "Gold": "E4BD68",
    "Orange": "FF6A13", "Beige": "F7E6DE", "Tan": "D7BA8C", "Green": "00AE42", "Dark Green": "14532D",
    "Light Green": "8FD694", "Lime": "A5CA18", "Blue": "1E4FB8", "Light Blue": "9DC3F7", "Dark Blue": "19325A",
    "Navy": "19325A", "Teal": "00797D", "Purple": "5E43B7", "Violet": "8A5CD0", "Magenta": "EC008C",
    "Dark Red": "720012", "Maroon": "9D2235",
}  # fmt: skip
COLOUR_NAMES = tuple(_NAMED)
_BY_KEY = {name.lower().replace(" ", ""): name for name in _NAMED}

DISTINCT = 12.0
"""The least `difference` at which two pieces are told apart at a glance."""
LEGIBLE = 10.0
"""The least `contrast` at which a picture stands out from its ground."""

_HUE_IN_AREAS, _HUE_IN_LINES = 2.0, 0.5  # the eye finds thin lines by their lightness
_TO_CONES = ((0.41222, 0.53633, 0.05145), (0.21190, 0.68070, 0.10740), (0.08830, 0.28172, 0.62998))
_TO_OKLAB = ((0.21045, 0.79362, -0.00407), (1.97800, -2.42859, 0.45059), (0.02590, 0.78277, -0.80867))


@dataclass(frozen=True, order=True)
class Colour:
    name: str
    """A known name, or the hex code where it has none."""
    hex: str
    """`#RRGGBB`."""

    @classmethod
    def parse(cls, text: str) -> "Colour":
        text = unicodedata.normalize("NFKC", text)
        if name := _BY_KEY.get(re.sub(r"[\s_-]", "", text.lower())):
            return cls(name, f"#{_NAMED[name]}")
        if match := re.fullmatch(r"(?:#|0X)?([0-9A-F]{6})|#([0-9A-F]{3})", text.strip().upper()):
            code = "#" + (match[1] or "".join(digit * 2 for digit in match[2]))
            return cls(code, code)
        near = difflib.get_close_matches(text[:40].title(), COLOUR_NAMES, n=1)
        guess = f"Did you mean {near[0]}? " if near else ""
        raise BadValueError(
            f"{text[:40]!r} is not a known colour", f'{guess}Give a name, such as Red, or a code, such as "#3F8E43".'
        )

    def __str__(self) -> str:
        return self.name

    @property
    def rgb(self) -> tuple[int, int, int]:
        red, green, blue = bytes.fromhex(self.hex[1:])
        return red, green, blue

    @property
    def lightness(self) -> float:
        """How bright it prints in black and white, from 0 to 1."""
        red, green, blue = self.rgb
        return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def difference(one: str, other: str) -> float:
    """How unlike two areas look, by their hex codes. Black to white is 100."""
    return _apart(one, other, _HUE_IN_AREAS)


def contrast(picture: str, ground: str) -> float:
    """How well thin lines show on a ground, by their hex codes. Black on white is 100."""
    return _apart(picture, ground, _HUE_IN_LINES)


def legible(picture: Colour, ground: Colour) -> bool:
    return contrast(picture.hex, ground.hex) >= LEGIBLE


def showing_through(top: Colour, palette: Mapping[str, Colour]) -> Colour:
    """The filament under an engraved part's skin: `light`, unless that would vanish and `dark` does better."""
    light, dark = palette["light"], palette.get("dark", palette["light"])
    return light if legible(light, top) else max(light, dark, key=lambda under: contrast(under.hex, top.hex))


@functools.lru_cache(maxsize=1024)
def _apart(one: str, other: str, hue_weight: float) -> float:
    lightness, red, yellow = (a - b for a, b in zip(_oklab(one), _oklab(other), strict=True))
    return math.hypot(lightness, hue_weight * red, hue_weight * yellow)


@functools.lru_cache(maxsize=1024)
def _oklab(code: str) -> list[float]:
    encoded = [channel / 255 for channel in bytes.fromhex(code[1:])]
    linear = [value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in encoded]
    return [100 * value for value in _times(_TO_OKLAB, [math.cbrt(cone) for cone in _times(_TO_CONES, linear)])]


def _times(matrix: Sequence[Sequence[float]], vector: Sequence[float]) -> list[float]:
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]
