"""The `kit` keys."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from boardgen.config.section import Section
from boardgen.config.values import Switch, choice, spelling, text
from boardgen.core.errors import BadValueError


class KitOptions(Section):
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

    @model_validator(mode="wrap")
    @classmethod
    def _as_people_write_it(cls, given: object, validate: Any) -> Any:
        if isinstance(given, str) and given:
            given = {"preset": given}
        elif isinstance(given, Mapping):
            keys = ["licence" if spelling(str(key)) == "license" else key for key in given]
            if len(set(keys)) < len(keys):
                raise BadValueError("both licence and license are given", "Keep one of them.")
            given = dict(zip(keys, given.values(), strict=True))
        return validate(given).with_implied()

    @property
    def lean(self) -> bool:
        return self.preset == "lean"

    def implied(self) -> dict[str, Any]:
        return {"borders": not self.lean}
