"""What tiles, spinners and dice show: the signs of the rules, with a theme's pictures set among them.

Each is laid out at one size and scaled, but a picture is made printable at the size that it ends up.
"""

import functools
from typing import TYPE_CHECKING

from boardgen.core.table import Kind, Piece, Side, Special
from boardgen.theme.art import icons, printable
from boardgen.theme.art.icons import SQUARE
from boardgen.theme.art.icons import TILE as TILE
from boardgen.theme.art.lettering import text_outline, text_width
from boardgen.theme.art.shapes import NOTHING, Shape, disc, moved, ring, scaled, tidied, union
from boardgen.theme.art.tracing import Drawing

if TYPE_CHECKING:
    from boardgen.theme.art.artwork import Artwork


@functools.lru_cache(maxsize=256)
def tile_face(art: "Artwork", piece: Piece, size: float) -> Shape:
    unit, seat = size / TILE, piece.seat or 0
    if piece.special:
        return _marker(art, piece, piece.special, unit)
    if piece.kind is Kind.GROUND and piece.seat is None:
        sign = moved(icons.points(piece.pips), 0, 5.8)
        picture = moved(art.picture(piece.face, 16 * unit, 10.5 * unit), 0, -3.2 * unit)
    elif piece.kind is Kind.GROUND:
        sign = moved(icons.points(piece.pips), 0, 6.9)
        ground = moved(art.picture(piece.face, 11.5 * unit, 6 * unit), 0, -6.7 * unit)
        picture = union(moved(art.emblem(seat, 6.2 * unit), 0, 0.5 * unit), ground)
    elif piece.kind is Kind.HOME:
        sign, picture = ring(8.0, 9.4), art.emblem(seat, 10 * unit)
    elif piece.kind is Kind.START:
        sign, picture = icons.arrowheads(piece.arrows), art.emblem(seat, 9.8 * unit)
    elif icons.has_entry(piece):
        sign, picture = union(icons.trail(piece.arrows), icons.corner_marks(piece.face)), NOTHING
    else:
        sign, picture = union(icons.arrowheads(piece.arrows), ring(3.4, 5.0), disc(0, 0, 1.9)), NOTHING
    return union(scaled(tidied(sign), unit), picture)


def _marker(art: "Artwork", piece: Piece, special: Special, unit: float) -> Shape:
    """Its signs or its own picture, above the name of the space that it leads to or the flowers that it gives."""
    amount = f"{special.points:+}".replace("-", "−") if special.points else ""
    caption = str(piece.leads_to or amount)
    effects = [name for name in (special.turn, "safe" * special.safe, "flower" * bool(amount)) if name]
    # The name of a space says by itself that it leads there, so the swirl is the first sign to give way.
    if piece.leads_to and amount:
        signs = [effects[0], amount]
    else:
        signs = [*effects, "to" * bool(piece.leads_to)][: 2 if piece.leads_to else len(effects)]
    size = (10.4 if caption else 15) * unit
    picture = art.marker(special, size) or _row(art, signs, size if len(signs) == 1 else 7.2 * unit, unit)
    if not caption:
        return picture
    return union(moved(picture, 0, 3.9 * unit), moved(_lettered(caption, 16 * unit, unit), 0, -5.6 * unit))


def _row(art: "Artwork", signs: list[str], size: float, unit: float) -> Shape:
    def drawn(sign: str) -> Shape:
        if sign[-1].isdigit():
            return _lettered(sign, 9.6 * unit, unit)
        return art.picture(sign, size) if sign == "flower" else printable.flat(Drawing(icons.effect(sign, size)))

    row = drawn(signs[0])
    for shape in map(drawn, signs[1:]):
        row = union(row, moved(shape, row.bounds[2] + 1.3 * unit - shape.bounds[0], 0))
    return moved(row, -(row.bounds[0] + row.bounds[2]) / 2, 0)


def _lettered(text: str, width: float, unit: float) -> Shape:
    return printable.thickened(text_outline(text, min(5.6 * unit, width / text_width(text, 1))), printable.FINEST)


@functools.lru_cache(maxsize=256)
def side_parts(art: "Artwork", side: Side, size: float) -> tuple[Shape, Shape]:
    unit = size / SQUARE
    if side.arrows and side.token:
        sign = moved(scaled(icons.trail(side.arrows), 0.85), 0, 1.6)
        return scaled(tidied(sign), unit), moved(art.picture("flower", 7.4 * unit), 6.2 * unit, -6.2 * unit)
    if side.arrows:
        return scaled(tidied(icons.trail(side.arrows)), unit), NOTHING
    if side.icon == "leapfrog":
        jumped = art.picture("head", 13 * unit, 14 * unit)
        return union(icons.jump(size), moved(jumped, -2 * unit, -10 * unit - jumped.bounds[1])), NOTHING
    return (art.picture(side.icon, size) if side.icon in art.theme.pictures else icons.pips(side.pips, size)), NOTHING
