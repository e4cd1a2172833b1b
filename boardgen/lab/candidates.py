"""The layouts that a search tries, each a few changes away from an original."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest

from boardgen.config.model import Layout
from boardgen.config.section import KeyPath
from boardgen.core.board import Cell
from boardgen.core.errors import ConfigError
from boardgen.core.findings import Finding
from boardgen.games import game_of
from boardgen.games.designer import Change, changed
from boardgen.games.findings import Criterion
from boardgen.games.loading import from_data
from boardgen.lab.owned import OwnedKits
from boardgen.playtest.arena import Series
from boardgen.playtest.judge import criteria_of

COST_OF_A_CANDIDATE = 0.5
"""In games of a budget, to load it and prove its routes."""
_PREFERENCE_FOR_SMALL = 6
"""A change is drawn with a weight of its size to the minus this power."""


@dataclass(eq=False)
class Candidate:
    layout: Layout
    changes: tuple[Change, ...] = ()
    owned: OwnedKits | None = None
    excused: Collection[KeyPath] = ()
    """The rules that may go unused."""
    played: dict[tuple[str, str | None], Series] = field(default_factory=dict)
    """By bot and rival."""
    tried: bool = False
    """Whether it has had its one chance on fresh seeds."""

    @cached_property
    def disproofs(self) -> list[Finding]:
        """What rules it out with no game played."""
        return game_of(self.layout).prove(self.layout) + (self.owned.shortages(self.layout) if self.owned else [])

    @cached_property
    def pieces(self) -> set[tuple[str, Cell]]:
        return {(placed.piece.face, placed.cell) for placed in game_of(self.layout).table(self.layout).placements}

    @property
    def criteria(self) -> list[Criterion]:
        return [criterion for criterion in criteria_of(self.layout) if criterion.rule not in self.excused]


class Neighbourhood:
    """Every way of changing one original in the given aspects. No set of changes is made twice."""

    def __init__(self, original: Candidate, aspects: Collection[str], rng: random.Random) -> None:
        layout = original.layout
        self._original, self._data, self._rng = original, layout.to_data(), rng
        self._by_aspect: dict[str, list[Change]] = defaultdict(list)
        for change in dict.fromkeys(game_of(layout).designer().changes(layout)):
            if change.aspect in aspects:
                self._by_aspect[change.aspect].append(change)
        self._made: dict[frozenset[Change], Candidate | None] = {frozenset(): original}

    def make(self, changes: Sequence[Change]) -> Candidate | None:
        """None where the changes make the config contradict itself or pass a limit."""
        key = frozenset(changes)
        if key not in self._made:
            self._made[key] = None
            with suppress(ConfigError):
                layout = from_data(changed(self._data, self._original.layout.board.map, changes))
                self._made[key] = Candidate(layout, tuple(changes), self._original.owned, self._original.excused)
        return self._made[key]

    def one_more(self, changes: Sequence[Change], near: Collection[Cell] = ()) -> Iterator[Candidate]:
        """New candidates with these changes and one more: small ones sooner, and those at `near` soonest."""
        queues = [sorted(offers, key=lambda offer: self._lot(offer, near)) for offers in self._by_aspect.values()]
        for offers in zip_longest(*queues):
            for offer in offers:
                if offer is None or any(offer.clashes_with(change) for change in changes):
                    continue
                if frozenset((*changes, offer)) not in self._made and (candidate := self.make((*changes, offer))):
                    yield candidate

    def _lot(self, change: Change, near: Collection[Cell]) -> tuple[bool, float]:
        far = not any(cell in near for cell in change.cells)
        return far, self._rng.expovariate(1) * change.size**_PREFERENCE_FOR_SMALL
