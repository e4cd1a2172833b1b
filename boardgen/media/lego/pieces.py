"""A model for every piece on a table. The scale follows from the style and the forms that there are."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property

from boardgen.config.sections.lego import Lego
from boardgen.core.board import Direction
from boardgen.core.rulebook import Value, say
from boardgen.core.table import Form, Piece, Side, Table
from boardgen.media.lego import chance
from boardgen.media.lego import colours as lego
from boardgen.media.lego.builder import CORNERS, Builder
from boardgen.media.lego.catalogue import (
    DOT,
    FLOWER,
    FROG,
    JUMPER,
    PLATE,
    PLATE_3X3,
    PLATES,
    ROUND_PLATE,
    STUD,
    TILES,
    Mould,
)
from boardgen.media.lego.colours import NEUTRAL, LegoColour, alike, showing_on
from boardgen.media.lego.model import Model, Tub
from boardgen.media.lego.scheme import GROUNDS, Scheme, is_trail, title_of
from boardgen.theme.words.catalogue import topic_of

NARROW, SPACED, WIDE = 2, 3, 4
"""Studs to a space: room for a figure; for a gap or a track's path beside it; and for a tile with a gap round it."""

_COUNTED = {"flower"}  # tokens of which each is one loose part, and no model
_MOST_SPACED = 10  # spaces a side, that fit the usual baseplate with gaps between them
_FEW = 4  # figures, that are worth more parts each
_CRESTS, _TOKENS = 6, 4  # that are drawn
_FRONT_LEFT = (-0.5, 0.5)  # the stud that every frugal piece covers, so that all can stack
_ON_THE_WAY = 0.4  # so that two corners point along a row or column, and one along a diagonal


def standing_height(model: Model) -> int:
    """How many plates up it holds whatever is put on its middle."""
    within = (brick.body for brick in model.bricks if max(map(abs, brick.pose.position[:2])) <= STUD / 2)
    return round(max(high[2] for _, high in within) / PLATE)


