"""Flat faces as a STEP solid (ISO 10303-214). The CAD kernel would write the same, but takes ten times as long."""

import functools
import math
from collections.abc import Iterable, Sequence

from boardgen.media.printing.solids.facets import TOLERANCE, Corner, Facet, Loop, sides

_FILE = """\
ISO-10303-21;
HEADER;
FILE_DESCRIPTION(('boardgen part'),'2;1');
FILE_NAME('boardgen part','2000-01-01T00:00:00',(''),(''),'boardgen','boardgen','');
FILE_SCHEMA(('AUTOMOTIVE_DESIGN {{ 1 0 10303 214 1 1 1 1 }}'));
ENDSEC;
DATA;
#1=APPLICATION_CONTEXT('automotive design');
#2=APPLICATION_PROTOCOL_DEFINITION('international standard','automotive_design',2000,#1);
#3=PRODUCT_CONTEXT('',#1,'mechanical');
#4=PRODUCT('boardgen part','boardgen part','',(#3));
#5=PRODUCT_RELATED_PRODUCT_CATEGORY('part',$,(#4));
#6=PRODUCT_DEFINITION_FORMATION('','',#4);
#7=PRODUCT_DEFINITION_CONTEXT('part definition',#1,'design');
#8=PRODUCT_DEFINITION('design','',#6,#7);
#9=PRODUCT_DEFINITION_SHAPE('','',#8);
#10=(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT(.MILLI.,.METRE.));
#11=(NAMED_UNIT(*)PLANE_ANGLE_UNIT()SI_UNIT($,.RADIAN.));
#12=(NAMED_UNIT(*)SI_UNIT($,.STERADIAN.)SOLID_ANGLE_UNIT());
#13=UNCERTAINTY_MEASURE_WITH_UNIT(LENGTH_MEASURE({tolerance}),#10,'distance_accuracy_value','');
#14=(GEOMETRIC_REPRESENTATION_CONTEXT(3)GLOBAL_UNCERTAINTY_ASSIGNED_CONTEXT((#13))
GLOBAL_UNIT_ASSIGNED_CONTEXT((#10,#11,#12))REPRESENTATION_CONTEXT('','3D'));
#15=ADVANCED_BREP_SHAPE_REPRESENTATION('',({solid}),#14);
#16=SHAPE_DEFINITION_REPRESENTATION(#9,#15);
{entities}ENDSEC;
END-ISO-10303-21;
"""
_FIRST_NUMBER = 17


def step_file(facets: Sequence[Facet], normals: Sequence[Corner]) -> bytes:
    lines: list[str] = []

    def entity(kind: str, fields: str) -> str:
        name = f"#{_FIRST_NUMBER + len(lines)}"
        lines.append(f"{name}={kind}('',{fields});\n")
        return name

    point = functools.cache(lambda corner: entity("CARTESIAN_POINT", _reals(corner)))
    vertex = functools.cache(lambda corner: entity("VERTEX_POINT", point(corner)))
    direction = functools.cache(lambda way: entity("DIRECTION", _reals(way)))
    vector = functools.cache(lambda way: entity("VECTOR", f"{direction(way)},1."))

    @functools.cache
    def edge(start: Corner, end: Corner) -> str:
        line = entity("LINE", f"{point(start)},{vector(_way(start, end))}")
        return entity("EDGE_CURVE", f"{vertex(start)},{vertex(end)},{line},.T.")

    def bound(loop: Loop, kind: str) -> str:
        edges = (f"{edge(start, end)},.T." if start < end else f"{edge(end, start)},.F." for start, end in sides(loop))
        oriented = _list(entity("ORIENTED_EDGE", f"*,*,{each}") for each in edges)
        return entity(kind, f"{entity('EDGE_LOOP', oriented)},.T.")

    def face(facet: Facet, normal: Corner) -> str:
        outline, *holes = facet
        axes = f"{point(outline[0])},{direction(_way((0, 0, 0), normal))},{direction(_way(*outline[:2]))}"
        bounds = [bound(outline, "FACE_OUTER_BOUND"), *(bound(hole, "FACE_BOUND") for hole in holes)]
        return entity("ADVANCED_FACE", f"{_list(bounds)},{entity('PLANE', entity('AXIS2_PLACEMENT_3D', axes))},.T.")

    solid = entity("MANIFOLD_SOLID_BREP", entity("CLOSED_SHELL", _list(map(face, facets, normals))))
    return _FILE.format(tolerance=TOLERANCE, solid=solid, entities="".join(lines)).encode()


def _way(start: Corner, end: Corner) -> Corner:
    length = math.dist(start, end)
    return (end[0] - start[0]) / length, (end[1] - start[1]) / length, (end[2] - start[2]) / length


def _reals(numbers: Corner) -> str:
    """A real number keeps its point."""
    return "(" + ",".join(f"{number:.10f}".rstrip("0") for number in numbers) + ")"


def _list(names: Iterable[str]) -> str:
    """Some readers take only short lines."""
    return "(" + ",\n".join(names) + ")"
