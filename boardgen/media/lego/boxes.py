"""Many upright boxes at once, as an array of (low corner, high corner)."""

from collections.abc import Iterable

import numpy as np
import shapely
from numpy.typing import NDArray

from boardgen.media.lego.catalogue import Box

Boxes = NDArray[np.float64]

_TOUCHING = 1e-6


def as_boxes(boxes: Iterable[Box]) -> Boxes:
    return np.array(list(boxes), dtype=np.float64).reshape(-1, 2, 3)


def overlaps(first: Boxes, second: Boxes) -> list[tuple[int, int]]:
    """Each pair of boxes, one from each array, that share some volume. Touching is not overlapping."""

    def footprints(boxes: Boxes) -> NDArray[np.object_]:
        return shapely.box(*(boxes[:, 0, :2] + _TOUCHING).T, *(boxes[:, 1, :2] - _TOUCHING).T)

    one, other = shapely.STRtree(footprints(second)).query(footprints(first))
    shared = np.minimum(first[one, 1, 2], second[other, 1, 2]) - np.maximum(first[one, 0, 2], second[other, 0, 2])
    found = shared > _TOUCHING
    return sorted(zip(one[found].tolist(), other[found].tolist(), strict=True))
