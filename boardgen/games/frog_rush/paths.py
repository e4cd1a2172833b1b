"""The way that a Frog Rush move goes, space by space, for records and pictures."""

from boardgen.engine.state import NO_MOVE, UNWRITTEN, VERB_MASK, Record
from boardgen.games.frog_rush.rules import can_cross, flood
from boardgen.games.frog_rush.state import (
    EMPTY,
    FROG,
    HOP,
    JUMP,
    PASS,
    STOP,
    frog_of,
    move_of,
    steps_of,
    target_of,
)
from boardgen.runtime.compiling import kernel


@kernel
def trace(rules: Record, state: Record, move: int) -> int:
    verb, target, path = move & VERB_MASK, target_of(move), state.path
    if verb > JUMP:
        path[0] = target
        return UNWRITTEN if verb == STOP else int(verb != PASS)
    origin, steps = state.frogs[frog_of(move)], steps_of(move)
    if verb == HOP and _is_clear_line(rules, state, origin, target, steps):
        for index in range(steps + 1):
            path[index] = origin + (target - origin) // steps * index
        return steps + 1
    flood(rules, state, origin, 1 if verb == HOP else 2, target)
    cells, cell = 1, target
    while cell != origin:
        cells, cell = cells + 1, state.came_from[cell]
    cell = target
    for index in range(cells - 1, -1, -1):
        path[index], cell = cell, state.came_from[cell]
    return cells


@kernel
def _is_clear_line(rules: Record, state: Record, origin: int, target: int, steps: int) -> bool:
    for step in rules.steps:
        taken = 0
        while taken < steps and state.grid[origin + step * (taken + 1)] == EMPTY:
            taken += 1
        if taken == steps and origin + step * steps == target:
            return True
    return False


@kernel
def follow(rules: Record, state: Record, move: int, cells: int) -> int:
    verb, path = move & VERB_MASK, state.path
    if verb > JUMP:
        return move if cells == int(verb < PASS) else NO_MOVE
    stride, allowed = 1 if verb == HOP else 2, verb == JUMP or cells - 1 <= state.steps_left
    state.grid[path[0]] = EMPTY
    for index in range(1, cells):
        offset, crossed = path[index] - path[index - 1], False
        for step in rules.steps:
            crossed |= offset == step * stride and can_cross(state, path[index - 1], step, stride)
        allowed &= crossed and not (verb == HOP and rules.straight_hops and offset != path[1] - path[0])
        for earlier in range(index):
            allowed &= verb == HOP or path[earlier] != path[index]
    state.grid[path[0]] = FROG
    return move_of(verb, frog_of(move), cells - 1 if verb == HOP else 0, target_of(move)) if allowed else NO_MOVE
