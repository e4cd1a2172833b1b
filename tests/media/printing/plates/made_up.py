"""Simple made-up parts for the plates' tests, and a 3MF reader that shares no code with the writer."""

import zipfile
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import trimesh
from manifold3d import Manifold
from trimesh.transformations import translation_matrix

from boardgen.core.colours import Colour
from boardgen.core.table import Form
from boardgen.games import game_of
from boardgen.media.printing.part import OwnedPart, Part, PartKind
from boardgen.media.printing.plates.writer import write_plates
from boardgen.media.render.pdf import page_texts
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


def having(made, count):
    """With some of its copies from an earlier kit."""
    old = OwnedPart("Old", "", made.kind, made.description, made.colours, made.swap_height, made.job)
    return replace(made, reused=(old,) * count)


def kit():
    places = tuple(translation_matrix((120 * n, 0, 0)) for n in range(3))
    return [
        part("module", PartKind.GRID, (120, 120, 4), (BLUE,), 3, label="G1", placements=places),
        part("trail", PartKind.TILE, (22, 22, 4), (WHITE, GREEN), 30),
        part("leap", PartKind.TILE, (22, 22, 4), (WHITE, RED), 5),
        part("marker", PartKind.FLOWER, (16, 16, 3.2), (WHITE,), 4),
        part("log", PartKind.LOG, (22, 20, 12.8), (BROWN, PINK), 2, swap=12, form=Form.BLOCK),
        part("frog-1", PartKind.FROG, (12, 12, 18), (GREEN,)),
        part("die", PartKind.DIE, (20, 20, 20), (RED,), solid_infill=True),
    ]


def config(printer, more=""):
    return layout(f'game: hoppy-trails\ntitle: "{TITLE}"\nprinter: {printer}\n{more}')


def write(folder, printer, parts=None, more="", **extras):
    chosen = config(printer, more)
    return write_plates(chosen, game_of(chosen).table(chosen), parts or kit(), folder, **extras)


def guide_text(folder):
    return " ".join(page_texts(folder / "printing.pdf"))


def metadata(path):
    model = ElementTree.fromstring(zipfile.ZipFile(path).read("3D/3dmodel.model"))
    return {each.get("name"): each.text for each in model.findall("{*}metadata")}


def read(path):
    """Each built copy as its settings and its bodies in place, as the slicer of its flavour finds them."""
    package = zipfile.ZipFile(path)
    model = ElementTree.fromstring(package.read("3D/3dmodel.model"))
    side_file = next(name for name in package.namelist() if name.endswith(("model.config", "model_settings.config")))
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
        yield (
            {"id": number, **settings(configs[number])},
            [(body.apply_transform(matrix), int(own["extruder"])) for body, own in bodies],
        )
