"""A game of one's own, set up."""

import re
from collections import defaultdict
from dataclasses import replace

from boardgen.core.board import Cell
from boardgen.core.colours import Colour
from boardgen.core.table import Card, Clock, Form, Piece, Placement, Side, Table, Track, Tray, Usage, Zone
from boardgen.games.own import keys
from boardgen.games.own.config import OwnGame
from boardgen.games.setting import TRAY_CAPACITY, set_table

_TOKEN_COLOURS = ("Orange", "Purple", "Pink", "White", "Brown", "Grey", "Turquoise", "Tan")
_MOST_SPARE_TOKENS = 20
_SCORE_TRACK = (10, 99)  # the shortest and the longest; a higher score goes round again


def table(game: OwnGame, usage: Usage) -> Table:
    seats = range(len(game.players))
    placements = [Placement(Piece(Form.BLOCK, "block", game.palette.log), cell) for cell in game.board.blocks]
    loose = _player_pieces(game)
    spare_tokens, most_points = _scoring(game)
    for name, token in game.tokens.items():
        piece = token_piece(game, name)
        placements += [Placement(piece, cell) for cell in token.cells]
        loose[piece] = len(token.cells) + spare_tokens
    for seat, player in enumerate(game.players):
        for kind in filter(game.pieces.__contains__, player.pieces):
            placements += [standing(game, kind, seat, cell) for cell in player.pieces[kind]]
    if game.faces:
        form = Form.DIE if game.die else Form.SPINNER
        loose[Piece(form, form.value, getattr(game.palette, form), sides=tuple(map(side_of, game.faces)))] = 1

    tokens = [piece for piece in loose if piece.form is Form.TOKEN]
    capacity = min(sum(loose[piece] for piece in tokens), TRAY_CAPACITY)
    trays = [Tray(tokens[0].role, capacity, seat) for seat in seats if tokens]
    # A config with faults is drawn too, and may name cells that the board lacks.
    placements = [placement for placement in placements if placement.cell in game.board.map]
    return replace(
        set_table(game, [game.facing_of(seat).turned(2) for seat in seats], placements, loose, trays),
        tracks=tuple(Track(*shared) for shared in _shared(game, [game.track_of(seat) for seat in seats])),
        goals=tuple(
            Zone(frozenset(cells), owners)
            for cells, owners in _shared(game, [tuple(sorted(game.goal_of(seat))) for seat in seats])
        ),
        cards=tuple(Card(card.text, card.count, card.special(), card.to) for card in game.cards),
        clock=Clock(game.clock.name, game.clock.ticks) if game.clock else None,
        most_points=most_points,
    )


def standing(game: OwnGame, kind: str, seat: int, cell: Cell) -> Placement:
    """A player's piece on a space. It may be the back of another."""
    piece, flipped = piece_for(game, kind, seat)
    return Placement(piece, cell, game.facing_of(seat), flipped)


def piece_for(game: OwnGame, kind: str, seat: int) -> tuple[Piece, bool]:
    """The piece in the box that shows this kind and seat, and whether it shows it on its back."""
    if game.flips:
        if len(game.players) != 2:  # a disc has too few sides, so a flipped one is exchanged
            return _front(game, kind, seat), False
        return replace(_front(game, kind, 0), back=_front(game, kind, 1)), seat == 1
    for plain, crowned in _crowned_by_turning(game).items():
        if kind in (plain, crowned):
            return replace(_front(game, plain, seat), back=_front(game, crowned, seat)), kind == crowned
    return _front(game, kind, seat), False


def token_piece(game: OwnGame, name: str) -> Piece:
    taken = {player.colour for player in game.players}
    offers = [colour for colour in (game.palette.flower, *map(Colour.parse, _TOKEN_COLOURS)) if colour not in taken]
    colour = game.tokens[name].colour or list(dict.fromkeys(offers))[list(game.tokens).index(name)]
    design = _file_name("token", name, list(game.tokens))
    return Piece(Form.TOKEN, f"token:{name}", colour, pips=game.tokens[name].points, design=design)


def side_of(face: int | str) -> Side:
    if isinstance(face, int):
        return Side(str(face), "number", pips=face)
    return Side(face, "clock" if face == keys.CLOCK else "word")


