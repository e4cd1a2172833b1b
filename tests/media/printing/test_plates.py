"""Plates of simple made-up parts. `test_real_slicer.py` has the stock kits."""

import io
import json
import re
import zipfile
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest
import trimesh
from manifold3d import Manifold
from trimesh.transformations import translation_matrix

from boardgen.cli.app import run
from boardgen.core.colours import Colour
from boardgen.games.loading import game_of
from boardgen.media.printing.part import Part, PartKind
from boardgen.media.printing.plates import grouping, products
from boardgen.media.printing.plates.grouping import plan_plates
from boardgen.media.printing.plates.memo import MEMO
from boardgen.media.printing.plates.writer import write_plates
from boardgen.media.render.pdf import page_texts
from boardgen.runtime import cache as memo
from tests.support import layout

WHITE, GREEN, RED, BLUE, PINK, BROWN = map(Colour.parse, ["White", "Green", "Red", "Blue", "Pink", "#804020"])
TITLE = "Salt & <b>Pepper</b> {{ 7*7 }}"


def part(name, kind, size, colours, quantity=1, swap=3.2, **more):
    solid = Manifold.cube(size)
    if len(colours) == 2:
        solid -= Manifold.cube((6, 6, size[2])).translate((4, 4, swap))
    mesh = solid.to_mesh()
    mesh = trimesh.Trimesh(mesh.vert_properties, mesh.tri_verts)
    return Part(name, kind, f"<i>{name}", quantity, colours, swap if len(colours) == 2 else None, mesh=mesh, **more)


def kit():
    places = tuple(translation_matrix((120 * n, 0, 0)) for n in range(3))
    return [
        part("module", PartKind.GRID, (120, 120, 4), (BLUE,), 3, label="G1", placements=places),
        part("trail", PartKind.TILE, (22, 22, 4), (WHITE, GREEN), 30),
        part("leap", PartKind.TILE, (22, 22, 4), (WHITE, RED), 5),
        part("marker", PartKind.FLOWER, (16, 16, 3.2), (WHITE,), 4),
        part("log", PartKind.LOG, (22, 20, 12.8), (BROWN, PINK), 2, swap=12),
        part("frog-1", PartKind.FROG, (12, 12, 18), (GREEN,)),
        part("die", PartKind.DIE, (20, 20, 20), (RED,), solid_infill=True),
    ]


def config(printer):
    return layout(f'game: hoppy-trails\ntitle: "{TITLE}"\nprinter: {printer}')


def write(folder, printer, parts=None):
    chosen = config(printer)
    return write_plates(chosen, game_of(chosen).table(chosen), parts or kit(), folder)


