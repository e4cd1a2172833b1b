"""Writing the files: the workers, the part cache and what goes wrong with them."""

import dataclasses
import hashlib
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
import pytest
import shapely
import trimesh
from PIL import Image

from boardgen.core.board import Direction
from boardgen.core.errors import InputError, MachineError
from boardgen.games import game_of
from boardgen.media.printing.make import Modeller, inspected
from boardgen.media.printing.plan.kit import plan_kit
from boardgen.media.printing.recipes import Level, Ridge, Slab
from boardgen.media.printing.writer import early_parts, set_up_meshes, write_print
from boardgen.runtime.pool import Pool
from tests.media.printing.physical import kit_of
from tests.support import USAGE, cache_store, layout

pytestmark = pytest.mark.cad

STOCK = layout("hoppy-trails")
TABLE = game_of(STOCK).table(STOCK, USAGE)
SCRIPT = """\
import hashlib, sys
from boardgen.games import game_of
from boardgen.games.loading import load
from boardgen.media.printing.make import Modeller
from boardgen.media.printing.plan.kit import plan_kit

stock = load("hoppy-trails")
parts = plan_kit(game_of(stock).table(stock), stock.grid, stock.printer, stock.kit).parts
with Modeller(3) as modeller:
    made = modeller.files(stock, [part for part in parts if part.name in sys.argv[1:]][::-1])
    with modeller.writing_steps(stock, made, lambda *_: None) as steps:
        pass
print({part.name: hashlib.sha256(files.stl + steps[part]).hexdigest() for part, files in made.items()})
assert "OCP" not in sys.modules
"""


def planned(*names):
    return [part for part in plan_kit(TABLE, STOCK.grid, STOCK.printer, STOCK.kit).parts if part.name in names]


def make_files(parts, workers, progress=lambda *_: None):
    with Modeller(workers) as modeller:
        return modeller.files(STOCK, parts, progress)


def stages(parts, workers=1):
    """The files, and whether any had to be made."""
    import cadquery  # noqa: F401

    seen = []
    return list(make_files(parts, workers, lambda stage, *_: seen.append(stage)).values()), bool(seen)


def step_of(part):
    with Modeller(1) as modeller:
        with modeller.writing_steps(STOCK, modeller.files(STOCK, [part]), lambda *_: None) as steps:
            pass
        return steps[part]


def cached_parts():
    return [name for name in cache_store() if cache_store().get(name, tag=True)[1] == "parts"]


@pytest.fixture
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDGEN_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def fake_kernel(tmp_path, monkeypatch, cache_folder):
    def install(source):
        (tmp_path / "OCP.py").write_text(source)
        monkeypatch.syspath_prepend(tmp_path)

    return install


def test_the_written_kit_matches_its_manifest(tmp_path):
    kit_of("hoppy-trails")
    manifest = json.loads(json.dumps(write_print(STOCK, TABLE, tmp_path).manifest))
    listed = {part[key] for part in manifest["parts"] for key in ("file", "step")}
    assert listed == {path.relative_to(tmp_path).as_posix() for path in tmp_path.glob("st*/*")}
    kinds = {"grid", "border", "tile", "log", "spinner", "pivot", "pointer", "tray", "scenery", "flower", "frog"}
    assert {part["kind"] for part in manifest["parts"]} == kinds
    for part in manifest["parts"]:
        assert trimesh.load_mesh(tmp_path / part["file"]).is_volume
        assert len(part["placements"]) == part["quantity"]
        assert np.allclose(np.linalg.det(part["placements"]), 1)
    (log,) = (part for part in manifest["parts"] if part["name"] == "log")
    spots = {tuple(np.array(each)[:3, 3]) for each in log["placements"]}
    assert spots == {(x, y, 0.8) for x in (62.5, 187.5) for y in (62.5, 187.5)}
    pixels = np.array(Image.open(tmp_path / "preview.png").convert("RGB"), dtype=int).reshape(-1, 3)
    red, green, blue = pixels.T
    assert (blue > red + 100).mean() > 0.1 and (green > np.maximum(red, blue) + 30).mean() > 0.05
    assert len(set_up_meshes(STOCK, TABLE)) == sum(part["quantity"] for part in manifest["parts"])


def test_some_kinds_can_be_written_alone(tmp_path):
    kit_of("hoppy-trails")
    written = write_print(STOCK, TABLE, tmp_path, parts={"log", "stork"})
    assert [part["name"] for part in written.manifest["parts"]] == ["log"]
    assert [path.name for path in tmp_path.glob("stl/*")] == ["log.stl"]
    with pytest.raises(InputError, match="this kit has no stork"):
        write_print(STOCK, TABLE, tmp_path, parts={"stork"})


@pytest.mark.parametrize("name", ["tile-turn", "pointer", "frog-1", "tray-supply", "grid-a", "border-4", "log"])
def test_a_step_file_is_the_same_valid_solid_as_its_stl(name, tmp_path):
    import cadquery as cq

    mesh = kit_of("hoppy-trails")[name].mesh
    (tmp_path / "part.step").write_bytes(step_of(*planned(name)))
    (solid,) = cq.importers.importStep(str(tmp_path / "part.step")).solids().vals()
    assert solid.isValid()
    assert solid.Volume() == pytest.approx(mesh.volume, rel=0.015)


@pytest.mark.parametrize("name", ["frog-1", "grid-a", "border-4"])
def test_an_engraved_solid_is_sound_before_a_step_reader_heals_it(name):
    from boardgen.media.printing.solids.export import model

    assert model(planned(name)[0].recipe).isValid()


