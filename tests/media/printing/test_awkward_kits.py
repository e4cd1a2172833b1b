"""Whole kinds of config that break generators, made and measured."""

import numpy as np
import pytest
import shapely
import trimesh
from PIL import Image, ImageDraw

from boardgen.games import game_of
from boardgen.games.loading import load
from boardgen.media.printing.plan.kit import plan_kit
from boardgen.media.printing.plan.limits import unprintable
from boardgen.media.printing.recipes import Slab
from boardgen.media.printing.worker import Failure, make
from boardgen.theme.art.lettering import glyph, text_outline
from tests.media.printing import physical
from tests.media.printing.drawn import drawn
from tests.media.printing.physical import BOARD, Kit, board_faults, hollows, kit_of, section, sunk
from tests.support import USAGE, case

pytestmark = pytest.mark.cad

LETTERED = ("border", "sign", "tray")
SMALL = "game: hoppy-trails\nboard: {size: 3x3}\nplayers: [{start: A1, home: A3}, {start: C3, home: C1}]\n"
SMALL_WITH_A_LOG = SMALL.replace("3x3", "3x3, logs: [B2]")
ISLANDS = """\
game: hoppy-trails
board:
  map: |
    ~~....~
    ~~....~
    ..~....
players: [{start: A3, home: G3}, {start: G2, home: A2}]
"""


def marks(kit):
    return [each for part in kit.of(*LETTERED) for each in shapely.get_parts(sunk(part.mesh, 3.2))]


def count_of(character, found):
    """How often a glyph is engraved at 4.5 mm or more, with its islands, at any quarter turn."""
    wanted = max(shapely.get_parts(glyph(character, 1)), key=lambda each: each.area)

    def normal(shape):
        size, (x, y) = np.sqrt(shape.convex_hull.area), shape.convex_hull.centroid.coords[0]
        return shapely.affinity.affine_transform(shape, [1 / size, 0, 0, 1 / size, -x / size, -y / size])

    turns = [normal(shapely.affinity.rotate(wanted, degrees)) for degrees in (0, 90, 180, 270)]
    alike = (each for each in found if each.area > 2 and len(each.interiors) == len(wanted.interiors))
    return sum(any((normal(each) ^ turn).area < 0.09 for turn in turns) for each in alike)


def test_letters_are_real_glyphs_with_their_islands():
    kit = kit_of("letters", LETTERED)
    found = marks(kit)
    for character, least in {"B": 3, "8": 2, "O": 1, "Z": 1, "χ": 1, "ρ": 1, "К": 1, "ш": 1}.items():
        assert count_of(character, found) >= least, character


def test_markup_is_engraved_as_typed_and_enters_no_file_name():
    kit = kit_of("markup", LETTERED)
    found = marks(kit)
    assert all(count_of(character, found) for character in "&<{*[+/")
    planned = plan_kit(kit.table, kit.grid, kit.layout.printer, kit.layout.kit)
    assert planned.warnings == []
    assert all(part.name.replace("-", "").isalnum() and part.name.isascii() for part in planned.parts)


@pytest.mark.parametrize("text", ["@%&§ßæ", "eags WM86", "☂❀♞№™½", "iíìîï.,;:", "☺♞❀⚓ضفدع"])
def test_the_plastic_between_any_small_letters_can_be_printed(text):
    assert not isinstance(make(Slab(shapely.box(-25, -6, 25, 6), 4.0, pictures=text_outline(text, 4.5))), Failure)


@pytest.mark.parametrize("config", ["corner-touch", "small-bed", ISLANDS], ids=["corner-touch", "small-bed", "islands"])
def test_the_board_is_covered_and_holds_together(config):
    assert board_faults(kit_of(config, BOARD)) == []


def test_a_small_bed_takes_every_part_with_its_joints():
    for part in kit_of("small-bed", (*BOARD, "tray", "spinner", "pointer")).parts:
        assert (sorted(part.mesh.extents[:2]) <= np.array([92.001, 117.001])).all(), part.name


def test_gaps_stay_the_same_at_a_wide_pitch_and_nothing_enters_the_excluded_corner():
    kit = kit_of("wide-pitch", ("grid", "tile"))
    modules = [cut for _, cut in kit.slices(["grid"], 1.0)]
    assert min(each.distance(modules[0]) for each in modules[1:]) == pytest.approx(0.2, abs=1e-3)
    pocket = hollows(section(kit["grid-a"].mesh, 1.5))[0].bounds
    assert pocket[2] - pocket[0] - kit["tile-any"].mesh.extents[0] == pytest.approx(0.4, abs=1e-3)
    wide = case("wide-pitch")
    for part in plan_kit(game_of(wide).table(wide, USAGE), wide.grid, wide.printer, wide.kit).parts:
        if outline := getattr(part.recipe, "outline", None):
            left, front, right, back = outline.bounds
            assert (256 - min(right - left, back - front)) / 2 > 18, part.name


