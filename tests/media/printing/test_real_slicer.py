"""The stock kits, judged by programs that we did not write."""

import functools
import importlib.util
import json
import math
import platform
import re
from collections import Counter
from dataclasses import replace

import pytest
import shapely
import trimesh

from benchmarks import slicer
from boardgen.games.loading import game_of
from boardgen.media.printing.fit.writer import write_fit
from boardgen.media.printing.measure.grid import measure
from boardgen.media.printing.writer import write_print
from tests.support import layout, need

GAMES = ["hoppy-trails", "frog-rush"]
FLOOR = 13  # layers under a tile's engraving
pytestmark = [pytest.mark.cad, pytest.mark.outside]


@pytest.fixture(scope="module")
def kit(tmp_path_factory, built_kit):
    @functools.cache
    def build(game, colours="swap"):
        """The stock kit, or for another kind of printer, one of each of its pieces."""
        config = layout(f"game: {game}\nprinter: {{colours: {colours}}}")
        if colours == "swap":
            return config.printer, built_kit(game), json.loads((built_kit(game) / "manifest.json").read_text())
        folder, table = tmp_path_factory.mktemp(game), game_of(config).table(config)
        table = replace(table, stock={piece: min(count, 1) for piece, count in table.stock.items()})
        return config.printer, folder, write_print(config, table, folder).manifest

    return build


@pytest.fixture
def _slicer():
    need(slicer.PROGRAM, "PrusaSlicer: apt install prusa-slicer")


with_slicer = pytest.mark.usefixtures("_slicer")


def plate_with(manifest, kind):
    names = {part["name"] for part in manifest["parts"] if part["kind"] == kind}
    return min((plate for plate in manifest["plates"] if names & set(plate["parts"])), key=lambda plate: plate["grams"])


@with_slicer
@pytest.mark.parametrize("game", GAMES)
def test_every_part_is_manifold(kit, game):
    _, folder, manifest = kit(game)
    info = slicer.run("--info", *(folder / part["file"] for part in manifest["parts"]))
    assert re.findall(r"manifold = (\w+)", info) == ["yes"] * len(manifest["parts"])
    assert re.findall(r"number_of_parts = +(\d+)", info) == ["1"] * len(manifest["parts"])
    assert not re.search("degenerate|_fixed|_removed|_reversed|backwards", info)


@with_slicer
@pytest.mark.parametrize("game", GAMES)
def test_every_colour_body_is_manifold(kit, game):
    _, folder, manifest = kit(game, "multi")
    info = slicer.run("--info", *(folder / plate["files"]["prusa"] for plate in manifest["plates"]))
    assert re.findall(r"manifold = (\w+)", info) == ["yes"] * sum(len(plate["parts"]) for plate in manifest["plates"])


@with_slicer
@pytest.mark.parametrize("colours", ["swap", "multi"])
def test_a_plate_of_each_colour_mode_slices_with_its_changes(kit, colours):
    printer, folder, manifest = kit("hoppy-trails", colours)
    plate = plate_with(manifest, "tile")
    extruders = len(plate["colours"]) if colours == "multi" else 1
    path = folder / plate["files"]["prusa"]
    sliced = slicer.slice_plate(path, printer, extruders=extruders)
    assert sliced.layers_with("M600") == ([FLOOR + 1] if colours == "swap" else [])
    assert plate["swap_layer"] == (FLOOR + 1 if colours == "swap" else None)
    assert plate["grams"] - plate["purge_grams"] == pytest.approx(sliced.grams, rel=0.15)  # sliced with no tower
    if colours == "multi":
        assert len(re.findall(r"(?m)^T\d", sliced.gcode)) - 1 == pytest.approx(plate["tool_changes"], abs=2)
        assert extruders > 1
        assert min(sliced.layers_with("T[1-9]")) == FLOOR + 1
        assert all(sliced.grams_by_extruder)


@with_slicer
@pytest.mark.parametrize("first_layer", [0.12, 0.28, 0.35])
def test_the_swap_comes_with_the_first_layer_above_an_engravings_floor(kit, first_layer):
    """A slicer cuts each layer at its middle."""
    printer, folder, manifest = kit("frog-rush")
    path = folder / plate_with(manifest, "tile")["files"]["prusa"]
    (layer,) = slicer.slice_plate(path, printer, first_layer=first_layer).layers_with("M600")
    middle = first_layer + (layer - 1.5) * printer.layer
    assert middle - printer.layer < FLOOR * printer.layer < middle


@with_slicer
def test_the_purge_tower_stays_in_its_square(kit):
    printer, folder, manifest = kit("hoppy-trails", "multi")
    plate = plate_with(manifest, "tile")
    left, front, right, back = tower = plate["tower"]
    sliced = slicer.slice_plate(folder / plate["files"]["prusa"], printer, extruders=len(plate["colours"]), tower=tower)
    assert "; extruder_offset = 0x0,0x0" in sliced.gcode  # or the tower's place is a matter of chance
    inside = {True: set(), False: set()}
    for kind, x, y in sliced.extrusions():
        inside[kind == "Wipe tower"].add(left <= x <= right and front <= y <= back)
    assert inside == {True: {True}, False: {False}}


@with_slicer
@pytest.mark.parametrize(("game", "kinds"), [(GAMES[0], ("grid", "tile", "log")), (GAMES[1], ("border", "frog"))])
def test_grams_and_minutes_are_near_the_slicers(kit, game, kinds):
    """The lightest plate with each of these kinds of part. `benchmarks.estimates` slices them all."""
    printer, folder, manifest = kit(game)
    plates = (plate_with(manifest, kind) for kind in kinds)
    for plate in {plate["number"]: plate for plate in plates}.values():
        sliced = slicer.slice_plate(folder / plate["files"]["prusa"], printer)
        assert plate["grams"] == pytest.approx(sliced.grams, rel=0.15), plate["files"]["prusa"]
        assert plate["minutes"] == pytest.approx(sliced.minutes, rel=0.15), plate["files"]["prusa"]
        assert sliced.layers_with("M600") == ([plate["swap_layer"]] if plate["swap_layer"] else [])


