"""A plate as 3MF, for each family of slicers.

Slicers ignore 3MF's own materials: an object's extruder travels in a side file, and the two families' differ.
The facts here are from PrusaSlicer's `Format/3mf.cpp` and Bambu Studio's `Format/bbs_3mf.cpp`. Neither file holds a
printer or print profile, so opening one leaves the maker's own in place. Bambu Studio reads a stored pause only
from a file that has a profile, so there a swap is left to the guide, or to `project`.
"""

import io
import itertools
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from xml.sax.saxutils import escape, quoteattr

import numpy as np
from numpy.typing import NDArray

from boardgen.core.colours import Colour
from boardgen.media.printing.plates.plate import PlacedCopy, Plate
from boardgen.media.printing.plates.profile import bambu_settings, prusa_settings
from boardgen.media.printing.plates.survey import Body, Survey

XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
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
_NAMESPACES = {
    "slic3rpe": "http://schemas.slic3r.org/3mf/2017/06",
    "BambuStudio": "http://schemas.bambulab.com/package/2021",
}
_EARLIEST_ZIP_TIME = (1980, 1, 1, 0, 0, 0)
_QUICK_DEFLATE = 2


@dataclass(frozen=True)
class Credits:
    """What a file says of itself."""

    title: str
    description: str = ""
    author: str | None = None
    licence: str | None = None

    def metadata(self) -> dict[str, str]:
        named = {
            "Title": self.title,
            "Designer": self.author,
            "Description": self.description,
            "LicenseTerms": self.licence,
        }
        return {name: value for name, value in named.items() if value}


def packages(plate: Plate, credits: Credits, thumbnail: bytes) -> dict[str, bytes]:
    """The file for each flavour."""
    bambu = BambuModel(plate.filaments if plate.tower else plate.filaments[:1])
    bambu.add(plate)
    metadata = {"Application": "boardgen", **credits.metadata()}
    return {"bambu": package(bambu.files(metadata), thumbnail), "prusa": package(_prusa(plate, metadata), thumbnail)}


def _bodies(plate: Plate, survey: Survey) -> list[Body]:
    """Where the filament is swapped by hand, one extruder prints the whole part."""
    mesh = survey.part.mesh
    return survey.bodies() if plate.tower else [Body(plate.filaments[0], mesh.vertices, mesh.faces)]


def _about(body: Body, survey: Survey, filaments: Sequence[Colour]) -> dict[str, object]:
    return {"name": f"{survey.part.name}, {body.colour}", "extruder": filaments.index(body.colour) + 1}


class BambuModel:
    """An object for each copy, with a component for each colour.

    Bambu Studio would lose the settings of an object that is built twice.
    """

    def __init__(self, filaments: Sequence[Colour]) -> None:
        self._filaments = filaments
        self._ids = itertools.count(1)
        self._objects: list[str] = []
        self._items: list[str] = []
        self._settings: list[str] = []

    def add(self, plate: Plate, origin: tuple[float, float] = (0, 0)) -> list[int]:
        """The ids of the plate's copies."""
        meshes = {survey: [(next(self._ids), body) for body in _bodies(plate, survey)] for survey in plate.contents}
        for survey, parts in meshes.items():
            self._objects += [_object(number, survey.part.name, _mesh([body])) for number, body in parts]
        numbers = [next(self._ids) for _ in plate.copies]
        for copy, number in zip(plate.copies, numbers, strict=True):
            survey, parts = copy.survey, meshes[copy.survey]
            components = "".join(f'<component objectid="{part}"/>' for part, _ in parts)
            self._objects.append(_object(number, survey.name, f"<components>{components}</components>"))
            self._items.append(_item(number, copy, origin))
            own = _about(parts[0][1], survey, self._filaments) | {"name": survey.name}
            own |= bambu_settings(plate.printer.layer, survey.part)
            self._settings.append(f'<object id="{number}">\n{settings(own)}')
            for part, body in parts:
                values = settings(_about(body, survey, self._filaments))
                self._settings.append(f'<part id="{part}" subtype="normal_part">\n{values}</part>\n')
            self._settings.append("</object>\n")
        return numbers

    def files(self, metadata: Mapping[str, str], plates: Sequence[str] = ()) -> dict[str, str]:
        return {
            _MODEL: _model(self._objects, self._items, metadata),
            "Metadata/model_settings.config": _config([*self._settings, *plates]),
        }


