"""The config of a game of one's own, and what may contradict it."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import Field

from boardgen.config import model
from boardgen.config.model import MAX_PLAYERS, NamedRole, Title
from boardgen.config.section import KeyPath, Review, defaults
from boardgen.config.sections.board import Claims, check_spaces
from boardgen.config.values import by_name, choice, list_of, nearest, spelling, suggest
from boardgen.core.board import Cell, Direction, Terrain
from boardgen.games.own import keys

_STOCK_FACINGS = (Direction.NORTH, Direction.SOUTH, Direction.EAST, Direction.WEST)
_GOES_WITH = {
    "towards": ("step", "walk", "leap", "jump"),
    "onto": ("step", "walk", "leap", "track"),
    "over": ("step",),
    "takes": ("jump",),
    "chain": ("jump",),
    "overshoot": ("track",),
}
_ADD_A_DIE = "Add one, like `die: [1, 2, 3, 4, 5, 6]`"
_ADD_A_CLOCK = "Add one, like `clock: {name: volcano, ticks: 6}`."
_ADD_A_TRACK = "Add one under `board`, like `track: [A1:E1, E2]`."


class OwnGame(model.Layout):
    BOARD_KEYS = ("board", "pieces", "die", "spinner", "tokens", "cards", "clock", "end")

    game: Annotated[str, choice("own")]
    title: Title = "Our Game"
    board: keys.OwnBoard = defaults()
    """A map, or a size with holes and blocks; and the track of a race."""
    players: Annotated[tuple[keys.Player, ...], list_of("players", 1, MAX_PLAYERS)] = Field(
        default_factory=lambda: (keys.Player(), keys.Player())
    )
    """2 to 4 players, in the order that they move; 1 to 4 with end.together."""
    pieces: Annotated[
        dict[keys.Name, keys.PieceKind], by_name("kinds of piece", keys.MAX_KINDS, "pawn: {moves: [{step: 1}]}")
    ] = Field(default_factory=dict)
    """Up to 6 kinds of piece, by name."""
    die: keys.Faces | None = None
    """1 to 24 equally likely faces: 0 to 12, clock, or any other word of up to 12 letters."""
    spinner: keys.Faces | None = None
    """The same as a spinner's sectors, clockwise, in place of a die."""
    tokens: Annotated[
        dict[keys.Name, keys.Token], by_name("kinds of token", keys.MAX_TOKEN_KINDS, "egg: {cells: [C1, F1]}")
    ] = Field(default_factory=dict)
    """Up to 4 kinds of thing to pick up, by name."""
    cards: Annotated[tuple[keys.Card, ...], list_of("different cards", 0, keys.MAX_CARD_KINDS)] = ()
    """Up to 32 different cards, and 100 in the deck."""
    clock: keys.Clock | None = None
    """Something that ends the game with no winner. Faces, spaces and cards make it tick."""
    end: keys.End = defaults()
    """When the game ends, and who wins. Without this key, a game with goals ends when a piece reaches one."""
    rules: keys.Rules = defaults()
    """What becomes of taken pieces, and the longest simulated game."""
    spaces: Annotated[tuple[keys.Space, ...], list_of("kinds of special space", 0, keys.MAX_SPACE_KINDS)] = ()
    """Up to 32 kinds of special space, each with a name, cells and one or more effects."""
    supply: keys.Supply = defaults()
    """How many dice or spinners to make."""

    @property
    def together(self) -> bool:
        return self.end.together

    @property
    def faces(self) -> tuple[int | str, ...]:
        """Of the die or the spinner; none where there is no luck."""
        return self.die or self.spinner or ()

    @property
    def moves(self) -> list[keys.Move]:
        """Of every kind, in the config's order."""
        return [move for kind in self.pieces.values() for move in kind.moves]

    @property
    def flips(self) -> bool:
        return any(move.flips for move in self.moves)

    def track_of(self, seat: int) -> tuple[Cell, ...]:
        return self.players[seat].track or self.board.track or ()

    def goal_of(self, seat: int) -> tuple[Cell, ...]:
        return self.players[seat].goal or self.track_of(seat)[-1:]

    def facing_of(self, seat: int) -> Direction:
        facing = self.players[seat].facing
        return Direction[facing.upper()] if facing else _STOCK_FACINGS[seat]

    def reserve_of(self, seat: int) -> dict[str, int]:
        player = self.players[seat]
        return player.reserve if player.pieces or player.reserve else dict.fromkeys(list(self.pieces)[:1], 1)

    def count_of(self, seat: int, kind: str) -> int:
        """How many of a kind a player starts with, reserve included."""
        return len(self.players[seat].pieces.get(kind, ())) + self.reserve_of(seat).get(kind, 0)

    def total_of(self, seat: int) -> int:
        return sum(self.count_of(seat, kind) for kind in self.pieces)

    def named_roles(self) -> dict[str, NamedRole]:
        roles = {}
        for name, kind in self.pieces.items():
            seats = tuple(seat for seat in range(len(self.players)) if self.count_of(seat, name))
            roles[f"piece:{name}"] = NamedRole(name, kind.art, ("pieces", name, "art"), seats)
        for name, token in self.tokens.items():
            roles[f"token:{name}"] = NamedRole(name, token.art, ("tokens", name, "art"))
        if self.clock:
            roles["clock"] = NamedRole(self.clock.name, self.clock.art, ("clock", "art"))
        if self.board.blocks:
            roles["block"] = NamedRole("block", None, ("board", "blocks"))
        return roles

    def own_words(self) -> dict[str, Sequence[str]]:
        names = [*(role.noun for role in self.named_roles().values()), *map(str, self.faces)]
        return super().own_words() | {"cards": [card.text for card in self.cards], "names": names}

    def with_board_resolved(self, review: Review) -> Self:
        update = {
            "board": self.board.resolved(review),
            "pieces": {name: self._with_names_as_declared(kind) for name, kind in self.pieces.items()},
            "players": tuple(map(self._with_kinds_as_declared, self.players)),
            "die": self._faces_as_declared(self.die),
            "spinner": self._faces_as_declared(self.spinner),
        }
        if not self.given("end") and any(map(self.goal_of, range(len(self.players)))):
            update["end"] = keys.End(reach="one")
        game = self.model_copy(update=update)
        _Reviewer(game, review).review()
        return game

    def _kind_called(self, name: str) -> str:
        """`Dino` is the kind `dino`. An unknown name stays, for the review to refuse."""
        return next((kind for kind in self.pieces if spelling(kind) == spelling(name)), name)

    def _with_kinds_as_declared(self, player: keys.Player) -> keys.Player:
        pieces = {self._kind_called(name): cells for name, cells in player.pieces.items()}
        reserve = {self._kind_called(name): count for name, count in player.reserve.items()}
        return player.model_copy(update={"pieces": pieces, "reserve": reserve})

    def _faces_as_declared(self, faces: tuple[int | str, ...] | None) -> tuple[int | str, ...] | None:
        first_spelt = {str(face).casefold(): face for face in reversed(self.faces)}
        return faces and tuple(first_spelt.get(str(face).casefold(), face) for face in faces)

    def _with_names_as_declared(self, kind: keys.PieceKind) -> keys.PieceKind:
        moves = tuple(move.model_copy(update={"when": self._faces_as_declared(move.when)}) for move in kind.moves)
        update = {"moves": moves} if moves else {}
        return kind.model_copy(update=update | ({"becomes": self._kind_called(kind.becomes)} if kind.becomes else {}))


