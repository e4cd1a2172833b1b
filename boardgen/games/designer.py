"""What a game knows of its own design: small changes for `tune`, first drafts for `invent`, advice for `check`."""

import copy
import random
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any

from boardgen.config.model import Layout
from boardgen.config.section import KeyPath
from boardgen.core.barriers import distance, some_cells
from boardgen.core.board import HOLE, Board, Cell, Direction, Terrain
from boardgen.games.findings import Criterion
from boardgen.theme.resolving import theme_of
from boardgen.theme.words.texts import sentence

Data = dict[str, Any]
"""A config as plain data."""
Symmetry = Callable[[Cell], Cell]

OUTLINE = "outline"
RULES = "rules"
SPACES = "spaces"
EACH = "*"
"""In a key's path, every item of a list."""

# The sizes of changes. A piece moved or a face redrawn is about 1; what alters the game's character is more.
PIECE_SIZE = 1.0
SIZE_PER_SPACE = 0.1
FACE_SIZE = 1.4
RULE_SIZE = 1.8
OUTLINE_SIZE = 2.0

_LONGEST_BRIDGE = 6
_USUAL_MAX_TURNS = 1000


@dataclass(frozen=True)
class Change:
    """One edit that a maker could make by hand."""

    aspect: str
    """What `--keep` calls it."""
    text: str
    size: float
    cells: tuple[Cell, ...] = ()
    paint: tuple[tuple[Cell, str], ...] = ()
    """New characters for the map."""
    values: tuple[tuple[KeyPath, Any], ...] = ()
    """New values for keys. In a list, None removes an item, and an index past the end adds one."""

    def __hash__(self) -> int:
        return hash(self.text)

    def clashes_with(self, other: "Change") -> bool:
        mine = {place for place, _ in (*self.paint, *self.values)}
        return any(place in mine for place, _ in (*other.paint, *other.values))


@dataclass(frozen=True)
class Brief:
    """What a maker asks `invent` for."""

    players: int
    size: tuple[int, int] | None = None
    """Columns and rows, which a draft may trim at the corners."""
    outline: Board | None = None
    """Exactly the spaces to use."""
    most: Mapping[str, int] = field(default_factory=dict)
    """How many there are of a piece, by its face, where the maker's box sets a limit."""
    rules: Data = field(default_factory=dict)
    """Those that are to be kept."""


@dataclass(frozen=True)
class Designer:
    aspects: Mapping[str, tuple[KeyPath, ...]]
    """What `--keep` can name, each with the keys that `invent` then takes from the maker's config."""
    chance: str
    """The aspect that is the spinner or die."""
    plain_cells: Callable[[Any], list[Cell]]
    """The spaces of a layout where a special space could lie or lead."""
    changes: Callable[[Any], Iterable[Change]]
    """Every single change to a layout. Some may make it contradict itself; loading sorts those out."""
    draft: Callable[[Brief, random.Random], Data | None] | None
    """A config that fits the brief and may be a good game, or None if the attempt fails. Not every game has drafts."""
    criteria: Callable[[Any], list[Criterion]]
    """The findings that apply to a layout."""
    advice: Callable[[Any, Criterion, int, int], str]
    """What to try against a finding, given the layout, what it failed, and the strongest and weakest seats."""
    cells_in_play: Callable[[Any], Iterable[Cell]] = lambda layout: layout.board.map.spaces
    """Those that would be wasted if no game used them."""
    patience: float = 1.0
    """The share of the usual budget of turns that `check` spends on a doubt."""


def changed(data: Data, board: Board, changes: Iterable[Change]) -> Data:
    """A copy of a layout's data, with the changes made."""
    data = copy.deepcopy(data)
    marks = [list(line) for line in reversed(board.lines)]
    lists: list[list[Any]] = []
    for change in changes:
        for cell, mark in change.paint:
            marks[cell.row][cell.column] = mark
        for (*parents, key), value in change.values:
            holder: Any = data
            for parent in parents:
                holder = holder[parent]
            if isinstance(holder, list) and isinstance(key, int):
                holder.extend([None] * (key + 1 - len(holder)))
                lists.append(holder)
            holder[key] = value
    for items in lists:
        items[:] = [item for item in items if item is not None]
    data["board"]["map"] = "".join("".join(row) + "\n" for row in reversed(marks))
    return data


def with_kept(draft: Data, original: Data, paths: Iterable[KeyPath]) -> Data:
    """A copy of a draft, with the original's values at these keys."""

    def take(mine: Any, theirs: Any, path: KeyPath) -> None:
        key, *rest = path
        if key == EACH:
            for pair in zip(mine, theirs, strict=False):
                take(*pair, tuple(rest))
        elif rest:
            take(mine[key], theirs[key], tuple(rest))
        elif key in theirs:
            mine[key] = theirs[key]
        else:
            mine.pop(key, None)

    draft = copy.deepcopy(draft)
    for path in paths:
        take(draft, original, path)
    return draft


def moving(aspect: str, what: str, path: KeyPath, origin: Cell, target: Cell) -> Change:
    """For something whose cell is at this key."""
    text = f"Move {what} from {origin} to {target}"
    return Change(aspect, text, move_size(origin, target), (origin, target), values=((path, str(target)),))


