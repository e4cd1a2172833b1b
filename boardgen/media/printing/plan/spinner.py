"""The spinner: its dial and what turns on it. The sectors run clockwise from the north."""

import math
from dataclasses import replace

import shapely

from boardgen.core.table import Form, Piece
from boardgen.media.printing import pivot
from boardgen.media.printing.part import Job, PartKind
from boardgen.media.printing.plan import jobs
from boardgen.media.printing.plan.planned import Contents, Planned, Style, clockwise, placed
from boardgen.media.printing.recipes import Pointer, Recipe, Slab, Spinner, pin
from boardgen.theme.art.shapes import around, box, disc, filleted, moved, stroke, turned, union

USUAL, SMALLEST = 86.0, 80.0
_POINTER = 38.0
_ICON, _SMALLEST_ICON = 17.0, 14.0
_RIM = 2.5
_SWEEP_CLEARANCE = 1.5
_VEIN, _BESIDE_VEIN = 1.0, 0.9
_MIDDLE = 9.0  # where the lines between sectors start


def plan_spinner(piece: Piece, style: Style, room: float, *, small: bool) -> tuple[Planned, Contents]:
    """The dial, which shrinks for a small bed and grows for many sectors; and the parts that go on it."""
    table, face, sectors, count = style.table, style.sizes.face, len(piece.sides), style.table.stock[piece]
    radius = min(math.floor(room), max(SMALLEST if small else USUAL, least_diameter(sectors))) / 2
    icon = max(_SMALLEST_ICON, _ICON * min(1, 2 * radius / USUAL))
    while icon > _SMALLEST_ICON and _inner_radius(icon, sectors) + icon + _RIM > radius:
        icon = max(_SMALLEST_ICON, icon - 0.5)
    sweep = round(min(_POINTER, radius - _RIM - icon - _SWEEP_CLEARANCE), 1)

    def part(kind: PartKind, words: str, role: str, job: Job, recipe: Recipe) -> Planned:
        """What is underneath is never seen, so it is the engraved parts' filament, and needs no plate of its own."""
        return style.engraved(Planned(kind.value, kind, words, count, (table.palette[role],), job=job, recipe=recipe))

    job = jobs.of_piece(piece, table.theme, style.sizes.tile, face)
    dial = part(PartKind.SPINNER, "Spinner", "spinner", job, _dial(piece, style, radius, icon))
    pointer = part(PartKind.POINTER, "Spinner's pointer", "pointer", Job("pointer", {"radius": sweep}), Pointer(sweep))
    job = Job("pivot", {"dial": face})
    post = Planned("pivot", PartKind.PIVOT, "Spinner's pivot", count, dial.colours[:1], job=job, recipe=pin(face))
    in_the_first_sector = placed(0, 0, face + pivot.HOVER) @ clockwise(math.pi / sectors)
    fittings = [(post, pivot.pin_pose()), (replace(pointer, solid_infill=True), in_the_first_sector)]
    return replace(dial, form=Form.SPINNER), fittings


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


def _dial(piece: Piece, style: Style, radius: float, icon: float) -> Spinner:
    count, icon_radius = len(piece.sides), radius - _RIM - icon / 2
    pictures = [
        turned(moved(style.art.side_icon(side, icon), 0, icon_radius), -360 * (index + 0.5) / count)
        for index, side in enumerate(piece.sides)
    ]
    # Whatever the theme's rim is like, every icon has the dial all round it.
    rim = style.art.drawing("spinner", 2 * radius).body
    beds = (picture.convex_hull.buffer(_RIM - 0.7, quad_segs=4) for picture in pictures)
    outline = union(rim, disc(0, 0, icon_radius), *beds) & box(-radius, -radius, radius, radius)
    outline = shapely.Polygon(filleted(outline, 0.6).exterior).simplify(0.03)
    vein = stroke([(0, _MIDDLE), (0, radius)], _VEIN)
    veins = around(vein, count) & outline.buffer(-1.2, quad_segs=2) if count > 1 else union()
    return Spinner(Slab(outline, style.sizes.face, pictures=union(*pictures, veins)))
