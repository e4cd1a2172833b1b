"""The solid LEGO colours that models are built in, with their ids in LDraw, BrickLink and Rebrickable."""

import csv
from dataclasses import dataclass, field, replace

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

_REBRICKABLE_S_ANY = 9999


@dataclass(frozen=True, order=True)
class LegoColour:
    name: str
    """As the shops spell it."""
    hex: str
    ldraw: int
    bricklink: int
    own_name: str = ""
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
    return tuple(
        LegoColour(name, code, int(ldraw), int(bricklink), own) for name, code, ldraw, bricklink, own, _ in rows
    )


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
