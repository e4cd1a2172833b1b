"""What lies on a space: trail tiles, Starts, Homes, logs and special spaces' markers."""

from boardgen.core.board import Direction
from boardgen.core.table import Piece
from boardgen.media.lego.catalogue import BRICKS, DOT, JUMPER, PLATE_3X3, PLATES, ROUND_PLATE, TILES, Mould
from boardgen.media.lego.colours import BLACK, LIME, MEDIUM_NOUGAT, SHADE, WHITE, YELLOW, LegoColour
from boardgen.media.lego.matching import EASY_TO_TELL, difference
from boardgen.media.lego.model import Builder
from boardgen.media.lego.scheme import showing_on

_CORNERS = ((-1, 1), (1, -1), (1, 1), (-1, -1))
_ON_THE_WAY = 0.4  # so that two corners point along a row or column, and one along a diagonal


def trail_tile(piece: Piece, colour: LegoColour) -> Builder:
    """Round dots are its exits, and the square is where the frog came in."""
    tile = Builder()
    tile.add(PLATE_3X3, colour)
    for direction in piece.arrows:
        tile.add(DOT, showing_on(colour), *direction.step, level=1)
    if Direction.SOUTH not in piece.arrows:
        entry = YELLOW if difference(colour, YELLOW) > EASY_TO_TELL else BLACK
        tile.add(TILES[1, 1], entry, *Direction.SOUTH.step, level=1)
    return tile


def seat_tile(piece: Piece, colour: LegoColour) -> Builder:
    """A Start has four exits, and a Home a closed ring. Corner pips count the seat, so colour is not the only sign."""
    tile = Builder()
    ground = showing_on(colour)
    tile.add(PLATE_3X3, ground)
    for direction in Direction:
        tile.add(DOT if piece.arrows else TILES[1, 1], colour, *direction.step, level=1)
    pip = next(each for each in (BLACK, YELLOW, WHITE) if each not in (ground, colour))
    for index, corner in enumerate(_CORNERS):
        if index <= (piece.seat or 0):
            tile.add(TILES[1, 1] if piece.arrows else DOT, pip, *corner, level=1)
        elif not piece.arrows:
            tile.add(TILES[1, 1], colour, *corner, level=1)
    return tile


def log(bark: LegoColour, flower: Mould, blossom: LegoColour) -> Builder:
    """It stands on one stud, like any piece, with sawn ends and one flower to pluck."""
    log = Builder()
    log.add(PLATES[2, 4], bark)
    log.step()
    log.add(BRICKS[2, 2], bark, level=1)
    for x in (-1.5, 1.5):
        log.add(BRICKS[1, 2], MEDIUM_NOUGAT, x, 0, 1, turns=1)
    log.step()
    log.add(JUMPER, bark, level=4)
    log.add(TILES[1, 2], bark, -1.5, 0, 4, turns=1)
    log.add(DOT, LIME, 1.5, -0.5, 4)
    log.add(ROUND_PLATE, bark, 1.5, 0.5, 4)
    log.add(DOT, MEDIUM_NOUGAT, 1.5, 0.5, 5)
    log.add(flower, blossom, level=5)
    return log.cast(SHADE)


def marker(piece: Piece, colour: LegoColour, *, stood_on: bool, on_four_studs: bool) -> Builder:
    """A special space. Its odd-coloured corners point to where it leads; otherwise their pattern tells its effect."""
    assert piece.special
    special, corners = piece.special, [(x / 2, y / 2) for x, y in _CORNERS]
    if piece.leads_to:
        origins = [cell for cell, target in special.leads if target == piece.leads_to]
        east, north = (sum(piece.leads_to[axis] - cell[axis] for cell in origins) for axis in (0, 1))
        pull = {(x, y): x * east + y * north for x, y in corners}
        odd = [corner for corner in corners if pull[corner] > _ON_THE_WAY * max(pull.values())]
    else:
        odd = corners[: 2 if special.turn == "again" else 3 if special.turn else 1 if special.points else 0]
    dark = special.turn == "miss" and not piece.leads_to and difference(colour, BLACK) >= EASY_TO_TELL
    ink = BLACK if dark else showing_on(colour)
    marker = Builder()
    level = int(on_four_studs and not stood_on)
    if level:  # a foot of two studs, so that it lifts off alone
        marker.add(PLATES[1, 2], colour, 0, -0.5)
    marker.add(PLATES[2, 2], colour, level=level)
    for corner in corners if stood_on else odd:
        marker.add(PLATES[1, 1], ink if corner in odd else colour, *corner, level + 1)
    if stood_on and not on_four_studs:
        marker.step()
        marker.add(JUMPER, colour, level=2)
    return marker
