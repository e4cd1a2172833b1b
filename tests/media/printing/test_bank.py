"""The bank's trays and scenery, and the catches that let the board be carried."""

import functools

import numpy as np
import pytest
import shapely
from shapely import affinity

from boardgen.core.board import Direction
from boardgen.games import game_of
from boardgen.media.printing.inspection.assembly import manifold
from boardgen.media.printing.plan.kit import plan_kit
from boardgen.theme.art.lettering import text_outline
from tests.media.printing import physical
from tests.media.printing.physical import BOARD, block, kit_of, mesh_of, overlap, solid_at
from tests.support import USAGE, layout

pytestmark = pytest.mark.cad

FRAME = (*BOARD, "flower", "scenery")
DIAMOND = """\
board:
  map: |
    ..~..
    .~~~.
    ~~~~~
    .~~~.
    ..~..
players: [{start: C1, home: C5}, {start: A3, home: D4}, {start: E3, home: B2}]
"""
RING = """\
board: {size: 5x5, holes: [C3]}
players: [{start: B1, home: B5}, {start: D5, home: D1}, {start: A4, home: E4}, {start: E2, home: A2}]
"""
SIDE_BY_SIDE = "board: {size: 7x3}\nplayers: [{start: B1, home: B3}, {start: F1, home: F3}]\n"
TINY = "board: {size: 3x3}\nplayers: [{start: B1, home: B3}, {start: A3, home: C1}]\n"
SHAPES = {
    "diamond": DIAMOND,
    "ring of four, boxed": RING + "kit: {box: true}\n",
    "side by side": SIDE_BY_SIDE,
    "small bed": TINY + "printer: {preset: prusa-mini, bed: 92x92}\n",
    "wide pitch": TINY + "grid: {pitch: 60}\nprinter: {preset: prusa-mini, bed: 110x110}\n",
    "low and loose": TINY + "grid: {pitch: 20, depth: 0.8, floor: 0.4, joint_clearance: 0.4}\n",
}


def pond(text):
    return layout(f"game: hoppy-trails\n{text}")


def plan(text, *have):
    chosen = pond(text)
    return plan_kit(game_of(chosen).table(chosen, USAGE), chosen.grid, chosen.printer, chosen.kit, have)


@functools.cache
def manifest(text, kinds=(*FRAME, "frog")):
    return {"title": "Old", "parts": [part.to_json() for part in kit_of(f"game: hoppy-trails\n{text}", kinds).parts]}


def to_print(planned):
    return [part for part in planned.parts if part.kind in (*BOARD, "scenery") and part.to_print]


def trays_by_seat(kit):
    """Each seat's hollow is the one that its flowers lie in, and they are dealt in the seats' order."""
    flowers = [shapely.Point(place[:2, 3]) for place in kit["flower"].placements]
    trays = physical.trays_in_the_bank(kit)
    return sorted(trays, key=lambda tray: [tray[0].contains(flower) for flower in flowers].index(True))


@pytest.mark.parametrize("shape", SHAPES)
def test_any_board_has_each_players_tray_in_the_bank_on_their_side_and_can_be_carried(shape):
    kit = kit_of(f"game: hoppy-trails\n{SHAPES[shape]}", FRAME)
    assert not [part.name for part in plan(SHAPES[shape]).parts if part.name.startswith("tray-player")]
    centres = np.array([kit.centre(cell) for cell in kit.table.board.spaces])
    for seat, (hollow, depth) in zip(kit.table.seats, trays_by_seat(kit), strict=True):
        assert physical.room_for(kit["flower"].mesh, hollow, depth) >= 12
        assert np.dot(hollow.centroid.coords[0], seat.side.step) > (centres @ seat.side.step).max()
    assert physical.carrying_faults(kit) + physical.board_faults(kit) + physical.coordinate_faults(kit) == []


def test_a_tray_bears_its_players_name_in_front_and_hides_no_coordinate():
    kit = kit_of("hoppy-trails")
    marks = physical.bank_marks(kit)
    for seat, (hollow, depth) in zip(kit.table.seats, trays_by_seat(kit), strict=True):
        centre, turn = hollow.centroid, 180 + 90 * seat.side
        seen, tray = (affinity.rotate(shape, turn, centre) for shape in (marks, hollow))
        left, front, right, back = tray.bounds
        _, *letters = sorted(
            shapely.get_parts(seen & shapely.box(left - 5, front - 12, right + 5, front - 1)),
            key=lambda mark: mark.bounds[0],
        )
        name, written = text_outline(seat.name, 1, display=True), shapely.union_all(letters)
        scale = (written.bounds[2] - written.bounds[0]) / (name.bounds[2] - name.bounds[0])
        name = affinity.scale(name, scale, scale, origin=(0, 0))
        name = affinity.translate(name, *np.subtract(written.centroid.coords[0], name.centroid.coords[0]))
        assert scale >= 4.5
        assert (name ^ written).area < 0.25 * name.area
        behind = seen & shapely.box(left, back + 1, right, back + 15)
        if seat.side is Direction.SOUTH:  # the letters are seen over the rim from 45°
            assert behind.distance(tray) > depth + 0.8 - physical.bank_height(kit)


