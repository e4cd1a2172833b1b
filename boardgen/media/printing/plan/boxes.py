"""The box: compartments for every loose piece, the board's flat parts on top of them, and a lid that snaps on."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from boardgen.core.board import Direction
from boardgen.media.printing.part import Matrix, PartKind
from boardgen.media.printing.plan.bed import Bed
from boardgen.media.printing.plan.holders import (
    FINGER,
    FLOOR,
    PLAY,
    WALL,
    Contents,
    Holder,
    Rack,
    Size,
    bins,
    racked,
    shelved,
    troughs,
)
from boardgen.media.printing.plan.planned import Planned, placed, turned_over
from boardgen.media.printing.plan.sign import title_block
from boardgen.media.printing.recipes import Level, Ridge, Slab
from boardgen.theme.art.artwork import Artwork
from boardgen.theme.art.shapes import NOTHING, Shape, box, mirrored, moved, rounded, union

_SIDE, _LID_GAP = 1.2, 0.6
WALLS = 2 * (2 * _SIDE + _LID_GAP + PLAY) + 0.2
"""How much wider a lid is than the widest thing in its box."""
COMPACT = 165.0
"""The longest that a module or a border is made, if it is to go in a box."""
LID_TOP, LID_PICTURE = 1.2, 0.4
_SKIRT = 9.0
_CATCH, _RIDGE_HEIGHT = 5.0, 1.2  # from the box's rim to its ridges, and on to the lid's
_RIDGE_SHARE = 0.2  # of a side
_CORNER = 1.8
_HIGHEST = 70.0
_HEADROOM = 0.4
_LENGTHS = (50.0, 70.0, 100.0)  # of a bin, that are tried
_LID_MARGIN = 8.0
_FLAT = (PartKind.GRID, PartKind.BORDER, PartKind.SIGN)
_ON_EDGE = (PartKind.TILE, PartKind.MARKER)
_FEW = 10  # tiles: designs with fewer share a trough


@dataclass(frozen=True)
class Box:
    inside: Size
    tub: Slab
    contents: Contents

    @property
    def lid_place(self) -> Matrix:
        """The lid is printed upside down."""
        return placed(self.inside[0], 0, self.tub.height - _SKIRT) @ turned_over(_SKIRT + LID_TOP)

    def lid(self, title: str, art: Artwork) -> Slab:
        opening = box(0, 0, *self.inside).buffer(_SIDE + _LID_GAP, join_style="mitre")
        width, length = self.inside
        return Slab(
            rounded(opening.buffer(_SIDE, join_style="mitre"), _CORNER),
            LID_TOP + _SKIRT,
            (Level(opening, LID_TOP),),
            underside=moved(mirrored(_cover(title, art, self.inside)), width / 2, length / 2),
            underside_depth=LID_PICTURE,
            ridges=tuple(_ridges(self.inside, _SIDE + _LID_GAP, LID_TOP + _CATCH + _RIDGE_HEIGHT, inwards=True)),
        )


def room_in(bed: Bed) -> Bed:
    """What a part must fit, to go in a box that this bed can print."""
    return Bed((bed.squarest,), bed.height).less(WALLS)


def least_height(tallest: float, flat: float) -> float:
    """Of a box, for its tallest piece and its thickest flat part."""
    return max(2 * _SKIRT, FLOOR + tallest + flat + 2 * _HEADROOM + 0.2)


def plan_boxes(parts: Sequence[Planned], room: Bed) -> list[Box]:
    """One, unless the bed is too small for it or the board too large."""
    copies = [part for part in parts for _ in range(part.quantity)]
    flats = sorted((part for part in copies if part.kind in _FLAT), key=lambda part: -math.prod(part.size[:2]))
    loose = [part for part in copies if part.kind not in (*_FLAT, PartKind.POINTER)]
    deck = max(part.size[0 if part.kind in _ON_EDGE else 2] for part in loose)
    largest = room.squarest[0] + 2 * PLAY + 0.1, room.squarest[1] + 2 * PLAY + 0.1
    sizes = [sorted(part.size[:2], reverse=True) for part in flats]
    least = tuple(max((size[axis] for size in sizes), default=0) + 2 * PLAY for axis in (0, 1))
    choices = [_holders(loose, deck, largest, length) for length in _LENGTHS]
    first, *others = racked(choices, largest, (least[0], least[1]))
    layers = _layers(flats, first.inside)
    highest = min(room.height, max(_HIGHEST, least_height(deck, max((part.size[2] for part in flats), default=0))))
    boxes = [_box(first, deck, layers, highest), *(_box(rack, deck, [], highest) for rack in others)]
    while layers:
        boxes.append(_box(Rack((), first.inside), 0, layers, highest))
    return boxes


def _holders(loose: Sequence[Planned], deck: float, room: Size, length: float) -> list[Holder]:
    """Each kind has its own, but a seat's few tiles go together, as do single figures and the trays."""
    sorts: dict[object, list[Planned]] = defaultdict(list)
    for part in loose:
        if part.kind in _ON_EDGE:
            sorts[part.name if part.quantity >= _FEW or not part.placements else "set-up"].append(part)
        else:
            sorts[part.kind if part.quantity == 1 else part.name].append(part)
    holders = []
    for parts in sorts.values():
        if parts[0].kind in _ON_EDGE:
            holders += troughs(parts, min(room[1], 1.4 * length))
        else:
            finger = 0.0 if parts[0].kind in (PartKind.SPINNER, PartKind.TRAY) else FINGER  # they can be held inside
            longest = max(length, *(part.size[1] + finger + 2 * PLAY for part in parts))
            holders += bins(parts, deck, (room[0], min(room[1], longest)), finger=finger)
    return holders