@with_slicer
@pytest.mark.parametrize("preset", ["ender-3", "prusa-mk3s"])
def test_the_time_is_near_the_slicers_on_the_printers_own_profile(preset, tmp_path):
    config = layout(f"game: frog-rush\nprinter: {preset}")
    plates = write_print(config, game_of(config).table(config), tmp_path, parts=["frog", "die"], workers=1).manifest[
        "plates"
    ]
    for plate in plates:
        sliced = slicer.slice_plate(tmp_path / plate["files"]["prusa"], config.printer)
        assert plate["minutes"] == pytest.approx(sliced.minutes, rel=0.25), plate["files"]["prusa"]


@with_slicer
def test_the_die_is_sliced_solid(kit):
    printer, folder, manifest = kit("frog-rush")
    gcode = slicer.slice_plate(folder / plate_with(manifest, "die")["files"]["prusa"], printer).gcode
    name = next(part["name"] for part in manifest["parts"] if part["kind"] == "die")
    stretches = re.findall(rf"; printing object {name} \(100% infill\)(.*?); stop printing", gcode, re.S)
    filament = sum(map(float, re.findall(r"^G1 X\S+ Y\S+ E([\d.]+)", "".join(stretches), re.M)))
    volume = trimesh.load(folder / f"stl/{name}.stl").volume
    assert filament * math.pi * (1.75 / 2) ** 2 == pytest.approx(volume, rel=0.05)


@with_slicer
def test_the_trial_takes_under_an_hour(kit):
    printer, folder, _ = kit("hoppy-trails")
    assert slicer.slice_plate(folder / "trial/trial-prusa.3mf", printer).minutes < 60


@with_slicer
def test_the_fit_test_slices_to_under_15_grams(tmp_path):
    config = layout("hoppy-trails")
    test = write_fit(config, tmp_path)
    grams = slicer.slice_plate(tmp_path / "fit-prusa.3mf", config.printer).grams
    assert test.grams == pytest.approx(grams, rel=0.15)
    assert grams < 15


@pytest.mark.skipif(platform.machine() == "aarch64", reason="lib3mf has no wheel for Linux on Arm")
@pytest.mark.parametrize("colours", ["swap", "multi"])
@pytest.mark.parametrize("game", GAMES)
def test_lib3mf_reads_every_plate_and_the_project_strictly(kit, game, colours):
    need(importlib.util.find_spec("lib3mf"), "lib3mf: pip install lib3mf")
    import lib3mf

    _, folder, manifest = kit(game, colours)
    copies = {file: sum(plate["parts"].values()) for plate in manifest["plates"] for file in plate["files"].values()}
    copies[manifest["project"]] = sum(part["quantity"] for part in manifest["parts"])
    for file, count in copies.items():
        model = lib3mf.get_wrapper().CreateModel()
        reader = model.QueryReader("3mf")
        reader.SetStrictModeActive(True)
        reader.ReadFromFile(str(folder / file))
        assert reader.GetWarningCount() == 0
        assert model.GetBuildItems().Count() == count
        meshes = model.GetMeshObjects()
        while meshes.MoveNext():
            assert meshes.GetCurrentMeshObject().IsManifoldAndOriented()


@pytest.mark.parametrize("game", GAMES)
def test_measure_reads_our_own_modules_and_plates(kit, game, tmp_path):
    _, folder, manifest = kit(game)
    grid = layout(game).grid
    modules = [part for part in manifest["parts"] if part["kind"] == "grid"]
    turned = trimesh.load(folder / modules[0]["file"])
    turned.apply_transform(trimesh.transformations.rotation_matrix(0.6, (0, 0, 1), (300, -80, 0)))
    turned.export(tmp_path / "turned.obj")
    plates = plate_with(manifest, "grid")["files"].values()
    for path in [tmp_path / "turned.obj", *(folder / file for file in [*plates, *(part["file"] for part in modules)])]:
        found = measure(path)
        assert (found.pitch, found.pocket, found.depth) == pytest.approx(
            (grid.pitch, grid.pocket, grid.depth), abs=0.02
        ), path


@pytest.mark.parametrize(("game", "colours"), [(GAMES[0], "swap"), (GAMES[1], "multi")])
def test_real_parts_keep_clear_of_each_other_and_of_the_beds_edge(kit, game, colours):
    printer, folder, manifest = kit(game, colours)
    for plate in manifest["plates"]:
        meshes = trimesh.load(folder / plate["files"]["prusa"], process=False).dump()
        shadows = [shadow_of(mesh) for mesh in meshes] + ([shapely.box(*plate["tower"])] if plate["tower"] else [])
        assert len(meshes) == sum(plate["parts"].values())
        assert shapely.box(0, 0, *printer.bed).buffer(-4.95).contains(shapely.union_all(shadows))
        assert len(shapely.STRtree(shadows).query(shadows, "dwithin", 1.7)[0]) == len(shadows)  # only near itself
    placed = sum((Counter(plate["parts"]) for plate in manifest["plates"]), Counter())
    assert placed == {part["name"]: part["quantity"] for part in manifest["parts"]}


def shadow_of(mesh):
    return shapely.union_all(shapely.polygons(mesh.triangles[mesh.face_normals[:, 2] < -0.01, :, :2]), grid_size=1e-4)
