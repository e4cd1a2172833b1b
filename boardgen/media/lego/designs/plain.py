"""The scenic design of each form, for a role that has none of its own or whose picture a theme has replaced."""

from collections.abc import Sequence
from itertools import product

from boardgen.core.board import Direction
from boardgen.media.lego import catalogue as parts
from boardgen.media.lego import colours as lego
from boardgen.media.lego.catalogue import BRICKS, PLATES, TILES
from boardgen.media.lego.colours import NEUTRAL, SHADE, LegoColour
from boardgen.media.lego.designs import Look
from boardgen.media.lego.matching import alike, showing_on
from boardgen.media.lego.model import Builder

TOKENS = (parts.ROUND_BRICK, parts.CONE, BRICKS[1, 1], parts.ROUND_PLATE)
"""By kind. Like every figure and disc, each has a stud on top, so pieces that share a space stack."""
ROW = 10
"""The places in one row of a clock or a score track."""

_BODIES = (
    (parts.ROUND_BRICK, parts.WIDE_ROUND_BRICK),
    (BRICKS[1, 1], BRICKS[2, 2]),
)  # slim and stout, for odd and even seats
_HEADS = (
    (parts.CONE,),
    (parts.ROUND_BRICK,),
    (parts.WIDE_ROUND_PLATE, parts.ROUND_JUMPER),
    (parts.JUMPER, parts.ROUND_PLATE),
)
_CRESTS = (
    (), (parts.ROUND_BRICK,), (parts.ROUND_PLATE,),
    (BRICKS[1, 1], parts.CONE), (parts.ROUND_BRICK,) * 2, (BRICKS[1, 1], PLATES[1, 1]),
)  # fmt: skip
_CORNERS = ((-1, 1), (1, -1), (1, 1), (-1, -1))
_ON_THE_WAY = 0.4  # so that two corners point along a row or column, and one along a diagonal


def _gold_on(colour: LegoColour) -> LegoColour:
    return lego.BLACK if alike(colour, lego.YELLOW) else lego.YELLOW


def crested(design: Builder, look: Look, x: float = 0, y: float = 0) -> Builder:
    """Every kind of piece but the first wears a crest of its own, as a king does."""
    return design.stack(_gold_on(look.colour).as_(NEUTRAL), *_CRESTS[look.kind % len(_CRESTS)], x=x, y=y)


def figure(look: Look) -> Builder:
    """A pointed, a round, a wide and a square head, for the four seats. One with room for it has a body with eyes."""
    colour, is_stout = look.colour, look.is_roomy and not (look.has_tiles or look.is_one_of_many)
    body = _BODIES[look.seat % 2][is_stout]
    figure = Builder(seen_from_the_north=is_stout)
    figure.stack(colour, body if colour in body.made_in else _BODIES[1][is_stout])
    if is_stout:
        figure.add(BRICKS[1, 2], colour, 0, -0.5, 3)
        for (level, shade), x in product(enumerate((lego.WHITE, lego.BLACK, lego.WHITE), 3), (-0.5, 0.5)):
            figure.add(parts.ROUND_PLATE, shade.as_(SHADE), x, 0.5, level)
        figure.step()
        figure.stack(colour, parts.JUMPER)
    return crested(figure.stack(colour, *_HEADS[look.seat]), look)


def tower(look: Look) -> Builder:
    """A figure that is nobody's: wider and taller than the players'."""
    tower = Builder().stack(look.colour, parts.ROUND_BRICK, parts.WIDE_ROUND_PLATE)
    tower.stack(showing_on(look.colour).as_(NEUTRAL), parts.WIDE_ROUND_PLATE).step()
    return tower.stack(look.colour, parts.WIDE_ROUND_BRICK, parts.WIDE_ROUND_PLATE, parts.DISC)


def disc(look: Look) -> Builder:
    disc = Builder().stack(look.colour, *[parts.ROUND_PLATE] * look.has_tiles)
    part = parts.ROUND_JUMPER if look.colour in parts.ROUND_JUMPER.made_in else parts.JUMPER
    disc.add(part, look.colour, level=disc.top, or_else=[parts.JUMPER])
    return crested(disc, look)


def token(look: Look) -> Builder:
    return Builder().stack(look.colour, TOKENS[look.kind % len(TOKENS)])


