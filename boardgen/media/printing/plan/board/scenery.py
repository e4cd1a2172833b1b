"""What gives the bank its shape: swells in its outer edge, and mounds in which the theme's scenery stands.

They are drawn as seen from outside: the edge of the board runs along y = 0, and the bank lies below.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import shapely

from boardgen.core.board import Direction
from boardgen.core.colours import Colour
from boardgen.core.table import Form, Table
from boardgen.media.printing.part import Job, Matrix, PartKind
from boardgen.media.printing.plan.holders import FLOOR
from boardgen.media.printing.plan.jobs import own_art
from boardgen.media.printing.plan.planned import UPRIGHT, Filaments, Planned, placed
from boardgen.media.printing.plan.sizes import Sizes
from boardgen.media.printing.recipes import Level, Slab
from boardgen.theme.art.artwork import Artwork
from boardgen.theme.art.shapes import Shape, pair, polygon, union

_SIZES = {"scenery-tall": (34.0, 26.0), "scenery-low": (22.0, 22.0)}  # height and width
_MOUND, _MOUND_HEIGHT, _PAST_THE_SHORE = 4.6, 1.6, 3.4
_DEEPEST_HOLE = 4.4
_SEGMENTS = 6


@dataclass(frozen=True)
class Swell:
    """An outward curve of the bank beside one space."""

    mark: str
    """What a border's pattern calls it. A mound's is the role of what stands in it."""
    reach: float

    @property
    def is_mound(self) -> bool:
        return self.mark in _SIZES

    def ground(self, sizes: Sizes, run: float) -> Shape:
        """It starts and ends on the straight edge, so that any border goes beside any other."""
        shore, side = -sizes.pitch / 2, run / 2 - 0.6
        shares = [step / _SEGMENTS * 2 - 1 for step in range(_SEGMENTS + 1)]
        arc = [(side * share, shore - self.reach * (1 - share**2)) for share in shares]
        swell = polygon((-side, shore + 1), *arc, (side, shore + 1))
        return union(swell, _disc(sizes, _MOUND + 1.6)) if self.is_mound else swell

    def levels(self, sizes: Sizes) -> list[Level]:
        if not self.is_mound:
            return []
        # The peg is square, and turns on its corners.
        hole = (sizes.face / math.sqrt(2) + sizes.clearance / 4) / math.cos(math.pi / 16)
        top = sizes.tile_height + _MOUND_HEIGHT
        return [Level(_disc(sizes, _MOUND), top), Level(_disc(sizes, hole), top - _hole_depth(sizes))]


SWELLS = Swell("swell-low", 1.6), Swell("swell-high", 3.2)
MOUNDS = _TALL, _LOW = tuple(Swell(role, 6.5) for role in _SIZES)
MOUND_PLACES = (
    (Direction.NORTH, 0, _TALL),
    (Direction.EAST, 0, _LOW),
    (Direction.NORTH, -1, _TALL),
    (Direction.WEST, 0, _LOW),
    (Direction.NORTH, 1, _LOW),
    (Direction.NORTH, -2, _LOW),
    (Direction.EAST, -1, _TALL),
    (Direction.WEST, -1, _TALL),
    (Direction.SOUTH, 0, _LOW),
    (Direction.SOUTH, -1, _LOW),
)
"""The best first: a side, which of its outermost edges, and what stands there. No player has to reach past them."""


def hole_place(sizes: Sizes) -> Matrix:
    """The top of a mound's hole."""
    return placed(0, -sizes.pitch / 2 - _PAST_THE_SHORE, sizes.tile_height + _MOUND_HEIGHT)


def elbow_room(role: str, sizes: Sizes) -> Shape:
    """What the scenery of this role sweeps as it turns. Anything else has none."""
    return _disc(sizes, _SIZES.get(role, (0, 0))[1] / 2)


def _hole_depth(sizes: Sizes) -> float:
    return min(_DEEPEST_HOLE, sizes.tile_height + _MOUND_HEIGHT - FLOOR)


def _disc(sizes: Sizes, radius: float) -> Shape:
    return shapely.Point(hole_place(sizes)[:2, 3]).buffer(radius, quad_segs=4)


def scenery_parts(
    holes: Mapping[str, Sequence[Matrix]], table: Table, sizes: Sizes, art: Artwork, filaments: Filaments
) -> Iterator[Planned]:
    """A flat picture on a peg for each of these holes, by role. They all face south."""
    half, length = sizes.face / 2, _hole_depth(sizes) - 0.4
    peg = pair(polygon((0, 1), (half, 1), (half, 0.6 - length), (half - 0.6, -length), (0, -length)))
    for (role, size), colour in zip(_SIZES.items(), (table.palette["border"], _accent(table)), strict=True):
        if places := holes.get(role):
            drawing = art.scenery(role, *size)
            outline = union(drawing.body, peg).simplify(0.05)
            yield Planned(
                role,
                PartKind.SCENERY,
                f"{role.removeprefix('scenery-').capitalize()} scenery",
                len(places),
                placements=tuple(placed(*place[:3, 3]) @ placed(0, half) @ UPRIGHT for place in places),
                job=Job(" ".join([role, *own_art([table.theme.picture(role)])]), {"peg": sizes.face}),
                recipe=Slab(outline, sizes.face, pictures=drawing.marks),
                **filaments.engraved(colour, sizes.face),
            )


def _accent(table: Table) -> Colour:
    """Another colour than the bank's, if some plate has one already."""
    if any(piece.sides and not piece.is_cube for piece in table.stock):
        return table.palette["pointer"]
    tiles = [tile.colour for tile in table.pieces(Form.TILE) if tile.seat is None and table.stock[tile]]
    return tiles[-1] if tiles else table.palette["border"]
