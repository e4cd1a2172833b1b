"""SVG as pixels. A maker's SVG is first cut off from every file and address outside itself."""

from pathlib import Path
from xml.etree import ElementTree

from boardgen.core.errors import BadValueError

MAX_ELEMENTS = 20_000
MAX_DEPTH = 100

_AGAIN = "Save or export it again, as SVG, PNG or JPEG."
_AS_PNG = "Export it as a PNG."
_FONT = "DejaVu Sans"


def as_png(text: str, side: int | None = None, background: str | None = None) -> bytes:
    """Within a square of `side`. All lettering is in one font, so that it is the same on every machine."""
    import resvg_py

    try:
        png = resvg_py.svg_to_bytes(
            text, width=side, height=side, background=background, dpi=96,
            skip_system_fonts=True, font_files=_fonts() if "text" in text else [],
            font_family=_FONT, serif_family=_FONT, sans_serif_family=_FONT,
        )  # fmt: skip
    except ValueError as error:
        raise BadValueError(f"the SVG cannot be drawn ({error})", _AGAIN) from None
    return bytes(png)


def _fonts() -> list[str]:
    import matplotlib

    folder = Path(matplotlib.get_data_path(), "fonts", "ttf")
    return [str(folder / name) for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf")]


def self_contained(data: bytes) -> str:
    """Without its links to anything outside itself."""
    try:
        root = ElementTree.fromstring(data.lstrip(b" \t\r\n"))
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise BadValueError(f"the SVG is damaged ({error})", _AGAIN) from None
    _check_size(root)
    for element in root.iter():
        # An image takes even `#name` for a path, and an embedded SVG could have links of its own.
        is_image = element.tag.rpartition("}")[2] in ("image", "feImage")
        inside = ("data:image/png", "data:image/jpeg") if is_image else ("#",)
        for key in [key for key in element.attrib if key.endswith("href")]:
            if not element.attrib[key].startswith(inside):
                del element.attrib[key]
    if not root.tag.startswith("{"):  # as copied out of a web page
        root.set("xmlns", "http://www.w3.org/2000/svg")
    return ElementTree.tostring(root, encoding="unicode")


def _check_size(root: ElementTree.Element) -> None:
    """A clone counts for all that it copies."""
    by_name = {f"#{element.get('id')}": element for element in root.iter() if "id" in element.attrib}
    waiting = [(root, 0)]
    for _ in range(MAX_ELEMENTS):
        element, depth = waiting.pop()
        if depth > MAX_DEPTH:
            raise BadValueError(f"the SVG is past the limit of {MAX_DEPTH} groups within groups", _AS_PNG)
        links = (value for key, value in element.attrib.items() if key.endswith("href") and element.tag.endswith("use"))
        waiting += [(each, depth + 1) for each in (*element, *(by_name[link] for link in links if link in by_name))]
        if not waiting:
            return
    raise BadValueError(f"the SVG is past the limit of {MAX_ELEMENTS:,} elements", _AS_PNG)
