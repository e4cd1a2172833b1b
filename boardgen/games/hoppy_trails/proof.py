"""The proof that a frog cannot get home, and what cuts it off.

The search allows everything that could happen in a real game and more, so a failure is never wrong: trails are
ignored, any sector may be spun, and leaps are free if the spinner has a flower, since a rival's trail can force the
waits that pay for them. A portal may carry the frog or not, a space gives flowers but takes none, and a rescue may put
the frog on any space but its Home.
"""

import heapq
from collections.abc import Mapping
from dataclasses import dataclass, replace

from boardgen.core.barriers import ORTHOGONAL, distance, flood, listed, some_cells, wall_round
from boardgen.core.board import Cell, Direction, Terrain
from boardgen.core.findings import Finding, Severity
from boardgen.games.hoppy_trails.config import ARROWS, HoppyTrails
from boardgen.theme.resolving import theme_of
from boardgen.theme.words.nouns import Nouns, nouns_of

_EVERY_WAY = tuple(Direction)
_MOST_OPENINGS_TRIED = 6


@dataclass(frozen=True)
class _Journey:
    """All that decides whether one frog can get home."""

    start: Cell
    home: Cell
    open: frozenset[Cell]
    logs: frozenset[Cell]
    turns: frozenset[int]
    """That some tile allows, in quarters clockwise."""
    leaps: Mapping[int, int]
    flowers: int | None
    """At the start. None where there is no end to them."""
    log_flowers: int
    leads: Mapping[Cell, Cell]
    gifts: Mapping[Cell, int]
    rescue: bool


@dataclass(frozen=True)
class _Reach:
    spaces: frozenset[Cell]
    cost: int | None
    """The fewest flowers that get the frog home, or None if it cannot get there."""
    flowers: int
    """The most that it could have gathered."""


def prove(layout: HoppyTrails) -> list[Finding]:
    journeys = [_journey(layout, seat) for seat in range(len(layout.players))]
    reaches = [_search(journey) for journey in journeys]
    return [_explain(layout, seat, journeys[seat], reach) for seat, reach in enumerate(reaches) if reach.cost is None]


def _journey(layout: HoppyTrails, seat: int) -> _Journey:
    board, frog = layout.board.map, layout.players[seat]
    taken = {cell for player in layout.players for cell in (player.start, player.home)} - {frog.home}
    return _Journey(
        start=frog.start,
        home=frog.home,
        open=frozenset(board.cells_of(Terrain.POND)) - taken,
        logs=frozenset(board.cells_of(Terrain.LOG)),
        turns=frozenset(turn for sector in layout.spinner for turn in ARROWS[sector.tile]),
        leaps=layout.rules.leaps,
        flowers=None if any(sector.flower for sector in layout.spinner) else layout.flowers_of(seat),
        log_flowers=layout.rules.log_flowers,
        leads={cell: end for space in layout.spaces for cell, end in space.leads.items()},
        gifts={cell: max(space.flowers or 0, 0) for space in layout.spaces for cell in space.cells},
        rescue=layout.rules.rescue,
    )


def _search(journey: _Journey) -> _Reach:
    """Dijkstra's search by flowers spent. A log pays only once a space beside it is within the frog's means."""
    exits = {way: tuple(way.turned(turn) for turn in sorted(journey.turns)) for way in Direction}
    queue: list[tuple[int, int, Cell, tuple[Direction, ...]]] = [(0, 0, journey.start, _EVERY_WAY)]
    queued: dict[tuple[Cell, tuple[Direction, ...]], int] = {}
    reached: set[Cell] = set()
    unturned = set(journey.logs)
    flowers = journey.flowers or 0

    def offer(spent: int, cell: Cell, arrows: tuple[Direction, ...]) -> None:
        if cell in journey.open and spent < queued.get((cell, arrows), spent + 1):
            queued[cell, arrows] = spent
            heapq.heappush(queue, (spent, distance(cell, journey.home), cell, arrows))

    for cell in journey.open - {journey.home} if journey.rescue else ():
        offer(0, cell, _EVERY_WAY)
    while queue and queue[0][0] <= flowers:
        spent, _, cell, arrows = heapq.heappop(queue)
        if cell == journey.home:
            return _Reach(frozenset(reached), spent, flowers)
        for way in arrows:
            offer(spent, cell.towards(way), exits[way])
        if cell in reached:
            continue
        reached.add(cell)
        if cell != journey.start:
            turned = unturned.intersection(cell.towards(way) for way in Direction)
            unturned -= turned
            flowers += len(turned) * journey.log_flowers + journey.gifts.get(cell, 0)
        if cell in journey.leads:
            offer(spent, journey.leads[cell], _EVERY_WAY)
        for length, cost in journey.leaps.items():
            for way in Direction:
                offer(0 if journey.flowers is None else spent + cost, cell.towards(way, length), _EVERY_WAY)
    return _Reach(frozenset(reached), None, flowers)


