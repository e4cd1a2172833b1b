"""What each piece looks like on paper. A medium with pieces of its own subclasses `Pictures`."""

from boardgen.core.board import Direction
from boardgen.core.colours import showing_through
from boardgen.core.rulebook import Sign
from boardgen.core.table import Form, Piece, Side, Table
from boardgen.media.render import figure, illustrations
from boardgen.media.render.figure import INK, WHITE, Figure, Item, Label, Paint
from boardgen.media.render.illustrations import in_square
from boardgen.theme.art.artwork import Artwork
from boardgen.theme.art.icons import SQUARE
from boardgen.theme.art.shapes import box, disc, rounded
from boardgen.theme.words.nouns import ROLES

TILES = (Form.TILE, Form.MARKER)
"""The forms that are stood on."""
_BLOCKS = {"log": illustrations.log}
_CLEAR = 0.4  # the difference in lightness that still shows when a page is printed in black and white


class Pictures:
    """The printed kit's pieces. Every figure fills the unit square about the origin, which is one space."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.art = Artwork(table.theme)
        self.blossom = table.palette["flower"].hex
        self.pond = figure.brightened(table.palette["pond"].hex)
        """What the board's tints are made from."""
        self.land = figure.paled(table.palette["border"].hex, 0.93)
        """What lies round the board."""
        self.heading = figure.darkened(table.palette["border"].hex, 0.33)
        """The colour of titles."""
        self.has_ripples = table.theme.is_stock("reed")

    def on_board(self, piece: Piece, facing: Direction = Direction.NORTH, flipped: bool = False) -> Figure:
        """As it lies on a space."""
        if flipped and piece.back:
            piece = piece.back
        colour = piece.colour.hex
        match piece.form:
            case Form.TILE | Form.MARKER:
                under = showing_through(piece.colour, self.table.palette)
                shows = abs(under.lightness - piece.colour.lightness) > _CLEAR
                ink = under.hex if shows else figure.readable_on(colour)
                return illustrations.tile(self.art, piece, ink, facing)
            case Form.BLOCK:
                design = _BLOCKS.get(piece.role, illustrations.block)
                return design(self.art, piece.role, colour, None if flipped else self.blossom)
            case Form.TOKEN if piece.pips not in (0, 1):
                size = 0.26 if 0 < piece.pips < 10 else 0.17
                worth = Label(str(piece.pips).replace("-", "−"), 0.28, -0.28, size, bold=True)
                token = illustrations.token(self.art, piece.role, colour)
                return Figure((token.at(), Paint(disc(0.28, -0.28, 0.19), WHITE, INK, 0.025), worth))
            case Form.TOKEN:
                return illustrations.token(self.art, piece.role, colour)
            case Form.FIGURE:
                return illustrations.meeple(self.art, piece)
            case Form.DISC:
                return illustrations.counter(self.art, piece)
            case Form.DIE if piece.is_cube:
                return illustrations.die(self.art, piece.sides, colour)
        pointer = self.table.palette["pointer"].hex
        return illustrations.spinner(self.art, piece.sides, colour, self.blossom, pointer=pointer)

    def turns_over(self, piece: Piece) -> bool:
        return bool(piece.back) or piece.role in _BLOCKS

    def portrait(self, piece: Piece) -> Figure:
        """By itself, as in a list of contents."""
        return self.on_board(piece)

    def side(self, side: Side) -> Figure:
        """One result of the spinner or die."""
        card = Paint(rounded(box(-0.46, -0.46, 0.46, 0.46), 0.14), WHITE, INK, 0.03)
        return Figure((card, illustrations.side_icon(self.art, side, self.blossom).at(scale=0.72)))

    def token(self, role: str, colour: str) -> Figure:
        return illustrations.token(self.art, role, colour)

    def sign(self, sign: Sign) -> Figure:
        return illustrations.sign(self.art, sign)

    def cast(self) -> list[Piece]:
        """One piece of each player's, and then any figure that is nobody's."""
        first: dict[int | None, Piece] = {}
        for piece in self.table.pieces(Form.FIGURE, Form.DISC):
            for face in filter(None, (piece, piece.back)):
                first.setdefault(face.seat, face)
        return [first[seat] for seat in (*range(len(self.table.seats)), None) if seat in first]

    def ornament(self) -> Figure:
        """What the game collects, or else the first player's emblem."""
        tokens = self.table.pieces(Form.TOKEN)
        return illustrations.token(self.art, tokens[0].role, tokens[0].colour.hex) if tokens else self.emblem(0)

    def scenery(self) -> Figure:
        """Flat and pale, so that nobody takes it for a piece."""
        if self.table.theme.figure_role not in ROLES:  # a game with roles of its own has only its pieces' pictures
            return Figure(())
        colour = figure.paled(figure.darkened(self.table.palette["reed"].hex, 0.6), 0.6)
        return in_square(Paint(self.art.original("reed").scaled(SQUARE).face.simplify(0.03), colour))

    def emblem(self, seat: int) -> Figure:
        return illustrations.emblem(self.art, seat, self.table.seats[seat].colour.hex)

    def coordinate(self, text: str, index: int, x: float, y: float, size: float) -> list[Item]:
        """The name of a column or row, beside the board. `index` counts from 0."""
        return [Label(text, x, y, size, bold=True)]
