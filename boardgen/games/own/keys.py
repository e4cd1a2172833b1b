"""The sections of a game of one's own, and which ways each of its moves goes."""

import re
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field

from boardgen.config import model, values
from boardgen.config.maps import board_map
from boardgen.config.section import Section
from boardgen.config.sections import board, players
from boardgen.config.sections.theme import Art
from boardgen.config.values import AnyColour, Cells, OneCell, Size, Switch, by_name, choice, list_of, text, whole
from boardgen.core.board import MAX_SIDE, Board, Direction, Terrain
from boardgen.core.errors import BadValueError
from boardgen.core.table import Special

MAX_KINDS = 6
MAX_MOVES = 8
"""Of one kind."""
MAX_PIECES = MAX_SIDE**2 // 2
"""Of one player, reserve included."""
MAX_TOKEN_KINDS = 4
MAX_SPACE_KINDS = 32
MAX_CARD_KINDS = 32
MAX_DECK = 100
MAX_FACES = 24
MAX_PIPS = 12
MAX_TICKS = 40
MAX_STEPS = 99
CLOCK = "clock"
ROLL = "roll"
ANY = "any"
VERBS = ("step", "walk", "leap", "jump", "track", "place")
TOWARDS = (ANY, "orthogonal", "diagonal", "ahead", "back", "sideways", "diagonally-ahead", "diagonally-back")
FACINGS = ("north", "east", "south", "west")

_LONGEST_FACE = 12
_TOWARDS_ALIASES = {
    "all": ANY, "straight": "orthogonal", "diagonally": "diagonal", "forward": "ahead", "forwards": "ahead",
    "backward": "back", "backwards": "back", "diagonally-forward": "diagonally-ahead",
}  # fmt: skip
_FACING_ALIASES = {"up": "north", "right": "east", "down": "south", "left": "west"}
_STARTS_AS_A_NUMBER = re.compile(r"[-+−–]?\d")
Way = tuple[int, int]
COMPASS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
_HEADINGS = {
    "any": range(8), "orthogonal": (0, 2, 4, 6), "diagonal": (1, 3, 5, 7), "ahead": (0,), "back": (4,),
    "sideways": (2, 6), "diagonally-ahead": (1, 7), "diagonally-back": (3, 5),
}  # fmt: skip


def _distance(most: int, *words: str) -> Any:
    def read(value: object) -> int | str:
        if _STARTS_AS_A_NUMBER.match(values.scalar(value)):
            return values.read_whole(value, 1, most)
        try:
            return values.read_choice(value, words, dict.fromkeys(("die", "dice", "spin", "spinner"), ROLL))
        except BadValueError:
            fix = f"Give a number from 1 to {most}, or {' or '.join(words)}."
            raise BadValueError(f"{values.shown(value)} is not a distance", fix) from None

    return values.Reader(read, {"type": ["integer", "string"], "minimum": 1, "maximum": most, "examples": list(words)})


def _read_leap(value: object) -> tuple[int, int]:
    along, across = (values.read_whole(side, 0, MAX_SIDE - 1) for side in values.read_pair(value, "[1, 2]"))
    if not (along or across):
        raise BadValueError("a leap of [0, 0] goes nowhere", "A knight's leap is [1, 2].")
    return along, across


def _read_face(value: object) -> int | str:
    if _STARTS_AS_A_NUMBER.match(values.scalar(value)):
        return values.read_whole(value, 0, MAX_PIPS)
    word = values.read_text(value, _LONGEST_FACE)
    return CLOCK if values.spelling(word) == CLOCK else word


def _listed_faces(value: object) -> object:
    """`die: 6` could be one face or six."""
    if isinstance(value, int) or (isinstance(value, str) and not re.search("[,;]", value)):
        cause = f"{values.shown(value)} is not a list of faces"
        raise BadValueError(cause, "List every face, like [1, 2, 3, 4, 5, 6].")
    return value


_LEAP_SCHEMA = {"type": "array", "minItems": 2, "maxItems": 2, "items": {"type": "integer", "minimum": 0}}
_FACE_SCHEMA = {"type": ["integer", "string"], "examples": [*range(1, 7), CLOCK]}
Face = Annotated[int | str, values.Reader(_read_face, _FACE_SCHEMA)]
Faces = Annotated[tuple[Face, ...], list_of("faces", 1, MAX_FACES, split=True), BeforeValidator(_listed_faces)]
Name = Annotated[str, text(30)]
Sentence = Annotated[str, text(200)]
Points = Annotated[int, whole(-99, 99)]


class OwnBoard(board.SizedBoard):
    BLOCKS = ("blocks", "a block")

    map: Annotated[Board, board_map(Terrain.POND, Terrain.LOG, key="~ for a space, L for a block")] = Field(
        default_factory=lambda: Board(("~",))
    )
    """One character a space, top row first: ~ space, L block, . no space. It replaces size, blocks and holes."""
    size: Size = Field((8, 8), exclude=True)
    blocks: Cells = Field((), exclude=True)
    """Spaces on which nothing may stand."""
    track: values.CellPath | None = None
    """Cells in order, none twice. G3:A3 runs from G3 to A3, in one row or column."""


