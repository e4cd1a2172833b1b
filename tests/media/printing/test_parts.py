"""What each stock part must do. Every check is also run on a part that is broken on purpose."""

import dataclasses

import numpy as np
import pytest
import shapely
from manifold3d import Manifold

from boardgen.core.board import Direction
from boardgen.media.printing.inspection.assembly import clash_faults, manifold
from boardgen.media.printing.plan.planned import placed
from tests.media.printing import physical
from tests.media.printing.physical import block, hollows, kit_of, mesh_of, section, shadow, standing

pytestmark = pytest.mark.cad

GAMES = ("hoppy-trails", "frog-rush")


@pytest.fixture
def pond():
    return kit_of("hoppy-trails")


@pytest.fixture
def rush():
    return kit_of("frog-rush")


def changed(kit, name, change):
    return kit.with_part(name, mesh=mesh_of(change(manifold(kit[name].mesh))))


@pytest.mark.parametrize("game", GAMES)
def test_the_stock_kit_passes_every_check(game):
    kit = kit_of(game)
    assert physical.kit_faults(kit) == []
    assert physical.coordinate_faults(kit) == []
    assert physical.alike(kit.of("tile")) == []


def test_the_stock_parts_have_their_stated_sizes(pond, rush):
    sizes = {
        "tile-start-1": (22, 22, 3.2),
        "log": (20.6, 18.1, 13.6),
        "pivot": (12, 16.5, 1.6),
    }
    for name, size in sizes.items():
        assert pond[name].mesh.extents == pytest.approx(size, abs=0.06), name
    # A picture fills its box one way, and is no larger the other.
    for name, box, thickness in (("flower", (16, 16), 3.2), ("scenery-tall", (26, 34 + 3.6), 3.2)):
        assert 0.96 < max(pond[name].mesh.extents[:2] / box) <= 1.005, name
        assert pond[name].mesh.extents[2] == pytest.approx(thickness)
    assert 0.96 < max(pond["frog-1"].mesh.extents[:2] / (20, 27)) <= 1.005
    assert pond["grid-a"].mesh.extents[2] == pytest.approx(2)
    assert standing(rush["stork"]).extents[2] > standing(rush["frog-1"]).extents[2] + 4
    assert rush["die"].mesh.extents == pytest.approx((20, 20, 20))


def test_a_missing_or_doubled_module_is_noticed(pond):
    places = pond["grid-a"].placements
    assert "covered 0 times" in physical.coverage_faults(pond.with_part("grid-a", placements=places[1:]))[0]
    assert "covered 2 times" in physical.coverage_faults(pond.with_part("grid-a", placements=places * 2))[0]


def test_a_broken_pocket_wall_is_noticed(pond):
    chopped = changed(pond, "grid-a", lambda solid: solid - block(35, 47, 1, 39, 53, 3))
    assert len(physical.coverage_faults(chopped)) == 2


def test_joints_that_bind_or_pull_apart_are_noticed(pond):
    swollen = changed(pond, "grid-a", lambda solid: solid + solid.translate((0.1, 0, 0)))
    assert any("bind" in fault for fault in physical.joint_faults(swollen))
    unframed = physical.Kit(pond.layout, pond.table, pond.of("grid"))
    assert physical.joint_faults(unframed) == []
    left, front, _, right, back, _ = manifold(pond["grid-a"].mesh).bounding_box()
    trimmed = changed(unframed, "grid-a", lambda solid: solid ^ block(left + 4, front + 4, 0, right - 4, back - 4, 4))
    assert physical.joint_faults(trimmed) == ["the board falls apart"]


def test_few_joints_show_against_the_bank(pond):
    bank = shapely.union_all([cut for _, cut in pond.slices(["border"], 1.1)])
    teeth = shapely.get_parts(bank & shapely.box(0.5, 0.5, 249.5, 249.5))
    assert 4 <= len(teeth) <= 12
    assert max(each.area for each in teeth) < 6


def test_mating_edges_are_chamfered(pond):
    for name in ("grid-a", "border-1", "tile-turn"):
        foot, edge = section(pond[name].mesh, 0.01), section(pond[name].mesh, 1.1).exterior
        toes = shapely.get_parts(foot & edge.buffer(0.35))
        assert all(shapely.minimum_bounding_radius(toe) < 1.5 for toe in toes if toe), name


def test_every_module_and_border_has_its_own_id_underneath(rush):
    parts = rush.of("grid", "border")
    assert len({part.label for part in parts}) == len(parts)
    for part in parts:
        assert hollows(section(part.mesh, 0.3)), part.name


def test_a_missing_border_is_noticed(pond):
    assert "covered 0 times" in physical.outline_faults(pond.with_part("border-1", placements=()))[0]


