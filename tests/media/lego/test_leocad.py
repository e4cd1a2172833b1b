"""The LDraw library and LeoCAD, as outside readers. LDRAWDIR names the library."""

import os
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from benchmarks.tubs import seeded_tub
from boardgen.media.lego import exports
from boardgen.media.lego.catalogue import DIE, PARTS
from boardgen.media.lego.colours import COLOURS, OWNED_ONLY, WHITE
from boardgen.media.lego.inspection import solid_boxes
from boardgen.media.lego.instructions.photos import mesh
from boardgen.media.lego.model import Brick, Model, Pose, Step, Tub
from tests.media.lego.layouts import assembled
from tests.media.lego.ldraw_reader import geometry, parts_in
from tests.support import layout, need

pytestmark = pytest.mark.outside

STOCK = ["hoppy-trails", "frog-rush"]
OTHERS = ["game: hoppy-trails\nlego: frugal", "game: frog-rush\nlego: {style: frugal}"]


@pytest.fixture(scope="module")
def library():
    folder = Path(os.environ.get("LDRAWDIR", "missing"))
    need((folder / "parts").is_dir(), "the LDraw library (conda-forge's ldraw-parts), with LDRAWDIR set to it")
    return folder


def in_our_axes(points, placed):
    x, y, z, _ = (points @ placed.matrix.T).T
    return np.column_stack([x, z, -y])


def extent(points):
    return np.array([points.min(axis=0), points.max(axis=0)])


@pytest.mark.parametrize("part", PARTS, ids=lambda part: part.ldraw)
def test_a_turned_part_has_the_library_s_size_and_studs(library, part):
    brick = Brick(part, WHITE, Pose.at(3, 5, 2, turns=1))
    [placed] = parts_in(exports.ldraw(Model("one", "One", (Step((brick,)),))))
    corners, studs = (in_our_axes(points, placed) for points in geometry(library, placed.file))
    drawn = mesh(part).vertices @ np.array(brick.pose.rotation).T + brick.pose.position
    assert extent(drawn) == pytest.approx(extent(corners), abs=1.1)
    if part is not DIE:
        assert extent(solid_boxes([brick]).reshape(-1, 3)) == pytest.approx(extent(corners), abs=0.6)
    # A few parts draw their studs by hand, or use the same shape underneath.
    assert not len(studs) or {brick.pose.point(base) for base, _ in part.studs} <= set(map(tuple, studs.round()))


def test_colour_codes_are_the_library_s(library):
    lines = map(str.split, (library / "LDConfig.ldr").read_text(encoding="utf-8", errors="replace").splitlines())
    names = {int(words[4]): words[2] for words in lines if words[1:2] == ["!COLOUR"]}
    other_names = {"Dark Purple": "Medium Lilac", "Medium Nougat": "Medium Dark Flesh"}
    for colour in (*COLOURS, *OWNED_ONLY):
        assert names[colour.ldraw].replace("_", " ").replace("Grey", "Gray") in (
            colour.name,
            other_names.get(colour.name),
        )


@pytest.mark.parametrize("config", [*STOCK, *OTHERS, "game: frog-rush\nlego: {die: true, frogs: built}"])
def test_the_library_s_parts_land_where_ours_are(library, config):
    model = assembled(layout(config)).model
    for brick, placed in zip(model.bricks, parts_in(exports.ldraw(model)), strict=True):
        corners = extent(in_our_axes(geometry(library, placed.file)[0], placed))
        ours = extent(solid_boxes([brick]).reshape(-1, 3))
        assert corners == pytest.approx(ours, abs=5.1 if brick.part is DIE else 0.6), brick


@pytest.mark.parametrize(("config", "tub"), [*((each, None) for each in (*STOCK, OTHERS[0])), (OTHERS[1], 1)])
def test_leocad_finds_every_part_in_its_place_and_draws_them(library, config, tub, tmp_path):
    need(shutil.which("leocad") and shutil.which("xvfb-run"), "leocad and xvfb")
    model = assembled(layout(config), tub and Tub(seeded_tub(tub))).model
    (tmp_path / "board.ldr").write_bytes(exports.ldraw(model))
    # In a small picture, the studs' outlines hide the colours.
    for task in (["-dae", "board.dae"], ["-i", "board.png", "-w", "1600", "-h", "1200"]):
        command = ["xvfb-run", "-a", "leocad", "-l", library, *task, "board.ldr"]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=600)

    export = ElementTree.parse(tmp_path / "board.dae")
    # LeoCAD exits 0 with a part missing, and puts a box of eight corners in its place.
    shapes = {
        each.get("id"): int(each.find(".//{*}float_array").get("count")) for each in export.iterfind(".//{*}geometry")
    }
    assert min(shapes.values()) > 8 * 3
    found = [
        (
            node.find("{*}instance_geometry").get("url"),
            *map(round, map(float, node.findtext("{*}matrix").split()[3:12:4])),
        )
        for node in export.iterfind(".//{*}node")
    ]
    expected = [(f"#{each.part.ldraw}_dat", *each.pose.point((0, 0, each.part.ldraw_origin))) for each in model.bricks]
    assert sorted(found) == sorted(expected)
    red, green, blue, alpha = np.array(Image.open(tmp_path / "board.png").convert("RGBA"), int).reshape(-1, 4).T
    if config in STOCK:
        assert np.mean((alpha > 0) & (green > red + 40) & (green > blue + 40)) > 1 / 120  # grass
    assert np.mean((alpha > 0) & (blue > red + 60)) > 1 / 240  # water
