from itertools import combinations

import pytest

from boardgen.core.board import Direction
from boardgen.core.colours import Colour
from boardgen.core.table import Kind, Piece, Side
from boardgen.games.hoppy_trails.config import ARROWS
from boardgen.theme.art import icons
from boardgen.theme.art.shapes import box, disc, polygons

RED = Colour.parse("red")
SEATS = range(4)
TRAILS = [Piece(Kind.TRAIL, face, RED, arrows=arrows) for face, arrows in {**ARROWS, "leap": tuple(Direction)}.items()]
TILES = [
    *TRAILS,
    *(Piece(Kind.START, "start", RED, seat, tuple(Direction)) for seat in SEATS),
    *(Piece(Kind.HOME, "home", RED, seat) for seat in SEATS),
    *(Piece(Kind.GROUND, face, RED, seat, pips=1) for face in ("shore", "rock", "bench") for seat in (None, *SEATS)),
    *(Piece(Kind.GROUND, "rock", RED, seat, pips=pips) for pips in (0, *range(2, 10)) for seat in (None, 0, 1, 2)),
]
SIDES = [
    *(
        Side(f"{face}-{flower}", face, arrows, flower=flower)
        for face, arrows in ARROWS.items()
        for flower in (False, True)
    ),
    *(Side(str(pips), "number", pips=pips) for pips in range(1, 7)),
    Side("leapfrog", "leapfrog"),
    Side("stork", "stork"),
]


def too_thin(shape):
    """Whether opening it with a 0.8 mm disc splits or loses a piece, or loses a patch of over 1 mm²."""
    for piece in polygons(shape):
        opened = piece.buffer(-0.395).buffer(0.4)
        if len(polygons(opened)) != 1 or any(patch.area > 1 for patch in polygons(piece - opened)):
            return True
    return False


def printable(picture, ground):
    return picture.is_valid and ground.contains(picture) and not too_thin(picture) and not too_thin(ground - picture)


def ground(size):
    return box(-size / 2 - 2, -size / 2 - 2, size / 2 + 2, size / 2 + 2)


def test_the_check_sees_a_thin_stroke_and_a_thin_gap():
    assert not printable(box(-5, 0, 5, 0.7), ground(10))
    assert not printable(box(-5, 0, 5, 2) | box(-5, 2.7, 5, 5), ground(10))
    assert printable(box(-5, 0, 5, 2) | box(-5, 3, 5, 5), ground(10))


@pytest.mark.parametrize("size", [icons.SMALLEST["tile"], 19.5, icons.TILE, 57])
def test_every_tile_face_is_printable(size):
    def sound(piece):
        return printable(icons.tile_face(piece, size), icons.tile_blank(size, notched=icons.has_entry(piece)))

    assert [f"{piece.name}/{piece.pips}" for piece in TILES if not sound(piece)] == []


@pytest.mark.parametrize("size", [icons.SMALLEST["side"], 16, 25])
def test_every_side_is_printable(size):
    assert [side.label for side in SIDES if not printable(icons.side_icon(side, size), ground(size))] == []


@pytest.mark.parametrize("growth", [1, 1.15, 1.5, 3])
@pytest.mark.parametrize("name", ["flower", "frog", "stork", "reeds", "lily_pad", "emblem"])
def test_every_picture_is_printable_and_within_its_square(name, growth):
    size = icons.SMALLEST[name] * growth
    pictures = [icons.emblem(seat, size) for seat in SEATS] if name == "emblem" else [getattr(icons, name)(size)]
    for picture in pictures:
        assert printable(picture, ground(size))
        assert size * 0.4 < max(map(abs, picture.bounds)) <= size * 0.505


@pytest.mark.parametrize("piece", TRAILS, ids=lambda piece: piece.face)
def test_a_tile_points_exactly_where_its_exits_are(piece):
    face = icons.tile_face(piece)
    pointed = {way for way in Direction if face.contains(disc(way.step[0] * 8.6, way.step[1] * 8.6, 0.3))}
    assert pointed == set(piece.arrows)


def test_no_two_faces_are_alike():
    for one, other in combinations(TILES, 2):
        assert (icons.tile_face(one) ^ icons.tile_face(other)).area > 1, (one, other)


def test_a_trail_tile_can_be_told_from_one_corner():
    corners = [icons.tile_face(piece) & box(4.5, 4.5, 11, 11) for piece in TRAILS]
    assert all((one ^ other).area > 0.5 for one, other in combinations(corners, 2))


@pytest.mark.parametrize("count", range(1, 7))
def test_a_number_has_that_many_pips(count):
    assert len(polygons(icons.pips(count, 14))) == count