class Pieces:
    def __init__(self, table: Table, options: Lego, owned: Tub, chosen: Mapping[str, LegoColour]) -> None:
        self.table, self.options, self.scheme, self.owned = table, options, Scheme(table, options, chosen), owned
        self.frugal = options.style == "frugal"
        self.ground = {place.cell: place.piece for place in table.placements if place.piece.role in GROUNDS}
        self.has_tiles = any(piece.role not in GROUNDS for piece in table.pieces(Form.TILE))
        """A piece then needs a narrow foot, to stand between their dots."""
        self.has_trails = any(map(is_trail, table.stock))
        if self.frugal:
            fits = max(table.board.columns, table.board.rows) <= _MOST_SPACED and not (self.ground or self.has_tiles)
            self.pitch = SPACED if table.tracks or fits else NARROW
        else:
            self.pitch = NARROW if self.ground and not (self.has_tiles or table.pieces(Form.BLOCK)) else WIDE
        self.flower = next((piece for piece in table.stock if piece.role in _COUNTED), None)
        self.flowers = table.stock[self.flower] if self.flower else 0
        trails = sum(count for piece, count in table.stock.items() if is_trail(piece))
        self.trail_bricks = min(trails, len(table.board.spaces) // 2) if self.frugal else 0
        """If they run out, any brick will do."""
        self.chance = "bag" if self.scheme.bag else "none"
        """Or `die` for LEGO's own; or `table`, where any ordinary die can stand for the bag."""
        if dice := [piece.sides for piece in table.pieces(Form.DIE) if piece.is_cube]:
            self.chance = "die" if options.die and all(map(chance.die_can_show, dice)) else "table"
        self.model = cache(self._model)

    @cached_property
    def flower_part(self) -> tuple[Mould, LegoColour]:
        assert self.flower
        scenic = FLOWER if self.scheme.has_stock_look(self.flower) else ROUND_PLATE
        return PLATES[1, 1] if self.frugal else scenic, self.scheme.of(self.flower)

    @cached_property
    def stock(self) -> Counter[Piece]:
        """What is built as a loose model. Studs have no underside to show, so a piece's back is another piece."""
        stock: Counter[Piece] = Counter()
        for piece, count in self.table.stock.items():
            if piece.role in GROUNDS or piece == self.flower or (piece.sides and self.chance != "die"):
                continue
            rides = self.frugal and is_trail(piece)  # on its figure, so nobody needs two of a kind
            stock[piece] += min(count, len(self.table.seats)) if rides else count
            if piece.back:
                stock[piece.back] += count
        return stock

    @cached_property
    def bag(self) -> dict[Side, Model]:
        """A token for each different side of the spinner or die, in the shape that leaves the least to buy."""
        sides = list(dict.fromkeys(self.scheme.bag))

        def to_buy(tokens: Sequence[Builder]) -> int:
            bricks = [brick for side in self.scheme.bag for brick in tokens[sides.index(side)].bricks]
            unmade = sum(brick.colour.role == NEUTRAL for brick in bricks)  # it stands in for the colour that tells
            return sum(self.owned.lacks(brick.lot for brick in bricks).values()) + unmade * len(bricks)

        shapes, bag = zip(*(chance.tokens(side, self.scheme) for side in sides), strict=True), {}
        tokens = min(shapes, key=to_buy, default=()) if self.owned else next(shapes, ())
        for number, (side, token) in enumerate(zip(sides, tokens, strict=True), 1):
            title = say("lego.token-with-flower" if side.token else "lego.token", side=self.name_of(side))
            bag[side] = replace(token.model(f"side-{number}", title), rigid=True)
        return bag

    def name_of(self, side: Side) -> Value:
        if self.table.clock and side.icon == "clock":
            return self.table.clock.name
        is_ours = side.icon not in ("word", "number") and topic_of(f"name.{side.icon}")
        return say(f"name.{side.icon}") if is_ours else side.label

    def _model(self, piece: Piece) -> Model:
        by_role = _BY_ROLE.get(piece.role) if self.scheme.has_stock_look(piece) else None
        design = (by_role or _BY_FORM[piece.form])(_Design(self, piece))
        return design.model(piece.name, title_of(piece, self.table), piece)


class _Design(Builder):
    """Chooses and joins the drawings of one piece."""

    def __init__(self, pieces: Pieces, piece: Piece) -> None:
        self.pieces, self.piece, self.own = pieces, piece, pieces.scheme.of(piece)
        super().__init__(
            own=self.own,
            pale=showing_on(self.own).as_(NEUTRAL),
            ground=showing_on(self.own),
            gold=lego.BLACK if alike(self.own, lego.YELLOW) else lego.YELLOW,
            mouth=lego.BLACK if alike(self.own, lego.RED) else lego.RED,
            eye=lego.YELLOW if self.own == lego.WHITE else lego.WHITE,
            exit=lego.ORANGE if alike(self.own, lego.LIGHT_BLUISH_GREY) else lego.LIGHT_BLUISH_GREY,
        )
        self.frugal, self.is_roomy, self.seat = pieces.frugal, pieces.pitch > NARROW, piece.seat or 0
        self.holds_a_prize = piece.prize and pieces.flower
        self.foot = _FRONT_LEFT if self.frugal else (0, 0)

    def _kind(self, *forms: Form) -> int:
        """Which of the table's kinds of these forms it is. Each has its own shape."""
        roles = (other.role for other in (*self.pieces.stock, self.piece) if other.form in forms)
        return list(dict.fromkeys(roles)).index(self.piece.role)

    def _crested(self) -> Builder:
        return self.draw(f"crest-{self._kind(Form.FIGURE, Form.DISC) % _CRESTS}", at=self.foot)

    def figure(self) -> Builder:
        if self.piece.seat is None:
            return self.draw("neck", "frugal-tower") if self.frugal else self.draw("tower")
        is_crowd = self.pieces.stock[self.piece] > _FEW
        if self.frugal:
            self.draw(f"frugal-body-{self.seat}")
            if self.pieces.has_trails or not (self.is_roomy and is_crowd):  # a crowd is easier to read in plain colours
                self.draw("saddle" if self.pieces.has_trails else "cap")
        elif self.is_roomy and not (self.pieces.has_tiles or is_crowd):
            self.draw(f"stout-body-{self.seat % 2}", "face", f"head-{self.seat}")
        else:
            self.draw(f"slim-body-{self.seat % 2}", f"head-{self.seat}")
        return self._crested()

    def disc(self) -> Builder:
        if self.pieces.has_tiles and not self.frugal:
            self.add(ROUND_PLATE, self.own)
        self.draw("frugal-disc" if self.frugal else "disc")
        return self._crested()

    def token(self) -> Builder:
        return self.draw(f"token-{self._kind(Form.TOKEN) % _TOKENS}", at=self.foot)

    def block(self) -> Builder:
        if not self.holds_a_prize:
            return self.draw("frugal-block") if self.frugal else self.draw("block").add(TILES[2, 2], self.own)
        part, self.colours["prize"] = self.pieces.flower_part
        if self.frugal:
            return self.draw("frugal-log")
        return self.draw("block").add(JUMPER, self.own).add(part, self.colours["prize"])

    def tile(self) -> Builder:
        """Round dots are its exits, and the square is where a figure came in."""
        arrows = self.piece.arrows
        if self.piece.seat is not None:
            return self._seat_tile("start" if arrows else "home")
        if self.frugal:
            return self._rider(arrows)
        self.add(PLATE_3X3, self.own)
        for direction in arrows:
            self.add(DOT, self.colours["ground"], *direction.step, level=1)
        return self.draw("entry") if arrows and Direction.SOUTH not in arrows else self

    def _seat_tile(self, name: str) -> Builder:
        if self.frugal:
            return self.draw(f"frugal-{name}")
        self.draw(name)
        for index, corner in enumerate(CORNERS):  # round corners count the seat, so colour is not the only sign
            self.add(DOT if index <= self.seat else TILES[1, 1], self.own, *corner, level=1)
        return self

    def _rider(self, arrows: Sequence[Direction]) -> Builder:
        """A tile that rides on a figure. The way back is always closed, so a bar may point both ways."""
        sideways = [way for way in (Direction.WEST, Direction.EAST) if way in arrows]
        if not arrows or (sideways and Direction.NORTH in arrows):
            return self.draw("rider-any")
        if len(sideways) != 1:
            return self.draw("rider-turn" if sideways else "rider-straight")
        return self.draw("rider-one-way", at=(sideways[0].step[0] / 2, 0.5))

    def marker(self) -> Builder:
        """A special space, which is taken off where there are trails and is otherwise stood on."""
        piece, has_trails, odd = self.piece, self.pieces.has_trails, _odd_corners(self.piece)
        is_dark = piece.special and piece.special.turn == "miss" and not piece.leads_to
        ink = lego.BLACK if is_dark and not alike(self.own, lego.BLACK) else showing_on(self.own)
        if self.is_roomy and not (has_trails or self.frugal):
            self.add(PLATE_3X3, self.own).add(PLATES[1, 1], self.own)
            for corner in odd:
                self.add(DOT, ink, *corner, level=1)
            return self
        level = int(self.frugal and has_trails)
        if level:  # a foot of two studs, so that it lifts off alone
            self.add(PLATES[1, 2], self.own, y=-0.5)
        self.add(PLATES[2, 2], self.own)
        for x, y in odd if has_trails else CORNERS:
            self.add(PLATES[1, 1], ink if (x, y) in odd else self.own, x / 2, y / 2, level + 1)
        return self if has_trails or self.frugal else self.draw("marker-top")

    def die(self) -> Builder:
        return chance.die(self.piece.sides, self.pieces.scheme)

    def frog(self) -> Builder:
        if self.frugal:
            return self.draw(
                f"frugal-body-{self.seat}", "frugal-frog", "saddle-eyes" if self.pieces.has_trails else "eyes"
            )
        self.draw(f"{'plinth' if self.is_roomy else 'base'}-{self.seat}")
        if self.pieces.scheme.moulded[self.seat]:
            return self.add(FROG, self.own, turns=2)
        return self.draw("built-frog")

    def stork(self) -> Builder:
        return self.draw("neck", "frugal-stork") if self.frugal else self.draw("stork")

    def log(self) -> Builder:
        if self.frugal:
            return self.block()
        return self.draw("log").add(*self.pieces.flower_part, level=5) if self.holds_a_prize else self.draw("log")


_BY_FORM = {
    Form.FIGURE: _Design.figure,
    Form.DISC: _Design.disc,
    Form.TILE: _Design.tile,
    Form.MARKER: _Design.marker,
    Form.BLOCK: _Design.block,
    Form.TOKEN: _Design.token,
    Form.DIE: _Design.die,
    Form.SPINNER: _Design.die,
}
_BY_ROLE = {"frog": _Design.frog, "stork": _Design.stork, "log": _Design.log}
"""They serve only while the role has the pond's picture."""


def _odd_corners(marker: Piece) -> Sequence[tuple[int, int]]:
    """They point to where it leads. Otherwise their number tells its effect."""
    special, target = marker.special, marker.leads_to
    assert special
    if not target:
        effects = (special.points, special.turn == "again", special.turn == "miss", special.draw)
        return CORNERS[: max((count for count, has in enumerate(effects, 1) if has), default=0)]
    origins = [cell for cell, end in special.leads if end == target]
    east, north = (sum(target[axis] - cell[axis] for cell in origins) for axis in (0, 1))
    pull = {(x, y): x * east + y * north for x, y in CORNERS}
    return [corner for corner in CORNERS if pull[corner] > _ON_THE_WAY * max(pull.values())]
