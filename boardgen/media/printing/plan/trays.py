"""Trays that stand alone: the supply of loose pieces, a shared dish, and a player's where there is no bank."""

import math
from collections.abc import Sequence

from boardgen.core.table import Form
from boardgen.media.printing.plan.holders import FLOOR, WALL, Contents, Holder, Rack, Size, bins, racked, troughs
from boardgen.media.printing.plan.planned import Planned, placed
from boardgen.media.printing.recipes import Level, Slab
from boardgen.theme.art.shapes import Shape, box, moved, rounded, union

NAME_LEDGE, PICTURE_LEDGE = 11.0, 17.0
PICTURE = 14.0
_RIM, SUPPLY_RIM, _ABOVE = 8.0, 9.6, 0.8
_TROUGH, _BIN = 0.18, 0.7  # of the height of what they hold
_SLOT, _SLOT_END = 0.5, 2.0  # of a tile; mm
_FINGERTIP = 9.0  # before a row of tiles, which stand clear of so low a rim
_HEAP = 2  # tokens, one on another
_NAME_ROOM = 62.0
_CORNER, _SUPPLY_CORNER = 4.0, 2.0
_BESIDE = 6.0  # of room in a dish, for its round corners and a fingertip


def dishes(piece: Planned, count: int, ledge: float, room: Size) -> list[Holder]:
    """One, or several where the bed is too small for one. Tokens lie in a heap, and figures stand."""
    heaped = piece.form is Form.TOKEN
    size = (*piece.base, piece.size[2] if heaped else _RIM - FLOOR - _ABOVE)
    layers = _HEAP if heaped else 1
    rows = max(1, round(math.sqrt(count / layers * size[0] / size[1] / 2)))
    inside = room[0] - 2 * WALL - _BESIDE, min(room[1] - ledge - 2 * WALL, rows * (size[1] + 1) + 2)
    return bins([piece] * count, layers * size[2], inside, finger=1.0, size=size)


def dish_width(holder: Holder, room: Size) -> float:
    return min(max(holder.width + _BESIDE + 2 * WALL, _NAME_ROOM), math.floor(room[0]))


def dish(holder: Holder, width: float, ledge: float, picture: Shape, face: float) -> tuple[Slab, Contents]:
    """The ledge is in front, so that nothing hides its picture from the player."""
    back = ledge + holder.length + 2 * WALL
    rim = round(max(_RIM, FLOOR + holder.height + _ABOVE, face + 2 * _ABOVE), 1)
    hollow = rounded(box(WALL, ledge + WALL, width - WALL, back - WALL), _CORNER - WALL)
    levels = (Level(box(-1, ledge, width + 1, back + 1), rim), Level(hollow, FLOOR))
    slab = Slab(rounded(box(0, 0, width, back), _CORNER), face, levels, moved(picture, width / 2, ledge / 2))
    return slab, [(part, placed(width / 2, back - WALL - 0.5, FLOOR) @ slot) for part, slot in holder.contents]


def supply(loose: Sequence[Sequence[Planned]], room: Size) -> list[tuple[Slab, Contents]]:
    """A trough for each kind of tile and a bin for each kind of token, on as few bases as fit the bed."""
    inside = room[0] - 2 * WALL, room[1] - 2 * WALL
    tiles = [copies for copies in loose if copies[0].form is Form.TILE]
    holders = [trough for copies in tiles for trough in troughs(copies, inside[1], finger=_FINGERTIP)]
    length = min(inside[1], max([_NAME_ROOM / 2, *(trough.length for trough in holders)]))
    for copies in loose:
        if copies[0].form is not Form.TILE:
            holders += bins(copies, SUPPLY_RIM, (inside[0], length), finger=1.0)
    return [(_base(rack), rack.contents) for rack in racked([holders], inside)] if holders else []


def _base(rack: Rack) -> Slab:
    """Tiles stand in a low rim, and tokens are heaped in a higher one."""
    outline = rounded(box(0, 0, *rack.inside).buffer(WALL, join_style="mitre"), _SUPPLY_CORNER)
    rims, hollows, slots = [], [], []
    for holder, hollow in rack.hollows:
        height = round(FLOOR + holder.height * (_TROUGH if holder.is_trough else _BIN), 1)
        rims.append(Level(hollow.buffer(WALL, join_style="mitre"), height))
        hollows.append(rounded(hollow, _SUPPLY_CORNER - WALL))
        if holder.is_trough:
            slots.append(_slot(hollow, holder.height))
    lowest = min(rim.height for rim in rims)
    higher = sorted((rim for rim in rims if rim.height > lowest), key=lambda rim: rim.height)
    return Slab(outline, lowest, (*higher, Level(union(*hollows), FLOOR), Level(union(*slots), 0)))


def _slot(trough: Shape, tile: float) -> Shape:
    """Tiles on edge need only two rails to stand on, and a floor is slow to print."""
    left, front, right, back = trough.bounds
    middle, half = (left + right) / 2, _SLOT * tile / 2
    return box(middle - half, front + _SLOT_END, middle + half, back - _SLOT_END)
