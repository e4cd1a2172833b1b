"""The config keys of Hoppy Trails."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Self

from pydantic import AfterValidator, Field

from boardgen.config import model, values
from boardgen.config.maps import board_map
from boardgen.config.model import PLAYER_LIST, UNPLACED, Count, Title
from boardgen.config.section import Review, defaults
from boardgen.config.sections.board import SPACE_LIST, Claims, SizedBoard, check_spaces
from boardgen.config.sections.board import Space as SharedSpace
from boardgen.config.sections.players import Player as SharedPlayer
from boardgen.config.values import Cells, OneCell, Size, Switch, choice, list_of, whole
from boardgen.core.board import MAX_SIDE, Board, Direction, Terrain, parse_cells
from boardgen.core.errors import BadValueError
from boardgen.core.table import Special

MAX_SECTORS = 24
MAX_FLOWERS = 99
MAX_LEAP = MAX_SIDE - 1

ARROWS = {
    "straight": (Direction.NORTH,),
    "turn": (Direction.EAST, Direction.WEST),
    "any": (Direction.NORTH, Direction.EAST, Direction.WEST),
    "left": (Direction.WEST,),
    "right": (Direction.EAST,),
}
"""The exits of each tile that a spinner can show, for a frog that arrives heading north."""

_STOCK_SIDE = 10
_STOCK_LOGS = tuple(parse_cells("C3, C8, H3, H8"))
_STOCK_ROUTES = tuple(parse_cells(route) for route in ("D1, D10", "G10, G1", "A7, J7", "J4, A4"))

Flowers = Annotated[int, whole(0, MAX_FLOWERS)]


@dataclass(frozen=True)
class Sector:
    tile: str
    flower: bool = False

    def __str__(self) -> str:
        return f"{self.tile}+flower" if self.flower else self.tile


def _read_sector(value: object) -> Sector:
    text = values.scalar(value)
    tile, flowers = re.subn(r"[\s+&_-]*flower[\s+&_-]*", "", text, count=1, flags=re.IGNORECASE)
    if not tile:
        raise BadValueError("a sector needs a tile as well as its flower", "Write it like turn+flower.")
    return Sector(values.read_choice(tile, ARROWS), bool(flowers))


def _check_leaps(value: object) -> object:
    if not isinstance(value, Mapping):
        raise BadValueError("distances and their costs are needed here", "Write it like {1: 1, 2: 2}, or {} for none.")
    if len({str(far).lstrip("+0") for far in value}) < len(value):
        raise BadValueError("a distance is given twice", "Give each distance one cost.")
    return {str(far): cost for far, cost in value.items()}


_SECTOR_SCHEMA = {"type": "string", "enum": [str(Sector(tile, flower)) for tile in ARROWS for flower in (False, True)]}
_LEAPS_SCHEMA = {"propertyNames": {"pattern": "^([1-9]|1[0-9]|2[0-5])$"}}
Leaps = Annotated[
    dict[Annotated[int, whole(1, MAX_LEAP)], Flowers],
    values.Several(_check_leaps, _LEAPS_SCHEMA),
    AfterValidator(lambda leaps: dict(sorted(leaps.items()))),
]
_STOCK_SPINNER = "straight turn any+flower straight turn+flower any straight+flower turn"


class Pond(SizedBoard):
    BLOCKS = ("logs", "a log")

    map: Annotated[Board, board_map(Terrain.POND, Terrain.LOG)] = Field(default_factory=lambda: Board(("~",)))
    """One character a space, top row first: ~ pond, L log, . no space. It replaces size, logs and holes."""
    size: Size = Field((_STOCK_SIDE, _STOCK_SIDE), exclude=True)
    logs: Cells = Field(_STOCK_LOGS, exclude=True)
    """Where the logs lie. With a size given, there are none by default."""


class Player(SharedPlayer):
    start: OneCell = Field(default_factory=lambda: UNPLACED)
    """Where the frog starts. By default, as on the stock pond, to scale."""
    home: OneCell = Field(default_factory=lambda: UNPLACED)
    """The frog's Home. By default, as on the stock pond, to scale."""
    flowers: Flowers | None = None
    """A handicap: this player's flowers at the start, in place of rules.starting_flowers."""


class Rules(model.Rules):
    starting_flowers: Flowers = 3
    """Flowers for each player at the start."""
    home_bonus: Flowers = 3
    """Flowers for the first frog home."""
    log_flowers: Flowers = 1
    """Flowers from each log."""
    leaps: Leaps = Field({1: 1, 2: 2})
    """The cost in flowers (0 to 99) of each landing distance (1 to 25); {} for no leaps."""
    spin_first: Switch = True
    """Whether a player sees the spin before picking the space."""
    rescue: Switch = False
    """Whether a frog that would have to pass moves to the nearest open space instead."""


