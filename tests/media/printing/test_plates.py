"""Plates of simple made-up parts. `test_real_slicer.py` has the stock kits."""

import io
import json
import re
import zipfile
from collections import Counter

import numpy as np
import pytest

from boardgen.cli.app import run
from boardgen.media.printing.part import PartKind
from boardgen.media.printing.plates.grouping import plan_plates
from tests.media.printing.plates.made_up import (
    GREEN,
    RED,
    TITLE,
    WHITE,
    config,
    guide_text,
    kit,
    metadata,
    part,
    read,
    write,
)


@pytest.fixture(scope="module", params=["single", "swap", "multi"])
def built(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    return request.param, folder, write(folder, f"{{colours: {request.param}}}").manifest["plates"]


@pytest.mark.parametrize("flavour", ["bambu", "prusa"])
def test_every_copy_is_there_once_whole_and_in_its_colours(built, flavour):
    mode, folder, plates = built
    assert sorted((folder / "plates" / flavour).iterdir()) == [folder / plate["files"][flavour] for plate in plates]
    parts, found = {each.name: each for each in kit()}, Counter()
    for plate in plates:
        boxes = []
        for settings, bodies in read(folder / plate["files"][flavour]):
            original = parts[settings["name"].split()[0]]
            found[original.name] += 1
            assert all(body.is_volume for body, _ in bodies)
            assert sum(body.volume for body, _ in bodies) == pytest.approx(original.mesh.volume, rel=1e-5)
            assert bodies[0][0].bounds[0, 2] == 0
            boxes.append(bodies[0][0].bounds[:, :2])
            colours = [plate["colours"][extruder - 1] for _, extruder in bodies]
            if mode == "multi":
                assert colours == [colour.hex for colour in original.colours]
            else:
                assert [extruder for _, extruder in bodies] == [1]
            infill = settings.get({"bambu": "sparse_infill_density", "prusa": "fill_density"}[flavour])
            assert infill == ("100%" if original.solid_infill else "15%")
            assert settings["layer_height"] == "0.2"
        boxes += [np.reshape(plate["tower"], (2, 2))] if plate["tower"] else []
        low, high = np.array(boxes)[:, 0], np.array(boxes)[:, 1]
        assert 5 <= low.min() < high.max() <= 251
        assert ((low[:, None] < high) & (low < high[:, None])).all(axis=2).sum() == len(boxes)  # each meets only itself
    assert found == {name: each.quantity for name, each in parts.items()}


def test_parts_are_grouped_by_filament(built):
    mode, _, plates = built
    groups = [(sorted(plate["parts"]), plate["swap_layer"], bool(plate["tower"])) for plate in plates]
    expected = {
        "single": [
            (["frog-1", "trail"], None, False), (["die", "leap"], None, False), (["module"], None, False),
            (["log"], None, False), (["marker"], None, False),
        ],
        "swap": [
            (["marker", "trail"], 17, False), (["leap"], 17, False), (["module"], None, False),
            (["log"], 61, False), (["frog-1"], None, False), (["die"], None, False),
        ],
    }  # fmt: skip
    if mode in expected:
        assert sorted(groups) == sorted(expected[mode])
    else:
        assert len(plates) < len(expected["swap"])
        assert ["leap", "marker", "trail"] in [names for names, _, _ in groups]
        assert all(len(plate["colours"]) <= 4 for plate in plates)
        assert all(bool(plate["tower"]) == (len(plate["colours"]) > 1) for plate in plates)
        assert not any({"frog-1", "die"} <= set(plate["parts"]) for plate in plates)  # 90 tool changes


def test_a_plate_is_not_saved_at_the_price_of_a_swap():
    def swaps(tiles):
        slabs = part("module", PartKind.GRID, (170, 240, 2), (WHITE,), 2)
        parts = [slabs, part("trail", PartKind.TILE, (22, 22, 4), (WHITE, GREEN), tiles)]
        return [bool(plate.swap) for plate in plan_plates(parts, config("bambu-a1").printer)]

    assert sorted(swaps(10)) == [False, True]
    assert swaps(50) == [False, False, True]


def test_an_engraving_shows_the_lower_colour(tmp_path):
    (plate,) = write(tmp_path, "{colours: multi}", kit()[1:2]).manifest["plates"]
    _, ((lower, _), (upper, _)) = next(read(tmp_path / plate["files"]["bambu"]))
    assert (lower.bounds[1, 2], upper.bounds[0, 2]) == (3.2, 3.2)
    assert upper.area == pytest.approx(2 * (22**2 - 6**2) + 4 * (22 + 6) * 0.8, rel=1e-4)


def test_the_guide_agrees_with_the_plates(built):
    mode, folder, plates = built
    text = guide_text(folder)
    assert f"Printing {TITLE}" in text
    assert "30 × <i>trail" in text
    assert "100% infill for the die" in text
    assert re.search(r"What goes where.*(G1 plate \d ?){3}", text)
    total = int(re.search(r"Total (\d+) g", text)[1])
    assert total == pytest.approx(sum(plate["grams"] for plate in plates), abs=1)
    for plate in plates:
        name = plate["files"]["prusa"].rpartition("/")[2]
        assert name in text.replace(" ", "")
        assert (f"swap-at-layer-{plate['swap_layer']}" in name) == bool(plate["swap_layer"])
    assert ("Swap at layer 17 (3.4 mm) to Green" in text) == (mode == "swap")


def test_a_prusa_file_counts_as_a_project_but_holds_no_setting(built):
    _, folder, plates = built
    for plate in plates:
        lines = (
            zipfile.ZipFile(folder / plate["files"]["prusa"]).read("Metadata/Slic3r_PE.config").decode().splitlines()
        )
        assert lines
        assert all(line.startswith(";") and "=" not in line for line in lines)


def test_every_file_carries_the_makers_words_as_text(tmp_path):
    author, licence = "Ann <ann@example.org> & Bo", 'CC "BY" ]]> 4.0'
    write(tmp_path, "bambu-a1", kit()[1:2], f"kit: {{author: '{author}', license: '{licence}'}}", trial=kit()[3:4])
    files = list(tmp_path.rglob("*.3mf"))
    assert len(files) == 5
    for path in files:
        found = metadata(path)
        assert (found["Title"], found["Designer"], found["LicenseTerms"]) == (TITLE, author, licence)


def test_a_part_that_needs_supports_has_a_plate_to_itself(tmp_path):
    figures = [part(f"frog-{n}", PartKind.FROG, (12, 12, 18), (GREEN,), needs_supports=n == 1) for n in (1, 2, 3)]
    written = write(tmp_path, "bambu-a1", figures)
    alone, others = written.manifest["plates"]
    assert (alone["parts"], alone["supports"], others["supports"]) == ({"frog-1": 1}, True, False)
    assert written.warnings == ["<i>frog-1 needs supports, so it has plate 1 to itself."]
    assert guide_text(tmp_path).count("Print this plate with supports.") == 1
    for flavour, key in (("bambu", "enable_support"), ("prusa", "support_material")):
        assert [own.get(key) for plate in (alone, others) for own, _ in read(tmp_path / plate["files"][flavour])] == [
            "1",
            None,
            None,
        ]


def test_no_part_lies_on_the_purge_line():
    for plate in plan_plates([part("trail", PartKind.TILE, (22, 22, 4), (GREEN,), 130)], config("bambu-p1s").printer):
        assert min(copy.spot.placed(copy.survey.outline).bounds[1] for copy in plate.copies) > 11.2


def test_the_swap_layer_follows_the_layer_height():
    (plate,) = plan_plates(kit()[1:2], config("{layer: 0.16}").printer)
    assert (plate.swap.layer, plate.swap.height) == (21, 3.36)


def test_a_part_too_large_for_a_tower_is_swapped_by_hand_with_a_warning(tmp_path):
    parts = [part("pad", PartKind.SPINNER, (160, 160, 4), (WHITE, GREEN)), kit()[1]]
    written = write(tmp_path, "{preset: bambu-a1-mini, colours: multi}", parts)
    assert [(plate["swap_layer"], bool(plate["tower"])) for plate in written.manifest["plates"]] == [
        (None, True),
        (17, False),
    ]
    assert written.warnings == [
        "Plate 2 has no room for a purge tower of 60×60 mm, so its filament is swapped by hand at layer 17."
    ]


def test_solid_infill_is_weighed_as_solid():
    sparse, solid = (part("die", PartKind.DIE, (20, 20, 20), (RED,), solid_infill=flag) for flag in (False, True))
    grams = [plan_plates([each], config("bambu-a1").printer)[0].grams[RED] for each in (sparse, solid)]
    assert grams[1] == pytest.approx(8 * 1.24)
    assert grams[0] < grams[1] / 2


def test_no_parts_give_no_plates(tmp_path):
    assert write(tmp_path, "bambu-a1", [part("log", PartKind.LOG, (9, 9, 9), (RED,), 0)]).manifest["plates"] == []


def test_the_same_parts_give_the_same_bytes(tmp_path):
    def files(name, parts=None):
        (folder := tmp_path / name).mkdir()
        write(folder, "{colours: multi}", parts or kit()[1:3])
        return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}

    fresh = files("fresh")
    assert files("again") == fresh
    changed = files("changed", [part("trail", PartKind.TILE, (21.9, 22, 4), (WHITE, GREEN), 30), kit()[2]])
    name = next(name for name in fresh if name.suffix == ".3mf")
    assert b'x="21.90000"' in zipfile.ZipFile(io.BytesIO(changed[name])).read("3D/3dmodel.model")


def test_the_printers_command_lists_presets_that_a_config_accepts(capsys):
    assert run(["printers", "--json"]) == 0
    presets = json.loads(capsys.readouterr().out)
    assert {"bambu-p2s", "prusa-core-one", "ender-3-v2", "flashforge-ad5m"} < {each["name"] for each in presets}
    assert all(config(each["label"]).printer.preset == each["name"] for each in presets)
    assert all(list(config(each["name"]).printer.bed) == each["bed"] for each in presets)
    assert run(["printers"]) == 0
    assert re.search(r"bambu-p1s +Bambu Lab P1S +256×256 +250 +18×28", capsys.readouterr().out)
