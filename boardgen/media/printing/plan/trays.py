"""Trays that stand alone, and the compartments and racks that they and the box are made of.

The trays are the supply of loose pieces, a shared dish, and a player's where there is no bank.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

from boardgen.core.table import Form, Tray
from boardgen.media.printing.part import Job, PartKind
from boardgen.media.printing.plan import jobs
from boardgen.media.printing.plan.board.lettering import name_plate
from boardgen.media.printing.plan.planned import UPRIGHT, Contents, Planned, Style, numbered, placed
from boardgen.media.printing.plan.sizes import FLOOR, Size
from boardgen.media.printing.recipes import Level, Slab
from boardgen.theme.art.shapes import Shape, box, moved, rounded, union
from boardgen.theme.words.nouns import nouns_of

WALL = 1.0
FINGER = 12.0
PLAY = 0.5
"""Beside a piece."""
_TILE_PLAY = 0.1
_WIDTHS = 24  # that are tried for a rack
_ROUNDING = 1e-6

Bounds = tuple[float, ...]
"""Left, front, right and back."""

_NAME_LEDGE, PICTURE_LEDGE, _PICTURE = 11.0, 17.0, 14.0
_RIM, SUPPLY_RIM, _ABOVE = 8.0, 9.6, 0.8
_TROUGH, _BIN = 0.18, 0.7  # of the height of what they hold
_SLOT, _SLOT_END = 0.5, 2.0  # of a tile; mm
_FINGERTIP = 9.0  # before a row of tiles, which stand clear of so low a rim
_HEAP = 2  # tokens, one on another
_NAME_ROOM = 62.0
_CORNER, _SUPPLY_CORNER = 4.0, 2.0
_BESIDE = 6.0  # of room in a dish, for its round corners and a fingertip


@dataclass(frozen=True, eq=False)
class Holder:
    width: float
    length: float
    """Inside, as is the width."""
    height: float
    """Of what it holds."""
    contents: Contents
    """From the middle of its floor's back edge, bottom layer first."""
    is_trough: bool = False

    def contents_in(self, hollow: Bounds) -> Contents:
        left, _, right, back = hollow
        return [(part, placed((left + right) / 2, back, FLOOR) @ slot) for part, slot in self.contents]


def troughs(tiles: Sequence[Planned], longest: float, *, finger: float = FINGER) -> list[Holder]:
    """For tiles on edge, facing the front, with room for a finger before them."""
    width, _, thickness = tiles[0].size
    step = thickness + _TILE_PLAY
    finger = min(finger, longest - step - PLAY)
    most = max(1, int((longest - finger - PLAY) / step + _ROUNDING))
    share = math.ceil(len(tiles) / math.ceil(len(tiles) / most))
    inside = tenth_up(width + 2 * PLAY), tenth_up(share * step + finger + PLAY), width
    holders = []
    for first in range(0, len(tiles), share):
        batch = enumerate(tiles[first : first + share])
        contents = [(tile, placed(0, -PLAY - index * step, width / 2) @ UPRIGHT) for index, tile in batch]
        holders.append(Holder(*inside, contents, is_trough=True))
    return holders


def bins(parts: list[Planned], height: float, room: Size, finger: float, size: Sequence[float] = ()) -> list[Holder]:
    """For parts as they are printed, in piles up to this height. `size` is each one's, if they stand otherwise."""
    width, length, tall = size or map(max, zip(*(part.size for part in parts), strict=True))
    width, length = width + PLAY, length + PLAY
    finger = max(0.0, min(finger, room[1] - length - PLAY))
    layers = min(len(parts), max(1, int(height / tall + _ROUNDING)))
    piles = math.ceil(len(parts) / layers)
    rows = min(piles, max(1, int((room[1] - finger - PLAY) / length + _ROUNDING)))
    columns = min(math.ceil(piles / rows), max(1, int((room[0] - PLAY) / width + _ROUNDING)))
    rows = min(rows, math.ceil(piles / columns))
    slots = [
        placed((column - (columns - 1) / 2) * width, -PLAY / 2 - (row + 0.5) * length, layer * tall)
        for layer, row, column in itertools.product(range(layers), range(rows), range(columns))
    ]
    inside = tenth_up(columns * width + PLAY), tenth_up(rows * length + finger + PLAY), layers * tall
    return [
        Holder(*inside, [(part, slot @ part.centred) for part, slot in zip(parts[first:], slots, strict=False)])
        for first in range(0, len(parts), len(slots))
    ]


