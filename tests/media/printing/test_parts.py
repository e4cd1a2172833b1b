"""What each stock part must do. Every check is also run on a part that is broken on purpose."""

import dataclasses

import numpy as np
import pytest
import shapely
from manifold3d import Manifold

from boardgen.core.board import Direction
from boardgen.media.printing import stl
from boardgen.media.printing.inspection.assembly import clash_faults
from boardgen.media.printing.inspection.body import manifold
from boardgen.media.printing.plan.planned import placed
from boardgen.media.printing.plan.sizes import FIGURE_SCALES
from boardgen.media.printing.recipes import Frog, Stork
from boardgen.media.printing.worker import Failure, make
from tests.media.printing import physical
from tests.media.printing.physical import block, kit_of, mesh_of, section, sunk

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
        "grid-a": (130.8, 130.8, 4),
        "tile-straight": (22, 22, 4),
        "log": (22, 20, 12),
        "flower": (15.4, 15.2, 3.2),
        "frog-1": (12, 12, 18),
    }
    for name, size in sizes.items():
        assert pond[name].mesh.extents == pytest.approx(size, abs=0.5), name
    assert np.hypot(*pond["frog-2"].mesh.vertices[:, :2].T).max() <= 6.5
    assert pond["spinner"].mesh.extents[:2] == pytest.approx((120, 120), abs=2)
    assert rush["stork"].mesh.extents == pytest.approx((20, 20, 40), abs=0.1)
    assert section(rush["frog-1"].mesh, 1).area == pytest.approx(np.pi * 9.5**2, rel=0.02)
    assert rush["die"].mesh.extents == pytest.approx((20, 20, 20))


def test_a_missing_or_doubled_module_is_noticed(pond):
    places = pond["grid-a"].placements
    assert "covered 0 times" in physical.coverage_faults(pond.with_part("grid-a", placements=places[1:]))[0]
    assert "covered 2 times" in physical.coverage_faults(pond.with_part("grid-a", placements=places * 2))[0]


def test_joints_that_bind_or_pull_apart_are_noticed(pond):
    swollen = changed(pond, "grid-a", lambda solid: solid + solid.translate((0.1, 0, 0)))
    assert any("bind" in fault for fault in physical.joint_faults(swollen))
    without_tabs = changed(pond, "grid-a", lambda solid: solid ^ block(0, 0, 0, 125, 125, 4))
    assert "grid-a and grid-a pull apart" in physical.joint_faults(without_tabs)


@pytest.mark.parametrize("facing", Direction)
def test_any_edge_of_a_module_mates_any_other_at_any_space(pond, facing):
    module = pond["grid-a"]
    turned = placed(62.5, 62.5, 0, facing) @ placed(-62.5, -62.5)
    assert clash_faults([dataclasses.replace(module, placements=(placed(0, 0), placed(125, 50) @ turned))]) == []
    assert clash_faults([dataclasses.replace(module, placements=(placed(0, 0), placed(125.6, 50) @ turned))]) != []


def test_mating_edges_are_chamfered_and_tabs_are_no_higher_than_the_floor(pond):
    for name in ("grid-a", "border-1", "tile-turn"):
        foot, above = (np.array(section(pond[name].mesh, height).bounds) for height in (0.01, 1))
        assert (abs(foot - above) > 0.35).all(), name
    assert section(pond["grid-a"].mesh, 2.05).bounds == pytest.approx((0.1, 0.1, 124.9, 124.9), abs=1e-3)


def test_every_module_and_border_has_its_own_id_underneath(rush):
    parts = rush.of("grid", "border")
    assert len({part.label for part in parts}) == len(parts)
    for part in parts:
        assert any(each.interiors for each in shapely.get_parts(section(part.mesh, 0.3))), part.name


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
        scratch = block(125, -8.5, 3.2, 150, -7, 5).transform(np.linalg.inv(part.placements[0])[:3])
        return dataclasses.replace(part, mesh=mesh_of(manifold(part.mesh) - scratch))

    assert physical.coordinate_faults(with_borders(scratched)) == ["F is missing, mirrored, out of line or touched"]


def test_each_player_has_a_tray_in_the_border_that_holds_twelve_flowers(pond):
    flower = pond["flower"]
    trays = [part for part in pond.of("border") if "tray" in part.description]
    assert len(trays) == 2
    for tray in trays:
        spots = [(np.linalg.inv(tray.placements[0]) @ each)[:2, 3] for each in flower.placements]
        (spot, *others) = [each for each in spots if section(tray.mesh, 1).contains(shapely.Point(each))]
        assert len(others) == 2
        assert physical.holds(tray.mesh, flower.mesh, 12, spot)
        shallow = mesh_of(manifold(tray.mesh).trim_by_plane((0, 0, -1), -6))
        assert not physical.holds(shallow, flower.mesh, 12, spot)


