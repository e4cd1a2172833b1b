"""How to design a board: the changes that `tune` may make, and drafts for `invent`. Variants are left as set."""

import math
import random
from collections.abc import Iterator, Sequence

from boardgen.config.section import KeyPath
from boardgen.core.barriers import distance, some_cells
from boardgen.core.board import Board, Cell, Direction, Terrain
from boardgen.core.table import CUBE_FACES
from boardgen.games import designer as shared
from boardgen.games.designer import EACH, OUTLINE, RULES, SPACES, Brief, Change, Data, Designer, moving, rule_changes
from boardgen.games.frog_rush.config import FrogRush
from boardgen.theme.words.nouns import Nouns

_FACES = (1, 2, 3, 4, "leapfrog", "stork")
_GROUND = (Terrain.SHORE, Terrain.ROCK, Terrain.BENCH)
_NEARBY = 2
_STEPS_A_FROG, _STEPS_OFF_BANK, _STEPS_FOR_GROUND, _STEPS_FOR_A_HANDICAP = 2, 5, 5, 16
_ASPECTS: dict[str, tuple[KeyPath, ...]] = {
    "starts": (("players", EACH, "start"), ("players", EACH, "from")),
    "homes": (("board", "map"), ("board", "banks"), ("players", EACH, "to")),
    "handicaps": (),
    "stork": (("board", "stork"),),
    "die": (("die",),),
    SPACES: (("spaces",),),
    RULES: (("rules",),),
    OUTLINE: (),
}
_SEATS: tuple[Direction, ...] = (Direction.SOUTH, Direction.WEST, Direction.NORTH, Direction.EAST)
_SIDES = {2: (8, 13), 3: (9, 13), 4: (9, 13)}
_FROGS = (3, 6)
_DICE = (
    (1, 2, 3, "leapfrog", "leapfrog", "stork"),
    (2, 2, 3, "leapfrog", "leapfrog", "stork"),
    (2, 3, 4, "leapfrog", "leapfrog", "stork"),
    (1, 2, 3, 4, "leapfrog", "stork"),
    (1, 2, 2, 3, "leapfrog", "stork"),
)

Bank = dict[Cell, int]
"""Each cell with its row, from 0 at the back."""


def _empty_cells(layout: FrogRush) -> list[Cell]:
    taken = {layout.board.stork, *(cell for family in layout.players for cell in family.start)}
    return [cell for cell in layout.board.map.spaces if cell not in taken]


def _plain_cells(layout: FrogRush) -> list[Cell]:
    banked = {cell for bank in layout.board.banks.values() for cell in bank}
    return [cell for cell in _empty_cells(layout) if cell not in banked]


def _changes(layout: FrogRush, open_water: list[Cell], nouns: Nouns) -> Iterator[Change]:
    for seat in range(len(layout.players)):
        yield from _start_changes(layout, seat, nouns)
    yield from moving("stork", f"the {nouns['stork']}", ("board", "stork"), layout.board.stork, open_water)
    yield from _home_changes(layout, nouns)
    for face in _FACES:
        for index, now in enumerate(layout.die):
            if face != now:
                yield Change("die", f"Change face {index + 1} of the die from {now} to {face}", {("die", index): face})
        if len(layout.die) < CUBE_FACES:
            yield Change("die", f"Add the face {face} to the die", {("die", len(layout.die)): face})
    rules = layout.to_data()["rules"]
    for key in ("finisher_wins_ties", "straight_hops"):
        yield Change(RULES, f"Turn rules.{key} {'off' if rules[key] else 'on'}", {("rules", key): not rules[key]})
    for ground, points in rules["points"].items():
        yield from rule_changes(("rules", "points", ground), points, (-2, -1, 1, 2))


def _start_changes(layout: FrogRush, seat: int, nouns: Nouns) -> Iterator[Change]:
    family, starts = layout.players[seat], ("players", seat, "start")
    own_bank, home = layout.board.banks[family.from_], layout.board.banks[family.to]
    empty = [cell for cell in _empty_cells(layout) if cell not in home]

    def way_home(cell: Cell) -> tuple[int, int]:
        steps = min(max(abs(cell.column - goal.column), abs(cell.row - goal.row)) for goal in home)
        return steps, sum(distance(cell, goal) for goal in home)

    def regrouping(origins: list[Cell], targets: list[Cell], steps: int) -> Change:
        frogs = nouns["frog" if len(origins) == 1 else "frogs"]
        text = f"Move {family.name}'s {frogs} on {some_cells(sorted(origins))} to {some_cells(sorted(targets))}"
        edits = {(*starts, family.start.index(old)): str(new) for old, new in zip(origins, targets, strict=True)}
        return Change("starts", text, edits, (*origins, *targets), steps)

    room = sorted((cell for cell in empty if cell in own_bank), key=way_home)
    for index, origin in enumerate(family.start):
        for cell in room:
            yield regrouping([origin], [cell], distance(origin, cell))
        for cell in empty:
            if cell not in own_bank and distance(origin, cell) <= _NEARBY:
                yield regrouping([origin], [cell], distance(origin, cell) + _STEPS_OFF_BANK)
        text = f"Leave out {family.name}'s {nouns['frog']} on {origin}"
        yield Change("handicaps", text, {(*starts, index): None}, (origin,), _STEPS_FOR_A_HANDICAP)
    for cell in room:
        text = f"Give {family.name} another {nouns['frog']}, on {cell}"
        yield Change("handicaps", text, {(*starts, len(family.start)): str(cell)}, (cell,), _STEPS_FOR_A_HANDICAP)

    # One frog's step is often too little to show, so families also move several at once: back a little or a lot, or up.
    leaders = sorted(family.start, key=way_home)
    for count in range(2, min(len(leaders), len(room)) + 1):
        yield regrouping(leaders[:count], room[:count], _STEPS_A_FROG * count)
        yield regrouping(leaders[:count], room[-count:], _STEPS_A_FROG * count)
        yield regrouping(leaders[-count:], room[:count], _STEPS_A_FROG * count)


