"""The pieces that are played with. Each form has a plain design, and a few roles have their own."""

import math
from dataclasses import replace

import shapely

from boardgen.core.board import Direction
from boardgen.core.colours import DISTINCT, difference, showing_through
from boardgen.core.table import CUBE_FACES, Form, Piece, Table
from boardgen.core.theme import MESH_SUFFIXES, File
from boardgen.media.printing import joint, pivot
from boardgen.media.printing.part import Accent, Job, Matrix, PartKind
from boardgen.media.printing.plan import jobs
from boardgen.media.printing.plan.planned import UPRIGHT, Contents, Planned, Style, clockwise, placed, turned_over
from boardgen.media.printing.plan.sizes import PROUD, TOKEN, Sizes
from boardgen.media.printing.recipes import Die, Level, Pointer, Recipe, Slab, Spinner, Statue, Trunk, pin
from boardgen.media.printing.standards import ENGRAVING, LEAST_WALL
from boardgen.theme.art import icons
from boardgen.theme.art.artwork import Drawing
from boardgen.theme.art.icons import tile_blank
from boardgen.theme.art.shapes import (
    NOTHING,
    Shape,
    around,
    box,
    disc,
    filled,
    filleted,
    mirrored,
    moved,
    stroke,
    turned,
    union,
)
from boardgen.theme.words.nouns import nouns_of

LEAN, LOG_LEAN = math.radians(20), math.radians(30)
"""How far the table can tilt before a figure, or a block, falls over."""
THICKEST = 15.6
"""Of a figure, at the stock pitch."""
_THICKNESS = 8.0
_FIGURE, _ON_ARROWS, _IN_A_CROWD = (21.0, 28.0), (20.0, 27.0), (18.5, 24.5)
_CROWD = 12  # figures: more than this are smaller, with shallower backs, or they would be most of the kit's hours
_SHALLOW = 0.4
_TRUNK_LENGTH, _TRUNK_RADIUS, _TRUNK_FLATS = 20.6, 7.6, 1.72
_BLOCK, _BLOCK_HEIGHT, _PRIZE = 21.0, 7.2, 13.0
_DISC = 20.6
_DIE_ICON = 14.5
_MOST_BIAS = 45.0  # mm² more on some faces of a die than opposite them, which moves its centre of mass by 0.035
_ACCENT = 0.4  # thick: enough to hide what is under it, and each layer of it costs a change of filament

# The roles that have a design of their own.
_KINDS = {"frog": PartKind.FROG, "stork": PartKind.STORK, "log": PartKind.LOG, "flower": PartKind.FLOWER}
_FIGURES = {"stork": (21.0, 33.0)}
_NAMES = {"leap": "Leap Target", "start": "Start", "home": "Home"}

# The spinner, whose sectors run clockwise from the north.
_DIAL, SMALLEST_DIAL = 86.0, 80.0
_POINTER = 38.0
_ICON, _SMALLEST_ICON = 17.0, 14.0
_RIM = 2.5
_SWEEP_CLEARANCE = 1.5
_VEIN, _BESIDE_VEIN = 1.0, 0.9
_MIDDLE = 9.0  # where the lines between sectors start


def is_spinner(piece: Piece) -> bool:
    return bool(piece.sides) and not piece.is_cube


def name_of(piece: Piece) -> str:
    if is_spinner(piece):
        return "spinner"
    return f"tile-{piece.name}" if piece.form is Form.TILE else piece.name


def owner_of(piece: Piece) -> int | None:
    """A disc with a rival on its back is nobody's."""
    return None if piece.back and piece.back.seat != piece.seat else piece.seat


def model_of(figure: Piece, table: Table) -> File | None:
    """The maker's 3D model, if a figure is not made from a picture."""
    file = table.theme.picture(figure.role, figure.seat)
    return file if file.suffix in MESH_SUFFIXES else None


