"""The small models, one function each. A design's origin is the middle of its underside, and it faces north."""

from dataclasses import dataclass

from boardgen.core.table import Piece
from boardgen.media.lego.catalogue import Mould
from boardgen.media.lego.colours import LegoColour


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
