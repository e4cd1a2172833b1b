"""The spinner: its dial and what turns on it. The sectors run clockwise from the north."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import shapely

from boardgen.core.table import Form, Piece, Side
from boardgen.media.printing import pivot
from boardgen.media.printing.part import Job, PartKind
from boardgen.media.printing.plan import jobs
from boardgen.media.printing.plan.holders import Contents
from boardgen.media.printing.plan.pieces import Pieces
from boardgen.media.printing.plan.planned import Planned, clockwise, placed
from boardgen.media.printing.recipes import Pointer, Slab, Spinner, pin
from boardgen.theme.art.artwork import Artwork
from boardgen.theme.art.shapes import around, box, disc, filleted, moved, stroke, turned, union

USUAL, SMALLEST = 86.0, 80.0
_POINTER = 38.0
_ICON, _SMALLEST_ICON = 17.0, 14.0
_RIM = 2.5
_SWEEP_CLEARANCE = 1.5
_VEIN, _BESIDE_VEIN = 1.0, 0.9
_MIDDLE = 9.0  # where the lines between sectors start


def spinner_parts(piece: Piece, pieces: Pieces, room: float, *, small: bool) -> tuple[Planned, Contents]:
    """The dial, and the parts that go on it."""
    table, face, filaments = pieces.table, pieces.sizes.face, pieces.filaments
    dial, count = Dial.fitted(piece.sides, room, small=small), table.stock[piece]
    spinner = Planned(
        "spinner",
        PartKind.SPINNER,
        "Spinner",
        count,
        form=Form.SPINNER,
        job=jobs.of_piece(piece, table.theme, pieces.sizes.tile, face),
        recipe=dial.recipe(pieces.art, face),
        **filaments.engraved(table.palette["spinner"], face),
    )
    # Its underside is never seen, so it starts in the engraved parts' filament and needs no plate of its own.
    pointer = Planned(
        "pointer",
        PartKind.POINTER,
        "Spinner's pointer",
        count,
        solid_infill=True,
        job=Job("pointer", {"radius": dial.pointer_radius}),
        recipe=Pointer(dial.pointer_radius),
        **filaments.engraved(table.palette["pointer"], face),
    )
    job = Job("pivot", {"dial": face})
    post = Planned("pivot", PartKind.PIVOT, "Spinner's pivot", count, spinner.colours[:1], job=job, recipe=pin(face))
    in_the_first_sector = placed(0, 0, face + pivot.HOVER) @ clockwise(math.pi / len(piece.sides))
    return spinner, [(post, pivot.pin_pose()), (pointer, in_the_first_sector)]


def least_diameter(sectors: int) -> float:
    """At which the icons are still large enough to print."""
    needed = _inner_radius(_SMALLEST_ICON, sectors) + _SMALLEST_ICON + _RIM
    return max(SMALLEST, math.ceil(2 * needed))


def _inner_radius(icon: float, sectors: int) -> float:
    """How near the middle an icon can lie between two veins."""
    if sectors < 3:
        return 0.0
    half_angle = math.pi / sectors
    return (icon / 2 + (_VEIN / 2 + _BESIDE_VEIN) / math.cos(half_angle)) / math.tan(half_angle)


@dataclass(frozen=True)
class Dial:
    sides: Sequence[Side]
    radius: float

    @classmethod
    def fitted(cls, sides: Sequence[Side], room: float, *, small: bool) -> "Dial":
        """It shrinks for a small bed, and grows for many sectors."""
        return cls(sides, min(math.floor(room), max(SMALLEST if small else USUAL, least_diameter(len(sides)))) / 2)

    @property
    def icon(self) -> float:
        size = max(_SMALLEST_ICON, _ICON * min(1, 2 * self.radius / USUAL))
        while size > _SMALLEST_ICON and _inner_radius(size, len(self.sides)) + size + _RIM > self.radius:
            size = max(_SMALLEST_ICON, size - 0.5)
        return size

    @property
    def icon_radius(self) -> float:
        return self.radius - _RIM - self.icon / 2

    @property
    def pointer_radius(self) -> float:
        return round(min(_POINTER, self.icon_radius - self.icon / 2 - _SWEEP_CLEARANCE), 1)

    def recipe(self, art: Artwork, face: float) -> Spinner:
        count = len(self.sides)
        pictures = [
            turned(moved(art.side_icon(side, self.icon), 0, self.icon_radius), -360 * (index + 0.5) / count)
            for index, side in enumerate(self.sides)
        ]
        # Whatever the theme's rim is like, every icon has the dial all round it.
        rim = art.drawing("spinner", 2 * self.radius).body
        beds = (picture.convex_hull.buffer(_RIM - 0.7, quad_segs=4) for picture in pictures)
        outline = union(rim, disc(0, 0, self.icon_radius), *beds) & box(*(way * self.radius for way in (-1, -1, 1, 1)))
        outline = shapely.Polygon(filleted(outline, 0.6).exterior).simplify(0.03)
        vein = stroke([(0, _MIDDLE), (0, self.radius)], _VEIN)
        veins = around(vein, count) & outline.buffer(-1.2, quad_segs=2) if count > 1 else union()
        return Spinner(Slab(outline, face, pictures=union(*pictures, veins)))