def test_a_picture_is_sunk_into_every_face_that_it_lies_on():
    from boardgen.media.printing.solids.export import model

    rims = shapely.box(0, 0, 30, 10) - shapely.box(1, 1, 14, 9) - shapely.box(16, 1, 29, 9)
    wells = Slab(shapely.box(0, 0, 30, 10), 3, (Level(rims, 4),))
    engraved = model(dataclasses.replace(wells, pictures=shapely.box(4, 3, 8, 7) | shapely.box(20, 3, 24, 7)))
    assert engraved.isValid()
    assert model(wells).Volume() - engraved.Volume() == pytest.approx(2 * 16 * 0.6, rel=0.02)


def test_a_picture_underneath_keeps_clear_of_a_notch():
    from boardgen.media.printing.solids.export import model

    notch = Ridge((10, 0, Direction.SOUTH), 4, 0, shapely.box(-5, -1, 1, 1))
    plain = Slab(shapely.box(0, 0, 20, 20), 3, grooves=(notch,))
    engraved = model(dataclasses.replace(plain, underside=shapely.box(2, 2, 18, 10)))
    assert engraved.isValid()
    assert 0.4 * 100 < model(plain).Volume() - engraved.Volume() < 0.4 * (16 * 8 - 4 * 3)


def test_a_script_with_no_main_guard_gets_the_same_bytes_from_fresh_workers(tmp_path, monkeypatch):
    names = ("frog-2", "log", "tile-any", "pointer")
    parts = planned(*names)
    expected = {
        part.name: hashlib.sha256(files.stl + step_of(part)).hexdigest()
        for part, files in zip(parts, stages(parts)[0], strict=True)
    }
    (tmp_path / "script.py").write_text(SCRIPT)
    monkeypatch.setenv("BOARDGEN_CACHE", str(tmp_path))
    run = subprocess.run([sys.executable, tmp_path / "script.py", *names], capture_output=True, text=True, check=True)
    assert json.loads(run.stdout.replace("'", '"')) == expected
    assert run.stderr == ""


def test_a_cached_part_is_reused_unless_it_is_damaged(cache_folder):
    parts = planned("tile-any")
    files, _ = stages(parts)
    assert stages(parts) == (files, False)
    (entry,) = cached_parts()
    cache_store()[entry] = cache_store()[entry][:-1]
    assert stages(parts) == (files, True)
    assert stages(parts) == (files, False)


def test_builds_on_several_threads_share_one_cache(cache_folder):
    parts = planned("tile-any", "tile-turn", "flower")
    with ThreadPoolExecutor(3) as threads:
        results = list(threads.map(lambda workers: stages(parts, workers)[0], (1, 1, 2)))
    assert results[0] == results[1] == results[2]
    assert len(cached_parts()) == 3


def test_what_is_started_before_the_playtest_is_all_that_the_kit_needs_but_its_supply_tray():
    early = [part.recipe for part in early_parts(STOCK)]
    plan = plan_kit(TABLE, STOCK.grid, STOCK.printer, STOCK.kit)
    assert [part.name for part in (*plan.parts, *plan.trial) if part.recipe not in early] == ["tray-supply"]
    assert early_parts(layout("game: hoppy-trails\ngrid: {pocket: 14}")) == []


def test_without_libgl_the_error_names_the_package(fake_kernel):
    fake_kernel("raise ImportError('libGL.so.1: cannot open shared object file: No such file or directory')")
    with pytest.raises(MachineError, match=r"(?s)apt install libgl1.*--only paper,lego"):
        make_files(planned("log"), workers=2)


def test_a_worker_that_dies_names_its_part(fake_kernel):
    fake_kernel("import os; os._exit(139)")
    with pytest.raises(MachineError, match=r"(?s)part log .*139.*grid.pitch 25"):
        make_files(planned("log"), workers=2)


def test_a_worker_that_cannot_start_is_a_machine_error(cache_folder, monkeypatch):
    with Pool() as pool:  # so that only the worker is left to start
        pool.submit(int).result()
    monkeypatch.setattr(sys, "executable", str(cache_folder / "no-python"))
    with pytest.raises(MachineError, match="worker process"):
        make_files(planned("log"), workers=2)


def test_cancelling_leaves_no_worker_running(fake_kernel):
    def workers():
        return {child for child in psutil.Process().children() if "--process-name" in child.cmdline()}

    def cancel_once_they_run(*_):
        if len(workers() - before) == 2:
            raise KeyboardInterrupt

    fake_kernel("import time; time.sleep(600)")
    before = workers()
    with pytest.raises(KeyboardInterrupt):
        make_files(planned("log", "flower"), 2, cancel_once_they_run)
    assert workers() <= before


@pytest.mark.parametrize(
    ("recipe", "words"),
    [
        (Slab(shapely.box(0, 0, 9, 9) | shapely.box(20, 0, 29, 9), 4), "could not be modelled"),
        (Slab(shapely.box(0, 0, 9, 9), 2, (Level(shapely.box(1, 1, 8, 1.5), 5),)), "failed inspection: it is thinner"),
    ],
)
def test_a_part_that_cannot_be_made_soundly_is_named_with_the_settings_and_never_cached(cache_folder, recipe, words):
    broken = dataclasses.replace(planned("tile-any")[0], recipe=recipe)
    with pytest.raises(MachineError, match=rf"(?s)part tile-any .*{words}.*grid.pitch 25, grid.pocket 22.4"):
        stages([broken])
    assert cached_parts() == []


def test_every_build_inspects_the_parts_for_the_bed_and_for_clashes():
    (module,) = planned("grid-a")
    (files,), _ = stages([module])
    with pytest.raises(MachineError, match="does not fit the printer"):
        inspected(layout("game: hoppy-trails\nprinter: {bed: 100x100}"), {module: files})
    with pytest.raises(MachineError, match="grid-a and grid-a overlap"):
        inspected(STOCK, {dataclasses.replace(module, placements=module.placements * 2): files})
