"""Room on the table for what stands beside the board."""

import numpy as np
import shapely
from shapely.affinity import affine_transform

from boardgen.core.board import Direction
from boardgen.media.printing.part import Matrix
from boardgen.media.printing.plan.planned import flat, placed
from boardgen.theme.art.shapes import Shape, box, union

_GAP = 8.0
_STEP, _STEPS = 5.0, 40
_BATCH = 512


class Surroundings:
    def __init__(self, board: Shape) -> None:
        self._taken = _filled(board)
        self._bounds = board.bounds

    def place(self, outline: Shape, towards: tuple[float, float], facing: Direction = Direction.NORTH) -> Matrix:
        """The free place nearest to a point of the board's bounds, where (1, 1) is the north-east corner."""
        left, bottom, right, top = self._bounds
        target = np.array([left + right + towards[0] * (right - left), bottom + top + towards[1] * (top - bottom)]) / 2
        turn = placed(0, 0, 0, facing)
        low, high = np.reshape(affine_transform(outline, flat(turn)).bounds, (2, 2))
        half = (high - low) / 2
        shapely.prepare(self._taken)
        reach = 2 * float(half.max() + _GAP)
        while (centre := self._nearest(target, half + _GAP, reach)) is None:
            reach *= 2
        self._taken = union(self._taken, box(*(centre - half), *(centre + half)))
        x, y = (centre - half - low).round(3)
        return placed(x, y) @ turn

    def _nearest(self, target: Matrix, half: Matrix, reach: float) -> Matrix | None:
        steps = np.arange(-_STEPS, _STEPS + 1) * max(_STEP, reach / _STEPS)
        offsets = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
        centres = target + offsets[np.argsort((offsets**2).sum(axis=1), kind="stable")]
        for first in range(0, len(centres), _BATCH):
            batch = centres[first : first + _BATCH]
            free = ~shapely.intersects(self._taken, shapely.box(*(batch - half).T, *(batch + half).T))
            if free.any():
                return batch[free.argmax()]
        return None


def _filled(shape: Shape) -> Shape:
    return union(*(shapely.Polygon(part.exterior) for part in shapely.get_parts(shape)))
