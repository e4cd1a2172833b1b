"""Gives players, tiles, tokens and markers the colours that a maker has most of, and keeps them distinct."""

import math
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations

from boardgen.media.lego.colours import COLOURS, GREYS, LegoColour
from boardgen.media.lego.draft import Draft
from boardgen.media.lego.matching import alike, difference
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
    """The roles that are better off in another colour: one is changed, or two swapped, for as long as that helps."""
    designed = {colour.role: colour.as_("") for group in scheme.distinct for colour in group}
    rivals = {frozenset((one.role, other.role)) for group in scheme.distinct for one, other in combinations(group, 2)}
    players = [colour.role for colour in scheme.families]
    roles = [role for role in designed if role not in [players[seat] for seat in fixed_seats]]
    offered = [colour for colour in owned.colours if colour in COLOURS]
    bricks: dict[str, list[Brick]] = {role: [] for role in designed}
    for brick in draft.bricks:
        bricks.get(brick.colour.role, []).append(brick)

    @cache
    def cost(role: str, colour: LegoColour) -> float:
        if any(colour not in part.made_in for part in Counter(brick.part for brick in bricks[role])):
            return math.inf
        if role == "flower" and colour != designed[role] and any(alike(colour, log) for log in scheme.logs):
            return math.inf
        needs = [Need(replace(brick, colour=colour.as_(role))) for brick in bricks[role]]
        Picker(owned.copy()).serve(needs)
        change = (
            _WORTH_OF_A_PLAYER_S_COLOUR
            if role in players or (role == "flower" and colour in GREYS)
            else _WORTH_OF_A_COLOUR
        )
        apart = difference(colour, designed[role])
        return sum(not need.found for need in needs) + (change + _PER_DIFFERENCE * apart if apart else 0)

    def changes(now: Colouring) -> Iterator[Colouring]:
        yield from ({role: colour} for role in roles for colour in (designed[role], *offered))
        yield from ({one: now[other], other: now[one]} for one, other in combinations(roles, 2))

    def is_readable(now: Colouring, change: Colouring) -> bool:
        after = now | change
        pairs = ((role, other) for role in change for other in after if frozenset((role, other)) in rivals)
        return not any(alike(after[role], after[other]) for role, other in pairs)

    chosen = dict(designed)
    while True:
        savings = (
            (sum(cost(role, chosen[role]) - cost(role, colour) for role, colour in change.items()), change)
            for change in changes(chosen)
            if is_readable(chosen, change)
        )
        saving, change = max(savings, key=lambda each: each[0], default=(0, {}))
        if saving <= _PER_DIFFERENCE:
            # Those that stay are named too, or the scheme would pick them afresh round the others.
            return chosen if chosen != designed else {}
        chosen |= change