def _layers(flats: Sequence[Planned], inside: Size) -> list[Contents]:
    """Modules first, so that the narrow borders have something to lie on."""
    layers = []
    for parts in ([each for each in flats if (each.kind is PartKind.GRID) is is_grid] for is_grid in (True, False)):
        sizes = [(max(part.size[:2]), min(part.size[:2])) for part in parts]
        for rows in shelved(sizes, (inside[0] - 2 * PLAY, inside[1] - 2 * PLAY), PLAY):
            layer, front = [], PLAY
            for row in rows:
                left = PLAY
                for index in row:
                    part, (width, length) = parts[index], sizes[index]
                    facing = Direction.NORTH if part.size[0] >= part.size[1] else Direction.EAST
                    layer.append((part, placed(left + width / 2, front + length / 2, 0, facing) @ part.centred))
                    left += width + PLAY
                front += sizes[row[0]][1] + PLAY
            layers.append(layer)
    return layers


def _box(rack: Rack, deck: float, layers: list[Contents], highest: float) -> Box:
    """It takes as many of the layers as it has height for, out of the list."""
    top = dividers = round(FLOOR + deck + _HEADROOM * bool(deck), 1)
    contents = rack.contents
    while layers and top + (thickness := max(part.size[2] for part, _ in layers[0])) + _HEADROOM <= highest:
        contents += [(part, placed(0, 0, top) @ place) for part, place in layers.pop(0)]
        top += thickness
    height = round(max(top + _HEADROOM, 2 * _SKIRT), 1)
    inside = box(0, 0, *rack.inside)
    # Walls between troughs are low, so that tiles can be pinched. A bin's reach the board, which closes it.
    walled = union(*(hollow.buffer(WALL, join_style="mitre") for each, hollow in rack.hollows if not each.is_trough))
    levels = (
        Level(inside, round(FLOOR + deck / 2, 1)),
        Level(walled & inside, dividers),
        Level(union(*(hollow for _, hollow in rack.hollows)), FLOOR),
    )
    outline = rounded(inside.buffer(_SIDE, join_style="mitre"), _CORNER)
    ridges = tuple(_ridges(rack.inside, _SIDE, height - _CATCH))
    return Box(rack.inside, Slab(outline, height, tuple(each for each in levels if each.area), ridges=ridges), contents)


def _ridges(inside: Size, out: float, height: float, *, inwards: bool = False) -> Iterator[Ridge]:
    """In the middle of each side, where the walls can give."""
    for side in Direction:
        x, y = (length / 2 + way * (length / 2 + out) for length, way in zip(inside, side.step, strict=True))
        yield Ridge((x, y, side.turned(2 * inwards)), round(_RIDGE_SHARE * inside[side % 2], 1), height)


def _cover(title: str, art: Artwork, inside: Size) -> Shape:
    """The title, under the theme's picture if there is room for both."""
    width, length = (max(side - 2 * _LID_MARGIN, 0.8 * side) for side in inside)
    words, _ = title_block(title, (width, length / 2), (14.0, 11.0, 8.0, 6.0, 4.5))
    tall = 0 if words.is_empty else words.bounds[3] - words.bounds[1] + _LID_MARGIN
    size = math.floor(min(width, length - tall, 0.55 * length))
    picture = art.picture("box", size) if size >= 2 * FINGER else NOTHING
    if picture.is_empty:
        return words
    return union(
        moved(picture, 0, tall / 2), moved(words, 0, -(picture.bounds[3] - picture.bounds[1] + _LID_MARGIN) / 2)
    )
