"""The small models. A design's origin is the middle of its underside, and it faces north."""

import functools
import tomllib
from dataclasses import dataclass
from typing import Any

from boardgen.core.table import Piece
from boardgen.media.lego.catalogue import BY_NAME, Mould
from boardgen.media.lego.colours import NAMED, LegoColour
from boardgen.media.lego.model import Builder
from boardgen.runtime.resources import bundled


@dataclass(frozen=True)
class Look:
    """All that a piece's design depends on."""

    piece: Piece
    colour: LegoColour
    kind: int
    """Which of the table's kinds of playing piece it is, or of its kinds of token. Each has its own shape."""
    has_tiles: bool
    """A piece then needs a narrow foot, to stand between their dots."""
    has_trails: bool
    """Markers are then taken off, and not stood on."""
    is_roomy: bool
    """Whether there is a gap between one space and the next."""
    is_one_of_many: bool
    is_moulded: bool
    prize: tuple[Mould, LegoColour] | None
    """The token that a block holds."""

    @property
    def seat(self) -> int:
        return self.piece.seat or 0


@functools.cache
def _drawings() -> dict[str, Any]:
    return tomllib.loads((bundled("templates") / "lego" / "designs.toml").read_text(encoding="utf-8"))


def drawn(name: str, **given: LegoColour) -> Builder:
    """A model of `templates/lego/designs.toml`, with the colours that it leaves open."""
    drawing, colours = _drawings()[name], NAMED | given
    model = Builder(seen_from_the_north=drawing.get("has_front", False))
    for step in drawing["steps"]:
        model.step()
        for part, colour, *places in step:
            for place in places:
                model.add(BY_NAME[part], colours[colour], *place)
    return model
