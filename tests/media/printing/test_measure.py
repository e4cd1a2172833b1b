import json
import math
import zipfile

import numpy as np
import pytest
import trimesh
from hypothesis import given, settings
from hypothesis import strategies as st
from manifold3d import CrossSection, Manifold, OpType

from boardgen.cli.app import run
from boardgen.core.errors import InputError
from boardgen.media.printing.measure.grid import measure, measure_triangles
from boardgen.runtime import meshes
from boardgen.theme.art.icons import tile_blank
from tests.support import layout


def box(width, length, bottom, top):
    return Manifold.cube((width, length, top - bottom)).translate((-width / 2, -length / 2, bottom))


def frustum(low, high, bottom, top):
    return Manifold.extrude(CrossSection.square((low, low), True), top - bottom, 0, 0, (high / low,) * 2).translate(
        (0, 0, bottom)
    )


def union(solids):
    return Manifold.batch_boolean(list(solids), OpType.Add)


def repeated(solid, columns, rows, pitch, down=None):
    return union(solid.translate((x * pitch, y * (down or pitch), 0)) for x in range(columns) for y in range(rows))


def grid(cutter, columns=4, rows=3, pitch=32.0, height=5.0, down=None):
    slab = box(columns * pitch, rows * (down or pitch), 0, height)
    slab = slab.translate(((columns - 1) * pitch / 2, (rows - 1) * (down or pitch) / 2, 0))
    return slab - repeated(cutter, columns, rows, pitch, down)


def as_mesh(solid, turn=0.0, shift=(0, 0, 0)):
    mesh = solid.rotate((0, 0, turn)).translate(shift).to_mesh()
    return trimesh.Trimesh(mesh.vert_properties[:, :3], mesh.tri_verts, process=False)


def saved(mesh, path, **options):
    mesh.export(path, **options)
    return path


def settings_of(found):
    return pytest.approx((found.pitch, found.pocket, found.depth), abs=0.02)


def pocket():
    return box(29, 29, 2, 6)


def rounded():
    return Manifold.extrude(CrossSection.square((19, 19), True).offset(5), 4).translate((0, 0, 2))


def magnets():
    return repeated(Manifold.cylinder(2, 3, 3, 24), 2, 2, 16).translate((-8, -8, 0.6))


def frame():
    return (box(140, 108, 0, 12) - box(128, 96, -1, 13)).translate((48, 32, 0))


def round_pocket(solid):
    return union(solid.rotate((0, 0, 90 * quarter)) for quarter in range(4))


def clipped(sprung=True):
    """Gridfinity's profile, with a nub on each wall that stands 1.1 into the pocket, at the end of a free arm."""
    profile = frustum(36.3, 37.7, 0, 0.7) + box(37.7, 37.7, 0.7, 2.5) + frustum(37.7, 40.9, 2.5, 4.1)
    slot = box(1.2, 10, -1, 5).translate((20.8, -5, 0)) + box(4, 1, -1, 5).translate((19, -0.5, 0))
    lowered = box(4, 10, 3.85, 5).translate((19, -5, 0))
    nub = box(2.4, 3, 0, 3.85).translate((18.95, -2.6, 0))
    cutter = profile + round_pocket(slot + lowered) if sprung else profile
    frame = box(4 * 42 + 6, 3 * 42 + 6, 0, 4).translate((63, 42, 0))
    return frame - repeated(cutter - round_pocket(nub), 4, 3, 42)


STYLES = {
    "spring clips": (clipped, (42, 37.7, 4)),
    "a wide fillet": (lambda: grid(box(29, 29, 3.2, 6) + frustum(26.6, 29, 2, 3.2)), (32, 29, 2.4)),
    "plain": (lambda: grid(pocket()), (32, 29, 3)),
    "rounded corners": (lambda: grid(rounded()), (32, 29, 3)),
    "chamfered mouth": (lambda: grid(pocket() + frustum(29, 31, 4, 5)), (32, 29, 3)),
    "chamfered floor": (lambda: grid(box(29, 29, 2.6, 6) + frustum(27.8, 29, 2, 2.6)), (32, 29, 3)),
    "sloping walls": (lambda: grid(frustum(29, 30, 2, 6)), (32, 29, 3)),
    "magnets": (lambda: grid(pocket() + magnets()), (32, 29, 3)),
    "a window in each floor": (lambda: grid(pocket() + box(25, 25, -1, 3)), (32, 29, 3)),
    "no floor": (lambda: grid(box(29, 29, -1, 6)), (32, 29, 5)),
    "notched walls": (lambda: grid(pocket() + box(33, 12, 2, 6) + box(12, 33, 2, 6)), (32, 29, 3)),
    "a tall frame": (lambda: grid(pocket()) + frame(), (32, 29, 3)),
    "thin walls": (lambda: grid(box(31.6, 31.6, 4.6, 6)), (32, 31.6, 0.4)),
    "grooves": (lambda: grid(box(32.01, 32.01, 4.4, 6) - box(31, 31, 0, 7)), (32, 31, 0)),
    "knife-edged": (
        lambda: grid(
            frustum(27, 28.4, -0.0, 0.7) + box(28.4, 28.4, 0.7, 2.9) + frustum(28.4, 32, 2.9, 4.7), height=4.65
        ),
        (32, 28.4, 4.65),
    ),
}