class Space(SharedSpace):
    EFFECTS = "`to`, `turn` or `flowers`"
    FOREIGN: ClassVar = {"safe": ("Hoppy Trails has no stork to be safe from", f"Use {EFFECTS}.")}

    flowers: Annotated[int, whole(-9, 9)] | None = None
    """Flowers that the player gains, or loses if it is negative."""

    def special(self) -> Special:
        return replace(super().special(), points=self.flowers or 0)


class Supply(model.Supply):
    frog: Count | None = None
    """Frogs for each player."""
    straight: Count | None = None
    """Straight tiles."""
    turn: Count | None = None
    """Turn tiles."""
    any: Count | None = None
    """Any-way tiles."""
    left: Count | None = None
    """Left tiles."""
    right: Count | None = None
    """Right tiles."""
    leap: Count | None = None
    """Leap Targets."""
    flower: Count | None = None
    """Flowers."""
    log: Count | None = None
    """Logs."""
    start: Count | None = None
    """Start tiles for each player."""
    home: Count | None = None
    """Home tiles for each player."""
    spinner: Count | None = None
    """Spinners."""


class HoppyTrails(model.Layout):
    BOARD_KEYS = ("board.map", "board.size", "board.logs")

    game: Annotated[str, choice("hoppy-trails")]
    title: Title = "Hoppy Trails"
    age: model.Age | None = 5
    board: Pond = defaults()
    """The pond: a map, or a size with logs and holes."""
    players: Annotated[tuple[Player, ...], PLAYER_LIST] = Field(default_factory=lambda: (Player(), Player()))
    """2 to 4 players, in the order that they move."""
    spinner: Annotated[
        tuple[Annotated[Sector, values.Reader(_read_sector, _SECTOR_SCHEMA, str)], ...],
        list_of("sectors", 1, MAX_SECTORS, split=True),
    ] = tuple(map(_read_sector, _STOCK_SPINNER.split()))
    """1 to 24 equal sectors, clockwise: straight, turn, any, left or right, each with or without +flower."""
    rules: Rules = defaults()
    """The numbers and options of the rules."""
    spaces: Annotated[tuple[Space, ...], SPACE_LIST] = ()
    """Up to 8 kinds of special space, each with a name, cells and one or more effects."""
    supply: Supply = defaults()
    """How many of a piece to make, in place of the number that simulated play needs."""

    def flowers_of(self, seat: int) -> int:
        """The flowers that a player starts with."""
        handicap = self.players[seat].flowers
        return self.rules.starting_flowers if handicap is None else handicap

    def with_board_resolved(self, review: Review) -> Self:
        pond = self.board.resolved(review)
        claims = Claims(pond.map, review)
        claims.taken.update(dict.fromkeys(pond.logs, "a log"))
        for seat, player in enumerate(self.players):
            for key in filter(player.given, ("start", "home")):
                claims.claim(("players", seat, key), getattr(player, key), f"{player.name}'s {key.title()}")
        players = tuple(_placed(player, seat, claims) for seat, player in enumerate(self.players))
        check_spaces(self.spaces, claims, {cell: f"holds {piece}" for cell, piece in claims.taken.items()})
        if self.board.model_fields_set or len(players) > 2:
            review.notes.extend(filter(None, map(_placing_note, self.players, players)))
        return self.model_copy(update={"board": pond, "players": players})


def _placing_note(given: Player, placed: Player) -> str | None:
    """It speaks only of what the config left out."""
    chosen = {
        (True, True): f"starts on {placed.start} with a Home on {placed.home}",
        (True, False): f"starts on {placed.start}",
        (False, True): f"has a Home on {placed.home}",
    }.get((given.start == UNPLACED, given.home == UNPLACED))
    return chosen and f"{placed.name} {chosen}, as on the stock board, to scale."


def _placed(player: Player, seat: int, claims: Claims) -> Player:
    board = claims.board
    places = {}
    for key, stock in zip(("start", "home"), _STOCK_ROUTES[seat], strict=True):
        if player.given(key):
            continue
        column, row = stock.column * (board.columns - 1), stock.row * (board.rows - 1)
        cell = claims.nearest_free(column / (_STOCK_SIDE - 1), row / (_STOCK_SIDE - 1), board.cells_of(Terrain.POND))
        if cell is None:
            claims.review.refuse(("board",), f"there is no room for {player.name}'s {key.title()}", "Enlarge the pond.")
            break
        claims.claim(("players", seat, key), cell, f"{player.name}'s {key.title()}")
        places[key] = cell
    return player.model_copy(update=places)
