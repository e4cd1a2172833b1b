"""A Scene in the terminal. Pasted under `map: |`, the picture reads back as the same map."""

import math
from collections.abc import Sequence
from itertools import pairwise, zip_longest
from string import ascii_lowercase, ascii_uppercase
from typing import TYPE_CHECKING

from rich.cells import set_cell_size
from rich.text import Text

from boardgen.core.board import HOLE, Cell, name_runs
from boardgen.core.colours import Colour
from boardgen.core.rulebook import special_designs
from boardgen.core.table import Form, Piece, Placement, Scene, Table
from boardgen.theme.words.nouns import ROLES, nouns_of
from boardgen.theme.words.texts import sentence

if TYPE_CHECKING:
    from boardgen.theme.art.shapes import Shape

_BLOCK, _ABREAST = 25, 3  # to fit 80 columns
_MARKED, _SPECIAL, _NOBODYS = "!", "+", "*"
_GOAL_TILES = {"home": "Home"}
_HEADINGS = "→↗↑↖←↙↓↘"
_LIGHT = 0.5


def picture(table: Table) -> Text:
    """The title, the board and its key."""
    return Text("\n\n").join([Text(table.title, "bold"), draw(Scene(table)), key(table)])


def draw(scene: Scene) -> Text:
    """Each space is its character in a map, and then a mark for the topmost thing on it."""
    table, board = scene.table, scene.table.board
    looks = dict.fromkeys(board.spaces, ("", "cyan"))
    for track in table.tracks:
        for cell, onward in pairwise(track.cells):
            bearing = math.atan2(onward.row - cell.row, onward.column - cell.column)
            looks[cell] = _HEADINGS[round(bearing / (math.pi / 4)) % len(_HEADINGS)], "bold"
    for goal in table.goals:
        looks |= dict.fromkeys(goal.cells, _goal_look(table, goal.seats))
    for placement in table.placements:
        looks[placement.cell] = _look(_upper_side(placement))
    for highlight in scene.highlights:
        looks[highlight.cell] = looks.get(highlight.cell, ("",))[0] or _MARKED, "bold white on red"

    rows = [Text("    " + "  ".join(ascii_uppercase[: board.columns]), "dim")]
    for row, characters in zip(reversed(range(board.rows)), board.lines, strict=True):
        line = Text.assemble((f"{row + 1:>2}  ", "dim"))
        for column, character in enumerate(characters):
            mark, style = looks.get(Cell(column, row), ("", "dim"))
            line.append((character + mark).ljust(2), style).append(" ")
        line.rstrip()
        rows.append(line)
    return Text("\n", no_wrap=True, overflow="ignore").join(rows)


def key(table: Table) -> Text:
    """What the marks on the board stand for."""
    lines = [Text("   ".join(f"{character} {name}" for character, name in _characters(table).items()))]

    def add(look: tuple[str, str], macro: str, *values: object) -> None:
        lines.append(Text.assemble(look, " ", sentence("board.j2", macro, table.theme, *values)))

    placed: dict[Piece, list[Cell]] = {}
    for placement in table.placements:
        piece = _upper_side(placement)
        if _look(piece)[0] and not piece.special:
            placed.setdefault(piece, []).append(placement.cell)
    kinds = {piece.role for piece in placed if piece.seat is not None and piece.form is not Form.TILE}
    for piece in sorted(placed, key=lambda piece: (piece.seat is None, piece.seat, piece.form is Form.TILE)):
        noun = _GOAL_TILES.get(piece.role) or _noun(table, piece.role)
        add(_look(piece), "placed", table, piece, noun, placed[piece], len(kinds))
    for track in table.tracks:
        add((_HEADINGS[0], "bold"), "track", table, track.seats, name_runs(track.cells))
    for goal in table.goals:
        add(_goal_look(table, goal.seats), "goal", table, goal)
    for marker, special in special_designs(table).items():
        add(_look(marker), "special", special, table.theme.figure_role in ROLES)
    for seat in sorted(set(range(len(table.seats))) - {piece.seat for piece in placed}):
        add((str(seat + 1), _badge(table.seats[seat].colour)), "waiting", table.seats[seat])
    return Text("\n").join(lines)


def outlines(shapes: Sequence[tuple[str, "Shape"]]) -> Text:
    """Shapes in millimetres, side by side, each above its name."""
    blocks = [_block(name, shape) for name, shape in shapes]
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
    lines = ["".join(" ▄▀█"[pair] for pair in line) for line in 2 * dots[::2] + dots[1::2]]
    return [*lines, set_cell_size(name.center(_BLOCK), _BLOCK)]


def _characters(table: Table) -> dict[str, str]:
    """What each character of the map is called: by the tile or block that lies on every such space, if any does."""
    fixed = [placement for placement in table.placements if placement.piece.form in (Form.TILE, Form.BLOCK)]
    lying = {placement.cell: placement.piece.role for placement in fixed}
    bare = _noun(table, "pond") if table.theme.figure_role in ROLES else "space"  # in a game of one's own
    names = {}
    for terrain in sorted(set(table.board.spaces.values()), reverse=True):
        role, *others = {lying.get(cell) for cell in table.board.cells_of(terrain)}
        names[str(terrain)] = _noun(table, role) if role and not others else bare
    return names | ({HOLE: "no space"} if HOLE in str(table.board) else {})


def _noun(table: Table, role: str) -> str:
    return nouns_of(table.theme)[role] if role in ROLES else role.split(":", 1)[-1]


def _upper_side(placement: Placement) -> Piece:
    return placement.piece.back if placement.flipped and placement.piece.back else placement.piece


def _look(piece: Piece) -> tuple[str, str]:
    """Its mark, if it has one, and its style."""
    if piece.role in _GOAL_TILES:
        return ascii_lowercase[piece.seat or 0], _badge(piece.colour)
    if piece.form in (Form.TILE, Form.BLOCK):
        return "", "bold yellow" if piece.form is Form.BLOCK else f"bold {piece.colour.hex}"
    mark = _SPECIAL if piece.form is Form.MARKER else _NOBODYS if piece.seat is None else str(piece.seat + 1)
    return mark, _badge(piece.colour)


def _goal_look(table: Table, seats: Sequence[int]) -> tuple[str, str]:
    return ascii_lowercase[seats[0]], _badge(table.seats[seats[0]].colour) if len(seats) == 1 else "bold reverse"


def _badge(colour: Colour) -> str:
    return f"bold {'black' if colour.lightness > _LIGHT else 'white'} on {colour.hex}"