def _prusa(plate: Plate, metadata: Mapping[str, str]) -> dict[str, str]:
    """A mesh for each part, built once for each copy, with a range of triangles for each colour."""
    bodies = {survey: _bodies(plate, survey) for survey in plate.contents}
    ids = {survey: number for number, survey in enumerate(bodies, 1)}
    lines = []
    for survey, found in bodies.items():
        about = _about(found[0], survey, plate.filaments) | {"name": survey.name}
        own = settings(about | prusa_settings(plate.printer.layer, survey.part), "object")
        lines.append(f'<object id="{ids[survey]}" instances_count="{plate.contents[survey]}">\n{own}')
        first = 0
        for body in found:
            values = settings(_about(body, survey, plate.filaments) | {"volume_type": "ModelPart"}, "volume")
            lines.append(f'<volume firstid="{first}" lastid="{first + len(body.faces) - 1}">\n{values}</volume>\n')
            first += len(body.faces)
        lines.append("</object>\n")
    objects = [_object(ids[survey], survey.name, _mesh(found)) for survey, found in bodies.items()]
    items = [_item(ids[copy.survey], copy) for copy in plate.copies]
    files = {
        # Without a version, PrusaSlicer splits copies into objects of one colour.
        _MODEL: _model(objects, items, {**metadata, "slic3rpe:Version3mf": "1"}),
        "Metadata/Slic3r_PE_model.config": _config(lines),
        # From 2.8.1, a file that is dragged in keeps its colour change only if it has this member.
        "Metadata/Slic3r_PE.config": "; generated by boardgen\n; It holds no settings, so your own profiles stay.\n",
    }
    if swap := plate.swap:
        files["Metadata/Prusa_Slicer_custom_gcode_per_print_z.xml"] = (
            f'{XML}<custom_gcodes_per_print_z bed_idx="0">\n<code print_z="{swap.for_prusa}" type="0" '
            f'extruder="1" color="{swap.colour.hex}" extra="" gcode="M600"/>\n'
            '<mode value="SingleExtruder"/>\n</custom_gcodes_per_print_z>\n'
        )
    if plate.tower:
        files["Metadata/Prusa_Slicer_wipe_tower_information.xml"] = (  # read from PrusaSlicer 2.9 on
            f'{XML}<wipe_tower_information bed_idx="0" position_x="{plate.tower[0]:.2f}" '
            f'position_y="{plate.tower[1]:.2f}" rotation_deg="0"/>\n'
        )
    return files


def _rows(template: str, values: NDArray[Any]) -> str:
    return template * len(values) % tuple(np.asarray(values).ravel().tolist())


def _mesh(bodies: list[Body]) -> str:
    offsets = itertools.accumulate((len(body.vertices) for body in bodies), initial=0)
    faces = np.concatenate([body.faces + offset for body, offset in zip(bodies, offsets, strict=False)])
    vertices = _rows('<vertex x="%.5f" y="%.5f" z="%.5f"/>\n', np.concatenate([body.vertices for body in bodies]))
    triangles = _rows('<triangle v1="%d" v2="%d" v3="%d"/>\n', faces)
    return f"<mesh>\n<vertices>\n{vertices}</vertices>\n<triangles>\n{triangles}</triangles>\n</mesh>"


def _object(number: int, name: str, content: str) -> str:
    return f'<object id="{number}" name={quoteattr(name)} type="model">\n{content}\n</object>\n'


def _item(number: int, copy: PlacedCopy, origin: tuple[float, float] = (0, 0)) -> str:
    matrix = copy.matrix
    matrix[:2, 3] += origin
    transform = " ".join(f"{value:.8g}" for value in matrix[:3].T.ravel())
    return f'<item objectid="{number}" transform="{transform}"/>\n'


def _model(objects: list[str], items: list[str], metadata: Mapping[str, str]) -> str:
    prefixes = {name.partition(":")[0] for name in metadata}
    namespaces = "".join(f' xmlns:{prefix}="{name}"' for prefix, name in _NAMESPACES.items() if prefix in prefixes)
    about = "".join(f'<metadata name="{name}">{escape(value)}</metadata>\n' for name, value in metadata.items())
    return (
        f'{XML}<model unit="millimeter" xml:lang="en-US" '
        f'xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02"{namespaces}>\n{about}'
        f"<resources>\n{''.join(objects)}</resources>\n<build>\n{''.join(items)}</build>\n</model>\n"
    )


def settings(values: dict[str, Any], scope: str = "") -> str:
    opening = f'<metadata type="{scope}"' if scope else "<metadata"
    return "".join(f'{opening} key="{key}" value={quoteattr(str(value))}/>\n' for key, value in values.items())


def _config(lines: list[str]) -> str:
    return f"{XML}<config>\n{''.join(lines)}</config>\n"


def package(files: dict[str, str], thumbnail: bytes) -> bytes:
    types = "".join(f'<Default Extension="{end}" ContentType="{kind}"/>\n' for end, kind in _CONTENT_TYPES.items())
    links = "".join(
        f'<Relationship Target="/{target}" Id="rel-{number}" Type="{kind}"/>\n'
        for number, (target, kind) in enumerate(_RELATIONSHIPS.items(), 1)
    )
    members: dict[str, str | bytes] = {
        "[Content_Types].xml": f'{XML}<Types xmlns="{_OPC}/content-types">\n{types}</Types>\n',
        "_rels/.rels": f'{XML}<Relationships xmlns="{_OPC}/relationships">\n{links}</Relationships>\n',
        **files,
        _THUMBNAIL: thumbnail,
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as package:
        for name, content in members.items():
            package.writestr(zipfile.ZipInfo(name, _EARLIEST_ZIP_TIME), content, zipfile.ZIP_DEFLATED, _QUICK_DEFLATE)
    return buffer.getvalue()