@pytest.mark.parametrize("grid", ["pitch: 42, pocket: 37.7, depth: 4.65", "pitch: 25, depth: 0"])
def test_an_owned_grid_gets_pieces_that_fit_it_and_trays_that_stand_alone(grid):
    kit = kit_of(SMALL + f"grid: {{owned: true, {grid}}}\nsupply: {{spinner: 0}}")
    assert kit.of(*BOARD, "sign") == []
    assert {"tray-player-1", "tray-player-2", "tray-supply"} <= {part.name for part in kit.parts}
    assert physical.kit_faults(kit) == []
    assert kit["tile-any"].mesh.extents[0] == pytest.approx(kit.grid.pocket - 0.4)
    assert kit["tile-start-1"].placements[0][2, 3] == 0


@pytest.mark.parametrize("pocket", [17.3, 16.55, 18.1, 19.7])
def test_walls_of_any_thickness_meet_the_sockets_cleanly(pocket):
    assert physical.coverage_faults(kit_of(SMALL + f"grid: {{pitch: 22, pocket: {pocket}}}", ("grid",))) == []


def test_our_own_flat_grid_has_lines_in_place_of_pockets():
    kit = kit_of(SMALL + "grid: {depth: 0}", BOARD)
    assert board_faults(kit) == []
    assert len(shapely.get_parts(sunk(kit["grid-a"].mesh, 2.0))) == 12


@pytest.mark.parametrize("theme", ["space", "garden", "{frog: spider, flower: key, log: bicycle}"])
def test_every_pictured_part_follows_the_theme_and_still_does_its_job(theme):
    pond, themed = (kit_of(SMALL_WITH_A_LOG + f"kit: {{box: true}}\ntheme: {each}") for each in ("pond", theme))
    assert physical.kit_faults(themed) == []
    for name in ("frog-1", "flower", "log", "spinner", *["tile-home-1", "box-lid"] * theme.isalpha()):
        assert themed[name].mesh.volume != pytest.approx(pond[name].mesh.volume, abs=0.5), name


def test_a_photo_of_a_drawing_and_a_model_become_figures_that_stand(tmp_path):
    paper = Image.new("L", (600, 800), 215)
    pen = ImageDraw.Draw(paper)
    pen.ellipse((200, 60, 400, 260), outline=30, width=7)
    pen.polygon([(300, 260), (150, 600), (450, 600)], outline=30, width=7)
    for x in (250, 350):
        pen.line((x, 600, x, 740), fill=30, width=7)
    paper.save(tmp_path / "mia.jpg")
    trimesh.creation.cone(10, 40).export(tmp_path / "hat.stl")
    players = "[{start: A1, home: A3, art: mia.jpg}, {start: C3, home: C1, art: hat.stl}]"
    (tmp_path / "pond.yaml").write_text(
        f"game: hoppy-trails\nboard: {{size: 3x3}}\nplayers: {players}\nkit: {{box: true}}"
    )
    chosen = load(tmp_path / "pond.yaml")
    kit = Kit.made(chosen, game_of(chosen).table(chosen, USAGE))
    assert physical.kit_faults(kit) == []
    assert [part.to_json()["step"] for part in kit.of("frog")] == ["step/frog-1.step", None]


@pytest.mark.parametrize("name", ["whirlpools", "safe-reeds"])
def test_each_special_space_has_a_marker_of_its_own_face_in_its_pocket(name):
    kit = kit_of(name, ("grid", "marker"))
    markers = kit.of("marker")
    spots = {tuple(each[:2, 3]) for part in markers for each in part.placements}
    assert spots == {tuple(kit.centre(cell)) for special in kit.table.specials for cell in special.cells}
    assert physical.alike(markers) == []
    assert [fault for part in markers for fault in physical.pocket_faults(part.mesh, kit.grid)] == []


@pytest.mark.parametrize("seed", [1, 14, 19, 104])
def test_a_drawn_config_gives_a_sound_kit_or_the_finding(seed):
    """`benchmarks.print_sweep` runs many more."""
    chosen, table = drawn(seed)
    assert (
        unprintable(table, chosen.grid, chosen.printer, chosen.kit)
        or physical.kit_faults(Kit.made(chosen, table)) == []
    )
