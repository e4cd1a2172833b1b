"""The proofs that a player cannot reach their goal, and that a game cannot be won.

Both go by all the spaces where a piece might stand, were the others always just where it needs them. That is more than
a real game allows, so whatever is out of reach here is out of reach there.
"""

from collections.abc import Iterator

from boardgen.core.barriers import counted, listed, some_cells
from boardgen.core.board import MAX_SIDE, Cell
from boardgen.core.findings import Finding, Severity
from boardgen.games.own import keys
from boardgen.games.own.config import OwnGame
from boardgen.games.own.keys import COMPASS, Way, captures, is_allowed, ways_of


def prove(game: OwnGame) -> list[Finding]:
    reaches = [_Reach(game, seat) for seat in range(len(game.players))]
    routes = {seat: _no_route(reach) for seat, reach in enumerate(reaches) if game.end.reach and reach.goal}
    findings = [finding for finding in routes.values() if finding]
    can_be_reached = routes and (not findings if game.end.together else len(findings) < len(routes))
    if not can_be_reached and (no_end := _no_end(game, reaches)):
        findings.append(no_end)
    return findings


class _Reach:
    """Where one seat's pieces might get to. A piece in the reserve is on no cell."""

    def __init__(self, game: OwnGame, seat: int) -> None:
        self.game, self.seat = game, seat
        self.landed: set[Cell] = set()
        """Where a move might end, and so pick up a token or set off a space."""
        self.open = game.board.map.spaces.keys() - set(game.board.blocks)
        self.track, self.goal = game.track_of(seat), set(game.goal_of(seat))
        self.places = {cell: place for place, cell in enumerate((None, *self.track))}
        self.spaces = {cell: space for space in game.spaces for cell in space.cells}
        starts: list[tuple[str, Cell | None]] = [
            *((kind, cell) for kind, cells in game.players[seat].pieces.items() for cell in cells),
            *((kind, None) for kind, count in game.reserve_of(seat).items() if count),
        ]
        if game.flips:  # any piece might become this seat's
            self.stood, self.landed = set(self.open), set(self.open)
            return
        returns = game.rules.taken == "reserve" and any(map(captures, game.moves))
        seen, waiting = set(starts), list(starts)
        while waiting:
            kind, cell = waiting.pop()
            fresh = {*self._onward(kind, cell), (kind, None if returns else cell)} - seen
            seen |= fresh
            waiting += fresh
        self.stood = {cell for _, cell in seen if cell}

    def _onward(self, kind: str, cell: Cell | None) -> Iterator[tuple[str, Cell]]:
        piece = self.game.pieces[kind]
        for move in piece.moves:
            for target in self._targets(move, cell) & self.open:
                self.landed.add(target)
                changed = piece.becomes if piece.becomes and target in self.goal else kind
                yield from ((changed, end) for end in self._ends(move, target))
                if move.walk or move.chain:  # it may only be passing through
                    yield kind, target

    def _targets(self, move: keys.Move, cell: Cell | None) -> set[Cell]:
        """Of a walk or a chain, only the first step."""
        faces = {face for face in self.game.faces or [None] if is_allowed(move, face)}
        length = move.step or move.track or 1
        rolls = {face for face in faces if isinstance(face, int)}
        distances = {length} if isinstance(length, int) else rolls if move.uses_roll else set(range(1, MAX_SIDE))
        if not faces or (cell and move.place):
            return set()
        if move.track:
            return {end for steps in distances if (end := self._along_track(move, cell, steps))}
        if cell is None:
            return self.open if move.place else set()
        ways = ways_of(move, self.game.facing_of(self.seat))
        return {end for way in ways for end in self._in_line(move, cell, way, {2} if move.jump else distances)}

    def _along_track(self, move: keys.Move, cell: Cell | None, steps: int) -> Cell | None:
        if cell not in self.places or not self.track:
            return None
        past = self.places[cell] + steps - len(self.track)
        if past > 0 and move.overshoot != "stop":
            return self.track[max(-1 - past, -len(self.track))] if move.overshoot == "bounce" else None
        return self.track[min(past, 0) - 1]

    def _in_line(self, move: keys.Move, cell: Cell, way: Way, distances: set[int]) -> Iterator[Cell]:
        for distance in range(1, max(distances) + 1):
            cell = cell.moved(*way)
            if distance in distances:
                yield cell
            if cell not in self.open and not move.over:
                return

    def _ends(self, move: keys.Move, target: Cell) -> set[Cell]:
        """Where a piece might be left by the space that its move ends on, and by the cards."""
        space = self.spaces.get(target)
        if not space or target in self.track[-1:]:
            return {target}
        carried = self._carried(target, space.forward, space.leads.get(target))
        ends = {carried} if move.onto == keys.ANY else {carried, target}
        fresh = ends if space.draw else set()
        while fresh:
            fresh = {self._carried(cell, card.forward, card.to) for cell in fresh for card in self.game.cards} - ends
            ends = ends | fresh
            if not any(card.draw for card in self.game.cards):
                break
        return ends

    def _carried(self, cell: Cell, forward: int, to: Cell | None) -> Cell:
        if forward and cell in self.places:
            return self.track[max(1, min(self.places[cell] + forward, len(self.track))) - 1]
        return to or cell


