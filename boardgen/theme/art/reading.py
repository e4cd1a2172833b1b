"""Any picture as pixels: where its ink is. Nothing else of a maker's file reaches a page or a part."""

import functools
import io
import warnings
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from boardgen.core.errors import BadValueError
from boardgen.core.theme import MESH_SUFFIXES, File
from boardgen.theme.art import svg

Pixels: TypeAlias = NDArray[np.float32]
"""From 0 to 1, with row 0 on top. An edge lies where it crosses one half."""

MAX_PIXELS = 250_000_000
"""Of a JPEG, which is decoded at a fraction of its size."""
MAX_PNG_PIXELS = 70_000_000

_SVG_SIDE = 512
_LARGEST_SVG_SIDE = 3000
_PHOTO_SIDE = 1200
_FAINTEST = 0.12  # contrast that still counts as a drawing
_SMALLEST_DRAWING = 8  # pixels across
_MOST_EDGE, _MOST_EDGE_IN_THE_MARGIN = 200, 25  # times the picture's width; a simple drawing has 10 in all
_AGAIN = "Save or export it again, as SVG, PNG or JPEG."
_BLANK = "the picture is blank", "Draw with a dark pen on plain paper, or check that the drawing is on the page."


@dataclass(frozen=True, eq=False)
class Tones:
    ink: Pixels
    """The tone that the outline is drawn in."""
    painted: Pixels | None = None
    """All that is not transparent, where a picture has a second tone."""


@functools.lru_cache(maxsize=8)
def scan(file: File) -> Tones:
    """Raises BadValueError for a picture that is blank, damaged or past a limit."""
    if file.suffix in MESH_SUFFIXES:
        from boardgen.theme.art.meshes import silhouette

        return Tones(np.asarray(silhouette(file), np.float32))
    is_svg = file.data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")
    found = _separated(_rendered(file.data) if is_svg else _decoded(file.data))
    rows, columns = np.nonzero((found.ink if found.painted is None else found.painted) > 0.5)
    if not len(rows) or max(np.ptp(rows), np.ptp(columns)) < _SMALLEST_DRAWING:
        raise BadValueError(*_BLANK)
    _refuse_if_busy(found.ink)
    return found


