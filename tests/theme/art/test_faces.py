import functools
from itertools import combinations

import numpy as np
import pytest

from boardgen.core.board import Cell, Direction
from boardgen.core.colours import Colour
from boardgen.core.table import Form, Piece, Side, Special
from boardgen.games.hoppy_trails.config import ARROWS
from boardgen.runtime.resources import bundled
from boardgen.theme.art import icons, sizing
from boardgen.theme.art.artwork import Artwork
from boardgen.theme.art.meeples import stands
from boardgen.theme.art.shapes import box, disc, extent, is_dot, polygons, turned
from boardgen.theme.icon_set import icon
from boardgen.theme.resolving import theme_of
from tests.support import layout

RED = Colour.parse("red")
SEATS = range(4)
TRAILS = [
    Piece(Form.TILE, "trail", RED, design=face, arrows=arrows)
    for face, arrows in {**ARROWS, "leap": tuple(Direction)}.items()
]
TILES = [
    *TRAILS,
    *(Piece(Form.TILE, "start", RED, seat, tuple(Direction)) for seat in SEATS),
    *(Piece(Form.TILE, "home", RED, seat) for seat in SEATS),
    *(Piece(Form.TILE, face, RED, seat, pips=1) for face in ("shore", "rock", "bench") for seat in (None, *SEATS)),
    *(Piece(Form.TILE, "rock", RED, seat, pips=pips) for pips in (0, *range(2, 10)) for seat in (None, 0, 1, 2)),
]
SIDES = [
    *(
        Side(f"{face}-{flower}", face, arrows, token="flower" if flower else None)
        for face, arrows in ARROWS.items()
        for flower in (False, True)
    ),
    *(Side(str(pips), "number", pips=pips) for pips in range(1, 7)),
    Side("leapfrog", "leapfrog"),
    Side("stork", "stork"),
]
THEMES = ["pond", "space", "garden"]


def marker(to=None, **effects):
    return Piece(
        Form.MARKER,
        "marker",
        RED,
        design="marker-1",
        special=Special("Odd", (), **effects),
        leads_to=to and Cell.parse(to),
    )


MARKERS = [
    *(marker("E3"), marker("M13"), marker(turn="again"), marker(turn="miss"), marker(safe=True)),
    *(marker(points=1), marker(points=-1), marker("E3", points=-1), marker("E3", turn="again")),
    *(marker(turn="miss", safe=True), marker(turn="again", points=2)),
    *(marker(forward=3), marker(forward=-3), marker(clock=1), marker(clock=-2), marker(draw=True), marker()),
    *(marker(forward=2, points=-10), marker("M13", points=20, clock=-12, draw=True, safe=True, turn="miss")),
]


@functools.cache
def art_of(theme="pond"):
    return Artwork(theme_of(layout(f"game: frog-rush\ntheme: {theme}\nplayers: [{{}}, {{}}, {{}}, {{}}]")))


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


@pytest.mark.slow
@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("size", [16, 19.5, icons.TILE, 57])
def test_every_tile_face_is_printable(theme, size):
    def sound(piece):
        return printable(art_of(theme).tile_face(piece, size), art_of(theme).tile_outline(piece, size))

    assert [f"{piece.name}/{piece.pips}" for piece in TILES if not sound(piece)] == []


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("size", [14, 16, 25])
def test_every_side_is_printable(theme, size):
    assert [side.label for side in SIDES if not printable(art_of(theme).side_icon(side, size), ground(size))] == []


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("size", [8, 15, 40])
def test_every_picture_is_printable_and_within_its_square(theme, size):
    art = art_of(theme)
    for role in ("flower", "frog", "stork", "reed", "pad", "emblem-1", "emblem-2", "emblem-3", "emblem-4"):
        assert printable(art.picture(role, size), ground(size)), role
        assert size * 0.8 < extent(art.picture(role, size)) <= size * 1.01, role


@pytest.mark.parametrize("theme", [*THEMES, "{frog: rocket}", "{base: space, frog: star}"])
def test_the_seats_differ_in_shape_and_each_stands(theme):
    art = art_of(theme)
    figures = [art.figure(Piece(Form.FIGURE, "frog", RED, seat)) for seat in SEATS]
    for figure in figures:
        assert len(polygons(figure.body)) == 1
        assert stands(figure.body)
        assert printable(figure.face, ground(60))
    assert min((one.body ^ other.body).area for one, other in combinations(figures, 2)) > 8
    assert min((art.emblem(one, 10) ^ art.emblem(other, 10)).area for one, other in combinations(SEATS, 2)) > 8


@pytest.mark.parametrize("piece", TRAILS, ids=lambda piece: piece.face)
def test_a_tile_points_exactly_where_its_exits_are(piece):
    face = art_of().tile_face(piece)
    pointed = {way for way in Direction if face.contains(disc(way.step[0] * 8.6, way.step[1] * 8.6, 0.3))}
    assert pointed == set(piece.arrows)


@pytest.mark.parametrize("theme", THEMES)
def test_no_two_faces_are_alike(theme):
    faces = {piece: art_of(theme).tile_face(piece) for piece in (*TILES, *MARKERS)}
    for one, other in combinations(faces, 2):
        assert (faces[one] ^ faces[other]).area > 1, (one, other)


