"""Gives players, tiles, tokens and markers the colours that a maker has most of, and keeps them distinct."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations, permutations

from boardgen.media.lego.colours import COLOURS, GREYS, LegoColour, alike, difference
from boardgen.media.lego.draft import Draft
from boardgen.media.lego.model import Brick
from boardgen.media.lego.owned.fitting import Need, Picker
from boardgen.media.lego.owned.tub import Tub
from boardgen.media.lego.scheme import Scheme

# How many parts a change must save. Between equal savings, the nearer colour wins.
_WORTH_OF_A_COLOUR = 0.5
_WORTH_OF_A_PLAYER_S_COLOUR = 2.5
_PER_DIFFERENCE = 0.004

Colouring = dict[str, LegoColour]


def colours_for(draft: Draft, scheme: Scheme, owned: Tub, fixed_seats: Collection[int]) -> Colouring:
    """A colour for every role that has a meaning; none if those that were designed suit the tub best."""
    search = _Search(draft, scheme, owned, fixed_seats)
    chosen = dict(search.designed)
    while change := search.best_change(chosen):
        chosen |= change
    # Those that stay are named too, or the scheme would pick them afresh round the others.
    return chosen if chosen != search.designed else {}


class _Search:
    def __init__(self, draft: Draft, scheme: Scheme, owned: Tub, fixed_seats: Collection[int]) -> None:
        self.designed = {colour.role: colour.as_("") for group in scheme.distinct for colour in group}
        self._scheme, self._owned = scheme, owned
        self._players = [colour.role for colour in scheme.families]
        fixed = scheme.named | {self._players[seat] for seat in fixed_seats}
        self._roles = [role for role in self.designed if role not in fixed]
        self._rivals: dict[str, set[str]] = defaultdict(set)
        for group in scheme.distinct:
            for one, other in permutations(group, 2):
                self._rivals[one.role].add(other.role)
        self._bricks: dict[str, list[Brick]] = defaultdict(list)
        for brick in draft.bricks:
            self._bricks[brick.colour.role].append(brick)
        self._cost = cache(self._parts_to_buy)

    def best_change(self, now: Colouring) -> Colouring:
        best, most = {}, _PER_DIFFERENCE
        for change in self._changes(now):
            if self._is_readable(now | change, change):
                saving = sum(self._cost(role, now[role]) - self._cost(role, change[role]) for role in change)
                if saving > most:
                    best, most = change, saving
        return best

    def _changes(self, now: Colouring) -> Iterator[Colouring]:
        """One role in another colour, or two roles' colours exchanged."""
        offered = [colour for colour in self._owned.colours if colour in COLOURS]
        for role in self._roles:
            yield from ({role: colour} for colour in (self.designed[role], *offered))
        for one, other in combinations(self._roles, 2):
            yield {one: now[other], other: now[one]}

    def _is_readable(self, colours: Colouring, changed: Collection[str]) -> bool:
        return not any(alike(colours[role], colours[rival]) for role in changed for rival in self._rivals[role])

    def _parts_to_buy(self, role: str, colour: LegoColour) -> float:
        """With what the change of colour is worth in parts."""
        bricks = [replace(brick, colour=colour.as_(role)) for brick in self._bricks[role]]
        if any(colour not in brick.part.made_in for brick in bricks):
            return math.inf
        needs = [Need(brick) for brick in bricks]
        Picker(self._owned.copy()).serve(needs)
        lacking = sum(not need.found for need in needs)
        if colour == self.designed[role]:
            return lacking
        is_token = any(token.role == role for token in self._scheme.tokens)
        if is_token and any(alike(colour, block) for block in self._scheme.blocks):  # which may hold one
            return math.inf
        is_missed = role in self._players or (is_token and colour in GREYS)
        worth = _WORTH_OF_A_PLAYER_S_COLOUR if is_missed else _WORTH_OF_A_COLOUR
        return lacking + worth + _PER_DIFFERENCE * difference(colour, self.designed[role])
