import numpy as np
import pytest
import trimesh
from trimesh.transformations import translation_matrix

from boardgen.media.render.shaded import Canvas, Frame, Item, Mesh, View, render

RED, BLUE, YELLOW = (220, 0, 0), (0, 0, 220), (255, 200, 0)
BOX = trimesh.creation.box((10, 10, 10))
CUBE = Mesh(BOX.vertices, BOX.faces)
FRONT, ABOVE = View(0, 0), View(0, 90)
SIZE = (120, 100)


def cube(colour, x=0, y=0, z=0, **more):
    return Item(CUBE, colour, translation_matrix((x, y, z)), **more)


def seen(items, point, view, **options):
    frame = Frame.around(items, SIZE, view)
    x, y = frame.project(point)[0].astype(int)
    return np.array(Canvas(frame, **options).draw(items).image())[y, x].astype(int)


@pytest.mark.parametrize("perspective", [0, 0.3])
@pytest.mark.parametrize("step", [1, -1])
def test_the_nearer_item_hides_the_farther_in_either_order(step, perspective):
    assert seen([cube(RED, y=-12), cube(BLUE)][::step], (0, -17, 0), View(0, 0, perspective)).argmax() == 0


def test_the_picture_is_not_mirrored():
    picture = np.array(render([cube(RED, 20, 20), cube(BLUE)], (90, 90), ABOVE))
    assert (picture[15, 75].argmax(), picture[75, 15].argmax()) == (0, 2)


def test_the_colour_changes_at_a_height_of_the_mesh():
    items = [cube(RED, z=40, upper=(2, BLUE))]
    assert [seen(items, (0, -5, z), FRONT).argmax() for z in (41.5, 42.5)] == [0, 2]
    assert seen([cube(RED, upper=(5, BLUE))], (0, 0, 5), ABOVE).argmax() == 0


def test_each_face_may_have_its_own_colour():
    items = [cube(np.where(BOX.face_normals[:, 2:] > 0.5, BLUE, RED))]
    assert [seen(items, (0, 0, 5), ABOVE).argmax(), seen(items, (0, -5, 0), FRONT).argmax()] == [2, 0]
    with pytest.raises(ValueError, match="one for each face"):
        seen([cube(np.array([RED, BLUE]))], (0, 0, 5), ABOVE)


def test_winding_and_mirroring_do_not_change_the_light():
    plain = np.array(render([cube(RED)], SIZE)).astype(int)
    for item in (Item(Mesh(BOX.vertices, BOX.faces[:, ::-1]), RED), Item(CUBE, RED, np.diag([-1, 1, 1, 1]))):
        assert np.abs(np.array(render([item], SIZE)) - plain).mean() < 0.1


def test_a_raised_item_casts_a_shadow():
    items = [Item(CUBE, RED, np.diag([8, 8, 0.1, 1])), cube(BLUE, z=20)]
    lit, shadowed = (seen(items, (11.5, 8, 0.5), ABOVE, shadows=shadows)[0] for shadows in (False, True))
    assert shadowed < 0.8 * lit


def test_drawing_in_steps_gives_the_same_picture_and_an_accent_lasts_one_step():
    items = [cube(RED), cube(BLUE, 10), cube(RED, 40, 30), cube(BLUE, 5, 0, 10)]
    frame = Frame.around(items, (300, 200))
    canvas = Canvas(frame)
    for item in items:
        before = canvas.draw([item], accent=YELLOW).image()
        assert (np.array(before) == YELLOW).all(axis=2).any()
    assert canvas.draw([]).image().tobytes() == Canvas(frame).draw(items).image().tobytes()
    assert before.tobytes() != canvas.image().tobytes()


def test_fade_pales_all_but_the_latest_draw():
    old, new = cube(RED), cube(RED, 60)
    frame = Frame.around([old, new], (300, 100), ABOVE)
    canvas = Canvas(frame, fade=0.5, occlusion=False)
    canvas.draw([old]).image()
    picture = canvas.draw([new]).image()
    paled, full = (picture.getpixel(tuple(point)) for point in frame.project([(0, 0, 5), (60, 0, 5)]).tolist())
    assert full[1] < 30 < 120 < paled[1]


def test_the_background_shows_round_the_items_and_edges_are_smooth():
    items = [cube(RED)]
    canvas = Canvas(Frame.around(items, SIZE), occlusion=False).draw(items)
    shows = np.array(canvas.image((255, 255, 255))).astype(int)[..., 1] - np.array(canvas.image((0, 0, 0)))[..., 1]
    assert shows[0, 0] == 255
    assert {0, 255} < set(shows.ravel())


def test_what_lies_outside_the_frame_is_cut_off():
    frame = Frame.around([cube(RED)], SIZE, ABOVE)
    items = [Item(CUBE, BLUE, np.diag([500, 500, 1, 1])), cube(RED, 9000)]
    assert (np.array(Canvas(frame).draw(items).image()).argmax(axis=2) == 2).all()


def test_a_face_without_its_vertices_is_refused():
    with pytest.raises(ValueError, match="vertices"):
        Mesh(BOX.vertices[:4], BOX.faces)
