"""The drawing in an opaque picture, whatever it is drawn on, whatever that lies on, and whatever light falls on it."""

from typing import Any, TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from scipy import ndimage

from boardgen.core.errors import BadValueError
from boardgen.theme.art.shapes import Shape

Pixels: TypeAlias = NDArray[np.float32]
Mask: TypeAlias = NDArray[np.bool_]

_COARSE = 3  # the ground is found on every third pixel
_WIDEST_LINE = 0.025  # of the picture
_BLACK = 0.05  # added to every tone, so that the noise in the darkest is no contrast
_STEP, _STEP_IN_HUE = 0.1, 0.035  # from one coarse pixel to the next, in logarithms: a shadow's edge is gentler
_SAME_HUE, _DEEPEST_SHADOW = 0.1, 0.9
_FAINTEST, _ROUGHEST_GROUND = 0.09, 0.3
_FILL_WINDOW = 0.18  # of the figure: twice as wide as a large eye
_FILL_PERCENTILE, _FILL_OVERLAP = 72, 1.15  # where two strokes cross, they are darker than one
_NEAR = 0.025  # of the picture: strokes that are closer are of one thing
_NO_GROUND = (
    "the picture has no plain ground: it is painted all over, or too busy to have an outline",
    "Draw one thing, and leave bare paper all round it.",
)


def drawing_in(colour: Pixels) -> tuple[Pixels, Pixels, Pixels]:
    """The deliberate marks on the figure; all of the figure; and what lies apart from it, such as a signature."""
    colour = ndimage.gaussian_filter(colour, (0.7, 0.7, 0))
    coarse = colour[::_COARSE, ::_COARSE]
    ground, sheet = _ground(coarse)
    light, bare = coarse.mean(axis=2), _spread(_without_lines(coarse), ground).mean(axis=2)
    paler, darker = light > ndimage.maximum_filter(bare, 7) + 0.15, light < ndimage.minimum_filter(bare, 7) - 0.08
    if paler[sheet].sum() > 4 * darker[sheet].sum():  # chalk on a board
        colour = 1 - colour
    paper, sheet = _paper(colour, _bridged(ground)), _enlarged(sheet, colour)
    darkness = (paper - colour) / (np.maximum(paper, colour) + _BLACK) * sheet[..., None]
    painted = _painted(np.abs(darkness).max(axis=2), sheet)
    figure, strays = _figure_and_strays(painted[::_COARSE, ::_COARSE] > 0.25)
    apart, painted = painted * _enlarged(strays, colour), painted * _enlarged(figure, colour)
    marks = np.zeros_like(painted)
    for window in ndimage.find_objects((painted > 0.5).astype(np.uint8)):
        marks[window] = _marks(darkness[window], painted[window] > 0.5).clip(0, 1)
    return marks, painted, apart


