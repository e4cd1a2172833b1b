"""Laying modules that the maker has on a new map, or joining them into one."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass

from boardgen.core.board import Cell, Direction
from boardgen.media.printing.plan.board.cells import Group, beyond, straight_edges
from boardgen.media.printing.plan.board.cutting import Tie
from boardgen.media.printing.plan.board.pattern import Pattern

_MOST_TRIES = 1500


@dataclass(frozen=True)
class Laid:
    cells: Group
    hooks: frozenset[tuple[Cell, Direction]]

    @classmethod
    def of(cls, pattern: Pattern) -> "Laid":
        cells, hooks = pattern.cells("space"), pattern.cells("hook")
        return cls(cells, frozenset(hook for hook in straight_edges(cells).items() if hook[0] in hooks))

    def moved(self, columns: int, rows: int) -> "Laid":
        hooks = frozenset((crossing.moved(columns, rows), side) for crossing, side in self.hooks)
        return Laid(frozenset(cell.moved(columns, rows) for cell in self.cells), hooks)


def arranged(spaces: Group, owned: Sequence[Pattern], before: Set[Laid]) -> list[Laid]:
    """As much of the map as a short search can cover. What is left over lies to the north and east."""
    left = Counter(owned)
    turns = {pattern: _turns(pattern) for pattern in left}
    order = sorted(spaces)
    most = min(len(spaces), sum(len(turns[pattern][0].cells) for pattern in owned))
    best: list[Laid] = []
    tries = 0

    def starting_at(cell: Cell) -> Iterator[tuple[Pattern, Laid]]:
        for pattern in +left:
            for turn in turns[pattern]:
                first = min(turn.cells)
                yield pattern, turn.moved(cell.column - first.column, cell.row - first.row)

    def strangeness(option: tuple[Pattern, Laid]) -> tuple[bool, int]:
        """Where it lay before, its borders still fit. Elsewhere, its plainest sides should face the bank."""
        _, module = option
        return module not in before, sum(spaces.isdisjoint(beyond(*hook)) for hook in module.hooks)

    def search(laid: list[Laid], start: int, free: Group) -> Iterator[list[Laid]]:
        nonlocal tries
        yield laid
        spare = sum(len(turns[pattern][0].cells) * count for pattern, count in left.items())
        for index in range(start, len(order)):
            reachable = _area(laid) + min(spare, sum(cell in free for cell in order[index:]))
            if tries > _MOST_TRIES or reachable <= _area(best):
                return
            for pattern, module in sorted(starting_at(order[index]) if order[index] in free else (), key=strangeness):
                if module.cells <= free and _mates([*laid, module], spaces):
                    tries += 1
                    left[pattern] -= 1
                    yield from search([*laid, module], index + 1, free - module.cells)
                    left[pattern] += 1

    for laid in search([], 0, spaces):
        best = max(best, laid, key=_area)
        if _area(best) == most:
            break
    return best


def joined(owned: Sequence[Pattern], rng: random.Random) -> Group:
    """A map of as many of these modules as will hook on to those before them. Longer seams are the likelier."""
    laid = [rng.choice(_turns(owned[0]))]
    spaces = laid[0].cells
    for pattern in owned[1:]:
        hooks = sorted(hook for module in laid for hook in module.hooks)
        seams = Counter(
            turn.moved(there.column - here.column, there.row - here.row)
            for turn in _turns(pattern)
            for here, side in sorted(turn.hooks)
            for there, other in hooks
            if other == side.turned(2)
        )
        if places := [
            place for place in seams if spaces.isdisjoint(place.cells) and _mates([*laid, place], spaces | place.cells)
        ]:
            laid += rng.choices(places, [seams[place] ** 2 for place in places])
            spaces |= laid[-1].cells
    return spaces


def ties_of(laid: Sequence[Laid], rest: Group) -> list[Tie]:
    """A hook needs a straight edge opposite, so no cut may end at one."""
    pairs = (beyond(crossing, side) for module in laid for crossing, side in sorted(module.hooks))
    return [pair for pair in pairs if rest.issuperset(pair)]


def _turns(pattern: Pattern) -> list[Laid]:
    return sorted({Laid.of(pattern.turned(way).at_origin()) for way in Direction}, key=_order)


def _order(module: Laid) -> tuple[object, ...]:
    return sorted(module.cells), sorted(module.hooks)


def _area(laid: Sequence[Laid]) -> int:
    return sum(len(module.cells) for module in laid)


def _mates(laid: Sequence[Laid], spaces: Group) -> bool:
    """Whether every hook meets another, or the bank, or spaces that are still free."""
    owners = {cell: module for module in laid for cell in module.cells}
    for crossing, side in (hook for module in laid for hook in module.hooks):
        left, right = beyond(crossing, side)
        other = owners.get(left)
        if (left in spaces) != (right in spaces) or other is not owners.get(right):
            return False
        if other and (crossing, side.turned(2)) not in other.hooks:
            return False
    return True
