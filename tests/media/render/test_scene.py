import io
import shutil
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from boardgen.core.board import Cell, Direction
from boardgen.core.table import Arrow, Highlight, Mark, Placement, Scene, Zone
from boardgen.games import game_of
from boardgen.media.render import pdf
from boardgen.media.render.figure import Placed
from boardgen.media.render.markings import over_tiles
from boardgen.media.render.pictures import Pictures
from boardgen.media.render.scene import RIM, draw_scene
from boardgen.media.render.to_pdf import png
from boardgen.media.render.to_svg import svg
from boardgen.theme.words.fitting import wrapped
from tests.support import layout, need

CELL = 40
POND = layout("game: hoppy-trails\nboard: {size: 6x5, logs: [B4]}")
TABLE = game_of(POND).table(POND)


def pixels(figure):
    """One a point, as the PDF shows it."""
    return np.asarray(Image.open(io.BytesIO(png(figure))), dtype=int)


def changed_cells(scene):
    changed, plain = (pixels(draw_scene(shown).scaled(CELL)) for shown in (scene, Scene(TABLE)))
    difference = np.abs(changed - plain).max(axis=2)
    rows, columns = np.nonzero(difference[::-1] > 60)
    places = np.column_stack([columns, rows]) / CELL - RIM
    inside = (np.abs(places % 1 - 0.5) < 0.4).all(axis=1)
    return {str(Cell(int(x), int(y))) for x, y in places[inside]}


@pytest.mark.parametrize("mark", Mark)
def test_a_highlight_is_drawn_on_its_space(mark):
    assert changed_cells(Scene(TABLE, highlights=(Highlight(Cell.parse("E2"), mark, "7"),))) == {"E2"}


def test_an_arrow_runs_through_its_path():
    path = tuple(map(Cell.parse, ("A2", "B2", "C3", "D3")))
    assert changed_cells(Scene(TABLE, (Arrow(path),))) == {"A2", "B2", "C3", "D3"}


def test_a_turned_log_looks_different():
    placements = [replace(placed, flipped=placed.piece.face == "log") for placed in TABLE.placements]
    assert changed_cells(Scene(TABLE.with_placements(*placements))) == {"B4"}


@pytest.mark.parametrize("facing", Direction)
def test_a_tile_points_the_way_that_it_faces(facing):
    placement = Placement(TABLE.piece("straight"), Cell(0, 0), facing)
    image = pixels(Pictures(TABLE).on_board(placement.piece, placement.facing).scaled(200))
    # Just behind the tip, an arrowhead is wider than its shaft.
    across = facing.turned(1).step
    x, y = (100 + 55 * facing.step[axis] + 16 * across[axis] for axis in (0, 1))
    assert image[200 - y, x].min() > 240
    assert image[y, 200 - x].min() < 100


def test_a_window_shows_only_its_own_coordinates():
    picture = svg(draw_scene(Scene(TABLE, window=(Cell.parse("B2"), Cell.parse("C4")))))
    assert [label.text for label in ElementTree.fromstring(picture).iterfind(".//{*}text")] == ["B", "C", "2", "3", "4"]


def test_the_svg_looks_like_the_pdf():
    need(shutil.which("rsvg-convert"), "rsvg-convert (librsvg2-bin)")
    scene = Scene(TABLE, (Arrow((Cell(0, 0), Cell(2, 0)), airborne=True),), (Highlight(Cell(3, 3)),))
    figure = draw_scene(scene).scaled(50)
    ours = pixels(figure)
    size = ["-w", str(ours.shape[1]), "-h", str(ours.shape[0])]
    done = subprocess.run(
        ["rsvg-convert", "-b", "white", *size], input=svg(figure).encode(), capture_output=True, check=True
    )
    theirs = np.asarray(Image.open(io.BytesIO(done.stdout)).convert("RGB"), dtype=int)
    assert (np.abs(ours - theirs).max(axis=2) > 100).mean() < 0.02
    assert (np.abs(ours[::-1] - theirs).max(axis=2) > 100).mean() > 0.02


def test_wrapped_lines_fit_and_lose_nothing():
    text = "Salt & Pepper " + "W" * 40 + " and a few more words"
    lines = wrapped(text, 90, 10)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(pdf.text_width(line, 10) for line in lines) <= 90.1


def test_a_space_is_linked_to_where_it_leads():
    def drawn(effect):
        game = layout(
            f"game: hoppy-trails\nboard: {{size: 6x5, logs: [B4]}}\nspaces: [{{name: A, cells: [A2], {effect}}}]"
        )
        return changed_cells(Scene(game_of(game).table(game)))

    assert drawn("turn: miss") == {"A2"}
    assert drawn("to: F2") > {"A2", "F2"}


def test_a_homes_emblem_is_pinned_on_a_corner_where_no_space_could_be():
    game = layout("frog-rush")
    table = game_of(game).table(game)
    pictures, home = Pictures(table), Zone(frozenset(map(Cell.parse, ("E10", "F10", "G10", "F11"))), (0,))
    (pin,) = [item for item in over_tiles(replace(table, goals=(home,)), pictures, ()) if isinstance(item, Placed)]
    assert pin.figure == pictures.emblem(0)
    assert (pin.x % 1, pin.y % 1) == (0.5, 0.5)
    assert pin.scale < 0.5
