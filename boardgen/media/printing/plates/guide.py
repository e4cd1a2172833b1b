"""`printing.pdf`: what to print first, the filament to have ready, each plate, and where the modules go."""

import itertools
from collections.abc import Iterable, Mapping
from pathlib import Path

from reportlab.platypus import Flowable, KeepTogether, Spacer

from boardgen.config.model import Layout
from boardgen.config.sections.printer import PRESETS, Printer
from boardgen.core.barriers import counted
from boardgen.core.colours import Colour
from boardgen.core.table import Table
from boardgen.media.printing.part import PartKind
from boardgen.media.printing.plates.drawings import BoardMap, PlateFigure, Swatch
from boardgen.media.printing.plates.estimate import PLA_DENSITY, PURGE
from boardgen.media.printing.plates.picture import Picture
from boardgen.media.printing.plates.plate import Plate
from boardgen.media.printing.plates.profile import INFILL, WALLS
from boardgen.media.render.pdf import data_table, document_bytes, frame_size, markup, mm, paragraph, plain_table, safe

_FIGURE, _FILAMENT_WIDTH = (72 * mm, 56 * mm), 96 * mm
_MAP_SHARE = 0.82  # of a page's height
_MOST_LISTED, _MOST_FILES = 14, 4  # a plate's row must stay shorter than a page
_WAYS = {
    "single": "one filament a plate",
    "swap": "at most one change of filament a plate",
    "multi": "multi-material",
}


def write_guide(layout: Layout, table: Table, pictures: Mapping[Plate, Picture], path: Path) -> None:
    plates, printer = list(pictures), layout.printer
    width, height = frame_size(layout.paper)
    grams = sum(sum(plate.grams.values()) for plate in plates)
    story = [
        paragraph(f"Printing {table.title}", "title"),
        paragraph(
            f"{counted(len(plates), 'plate')}, {_grams(grams)} of PLA and about "
            f"{duration(sum(plate.minutes for plate in plates))}. {PRESETS[printer.preset].label}, "
            f"{printer.bed[0]:g}×{printer.bed[1]:g} mm, {_WAYS[printer.colours]}.",
            "subtitle",
        ),
        *_section("Print first", _first(layout, plates)),
        *_section("In the slicer", _slicing(printer, plates)),
        paragraph("Filament", "heading"),
        _filament(plates, width),
        Spacer(0, 1.5 * mm),
        paragraph(_caveat(plates), "small"),
    ]
    if plates:
        runs = [list(run) for _, run in itertools.groupby(plates, key=lambda plate: plate.copies)]
        rows = [[PlateFigure(pictures[run[0]], *_FIGURE), _facts(run)] for run in runs]
        cards = [data_table([row], [_FIGURE[0] + 4 * mm, width - _FIGURE[0] - 4 * mm], header=False) for row in rows]
        story += [paragraph("The plates", "heading"), *cards]
    board = BoardMap(plates, width, _MAP_SHARE * height)
    if board.pieces:
        how = (
            "Seen from above. Each part has its id engraved underneath. Lay the modules out on a table, pressing "
            "each tab straight down into its neighbour's socket, and then add the borders."
        )
        story.append(KeepTogether([paragraph("What goes where", "heading"), paragraph(how), Spacer(0, 2 * mm), board]))
    path.write_bytes(document_bytes(story, paper=layout.paper, title=f"Printing {table.title}"))


def duration(minutes: float) -> str:
    """As coarsely as the estimate deserves."""
    hours, rest = divmod(max(5, 5 * round(minutes / 5)), 60)
    if hours >= 10:
        return f"{round(minutes / 60)} h"
    return " ".join(filter(None, [f"{hours} h" if hours else "", f"{rest} min" if rest else ""]))


def _section(heading: str, lines: Iterable[str]) -> list[Flowable]:
    return [paragraph(heading, "heading"), *(markup(line, "bullet") for line in lines)]


def _first(layout: Layout, plates: list[Plate]) -> Iterable[str]:
    def holding(*kinds: PartKind) -> list[int]:
        """The quickest plate with each kind."""
        found = [[p for p in plates if any(each.part.kind is kind for each in p.contents)] for kind in kinds]
        return sorted({min(those, key=lambda plate: plate.minutes).number for those in found if those})

    grid = layout.grid
    if grid.depth or not grid.owned:
        joints = "" if grid.owned else f" and {grid.joint_clearance:g} mm in the joints"
        yield (
            f"<b>The fit test</b>, if this printer or filament is new to you. This kit leaves {grid.clearance:g} mm "
            f"round each tile{joints}; <b>boardgen fit</b> writes a small print that shows whether that suits."
        )
    if spinner := holding(PartKind.SPINNER, PartKind.POINTER):
        yield (
            f"<b>The spinner</b> ({_plates(spinner)}), the part most likely to need a second try. On a level table the "
            "pointer should turn freely and favour no sector. For those two parts alone, build with "
            "<b>--parts spinner,pointer</b>."
        )
    if pair := holding(PartKind.TILE, PartKind.GRID):
        yield (
            f"<b>A trial of tile and pocket</b> ({_plates(pair)}). A tile should drop in any way round and lift out "
            "between two fingers. If it does, print the rest in any order."
        )
    yield "This design is checked in software only, so look at each first print before starting the next."