@pytest.mark.parametrize(
    "turn", [0, 17.3, pytest.param(45, marks=pytest.mark.slow), pytest.param(-101, marks=pytest.mark.slow)]
)
@pytest.mark.parametrize("style", STYLES)
def test_measures_other_peoples_grids_wherever_they_lie(style, turn, tmp_path):
    solid, expected = STYLES[style]
    found = measure(saved(as_mesh(solid(), turn, (-4000.3, 917.1, -55)), tmp_path / "grid.stl"))
    assert expected == settings_of(found)
    assert sorted((found.columns, found.rows)) == [3, 4]


@pytest.mark.slow
@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.floats(12, 70),
    st.floats(0.6, 0.97),
    st.floats(0.3, 12),
    st.integers(1, 7),
    st.integers(2, 7),
    st.floats(-44, 44),
)
def test_any_size_of_grid(pitch, share, depth, columns, rows, turn):
    solid = grid(box(pitch * share, pitch * share, 1, 20), columns, rows, pitch, 1 + depth)
    found = measure_triangles(as_mesh(solid, turn).triangles)
    assert (pitch, pitch * share, depth) == settings_of(found)
    assert (found.columns, found.rows) == (columns, rows)


@pytest.mark.parametrize(
    ("name", "options"), [("a.obj", {}), ("a.3mf", {}), ("grüne Platte.STL", {"file_type": "stl_ascii"})]
)
def test_every_format(name, options, tmp_path):
    assert settings_of(measure(saved(as_mesh(grid(pocket()), 30), tmp_path / name, **options))) == (32, 29, 3)


def test_obj_with_concave_faces_as_modelling_programs_write_it(tmp_path):
    teeth = [(x + dx, y) for x in (64, 32, 0) for dx, y in ((3, 3), (3, 32), (0, 32), (0, 3))]
    comb, bar = [(0, 0), (67, 0), *teeth], [(0, 32), (67, 32), (67, 35), (0, 35)]
    lines = ["# Größe", "mtllib absent.mtl"]
    for outline in (comb, bar):
        count = len(outline)
        lines += [f"v {x} {y} {z}" for z in (0, 4) for x, y in outline]
        lines += ["f " + " ".join(f"{n - count}/1/1" for n in range(count))]
        sides = [(n - count, (n + 1) % count - count) for n in range(count)]
        lines += [f"f {a} {b} {b - count} {a - count}" for a, b in sides]
    (tmp_path / "a.obj").write_bytes("\r\n".join(lines).encode("cp1252"))
    assert settings_of(measure(tmp_path / "a.obj")) == (32, 29, 4)


def test_binary_stl_that_begins_like_text_and_has_spare_bytes(tmp_path):
    path = saved(as_mesh(grid(pocket())), tmp_path / "a.stl")
    path.write_bytes(b"solid" + path.read_bytes()[5:] + bytes(7))
    assert settings_of(measure(path)) == (32, 29, 3)


def test_stl_as_careless_programs_write_it(tmp_path):
    mesh, path = as_mesh(grid(pocket())), tmp_path / "a.stl"
    binary, text = mesh.export(file_type="stl"), mesh.export(file_type="stl_ascii")
    spaced = text.replace("endsolid", "end solid")
    for data in (binary[:80] + bytes(4) + binary[84:], spaced.encode(), spaced.replace("endloop", "end loop").encode()):
        path.write_bytes(data)
        assert settings_of(measure(path)) == (32, 29, 3)


