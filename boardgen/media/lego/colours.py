"""The solid LEGO colours that models are built in, with their ids in LDraw, BrickLink and Rebrickable."""

from dataclasses import dataclass

from boardgen.core.colours import Colour


@dataclass(frozen=True, order=True)
class LegoColour:
    name: str
    """As the shops spell it."""
    hex: str
    ldraw: int
    bricklink: int
    rebrickable: int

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
