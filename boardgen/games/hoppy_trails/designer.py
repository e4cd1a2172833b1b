"""How to improve a pond: advice for a maker, and the changes that `tune` may make."""

from collections.abc import Iterator

from boardgen.config.section import KeyPath
from boardgen.core.barriers import distance
from boardgen.core.board import Cell, Terrain
from boardgen.games.designer import (
    EACH,
    FACE_SIZE,
    OUTLINE,
    PIECE_SIZE,
    RULE_SIZE,
    RULES,
    SIZE_PER_SPACE,
    SPACES,
    Change,
    Designer,
    advice_from,
    move_size,
    moving,
    number_changes,
    outline_changes,
    space_changes,
    turn_limit_changes,
)
from boardgen.games.findings import Criterion, race_criteria
from boardgen.games.hoppy_trails.config import HoppyTrails
from boardgen.games.hoppy_trails.drafts import draft
from boardgen.theme.resolving import theme_of
from boardgen.theme.words.nouns import Nouns, nouns_of

_TILES = ("straight", "turn", "any")
_USUAL_LEAPS = {1: 1, 2: 2}
_USUAL_HOME_BONUS = 3
_MOST_LOG_MOVES = 2000
_NEARBY = 2
_NEW_OR_LOST_PIECE_SIZE = 1.6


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
    return Designer(_ASPECTS, "spinner", _plain_cells, _changes, draft, race_criteria, _advice)


def _advice(layout: HoppyTrails, failed: Criterion, strongest: int, weakest: int) -> str:
    handicap, rescue = layout.flowers_of(weakest) + 1, layout.rules.rescue
    return advice_from("advice-trails.j2", layout, failed, strongest, weakest, handicap=handicap, rescue=rescue)


def _plain_cells(layout: HoppyTrails) -> list[Cell]:
    taken = {cell for player in layout.players for cell in (player.start, player.home)}
    return [cell for cell in layout.board.map.cells_of(Terrain.POND) if cell not in taken]


def _changes(layout: HoppyTrails) -> Iterator[Change]:
    spare, nouns = _plain_cells(layout), nouns_of(theme_of(layout))
    yield from _log_changes(layout, spare, nouns)
    yield from _start_and_home_changes(layout, spare)
    yield from _handicap_changes(layout, nouns)
    yield from _spinner_changes(layout)
    yield from space_changes(layout, spare)
    yield from _rule_changes(layout)
    yield from outline_changes(layout.board.map, spare, nouns["pond"])


def _log_changes(layout: HoppyTrails, spare: list[Cell], nouns: Nouns) -> Iterator[Change]:
    logs, the_log, a_log = layout.board.map.cells_of(Terrain.LOG), f"the {nouns['log']}", nouns["a log"]
    anywhere = len(logs) * len(spare) <= _MOST_LOG_MOVES
    for log in logs:
        lifted = (log, Terrain.POND.value)
        yield Change("logs", f"Take {the_log} off {log}", _NEW_OR_LOST_PIECE_SIZE, (log,), (lifted,))
        for cell in spare:
            if anywhere or distance(log, cell) <= _NEARBY:
                paint = (lifted, (cell, Terrain.LOG.value))
                yield Change("logs", f"Move {the_log} from {log} to {cell}", move_size(log, cell), (log, cell), paint)
    for cell in spare:
        yield Change("logs", f"Add {a_log} on {cell}", _NEW_OR_LOST_PIECE_SIZE, (cell,), ((cell, Terrain.LOG.value),))


def _start_and_home_changes(layout: HoppyTrails, spare: list[Cell]) -> Iterator[Change]:
    for seat, player in enumerate(layout.players):
        for key, origin in (("start", player.start), ("home", player.home)):
            for cell in spare:
                yield moving(f"{key}s", f"{player.name}'s {key.title()}", ("players", seat, key), origin, cell)


def _handicap_changes(layout: HoppyTrails, nouns: Nouns) -> Iterator[Change]:
    for seat, player in enumerate(layout.players):
        now = layout.flowers_of(seat)
        for flowers in sorted({*range(max(0, now - 4), now + 5), layout.rules.starting_flowers} - {now}):
            text = f"Start {player.name} with {nouns.count(flowers, 'flower')}, not {now}"
            size = PIECE_SIZE + SIZE_PER_SPACE * min(abs(flowers - now), 5)
            yield Change("handicaps", text, size, values=((("players", seat, "flowers"), flowers),))


def _spinner_changes(layout: HoppyTrails) -> Iterator[Change]:
    for index, sector in enumerate(layout.spinner):
        flower = "+flower" if sector.flower else ""
        others = [tile + flower for tile in _TILES if tile != sector.tile]
        for other in (*others, f"{sector.tile}" if sector.flower else f"{sector.tile}+flower"):
            text = f"Change sector {index + 1} of the spinner from {sector} to {other}"
            yield Change("spinner", text, FACE_SIZE, values=((("spinner", index), other),))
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
    if not rules.rescue:
        yield Change(RULES, "Turn rules.rescue on", RULE_SIZE, values=((("rules", "rescue"), True),))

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
