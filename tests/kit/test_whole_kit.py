"""Real kits, built by the real command."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import trimesh

import boardgen
from boardgen.media.render.pdf import page_texts
from boardgen.runtime.cache import open_store
from boardgen.runtime.resources import bundled, cache_dir
from tests.support import CASES, cache_store, hashes

pytestmark = pytest.mark.cad

KIT_FILES = {
    *(
        "manifest.json",
        "preview.png",
        "rules.pdf",
        "setup.svg",
        "setup.png",
        "playtest.pdf",
        "board.pdf",
        "printing.pdf",
        "listing.md",
        "source/config.yaml",
    ),
    *("lego/board.ldr", "lego/bricklink.xml", "lego/rebrickable.csv", "lego/instructions.pdf", "lego/rules.pdf"),
}
TINY = (
    CASES["markup"].replace("D1, home: D10", "A1, home: B4").replace("G10, home: G1", "D4, home: C1")
    + "board: {size: 4x4}\nrules: {max_turns: 1}  # for a quick playtest\n"
)
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


def start(*arguments, env=None, **options):
    command = [sys.executable, "-m", "boardgen", "build", *map(str, arguments), "--force"]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=os.environ | (env or {}), **options
    )


def finish(process):
    _, errors = process.communicate()
    assert "Traceback" not in errors
    return process.returncode, errors


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """A config full of markup, and its kit."""
    folder = tmp_path_factory.mktemp("mon étang")
    (folder / "tiny.yaml").write_text(TINY)
    assert finish(start("tiny.yaml", cwd=folder))[0] == 0
    return folder / "tiny.yaml", folder / "output" / "tiny"


@pytest.fixture
def old_kit(tiny, tmp_path):
    return shutil.copytree(tiny[1], tmp_path / "kit")


@pytest.mark.parametrize("game", ["hoppy-trails", "frog-rush"])
def test_a_stock_kit_is_whole(game, built_kit):
    kit = built_kit(game)
    manifest = json.loads((kit / "manifest.json").read_text(encoding="utf-8"))
    found = hashes(kit)
    assert set(found) >= KIT_FILES
    assert manifest["files"] == {name: digest for name, digest in found.items() if name != "manifest.json"}
    assert manifest["bed"] == [256, 256]
    for part in manifest["parts"]:
        mesh = trimesh.load(kit / part["file"])
        assert mesh.is_volume
        assert mesh.bounds[0, 2] == pytest.approx(0, abs=1e-4)
        assert all(mesh.extents[:2] <= 256)
        assert len(part["placements"]) <= part["quantity"]
        assert all(np.shape(matrix) == (4, 4) for matrix in part["placements"])


def test_markup_stays_text_and_no_file_leaves_the_kit(tiny):
    config, kit = tiny
    assert {name for name in hashes(config.parent) if not name.startswith("output/tiny/")} == {"tiny.yaml"}
    for path in kit.rglob("*.pdf"):
        assert "Salt & <b>Pepper</b> {{ 7*7 }}" in " ".join(" ".join(page_texts(path.read_bytes())).split()), path.name


def test_a_damaged_cache_one_worker_and_a_read_only_install_give_the_same_bytes(tiny, tmp_path):
    config, kit = tiny
    cache = tmp_path / "cache"
    damaged = open_store(cache / "store")
    for name in cache_store():
        damaged[name] = b"\x80\x04 not what was written"
    install = shutil.copytree(Path(boardgen.__file__).parent, tmp_path / "site" / "boardgen")
    for name in ("templates", "configs"):
        shutil.copytree(bundled(name), install / "data" / name, dirs_exist_ok=True)
    before = hashes(install)
    # Root may write anywhere, so the home lies under a file, and the install is checked for changes afterwards.
    home = str(config / "home")
    env = {"BOARDGEN_CACHE": str(cache), "HOME": home, "XDG_CACHE_HOME": home, "XDG_CONFIG_HOME": home}
    env |= {"PYTHONHASHSEED": "7", "PYTHONDONTWRITEBYTECODE": "1"}
    status, errors = finish(start(config, "-o", tmp_path / "kit", "--workers", 1, env=env, cwd=install.parent))
    assert status == 0, errors
    assert "Compiling" in errors
    assert hashes(tmp_path / "kit") == hashes(kit)
    assert hashes(install) == before


def test_with_no_writable_cache_a_temporary_one_serves(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("BOARDGEN_CACHE", str(tmp_path / "file" / "cache"))
    (cache_dir("parts") / "entry").write_text("kept")
    assert (cache_dir("parts") / "entry").read_text() == "kept"


def test_two_builds_into_one_folder_at_once(tiny, tmp_path):
    config, kit = tiny
    rivals = [start(config, "-o", tmp_path, "--only", only) for only in ("print,lego", "paper")]
    assert [finish(rival)[0] for rival in rivals] == [0, 0]
    assert hashes(tmp_path) == hashes(kit)


@posix_only
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 130), ("SIGKILL", -9)])
def test_a_build_stopped_in_the_middle_leaves_the_previous_kit(tiny, old_kit, name, status):
    config, kit = tiny
    build = start(config, "-o", old_kit, "--seed", 1, "--only", "paper,lego")
    assert any("Writing the sheets" in line for line in build.stderr)
    build.send_signal(getattr(signal, name))
    assert finish(build)[0] == status
    assert {name: digest for name, digest in hashes(old_kit).items() if not name.startswith(".")} == hashes(kit)
    boardgen.build(config, old_kit, only="paper", force=True)
    assert hashes(old_kit) == hashes(kit)


@posix_only
def test_a_full_disk_exits_3_and_leaves_the_previous_kit(tiny, old_kit):
    import resource

    def no_large_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    config, kit = tiny
    status, errors = finish(start(config, "-o", old_kit, "--seed", 1, "--only", "paper", preexec_fn=no_large_files))
    assert status == 3
    assert "cannot write here" in errors
    assert hashes(old_kit) == hashes(kit)
