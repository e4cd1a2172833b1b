"""What a game knows of its own design: small changes for `tune`, first drafts for `invent`, advice for `check`."""

import copy
import random
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any

from boardgen.config.model import Layout
from boardgen.config.section import KeyPath
from boardgen.core.barriers import distance, some_cells
from boardgen.core.board import HOLE, Board, Cell, Direction, Terrain
from boardgen.games.findings import Criterion, race_criteria
from boardgen.theme.resolving import theme_of
from boardgen.theme.words.nouns import Nouns, nouns_of
from boardgen.theme.words.texts import sentence

Data = dict[str, Any]
"""A config as plain data."""
Symmetry = Callable[[Cell], Cell]

OUTLINE = "outline"
RULES = "rules"
SPACES = "spaces"
EACH = "*"
"""In a key's path, every item of a list."""

_SIZES = {"spinner": 1.4, "die": 1.4, RULES: 1.8, OUTLINE: 2.0}
"""To move a piece is 1; what alters the game's character is more."""
_SIZE_PER_STEP = 0.1
_LONGEST_BRIDGE = 6
_USUAL_MAX_TURNS = 1000


@dataclass(frozen=True)
class Change:
    """One edit that a maker could make by hand."""

    aspect: str
    """What `--keep` calls it."""
    text: str
    edits: Mapping[Any, Any] = field(hash=False)
    """A new character for a cell of the map, or a new value for a key's path.

    In a list, None removes an item, and an index past the end adds one.
    """
    cells: tuple[Cell, ...] = ()
    steps: float = 0
    """How much larger it is than the least change of its aspect, counted as spaces that a piece is moved."""

    @property
    def size(self) -> float:
        return _SIZES.get(self.aspect, 1.0) + _SIZE_PER_STEP * self.steps

    def clashes_with(self, other: "Change") -> bool:
        return not self.edits.keys().isdisjoint(other.edits)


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
    advice_file: str
    """Under `templates/text/`, with a macro named after each finding."""
    plain_cells: Callable[[Any], list[Cell]]
    """The spaces of a layout where a special space could lie or lead."""
    own_changes: Callable[[Any, list[Cell], Nouns], Iterable[Change]]
    """Given a layout and its plain cells: the changes besides those that any game allows."""
    draft: Callable[[Brief, random.Random], Data | None] | None
    """A config that fits the brief and may be a good game, or None if the attempt fails. Not every game has drafts."""
    criteria: Callable[[Any], list[Criterion]] = race_criteria
    """The findings that apply to a layout."""
    terms: Callable[[Any], Data] = lambda layout: {}
    """What the advice speaks of, besides the `layout`, the `rule` at fault and the seats."""
    cells_in_play: Callable[[Any], Iterable[Cell]] = lambda layout: layout.board.map.spaces
    """Those that would be wasted if no game used them."""
    patience: float = 1.0
    """The share of the usual budget of turns that `check` spends on a doubt."""

    def changes(self, layout: Layout) -> Iterator[Change]:
        """Every single change to a layout. Some may make it contradict itself; loading sorts those out."""
        plain, nouns, max_turns = self.plain_cells(layout), nouns_of(theme_of(layout)), layout.rules.max_turns
        yield from self.own_changes(layout, plain, nouns)
        yield from rule_changes(("rules", "max_turns"), max_turns, [max(0, _USUAL_MAX_TURNS - max_turns)])
        yield from _space_changes(layout, plain)
        if OUTLINE in self.aspects:
            yield from _outline_changes(layout.board.map, plain, nouns["pond"])

    def advice(self, layout: Layout, failed: Criterion, strongest: int, weakest: int) -> str:
        """What to try against a finding."""
        seats = {"ahead": layout.players[strongest].name, "behind": layout.players[weakest].name, "weakest": weakest}
        game = SimpleNamespace(layout=layout, rule=failed.rule, **seats, **self.terms(layout))
        return sentence(self.advice_file, failed.code.replace("-", "_"), theme_of(layout), game)