def _loses_pieces(game: OwnGame) -> bool:
    return any(move.flips or (captures(move) and game.rules.taken == "out") for move in game.moves)


def _no_route(reach: _Reach) -> Finding | None:
    game, goal, name = reach.game, sorted(reach.goal), reach.game.players[reach.seat].name
    holds_many = any(move.onto == keys.ANY for move in game.moves) or reach.goal.intersection(reach.track[-1:])
    if reach.goal.isdisjoint(reach.stood):
        furthest = max(reach.stood.intersection(reach.track), key=reach.places.__getitem__, default=None)
        cause = f"nothing gets further along the track than {furthest}" if furthest else "no run of moves leads there"
        hint = "Move the goal, take away what is in the way, or give the pieces another move."
        cells = (*goal, *filter(None, [furthest]))
    elif game.end.reach == "all" and game.total_of(reach.seat) > len(goal) and not (holds_many or _loses_pieces(game)):
        cause = f"all {game.total_of(reach.seat)} pieces must be in it, and it has {counted(len(goal), 'space')}"
        hint, cells = "Make the goal larger, or write `reach: one`.", tuple(goal)
    else:
        return None
    return Finding("no-route", Severity.ERROR, f"{name} can never reach {some_cells(goal)}: {cause}.", hint, cells)


def _no_end(game: OwnGame, reaches: list[_Reach]) -> Finding | None:
    """For a game that `reach` cannot end. Where that is its only rule, `no-route` has said it all."""
    end = game.end
    if end.quiet or end.stuck == "loses" or (_loses_pieces(game) and not end.together):
        return None
    landed = set().union(*(reach.landed for reach in reaches))
    lost = [cell for token in game.tokens.values() for cell in token.cells if cell not in landed]
    causes = []
    if end.line:
        causes.append(not any(map(_has_room_for_line, reaches)) and f"nobody can get {end.line} pieces in a line")
    if end.points:
        most = _most_points(game, landed)
        causes.append(most < end.points and f"it takes {end.points} points, and no more than {most} can be had")
    if end.tokens:
        causes.append(bool(lost) and f"no move ends on {some_cells(lost)}, so not every token can be picked up")
    if not all(causes) or (not causes and (end.reach or (end.winner != "finisher" and not end.together))):
        return None
    cause = listed([str(cause) for cause in causes]) or "`end` gives no way to win"
    hint = "Under `end`, ask for less, or add a way to win such as `reach: one`, `line: 3` or `tokens: gone`."
    cells = tuple(lost) if end.tokens else ()
    return Finding("no-end", Severity.ERROR, f"No rule of `end` can ever be met: {cause}.", hint, cells)


def _has_room_for_line(reach: _Reach) -> bool:
    game, length = reach.game, reach.game.end.line or 0
    if game.total_of(reach.seat) < length and not game.flips:
        return False
    return any(
        all(cell.moved(east * step, north * step) in reach.stood for step in range(length))
        for cell in reach.stood
        for east, north in COMPASS[:4]
    )


def _most_points(game: OwnGame, landed: set[Cell]) -> float:
    """Between all the players. A space or a card may pay without end."""
    spaces = [space for space in game.spaces if landed.intersection(space.cells)]
    cards = game.cards if any(space.draw for space in spaces) else ()
    if any(space.points > 0 for space in spaces) or any(card.points > 0 for card in cards):
        return float("inf")
    return sum(max(token.points, 0) * len(landed.intersection(token.cells)) for token in game.tokens.values())
