"""What each piece looks like on paper. A medium with pieces of its own subclasses `Pictures`."""

import math
from functools import cache

from shapely import affinity

from boardgen.core.board import Direction
from boardgen.core.colours import Colour, showing_through
from boardgen.core.rulebook import Sign
from boardgen.core.table import Form, Piece, Side, Table
from boardgen.media.render import figure
from boardgen.media.render.figure import INK, WHITE, Figure, Item, Label, Paint, lightness, mixed, paled, readable_on
from boardgen.theme.art import icons, shapes
from boardgen.theme.art.artwork import Artwork, Drawing
from boardgen.theme.art.icons import SQUARE
from boardgen.theme.art.shapes import Shape, box, curve, disc, pair, polygon, rounded, stroke, union
from boardgen.theme.words.nouns import ROLES

TILES = (Form.TILE, Form.MARKER)
"""The forms that are stood on."""
STOCK_PITCH = 25.0
_DIAL = 100.0
_NEEDLE = polygon((0, 4.4), (1.2, 2.2), (0.45, 2.3), (0.45, -2), (-0.45, -2), (-0.45, 2.3), (-1.2, 2.2))
_GOLD = "#F5B800"
_LINE = 0.5
_TINT = 0.78  # the lightness of a pale tile
_PALE = 0.8  # the lightness above which a piece's engraving is drawn dark
_PUPIL = 0.09  # of a figure's height
_DEPTH = (0.75, 0.4)  # how far a figure's back shows behind its face
_CLEAR = 0.4  # the difference in lightness that still shows when a page is printed in black and white


