"""The whole booklet: a cover, notes on buying and building, the inventory and the steps."""

from collections.abc import Iterator, Sequence
from functools import partial

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, PageBreak

from boardgen.media.lego.assembly import Assembly
from boardgen.media.lego.catalogue import MM, STUD
from boardgen.media.lego.instructions.darkroom import Darkroom
from boardgen.media.lego.instructions.drawing import Icons, Panel, show, write
from boardgen.media.lego.instructions.photos import Photo
from boardgen.media.lego.instructions.steps import step_count, step_pages
from boardgen.media.lego.model import Lot
from boardgen.media.lego.pieces import Chance
from boardgen.media.render import pdf
from boardgen.runtime.progress import Progress

TRADEMARK = "LEGO® is a trademark of the LEGO Group, which does not sponsor, authorise or endorse this set."

_COVER_HEADING = 66
_LOTS_ACROSS = 9
_LOT_TEXT = 6.5
_HOW_TO_PLAY = {
    Chance.BAG: "Put the tokens in a bag or a cup. Draw one unseen, read it and put it back.",
    Chance.TABLE: "Roll any six-sided die and read it from the table in rules.pdf. With no die, put the tokens in a "
    "bag or a cup: draw one unseen, read it and put it back.",
    Chance.DIE: "Roll the die that you build.",
}


def instructions(assembly: Assembly, darkroom: Darkroom, paper: str, progress: Progress) -> bytes:
    size = pdf.frame_size(paper, landscape=True)
    icons = Icons(assembly.model)
    steps = list(step_pages(assembly.model, darkroom, icons, size, progress))
    story = [
        Panel(*size, partial(_cover, assembly, darkroom.cover(), size)),
        *_notes(assembly, size[0]),
        PageBreak(),
        *_inventory(assembly, icons, size[0]),
        PageBreak(),
        *steps,
    ]
    return pdf.document_bytes(story, paper=paper, title=assembly.model.title, landscape=True)


def _cover(assembly: Assembly, photo: Photo, size: tuple[float, float], canvas: Canvas) -> None:
    (width, height), model, site = size, assembly.model, assembly.site
    across, deep = (round(studs * STUD * MM / 10) for studs in (site.width, site.depth))
    facts = f"{len(model.bricks):,} parts · {step_count(model)} steps · {across} × {deep} cm"
    show(canvas, photo, 0, 14, width, height - _COVER_HEADING - 14)
    write(canvas, model.title, 0, height - 32, 34, width, bold=True, colour=pdf.ACCENT)
    write(canvas, f"Building instructions · {facts}", 0, height - 54, 13, width, colour=pdf.MUTED)
    write(canvas, TRADEMARK, 0, 4, 7, width, colour=pdf.MUTED)


def _notes(assembly: Assembly, width: float) -> Iterator[Flowable]:
    pieces = assembly.pieces
    unconfirmed = sorted({lot.part.bricklink for lot in assembly.model.inventory if not lot.part.confirmed})
    yield pdf.paragraph("Before you start", "title")
    yield from _section(
        "Getting the parts",
        "On BrickLink, choose Want, then Upload, and paste in the whole of bricklink.xml. "
        "On Rebrickable, import rebrickable.csv as a part list, to see which parts you already have.",
        "The lists are exact, with no spares. Every part has been made in its colour, but some are rarer than others.",
        *([f"The BrickLink id {unconfirmed[0]} is unconfirmed. Check its picture."] if unconfirmed else []),
        "The baseplates are hidden, so any colour will do for them.",
    )
    yield from _section(
        "Building",
        "Each step lists what it adds, and shows it in full colour with a pink rim. Large plates carry their size.",
        "A small model says how many to make, and its steps list the parts for one. Keep them for later steps.",
        "Build on a flat table, and carry the board with both hands under it.",
    )
    yield from _section("Playing", "The rules are in rules.pdf, beside this file.", _HOW_TO_PLAY[pieces.chance])
    if substitutions := pieces.scheme.substitutions:
        yield pdf.paragraph("Colours that differ from the config", "heading")
        rows = [(each.role, each.wanted.name, each.used.name, each.reason) for each in substitutions]
        shares = (0.2, 0.15, 0.15, 0.5)
        yield pdf.data_table([("For", "Asked for", "Built in", "Because"), *rows], [share * width for share in shares])


def _section(heading: str, *points: str) -> list[Flowable]:
    return [pdf.paragraph(heading, "heading"), *(pdf.paragraph(point, "bullet") for point in points)]


def _inventory(assembly: Assembly, icons: Icons, width: float) -> Iterator[Flowable]:
    lots = list(assembly.model.inventory.items())
    yield pdf.paragraph("Inventory", "title")
    yield pdf.paragraph(f"{len(assembly.model.bricks):,} parts of {len(lots)} kinds, with their BrickLink ids.", "body")
    cell = width / _LOTS_ACROSS
    height = Icons.height(cell, _LOT_TEXT) + 1.7 * _LOT_TEXT
    for start in range(0, len(lots), _LOTS_ACROSS):
        yield Panel(width, height, partial(_row_of_lots, lots[start : start + _LOTS_ACROSS], icons, cell, height))


def _row_of_lots(lots: Sequence[tuple[Lot, int]], icons: Icons, cell: float, top: float, canvas: Canvas) -> None:
    for index, (lot, count) in enumerate(lots):
        icons.listed(canvas, lot, count, index * cell, top, cell, _LOT_TEXT)
        number = lot.part.bricklink + ("" if lot.part.confirmed else "*")
        write(canvas, number, (index + 0.5) * cell, 1.1 * _LOT_TEXT, _LOT_TEXT, cell, colour=pdf.MUTED, centred=True)
