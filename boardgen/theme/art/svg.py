"""SVG as pixels. A maker's SVG is first cut off from every file and address outside itself."""

import base64
import contextlib
import io
import math
import re
import warnings
from xml.etree import ElementTree

from PIL import Image, ImageOps

from boardgen.core.errors import BadValueError
from boardgen.theme.art.fonts import dejavu_path

MAX_ELEMENTS = 20_000
MAX_DEPTH = 100
AGAIN = "Save or export it again, as SVG, PNG or JPEG."

_AS_PNG = "Export it as a PNG."
_FONT = "DejaVu Sans"
_SIDE, _SIDE_WITH_A_GROUND = 512, 1000
_HAIRLINE = 1 / 500  # of the page
_EMBEDDED = tuple(f"data:image/{kind}" for kind in ("png", "jpeg", "jpg", "webp", "gif"))
_PIXELS_IN = {"mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96.0, "pt": 96 / 72, "pc": 16.0}
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_WIDTH = re.compile(rf"stroke-width\s*:\s*({_NUMBER}[a-z]*)")
_COLOUR = r"[^(),]*(?:\([^()]*\))?"
# Blurs and shadows are slow to draw and no part of an outline. resvg knows neither light-dark() nor var().
_UNWANTED_STYLE = re.compile(rf"\bfilter\s*:[^;}}]*|light-dark\(({_COLOUR}),{_COLOUR}\)|var\([^(),]*,({_COLOUR})\)")


def _drawn(text: str, side: int) -> Image.Image:
    """Within a square of `side`. All lettering is in one font, so that it is the same on every machine."""
    import resvg_py

    fonts = [str(dejavu_path(bold)) for bold in (False, True) if "text" in text]
    try:
        png = resvg_py.svg_to_bytes(
            text, width=side, height=side, dpi=96, skip_system_fonts=True, font_files=fonts,
            font_family=_FONT, serif_family=_FONT, sans_serif_family=_FONT,
        )  # fmt: skip
    except ValueError as error:
        raise BadValueError(f"the SVG cannot be drawn ({error})", AGAIN) from None
    return Image.open(io.BytesIO(png))


def rendered(data: bytes) -> Image.Image:
    """A maker's whole drawing, filling the image, even if it is small on its page or runs off it."""
    try:
        root = ElementTree.fromstring(data.lstrip(b" \t\r\n"))
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise BadValueError(f"the SVG is damaged ({error})", AGAIN) from None
    if root.tag.rpartition("}")[2] != "svg":
        raise BadValueError("the file cannot be drawn, as it is not an SVG", AGAIN)
    _check_size(root)
    links = _cut_links(root)
    left, top, width, height = _page(root)
    _restyle(root, _HAIRLINE * max(width, height), 1.0)
    root.attrib |= {"x": "0", "y": "0", "width": str(width), "height": str(height), "overflow": "visible"}
    root.set("viewBox", f"{left} {top} {width} {height}")
    text = ElementTree.tostring(root, encoding="unicode")

    def view(x: float, y: float, span: float, side: int) -> Image.Image:
        frame = f'<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99" viewBox="{x} {y} {span} {span}">'
        return _drawn(f"{frame}{text}</svg>", side)

    # What lies beside the page is scraps, unless the drawing reaches the page's edge.
    span = max(width, height)
    x, y, scale = 0.0, 0.0, span / _SIDE
    page = view(0, 0, span, _SIDE).crop((0, 0, max(round(width / scale), 1), max(round(height / scale), 1)))
    bounds = page.getbbox()
    is_full = page.getchannel("A").histogram()[255] > 0.97 * page.width * page.height
    if not is_full and not (bounds and min(bounds) > 0 and bounds[2] < page.width and bounds[3] < page.height):
        x, y, scale = -span, -span, 3 * scale
        bounds = view(x, y, 3 * span, _SIDE).getbbox()
    if not bounds and links:
        raise BadValueError("the SVG only links to a picture, which is not inside it", "Use that picture's own file.")
    if not bounds:
        return page
    across, down = (bounds[2] - bounds[0] + 2) * scale, (bounds[3] - bounds[1] + 2) * scale
    side = _SIDE_WITH_A_GROUND if is_full else _SIDE
    image = view(x + (bounds[0] - 1) * scale, y + (bounds[1] - 1) * scale, max(across, down), side)
    zoom = side / max(across, down)
    image = image.crop((0, 0, math.ceil(across * zoom), math.ceil(down * zoom)))
    return ImageOps.expand(image.crop(image.getbbox()), 2)


def _length(text: str) -> float:
    """In pixels; 0 for a percentage, or anything else that is no length."""
    found = re.fullmatch(rf"\s*({_NUMBER})\s*([a-z]*)\s*", text)
    return float(found[1]) * _PIXELS_IN.get(found[2], 1.0) if found else 0.0


def _page(root: ElementTree.Element) -> list[float]:
    box = [float(number) for number in re.findall(_NUMBER, root.get("viewBox", ""))]
    if len(box) != 4:
        box = [0, 0, *(_length(root.get(key, "")) or 1000 for key in ("width", "height"))]
    if not all(1e-6 < length < 1e9 for length in box[2:]):
        raise BadValueError("the SVG cannot be drawn, as its page has no size", AGAIN)
    return box


def _cut_links(root: ElementTree.Element) -> bool:
    """And whether it had any to pictures."""
    had_pictures = False
    for element in root.iter():
        # An image takes even `#name` for a path, and an embedded SVG could have links of its own.
        is_image = element.tag.rpartition("}")[2] in ("image", "feImage")
        for key in [key for key in element.attrib if key.endswith("href")]:
            if not element.attrib[key].startswith(_EMBEDDED if is_image else "#"):
                del element.attrib[key]
                had_pictures |= is_image
            elif is_image:
                _check_embedded(element.attrib[key])
    return had_pictures


def _check_embedded(address: str) -> None:
    """Pillow reads only its header, and warns of a size that would exhaust the memory."""
    try:
        with (
            contextlib.suppress(OSError, ValueError),
            warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning),
        ):
            Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])), formats=["PNG", "JPEG", "WEBP", "GIF"])
    except (Image.DecompressionBombWarning, Image.DecompressionBombError):
        raise BadValueError("a picture inside the SVG is past the limit of 89 megapixels", _AS_PNG) from None


