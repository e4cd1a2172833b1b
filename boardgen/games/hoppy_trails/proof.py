"""The proof that a frog cannot get home, and what cuts it off.

The search allows everything that could happen in a real game and more, so a failure is never wrong: trails are
ignored, any sector may be spun, and leaps are free if the spinner has a flower, since a rival's trail can force the
waits that pay for them. A portal may carry the frog or not, a space gives flowers but takes none, and a rescue may put
the frog on any space but its Home.
"""

import heapq
from dataclasses import dataclass

from boardgen.core.barriers import ORTHOGONAL, distance, flood, listed, some_cells, wall_round
from boardgen.core.board import Cell, Direction, Terrain
from boardgen.core.findings import Finding, Severity
from boardgen.games.hoppy_trails.config import ARROWS, HoppyTrails
from boardgen.theme.resolving import theme_of
from boardgen.theme.words.nouns import Nouns, nouns_of

_EVERY_WAY = tuple(Direction)
_MOST_OPENINGS_TRIED = 6


@dataclass(frozen=True)
class _Reach:
    spaces: frozenset[Cell]
    cost: int | None
    """The fewest flowers that get the frog home, or None if it cannot get there."""
    flowers: int
    """The most that it could have gathered."""


def prove(layout: HoppyTrails) -> list[Finding]:
    reaches = [_search(layout, seat) for seat in range(len(layout.players))]
    return [_explain(layout, seat, reach) for seat, reach in enumerate(reaches) if reach.cost is None]


def _open_to(layout: HoppyTrails, seat: int) -> set[Cell]:
    taken = {cell for player in layout.players for cell in (player.start, player.home)} - {layout.players[seat].home}
    return set(layout.board.map.cells_of(Terrain.POND)) - taken


def _search(layout: HoppyTrails, seat: int, *, purse: int = 0, opened: Cell | None = None) -> _Reach:
    """Dijkstra's search by flowers spent. A log pays only once a space beside it is within the frog's means.

    To find a fix, it can give the frog a `purse` of more flowers, or take one more cell as `opened` water.
    """
    frog, rules = layout.players[seat], layout.rules
    water = _open_to(layout, seat).union([opened] if opened else [])
    unturned = set(layout.board.map.cells_of(Terrain.LOG)) - water
    leads = {cell: end for space in layout.spaces for cell, end in space.leads.items()}
    gifts = {cell: max(space.flowers or 0, 0) for space in layout.spaces for cell in space.cells}
    leaps_are_free = any(sector.flower for sector in layout.spinner)
    turns = sorted({turn for sector in layout.spinner for turn in ARROWS[sector.tile]})
    exits = {way: tuple(way.turned(turn) for turn in turns) for way in Direction}
    queue: list[tuple[int, int, Cell, tuple[Direction, ...]]] = [(0, 0, frog.start, _EVERY_WAY)]
    queued: dict[tuple[Cell, tuple[Direction, ...]], int] = {}
    reached: set[Cell] = set()
    flowers = layout.flowers_of(seat) + purse

    def offer(spent: int, cell: Cell, arrows: tuple[Direction, ...]) -> None:
        if cell in water and spent < queued.get((cell, arrows), spent + 1):
            queued[cell, arrows] = spent
            heapq.heappush(queue, (spent, distance(cell, frog.home), cell, arrows))

    for cell in water - {frog.home} if rules.rescue else ():
        offer(0, cell, _EVERY_WAY)
    while queue and queue[0][0] <= flowers:
        spent, _, cell, arrows = heapq.heappop(queue)
        if cell == frog.home:
            return _Reach(frozenset(reached), spent, flowers)
        for way in arrows:
            offer(spent, cell.towards(way), exits[way])
        if cell in reached:
            continue
        reached.add(cell)
        if cell != frog.start:
            turned = unturned.intersection(cell.towards(way) for way in Direction)
            unturned -= turned
            flowers += len(turned) * rules.log_flowers + gifts.get(cell, 0)
        if cell in leads:
            offer(spent, leads[cell], _EVERY_WAY)
        for length, cost in rules.leaps.items():
            for way in Direction:
                offer(0 if leaps_are_free else spent + cost, cell.towards(way, length), _EVERY_WAY)
    return _Reach(frozenset(reached), None, flowers)


def _explain(layout: HoppyTrails, seat: int, reach: _Reach) -> Finding:
    frog, leaps, nouns = layout.players[seat], layout.rules.leaps, nouns_of(theme_of(layout))
    wall = _wall(layout, seat, reach)
    cause = _name_wall(layout, wall, nouns) if wall else "the spinner's tiles never point the way there"
    fixes = _openings(layout, seat, wall, nouns) if wall else ["add an `any` sector to the spinner"]

    price = _search(layout, seat, purse=len(layout.board.map.spaces) * max(leaps.values(), default=0)).cost
    if price is not None:
        due = nouns.count(price, "flower")
        leaping = f"leaping there costs {due}, but {frog.name} can gather only {reach.flowers}, as the spinner has none"
        fixes.append(f"put {nouns['a flower']} on the spinner, or start {frog.name} with {due}")
    elif leaps:
        leaping = f"no leap of {listed([str(length) for length in sorted(leaps)], 'or')} gets there"
    else:
        leaping = "there are no leaps"
    fixes.append("move the Start or the Home")
    hint = "; or ".join(fixes)
    return Finding(
        "no-route",
        Severity.ERROR,
        f"{frog.name} can never get from {frog.start} to the Home on {frog.home}: {cause}, and {leaping}.",
        f"{hint[0].upper()}{hint[1:]}.",
        (frog.home, *wall),
    )


def _wall(layout: HoppyTrails, seat: int, reach: _Reach) -> list[Cell]:
    """The shorter of the walls round the Home and round the frog. There is none if open water joins them."""
    frog, board, water = layout.players[seat], layout.board.map, _open_to(layout, seat)
    home_side = flood([frog.home], ORTHOGONAL, lambda cell: cell in water or cell == frog.start)
    if not home_side.isdisjoint(reach.spaces):
        return []
    frog_side = flood(reach.spaces, ORTHOGONAL, water.__contains__)
    walls = (
        wall_round(board, home_side, reach.spaces, ORTHOGONAL),
        wall_round(board, frog_side, [frog.home], ORTHOGONAL),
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


def _openings(layout: HoppyTrails, seat: int, wall: list[Cell], nouns: Nouns) -> list[str]:
    """One cell of the wall that would let the frog through, where a quick look finds one."""
    frog, logs = layout.players[seat], layout.board.map.cells_of(Terrain.LOG)
    if not (closed := [cell for cell in wall if cell not in layout.board.map or cell in logs]):
        return []
    closed.sort(key=lambda cell: distance(frog.start, cell) + distance(cell, frog.home))
    for cell in closed[:_MOST_OPENINGS_TRIED]:
        if _search(layout, seat, opened=cell).cost is not None:
            return [nouns.fill(f"take the [log] off {cell}" if cell in logs else f"add [a pond] space at {cell}")]
    return [nouns.fill("open a way of [pond] spaces through it")]
