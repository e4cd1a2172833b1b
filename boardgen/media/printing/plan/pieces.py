"""The pieces that are played with. Each form has a plain design, and a few roles have their own."""

import math
from dataclasses import dataclass
from typing import Any

import shapely

from boardgen.core.board import Direction
from boardgen.core.colours import DISTINCT, Colour, difference, showing_through
from boardgen.core.table import CUBE_FACES, Form, Piece, Table
from boardgen.core.theme import MESH_SUFFIXES, File
from boardgen.media.printing import joint
from boardgen.media.printing.part import Accent, Matrix, PartKind
from boardgen.media.printing.plan import jobs
from boardgen.media.printing.plan.planned import UPRIGHT, Filaments, Planned, clockwise, placed, turned_over
from boardgen.media.printing.plan.sizes import PROUD, TOKEN, Sizes
from boardgen.media.printing.recipes import Die, Level, Recipe, Slab, Statue, Trunk
from boardgen.media.printing.standards import ENGRAVING, LEAST_WALL
from boardgen.theme.art import icons
from boardgen.theme.art.artwork import Artwork, Drawing
from boardgen.theme.art.shapes import NOTHING, Shape, disc, filleted, mirrored, polygons, union
from boardgen.theme.words.nouns import nouns_of

LEAN, LOG_LEAN = math.radians(20), math.radians(30)
"""How far the table can tilt before a figure, or a block, falls over."""
THICKEST = 15.6
"""Of a figure, at the stock pitch."""
_THICKNESS = 8.0
_FIGURE, _ON_ARROWS, _IN_A_CROWD = (21.0, 28.0), (20.0, 27.0), (18.5, 24.5)
_CROWD = 12  # figures: more than this are made smaller, or they would be most of the kit's hours
_TRUNK_LENGTH, _TRUNK_RADIUS, _TRUNK_FLATS = 20.6, 7.6, 1.72
_BLOCK, _BLOCK_HEIGHT, _PRIZE = 21.0, 7.2, 13.0
_DISC = 20.6
_DIE_ICON = 14.5
_ACCENT = 0.4  # thick: enough to hide what is under it, and each layer of it costs a change of filament

# The roles that have a design of their own.
_KINDS = {"frog": PartKind.FROG, "stork": PartKind.STORK, "log": PartKind.LOG, "flower": PartKind.FLOWER}
_FIGURES = {"frog": _FIGURE, "stork": (21.0, 33.0)}
PRIZES = {"log": "flower"}
_NAMES = {"leap": "Leap Target", "start": "Start", "home": "Home"}

Design = tuple[Recipe, dict[str, Any]]
"""A part's recipe, and what else its form decides, such as its colours."""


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
    crowd = sum(table.stock[piece] for piece in table.pieces(Form.FIGURE))
    width, height = _FIGURES.get(figure.role, _IN_A_CROWD if crowd > _CROWD else _FIGURE)
    if _has_arrows(table):
        width, height = _ON_ARROWS
    return round(width * sizes.scale, 1), round(max(height * sizes.scale, min(height, _ON_ARROWS[1])), 1)


def block_height(sizes: Sizes, *, is_round: bool = True) -> float:
    body = (_TRUNK_FLATS * _TRUNK_RADIUS if is_round else _BLOCK_HEIGHT) * sizes.scale
    return round(5 * (max(body, sizes.depth + PROUD) + ENGRAVING)) / 5


def _has_arrows(table: Table) -> bool:
    return any(piece.arrows for piece in table.stock)