def _restyle(element: ElementTree.Element, hairline: float, scale: float) -> None:
    """Without filters, and with no line too fine to show. `scale` is that of the groups round the element."""
    for verb, arguments in re.findall(r"(scale|matrix)\s*\(([^)]*)\)", element.get("transform", "")):
        numbers = [float(number) for number in re.findall(_NUMBER, arguments)] or [1.0]
        scale *= math.hypot(*numbers[: 2 if verb == "matrix" else 1]) or 1.0
    least = hairline / scale

    def restyled(style: str, is_fixed: bool) -> str:
        style = _UNWANTED_STYLE.sub(lambda found: (found[1] or found[2] or "").strip(), style)
        if is_fixed or "non-scaling-stroke" in style:  # its width is in the screen's pixels, which resvg ignores
            return re.sub(r";?\s*(}|$)", rf";stroke-width:{least}\1", style, count=1).lstrip(";")
        return _WIDTH.sub(lambda found: f"stroke-width:{least}" if 0 < _length(found[1]) < least else found[0], style)

    element.attrib.pop("filter", None)
    if 0 < _length(element.get("stroke-width", "")) < least:
        element.set("stroke-width", str(least))
    if style := restyled(element.get("style", ""), element.get("vector-effect") == "non-scaling-stroke"):
        element.set("style", style)
    elif "style" in element.attrib:
        del element.attrib["style"]
    if element.tag.endswith("style"):
        element.text = "".join(restyled(rule, False) for rule in re.findall(r"[^}]*}", element.text or ""))
    for child in element:
        _restyle(child, hairline, scale)


def _check_size(root: ElementTree.Element) -> None:
    """A clone counts for all that it copies."""
    by_name = {f"#{element.get('id')}": element for element in root.iter() if "id" in element.attrib}
    waiting = [(root, 0)]
    for _ in range(MAX_ELEMENTS):
        element, depth = waiting.pop()
        if depth > MAX_DEPTH:
            raise BadValueError(f"the SVG is past the limit of {MAX_DEPTH} groups within groups", _AS_PNG)
        links = (value for key, value in element.attrib.items() if key.endswith("href") and element.tag.endswith("use"))
        waiting += [(child, depth + 1) for child in (*element, *(by_name[link] for link in links if link in by_name))]
        if not waiting:
            return
    raise BadValueError(f"the SVG is past the limit of {MAX_ELEMENTS:,} elements", _AS_PNG)
