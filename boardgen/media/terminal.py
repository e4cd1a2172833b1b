"""A Scene in the terminal. Pasted under `map: |`, the picture reads back as the same map."""

import math
from collections.abc import Sequence
from itertools import zip_longest
from string import ascii_lowercase, ascii_uppercase
from typing import TYPE_CHECKING

from rich.cells import set_cell_size
from rich.text import Text

from boardgen.core.board import HOLE, Cell, Terrain, name_cells
from boardgen.core.colours import Colour
from boardgen.core.table import Kind, Piece, Scene, Table
from boardgen.theme.words.nouns import nouns_of
from boardgen.theme.words.texts import sentence

if TYPE_CHECKING:
    from boardgen.theme.art.shapes import Shape

_BLOCK, _ABREAST = 25, 3  # to fit 80 columns
_TERRAIN_STYLES = {Terrain.POND: "cyan", Terrain.LOG: "bold yellow"}
_MARKED, _SPECIAL = "!", "+"
_LIGHT = 0.5


def picture(table: Table) -> Text:
    """The title, the board and its key."""
    return Text("\n\n").join([Text(table.title, "bold"), draw(Scene(table)), key(table)])


def draw(scene: Scene) -> Text:
    table = scene.table
    board = table.board
    standing = {placement.cell: placement.piece for placement in table.placements}
    highlighted = {highlight.cell for highlight in scene.highlights}
    letters = Text("    " + "  ".join(ascii_uppercase[: board.columns]), "dim")
    rows = [letters]
    for row in reversed(range(board.rows)):
        line = Text.assemble((f"{row + 1:>2}  ", "dim"))
        for cell in (Cell(column, row) for column in range(board.columns)):
            line.append_text(_space(board.spaces.get(cell), standing.get(cell), cell in highlighted))
        line.rstrip()
        rows.append(line)
    return Text("\n", no_wrap=True, overflow="ignore").join(rows)


def key(table: Table) -> Text:
    """What the marks on the board stand for."""
    present, nouns = set(table.board.spaces.values()), nouns_of(table.theme)
    terrains = [
        f"{terrain.value} {nouns.fill(f'[{terrain.name.lower()}]')}" for terrain in Terrain if terrain in present
    ]
    if any(HOLE in line for line in table.board.lines):
        terrains.append(f"{HOLE} no space")
    lines = [Text("   ".join(terrains))]
    cells: dict[Piece, list[Cell]] = {}
    for placement in table.placements:
        if _mark(placement.piece) and not placement.piece.special:
            cells.setdefault(placement.piece, []).append(placement.cell)
    for piece in sorted(cells, key=lambda piece: (piece.seat is None, piece.seat, piece.kind is Kind.HOME)):
        name = nouns.fill("The [stork]") if piece.seat is None else table.seats[piece.seat].name
        what = f"{name}'s Home is" if piece.kind is Kind.HOME else f"{name} starts on"
        lines.append(Text.assemble((_mark(piece), _badge(piece.colour)), f" {what} {name_cells(cells[piece])}"))
    for special in table.specials:
        colour = next(piece.colour for piece in table.stock if piece.special == special)
        lines.append(
            Text.assemble((_SPECIAL, _badge(colour)), " " + sentence("board.j2", "special", table.theme, special))
        )
    return Text("\n").join(lines)


def outlines(shapes: Sequence[tuple[str, "Shape"]]) -> Text:
    """Shapes in millimetres, side by side, each above its name."""
    blocks = [_block(*each) for each in shapes]
    rows = []
    for start in range(0, len(blocks), _ABREAST):
        lines = zip_longest(*(block[::-1] for block in blocks[start : start + _ABREAST]), fillvalue=" " * _BLOCK)
        rows.append("\n".join(" ".join(line).rstrip() for line in reversed(list(lines))))
    return Text("\n\n".join(rows), no_wrap=True, overflow="ignore")


def _block(name: str, shape: "Shape") -> list[str]:
    """Each character is two dots, one above the other."""
    import numpy as np
    import shapely

    left, bottom, right, top = shape.bounds
    dot = max(right - left, (top - bottom) / 1.5) / _BLOCK
    across = (left + right) / 2 + dot * (np.arange(_BLOCK) - (_BLOCK - 1) / 2)
    up = bottom + dot * (np.arange(2 * math.ceil((top - bottom) / dot / 2))[::-1] + 0.5)
    dots = shapely.contains_xy(shape, across, up[:, None])
    lines = ["".join(" ▄▀█"[each] for each in line) for line in 2 * dots[::2] + dots[1::2]]
    return [*lines, set_cell_size(name.center(_BLOCK), _BLOCK)]


def _space(terrain: Terrain | None, piece: Piece | None, highlighted: bool) -> Text:
    letter = terrain.value if terrain else HOLE
    mark = _mark(piece) if piece else ""
    if highlighted:
        style = "bold white on red"
    elif piece and mark:
        style = _badge(piece.colour)
    elif piece and piece.kind is Kind.GROUND:
        style = f"bold {piece.colour.hex}"
    else:
        style = _TERRAIN_STYLES.get(terrain, "") if terrain else "dim"
    return Text.assemble(((letter + (mark or _MARKED * highlighted)).ljust(2), style), " ")


def _mark(piece: Piece) -> str:
    if piece.special:
        return _SPECIAL
    if piece.seat is None:
        return "*" if piece.kind is Kind.STORK else ""
    return {Kind.FROG: str(piece.seat + 1), Kind.HOME: ascii_lowercase[piece.seat]}.get(piece.kind, "")


def _badge(colour: Colour) -> str:
    return f"bold {'black' if colour.lightness > _LIGHT else 'white'} on {colour.hex}"
