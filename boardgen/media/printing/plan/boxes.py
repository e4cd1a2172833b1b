"""The box: compartments for every loose piece, the board's flat parts on top of them, and a lid that snaps on."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from boardgen.core.board import Direction
from boardgen.core.colours import showing_through
from boardgen.core.table import Form
from boardgen.media.printing.part import Job, PartKind
from boardgen.media.printing.plan import trays
from boardgen.media.printing.plan.board.lettering import title_block
from boardgen.media.printing.plan.planned import Contents, Planned, Style, placed
from boardgen.media.printing.plan.sizes import FLOOR, Bed, Size
from boardgen.media.printing.plan.trays import FINGER, PLAY, WALL, Bounds, Holder, Rack
from boardgen.media.printing.recipes import Level, Ridge, Slab
from boardgen.theme.art.shapes import NOTHING, Shape, box, mirrored, moved, rounded, union

_SIDE, _LID_GAP = 1.2, 0.6  # with the play beside a part, these make `sizes.BOX_WALLS`
_LID_TOP, _LID_PICTURE = 1.2, 0.4
SKIRT = 9.0
_CATCH, _RIDGE_HEIGHT = 5.0, 1.2  # from the box's rim to its ridges, and on to the lid's
_RIDGE_SHARE = 0.2  # of a side
_SECOND_RELEASE_RIDGE = 0.5  # by which they stood out
_CORNER = 1.8
_HIGHEST = 70.0
_HEADROOM = 0.4
_LENGTHS = (50.0, 70.0, 100.0)  # of a bin, that are tried
_LID_MARGIN = 8.0
_ON_THE_DIAL = (PartKind.POINTER, PartKind.PIVOT)
_FEW = 10  # tiles: designs with fewer share a trough
_FINGERTIP = 4.0  # what is left of a finger's room in a box that was made for less
_ROUNDING = 0.01

Hollow = tuple[str, Bounds]
"""A `trough` or a `bin`."""


@dataclass(frozen=True)
class Box:
    inside: Size
    height: float
    deck: float
    """How high a piece may stand in a compartment."""
    hollows: list[Hollow]
    contents: Contents

    @property
    def job(self) -> Job:
        """All of its shape, so that a later kit can be packed into it."""
        face = "; ".join([f"box {self.deck}", *(" ".join([name, *map(str, bounds)]) for name, bounds in self.hollows)])
        return Job(face, {"wide": self.inside[0], "long": self.inside[1], "high": self.height})

    @property
    def dividers(self) -> float:
        """Their height, which is where the flat parts start."""
        return round(FLOOR + self.deck + _HEADROOM * bool(self.deck), 1)

    def tub(self, style: Style, job: Job) -> Planned:
        inside = box(0, 0, *self.inside)
        # Walls between troughs are low, so that tiles can be pinched. A bin's reach the board, which closes it.
        bins = (box(*bounds).buffer(WALL, join_style="mitre") for name, bounds in self.hollows if name != "trough")
        levels = (
            Level(inside, round(FLOOR + self.deck / 2, 1)),
            Level(union(*bins) & inside, self.dividers),
            Level(union(*(box(*bounds) for _, bounds in self.hollows)), FLOOR),
        )
        outline = rounded(inside.buffer(_SIDE, join_style="mitre"), _CORNER)
        ridges = tuple(_ridges(self.inside, _SIDE, self.height - _CATCH))
        slab = Slab(outline, self.height, tuple(level for level in levels if level.area), ridges=ridges)
        return Planned("box", PartKind.BOX, "Box", 1, (style.table.palette["tray"],), job=job, recipe=slab)

    def lid(self, style: Style) -> Planned:
        """It is printed upside down."""
        (width, length), colour = self.inside, style.table.palette["tray"]
        opening = box(0, 0, width, length).buffer(_SIDE + _LID_GAP, join_style="mitre")
        slab = Slab(
            rounded(opening.buffer(_SIDE, join_style="mitre"), _CORNER),
            _LID_TOP + SKIRT,
            (Level(opening, _LID_TOP),),
            underside=moved(mirrored(_cover(style, self.inside)), width / 2, length / 2),
            underside_depth=_LID_PICTURE,
            ridges=tuple(_ridges(self.inside, _SIDE + _LID_GAP, _LID_TOP + _CATCH + _RIDGE_HEIGHT, inwards=True)),
        )
        job = Job("lid", {"wide": width, "long": length}, style.table.title)
        part = Planned("box-lid", PartKind.BOX, "Lid of the box", 1, (colour,), job=job, recipe=slab)
        return style.swapped(part, colour, showing_through(colour, style.table.palette), _LID_PICTURE)


def shell_of(job: Job) -> Box | None:
    """The empty box that a job describes; None for a lid, or where its compartments were not recorded."""
    if not job.face.startswith("box "):
        return None
    (_, deck), *compartments = (words.split() for words in job.face.split(";"))
    hollows: list[Hollow] = [(name, tuple(map(float, (x, y, right, back)))) for name, x, y, right, back in compartments]
    return Box((job.fit["wide"], job.fit["long"]), job.fit["high"], float(deck), hollows, [])


def job_by_size(size: Sequence[float], title: str | None) -> Job:
    """Of a second-release box or lid, whose outside is all that is known. Only a lid has a title."""
    walls = 2 * (_SIDE + _SECOND_RELEASE_RIDGE if title is None else 2 * _SIDE + _LID_GAP)
    fit = {"wide": round(size[0] - walls, 1), "long": round(size[1] - walls, 1)}
    return Job("box", fit | {"high": size[2]}) if title is None else Job("lid", fit, title)


def least_height(tallest: float, flat: float) -> float:
    """Of a box, for its tallest piece and its thickest flat part."""
    return max(2 * SKIRT, FLOOR + tallest + flat + 2 * _HEADROOM + 0.2)


def plan_boxes(parts: Sequence[Planned], room: Bed) -> list[Box]:
    """One, unless the bed is too small for it or the board too large."""
    flats, sorts = _sorted(parts)
    deck = max(part.size[0 if _is_on_edge(part) else 2] for sort in sorts for part in sort)
    largest = room.squarest[0] + 2 * PLAY + 0.1, room.squarest[1] + 2 * PLAY + 0.1
    choices = [_holders(sorts, deck, largest, length) for length in _LENGTHS]
    racks = trays.racked(choices, largest, _room_for(flats))
    layers = _layers(flats, racks[0].inside)
    highest = min(room.height, max(_HIGHEST, least_height(deck, max((part.size[2] for part in flats), default=0))))
    boxes = [_box(racks[0], deck, layers, highest), *(_box(rack, deck, [], highest) for rack in racks[1:])]
    while layers:
        boxes.append(_box(Rack((), racks[0].inside), 0, layers, highest))
    return boxes


def repacked(parts: Sequence[Planned], shells: Sequence[Box]) -> list[Box] | None:
    """These empty boxes with the parts in them, if they all go in."""
    flats, sorts = _sorted(parts)
    boxes = [replace(shell, contents=[]) for shell in shells]
    free = [(tub, hollow) for tub in boxes for hollow in tub.hollows]
    free.sort(key=lambda place: box(*place[1][1]).area)
    for sort in sorted(sorts, key=lambda sort: -math.prod(sort[0].size[:2])):
        while sort:
            fillings = [_filled(hollow, sort, tub.deck) for tub, hollow in free]
            if not (fullest := max(fillings, key=len, default=[])):
                return None
            tub, _ = free.pop([len(filling) for filling in fillings].index(len(fullest)))
            tub.contents.extend(fullest)
            sort = sort[len(fullest) :]
    inside = boxes[0].inside
    if any(needed > room + _ROUNDING for needed, room in zip(_room_for(flats), inside, strict=True)):
        return None
    layers = _layers(flats, inside)
    for tub in boxes:
        if tub.inside == inside:
            _stack(tub, layers)
    return None if layers else boxes


def _filled(hollow: Hollow, parts: list[Planned], deck: float) -> Contents:
    """With as many of the first of these parts as go in."""
    name, (left, front, right, back) = hollow
    if _is_on_edge(parts[0]) != (name == "trough"):
        return []
    if name == "trough":
        holder = trays.troughs(parts, back - front, finger=_FINGERTIP)[0]
    else:
        holder = trays.bins(parts, deck, (right - left, back - front), finger=0)[0]
    spare = min(right - left - holder.width, back - front - holder.length, deck - holder.height)
    return holder.contents_in(hollow[1]) if spare >= -_ROUNDING else []


def _is_on_edge(part: Planned) -> bool:
    return part.form in (Form.TILE, Form.MARKER)


def _sorted(parts: Sequence[Planned]) -> tuple[list[Planned], list[list[Planned]]]:
    """The copies of the flat parts, largest first; and those of the others, by the compartment that they share."""
    flats: list[Planned] = []
    sorts: dict[str, list[Planned]] = defaultdict(list)
    for part in parts:
        copies = [part] * part.quantity
        if part.is_flat:
            flats += copies
        elif _is_on_edge(part):
            sorts[part.name if part.quantity >= _FEW or not part.placements else "set-up"] += copies
        elif part.kind not in _ON_THE_DIAL:
            sorts[part.kind if part.quantity == 1 or part.kind is PartKind.INLAY else part.name] += copies
    return sorted(flats, key=lambda part: -math.prod(part.size[:2])), list(sorts.values())


def _room_for(flats: Sequence[Planned]) -> Size:
    width = max((max(part.size[:2]) for part in flats), default=0)
    length = max((min(part.size[:2]) for part in flats), default=0)
    return width + 2 * PLAY, length + 2 * PLAY


def _holders(sorts: Sequence[list[Planned]], deck: float, room: Size, length: float) -> list[Holder]:
    made = []
    for parts in sorts:
        if _is_on_edge(parts[0]):
            made += trays.troughs(parts, min(room[1], 1.4 * length))
        else:
            finger = 0.0 if parts[0].kind in (PartKind.SPINNER, PartKind.TRAY) else FINGER  # they can be held inside
            longest = max(length, *(part.size[1] + finger + 2 * PLAY for part in parts))
            made += trays.bins(parts, deck, (room[0], min(room[1], longest)), finger=finger)
    return made


def _layers(flats: Sequence[Planned], inside: Size) -> list[Contents]:
    """Modules first, so that the narrow borders have something to lie on."""
    modules = [part for part in flats if part.kind is PartKind.GRID]
    layers = []
    for parts in (modules, [part for part in flats if part not in modules]):
        sizes = [(max(part.size[:2]), min(part.size[:2])) for part in parts]
        for rows in trays.shelved(sizes, (inside[0] - 2 * PLAY, inside[1] - 2 * PLAY), PLAY):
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
    hollows = [("trough" if holder.is_trough else "bin", bounds) for holder, bounds in rack.hollows]
    tub = Box(rack.inside, highest, deck, hollows, rack.contents)
    top = _stack(tub, layers)
    return replace(tub, height=round(max(top + _HEADROOM, 2 * SKIRT), 1))


def _stack(tub: Box, layers: list[Contents]) -> float:
    """Moves as many layers into a box as it has height for, and returns the height that they reach."""
    top = tub.dividers
    while layers:
        thickness = max(part.size[2] for part, _ in layers[0])
        if top + thickness + _HEADROOM > tub.height + 5 * _ROUNDING:
            break
        tub.contents.extend((part, placed(0, 0, top) @ place) for part, place in layers.pop(0))
        top += thickness
    return top


def _ridges(inside: Size, out: float, height: float, *, inwards: bool = False) -> Iterator[Ridge]:
    """In the middle of each side, where the walls can give."""
    for side in Direction:
        x, y = (length / 2 + way * (length / 2 + out) for length, way in zip(inside, side.step, strict=True))
        yield Ridge((x, y, side.turned(2 * inwards)), round(_RIDGE_SHARE * inside[side % 2], 1), height)


def _cover(style: Style, inside: Size) -> Shape:
    """The title, under the theme's picture if there is room for both."""
    width, length = (max(side - 2 * _LID_MARGIN, 0.8 * side) for side in inside)
    words, _ = title_block(style.table.title, (width, length / 2), (14.0, 11.0, 8.0, 6.0, 4.5))
    tall = 0 if words.is_empty else words.bounds[3] - words.bounds[1] + _LID_MARGIN
    size = math.floor(min(width, length - tall, 0.55 * length))
    picture = style.art.picture("box", size) if size >= 2 * FINGER else NOTHING
    if picture.is_empty:
        return words
    drop = (picture.bounds[3] - picture.bounds[1] + _LID_MARGIN) / 2
    return union(moved(picture, 0, tall / 2), moved(words, 0, -drop))
