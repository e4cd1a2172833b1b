"""The whole booklet: a cover, notes on buying and building, the inventory, the steps, and strips to cut out."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future
from functools import partial

from babel.numbers import format_decimal
from PIL.Image import Image
from reportlab.lib import colors
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, PageBreak, Spacer

from boardgen.core.board import Cell
from boardgen.core.rulebook import Phrase, Value, say
from boardgen.core.table import Form
from boardgen.media.lego.assembly import Assembly
from boardgen.media.lego.catalogue import MM, STUD
from boardgen.media.lego.instructions.drawing import Icons, Panel, chip, show, write
from boardgen.media.lego.instructions.photos import Photo
from boardgen.media.lego.instructions.steps import step_count, step_pages
from boardgen.media.lego.model import Lot
from boardgen.media.render import pdf
from boardgen.media.render.figure import readable_on
from boardgen.runtime.progress import Progress
from boardgen.theme.words.phrases import Translator

_COVER_HEADING = 66
_LOTS_ACROSS = (7, 8, 10)
_LOT_TEXT = 0.088  # of a lot's width
_TO_BUY = colors.HexColor("#B3261E")
_STRIP_WIDTH = 10 * pdf.mm


def instructions(assembly: Assembly, cover: Future[Image], words: Translator, paper: str, progress: Progress) -> bytes:
    size, icons = pdf.frame_size(paper, landscape=True), Icons(words)
    steps = list(step_pages(assembly, icons, size, progress))
    story = [
        Panel(*size, partial(_cover, assembly, Photo.of(cover.result()), words, size)),
        *_notes(assembly, words, size[0]),
        PageBreak(),
        *_inventory(assembly, icons, size[0]),
        PageBreak(),
        *steps,
        *_strips(assembly, words, size[0]),
    ]
    title, warning = assembly.pieces.table.title, words.plain(say("warning"))
    return pdf.document_bytes(story, paper=paper, title=title, warning=warning, landscape=True)


def _number(count: int, words: Translator) -> str:
    return format_decimal(count, locale=words.catalogue.locale)


def _cover(assembly: Assembly, photo: Photo, words: Translator, size: tuple[float, float], canvas: Canvas) -> None:
    (width, height), model, site = size, assembly.model, assembly.site
    across, deep = (round(studs * STUD * MM / 10) for studs in (site.width, site.depth))
    facts = say(
        "lego.cover", parts=_number(len(model.bricks), words), steps=step_count(model), width=across, depth=deep
    )
    show(canvas, photo, 0, 14, width, height - _COVER_HEADING - 14)
    write(canvas, assembly.pieces.table.title, 0, height - 32, 34, width, bold=True, colour=pdf.ACCENT, display=True)
    write(canvas, words.plain(facts), 0, height - 54, 13, width, colour=pdf.MUTED)
    write(canvas, words.plain(say("lego.trademark")), 0, 4, 7, width, colour=pdf.MUTED)


def _notes(assembly: Assembly, words: Translator, width: float) -> Iterator[Flowable]:
    pieces, lots = assembly.pieces, assembly.model.inventory

    def section(name: str, points: Mapping[str, object]) -> Iterator[Flowable]:
        yield pdf.markup(words.markup(say(f"lego.{name}.heading")), "heading")
        for point in filter(points.get, points):
            yield pdf.markup(words.markup(say(f"lego.{name}.{point}")), "bullet")

    owned, any_colour = pieces.options.owned, any(lot.any_colour for lot in lots)
    unconfirmed = not all(lot.part.confirmed for lot in lots)
    yield pdf.paragraph(words.plain(say("lego.before")), "title")
    yield from section(
        "parts",
        {"all": not owned, "missing": owned, "any": any_colour, "hidden": not pieces.frugal, "die": unconfirmed},
    )
    yield from section("building", dict.fromkeys(("steps", "counts", "models", "carry"), True))
    yield from section(
        "playing",
        {
            "rules": True,
            pieces.chance.value: pieces.scheme.bag,
            "finding": True,
            "logs": pieces.flower and pieces.table.pieces(Form.BLOCK),
            "tracks": pieces.table.tracks,
            "goals": pieces.table.goals,
            "stacking": pieces.table.tracks,
            "backs": any(piece.back for piece in pieces.table.stock),
            "cards": pieces.table.cards,
            "markers": any(piece.leads_to for piece in pieces.table.stock),
            "shared-colours": len(pieces.scheme.markers) < len(pieces.table.specials),
        },
    )
    if substitutions := pieces.scheme.substitutions:
        yield pdf.paragraph(words.plain(say("lego.colours.heading")), "heading")
        rows: list[list[Value]] = [
            [say(f"lego.colours.{column}") for column in ("for", "wanted", "used", "reason")],
            *([change.words, change.wanted.name, change.used.words, change.reason] for change in substitutions),
        ]
        shares = (0.2, 0.15, 0.15, 0.5)
        yield pdf.data_table([list(map(words.plain, row)) for row in rows], [share * width for share in shares])


def _inventory(assembly: Assembly, icons: Icons, width: float) -> Iterator[Flowable]:
    words, lots, total = icons.words, list(assembly.model.wanted.items()), len(assembly.model.bricks)
    missing = assembly.missing if assembly.pieces.options.owned else None
    summary: list[Phrase] = [say("lego.inventory.total", parts=_number(total, words), kinds=len(lots))]
    if missing is not None:
        lacking = sum(missing.values())
        summary.append(say("lego.inventory.owned", owned=total - lacking, missing=lacking))
    yield pdf.paragraph(words.plain(say("lego.inventory.heading")), "title")
    yield pdf.markup(" ".join(map(words.markup, summary)), "body")
    across = next((count for count in _LOTS_ACROSS if len(lots) <= count * (count // 2)), _LOTS_ACROSS[-1])
    cell = width / across
    height = Icons.height(cell, _LOT_TEXT * cell) + (1.7 if missing is None else 3.4) * _LOT_TEXT * cell
    for start in range(0, len(lots), across):
        yield Panel(width, height, partial(_row_of_lots, lots[start : start + across], missing, icons, cell, height))


def _row_of_lots(
    lots: Sequence[tuple[Lot, int]], missing: Mapping[Lot, int] | None, icons: Icons, cell: float, top: float,
    canvas: Canvas,
) -> None:  # fmt: skip
    size = _LOT_TEXT * cell
    for index, (lot, count) in enumerate(lots):
        icons.listed(canvas, lot, count, index * cell, top, cell, size)
        middle, y = (index + 0.5) * cell, top - Icons.height(cell, size) - 0.6 * size
        number = lot.part.bricklink + ("" if lot.part.confirmed else "*")
        write(canvas, number, middle, y, size, cell, colour=pdf.MUTED, centred=True)
        if missing is not None:
            mark = say("lego.inventory.buy", missing=missing[lot]) if lot in missing else say("lego.inventory.have")
            fill, ink = (_TO_BUY, colors.white) if lot in missing else (pdf.TINT, pdf.ACCENT)
            chip(canvas, icons.words.plain(mark), middle, y - 1.2 * size, size, fill, ink)


def _strips(assembly: Assembly, words: Translator, width: float) -> Iterator[Flowable]:
    """The letters and the numbers at the board's own size."""
    board, space = assembly.site.board, assembly.site.pitch * STUD * MM * pdf.mm
    fit = int(width // space)

    def strip(names: Sequence[str], lines: range, turned: bool, canvas: Canvas) -> None:
        for place, line in enumerate(lines):
            code = assembly.pieces.scheme.ruler(line).hex
            canvas.setStrokeColor(pdf.MUTED)
            canvas.setLineWidth(0.5)
            canvas.rect(place * space, 0, space, _STRIP_WIDTH)
            canvas.saveState()
            canvas.translate((place + 0.5) * space, _STRIP_WIDTH / 2)
            canvas.rotate(-90 * turned)
            chip(canvas, names[line], 0, 0, 13, colors.HexColor(code), colors.HexColor(readable_on(code)))
            canvas.restoreState()

    yield pdf.paragraph(words.plain(say("lego.strips.heading")), "title")
    yield pdf.markup(words.markup(say("lego.strips.use")), "body")
    letters = [str(Cell(column, 0))[0] for column in range(board.columns)]
    for names in (letters, [str(row + 1) for row in range(board.rows)]):
        for start in range(0, len(names), fit):
            yield Spacer(0, _STRIP_WIDTH / 2)
            lines = range(start, min(start + fit, len(names)))
            yield Panel(width, _STRIP_WIDTH, partial(strip, names, lines, names is not letters))
