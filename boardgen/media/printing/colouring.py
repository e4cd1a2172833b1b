"""Which colours of a printed kit must differ, and the warnings for those that do not."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from boardgen.config.model import Layout
from boardgen.core.colours import DISTINCT, LEGIBLE, Colour, contrast, difference, showing_through
from boardgen.core.table import Form, Piece, Table
from boardgen.media.printing.part import Part, PartKind
from boardgen.media.printing.plan.pieces import name_of
from boardgen.theme.words.nouns import nouns_of
from boardgen.theme.words.texts import sentence


class Reason(StrEnum):
    PLAYERS = "players"  # two players' pieces
    KINDS = "kinds"  # two other things that lie side by side
    PICTURE = "picture"  # an engraving and the skin round it
    RESTING = "resting"  # a piece and what it lies on
    IN_TRAY = "in-tray"  # a piece and the engraved floor of its tray


# How much play suffers if they look alike. Each outweighs a few of the next.
_RIVALS, _LOST_ON_THE_BOARD, _LOST_PRIZE, _LOST_PICTURE, _HARD_TO_SEE, _UNTIDY = 200, 40, 12, 6, 2, 1
_PRIZES = {"log": "flower"}
_PART_KINDS = {"pond": PartKind.GRID, "border": PartKind.BORDER, "tray": PartKind.TRAY}


@dataclass(frozen=True)
class Subject:
    """Something that has a colour."""

    role: str
    """A piece's, a key of the palette, `player` or `space`."""
    colour: Colour
    name: str = ""
    """Of the player or the special space; or the theme's word for such pieces."""
    is_owned: bool = False


@dataclass(frozen=True)
class Pair:
    """Two things that a player must tell apart."""

    reason: Reason
    one: Subject
    other: Subject
    weight: float

    @property
    def is_engraved(self) -> bool:
        """Whether `one` meets the filament under the skin of `other`, and not the skin."""
        return self.reason in (Reason.PICTURE, Reason.IN_TRAY)

    def clarity(self, one: Colour, other: Colour) -> float:
        """Of two filaments that meet. Under 1, they look alike."""
        if self.reason is Reason.PICTURE:
            return contrast(one.hex, other.hex) / LEGIBLE
        return difference(one.hex, other.hex) / DISTINCT


def pairs_to_tell_apart(layout: Layout, table: Table, parts: Sequence[Part] = ()) -> list[Pair]:
    """Those of `parts` that come from earlier kits have the colours that they were printed in."""
    owned = {name: part.colour for part in parts if not part.to_print for name in (part.name, part.kind)}
    pairs = _Subjects(layout, table, owned).pairs()
    return list(dict.fromkeys(pair for pair in pairs if not (pair.one.is_owned and pair.other.is_owned)))


