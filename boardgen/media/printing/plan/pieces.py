"""The pieces that are played with."""

from collections.abc import Sequence
from typing import Any

from boardgen.core.table import CUBE_FACES, TILE_KINDS, Kind, Piece, Table
from boardgen.media.printing import joint, recipes
from boardgen.media.printing.part import Matrix, PartKind
from boardgen.media.printing.plan.planned import Filaments, Planned
from boardgen.media.printing.plan.sizes import Sizes
from boardgen.theme.art import icons
from boardgen.theme.art.shapes import ring

_DIE_ICON = 14.5
_TILE_NAMES = {"leap": "Leap Target", "start": "Start", "home": "Home"}


def is_spinner(piece: Piece) -> bool:
    return bool(piece.sides) and not piece.is_cube


def tile(piece: Piece, sizes: Sizes) -> recipes.Slab:
    return recipes.Slab(
        outline=icons.tile_blank(sizes.tile, notched=icons.has_entry(piece)),
        height=sizes.tile_height,
        pictures=icons.tile_face(piece, sizes.tile),
        foot_chamfer=joint.FOOT_CHAMFER,
    )


def flower(sizes: Sizes) -> recipes.Slab:
    outline = icons.flower(sizes.flower, centre=False)
    return recipes.Slab(outline, sizes.flower_height, pictures=ring(1.6, 2.8).simplify(0.03))


def die(piece: Piece) -> recipes.Die:
    sides = piece.sides * (CUBE_FACES // len(piece.sides))
    return recipes.Die(tuple(icons.side_icon(side, _DIE_ICON) for side in sides))


def plan_piece(piece: Piece, table: Table, sizes: Sizes, filaments: Filaments, placements: Sequence[Matrix]) -> Planned:
    name, description = piece.name, piece.face.capitalize()
    details: dict[str, Any] = {"colours": (piece.colour,)}
    recipe: recipes.Recipe
    if piece.kind in TILE_KINDS:
        name, description = f"tile-{name}", _TILE_NAMES.get(piece.face, f"{description} tile")
        recipe, details = tile(piece, sizes), filaments.engraved(piece.colour, sizes.tile_height)
    elif piece.kind is Kind.LOG:
        recipe, details = sizes.log, filaments.engraved(table.palette["flower"], sizes.log.height, piece.colour)
    elif piece.kind is Kind.FLOWER:
        recipe = flower(sizes)
    elif piece.kind is Kind.FROG:
        recipe = recipes.Frog(sizes.frog_scale, piece.seat or 0)
    elif piece.kind is Kind.STORK:
        recipe = recipes.Stork(sizes.stork_scale)
    else:
        recipe, details = die(piece), details | {"solid_infill": True}
    if piece.seat is not None:
        description += f" for {table.seats[piece.seat].name}"
    kind = PartKind.TILE if piece.kind in TILE_KINDS else PartKind(piece.kind.value)
    return Planned(name, kind, description, table.stock[piece], placements=tuple(placements), recipe=recipe, **details)
