"""The title as a block of lines, and a name plate for a board whose bank has no straight run long enough for it."""

from collections.abc import Sequence

from boardgen.media.printing.recipes import Slab
from boardgen.theme.art.lettering import fit_text, text_outline, title_lines
from boardgen.theme.art.shapes import Shape, box, moved, rounded, union

_HEIGHTS = (8.0, 6.0, 5.0)
_WIDEST = 130.0
_MARGIN = 4.0
_LEADING = 1.6


def title_block(title: str, room: tuple[float, float], heights: Sequence[float]) -> tuple[Shape, bool]:
    """Centred, at the first height that needs at most two lines; and whether the whole title is in it."""
    for height in heights:
        lines = title_lines(title, room[0], height)
        most = max(1, int(room[1] / (_LEADING * height)))
        if len(lines) <= min(most, 2):
            break
    whole = len(lines) <= most
    if not whole:
        lines = [*lines[: most - 1], fit_text(" ".join(lines[most - 1 :]), room[0], height, height)[0]]
    rises = (((len(lines) - 1) / 2 - index) * _LEADING * height for index in range(len(lines)))
    rows = (moved(text_outline(line, height, display=True), 0, y) for line, y in zip(lines, rises, strict=True))
    return union(*rows), whole


def sign(title: str, room: tuple[float, float], face: float) -> tuple[Slab, bool]:
    """The plate, and whether the whole title is on it."""
    words, whole = title_block(title, (min(room[0], _WIDEST) - 2 * _MARGIN, room[1] - 2 * _MARGIN), _HEIGHTS)
    left, bottom, right, top = union(words, box(-_MARGIN, -1, _MARGIN, 1)).bounds
    margin = _MARGIN - 0.5  # a glyph may reach a little past its line
    outline = rounded(box(left - margin, bottom - margin, right + margin, top + margin), margin)
    return Slab(outline, face, pictures=words), whole
