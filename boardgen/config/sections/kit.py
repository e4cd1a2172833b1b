"""The `kit` keys."""

from typing import Annotated, Any, Literal

from pydantic import Field

from boardgen.config.section import Section
from boardgen.config.values import Switch, choice, text


class KitOptions(Section):
    SHORT_FOR = "preset"

    preset: Annotated[Literal["standard", "lean"], choice("standard", "lean")] = "standard"
    """`lean` is the least that plays well: an open lattice, fewer tiles, a small spinner, and no borders or trays."""
    borders: Switch = Field(default_factory=lambda: True)
    """A frame round the board, with its coordinates and title. By default, true unless the preset is lean."""
    box: Switch = False
    """A box with a lid, which holds every loose piece and is the supply tray in play."""
    author: Annotated[str, text(200)] | None = None
    """Your name, for the 3MF files and the listing."""
    licence: Annotated[str, text(200)] | None = None
    """The terms on which you pass the kit on, such as CC BY 4.0. `license` is accepted."""

    @property
    def lean(self) -> bool:
        return self.preset == "lean"

    def implied(self) -> dict[str, Any]:
        return {"borders": not self.lean}
