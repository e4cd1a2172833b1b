"""A solid cube with sunk pictures, arranged so that what they take away balances."""

import itertools

import numpy as np

from boardgen.media.printing.recipes import DIE, Die
from boardgen.media.printing.solids.engraving import engravable
from boardgen.media.printing.solids.forms import Plane, level, prisms
from boardgen.media.printing.solids.kernel import Solid
from boardgen.theme.art.shapes import Shape, box, turned

_CHAMFER = 1.5
_DEPTH = 0.6
_NORMALS = ((1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, -1), (0, 0, 1))


def make(die: Die) -> Solid:
    (cube,) = prisms(box(-DIE / 2, -DIE / 2, DIE / 2, DIE / 2), level(-DIE / 2), DIE)
    half = DIE / 2 - _CHAMFER
    # In order of area, so that opposite faces lose nearly the same weight.
    pictures = sorted(
        (engravable(each, box(-half, -half, half, half)) for each in die.faces), key=lambda each: each.area
    )
    planes = [_floor(*normal) for normal in _NORMALS]
    cuts = [
        prism
        for picture, plane, quarters in zip(pictures, planes, _best_turns(pictures, planes), strict=True)
        for prism in prisms(turned(picture, 90 * quarters), plane, 1)
    ]
    return cube.chamfered(_CHAMFER).cut(*cuts).raised(DIE / 2)


def _floor(x: int, y: int, z: int) -> Plane:
    """Of the picture on the side that faces this way."""
    out = DIE / 2 - _DEPTH
    return Plane((x * out, y * out, z * out), (1, 0, 0) if z else (-y, x, 0), (x, y, z))


def _best_turns(pictures: list[Shape], planes: list[Plane]) -> tuple[int, ...]:
    """Quarter turns of each picture that bring the centre of mass nearest to the middle."""
    moments = np.array(
        [
            plane.in_space([turned(each, 90 * turn).centroid.coords[0] for turn in range(4)]) * each.area
            for each, plane in zip(pictures, planes, strict=True)
        ]
    )
    choices = np.array(list(itertools.product(range(4), repeat=len(planes))))
    offsets = np.linalg.norm(moments[np.arange(len(planes)), choices].sum(axis=1), axis=1)
    return tuple(choices[offsets.round(3).argmin()].tolist())
