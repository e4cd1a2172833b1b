"""The stock kits, judged by programs that we did not write."""

import functools
import importlib.util
import math
import os
import platform
import re
from collections import Counter

import pytest
import shapely
import trimesh

from benchmarks import slicer
from boardgen.games.loading import game_of
from boardgen.media.printing.fit.writer import write_fit
from boardgen.media.printing.measure.grid import measure
from boardgen.media.printing.writer import write_print
from tests.support import USAGE, layout, need

GAMES = ["hoppy-trails", "frog-rush"]
FEW = dict.fromkeys(USAGE, 1)


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    @functools.cache
    def build(game, colours="swap", few=False):
        config, folder = layout(f"game: {game}\nprinter: {{colours: {colours}}}"), tmp_path_factory.mktemp(game)
        table = game_of(config).table(config, FEW if few else USAGE)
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
    _, folder, manifest = kit(game, "multi", few=True)
    info = slicer.run("--info", *(folder / plate["files"]["prusa"] for plate in manifest["plates"]))
    assert re.findall(r"manifold = (\w+)", info) == ["yes"] * sum(len(plate["parts"]) for plate in manifest["plates"])


@with_slicer
@pytest.mark.parametrize("colours", ["single", "swap", "multi"])
def test_a_plate_of_each_colour_mode_slices_with_its_changes(kit, colours):
    printer, folder, manifest = kit("hoppy-trails", colours, few=True)
    plate = plate_with(manifest, "tile")
    extruders = len(plate["colours"]) if colours == "multi" else 1
    path = folder / plate["files"]["prusa"]
    sliced = slicer.slice_plate(path, printer, extruders=extruders)
    assert sliced.layers_with("M600") == ([17] if colours == "swap" else [])
    assert plate["swap_layer"] == (17 if colours == "swap" else None)
    assert plate["grams"] == pytest.approx(sliced.grams, rel=0.15)
    if colours == "multi":
        assert extruders > 1
        assert min(sliced.layers_with("T[1-9]")) == 17
        assert all(sliced.grams_by_extruder)


@with_slicer
def test_the_purge_tower_stays_in_its_square(kit):
    printer, folder, manifest = kit("hoppy-trails", "multi", few=True)
    plate = plate_with(manifest, "tile")
    left, front, right, back = tower = plate["tower"]
    sliced = slicer.slice_plate(folder / plate["files"]["prusa"], printer, extruders=len(plate["colours"]), tower=tower)
    assert "; extruder_offset = 0x0,0x0,0x0\n" in sliced.gcode  # or the tower's place is a matter of chance
    inside = {True: set(), False: set()}
    for kind, x, y in sliced.extrusions():
        inside[kind == "Wipe tower"].add(left <= x <= right and front <= y <= back)
    assert inside == {True: {True}, False: {False}}


@with_slicer
@pytest.mark.parametrize("game", GAMES)
def test_grams_are_within_15_percent_of_the_slicers(kit, game):
    """CI slices every plate, which takes minutes; elsewhere, the light ones."""
    printer, folder, manifest = kit(game)
    plates = [plate for plate in manifest["plates"] if os.environ.get("CI") or plate["grams"] < 20]
    assert len(plates) >= 2
    for plate in plates:
        sliced = slicer.slice_plate(folder / plate["files"]["prusa"], printer)
        assert plate["grams"] == pytest.approx(sliced.grams, rel=0.15), plate["files"]["prusa"]
        assert sliced.layers_with("M600") == ([plate["swap_layer"]] if plate["swap_layer"] else [])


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
def test_the_fit_test_slices_to_under_15_grams(tmp_path):
    config = layout("hoppy-trails")
    test = write_fit(config, tmp_path)
    grams = slicer.slice_plate(tmp_path / "fit-prusa.3mf", config.printer).grams
    assert test.grams == pytest.approx(grams, rel=0.15)
    assert grams < 15


@pytest.mark.skipif(platform.machine() == "aarch64", reason="lib3mf has no wheel for Linux on Arm")
@pytest.mark.parametrize(
    ("game", "colours", "few"),
    [*((game, *mode) for game in GAMES for mode in (("swap", False), ("multi", True))), (GAMES[0], "single", True)],
)
def test_lib3mf_reads_every_plate_strictly(kit, game, colours, few):
    need(importlib.util.find_spec("lib3mf"), "lib3mf: pip install lib3mf")
    import lib3mf

    _, folder, manifest = kit(game, colours, few=few)
    for plate in manifest["plates"]:
        for file in plate["files"].values():
            model = lib3mf.get_wrapper().CreateModel()
            reader = model.QueryReader("3mf")
            reader.SetStrictModeActive(True)
            reader.ReadFromFile(str(folder / file))
            assert reader.GetWarningCount() == 0
            assert model.GetBuildItems().Count() == sum(plate["parts"].values())
            meshes = model.GetMeshObjects()
            while meshes.MoveNext():
                assert meshes.GetCurrentMeshObject().IsManifoldAndOriented()


@pytest.mark.parametrize("game", GAMES)
def test_measure_reads_our_own_modules_and_plates(kit, game, tmp_path):
    _, folder, manifest = kit(game)
    modules = [part for part in manifest["parts"] if part["kind"] == "grid"]
    turned = trimesh.load(folder / modules[0]["file"])
    turned.apply_transform(trimesh.transformations.rotation_matrix(0.6, (0, 0, 1), (300, -80, 0)))
    turned.export(tmp_path / "turned.obj")
    plates = plate_with(manifest, "grid")["files"].values()
    for path in [tmp_path / "turned.obj", *(folder / file for file in [*plates, *(part["file"] for part in modules)])]:
        found = measure(path)
        assert (found.pitch, found.pocket, found.depth) == pytest.approx((25, 22.4, 2), abs=0.02), path


@pytest.mark.parametrize(("game", "colours", "few"), [(GAMES[0], "swap", False), (GAMES[1], "multi", True)])
def test_real_parts_keep_clear_of_each_other_and_of_the_beds_edge(kit, game, colours, few):
    printer, folder, manifest = kit(game, colours, few=few)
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
