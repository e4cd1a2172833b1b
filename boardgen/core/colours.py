"""Colours by name or hex code, and the roles that a palette gives them."""

import difflib
import re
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


@dataclass(frozen=True, order=True)
class Colour:
    name: str
    """A known name, or the hex code where it has none."""
    hex: str
    """`#RRGGBB`."""

    @classmethod
    def parse(cls, text: str) -> "Colour":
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
