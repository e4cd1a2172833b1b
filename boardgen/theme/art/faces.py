"""What tiles, spinners and dice show: the signs of the rules, with a theme's pictures set among them.

Each is laid out at one size and scaled, but a picture is made printable at the size that it ends up.
"""

import functools
from typing import TYPE_CHECKING

from boardgen.core.table import Kind, Piece, Side, Special
from boardgen.theme.art import icons
from boardgen.theme.art.icons import SQUARE
from boardgen.theme.art.icons import TILE as TILE
from boardgen.theme.art.lettering import text_outline
from boardgen.theme.art.shapes import NOTHING, Shape, disc, moved, ring, scaled, tidied, union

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
    """Its picture, above the name of the space that it leads to or the flowers that it gives."""
    caption = str(piece.leads_to or "") or (f"{special.flowers:+}".replace("-", "−") if special.flowers else "")
    signs = [
        name for name, has in (("to", piece.leads_to), (special.turn, True), ("safe", special.safe)) if name and has
    ]
    signs += ["flower"] * bool(special.flowers)
    side = (10.4 if caption else 15) * unit
    picture = art.marker(special, side)
    if picture is None:
        side = side if len(signs) == 1 else 7.6 * unit
        row = [art.picture(name, side) if name == "flower" else icons.effect(name, side) for name in signs[:2]]
        picture = union(*(moved(each, (index - (len(row) - 1) / 2) * 9 * unit, 0) for index, each in enumerate(row)))
    if not caption:
        return picture
    return union(moved(picture, 0, 3.9 * unit), moved(text_outline(caption, 5.4 * unit), 0, -5.6 * unit))


@functools.lru_cache(maxsize=256)
def side_parts(art: "Artwork", side: Side, size: float) -> tuple[Shape, Shape]:
    unit = size / SQUARE
    if side.arrows and side.flower:
        sign = moved(scaled(icons.trail(side.arrows), 0.85), 0, 1.6)
        return scaled(tidied(sign), unit), moved(art.picture("flower", 7.4 * unit), 6.2 * unit, -6.2 * unit)
    if side.arrows:
        return scaled(tidied(icons.trail(side.arrows)), unit), NOTHING
    if side.icon == "leapfrog":
        jumped = art.picture("head", 11 * unit, 11.5 * unit)
        return union(icons.jump(size), moved(jumped, -1.4 * unit, -10 * unit - jumped.bounds[1])), NOTHING
    return (art.picture(side.icon, size) if side.icon in art.theme.pictures else icons.pips(side.pips, size)), NOTHING
