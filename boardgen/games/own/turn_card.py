"""A game of one's own with no words, for its turn card."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from boardgen.core.board import Board, Cell, rectangle
from boardgen.core.rulebook import Panel, Picture, Sign
from boardgen.core.table import Form, Highlight, Mark, Piece, Placement, Scene, Table
from boardgen.games.own import keys
from boardgen.games.own.config import OwnGame
from boardgen.games.own.examples import Played, kind_of
from boardgen.games.own.table import piece_for, side_of
from boardgen.games.own.ways import captures
from boardgen.games.sections import most_wins, signed, special_panels

_MOST_FACES = 3


def turn_card(game: OwnGame, table: Table, moves: Mapping[str, list[Played | None]]) -> tuple[tuple[Panel, ...], ...]:
    mine, *others = (face_of(game, kind_of(game, seat), seat) for seat in range(len(game.players)))
    point, doings, finds = point_of(table), [], []
    for name, kind in game.pieces.items():
        doings += [_move(move, played) for move, played in zip(kind.moves, moves[name], strict=True) if played]
        for goal in table.goals[:1] if kind.becomes else ():
            plain, crowned = (face_of(game, stage, goal.seats[0]) for stage in (name, kind.becomes or name))
            finds.append(Panel((plain, goal), (crowned,)))
    if keys.CLOCK in game.faces:
        doings.append(Panel((side_of(keys.CLOCK),), (Sign.CLOCK, signed(1))))
    for token in table.pieces(Form.TOKEN):
        finds.append(Panel((mine, token), (point, signed(token.pips)) if is_scored(game) else ("✔",)))
    for stolen in sorted({move.steals for move in game.moves if move.steals and others}):
        finds.append(Panel((mine, others[0]), (mine, point, signed(stolen), others[0], signed(-stolen))))
    roll = tuple(Panel((piece,)) for piece in table.pieces(Form.DIE, Form.SPINNER))
    return roll, tuple(doings), (*finds, *special_panels(table, point)), tuple(_endings(game, table, mine, others))


def face_of(game: OwnGame, kind: str, seat: int) -> Piece:
    """The side of a piece that shows this kind and seat."""
    piece, flipped = piece_for(game, kind, seat)
    return piece.back if flipped and piece.back else piece


def point_of(table: Table) -> Picture:
    """The token, where each is a point."""
    tokens = table.pieces(Form.TOKEN)
    return tokens[0] if [token.pips for token in tokens] == [1] and not table.most_points else Sign.POINT


def is_scored(game: OwnGame) -> bool:
    end = game.end
    return bool(end.points) or (not end.together and (bool(end.tokens) or end.winner == "points"))


def can_lose_all(game: OwnGame) -> bool:
    takes = any(map(captures, game.moves)) and game.rules.taken == "out"
    flips = any(move.flips and not move.place for move in game.moves)
    return len(game.players) > 1 and not game.end.together and (takes or flips)


def _move(move: keys.Move, played: Played) -> Panel:
    example = played.example
    faces = [example.chance] if example.chance and move.uses_roll else list(map(side_of, move.when[:_MOST_FACES]))
    shown: tuple[Picture, ...] = (example.scene, *["!"] * move.must)
    if move.flips:
        return Panel((*faces, *shown), (played.after,))
    return Panel(tuple(faces), shown) if faces else Panel(shown)


def _endings(game: OwnGame, table: Table, mine: Piece, others: list[Piece]) -> Iterator[Panel]:
    end, point = game.end, point_of(table)
    won: tuple[Picture, ...] = (mine, *others, Sign.WIN) if end.together else (Sign.WIN,)
    if end.winner != "finisher" and not end.together:
        won = (point, signed(end.bonus)) if end.bonus and end.winner == "points" else (Sign.FINISH,)
    for goal in table.goals[:1] if end.reach else ():
        runner = face_of(game, kind_of(game, goal.seats[0]), goal.seats[0])
        runners = (mine, *others) if end.together else (runner,) * (3 if end.reach == "all" else 1)
        yield Panel((*runners, Sign.FINISH if table.tracks else goal), won)
    for across, up in ((1, 0), (1, 1), (0, 1)) if end.line else ():
        line = [Cell(step * across, step * up) for step in range(end.line or 0)]
        yield Panel((_sketch(table, mine, line, line[-1]),), won)
    if end.points:
        yield Panel((point, str(end.points)), won)
    if end.tokens:
        yield Panel((*table.pieces(Form.TOKEN), "✔"), won if end.together else (Sign.FINISH,))
    if end.stuck == "loses":
        walled = _sketch(table, others[0], [Cell(1, 1)], Cell(2, 2))
        crosses = [Highlight(cell, Mark.BLOCKED) for cell in rectangle(Cell(0, 0), Cell(2, 2)) if cell != (1, 1)]
        yield Panel((replace(walled, highlights=tuple(crosses)),), (mine, *won))
    if can_lose_all(game):
        yield Panel((*others, "= 0"), (mine, *won))
    if not end.together and end.winner == "pieces":
        yield Panel((mine, mine, mine, ">", others[0]), (mine, Sign.WIN))
    if not end.together and (end.winner == "points" or end.tokens):
        yield most_wins(point)
    if game.clock:
        yield Panel((Sign.CLOCK, str(game.clock.ticks)), (Sign.LOSE,))


def _sketch(table: Table, piece: Piece, cells: Sequence[Cell], corner: Cell) -> Scene:
    """Some pieces on a board that is no larger than they need."""
    board = Board(("~" * (corner.column + 1),) * (corner.row + 1))
    bare = replace(table, board=board, tracks=(), goals=())
    return Scene(bare.with_placements(*(Placement(piece, cell) for cell in cells)))
