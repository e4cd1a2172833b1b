"""Inlays that mark tracks and goals; and the clock and the score track, whose counters move along rows of wells."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from boardgen.core.board import Cell, Direction
from boardgen.core.colours import Colour
from boardgen.core.table import Form
from boardgen.media.printing.part import Job, Matrix, PartKind
from boardgen.media.printing.plan.jobs import FILLS_A_POCKET, own_art
from boardgen.media.printing.plan.planned import Contents, Planned, Style, placed
from boardgen.media.printing.recipes import Level, Slab
from boardgen.theme.art.icons import tile_blank
from boardgen.theme.art.lettering import text_outline
from boardgen.theme.art.shapes import Shape, box, disc, filled, filleted, moved, polygon, rounded, scaled, turned, union

_INLAY = 0.8
_EIGHTHS = 8
_EMBLEM, _EMBLEM_ALONE = 8.5, 10.5  # small enough for a figure's foot to span
# At the stock pitch, pointing north.
_ARROW = union(polygon((-4.6, 2.6), (4.6, 2.6), (0, 8.6)), box(-1.4, -7, 1.4, 3))
_SMALL_HEAD = polygon((-3.2, 6.2), (3.2, 6.2), (0, 9.6))
_FLAG = union(box(-5, -7, -3.2, 7), polygon((-3.3, 7), (6.6, 3.2), (-3.3, -0.6)))

_STEP, _WALL, _RIM = 15.0, 1.0, 0.8
_COUNTER, _COUNTER_HEIGHT, _COUNTER_PICTURE = 13.2, 2.4, 9.5
_NUMERAL, _PICTURE = 5.0, 11.5
_ROW = 10  # wells
_LONGEST_SCORE = 15  # past this, rows of units and of tens are less to print


def plan_inlays(style: Style) -> list[Planned]:
    """Each design, in its places. A space with a tile of its own has none."""
    table = style.table
    marks = [("track", track.cells, track.seats) for track in table.tracks]
    marks += [("start", track.cells[:1], track.seats) for track in table.tracks]
    marks += [("goal", tuple(goal.cells), goal.seats) for goal in table.goals]
    uses: dict[Cell, str] = {}
    users: dict[tuple[Cell, str], set[int]] = defaultdict(set)
    for use, cells, seats in marks:  # each use takes the place of those before it
        for cell in cells:
            uses[cell] = use
            users[cell, use].update(seats)
    exits = defaultdict(set)  # in eighths of a turn, clockwise
    for cell, following in (step for track in table.tracks for step in itertools.pairwise(track.cells)):
        bearing = math.atan2(following.column - cell.column, following.row - cell.row)
        exits[cell].add(round(bearing / math.tau * _EIGHTHS) % _EIGHTHS)
    designs = defaultdict(list)
    for cell in sorted(uses.keys() - {put.cell for put in table.placements if put.piece.form in FILLS_A_POCKET}):
        facing, (first, *others) = Direction(min(exits[cell], default=0) // 2), users[cell, uses[cell]]
        seat = first if len(table.seats) > 1 and not others else None
        design = uses[cell], seat, tuple(way - 2 * facing for way in sorted(exits[cell]))
        designs[design].append(placed(*style.sizes.centre(cell), style.sizes.floor, facing))
    return [_inlay(*design, places, style) for design, places in designs.items()]


def _inlay(use: str, seat: int | None, exits: tuple[int, ...], places: list[Matrix], style: Style) -> Planned:
    """A thin tile, with its sign cut right through so that it is of one colour. `seat` is its only user."""
    table, sizes = style.table, style.sizes
    name = f"inlay-{use}" + (f"-{''.join(map(str, exits))}" if any(exits) else "")
    words, colour, face = f"{use.capitalize()} inlay", table.palette["light"], name
    if seat is not None:
        player = table.seats[seat]
        name, words, colour = f"{name}-player-{seat + 1}", f"{words} for {player.name}", player.colour
        face = " ".join([name, colour.hex, *own_art([table.theme.emblems[seat]])])
    if use == "track":
        arrow, middle = _ARROW if len(exits) == 1 else union(_SMALL_HEAD, box(-1.2, -1.2, 1.2, 7)), union()
    elif seat is not None:
        size = _EMBLEM if exits else _EMBLEM_ALONE
        arrow, middle = _SMALL_HEAD, style.art.emblem(seat, round(size * sizes.scale, 1))
    else:
        mark = disc(0, 0, 3.6) if use == "start" else scaled(_FLAG, 0.7 if exits else 1)
        arrow, middle = _SMALL_HEAD, scaled(mark, sizes.scale)
    arrows = [scaled(turned(arrow, -360 * way / _EIGHTHS), sizes.scale) for way in exits]
    # Nothing would hold an island in a hole, or a sliver between two.
    sign = filled(filleted(union(middle, *arrows), 0.45)).simplify(0.02)
    slab, job = Slab(tile_blank(sizes.tile), _INLAY, (Level(sign, 0),)), Job(face, {"width": sizes.tile})
    return Planned(name, PartKind.INLAY, words, len(places), (colour,), placements=places, job=job, recipe=slab)


def score_labels(most: int) -> list[int]:
    return list(range(most + 1)) if most <= _LONGEST_SCORE else [*range(10), *range(0, min(most, 90) + 1, 10)]


def least_side(wells: int) -> float:
    """Of a bed's window that a strip fits, with its rows wrapped."""
    return math.ceil(math.sqrt(wells)) * _STEP + _WALL


