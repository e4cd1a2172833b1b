"""How to improve a pond: advice for a maker, and the changes that `tune` may make."""

from collections.abc import Iterator

from boardgen.config.section import KeyPath
from boardgen.core.barriers import distance
from boardgen.core.board import Cell, Terrain
from boardgen.games.designer import EACH, OUTLINE, RULES, SPACES, Change, Designer, moving, recounting, rule_changes
from boardgen.games.hoppy_trails.config import HoppyTrails
from boardgen.games.hoppy_trails.drafts import draft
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


def designer() -> Designer:
    return Designer(_ASPECTS, "spinner", "advice-trails.j2", _plain_cells, _changes, draft)


def _plain_cells(layout: HoppyTrails) -> list[Cell]:
    taken = {cell for player in layout.players for cell in (player.start, player.home)}
    return [cell for cell in layout.board.map.cells_of(Terrain.POND) if cell not in taken]


def _changes(layout: HoppyTrails, spare: list[Cell], nouns: Nouns) -> Iterator[Change]:
    yield from _log_changes(layout, spare, nouns)
    for seat, player in enumerate(layout.players):
        yield from moving("starts", f"{player.name}'s Start", ("players", seat, "start"), player.start, spare)
        yield from moving("homes", f"{player.name}'s Home", ("players", seat, "home"), player.home, spare)
        now = layout.flowers_of(seat)
        for flowers in sorted({*range(max(0, now - 4), now + 5), layout.rules.starting_flowers} - {now}):
            text = f"Start {player.name} with {nouns.count(flowers, 'flower')}, not {now}"
            yield recounting("handicaps", text, ("players", seat, "flowers"), now, flowers)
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
