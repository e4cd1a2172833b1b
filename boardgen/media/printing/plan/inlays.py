"""Inlays: thin tiles that mark tracks and goals. Their signs are cut right through, so they are of one colour."""

import itertools
import math
from collections import defaultdict
from dataclasses import dataclass, replace

import shapely

from boardgen.core.board import Cell, Direction
from boardgen.core.table import Table
from boardgen.media.printing.part import Job, PartKind
from boardgen.media.printing.plan import jobs
from boardgen.media.printing.plan.planned import Planned
from boardgen.media.printing.plan.sizes import Sizes
from boardgen.media.printing.recipes import Level, Slab
from boardgen.theme.art import icons
from boardgen.theme.art.artwork import Artwork
from boardgen.theme.art.shapes import Shape, box, disc, filleted, polygon, polygons, scaled, tidied, turned, union

THICKNESS = 0.8
_EIGHTHS = 8
_EMBLEM, _EMBLEM_ALONE = 8.5, 10.5  # small enough for a figure's foot to span
# At the stock pitch, pointing north.
_HEAD = polygon((-4.6, 2.6), (4.6, 2.6), (0, 8.6))
_SHAFT, _TAIL = box(-1.4, -1.4, 1.4, 3), box(-1.4, -7, 1.4, 0)
_SMALL_HEAD = polygon((-3.2, 6.2), (3.2, 6.2), (0, 9.6))
_FLAG = union(box(-5, -7, -3.2, 7), polygon((-3.3, 7), (6.6, 3.2), (-3.3, -0.6)))


@dataclass(frozen=True)
class Inlay:
    use: str
    """`track`, `start` or `goal`."""
    seat: int | None
    """Whose it is, if it is only one player's."""
    exits: tuple[int, ...]
    """In eighths of a turn, clockwise from the way that it faces."""

    @property
    def name(self) -> str:
        exits = "".join(map(str, self.exits)) if self.exits != (0,) else ""
        player = "" if self.seat is None else f"player-{self.seat + 1}"
        return "-".join(filter(None, ["inlay", self.use, exits, player]))


def plan_inlays(table: Table, sizes: Sizes, art: Artwork) -> list[tuple[Planned, dict[Cell, Direction]]]:
    """Each design, with its spaces and the way that it faces on each. A space with a tile of its own has none."""
    filled = {placement.cell for placement in table.placements if placement.piece.form in jobs.FILLS_A_POCKET}
    places: dict[Inlay, dict[Cell, Direction]] = defaultdict(dict)
    for cell, inlay in sorted(_inlays(table).items()):
        if cell not in filled:
            facing = Direction(min(inlay.exits, default=0) // 2)
            exits = tuple(way - 2 * facing for way in inlay.exits)
            places[replace(inlay, exits=exits)][cell] = facing
    return [(_part(inlay, len(cells), table, sizes, art), cells) for inlay, cells in places.items()]


def _inlays(table: Table) -> dict[Cell, Inlay]:
    seats: dict[str, dict[Cell, set[int]]] = {use: defaultdict(set) for use in ("track", "start", "goal")}
    exits: dict[Cell, set[int]] = defaultdict(set)
    for track in table.tracks:
        seats["start"][track.cells[0]].update(track.seats)
        for cell in track.cells:
            seats["track"][cell].update(track.seats)
        for cell, following in itertools.pairwise(track.cells):
            bearing = math.atan2(following.column - cell.column, following.row - cell.row)
            exits[cell].add(round(bearing / math.tau * _EIGHTHS) % _EIGHTHS)
    for goal in table.goals:
        for cell in goal.cells:
            seats["goal"][cell].update(goal.seats)
    inlays = {}
    for use, cells in seats.items():  # each use takes the place of those before it
        for cell, users in cells.items():
            is_private = len(users) == 1 and len(table.seats) > 1
            inlays[cell] = Inlay(use, min(users) if is_private else None, tuple(sorted(exits[cell])))
    return inlays


def _part(inlay: Inlay, count: int, table: Table, sizes: Sizes, art: Artwork) -> Planned:
    description, colour, face = f"{inlay.use.capitalize()} inlay", table.palette["light"], [inlay.name]
    if inlay.seat is not None:
        seat = table.seats[inlay.seat]
        description, colour = f"{description} for {seat.name}", seat.colour
        face += [colour.hex, *jobs.own_art([table.theme.emblems[inlay.seat]])]
    slab = Slab(icons.tile_blank(sizes.tile), THICKNESS, (Level(_sign(inlay, sizes.scale, art), 0),))
    job = Job(" ".join(face), {"width": sizes.tile})
    return Planned(inlay.name, PartKind.INLAY, description, count, (colour,), job=job, recipe=slab)


def _sign(inlay: Inlay, scale: float, art: Artwork) -> Shape:
    if inlay.use == "track":
        arrow = union(_HEAD, _SHAFT, _TAIL) if len(inlay.exits) == 1 else union(_SMALL_HEAD, box(-1.2, -1.2, 1.2, 7))
        middle = []
    elif inlay.seat is not None:
        size = _EMBLEM if inlay.exits else _EMBLEM_ALONE
        arrow, middle = _SMALL_HEAD, [art.emblem(inlay.seat, round(size * scale, 1))]
    else:
        mark = disc(0, 0, 3.6) if inlay.use == "start" else scaled(_FLAG, 0.7 if inlay.exits else 1)
        arrow, middle = _SMALL_HEAD, [scaled(mark, scale)]
    arrows = [scaled(turned(arrow, -360 * way / _EIGHTHS), scale) for way in inlay.exits]
    # Nothing would hold an island in a hole, or a sliver between two.
    holes = polygons(filleted(union(*middle, *arrows), 0.45))
    return tidied(union(*(shapely.Polygon(hole.exterior) for hole in holes)))
