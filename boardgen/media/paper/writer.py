"""The paper part of a kit: the rules, the turn card, the cards, the set-up pictures and the paper board."""

from boardgen.config.model import Layout
from boardgen.core.rulebook import Diagram, Rulebook, say
from boardgen.core.table import Table
from boardgen.media.output import Drafted, Written
from boardgen.media.paper.board_pdf import board_pdf
from boardgen.media.render.figure import Figure, column, flowed, lettered, row
from boardgen.media.render.pictures import Pictures
from boardgen.media.render.scene import draw_scene, picture_of
from boardgen.media.render.sheet import kit_sheets
from boardgen.media.render.to_pdf import png
from boardgen.media.render.to_svg import svg
from boardgen.runtime.progress import Progress, silent
from boardgen.theme.words.phrases import Translator

_STAGE = "Writing the sheets"
_DPI = 150
_BOARD, _ICON = 520.0, 32.0  # points
_CELL = 30.0, 64.0  # smallest, largest


def paper_files(layout: Layout, table: Table, rulebook: Rulebook, progress: Progress = silent) -> Drafted:
    wordings, pictures = rulebook.wordings, Pictures(table)
    words = Translator(layout.language, wordings, table.theme)
    progress(_STAGE, 0, 2)
    files, written = kit_sheets(rulebook, layout.language, layout.paper, wordings, pictures)
    progress(_STAGE, 1, 2)
    page = _set_up_page(rulebook.set_up, words, pictures)
    files["setup.svg"] = svg(page, table.title, unit="pt", language=words.code).encode()
    files["setup.png"] = png(page, _DPI)
    files["board.pdf"] = board_pdf(layout, rulebook.set_up, words)
    progress(_STAGE, 2, 2)
    return files, Written(warnings=list(dict.fromkeys(written.warnings + words.warnings())))


def _set_up_page(diagram: Diagram, words: Translator, pictures: Pictures) -> Figure:
    """The title, the board, its key in two columns, and the warning."""
    board = draw_scene(diagram.scene, pictures)
    board = board.scaled(min(max(_BOARD / max(board.width, board.height), _CELL[0]), _CELL[1]))
    width = max(board.width, _BOARD)
    key = []
    for entry in diagram.key:
        text = lettered(words.plain(entry.text), width / 2 - _ICON - 12, 11)
        key.append(row([picture_of(entry.subject, pictures).fitted(_ICON, _ICON), text], 8))
    parts = [
        lettered(pictures.table.title, width, 20, pictures.heading, face="title"),
        lettered(words.plain(say("set-up.heading")), width, 13),
        board,
        flowed(key, width, 7),
        lettered(words.plain(say("warning")), width, 8.5, face="bold"),
    ]
    return column(parts, 8, centred=True).framed(24)
