"""The outlines of the maker's own pictures, as the form shows them."""

import functools
import hashlib
from typing import Any

from boardgen.config.keys import key_name
from boardgen.config.model import Layout
from boardgen.core.table import Table
from boardgen.kit.outlines import outlines
from boardgen.media.render.figure import INK, WHITE, Figure, Paint
from boardgen.media.render.to_svg import svg
from boardgen.theme.art.artwork import Drawing


def shown_outlines(layout: Layout, table: Table, pictures: dict[str, str]) -> dict[str, Any]:
    """By the key of the player, role or space. Their SVG is added to `pictures`."""
    found = {}
    for outline in reversed(outlines(layout, table)):  # Where seats share a picture, the first stands for all.
        text = _svg(outline.printed)
        pictures[name := hashlib.sha256(text.encode()).hexdigest()[:10]] = text
        caption = f"The outline of {outline.file.name}, {outline.size}. What is white is engraved."
        found[key_name(outline.key)] = {"picture": name, "caption": caption, "warnings": outline.warnings}
    return found


@functools.lru_cache(maxsize=32)
def _svg(drawing: Drawing) -> str:
    fitted = drawing.fitted(0.88, 0.88)
    return svg(Figure((Paint(fitted.body, INK), Paint(fitted.marks, WHITE))))
