"""The LEGO pieces as flat pictures for the rules sheet, drawn from the models themselves."""

import math
from collections.abc import Iterable, Sequence

from boardgen.core.board import Direction
from boardgen.core.table import Kind, Piece, Side
from boardgen.media.lego.catalogue import DOT, EYE, FLOWER, STUD, STUD_RADIUS, Shape
from boardgen.media.lego.designs import chance
from boardgen.media.lego.model import Brick, Builder, bounds_of
from boardgen.media.lego.pieces import Chance, Pieces
from boardgen.media.lego.spaces import bench_design, rock_caps
from boardgen.media.render import illustrations
from boardgen.media.render.figure import INK, WHITE, Figure, Paint, lightness, mixed
from boardgen.media.render.pictures import Pictures
from boardgen.theme.art import icons
from boardgen.theme.art.shapes import box, disc, moved, rounded

_LINE = 1.1
_FILL = 0.88  # of a space
_STUD_SHADE = 0.22
_TOKEN_DEPTH = 0.72  # of its width, with a gap
_DARK_BELOW = 0.25


class LegoPictures(Pictures):
    def __init__(self, pieces: Pieces) -> None:
        super().__init__(pieces.scheme.recoloured(pieces.table))
        self._pieces, self._scheme = pieces, pieces.scheme
        if pieces.table.pieces(Kind.FLOWER):
            self.blossom = pieces.scheme.of_face("flower").hex
        self._drawn: dict[tuple[Piece, bool], Figure] = {}

    def on_board(self, piece: Piece, facing: Direction = Direction.NORTH, flipped: bool = False) -> Figure:
        if (piece, flipped) not in self._drawn:
            self._drawn[piece, flipped] = self._draw(piece, plucked=flipped)
        turns = facing if piece.kind is Kind.TRAIL else 0
        return Figure((self._drawn[piece, flipped].at(degrees=-90 * turns),))

    def side(self, side: Side) -> Figure:
        on_a_die = self._pieces.chance is Chance.DIE
        return _from_above(_bricks(chance.die_face(side)) if on_a_die else self._pieces.tokens[side].bricks)

    def portrait(self, piece: Piece) -> Figure:
        figure = self._draw(piece, plucked=False)
        return Figure(figure.items[1:]) if piece.kind is Kind.FROG else figure  # without its white disc

    def _draw(self, piece: Piece, *, plucked: bool) -> Figure:
        colour = self._scheme.of(piece).hex
        match piece.kind:
            case Kind.SPINNER | Kind.DIE:
                return _in_rows([self.side(side) for side in piece.sides])
            case Kind.FLOWER:
                return _in_a_space(_flower(0, 0, colour), 1.3 * STUD)
            case Kind.GROUND:
                return self._ground(piece)
            case Kind.STORK:
                return _from_the_side(self._pieces.model(piece).bricks)
            case Kind.FROG:
                # The white disc keeps a frog in sight on a tile of its own colour.
                moulded = self._scheme.moulded[piece.seat or 0]
                built = self._pieces.model(piece).bricks
                frog = illustrations.frog(colour, None) if moulded else _from_above(built, fill=0.7)
                return Figure((Paint(disc(0, 0, 0.44), WHITE), frog.at(scale=0.9)))
            case _:
                bricks = self._pieces.model(piece).bricks
                return _from_above([brick for brick in bricks if not (plucked and brick.part is FLOWER)])

    def _ground(self, piece: Piece) -> Figure:
        if piece.face == "bench":
            return _from_above(_bricks(bench_design(piece, self._scheme, roomy=True)), fill=1)
        paints = [_inked(box(-STUD, -STUD, STUD, STUD), self._scheme.of(piece).hex)]
        if piece.face == "rock":
            cap = 0.78 * STUD
            paints.append(_inked(rounded(box(-cap, -cap, cap, cap), cap / 2), rock_caps(piece, self._scheme)[0].hex))
        return _in_a_space([*paints, _faint(0, 0, STUD_RADIUS, paints[-1].fill or WHITE)], 2 * STUD / _FILL)


def _bricks(design: Builder) -> Sequence[Brick]:
    return design.model("", "").bricks


def _inked(shape: object, colour: str) -> Paint:
    return Paint(shape, colour, mixed(colour, WHITE, 0.5) if lightness(colour) < _DARK_BELOW else INK, _LINE)


def _faint(x: float, y: float, radius: float, colour: str) -> Paint:
    edge = WHITE if lightness(colour) < _DARK_BELOW else INK
    return Paint(disc(x, y, radius), colour, mixed(colour, edge, _STUD_SHADE), _LINE)


def _flower(x: float, y: float, colour: str) -> list[Paint]:
    return [_inked(moved(icons.flower(1.2 * STUD, centre=False), x, y), colour), _inked(disc(x, y, 4), colour)]


def _from_above(bricks: Sequence[Brick], fill: float = _FILL) -> Figure:
    paints = []
    for brick in sorted(bricks, key=lambda brick: brick.body[1][2]):
        (west, south, _), (east, north, _) = brick.body
        (x, y, _), colour = brick.pose.position, brick.colour.hex
        if brick.part is FLOWER:
            paints += _flower(x, y, colour)
        elif brick.part is DOT and brick.colour == bricks[0].colour and bricks[0].part.studs:
            paints.append(_faint(x, y, STUD / 2 - 1, colour))  # a token's blank, which means nothing
        else:
            square = brick.part.shape is Shape.BLOCK
            outline = box(west, south, east, north) if square else disc(x, y, (east - west) / 2 - 0.6)
            paints.append(_inked(outline, colour))
            on_top = INK if brick.part is EYE else colour
            paints += [_faint(*brick.pose.point(base)[:2], STUD_RADIUS, on_top) for base, _ in brick.part.studs]
    return _framed(paints, bricks, (0, 1), fill)


def _from_the_side(bricks: Sequence[Brick]) -> Figure:
    bodies = [(brick.body, brick.colour.hex) for brick in bricks]
    paints = [_inked(box(*low[1:], *high[1:]), colour) for (low, high), colour in bodies]
    return _framed(paints, bricks, (1, 2), 1.05)


def _framed(paints: Iterable[Paint], bricks: Sequence[Brick], axes: tuple[int, int], fill: float) -> Figure:
    low, high = bounds_of(bricks)
    x, y = ((low[axis] + high[axis]) / 2 for axis in axes)
    size = max(high[axis] - low[axis] for axis in axes) / fill
    return Figure((Figure(tuple(paints)).at(-x / size, -y / size, 1 / size),))


def _in_a_space(paints: Iterable[Paint], size: float) -> Figure:
    return Figure((Figure(tuple(paints)).at(scale=1 / size),))


def _in_rows(tokens: Sequence[Figure]) -> Figure:
    """Tokens are wider than they are deep, so rows can be closer than columns."""
    columns = math.ceil(math.sqrt(len(tokens) * _TOKEN_DEPTH))
    rows = math.ceil(len(tokens) / columns)
    size = min(1 / columns, 1 / (_TOKEN_DEPTH * (rows - 1) + 1))
    places = (divmod(index, columns) for index in range(len(tokens)))
    return Figure(
        tuple(
            token.at((column - (columns - 1) / 2) * size, ((rows - 1) / 2 - row) * size * _TOKEN_DEPTH, size)
            for token, (row, column) in zip(tokens, places, strict=True)
        )
    )
