"""An owned grid as a console: another game is played in its south-west corner, so that the coordinates agree."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from boardgen.config.sections.theme import bundled_themes
from boardgen.core.board import Board, Cell, Direction, Terrain, name_cells, rectangle
from boardgen.core.colours import Colour
from boardgen.core.table import Form, Table
from boardgen.core.theme import STOCK_THEME
from boardgen.media.printing.part import Job, PartKind
from boardgen.media.printing.plan import jobs
from boardgen.media.printing.plan.board.cells import Group, Pattern, beyond
from boardgen.media.printing.plan.manifests import OwnedKit
from boardgen.media.printing.plan.owned import Owned
from boardgen.media.printing.plan.planned import Planned, Style, cell_of, facing_of, placed, turned_over
from boardgen.media.printing.recipes import Slab
from boardgen.theme.art.icons import tile_blank
from boardgen.theme.art.shapes import Shape, turned, union
from boardgen.theme.resolving import files_in

PAPER_FILE = "inlays.pdf"
_SAND = Colour.parse("#F3DFB0")
_FENCE_PICTURE = 0.7  # of a tile
_OPEN_SIDES = (Direction.NORTH, Direction.EAST)
_MOST_OVERHANG = 4  # spaces; a board with more outside the grid gets a frame of its own


class PaperInlay(NamedTuple):
    """What a tile would show, to be cut from paper and laid in one pocket."""

    cell: Cell
    outline: Shape
    picture: Shape
    """As it lies, about the middle of the space."""
    ground: Colour


@dataclass(frozen=True)
class Console:
    kit: OwnedKit
    """The one whose grid it is."""
    spaces: Group
    """Those of that grid, and of any strips that are hooked on to it."""
    overhang: Group
    """The game's spaces that lie on such strips."""

    def as_table(self, table: Table) -> Table:
        """The game's table with the console for its board, and the pictures that its frame was printed with."""
        columns, rows = (max(cell[axis] for cell in self.spaces) + 1 for axis in (0, 1))
        board = Board.from_spaces(columns, rows, dict.fromkeys(self.spaces, Terrain.POND))
        pictures = {**files_in(bundled_themes()[STOCK_THEME]), **files_in(bundled_themes()[self.kit.theme])}
        emblems = tuple(pictures[role] for role in sorted(pictures) if role.startswith("emblem-"))
        return replace(table, board=board, theme=replace(table.theme, pictures=pictures, emblems=emblems))

    def to_json(self, paper: Sequence[PaperInlay]) -> dict[str, object]:
        title = self.kit.console or self.kit.title
        return {"kit": title, "theme": self.kit.theme, "inlays": [str(inlay.cell) for inlay in paper]}

    def fenced(self, style: Style, owned: Owned, paper: list[PaperInlay]) -> tuple[list[Planned], list[str]]:
        """The spare tiles that show where the game ends, and the guide's notes. If they are too few, `paper` does."""
        board, sizes = style.table.board, style.sizes
        near = {other for cell in board.spaces for other in rectangle(cell.moved(-1, -1), cell.moved(1, 1))}
        cells, fence = sorted(cell for cell in near & self.spaces if cell not in board), []
        title = self.kit.console or self.kit.title
        notes = [f"This game is played on the grid of {title}, from A1. Clear it, and keep it together."]
        if self.overhang:
            names = name_cells(sorted(self.overhang))
            notes.append(f"{names}: take off the borders that are not listed below, and hook on the strips of spaces.")
        job, blank = Job("blank", {"width": sizes.tile, "height": sizes.tile_height}), tile_blank(sizes.tile)
        spare = [tile for tile in owned.parts(PartKind.TILE) if owned.fits(tile.job, job.fit)]
        if 0 < len(cells) <= len(spare):
            words, slab = "Spare tile, face down", Slab(blank, sizes.tile_height)
            part = Planned("tile-spare", PartKind.TILE, words, len(cells), spare[0].colours[:1], job=job, recipe=slab)
            places = [placed(*sizes.centre(cell), sizes.floor) @ turned_over(slab.height) for cell in cells]
            fence.append(owned.use(replace(part, placements=places, form=Form.TILE), spare))
            names = name_cells(cells)
            notes.append(f"To show where the board ends, lay {len(cells)} spare tiles face down, on {names}.")
        else:  # it looks like the bank
            picture = style.art.picture("reed", round(_FENCE_PICTURE * sizes.tile, 1))
            paper += [PaperInlay(cell, blank, picture, style.table.palette["border"]) for cell in cells]
        if paper:
            notes.append(f"Print {PAPER_FILE} on paper, and lay each of its inlays in the pocket that it names.")
        return fence, notes


def console_for(table: Table, owned: Owned) -> Console | None:
    """The owned grid that needs least added to it and has least to spare, if the game goes on any."""
    wanted = frozenset(table.board.spaces)
    faces = {jobs.of_piece(piece, table.theme, 0, 0).face for piece in table.stock if piece.seat is not None}
    consoles = []
    for kit in owned.grids:
        grid = frozenset(cell for module in kit.modules for cell in module.spaces)
        shares_pieces = any(part.job.face in faces for part in kit.printed + kit.reused)
        if grid == wanted and shares_pieces and not kit.console:
            return None  # it is that kit's own game, which is added to in plastic
        overhang, is_grown = wanted - grid, grid < wanted
        spaces = grid.union(*(_strip(module, side, overhang) for module in kit.modules for side in _OPEN_SIDES))
        if wanted <= spaces and len(overhang) <= _MOST_OVERHANG and not is_grown:
            consoles.append(Console(kit, spaces, overhang))
    return min(consoles, key=lambda console: (len(console.overhang), len(console.spaces)), default=None)


def _strip(module: Pattern, side: Direction, overhang: Group) -> set[Cell]:
    """The spaces that overhang one side of a module, and enough beside them to meet its hooks."""
    row = {cell.towards(side) for cell in module.spaces} - module.spaces
    ends = [*row & overhang, *(cell for hook in module.hooks.items() if hook[1] is side for cell in beyond(*hook))]
    return {cell for cell in row if min(ends) <= cell <= max(ends)} if row & overhang else set()


def in_paper(tile: Planned, pitch: float) -> list[PaperInlay]:
    slab = tile.recipe
    assert isinstance(slab, Slab)
    picture = union(slab.pictures, *(level.area for level in slab.levels))
    # White would be taken for the back of a tile in the fence.
    ground = _SAND if tile.colour.lightness > _SAND.lightness else tile.colour
    places = [(cell_of(placement, pitch), facing_of(placement)) for placement in tile.placements]
    return [PaperInlay(cell, slab.outline, turned(picture, -90 * facing), ground) for cell, facing in places]