def largest_figure(figure: Piece, table: Table, sizes: Sizes) -> tuple[float, float]:
    """The most width and height. A child's fingers set the least, whatever the pitch."""
    width, height = _FIGURES.get(figure.role, _IN_A_CROWD if _is_crowded(table) else _FIGURE)
    if _has_arrows(table):
        width, height = _ON_ARROWS
    return round(width * sizes.scale, 1), round(max(height * sizes.scale, min(height, _ON_ARROWS[1])), 1)


def block_height(sizes: Sizes, *, is_round: bool = True) -> float:
    body = (_TRUNK_FLATS * _TRUNK_RADIUS if is_round else _BLOCK_HEIGHT) * sizes.scale
    return round(5 * (max(body, sizes.depth + PROUD) + ENGRAVING)) / 5


def _is_crowded(table: Table) -> bool:
    return sum(table.stock[piece] for piece in table.pieces(Form.FIGURE)) > _CROWD


def _has_arrows(table: Table) -> bool:
    return any(piece.arrows for piece in table.stock)


def plan_piece(piece: Piece, style: Style) -> Planned:
    """Any but a spinner, which is several parts."""
    if piece.form is Form.TOKEN:
        return _token(piece, style)
    designs = {Form.FIGURE: _figure, Form.DISC: _disc, Form.BLOCK: _block, Form.DIE: _die}
    return designs.get(piece.form, _tile)(piece, style)


def pose(part: Planned, table: Table, facing: Direction, *, flipped: bool = False) -> tuple[Matrix, float]:
    """How a piece stands on the middle of a space, and how high it then is."""
    _, length, height = part.size
    if part.stands_on_edge:
        # From corner to corner, it leaves all four arrows in view.
        return clockwise(math.pi / 4 * _has_arrows(table)) @ placed(0, height / 2) @ UPRIGHT, length
    return placed(0, 0, 0, facing) @ (turned_over(height) if flipped else placed(0, 0)), height


def _part(piece: Piece, style: Style, recipe: Recipe) -> Planned:
    table, kind = style.table, _KINDS.get(piece.role, PartKind(piece.form))
    job = jobs.of_piece(piece, table.theme, style.sizes.tile, recipe.bounds[4])
    words, count = _description(piece, table), table.stock[piece]
    return Planned(name_of(piece), kind, words, count, (piece.colour,), form=piece.form, job=job, recipe=recipe)


def _description(piece: Piece, table: Table) -> str:
    if piece.special:
        return f"Marker for {piece.special.name}" + (f", to {piece.leads_to}" if piece.leads_to else "")
    nouns = nouns_of(table.theme).words
    noun = nouns[piece.role].name if piece.role in nouns else piece.role.split(":", 1)[-1]
    if piece.form is Form.TILE:
        noun = _NAMES.get(piece.face, f"{piece.design or noun} tile")
    noun = noun[:1].upper() + noun[1:]
    return noun if (seat := owner_of(piece)) is None else f"{noun} for {table.seats[seat].name}"


def _picked_out(part: Planned, style: Style, above: Shape, below: Shape = NOTHING, depth: float = ENGRAVING) -> Planned:
    """Where the printer changes filament by itself, the floor of each engraving is of a colour that shows."""
    if style.printer.colours != "multi":
        return part
    lining, floor = showing_through(part.colours[-1], style.table.palette), part.size[2] - ENGRAVING
    accents = Accent(above, floor - _ACCENT, floor, lining), Accent(below, depth, depth + _ACCENT, lining)
    return replace(part, accents=tuple(accent for accent in accents if accent.area))


def _tile(piece: Piece, style: Style) -> Planned:
    outline, face = style.art.tile_outline(piece, style.sizes.tile), style.art.tile_face(piece, style.sizes.tile)
    slab = Slab(outline, style.sizes.tile_height, pictures=face, foot_chamfer=joint.FOOT_CHAMFER)
    return style.engraved(_part(piece, style, slab), slab.height)


