"""A picture of each move. It is staged on the maker's own board and played by the engine, or left out."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

from boardgen.core.board import Cell, rectangle
from boardgen.core.rulebook import Example, Listing, list_cells, name_of, say
from boardgen.core.table import Arrow, Form, Highlight, Mark, Scene, Table
from boardgen.engine.moves import Choice
from boardgen.engine.referee import Referee
from boardgen.games.own import keys
from boardgen.games.own.config import OwnGame
from boardgen.games.own.engine import engine
from boardgen.games.own.table import side_of, standing
from boardgen.games.sections import only, window

_MOST_ORIGINS = 12
_CLEAREST = 2  # spaces moved
_MINE, _THEIRS = 0, 1
_PLAIN = {"onto": "empty", "steals": 0, "flips": False, "chain": False, "must": False}

Cast = Mapping[Cell, int]
"""Whose piece is on each space: the mover's, or the next player's."""


@dataclass(frozen=True)
class Played:
    example: Example
    after: Scene


def faces_for(game: OwnGame, move: keys.Move) -> list[int | str]:
    """Those on which it may be made."""
    faces = [face for face in dict.fromkeys(move.when or game.faces) if face != keys.CLOCK]
    return [face for face in faces if not move.uses_roll or (isinstance(face, int) and face > 0)]


def bare_scene(game: OwnGame, table: Table, pieces: Iterable[tuple[str, int, Cell]], view: tuple[Cell, Cell]) -> Scene:
    """The board with only its blocks, and some pieces by kind, seat and cell."""
    blocks = [placement for placement in table.placements if placement.piece.form is Form.BLOCK]
    return Scene(table.with_placements(*blocks, *(standing(game, *piece) for piece in pieces)), window=view)


def kind_of(game: OwnGame, seat: int) -> str:
    """The first that a player starts with."""
    return max(game.pieces, key=lambda kind: game.count_of(seat, kind) > 0)


class Stage:
    """A game with this one move and nothing else, so that whatever the engine allows in it is this move."""

    def __init__(self, game: OwnGame, table: Table, kind: str, move: keys.Move) -> None:
        self.game, self.table, self.kind, self.move = game, table, kind, move
        mover = max(range(len(game.players)), key=lambda seat: game.count_of(seat, kind) > 0)
        self.seats = mover, (mover + 1) % len(game.players)
        self.open = [cell for cell in table.board.spaces if cell not in game.board.blocks]
        self.middle = ((table.board.columns - 1) / 2, (table.board.rows - 1) / 2)
        faces = faces_for(game, move)
        self.face = min(faces, key=lambda face: abs(face - 2.6) if isinstance(face, int) else 0, default=None)

    def played(self) -> Played | None:
        if self.game.faces and self.face is None:
            return None
        for origin, cast, target in self._stagings():
            referee = self._referee(self.move, cast)
            choices = _moves_from(referee, origin)
            if through := [choice for choice in choices if target in choice.path]:
                chosen = max(
                    through, key=lambda choice: len(choice.path) if self.move.jump else choice.target == target
                )
                referee.play(chosen)
                return self._shown(cast, self._cast_of(referee), chosen, choices)
        return None

    def _stagings(self) -> Iterator[tuple[Cell | None, Cast, Cell]]:
        """Where the piece stands, everything on the board, and where it is to go."""
        central = sorted(self.open, key=lambda cell: (math.dist(cell, self.middle), cell.row))
        origins = self.game.track_of(self.seats[_MINE])[1:] if self.move.track else central
        for origin in [None] if self.move.place else origins[:_MOST_ORIGINS]:
            for target in self._landings(origin)[: _MOST_ORIGINS if self.move.place else 1]:
                cast = {origin: _MINE} if origin else {}
                if self.move.place == "drop" and target.moved(0, 1) in self.open and len(self.game.players) > 1:
                    cast, target = {target: _THEIRS}, target.moved(0, 1)
                cast |= self._company(origin, target)
                if len(self.game.players) > 1 or _THEIRS not in cast.values():
                    yield origin, cast, target

    def _landings(self, origin: Cell | None) -> list[Cell]:
        """Where the move could go if it asked for nothing there, the clearest first."""
        cast = {origin: _MINE} if origin else {}
        if origin and self.move.jump:
            around = rectangle(origin.moved(-1, -1), origin.moved(1, 1))
            cast = {cell: self._jumped for cell in around if cell in self.open} | cast
        choices = _moves_from(self._referee(self.move.model_copy(update=_PLAIN), cast), origin)
        landings = [choice.path[-1] for choice in choices]
        if theirs := self.move.track and self.move.onto == "rival" and self.game.track_of(self.seats[_THEIRS]):
            landings = [cell for cell in landings if cell in theirs]
        if origin is None:
            return sorted(landings, key=lambda cell: math.dist(cell, self.middle))
        return sorted(
            landings, key=lambda cell: (abs(math.dist(cell, origin) - _CLEAREST - 0.3), -cell.row, -cell.column)
        )

    def _company(self, origin: Cell | None, target: Cell) -> dict[Cell, int]:
        """The pieces that the move jumps, lands on or traps."""
        move, cast = self.move, {}
        if origin and move.jump:
            onward = [cell for cell in self._landings(target) if cell != origin] if move.chain else []
            for start, end in pairwise([origin, target, *onward[:1]]):
                cast[Cell((start.column + end.column) // 2, (start.row + end.row) // 2)] = self._jumped
        elif move.onto == "rival" or (move.onto != "empty" and self._may_meet(target)):
            cast[target] = _THEIRS
        for across, up in ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)) if move.flips else ():
            run = [target.moved(across * step, up * step) for step in (1, 2)]
            if all(cell in self.open and cell not in (origin, *cast) for cell in run):
                return cast | {run[0]: _THEIRS, run[1]: _MINE}
        return cast

    def _may_meet(self, cell: Cell) -> bool:
        is_theirs = not self.move.track or cell in self.game.track_of(self.seats[_THEIRS])[:-1]
        return len(self.game.players) > 1 and is_theirs

    @property
    def _jumped(self) -> int:
        return _MINE if self.move.jump == "own" or len(self.game.players) == 1 else _THEIRS

    def _referee(self, move: keys.Move, cast: Cast) -> Referee:
        game, players = self.game, []
        for side, seat in enumerate(self.seats):
            held = {
                "pieces": {self.kind: tuple(cell for cell in cast if cast[cell] == side)},
                "reserve": {self.kind: 1},
                "facing": game.facing_of(seat).name.lower(),
            }
            players.append(game.players[seat].model_copy(update=held))
        kind = game.pieces[self.kind].model_copy(update={"moves": (move,), "becomes": None})
        nothing_else = {"spaces": (), "tokens": {}, "cards": (), "end": keys.End()}
        referee = Referee(
            engine(game.model_copy(update={"players": tuple(players), "pieces": {self.kind: kind}} | nothing_else))
        )
        if referee.needs_chance:
            referee.roll(str(self.face))
        return referee

    def _cast_of(self, referee: Referee) -> set[tuple[Cell, int | None]]:
        pieces = [put for put in referee.placed(self.table).placements if put.piece.seat is not None]
        return {(put.cell, (put.piece.back if put.flipped and put.piece.back else put.piece).seat) for put in pieces}

    def _shown(self, cast: Cast, after: set[tuple[Cell, int | None]], chosen: Choice, choices: list[Choice]) -> Played:
        target, others = chosen.path[-1], [choice.path[-1] for choice in choices if choice.target != chosen.target]
        lost = [cell for cell in cast if cast[cell] == _THEIRS and (cell, _THEIRS) not in after]
        flipped = [cell for cell in lost if cell != target and (cell, _MINE) in after]
        taken = [cell for cell in lost if cell not in flipped]
        near = [cell for cell in others if chosen.origin and math.dist(cell, chosen.origin) < 3]
        view = window(self.table.board, [*chosen.path, *cast, *near], 4 if self.move.place == "drop" else 3, 3)
        dots = [cell for cell in others if cell in rectangle(*view) and cell not in chosen.path]
        marks = [Highlight(cell) for cell in dots] + [Highlight(cell, Mark.BLOCKED) for cell in taken]
        marks += [Highlight(cell, Mark.FOCUS, "↻") for cell in flipped]

        name = name_of(self.table, self.seats[_MINE])
        before: list[tuple[Cell, int | None]] = list(cast.items())
        if chosen.origin:
            arrows = (Arrow(chosen.path, chosen.airborne),)
            moved = say("own.example.move", name=name, origin=chosen.origin, target=target)
        else:
            arrows = (Arrow((Cell(target.column, view[1].row), target)),) * (self.move.place == "drop")
            moved = say("own.example.place", name=name, target=target)
            before.append((target, _MINE))
            marks.append(Highlight(target, Mark.FOCUS))
        caption = (
            moved,
            *only(taken, say("own.example.taken", count=len(taken), cells=list_cells(taken))),
            *only(flipped, say("own.example.flipped", count=len(flipped), cells=list_cells(flipped))),
            *only(dots, say("own.example.choices")),
        )
        scene = replace(self._scene(before, view), arrows=arrows, highlights=tuple(marks))
        chance = None if self.face is None else side_of(self.face)
        return Played(Example(scene, Listing(caption, " "), chance), self._scene(sorted(after), view))

    def _scene(self, cast: Iterable[tuple[Cell, int | None]], view: tuple[Cell, Cell]) -> Scene:
        kinds = self.kind, kind_of(self.game, self.seats[_THEIRS])
        pieces = [(kinds[side or 0], self.seats[side or 0], cell) for cell, side in cast]
        return bare_scene(self.game, self.table, pieces, view)


def _moves_from(referee: Referee, origin: Cell | None) -> list[Choice]:
    return [choice for choice in referee.choices(whole=True) if choice.cells and choice.origin == origin]