def block(look: Look) -> Builder:
    """Smooth on top, unless it holds a token."""
    block = Builder().stack(
        look.colour, parts.WIDE_ROUND_PLATE, parts.WIDE_ROUND_BRICK, parts.JUMPER if look.prize else TILES[2, 2]
    )
    return block.stack(look.prize[1], look.prize[0]) if look.prize else block


def tile(look: Look) -> Builder:
    """Round dots are its exits, and the square is where a figure came in."""
    tile, arrows = Builder().stack(look.colour, parts.PLATE_3X3), look.piece.arrows
    for direction in arrows:
        tile.add(parts.DOT, showing_on(look.colour), *direction.step, level=1)
    if arrows and Direction.SOUTH not in arrows:
        tile.add(TILES[1, 1], _gold_on(look.colour), *Direction.SOUTH.step, level=1)
    return tile


def seat_tile(look: Look) -> Builder:
    """Round exits, or a closed ring. The player's colour keeps to the corners, so their figure stands clear of it."""
    ground = showing_on(look.colour)
    tile = Builder().stack(ground, parts.PLATE_3X3)
    exits = lego.ORANGE if alike(look.colour, lego.LIGHT_BLUISH_GREY) else lego.LIGHT_BLUISH_GREY
    for direction in Direction:
        part, colour = (parts.DOT, exits) if look.piece.arrows else (TILES[1, 1], look.colour)
        tile.add(part, colour, *direction.step, level=1)
    for index, corner in enumerate(_CORNERS):  # round corners count the seat, so colour is not the only sign
        tile.add(parts.DOT if index <= look.seat else TILES[1, 1], look.colour, *corner, level=1)
    return tile


def marker(look: Look, *, on_four_studs: bool = False) -> Builder:
    """A special space, which is taken off where there are trails and is otherwise stood on."""
    colour, odd = look.colour, _odd_corners(look)
    is_dark = look.piece.special and look.piece.special.turn == "miss" and not look.piece.leads_to
    ink = lego.BLACK if is_dark and not alike(colour, lego.BLACK) else showing_on(colour)
    marker = Builder()
    if look.is_roomy and not (look.has_trails or on_four_studs):
        marker.stack(colour, parts.PLATE_3X3, PLATES[1, 1])
        for corner in odd:
            marker.add(parts.DOT, ink, *corner, level=1)
        return marker
    if on_four_studs and look.has_trails:  # a foot of two studs, so that it lifts off alone
        marker.stack(colour, PLATES[1, 2], y=-0.5)
    level = marker.stack(colour, PLATES[2, 2]).top
    for x, y in odd if look.has_trails else _CORNERS:
        marker.add(PLATES[1, 1], ink if (x, y) in odd else colour, x / 2, y / 2, level)
    if not (look.has_trails or on_four_studs):
        marker.step()
        marker.stack(colour, parts.JUMPER)
    return marker


def _odd_corners(look: Look) -> Sequence[tuple[int, int]]:
    """They point to where a marker leads. Otherwise their number tells its effect."""
    special, target = look.piece.special, look.piece.leads_to
    assert special
    if not target:
        effects = (special.points, special.turn == "again", special.turn == "miss", special.draw)
        return _CORNERS[: max((count for count, has in enumerate(effects, 1) if has), default=0)]
    origins = [cell for cell, end in special.leads if end == target]
    east, north = (sum(target[axis] - cell[axis] for cell in origins) for axis in (0, 1))
    pull = {(x, y): x * east + y * north for x, y in _CORNERS}
    return [corner for corner in _CORNERS if pull[corner] > _ON_THE_WAY * max(pull.values())]


def counter(places: Sequence[LegoColour]) -> Builder:
    """One row of a clock or a score track. A marker stands on the stud in front of each coloured plate."""
    base = next(part for part in PLATES.values() if part.width == 2 and part.length >= len(places))
    row = Builder().stack(lego.DARK_BLUISH_GREY.as_(SHADE), base)
    for index, colour in enumerate(places):
        row.add(PLATES[1, 1], colour, index - (base.length - 1) / 2, 0.5, 1, or_else=[TILES[1, 1], parts.ROUND_PLATE])
    return row
