"""`measure`: the pitch, pocket and depth of the grid in a mesh file."""

import contextlib
import itertools
import math
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from boardgen.core.errors import BadValueError, InputError
from boardgen.media.printing.measure.lattice import TOLERANCE, Lattice, NearMissError, commonest, find_lattices
from boardgen.media.printing.measure.lowering import REST_TOLERANCE, lower_tile
from boardgen.media.printing.measure.scan import Floats, Scan
from boardgen.runtime.meshes import Y_UP, Triangles, read_triangles

_BEARINGS, _BEARING_TOLERANCE = 3, math.radians(0.2)
_HEIGHTS = 12
_FLAT_SLOPE, _LEVEL_SLOPE = 0.5, 1e-4  # of a face that is meant to be level, and of one that is
_SAMPLED_POCKETS, _SAMPLED_HEIGHTS = 9, 24
_PROVEN_POCKETS = 36
_SHALLOW = 0.5  # a lip or a clip's top can pass for such a pocket, so a deeper one inside it is preferred
_UPRIGHT_SHARE = 0.25  # of a wall's height; with less, the wall is a slope
_WALL_SKIN = 0.3
_GROOVED_SHARE = 0.75  # of the pitch: smaller raised squares are studs, not spaces
_NOT_CLEAR = "The holes are not square, or something stands in them. boardgen's tiles need clear, square pockets."
_ALL_ALIKE = "boardgen's tiles need pockets that are all alike. Export a part of the grid in which they are."


@dataclass(frozen=True)
class Measurement:
    """A grid's settings in millimetres, and the size of its largest module in spaces."""

    pitch: float
    pocket: float
    depth: float
    columns: int
    rows: int
    clips: bool = field(default=False, compare=False)
    """Whether a tile has to push spring clips aside, which then grip it."""

    def to_json(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if key != "clips"}

    def to_yaml(self) -> str:
        """The lines to paste into a config."""
        return f"grid:\n  owned: true\n  pitch: {self.pitch}\n  pocket: {self.pocket}\n  depth: {self.depth}\n"


def measure(path: str | PathLike[str]) -> Measurement:
    """Measure the square grid in an STL, 3MF or OBJ file. Raises `InputError` if there is none."""
    try:
        return measure_triangles(read_triangles(Path(path)))
    except BadValueError as error:
        raise InputError(f"{path}: {error.cause}\n    {error.fix}") from error


def measure_triangles(triangles: Triangles) -> Measurement:
    # Modelling programs often write OBJ with y up.
    for upright in (triangles, triangles @ Y_UP):
        upright = upright - upright.min(axis=(0, 1))
        heights = _heights(upright)
        for turned in _squared_up(upright):
            scans = Scan.of(turned, 0), Scan.of(turned, 1)
            try:
                found = _pocketed(scans, heights) or _grooved(scans, heights)
            except NearMissError:
                _refuse_tilt(upright)
                raise
            if found:
                _refuse_tilt(upright)
                return found
    size = "×".join(f"{side:.4g}" for side in np.ptp(triangles, axis=(0, 1)))
    raise BadValueError(
        f"found no grid in this mesh of {size} mm",
        "It needs two or more equal square spaces side by side, lying level and face up, in millimetres.",
    )


def _normals(triangles: Triangles) -> Floats:
    """Each as long as twice its triangle's area."""
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])


def _refuse_tilt(triangles: Triangles) -> None:
    """A tilted grid still shows its pockets, but at the wrong depth."""
    normals = _normals(triangles)
    flat = normals[np.hypot(normals[:, 0], normals[:, 1]) < _FLAT_SLOPE * np.abs(normals[:, 2])]
    if len(flat):
        slopes = [commonest(flat[:, axis] / flat[:, 2], np.abs(flat[:, 2]), _FLAT_SLOPE / 10)[0] for axis in (0, 1)]
        if (slope := math.hypot(*slopes)) > _LEVEL_SLOPE:
            raise BadValueError(
                f"the grid is tilted by {math.degrees(math.atan(slope)):.2g}°", "Lay it level, and export it again."
            )


def _squared_up(triangles: Triangles) -> Iterator[Triangles]:
    """The mesh, turned so that each of its commonest bearings of wall lies along an axis."""
    normals = _normals(triangles)
    weights = np.hypot(normals[:, 0], normals[:, 1])
    walls = weights > 0.1 * np.abs(normals[:, 2])
    # From −45° to 45°, so that a grid which is nearly square to the axes keeps its columns and rows.
    bearings = (np.arctan2(normals[walls, 1], normals[walls, 0]) + math.pi / 4) % (math.pi / 2) - math.pi / 4
    for bearing in commonest(bearings, weights[walls], _BEARING_TOLERANCE, _BEARINGS):
        cosine, sine = math.cos(bearing), math.sin(bearing)
        yield triangles @ np.array([[cosine, -sine, 0], [sine, cosine, 0], [0, 0, 1]])


def _heights(triangles: Triangles) -> Floats:
    """Where to look for pockets: between the heights at which most of the mesh has its corners."""
    areas = np.linalg.norm(_normals(triangles), axis=1)
    levels, level = np.unique(triangles[:, :, 2].round(2).ravel(), return_inverse=True)
    chief = np.sort(levels[np.argsort(-np.bincount(level, np.repeat(areas, 3)), kind="stable")[:_HEIGHTS]])
    return ((chief[1:] + chief[:-1]) / 2)[::-1]