def _figure(piece: Piece, style: Style) -> Planned:
    """An outline that is printed flat, engraved on both sides, and just thick enough to stand."""
    if file := model_of(piece, style.table):
        return _statue(piece, style, file)
    sizes, (width, height) = style.sizes, largest_figure(piece, style.table, style.sizes)
    drawing = style.art.figure(piece, height, width)
    steady = 2 * drawing.body.centroid.y * math.tan(LEAN) + 0.3
    least = _THICKNESS * sizes.scale * min(1, height / _ON_ARROWS[1])
    thickness = math.ceil(5 * min(max(least, steady), THICKEST * sizes.scale)) / 5
    depth = _SHALLOW if _is_crowded(style.table) else ENGRAVING
    slab = Slab(drawing.body, thickness, pictures=drawing.marks, underside=drawing.marks, underside_depth=depth)
    if thickness >= 2.5 * sizes.tile_height and _goes_with_its_tiles(piece, style):
        return style.engraved(_part(piece, style, slab), sizes.tile_height)
    return _picked_out(_part(piece, style, slab), style, slab.pictures, slab.underside, depth)


def _goes_with_its_tiles(figure: Piece, style: Style) -> bool:
    """A lone figure is spared a plate by a back in its tiles' lower colour, unless that could be another seat's."""
    table = style.table
    has_tiles = figure.seat is not None and any(tile.seat == figure.seat for tile in table.pieces(Form.TILE))
    has_a_plate = any(token.colour.hex == figure.colour.hex for token in table.pieces(Form.TOKEN))
    back = showing_through(figure.colour, table.palette)
    misleads = any(difference(back.hex, seat.colour.hex) < DISTINCT for seat in table.seats)
    return has_tiles and table.stock[figure] == 1 and not (has_a_plate or misleads or style.printer.colours == "multi")


def _statue(piece: Piece, style: Style, file: File) -> Planned:
    from boardgen.media.printing.mesh_figure import mesh_figure

    notches = piece.seat + 1 if piece.seat is not None and style.table.theme.is_shared(piece.role, piece.seat) else 0
    figure = mesh_figure(file, *largest_figure(piece, style.table, style.sizes), LEAN, notches)
    if figure.is_frail:
        style.warnings.append(f"Some of {file.name} is thinner than {LEAST_WALL:g} mm, and may not print.")
    part = _part(piece, style, Statue(figure.stl, figure.bounds))
    return replace(part, is_statue=True, needs_supports=figure.needs_supports)


def _disc(piece: Piece, style: Style) -> Planned:
    """One that is turned over has its back's picture underneath, and is half of its back's colour."""
    size, height = round(_DISC * style.sizes.scale, 1), style.sizes.tile_height
    outline, face = shapely.Point(0, 0).buffer(size / 2, quad_segs=12), style.art.disc_face(piece, size)
    underside = mirrored(style.art.disc_face(piece.back, size)) if piece.back else NOTHING
    part = _part(piece, style, Slab(outline, height, pictures=face, underside=underside, underside_depth=ENGRAVING))
    if piece.back and piece.back.colour != piece.colour:
        return style.swapped(part, piece.back.colour, piece.colour, height / 2)
    return _picked_out(part, style, face, underside)


def _token(piece: Piece, style: Style) -> Planned:
    """One that lies on the board is made smaller, if its corners would catch on those of a small pocket."""
    size, room = TOKEN, tile_blank(style.sizes.tile)
    is_placed = any(placement.piece == piece for placement in style.table.placements)
    while is_placed and style.sizes.depth and not room.covers(style.art.drawing(piece.role, size).body):
        size -= 0.5
    return _extruded(piece, style, style.art.drawing(piece.role, size), style.sizes.tile_height)


def _extruded(piece: Piece, style: Style, drawing: Drawing, height: float) -> Planned:
    return _picked_out(_part(piece, style, Slab(drawing.body, height, pictures=drawing.marks)), style, drawing.marks)


