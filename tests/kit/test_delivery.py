"""Nothing is lost. The media here are stand-ins that write a few bytes, so that each failure can be staged."""

import contextlib
import errno
import json
import os
import subprocess
import sys
import threading
import typing
from pathlib import Path

import pytest

import boardgen
from boardgen.core.findings import Finding, Severity
from boardgen.kit import assembly, listing
from boardgen.kit.verdict import Verdict
from boardgen.media.output import Written
from tests.support import USAGE

FIRST = boardgen.loads("game: hoppy-trails\ntitle: first")
SECOND = boardgen.loads("game: hoppy-trails\ntitle: second")


def _write(folder, names, text):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def _print(spec, folder, progress):
    title = spec.layout.title
    kinds = sorted(spec.parts or ("tile", "frog"))
    parts = [
        {"name": f"{kind}-{title}", "kind": kind, "file": f"stl/{kind}-{title}.stl", "quantity": 1} for kind in kinds
    ]
    _write(folder, [part["file"] for part in parts], title)
    _write(folder, [] if spec.parts else ["preview.png"], title)
    _write(folder, ["printing.pdf", f"plates/{'-'.join(kinds)}.3mf"], f"{title} {kinds}")
    return Written({"parts": parts, "plates": kinds})


def _paper(spec, folder, progress):
    _write(folder, ["rules.pdf", f"{spec.layout.title}/only.txt"], spec.layout.title)
    return Written()


def _lego(spec, folder, progress):
    _write(folder, ["lego/board.ldr", "lego/preview.png"], f"lego {spec.layout.title}")
    return Written({"lego": {"bricks": 1}})


class StandInWriter(contextlib.ExitStack):
    writers: typing.ClassVar = {"print": _print, "paper": _paper, "lego": _lego}

    def __init__(self, media, workers):
        super().__init__()
        self.start_solids = lambda *_: None
        self.start_drafts = lambda spec, media: media

    def write(self, name, *arguments):
        return self.writers[name](*arguments)


def use_stand_ins(patch):
    patch.setattr(assembly, "MediaWriter", StandInWriter)
    patch.setattr(assembly, "check", lambda layout, seed, **_: Verdict(layout, seed, ()))
    patch.setattr(Verdict, "usage", USAGE)
    patch.setattr(listing, "listing", lambda spec, manifest: spec.layout.title.encode())


@pytest.fixture
def kit(tmp_path, monkeypatch):
    use_stand_ins(monkeypatch)
    return boardgen.build(FIRST, tmp_path / "my kit é").folder


def contents(folder):
    return {str(path.relative_to(folder)): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def fresh(layout, tmp_path):
    return contents(boardgen.build(layout, tmp_path / "fresh").folder)


def fail_on_rename(patch, number, failure):
    real, calls = os.replace, iter(range(1000))

    def replace(source, target):
        if next(calls) == number:
            failure()
        real(source, target)

    patch.setattr(os, "replace", replace)


def test_a_rebuild_removes_its_own_stale_files_and_keeps_the_makers(kit, tmp_path):
    _write(kit, ["notes.txt", "stl/mine.stl"], "mine")
    boardgen.build(SECOND, kit)
    assert contents(kit) == fresh(SECOND, tmp_path) | {"notes.txt": b"mine", str(Path("stl/mine.stl")): b"mine"}


def test_a_stale_file_that_the_maker_changed_is_left_and_named(kit):
    _write(kit, ["stl/frog-first.stl"], "my own frog")
    built = boardgen.build(SECOND, kit)
    assert (kit / "stl/frog-first.stl").read_text() == "my own frog"
    assert "stl/frog-first.stl" in built.warnings[0]


@pytest.mark.parametrize(
    "name", ["rules.pdf", "stl/tile-second.stl", "second", "second/only.txt/inside", "manifest.json"]
)
def test_a_makers_file_in_the_way_stops_the_build(kit, name):
    _write(kit, [name], "mine")
    before = contents(kit)
    with pytest.raises(boardgen.InputError, match="in the way"):
        boardgen.build(SECOND, kit)
    assert contents(kit) == before


def test_a_manifest_cannot_reach_outside_its_kit(kit):
    outside = kit.parent / "outside.txt"
    outside.write_bytes((kit / "rules.pdf").read_bytes())
    manifest = json.loads((kit / "manifest.json").read_text())
    manifest["files"]["../outside.txt"] = manifest["files"]["rules.pdf"]
    (kit / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(boardgen.InputError, match="damaged"):
        boardgen.build(SECOND, kit)
    assert outside.exists()


@pytest.mark.parametrize(
    ("raised", "seen"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "No space"), boardgen.MachineError)],
)
def test_a_failure_at_any_rename_leaves_the_previous_kit(kit, tmp_path, raised, seen):
    def failure():
        raise raised

    before = contents(kit)
    for number in range(100):
        with pytest.MonkeyPatch.context() as patch:
            fail_on_rename(patch, number, failure)
            try:
                boardgen.build(SECOND, kit)
                break
            except seen:
                assert contents(kit) == before
    assert number > 20
    assert contents(kit) == fresh(SECOND, tmp_path)


