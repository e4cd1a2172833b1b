"""The solid LEGO colours that models are built in, with their ids in LDraw, BrickLink and Rebrickable."""

from dataclasses import dataclass, field, replace

from boardgen.core.colours import Colour
from boardgen.core.rulebook import Phrase, say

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


BLACK = LegoColour("Black", "#1B2A34", ldraw=0, bricklink=11)
BLUE = LegoColour("Blue", "#0055BF", ldraw=1, bricklink=7, own_name="Bright Blue")
BRIGHT_GREEN = LegoColour("Bright Green", "#4B9F4A", ldraw=10, bricklink=36)
BRIGHT_LIGHT_BLUE = LegoColour("Bright Light Blue", "#9FC3E9", ldraw=212, bricklink=105, own_name="Light Royal Blue")
BRIGHT_LIGHT_ORANGE = LegoColour(
    "Bright Light Orange", "#F8BB3D", ldraw=191, bricklink=110, own_name="Flame Yellowish Orange"
)
BRIGHT_PINK = LegoColour("Bright Pink", "#E4ADC8", ldraw=29, bricklink=104, own_name="Light Purple")
DARK_AZURE = LegoColour("Dark Azure", "#078BC9", ldraw=321, bricklink=153, own_name="Dark Azur")
DARK_BLUE = LegoColour("Dark Blue", "#0A3463", ldraw=272, bricklink=63, own_name="Earth Blue")
DARK_BLUISH_GREY = LegoColour("Dark Bluish Gray", "#6C6E68", ldraw=72, bricklink=85, own_name="Dark Stone Grey")
DARK_GREEN = LegoColour("Dark Green", "#184632", ldraw=288, bricklink=80, own_name="Earth Green")
DARK_ORANGE = LegoColour("Dark Orange", "#A95500", ldraw=484, bricklink=68)
DARK_PINK = LegoColour("Dark Pink", "#D3359D", ldraw=5, bricklink=47, own_name="Bright Purple")
DARK_PURPLE = LegoColour("Dark Purple", "#3F3691", ldraw=85, bricklink=89, own_name="Medium Lilac")
DARK_RED = LegoColour("Dark Red", "#720E0F", ldraw=320, bricklink=59, own_name="New Dark Red")
DARK_TAN = LegoColour("Dark Tan", "#958A73", ldraw=28, bricklink=69, own_name="Sand Yellow")
DARK_TURQUOISE = LegoColour("Dark Turquoise", "#008F9B", ldraw=3, bricklink=39, own_name="Bright Bluish Green")
GREEN = LegoColour("Green", "#237841", ldraw=2, bricklink=6, own_name="Dark Green")
LIGHT_BLUISH_GREY = LegoColour("Light Bluish Gray", "#A0A5A9", ldraw=71, bricklink=86, own_name="Medium Stone Grey")
LIME = LegoColour("Lime", "#BBE90B", ldraw=27, bricklink=34, own_name="Bright Yellowish Green")
MAGENTA = LegoColour("Magenta", "#923978", ldraw=26, bricklink=71, own_name="Bright Reddish Violet")
MEDIUM_AZURE = LegoColour("Medium Azure", "#36AEBF", ldraw=322, bricklink=156, own_name="Medium Azur")
MEDIUM_BLUE = LegoColour("Medium Blue", "#5A93DB", ldraw=73, bricklink=42)
MEDIUM_NOUGAT = LegoColour("Medium Nougat", "#AA7D55", ldraw=84, bricklink=150)
ORANGE = LegoColour("Orange", "#FE8A18", ldraw=25, bricklink=4, own_name="Bright Orange")
RED = LegoColour("Red", "#C91A09", ldraw=4, bricklink=5, own_name="Bright Red")
REDDISH_BROWN = LegoColour("Reddish Brown", "#582A12", ldraw=70, bricklink=88)
SAND_GREEN = LegoColour("Sand Green", "#A0BCAC", ldraw=378, bricklink=48)
TAN = LegoColour("Tan", "#E4CD9E", ldraw=19, bricklink=2, own_name="Brick Yellow")
WHITE = LegoColour("White", "#FFFFFF", ldraw=15, bricklink=1)
YELLOW = LegoColour("Yellow", "#F2CD37", ldraw=14, bricklink=3, own_name="Bright Yellow")

COLOURS = tuple(value for value in list(globals().values()) if isinstance(value, LegoColour))
"""Those that a model may ask a maker to buy."""

GREYS = (BLACK, DARK_BLUISH_GREY, LIGHT_BLUISH_GREY, WHITE)

OWNED_ONLY = (
    LegoColour("Bright Light Yellow", "#FFF03A", ldraw=226, bricklink=103, own_name="Cool Yellow"),
    LegoColour("Brown", "#583927", ldraw=6, bricklink=8, own_name="Earth Orange"),
    LegoColour("Dark Brown", "#352100", ldraw=308, bricklink=120),
    LegoColour("Dark Gray", "#6D6E5C", ldraw=8, bricklink=10),
    LegoColour("Lavender", "#E1D5ED", ldraw=31, bricklink=154),
    LegoColour("Light Aqua", "#ADC3C0", ldraw=323, bricklink=152, own_name="Aqua"),
    LegoColour("Light Gray", "#9BA19D", ldraw=7, bricklink=9, own_name="Grey"),
    LegoColour("Medium Lavender", "#AC78BA", ldraw=30, bricklink=157),
    LegoColour("Sand Blue", "#6074A1", ldraw=379, bricklink=55),
)
"""Old and pale colours that many tubs hold. They serve where any colour does."""

ANY_COLOUR = LegoColour("Any", "#C4C8CB", ldraw=16, bricklink=0)
