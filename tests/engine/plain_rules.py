"""Both games' rules again, slowly and plainly, to check the engine against. Nothing here shares code with it."""

from dataclasses import replace

from boardgen.core.board import Cell, Direction, Terrain
from boardgen.games.hoppy_trails.engine import Tile

EIGHT_WAYS = [(columns, rows) for columns in (-1, 0, 1) for rows in (-1, 0, 1) if columns or rows]
QUARTER_TURNS = {"straight": [0], "turn": [1, 3], "any": [0, 1, 3], "left": [3], "right": [1], "leap": [0, 1, 2, 3]}


def hoppy_moves(layout, position):
    seat = position.player
    frog, tile = position.frogs[seat], position.tiles.get(position.frogs[seat], Tile("leap"))
    shut = {*layout.board.logs, *position.tiles, *(player.start for player in layout.players)}
    shut |= {player.home for other, player in enumerate(layout.players) if other != seat}
    free = set(layout.board.map.spaces) - shut
    ahead = [frog.towards(tile.facing.turned(quarters)) for quarters in QUARTER_TURNS[tile.face]]
    leaps = {frog.towards(way, far): cost for far, cost in layout.rules.leaps.items() for way in Direction}
    moves = {f"spin {cell}" for cell in ahead if cell in free}
    moves |= {f"leap {cell}" for cell, cost in leaps.items() if cell in free and cost <= position.flowers[seat]}
    can_save_up = free & set(leaps) and any(sector.flower for sector in layout.spinner)
    if not moves and not can_save_up and layout.rules.rescue:
        gaps = {cell: abs(cell.column - frog.column) + abs(cell.row - frog.row) for cell in free}
        gaps.pop(layout.players[seat].home)
        moves = {f"rescue {cell}" for cell, gap in gaps.items() if gap == min(gaps.values())}
    return moves or {"wait" if can_save_up else "pass"}


def space_at(layout, cell):
    return next((space for space in layout.spaces if cell in space.cells), None)


def destination(space, cell):
    return next(other for other in space.cells if other != cell) if space.to == "twin" else space.to


class TurnOrder:
    def __init__(self, layout):
        self.layout, self.player, self.extra, self.resting = layout, 0, False, set()

    def end_turn(self, landings):
        """Returns the seats that are skipped."""
        effects = [space.turn for cell in landings if (space := space_at(self.layout, cell)) and space.turn]
        self.extra = effects[-1:] == ["again"] and not self.extra
        self.resting |= {self.player} if effects[-1:] == ["miss"] else set()
        skipped = []
        while not self.extra:
            self.player = (self.player + 1) % len(self.layout.players)
            if self.player not in self.resting:
                break
            self.resting.remove(self.player)
            skipped.append(self.player)
        return tuple(skipped)


def hoppy_after(layout, position, move, sector, player):
    """The position after a turn, with `player` to move. `sector` is ignored unless the move spins."""
    seat, (verb, _, name) = position.player, move.partition(" ")
    frogs, flowers, tiles, turned = list(position.frogs), list(position.flowers), position.tiles, position.turned_logs
    if verb in ("spin", "wait"):
        flowers[seat] += sector.flower
    if name:
        target = Cell.parse(name)
        lines = ((way, far) for way in Direction for far in range(1, 26) if frogs[seat].towards(way, far) == target)
        way, far = (Direction.NORTH, 0) if verb == "rescue" else next(lines)
        logs = {target.towards(side) for side in Direction} & set(layout.board.logs) - turned
        flowers[seat] += len(logs) * layout.rules.log_flowers - (layout.rules.leaps[far] if verb == "leap" else 0)
        frogs[seat], turned = target, turned | logs
        if target == layout.players[seat].home:
            flowers[seat] += layout.rules.home_bonus
        else:
            tiles = {**tiles, target: Tile(sector.tile if verb == "spin" else "leap", way)}
        if space := space_at(layout, target):
            flowers[seat] = max(0, flowers[seat] + (space.flowers or 0))
            if (end := destination(space, target)) and end not in tiles:
                logs = {end.towards(side) for side in Direction} & set(layout.board.logs) - turned
                flowers[seat] += len(logs) * layout.rules.log_flowers
                frogs[seat], turned, tiles = end, turned | logs, {**tiles, end: Tile("leap")}
    return replace(position, frogs=tuple(frogs), flowers=tuple(flowers), tiles=tiles, turned_logs=turned, player=player)


def frog_paths(layout, position, frog, face):
    """Every path that one frog may take, by trying them all."""
    others = {cell for family in position.frogs for cell in family} - {frog}
    empty = set(layout.board.map.spaces) - others - {position.stork}
    home = layout.board.banks[layout.players[position.player].to]

    def hops(path, left, ways):
        for way in ways if left else ():
            if (cell := path[-1].moved(*way)) in empty:
                yield (*path, cell)
                yield from hops((*path, cell), left - 1, [way] if layout.rules.straight_hops else ways)

    def jumps(path):
        for way in EIGHT_WAYS:
            over = path[-1].moved(*way)
            if over in others and (cell := over.moved(*way)) in empty and cell not in path:
                yield (*path, cell)
                yield from jumps((*path, cell))

    found = [("hop", path) for path in hops((frog,), 1 if face == "leapfrog" else face, EIGHT_WAYS)]
    found += [("jump", path) for path in jumps((frog,))] if face == "leapfrog" else []
    return [(verb, path) for verb, path in found if path[-1] != frog and (frog not in home or path[-1] in home)]


def frog_moves(layout, position, face, moved=()):
    """Each move as (verb, first cell, last cell), with the fewest steps of a hop. `moved` have had their share."""
    seat, banks, moves = position.player, layout.board.banks, {}
    if face == "stork":
        for player, family in zip(layout.players, position.frogs, strict=True):
            safe = [*banks[player.to], *(cell for space in layout.spaces if space.safe for cell in space.cells)]
            moves |= {("stork", cell, cell): None for cell in family if cell not in safe}
    else:
        for frog in set(position.frogs[seat]) - set(moved):
            for verb, path in sorted(frog_paths(layout, position, frog, face), key=lambda each: -len(each[1])):
                moves[verb, frog, path[-1]] = len(path) - 1 if verb == "hop" else None
    if moved:
        return moves | {("stop", None, None): None}
    moves = moves or {("pass", None, None): None}
    if layout.rules.stork_escape and position.eaten[seat]:
        taken = {position.stork, *(cell for family in position.frogs for cell in family)}
        benches = set(banks[layout.players[seat].from_]) & set(layout.board.map.cells_of(Terrain.BENCH))
        moves |= {("escape", cell, cell): None for cell in benches - taken}
    return moves


def frog_ends_on(layout, position, origin, target):
    taken = {position.stork, *(cell for family in position.frogs for cell in family)} - {origin}
    end = (space := space_at(layout, target)) and destination(space, target)
    return end if end and end not in taken else target


def frog_result(layout, position):
    """The scores, and the winners if the game is over."""
    scores, done = [], []
    for player, family in zip(layout.players, position.frogs, strict=True):
        home = [cell for cell in family if cell in layout.board.banks[player.to]]
        scores.append(sum(layout.rules.points.of(layout.board.map.spaces[cell]) for cell in home))
        done.append(len(home) == len(family))
    top = [seat for seat, score in enumerate(scores) if score == max(scores)]
    finishers = [seat for seat in top if done[seat] and position.frogs[seat] and layout.rules.finisher_wins_ties]
    return tuple(scores), tuple(finishers or top) if any(done) else None
