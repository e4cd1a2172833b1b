"""The modules of a map, as patterns of `space`, `hook`, `claws` and `notches`: the maker's own first, and then new."""

import functools
import itertools
import random
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from boardgen.core.barriers import connected
from boardgen.core.board import Cell, Direction
from boardgen.media.printing.plan.board import cells
from boardgen.media.printing.plan.board.cells import Group, Pattern, beyond, middle, straight_edges, tied
from boardgen.media.printing.plan.board.cutting import Cutter, cut

_MOST_TRIES = 1500


class Modules(NamedTuple):
    """Each where it lies."""

    modules: list[Pattern]
    bridges: list[Pattern]
    """Blank parts, jointed like modules, that join a map's islands."""
    holds_together: bool
    """Without a border round it."""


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
        lacking = Counter(module.standard()[0] for module in option.modules) - Counter(owned)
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
    return Modules(patterns[: len(modules)], patterns[len(modules) :], len(wholes) == 1)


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
