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

MAX_JPEG_PIXELS = 250_000_000
"""A JPEG is decoded at a fraction of its size."""
MAX_PIXELS = 70_000_000

_SMALLEST_SIDE, _LARGEST_SIDE = 600, 1200
_FAINTEST = 0.12  # contrast that still counts as a drawing
_SMALLEST_DRAWING = 8  # pixels across
_MOST_EDGE = 200  # times the picture's width; a simple drawing has 10
_BLANK = "the picture is blank", "Draw with a dark pen on plain paper, or check that the drawing is on the page."


@dataclass(frozen=True, eq=False)
class Tones:
    ink: Pixels
    """The tone that the outline is drawn in."""
    painted: Pixels | None = None
    """All that is not ground, where a picture has a second tone."""
    strays: Pixels | None = None
    """What lies apart, if the figure was lifted off a ground. `ink` is then only its deliberate marks."""


@functools.lru_cache(maxsize=8)
def scan(file: File) -> Tones:
    """Raises BadValueError for a picture that is blank, damaged or past a limit."""
    if file.suffix in MESH_SUFFIXES:
        from boardgen.theme.art.meshes import silhouette

        return Tones(np.asarray(silhouette(file), np.float32))
    is_svg = file.data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")
    found = _separated(svg.rendered(file.data) if is_svg else _decoded(file.data))
    rows, columns = np.nonzero((found.ink if found.painted is None else found.painted) > 0.5)
    if not len(rows) or max(np.ptp(rows), np.ptp(columns)) < _SMALLEST_DRAWING:
        raise BadValueError(*_BLANK)
    edges = sum(np.count_nonzero(np.diff(found.ink > 0.5, axis=axis)) for axis in (0, 1))
    if edges > _MOST_EDGE * max(found.ink.shape):
        raise BadValueError("the picture is too busy to have an outline", "Use a drawing, on a plain ground.")
    return found


def _decoded(data: bytes) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"):
            image = _opened(data)
            if image.width * image.height > (MAX_JPEG_PIXELS if image.format == "JPEG" else MAX_PIXELS):
                raise Image.DecompressionBombError
            image.draft(None, (_LARGEST_SIDE, _LARGEST_SIDE))
            corner = np.asarray(image.crop((image.width - 4, image.height - 4, image.width, image.height)))
            if image.format == "JPEG" and np.isin(corner, (127, 128)).all() and b"\xff\xd9" not in data[-4096:]:
                raise EOFError  # what is missing of a JPEG is decoded as mid grey
            if image.mode.startswith("I"):  # 16 bits a pixel
                image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
            scale = min(max(*image.size, _SMALLEST_SIDE), _LARGEST_SIDE) / max(image.size)
            size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
            if image.mode not in ("RGB", "RGBA") or image.has_transparency_data:
                image = image.convert("RGBA")
            return ImageOps.exif_transpose(image.resize(size, Image.Resampling.BICUBIC, reducing_gap=2)).convert("RGBA")
    except Image.DecompressionBombError:
        limits = f"{MAX_JPEG_PIXELS // 10**6} megapixels for a JPEG, or {MAX_PIXELS // 10**6} for a PNG or HEIC"
        raise BadValueError(f"the picture is past the limit of {limits}", "Save a smaller copy.") from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError):
        raise BadValueError("the picture is damaged, or is not an SVG, PNG, JPEG or HEIC", svg.AGAIN) from None


def _opened(data: bytes) -> Image.Image:
    """By its content, whatever its name."""
    from PIL import JpegImagePlugin

    if data.startswith(b"\xff\xd8"):
        # By its class, as `Image.open` would refuse a 200-megapixel photo. Some programs leave off the end marker.
        return JpegImagePlugin.JpegImageFile(io.BytesIO(data + b"\xff\xd9"))
    if data[4:8] == b"ftyp":
        import pi_heif

        return pi_heif.HeifImageFile(io.BytesIO(data))
    return Image.open(io.BytesIO(data), formats=["PNG", "WEBP"])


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
    has_one_tone = lightest - darkest < 2 * _FAINTEST
    # A black square with a hole in it is a picture, as an emblem's is; a square of any other colour is a ground.
    is_ground = np.median(light[window][[2, -3]] if len(light[window]) > 5 else 0) > 0.02
    if solid.all() or (solid[window].mean() > 0.97 and is_ground and np.ptp(colour[solid], axis=0).max() > _FAINTEST):
        from boardgen.theme.art.photos import drawing_in

        inset = np.s_[:, :] if solid.all() else np.s_[2:-2, 2:-2]
        sheet = (colour[window] * alpha[window][..., None] + 1 - alpha[window][..., None])[inset]
        if min(sheet.shape[:2]) < 4 * _SMALLEST_DRAWING:
            raise BadValueError(*_BLANK)
        return Tones(*drawing_in(sheet))
    if has_one_tone:
        return Tones(painted)
    dark = np.clip(0.5 + (_between_tones(light[solid]) - light) / (lightest - darkest), 0, 1)
    rim = solid & ~(np.roll(solid, 2, 0) & np.roll(solid, -2, 0) & np.roll(solid, 2, 1) & np.roll(solid, -2, 1))
    return Tones(np.minimum(dark if np.median(dark[rim]) > 0.5 else 1 - dark, painted), painted)


def _between_tones(values: Pixels) -> float:
    """The level halfway between the mean of what is darker and the mean of what is lighter."""
    level = float(values.min() + values.max()) / 2
    for _ in range(8):
        level = float(values[values < level].mean() + values[values >= level].mean()) / 2
    return level
