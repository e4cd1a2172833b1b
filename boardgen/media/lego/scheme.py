"""The LEGO colour of everything on a table, and a record of each that is not the one asked for."""

import heapq
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise, product
from typing import NamedTuple, TypeVar

from boardgen.config.model import LANGUAGES
from boardgen.config.sections.lego import Lego
from boardgen.config.sections.players import colour_called
from boardgen.core.board import Cell
from boardgen.core.colours import Colour
from boardgen.core.rulebook import Phrase, Value, name_of, say
from boardgen.core.table import Form, Piece, Side, Table
from boardgen.core.theme import STOCK_THEME
from boardgen.media.lego import catalogue as parts
from boardgen.media.lego import colours as lego
from boardgen.media.lego.catalogue import Mould, made_in, nearest
from boardgen.media.lego.colours import BLACK, NEUTRAL, SHADE, TAN, WHITE, LegoColour, alike, miss, showing_on
from boardgen.media.render.figure import mixed
from boardgen.theme.words.catalogue import topic_of

Place = TypeVar("Place")

_WORTH_OF_A_FROG = 5.0  # how much worse a match is accepted, to have moulded frogs
_WORTH_OF_AN_EXACT_MATCH = 20.0  # of two players whose colours clash, the one with a LEGO colour keeps it
_JUST_DIFFERENT = 9.0
_CLOSE_MATCH = 12.0
_RIPPLE_TINTS = (0.25, 0.6)  # of white
_MOST_PLAIN_TOKENS = 10  # a bag with more needs dots as well as colours
_PARTS_OF = {
    Form.TILE: (parts.PLATE_3X3, parts.PLATES[2, 3], parts.DOT),
    Form.TOKEN: (parts.FLOWER, parts.DOT, parts.ROUND_PLATE),
    Form.BLOCK: (parts.WIDE_ROUND_PLATE, parts.ROUND_PLATE),
    Form.FIGURE: (parts.WIDE_ROUND_BRICK, parts.WIDE_ROUND_PLATE, parts.ROUND_BRICK, parts.ROUND_PLATE, parts.DOT),
}
_PARTS_OF_A_PLAIN_TOKEN = (parts.ROUND_BRICK, parts.CONE, parts.ROUND_PLATE)
_PARTS_OF_SCENERY = (parts.CONE, parts.ROUND_BRICK, parts.DISC)
_RULERS = (lego.RED, lego.YELLOW, lego.BLACK, lego.WHITE, lego.ORANGE)
_COMMONEST = (
    *(lego.BLUE, lego.ORANGE, lego.BLACK, lego.YELLOW, lego.LIGHT_BLUISH_GREY, lego.RED, lego.GREEN),
    *(lego.NAMED[name] for name in ("Reddish Brown", "Tan", "Dark Bluish Gray", "Lime", "Dark Pink", "Dark Purple")),
)
_MOULDED = {"frog"}
_COURSE = {"track": lego.WHITE, "path": lego.TAN, "start": lego.BRIGHT_GREEN, "goal": lego.YELLOW}

GROUNDS = ("shore", "rock", "bench")
"""The tiles that are built into the board, from the lowest to the highest."""
SIDE_MARKS = {"leapfrog": (lego.GREEN, WHITE, 2), "stork": (WHITE, lego.RED, 3), "clock": (lego.RED, BLACK, 1)}
"""The sides of a die that have a design: its ground, and the colour and number of its dots."""


def is_trail(piece: Piece) -> bool:
    """Whether it is a tile that is laid in play, and points the way on."""
    return piece.form is Form.TILE and piece.seat is None and bool(piece.arrows)


def title_of(piece: Piece, table: Table) -> Value:
    """Our own word for it if we have one, and otherwise its maker's."""
    if piece.special:
        leading = say("lego.leads-to", thing=piece.special.name, cell=piece.leads_to or "")
        return leading if piece.leads_to else piece.special.name
    noun = table.theme.nouns.get(piece.role)
    thing: Value = noun.name if noun else piece.face
    if topic_of(key := f"name.{piece.face}" if is_trail(piece) else f"lego.name.{piece.role}"):
        thing = say(key)
    return thing if piece.seat is None else say("lego.whose", thing=thing, name=name_of(table, piece.seat))


