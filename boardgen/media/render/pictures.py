"""What each piece looks like on paper. A medium with pieces of its own subclasses `Pictures`."""

from boardgen.core.board import Direction
from boardgen.core.colours import showing_through
from boardgen.core.table import TILE_KINDS, Kind, Piece, Side, Table
from boardgen.media.render import illustrations
from boardgen.media.render.figure import (
    INK,
    WHITE,
    Figure,
    Item,
    Label,
    Paint,
    brightened,
    darkened,
    paled,
    readable_on,
)
from boardgen.theme.art.artwork import Artwork
from boardgen.theme.art.shapes import box, rounded

STOCK_PITCH = illustrations.STOCK_PITCH
_CLEAR = 0.4  # the difference in lightness that still shows when a page is printed in black and white


class Pictures:
    """The printed kit's pieces. Every figure fills the unit square about the origin, which is one space."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.art = Artwork(table.theme)
        self.blossom = table.palette["flower"].hex
        self.pond = brightened(table.palette["pond"].hex)
        """What the board's tints are made from."""
        self.land = paled(table.palette["border"].hex, 0.93)
        """What lies round the board."""
        self.heading = darkened(table.palette["border"].hex, 0.33)
        """The colour of titles."""

    def colour_of(self, role: str, otherwise: str) -> str:
        return self.table.palette[role].hex if role in self.table.palette else otherwise

    def on_board(self, piece: Piece, facing: Direction = Direction.NORTH, flipped: bool = False) -> Figure:
        """As it lies on a space."""
        colour = piece.colour.hex
        if piece.kind in TILE_KINDS:
            under = showing_through(piece.colour, self.table.palette)
            ink = under.hex if abs(under.lightness - piece.colour.lightness) > _CLEAR else readable_on(colour)
            return illustrations.tile(self.art, piece, ink, facing)
        match piece.kind:
            case Kind.LOG:
                return illustrations.obstacle(self.art, colour, None if flipped else self.blossom)
            case Kind.FLOWER:
                return illustrations.token(self.art, "flower", colour)
            case Kind.FROG | Kind.STORK:
                return illustrations.meeple(self.art, piece)
            case Kind.DIE if piece.is_cube:
                return illustrations.die(self.art, piece.sides, colour)
            case _:
                return illustrations.spinner(
                    self.art, piece.sides, colour, self.blossom, pointer=self.colour_of("pointer", WHITE)
                )

    def portrait(self, piece: Piece) -> Figure:
        """By itself, as in a list of contents."""
        return self.on_board(piece)

    def side(self, side: Side) -> Figure:
        """One result of the spinner or die."""
        card = Paint(rounded(box(-0.46, -0.46, 0.46, 0.46), 0.14), WHITE, INK, 0.03)
        return Figure((card, illustrations.sign(self.art, side, self.blossom).at(scale=0.72)))

    def flower(self) -> Figure:
        """As an ornament, also in a game that has none."""
        return illustrations.token(self.art, "flower", self.blossom)

    def scenery(self, role: str = "reed") -> Figure:
        """Flat and pale, so that nobody takes it for a piece."""
        return illustrations.scenery(self.art, role, paled(darkened(self.table.palette["reed"].hex, 0.6), 0.6))

    def emblem(self, seat: int) -> Figure:
        return illustrations.emblem(self.art, seat, self.table.seats[seat].colour.hex)

    def coordinate(self, text: str, index: int, x: float, y: float, size: float) -> list[Item]:
        """The name of a column or row, beside the board. `index` counts from 0."""
        return [Label(text, x, y, size, bold=True)]