def space_changes(layout: Layout, plain: Collection[Cell]) -> Iterator[Change]:
    """Move a special space, or lead it elsewhere."""
    taken = {cell for space in layout.spaces for cell in space.cells}
    for index, space in enumerate(layout.spaces):
        for cell in (cell for cell in plain if cell not in taken):
            for place, origin in enumerate(space.cells):
                yield moving(SPACES, space.name, ("spaces", index, "cells", place), origin, cell)
            if isinstance(space.to, Cell) and cell != space.to:
                yield moving(SPACES, f"the far end of {space.name}", ("spaces", index, "to"), space.to, cell)


def mirrors(cells: Iterable[Cell]) -> tuple[Symmetry, Symmetry, Symmetry]:
    """A half turn, left for right, and top for bottom, about the middle of these cells."""
    columns, rows = (min(axis) + max(axis) for axis in zip(*cells, strict=True))
    return (
        lambda cell: Cell(columns - cell.column, rows - cell.row),
        lambda cell: Cell(columns - cell.column, cell.row),
        lambda cell: Cell(cell.column, rows - cell.row),
    )


def scattered_spaces(like: Layout, plain: Sequence[Cell], rng: random.Random) -> list[Data] | None:
    """A layout's special spaces, on other cells. Pairs of them follow the board's symmetry, which is fair."""
    if len(plain) < sum(len(space.cells) + isinstance(space.to, Cell) for space in like.spaces):
        return None
    free = rng.sample(plain, len(plain))
    mirror = max(mirrors(plain), key=lambda flip: len(set(map(flip, plain)).intersection(plain)))
    spaces = like.to_data()["spaces"]
    for space, data in zip(like.spaces, spaces, strict=True):
        cells: list[Cell] = []
        while len(cells) < len(space.cells):
            opposite = mirror(cells[-1]) if len(cells) % 2 else None
            cells.append(free.pop(free.index(opposite) if opposite in free else -1))
        data["cells"] = list(map(str, cells))
        if isinstance(space.to, Cell):
            data["to"] = str(free.pop())
    return spaces


def advice_from(template: str, layout: Layout, failed: Criterion, strongest: int, weakest: int, **values: Any) -> str:
    """The macro that is named after a finding, in a file under `templates/text/`."""
    names = {"ahead": layout.players[strongest].name, "behind": layout.players[weakest].name}
    return sentence(template, failed.code.replace("-", "_"), theme_of(layout), SimpleNamespace(**names, **values))


def move_size(origin: Cell, target: Cell) -> float:
    return PIECE_SIZE + SIZE_PER_SPACE * distance(origin, target)


def number_changes(path: KeyPath, value: int, steps: Iterable[int], least: int = 0) -> Iterator[Change]:
    """A rule's number, moved by each of the steps."""
    key = ".".join(map(str, path))
    for step in steps:
        if step and value + step >= least:
            size = RULE_SIZE + SIZE_PER_SPACE * min(abs(step), 5)
            yield Change(RULES, f"Change {key} from {value} to {value + step}", size, values=((path, value + step),))


def turn_limit_changes(max_turns: int) -> Iterator[Change]:
    return number_changes(("rules", "max_turns"), max_turns, [max(0, _USUAL_MAX_TURNS - max_turns)])


def outline_changes(board: Board, spare: Iterable[Cell], water: str) -> Iterator[Change]:
    """Cut away a spare space, add one beside the board, or bridge a gap in a straight line."""
    for cell in spare:
        yield Change(OUTLINE, f"Cut away the space {cell}", OUTLINE_SIZE, (cell,), paint=((cell, HOLE),))
    additions: dict[tuple[Cell, ...], None] = {}
    for cell in board.spaces:
        for way in Direction:
            gap: list[Cell] = []
            while len(gap) < _LONGEST_BRIDGE and _is_hole(board, beyond := cell.towards(way, len(gap) + 1)):
                gap.append(beyond)
            if gap:
                additions[(gap[0],)] = None
                if cell.towards(way, len(gap) + 1) in board:
                    additions[tuple(sorted(gap))] = None
    for cells in additions:
        size = OUTLINE_SIZE + SIZE_PER_SPACE * len(cells)
        paint = tuple((cell, Terrain.POND.value) for cell in cells)
        yield Change(OUTLINE, f"Add {water} at {some_cells(cells)}", size, cells, paint)


def _is_hole(board: Board, cell: Cell) -> bool:
    return 0 <= cell.column < board.columns and 0 <= cell.row < board.rows and cell not in board


def trimmed_rectangle(columns: int, rows: int, corner: int) -> list[Cell]:
    """A rectangle less a triangle of this many spaces a side at each corner."""
    return [
        Cell(column, row)
        for row in range(rows)
        for column in range(columns)
        if min(column, columns - 1 - column) + min(row, rows - 1 - row) >= corner
    ]


def drawn(columns: int, rows: int, spaces: Mapping[Cell, Terrain]) -> str:
    return str(Board.from_spaces(columns, rows, spaces))
