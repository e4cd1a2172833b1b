"""A picture of each move. It is staged on the maker's own board and played by the engine, or left out."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from boardgen.core.board import Cell, rectangle
from boardgen.core.rulebook import Example, list_cells, name_of, say, sentences
from boardgen.core.table import Arrow, Form, Highlight, Mark, Scene, Table
from boardgen.engine.moves import Choice
from boardgen.engine.referee import Referee
from boardgen.games.own import keys
from boardgen.games.own.config import OwnGame
from boardgen.games.own.engine import OwnEngine, Position, Standing
from boardgen.games.own.keys import COMPASS, Way, is_allowed, ways_of
from boardgen.games.own.table import side_of, standing
from boardgen.games.sections import only, window

_MOST_STAGINGS, _MOST_TRIES = 1200, 60  # that are thought of, and that the engine is asked about
_CLEAREST = 2.6  # spaces moved, which favours 3 and then 2
_IN_SIGHT = 3  # spaces, within which every other landing is shown

Cast = dict[Cell, int]
"""Whose piece is on each space."""


def owner_of(game: OwnGame, kind: str) -> int:
    """The first player who starts with one, if any does."""
    return max(range(len(game.players)), key=lambda seat: game.count_of(seat, kind) > 0)


def kind_of(game: OwnGame, seat: int) -> str:
    """The first that a player starts with."""
    return max(game.pieces, key=lambda kind: game.count_of(seat, kind) > 0)


class Stage:
    """The board with only the pieces that one move needs."""

    def __init__(self, game: OwnGame, table: Table, kind: str, move: keys.Move) -> None:
        self.game, self.table, self.kind, self.move = game, table, kind, move
        # The engine is given this move first, and then only those that could forbid it. The rest would slow it down.
        musts = [other for other in game.pieces[kind].moves if other.must and other is not move]
        pieces = {name: piece.model_copy(update={"moves": ()}) for name, piece in game.pieces.items()}
        pieces[kind] = pieces[kind].model_copy(update={"moves": (move, *musts)})
        self.engine = OwnEngine(game.model_copy(update={"pieces": pieces}))
        self.mover = owner_of(game, kind)
        self.rival = (self.mover + 1) % len(game.players)
        self.special = {cell for space in game.spaces for cell in space.cells}
        self.open = table.board.spaces.keys() - game.board.blocks
        faces = [face for face in game.faces if is_allowed(self.move, face)]
        self.face = min(faces, key=lambda face: abs(face - _CLEAREST) if isinstance(face, int) else 0, default=None)

    def example(self) -> Example | None:
        if self.game.faces and self.face is None:
            return None
        proposed = islice(self._stagings(), _MOST_STAGINGS)
        stagings = [(path, cast) for path, cast in proposed if self.open >= {*path, *cast}]
        stagings.sort(key=lambda staging: (not self.special.isdisjoint(staging[0]), -len(staging[0])))
        for path, cast in stagings[:_MOST_TRIES]:
            origin = None if self.move.place else path[0]
            reserves = ({self.kind: 1},) * len(self.game.players)
            referee = Referee(self.engine, Position(self._standing(cast), reserves, player=self.mover))
            if self.face is not None:
                referee.roll(self.face)
            wanted, legal = (self.kind, 0, origin), referee.choices(whole=True)
            choices = [choice for choice in legal if (choice.piece, choice.rule, choice.origin) == wanted]
            for choice in choices:
                if choice.target == path[-1]:
                    referee.play(choice)
                    return self._shown(cast, choice, choices, referee.position)
        return None

    def _stagings(self) -> Iterator[tuple[list[Cell], Cast]]:
        """Where the piece might go, with the pieces that it would jump, land on or trap."""
        move, is_alone = self.move, self.rival == self.mover
        for path in self._paths():
            target = path[-1]
            cast = {} if move.place else {path[0]: self.mover}
            if move.jump:
                cast |= dict.fromkeys(path[1::2], self.mover if move.jump == "own" else self.rival)
            elif move.place == "drop" and target.row and not is_alone:
                cast |= dict.fromkeys(self.open & {*rectangle(Cell(target.column, 0), target.moved(0, -1))}, self.rival)
            elif move.onto != "empty" and not is_alone:
                cast[target] = self.rival
            if not move.flips:
                yield path, cast
            for across, up in sorted(COMPASS, key=lambda way: abs(way[1])) if move.flips else ():
                trap = {target.moved(across, up): self.rival, target.moved(2 * across, 2 * up): self.mover}
                yield path, trap | cast

    def _paths(self) -> Iterator[list[Cell]]:
        """The clearest first: near the middle, up the page, and round a corner where a move can turn."""
        move, board = self.move, self.table.board
        reach = move.step or move.walk or move.track or 1
        steps = int(self.face or 1) if reach == keys.ROLL else 2 if reach == keys.ANY else int(reach)
        if move.track:
            track, theirs = self.game.track_of(self.mover), self.game.track_of(self.rival)
            runs = [list(track[start : start + steps + 1]) for start in range(len(track) - 1)]
            yield from sorted(runs, key=lambda run: run[-1] not in theirs[:-1])
            return
        middle = (board.columns - 1) / 2, 1 if move.place == "drop" else (board.rows - 1) / 2
        facing = self.game.facing_of(self.mover)
        ways = sorted(ways_of(move, facing), key=lambda way: (way[1] < 0, abs(way[1]), -way[0]))
        for origin in sorted(self.open, key=lambda cell: (math.dist(cell, middle), cell)):
            if move.place:
                yield [origin]
            for route in () if move.place else self._routes(ways, steps):
                path = [origin]
                for way in route:
                    path.append(path[-1].moved(*way))
                yield [origin, path[-1]] if move.over else path

    def _routes(self, ways: list[Way], steps: int) -> Iterator[list[Way]]:
        for first in ways:
            yield [first] * (2 if self.move.jump else 1 if self.move.walk else steps)
            for second in [way for way in ways if way not in (first, (-first[0], -first[1]))][:3] or [first]:
                if self.move.chain:
                    yield [first, first, second, second]
                elif self.move.walk:
                    yield [first] * (min(steps, 3) - 1) + [second]

    def _standing(self, cast: Cast) -> tuple[Standing, ...]:
        kinds = {self.rival: kind_of(self.game, self.rival), self.mover: self.kind}
        return tuple(Standing(seat, kinds[seat], cell) for cell, seat in cast.items())

    def _shown(self, cast: Cast, chosen: Choice, choices: list[Choice], after: Position) -> Example:
        origin, target, name = chosen.origin, chosen.path[-1], name_of(self.table, self.mover)
        left = {(piece.cell, piece.seat) for piece in after.pieces}
        lost = [cell for cell, seat in cast.items() if seat != self.mover and (cell, seat) not in left]
        flipped = [cell for cell in lost if cell != target and (cell, self.mover) in left]
        taken = [cell for cell in lost if cell not in flipped]
        others = [choice.path[-1] for choice in choices if choice.path[-1] not in chosen.path]
        near = [cell for cell in others if origin and (self.move.leap or math.dist(cell, origin) < _IN_SIGHT)]
        drops = self.move.place == "drop"
        view = window(self.table.board, [*chosen.path, *cast, *near], 3, 4 if drops else 2 if self.move.track else 3)
        dots = [cell for cell in others if cell in rectangle(*view)]
        marks = [Highlight(cell) for cell in dots] + [Highlight(cell, Mark.BLOCKED) for cell in taken]
        marks += [Highlight(cell, Mark.FOCUS, "↻") for cell in flipped]
        arrow, moved = chosen.arrow, say("own.example.move", name=name, origin=origin or "", target=target)
        if not origin:
            arrow = Arrow((Cell(target.column, view[1].row), target)) if drops else None
            moved, cast = say("own.example.place", name=name, target=target), cast | {target: self.mover}
            marks.append(Highlight(target, Mark.FOCUS))
        caption = (
            moved,
            *only(taken, say("own.example.taken", count=len(taken), cells=list_cells(taken))),
            *only(flipped, say("own.example.flipped", count=len(flipped), cells=list_cells(flipped))),
            *only(dots, say("own.example.choices")),
        )
        scene = Scene(self._table(self._standing(cast)), (arrow,) if arrow else (), tuple(marks), view)
        chance = side_of(self.face) if self.face is not None and (self.move.uses_roll or self.move.when) else None
        return Example(scene, sentences(*caption), chance, Scene(self._table(after.pieces), window=view))

    def _table(self, pieces: Iterable[Standing]) -> Table:
        blocks = [placement for placement in self.table.placements if placement.piece.form is Form.BLOCK]
        placements = [standing(self.game, kind, seat, cell) for seat, kind, cell in pieces]
        return replace(self.table, placements=(*blocks, *placements), goals=())
