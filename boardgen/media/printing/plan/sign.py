"""A name plate, for a board whose bank has no straight run long enough for the title."""

from boardgen.media.printing.plan.sizes import PLATE
from boardgen.media.printing.recipes import Slab
from boardgen.theme.art import fonts
from boardgen.theme.art.lettering import fit_text, text_outline, text_width
from boardgen.theme.art.shapes import box, moved, rounded, union

_HEIGHTS = (8.0, 6.0, 5.0)
_WIDEST = 130.0
_MARGIN = 4.0
_LEADING = 1.6


def sign(title: str, room: tuple[float, float]) -> tuple[Slab, bool]:
    """The plate, and whether the whole title is on it."""
    width = min(room[0], _WIDEST) - 2 * _MARGIN
    for height in _HEIGHTS:
        lines = _wrapped(fonts.drawable(title), width, height)
        most = max(1, int((room[1] - 2 * _MARGIN) / (_LEADING * height)))
        if len(lines) <= min(most, 2):
            break
    whole = len(lines) <= most
    if not whole:
        lines = [*lines[: most - 1], fit_text(" ".join(lines[most - 1 :]), width, height, height)[0]]
    rows = [moved(text_outline(line, height), 0, -index * _LEADING * height) for index, line in enumerate(lines)]
    half = max(max(text_width(line, height) for line in lines) / 2, height) + _MARGIN
    reach = _LEADING * height / 2 + _MARGIN
    outline = rounded(box(-half, -(len(lines) - 1) * _LEADING * height - reach, half, reach), _MARGIN)
    return Slab(outline, PLATE, pictures=union(*rows)), whole


def _wrapped(text: str, width: float, height: float) -> list[str]:
    lines = []
    while text:
        fitting = max((end for end in range(len(text) + 1) if text_width(text[:end], height) <= width), default=0)
        space = text.rfind(" ", 0, fitting + 1)
        end = space if fitting < len(text) and space > 0 else max(fitting, 1)
        lines.append(text[:end])
        text = text[end:].lstrip()
    return lines
