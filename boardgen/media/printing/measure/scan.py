"""Exact height profiles of a mesh along parallel lines.

Only what is seen from above counts, so open meshes, overlapping bodies and flipped faces do no harm.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from boardgen.core.errors import BadValueError
from boardgen.runtime.meshes import Triangles

Floats = NDArray[np.float64]

MAX_CUTS = 2_000_000
_SPACING = 0.71  # mm between lines: no round number, so that lines do not run along walls
_MIN_LINES, _MAX_LINES = 60, 1500
_CRACK = 0.02  # a narrower gap is a seam in the mesh
_LEVEL = 0.005


@dataclass(frozen=True)
class Chords:
    """Stretches of the scan lines."""

    across: Floats
    start: Floats
    end: Floats

    @property
    def width(self) -> Floats:
        return self.end - self.start

    @property
    def middle(self) -> Floats:
        return (self.start + self.end) / 2

    def where(self, chosen: NDArray[np.bool_]) -> "Chords":
        return Chords(self.across[chosen], self.start[chosen], self.end[chosen])


@dataclass(frozen=True)
class Scan:
    """Where upright planes cut the mesh. Each cut runs from its `low` (along, z) to its `high` (along, z)."""

    spacing: float
    across: Floats
    low: Floats
    high: Floats

    @classmethod
    def of(cls, triangles: Triangles, axis: int) -> "Scan":
        """Lines that run along `axis`."""
        corners = triangles[:, :, [1 - axis, axis, 2]]
        corners = np.take_along_axis(corners, corners[:, :, :1].argsort(axis=1), axis=1)
        origin, extent = corners[:, 0, 0].min(), max(np.ptp(corners[:, :, 0]), _CRACK)
        spacing = float(np.clip(_SPACING, extent / _MAX_LINES, extent / (_MIN_LINES + _SPACING)))
        first, last = np.ceil((corners[:, [0, 2], 0].T - origin) / spacing - 0.5).astype(int)
        counts = last - first
        if counts.sum() > MAX_CUTS:
            raise BadValueError(
                f"the mesh is past the limit of {MAX_CUTS:,} cuts by scan lines", "Export one module of the grid."
            )
        owner = np.repeat(np.arange(len(corners)), counts)
        across = origin + (np.arange(len(owner)) + (first - counts.cumsum() + counts)[owner] + 0.5) * spacing

        def cut(start: Floats, end: Floats) -> Floats:
            share = np.clip((across - start[:, 0]) / np.maximum(end[:, 0] - start[:, 0], 1e-12), 0, 1)
            return start[:, 1:] + share[:, None] * (end[:, 1:] - start[:, 1:])

        past_middle = (across >= corners[owner, 1, 0]).astype(int)
        one = cut(corners[owner, 0], corners[owner, 2])
        other = cut(corners[owner, past_middle], corners[owner, past_middle + 1])
        rising = (one[:, 1] <= other[:, 1])[:, None]
        return cls(spacing, across, np.where(rising, one, other), np.where(rising, other, one))

    def solid(self, z: float) -> Chords:
        """The stretches that have something above `z`, in order along each line."""
        above = self.high[:, 1] > z
        across, low, high = self.across[above], self.low[above], self.high[above]
        if not len(across):
            return Chords(across, across, across)
        share = np.clip((z - low[:, 1]) / np.maximum(high[:, 1] - low[:, 1], 1e-12), 0, 1)
        foot = low[:, 0] + share * (high[:, 0] - low[:, 0])
        start, end = np.minimum(foot, high[:, 0]), np.maximum(foot, high[:, 0])
        # Laying the lines end to end lets one sort and one running maximum merge them all.
        offset = (across - across.min()) / self.spacing * (end.max() - start.min() + 1)
        order = np.argsort(start + offset)
        reach = np.maximum.accumulate((end + offset)[order])
        begins = np.concatenate([[True], (start + offset)[order][1:] > reach[:-1] + _CRACK])
        firsts = order[begins]
        return Chords(across[firsts], start[firsts], reach[np.roll(begins, -1)] - offset[firsts])

    def gaps(self, z: float) -> Chords:
        """The stretches that are open down to `z`, with a wall at each end."""
        solid = self.solid(z)
        return Chords(solid.across[1:], solid.end[:-1], solid.start[1:]).where(solid.across[1:] == solid.across[:-1])

    def around(self, middle: Floats, reach: tuple[float, float]) -> "Scan":
        """The cuts that touch a rectangle. Its middle, and its reach from there, are (along, across)."""
        on_its_lines = np.flatnonzero(np.abs(self.across - middle[1]) <= reach[1])
        one, other = self.low[on_its_lines, 0] - middle[0], self.high[on_its_lines, 0] - middle[0]
        inside = on_its_lines[(np.maximum(one, other) >= -reach[0]) & (np.minimum(one, other) <= reach[0])]
        return Scan(self.spacing, self.across[inside], self.low[inside], self.high[inside])

    def ledge_below(self, z: float) -> float:
        """The highest level surface under `z`, or the table."""
        level = (self.high[:, 1] - self.low[:, 1] < _LEVEL) & (np.abs(self.high[:, 0] - self.low[:, 0]) > _CRACK)
        return float(self.high[level & (self.high[:, 1] < z), 1].max(initial=0.0))

    def crests(self) -> Floats:
        """The highest point on each line."""
        lines, line = np.unique(self.across, return_inverse=True)
        crests = np.zeros(len(lines))
        np.maximum.at(crests, line, self.high[:, 1])
        return crests
