"""The LEGO colour of everything on a table, and a record of each that is not the one asked for."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from boardgen.config.sections.lego import Lego
from boardgen.core.colours import Colour
from boardgen.core.table import Kind, Piece, Table
from boardgen.media.lego import catalogue as parts
from boardgen.media.lego.catalogue import Part
from boardgen.media.lego.colours import BLACK, TAN, WHITE, LegoColour
from boardgen.media.lego.matching import difference, distinct_choice, made_in, miss, nearest
from boardgen.media.render.figure import mixed

_WORTH_OF_A_MOULDED_FROG = 5.0  # how much worse a match is accepted, to have real frogs
_WORTH_OF_AN_EXACT_MATCH = 20.0  # of two players whose colours clash, the one with a LEGO colour keeps it
_JUST_DIFFERENT = 9.0
_CLOSE_MATCH = 12.0
_RIPPLE_TINTS = (0.25, 0.6)  # of white
_SHOWS_WHITE_BELOW = 30.0
_PARTS_OF = {
    Kind.TRAIL: (parts.PLATE_3X3, parts.PLATES[2, 3], parts.DOT),
    Kind.FLOWER: (parts.FLOWER, parts.DOT),
    Kind.LOG: (parts.WIDE_ROUND_PLATE, parts.ROUND_PLATE),
    Kind.STORK: (parts.WIDE_ROUND_BRICK, parts.WIDE_ROUND_PLATE, parts.ROUND_BRICK, parts.ROUND_PLATE, parts.DOT),
}


@dataclass(frozen=True)
class Substitution:
    role: str
    """A seat's name, or a role of the palette."""
    wanted: Colour
    used: LegoColour
    reason: str
    noticeable: bool
    """False for the usual step from a filament's colour to the brick's that is nearest to it."""

    def __str__(self) -> str:
        if self.wanted == self.used.colour:
            return f"{self.role}: {self.reason}."
        return f"{self.role}: {self.used.name} in place of {self.wanted}, as {self.reason}."


class Scheme:
    def __init__(self, table: Table, options: Lego) -> None:
        self.substitutions: list[Substitution] = []
        self._table, self._options = table, options
        self.families = self._choose_families()
        self.moulded = [options.frogs != "built" and colour in parts.FROG.made_in for colour in self.families]
        self._note_families()

        self.water = self._pick("pond", table.palette["pond"], [])
        light = nearest(_tinted(self.water, _RIPPLE_TINTS[0]), (), [self.water], _JUST_DIFFERENT)
        self.ripples = light, nearest(_tinted(self.water, _RIPPLE_TINTS[1]), (), [self.water, light], _JUST_DIFFERENT)
        self.sand = TAN
        self.grass = self._pick("border", table.palette["border"], [])
        self.reed = self._pick("reed", table.palette["reed"], [parts.CONE, parts.ROUND_BRICK, parts.DISC])

        self._by_face: dict[str, LegoColour] = {}
        for piece in table.pieces(Kind.FLOWER, Kind.LOG, Kind.STORK):
            self._by_face[piece.face] = self._pick(piece.face, piece.colour, _PARTS_OF[piece.kind])
        # A token shows its tile's colour and a flower's, so all of those must differ.
        taken = [self._by_face[piece.face] for piece in table.pieces(Kind.FLOWER)]
        for piece in table.pieces(Kind.TRAIL):
            wanted = dict(options.tiles).get(piece.face, piece.colour)
            taken.append(self._pick(f"{piece.face} tile", wanted, _PARTS_OF[Kind.TRAIL], taken))
            self._by_face[piece.face] = taken[-1]
        for piece in table.pieces(Kind.GROUND):
            if piece.seat is None:
                self._by_face[piece.face] = self._pick(piece.face, piece.colour, [])

    def of(self, piece: Piece) -> LegoColour:
        return self.of_face(piece.face) if piece.seat is None else self.families[piece.seat]

    def of_face(self, face: str) -> LegoColour:
        """White, for a piece that has no one colour."""
        return self._by_face.get(face, WHITE)

    def recoloured(self, table: Table) -> Table:
        """The table with its seats and its water as they look in bricks."""
        seats = (replace(seat, colour=used.colour) for seat, used in zip(table.seats, self.families, strict=True))
        return replace(table, seats=tuple(seats), palette={**table.palette, "pond": self.water.colour})

    def _pick(
        self, role: str, wanted: Colour, needed: Iterable[Part], apart_from: Iterable[LegoColour] = ()
    ) -> LegoColour:
        needed = list(needed)
        used = nearest(wanted, needed, apart_from)
        if miss(wanted, used):
            self._note(role, wanted, used, needed, rival="another piece's colour")
        return used

    def _note(self, role: str, wanted: Colour, used: LegoColour, needed: list[Part], rival: str) -> None:
        ideal = nearest(wanted)
        lacking = [part.name.lower() for part in needed if ideal not in part.made_in]
        named = ideal.name if ideal.name == wanted.name else f"LEGO's {ideal.name}, the nearest"
        if used == ideal:
            reason = "that is LEGO's nearest colour"
        elif lacking:
            reason = f"the {lacking[0]} was never made in {named}"
        else:
            reason = f"{ideal.name} is too like {rival}"
        far = miss(wanted, used) > _CLOSE_MATCH
        self.substitutions.append(Substitution(role, wanted, used, reason, noticeable=used != ideal or far))

    def _choose_families(self) -> list[LegoColour]:
        frogs = self._options.frogs
        offered = made_in([parts.DOT, parts.FROG] if frogs == "moulded" else [parts.DOT])

        def costs(wanted: Colour) -> dict[LegoColour, float]:
            misses = {colour: miss(wanted, colour) for colour in offered}
            if 0 in misses.values():
                return {colour: apart and apart + _WORTH_OF_AN_EXACT_MATCH for colour, apart in misses.items()}
            unmoulded = set(offered) - parts.FROG.made_in if frogs == "auto" else set()
            return {
                colour: apart + _WORTH_OF_A_MOULDED_FROG * (colour in unmoulded) for colour, apart in misses.items()
            }

        return distinct_choice([costs(seat.colour) for seat in self._table.seats])

    def _note_families(self) -> None:
        """A player's colour is the maker's own choice, so every change to one is noticeable."""
        for seat, used, moulded in zip(self._table.seats, self.families, self.moulded, strict=True):
            if miss(seat.colour, used):
                needed = [parts.FROG, parts.DOT] if moulded else [parts.DOT]
                self._note(seat.name, seat.colour, used, needed, rival="another player's colour")
                self.substitutions[-1] = replace(self.substitutions[-1], noticeable=True)
            if not moulded and self._options.frogs == "auto":
                reason = f"the moulded frog was never made in {used.name}, so these frogs are built from bricks"
                self.substitutions.append(Substitution(seat.name, used.colour, used, reason, noticeable=True))


def showing_on(ground: LegoColour) -> LegoColour:
    """White, or black where white would not show."""
    return BLACK if difference(ground, WHITE) < _SHOWS_WHITE_BELOW else WHITE


def _tinted(colour: LegoColour, share: float) -> Colour:
    code = mixed(colour.hex, WHITE.hex, share)
    return Colour(code, code)
