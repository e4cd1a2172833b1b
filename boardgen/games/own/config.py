"""The config of a game of one's own."""

from collections.abc import Sequence
from typing import Annotated, Any, Self

from pydantic import Field

from boardgen.config import model
from boardgen.config.model import MAX_PLAYERS, NamedRole, Title
from boardgen.config.section import Review, defaults
from boardgen.config.values import by_name, choice, list_of, spelling
from boardgen.core.board import Cell, Direction
from boardgen.games.own import keys
from boardgen.games.own.review import review_game

_STOCK_FACINGS = (Direction.NORTH, Direction.SOUTH, Direction.EAST, Direction.WEST)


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
        game = self.model_copy(
            update={
                "board": self.board.resolved(review),
                "pieces": {name: self._with_names_as_declared(kind) for name, kind in self.pieces.items()},
                "players": tuple(
                    player.model_copy(
                        update={"pieces": self._by_kind(player.pieces), "reserve": self._by_kind(player.reserve)}
                    )
                    for player in self.players
                ),
                "die": self._faces_as_declared(self.die),
                "spinner": self._faces_as_declared(self.spinner),
            }
        )
        if not self.given("end") and any(map(self.goal_of, range(len(self.players)))):
            game = game.model_copy(update={"end": keys.End(reach="one")})
        review_game(game, review)
        return game

    def _kind_called(self, name: str) -> str:
        """`Dino` is the kind `dino`. An unknown name stays, for the review to refuse."""
        return next((kind for kind in self.pieces if spelling(kind) == spelling(name)), name)

    def _by_kind(self, held: dict[str, Any]) -> dict[str, Any]:
        return {self._kind_called(name): value for name, value in held.items()}

    def _faces_as_declared(self, faces: tuple[int | str, ...] | None) -> tuple[int | str, ...] | None:
        first_spelt = {str(face).casefold(): face for face in reversed(self.faces)}
        return faces and tuple(first_spelt.get(str(face).casefold(), face) for face in faces)

    def _with_names_as_declared(self, kind: keys.PieceKind) -> keys.PieceKind:
        moves = tuple(move.model_copy(update={"when": self._faces_as_declared(move.when)}) for move in kind.moves)
        update = {"moves": moves} if moves else {}
        return kind.model_copy(update=update | ({"becomes": self._kind_called(kind.becomes)} if kind.becomes else {}))