def test_a_marker_keeps_within_its_tile():
    assert all(icons.tile_blank().buffer(-0.8).contains(art_of().tile_face(piece)) for piece in MARKERS)


def test_a_markers_own_picture_takes_the_place_of_its_sign():
    game = layout("game: hoppy-trails\nspaces: [{name: Odd, cells: [E5], turn: miss, art: anchor}]")
    art = Artwork(theme_of(game))
    assert art.tile_face(marker(turn="miss")) == art.picture("space:Odd", 15)


@pytest.mark.parametrize("corner", [box(4.2, -11, 11, -4.2), box(-11, -11, -4.2, -4.2)])
def test_a_trail_tile_can_be_told_from_either_corner_by_its_entry(corner):
    corners = [art_of().tile_face(piece) & corner for piece in TRAILS]
    assert all((one ^ other).area > 0.5 for one, other in combinations(corners, 2))


@pytest.mark.parametrize("count", range(1, 7))
def test_a_number_has_that_many_pips(count):
    assert len(polygons(icons.pips(count, 14))) == count


def test_every_number_and_word_has_a_side_of_its_own():
    sides = [Side(str(count), "number", pips=count) for count in range(13)] + [Side("clock", "clock")]
    sides += [Side(word, "word") for word in ("go", "grey", "green", "miss a turn", "wwwwwwwwwwww", "Größe", "🐸")]
    shapes = [art_of().side_icon(side, 14.5) for side in sides]
    assert all(box(-7.5, -7.5, 7.5, 7.5).contains(shape) for shape in shapes)
    assert min((one ^ other).area for one, other in combinations(shapes, 2)) > 3


def test_roles_that_no_theme_knows_have_plain_pictures():
    art = art_of()
    yetis = [art.figure(Piece(Form.FIGURE, "yeti", RED, seat)) for seat in SEATS]
    frog = art.figure(Piece(Form.FIGURE, "frog", RED, 0))
    assert all(stands(yeti.body) for yeti in yetis)
    assert min((one.body ^ other.body).area for one, other in combinations([frog, *yetis], 2)) > 8
    assert printable(art.drawing("snowball", 16).face, ground(16))
    assert printable(art.tile_face(Piece(Form.TILE, "ice", RED, pips=2)), icons.tile_blank())


def test_a_crowned_disc_differs_even_where_the_emblem_is_a_crown():
    plain, other = (art_of().disc_face(Piece(Form.DISC, role, RED, 0), 16) for role in ("frog", "emblem-1"))
    assert (plain ^ other).area > 30
    assert all(printable(face, disc(0, 0, 8)) for face in (plain, other))


@pytest.mark.parametrize("theme", THEMES)
def test_a_trail_tile_has_its_themes_shape_and_cannot_turn_in_its_pocket(theme):
    pocket = icons.tile_blank(icons.TILE + 0.4)
    for piece in TRAILS:
        outline = art_of(theme).tile_outline(piece)
        assert icons.tile_blank().buffer(0.001).contains(outline)
        assert outline.area < 0.97 * icons.tile_blank().area
        assert not any(pocket.contains(turned(outline, degrees)) for degrees in (-8, 8))
        assert outline.contains(disc(0, -10, 0.1)) != icons.has_entry(piece)
        for other in set(THEMES) - {theme}:
            assert (outline ^ art_of(other).tile_outline(piece)).area > 10


@pytest.mark.parametrize("theme", THEMES)
def test_every_figure_has_a_bold_face_and_no_mark_on_one_side_only(theme):
    for seat in SEATS:
        figure = art_of(theme).figure(Piece(Form.FIGURE, "frog", RED, seat), 27, 20)
        marks = polygons(figure.marks)
        eyes = [mark for mark in marks if is_dot(mark) and mark.centroid.y > 11 and extent(mark) > 2.2]
        assert len(eyes) >= 2
        below = [mark for mark in marks if mark.centroid.y < 9]
        middle = np.mean([eye.centroid.x for eye in eyes])
        assert sum(mark.centroid.x - middle for mark in below) == pytest.approx(0, abs=0.6)


@pytest.mark.parametrize("theme", [*THEMES, "{pond: moon, log: ladder}"])
@pytest.mark.parametrize(("role", "height", "width"), [("scenery-tall", 34, 26), ("scenery-low", 22, 22)])
def test_scenery_is_in_one_piece_with_ground_for_its_peg(theme, role, height, width):
    scenery = art_of(theme).scenery(role, height, width)
    assert len(polygons(scenery.body)) == 1
    assert box(-width / 2, 0, width / 2, height).buffer(0.01).contains(scenery.body)
    assert scenery.body.contains(box(-1.5, 0.1, 1.5, 1))
    assert printable(scenery.face, ground(80))


def test_seats_discs_of_a_second_kind_differ():
    faces = [art_of().disc_face(Piece(Form.DISC, "stork", RED, seat), 15.5) for seat in SEATS]
    assert min((one ^ other).area for one, other in combinations(faces, 2)) > 3


@pytest.mark.slow
def test_every_icon_that_was_drawn_for_boardgen_stands_and_can_be_printed():
    for path in sorted((bundled("templates") / "icons").glob("*.svg")):
        figure = sizing.standing(icon(path.stem), None, 27, 20)
        assert stands(figure.body), path.stem
        assert not figure.marks.is_empty or path.stem == "ladder", path.stem
        assert printable(figure.face, ground(60)), path.stem
