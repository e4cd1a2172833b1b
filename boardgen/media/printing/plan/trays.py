"""Trays that stand alone: the supply of loose pieces, a shared dish, and a player's where there is no bank."""

import math
from collections.abc import Sequence

from boardgen.core.table import Form, Tray
from boardgen.media.printing.part import Job, PartKind
from boardgen.media.printing.plan import jobs
from boardgen.media.printing.plan.board.lettering import name_plate
from boardgen.media.printing.plan.holders import WALL, Bounds, Holder, Rack, bins, racked, troughs
from boardgen.media.printing.plan.planned import Contents, Planned, Style, numbered
from boardgen.media.printing.plan.sizes import FLOOR, Size
from boardgen.media.printing.recipes import Level, Slab
from boardgen.theme.art.shapes import Shape, box, moved, rounded, union
from boardgen.theme.words.nouns import nouns_of

_NAME_LEDGE, PICTURE_LEDGE, _PICTURE = 11.0, 17.0, 14.0
_RIM, SUPPLY_RIM, _ABOVE = 8.0, 9.6, 0.8
_TROUGH, _BIN = 0.18, 0.7  # of the height of what they hold
_SLOT, _SLOT_END = 0.5, 2.0  # of a tile; mm
_FINGERTIP = 9.0  # before a row of tiles, which stand clear of so low a rim
_HEAP = 2  # tokens, one on another
_NAME_ROOM = 62.0
_CORNER, _SUPPLY_CORNER = 4.0, 2.0
_BESIDE = 6.0  # of room in a dish, for its round corners and a fingertip


def dishes(tray: Tray, piece: Planned, room: Size, style: Style) -> list[tuple[Planned, Contents]]:
    """One, or several where the bed is too small for one. Tokens lie in a heap, and figures stand."""
    table, heaped = style.table, piece.form is Form.TOKEN
    size = (*piece.base, piece.size[2] if heaped else _RIM - FLOOR - _ABOVE)
    layers, ledge = _HEAP if heaped else 1, PICTURE_LEDGE if tray.seat is None else _NAME_LEDGE
    rows = max(1, round(math.sqrt(tray.capacity / layers * size[0] / size[1] / 2)))
    inside = room[0] - 2 * WALL - _BESIDE, min(room[1] - ledge - 2 * WALL, rows * (size[1] + 1) + 2)
    holders = bins([piece] * tray.capacity, layers * size[2], inside, 1.0, size)
    width = min(max(holders[0].width + _BESIDE + 2 * WALL, _NAME_ROOM), math.floor(room[0]))
    if tray.seat is None:
        noun = nouns_of(table.theme).words.get(tray.holds)
        name, owner = f"tray-{piece.kind}s", noun.plural if noun else piece.description
        picture = style.art.picture(tray.holds, _PICTURE)
    else:
        name, owner = f"tray-player-{tray.seat + 1}", table.seats[tray.seat].name
        picture = name_plate(tray.seat, owner, width, style)
    slab, hollow = _dish(holders[0], width, ledge, picture, style.sizes.face)  # the others are as large
    parts = _parts(name, f"Tray for {owner}", [slab] * len(holders), jobs.of_tray(tray, table), style)
    share = len(holders[0].contents)
    return [
        (part, holder.contents_in(hollow)[: max(0, tray.filled - index * share)])
        for index, (part, holder) in enumerate(zip(parts, holders, strict=True))
    ]


def _dish(holder: Holder, width: float, ledge: float, picture: Shape, face: float) -> tuple[Slab, Bounds]:
    """The ledge is in front, so that nothing hides its picture from the player."""
    back = ledge + holder.length + 2 * WALL
    rim = round(max(_RIM, FLOOR + holder.height + _ABOVE, face + 2 * _ABOVE), 1)
    hollow = rounded(box(WALL, ledge + WALL, width - WALL, back - WALL), _CORNER - WALL)
    levels = (Level(box(-1, ledge, width + 1, back + 1), rim), Level(hollow, FLOOR))
    slab = Slab(rounded(box(0, 0, width, back), _CORNER), face, levels, moved(picture, width / 2, ledge / 2))
    return slab, (WALL, ledge + WALL, width - WALL, back - WALL - 0.5)


def supply(loose: Sequence[list[Planned]], room: Size, style: Style) -> list[tuple[Planned, Contents]]:
    """A trough for each kind of tile and a bin for each kind of token, on as few bases as fit the bed."""
    inside = room[0] - 2 * WALL, room[1] - 2 * WALL
    tiles = [copies for copies in loose if copies[0].form is Form.TILE]
    holders = [trough for copies in tiles for trough in troughs(copies, inside[1], finger=_FINGERTIP)]
    length = min(inside[1], max([_NAME_ROOM / 2, *(trough.length for trough in holders)]))
    for copies in loose:
        if copies[0].form is not Form.TILE:
            holders += bins(copies, SUPPLY_RIM, (inside[0], length), 1.0)
    racks = racked([holders], inside)
    slabs = [_base(rack) for rack in racks]
    job = jobs.of_supply(style.table, style.sizes.tile, max(slab.outline.area for slab in slabs))
    parts = _parts("tray-supply", "Supply tray", slabs, job, style)
    return [(part, rack.contents) for part, rack in zip(parts, racks, strict=True)]


def _base(rack: Rack) -> Slab:
    """Tiles stand in a low rim, and tokens are heaped in a higher one."""
    outline = rounded(box(0, 0, *rack.inside).buffer(WALL, join_style="mitre"), _SUPPLY_CORNER)
    rims, hollows, slots = [], [], []
    for holder, (left, front, right, back) in rack.hollows:
        height = round(FLOOR + holder.height * (_TROUGH if holder.is_trough else _BIN), 1)
        rims.append(Level(box(left - WALL, front - WALL, right + WALL, back + WALL), height))
        hollows.append(rounded(box(left, front, right, back), _SUPPLY_CORNER - WALL))
        if holder.is_trough:  # tiles on edge need only two rails to stand on, and a floor is slow to print
            middle, half = (left + right) / 2, _SLOT * holder.height / 2
            slots.append(box(middle - half, front + _SLOT_END, middle + half, back - _SLOT_END))
    lowest = min(rim.height for rim in rims)
    higher = sorted((rim for rim in rims if rim.height > lowest), key=lambda rim: rim.height)
    return Slab(outline, lowest, (*higher, Level(union(*hollows), FLOOR), Level(union(*slots), 0)))


def _parts(name: str, words: str, slabs: Sequence[Slab], job: Job, style: Style) -> list[Planned]:
    colours = (style.table.palette["tray"],)
    return numbered(
        [style.engraved(Planned(name, PartKind.TRAY, words, 1, colours, job=job, recipe=it)) for it in slabs]
    )