def _slicing(printer: Printer, plates: list[Plate]) -> Iterable[str]:
    yield (
        "Open a file from <b>plates/bambu</b> in Bambu Studio or OrcaSlicer, or from <b>plates/prusa</b> in "
        "PrusaSlicer. Open it as a project: importing only its geometry can drop its settings. Your own printer "
        "profile stays, and a notice that the file is not from Bambu Lab is harmless."
    )
    yield (
        f"Use PLA, a {printer.nozzle:g} mm nozzle and <b>{printer.layer:g} mm layers, the first one too</b>. The "
        f"files set those layers, {WALLS} walls and {INFILL:.0%} infill on each part. No supports, and no brim: it "
        "would spoil the fit. Do not scale or turn over any part."
    )
    if solid := [plate.number for plate in plates if any(each.part.solid_infill for each in plate.contents)]:
        yield (
            f"A pointer or die is fair only when solid. The files set <b>100% infill</b> for it ({_plates(solid)}): "
            "check that in the preview."
        )
    if any(plate.swap for plate in plates):
        yield (
            "<b>To swap filament:</b> the PrusaSlicer files already hold the colour change. In Bambu Studio or "
            "OrcaSlicer, slice, drag the layer slider to the layer in the file's name, right-click its handle, add a "
            "pause or change the filament, and slice again. That layer is the first in the new colour."
        )
    if any(plate.tower for plate in plates):
        yield (
            "<b>Multi-material:</b> before opening a plate, give the slicer as many filaments as the plate lists, in "
            "that order. Drag the purge tower to the square that its picture marks."
        )


def _filament(plates: list[Plate], width: float) -> Flowable:
    totals: dict[Colour, float] = {}
    for plate in plates:
        for colour, grams in plate.grams.items():
            totals[colour] = totals.get(colour, 0) + grams
    rows: list[list[object]] = [["", "Colour", "Weight", "Plates"]]
    for colour in sorted(totals, key=lambda colour: -totals[colour]):
        numbers = ", ".join(str(plate.number) for plate in plates if colour in plate.grams)
        name = colour.name if colour.name == colour.hex else f"{colour.name} ({colour.hex})"
        rows.append([Swatch(colour), name, _grams(totals[colour]), numbers])
    rows.append(["", markup("<b>Total</b>", "cell"), markup(f"<b>{_grams(sum(totals.values()))}</b>", "cell"), ""])
    return data_table(rows, [10 * mm, 60 * mm, 22 * mm, width - 92 * mm])


def _caveat(plates: list[Plate]) -> str:
    text = "Weights and times are estimates. Times are for a printer of ordinary speed; a fast one may take half."
    if changes := sum(plate.tool_changes for plate in plates):
        purge = changes * PURGE * PLA_DENSITY
        text += (
            f" The {counted(changes, 'tool change')} purge at least {_grams(purge)} more, and the towers use some too."
        )
    return text


def _facts(run: list[Plate]) -> list[Flowable]:
    """Of one plate, or of several that are the same."""
    plate, files = run[0], [f"{each.name}.3mf" for each in run]
    if len(files) > _MOST_FILES:
        files[1:-1] = ["…"]
    which = f"Plate {plate.number}" if len(run) == 1 else f"Plates {plate.number}–{run[-1].number}, each"
    listed = [f"{count}&nbsp;×&nbsp;{safe(each.part.description)}" for each, count in plate.contents.items()]
    if len(listed) > _MOST_LISTED:
        listed[_MOST_LISTED:] = [f"and {len(listed) - _MOST_LISTED} more, which manifest.json lists"]
    filaments = []
    for slot, (colour, grams) in enumerate(plate.grams.items(), 1):
        when = f"Filament {slot}: " if plate.tower else ""
        if swap := plate.swap:
            when = "Start with " if slot == 1 else f"<b>Swap at layer {swap.layer}</b> ({swap.height:g} mm) to "
        filaments.append([Swatch(colour), markup(f"{when}{safe(colour)}, {_grams(grams)}", "cell")])
    total = f"{which} · {_grams(sum(plate.grams.values()))} · about {duration(plate.minutes)}"
    facts = [
        paragraph(total, "subheading"),
        *(paragraph(file, "small") for file in files),
        Spacer(0, 1.5 * mm),
        plain_table(filaments, [8.5 * mm, _FILAMENT_WIDTH], padding=1, valign="MIDDLE"),
        Spacer(0, 1.5 * mm),
        markup("; ".join(listed), "cell"),
    ]
    if solid := [each.part.name for each in plate.contents if each.part.solid_infill]:
        facts.append(markup(f"<b>100% infill for the {safe(' and the '.join(solid))}.</b>", "cell"))
    if not plate.centred:
        facts.append(markup("<b>If the slicer centres these parts, move them back as in the picture.</b>", "cell"))
    return facts


def _grams(grams: float) -> str:
    return f"{grams:.0f}\xa0g" if grams >= 9.95 else f"{max(grams, 0.1):.1f}\xa0g"


def _plates(numbers: list[int]) -> str:
    *others, last = map(str, numbers)
    return f"plates {', '.join(others)} and {last}" if others else f"plate {last}"
