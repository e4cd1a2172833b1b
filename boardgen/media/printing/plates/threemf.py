"""A plate as 3MF, for each family of slicers.

Slicers ignore 3MF's own materials: an object's extruder travels in a side file, and the two families' differ.
The facts here are from PrusaSlicer's `Format/3mf.cpp` and Bambu Studio's `Format/bbs_3mf.cpp`. Neither file holds a
printer or print profile, so opening one leaves the maker's own in place.
"""

import io
import itertools
import zipfile
from dataclasses import dataclass
from typing import Any
from xml.sax.saxutils import quoteattr

import numpy as np
from numpy.typing import NDArray

from boardgen.media.printing.plates.plate import Copy, Plate
from boardgen.media.printing.plates.profile import bambu_settings, prusa_settings
from boardgen.media.printing.plates.survey import Survey

_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
_OPC = "http://schemas.openxmlformats.org/package/2006"
_MODEL, _THUMBNAIL = "3D/3dmodel.model", "Metadata/thumbnail.png"
_CONTENT_TYPES = {
    "rels": "application/vnd.openxmlformats-package.relationships+xml",
    "model": "application/vnd.ms-package.3dmanufacturing-3dmodel+xml",
    "png": "image/png",
    "config": "text/xml",
    "xml": "text/xml",
}
_RELATIONSHIPS = {
    _MODEL: "http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel",
    _THUMBNAIL: f"{_OPC}/relationships/metadata/thumbnail",
}
_EARLIEST_ZIP_TIME = (1980, 1, 1, 0, 0, 0)
_QUICK_DEFLATE = 2


@dataclass(frozen=True)
class _Body:
    name: str
    extruder: int
    vertices: str
    vertex_count: int
    faces: NDArray[np.int64]


def packages(plate: Plate, thumbnail: bytes) -> dict[str, bytes]:
    """The file for each flavour."""
    bodies = {survey: _bodies(plate, survey) for survey in plate.contents}
    return {
        "bambu": _package(_bambu(plate, bodies), thumbnail),
        "prusa": _package(_prusa(plate, bodies), thumbnail),
    }


def _bodies(plate: Plate, survey: Survey) -> list[_Body]:
    # Where the filament is swapped by hand, one extruder prints the whole part.
    meshes = survey.bodies() if plate.tower else [(survey.part.mesh.vertices, survey.part.mesh.faces)]
    return [
        _Body(
            f"{survey.part.name}, {band.colour}" if plate.tower else survey.part.name,
            plate.filaments.index(band.colour) + 1 if plate.tower else 1,
            _rows('<vertex x="%.5f" y="%.5f" z="%.5f"/>\n', vertices),
            len(vertices),
            faces,
        )
        for band, (vertices, faces) in zip(survey.bands, meshes, strict=False)
    ]


def _bambu(plate: Plate, bodies: dict[Survey, list[_Body]]) -> dict[str, str]:
    """An object for each copy, with a component for each colour.

    Bambu Studio would lose the settings of an object that is built twice. It reads a stored pause only from its own
    projects, and takes a file that names it as the Application for one, so a swap is left to the guide.
    """
    ids = itertools.count(1)
    meshes = {survey: [(next(ids), body) for body in found] for survey, found in bodies.items()}
    objects = [_object(number, body.name, _mesh([body])) for found in meshes.values() for number, body in found]
    items, settings = [], []
    for copy, number in zip(plate.copies, ids, strict=False):
        survey, parts = copy.survey, meshes[copy.survey]
        components = "".join(f'<component objectid="{part}"/>' for part, _ in parts)
        objects.append(_object(number, survey.name, f"<components>{components}</components>"))
        items.append(_item(number, copy))
        profile = bambu_settings(plate.printer.layer, solid=survey.part.solid_infill)
        own = {"name": survey.name, "extruder": parts[0][1].extruder, **profile}
        settings.append(f'<object id="{number}">\n{_settings(own)}')
        for part, body in parts:
            values = _settings({"name": body.name, "extruder": body.extruder})
            settings.append(f'<part id="{part}" subtype="normal_part">\n{values}</part>\n')
        settings.append("</object>\n")
    return {_MODEL: _model(objects, items), "Metadata/model_settings.config": _config(settings)}


