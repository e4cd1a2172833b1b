"""The paper part of a kit: rules.pdf, setup.svg, setup.png and board.pdf."""

import io

from boardgen.config.model import Layout
from boardgen.core.rulebook import Rulebook
from boardgen.core.table import Table
from boardgen.media.output import Drafted, Written
from boardgen.media.paper.board_pdf import board_pdf
from boardgen.media.render import pdf
from boardgen.media.render.diagram import set_up_page
from boardgen.media.render.figure import Figure
from boardgen.media.render.pictures import Pictures
from boardgen.media.render.sheet import rules_sheet
from boardgen.media.render.to_pdf import paint
from boardgen.media.render.to_svg import svg
from boardgen.runtime.progress import Progress, silent
from boardgen.theme.words.phrases import Translator

_STAGE = "Writing the sheets"
_DPI = 150


def paper_files(layout: Layout, table: Table, rulebook: Rulebook, progress: Progress = silent) -> Drafted:
    progress(_STAGE, 0, 3)
    rules = rules_sheet(rulebook, layout.language, layout.paper)
    files = {"rules.pdf": rules.data}
    progress(_STAGE, 1, 3)

    translator = Translator(layout.language, theme=table.theme)
    page = set_up_page(rulebook.set_up, translator, Pictures(table))
    files["setup.svg"] = svg(page, table.title, unit="pt", language=translator.code).encode()
    files["setup.png"] = _png(page)
    progress(_STAGE, 2, 3)

    files["board.pdf"] = board_pdf(layout, rulebook.set_up, translator)
    progress(_STAGE, 3, 3)
    return files, Written(warnings=list(dict.fromkeys(rules.warnings + translator.warnings())))


def _png(page: Figure) -> bytes:
    """By way of a PDF, which carries its own font and so looks the same on any machine."""
    buffer, png = io.BytesIO(), io.BytesIO()
    canvas = pdf.new_canvas(buffer, "a4", "")
    canvas.setPageSize((page.width, page.height))
    paint(canvas, page)
    canvas.save()
    pdf.page_images(buffer.getvalue(), _DPI)[0].save(png, "PNG", dpi=(_DPI, _DPI), compress_level=3)
    return png.getvalue()
