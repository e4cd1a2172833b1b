"""What each piece looks like on paper. A medium with pieces of its own subclasses `Pictures`."""

from boardgen.core.board import Direction
from boardgen.core.table import TILE_KINDS, Kind, Piece, Side, Table
from boardgen.media.render import illustrations
from boardgen.media.render.figure import INK, WHITE, Figure, Paint, readable_on
from boardgen.theme.art import icons
from boardgen.theme.art.shapes import box, rounded

STOCK_PITCH = 25.0
_WATER = "#0086D6"


@illustrations.drawn_once
def _tile(piece: Piece) -> Figure:
    blank = Paint(icons.tile_blank(notched=icons.has_entry(piece)), piece.colour.hex, INK, 0.5)
    face = Paint(icons.tile_face(piece), readable_on(piece.colour.hex))
    return Figure((Figure((blank, face)).at(scale=1 / STOCK_PITCH),))


class Pictures:
    """The printed kit's pieces. Every figure fills the unit square about the origin, which is one space."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.blossom = self.colour_of("flower", illustrations.PINK)
        self.pond = self.colour_of("pond", _WATER)

    def colour_of(self, role: str, otherwise: str) -> str:
        return self.table.palette[role].hex if role in self.table.palette else otherwise

    def on_board(self, piece: Piece, facing: Direction = Direction.NORTH, flipped: bool = False) -> Figure:
        """As it lies on a space."""
        if piece.kind in TILE_KINDS:
            return Figure((_tile(piece).at(degrees=-90 * facing if icons.has_entry(piece) else 0),))
        colour = piece.colour.hex
        match piece.kind:
            case Kind.LOG:
                return illustrations.log(colour, None if flipped else self.blossom)
            case Kind.FLOWER:
                return illustrations.flower(colour)
            case Kind.FROG:
                return illustrations.frog(colour, piece.seat)
            case Kind.STORK:
                return illustrations.stork(colour)
            case Kind.DIE if piece.is_cube:
                return illustrations.die(piece.sides, colour)
            case _:
                return illustrations.spinner(
                    piece.sides, colour, self.blossom, pointer=self.colour_of("pointer", WHITE)
                )

    def portrait(self, piece: Piece) -> Figure:
        """By itself, as in a list of contents."""
        return self.on_board(piece)

    def side(self, side: Side) -> Figure:
        """One result of the spinner or die."""
        card = Paint(rounded(box(-0.46, -0.46, 0.46, 0.46), 0.14), WHITE, INK, 0.03)
        return Figure((card, illustrations.sign(side, self.blossom).at(scale=0.72)))