class Substitution(NamedTuple):
    role: str
    """A seat's name, or a role of the palette."""
    words: Value
    """The same, for the booklet."""
    wanted: Colour
    used: LegoColour
    reason: Phrase
    noticeable: bool
    """False for the usual step from a filament's colour to the nearest brick's, and for a tile left at its default."""


class Scheme:
    """`chosen` has the colours, by role, that suit a maker's own bricks better than the nearest ones."""

    def __init__(self, table: Table, options: Lego, chosen: Mapping[str, LegoColour]) -> None:
        self.substitutions: list[Substitution] = []
        self._table, self._options, self._chosen = table, options, chosen
        self._frugal = options.style == "frugal"
        self._placed = {placement.piece for placement in table.placements}
        self._recast: set[str] = set()
        self._by_face: dict[str, LegoColour] = {}
        self.named: set[str] = set()
        """The roles that the config calls by their colour, which owned bricks may not change."""
        nearest_families = self._choose_families()
        self.families = [self._cast(f"seat-{seat}", colour) for seat, colour in enumerate(nearest_families)]
        self.moulded: list[bool] = []
        self._note_families()

        self.water = self._pick("pond", table.palette["pond"], role=SHADE, words=say("lego.name.board"))
        dull = [self.water] if self.water in lego.GREYS else [self.water, *lego.GREYS[:-1]]
        self.ripples: list[LegoColour] = []
        for tint in (mixed(self.water.hex, WHITE.hex, share) for share in _RIPPLE_TINTS):
            self.ripples.append(nearest(Colour(tint, tint), (), [*dull, *self.ripples], _JUST_DIFFERENT))
        self.sand = (TAN if self.is_stock("pond", "shore") else nearest(table.palette["shore"])).as_(SHADE)
        self.grass = self._pick("border", table.palette["border"], role=SHADE)
        # Plain scenery has only its colour to set it off from the bank and from the pawns.
        self.reed = (
            self._pick("reed", table.palette["reed"], _PARTS_OF_SCENERY, role=SHADE)
            if self.is_stock("pond", "reed")
            else nearest(table.palette["reed"], _PARTS_OF_SCENERY, [self.grass, *self.families]).as_(SHADE)
        )

        self.tokens = self._choose_tokens()
        self._choose_neutral_pieces()
        self.blocks = [self.of(piece) for piece in table.pieces(Form.BLOCK)]
        self._asked_for = [nearest(colour) for colour in {marker.colour for marker in table.pieces(Form.MARKER)}]
        self.course = self._choose_course()
        """By `_COURSE`'s names, on a board with tracks or goals."""
        self.bag = [side for piece in table.pieces(Form.SPINNER, Form.DIE) for side in piece.sides]
        self.has_plain_bag = (
            self._frugal and len({side.icon if side.arrows else side for side in self.bag}) <= _MOST_PLAIN_TOKENS
        )
        """Whether each of its tokens is one brick, known by its colour."""
        tiles, self.markers, sides = self._choose_tiles(), self._choose_markers(), self._choose_sides()
        self.blank = self._cast("blank", showing_on(self.tokens[0]) if self.tokens else WHITE)
        """The dot on a frugal token that shows no flower."""
        self._rulers = [self._cast(f"ruler-{index}", colour) for index, colour in enumerate(_RULERS)]

        on_the_board = [*self.families, *self.markers, *self.course.values()]
        self.meaningful = [*on_the_board, *self.tokens, *self.blocks * self._frugal]
        """Nothing that is only there for show may have these."""
        lying = [self.of(piece) for piece in table.pieces(Form.TOKEN) if piece in self._placed]
        # A token for the bag shows its tile's colour and a flower's, and a frugal tile rides on its frog.
        self.distinct = [
            on_the_board, [*self.families, *lying],
            [*self.tokens, *tiles, *self.families * self._frugal], [*self.tokens[:1], self.blank] * self._frugal,
            self._rulers, sides,
        ]  # fmt: skip
        """The colours within each of these must be easy to tell apart."""

    def of(self, piece: Piece) -> LegoColour:
        return self.of_face(piece.face) if piece.seat is None else self.families[piece.seat]

    def of_face(self, face: str) -> LegoColour:
        """White, for a piece that has no one colour."""
        return self._by_face.get(face, WHITE)

    def of_side(self, side: Side) -> LegoColour:
        return self.of_face(side.icon if side.arrows else f"side-{side.label}")

    def ruler(self, line: int) -> LegoColour:
        """Of a column or a row, from 0."""
        return self._rulers[line % len(self._rulers)]

    def is_stock(self, *roles: str) -> bool:
        """Whether these roles still have the pond's pictures and names, so that the pond's models suit them."""
        theme = self._table.theme
        return not any(role in theme.nouns or (role in theme.pictures and not theme.is_stock(role)) for role in roles)

    def has_stock_look(self, piece: Piece) -> bool:
        theme = self._table.theme
        if piece.role not in theme.pictures or not self.is_stock(piece.role):
            return False
        return theme.picture(piece.role, piece.seat).source == STOCK_THEME

    def recoloured(self, table: Table) -> Table:
        """The table with its seats and its water as they look in bricks."""
        seats = (replace(seat, colour=used.colour) for seat, used in zip(table.seats, self.families, strict=True))
        return replace(table, seats=tuple(seats), palette={**table.palette, "pond": self.water.colour})

    def space_colours(self) -> dict[Cell, LegoColour]:
        """Of the spaces that mean something: tracks and their starts, those that markers lead to, and goals."""
        table = self._table
        colours = {cell: self.course["track"] for track in table.tracks for cell in track.cells}
        colours |= self._owned_by([(track.cells[0], track.seats) for track in table.tracks], "start")
        for piece in reversed(table.pieces(Form.MARKER)):
            if piece.special and piece.leads_to and not piece.special.twin:
                colours[piece.leads_to] = self.of(piece)
        return colours | self._owned_by([(cell, goal.seats) for goal in table.goals for cell in goal.cells], "goal")

    def path(self) -> dict[tuple[Cell, Cell], LegoColour]:
        """Each step of a track."""
        steps = [
            ((min(step), max(step)), track.seats) for track in self._table.tracks for step in pairwise(track.cells)
        ]
        return self._owned_by(steps, "path")

    def _owned_by(self, claims: list[tuple[Place, tuple[int, ...]]], shared: str) -> dict[Place, LegoColour]:
        """What one player alone uses has their colour."""
        owners: dict[Place, set[int]] = {}
        for place, seats in claims:
            owners.setdefault(place, set()).update(seats)
        return {
            place: self.families[min(seats)] if len(seats) == 1 else self.course[shared]
            for place, seats in owners.items()
        }

    def _cast(self, role: str, colour: LegoColour) -> LegoColour:
        if self._chosen.get(role, colour) != colour:
            self._recast.add(role)
        return self._chosen.get(role, colour).as_(role)

    def _parts_of(self, piece: Piece) -> Sequence[Mould]:
        """A frugal piece has only parts that were made in every colour."""
        return () if self._frugal or piece.role in GROUNDS else _PARTS_OF[piece.form]

    def _pick(
        self, name: str, wanted: Colour, needed: Sequence[Mould] = (), apart_from: Iterable[LegoColour] = (),
        *, role: str, words: Value = "", quiet: bool = False,
    ) -> LegoColour:  # fmt: skip
        used = self._cast(role, nearest(wanted, needed, apart_from))
        unseen = self._frugal and role == SHADE  # any colour will do there
        if miss(wanted, used) and not unseen:
            self._note(name, words or say(f"lego.name.{name}"), wanted, used, needed, "piece", quiet=quiet)
        return used

    def _note(
        self, name: str, words: Value, wanted: Colour, used: LegoColour, needed: Sequence[Mould], rival: str,
        *, quiet: bool = False,
    ) -> None:  # fmt: skip
        ideal = nearest(wanted)
        lacking = [part for part in needed if ideal not in part.made_in]
        noticeable = miss(wanted, used) > _CLOSE_MATCH
        if used == ideal:
            reason = say("lego.reason.nearest")
        elif used.role in self._recast:
            reason, noticeable = say("lego.reason.owned"), rival == "player"
        elif lacking:
            reason = say("lego.reason.never-made", part=lacking[0].words, colour=ideal.words)
        elif rival == "player" and not any(alike(ideal, other) for other in self.families if other != used):
            reason = say("lego.reason.common")
        else:
            reason, noticeable = say(f"lego.reason.like-{rival}", colour=ideal.words), True
        self.substitutions.append(Substitution(name, words, wanted, used, reason, noticeable and not quiet))

    def _may_be_moulded(self, seat: int) -> bool:
        figures = [piece for piece in self._table.stock if piece.seat == seat and piece.role in _MOULDED]
        return not self._frugal and self._options.frogs != "built" and any(map(self.has_stock_look, figures))

    def _choose_families(self) -> list[LegoColour]:
        def costs(seat: int, wanted: Colour) -> dict[LegoColour, float]:
            frogs = self._options.frogs if self._may_be_moulded(seat) else "built"
            offered = made_in([parts.DOT, parts.FROG] if frogs == "moulded" else [parts.DOT])
            misses = {colour: miss(wanted, colour) for colour in offered}
            if 0 in misses.values():
                return {colour: apart and apart + _WORTH_OF_AN_EXACT_MATCH for colour, apart in misses.items()}
            # The commonest colours of brick are nearly those of the moulded frog.
            usual = parts.FROG.made_in if frogs == "auto" else set(_COMMONEST)
            return {colour: apart + _WORTH_OF_A_FROG * (colour not in usual) for colour, apart in misses.items()}

        return _distinct([costs(index, seat.colour) for index, seat in enumerate(self._table.seats)])

    def _note_families(self) -> None:
        for index, (seat, used) in enumerate(zip(self._table.seats, self.families, strict=True)):
            words = name_of(self._table, index)
            self.moulded.append(self._may_be_moulded(index) and used in parts.FROG.made_in)
            if miss(seat.colour, used):
                needed = [parts.FROG, parts.DOT] if self.moulded[index] else [parts.DOT]
                self._note(seat.name, words, seat.colour, used, needed, "player")
            if self._may_be_moulded(index) and not self.moulded[index]:
                reason = say("lego.reason.built", colour=used.words)
                self.substitutions.append(Substitution(seat.name, words, used.colour, used, reason, noticeable=False))

    def _choose_tokens(self) -> list[LegoColour]:
        taken: list[LegoColour] = []
        for piece in self._table.pieces(Form.TOKEN):
            lies = piece in self._placed
            needed = self._parts_of(piece) if self.has_stock_look(piece) else _PARTS_OF_A_PLAIN_TOKEN
            others, words = [*taken, *self.families * lies], title_of(piece, self._table)
            taken.append(self._pick(piece.face, piece.colour, needed, others, role=piece.face, words=words))
            self._by_face[piece.face] = self._by_face[piece.role] = taken[-1]
        return taken

    def _choose_neutral_pieces(self) -> None:
        for piece in self._table.pieces(Form.BLOCK, Form.FIGURE, Form.DISC, Form.TILE):
            if piece.seat is None and not is_trail(piece) and piece.face not in self._by_face:
                role = NEUTRAL if self._frugal and piece.role not in GROUNDS else SHADE
                needed, words = () if piece.form is Form.DISC else self._parts_of(piece), title_of(piece, self._table)
                self._by_face[piece.face] = self._pick(piece.face, piece.colour, needed, role=role, words=words)

    def _choose_course(self) -> dict[str, LegoColour]:
        course: dict[str, LegoColour] = {}
        for name, wanted in _COURSE.items() if self._table.tracks or self._table.goals else ():
            colour = nearest(wanted.colour, (), [*self.families, self.water, *self._asked_for, *course.values()])
            course[name] = self._cast(f"course-{name}", colour)
        return course

    def _choose_tiles(self) -> list[LegoColour]:
        """Frugal tiles that the config leaves alone get the commonest colours that are still free."""
        given, trails = self._options.tiles, list(filter(is_trail, self._table.stock))
        # A kit's source spells out the defaults, so only another colour counts as the maker's choice.
        chosen = {face for face, colour in given if colour != getattr(type(given)(), face)}
        free = [piece for piece in trails if self._frugal and piece.face in dict(given) and piece.face not in chosen]
        taken = list(self.tokens)
        for piece in sorted(trails, key=free.__contains__):
            role, wanted = f"tile-{piece.face}", dict(given).get(piece.face, piece.colour)
            if piece in free:
                colour = self._cast(role, _commonest(taken, self.families))
            else:
                words = title_of(piece, self._table)
                name, needed, quiet = f"{piece.face} tile", self._parts_of(piece), piece.face not in chosen
                colour = self._pick(name, wanted, needed, taken, role=role, words=words, quiet=quiet)
            taken.append(self._by_face.setdefault(piece.face, colour))
        return taken[len(self.tokens) :]

    def _choose_markers(self) -> list[LegoColour]:
        """In plastic they have pictures, and the log's colour unless given another. In bricks, each needs its own."""
        places: dict[LegoColour, list[Cell]] = {}
        spent = {self._table.palette["log"]}
        needed = [] if self._frugal else [parts.PLATE_3X3, parts.DOT]
        for index, special in enumerate(self._table.specials):
            pieces = [piece for piece in self._table.pieces(Form.MARKER) if piece.special == special]
            role, wanted, never = f"marker-{index}", pieces[0].colour, [*places, *self.families, *self.course.values()]
            if wanted in spent:
                rather_not = [*self.tokens, self.water, *self.ripples, *self._asked_for]
                colour = self._cast(role, _commonest(never, rather_not, needed))
            else:
                colour = self._pick(special.name, wanted, needed, never, role=role, words=special.name)
            spent.add(wanted)
            cells = [*special.cells, *(target for _, target in special.leads)]
            if places and any(alike(colour, other) for other in never):  # they have run out: share the remotest one
                colour = max(places, key=lambda used: min(math.dist(*pair) for pair in product(cells, places[used])))
            places.setdefault(colour, []).extend(cells)
            self._by_face |= dict.fromkeys((piece.face for piece in pieces), colour)
        return list(places)

    def _choose_sides(self) -> list[LegoColour]:
        """Of each side that is known by its colour. A side that is called Red is red."""
        wishes: dict[Side, Colour | None] = {}
        for side in self.bag:
            if side.icon in SIDE_MARKS:
                wishes[side] = SIDE_MARKS[side.icon][0].colour
            elif not side.arrows and (self.has_plain_bag or side.icon != "number"):
                wishes[side] = next(filter(None, (colour_called(side.label, code) for code in LANGUAGES)), None)
        taken: list[LegoColour] = []
        pipped, needed = ([], []) if self.has_plain_bag else ([WHITE], [parts.PLATES[2, 3], parts.DOT])
        for side, wish in sorted(wishes.items(), key=lambda item: (item[1] is None, item[0].icon in SIDE_MARKS)):
            role, others = f"side-{side.label}", [*pipped, *taken]
            colour = nearest(wish, needed, others) if wish else _commonest(others, (), needed)
            self.named |= {role} if wish and side.icon not in SIDE_MARKS else set()
            taken.append(self._by_face.setdefault(role, self._cast(role, colour)))
        return taken


def _distinct(costs: Sequence[Mapping[LegoColour, float]]) -> list[LegoColour]:
    """One colour from each mapping, all easy to tell apart, at the least cost in all. Earlier ones win ties."""
    queue: list[tuple[float, list[float], list[LegoColour]]] = []
    regrets, chosen = list[float](), list[LegoColour]()
    while len(chosen) < len(costs):
        offers = costs[len(chosen)]
        least = min(offers.values())
        for colour, cost in offers.items():
            if not any(alike(colour, other) for other in chosen):
                heapq.heappush(queue, (sum(regrets) + cost - least, [*regrets, cost - least], [*chosen, colour]))
        _, regrets, chosen = heapq.heappop(queue)
    return chosen


def _commonest(
    never: Sequence[LegoColour], rather_not: Sequence[LegoColour], needed: Sequence[Mould] = ()
) -> LegoColour:
    def clashes(colour: LegoColour) -> list[int]:
        return [sum(alike(colour, other) for other in others) for others in (never, rather_not)]

    made = made_in(needed)
    return min((colour for colour in (*_COMMONEST, *made) if colour in made), key=clashes)