def plan_strips(style: Style, longest: float) -> Iterator[tuple[Planned, Contents]]:
    """The clock counts down to its picture. On the score track, each player has a counter for each row's 0."""
    table, art = style.table, style.art
    if clock := table.clock:
        own = own_art([table.theme.pictures.get("clock")])
        pictures = [text_outline(str(left), _NUMERAL) for left in range(clock.ticks, 0, -1)]
        pictures.append(art.picture("clock", _PICTURE))
        face = " ".join([f"clock {clock.ticks}", *own])
        strip, wells = _strip(PartKind.CLOCK, f"Clock: {clock.name}", face, pictures, longest, style)
        picture, colour = art.picture("clock", _COUNTER_PICTURE), table.palette["light"]
        yield strip, _counters(strip.kind, ["counter", *own], "The clock's counter", colour, picture, wells[:1])
    if table.most_points:
        labels = score_labels(table.most_points)
        pictures, counters = [text_outline(str(label), _NUMERAL) for label in labels], []
        strip, wells = _strip(PartKind.SCORE, "Score track", f"score to {labels[-1]}", pictures, longest, style)
        zeros = [well for well, label in zip(wells, labels, strict=True) if label == 0]
        for index, seat in enumerate(table.seats):
            looks = [f"counter-{index + 1}", seat.colour.hex, *own_art([table.theme.emblems[index]])]
            emblem, words = art.emblem(index, _COUNTER_PICTURE), f"Score counter for {seat.name}"
            piled = [placed(0, 0, index * _COUNTER_HEIGHT) @ well for well in zeros]
            counters += _counters(strip.kind, looks, words, seat.colour, emblem, piled)
        yield strip, counters


def _strip(
    kind: PartKind, words: str, face: str, pictures: Sequence[Shape], longest: float, style: Style
) -> tuple[Planned, list[Matrix]]:
    """And the floor of each well, in reading order."""
    most = min(len(pictures) if len(pictures) == _ROW + 1 else _ROW, int((longest - _WALL) // _STEP))
    centres = [(index % most * _STEP, -(index // most) * _STEP) for index in range(len(pictures))]
    outer, inner, height = (_STEP + _WALL) / 2, (_STEP - _WALL) / 2, style.sizes.face
    outline = rounded(union(*(box(x - outer, y - outer, x + outer, y + outer) for x, y in centres)), 3)
    wells = union(*(rounded(box(x - inner, y - inner, x + inner, y + inner), 2) for x, y in centres))
    floors = union(*(moved(picture, *centre) for picture, centre in zip(pictures, centres, strict=True)))
    slab = Slab(outline, height, (Level(outline.envelope.buffer(1) - wells, height + _RIM),), floors)
    part = Planned(kind.value, kind, words, 1, (style.table.palette["border"],), job=Job(face), recipe=slab)
    return style.engraved(part), [placed(x, y, height) for x, y in centres]


def _counters(kind: PartKind, looks: list[str], words: str, colour: Colour, mark: Shape, at: list[Matrix]) -> Contents:
    slab, job = Slab(disc(0, 0, _COUNTER / 2), _COUNTER_HEIGHT, pictures=mark), Job(" ".join([kind, *looks]))
    part = Planned(f"{kind}-{looks[0]}", kind, words, len(at), (colour,), form=Form.DISC, job=job, recipe=slab)
    return [(part, well) for well in at]
