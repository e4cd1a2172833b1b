"""A solid cube with sunk pictures, arranged so that what they take away balances."""

import itertools

import cadquery as cq
import numpy as np

from boardgen.media.printing.recipes import DIE, Die
from boardgen.media.printing.solids.engraving import engravable
from boardgen.media.printing.solids.extrusions import in_space, prisms
from boardgen.media.printing.standards import ENGRAVING
from boardgen.theme.art.shapes import Shape, box, turned

_CHAMFER = 1.5
_NORMALS = ((1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, -1), (0, 0, 1))


def make(die: Die) -> cq.Shape:
    cube = cq.Workplane().box(DIE, DIE, DIE).edges().chamfer(_CHAMFER).findSolid()
    half = DIE / 2 - _CHAMFER
    pictures = [engravable(face, box(-half, -half, half, half)) for face in die.faces]
    pictures.sort(key=lambda picture: picture.area)  # so that opposite faces lose nearly the same weight
    sides = [_side(*normal) for normal in _NORMALS]
    cuts = []
    for picture, side, quarters in zip(pictures, sides, _best_turns(pictures, sides), strict=True):
        cuts += prisms(turned(picture, 90 * quarters), side, -ENGRAVING)
    return cube.cut(*cuts).translate((0, 0, DIE / 2))


def _side(x: int, y: int, z: int) -> cq.Plane:
    return cq.Plane(cq.Vector(x, y, z) * (DIE / 2), xDir=(1, 0, 0) if z else (-y, x, 0), normal=(x, y, z))


def _best_turns(pictures: list[Shape], sides: list[cq.Plane]) -> list[int]:
    """Quarter turns of each picture that bring the centre of mass nearest to the middle."""
    moments = []
    for picture, side in zip(pictures, sides, strict=True):
        centres = [turned(picture, 90 * quarters).centroid.coords[0] for quarters in range(4)]
        moments.append(in_space(centres, side) * picture.area)
    choices = np.array(list(itertools.product(range(4), repeat=len(sides))))
    offsets = np.linalg.norm(np.array(moments)[np.arange(len(sides)), choices].sum(axis=1), axis=1)
    best: list[int] = choices[offsets.round(3).argmin()].tolist()
    return best
