"""The ink in a photo of a drawing, whatever light falls on the paper and whatever it lies on."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

_WIDEST_STROKE = 1 / 14  # of the photo
_DEEPEST_SHADOW = 0.38  # of the brightest paper
_INK = 0.42  # of the darkest strokes; ruled lines and what shows through from the back are fainter


def ink_on_paper(light: NDArray[np.float32], faintest: float) -> NDArray[np.float32]:
    """From 0 to 1, and above one half where there is ink."""
    light = ndimage.gaussian_filter(light, 0.8)
    window = max(round(max(light.shape) * _WIDEST_STROKE), 3)
    paper = ndimage.grey_closing(light, size=window)
    lit = paper > _DEEPEST_SHADOW * np.percentile(paper, 95)
    sheet = ndimage.binary_fill_holes(lit)
    darkness = np.where(lit, 1 - light / np.maximum(paper, 0.01), 0)
    darkness *= ndimage.minimum_filter(sheet, 7)
    # A patch that is coloured in is too wide to be a stroke, but unlike a shadow it has paper all round it.
    patches = _away_from_the_edge(paper < 0.6 * ndimage.grey_closing(paper, size=8 * window, mode="nearest"))
    darkness[patches] = np.maximum(darkness[patches], 0.7)
    strokes = darkness[darkness > faintest]
    if len(strokes) < 1e-4 * light.size:
        return np.zeros_like(light)
    level = max(_INK * np.percentile(strokes, 90), faintest)
    ink = darkness > level
    drawing = _away_from_the_edge(ink)
    if drawing.sum() < 0.25 * ink.sum():  # the drawing itself runs off the photo
        drawing = ink
    return np.clip(darkness / level / 2, 0, 1) * ndimage.maximum_filter(drawing, 3)


def _away_from_the_edge(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    labels, _ = ndimage.label(mask, np.ones((3, 3)))
    return mask & ~np.isin(labels, np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]]))
