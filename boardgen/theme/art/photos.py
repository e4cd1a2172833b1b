"""The ink in a photo of a drawing, whatever light falls on the paper and whatever it lies on."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

_WIDEST_STROKE = 1 / 14  # of the photo
_WIDEST_INNER_LINE, _OUTLINE, _CRAYON_GAP = 0.09, 0.035, 0.05  # of the drawing
_LEAST_LINES = 0.005  # of the ink, for a picture to count as drawn and then coloured
_DEEPEST_SHADOW = 0.38  # of the brightest paper
_INK = 0.42  # of the darkest strokes; ruled lines and what shows through from the back are fainter


def ink_on_paper(light: NDArray[np.float32], faintest: float) -> NDArray[np.float32]:
    """From 0 to 1, and above one half where there is ink."""
    light = ndimage.gaussian_filter(light, 0.8)
    window = max(round(max(light.shape) * _WIDEST_STROKE), 3)
    paper = _without_darker(light, window)
    lit = paper > _DEEPEST_SHADOW * np.percentile(paper, 95)
    sheet = ndimage.binary_fill_holes(lit)
    darkness = np.where(lit, 1 - light / np.maximum(paper, 0.01), 0)
    darkness *= ndimage.minimum_filter(sheet, 7)
    # A patch that is coloured in is too wide to be a stroke, but unlike a shadow it has paper all round it.
    patches = _away_from_the_edge(paper < 0.6 * _without_darker(paper, 8 * window))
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


def without_inner_lines(ink: NDArray[np.float32], light: NDArray[np.float32]) -> NDArray[np.float32]:
    """In a picture that is coloured in, the colour is ink too. The darker lines on it are left out, to be engraved."""
    inked = ink > 0.5
    if not inked.any():
        return ink
    size = max(np.ptp(axis) for axis in np.nonzero(inked))
    light = ndimage.gaussian_filter(light, 0.8)
    colour = ndimage.grey_closing(light * ndimage.minimum_filter(inked, 5), size=round(size * _WIDEST_INNER_LINE) + 1)
    darkness = np.clip((colour - light) / np.maximum(2 * _INK * colour, 0.3), 0, 1)
    within = ndimage.binary_fill_holes(inked)
    inner = ndimage.distance_transform_edt(within) > _OUTLINE * size
    if np.count_nonzero(darkness * inner > 0.5) > _LEAST_LINES * inked.sum():
        ink = np.maximum(ink, ndimage.grey_closing(ink, size=round(size * _CRAYON_GAP) + 1) * within)
    return np.minimum(ink, 1 - darkness * inner)


def _without_darker(light: NDArray[np.float32], width: int) -> NDArray[np.float32]:
    """With every dark thing narrower than `width` painted out. A shadow that runs off the photo is not narrow."""
    reach = width // 2 + 1
    closed: NDArray[np.float32] = ndimage.grey_closing(np.pad(light, reach, "edge"), size=width)
    return closed[reach:-reach, reach:-reach]


def _away_from_the_edge(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    labels, _ = ndimage.label(mask, np.ones((3, 3)))
    return mask & ~np.isin(labels, np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]]))
