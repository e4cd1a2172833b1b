"""The `palette` keys."""

from typing import Any

from pydantic import Field

from boardgen.config.section import Section
from boardgen.config.values import AnyColour
from boardgen.core.colours import Colour


class Palette(Section):
    pond: AnyColour = Colour.parse("Cyan")
    """The grid."""
    border: AnyColour = Colour.parse("Mistletoe Green")
    """The borders round the pond."""
    reed: AnyColour = Colour.parse("Mistletoe Green")
    """Reeds and lily pads."""
    light: AnyColour = Colour.parse("White")
    """What shows through every engraving."""
    dark: AnyColour = Field(default_factory=lambda: Colour.parse("White"))
    """What shows through the engraving of a part that is too pale for `light`. By default, the same as `light`."""
    tile: AnyColour = Colour.parse("Turquoise")
    """Trail tiles."""
    leap: AnyColour = Colour.parse("Red")
    """Leap Targets."""
    log: AnyColour = Colour.parse("Brown")
    """Logs."""
    flower: AnyColour = Colour.parse("Pink")
    """Flowers."""
    spinner: AnyColour = Colour.parse("Mistletoe Green")
    """The spinner's lily pad."""
    pointer: AnyColour = Colour.parse("Red")
    """The spinner's pointer."""
    tray: AnyColour = Colour.parse("Mistletoe Green")
    """Trays that stand alone."""
    stork: AnyColour = Colour.parse("White")
    """The stork."""
    die: AnyColour = Colour.parse("White")
    """The die."""
    shore: AnyColour = Colour.parse("Tan")
    """Shore where no one family scores."""
    rock: AnyColour = Colour.parse("Grey")
    """Rocks where no one family scores."""
    bench: AnyColour = Colour.parse("Brown")
    """Benches where no one family scores."""

    def implied(self) -> dict[str, Any]:
        return {"dark": self.light}
