"""Gives players, tiles, tokens and markers the colours that a maker has most of, and keeps them distinct."""

import math
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from functools import cache
from itertools import combinations, permutations

from boardgen.media.lego.colours import COLOURS, GREYS, LegoColour, alike, difference
from boardgen.media.lego.draft import Draft
from boardgen.media.lego.model import Brick, Instance
from boardgen.media.lego.owned.fitting import Need, Picker

# How many parts a change must save. Between equal savings, the nearer colour wins.
_WORTH_OF_A_COLOUR = 0.5
_WORTH_OF_A_PLAYER_S_COLOUR = 2.5
_PER_DIFFERENCE = 0.004

Colouring = dict[str, LegoColour]


def colours_for(draft: Draft, fixed_seats: Collection[int]) -> Colouring:
    """A colour for every role that has a meaning; none if those that were designed suit the tub best."""
    scheme, owned = draft.pieces.scheme, draft.pieces.owned
    designed = {colour.role: colour.as_("") for group in scheme.distinct for colour in group}
    players, tokens = ([colour.role for colour in group] for group in (scheme.families, scheme.tokens))
    fixed = scheme.named | {players[seat] for seat in fixed_seats}
    roles, offered = (
        [role for role in designed if role not in fixed],
        [colour for colour in owned.colours() if colour in COLOURS],
    )
    rivals = {(one.role, other.role) for group in scheme.distinct for one, other in permutations(group, 2)}
    bricks: dict[str, list[Brick]] = defaultdict(list)
    for entry in draft.entries:
        for brick in entry.model.bricks if isinstance(entry, Instance) else [entry]:  # which have their stand-ins
            bricks[brick.colour.role].append(brick)

    @cache
    def cost(role: str, colour: LegoColour) -> float:
        """The parts to buy, with what the change of colour is worth in parts."""
        if any(colour not in brick.part.made_in for brick in bricks[role]):
            return math.inf
        lacking = Picker(owned).serve([Need(replace(brick, colour=colour.as_(role))) for brick in bricks[role]])
        if colour == designed[role]:
            return lacking
        if role in tokens and any(alike(colour, block) for block in scheme.blocks):  # which may hold one
            return math.inf
        is_missed = role in players or (role in tokens and colour in GREYS)
        worth = _WORTH_OF_A_PLAYER_S_COLOUR if is_missed else _WORTH_OF_A_COLOUR
        return lacking + worth + _PER_DIFFERENCE * difference(colour, designed[role])

    def saving(change: Colouring) -> float:
        after = chosen | change
        if any(alike(after[role], after[other]) for role in change for other in after if (role, other) in rivals):
            return 0
        return sum(cost(role, chosen[role]) - cost(role, change[role]) for role in change)

    chosen = dict(designed)
    while True:
        changes = [{role: colour} for role in roles for colour in (designed[role], *offered)]
        changes += [{one: chosen[other], other: chosen[one]} for one, other in combinations(roles, 2)]
        worthwhile = [change for change in changes if saving(change) > _PER_DIFFERENCE]
        if not worthwhile:
            # Those that stay are named too, or the scheme would pick them afresh round the others.
            return chosen if chosen != designed else {}
        chosen |= max(worthwhile, key=saving)
