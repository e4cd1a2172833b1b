"""The solid LEGO colours that models are built in, with their ids in LDraw, BrickLink and Rebrickable."""

import csv
from dataclasses import dataclass, field, replace

from boardgen.core import colours
from boardgen.core.colours import Colour
from boardgen.core.rulebook import Phrase, say
from boardgen.runtime.resources import bundled

# The roles of colours that may differ from one brick to the next. Bricks of any other role all share one colour.
ANY = "any"
"""The lists say so."""
HIDDEN = "hidden"
"""The lists name a colour, but any will do."""
NEUTRAL = "neutral"
"""Any that is not a player's, the flowers' or a special space's."""
SHADE = "shade"
"""Any that looks much the same."""
FREE_ROLES = (SHADE, NEUTRAL, HIDDEN, ANY)

EASY_TO_TELL = 16.0
"""The least `difference` between two families, or two kinds of tile. Green and Bright Green fall short."""

_FALSE_FRIENDS = {"Bright Green"}  # "Blue" means LEGO's Blue, but the filament of this name is LEGO's Lime
_SHOWS_WHITE_BELOW = 30.0
_SAME_WORD = 0.4  # whoever asks for "Pink" would rather have Dark Pink than Red
_REBRICKABLE_S_ANY = 9999


@dataclass(frozen=True, order=True)
class LegoColour:
    name: str
    """As the shops spell it."""
    hex: str = field(compare=False)
    ldraw: int = field(compare=False)
    bricklink: int = field(compare=False)
    own_name: str = field(default="", compare=False)
    """LEGO's, where that is another."""
    role: str = field(default="", compare=False)
    """What the colour is there for, which says how a maker's own bricks may change it. With none, they may not."""

    @property
    def rebrickable(self) -> int:
        return _REBRICKABLE_S_ANY if self == ANY_COLOUR else self.ldraw

    def as_(self, role: str) -> "LegoColour":
        return replace(self, role=role)

    @property
    def words(self) -> Phrase:
        return say(f"lego.colour.{self.name.lower().replace(' ', '-')}")

    @property
    def colour(self) -> Colour:
        return Colour(self.name, self.hex)


def _listed(use: str) -> tuple[LegoColour, ...]:
    with (bundled("templates") / "lego" / "colours.csv").open(encoding="utf-8") as table:
        rows = [row for row in csv.reader(table) if row[-1] == use]
    return tuple(LegoColour(name, code, int(ldraw), int(shop), own) for name, code, ldraw, shop, own, _ in rows)


COLOURS = _listed("buy")
"""Those that a model may ask a maker to buy."""
OWNED_ONLY = _listed("owned")
"""Old and pale colours that many tubs hold. They serve where any colour does."""
NAMED = {colour.name: colour for colour in COLOURS}

BLACK, DARK_BLUISH_GREY, LIGHT_BLUISH_GREY, WHITE = GREYS = tuple(
    NAMED[name] for name in ("Black", "Dark Bluish Gray", "Light Bluish Gray", "White")
)
RED, ORANGE, YELLOW, BLUE, TAN = (NAMED[name] for name in ("Red", "Orange", "Yellow", "Blue", "Tan"))
GREEN, BRIGHT_GREEN, DARK_GREEN = (NAMED[name] for name in ("Green", "Bright Green", "Dark Green"))
ANY_COLOUR = LegoColour("Any", "#C4C8CB", ldraw=16, bricklink=0)


def difference(one: Colour | LegoColour, other: Colour | LegoColour) -> float:
    """How unlike two colours look. Black to white is 100."""
    return colours.difference(one.hex, other.hex)


def alike(one: LegoColour, other: LegoColour) -> bool:
    return difference(one, other) < EASY_TO_TELL


def showing_on(ground: LegoColour) -> LegoColour:
    """White, or black where white would not show."""
    return BLACK if difference(ground, WHITE) < _SHOWS_WHITE_BELOW else WHITE


def miss(wanted: Colour, offered: LegoColour) -> float:
    """How far a LEGO colour is from what the maker meant; 0 if it is what they meant."""
    apart = difference(wanted, offered)
    if wanted.name == offered.name and wanted.name not in _FALSE_FRIENDS:
        return 0
    word = wanted.name.split()[-1].replace("Grey", "Gray")
    return apart * _SAME_WORD if offered.name.endswith(word) else apart
