"""The rules sheet in the LEGO kit's own words, with flat pictures that are drawn from its models."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import TypeVar

from boardgen.core.board import Direction
from boardgen.core.rulebook import Beside, Chapter, Entry, Example, Gallery, Listing, Phrase, Rulebook, Strip, say
from boardgen.core.table import CUBE_FACES, Form, Piece, Scene, Side
from boardgen.media.lego import chance
from boardgen.media.lego.catalogue import DOT, EYE, FLOWER, FROG, JUMPER, STUD, STUD_HEIGHT, STUD_RADIUS
from boardgen.media.lego.colours import LIGHT_BLUISH_GREY
from boardgen.media.lego.draft import Draft
from boardgen.media.lego.frugal import STOREYS, trail_brick
from boardgen.media.lego.model import Brick, Pose, bounds_of
from boardgen.media.lego.pieces import Pieces
from boardgen.media.lego.scenic import bench_design, rock_caps
from boardgen.media.lego.scheme import GROUNDS, is_trail
from boardgen.media.output import Drafted
from boardgen.media.render.figure import INK, WHITE, Figure, Item, Label, Paint, lightness, mixed, readable_on
from boardgen.media.render.pictures import Pictures
from boardgen.media.render.sheet import kit_sheets
from boardgen.theme.art.shapes import box, disc, polygon, rounded, union

T = TypeVar("T")

TRAIL_BRICK = Piece(Form.TILE, "trail", LIGHT_BLUISH_GREY.colour, design="trail-brick")
"""What lies on a frugal trail, in place of the tile."""

_LINE = 1.1
_FILL = 0.88  # of a space
_STUD_SHADE = 0.22
_TOKEN_DEPTH = 0.72  # of its width, with a gap
_DARK_BELOW = 0.25
_PETALS = [petal * math.tau / 5 for petal in range(5)]


def lego_sheets(rulebook: Rulebook, draft: Draft, language: str, paper: str) -> Drafted:
    """The rules, the turn card, and any cards to cut out."""
    pieces = draft.pieces
    if pieces.frugal and pieces.has_trails:
        sections = (replace(section, blocks=_frugal(section.blocks, pieces)) for section in rulebook.sections)
        rulebook = replace(rulebook, sections=tuple(sections))
    has_a_key = pieces.has_trails or any(section.heading.key == "ordinary.heading" for section in rulebook.sections)
    if pieces.scheme.bag and not has_a_key:
        rulebook = replace(rulebook, sections=(*rulebook.sections, _key_to_the_sides(pieces)))
    wordings = (pieces.options.style, "lego", pieces.chance)
    return kit_sheets(rulebook, language, paper, wordings, LegoPictures(draft))


def _key_to_the_sides(pieces: Pieces) -> Chapter:
    """What each token means, and which rolls of an ordinary die stand for it."""
    sides, entries = pieces.scheme.bag, []
    for side in dict.fromkeys(sides):
        text = say("lego.token", side=pieces.name_of(side))
        if pieces.chance == "table":
            rolls = tuple(roll + 1 for roll in range(CUBE_FACES) if sides[roll * len(sides) // CUBE_FACES] == side)
            text = say("ordinary.rolls", rolls=Listing(rolls, ", "), result=pieces.name_of(side))
        entries.append(Entry(side, text))
    heading = "ordinary.heading" if pieces.chance == "table" else "lego.sides"
    return Chapter(say(heading), (Gallery(tuple(entries)),))


def _frugal(block: T, pieces: Pieces) -> T:
    """With trail bricks in the box and in the examples."""
    changed: object = block
    match block:
        case tuple():
            changed = tuple(_frugal(inner, pieces) for inner in block)
        case Strip(examples):
            changed = Strip(_frugal(examples, pieces))
        case Beside(picture, blocks):
            changed = Beside(_frugal(picture, pieces), _frugal(blocks, pieces))
        case Example(scene):
            changed = replace(block, scene=_with_trail_bricks(scene))
        case Entry(Piece() as piece, Phrase() as text) if is_trail(piece):
            changed = replace(block, text=say(text.key, **{**text.values, "count": pieces.stock[piece]}))
        case Gallery(entries) if any(isinstance(entry.subject, Piece) and is_trail(entry.subject) for entry in entries):
            bricks = Entry(TRAIL_BRICK, say("lego.box.trail-bricks", count=pieces.trail_bricks))
            changed = Gallery((*_frugal(entries, pieces), bricks))
    return changed  # type: ignore[return-value]


def _with_trail_bricks(scene: Scene) -> Scene:
    """A tile rides on its figure, so a brick lies wherever one has left."""
    ridden = {placement.cell for placement in scene.table.placements if placement.piece.form is Form.FIGURE}
    placements = []
    for placement in scene.table.placements:
        is_left = placement.piece.arrows and placement.cell not in ridden
        if not (is_left and is_trail(placement.piece)):
            placements.append(placement)
        if is_left:
            placements.append(replace(placement, piece=TRAIL_BRICK))
    return replace(scene, table=scene.table.with_placements(*placements))


class LegoPictures(Pictures):
    def __init__(self, draft: Draft) -> None:
        pieces = draft.pieces
        super().__init__(pieces.scheme.recoloured(pieces.table))
        self._pieces, self._scheme = pieces, pieces.scheme
        if pieces.scheme.tokens:
            self.blossom = pieces.scheme.tokens[0].hex
        # As they were built, which may be from other bricks than they were designed with.
        self._bricks = {model.piece: model.bricks for model in reversed(draft.model.sub_models)}
        self._drawn = cache(self._draw)

    def on_board(self, piece: Piece, facing: Direction = Direction.NORTH, flipped: bool = False) -> Figure:
        figure = self._drawn(piece.back if flipped and piece.back else piece, plucked=flipped)
        if piece.form is Form.FIGURE and piece.seat is not None:  # white keeps it in sight on a tile of its own colour
            return Figure((Paint(disc(0, 0, 0.44), WHITE), figure.at(scale=0.9)))
        return Figure((figure.at(degrees=-90 * facing * is_trail(piece)),))

    def side(self, side: Side) -> Figure:
        """A plain token has only its colour, so its picture says which number that is."""
        scheme = self._scheme
        if self._pieces.chance == "die":
            return _from_above(chance.die_face(side, scheme).bricks)
        bricks = self._pieces.bag[side].bricks
        token = _from_above(bricks, fill=0.72 if scheme.has_plain_bag else _FILL)
        if not (scheme.has_plain_bag and side.icon == "number"):
            return token
        return Figure((token.at(), Label(str(side.pips), 0, 0, 0.36, readable_on(bricks[0].colour.hex), bold=True)))

    def portrait(self, piece: Piece) -> Figure:
        return self._drawn(piece, plucked=False)

    def coordinate(self, text: str, index: int, x: float, y: float, size: float) -> list[Item]:
        """On the colour of its marker on the board."""
        colour, half = self._scheme.ruler(index).hex, 0.66 * size
        card = Paint(rounded(box(x - half, y - half, x + half, y + half), half / 3), colour, INK, 0.015)
        return [card, Label(text, x, y, size * (0.8 if len(text) > 1 else 1), readable_on(colour), bold=True)]

    def _draw(self, piece: Piece, *, plucked: bool) -> Figure:
        pieces = self._pieces
        if piece is TRAIL_BRICK:
            return _from_above([trail_brick()], fill=0.5)
        if piece.sides:
            return _in_rows([self.side(side) for side in piece.sides], 0.82 if pieces.frugal else _TOKEN_DEPTH)
        if piece == pieces.flower:
            return _from_above([Brick(*pieces.flower_part, Pose())], fill=0.6)
        if piece.role in GROUNDS:
            return self._ground(piece)
        # An example may show a piece that the box has none of.
        bricks: Sequence[Brick] = self._bricks.get(piece) or pieces.model(piece).bricks
        if piece.form in (Form.FIGURE, Form.TOKEN):
            return self._from_the_side(bricks)
        if piece.arrows and pieces.frugal:
            return _rider(piece, bricks[:1] if piece.seat is not None else bricks)
        if piece.special:  # its corners show round the sides of a jumper
            bricks = [brick for brick in bricks if brick.part is not JUMPER]
        prizes = [token.role for token in self._scheme.tokens if plucked]
        figure = _from_above([brick for brick in bricks if brick.colour.role not in prizes])
        if not piece.leads_to:
            return figure
        card = Paint(rounded(box(-0.3, -0.16, 0.3, 0.16), 0.1), WHITE, INK, 0.02)
        return Figure((figure.at(), card, Label(str(piece.leads_to), 0, 0, 0.25, bold=True)))

    def _from_the_side(self, bricks: Sequence[Brick]) -> Figure:
        """Its widest side, which shows how the seats differ. The moulded frog is drawn as the theme's."""
        low, high = bounds_of(bricks)
        across = int(high[1] - low[1] > high[0] - low[0] and bricks[-1].part is not FROG)
        items: list[Item] = []
        for brick in sorted(bricks, key=lambda brick: brick.pose.position[1]):
            (near, far), (_, _, z) = brick.body, brick.pose.position
            left, right, taper = near[across], far[across], 3.4 * (brick.part.shape == "cone")
            if brick.part is FROG:
                frog = self.token("frog", brick.colour.hex)
                items.append(frog.at(0, z + 0.82 * STUD, 1.9 * STUD))
            else:
                outline = polygon((left, z), (right, z), (right - taper, far[2]), (left + taper, far[2]))
                tops = {brick.pose.point(base)[across] for base, _ in brick.part.studs}
                studs = (box(x - STUD_RADIUS, far[2], x + STUD_RADIUS, far[2] + STUD_HEIGHT) for x in tops)
                items += [_inked(shape, brick.colour.hex) for shape in (*studs, outline)]
        height = high[2] + (12 if bricks[-1].part is FROG else STUD_HEIGHT)
        return _in_a_space(items, max(height, 2.3 * STUD) / 0.92, (low[across] + high[across]) / 2, height / 2)

    def _ground(self, piece: Piece) -> Figure:
        colour = self._scheme.of(piece).hex
        if self._pieces.frugal:  # a pile, as many bricks high as on the board
            storeys = STOREYS[piece.role]
            pile = enumerate([*[LIGHT_BLUISH_GREY.hex] * (storeys - 1), colour])
            paints = [
                _inked(box(-STUD, 13 * (n - storeys / 2), STUD, 13 * (n + 1 - storeys / 2)), fill) for n, fill in pile
            ]
            return _in_a_space([Paint(box(-22, -22, 22, 22), mixed(colour, WHITE, 0.7)), *paints])
        if piece.role == GROUNDS[-1]:
            return _from_above(bench_design(piece, self._scheme, roomy=True).bricks, fill=1)
        paints = [_inked(box(-STUD, -STUD, STUD, STUD), colour)]
        if piece.role != GROUNDS[0]:
            cap = 0.78 * STUD
            paints.append(_inked(rounded(box(-cap, -cap, cap, cap), cap / 2), rock_caps(piece, self._scheme)[0].hex))
        return _in_a_space([*paints, _faint(0, 0, STUD_RADIUS, paints[-1].fill or WHITE)])


