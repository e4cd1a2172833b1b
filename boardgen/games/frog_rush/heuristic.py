"""What looks good in Frog Rush.

Each cell has a worth to each family, in steps. To the greedy bot that is plain progress: steps towards the bank,
plus points. The expert's weights were fitted by self-play. Both judge a move that ends the game by who would win,
and one that ends on a special space by where it leaves the frog and the turns that it wins or loses.
"""

from typing import Any

import numpy as np

from boardgen.engine.primitives import count_bits, ix
from boardgen.engine.state import NO_MOVE, VERB_MASK, Record, turns_gained
from boardgen.games.frog_rush.rules import (
    CELLS,
    EATEN,
    EMPTY,
    ESCAPE,
    FAMILY_SHIFT,
    HOP,
    JUMP,
    LEAPFROG_FACE,
    STEPS,
    STORK,
    STORK_FACE,
    can_cross,
    frog_of,
    is_home,
    move_of,
    play,
    target_of,
    winners_if_ended,
)
from boardgen.runtime.compiling import inline, kernel

Array = Any

POINT_WORTH = 2.0
SAFETY_WORTH = 0.5  # of being home, where the stork cannot come
NEARNESS_WORTH = 3.0  # fades with distance, so that one frog runs at a time and the stork wastes fewer steps
PULL_WORTH = 0.13  # of a step towards the best-paid part of the bank
ESCAPE_WORTH = 0.5
RIVAL_POINT_WORTH = 0.5  # the stork prefers the leader's frogs
STEPS_A_TURN = 2.0
DECISIVE = 100.0
TURN_WORTH = 2.0  # of a turn won or missed
SHELTER_WORTH = 0.7  # of a safe space; less than a step, so that no frog stays for good
PORTAL_STEPS = 0.5  # those of a roll that are wasted by stopping at a portal

_FAR = 1000.0
_DETOUR = 0.3  # the most that a bad space loses in the ranking of steps, as a frog may pass through
_MOST_PULL = 0.9 / PULL_WORTH  # less than a step


@kernel
def _ending(rules: Record, state: Record, family: int, gain: int, arrived: bool) -> float:
    """What it is worth to the player that a family's last travelling frog gets home or is eaten."""
    winners = winners_if_ended(rules, state, family, gain, arrived)
    if not winners >> state.player & 1:
        return -DECISIVE
    return DECISIVE if count_bits(winners) == 1 else 0.0


@inline
def _worth(rules: Record, seat: int, cell: int, greedy: bool) -> float:
    return rules.progress[ix(seat), ix(cell)] if greedy else rules.worth[ix(seat), ix(cell)]


@kernel
def _special_gain(rules: Record, state: Record, origin: int, target: int, greedy: bool) -> float:
    if target == origin:
        return 0.0
    seat, end = state.player, rules.leads[ix(target)]
    end = end if end == origin or state.grid[ix(end)] == EMPTY else target
    gain = _worth(rules, seat, end, greedy) - _worth(rules, seat, origin, greedy)
    shelter = rules.safe[ix(end)] - rules.safe[ix(origin)]
    return gain + TURN_WORTH * turns_gained(rules, state, target) + SHELTER_WORTH * shelter


@inline
def _gain(rules: Record, state: Record, origin: int, target: int, greedy: bool) -> float:
    seat = state.player
    if rules.special[ix(origin)] | rules.special[ix(target)]:
        gain = _special_gain(rules, state, origin, target, greedy)
    else:
        gain = _worth(rules, seat, target, greedy) - _worth(rules, seat, origin, greedy)
    if state.away[ix(seat)] == 1 and is_home(rules, seat, target) > is_home(rules, seat, origin):
        return gain + _ending(rules, state, seat, rules.points[ix(target)], True)
    return gain


@inline
def move_score(rules: Record, state: Record, move: int, greedy: bool) -> float:
    verb, frog, target = move & VERB_MASK, frog_of(move), target_of(move)
    if verb <= JUMP:
        return _gain(rules, state, state.frogs[ix(frog)], target, greedy) / STEPS_A_TURN
    if verb != STORK:
        return ESCAPE_WORTH / STEPS_A_TURN if verb == ESCAPE else 0.0
    family = frog >> FAMILY_SHIFT
    loss = _worth(rules, family, target, greedy)
    gain = -loss if family == state.player else loss + RIVAL_POINT_WORTH * state.scores[ix(family)]
    if state.away[ix(family)] == 1:
        gain += _ending(rules, state, family, 0, state.settled[ix(family)] > 0)
    return gain / STEPS_A_TURN