@pytest.mark.parametrize(
    "style", [style for style, (_, (*_, depth)) in STYLES.items() if depth and "clips" not in style]
)
def test_a_solid_tile_comes_to_rest_at_the_measured_depth(style):
    solid = STYLES[style][0]()
    found = measure_triangles(as_mesh(solid).triangles)
    width = found.pocket - 0.4
    outline = CrossSection.hull_points(tile_blank(width).exterior.coords[:])
    tile = Manifold.batch_hull([outline.offset(-0.4).extrude(9), outline.extrude(8).translate((0, 0, 0.4))])
    floor = (4.65 if style == "knife-edged" else 5) - found.depth
    with_table = solid + box(300, 300, -5, 0)
    assert (with_table ^ tile.translate((0, 0, floor + 0.15))).volume() < 1e-3
    assert (with_table ^ tile.translate((0, 0, floor - 0.15))).volume() > 0.01


def test_the_command_says_that_clips_will_grip(tmp_path, capsys):
    assert run(["measure", str(saved(as_mesh(clipped()), tmp_path / "grid.stl"))]) == 0
    assert "spring clips" in capsys.readouterr().err


def test_y_up():
    assert settings_of(measure_triangles(as_mesh(grid(pocket()).rotate((-90, 0, 0))).triangles)) == (32, 29, 3)


def test_overlapping_boxes_with_flipped_and_missing_faces():
    walls = [box(3, 99, 1, 5).translate((32 * x - 48, 0, 0)) for x in range(4)]
    walls += [box(99, 3, 1, 5).translate((0, 32 * y - 48, 0)) for y in range(4)]
    triangles = np.concatenate([as_mesh(solid, 12).triangles for solid in [box(99, 99, 0, 2), *walls]])
    triangles[::3] = triangles[::3, ::-1]
    triangles = triangles[triangles[:, :, 2].max(axis=1) > 0]
    assert settings_of(measure_triangles(triangles)) == (32, 29, 3)


def test_the_largest_of_several_modules():
    solid = grid(pocket()) + grid(pocket(), 2, 2).translate((135, 0, 0)) + box(9, 9, 0, 30).translate((0, -40, 0))
    found = measure_triangles(as_mesh(solid).triangles)
    assert (found.pitch, found.columns, found.rows) == (32, 4, 3)


def uneven():
    return box(200, 40, 0, 5) - union(pocket().translate((x, 0, 0)) for x in (-80, -48, -13, 25, 66))


NOT_GRIDS = {
    "block": (lambda: box(90, 90, 0, 5), "no grid"),
    "ball": (lambda: Manifold.sphere(40, 48), "no grid"),
    "one pocket": (lambda: grid(pocket(), 1, 1), "no grid"),
    "round holes": (lambda: grid(Manifold.cylinder(9, 14, 14, 48)), "no grid"),
    "octagons": (lambda: grid(box(29, 29, -1, 6) ^ box(29, 29, -1, 6).rotate((0, 0, 45))), "not square"),
    "rigid nubs": (lambda: clipped(sprung=False), "something stands in them"),
    "a pin in each pocket": (lambda: grid(pocket() - box(3, 3, 0, 5).translate((11, 0, 0))), "something stands"),
    "one pocket half filled": (lambda: grid(pocket()) + box(30, 30, 0, 3.5), "1.50 mm into one and 3.00"),
    "small holes": (lambda: grid(box(8, 8, 2, 6)), "no grid"),
    "loose tiles": (lambda: repeated(box(22, 22, 0, 4), 3, 3, 25), "no grid"),
    "face down": (lambda: grid(pocket()).rotate((180, 0, 0)), "face up"),
    "tilted": (lambda: grid(pocket()).rotate((3, 0, 0)), "level"),
    "slightly tilted": (lambda: grid(pocket()).rotate((0.5, 0, 0)), "level"),
    "in inches": (lambda: grid(pocket()).scale((1 / 25.4,) * 3), "millimetres"),
    "oblong": (lambda: grid(box(29, 24, 2, 6)), "29.00 by 24.00 mm, not square"),
    "two pitches": (lambda: grid(pocket(), down=35), "32.00 mm apart one way and 35.00"),
    "uneven": (uneven, "unevenly spaced"),
    "huge": (lambda: box(3000, 9, 0, 5), "limit of 2,000 mm"),
}


@pytest.mark.parametrize("name", NOT_GRIDS)
def test_refuses_what_is_no_square_grid(name, tmp_path):
    solid, words = NOT_GRIDS[name]
    with pytest.raises(InputError, match=f"(?s)thing.stl: .*{words}"):
        measure(saved(as_mesh(solid(), 8), tmp_path / "thing.stl"))


@pytest.mark.parametrize("suffix", ["stl", "obj", "3mf"])
def test_refuses_damaged_files(suffix, tmp_path):
    path = saved(as_mesh(grid(pocket())), tmp_path / f"grid.{suffix}")
    noise = np.random.default_rng(0).bytes(3000)
    for data in (
        b"",
        b"hello",
        noise,
        path.read_bytes()[:300],
        b"v 0 0 nan\nv 1 0 0\nv 0 1 0\nf 1 2 3",
        b"v 0 0\nf 1 2 9",
    ):
        path.write_bytes(data)
        with pytest.raises(InputError, match="not a readable"):
            measure(path)