class _Terse(Section):
    """A section that is written back without its defaults, since most of its keys do not go together."""

    def implied(self) -> dict[str, Any]:
        return {name: option.default for name, option in type(self).model_fields.items()}


class Move(_Terse):
    step: Annotated[int | Literal["roll", "any"], _distance(MAX_SIDE - 1, ROLL, ANY)] | None = None
    """Exactly this many spaces in a straight line, through empty ones; or roll, or any."""
    walk: Annotated[int | Literal["roll"], _distance(MAX_SIDE - 1, ROLL)] | None = None
    """Up to this many steps through empty spaces, turning at will; or roll."""
    leap: Annotated[tuple[int, int], values.Reader(_read_leap, _LEAP_SCHEMA, list)] | None = None
    """[A, B]: A spaces along one axis and B along the other, over anything."""
    jump: Annotated[Literal["any", "rival", "own"], choice(ANY, "rival", "own")] | None = None
    """Over a neighbouring piece, to the empty space straight behind it."""
    track: Annotated[int | Literal["roll"], _distance(MAX_STEPS, ROLL)] | None = None
    """This many spaces along the player's track, over anything; or roll."""
    place: Annotated[Literal["anywhere", "drop"], choice("anywhere", "drop", aliases={ANY: "anywhere"})] | None = None
    """From the reserve: anywhere that is empty, or drop to the lowest empty space of a column."""
    towards: Annotated[
        tuple[Annotated[str, choice(*TOWARDS, aliases=_TOWARDS_ALIASES)], ...],
        list_of("directions", 1, len(TOWARDS), split=True, single=True),
    ] = (ANY,)
    """One or more of any, orthogonal, diagonal, ahead, back, sideways, diagonally-ahead and diagonally-back."""
    onto: Annotated[Literal["empty", "rival", "either", "any"], choice("empty", "rival", "either", ANY)] = "empty"
    """What the landing space may hold: empty; a rival, which is taken; either; or any, where pieces share it."""
    over: Switch = False
    """Whether a step passes over anything."""
    takes: Switch = False
    """Whether a jump takes the rival that it passes."""
    chain: Switch = False
    """Whether a jump may go on."""
    overshoot: Annotated[Literal["stop", "exact", "bounce"], choice("stop", "exact", "bounce")] = "stop"
    """Past the track's end: stop at the last cell, make no move unless it is exact, or bounce back."""
    steals: Annotated[int, whole(0, 99)] = 0
    """With `onto: any`: the points taken from each rival on the space."""
    flips: Switch = False
    """Whether runs of rivals that it encloses change sides. It must then flip one."""
    must: Switch = False
    """If any such move is legal, the player makes one of them."""
    when: Annotated[tuple[Face, ...], list_of("faces", 0, MAX_FACES, split=True, single=True)] = ()
    """The faces on which it may be made. By default, all."""

    @property
    def verbs(self) -> list[str]:
        """A sound move has one."""
        return [verb for verb in VERBS if getattr(self, verb) is not None]

    @property
    def verb(self) -> str:
        return self.verbs[0]

    @property
    def uses_roll(self) -> bool:
        return ROLL in (self.step, self.walk, self.track)


class PieceKind(Section):
    moves: Annotated[tuple[Move, ...], list_of("moves", 0, MAX_MOVES)] = ()
    """Up to 8, each with one of step, walk, leap, jump, track and place."""
    becomes: Name | None = None
    """The kind that it changes into when its move ends in its player's goal."""
    art: Art | None = None
    """An icon's name or a picture's file. By default, the icon of its name."""
    form: Annotated[Literal["figure", "disc"], choice("figure", "disc", aliases={"disk": "disc"})] | None = None
    """By default a figure, or a disc if it is placed or flipped."""


class Player(players.Player):
    name: Annotated[str, text(40)] = Field(default_factory=str)
    """Shown on the sheets. By default, their colour."""
    pieces: Annotated[dict[Name, Cells], by_name("kinds of piece", MAX_KINDS, "{pawn: [A1:H1]}")] = Field(
        default_factory=dict
    )
    """By kind, the cells where they start."""
    reserve: Annotated[
        dict[Name, Annotated[int, whole(0, MAX_PIECES)]], by_name("kinds of piece", MAX_KINDS, "{pawn: 4}")
    ] = Field(default_factory=dict)
    """By kind, how many wait off the board. With neither this nor pieces, one of the first kind."""
    facing: Annotated[str, choice(*FACINGS, aliases=_FACING_ALIASES)] | None = None
    """Which way is ahead. By default north, south, east and west, in that order."""
    goal: Cells | None = None
    """The cells to reach. By default, the last of their track."""
    track: values.CellPath | None = None
    """Their own track, in place of the board's."""

    def implied(self) -> dict[str, Any]:
        return {"pieces": {}, "reserve": {}}