def _refuse_if_busy(ink: Pixels) -> None:
    def edge_length(inked: NDArray[np.bool_]) -> float:
        return sum(int(np.count_nonzero(np.diff(inked, axis=axis))) for axis in (0, 1)) / max(ink.shape)

    rows, columns = (length // 10 + 1 for length in ink.shape)
    whole, middle = edge_length(ink > 0.5), edge_length(ink[rows:-rows, columns:-columns] > 0.5)
    if whole > _MOST_EDGE or whole - middle > _MOST_EDGE_IN_THE_MARGIN:
        raise BadValueError("the picture is too busy to have an outline", "Use a drawing, on a plain ground.")


def _decoded(data: bytes) -> Image.Image:
    from PIL import JpegImagePlugin

    try:
        with warnings.catch_warnings(action="ignore"):
            # Opened by its class, as `Image.open` would refuse a 200-megapixel phone's photo.
            is_jpeg = data.startswith(b"\xff\xd8")
            stream = io.BytesIO(data)
            image = JpegImagePlugin.JpegImageFile(stream) if is_jpeg else Image.open(stream, formats=["PNG", "WEBP"])
            if image.width * image.height > (MAX_PIXELS if is_jpeg else MAX_PNG_PIXELS):
                raise Image.DecompressionBombError
            image.draft("RGB", (_PHOTO_SIDE, _PHOTO_SIDE))
            upright = ImageOps.exif_transpose(image)
            if upright.mode.startswith("I"):  # 16 bits a pixel
                upright = Image.fromarray((np.asarray(upright) >> 8).astype(np.uint8))
            upright = upright.convert("RGBA")
    except Image.DecompressionBombError:
        limits = f"{MAX_PIXELS // 10**6} megapixels for a JPEG, or {MAX_PNG_PIXELS // 10**6} for a PNG"
        raise BadValueError(f"the picture is past the limit of {limits}", "Save a smaller copy.") from None
    except (OSError, SyntaxError, ValueError, EOFError):
        cause = "is a HEIC photo" if data[4:8] == b"ftyp" else "is damaged, or is not an SVG, PNG or JPEG"
        raise BadValueError(f"the picture {cause}", _AGAIN) from None
    side = min(max(*upright.size, _SVG_SIDE), _PHOTO_SIDE)
    size = (max(round(length * side / max(upright.size)), 1) for length in upright.size)
    return upright.resize((next(size), next(size)), Image.Resampling.BICUBIC, reducing_gap=2)


def _rendered(data: bytes) -> Image.Image:
    text = svg.self_contained(data)
    image = Image.open(io.BytesIO(svg.as_png(text, _SVG_SIDE)))
    if not (bounds := image.getbbox()):
        raise BadValueError(*_BLANK)
    # A small drawing on a whole page is rendered again, larger.
    extent = max(bounds[2] - bounds[0], bounds[3] - bounds[1])
    if extent < 0.6 * _SVG_SIDE:
        image = Image.open(io.BytesIO(svg.as_png(text, min(_SVG_SIDE**2 // extent, _LARGEST_SVG_SIDE))))
    return ImageOps.expand(image.crop(image.getbbox()), 2)


def _separated(image: Image.Image) -> Tones:
    pixels = np.asarray(image, np.float32) / np.float32(255)
    colour, alpha = pixels[..., :3], pixels[..., 3]
    if alpha.max() < _FAINTEST:
        raise BadValueError(*_BLANK)
    painted = np.clip(alpha / alpha.max() * 1.25, 0, 1)
    solid = painted > 0.5
    rows, columns = np.nonzero(solid)
    window = np.s_[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    light = colour @ np.array([0.299, 0.587, 0.114], np.float32)
    darkest, lightest = np.percentile(light[solid], [0.2, 99.8])
    is_sheet = solid[window].mean() > 0.99 and (solid.all() or np.median(_edge(light[window])) > 0.8)
    if is_sheet:
        from boardgen.theme.art.photos import without_inner_lines

        sheet: Pixels = colour[window] * alpha[window][..., None] + 1 - alpha[window][..., None]
        _refuse_if_busy(ink := _ink_on(sheet))
        return Tones(without_inner_lines(ink, light[window]))
    if lightest - darkest < 2 * _FAINTEST:
        return Tones(painted)
    dark = np.clip(0.5 + (_between_tones(light[solid]) - light) / (lightest - darkest), 0, 1)
    rim = solid & ~(np.roll(solid, 2, 0) & np.roll(solid, -2, 0) & np.roll(solid, 2, 1) & np.roll(solid, -2, 1))
    return Tones(np.minimum(dark if np.median(dark[rim]) > 0.5 else 1 - dark, painted), painted)


def _edge(pixels: Pixels) -> Pixels:
    return np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])


def _between_tones(values: Pixels) -> float:
    """The level halfway between the mean of what is darker and the mean of what is lighter."""
    level = float(values.min() + values.max()) / 2
    for _ in range(8):
        level = float(values[values < level].mean() + values[values >= level].mean()) / 2
    return level


def _ink_on(colour: Pixels) -> Pixels:
    """What differs from the ground: one flat colour in a computer's picture, or paper in a photo."""
    ground = np.median(_edge(colour), axis=0)
    contrast = np.abs(colour - ground).max(axis=2)
    is_flat = np.percentile(_edge(contrast), 70) < 0.015 and (contrast < 0.03).mean() > 0.15
    if is_flat and not _is_sheet_on_a_table(colour, contrast):
        strong = contrast[contrast > _FAINTEST]
        return np.clip(contrast / np.percentile(strong, 90) * 1.25, 0, 1) if len(strong) else contrast * 0
    from boardgen.theme.art.photos import ink_on_paper

    return ink_on_paper(colour.min(axis=2), _FAINTEST)


def _is_sheet_on_a_table(colour: Pixels, contrast: Pixels) -> bool:
    """A large pale patch on a dark ground, with a little ink on it."""
    patch = colour.min(axis=2)[contrast > _FAINTEST]
    return bool(len(patch) > 0.3 * contrast.size and np.median(patch) > np.median(_edge(colour)) and patch.std() > 0.04)
