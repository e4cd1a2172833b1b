"""How to improve a board: advice for a maker, and the changes that `tune` may make. Variants are left as set."""

from collections.abc import Iterator

from boardgen.config.section import KeyPath
from boardgen.core.barriers import distance, some_cells
from boardgen.core.board import Cell, Terrain
from boardgen.core.table import CUBE_FACES
from boardgen.games.designer import EACH, OUTLINE, RULES, SPACES, Change, Designer, moving, rule_changes
from boardgen.games.frog_rush.config import FrogRush
from boardgen.games.frog_rush.drafts import draft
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


def designer() -> Designer:
    return Designer(_ASPECTS, "die", "advice-rush.j2", _plain_cells, _changes, draft)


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