@inline
def move_group(rules: Record, state: Record, move: int) -> int:
    return move_of(move & VERB_MASK, frog_of(move), 0, 0)


@inline
def climb(rules: Record, state: Record, seat: int, cell: int, stride: int, limit: int) -> tuple[int, int]:
    """Where the steepest steps or jumps from a cell lead, and how many there are."""
    taken, step = 0, 0
    lure, height = rules.lure[ix(seat)], rules.worth[ix(seat), ix(cell)]
    while taken < limit:
        if taken and stride == 1 and rules.straight_hops:
            if state.grid[ix(cell + step)] != EMPTY or lure[ix(cell + step)] <= height:
                break
        else:
            uphill, rank = rules.uphill[ix(seat), ix(cell)], 0
            while uphill[ix(rank)] and not can_cross(state, cell, uphill[ix(rank)], stride):
                rank += 1
            step = uphill[ix(rank)]
            if not step or lure[ix(cell + step * stride)] <= height:
                break
        cell += step * stride
        taken, height = taken + 1, lure[ix(cell)]
    return cell, taken


@kernel
def play_well(rules: Record, state: Record, noise: int, side: int) -> int:
    seat, face = state.player, rules.faces[ix(state.side)]
    best, top = NO_MOVE, 0.0
    if face == STORK_FACE:
        return 0
    for frog in range(seat << FAMILY_SHIFT, (seat << FAMILY_SHIFT) + rules.family[ix(seat)]):
        origin = state.frogs[ix(frog)]
        if origin == EATEN or state.moved >> frog & 1:
            continue
        target, steps = climb(rules, state, seat, origin, 1, state.steps_left)
        gain = _gain(rules, state, origin, target, False)
        best, top = (move_of(HOP, frog, steps, target), gain) if gain > top else (best, top)
        if face == LEAPFROG_FACE:
            target = climb(rules, state, seat, origin, 2, CELLS)[0]
            gain = _gain(rules, state, origin, target, False)
            best, top = (move_of(JUMP, frog, 0, target), gain) if gain > top else (best, top)
    if best == NO_MOVE:
        return 0
    play(rules, state, best)
    return 1


def weigh_cells(rules: Record, seat: int, cells: Array) -> None:
    """Fill in a family's tables, for the cells on which a frog might stand.

    Every home cell ends up worth more than any other, so that no step uphill leaves the bank.
    """
    home = cells[rules["home"][cells] >> seat & 1 == 1]
    points, kinds, leads = rules["points"], rules["special"][:CELLS], rules["leads"][:CELLS]
    distance = rules["distance"][seat] = _least_steps(rules, cells, home, 0.0)
    pull = -_least_steps(rules, cells, home, -POINT_WORTH * points[home])
    is_joined, on_bank = distance < _FAR, distance == 0
    progress = distance[is_joined].max(initial=0) + 1 - distance
    worth = progress + NEARNESS_WORTH / (1 + distance) + PULL_WORTH * np.minimum(pull + distance, _MOST_PULL)
    rules["progress"][seat] = is_joined * (progress + on_bank * points)
    rules["worth"][seat] = is_joined * (worth + on_bank * (SAFETY_WORTH + POINT_WORTH * points))

    # No special space lures more than the bank does, so that no climb leaves it.
    worth, end = rules["worth"][seat].astype(float), np.where(leads, leads, np.arange(CELLS))
    landing = worth[end] + TURN_WORTH * rules["turn_gain"][kinds] + SHELTER_WORTH * rules["safe"][end]
    special = np.maximum(np.minimum(landing, worth[home].min(initial=_FAR)), worth - _DETOUR)
    rules["lure"][seat] = np.where(kinds, special, worth)

    lures = rules["lure"][seat, cells[:, None] + STEPS]
    ranks = np.argsort(-lures, kind="stable")
    gains = np.take_along_axis(lures, ranks, 1) > worth[cells, None]
    rules["uphill"][seat, cells, : len(STEPS)] = np.take(STEPS, ranks) * gains


def _least_steps(rules: Record, cells: Array, home: Array, on_arrival: Array) -> Array:
    """From each cell to the bank, by steps and portals, with what it costs to arrive on each of its cells."""
    near = cells[:, None] + STEPS
    by_portal = 1 + PORTAL_STEPS + TURN_WORTH * (rules["turn_gain"][rules["special"][near]] < 0)
    steps = np.full(CELLS, _FAR)
    steps[home] = on_arrival
    while True:
        least = np.minimum(steps[near] + 1, steps[rules["leads"][near]] + by_portal).min(axis=1)
        if (least >= steps[cells]).all():
            return steps
        steps[cells] = np.minimum(steps[cells], least)
