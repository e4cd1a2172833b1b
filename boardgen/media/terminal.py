"""A Scene in the terminal. Pasted under `map: |`, the picture reads back as the same map."""

from string import ascii_lowercase, ascii_uppercase

from rich.text import Text

from boardgen.core.board import HOLE, Cell, Terrain, name_cells
from boardgen.core.colours import Colour
from boardgen.core.table import Kind, Piece, Scene, Table

_TERRAIN_STYLES = {Terrain.POND: "cyan", Terrain.LOG: "bold yellow"}
_MARKED = "!"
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
    present = set(table.board.spaces.values())
    terrains = [f"{terrain.value} {terrain.name.lower()}" for terrain in Terrain if terrain in present]
    if any(HOLE in line for line in table.board.lines):
        terrains.append(f"{HOLE} no space")
    lines = [Text("   ".join(terrains))]
    cells: dict[Piece, list[Cell]] = {}
    for placement in table.placements:
        if _mark(placement.piece):
            cells.setdefault(placement.piece, []).append(placement.cell)
    for piece in sorted(cells, key=lambda piece: (piece.seat is None, piece.seat, piece.kind is Kind.HOME)):
        name = "The stork" if piece.seat is None else table.seats[piece.seat].name
        what = f"{name}'s Home is" if piece.kind is Kind.HOME else f"{name} starts on"
        lines.append(Text.assemble((_mark(piece), _badge(piece.colour)), f" {what} {name_cells(cells[piece])}"))
    return Text("\n").join(lines)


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
    if piece.seat is None:
        return "*" if piece.kind is Kind.STORK else ""
    return {Kind.FROG: str(piece.seat + 1), Kind.HOME: ascii_lowercase[piece.seat]}.get(piece.kind, "")


def _badge(colour: Colour) -> str:
    return f"bold {'black' if colour.lightness > _LIGHT else 'white'} on {colour.hex}"