@dataclass(frozen=True)
class Pieces:
    table: Table
    sizes: Sizes
    art: Artwork
    filaments: Filaments
    has_changer: bool
    """Whether the printer changes filament by itself."""
    warnings: list[str]

    def plan(self, piece: Piece) -> Planned:
        """Any piece but a spinner, which is several parts."""
        designs = {
            Form.TILE: self._tile,
            Form.MARKER: self._tile,
            Form.FIGURE: self._figure,
            Form.DISC: self._disc,
            Form.TOKEN: self._token,
            Form.BLOCK: self._block,
            Form.DIE: self._die,
        }
        recipe, details = designs[piece.form](piece)
        details.setdefault("colours", (piece.colour,))
        return Planned(
            name_of(piece),
            _KINDS.get(piece.role, PartKind(piece.form)),
            self._description(piece),
            self.table.stock[piece],
            form=piece.form,
            job=jobs.of_piece(piece, self.table.theme, self.sizes.tile, recipe.bounds[4]),
            recipe=recipe,
            **details,
        )

    def pose(self, part: Planned, facing: Direction, *, flipped: bool = False) -> tuple[Matrix, float]:
        """How a piece stands on the middle of a space, and how high it then is."""
        _, length, height = part.size
        if part.stands_on_edge:
            # From corner to corner, it leaves all four arrows in view.
            turn = math.pi / 4 if _has_arrows(self.table) else 0
            return clockwise(turn) @ placed(0, height / 2) @ UPRIGHT, length
        return placed(0, 0, 0, facing) @ (turned_over(height) if flipped else placed(0, 0)), height

    def _description(self, piece: Piece) -> str:
        if piece.special:
            return f"Marker for {piece.special.name}" + (f", to {piece.leads_to}" if piece.leads_to else "")
        nouns = nouns_of(self.table.theme).words
        noun = nouns[piece.role].name if piece.role in nouns else piece.role.split(":", 1)[-1]
        if piece.form is Form.TILE:
            noun = _NAMES.get(piece.face, f"{piece.design or noun} tile")
        noun = noun[:1].upper() + noun[1:]
        return noun if (seat := owner_of(piece)) is None else f"{noun} for {self.table.seats[seat].name}"

    def _tile(self, piece: Piece) -> Design:
        slab = Slab(
            outline=self.art.tile_outline(piece, self.sizes.tile),
            height=self.sizes.tile_height,
            pictures=self.art.tile_face(piece, self.sizes.tile),
            foot_chamfer=joint.FOOT_CHAMFER,
        )
        return slab, self.filaments.engraved(piece.colour, slab.height)

    def _figure(self, piece: Piece) -> Design:
        """An outline that is printed flat, engraved on both sides, and just thick enough to stand."""
        if file := model_of(piece, self.table):
            return self._statue(piece, file)
        width, height = largest_figure(piece, self.table, self.sizes)
        drawing = self.art.figure(piece, height, width)
        steady = 2 * drawing.body.centroid.y * math.tan(LEAN) + 0.3
        least = _THICKNESS * self.sizes.scale * min(1, height / _ON_ARROWS[1])
        thickness = math.ceil(5 * min(max(least, steady), THICKEST * self.sizes.scale)) / 5
        slab = Slab(drawing.body, thickness, pictures=drawing.marks, underside=drawing.marks, underside_depth=ENGRAVING)
        if self._goes_with_its_tiles(piece, slab):
            return slab, self.filaments.engraved(piece.colour, self.sizes.tile_height)
        return slab, self._picked_out(piece.colour, slab.height, slab.pictures, slab.underside)

    def _goes_with_its_tiles(self, figure: Piece, slab: Slab) -> bool:
        """A lone figure is spared a plate by a back in its tiles' lower colour, unless that could be another seat's."""
        table = self.table
        has_tiles = figure.seat is not None and any(tile.seat == figure.seat for tile in table.pieces(Form.TILE))
        if self.has_changer or not has_tiles or table.stock[figure] > 1 or slab.height < 2.5 * self.sizes.tile_height:
            return False
        if any(token.colour.hex == figure.colour.hex for token in table.pieces(Form.TOKEN)):
            return False  # it can share their plate as it is
        back = showing_through(figure.colour, table.palette)
        return all(difference(back.hex, seat.colour.hex) >= DISTINCT for seat in table.seats)

    def _statue(self, piece: Piece, file: File) -> Design:
        from boardgen.media.printing.mesh_figure import mesh_figure

        notches = piece.seat + 1 if piece.seat is not None and self.table.theme.is_shared(piece.role, piece.seat) else 0
        figure = mesh_figure(file, *largest_figure(piece, self.table, self.sizes), LEAN, notches)
        if figure.is_frail:
            self.warnings.append(f"Some of {file.name} is thinner than {LEAST_WALL:g} mm, and may not print.")
        return Statue(figure.stl, figure.bounds), {"is_statue": True, "needs_supports": figure.needs_supports}

    def _disc(self, piece: Piece) -> Design:
        """One that is turned over has its back's picture underneath, and is half of its back's colour."""
        size, height = round(_DISC * self.sizes.scale, 1), self.sizes.tile_height
        outline = shapely.Point(0, 0).buffer(size / 2, quad_segs=12)
        underside = mirrored(self.art.disc_face(piece.back, size)) if piece.back else NOTHING
        face = self.art.disc_face(piece, size)
        slab = Slab(outline, height, pictures=face, underside=underside, underside_depth=ENGRAVING)
        if piece.back and piece.back.colour != piece.colour:
            return slab, self.filaments.swapped(piece.back.colour, piece.colour, height / 2)
        return slab, self._picked_out(piece.colour, slab.height, slab.pictures, slab.underside)

    def _token(self, piece: Piece) -> Design:
        drawing = self.art.drawing(piece.role, TOKEN)
        slab = Slab(drawing.body, self.sizes.tile_height, pictures=drawing.marks)
        return slab, self._picked_out(piece.colour, slab.height, slab.pictures, slab.underside)

    def _picked_out(self, colour: Colour, height: float, above: Shape, below: Shape = NOTHING) -> dict[str, Any]:
        """Where the printer can, the floor of each engraving is of a colour that shows."""
        if not self.has_changer:
            return {}
        lining, floor = showing_through(colour, self.table.palette), height - ENGRAVING
        front = Accent(above, floor - _ACCENT, floor, lining)
        back = Accent(below, ENGRAVING, ENGRAVING + _ACCENT, lining)
        return {"accents": tuple(accent for accent in (front, back) if not accent.area.is_empty)}

    def _die(self, piece: Piece) -> Design:
        sides = piece.sides * (CUBE_FACES // len(piece.sides))
        return Die(tuple(self.art.side_icon(side, _DIE_ICON) for side in sides)), {"solid_infill": True}

    def _block(self, piece: Piece) -> Design:
        """Its outline; or, if it holds a prize, that is raised on top and its own lines go underneath."""
        scale, prize = self.sizes.scale, PRIZES.get(piece.role)
        is_round = prize is not None and self.table.theme.is_stock(piece.role)
        height = block_height(self.sizes, is_round=is_round)
        if prize is None:
            drawing = self._in_a_pocket(piece.role)
            slab = Slab(drawing.body, height, pictures=drawing.marks)
            return slab, self._picked_out(piece.colour, slab.height, slab.pictures, slab.underside)
        recipe: Recipe
        if is_round:
            raised = self._prize(prize, height, (0, 0))
            recipe = Trunk(round(_TRUNK_LENGTH * scale, 2), round(_TRUNK_RADIUS * scale, 2), height, raised)
        else:
            drawing = self._in_a_pocket(piece.role)
            raised = self._prize(prize, height, drawing.body.centroid.coords[0])
            body = filleted(union(drawing.body, raised.convex_hull.buffer(0.9, quad_segs=3)), 0.5)
            outline, levels = shapely.Polygon(body.exterior).simplify(0.03), (Level(raised, height),)
            recipe = Slab(outline, height - ENGRAVING, levels, underside=drawing.marks, underside_depth=ENGRAVING)
        heart = union(*(shapely.Polygon(hole) for part in polygons(raised) for hole in part.interiors))
        colour = self.table.palette[prize]
        details = self.filaments.swapped(piece.colour, colour, height - ENGRAVING)
        return recipe, details | self._picked_out(colour, height, heart)

    def _in_a_pocket(self, role: str) -> Drawing:
        pocket, size = icons.tile_blank(self.sizes.tile), _BLOCK * self.sizes.scale
        while not pocket.contains((drawing := self.art.drawing(role, round(size, 1))).body):
            size *= 0.95
        return drawing

    def _prize(self, role: str, height: float, weight_at: tuple[float, float]) -> Shape:
        """Turned over, a block rests on its prize, and on four buds if that is too slight."""
        size = _PRIZE * self.sizes.scale
        picture = self.art.picture(role, round(size, 1))
        needed = 0.55 * height * math.tan(LOG_LEAN)
        if picture.convex_hull.contains(disc(*weight_at, needed)):
            return picture
        buds = (disc(0.4 * size * x, 0.4 * size * y, 1.1 * self.sizes.scale) for x in (-1, 1) for y in (-1, 1))
        return union(self.art.picture(role, round(0.7 * size, 1)), *buds)