def _rider(piece: Piece, bricks: Sequence[Brick]) -> Figure:
    """A frugal tile, with an arrowhead for each way that it leads."""
    head = Figure((Paint(polygon((-0.13, 0.35), (0.13, 0.35), (0, 0.5)), INK),))
    return Figure((_from_above(bricks, fill=0.62).at(), *(head.at(degrees=-90 * way) for way in piece.arrows)))


def _inked(shape: object, colour: str) -> Paint:
    return Paint(shape, colour, mixed(colour, WHITE, 0.5) if lightness(colour) < _DARK_BELOW else INK, _LINE)


def _faint(x: float, y: float, radius: float, colour: str) -> Paint:
    edge = WHITE if lightness(colour) < _DARK_BELOW else INK
    return Paint(disc(x, y, radius), colour, mixed(colour, edge, _STUD_SHADE), _LINE)


def _from_above(bricks: Sequence[Brick], fill: float = _FILL) -> Figure:
    paints = []
    for brick in sorted(bricks, key=lambda brick: brick.body[1][2]):
        (west, south, _), (east, north, _) = brick.body
        (x, y, _), colour = brick.pose.position, brick.colour.hex
        if brick.part is FLOWER:
            petals = (disc(x + 6.4 * math.sin(turn), y + 6.4 * math.cos(turn), 4.4) for turn in _PETALS)
            paints += [_inked(union(disc(x, y, 6), *petals), colour), _inked(disc(x, y, 4), colour)]
        elif brick.part is DOT and brick.colour == bricks[0].colour and bricks[0].part.studs:
            paints.append(_faint(x, y, STUD / 2 - 1, colour))  # a token's blank, which means nothing
        else:
            square = brick.part.shape == "block"
            outline = box(west, south, east, north) if square else disc(x, y, (east - west) / 2 - 0.6)
            paints.append(_inked(outline, colour))
            on_top = INK if brick.part is EYE else colour
            paints += [_faint(*brick.pose.point(base)[:2], STUD_RADIUS, on_top) for base, _ in brick.part.studs]
    low, high = bounds_of(bricks)
    size = max(high[0] - low[0], high[1] - low[1]) / fill
    return _in_a_space(paints, size, (low[0] + high[0]) / 2, (low[1] + high[1]) / 2)


def _in_a_space(items: Iterable[Item], size: float = 2 * STUD / _FILL, x: float = 0, y: float = 0) -> Figure:
    """A square of a size, round a point."""
    return Figure((Figure(tuple(items)).at(-x / size, -y / size, 1 / size),))


def _in_rows(tokens: Sequence[Figure], depth: float) -> Figure:
    """Tokens are wider than they are deep, so rows can be closer than columns."""
    columns = math.ceil(math.sqrt(len(tokens) * depth))
    rows = math.ceil(len(tokens) / columns)
    size = min(1 / columns, 1 / (depth * (rows - 1) + 1))
    placed = []
    for index, token in enumerate(tokens):
        row, column = divmod(index, columns)
        placed.append(token.at((column - (columns - 1) / 2) * size, ((rows - 1) / 2 - row) * size * depth, size))
    return Figure(tuple(placed))
