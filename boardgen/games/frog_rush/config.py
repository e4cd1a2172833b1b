"""The config keys of Frog Rush."""

import re
from dataclasses import replace
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from boardgen.config import model, values
from boardgen.config.maps import board_map
from boardgen.config.model import PLAYER_LIST, UNPLACED, Count, Title
from boardgen.config.section import Review, Section, defaults
from boardgen.config.sections.board import SPACE_LIST, Claims, check_spaces
from boardgen.config.sections.board import Space as SharedSpace
from boardgen.config.sections.players import Player as SharedPlayer
from boardgen.config.values import Cells, OneCell, Switch, by_name, choice, list_of, text, whole
from boardgen.core.board import Board, Cell, Terrain, name_cells, parse_cells
from boardgen.core.table import Special

MAX_FACES = 24
MAX_HOP = 6
MAX_FROGS = 12
MAX_BANKS = 16

Face = int | Literal["leapfrog", "stork"]
BankName = Annotated[str, text(40)]
Score = Annotated[int, whole(0, 9)]

_PICTURE_FACES = ("leapfrog", "stork")
_STOCK_MAP = """
    .....B.....
    ....RRR....
    ...SSSSS...
    ..S~~~~~S..
    .RS~~~~~SR.
    BRS~~~~~SRB
    .RS~~~~~SR.
    ..S~~~~~S..
    ...SSSSS...
    ....RRR....
    .....B.....
"""
_STOCK_BANKS = {
    "south": "F1, E2:G2, D3:H3",
    "north": "F11, E10:G10, D9:H9",
    "west": "A6, B5:B7, C4:C8",
    "east": "K6, J5:J7, I4:I8",
}
_SEATS = ("south", "west", "north", "east")
_OPPOSITE = dict(zip(_SEATS, _SEATS[2:] + _SEATS[:2], strict=True))


def _read_face(value: object) -> int | str:
    if re.match(r"[-+]?\d", values.scalar(value)):
        return values.read_whole(value, 1, MAX_HOP)
    return values.read_choice(value, [*_PICTURE_FACES, *map(str, range(1, MAX_HOP + 1))])


_FACE_SCHEMA = {"enum": [*range(1, MAX_HOP + 1), *_PICTURE_FACES]}


class BankedBoard(model.BoardSection):
    map: Annotated[Board, board_map(Terrain.POND, Terrain.SHORE, Terrain.ROCK, Terrain.BENCH)] = Board(
        tuple(_STOCK_MAP.split())
    )
    """One character a space, top row first: ~ pond, S shore, R rock, B bench, . no space."""
    stork: OneCell = Field(default_factory=lambda: UNPLACED)
    """The stork's first space. By default, the middle of the pond."""
    banks: Annotated[dict[BankName, Cells], by_name("banks", MAX_BANKS, "south: [F1, E2:G2]")] = Field(
        {name: tuple(parse_cells(cells)) for name, cells in _STOCK_BANKS.items()}
    )
    """Up to 16 named lists of cells. D3:H3 is a rectangle."""


class Player(SharedPlayer):
    from_: BankName = Field(default_factory=str, alias="from")
    """The bank where the family starts. By default south, west, north and east in turn; two players face each other."""
    to: BankName = Field(default_factory=str)
    """The bank that is the family's home. By default, the opposite one."""
    start: Cells = Field(default_factory=tuple)
    """A cell for each of up to 12 frogs. By default, each shore of the from bank."""


class Points(Section):
    shore: Score = 1
    """For a home frog on the shore."""
    rock: Score = 2
    """For a home frog on a rock."""
    bench: Score = 3
    """For a home frog on a bench."""

    def of(self, terrain: Terrain) -> int:
        return {Terrain.SHORE: self.shore, Terrain.ROCK: self.rock, Terrain.BENCH: self.bench}.get(terrain, 0)


class Rules(model.Rules):
    hop_share: Switch = False
    """Hop Share: the steps of a number may be split among several frogs."""
    stork_escape: Switch = False
    """Stork Escape: instead of acting, bring an eaten frog back on a bench of your from bank."""
    straight_hops: Switch = False
    """Whether a hop must keep to one direction."""
    finisher_wins_ties: Switch = True
    """Whether a tie goes to those with every remaining frog home."""
    points: Points = defaults()
    """What each home frog scores."""


class Space(SharedSpace):
    EFFECTS = "`to`, `turn` or `safe: true`"
    FOREIGN: ClassVar = {"flowers": ("Frog Rush has no flowers to win or lose", f"Use {EFFECTS}.")}

    safe: Switch | None = None
    """Whether a frog that stands there is safe from the stork."""

    def special(self) -> Special:
        return replace(super().special(), safe=bool(self.safe))


class Supply(model.Supply):
    frog: Count | None = None
    """Frogs for each player."""
    shore: Count | None = None
    """Shore tiles of each colour."""
    rock: Count | None = None
    """Rock tiles of each colour."""
    bench: Count | None = None
    """Bench tiles of each colour."""
    stork: Count | None = None
    """Storks."""
    die: Count | None = None
    """Dice."""


