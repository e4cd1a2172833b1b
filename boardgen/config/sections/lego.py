"""The `lego` keys."""

from typing import Annotated, Literal

from boardgen.config.files import a_file
from boardgen.config.section import Section, defaults
from boardgen.config.values import AnyColour, Switch, choice, list_of, whole
from boardgen.core.colours import Colour

_SIDES = ("16", "32", "48")
_BASEPLATE_SPELLINGS = {spelt: f"{side}x{side}" for side in _SIDES for spelt in (side, f"{side}×{side}")}


class TileColours(Section):
    straight: AnyColour = Colour.parse("Green")
    """Straight tiles."""
    turn: AnyColour = Colour.parse("Orange")
    """Turn tiles."""
    any: AnyColour = Colour.parse("Dark Blue")
    """Tiles that lead any way."""
    left: AnyColour = Colour.parse("Brown")
    """Left tiles."""
    right: AnyColour = Colour.parse("Light Grey")
    """Right tiles."""


class Lego(Section):
    SHORT_FOR = "style"

    style: Annotated[Literal["scenic", "frugal"], choice("scenic", "frugal")] = "scenic"
    """`scenic` has a landscape. `frugal` takes a quarter of the parts: plain bricks and plates on a bare baseplate."""
    owned: Annotated[tuple[Annotated[str, a_file()], ...], list_of("lists of bricks", 0, 50)] = ()
    """Rebrickable, BrickLink or BrickStore lists of the bricks that you have. The model is designed round them."""
    baseplate: Annotated[str, choice("auto", "16x16", "32x32", "48x48", aliases=_BASEPLATE_SPELLINGS)] = "auto"
    """The size of baseplate to build on. `auto` wastes the least room, with the fewest of them."""
    border: Annotated[int, whole(2, 16)] = 4
    """The least width of the bank, in studs. It widens to the edge of the baseplates."""
    largest_plate: Annotated[int, whole(4, 16)] = 16
    """The longest side of a plate in the ground, in studs. Lower it to build from the plates that you have."""
    water: Annotated[Literal["studs", "smooth"], choice("studs", "smooth")] = "studs"
    """`smooth` tiles the open water between spaces, which takes many more parts."""
    scenery: Annotated[Literal["none", "some", "lush"], choice("none", "some", "lush")] = "some"
    """How many reeds, rocks, trees and benches stand on the bank."""
    variant: Annotated[int, whole(0, 9999)] = 0
    """Another number gives the same game with another bank."""
    frogs: Annotated[str, choice("auto", "moulded", "built", aliases={"molded": "moulded"})] = "auto"
    """LEGO's `moulded` frog, in the nearest of its colours; frogs `built` from bricks; or `auto`, whichever fits."""
    die: Switch = False
    """Use LEGO's own game die, which is long out of production, where it can show the faces."""
    tiles: TileColours = defaults()
    """A colour for each kind of trail tile. Leap Targets follow `palette.leap`."""