@pytest.fixture(scope="module", params=["single", "swap", "multi"])
def built(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    return request.param, folder, write(folder, f"{{colours: {request.param}}}").manifest["plates"]


def read(path):
    """Each built copy as its settings and its bodies in place, as the slicer of its flavour finds them."""
    package = zipfile.ZipFile(path)
    model = ElementTree.fromstring(package.read("3D/3dmodel.model"))
    side_file = next(name for name in package.namelist() if name.endswith(".config"))
    configs = {each.get("id"): each for each in ElementTree.fromstring(package.read(side_file))}
    objects = {each.get("id"): each for each in model.findall(".//{*}object")}

    def settings(element):
        return {each.get("key"): each.get("value") for each in element.findall("metadata")}

    def mesh(number, faces=slice(None)):
        vertices = [[float(each.get(axis)) for axis in "xyz"] for each in objects[number].findall(".//{*}vertex")]
        corners = [[int(each.get(f"v{n}")) for n in "123"] for each in objects[number].findall(".//{*}triangle")]
        return trimesh.Trimesh(vertices, corners[faces], process=False).submesh([range(len(corners[faces]))])[0]

    for item in model.findall(".//{*}item"):
        number, matrix = item.get("objectid"), np.eye(4)
        matrix[:3] = np.array(item.get("transform").split(), float).reshape(4, 3).T
        bodies = [
            (mesh(number, slice(int(each.get("firstid")), int(each.get("lastid")) + 1)), settings(each))
            for each in configs[number].findall("volume")
        ] + [
            (mesh(each.get("objectid")), settings(configs[number].find(f"part[@id='{each.get('objectid')}']")))
            for each in objects[number].findall(".//{*}component")
        ]
        yield settings(configs[number]), [(body.apply_transform(matrix), int(own["extruder"])) for body, own in bodies]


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
        assert all(len(plate["colours"]) <= 4 for plate in plates)
        assert all(bool(plate["tower"]) == (len(plate["colours"]) > 1) for plate in plates)
        assert not any({"frog-1", "die"} <= set(plate["parts"]) for plate in plates)  # 90 tool changes


def test_an_engraving_shows_the_lower_colour(tmp_path):
    (plate,) = write(tmp_path, "{colours: multi}", kit()[1:2]).manifest["plates"]
    _, ((lower, _), (upper, _)) = next(read(tmp_path / plate["files"]["bambu"]))
    assert (lower.bounds[1, 2], upper.bounds[0, 2]) == (3.2, 3.2)
    assert upper.area == pytest.approx(2 * (22**2 - 6**2) + 4 * (22 + 6) * 0.8, rel=1e-4)


def test_the_guide_agrees_with_the_plates(built):
    mode, folder, plates = built
    text = " ".join(page_texts(folder / "printing.pdf"))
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


def test_the_swap_layer_follows_the_layer_height():
    (plate,) = plan_plates(kit()[1:2], config("{layer: 0.16}").printer)
    assert (plate.swap.layer, plate.swap.height) == (21, 3.36)


def test_a_part_too_large_for_a_tower_is_swapped_by_hand_with_a_warning(tmp_path):
    parts = [part("pad", PartKind.SPINNER, (160, 160, 4), (WHITE, GREEN)), kit()[1]]
    written = write(tmp_path, "{preset: bambu-a1-mini, colours: multi}", parts)
    assert [(plate["swap_layer"], bool(plate["tower"])) for plate in written.manifest["plates"]] == [
        (17, False),
        (None, True),
    ]
    assert written.warnings == [
        "Plate 1 has no room for a purge tower of 60×60 mm, so its filament is swapped by hand at layer 17."
    ]


def test_solid_infill_is_weighed_as_solid():
    sparse, solid = (part("die", PartKind.DIE, (20, 20, 20), (RED,), solid_infill=flag) for flag in (False, True))
    grams = [plan_plates([each], config("bambu-a1").printer)[0].grams[RED] for each in (sparse, solid)]
    assert grams[1] == pytest.approx(8 * 1.24)
    assert grams[0] < grams[1] / 2


def test_no_parts_give_no_plates(tmp_path):
    assert write(tmp_path, "bambu-a1", [part("log", PartKind.LOG, (9, 9, 9), (RED,), 0)]).manifest == {"plates": []}


def test_the_same_bytes_fresh_cached_and_after_damage(tmp_path, monkeypatch):
    cache = tmp_path / "cache"
    cache.mkdir()
    monkeypatch.setattr(memo, "cache_dir", lambda _: cache)

    def files(name, parts=None):
        (folder := tmp_path / name).mkdir()
        write(folder, "{colours: multi}", parts or kit()[1:3])
        return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}

    fresh = files("fresh")
    with monkeypatch.context() as patch:
        patch.delattr(products, "draw_plate")
        patch.delattr(grouping.Packer, "pack")
        assert files("cached") == fresh
    for path in cache.iterdir():
        path.write_bytes(path.read_bytes()[:-9] + bytes(9))
    assert files("damaged") == fresh
    changed = files("changed", [part("trail", PartKind.TILE, (21.9, 22, 4), (WHITE, GREEN), 30), kit()[2]])
    name = next(name for name in fresh if name.suffix == ".3mf")
    assert b'x="21.90000"' in zipfile.ZipFile(io.BytesIO(changed[name])).read("3D/3dmodel.model")
    monkeypatch.setattr(memo, "MAX_BYTES", 2000)
    MEMO.forget_oldest()
    assert sum(path.stat().st_size for path in cache.iterdir()) <= 2000


def test_the_printers_command_lists_presets_that_a_config_accepts(capsys):
    assert run(["printers", "--json"]) == 0
    presets = json.loads(capsys.readouterr().out)
    assert len(presets) == 7
    assert all(list(config(each["name"]).printer.bed) == each["bed"] for each in presets)
    assert run(["printers"]) == 0
    assert re.search(r"bambu-p1s +Bambu Lab P1S +256×256 +250 +18×28", capsys.readouterr().out)