class FrogRush(model.Layout):
    BOARD_KEYS = ("board.map", "board.banks", "players.from", "players.to")

    game: Annotated[str, choice("frog-rush")]
    title: Title = "Frog Rush"
    age: model.Age | None = 7
    board: BankedBoard = defaults()
    """The pond and its banks."""
    players: Annotated[tuple[Player, ...], PLAYER_LIST] = Field(default_factory=lambda: (Player(), Player()))
    """2 to 4 families, in the order that they move."""
    die: Annotated[
        tuple[Annotated[Face, values.Reader(_read_face, _FACE_SCHEMA)], ...], list_of("faces", 1, MAX_FACES, split=True)
    ] = (1, 2, 3, "leapfrog", "leapfrog", "stork")
    """1 to 24 equally likely faces: a number of steps from 1 to 6, leapfrog or stork."""
    rules: Rules = defaults()
    """The variants and the scoring."""
    spaces: Annotated[tuple[Space, ...], SPACE_LIST] = ()
    """Up to 8 kinds of special space, each with a name, cells and one or more effects."""
    supply: Supply = defaults()
    """How many of a piece to make, if you want spares."""

    def with_board_resolved(self, review: Review) -> Self:
        claims = Claims(self.board.map, review)
        board = self.board.model_copy(update={"banks": self._banks(claims)})
        if review.conflicts and not self.board.given("banks") and board.banks != self.board.banks:
            return self
        if board.given("stork"):
            claims.claim(("board", "stork"), board.stork, "the stork")
        seats = _SEATS[::2] if len(self.players) == 2 else _SEATS
        players = tuple(_seated(player, seat, seats[seat], board, claims) for seat, player in enumerate(self.players))
        if not board.given("stork"):
            board = board.model_copy(update={"stork": self._middle(claims)})
        check_spaces(self.spaces, claims, _not_plain(board, claims))
        return self.model_copy(update={"board": board, "players": players})

    def _banks(self, claims: Claims) -> dict[str, tuple[Cell, ...]]:
        banks = self.board.banks
        if not self.board.given("banks"):
            if all(cell in claims.board for cells in banks.values() for cell in cells):
                return banks
            claims.review.refuse(
                ("board", "map"), "the stock banks do not lie on this map", "Add board.banks, like `south: [A1:E2]`."
            )
            return {}
        for name, cells in banks.items():
            if not cells:
                claims.review.refuse(("board", "banks", name), "the bank has no cells", "List some, or remove it.")
        return {
            name: tuple(cell for cell in dict.fromkeys(cells) if claims.exists(("board", "banks", name), cell))
            for name, cells in banks.items()
        }

    def _middle(self, claims: Claims) -> Cell:
        board = claims.board
        middle = (board.columns - 1) / 2, (board.rows - 1) / 2
        pond, anywhere = board.cells_of(Terrain.POND), list(board.spaces)
        cell = claims.nearest_free(*middle, pond) or claims.nearest_free(*middle, anywhere)
        if cell is None:
            claims.review.refuse(("board",), "there is no room for the stork", "Enlarge the board.")
        elif self.board.given("map"):
            claims.review.notes.append(f"The stork starts on {cell}, in the middle.")
        return cell or UNPLACED


def _not_plain(board: BankedBoard, claims: Claims) -> dict[Cell, str]:
    return (
        {cell: f"is a {kind.name.lower()}" for cell, kind in board.map.spaces.items() if kind is not Terrain.POND}
        | {cell: f"belongs to the bank {name}" for name, cells in board.banks.items() for cell in cells}
        | {cell: f"holds {piece}" for cell, piece in (claims.taken | {board.stork: "the stork"}).items()}
    )


def _seated(player: Player, seat: int, usual_bank: str, board: BankedBoard, claims: Claims) -> Player:
    review = claims.review

    def bank(key: str, wanted: str) -> str | None:
        found = next((name for name in board.banks if values.spelling(name) == values.spelling(wanted)), None)
        if found is None:
            cause = f"there is no bank named {wanted}" if wanted else f"{player.name} needs a `{key}` bank"
            review.refuse(("players", seat, key), cause, values.suggest(wanted, board.banks))
        return found

    origin = bank("from", player.from_ or usual_bank)
    home = bank("to", player.to or _OPPOSITE.get(values.spelling(origin or usual_bank), ""))
    if origin is None or home is None:
        return player

    shore = tuple(cell for cell in board.banks[origin] if board.map.spaces[cell] is Terrain.SHORE)
    start = player.start if player.given("start") else shore
    path = ("players", seat, "start" if player.given("start") else "from")
    if not start:
        review.refuse(path, f"{player.name} has no frogs", "List its start cells, or give its from bank some shore.")
    elif len(start) > MAX_FROGS:
        review.refuse(path, f"{len(start)} frogs is past the limit of {MAX_FROGS} a family", "List fewer start cells.")
    elif at_home := [cell for cell in start if cell in board.banks[home]]:
        cause = f"{player.name} starts at home, on {name_cells(at_home)}"
        review.refuse(path, cause, "Start the family away from its to bank.", *at_home)
    else:
        for cell in start:
            claims.claim(path, cell, f"a frog of {player.name}'s")
    return player.model_copy(update={"from_": origin, "to": home, "start": start})
