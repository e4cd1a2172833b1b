"""The pieces that are played with."""

import math
from dataclasses import dataclass
from typing import Any

import shapely

from boardgen.core.board import Direction
from boardgen.core.colours import DISTINCT, difference, showing_through
from boardgen.core.table import CUBE_FACES, TILE_KINDS, Kind, Piece, Table
from boardgen.core.theme import MESH_SUFFIXES, File
from boardgen.media.printing import joint, recipes
from boardgen.media.printing.part import Matrix, PartKind
from boardgen.media.printing.plan import purposes
from boardgen.media.printing.plan.planned import UPRIGHT, Filaments, Planned, clockwise, placed, turned_over
from boardgen.media.printing.plan.sizes import FLOWER, PROUD, Sizes
from boardgen.media.printing.recipes import Level, Slab, Statue, Trunk
from boardgen.media.printing.standards import ENGRAVING, LEAST_WALL
from boardgen.theme.art import icons
from boardgen.theme.art.artwork import Artwork
from boardgen.theme.art.shapes import Shape, disc, filleted, union
from boardgen.theme.words.nouns import nouns_of

LEAN, LOG_LEAN = math.radians(20), math.radians(30)
"""How far the table can tilt before a figure, or a log, falls over."""
THICKEST = 15.6
"""Of a figure, at the stock pitch."""
_THICKNESS = 8.0
_FIGURES = {Kind.FROG: (21.0, 28.0), Kind.STORK: (21.0, 33.0)}
_ON_ARROWS = (20.0, 27.0)
_TRUNK_LENGTH, _TRUNK_RADIUS, _TRUNK_FLATS = 20.6, 7.6, 1.72
_BLOCK, _BLOCK_HEIGHT, _PRIZE = 21.0, 7.2, 13.0
_DIE_ICON = 14.5
_TILE_NAMES = {"leap": "Leap Target", "start": "Start", "home": "Home"}


def is_spinner(piece: Piece) -> bool:
    return bool(piece.sides) and not piece.is_cube


def model_of(figure: Piece, table: Table) -> File | None:
    """The maker's 3D model, if a figure is not made from a picture."""
    file = table.theme.pictures[figure.face] if figure.seat is None else table.theme.figures[figure.seat]
    return file if file.suffix in MESH_SUFFIXES else None


def figure_size(kind: Kind, sizes: Sizes, *, on_arrows: bool = False) -> tuple[float, float]:
    """The most width and height. A child's fingers set the least, whatever the pitch."""
    width, height = _ON_ARROWS if on_arrows and kind is Kind.FROG else _FIGURES[kind]
    return round(width * sizes.scale, 1), round(max(height * sizes.scale, _ON_ARROWS[1]), 1)


def log_height(sizes: Sizes, *, is_round: bool = True) -> float:
    body = (_TRUNK_FLATS * _TRUNK_RADIUS if is_round else _BLOCK_HEIGHT) * sizes.scale
    return round(5 * (max(body, sizes.depth + PROUD) + ENGRAVING)) / 5