def changed(data: Data, board: Board, changes: Iterable[Change]) -> Data:
    """A copy of a layout's data, with the changes made."""
    data = copy.deepcopy(data)
    marks = [list(line) for line in reversed(board.lines)]
    lists: list[list[Any]] = []
    for place, value in (edit for change in changes for edit in change.edits.items()):
        if isinstance(place, Cell):
            marks[place.row][place.column] = value
            continue
        holder: Any = data
        for parent in place[:-1]:
            holder = holder[parent]
        if isinstance(holder, list):
            holder.extend([None] * (place[-1] + 1 - len(holder)))
            lists.append(holder)
        holder[place[-1]] = copy.deepcopy(value)
    for items in lists:
        items[:] = [item for item in items if item is not None]
    data["board"]["map"] = "".join("".join(row) + "\n" for row in reversed(marks))
    return data


def moving(aspect: str, what: str, path: KeyPath, origin: Cell, targets: Iterable[Cell]) -> Iterator[Change]:
    """Something whose cell is at this key, to each of the targets."""
    for target in targets:
        text = f"Move {what} from {origin} to {target}"
        yield Change(aspect, text, {path: str(target)}, (origin, target), distance(origin, target))


def recounting(aspect: str, text: str, path: KeyPath, old: int, new: int) -> Change:
    return Change(aspect, text, {path: new}, steps=min(abs(new - old), 5))


def rule_changes(path: KeyPath, value: int, steps: Iterable[int]) -> Iterator[Change]:
    """A rule's number, moved by each of the steps."""
    for new in (value + step for step in steps if step and value + step >= 0):
        yield recounting(RULES, f"Change {'.'.join(map(str, path))} from {value} to {new}", path, value, new)


def _space_changes(layout: Layout, plain: list[Cell]) -> Iterator[Change]:
    """Move a special space, or lead it elsewhere."""
    taken = {cell for space in layout.spaces for cell in space.cells}
    free = [cell for cell in plain if cell not in taken]
    for index, space in enumerate(layout.spaces):
        for place, origin in enumerate(space.cells):
            yield from moving(SPACES, space.name, ("spaces", index, "cells", place), origin, free)
        if isinstance(space.to, Cell):
            others = [cell for cell in free if cell != space.to]
            yield from moving(SPACES, f"the far end of {space.name}", ("spaces", index, "to"), space.to, others)


def _outline_changes(board: Board, spare: Iterable[Cell], water: str) -> Iterator[Change]:
    """Cut away a spare space, add one beside the board, or bridge a gap in a straight line."""
    for cell in spare:
        yield Change(OUTLINE, f"Cut away the space {cell}", {cell: HOLE}, (cell,))
    holes = set(board.holes)
    additions: dict[tuple[Cell, ...], None] = {}
    for cell in board.spaces:
        for way in Direction:
            gap: list[Cell] = []
            while len(gap) < _LONGEST_BRIDGE and (beyond := cell.towards(way, len(gap) + 1)) in holes:
                gap.append(beyond)
            if gap:
                additions[(gap[0],)] = None
                if cell.towards(way, len(gap) + 1) in board:
                    additions[tuple(sorted(gap))] = None
    for cells in additions:
        edits = dict.fromkeys(cells, Terrain.POND.value)
        yield Change(OUTLINE, f"Add {water} at {some_cells(cells)}", edits, cells, len(cells))


def mirrors(cells: Iterable[Cell]) -> tuple[Symmetry, Symmetry, Symmetry]:
    """A half turn, left for right, and top for bottom, about the middle of these cells."""
    columns, rows = (min(axis) + max(axis) for axis in zip(*cells, strict=True))
    return (
        lambda cell: Cell(columns - cell.column, rows - cell.row),
        lambda cell: Cell(columns - cell.column, cell.row),
        lambda cell: Cell(cell.column, rows - cell.row),
    )


def trimmed_rectangle(columns: int, rows: int, corner: int) -> list[Cell]:
    """A rectangle less a triangle of this many spaces a side at each corner."""
    return [
        Cell(column, row)
        for row in range(rows)
        for column in range(columns)
        if min(column, columns - 1 - column) + min(row, rows - 1 - row) >= corner
    ]