@pytest.mark.parametrize("number", [3, 12, 22, 28])
@pytest.mark.slow
def test_the_next_build_recovers_from_a_kill(kit, tmp_path, number):
    script = (
        "import os, sys, pytest, boardgen; from tests.kit.test_delivery import *\n"
        f"patch = pytest.MonkeyPatch(); use_stand_ins(patch); fail_on_rename(patch, {number}, lambda: os._exit(9))\n"
        "boardgen.build(SECOND, sys.argv[1])"
    )
    assert subprocess.run([sys.executable, "-c", script, kit], cwd=Path(__file__).parents[2]).returncode == 9
    boardgen.build(FIRST, kit)
    assert contents(kit) == fresh(FIRST, tmp_path)


def test_a_failed_first_build_leaves_no_folder(kit, tmp_path, monkeypatch):
    def broken(spec, folder, progress):
        raise boardgen.MachineError("CAD")

    monkeypatch.setitem(StandInWriter.writers, "lego", broken)
    with pytest.raises(boardgen.MachineError):
        boardgen.build(FIRST, tmp_path / "new" / "kit")
    assert not (tmp_path / "new").exists()


def test_a_second_build_into_one_folder_waits_its_turn(kit, tmp_path, monkeypatch):
    waiting = threading.Event()
    rival = threading.Thread(
        target=lambda: boardgen.build(SECOND, kit, progress=lambda stage, *_: "Waiting" in stage and waiting.set())
    )

    def slow(spec, folder, progress):
        if spec.layout == FIRST:
            rival.start()
            assert waiting.wait(60)
        return _lego(spec, folder, progress)

    monkeypatch.setitem(StandInWriter.writers, "lego", slow)
    boardgen.build(FIRST, kit)
    rival.join()
    assert contents(kit) == fresh(SECOND, tmp_path)


def test_only_keeps_the_other_files_of_the_same_config(kit):
    before = contents(kit)
    assert boardgen.build(FIRST, kit, only="paper").warnings == ()
    assert contents(kit) == before


@pytest.mark.parametrize(
    ("change", "asked", "needed"),
    [
        ("rules: {home_bonus: 4}", {"only": "paper"}, "--only paper,lego,"),
        ("board: {size: 6x6}", {"only": "paper"}, "--only print,paper,lego,"),
        ("grid: {clearance: 0.3}", {"parts": "tile"}, "--only print,paper and no --parts"),
    ],
)
def test_a_partial_build_stops_rather_than_leave_files_out_of_date(kit, change, asked, needed):
    before = contents(kit)
    with pytest.raises(boardgen.InputError, match=needed):
        boardgen.build(boardgen.loads(f"{FIRST.source.text}\n{change}"), kit, **asked)
    assert contents(kit) == before


@pytest.mark.parametrize(
    ("change", "only"),
    [("rules: {home_bonus: 4}", "paper,lego"), ("lego: frugal", "lego"), ("printer: prusa-mk4", "print,paper")],
)
def test_a_partial_build_keeps_what_the_change_did_not_touch(kit, tmp_path, change, only):
    changed = boardgen.loads(f"{FIRST.source.text}\n{change}")
    assert boardgen.build(changed, kit, only=only).manifest["parts"]
    assert contents(kit) == fresh(changed, tmp_path)


def test_a_kit_built_in_stages_equals_one_built_at_once(kit, tmp_path):
    for medium in ("lego", "paper", "print"):
        boardgen.build(FIRST, tmp_path / "staged", only=medium)
    assert contents(tmp_path / "staged") == contents(kit)


def test_a_reprint_has_its_own_plates_beside_the_full_set(kit):
    before = contents(kit)
    built = boardgen.build(FIRST, kit, parts="frogs")
    assert {"reprint/plates/frog.3mf", "reprint/printing.pdf", "plates/frog-tile.3mf"} <= set(built.files)
    assert all(contents(kit)[name] == held for name, held in before.items() if name != "manifest.json")
    assert [part["kind"] for part in built.manifest["parts"]] == ["frog", "tile"]
    boardgen.build(FIRST, kit)
    assert contents(kit) == before


@pytest.mark.parametrize(
    "options", [{"only": "pdf"}, {"only": ""}, {"parts": "toad"}, {"parts": "frog", "only": "lego"}]
)
def test_unknown_choices_are_bad_input(kit, options):
    with pytest.raises(boardgen.InputError):
        boardgen.build(FIRST, kit, **options)


def _finds(patch, code):
    finding = Finding(code, Severity.ERROR, "", "")
    patch.setattr(assembly, "check", lambda layout, seed, **_: Verdict(layout, seed, (finding,)))


def test_an_unplayable_layout_needs_force(kit, monkeypatch):
    _finds(monkeypatch, "no-route")
    before = contents(kit)
    with pytest.raises(boardgen.UnplayableError, match="--force"):
        boardgen.build(SECOND, kit)
    assert contents(kit) == before
    assert boardgen.build(SECOND, kit, force=True).manifest["verdict"] == "unplayable"


def test_unprintable_blocks_only_the_print_files(kit, tmp_path, monkeypatch):
    _finds(monkeypatch, "unprintable")
    before = contents(kit)
    with pytest.raises(boardgen.InputError, match="Mend what cannot be printed"):
        boardgen.build(SECOND, kit)
    assert contents(kit) == before
    built = boardgen.build(SECOND, tmp_path / "other")
    assert built.left_out == ("print",)
    assert set(built.manifest["media"]) == {"paper", "lego", "source"}
    with pytest.raises(boardgen.UnplayableError, match="cannot be printed"):
        boardgen.build(SECOND, kit, only="print", force=True)