@dataclass(frozen=True)
class Pieces:
    table: Table
    sizes: Sizes
    art: Artwork
    filaments: Filaments
    few_spools: bool
    """Whether a swap for the flowers on the logs would be one too many."""
    warnings: list[str]

    @property
    def on_arrows(self) -> bool:
        return any(piece.arrows for piece in self.table.stock)

    def plan(self, piece: Piece) -> Planned:
        sizes, table, nouns = self.sizes, self.table, nouns_of(self.table.theme)
        name, details = piece.name, dict[str, Any](colours=(piece.colour,))
        recipe: recipes.Recipe
        if piece.kind in TILE_KINDS:
            name = name if piece.special else f"tile-{name}"
            recipe, details = self.tile(piece), self.filaments.engraved(piece.colour, sizes.tile_height)
        elif piece.kind is Kind.LOG:
            recipe = self._trunk() if table.theme.is_stock("log") else self._block()
            top = piece.colour if self.few_spools else table.palette["flower"]
            details = self.filaments.swapped(piece.colour, top, recipe.bounds[4] - ENGRAVING)
        elif piece.kind is Kind.FLOWER:
            drawing = self.art.drawing("flower", FLOWER)
            recipe = Slab(drawing.body, sizes.tile_height, pictures=drawing.marks)
        elif piece.kind in _FIGURES and (file := model_of(piece, table)):
            recipe, details["needs_supports"] = self._statue(piece, file)
            details["is_statue"] = True
        elif piece.kind in _FIGURES:
            recipe = self._figure(piece)
            if self._goes_with_its_tiles(piece, recipe):
                details = self.filaments.engraved(piece.colour, sizes.tile_height)
        else:
            sides = piece.sides * (CUBE_FACES // len(piece.sides))
            recipe = recipes.Die(tuple(self.art.side_icon(side, _DIE_ICON) for side in sides))
            details["solid_infill"] = True
        kind = PartKind.TILE if piece.kind in TILE_KINDS and not piece.special else PartKind(piece.kind.value)
        purpose = purposes.of_piece(piece, table.theme, sizes.tile, recipe.bounds[4])
        description = nouns.fill(_description(piece)) if not piece.special else _marker_description(piece)
        if piece.seat is not None:
            description += f" for {table.seats[piece.seat].name}"
        return Planned(name, kind, description, table.stock[piece], recipe=recipe, purpose=purpose, **details)

    def pose(self, part: Planned, facing: Direction, *, flipped: bool) -> tuple[Matrix, float]:
        """How a piece stands on the middle of a space, and how high it then is."""
        _, length, height = part.size
        if part.stands_on_edge:
            # From corner to corner, it leaves all four arrows in view.
            return clockwise(math.pi / 4 * self.on_arrows) @ placed(0, height / 2) @ UPRIGHT, length
        return placed(0, 0, 0, facing) @ (turned_over(height) if flipped else placed(0, 0)), height

    def tile(self, piece: Piece) -> Slab:
        return Slab(
            outline=icons.tile_blank(self.sizes.tile, notched=icons.has_entry(piece)),
            height=self.sizes.tile_height,
            pictures=self.art.tile_face(piece, self.sizes.tile),
            foot_chamfer=joint.FOOT_CHAMFER,
        )

    def _goes_with_its_tiles(self, figure: Piece, recipe: Slab) -> bool:
        """A lone figure is spared a plate by a back in its tiles' lower colour, unless that could be another seat's."""
        table = self.table
        if figure.seat is None or table.stock[figure] > 1 or recipe.height < 2.5 * self.sizes.tile_height:
            return False
        plain = table.pieces(Kind.FLOWER, Kind.STORK, *[Kind.LOG] * self.few_spools)
        if any(each.colour.hex == figure.colour.hex for each in plain):  # whose plate it can share as it is
            return False
        back = showing_through(figure.colour, table.palette)
        return all(difference(back.hex, seat.colour.hex) >= DISTINCT for seat in table.seats)

    def _figure(self, piece: Piece) -> Slab:
        """An outline that is printed flat, engraved on both sides, and just thick enough to stand."""
        width, height = figure_size(piece.kind, self.sizes, on_arrows=self.on_arrows)
        drawing = self.art.figure(piece, height, width)
        steady = 2 * drawing.body.centroid.y * math.tan(LEAN) + 0.3
        thickness = min(max(_THICKNESS * self.sizes.scale, steady), THICKEST * self.sizes.scale)
        marks = drawing.marks
        return Slab(drawing.body, math.ceil(5 * thickness) / 5, pictures=marks, underside=marks, underside_depth=0.6)

    def _statue(self, piece: Piece, file: File) -> tuple[Statue, bool]:
        """And whether it needs supports."""
        from boardgen.media.printing.mesh_figure import mesh_figure

        notches = piece.seat + 1 if piece.seat is not None and self.table.theme.figures.count(file) > 1 else 0
        figure = mesh_figure(file, *figure_size(piece.kind, self.sizes, on_arrows=self.on_arrows), LEAN, notches)
        if figure.is_frail:
            self.warnings.append(f"Some of {file.name} is thinner than {LEAST_WALL:g} mm, and may not print.")
        return Statue(figure.stl, figure.bounds), figure.needs_supports

    def _prize(self, height: float, weight_at: tuple[float, float] = (0, 0)) -> Shape:
        """The flower that a log shows. Turned over, the log rests on it, and on four buds if it is too slight."""
        scale = self.sizes.scale
        flower = self.art.picture("flower", round(_PRIZE * scale, 1))
        needed = 0.55 * height * math.tan(LOG_LEAN)
        if flower.convex_hull.contains(disc(*weight_at, needed)):
            return flower
        reach = 0.4 * _PRIZE * scale
        buds = (disc(x * reach, y * reach, 1.1 * scale) for x in (-1, 1) for y in (-1, 1))
        return union(self.art.picture("flower", round(0.7 * _PRIZE * scale, 1)), *buds)

    def _trunk(self) -> Trunk:
        scale, height = self.sizes.scale, log_height(self.sizes)
        return Trunk(round(_TRUNK_LENGTH * scale, 2), round(_TRUNK_RADIUS * scale, 2), height, self._prize(height))

    def _block(self) -> Slab:
        """Any other theme's log: its outline, with the flower raised on top and its own lines underneath."""
        height, size = log_height(self.sizes, is_round=False), _BLOCK * self.sizes.scale
        pocket = icons.tile_blank(self.sizes.tile)
        while not pocket.contains((drawing := self.art.drawing("log", round(size, 1))).body):
            size *= 0.95
        prize = self._prize(height, (drawing.body.centroid.x, drawing.body.centroid.y))
        body = filleted(union(drawing.body, prize.convex_hull.buffer(0.9, quad_segs=3)), 0.5)
        outline = shapely.Polygon(body.exterior).simplify(0.03)
        return Slab(outline, height - ENGRAVING, (Level(prize, height),), underside=drawing.marks, underside_depth=0.6)


def _description(piece: Piece) -> str:
    """With each role in brackets, for the theme to name."""
    if piece.kind is Kind.GROUND:
        return f"[{piece.face.capitalize()}] tile"
    if piece.kind in TILE_KINDS:
        return _TILE_NAMES.get(piece.face, f"{piece.face.capitalize()} tile")
    return "Die" if piece.sides else f"[{piece.face.capitalize()}]"


def _marker_description(piece: Piece) -> str:
    assert piece.special
    return f"Marker for {piece.special.name}" + (f", to {piece.leads_to}" if piece.leads_to else "")