def _pocketed(scans: tuple[Scan, Scan], heights: Floats) -> Measurement | None:
    # The widest squares are the pockets; a window in each floor makes a lattice too.
    lattices = sorted(find_lattices(scans, heights, Scan.gaps), key=lambda at: -len(at.centres) * at.width**2)
    pockets = [(lattice, _floor(scans[0], lattice), _rim(scans, lattice)) for lattice in lattices]
    deep = [(lattice, floor, rim) for lattice, floor, rim in pockets if rim - floor >= _SHALLOW]
    return _proven(scans, *(deep or pockets)[0]) if pockets else None


def _proven(scans: tuple[Scan, Scan], lattice: Lattice, floor: float, rim: float) -> Measurement:
    """The measurement, if a tile of that size comes to rest at that depth in every pocket."""
    sampled = _some(lattice.centres, _SAMPLED_POCKETS)
    pocket = min(_width(scans[axis], sampled[:, [axis, 1 - axis]], lattice, floor, rim) for axis in (0, 1))
    rests = [lower_tile(scans, at, lattice.pitch, pocket, floor) for at in _some(lattice.centres, _PROVEN_POCKETS)]
    sunk = [max(0.0, rim - height) for height, _ in rests]
    least, most = min(sunk), max(sunk)
    tile = f"a tile for its pockets of {pocket:.2f} mm"
    if most - least > REST_TOLERANCE:
        raise NearMissError(f"{tile} sinks {least:.2f} mm into one and {most:.2f} mm into another", _ALL_ALIKE)
    if not (rim - floor) / 2 <= least <= rim - floor + REST_TOLERANCE:
        raise NearMissError(f"{tile} sinks {least:.2f} mm into them, where they are {rim - floor:.2f} deep", _NOT_CLEAR)
    # A wide fillet round the floor holds a tile up.
    depth = rim - floor if rim - floor - least <= REST_TOLERANCE else least
    return _measurement(lattice, pocket, depth, clips=any(clipped for _, clipped in rests))


def _some(centres: Floats, most: int) -> Floats:
    return centres[:: math.ceil(len(centres) / most)]


def _grooved(scans: tuple[Scan, Scan], heights: Floats) -> Measurement | None:
    """A flat board whose spaces are marked by grooves."""
    with contextlib.suppress(NearMissError):
        for lattice in find_lattices(scans, heights, Scan.solid):
            if lattice.width >= _GROOVED_SHARE * lattice.pitch:
                axis, between = next(_dividers(lattice))
                if len(scans[axis].around(between, (0, lattice.width / 2)).across):  # loose tiles have nothing between
                    return _measurement(lattice, lattice.width, 0.0)
    return None


def _measurement(lattice: Lattice, pocket: float, depth: float, *, clips: bool = False) -> Measurement:
    columns, rows = (round(span / lattice.pitch) + 1 for span in np.ptp(lattice.centres, axis=0))
    return Measurement(round(lattice.pitch, 2), round(pocket, 2), round(depth, 2), columns, rows, clips)


def _floor(scan: Scan, lattice: Lattice) -> float:
    reach = lattice.width / 2 - _WALL_SKIN, lattice.width / 3
    pockets = (scan.around(centre, reach) for centre in _some(lattice.centres, _SAMPLED_POCKETS))
    return float(np.median([pocket.ledge_below(lattice.z) for pocket in pockets]))


def _dividers(lattice: Lattice) -> Iterator[tuple[int, Floats]]:
    """The points midway between neighbouring spaces, as the axis that joins them and (along, across)."""
    for centre in lattice.centres:
        for axis in (0, 1):
            step = np.eye(2)[axis] * lattice.pitch
            if np.abs(lattice.centres - centre - step).max(axis=1).min() <= 2 * TOLERANCE:
                yield axis, (centre + step / 2)[[axis, 1 - axis]]


def _rim(scans: tuple[Scan, Scan], lattice: Lattice) -> float:
    """The top of the walls between pockets. A raised frame round the whole grid does not count."""
    reach = (lattice.pitch - lattice.width) / 2 + TOLERANCE, lattice.width / 2
    dividers = itertools.islice(_dividers(lattice), _SAMPLED_POCKETS)
    walls = [scans[axis].around(between, reach).crests() for axis, between in dividers]
    # Notches in a wall are no part of its height.
    return float(np.median([np.quantile(crests, 0.85) for crests in walls if len(crests)]))


def _width(scan: Scan, centres: Floats, lattice: Lattice, floor: float, rim: float) -> float:
    """A pocket's width where its walls are upright, past chamfers and fillets; between sloping walls, at the floor."""
    pockets = [(centre[0], scan.around(centre, (lattice.pitch / 2, lattice.width / 2))) for centre in centres]
    skin = min(TOLERANCE / 10, (rim - floor) / 4)
    widths = []
    for z in np.linspace(floor + skin, rim - skin, _SAMPLED_HEIGHTS):
        gaps = [(middle, pocket.gaps(z)) for middle, pocket in pockets]
        spans = np.concatenate([found.width[np.abs(found.middle - middle) <= TOLERANCE] for middle, found in gaps])
        widths += commonest(spans, spans, TOLERANCE)
    if not widths:
        return lattice.width
    usual = commonest(np.array(widths), np.ones(len(widths)), TOLERANCE / 10)[0]
    upright = np.mean(np.abs(np.array(widths) - usual) <= TOLERANCE / 10) >= _UPRIGHT_SHARE
    return usual if upright else widths[0]
