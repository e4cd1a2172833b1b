"""A maker's 3D model as a player's figure."""

import math

import numpy as np
import pytest
import trimesh
from manifold3d import Manifold

import boardgen
from boardgen.core.errors import ConfigError
from boardgen.core.theme import File
from boardgen.media.printing import stl
from boardgen.media.printing.inspection.assembly import manifold
from boardgen.media.printing.mesh_figure import mesh_figure
from boardgen.theme.art.meshes import silhouette

WIDTH, HEIGHT, LEAN = 20, 26, math.radians(20)


def as_mesh(solid):
    mesh = solid.to_mesh()
    return trimesh.Trimesh(mesh.vert_properties, mesh.tri_verts, process=False)


def exported(mesh, suffix="stl"):
    data = mesh.export(file_type=suffix)
    return File(f"knight.{suffix}", data if isinstance(data, bytes) else data.encode())


def tower():
    return Manifold.cylinder(80, 20, 8, 32)


def mushroom():
    return Manifold.cylinder(60, 10, 10, 32) + Manifold.cylinder(20, 30, 5, 32).translate((0, 0, 60))


def with_faces(mesh, change):
    return trimesh.Trimesh(mesh.vertices, change(np.array(mesh.faces)), process=False)


def cubes(*corners):
    return trimesh.util.concatenate([as_mesh(Manifold.cube((10, 10, 10)).translate(corner)) for corner in corners])


MODELS = {
    "tower": (lambda: as_mesh(tower()), False),
    "in metres, far away": (lambda: as_mesh(tower().scale((1e-3,) * 3).translate((3, -2, 1))), False),
    "ten metres high": (lambda: as_mesh(tower().scale((125,) * 3)), False),
    "inside out": (lambda: with_faces(as_mesh(tower()), lambda faces: faces[:, ::-1]), False),
    "some faces flipped": (lambda: with_faces(as_mesh(tower()), lambda f: np.vstack([f[:9, ::-1], f[9:]])), False),
    "hollow": (lambda: as_mesh(tower() - Manifold.sphere(8).translate((0, 0, 20))), False),
    "overlapping shells": (lambda: cubes((0, 0, 0), (0, 0, 7), (0, 0, 14)), False),
    "touching along an edge": (lambda: cubes((0, 0, 0), (10, 10, 0)), False),
    "mushroom": (lambda: as_mesh(mushroom()), True),
    "ball": (lambda: as_mesh(Manifold.sphere(9, 32)), True),
}


@pytest.mark.parametrize("name", MODELS)
def test_a_model_becomes_one_solid_that_fits_a_space_and_stands(name):
    model, needs_supports = MODELS[name]
    figure = mesh_figure(exported(model()), WIDTH, HEIGHT, LEAN)
    mesh = stl.load(figure.stl)
    assert mesh.is_volume
    assert mesh.body_count == 1
    assert mesh.bounds[0, 2] == 0
    reach = np.hypot(*mesh.vertices[:, :2].T)
    assert 0.93 < max(2 * reach.max() / WIDTH, mesh.bounds[1, 2] / HEIGHT) < 1.001
    x, y, z = mesh.center_mass
    assert math.hypot(x, y) + z * math.tan(LEAN) < reach[mesh.vertices[:, 2] == 0].max()
    assert figure.needs_supports == needs_supports


@pytest.mark.parametrize(("suffix", "turn"), [("3mf", 0), ("obj", 0), ("obj", -90)])
def test_every_format_stands_upright(suffix, turn):
    file = exported(as_mesh(tower().rotate((turn, 0, 0))), suffix)
    figure = mesh_figure(file, WIDTH, HEIGHT, LEAN)
    assert (figure.bounds[4], figure.needs_supports) == (pytest.approx(HEIGHT, abs=0.01), False)
    widths = silhouette(file).sum(axis=1)
    assert widths[-20] == pytest.approx(200, abs=10)
    assert widths[20] == pytest.approx(80, abs=10)


@pytest.mark.parametrize("notches", [1, 4])
def test_notches_in_the_base_can_be_counted(notches):
    figure = mesh_figure(exported(as_mesh(tower())), WIDTH, HEIGHT, LEAN, notches)
    base = manifold(stl.load(figure.stl)).slice(1)
    assert sum(each.area() > 1 for each in (base.hull() - base).decompose()) == notches
    assert not figure.needs_supports
    assert not figure.is_frail


def test_a_detail_that_is_too_fine_is_noticed():
    spear = Manifold.cylinder(90, 0.7, 0.7, 8).translate((17, 0, 0))
    assert [
        mesh_figure(exported(as_mesh(each)), WIDTH, HEIGHT, LEAN).is_frail for each in (tower(), tower() + spear)
    ] == [False, True]


FAULTY = {
    "open": (lambda: exported(with_faces(as_mesh(tower()), lambda faces: faces[1:])).data, "open: 3 of its edges"),
    "cut short": (lambda: exported(as_mesh(tower())).data[:900], "not a readable STL"),
    "in pieces": (lambda: exported(cubes((0, 0, 0), (0, 0, 15))).data, "pieces that do not touch"),
    "flat": (lambda: exported(as_mesh(tower().scale((1, 1, 1e-7)))).data, "flat"),
}


@pytest.mark.parametrize("name", FAULTY)
def test_a_faulty_mesh_is_refused_with_its_line(name, tmp_path):
    data, words = FAULTY[name]
    (tmp_path / "knight.stl").write_bytes(data())
    (tmp_path / "game.yaml").write_text(
        "game: hoppy-trails\nplayers:\n  - name: Mia\n  - name: Tom\n    art: knight.stl\n"
    )
    with pytest.raises(ConfigError, match=f"line 5.*{words}"):
        boardgen.load(tmp_path / "game.yaml")
