"""A solid cube with sunk pictures, arranged so that what they take away balances."""

import itertools

import cadquery as cq
import numpy as np

from boardgen.media.printing.recipes import DIE, Die
from boardgen.media.printing.solids.engraving import engravable
from boardgen.media.printing.solids.forms import prisms
from boardgen.theme.art.shapes import Shape, box, turned

_CHAMFER = 1.5
_DEPTH = 0.6
_NORMALS = ((1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, -1), (0, 0, 1))


def make(die: Die) -> cq.Shape:
    cube = cq.Workplane().box(DIE, DIE, DIE).edges().chamfer(_CHAMFER).val()
    half = DIE / 2 - _CHAMFER
    # In order of area, so that opposite faces lose nearly the same weight.
    pictures = sorted(
        (engravable(each, box(-half, -half, half, half)) for each in die.faces), key=lambda each: each.area
    )
    planes = [cq.Plane(cq.Vector(normal) * (DIE / 2 - _DEPTH), _across(normal), normal) for normal in _NORMALS]
    cuts = [
        prism
        for picture, plane, quarters in zip(pictures, planes, _best_turns(pictures, planes), strict=True)
        for prism in prisms(turned(picture, 90 * quarters), plane, plane.zDir)
    ]
    return cube.cut(*cuts).translate((0, 0, DIE / 2))


def _across(normal: tuple[int, int, int]) -> tuple[int, int, int]:
    return (1, 0, 0) if normal[2] else (-normal[1], normal[0], 0)


def _best_turns(pictures: list[Shape], planes: list[cq.Plane]) -> tuple[int, ...]:
    """Quarter turns of each picture that bring the centre of mass nearest to the middle."""
    moments = np.array(
        [
            [
                (plane.toWorldCoords(turned(each, 90 * turn).centroid.coords[0]) * each.area).toTuple()
                for turn in range(4)
            ]
            for each, plane in zip(pictures, planes, strict=True)
        ]
    )
    choices = np.array(list(itertools.product(range(4), repeat=len(planes))))
    offsets = np.linalg.norm(moments[np.arange(len(planes)), choices].sum(axis=1), axis=1)
    return tuple(choices[offsets.round(3).argmin()].tolist())
