"""The LEGO colour of everything on a table, and a record of each that is not the one asked for."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from boardgen.config.sections.lego import Lego
from boardgen.core.colours import Colour
from boardgen.core.rulebook import Phrase, Value, name_of, say
from boardgen.core.table import Kind, Piece, Side, Table
from boardgen.core.theme import STOCK_THEME
from boardgen.media.lego import catalogue as parts
from boardgen.media.lego import colours as lego
from boardgen.media.lego.catalogue import Mould
from boardgen.media.lego.colours import BLACK, NEUTRAL, SHADE, TAN, WHITE, LegoColour
from boardgen.media.lego.matching import EASY_TO_TELL, difference, distinct_choice, made_in, miss, nearest
from boardgen.media.render.figure import mixed

_WORTH_OF_A_MOULDED_FROG = 5.0  # how much worse a match is accepted, to have real frogs
_WORTH_OF_AN_EXACT_MATCH = 20.0  # of two players whose colours clash, the one with a LEGO colour keeps it
_JUST_DIFFERENT = 9.0
_CLOSE_MATCH = 12.0
_RIPPLE_TINTS = (0.25, 0.6)  # of white
_SHOWS_WHITE_BELOW = 30.0
_PARTS_OF = {
    Kind.TRAIL: (parts.PLATE_3X3, parts.PLATES[2, 3], parts.DOT),
    Kind.FLOWER: (parts.FLOWER, parts.DOT, parts.ROUND_PLATE),
    Kind.LOG: (parts.WIDE_ROUND_PLATE, parts.ROUND_PLATE),
    Kind.STORK: (parts.WIDE_ROUND_BRICK, parts.WIDE_ROUND_PLATE, parts.ROUND_BRICK, parts.ROUND_PLATE, parts.DOT),
}
_PARTS_OF_SCENERY = (parts.CONE, parts.ROUND_BRICK, parts.DISC)
_RULERS = (lego.RED, lego.YELLOW, lego.BLACK, lego.WHITE, lego.ORANGE)
_COMMONEST = (
    *(lego.BLUE, lego.ORANGE, lego.BLACK, lego.YELLOW, lego.LIGHT_BLUISH_GREY, lego.RED, lego.GREEN),
    *(lego.REDDISH_BROWN, lego.TAN, lego.DARK_BLUISH_GREY, lego.LIME, lego.DARK_PINK, lego.DARK_PURPLE),
)
_SIDES = {"leapfrog": lego.GREEN, "stork": lego.WHITE}


@dataclass(frozen=True)
class Substitution:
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

    def __init__(self, table: Table, options: Lego, chosen: Mapping[str, LegoColour] | None = None) -> None:
        self.substitutions: list[Substitution] = []
        self._table, self._options, self._chosen = table, options, chosen or {}
        self._frugal = options.style == "frugal"
        self._recast: set[str] = set()
        nearest_families = self._choose_families()
        self.families = [self._cast(f"seat-{seat}", colour) for seat, colour in enumerate(nearest_families)]
        self.moulded = [
            self._may_be_moulded(seat) and colour in parts.FROG.made_in for seat, colour in enumerate(self.families)
        ]
        self._note_families()

        self.water = self._pick("pond", table.palette["pond"], role=SHADE)
        dull = [self.water] if self.water in lego.GREYS else [self.water, *lego.GREYS[:-1]]
        light = nearest(_tinted(self.water, _RIPPLE_TINTS[0]), (), dull, _JUST_DIFFERENT)
        self.ripples = light, nearest(_tinted(self.water, _RIPPLE_TINTS[1]), (), [*dull, light], _JUST_DIFFERENT)
        self.sand = (TAN if self.is_stock("pond", "shore") else nearest(table.palette["shore"])).as_(SHADE)
        self.grass = self._pick("border", table.palette["border"], role=SHADE)
        # Plain scenery has only its colour to set it off from the bank and from the pawns.
        self.reed = (
            self._pick("reed", table.palette["reed"], _PARTS_OF_SCENERY, role=SHADE)
            if self.is_stock("pond", "reed")
            else nearest(table.palette["reed"], _PARTS_OF_SCENERY, [self.grass, *self.families]).as_(SHADE)
        )

        self._by_face: dict[str, LegoColour] = {}
        for piece in table.pieces(Kind.FLOWER, Kind.LOG, Kind.STORK, Kind.GROUND):
            if piece.seat is None and piece.face not in self._by_face:
                free = NEUTRAL if self._frugal and piece.kind is not Kind.GROUND else SHADE
                role = "flower" if piece.kind is Kind.FLOWER else free
                self._by_face[piece.face] = self._pick(piece.face, piece.colour, self._parts_of(piece), role=role)
        flowers = [self.of(piece) for piece in table.pieces(Kind.FLOWER)]
        tiles, markers, sides = self._choose_tiles(flowers), self._choose_markers(flowers), self._choose_sides()
        self.blank = self._cast("blank", showing_on(flowers[0]) if flowers else WHITE)
        """The dot on a frugal token that shows no flower."""
        self._rulers = [self._cast(f"ruler-{index}", colour) for index, colour in enumerate(_RULERS)]

        self.logs = [self.of(piece) for piece in table.pieces(Kind.LOG)]
        self.meaningful = [*self.families, *flowers, *markers, *self.logs * self._frugal]
        """Nothing that is only there for show may have these."""
        # A token shows its tile's colour and a flower's, and a frugal tile rides on its frog.
        self.distinct = [
            [*self.families, *markers], [*flowers, *tiles, *self.families * self._frugal], self._rulers, sides,
            [*flowers, self.blank] * self._frugal,
        ]  # fmt: skip
        """The colours within each of these must be easy to tell apart."""

    def of(self, piece: Piece) -> LegoColour:
        return self.of_face(piece.face) if piece.seat is None else self.families[piece.seat]

    def of_face(self, face: str) -> LegoColour:
        """White, for a piece that has no one colour."""
        return self._by_face.get(face, WHITE)

    def of_side(self, side: Side) -> LegoColour:
        """A frugal token's."""
        return self.of_face(side.icon if side.arrows else f"side-{side.label}")

    def ruler(self, line: int) -> LegoColour:
        """Of a column or a row, from 0."""
        return self._rulers[line % len(self._rulers)]

    def is_stock(self, *roles: str) -> bool:
        """Whether these roles still have the pond's pictures and names, so that the pond's models suit them."""
        theme = self._table.theme
        return not any(role in theme.nouns or (role in theme.pictures and not theme.is_stock(role)) for role in roles)

    def is_frog(self, seat: int) -> bool:
        return self.is_stock("frog") and self._table.theme.figures[seat].source == STOCK_THEME

    def recoloured(self, table: Table) -> Table:
        """The table with its seats and its water as they look in bricks."""
        seats = (replace(seat, colour=used.colour) for seat, used in zip(table.seats, self.families, strict=True))
        return replace(table, seats=tuple(seats), palette={**table.palette, "pond": self.water.colour})

    def _cast(self, role: str, colour: LegoColour) -> LegoColour:
        if self._chosen.get(role, colour) != colour:
            self._recast.add(role)
        return self._chosen.get(role, colour).as_(role)

    def _parts_of(self, piece: Piece) -> Sequence[Mould]:
        """A frugal piece has only parts that were made in every colour."""
        return () if self._frugal else _PARTS_OF.get(piece.kind, ())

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
        elif rival == "player" and all(
            difference(ideal, other) >= EASY_TO_TELL for other in self.families if other != used
        ):
            reason = say("lego.reason.common")
        else:
            reason, noticeable = say(f"lego.reason.like-{rival}", colour=ideal.words), True
        self.substitutions.append(Substitution(name, words, wanted, used, reason, noticeable and not quiet))

    def _may_be_moulded(self, seat: int) -> bool:
        return not self._frugal and self._options.frogs != "built" and self.is_frog(seat)

    def _choose_families(self) -> list[LegoColour]:
        def costs(seat: int, wanted: Colour) -> dict[LegoColour, float]:
            frogs = self._options.frogs if self._may_be_moulded(seat) else "built"
            offered = made_in([parts.DOT, parts.FROG] if frogs == "moulded" else [parts.DOT])
            misses = {colour: miss(wanted, colour) for colour in offered}
            if 0 in misses.values():
                return {colour: apart and apart + _WORTH_OF_AN_EXACT_MATCH for colour, apart in misses.items()}
            # The commonest colours of brick are nearly those of the moulded frog.
            usual = set(_COMMONEST) if self._frugal else parts.FROG.made_in if frogs == "auto" else set(offered)
            return {
                colour: apart + _WORTH_OF_A_MOULDED_FROG * (colour not in usual) for colour, apart in misses.items()
            }

        return distinct_choice([costs(index, seat.colour) for index, seat in enumerate(self._table.seats)])

    def _note_families(self) -> None:
        for index, (seat, used) in enumerate(zip(self._table.seats, self.families, strict=True)):
            words = name_of(self._table, index)
            if miss(seat.colour, used):
                needed = [parts.FROG, parts.DOT] if self.moulded[index] else [parts.DOT]
                self._note(seat.name, words, seat.colour, used, needed, "player")
            if self._may_be_moulded(index) and not self.moulded[index]:
                reason = say("lego.reason.built", colour=used.words)
                self.substitutions.append(Substitution(seat.name, words, used.colour, used, reason, noticeable=False))

    def _choose_tiles(self, flowers: list[LegoColour]) -> list[LegoColour]:
        """Frugal tiles that the config leaves alone get the commonest colours that are still free."""
        given, pieces = self._options.tiles, self._table.pieces(Kind.TRAIL)
        free = [piece for piece in pieces if self._frugal and piece.face in dict(given) and not given.given(piece.face)]
        taken = list(flowers)
        for piece in [*(piece for piece in pieces if piece not in free), *free]:
            role, wanted = f"tile-{piece.face}", dict(given).get(piece.face, piece.colour)
            if piece in free:
                colour = self._cast(role, _commonest([*taken, *self.families], taken))
            else:
                words = say(f"name.{piece.face}")
                name, needed, quiet = f"{piece.face} tile", self._parts_of(piece), not given.given(piece.face)
                colour = self._pick(name, wanted, needed, taken, role=role, words=words, quiet=quiet)
            taken.append(self._by_face.setdefault(piece.face, colour))
        return taken[len(flowers) :]

    def _choose_markers(self, flowers: list[LegoColour]) -> list[LegoColour]:
        """In plastic they have pictures, and the log's colour unless given another. In bricks, each needs its own."""
        taken: list[LegoColour] = []
        for index, special in enumerate(self._table.specials):
            pieces = [piece for piece in self._table.pieces(Kind.MARKER) if piece.special == special]
            role, wanted, never = f"marker-{index}", pieces[0].colour, [*taken, *self.families]
            if wanted == self._table.palette["log"]:
                colour = self._cast(role, _commonest([*never, *flowers, self.water, *self.ripples], never))
            else:
                colour = self._pick(special.name, wanted, (), never, role=role, words=special.name)
            taken.append(colour)
            self._by_face |= dict.fromkeys((piece.face for piece in pieces), colour)
        return taken

    def _choose_sides(self) -> list[LegoColour]:
        """A frugal token for a die is one brick, known by its colour."""
        sides = [side for piece in self._table.pieces(Kind.DIE) for side in dict.fromkeys(piece.sides) if self._frugal]
        taken: list[LegoColour] = []
        for side in sorted(sides, key=lambda side: side.icon not in _SIDES):
            taken.append(self._cast(f"side-{side.label}", _SIDES.get(side.icon) or _commonest(taken, taken)))
            self._by_face[taken[-1].role] = taken[-1]
        return taken


def showing_on(ground: LegoColour) -> LegoColour:
    """White, or black where white would not show."""
    return BLACK if difference(ground, WHITE) < _SHOWS_WHITE_BELOW else WHITE


def _commonest(rather_not: Sequence[LegoColour], never: Sequence[LegoColour]) -> LegoColour:
    def clashes(colour: LegoColour) -> list[bool]:
        return [any(difference(colour, other) < EASY_TO_TELL for other in others) for others in (never, rather_not)]

    return min((*_COMMONEST, *lego.COLOURS), key=clashes)


def _tinted(colour: LegoColour, share: float) -> Colour:
    code = mixed(colour.hex, WHITE.hex, share)
    return Colour(code, code)