def tenth_up(length: float) -> float:
    return math.ceil(length * 10 - _ROUNDING) / 10


def shelved(sizes: Sequence[Size], room: Size, gap: float) -> list[list[list[int]]]:
    """Rectangles by their index, in rows, on as many areas of this size as they need. The longest go first."""
    longest_first = sorted(range(len(sizes)), key=lambda index: -sizes[index][1])
    rows = _first_fit({index: sizes[index][0] for index in longest_first}, room[0], gap)
    areas = _first_fit({number: sizes[row[0]][1] for number, row in enumerate(rows)}, room[1], gap)
    return [[rows[number] for number in area] for area in areas]


def _first_fit(lengths: dict[int, float], room: float, gap: float) -> list[list[int]]:
    """Each length goes in the first line that has room for it."""
    lines: list[list[int]] = []
    for index, length in lengths.items():
        for line in lines:
            if sum(lengths[other] + gap for other in line) + length <= room + _ROUNDING:
                line.append(index)
                break
        else:
            lines.append([index])
    return lines


@dataclass(frozen=True)
class Rack:
    """Rows of compartments that fill a rectangle. The origin is at the front left corner of its inside."""

    rows: tuple[tuple[Holder, ...], ...]
    """From the back."""
    least: Size = (0.0, 0.0)

    @property
    def inside(self) -> Size:
        widths = [sum(holder.width + WALL for holder in row) - WALL for row in self.rows]
        length = sum(row[0].length + WALL for row in self.rows) - WALL
        return tenth_up(max([self.least[0], *widths])), tenth_up(max(self.least[1], length))

    @property
    def hollows(self) -> list[tuple[Holder, Bounds]]:
        """What is spare goes to the front row, and to the bins of each row."""
        (width, back), hollows = self.inside, []
        for row in self.rows:
            front = 0.0 if row is self.rows[-1] else back - row[0].length
            wideners = [holder for holder in row if not holder.is_trough] or list(row)
            spare, left = (width + WALL - sum(holder.width + WALL for holder in row)) / len(wideners), 0.0
            for holder in row:
                right = left + holder.width + spare * (holder in wideners)
                hollows.append((holder, tuple(round(line, 3) for line in (left, front, right, back))))
                left = right + WALL
            back = front - WALL
        return hollows

    @property
    def contents(self) -> Contents:
        return [copy for holder, hollow in self.hollows for copy in holder.contents_in(hollow)]


def racked(choices: Sequence[Sequence[Holder]], room: Size, least: Size = (0.0, 0.0)) -> list[Rack]:
    """The fewest and smallest racks that hold one of these sets of compartments. The first is at least so large."""
    options = []
    for holders in choices:
        sizes = [(holder.width, holder.length) for holder in holders]
        narrowest = max(least[0], *(width for width, _ in sizes))
        for step in range(_WIDTHS + 1):
            areas = shelved(sizes, (narrowest + (room[0] - narrowest) * step / _WIDTHS, room[1]), WALL)
            rows = (tuple(tuple(holders[index] for index in row) for row in area) for area in areas)
            options.append([Rack(rack, (0.0, 0.0) if number else least) for number, rack in enumerate(rows)])

    def plastic(rack: Rack) -> float:
        walls = sum(right - left + back - front for _, (left, front, right, back) in rack.hollows)
        return math.prod(rack.inside) + FINGER * walls

    return min(options, key=lambda racks: (len(racks), round(sum(map(plastic, racks)))))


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