def test_coordinates_that_are_mirrored_shifted_or_touched_are_noticed(rush):
    def with_borders(change):
        return physical.Kit(rush.layout, rush.table, [change(part) for part in rush.of("border")])

    def moved(matrix):
        return with_borders(lambda part: dataclasses.replace(part, placements=(matrix @ part.placements[0],)))

    mirror = placed(275, 0) @ np.diag([-1, 1, 1, 1])
    assert "F is missing, mirrored, out of line or touched" in physical.coordinate_faults(moved(mirror))
    assert "F is missing, mirrored, out of line or touched" in physical.coordinate_faults(moved(placed(1, 0)))

    def scratched(part):
        scratch = block(128, -8, 2.6, 147, -6.5, 5).transform(np.linalg.inv(part.placements[0])[:3])
        return dataclasses.replace(part, mesh=mesh_of(manifold(part.mesh) - scratch))

    assert physical.coordinate_faults(with_borders(scratched)) == ["F is missing, mirrored, out of line or touched"]


def room_in(tray):
    """The hollow at the rim, and its depth."""
    rim = physical.top(tray.mesh)
    (hollow,) = hollows(section(tray.mesh, rim - 0.1))
    return np.diff(np.reshape(hollow.bounds, (2, 2)), axis=0)[0], rim - 0.8


