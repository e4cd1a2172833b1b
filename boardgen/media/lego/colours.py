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


@dataclass(frozen=True, order=True)
class LegoColour:
    name: str
    """As the shops spell it."""
    hex: str
    ldraw: int
    bricklink: int
    rebrickable: int
    role: str = field(default="", compare=False)
    """What the colour is there for, which says how a maker's own bricks may change it. With none, they may not."""

    def as_(self, role: str) -> "LegoColour":
        return replace(self, role=role)

    @property
    def words(self) -> Phrase:
        return say(f"lego.colour.{self.name.lower().replace(' ', '-')}")

    @property
    def colour(self) -> Colour:
        return Colour(self.name, self.hex)


BLACK = LegoColour("Black", "#1B2A34", ldraw=0, bricklink=11, rebrickable=0)
BLUE = LegoColour("Blue", "#0055BF", ldraw=1, bricklink=7, rebrickable=1)
BRIGHT_GREEN = LegoColour("Bright Green", "#4B9F4A", ldraw=10, bricklink=36, rebrickable=10)
BRIGHT_LIGHT_BLUE = LegoColour("Bright Light Blue", "#9FC3E9", ldraw=212, bricklink=105, rebrickable=212)
BRIGHT_LIGHT_ORANGE = LegoColour("Bright Light Orange", "#F8BB3D", ldraw=191, bricklink=110, rebrickable=191)
BRIGHT_PINK = LegoColour("Bright Pink", "#E4ADC8", ldraw=29, bricklink=104, rebrickable=29)
DARK_AZURE = LegoColour("Dark Azure", "#078BC9", ldraw=321, bricklink=153, rebrickable=321)
DARK_BLUE = LegoColour("Dark Blue", "#0A3463", ldraw=272, bricklink=63, rebrickable=272)
DARK_BLUISH_GREY = LegoColour("Dark Bluish Gray", "#6C6E68", ldraw=72, bricklink=85, rebrickable=72)
DARK_GREEN = LegoColour("Dark Green", "#184632", ldraw=288, bricklink=80, rebrickable=288)
DARK_ORANGE = LegoColour("Dark Orange", "#A95500", ldraw=484, bricklink=68, rebrickable=484)
DARK_PINK = LegoColour("Dark Pink", "#D3359D", ldraw=5, bricklink=47, rebrickable=5)
DARK_PURPLE = LegoColour("Dark Purple", "#3F3691", ldraw=85, bricklink=89, rebrickable=85)
DARK_RED = LegoColour("Dark Red", "#720E0F", ldraw=320, bricklink=59, rebrickable=320)
DARK_TAN = LegoColour("Dark Tan", "#958A73", ldraw=28, bricklink=69, rebrickable=28)
DARK_TURQUOISE = LegoColour("Dark Turquoise", "#008F9B", ldraw=3, bricklink=39, rebrickable=3)
GREEN = LegoColour("Green", "#237841", ldraw=2, bricklink=6, rebrickable=2)
LIGHT_BLUISH_GREY = LegoColour("Light Bluish Gray", "#A0A5A9", ldraw=71, bricklink=86, rebrickable=71)
LIME = LegoColour("Lime", "#BBE90B", ldraw=27, bricklink=34, rebrickable=27)
MAGENTA = LegoColour("Magenta", "#923978", ldraw=26, bricklink=71, rebrickable=26)
MEDIUM_AZURE = LegoColour("Medium Azure", "#36AEBF", ldraw=322, bricklink=156, rebrickable=322)
MEDIUM_BLUE = LegoColour("Medium Blue", "#5A93DB", ldraw=73, bricklink=42, rebrickable=73)
MEDIUM_NOUGAT = LegoColour("Medium Nougat", "#AA7D55", ldraw=84, bricklink=150, rebrickable=84)
ORANGE = LegoColour("Orange", "#FE8A18", ldraw=25, bricklink=4, rebrickable=25)
RED = LegoColour("Red", "#C91A09", ldraw=4, bricklink=5, rebrickable=4)
REDDISH_BROWN = LegoColour("Reddish Brown", "#582A12", ldraw=70, bricklink=88, rebrickable=70)
SAND_GREEN = LegoColour("Sand Green", "#A0BCAC", ldraw=378, bricklink=48, rebrickable=378)
TAN = LegoColour("Tan", "#E4CD9E", ldraw=19, bricklink=2, rebrickable=19)
WHITE = LegoColour("White", "#FFFFFF", ldraw=15, bricklink=1, rebrickable=15)
YELLOW = LegoColour("Yellow", "#F2CD37", ldraw=14, bricklink=3, rebrickable=14)

COLOURS = tuple(value for value in list(globals().values()) if isinstance(value, LegoColour))
"""Those that a model may ask a maker to buy."""

GREYS = (BLACK, DARK_BLUISH_GREY, LIGHT_BLUISH_GREY, WHITE)

OWNED_ONLY = (
    LegoColour("Bright Light Yellow", "#FFF03A", ldraw=226, bricklink=103, rebrickable=226),
    LegoColour("Brown", "#583927", ldraw=6, bricklink=8, rebrickable=6),
    LegoColour("Dark Brown", "#352100", ldraw=308, bricklink=120, rebrickable=308),
    LegoColour("Dark Gray", "#6D6E5C", ldraw=8, bricklink=10, rebrickable=8),
    LegoColour("Lavender", "#E1D5ED", ldraw=31, bricklink=154, rebrickable=31),
    LegoColour("Light Aqua", "#ADC3C0", ldraw=323, bricklink=152, rebrickable=323),
    LegoColour("Light Gray", "#9BA19D", ldraw=7, bricklink=9, rebrickable=7),
    LegoColour("Medium Lavender", "#AC78BA", ldraw=30, bricklink=157, rebrickable=30),
    LegoColour("Sand Blue", "#6074A1", ldraw=379, bricklink=55, rebrickable=379),
)
"""Old and pale colours that many tubs hold. They serve where any colour does."""

ANY_COLOUR = LegoColour("Any", "#C4C8CB", ldraw=16, bricklink=0, rebrickable=9999)