class Token(Section):
    cells: Cells = Field(default_factory=tuple)
    """Where they lie, one to a space."""
    points: Points = 1
    """What each is worth."""
    art: Art | None = None
    """An icon's name or a picture's file. By default, the icon of its name."""
    colour: AnyColour | None = None
    """A known name or a hex code."""


class Effects(_Terse):
    """What both a space and a card can do."""

    points: Points = 0
    """Points gained, or lost if it is negative."""
    forward: Annotated[int, whole(-MAX_STEPS, MAX_STEPS)] = 0
    """Spaces that the piece is carried along its track; back, if it is negative."""
    clock: Annotated[int, whole(-MAX_TICKS, MAX_TICKS)] = 0
    """Ticks of the clock; back, if it is negative."""
    draw: Switch = False
    """Whether the player draws a card."""

    def added_to(self, special: Special) -> Special:
        return replace(special, points=self.points, forward=self.forward, clock=self.clock, draw=self.draw)


class Space(Effects, board.Space):
    EFFECTS = "`points`, `to`, `forward`, `clock`, `draw`, `turn` or `safe`"
    FOREIGN: ClassVar = {"flowers": ("a game of your own has points, not flowers", f"Use {EFFECTS}.")}
    WHERE = "a space with no block"
    NAMES_DIFFER = False  # each ladder is a kind, since it leads to a cell of its own

    cells: Cells = Field(default_factory=tuple)
    """Where it lies."""
    to: board.Destination | None = None
    """The cell that it carries a piece to; or twin, for two cells that lead to each other."""
    safe: Switch = False
    """Whether a piece here cannot be taken or robbed."""

    def special(self) -> Special:
        return self.added_to(replace(super().special(), safe=self.safe))


class Card(Effects):
    text: Sentence = Field(default_factory=str)
    """What the card says."""
    count: Annotated[int, whole(1, MAX_DECK)] = 1
    """How many of it the deck has."""
    to: OneCell | None = None
    """The cell that it carries the piece to."""
    turn: board.TurnEffect | None = None
    """again for another turn at once, or miss to skip the next."""

    def special(self) -> Special:
        return self.added_to(Special("", (), turn=self.turn))


class Clock(Section):
    name: Name = CLOCK
    """What it is called, such as volcano."""
    ticks: Annotated[int, whole(1, MAX_TICKS)] = 6
    """When it has ticked this often, the game ends and nobody wins."""
    art: Art | None = None
    """An icon's name or a picture's file. By default, the icon of its name."""


class End(_Terse):
    reach: Annotated[Literal["one", "all"], choice("one", "all", aliases={"1": "one"})] | None = None
    """When one of a player's pieces is in their goal, or all of them."""
    line: Annotated[int, whole(2, MAX_SIDE)] | None = None
    """When a player has this many in a row, column or diagonal."""
    points: Annotated[int, whole(1, 999)] | None = None
    """When a player has this many points."""
    tokens: Annotated[Literal["gone"], choice("gone")] | None = None
    """gone: when the last token is picked up. Most points wins."""
    stuck: Annotated[
        Literal["passes", "loses"], choice("passes", "loses", aliases={"pass": "passes", "lose": "loses"})
    ] = "passes"
    """What a player with no move does. Only with two players and no die can it be loses."""
    quiet: Annotated[int, whole(1, 1000)] | None = None
    """When this many turns running have taken no piece."""
    bonus: Annotated[int, whole(0, 99)] = 0
    """Points for the finisher."""
    winner: Annotated[Literal["finisher", "points", "pieces"], choice("finisher", "points", "pieces")] = "finisher"
    """The finisher, or whoever has the most points, or the most pieces on the board."""
    together: Switch = False
    """Whether all win or lose as one."""


class Rules(model.Rules):
    taken: Annotated[Literal["out", "reserve"], choice("out", "reserve")] = "out"
    """Whether a taken piece is out of the game, or goes back to its owner's reserve."""


class Supply(model.Supply):
    die: model.Count | None = None
    """Dice."""
    spinner: model.Count | None = None
    """Spinners."""


def ways_of(move: Move, facing: Direction) -> list[Way]:
    """The columns and rows of a step or a leap. A knight's leap heads both diagonally and along its longer side."""
    headings = {COMPASS[(heading + 2 * facing) % 8] for word in move.towards for heading in _HEADINGS[word]}
    if not move.leap:
        return [way for way in COMPASS if way in headings]
    ways = set()
    for across, along in (move.leap, move.leap[::-1]):
        for east, north in COMPASS[1::2]:
            diagonal = east * (across > 0), north * (along > 0)
            if diagonal in headings or (east * (across >= along), north * (along >= across)) in headings:
                ways.add((east * across, north * along))
    return sorted(ways)


def is_allowed(move: Move, face: int | str | None) -> bool:
    """`face` is None in a game with no die."""
    if face == CLOCK or (move.when and face not in move.when):
        return False
    return not move.uses_roll or (isinstance(face, int) and face > 0)


def captures(move: Move) -> bool:
    return move.takes or move.onto in ("rival", "either")