def _home_changes(layout: FrogRush, nouns: Nouns) -> Iterator[Change]:
    for bank in dict.fromkeys(family.to for family in layout.players):
        for cell in layout.board.banks[bank]:
            now = layout.board.map.spaces[cell]
            for ground in _GROUND:
                if ground is not now:
                    text = f"Make {cell} {nouns[ground.name.lower()]}, not {nouns[now.name.lower()]}"
                    yield Change("homes", text, {cell: ground.value}, (cell,), _STEPS_FOR_GROUND)


def _draft(brief: Brief, rng: random.Random) -> Data | None:
    """Banks laid on the sides of an outline, with the pond between them."""
    columns, rows, spaces = _spaces(brief, rng)
    if brief.players > 2:
        seats, sides = _SEATS[: brief.players], _SEATS
    else:
        # On a square outline, which cannot be trimmed for variety, the race may run either way.
        across = columns > rows or (columns == rows and brief.outline and rng.getrandbits(1))
        seats = sides = _SEATS[1::2] if across else _SEATS[::2]
    depth, back, flare = rng.choice((2, 3, 3)), rng.choice((0, 0, 1, 2)), rng.choice((0, 1, 1))
    banks = {side: _bank(spaces, side, depth, back, flare) for side in sides}
    banked = [cell for bank in banks.values() for cell in bank]
    pond = [cell for cell in spaces if cell not in banked]
    if not brief.outline:
        waterlines = {side: min(_along(cell, side) for cell in bank) for side, bank in banks.items()}
        pond = [cell for cell in pond if all(_along(cell, side) < waterlines[side] for side in sides)]
    smallest = min(map(len, banks.values()))
    if not pond or len(set(banked)) < len(banked) or smallest < _FROGS[0]:
        return None

    terrain = dict.fromkeys(pond, Terrain.POND)
    for side, bank in banks.items():
        terrain |= _ground(bank, side)
    most = min(_FROGS[1], smallest, brief.most.get("frog", smallest))
    frogs = rng.randint(min(_FROGS[0], most), most)
    # The seat that moves first, or the one with no family opposite it, may start further back.
    favoured = 1 if brief.players == 3 else 0
    players = []
    for seat, side in enumerate(seats):
        front_first = _front_first(banks[side], side)
        held_back = rng.randint(0, len(front_first) - frogs) if seat == favoured and rng.getrandbits(1) else 0
        start = sorted(front_first[held_back : held_back + frogs])
        players.append({"from": side.name.lower(), "to": side.turned(2).name.lower(), "start": list(map(str, start))})
    middle = (sum(cell.column for cell in pond) / len(pond), sum(cell.row for cell in pond) / len(pond))
    stork = min(pond, key=lambda cell: math.dist(cell, middle))
    listed = {side.name.lower(): list(map(str, bank)) for side, bank in banks.items()}
    board = {"map": str(Board.from_spaces(columns, rows, terrain)), "stork": str(stork), "banks": listed}
    return {"board": board, "players": players, "die": list(rng.choice(_DICE))}


def _spaces(brief: Brief, rng: random.Random) -> tuple[int, int, list[Cell]]:
    if brief.outline:
        return brief.outline.columns, brief.outline.rows, list(brief.outline.spaces)
    side = rng.randint(*_SIDES[brief.players])
    columns, rows = brief.size or (side if brief.players > 2 else rng.randint(5, side), side)
    return columns, rows, shared.trimmed_rectangle(columns, rows, rng.randint(0, (min(columns, rows) - 1) // 2))


def _along(cell: Cell, way: Direction) -> int:
    return cell.column * way.step[0] + cell.row * way.step[1]


def _front_first(bank: Bank, side: Direction) -> list[Cell]:
    """In an order that is the same from every side of the table."""
    return sorted(bank, key=lambda cell: (-bank[cell], _off_centre(cell, bank, side), _along(cell, side.turned(1))))


def _off_centre(cell: Cell, bank: Bank, side: Direction) -> float:
    """How far the cell lies to the left or right of the bank's middle, as seen from this side."""
    across = [_along(other, side.turned(1)) for other in bank]
    return abs(_along(cell, side.turned(1)) - (min(across) + max(across)) / 2)


def _bank(spaces: Sequence[Cell], side: Direction, depth: int, back: int, flare: int) -> Bank:
    """Rows from the outermost space of the middle line inwards, `back` spaces to either side and wider by `flare`."""
    across = {cell: _along(cell, side.turned(1)) for cell in spaces}
    middle = (min(across.values()) + max(across.values())) / 2
    offsets = {cell: abs(place - middle) for cell, place in across.items()}
    nearest = min(offsets.values())
    edge = max(_along(cell, side) for cell in spaces if offsets[cell] == nearest)
    rows = {cell: edge - _along(cell, side) for cell in spaces}
    return {
        cell: row for cell, row in rows.items() if 0 <= row < depth and offsets[cell] <= nearest + back + flare * row
    }


def _ground(bank: Bank, side: Direction) -> dict[Cell, Terrain]:
    """Shore along the water, a bench in the middle of the back row, and rocks between."""
    front = max(bank.values())
    benches = {cell: Terrain.BENCH for cell, row in bank.items() if row == 0 and _off_centre(cell, bank, side) < 1}
    return {cell: Terrain.SHORE if row == front else Terrain.ROCK for cell, row in bank.items()} | benches


DESIGNER = Designer(_ASPECTS, "die", "advice-rush.j2", _plain_cells, _changes, _draft)
