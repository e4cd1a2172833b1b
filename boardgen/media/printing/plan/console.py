"""An owned grid as a console: another game is played in its south-west corner, so that the coordinates agree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from boardgen.config.sections.theme import bundled_themes
from boardgen.core.board import Board, Cell, Direction, Terrain, name_cells, rectangle
from boardgen.core.colours import Colour
from boardgen.core.table import Form, Table
from boardgen.core.theme import STOCK_THEME
from boardgen.media.printing.part import Job, PartKind
from boardgen.media.printing.plan import jobs
from boardgen.media.printing.plan.board.modules import centre
from boardgen.media.printing.plan.owned import Owned, OwnedKit
from boardgen.media.printing.plan.planned import Planned, placed, turned_over
from boardgen.media.printing.plan.sizes import Sizes
from boardgen.media.printing.recipes import Slab
from boardgen.media.render.figure import readable_on
from boardgen.theme.art.artwork import Artwork
from boardgen.theme.art.icons import tile_blank
from boardgen.theme.art.shapes import Shape, turned, union
from boardgen.theme.resolving import files_in

PAPER_FILE = "inlays.pdf"
_SAND = Colour.parse("#F3DFB0")
_FENCE_PICTURE = 0.7  # of a tile
_MOST_OVERHANG = 4  # spaces; a board with more outside the grid gets a frame of its own


@dataclass(frozen=True)
class PaperInlay:
    """What a tile would show, to be cut from paper and laid in one pocket."""

    cell: Cell
    outline: Shape
    picture: Shape
    """As it lies, about the middle of the space."""
    ground: Colour

    @property
    def ink(self) -> Colour:
        return Colour.parse(readable_on(self.ground.hex))


@dataclass(frozen=True)
class Console:
    kit: OwnedKit
    """The one whose grid it is."""
    spaces: frozenset[Cell]
    """Those of that grid, and of any strips that are hooked on to it."""
    overhang: frozenset[Cell]
    """The game's spaces that lie on such strips."""

    @property
    def title(self) -> str:
        return self.kit.console or self.kit.title

    def as_table(self, table: Table) -> Table:
        """The game's table with the console for its board, and the pictures that its frame was printed with."""
        columns, rows = (max(cell[axis] for cell in self.spaces) + 1 for axis in (0, 1))
        board = Board.from_spaces(columns, rows, dict.fromkeys(self.spaces, Terrain.POND))
        pictures = {**files_in(bundled_themes()[STOCK_THEME]), **files_in(bundled_themes()[self.kit.theme])}
        emblems = tuple(pictures[role] for role in sorted(pictures) if role.startswith("emblem-"))
        return replace(table, board=board, theme=replace(table.theme, pictures=pictures, emblems=emblems))

    def fence(self, board: Board) -> list[Cell]:
        """The spare spaces that touch the game's. Covered, they show where it ends."""
        near = {other for cell in board.spaces for other in rectangle(cell.moved(-1, -1), cell.moved(1, 1))}
        return sorted(cell for cell in near & self.spaces if cell not in board)

    def to_json(self, paper: Sequence[PaperInlay]) -> dict[str, object]:
        return {"kit": self.title, "theme": self.kit.theme, "inlays": [str(inlay.cell) for inlay in paper]}

    def notes(self, board: Board, fence: Sequence[Planned], paper: Sequence[PaperInlay]) -> list[str]:
        """For the guide."""
        notes = [f"This game is played on the grid of {self.title}, from A1. Clear it, and keep it together."]
        if self.overhang:
            cells = name_cells(sorted(self.overhang))
            notes.append(f"{cells}: take off the borders that are not listed below, and hook on the strips of spaces.")
        if fence:
            cells = name_cells(self.fence(board))
            notes.append(f"To show where the board ends, lay {fence[0].quantity} spare tiles face down, on {cells}.")
        if paper:
            notes.append(f"Print {PAPER_FILE} on paper, and lay each of its inlays in the pocket that it names.")
        return notes


def console_for(table: Table, owned: Owned) -> Console | None:
    """The owned grid that needs least added to it and has least to spare, if the game goes on any."""
    wanted = frozenset(table.board.spaces)
    faces = {jobs.of_piece(piece, table.theme, 0, 0).face for piece in table.stock if piece.seat is not None}
    consoles = []
    for kit in owned.grids:
        grid = frozenset(cell for module in kit.modules for cell in module.cells("space"))
        shares_pieces = any(part.job.face in faces for part in kit.printed + kit.reused)
        if grid == wanted and shares_pieces and not kit.console:
            return None  # it is that kit's own game, which is added to in plastic
        spaces, overhang = grid.union(*_strips(kit, wanted - grid)), wanted - grid
        is_grown = grid < wanted
        if wanted <= spaces and len(overhang) <= _MOST_OVERHANG and not is_grown:
            consoles.append(Console(kit, spaces, overhang))
    return min(consoles, key=lambda console: (len(console.overhang), len(console.spaces)), default=None)


def _strips(kit: OwnedKit, overhang: frozenset[Cell]) -> Iterator[set[Cell]]:
    """A row of spaces along the whole of each module's side that the game overhangs, so that it meets the hooks."""
    for module in kit.modules:
        cells = module.cells("space")
        for side in (Direction.NORTH, Direction.EAST):
            strip = {cell.towards(side) for cell in cells} - cells
            if strip & overhang:
                yield strip


def in_paper(tile: Planned, cell: Cell, facing: Direction) -> PaperInlay:
    assert isinstance(tile.recipe, Slab)
    picture = union(tile.recipe.pictures, *(level.area for level in tile.recipe.levels))
    # White would be taken for the back of a tile in the fence.
    ground = _SAND if tile.colour.lightness > _SAND.lightness else tile.colour
    return PaperInlay(cell, tile.recipe.outline, turned(picture, -90 * facing), ground)


def tile_fence(cells: Sequence[Cell], owned: Owned) -> Planned | None:
    """Of the tiles that the game does not need, if there are enough."""
    sizes = owned.sizes
    job = Job("blank", {"width": sizes.tile, "height": sizes.tile_height})
    spare = [tile for tile in owned.parts(PartKind.TILE) if owned.fits(tile.job, job.fit)]
    if not 0 < len(cells) <= len(spare):
        return None
    face_down = turned_over(sizes.tile_height)
    part = Planned(
        "tile-spare",
        PartKind.TILE,
        "Spare tile, face down",
        len(cells),
        spare[0].colours[:1],
        placements=tuple(placed(*centre(cell, sizes.pitch), sizes.floor) @ face_down for cell in cells),
        form=Form.TILE,
        job=job,
        recipe=Slab(tile_blank(sizes.tile), sizes.tile_height),
    )
    return owned.use(part, spare)


def paper_fence(cells: Sequence[Cell], table: Table, sizes: Sizes, art: Artwork) -> list[PaperInlay]:
    """It looks like the bank."""
    ground, picture = table.palette["border"], art.picture("reed", round(_FENCE_PICTURE * sizes.tile, 1))
    return [PaperInlay(cell, tile_blank(sizes.tile), picture, ground) for cell in cells]
