"""First drafts of ponds. They follow the outline's symmetry where it has any, since that is fair and looks meant."""

import random
from collections.abc import Sequence
from itertools import combinations, product

from boardgen.core.barriers import distance
from boardgen.core.board import Board, Cell, Direction, Terrain
from boardgen.games.designer import Brief, Data, Symmetry, mirrors, trimmed_rectangle

_SIDES = {2: (6, 12), 3: (8, 12), 4: (9, 13)}
_SPACES_A_LOG = (12, 30)
_SHORTEST_RACE = 6
_CRAMPED = 32
"""With fewer spaces a player than this, trails box frogs in so often that few ponds pass without the rescue."""
_ATTEMPTS = 20
_SPINNERS = (
    ("straight", "turn", "any+flower", "straight", "turn+flower", "any", "straight+flower", "turn"),
    ("straight", "turn+flower", "any", "straight+flower", "turn", "any"),
    ("any", "straight+flower", "any", "turn", "any+flower", "straight", "any", "turn"),
    ("straight", "left+flower", "any", "turn", "straight", "right+flower", "any", "turn"),
)
_LEAPS = ({1: 1, 2: 2}, {1: 1, 2: 2}, {1: 1, 2: 2}, {1: 1, 2: 3}, {1: 2, 2: 3})
_HANDICAPPED = 0.7
"""The first of two players wins about seven games in ten, and one more flower for the second about evens that."""

Group = tuple[Symmetry, ...]
Race = tuple[Cell, Cell]


def draft(brief: Brief, rng: random.Random) -> Data | None:
    columns, rows, pond = _pond(brief, rng)
    symmetries = rng.choice(_symmetry_groups(pond, brief.players))
    races = _races(pond, symmetries, brief.players, rng)
    if races is None:
        return None
    logs = _logs(pond, symmetries, races, brief.most.get("log", len(pond)), rng)
    spaces = {cell: Terrain.LOG if cell in logs else Terrain.POND for cell in pond}
    rescue = {"rescue": True} if len(pond) < _CRAMPED * brief.players and rng.random() < 0.5 else {}
    players: list[Data] = [{"start": str(start), "home": str(home)} for start, home in races]
    flowers = brief.rules.get("starting_flowers", rng.randint(2, 4))
    if brief.players == 2 and rng.random() < _HANDICAPPED:
        players[1]["flowers"] = flowers + 1
    spinner = list(rng.choice(_SPINNERS))
    rules = {"starting_flowers": flowers, "home_bonus": rng.randint(3, 5), "leaps": dict(rng.choice(_LEAPS)), **rescue}
    board = {"map": str(Board.from_spaces(columns, rows, spaces))}
    return {"board": board, "players": players, "spinner": spinner, "rules": rules}


def _pond(brief: Brief, rng: random.Random) -> tuple[int, int, list[Cell]]:
    if brief.outline:
        return brief.outline.columns, brief.outline.rows, list(brief.outline.spaces)
    side = rng.randint(*_SIDES[brief.players])
    columns, rows = brief.size or (side, side + rng.choice((0, 0, 0, -1, 1, 2)))
    return columns, rows, trimmed_rectangle(columns, rows, rng.randint(0, min(columns, rows) // 4))


def _symmetry_groups(pond: Sequence[Cell], players: int) -> list[Group]:
    """The sets of turns and mirrors that leave the pond as it is, with one for each seat where there are enough."""
    half_turn, across, over = mirrors(pond)
    left = min(cell.column for cell in pond)
    bottom, top = min(cell.row for cell in pond), max(cell.row for cell in pond)

    def same(cell: Cell) -> Cell:
        return cell

    def quarter_turn(cell: Cell) -> Cell:
        return Cell(left + cell.row - bottom, top - (cell.column - left))

    def three_quarters(cell: Cell) -> Cell:
        return half_turn(quarter_turn(cell))

    pairs: list[Group] = [(same, half_turn), (same, half_turn), (same, across), (same, over)]
    fours: list[Group] = [(same, quarter_turn, half_turn, three_quarters), (same, over, half_turn, across)]
    spaces = set(pond)
    for groups in (pairs,) if players == 2 else (fours, pairs):
        if kept := [group for group in groups if all(set(map(turn, pond)) == spaces for turn in group)]:
            return kept
    return [(same,)]


def _races(pond: Sequence[Cell], symmetries: Group, players: int, rng: random.Random) -> list[Race] | None:
    """A Start and a Home for each seat, all the same distance apart, on the shore where they can be."""
    spaces = set(pond)
    shore = [cell for cell in pond if any(cell.towards(way) not in spaces for way in Direction)]
    races: list[Race] = []
    length = 0
    for _ in range(_ATTEMPTS):
        start = rng.choice(shore)
        if not races:
            farthest = max(distance(start, cell) for cell in pond)
            length = rng.randint(min(farthest, max(_SHORTEST_RACE, farthest // 2)), farthest)
        homes = [cell for cell in shore if distance(start, cell) == length]
        if not (homes := homes or [cell for cell in pond if distance(start, cell) == length]):
            continue
        home = rng.choice(homes)
        longer = [*races, *((turn(start), turn(home)) for turn in symmetries)][:players]
        if len({cell for race in longer for cell in race}) == 2 * len(longer):
            races = longer
        if len(races) == players:
            return races
    return None


def _logs(pond: Sequence[Cell], symmetries: Group, races: list[Race], most: int, rng: random.Random) -> set[Cell]:
    """Scattered so that none touches another, a Start or a Home."""
    wanted = max(2, len(pond) // rng.randint(*_SPACES_A_LOG))
    taken = [cell for race in races for cell in race]
    logs: set[Cell] = set()
    for cell in rng.sample(pond, len(pond)):
        images = sorted({turn(cell) for turn in symmetries})
        apart = all(distance(*pair) > 1 for pair in (*product(images, taken), *combinations(images, 2)))
        if apart and len(logs) + len(images) <= most:
            logs.update(images)
            taken += images
        if len(logs) >= wanted:
            break
    return logs