def _ground(colour: Pixels) -> tuple[Mask, Mask]:
    """Where the ground is plain, but for lines; and the sheet that it is. Of sheets within sheets, the innermost."""
    tones = np.log(_without_lines(colour) + _BLACK)
    hues = tones - tones.mean(axis=2, keepdims=True)
    steps = [
        ndimage.gaussian_gradient_magnitude(layers, 0.8, axes=(0, 1)).max(axis=2) / limit
        for layers, limit in ((tones, _STEP), (hues, _STEP_IN_HUE))
    ]
    labels, _ = ndimage.label(np.maximum(*steps) < 1)
    areas = np.bincount(labels.ravel())
    patches = [labels == label for label in np.argsort(-areas)[:9] if label and areas[label] > 0.02 * labels.size]
    filled = [ndimage.binary_fill_holes(patch) for patch in patches]
    colours = [np.median(tones[patch], axis=0) for patch in patches]

    choices = []
    for index, patch in enumerate(patches):
        ground = patch
        for other, shade in enumerate(colours - colours[index]):  # a hard shadow cuts one sheet in two
            is_apart = not (filled[index] & filled[other]).any()
            if is_apart and np.ptp(shade) < 2 * _SAME_HUE and abs(shade.mean()) < _DEEPEST_SHADOW:
                joined = _bridged(ground | patches[other])
                ground = joined if ndimage.label(joined)[1] == 1 else ground
        whole = ndimage.binary_fill_holes(ground)
        least = 0.12 if np.exp(colours[index]).min() > 0.5 else 0.3  # a small patch of colour is part of the drawing
        is_sheet = whole.mean() > least and whole[len(whole) // 2, whole.shape[1] // 2] and _is_oblong(whole)
        choices.append((is_sheet, -whole.mean() if is_sheet else whole.mean(), index, ground))
    if not choices or abs(max(choices)[1]) < 0.12:
        raise BadValueError(*_NO_GROUND)
    ground = max(choices)[3]
    sheet = Image.new("1", ground.shape[::-1])
    ImageDraw.Draw(sheet).polygon(_hull(ground).exterior.coords[:], fill=1)
    return ground, ndimage.binary_erosion(sheet, iterations=2, border_value=1)


def _bridged(ground: Mask) -> Mask:
    """Across the edge of a shadow."""
    return ndimage.minimum_filter(ndimage.maximum_filter(ground, 7), 7)


def _spread(colour: Pixels, known: Mask) -> Pixels:
    """With each unknown pixel as the nearest known one."""
    return colour[tuple(ndimage.distance_transform_edt(~known, return_distances=False, return_indices=True))]


def _hull(mask: Mask) -> Shape:
    return shapely.multipoints(np.argwhere(mask & ~ndimage.binary_erosion(mask))[:, ::-1]).convex_hull


def _is_oblong(mask: Mask) -> bool:
    """As a sheet is, even when it is seen from one side."""
    hull = _hull(mask)
    return bool(mask.sum() > 0.93 * hull.area and hull.area > 0.84 * hull.minimum_rotated_rectangle.area)


def _without_lines(colour: Pixels) -> Pixels:
    width = int(max(colour.shape) * _WIDEST_LINE) | 1
    return ndimage.grey_closing(colour, size=(width, width, 1))


def _enlarged(coarse: NDArray[Any], like: Pixels, step: int = _COARSE) -> NDArray[Any]:
    return coarse.repeat(step, axis=0).repeat(step, axis=1)[: len(like), : like.shape[1]]


def _paper(colour: Pixels, ground: Mask) -> Pixels:
    """How each pixel would look with nothing drawn on it."""
    bare = _without_lines(colour)
    guessed = ndimage.gaussian_filter(_spread(bare[::_COARSE, ::_COARSE], ground), (1.5, 1.5, 0))
    return np.where(_enlarged(ground, colour)[..., None], bare, _enlarged(guessed, colour))


def _painted(contrast: Pixels, sheet: Mask) -> Pixels:
    """What stands out more than the grain and the ruled lines do, unless it comes in from the sheet's edge."""
    tile = max(contrast.shape) // 20
    samples = np.s_[tile // 2 :: tile, tile // 2 :: tile]
    peaks = ndimage.maximum_filter(contrast, tile)[samples][sheet[samples]]
    texture = np.percentile(peaks, 20) if len(peaks) else 1
    if texture > _ROUGHEST_GROUND:
        raise BadValueError(*_NO_GROUND)
    level = max(_FAINTEST, 1.35 * texture, 0.22 * peaks.max())
    labels, _ = ndimage.label(contrast > level, np.ones((3, 3)))
    edge = ~ndimage.binary_erosion(sheet, np.ones((3, 3)), iterations=2)
    kept = (labels > 0) & ~np.isin(labels, labels[edge])
    rows, columns = (length // 4 for length in labels.shape)
    if kept.sum() < 0.3 * np.count_nonzero(labels[rows:-rows, columns:-columns]):
        kept = labels > 0  # the drawing itself runs off the sheet
    whole = ndimage.binary_fill_holes(kept[::_COARSE, ::_COARSE])
    if whole.mean() > 0.25 and kept.mean() > 0.6 * whole.mean() and _is_oblong(whole):
        raise BadValueError(*_NO_GROUND)
    return np.clip(contrast / np.float32(2 * level), 0, 1) * ndimage.maximum_filter(kept, 3)


def _figure_and_strays(painted: Mask) -> tuple[Mask, Mask]:
    """The largest cluster of strokes, with any of its own size and all inside them. A bare edge of paper is neither."""
    labels, count = ndimage.label(ndimage.maximum_filter(painted, int(_NEAR * max(painted.shape)) | 1))
    areas = np.bincount(labels.ravel(), minlength=count + 1) * np.r_[0, np.ones(count)]
    for label, window in enumerate(ndimage.find_objects(labels), 1):
        box = labels[window]
        is_a_bare_line = max(box.shape) > 7 * min(box.shape) or areas[label] < 0.11 * box.size
        if is_a_bare_line:
            areas[label] *= 0.01
    figure = areas[labels] > 0.55 * areas.max()
    within = ndimage.binary_fill_holes(ndimage.maximum_filter(figure, 7)) & ~ndimage.maximum_filter(figure, 7)
    figure |= np.isin(labels, labels[within]) & (labels > 0)
    return figure, ~figure & (areas[labels] > 0.04 * areas.max())


def _marks(darkness: Pixels, painted: Mask) -> Pixels:
    """Colouring-in, however streaky, is no darker than itself round about. A deliberate line is."""
    size = max(painted.shape)
    darkness = ndimage.gaussian_filter(darkness, (size / 700, size / 700, 0))
    gap = size // 25 + 1  # half of what a hand may leave open in an outline
    within = ndimage.binary_fill_holes(ndimage.distance_transform_edt(~np.pad(painted, gap + 1)) <= gap)
    depth = (ndimage.distance_transform_edt(within)[gap + 1 : -gap - 1, gap + 1 : -gap - 1] - gap) / size
    blackness = darkness.min(axis=2)
    layers = np.dstack([darkness, blackness])
    excess = layers - _colouring(layers, depth > 0.025, size)

    # The outline shows the pen. Beside a black one, a coloured mark has to be strong to count.
    outline = painted & (depth < 0.03)
    darkest = darkness.sum(axis=2) >= np.percentile(darkness.sum(axis=2)[outline], 80)
    pen = np.median(darkness[outline & darkest], axis=0)
    is_black = pen.min() > 0.6 * pen.max()
    in_colour = excess[..., :3].max(axis=2) / (1.1 if is_black else max(0.85 * pen.max(), 0.4))
    lines = np.maximum(in_colour, excess[..., 3] / np.clip(np.percentile(blackness[outline], 90), 0.36, 0.62))
    # The faint stretches of a line count, as long as some of it is firm.
    labels, _ = ndimage.label(lines > 0.3, np.ones((3, 3)))
    lines *= ndimage.maximum_filter(np.isin(labels, labels[lines > 0.55]), 3) / np.float32(0.6)

    inner = depth > 0.04
    if np.count_nonzero(lines[inner] > 0.5) >= 0.002 * inner.sum() or painted[inner].sum() < 0.6 * inner.sum():
        return lines
    # With no dark lines on it, what was left pale shows: a black cat's eyes.
    pale = (1 - darkness.max(axis=2) / np.float32(np.percentile(darkness.max(axis=2)[inner], 70))) * (depth > 0.01)
    is_streaky = ndimage.label((pale > 0.5) & inner)[1] > 14
    return ndimage.grey_opening(pale, size // 30 | 1) if is_streaky else pale


def _colouring(darkness: Pixels, inside: Mask, size: int) -> Pixels:
    """How dark the colouring-in gets round each pixel. The outline and the paper beyond it have no say."""
    step = max(size // 100, 1)
    coarse, is_inside = darkness[::step, ::step].clip(0), inside[::step, ::step]
    if not is_inside.any():
        return np.zeros_like(darkness)
    # What is outside mirrors what is inside.
    nearest = ndimage.distance_transform_edt(~is_inside, return_distances=False, return_indices=True)
    beyond = np.clip(2 * nearest - np.indices(is_inside.shape), 0, np.reshape(is_inside.shape, (2, 1, 1)) - 1)
    coarse = coarse[tuple(np.where(is_inside[tuple(beyond)], beyond, nearest))]
    width = int(_FILL_WINDOW * size / step) | 1
    fill = ndimage.percentile_filter(coarse, _FILL_PERCENTILE, size=(width, width, 1))
    return _FILL_OVERLAP * _enlarged(fill, darkness, step)