class Pictures:
    """The printed kit's pieces. Every figure fills the unit square about the origin, which is one space."""

    def __init__(self, table: Table, *, pale: bool = False) -> None:
        """`pale` tiles are in a tint of their colour, so that a sheet of them does not empty an ink cartridge."""
        self.table, self._pale = table, pale
        self.art = Artwork(table.theme)
        self.blossom = table.palette["flower"].hex
        self.pond = figure.brightened(table.palette["pond"].hex)
        """What the board's tints are made from."""
        self.land = paled(table.palette["border"].hex, 0.93)
        """What lies round the board."""
        self.heading = figure.darkened(table.palette["border"].hex, 0.33)
        """The colour of titles."""
        self.has_ripples = table.theme.is_stock("reed")
        self._design, self.emblem, self.sign = cache(self._piece), cache(self._emblem), cache(self._sign)

    def on_board(self, piece: Piece, facing: Direction = Direction.NORTH, flipped: bool = False) -> Figure:
        """As it lies on a space."""
        if flipped and piece.back:
            piece = piece.back
        design = self._design(piece, flipped)
        return Figure((design.at(degrees=-90 * facing),)) if piece.form in TILES and icons.has_entry(piece) else design

    def turns_over(self, piece: Piece) -> bool:
        return bool(piece.back or piece.prize)

    def portrait(self, piece: Piece) -> Figure:
        """By itself, as in a list of contents."""
        return self.on_board(piece)

    def side(self, side: Side) -> Figure:
        """One result of the spinner or die."""
        card = Paint(rounded(box(-0.46, -0.46, 0.46, 0.46), 0.14), WHITE, INK, 0.03)
        return Figure((card, self._side_icon(side).at(scale=0.72)))

    def token(self, role: str, colour: str) -> Figure:
        return _in_square(*_engraved(self.art.drawing(role, SQUARE), colour, 0.7), scale=0.94)

    def spinner(self, sides: tuple[Side, ...], colour: str, pointer: str | None = None) -> Figure:
        """The first sector is at the top, and the others follow clockwise. `pointer` is a colour."""
        sweep = 360 / len(sides)
        # An icon's inner corners stay within its own sector.
        slope = math.tan(math.radians(min(sweep, 90) / 2))
        size = min(4.2, (8.5 * slope - 0.12) / (0.5 + 1.06 * slope))
        items: list[Item] = [_inked(self.art.drawing("spinner", _DIAL).scaled(19.8 / _DIAL).body, colour, 0.14)]
        for index, side in enumerate(sides):
            wedge = _wedge((index - 0.5) * sweep, (index + 0.5) * sweep, 8.8)
            icon = Figure((self._side_icon(side).at(0, 8.5 - size * 0.56, size),))
            items += [_inked(wedge, paled(colour, 0.88 if index % 2 else 0.96), 0.09), icon.at(degrees=-index * sweep)]
        if pointer:
            needle = union(_NEEDLE, disc(0, -2, 0.9), disc(0, 0, 1.1))
            items.append(_inked(shapes.turned(needle, -sweep), pointer, 0.14))
        return _in_square(*items, _inked(disc(0, 0, 0.3), WHITE, 0.1))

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
        return self.token(tokens[0].role, tokens[0].colour.hex) if tokens else self.emblem(0)

    def scenery(self) -> Figure:
        """Flat and pale, so that nobody takes it for a piece."""
        if self.table.theme.figure_role not in ROLES:  # a game with roles of its own has only its pieces' pictures
            return Figure(())
        colour = paled(figure.darkened(self.table.palette["reed"].hex, 0.6), 0.6)
        return _in_square(Paint(self.art.original("reed").scaled(SQUARE).face.simplify(0.03), colour))

    def coordinate(self, text: str, index: int, x: float, y: float, size: float) -> list[Item]:
        """The name of a column or row, beside the board. `index` counts from 0."""
        return [Label(text, x, y, size, bold=True)]

    def _piece(self, piece: Piece, flipped: bool) -> Figure:
        colour = piece.colour.hex
        match piece.form:
            case Form.TILE | Form.MARKER:
                colour = paled(colour, _TINT) if self._pale else colour
                under = showing_through(Colour(piece.colour.name, colour), self.table.palette)
                ink = under.hex if abs(under.lightness - lightness(colour)) > _CLEAR else readable_on(colour)
                tile = _inked(self.art.tile_outline(piece), colour), Paint(self.art.tile_face(piece), ink)
                return _in_square(*tile, scale=SQUARE / STOCK_PITCH)
            case Form.BLOCK if piece.prize:
                return self._prize_block(piece.role, colour, None if flipped else piece.prize)
            case Form.BLOCK:
                face = Paint(self.art.picture(piece.role, 14), mixed(colour, readable_on(colour), 0.6))
                return _in_square(_inked(rounded(box(-9.2, -9.2, 9.2, 9.2), 1.5), colour), face)
            case Form.TOKEN if piece.pips not in (0, 1):
                size, badge = 0.26 if 0 < piece.pips < 10 else 0.17, Paint(disc(0.28, -0.28, 0.19), WHITE, INK, 0.025)
                worth = Label(str(piece.pips).replace("-", "−"), 0.28, -0.28, size, bold=True)
                return Figure((self.token(piece.role, colour).at(), badge, worth))
            case Form.TOKEN:
                return self.token(piece.role, colour)
            case Form.FIGURE:
                return self._meeple(piece)
            case Form.DISC:
                rim = _inked(disc(0.3, -0.5, 8.4), mixed(colour, INK, 0.4))
                face = Paint(self.art.disc_face(piece, SQUARE), mixed(colour, readable_on(colour), 0.8))
                return _in_square(rim, _inked(disc(0, 0, 8.4), colour), Figure((face,)).at(scale=0.84))
            case Form.DIE if piece.is_cube:
                return self._die(piece.sides, colour)
        return self.spinner(piece.sides, colour, self.table.palette["pointer"].hex)

    def _side_icon(self, side: Side) -> Figure:
        icon, bloom = self.art.side_parts(side, SQUARE)
        return _in_square(Paint(icon, INK), Paint(bloom, self.blossom, INK, 0.5))

    def _meeple(self, piece: Piece) -> Figure:
        """With a white edge, so that it stands out on a tile of its own colour."""
        drawing, colour = self.art.figure(piece).fitted(18, 18).moved(-_DEPTH[0] / 2, -_DEPTH[1] / 2), piece.colour.hex
        layers = [shapes.moved(drawing.body, _DEPTH[0] * share, _DEPTH[1] * share) for share in (0, 0.5, 1)]
        block = union(*layers).simplify(0.04)
        edge, back = Paint(block, WHITE, WHITE, 1.6), _inked(block, mixed(colour, INK, 0.4), 0.4)
        body = edge, back, _inked(drawing.body, colour, 0.4)
        # Eyes read as eyes when they are white with dark pupils, whatever the piece's colour.
        pupils = union(*(part for part in shapes.polygons(drawing.face) if shapes.extent(part) < _PUPIL * 2 * 18))
        dark = mixed(colour, INK, 0.85)
        if lightness(colour) >= 0.9:
            return _in_square(*body, Paint(drawing.marks, dark), Paint(pupils, colour))
        whites = Paint(drawing.marks, mixed(colour, WHITE, 0.92), mixed(colour, INK, 0.55), 0.16)
        return _in_square(*body, whites, Paint(pupils, dark))

    def _prize_block(self, role: str, colour: str, prize: str | None) -> Figure:
        """In its own shape, such as a log's. Once it is turned over, it shows no prize."""
        drawing = self.art.drawing(role, SQUARE)
        bark = Paint(drawing.marks, mixed(colour, readable_on(colour), 0.55))
        items: list[Item] = [_inked(drawing.body, colour), bark]
        if prize:
            bloom = self.art.drawing(prize, SQUARE).scaled(0.52).moved(-1.2, drawing.body.centroid.y)
            items += [Paint(bloom.body, WHITE, WHITE, 1.4), *_engraved(bloom, self.blossom, 0.4)]
        return _in_square(*items, scale=0.9)

    def _die(self, sides: tuple[Side, ...], colour: str) -> Figure:
        """A cube seen from a corner, with up to three different faces showing."""
        different = list(dict.fromkeys(reversed(sides)))
        across = 0.866 * 0.49
        # Each face's matrix takes the square of 20 to its rhombus.
        matrices = (
            (across, -across, 0.245, 0.245, 0, 4.9),
            (across, 0, -0.245, 0.49, -10 * across, -2.45),
            (across, 0, 0.245, 0.49, 10 * across, -2.45),
        )
        items: list[Item] = []
        for index, (matrix, shade) in enumerate(zip(matrices, (0, 0.06, 0.14), strict=True)):
            icon = self.art.side_icon(different[(2 - index) % len(different)], 15)
            face = affinity.affine_transform(box(-10, -10, 10, 10), matrix)
            items.append(_inked(face, mixed(colour, INK, shade), 0.45))
            items.append(Paint(affinity.affine_transform(icon, matrix), readable_on(colour)))
        return _in_square(*items)

    def _emblem(self, seat: int) -> Figure:
        colour = self.table.seats[seat].colour.hex
        badge = Paint(disc(0, 0, 9.4), WHITE, WHITE, 2.4), _inked(disc(0, 0, 9.2), colour, 0.9)
        return _in_square(*badge, Paint(self.art.emblem(seat, 12.5), readable_on(colour)))

    def _sign(self, name: Sign) -> Figure:
        match name:
            case Sign.WIN:
                side = curve((6, 9), (6.5, 0), (1.2, -1.5))
                bowl = polygon((0, 9), *side, (1.2, -5.5), (5, -7), (5, -9.5), (0, -9.5))
                handle = stroke(curve((5.5, 7), (11, 8), (10, 1), (3.5, 0.8)), 1.4)
                return _in_square(_inked(pair(union(bowl, handle)), _GOLD, 0.6), Label("★", 0, 4, 7.5, WHITE))
            case Sign.LOSE:
                frown = union(pair(disc(3.2, 2.6, 1.2)), stroke(curve((-4, -4.6), (0, -0.2), (4, -4.6)), 1.2))
                return _in_square(_inked(disc(0, 0, 9), "#BFD4E6", 0.7), Paint(frown, INK))
            case Sign.MISS:  # a sleeper
                shut = pair(stroke(curve((1.2, 0), (3, -2), (4.8, 0)), 0.9))
                snore = stroke([(5.5, 9.3), (9.3, 9.3), (5.5, 5.2), (9.3, 5.2)], 1.1)
                head = _inked(disc(0, -1.8, 7.6), "#FFE9A8", 0.7)
                return _in_square(head, Paint(union(shut, disc(0, -5.2, 1.2), snore), INK))
            case Sign.FINISH:
                checks = [box(x, y, x + 4, y + 4) for x in range(-7, 9, 4) for y in (-3, 1, 5) if (x + y) % 8 == 6]
                pole = stroke([(-7.3, -9.3), (-7.3, 9.3)], 1.3)
                return _in_square(_inked(box(-7, -3, 9, 9), WHITE), Paint(union(pole, *checks), INK))
            case Sign.POINT:
                return _in_square(_inked(disc(0, 0, 8.6), _GOLD, 0.6), Label("★", 0, 0, 15, WHITE))
            case Sign.CLOCK:
                return self.token("clock", "#F0784A")
        return _in_square(Paint(icons.effect(name.name.lower(), 17), INK))


def _in_square(*items: Item, scale: float = 1) -> Figure:
    """What is drawn in a square of 20."""
    return Figure((Figure(items).at(scale=scale / SQUARE),))


def _inked(shape: Shape, fill: str, width: float = _LINE) -> Paint:
    return Paint(shape, fill, INK, width)


def _engraved(drawing: Drawing, colour: str, line: float) -> list[Item]:
    marks = mixed(colour, WHITE, 0.86) if lightness(colour) < _PALE else mixed(colour, INK, 0.8)
    return [_inked(drawing.body, colour, line), Paint(drawing.marks, marks)]


def _wedge(start: float, end: float, radius: float) -> Shape:
    """Between two bearings, in degrees clockwise from the top."""
    steps = math.ceil((end - start) / 3)
    bearings = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
    rim = [(radius * math.sin(bearing), radius * math.cos(bearing)) for bearing in bearings]
    return polygon(*rim) if end - start >= 360 else polygon((0, 0), *rim)
