"""A short print that tries the joint, the catches, a tile and the pivot, before a whole kit is started."""

from boardgen.core.board import Cell
from boardgen.media.printing.part import PartKind
from boardgen.media.printing.plan.board.modules import module
from boardgen.media.printing.plan.board.pattern import Pattern, corner, middle
from boardgen.media.printing.plan.planned import Planned
from boardgen.media.printing.plan.sizes import Sizes
from boardgen.media.printing.recipes import Pointer, Recipe, Slab, Spinner, pin
from boardgen.theme.art.shapes import disc

_PAD = 10.0
_SHORT_POINTER = 22.0


def trial_parts(kit: list[Planned], sizes: Sizes) -> list[Planned]:
    """Only what tries a part that is to be printed. They are all of one colour."""
    first = {part.kind: part for part in reversed(kit) if part.to_print}
    recipes: list[tuple[PartKind, str, int, Recipe]] = []
    if PartKind.GRID in first:
        pair = Pattern.of([("space", middle(Cell(0, 0))), ("space", middle(Cell(1, 0))), ("hook", corner(Cell(1, 1)))])
        recipes.append((PartKind.GRID, "Two spaces with the joint", 2, module(pair, sizes)))
    if PartKind.TILE in first:
        recipes.append((PartKind.TILE, "Tile", 1, first[PartKind.TILE].recipe))
    if PartKind.SPINNER in first:
        recipes.append((PartKind.SPINNER, "Middle of the dial", 1, Spinner(Slab(disc(0, 0, _PAD), sizes.face))))
        recipes.append((PartKind.PIVOT, "Pivot", 1, pin(sizes.face)))
        recipes.append((PartKind.POINTER, "Short pointer", 1, Pointer(_SHORT_POINTER)))
    colours = next((part.colours[:1] for part in kit if part.to_print), ())
    return [
        Planned(f"trial-{kind}", kind, words, count, colours, solid_infill=kind is PartKind.POINTER, recipe=recipe)
        for kind, words, count, recipe in recipes
    ]
