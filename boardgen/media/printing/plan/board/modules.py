"""The modules of a map, as patterns of `space`, `hook`, `claws` and `notches`.

The maker's own are laid first. The rest is cut for the fewest plates, and only then into few and equal modules.
"""

import functools
import itertools
import math
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass

from boardgen.core.barriers import connected
from boardgen.core.board import Cell, Direction
from boardgen.media.printing.plan.board import cells
from boardgen.media.printing.plan.board.cells import Group, Pattern, beyond, middle, straight_edges, tied
from boardgen.media.printing.plan.sizes import BETWEEN_PARTS, Bed, Sizes

_SEAMS = 2  # the most that are allowed for across a plate
_EFFORT = 8000  # spaces times cuts tried
_COMPACT, _LEAST_SPACES = 165.0, 3.4  # the longest that a part is made for a box, in mm or else in spaces

Ties = tuple[tuple[Cell, Cell], ...]
"""Pairs of spaces that must be in one module."""
Modules = tuple[list[Pattern], list[Pattern], bool]
"""The modules; the blank bridges that join a map's islands; and whether they hold together without a border."""

_MOST_TRIES = 1500


@dataclass(frozen=True)
class Cutter:
    pitch: float
    tabs: float
    """What the joints add to a module's length."""
    bed: Bed
    """What the modules are printed on."""
    room: Bed
    """What each must fit."""

    @classmethod
    def of(cls, sizes: Sizes, bed: Bed, *, boxed: bool) -> "Cutter":
        room = bed
        if boxed:
            longest, (long, short) = max(_COMPACT, _LEAST_SPACES * sizes.pitch), bed.boxed.squarest
            room = Bed(((min(long, longest), min(short, longest)),), bed.height)
        return cls(sizes.pitch, 2 * sizes.joints.length, bed, room)

    def fits(self, spaces: Group) -> bool:
        return self.room.fits(*(count * self.pitch + self.tabs for count in cells.extent(spaces)))

    def plates(self, modules: Iterable[Group]) -> int:
        """Judged by nesting whole spaces, largest module first, which is quick enough to try on every cut."""
        lost = self.tabs + _SEAMS * (self.tabs + BETWEEN_PARTS)
        columns, rows = (max(0, int((side - lost) / self.pitch)) for side in self.bed.squarest)
        beds: list[int] = []
        for module in sorted(modules, key=len, reverse=True):
            places = _places(_orientations(module), columns, rows)
            for index, bed in enumerate(beds):
                if (place := next((bits for bits in places if not bits & bed), None)) is not None:
                    beds[index] |= place
                    break
            else:
                beds.append(places[0] if places else -1)
        return len(beds)


@functools.lru_cache(maxsize=64)
def cut(cutter: Cutter, spaces: Group, ties: Ties = ()) -> list[Group] | None:
    """None if the ties make a module too large."""
    if not spaces:
        return []

    @functools.cache
    def joined_area(first: Group, second: Group) -> float | None:
        return math.prod(cells.extent(first | second)) if cutter.fits(first | second) else None

    def rank(modules: list[Group]) -> tuple[int, ...]:
        slivers = sum(min(cells.extent(module)) == 1 for module in modules)
        designs = len(set(map(_orientations, modules)))
        return cutter.plates(modules), slivers, len(modules), designs, max(map(len, modules))

    starts = [tied(blocks, ties) for blocks in _blocks(cutter, spaces)]
    starts += [tied((frozenset([cell]) for cell in spaces), ties)] if ties else []
    options = [cells.merged(blocks, joined_area) for blocks in starts if all(map(cutter.fits, blocks))]
    return min(options, key=rank, default=None)