class _Reviewer:
    """What can contradict what, each with a fix that a parent can follow."""

    def __init__(self, game: OwnGame, review: Review) -> None:
        self.game, self.refuse = game, review.refuse
        self.claims = Claims(game.board.map, review)
        self.claims.taken.update(dict.fromkeys(game.board.blocks, "a block"))
        self.seats = range(len(game.players))
        self.has_track = any(map(game.track_of, self.seats))

    def review(self) -> None:
        self.path(("board", "track"), self.game.board.track or (), "the track")
        self.faces()
        self.kinds()
        for seat in self.seats:
            self.player(seat)
        self.tokens()
        check_spaces(self.game.spaces, self.claims, dict.fromkeys(self.game.board.blocks, "is a block"))
        self.effects()
        self.end()

    def open_space(self, key: KeyPath, cell: Cell) -> None:
        if self.claims.exists(key, cell) and self.claims.board.spaces[cell] is Terrain.LOG:
            self.refuse(key, f"{cell} is a block, on which nothing may stand", "Choose another cell.", cell)

    def path(self, key: KeyPath, cells: Sequence[Cell], noun: str) -> None:
        seen = set()
        for cell in cells:
            self.open_space(key, cell)
            if cell in seen:
                fix = "Name each cell once. At a corner, start the next range one cell on: [A1:E1, E2:E4]."
                self.refuse(key, f"{noun} has {cell} twice", fix, cell)
            seen.add(cell)

    def known_kind(self, key: KeyPath, name: str) -> None:
        if self.game.pieces and name not in self.game.pieces:
            self.refuse(key, f"there is no kind of piece called {name}", suggest(name, self.game.pieces))

    def faces(self) -> None:
        game, key = self.game, ("die",) if self.game.die else ("spinner",)
        if game.die and game.spinner:
            self.refuse(("spinner",), "the game has both a die and a spinner", "Keep one of them.")
        if keys.CLOCK in game.faces and not game.clock:
            self.refuse(key, "a face is clock, but the game has no clock", _ADD_A_CLOCK)
        if game.clock and keys.CLOCK not in game.faces:
            used = {face for move in game.moves for face in move.when}
            idle = [face for face in game.faces if isinstance(face, str) and face not in used]
            if meant := nearest(keys.CLOCK, idle) or nearest(game.clock.name, idle):
                self.refuse(key, f"the face {meant} would not make the {game.clock.name} tick", "Write it as clock.")

    def kinds(self) -> None:
        if not self.game.pieces:
            fix = "Add some, like `pieces: {car: {moves: [{track: roll}]}}`, or start from `boardgen new own`."
            self.refuse(("pieces",), "the game has no pieces", fix)
        for name, kind in self.game.pieces.items():
            key = ("pieces", name)
            if not kind.given("moves"):
                self.refuse(key, f"{name} has no moves", "Give it some, like `moves: [{step: 1}]`; or `moves: []`.")
            if self.game.flips and kind.form == "figure":
                self.refuse((*key, "form"), "a figure cannot be flipped", "Write `form: disc`, or remove the key.")
            if kind.becomes == name:
                self.refuse((*key, "becomes"), f"{name} becomes itself", "Name another kind, or remove the key.")
            elif kind.becomes:
                self.known_kind((*key, "becomes"), kind.becomes)
            for index, move in enumerate(kind.moves):
                self.move((*key, "moves", index), move)

    def move(self, key: KeyPath, move: keys.Move) -> None:
        if not move.verbs:
            self.refuse(key, "the move does not say how to move", f"Give it one of {', '.join(keys.VERBS)}.")
            return
        if len(move.verbs) > 1:
            self.refuse(key, f"one move has both {' and '.join(move.verbs[:2])}", "Make it two moves in the list.")
            return
        defaults = move.implied()
        for option, verbs in _GOES_WITH.items():
            if getattr(move, option) != defaults[option] and move.verb not in verbs:
                fix = f"Remove it: it goes with {', '.join(verbs)}."
                self.refuse((*key, option), f"{option} means nothing for a {move.verb} move", fix)
        if move.steals and move.onto != keys.ANY:
            self.refuse((*key, "steals"), "a piece steals only where it shares a space", "Add `onto: any` to the move.")
        if move.takes and move.jump == "own":
            self.refuse((*key, "takes"), "a jump over one's own piece takes nothing", "Write `jump: rival`.")
        if move.track and not self.has_track:
            self.refuse((*key, "track"), "the move follows a track, but the game has none", _ADD_A_TRACK)
        self.luck(key, move)

    def luck(self, key: KeyPath, move: keys.Move) -> None:
        faces = [face for face in dict.fromkeys(self.game.faces) if face != keys.CLOCK]
        if not self.game.faces:
            if move.uses_roll:
                self.refuse((*key, move.verb), "roll needs a die or a spinner", f"{_ADD_A_DIE}, or give a number.")
            if move.when:
                self.refuse((*key, "when"), "when needs a die or a spinner", f"{_ADD_A_DIE}, or remove the key.")
            return
        for face in move.when:
            if face not in faces:
                cause = "no move is made on clock" if face == keys.CLOCK else f"no face is {face}"
                self.refuse((*key, "when"), cause, suggest(str(face), map(str, faces)))

    def player(self, seat: int) -> None:
        game, player, key = self.game, self.game.players[seat], ("players", seat)
        for name, cells in player.pieces.items():
            self.known_kind((*key, "pieces", name), name)
            for cell in cells:
                self.claims.claim((*key, "pieces", name), cell, f"{player.name}'s {name}")
        for name in player.reserve:
            self.known_kind((*key, "reserve", name), name)
        self.path((*key, "track"), player.track or (), f"{player.name}'s track")
        for cell in player.goal or ():
            self.open_space((*key, "goal"), cell)

        count = sum(game.count_of(seat, name) for name in {*player.pieces, *game.reserve_of(seat)})
        first = next(iter(game.pieces), "")
        if count > keys.MAX_PIECES:
            self.refuse(key, f"{player.name}'s {count} pieces are past the limit of {keys.MAX_PIECES}", "Remove some.")
        elif first and not count:
            self.refuse(key, f"{player.name} has no pieces", f"Add some, like `reserve: {{{first}: 1}}`.")
        elif first and not (player.pieces or player.reserve) and _cannot_enter(game.pieces[first]):
            cause = f"{player.name}'s {first} starts off the board, and none of its moves can bring it on"
            self.refuse(key, cause, f"Say where it starts, like `players: [{{pieces: {{{first}: [A1]}}}}, …]`.")

    def tokens(self) -> None:
        lying: dict[Cell, str] = {}
        for name, token in self.game.tokens.items():
            key = ("tokens", name, "cells")
            if not token.cells:
                self.refuse(key, f"{name} has no cells", "List some, like `cells: [C1, F1]`, or remove it.")
            for cell in token.cells:
                self.open_space(key, cell)
                if cell in lying:
                    self.refuse(key, f"{name} and {lying[cell]} are both on {cell}", "Put one token on a space.", cell)
                lying[cell] = name

    def effects(self) -> None:
        game = self.game
        for index, space in enumerate(game.spaces):
            self.effect(("spaces", index), space)
            if any(other.name == space.name and other.art != space.art for other in game.spaces[:index]):
                fix = "Give them the same art, or different names."
                self.refuse(("spaces", index, "art"), f"two spaces named {space.name} have different pictures", fix)
        for index, card in enumerate(game.cards):
            self.effect(("cards", index), card)
            if not card.text:
                self.refuse(("cards", index), "the card has no text", "Give it some, like `text: Go back three.`")
            if card.to:
                self.open_space(("cards", index, "to"), card.to)
        if (deck := sum(card.count for card in game.cards)) > keys.MAX_DECK:
            self.refuse(("cards",), f"a deck of {deck} is past the limit of {keys.MAX_DECK}", "Lower the counts.")

    def effect(self, key: KeyPath, effects: keys.Space | keys.Card) -> None:
        if effects.forward and effects.to:
            self.refuse((*key, "forward"), "to and forward both carry the piece", "Keep one of them.")
        if effects.forward and not self.has_track:
            self.refuse((*key, "forward"), "forward follows a track, but the game has none", _ADD_A_TRACK)
        if effects.clock and not self.game.clock:
            self.refuse((*key, "clock"), "the game has no clock to tick", _ADD_A_CLOCK)
        if effects.draw and not self.game.cards:
            fix = "Add some, like `cards: [{text: Go again., turn: again}]`."
            self.refuse((*key, "draw"), "the game has no cards to draw", fix)

    def end(self) -> None:
        game, end = self.game, self.game.end
        if len(game.players) == 1 and not end.together:
            self.refuse(("players",), "one player has nobody to beat", "Add a player, or `together: true` under `end`.")
        aimless = [game.players[seat].name for seat in self.seats if not game.goal_of(seat)]
        if end.reach and aimless and (end.together or len(aimless) == len(game.players)):
            fix = "Give them one, like `goal: [A8:H8]`, or give the board a track."
            self.refuse(("end", "reach"), f"{aimless[0]} has no goal to reach", fix)
        if end.tokens and not game.tokens:
            self.refuse(("end", "tokens"), "the game has no tokens", "Add some, like `tokens: {egg: {cells: [C1]}}`.")
        if end.stuck == "loses" and (len(game.players) != 2 or game.faces or end.together):
            cause = "being stuck can lose only between two rivals, with no die"
            self.refuse(("end", "stuck"), cause, "Remove the key, so that a player with no move passes.")


def _cannot_enter(kind: keys.PieceKind) -> bool:
    return bool(kind.moves) and all(move.verbs and not (move.place or move.track) for move in kind.moves)
