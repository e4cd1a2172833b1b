"""First drafts of Frog Rush boards: banks laid on the sides of an outline, with the pond between them."""

import math
import random
from collections.abc import Sequence

from boardgen.core.board import Board, Cell, Direction, Terrain
from boardgen.games.designer import Brief, Data, trimmed_rectangle

_SEATS = (Direction.SOUTH, Direction.WEST, Direction.NORTH, Direction.EAST)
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


def draft(brief: Brief, rng: random.Random) -> Data | None:
    columns, rows, spaces = _spaces(brief, rng)
    sides: tuple[Direction, ...]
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
        pond = [cell for cell in pond if all(_along(cell, side) < _waterline(banks[side], side) for side in sides)]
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
    return columns, rows, trimmed_rectangle(columns, rows, rng.randint(0, (min(columns, rows) - 1) // 2))


def _along(cell: Cell, way: Direction) -> int:
    return cell.column * way.step[0] + cell.row * way.step[1]


def _waterline(bank: Bank, side: Direction) -> int:
    return min(_along(cell, side) for cell in bank)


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
