"""How to design a pond: the changes that `tune` may make, and the first drafts for `invent`."""

import random
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from boardgen.config.section import KeyPath
from boardgen.core.barriers import distance
from boardgen.core.board import Board, Cell, Direction, Terrain
from boardgen.games import designer as shared
from boardgen.games.designer import EACH, OUTLINE, RULES, SPACES, Brief, Change, Data, Designer, Symmetry, rule_changes
from boardgen.games.hoppy_trails.config import HoppyTrails
from boardgen.theme.words.nouns import Nouns

_TILES = ("straight", "turn", "any")
_USUAL_LEAPS = {1: 1, 2: 2}
_USUAL_HOME_BONUS = 3
_MOST_LOG_MOVES = 2000
_NEARBY = 2
_ASPECTS: dict[str, tuple[KeyPath, ...]] = {
    "logs": (("board", "map"),),
    "starts": (("players", EACH, "start"),),
    "homes": (("players", EACH, "home"),),
    "handicaps": (("players", EACH, "flowers"),),
    "spinner": (("spinner",),),
    SPACES: (("spaces",),),
    RULES: (("rules",),),
    OUTLINE: (),
}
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


def _plain_cells(layout: HoppyTrails) -> list[Cell]:
    taken = {cell for player in layout.players for cell in (player.start, player.home)}
    return [cell for cell in layout.board.map.cells_of(Terrain.POND) if cell not in taken]


def _changes(layout: HoppyTrails, spare: list[Cell], nouns: Nouns) -> Iterator[Change]:
    yield from _log_changes(layout, spare, nouns)
    for seat, player in enumerate(layout.players):
        yield from shared.moving("starts", f"{player.name}'s Start", ("players", seat, "start"), player.start, spare)
        yield from shared.moving("homes", f"{player.name}'s Home", ("players", seat, "home"), player.home, spare)
        now = layout.flowers_of(seat)
        for flowers in sorted({*range(max(0, now - 4), now + 5), layout.rules.starting_flowers} - {now}):
            text = f"Start {player.name} with {nouns.count(flowers, 'flower')}, not {now}"
            yield shared.recounting("handicaps", text, ("players", seat, "flowers"), now, flowers)
    yield from _spinner_changes(layout)
    yield from _rule_changes(layout)


def _log_changes(layout: HoppyTrails, spare: list[Cell], nouns: Nouns) -> Iterator[Change]:
    logs, the_log = layout.board.map.cells_of(Terrain.LOG), f"the {nouns['log']}"
    anywhere = len(logs) * len(spare) <= _MOST_LOG_MOVES
    for log in logs:
        yield Change("logs", f"Take {the_log} off {log}", {log: Terrain.POND.value}, (log,), steps=6)
        for cell in spare:
            if anywhere or distance(log, cell) <= _NEARBY:
                edits = {log: Terrain.POND.value, cell: Terrain.LOG.value}
                yield Change("logs", f"Move {the_log} from {log} to {cell}", edits, (log, cell), distance(log, cell))
    for cell in spare:
        yield Change("logs", f"Add {nouns['a log']} on {cell}", {cell: Terrain.LOG.value}, (cell,), steps=6)


def _spinner_changes(layout: HoppyTrails) -> Iterator[Change]:
    for index, sector in enumerate(layout.spinner):
        flower = "+flower" if sector.flower else ""
        others = [tile + flower for tile in _TILES if tile != sector.tile]
        for other in (*others, f"{sector.tile}" if sector.flower else f"{sector.tile}+flower"):
            text = f"Change sector {index + 1} of the spinner from {sector} to {other}"
            yield Change("spinner", text, {("spinner", index): other})
    for added in ("any", "any+flower"):
        edits = {("spinner", len(layout.spinner)): added}
        yield Change("spinner", f"Add the sector {added} to the spinner", edits, steps=2)


def _rule_changes(layout: HoppyTrails) -> Iterator[Change]:
    rules = layout.rules
    # The more players, the larger the bonus that it takes to keep their scores apart.
    bonus_steps = sorted({-2, -1, 1, 2, 4, 2 * len(layout.players), _USUAL_HOME_BONUS - rules.home_bonus})
    yield from rule_changes(("rules", "home_bonus"), rules.home_bonus, bonus_steps)
    yield from rule_changes(("rules", "starting_flowers"), rules.starting_flowers, (-3, -2, -1, 1, 2, 3))
    yield from rule_changes(("rules", "log_flowers"), rules.log_flowers, sorted({-1, 1, 1 - rules.log_flowers}))
    if not rules.rescue:
        yield Change(RULES, "Turn rules.rescue on", {("rules", "rescue"): True})

    leaps = dict(rules.leaps)
    longest = max(leaps, default=0)
    tables = [
        _USUAL_LEAPS,
        {**leaps, longest + 1: leaps.get(longest, 0) + 1},
        {reach: cost for reach, cost in leaps.items() if reach != longest},
        *({**leaps, reach: cost + step} for reach, cost in leaps.items() for step in (-1, 1) if cost + step > 0),
    ]
    for table in tables:
        if table != leaps:
            yield Change(RULES, f"Change rules.leaps from {leaps} to {table}", {("rules", "leaps"): table}, steps=1)


def _draft(brief: Brief, rng: random.Random) -> Data | None:
    """It follows the outline's symmetry where there is any, since that is fair and looks meant."""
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
    return columns, rows, shared.trimmed_rectangle(columns, rows, rng.randint(0, min(columns, rows) // 4))


def _symmetry_groups(pond: Sequence[Cell], players: int) -> list[Group]:
    """The sets of turns and mirrors that leave the pond as it is, with one for each seat where there are enough."""
    half_turn, across, over = shared.mirrors(pond)
    left = min(cell.column for cell in pond)
    bottom, top = min(cell.row for cell in pond), max(cell.row for cell in pond)

    def same(cell: Cell) -> Cell:
        return cell

    def turn(cell: Cell) -> Cell:
        return Cell(left + cell.row - bottom, top - (cell.column - left))

    pairs: list[Group] = [(same, half_turn), (same, half_turn), (same, across), (same, over)]
    fours: list[Group] = [(same, turn, half_turn, lambda cell: half_turn(turn(cell))), (same, over, half_turn, across)]
    spaces = set(pond)
    for groups in (pairs,) if players == 2 else (fours, pairs):
        if kept := [group for group in groups if all(set(map(image, pond)) == spaces for image in group)]:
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


DESIGNER = Designer(_ASPECTS, "spinner", "advice-trails.j2", _plain_cells, _changes, _draft)