def test_the_eaten_frogs_have_a_place(rush):
    floor, _ = room_in(rush["tray-frogs"])
    assert np.prod(floor // standing(rush["frog-1"]).extents[:2]) >= 9


def test_wrong_arrows_are_noticed(pond):
    turn = pond["tile-turn"].mesh
    assert physical.arrows_of(turn) == {Direction.EAST, Direction.WEST}
    assert physical.arrows_of(mesh_of(manifold(turn) + block(5, -4, 2, 10.5, 4, 3.2))) == {Direction.WEST}


def test_only_tiles_with_an_entry_are_notched(pond):
    notched = {part.name for part in pond.of("tile") if not section(part.mesh, 2).contains(shapely.Point(0, -10.2))}
    assert notched == {"tile-straight", "tile-turn", "tile-any"}


def test_a_marked_back_is_noticed(pond):
    assert not physical.back_is_blank(mesh_of(manifold(pond["tile-any"].mesh) - block(-2, -2, -1, 2, 2, 0.4)))


def test_a_tile_that_binds_or_sits_too_low_is_noticed(pond):
    tile = manifold(pond["tile-any"].mesh)
    assert "binds" in physical.pocket_faults(mesh_of(tile.scale((1.005, 1, 1))), pond.grid)[0]
    assert physical.pocket_faults(mesh_of(tile.scale((1, 1, 0.7))), pond.grid) == ["it cannot be lifted out"]


def test_tiles_told_apart_by_colour_alone_are_noticed(pond):
    twins = pond.with_part("tile-start-2", mesh=pond["tile-start-1"].mesh)
    assert physical.alike(twins.of("tile")) == [("tile-start-1", "tile-start-2")]


def test_a_log_is_round_and_lies_in_its_pocket_either_way_up(pond):
    log = manifold(pond["log"].mesh)
    end = section(mesh_of(log.rotate((0, 90, 0))), -8.5).convex_hull
    assert end.area > 0.88 * shapely.minimum_bounding_circle(end).area
    assert physical.pocket_faults(physical.flipped(pond["log"].mesh), pond.grid) == []
    assert physical.tipping_angle(physical.flipped(mesh_of(log + block(-1, -1, 11, 1, 1, 15)))) < 30


def test_a_flower_that_sinks_in_a_pocket_is_noticed(pond):
    thin = changed(pond, "flower", lambda solid: solid.scale((1, 1, 0.9)))
    assert physical.kit_faults(thin) == ["a flower sinks in a pocket"]


@pytest.mark.parametrize(("game", "name"), [("hoppy-trails", "frog-1"), ("frog-rush", "stork")])
def test_a_figure_that_is_too_thin_to_stand_or_too_small_to_hold_is_noticed(game, name):
    kit = kit_of(game)
    thin, small = (changed(kit, name, lambda solid, by=by: solid.scale(by))[name] for by in ((1, 1, 0.7), (0.6,) * 3))
    assert "tips" in physical.figure_faults(thin, kit.grid)[0]
    assert "high" in physical.figure_faults(small, kit.grid)[0]


def test_a_frog_leaves_the_arrows_in_view_and_differs_in_shape_from_the_other(pond):
    for frog in pond.of("frog"):
        covered = shadow(manifold(standing(frog)))
        assert not any(covered.contains(head.geoms[2]) for head in physical.arrowheads(22).values())
    first, second = (section(frog.mesh, 4) for frog in pond.of("frog"))
    assert (first ^ second).area > 15


def test_a_bad_pointer_or_pivot_is_noticed(pond):
    def faults(change, name="pointer"):
        kit = changed(pond, name, change)
        return physical.pointer_faults(kit["spinner"], kit["pivot"], kit["pointer"])

    assert "the pivot is loose" in faults(lambda solid: solid - block(-7, -2, -1, 7, 2, 5), "spinner")
    assert "from below" in faults(lambda solid: solid + block(-5, 6, 0, 5, 7, 1.6), "pivot")[0]
    assert "off the axis" in faults(lambda solid: solid.trim_by_plane((0, 1, 0), -18))[0]
    assert "above the tip" in faults(lambda solid: solid + Manifold.sphere(14, 32).translate((0, 0, 26.5)))[0]
    assert "it strikes the pad" in faults(
        lambda solid: solid + block(-1, 14, -3, 1, 16, 1) + block(-1, -16, -3, 1, -14, 1)
    )
    assert faults(lambda solid: solid - Manifold.cylinder(13, 1.5, 1.5, 16)) == ["it does not hang on the tip"]
    assert faults(lambda solid: solid - Manifold.cylinder(3, 4.2, 4.2, 48)) == ["it falls off"]


def test_the_pivot_prints_lying_down_so_that_its_barbs_bend_along_their_layers(pond):
    pivot = pond["pivot"].mesh
    assert (section(pivot, 0.1) ^ section(pivot, physical.top(pivot) - 0.1)).area < 1e-3
    assert len(shapely.get_parts(section(pivot, 0.8) & shapely.box(-9, 8, 9, 9))) == 3  # a blade between two barbs
    assert physical.top(pond["spinner"].mesh) == pytest.approx(3.2)


def test_bad_sectors_are_noticed(pond):
    sides, theme = pond.table.piece("spinner").sides, pond.table.theme
    spinner, pointer = pond["spinner"], pond["pointer"]
    assert "sector 1 does not show turn" in physical.sector_faults(spinner, pointer, sides[::-1], theme)
    squashed = changed(pond, "spinner", lambda solid: solid.scale((0.97, 1, 1)))["spinner"]
    assert "the sectors are not equal" in physical.sector_faults(squashed, pointer, sides, theme)
    long = changed(pond, "pointer", lambda solid: solid.scale((1, 1.3, 1)))["pointer"]
    assert physical.sector_faults(spinner, long, sides, theme) == ["the pointer sweeps over an icon"]


def test_the_supply_tray_holds_the_kit_with_its_tiles_proud(pond):
    tray = pond["tray-supply"]
    inwards = np.linalg.inv(tray.placements[0])
    for name in ("tile-straight", "tile-turn", "tile-any", "tile-leap"):
        for placement in pond[name].placements:
            tile = pond[name].mesh.copy().apply_transform(inwards @ placement)
            assert (tile.bounds[0] > tray.mesh.bounds[0]).all()
            assert (tile.bounds[1, :2] < tray.mesh.bounds[1, :2]).all()
            assert tile.bounds[1, 2] - tray.mesh.bounds[1, 2] >= 10
    assert clash_faults(changed(pond, "tray-supply", lambda solid: solid.scale((1, 0.9, 1))).parts) != []
    assert physical.unplaced(pond.with_part("flower", quantity=99)) == ["flower"]


def test_a_loaded_die_is_noticed(rush):
    assert physical.die_offset(mesh_of(manifold(rush["die"].mesh) - block(-6, -6, 18.5, 6, 6, 21))) > 0.05


def test_the_die_shows_the_faces_of_the_config(rush):
    die = manifold(rush["die"].mesh).translate((0, 0, -10))
    turns = [(0, 0, 0), (90, 0, 0), (180, 0, 0), (270, 0, 0), (0, 90, 0), (0, 270, 0)]
    faces = [shapely.box(-8, -8, 8, 8) - section(mesh_of(die.rotate(turn)), 9.7) for turn in turns]
    dots = [shapely.get_parts(face) for face in faces]
    pips = [len(face) for face in dots if all(each.area > 0.98 * each.convex_hull.area for each in face)]
    assert sorted(pips) == [1, 2, 3]
    first, second, third = sorted(face.area for face in faces if len(shapely.get_parts(face)) and face.length > 60)
    assert min(second - first, third - second) < 0.01 < third - first  # two leapfrogs and a stork


def test_engraved_parts_are_light_up_to_the_floor_of_their_pictures(pond):
    for part in pond.of("tile", "border", "tray", "spinner", "scenery"):
        assert (part.swap_height, part.colours[0].name) == (2.6, "White")
    lettered = [part for part in pond.of("border") if "name-" in part.job.face or part.job.title]
    assert len(lettered) >= 5
    for part in (*pond.of("tile", "spinner"), *lettered):
        floors = section(part.mesh, 2.59) - section(part.mesh, 2.61)
        assert floors.area > 20, part.name
        assert not floors.buffer(-0.01).intersects(section(part.mesh, 3.19)), part.name


def test_only_what_must_balance_is_printed_solid(pond, rush):
    assert {part.name for part in (*pond.parts, *rush.parts) if part.solid_infill} == {"pointer", "die"}