def _prusa(plate: Plate, bodies: dict[Survey, list[_Body]]) -> dict[str, str]:
    """A mesh for each part, built once for each copy, with a range of triangles for each colour."""
    ids = {survey: number for number, survey in enumerate(bodies, 1)}
    settings = []
    for survey, found in bodies.items():
        profile = prusa_settings(plate.printer.layer, solid=survey.part.solid_infill)
        own = _settings({"name": survey.name, "extruder": found[0].extruder, **profile}, "object")
        settings.append(f'<object id="{ids[survey]}" instances_count="{plate.contents[survey]}">\n{own}')
        first = 0
        for body in found:
            values = _settings({"name": body.name, "volume_type": "ModelPart", "extruder": body.extruder}, "volume")
            settings.append(f'<volume firstid="{first}" lastid="{first + len(body.faces) - 1}">\n{values}</volume>\n')
            first += len(body.faces)
        settings.append("</object>\n")
    objects = [_object(ids[survey], survey.name, _mesh(found)) for survey, found in bodies.items()]
    items = [_item(ids[copy.survey], copy) for copy in plate.copies]
    # Without a version, PrusaSlicer splits copies into objects of one colour.
    version = '<metadata name="slic3rpe:Version3mf">1</metadata>\n'
    files = {
        _MODEL: _model(objects, items, ' xmlns:slic3rpe="http://schemas.slic3r.org/3mf/2017/06"', version),
        "Metadata/Slic3r_PE_model.config": _config(settings),
    }
    if swap := plate.swap:
        files["Metadata/Prusa_Slicer_custom_gcode_per_print_z.xml"] = (
            f'{_XML}<custom_gcodes_per_print_z bed_idx="0">\n'
            f'<code print_z="{swap.height}" type="0" extruder="1" color="{swap.colour.hex}" extra="" gcode="M600"/>\n'
            '<mode value="SingleExtruder"/>\n</custom_gcodes_per_print_z>\n'
        )
    if plate.tower:
        files["Metadata/Prusa_Slicer_wipe_tower_information.xml"] = (  # read from PrusaSlicer 2.9 on
            f'{_XML}<wipe_tower_information bed_idx="0" position_x="{plate.tower[0]:.2f}" '
            f'position_y="{plate.tower[1]:.2f}" rotation_deg="0"/>\n'
        )
    return files


def _rows(template: str, values: NDArray[Any]) -> str:
    return template * len(values) % tuple(np.asarray(values).ravel().tolist())


def _mesh(bodies: list[_Body]) -> str:
    offsets = itertools.accumulate((body.vertex_count for body in bodies), initial=0)
    faces = np.concatenate([body.faces + offset for body, offset in zip(bodies, offsets, strict=False)])
    vertices, triangles = (
        "".join(body.vertices for body in bodies),
        _rows('<triangle v1="%d" v2="%d" v3="%d"/>\n', faces),
    )
    return f"<mesh>\n<vertices>\n{vertices}</vertices>\n<triangles>\n{triangles}</triangles>\n</mesh>"


def _object(number: int, name: str, content: str) -> str:
    return f'<object id="{number}" name={quoteattr(name)} type="model">\n{content}\n</object>\n'


def _item(number: int, copy: Copy) -> str:
    transform = " ".join(f"{value:.8g}" for value in copy.matrix[:3].T.ravel())
    return f'<item objectid="{number}" transform="{transform}"/>\n'


def _model(objects: list[str], items: list[str], namespaces: str = "", metadata: str = "") -> str:
    return (
        f'{_XML}<model unit="millimeter" xml:lang="en-US" '
        f'xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02"{namespaces}>\n'
        f'<metadata name="Application">boardgen</metadata>\n{metadata}'
        f"<resources>\n{''.join(objects)}</resources>\n<build>\n{''.join(items)}</build>\n</model>\n"
    )


def _settings(values: dict[str, Any], scope: str = "") -> str:
    opening = f'<metadata type="{scope}"' if scope else "<metadata"
    return "".join(f'{opening} key="{key}" value={quoteattr(str(value))}/>\n' for key, value in values.items())


def _config(settings: list[str]) -> str:
    return f"{_XML}<config>\n{''.join(settings)}</config>\n"


def _package(files: dict[str, str], thumbnail: bytes) -> bytes:
    types = "".join(f'<Default Extension="{end}" ContentType="{kind}"/>\n' for end, kind in _CONTENT_TYPES.items())
    links = "".join(
        f'<Relationship Target="/{target}" Id="rel-{number}" Type="{kind}"/>\n'
        for number, (target, kind) in enumerate(_RELATIONSHIPS.items(), 1)
    )
    members: dict[str, str | bytes] = {
        "[Content_Types].xml": f'{_XML}<Types xmlns="{_OPC}/content-types">\n{types}</Types>\n',
        "_rels/.rels": f'{_XML}<Relationships xmlns="{_OPC}/relationships">\n{links}</Relationships>\n',
        **files,
        _THUMBNAIL: thumbnail,
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as package:
        for name, content in members.items():
            package.writestr(zipfile.ZipInfo(name, _EARLIEST_ZIP_TIME), content, zipfile.ZIP_DEFLATED, _QUICK_DEFLATE)
    return buffer.getvalue()
