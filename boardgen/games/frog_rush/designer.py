"""How to improve a board: advice for a maker, and the changes that `tune` may make. Variants are left as set."""

from collections.abc import Iterator
from functools import partial

from boardgen.config.section import KeyPath
from boardgen.core.barriers import distance, some_cells
from boardgen.core.board import Cell, Terrain
from boardgen.core.table import CUBE_FACES
from boardgen.games.designer import (
    EACH,
    FACE_SIZE,
    OUTLINE,
    PIECE_SIZE,
    RULE_SIZE,
    RULES,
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
from boardgen.games.findings import race_criteria
from boardgen.games.frog_rush.config import FrogRush
from boardgen.games.frog_rush.drafts import draft
from boardgen.theme.resolving import theme_of
from boardgen.theme.words.nouns import Nouns, nouns_of

_FACES = (1, 2, 3, 4, "leapfrog", "stork")
_GROUND = (Terrain.SHORE, Terrain.ROCK, Terrain.BENCH)
_NEARBY = 2
_SIZE_PER_FROG = 0.2
_OFF_BANK_SIZE = 0.5
_GROUND_SIZE = 1.5
_FROG_COUNT_SIZE = 2.6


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


def designer() -> Designer:
    advice = partial(advice_from, "advice-rush.j2")
    return Designer(_ASPECTS, "die", _plain_cells, _changes, draft, race_criteria, advice)


def _empty_cells(layout: FrogRush) -> list[Cell]:
    taken = {layout.board.stork, *(cell for family in layout.players for cell in family.start)}
    return [cell for cell in layout.board.map.spaces if cell not in taken]


def _plain_cells(layout: FrogRush) -> list[Cell]:
    banked = {cell for bank in layout.board.banks.values() for cell in bank}
    return [cell for cell in _empty_cells(layout) if cell not in banked]


def _changes(layout: FrogRush) -> Iterator[Change]:
    empty, open_water, nouns = _empty_cells(layout), _plain_cells(layout), nouns_of(theme_of(layout))
    for seat in range(len(layout.players)):
        yield from _start_changes(layout, seat, empty, nouns)
    stork = layout.board.stork
    for cell in open_water:
        yield moving("stork", f"the {nouns['stork']}", ("board", "stork"), stork, cell)
    yield from _home_changes(layout, nouns)
    yield from _die_changes(layout)
    yield from _rule_changes(layout)
    yield from space_changes(layout, open_water)
    yield from outline_changes(layout.board.map, open_water, nouns["pond"])


def _start_changes(layout: FrogRush, seat: int, empty: list[Cell], nouns: Nouns) -> Iterator[Change]:
    family, starts = layout.players[seat], ("players", seat, "start")
    own_bank, home = layout.board.banks[family.from_], layout.board.banks[family.to]

    def way_home(cell: Cell) -> tuple[int, int]:
        steps = min(max(abs(cell.column - goal.column), abs(cell.row - goal.row)) for goal in home)
        return steps, sum(distance(cell, goal) for goal in home)

    def regrouping(origins: list[Cell], targets: list[Cell], size: float) -> Change:
        frogs = nouns["frog" if len(origins) == 1 else "frogs"]
        text = f"Move {family.name}'s {frogs} on {some_cells(sorted(origins))} to {some_cells(sorted(targets))}"
        values = tuple(
            ((*starts, family.start.index(origin)), str(target))
            for origin, target in zip(origins, targets, strict=True)
        )
        return Change("starts", text, size, (*origins, *targets), values=values)

    room = sorted((cell for cell in empty if cell in own_bank and cell not in home), key=way_home)
    for index, origin in enumerate(family.start):
        for cell in room:
            yield regrouping([origin], [cell], move_size(origin, cell))
        for cell in empty:
            if cell not in own_bank and cell not in home and distance(origin, cell) <= _NEARBY:
                yield regrouping([origin], [cell], move_size(origin, cell) + _OFF_BANK_SIZE)
        text = f"Leave out {family.name}'s {nouns['frog']} on {origin}"
        yield Change("handicaps", text, _FROG_COUNT_SIZE, (origin,), values=(((*starts, index), None),))
    for cell in room:
        text = f"Give {family.name} another {nouns['frog']}, on {cell}"
        yield Change("handicaps", text, _FROG_COUNT_SIZE, (cell,), values=(((*starts, len(family.start)), str(cell)),))

    # One frog's step is often too little to show, so families also move several at once: back a little or a lot, or up.
    leaders = sorted(family.start, key=way_home)
    for count in range(2, min(len(leaders), len(room)) + 1):
        size = PIECE_SIZE + _SIZE_PER_FROG * count
        yield regrouping(leaders[:count], room[:count], size)
        yield regrouping(leaders[:count], room[-count:], size)
        yield regrouping(leaders[-count:], room[:count], size)


def _home_changes(layout: FrogRush, nouns: Nouns) -> Iterator[Change]:
    for bank in dict.fromkeys(family.to for family in layout.players):
        for cell in layout.board.banks[bank]:
            now = layout.board.map.spaces[cell]
            for ground in _GROUND:
                if ground is not now:
                    text = f"Make {cell} {nouns[ground.name.lower()]}, not {nouns[now.name.lower()]}"
                    yield Change("homes", text, _GROUND_SIZE, (cell,), ((cell, ground.value),))


def _die_changes(layout: FrogRush) -> Iterator[Change]:
    for face in _FACES:
        for index, now in enumerate(layout.die):
            if face != now:
                text = f"Change face {index + 1} of the die from {now} to {face}"
                yield Change("die", text, FACE_SIZE, values=((("die", index), face),))
        if len(layout.die) < CUBE_FACES:
            text = f"Add the face {face} to the die"
            yield Change("die", text, FACE_SIZE, values=((("die", len(layout.die)), face),))


def _rule_changes(layout: FrogRush) -> Iterator[Change]:
    rules = layout.to_data()["rules"]
    for key in ("finisher_wins_ties", "straight_hops"):
        text = f"Turn rules.{key} {'off' if rules[key] else 'on'}"
        yield Change(RULES, text, RULE_SIZE, values=((("rules", key), not rules[key]),))
    for ground, points in rules["points"].items():
        yield from number_changes(("rules", "points", ground), points, (-2, -1, 1, 2))
    yield from turn_limit_changes(layout.rules.max_turns)