def _front(game: OwnGame, kind: str, seat: int) -> Piece:
    design = _file_name("piece", kind, list(game.pieces))
    return Piece(_form(game, kind), f"piece:{kind}", game.players[seat].colour, seat, design=design)


def _form(game: OwnGame, name: str) -> Form:
    kind = game.pieces[name]
    forerunners = [other for other in game.pieces.values() if other.becomes == name and other.form]
    if given := kind.form or next((other.form for other in forerunners), None):
        return Form(given)
    return Form.DISC if game.flips or any(move.place for move in kind.moves) else Form.FIGURE


def _crowned_by_turning(game: OwnGame) -> dict[str, str]:
    """Each disc whose back can be what it becomes, because that kind is never needed otherwise."""
    becoming = {name: kind.becomes for name, kind in game.pieces.items() if kind.becomes in game.pieces}
    return {
        plain: crowned
        for plain, crowned in becoming.items()
        if crowned
        and _form(game, plain) is _form(game, crowned) is Form.DISC
        and list(becoming.values()).count(crowned) == 1
        and crowned not in becoming
        and not any(game.count_of(seat, crowned) for seat in range(len(game.players)))
    }


def _player_pieces(game: OwnGame) -> dict[Piece, int]:
    """Enough of each for every piece that can come to need it."""
    seats = range(len(game.players))
    users: dict[Piece, set[tuple[str, int]]] = defaultdict(set)
    for seat in seats:
        for first in game.pieces:
            for kind in _lineage(game, first):
                for owner in seats if game.flips else [seat]:
                    users[piece_for(game, kind, owner)[0]].add((first, seat))
    counts = {piece: sum(game.count_of(seat, kind) for kind, seat in needs) for piece, needs in users.items()}
    if game.flips:  # reserves are then drawn from one heap
        room = len(game.board.map.spaces) - len(game.board.blocks)
        counts = {piece: min(count, room) for piece, count in counts.items()}
    return {piece: count for piece, count in counts.items() if count}


def _lineage(game: OwnGame, kind: str) -> list[str]:
    kinds = [kind]
    while (later := game.pieces[kinds[-1]].becomes) and later in game.pieces and later not in kinds:
        kinds.append(later)
    return kinds


def _scoring(game: OwnGame) -> tuple[int, int]:
    """Spare tokens, where points can be kept as tokens; or else the length of a score track."""
    effects = [(card.points, card.count) for card in game.cards if card.points]
    effects += [(space.points, len(space.cells)) for space in game.spaces if space.points]
    steals = any(move.steals for move in game.moves)
    worths = [token.points for token in game.tokens.values()]
    if not (effects or steals) and all(worth > 0 for worth in worths):
        return 0, 0
    # Cards and spaces can pay without end: allow for each paying every player once.
    gains = len(game.players) * sum(points * count for points, count in effects if points > 0)
    if worths == [1] and gains <= _MOST_SPARE_TOKENS:
        return gains, 0
    lying = sum(max(token.points, 0) * len(token.cells) for token in game.tokens.values())
    shortest, longest = _SCORE_TRACK
    return 0, min(game.end.points or max(lying + gains + game.end.bonus, shortest), longest)


def _shared(game: OwnGame, cells_by_seat: list[tuple[Cell, ...]]) -> list[tuple[tuple[Cell, ...], tuple[int, ...]]]:
    """Each different group of cells, with the seats that have it."""
    owners: dict[tuple[Cell, ...], list[int]] = defaultdict(list)
    for seat, cells in enumerate(cells_by_seat):
        if on_board := tuple(cell for cell in cells if cell in game.board.map):
            owners[on_board].append(seat)
    return [(cells, tuple(seats)) for cells, seats in owners.items()]


def _file_name(prefix: str, name: str, names: list[str]) -> str:
    """The maker's word, if it is safe in any file system; otherwise its number."""
    is_plain = re.fullmatch(r"[A-Za-z]+( [A-Za-z]+)*", name)
    return f"{prefix}-{name.lower().replace(' ', '-') if is_plain else names.index(name) + 1}"
