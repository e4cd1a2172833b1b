"""How to improve a pond: advice for a maker, and the changes that `tune` may make."""

from collections.abc import Iterator

from boardgen.core.barriers import counted, distance
from boardgen.core.board import Cell, Terrain
from boardgen.games.designer import (
    OUTLINE,
    PIECE_SIZE,
    RULE_SIZE,
    RULES,
    SIZE_PER_SPACE,
    Change,
    Designer,
    move_size,
    number_changes,
    outline_changes,
    turn_limit_changes,
)
from boardgen.games.hoppy_trails.config import HoppyTrails
from boardgen.games.hoppy_trails.drafts import draft

_TILES = ("straight", "turn", "any")
_USUAL_LEAPS = {1: 1, 2: 2}
_USUAL_HOME_BONUS = 3
_MOST_LOG_MOVES = 2000
_NEARBY = 2
_NEW_OR_LOST_PIECE_SIZE = 1.6
_SECTOR_SIZE = 1.4


def designer() -> Designer:
    return Designer(("logs", "starts", "homes", "handicaps", "spinner", RULES, OUTLINE), _changes, draft, _advice)


def _advice(layout: HoppyTrails, code: str, strongest: int, weakest: int) -> str:
    ahead, behind = layout.players[strongest].name, layout.players[weakest].name
    return {
        "rarely-home": "Raise rules.home_bonus so that getting home is worth more than gathering flowers, bring the "
        "Homes nearer or into open water, or give the spinner more flowers and `any` sectors.",
        "seat-advantage": f"Start {behind} with more flowers (`flowers: {layout.flowers_of(weakest) + 1}`), move a log "
        f"from {ahead}'s way to {behind}'s, or make {ahead}'s way home longer.",
        "many-ties": "Spread the scores: raise rules.home_bonus, or add flowers to the spinner or logs to the pond.",
        "too-short": "Move each Home further from its Start, or make leaps shorter or dearer.",
        "too-long": "Bring each Home nearer to its Start, raise rules.home_bonus, or give the spinner more flowers.",
        "luck-only": "Give players more to choose: a wider pond, `any` sectors, leaps, and logs off the direct way.",
    }[code]


def _changes(layout: HoppyTrails) -> Iterator[Change]:
    taken = {cell for player in layout.players for cell in (player.start, player.home)}
    spare = [cell for cell in layout.board.map.cells_of(Terrain.POND) if cell not in taken]
    yield from _log_changes(layout, spare)
    yield from _start_and_home_changes(layout, spare)
    yield from _handicap_changes(layout)
    yield from _spinner_changes(layout)
    yield from _rule_changes(layout)
    yield from outline_changes(layout.board.map, spare)


def _log_changes(layout: HoppyTrails, spare: list[Cell]) -> Iterator[Change]:
    logs = layout.board.map.cells_of(Terrain.LOG)
    anywhere = len(logs) * len(spare) <= _MOST_LOG_MOVES
    for log in logs:
        lifted = (log, Terrain.POND.value)
        yield Change("logs", f"Take the log off {log}", _NEW_OR_LOST_PIECE_SIZE, (log,), (lifted,))
        for cell in spare:
            if anywhere or distance(log, cell) <= _NEARBY:
                paint = (lifted, (cell, Terrain.LOG.value))
                yield Change("logs", f"Move the log from {log} to {cell}", move_size(log, cell), (log, cell), paint)
    for cell in spare:
        yield Change("logs", f"Add a log on {cell}", _NEW_OR_LOST_PIECE_SIZE, (cell,), ((cell, Terrain.LOG.value),))


def _start_and_home_changes(layout: HoppyTrails, spare: list[Cell]) -> Iterator[Change]:
    for seat, player in enumerate(layout.players):
        for key, origin in (("start", player.start), ("home", player.home)):
            for cell in spare:
                text = f"Move {player.name}'s {key.title()} from {origin} to {cell}"
                values = ((("players", seat, key), str(cell)),)
                yield Change(f"{key}s", text, move_size(origin, cell), (origin, cell), values=values)


def _handicap_changes(layout: HoppyTrails) -> Iterator[Change]:
    for seat, player in enumerate(layout.players):
        now = layout.flowers_of(seat)
        for flowers in sorted({*range(max(0, now - 4), now + 5), layout.rules.starting_flowers} - {now}):
            text = f"Start {player.name} with {counted(flowers, 'flower')}, not {now}"
            size = PIECE_SIZE + SIZE_PER_SPACE * min(abs(flowers - now), 5)
            yield Change("handicaps", text, size, values=((("players", seat, "flowers"), flowers),))


def _spinner_changes(layout: HoppyTrails) -> Iterator[Change]:
    for index, sector in enumerate(layout.spinner):
        flower = "+flower" if sector.flower else ""
        others = [tile + flower for tile in _TILES if tile != sector.tile]
        for other in (*others, f"{sector.tile}" if sector.flower else f"{sector.tile}+flower"):
            text = f"Change sector {index + 1} of the spinner from {sector} to {other}"
            yield Change("spinner", text, _SECTOR_SIZE, values=((("spinner", index), other),))
    for added in ("any", "any+flower"):
        values = ((("spinner", len(layout.spinner)), added),)
        yield Change("spinner", f"Add the sector {added} to the spinner", _NEW_OR_LOST_PIECE_SIZE, values=values)


def _rule_changes(layout: HoppyTrails) -> Iterator[Change]:
    rules = layout.rules
    # The more players, the larger the bonus that it takes to keep their scores apart.
    bonus_steps = sorted({-2, -1, 1, 2, 4, 2 * len(layout.players), _USUAL_HOME_BONUS - rules.home_bonus})
    yield from number_changes(("rules", "home_bonus"), rules.home_bonus, bonus_steps)
    yield from number_changes(("rules", "starting_flowers"), rules.starting_flowers, (-3, -2, -1, 1, 2, 3))
    yield from number_changes(("rules", "log_flowers"), rules.log_flowers, sorted({-1, 1, 1 - rules.log_flowers}))
    yield from turn_limit_changes(rules.max_turns)

    leaps = dict(rules.leaps)
    longest = max(leaps, default=0)
    tables = [
        _USUAL_LEAPS,
        {**leaps, longest + 1: leaps.get(longest, 0) + 1},
        {reach: cost for reach, cost in leaps.items() if reach != longest},
        *({**leaps, reach: cost + step} for reach, cost in leaps.items() for step in (-1, 1) if cost + step > 0),
    ]
    for index, table in enumerate(tables):
        if table != leaps and table not in tables[:index]:
            text = f"Change rules.leaps from {leaps} to {table}"
            yield Change(RULES, text, RULE_SIZE + SIZE_PER_SPACE, values=((("rules", "leaps"), table),))