class _Subjects:
    def __init__(self, layout: Layout, table: Table, owned: Mapping[str, Colour]) -> None:
        self._layout, self._table, self._owned = layout, table, owned

    def pairs(self) -> Iterator[Pair]:
        layout, table = self._layout, self._table
        engraved = layout.printer.colours != "single"
        placed = {placement.piece for placement in table.placements}
        playing = table.pieces(Form.FIGURE, Form.DISC)
        players = self._of(side for piece in playing for side in (piece, piece.back) if side and side.seat is not None)
        neutral = self._of(piece for piece in playing if piece.seat is None)
        tiles, tokens = self._of(table.pieces(Form.TILE, Form.MARKER)), self._of(table.pieces(Form.TOKEN))
        lying = self._of(piece for piece in table.pieces(Form.TOKEN) if piece in placed)
        board = [] if layout.grid.owned else [self._named("pond")]
        border = [self._named("border")] if board and layout.kit.borders else []
        spinner = [self._named("spinner")] if any(piece.sides and not piece.is_cube for piece in table.stock) else []
        inlays = [self._named("light")] if table.tracks else []

        for one, other in itertools.combinations(players, 2):
            yield from _between([one], [other] * (one.name != other.name), Reason.PLAYERS, _RIVALS)
        for one, other in itertools.combinations(tokens, 2):
            yield Pair(Reason.KINDS, one, other, _LOST_PICTURE)
        yield from _between(players, [*neutral, *lying], Reason.KINDS, _HARD_TO_SEE)
        for subjects, weight in ((tiles + spinner, _LOST_PICTURE), (border, _UNTIDY)) if engraved else ():
            yield from (Pair(Reason.PICTURE, subject, subject, weight) for subject in subjects)
        yield from _between(players, board, Reason.RESTING, _LOST_ON_THE_BOARD)
        yield from _between([*neutral, *lying, *inlays], board, Reason.RESTING, _LOST_PICTURE)
        grounds = [tile for tile in tiles if tile.role != "player"]  # a player's own match the figure on purpose
        yield from _between([*grounds, *self._of(table.pieces(Form.BLOCK))], board, Reason.RESTING, _HARD_TO_SEE)
        yield from _between([*players, *lying], [*grounds, *inlays], Reason.RESTING, _UNTIDY)
        yield from _between([self._named("pointer")], spinner, Reason.RESTING, _HARD_TO_SEE)
        for block, prize in _PRIZES.items() if engraved else ():
            yield from _between(self._with_role(prize), self._with_role(block), Reason.RESTING, _LOST_PRIZE)
        for tray in () if layout.kit.lean else table.trays:
            holder = border if border and tray.seat is not None else [self._named("tray")]
            reason = Reason.IN_TRAY if engraved else Reason.RESTING
            yield from _between(self._with_role(tray.holds), holder, reason, _UNTIDY)

    def _named(self, role: str) -> Subject:
        owned = self._owned.get(_PART_KINDS.get(role, role))
        return Subject(role, owned or self._table.palette[role], is_owned=bool(owned))

    def _with_role(self, role: str) -> list[Subject]:
        return self._of(piece for piece in self._table.stock if piece.role == role)

    def _of(self, pieces: Iterable[Piece]) -> list[Subject]:
        table, nouns, subjects = self._table, nouns_of(self._table.theme).words, []
        for piece in (piece for piece in pieces if table.stock.get(piece) != 0):
            noun = nouns.get(piece.role) or table.theme.nouns.get(piece.role)
            role, name = piece.role, noun.name if noun else piece.face
            if piece.seat is not None:
                role, name = "player", table.seats[piece.seat].name
            elif piece.special:
                role, name = "space", piece.special.name
            elif piece.arrows and piece.colour == table.palette["tile"]:  # which are named once
                name = "trail tiles"
            else:
                name = f"{name} tiles" if piece.form is Form.TILE else (noun and noun.plural) or name
            owned = self._owned.get(name_of(piece))
            subjects.append(Subject(role, owned or piece.colour, name, bool(owned)))
        return list(dict.fromkeys(subjects))


def _between(ones: Sequence[Subject], others: Sequence[Subject], reason: Reason, weight: float) -> Iterator[Pair]:
    return (Pair(reason, one, other, weight) for one in ones for other in others)


def colour_warnings(layout: Layout, table: Table, parts: Sequence[Part] = ()) -> list[str]:
    spools = layout.printer.spools or ()
    if len({spool.hex for spool in spools}) == 1:
        return [sentence("colours.j2", "one_spool", table.theme, spools[0], table.seats)]
    found = defaultdict(list)
    for pair in pairs_to_tell_apart(layout, table, parts):
        one = pair.one.colour
        other = showing_through(pair.other.colour, table.palette) if pair.is_engraved else pair.other.colour
        if pair.clarity(one, other) < 1:
            found[Reason.RESTING if pair.reason is Reason.IN_TRAY else pair.reason].append((pair, one, other))
    return [sentence("colours.j2", reason.value, table.theme, alike, spools) for reason, alike in found.items()]
