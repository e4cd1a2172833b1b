"""The paper inlays of a game that is played on an owned grid, at their true size."""

from collections.abc import Sequence

from boardgen.media.printing.plan.console import PaperInlay
from boardgen.media.render import pdf
from boardgen.media.render.figure import INK, Figure, Label, Paint, readable_on
from boardgen.media.render.to_pdf import FigureFlowable
from boardgen.theme.art.shapes import box, extent, scaled

_NAME_SIZE, _NAME_INSET = 2.6, 0.085  # mm; of the inlay's width, from its lower edge
_PICTURE = 0.84  # of its size on a tile, which leaves room for the name
_RULER = 50.0
_CUT = 0.15


def inlay_sheet(inlays: Sequence[PaperInlay], title: str, paper: str) -> bytes:
    """They touch, in rows, so that one straight cut serves two."""
    width = extent(inlays[0].outline)
    columns = int(pdf.frame_size(paper)[0] / pdf.mm // width)
    story = [
        pdf.paragraph(f"{title}: inlays", "title"),
        pdf.paragraph(
            f"Print at 100%, on card if you can: the bar must be {_RULER:g} mm long. Cut the rows, then the squares, "
            "and snip off the corners. Lay each inlay in the pocket that it names, with the name towards row 1."
        ),
        FigureFlowable(Figure.of([Paint(box(0, 3, _RULER, 4), INK)], _RULER, 5).scaled(pdf.mm), "LEFT"),
    ]
    ordered = sorted(inlays, key=lambda inlay: (inlay.cell.row, inlay.cell.column))
    for first in range(0, len(ordered), columns):
        row = ordered[first : first + columns]
        items = [_drawn(inlay, width).at((index + 0.5) * width, width / 2) for index, inlay in enumerate(row)]
        story.append(FigureFlowable(Figure.of(items, len(row) * width, width).scaled(pdf.mm), "LEFT"))
    return pdf.document_bytes(story, paper=paper, title=title)


def _drawn(inlay: PaperInlay, width: float) -> Figure:
    ink = readable_on(inlay.ground.hex)
    picture = Figure((Paint(scaled(inlay.picture, _PICTURE), ink),)).at(0, _NAME_INSET * width * 0.7)
    name = Label(str(inlay.cell), 0, (_NAME_INSET - 0.5) * width, _NAME_SIZE, ink, bold=True)
    return Figure((Paint(inlay.outline, inlay.ground.hex, INK, _CUT), picture, name))
