"""Finds equal squares, evenly spaced, among the chords of two scans at right angles."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from boardgen.core.errors import BadValueError
from boardgen.media.printing.measure.scan import Chords, Floats, Scan

TOLERANCE = 0.05
_SMALLEST_SQUARE = 5.0
_STRAIGHT_SHARE = 0.2  # of a square's side; notches, sockets and cut corners may take the rest
_EVEN_SHARE = 0.75  # of the squares; the rest may lie between separate modules
_SQUARE_SHARE = 0.5  # of the pitch: smaller squares are holes in a plate
_MAX_ROWS = 400
_SQUARE_ONLY = "boardgen's pieces need equal square spaces, evenly spaced."


class NearMissError(BadValueError):
    """Something like a grid, but not a square one."""


@dataclass(frozen=True)
class Lattice:
    centres: Floats
    width: float
    pitch: float
    z: float
    """The height at which it was seen."""


def commonest(values: Floats, weights: Floats, tolerance: float, count: int = 1) -> list[float]:
    """The middles of the heaviest clusters of values, heaviest first."""
    order = np.argsort(values, kind="stable")
    values, weights = values[order], weights[order]
    found: list[float] = []
    while len(values) and len(found) < count:
        totals = np.concatenate([[0], weights.cumsum()])
        ends = np.searchsorted(values, values + tolerance, side="right")
        start = int(np.argmax(totals[ends] - totals[:-1]))
        half = (totals[start] + totals[ends[start]]) / 2
        found.append(float(values[max(start, int(np.searchsorted(totals, half)) - 1)]))
        others = np.abs(values - found[-1]) > tolerance
        values, weights = values[others], weights[others]
    return found


def find_lattices(scans: tuple[Scan, Scan], heights: Floats, cut: Callable[[Scan, float], Chords]) -> list[Lattice]:
    """The one of the largest squares at each height that has any. With none at all, raises the first near miss."""
    found, misses = [], []
    for z in heights:
        chords = [cut(scan, z) for scan in scans]
        chords = [along.where(along.width >= _SMALLEST_SQUARE) for along in chords]
        widths = [commonest(along.width, along.width, TOLERANCE, count=3) for along in chords]
        for size in sorted(itertools.product(*widths), key=min, reverse=True):
            try:
                if lattice := _lattice_of(_rectangles(scans, chords, size), size, z):
                    found.append(lattice)
                    break
            except NearMissError as miss:
                misses.append(miss)
    if misses and not found:
        raise misses[0]
    return found


def _rectangles(scans: tuple[Scan, Scan], chords: list[Chords], size: tuple[float, ...]) -> Floats:
    """The centres of the rectangles of this size that both scans cross."""
    middles, lines = [], []  # of each column and then of each row, and the scan lines that cross it
    for along, side in zip(chords, size, strict=True):
        matching = along.where(np.abs(along.width - side) <= TOLERANCE)
        middle, order = matching.middle, np.argsort(matching.middle)
        groups = np.split(order, np.flatnonzero(np.diff(middle[order]) > TOLERANCE) + 1)
        if len(groups) > _MAX_ROWS:
            return np.empty((0, 2))
        middles.append(np.array([np.median(middle[group]) for group in groups]))
        lines.append([np.sort(matching.across[group]) for group in groups])
    crossed = []
    for axis in (0, 1):
        others, half = middles[1 - axis], size[1 - axis] / 2
        counts = [np.searchsorted(at, others + half) - np.searchsorted(at, others - half) for at in lines[axis]]
        crossed.append(np.array(counts) * scans[axis].spacing >= _STRAIGHT_SHARE * size[1 - axis])
    columns, rows = np.nonzero(crossed[0] & crossed[1].T)
    return np.column_stack([middles[0][columns], middles[1][rows]])


def _lattice_of(centres: Floats, size: tuple[float, ...], z: float) -> Lattice | None:
    pitches = [pitch for axis in (0, 1) if (pitch := _pitch_along(centres, axis, size[axis]))]
    if not pitches:
        return None
    if abs(size[0] - size[1]) > 2 * TOLERANCE:
        raise NearMissError(f"its spaces are {size[0]:.2f} by {size[1]:.2f} mm, not square", _SQUARE_ONLY)
    if np.ptp(pitches) > TOLERANCE:
        raise NearMissError(
            f"its spaces are {pitches[0]:.2f} mm apart one way and {pitches[1]:.2f} mm the other", _SQUARE_ONLY
        )
    pitch = float(np.mean(pitches))
    return Lattice(_largest_patch(centres, pitch), min(size), pitch, z)


def _pitch_along(centres: Floats, axis: int, side: float) -> float | None:
    ordered = centres[np.lexsort((centres[:, axis], centres[:, 1 - axis]))]
    steps = np.diff(ordered, axis=0)
    steps = np.where((steps[:, 1 - axis] == 0) & (steps[:, axis] >= side), steps[:, axis], np.inf)
    nearest = np.minimum(np.append(steps, np.inf), np.append(np.inf, steps))
    nearest = nearest[nearest * _SQUARE_SHARE < side]
    if not len(nearest):
        return None
    even = np.abs(nearest - commonest(nearest, np.ones(len(nearest)), TOLERANCE)[0]) <= TOLERANCE
    if even.mean() < _EVEN_SHARE:
        raise NearMissError(
            f"its spaces are unevenly spaced, from {nearest.min():.2f} to {nearest.max():.2f} mm apart", _SQUARE_ONLY
        )
    return float(nearest[even].mean())


def _largest_patch(centres: Floats, pitch: float) -> Floats:
    """A file may hold several modules: the biggest run of squares in step, side by side or corner to corner."""
    pairs = KDTree(centres).query_pairs(pitch + 2 * TOLERANCE, p=np.inf, output_type="ndarray")
    steps = centres[pairs[:, 0]] - centres[pairs[:, 1]]
    pairs = pairs[(np.abs(steps - np.round(steps / pitch) * pitch) <= 2 * TOLERANCE).all(axis=1)]
    links = coo_array((np.ones(len(pairs)), tuple(pairs.T)), shape=(len(centres), len(centres)))
    patches = connected_components(links, directed=False)[1]
    return centres[patches == np.bincount(patches).argmax()]