def _explain(layout: HoppyTrails, seat: int, journey: _Journey, reach: _Reach) -> Finding:
    name, nouns = layout.players[seat].name, nouns_of(theme_of(layout))
    wall = _wall(layout, journey, reach)
    cause = _name_wall(layout, wall, nouns) if wall else "the spinner's tiles never point the way there"
    fixes = _openings(layout, journey, wall, nouns) if wall else ["add an `any` sector to the spinner"]

    purse = len(journey.open) * max(journey.leaps.values(), default=0)
    price = None if journey.flowers is None else _search(replace(journey, flowers=purse)).cost
    if price is not None:
        leaping = (
            f"leaping there costs {nouns.count(price, 'flower')}, but {name} can gather only {reach.flowers}, "
            "as the spinner has none"
        )
        fixes.append(f"put {nouns['a flower']} on the spinner, or start {name} with {nouns.count(price, 'flower')}")
    elif journey.leaps:
        leaping = f"no leap of {listed([str(length) for length in sorted(journey.leaps)], 'or')} gets there"
    else:
        leaping = "there are no leaps"
    fixes.append("move the Start or the Home")
    hint = "; or ".join(fixes)
    return Finding(
        "no-route",
        Severity.ERROR,
        f"{name} can never get from {journey.start} to the Home on {journey.home}: {cause}, and {leaping}.",
        f"{hint[0].upper()}{hint[1:]}.",
        (journey.home, *wall),
    )


def _wall(layout: HoppyTrails, journey: _Journey, reach: _Reach) -> list[Cell]:
    """The shorter of the walls round the Home and round the frog. There is none if open water joins them."""
    home_side = flood([journey.home], ORTHOGONAL, lambda cell: cell in journey.open or cell == journey.start)
    if not home_side.isdisjoint(reach.spaces):
        return []
    frog_side = flood(reach.spaces, ORTHOGONAL, journey.open.__contains__)
    board = layout.board.map
    walls = (
        wall_round(board, home_side, reach.spaces, ORTHOGONAL),
        wall_round(board, frog_side, [journey.home], ORTHOGONAL),
    )
    return min(walls, key=len)


def _name_wall(layout: HoppyTrails, wall: list[Cell], nouns: Nouns) -> str:
    spaces = layout.board.map.spaces
    gap = [cell for cell in wall if cell not in spaces]
    logs = [cell for cell in wall if spaces.get(cell) is Terrain.LOG]
    parts = [f"the gap at {some_cells(gap)}"] if gap else []
    parts += [f"the {nouns['log' if len(logs) == 1 else 'logs']} on {some_cells(logs)}"] if logs else []
    for player in layout.players:
        tiles = (("Start", player.start), ("Home", player.home))
        parts += [f"{player.name}'s {tile} on {cell}" for tile, cell in tiles if cell in wall]
    return f"the way is blocked by {listed(parts)}"


def _openings(layout: HoppyTrails, journey: _Journey, wall: list[Cell], nouns: Nouns) -> list[str]:
    """One cell of the wall that would let the frog through, where a quick look finds one."""
    if not (closed := [cell for cell in wall if cell not in layout.board.map or cell in journey.logs]):
        return []
    closed.sort(key=lambda cell: distance(journey.start, cell) + distance(cell, journey.home))
    for cell in closed[:_MOST_OPENINGS_TRIED]:
        if _search(replace(journey, open=journey.open | {cell}, logs=journey.logs - {cell})).cost is not None:
            return [
                nouns.fill(f"take the [log] off {cell}" if cell in journey.logs else f"add [a pond] space at {cell}")
            ]
    return [nouns.fill("open a way of [pond] spaces through it")]
