"""Which colours of a printed kit must differ, and the warnings for those that do not."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from boardgen.config.model import Layout
from boardgen.core.colours import DISTINCT, LEGIBLE, Colour, contrast, difference, showing_through
from boardgen.core.table import TILE_KINDS, Kind, Table
from boardgen.theme.words.texts import sentence


class Reason(StrEnum):
    PLAYERS = "players"  # two players' pieces
    PICTURE = "picture"  # an engraving and the skin round it
    RESTING = "resting"  # a piece and what it lies on
    IN_TRAY = "in-tray"  # a piece and the engraved floor of its tray


_WARNINGS = {Reason.PLAYERS: "players", Reason.PICTURE: "pictures", Reason.RESTING: "pieces", Reason.IN_TRAY: "pieces"}


@dataclass(frozen=True)
class Subject:
    """Something that has a colour."""

    role: str
    """A key of the palette, `player` or `space`."""
    colour: Colour
    name: str = ""
    """Of the player or the special space."""


@dataclass(frozen=True)
class Pair:
    """Two things that a player must tell apart."""

    reason: Reason
    one: Subject
    other: Subject
    weight: float
    """How much play suffers if they look alike."""

    @property
    def is_engraved(self) -> bool:
        """Whether `one` meets the filament under the skin of `other`, and not the skin."""
        return self.reason in (Reason.PICTURE, Reason.IN_TRAY)

    def clarity(self, one: Colour, other: Colour) -> float:
        """Of two filaments that meet. Under 1, they look alike."""
        if self.reason is Reason.PICTURE:
            return contrast(one.hex, other.hex) / LEGIBLE
        return difference(one.hex, other.hex) / DISTINCT


def pairs_to_tell_apart(layout: Layout, table: Table) -> list[Pair]:
    return list(dict.fromkeys(_pairs(layout, table)))


def _pairs(layout: Layout, table: Table) -> Iterator[Pair]:
    def role(name: str) -> Subject:
        return Subject(name, table.palette[name])

    def stocked(*kinds: Kind) -> list[Subject]:
        subjects = []
        for piece in table.pieces(*kinds):
            if piece.seat is not None:
                subjects.append(players[piece.seat])
            elif piece.special:
                subjects.append(Subject("space", piece.colour, piece.special.name))
            elif table.stock[piece]:
                subjects.append(role(piece.face if piece.face in table.palette else "tile"))
        return subjects

    players = [Subject("player", seat.colour, seat.name) for seat in table.seats]
    engraved = layout.printer.colours != "single"
    water = [] if layout.grid.owned else [role("pond")]
    spinner = [role("spinner")] if any(each.sides and not each.is_cube for each in table.stock) else []
    border = [role("border")] if water and layout.kit.borders else []
    trays = [] if layout.kit.lean else table.trays

    yield from (Pair(Reason.PLAYERS, one, other, 16) for one, other in itertools.combinations(players, 2))
    if engraved:
        yield from (Pair(Reason.PICTURE, each, each, 4) for each in stocked(*TILE_KINDS) + spinner)
        yield from (Pair(Reason.PICTURE, each, each, 1) for each in border)
    # A player's own tiles match the figure on purpose, and a figure that has a Start never stands in the water.
    neutral = [each for each in stocked(Kind.TRAIL, Kind.GROUND, Kind.MARKER) if each.role != "player"]
    resting = [
        (players, neutral, 2),
        (stocked(*TILE_KINDS, Kind.LOG, Kind.STORK), water, 3),
        (players, water, 3),
        ([role("pointer")], spinner, 2),
    ]
    for pieces, grounds, weight in resting:
        yield from (Pair(Reason.RESTING, piece, ground, weight) for piece in pieces for ground in grounds)
    for tray in trays:
        reason = Reason.IN_TRAY if engraved else Reason.RESTING
        yield from (Pair(reason, each, role("tray"), 1) for each in stocked(Kind(tray.holds)))


def colour_warnings(layout: Layout, table: Table) -> list[str]:
    spools = layout.printer.spools or ()
    if len({spool.hex for spool in spools}) == 1:
        return [sentence("colours.j2", "one_spool", table.theme, spools[0], table.seats)]
    found = defaultdict(list)
    for pair in pairs_to_tell_apart(layout, table):
        one = pair.one.colour
        other = showing_through(pair.other.colour, table.palette) if pair.is_engraved else pair.other.colour
        if pair.clarity(one, other) < 1:
            found[_WARNINGS[pair.reason]].append((pair, one, other))
    return [sentence("colours.j2", macro, table.theme, alike, spools) for macro, alike in found.items()]
