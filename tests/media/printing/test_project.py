"""`project.3mf`, read as Bambu Studio's source reads it."""

import json
import math
import zipfile
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest

from boardgen.media.printing.part import PartKind
from tests.media.printing.plates.made_up import GREEN, guide_text, kit, metadata, part, read, write


@pytest.fixture(scope="module", params=["single", "swap", "multi"])
def built(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    manifest = write(folder, f"{{colours: {request.param}}}").manifest
    return folder / manifest["project"], manifest["plates"]


def member(path, name):
    return zipfile.ZipFile(path).read(f"Metadata/{name}")


def values(element):
    return {each.get("key"): each.get("value") for each in element.findall("metadata")}


def test_each_copy_lies_on_its_plate_as_in_the_plates_own_file_and_in_its_colour(built):
    path, plates = built
    colours = json.loads(member(path, "project_settings.config"))["filament_colour"]
    copies = {own["id"]: (own["name"], bodies) for own, bodies in read(path)}
    listed = ElementTree.fromstring(member(path, "model_settings.config")).findall("plate")
    assert [int(values(each)["plater_id"]) for each in listed] == [plate["number"] for plate in plates]
    columns = math.ceil(math.sqrt(len(plates)))
    for index, (element, plate) in enumerate(zip(listed, plates, strict=True)):
        origin = np.array([index % columns, -(index // columns), 0]) * 1.2 * 256
        here = [copies.pop(values(each)["object_id"]) for each in element.findall("model_instance")]
        assert Counter(name.split()[0] for name, _ in here) == plate["parts"]
        for (_, bodies), (_, alone) in zip(here, read(path.parents[1] / plate["files"]["bambu"]), strict=True):
            for (body, filament), (same, slot) in zip(bodies, alone, strict=True):
                assert body.bounds - origin == pytest.approx(same.bounds, abs=1e-3)
                assert colours[filament - 1] == plate["colours"][slot - 1]
    assert not copies


def test_each_swap_is_a_pause_before_its_layer(built):
    path, plates = built
    swaps = {plate["number"]: plate["swap_layer"] for plate in plates if plate["swap_layer"]}
    found = {}
    if "Metadata/custom_gcode_per_layer.xml" in zipfile.ZipFile(path).namelist():
        for plate in ElementTree.fromstring(member(path, "custom_gcode_per_layer.xml")):
            (layer,) = plate.findall("layer")
            assert set(layer.attrib) == {"top_z", "type", "extruder", "color", "extra"}  # it throws if one is missing
            assert layer.get("type") == "1"
            layers = float(layer.get("top_z")) / 0.2
            # Bambu Studio takes the first layer to reach it, and OrcaSlicer the nearest.
            [number] = {rule(layers + error) for rule in (math.ceil, round) for error in (-0.2, 0.2)}
            found[int(plate.find("plate_info").get("id"))] = number
    assert found == swaps


def test_the_settings_name_presets_and_have_the_lengths_that_the_reader_demands(built):
    path, plates = built
    settings = json.loads(member(path, "project_settings.config"))
    assert metadata(path)["Application"].startswith("BambuStudio-")
    assert all(
        isinstance(each, str) for value in settings.values() for each in (value if isinstance(value, list) else [value])
    )
    assert settings["printer_settings_id"] == "Bambu Lab A1 0.4 nozzle"
    count = len({colour for plate in plates for colour in plate["colours"]})
    lengths = {key: count for key in settings if key.startswith("filament_")} | {
        "inherits_group": count + 2,
        "different_settings_to_system": count + 2,
        "flush_volumes_matrix": count**2,
        "flush_volumes_vector": 2 * count,
        "wipe_tower_x": len(plates),
        "wipe_tower_y": len(plates),
    }
    assert {key: len(settings[key]) for key in lengths} == lengths
    # Any other key would be put back to the preset's value.
    own = settings["different_settings_to_system"][0].split(";")
    assert {"layer_height", "initial_layer_print_height", "brim_type"} <= set(own) <= set(settings)
    for plate, x, y in zip(plates, settings["wipe_tower_x"], settings["wipe_tower_y"], strict=True):
        if tower := plate["tower"]:
            assert tower[0] < float(x) < tower[2] - 35
            assert tower[1] < float(y) < tower[3] - 35
    assert "has not been opened in it" in guide_text(path.parents[1])


@pytest.mark.parametrize("printer", ["prusa-mk4", "bambu-a2l", "{nozzle: 0.6}", "{bed: 300x300}", "{height: 300}"])
def test_there_is_none_for_presets_that_are_not_confirmed(printer, tmp_path):
    assert write(tmp_path, printer, kit()[3:4]).manifest["project"] is None
    assert not (tmp_path / "plates/project.3mf").exists()
    assert "project.3mf" not in guide_text(tmp_path)


def test_there_is_none_for_more_plates_than_a_project_holds(tmp_path):
    assert (
        write(tmp_path, "bambu-a1", [part("slab", PartKind.GRID, (200, 200, 1), (GREEN,), 37)]).manifest["project"]
        is None
    )