def _blocks(cutter: Cutter, spaces: Group) -> Iterator[list[Group]]:
    """The pieces that straight cuts leave, for each way to cut. The fewest and evenest come first."""
    left, bottom, right, top = cells.bounds(spaces)
    grids: set[tuple[tuple[int, ...], ...]] = set()
    for window in cutter.room.windows:
        longest = [max(1, int((side - cutter.tabs) / cutter.pitch + 1e-6)) for side in window]
        for columns, rows in itertools.permutations(longest):
            grids.update(itertools.product(_lines(left, right, columns), _lines(bottom, top, rows)))

    def evenness(grid: tuple[tuple[int, ...], ...]) -> tuple[object, ...]:
        widths = [[end - start for start, end in itertools.pairwise(lines)] for lines in grid]
        return math.prod(map(len, widths)), sum(max(parts) - min(parts) for parts in widths), grid

    @functools.cache
    def within(columns: tuple[int, int], rows: tuple[int, int]) -> list[Group]:
        return connected(spaces & {Cell(column, row) for column in range(*columns) for row in range(*rows)})

    for grid in sorted(grids, key=evenness)[: _EFFORT // len(spaces)]:
        yield [block for spans in itertools.product(*map(itertools.pairwise, grid)) for block in within(*spans)]


def _lines(start: int, end: int, longest: int) -> Iterator[tuple[int, ...]]:
    """Ways to cut a length, ends included: evenly, or into equal parts and a rest at either end."""
    length = end - start
    fewest = math.ceil(length / longest)
    for count in range(fewest, min(length, fewest + (fewest > 1)) + 1):
        yield tuple(start + math.ceil(length * index / count) for index in range(count + 1))
        for part in range(2, longest + 1):
            if 1 < (rest := length - part * (count - 1)) <= longest:
                yield *range(start, end - rest + 1, part), end
                yield start, *range(start + rest, end + 1, part)


@functools.lru_cache(maxsize=1024)
def _orientations(spaces: Group) -> frozenset[Group]:
    """Each way round, at the origin."""
    turns = set()
    for _ in Direction:
        left, _, _, top = cells.bounds(spaces)
        turns.add(spaces := frozenset(Cell(top - 1 - row, column - left) for column, row in spaces))
    return frozenset(turns)


@functools.lru_cache(maxsize=1024)
def _places(turns: frozenset[Group], columns: int, rows: int) -> list[int]:
    """Every way to lie on a bed, as a bit for each of the bed's spaces; those nearest its front come first."""
    places = set()
    for turn in turns:
        width, depth = cells.extent(turn)
        bits = sum(1 << cell.row * columns + cell.column for cell in turn)
        places |= {bits << y * columns + x for y in range(rows - depth + 1) for x in range(columns - width + 1)}
    return sorted(places, key=lambda bits: (bits & -bits, bits))


@functools.lru_cache(maxsize=16)
def modules_for(spaces: Group, cutter: Cutter, owned: tuple[Pattern, ...], before: frozenset[Pattern]) -> Modules:
    """With as many of the maker's own as will lie on the map. `before` is how they last lay."""
    bridges = cut(cutter, _causeways(spaces)) or []
    fresh = _jointed(cut(cutter, spaces) or [], bridges, [])
    if not owned:
        return fresh
    laid = _arranged(spaces, owned, before)
    while True:
        rest = spaces.difference(*(module.spaces for module in laid))
        # A hook needs a straight edge opposite, so no cut may end at one.
        opposite = (beyond(*hook) for module in laid for hook in module.hooks.items())
        if (new := cut(cutter, rest, tuple(filter(rest.issuperset, opposite)))) is not None:
            break
        laid.pop()

    def spaces_to_print(option: Modules) -> int:
        lacking = Counter(module.standard()[0] for module in option[0]) - Counter(owned)
        return sum(len(module.spaces) for module in lacking.elements())

    old = [module.spaces for module in laid]
    return min(fresh, _jointed(old + new, bridges, laid), _jointed(old + new, bridges, laid, old), key=spaces_to_print)


def _causeways(land: Group) -> Group:
    """Empty cells that join every island to the rest, each by its shortest way."""
    left, bottom, right, top = cells.bounds(land)
    added: set[Cell] = set()
    while len(islands := connected(land | added)) > 1:
        came_from = {cell: cell for cell in islands[0]}
        queue = sorted(islands[0])
        for cell in queue:
            if cell not in islands[0] and (cell in land or cell in added):
                break
            for other in cells.neighbours(cell):
                if other not in came_from and left <= other.column < right and bottom <= other.row < top:
                    came_from[other] = cell
                    queue.append(other)
        while (cell := came_from[cell]) not in islands[0]:
            added.add(cell)
    return frozenset(added)


def _jointed(modules: list[Group], bridges: list[Group], laid: list[Pattern], bare: Sequence[Group] = ()) -> Modules:
    """A seam has a hook at every crossing that is no module's corner. Those `laid` keep theirs; `bare` get no claws."""
    groups = modules + bridges
    owners = {cell: group for group in groups for cell in group}
    plain = {crossing for module in laid for crossing in straight_edges(module.spaces) if crossing not in module.hooks}
    for group in set(groups).difference(module.spaces for module in laid):
        plain.update(_plain_shore(group, owners.keys()))
    marks = {group: [("space", middle(cell)) for cell in group] for group in groups}
    joined = []
    for group in groups:
        for crossing, side in straight_edges(group).items():
            left, right = beyond(crossing, side)
            if owners.get(left) is owners.get(right) and crossing not in plain:
                marks[group].append(("hook", cells.corner(crossing)))
                joined += [(left, min(group))] if left in owners else []
    wholes = tied(groups, joined)
    used: set[tuple[Cell, Cell]] = set()
    clawed = {cell for cell, group in owners.items() if group not in bare}
    for cell, side in itertools.chain.from_iterable(map(cells.exposed, groups)):
        other = cell.towards(side)
        if clawed >= {cell, other} and not any(cell in whole and other in whole for whole in wholes):
            corners = set(itertools.product((cell, other), cells.crossings([cell]) & cells.crossings([other])))
            if used.isdisjoint(corners):
                used |= corners
                marks[owners[cell]].append(("claws", middle(cell, side)))
                marks[owners[other]].append(("notches", middle(cell, side)))
                wholes = tied(wholes, [(cell, other)])
    patterns = [Pattern.of(marks[group]) for group in groups]
    return patterns[: len(modules)], patterns[len(modules) :], len(wholes) == 1


def _plain_shore(group: Group, land: Set[Cell]) -> Iterator[Cell]:
    """A hook shows against the bank's colour, so only the middle of each outer side has one, or a pair."""
    for line in cells.straight_lines(edge for edge in straight_edges(group).items() if land.isdisjoint(beyond(*edge))):
        spare = (len(line) - 1) // 2
        yield from (crossing for crossing, _ in (*line[:spare], *line[len(line) - spare :]))


def _arranged(spaces: Group, owned: Sequence[Pattern], before: Set[Pattern]) -> list[Pattern]:
    """As much of the map as a short search can cover. What is left over lies to the north and east."""
    left, most = Counter(owned), _area(owned)
    turns = [(pattern, turn, min(turn.spaces)) for pattern in left for turn in _turns(pattern)]
    best: list[Pattern] = []
    tries = 0

    def strangeness(option: tuple[Pattern, Pattern]) -> tuple[bool, int]:
        """Where it lay before, its borders still fit. Elsewhere, its plainest sides should face the bank."""
        _, module = option
        return module not in before, sum(spaces.isdisjoint(beyond(*hook)) for hook in module.hooks.items())

    @functools.cache
    def starting_at(cell: Cell) -> list[tuple[Pattern, Pattern]]:
        moved = ((pattern, turn.moved(cell.column - x, cell.row - y)) for pattern, turn, (x, y) in turns)
        return sorted((option for option in moved if option[1].spaces <= spaces), key=strangeness)

    def search(laid: list[Pattern], free: list[Cell]) -> None:
        nonlocal best, tries
        best, still_free = max(best, laid, key=_area), set(free)
        for index, cell in enumerate(free):
            if tries > _MOST_TRIES or min(most, _area(laid) + len(free) - index) <= _area(best):
                return
            for pattern, module in starting_at(cell):
                if left[pattern] and module.spaces <= still_free and _mates([*laid, module], spaces):
                    tries += 1
                    left[pattern] -= 1
                    search([*laid, module], [other for other in free[index:] if other not in module.spaces])
                    left[pattern] += 1

    search([], sorted(spaces))
    return best


def joined(owned: Sequence[Pattern], rng: random.Random) -> Group:
    """A map of as many of these modules as will hook on to those before them. Longer seams are the likelier."""
    laid = [rng.choice(_turns(owned[0]))]
    spaces = laid[0].spaces
    for pattern in owned[1:]:
        hooks = sorted(hook for module in laid for hook in module.hooks.items())
        seams = Counter(
            turn.moved(there.column - here.column, there.row - here.row)
            for turn in _turns(pattern)
            for here, side in turn.hooks.items()
            for there, other in hooks
            if other == side.turned(2)
        )
        apart = (place for place in seams if spaces.isdisjoint(place.spaces))
        if places := [place for place in apart if _mates([*laid, place], spaces | place.spaces)]:
            laid += rng.choices(places, [seams[place] ** 2 for place in places])
            spaces |= laid[-1].spaces
    return spaces


def _turns(module: Pattern) -> list[Pattern]:
    turns = dict.fromkeys(module.turned(way).at_origin() for way in Direction)
    return sorted(turns, key=lambda turn: (sorted(turn.spaces), list(turn.hooks.items())))


def _area(modules: Sequence[Pattern]) -> int:
    return sum(len(module.spaces) for module in modules)


def _mates(laid: Sequence[Pattern], spaces: Group) -> bool:
    """Whether every hook meets another, or the bank, or spaces that are still free."""
    owners = {cell: module for module in laid for cell in module.spaces}
    for crossing, side in (hook for module in laid for hook in module.hooks.items()):
        left, right = beyond(crossing, side)
        other = owners.get(left)
        if (left in spaces) != (right in spaces) or other is not owners.get(right):
            return False
        if other and crossing not in other.hooks:
            return False
    return True