def test_refuses_what_is_no_mesh_file(tmp_path):
    (tmp_path / "grid.step").touch()
    for name, words in (("absent.stl", "cannot be read"), (".", "not a file"), ("grid.step", r"\.stl, \.3mf or \.obj")):
        with pytest.raises(InputError, match=words):
            measure(tmp_path / name)


def test_refuses_a_large_file_unread(tmp_path):
    count = meshes.MAX_TRIANGLES + 1
    for size, words in ((meshes.MAX_MEGABYTES * 2**20 + 1, "100 MiB"), (84 + 50 * count, "1,000,000 triangles")):
        with (tmp_path / "big.stl").open("wb") as file:
            file.write(bytes(80) + count.to_bytes(4, "little"))
            file.truncate(size)
        with pytest.raises(InputError, match=words):
            measure(tmp_path / "big.stl")


def test_refuses_a_mesh_that_is_too_much_to_scan(tmp_path):
    slivers = np.tile([[[0, 0, 0], [1500, 0, 9], [0, 1500, 0]]], (3000, 1, 1))
    mesh = trimesh.Trimesh(**trimesh.triangles.to_kwargs(slivers * (1, 1, 100)), process=False)
    with pytest.raises(InputError, match="2,000,000 cuts"):
        measure(saved(mesh, tmp_path / "slivers.stl"))


def package(path, models):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        for name, text in models.items():
            file.writestr(f"3D/{name}.model", text)
    return path


def mesh_object(mesh):
    vertices = "".join(f'<vertex x="{x}" y="{y}" z="{z}"/>' for x, y, z in mesh.vertices)
    faces = "".join(f'<triangle v1="{a}" v2="{b}" v3="{c}"/>' for a, b, c in mesh.faces)
    return f'<object id="0"><mesh><vertices>{vertices}</vertices><triangles>{faces}</triangles></mesh></object>'


def test_3mf_in_centimetres_with_its_mesh_in_another_file(tmp_path):
    cosine, sine = 2 * math.cos(0.4), 2 * math.sin(0.4)
    root = f"""<model unit="centimeter" xmlns:p="p"><resources><object id="7"><components>
        <component p:path="/3D/part.model" objectid="0" transform="{cosine} {sine} 0 {-sine} {cosine} 0 0 0 2 5 5 5"/>
        </components></object></resources><build><item objectid="7"/></build></model>"""
    part = f"<model><resources>{mesh_object(as_mesh(grid(pocket()).scale((0.05,) * 3)))}</resources><build/></model>"
    assert settings_of(measure(package(tmp_path / "a.3mf", {"3dmodel": root, "part": part}))) == (32, 29, 3)


@pytest.mark.parametrize(("copies", "first"), [(10, 0), (1, 12)], ids=["multiplying", "circular"])
def test_refuses_components_without_end(copies, first, tmp_path):
    nested = "".join(
        f'<object id="{n}"><components>'
        + f'<component objectid="{n - 1 or first}"/>' * copies
        + "</components></object>"
        for n in range(1, 13)
    )
    objects = mesh_object(as_mesh(pocket())) + nested
    model = f'<model><resources>{objects}</resources><build><item objectid="12"/></build></model>'
    with pytest.raises(InputError, match="past the limit"):
        measure(package(tmp_path / "a.3mf", {"3dmodel": model}))


def test_the_command_prints_lines_that_a_config_accepts(tmp_path, capsys):
    path = str(saved(as_mesh(grid(pocket()), 30), tmp_path / "grid.stl"))
    assert run(["measure", path]) == 0
    found = layout(f"game: frog-rush\n{capsys.readouterr().out}").grid
    assert (found.pitch, found.pocket, found.depth, found.owned) == (32, 29, 3, True)
    assert run(["measure", path, "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"pitch": 32, "pocket": 29, "depth": 3, "columns": 4, "rows": 3}


def test_the_command_warns_of_a_grid_past_the_limits_and_refuses_a_block(tmp_path, capsys):
    assert run(["measure", str(saved(as_mesh(grid(pocket()).scale((0.5, 0.5, 1))), tmp_path / "small.stl"))]) == 0
    assert "grid.pitch" in capsys.readouterr().err
    assert run(["measure", str(saved(as_mesh(pocket()), tmp_path / "block.stl"))]) == 2
    assert capsys.readouterr().out == ""