def _die(piece: Piece, style: Style) -> Planned:
    """The pictures that are most alike in area go opposite each other. One that would still load it is made smaller."""
    sides, sizes = piece.sides * (CUBE_FACES // len(piece.sides)), dict.fromkeys(piece.sides, _DIE_ICON)
    while True:
        pictures = {side: style.art.side_icon(side, size) for side, size in sizes.items()}
        ordered = sorted(sides, key=lambda side: pictures[side].area)
        excess = [pictures[ordered[index + 1]].area - pictures[ordered[index]].area for index in (0, 2, 4)]
        if math.hypot(*excess) <= _MOST_BIAS:
            return replace(_part(piece, style, Die(tuple(map(pictures.get, sides)))), solid_infill=True)
        sizes[ordered[2 * excess.index(max(excess)) + 1]] *= 0.96


def _block(piece: Piece, style: Style) -> Planned:
    """Its outline; or, if it holds a prize, that is raised on top and its own lines go underneath."""
    scale, is_round = style.sizes.scale, bool(piece.prize) and style.table.theme.is_stock(piece.role)
    height = block_height(style.sizes, is_round=is_round)
    if piece.prize is None:
        return _extruded(piece, style, _in_a_pocket(piece.role, style), height)
    recipe: Recipe
    if is_round:
        raised = _prize(piece.prize, style, height, (0, 0))
        recipe = Trunk(round(_TRUNK_LENGTH * scale, 2), round(_TRUNK_RADIUS * scale, 2), height, raised)
    else:
        drawing = _in_a_pocket(piece.role, style)
        raised = _prize(piece.prize, style, height, drawing.body.centroid.coords[0])
        body = filleted(union(drawing.body, raised.convex_hull.buffer(0.9, quad_segs=3)), 0.5)
        outline, levels = shapely.Polygon(body.exterior).simplify(0.03), (Level(raised, height),)
        recipe = Slab(outline, height - ENGRAVING, levels, underside=drawing.marks, underside_depth=ENGRAVING)
    colours = piece.colour, style.table.palette[piece.prize]
    part = style.swapped(_part(piece, style, recipe), *colours, height - ENGRAVING)
    return _picked_out(part, style, filled(raised) - raised)


def _in_a_pocket(role: str, style: Style) -> Drawing:
    pocket, size = icons.tile_blank(style.sizes.tile), _BLOCK * style.sizes.scale
    while not pocket.contains((drawing := style.art.drawing(role, round(size, 1))).body):
        size *= 0.95
    return drawing


def _prize(role: str, style: Style, height: float, weight_at: tuple[float, float]) -> Shape:
    """Turned over, a block rests on its prize, and on four buds if that is too slight."""
    size = _PRIZE * style.sizes.scale
    picture = style.art.picture(role, round(size, 1))
    if picture.convex_hull.contains(disc(*weight_at, 0.55 * height * math.tan(LOG_LEAN))):
        return picture
    buds = (disc(0.4 * size * x, 0.4 * size * y, 1.1 * style.sizes.scale) for x in (-1, 1) for y in (-1, 1))
    return union(style.art.picture(role, round(0.7 * size, 1)), *buds)


def plan_spinner(piece: Piece, style: Style, room: float, *, small: bool) -> tuple[Planned, Contents]:
    """The dial, which shrinks for a small bed and grows for many sectors; and the parts that go on it."""
    table, face, sectors, count = style.table, style.sizes.face, len(piece.sides), style.table.stock[piece]
    radius = min(math.floor(room), max(SMALLEST_DIAL if small else _DIAL, least_diameter(sectors))) / 2
    icon = max(_SMALLEST_ICON, _ICON * min(1, 2 * radius / _DIAL))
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
    return max(SMALLEST_DIAL, math.ceil(2 * needed))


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