def test_a_new_layout_costs_no_border_even_if_a_start_moves_to_another_side():
    moved = RING.replace("start: B1, home: B5", "start: A3, home: E3").replace("D5, home: D1", "C5, home: C1")
    assert to_print(plan(moved, manifest(RING))) == []
    along = SIDE_BY_SIDE.replace("B1", "E1").replace("F1", "C1")
    faces = [[part.job for part in to_print(plan(text))] for text in (SIDE_BY_SIDE, along)]
    assert faces[0] == faces[1]


def test_a_new_name_costs_only_the_border_with_that_tray():
    (border,) = to_print(plan(RING.replace("{start: B1", "{name: Zoë, start: B1"), manifest(RING)))
    assert border.description.endswith("the tray of player 1")


def test_modules_without_catches_are_built_on_with_plain_edges():
    old = {
        **manifest(TINY),
        "parts": [dict(part) for part in manifest(TINY)["parts"] if part["kind"] in ("grid", "frog")],
    }
    for part in old["parts"]:
        part["job"] = {**part["job"], "fit": {**part["job"]["fit"], "catch": 0}}
    planned = plan(TINY, old)
    assert {part.kind for part in to_print(planned)} == {"border", "scenery"}
    assert not any(part.recipe.ridges for part in planned.parts if part.kind in BOARD)
    assert any("cannot be carried" in warning for warning in planned.warnings)


def test_the_board_still_holds_when_a_part_has_drifted_as_far_as_its_joints_allow():
    kit = kit_of(f"game: hoppy-trails\n{SIDE_BY_SIDE}", FRAME)
    for drift in ((0.19, 0), (-0.19, 0), (0, 0.19), (0, -0.19)):
        assert physical.carrying_faults(kit, drift) == []


def test_a_part_without_toes_or_a_wall_that_cannot_give_is_noticed():
    kit = kit_of(f"game: hoppy-trails\n{SIDE_BY_SIDE}", FRAME)
    module = manifold(kit["grid-a"].mesh)
    shaved = kit.with_part("grid-a", mesh=mesh_of(module.slice(1.9).extrude(2)))
    assert "grid-a rises" in physical.carrying_faults(shaved)
    left, front, _, right, back, _ = module.bounding_box()
    filled = module + block(left + 3, front + 3, 0, right - 3, back - 3, 0.8)
    assert "grid-a cannot be pressed in" in physical.pressing_faults(kit.with_part("grid-a", mesh=mesh_of(filled)))


def test_scenery_prints_flat_and_stands_in_the_bank_where_it_can_turn():
    kit = kit_of("hoppy-trails")
    bank = [solid_at(part, place) for part in kit.of("border") for place in part.placements]
    assert [part.name for part in kit.of("scenery")] == ["scenery-tall", "scenery-low"]
    for part in kit.of("scenery"):
        assert physical.top(part.mesh) == pytest.approx(3.2)
        for place in part.placements:
            standing, (x, y, _) = solid_at(part, place), (place @ (0, 0, 1.6, 1))[:3]
            assert standing.bounding_box()[5] > 15
            for degrees in (0, 20, 45):
                turned = standing.translate((-x, -y, 0)).rotate((0, 0, degrees)).translate((x, y, 0))
                assert sum(overlap(turned, border) for border in bank) < 0.05
            for way in ((0.3, 0, 0.5), (0, -0.3, 0.5), (0, 0, -0.2)):
                assert sum(overlap(standing.translate(way), border) for border in bank) > 0.05


def test_the_scenery_is_the_themes_own():
    def shapes(theme):
        return [part.recipe.outline for part in plan(f"{TINY}theme: {theme}\n").parts if part.kind == "scenery"]

    for one, other in zip(shapes("space"), shapes("garden"), strict=True):
        assert (one ^ other).area > 40


def test_a_lean_kit_gets_no_trays_scenery_or_catches_even_with_borders():
    parts = plan(TINY + "kit: {preset: lean, borders: true}\n").parts
    assert not [part for part in parts if part.kind in ("scenery", "tray")]
    assert not any(part.recipe.levels or part.recipe.ridges for part in parts if part.kind == "border")
