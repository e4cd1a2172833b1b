import json
import re
import zipfile

import cadquery  # noqa: F401  (once loaded, it makes the parts in this process)
import numpy as np
import pytest
import trimesh
from manifold3d import Manifold, Mesh

from boardgen.cli.app import run
from boardgen.core.errors import InputError
from boardgen.media.printing.fit import coupons
from boardgen.media.printing.fit.writer import gaps_round, write_fit
from boardgen.media.printing.joint import Joints
from boardgen.media.printing.worker import make
from boardgen.media.render.pdf import page_texts
from tests.support import layout

pytestmark = pytest.mark.cad

SOLID_PLA = 1.24e-3


def config(text=""):
    return layout(f"game: hoppy-trails\n{text}")


def solid(mesh):
    return Manifold(Mesh(np.float32(mesh.vertices), np.uint32(mesh.faces)))


def objects(path):
    scene = trimesh.load(path)
    return {re.sub(r"_\d+$", "", name): mesh for name, mesh in scene.geometry.items()}


@pytest.mark.parametrize(
    "grid",
    [
        "{}",
        "{pitch: 60, pocket: 58.4, clearance: 0}",
        "{pitch: 60, pocket: 60, depth: 10, owned: true}",
        "{pitch: 20, pocket: 10, clearance: 1}",
    ],
)
def test_weighs_under_15_grams_even_solid(grid, tmp_path):
    test = write_fit(config(f"grid: {grid}"), tmp_path)
    mesh = trimesh.load(tmp_path / "fit.stl")
    assert mesh.is_volume
    assert mesh.body_count == len(test.clearances) + 2 * len(test.joint_clearances) + bool(test.joint_clearances)
    assert 0.85 * mesh.volume * SOLID_PLA < test.grams <= 1.02 * mesh.volume * SOLID_PLA < 15


def test_the_sheet_gives_the_gap_that_each_blank_really_has(tmp_path):
    write_fit(config("grid: {pitch: 32, clearance: 0.3, joint_clearance: 0.15}"), tmp_path)
    (page,) = page_texts(tmp_path / "fit.pdf")
    rows = re.findall(r"(\d) (clearance: [\d.]+) (joint_clearance: [\d.]+)", page)
    assert len(rows) == 6
    assert rows[2] == ("3", "clearance: 0.3", "joint_clearance: 0.15")
    meshes = objects(tmp_path / "fit-prusa.3mf")
    for number, *lines in rows:
        grid = config("grid:\n  pitch: 32\n  " + "\n  ".join(lines)).grid
        assert meshes[f"blank-{number}"].extents[:2] == pytest.approx([grid.pocket - 2 * grid.clearance] * 2, abs=0.005)
        strip = solid(meshes[f"joint-{number}"])
        assert strip.min_gap(strip.rotate((0, 0, 180)), 1) == pytest.approx(grid.joint_clearance, abs=0.005)
    for number, line, _ in rows:
        seated = solid(meshes[f"blank-{number}"]).translate((0, 0, 1.5))
        assert seated.min_gap(solid(meshes["pocket"]), 1) == pytest.approx(float(line.split()[1]), abs=0.005)


@pytest.mark.parametrize("gap", [0, 0.2, 0.6])
def test_strips_lock_together(gap):
    strip = solid(make(coupons.joint_half(1, Joints(25, 22.4, gap))).mesh)
    mate = strip.rotate((0, 0, 180))
    assert (strip ^ mate).volume() < 1e-6
    assert (strip ^ mate.translate((0, 2 * gap + 0.2, 0))).volume() > 0.01


def test_each_number_looks_different():
    assert len({make(coupons.joint_half(number, Joints(25, 22.4, 0.2))).stl for number in range(1, 7)}) == 6


def test_gaps_stay_within_what_a_config_allows():
    assert gaps_round(0.2) == (0.1, 0.15, 0.2, 0.25, 0.3, 0.35)
    assert (gaps_round(0)[0], gaps_round(1)[-1]) == (0, 1)


def test_an_owned_grid_gets_blanks_alone_and_a_flat_one_needs_no_test(tmp_path):
    write_fit(config("grid: {owned: true, pitch: 32}"), tmp_path)
    assert b"joint" not in zipfile.ZipFile(tmp_path / "fit-bambu.3mf").read("3D/3dmodel.model")
    assert "your own grid (29.4 mm)" in page_texts(tmp_path / "fit.pdf")[0]
    with pytest.raises(InputError, match="no fit to test"):
        write_fit(config("grid: {owned: true, depth: 0}"), tmp_path)


def test_a_bed_that_is_too_small_is_refused_with_nothing_written(tmp_path):
    with pytest.raises(InputError, match="does not fit a bed of 60×60"):
        write_fit(config("grid: {pitch: 60}\nprinter: {bed: 60x60}"), tmp_path)
    assert not list(tmp_path.iterdir())


def test_the_command(tmp_path, capsys):
    assert run(["fit", "-o", str(tmp_path / "ein Test"), "--json"]) == 0
    listed = json.loads(capsys.readouterr().out)["files"]
    assert sorted(listed) == sorted(map(str, (tmp_path / "ein Test").iterdir()))
    assert run(["fit", "frog-rush", "-o", str(tmp_path)]) == 0
    assert re.search(r"3 +clearance: 0.2 +joint_clearance: 0.2", capsys.readouterr().out)
    assert run(["fit", "-o", str(tmp_path / "fit.pdf")]) == 2
