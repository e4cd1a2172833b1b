"""Which colours of a printed kit must differ, and the warnings for those that do not."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from boardgen.config.model import Layout
from boardgen.core.colours import DISTINCT, LEGIBLE, Colour, contrast, difference, showing_through
from boardgen.core.table import Form, Piece, Table
from boardgen.media.printing.part import Part, PartKind
from boardgen.media.printing.plan.pieces import is_spinner, name_of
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
    pairs: list[Pair] = []

    def named(role: str) -> list[Subject]:
        printed = owned.get(_PART_KINDS.get(role, role))
        return [Subject(role, printed or table.palette[role], is_owned=bool(printed))]

    def of(pieces: Iterable[Piece]) -> list[Subject]:
        in_the_box = (piece for piece in pieces if table.stock.get(piece) != 0)
        return list(dict.fromkeys(_subject(piece, table, owned.get(name_of(piece))) for piece in in_the_box))

    def with_role(role: str | None) -> list[Subject]:
        return of(piece for piece in table.stock if piece.role == role)

    def between(ones: list[Subject], others: list[Subject], weight: float, reason: Reason = Reason.RESTING) -> None:
        pairs.extend(Pair(reason, one, other, weight) for one in ones for other in others)

    engraved, playing = layout.printer.colours != "single", table.pieces(Form.FIGURE, Form.DISC)
    players = of(side for piece in playing for side in (piece, piece.back) if side and side.seat is not None)
    neutral = of(piece for piece in playing if piece.seat is None)
    tiles, tokens = of(table.pieces(Form.TILE, Form.MARKER)), of(table.pieces(Form.TOKEN))
    lying = of(piece for piece in table.pieces(Form.TOKEN) if any(put.piece == piece for put in table.placements))
    board = [] if layout.grid.owned else named("pond")
    border = named("border") if board and layout.kit.borders else []
    spinner = named("spinner") if any(map(is_spinner, table.stock)) else []
    inlays = named("light") if table.tracks else []
    grounds = [tile for tile in tiles if tile.role != "player"]  # a player's own match the figure on purpose

    rivals = ((one, other) for one, other in itertools.combinations(players, 2) if one.name != other.name)
    pairs += [Pair(Reason.PLAYERS, one, other, _RIVALS) for one, other in rivals]
    pairs += [Pair(Reason.KINDS, one, other, _LOST_PICTURE) for one, other in itertools.combinations(tokens, 2)]
    between(players, neutral + lying, _HARD_TO_SEE, Reason.KINDS)
    for subjects, weight in ((tiles + spinner, _LOST_PICTURE), (border, _UNTIDY)) if engraved else ():
        pairs += [Pair(Reason.PICTURE, subject, subject, weight) for subject in subjects]
    between(players, board, _LOST_ON_THE_BOARD)
    between(neutral + lying + inlays, board, _LOST_PICTURE)
    between(grounds + of(table.pieces(Form.BLOCK)), board, _HARD_TO_SEE)
    between(players + lying, grounds + inlays, _UNTIDY)
    between(named("pointer"), spinner, _HARD_TO_SEE)
    for block in table.pieces(Form.BLOCK) if engraved else ():
        between(with_role(block.prize), of([block]), _LOST_PRIZE)
    for tray in () if layout.kit.lean else table.trays:
        holder = border if border and tray.seat is not None else named("tray")
        between(with_role(tray.holds), holder, _UNTIDY, Reason.IN_TRAY if engraved else Reason.RESTING)
    return [pair for pair in dict.fromkeys(pairs) if not (pair.one.is_owned and pair.other.is_owned)]


def _subject(piece: Piece, table: Table, printed: Colour | None) -> Subject:
    noun = nouns_of(table.theme).words.get(piece.role) or table.theme.nouns.get(piece.role)
    role, name = piece.role, noun.name if noun else piece.face
    if piece.seat is not None:
        role, name = "player", table.seats[piece.seat].name
    elif piece.special:
        role, name = "space", piece.special.name
    elif piece.arrows and piece.colour == table.palette["tile"]:  # which are named once
        name = "trail tiles"
    else:
        name = f"{name} tiles" if piece.form is Form.TILE else (noun and noun.plural) or name
    return Subject(role, printed or piece.colour, name, bool(printed))


def colour_warnings(layout: Layout, table: Table, parts: Sequence[Part] = ()) -> list[str]:
    spools = layout.printer.spools or ()
    if spools and len({colour.hex for colour in (*spools, *(seat.colour for seat in table.seats))}) == 1:
        return [sentence("colours.j2", "one_spool", table.theme, spools[0], table.seats)]
    found = defaultdict(list)
    for pair in pairs_to_tell_apart(layout, table, parts):
        one = pair.one.colour
        other = showing_through(pair.other.colour, table.palette) if pair.is_engraved else pair.other.colour
        if pair.clarity(one, other) < 1:
            found[Reason.RESTING if pair.reason is Reason.IN_TRAY else pair.reason].append((pair, one, other))
    return [sentence("colours.j2", reason.value, table.theme, alike, spools) for reason, alike in found.items()]