def test_the_eaten_frogs_have_a_place(rush):
    tray = rush["tray-frogs"].mesh
    assert physical.holds(tray, rush["frog-1"].mesh, 9, (30, 35))
    assert not physical.holds(mesh_of(manifold(tray).scale((0.8, 1, 1))), rush["frog-1"].mesh, 9, (30, 35))


def test_wrong_arrows_are_noticed(pond):
    turn = pond["tile-turn"].mesh
    assert physical.arrows_of(turn) == {Direction.EAST, Direction.WEST}
    assert physical.arrows_of(mesh_of(manifold(turn) + block(5, -4, 3, 10.5, 4, 4))) == {Direction.WEST}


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


def test_a_log_lies_in_its_pocket_either_way_up(pond):
    assert physical.pocket_faults(physical.flipped(pond["log"].mesh), pond.grid) == []
    lone_bud = manifold(pond["log"].mesh) + block(-1, -1, 11, 1, 1, 12.8)
    assert physical.tipping_angle(physical.flipped(mesh_of(lone_bud))) < 30


def test_a_flower_that_sinks_in_a_pocket_is_noticed(pond):
    thin = changed(pond, "flower", lambda solid: solid.scale((1, 1, 0.6)))
    assert physical.kit_faults(thin) == ["a flower sinks in a pocket"]


@pytest.mark.parametrize(("game", "name", "least"), [("hoppy-trails", "frog-1", 25), ("frog-rush", "stork", 20)])
def test_a_top_heavy_figure_is_noticed(game, name, least):
    figure = kit_of(game)[name].mesh
    assert physical.tipping_angle(mesh_of(manifold(figure).scale((1, 1, 2.2)))) < least < physical.tipping_angle(figure)


def test_the_smallest_figures_are_sound_and_each_seat_has_its_own_headgear():
    scale = FIGURE_SCALES[0]
    stork, *frogs = made = [make(each) for each in (Stork(scale), *(Frog(scale, seat) for seat in range(4)))]
    assert [each for each in made if isinstance(each, Failure)] == []
    assert stl.load(stork.stl).extents[2] == pytest.approx(40 * scale, abs=0.1)
    hats = [section(stl.load(frog.stl), 17 * scale) for frog in frogs]
    assert all((hat ^ other).area > 0.5 * hat.area for index, hat in enumerate(hats) for other in hats[:index])


def test_the_largest_stork_is_sound():
    assert not isinstance(make(Stork(FIGURE_SCALES[-1])), Failure)


def test_a_bad_pointer_is_noticed(pond):
    def faults(change):
        return physical.pointer_faults(pond["spinner"], changed(pond, "pointer", change)["pointer"])

    assert "off the axis" in faults(lambda solid: solid.trim_by_plane((0, 1, 0), -26))[0]
    assert "above the tip" in faults(lambda solid: solid + Manifold.sphere(14, 32).translate((0, 0, 26.5)))[0]
    assert "it strikes the pad" in faults(
        lambda solid: solid + block(-1, 19, -3, 1, 21, 1) + block(-1, -21, -3, 1, -19, 1)
    )
    assert faults(lambda solid: solid - Manifold.cylinder(12, 1.5, 1.5, 16)) == ["it does not hang on the tip"]


def test_bad_sectors_are_noticed(pond):
    sides = pond.table.piece("spinner").sides
    spinner, pointer = pond["spinner"], pond["pointer"]
    assert "sector 1 does not show turn" in physical.sector_faults(spinner, pointer, sides[::-1])
    squashed = changed(pond, "spinner", lambda solid: solid.scale((0.97, 1, 1)))["spinner"]
    assert "the sectors are not equal" in physical.sector_faults(squashed, pointer, sides)
    long = changed(pond, "pointer", lambda solid: solid.scale((1, 1.3, 1)))["pointer"]
    assert physical.sector_faults(spinner, long, sides) == ["the pointer sweeps over an icon"]


def test_the_supply_tray_holds_the_kit_with_its_tiles_proud(pond):
    tray = pond["tray-supply"]
    inwards = np.linalg.inv(tray.placements[0])
    for name in ("tile-straight", "tile-turn", "tile-any", "tile-leap"):
        for placement in pond[name].placements:
            tile = pond[name].mesh.copy().apply_transform(inwards @ placement)
            assert (tile.bounds[0] > tray.mesh.bounds[0]).all()
            assert (tile.bounds[1, :2] < tray.mesh.bounds[1, :2]).all()
            assert tile.bounds[1, 2] - tray.mesh.bounds[1, 2] == pytest.approx(10, abs=0.1)
    assert clash_faults(changed(pond, "tray-supply", lambda solid: solid.scale((1, 0.9, 1))).parts) != []
    assert physical.unpacked(pond.with_part("flower", quantity=99)) == ["flower"]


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
    for part in pond.of("tile", "border", "tray", "spinner"):
        assert part.swap_height == 3.2
        assert part.colours[0].name == "White"
        assert sunk(part.mesh, 4.0).area > 20, part.name
    assert {part.name for part in (*pond.parts, *kit_of("frog-rush").parts) if part.solid_infill} == {"pointer", "die"}
