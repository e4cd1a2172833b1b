"""Finds equal squares, evenly spaced, among the chords of two scans at right angles."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from boardgen.core.errors import BadValueError
from boardgen.media.printing.measure.scan import Chords, Floats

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

    @property
    def counts(self) -> list[int]:
        return [round(span / self.pitch) + 1 for span in np.ptp(self.centres, axis=0)]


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


def find_lattice(along_x: Chords, along_y: Chords, spacings: tuple[float, float]) -> Lattice | None:
    chords = [found.where(found.width >= _SMALLEST_SQUARE) for found in (along_x, along_y)]
    widths = [commonest(found.width, found.width, TOLERANCE, count=3) for found in chords]
    misses = []
    for size in sorted(((x, y) for x in widths[0] for y in widths[1]), key=lambda size: -min(size)):
        try:
            if lattice := _lattice_of(_rectangles(chords, size, spacings), size):
                return lattice
        except NearMissError as miss:
            misses.append(miss)
    if misses:
        raise misses[0]
    return None


def _rectangles(chords: list[Chords], size: tuple[float, float], spacings: tuple[float, float]) -> Floats:
    """The centres of the rectangles of this size that both scans cross."""
    matching = [found.where(np.abs(found.width - side) <= TOLERANCE) for found, side in zip(chords, size, strict=True)]
    groups = []
    for found in matching:
        order = np.argsort(found.middle)
        groups.append(np.split(order, np.flatnonzero(np.diff(found.middle[order]) > TOLERANCE) + 1))
    if max(map(len, groups)) > _MAX_ROWS:
        return np.empty((0, 2))
    middles = [
        np.array([np.median(middle[group]) for group in grouped])
        for middle, grouped in zip((found.middle for found in matching), groups, strict=True)
    ]
    crossed = []
    for axis in (0, 1):
        others, side = middles[1 - axis], size[1 - axis]
        lines = [np.sort(matching[axis].across[group]) for group in groups[axis]]
        counts = [np.searchsorted(at, others + side / 2) - np.searchsorted(at, others - side / 2) for at in lines]
        crossed.append(np.array(counts) * spacings[axis] >= _STRAIGHT_SHARE * side)
    columns, rows = np.nonzero(crossed[0] & crossed[1].T)
    return np.column_stack([middles[0][columns], middles[1][rows]])


def _lattice_of(centres: Floats, size: tuple[float, float]) -> Lattice | None:
    if len(centres) < 2:
        return None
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
    return Lattice(centres[_largest_patch(centres, pitch)], min(size), pitch)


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


def _largest_patch(centres: Floats, pitch: float) -> NDArray[np.bool_]:
    """A file may hold several modules: the biggest run of squares in step, side by side or corner to corner."""
    pairs = KDTree(centres).query_pairs(pitch + 2 * TOLERANCE, p=np.inf, output_type="ndarray")
    steps = centres[pairs[:, 0]] - centres[pairs[:, 1]]
    pairs = pairs[(np.abs(steps - np.round(steps / pitch) * pitch) <= 2 * TOLERANCE).all(axis=1)]
    links = coo_array((np.ones(len(pairs)), tuple(pairs.T)), shape=(len(centres), len(centres)))
    patches = connected_components(links, directed=False)[1]
    return patches == np.bincount(patches).argmax()
