"""`fit.pdf`: from the number that felt right to the lines for the config."""

import io
import math
from collections.abc import Mapping, Sequence

from reportlab.platypus import Flowable, Image, Spacer
from trimesh import Trimesh
from trimesh.transformations import compose_matrix

from boardgen.config.model import Layout
from boardgen.media.printing.plates.cost import duration
from boardgen.media.render.pdf import data_table, document_bytes, frame_size, markup, mm, paragraph, plain_table
from boardgen.media.render.shaded import Item, Mesh, View, render

_FIGURE, _PIXELS = (66 * mm, 44 * mm), (720, 480)
_HELD, _LYING = (245, 170, 60), (70, 165, 225)
_EXAMPLE = 3
_INDENT = "&nbsp;" * 2


def fit_sheet(
    layout: Layout,
    clearances: Sequence[float],
    joint_clearances: Sequence[float],
    meshes: Mapping[str, Trimesh],
    grams: float,
    minutes: float,
) -> bytes:
    width = frame_size(layout.paper)[0]
    grid, printer = layout.grid, layout.printer
    pocket = f"a pocket of your own grid ({grid.pocket:g} mm)" if grid.owned else "the frame"
    steps = [
        f"<b>Print</b> it with the printer, filament and profile that you will use for the game: a {printer.nozzle:g} "
        f"mm nozzle, {printer.layer:g} mm layers, no brim, no supports. Let it cool.",
        f"<b>Tiles.</b> Drop each numbered blank into {pocket}. Choose the lowest number that falls in by its own "
        "weight, all four ways round, and falls out again.",
    ]
    columns = {"clearance": clearances}
    if joint_clearances:
        columns["joint_clearance"] = joint_clearances
        steps.append(
            "<b>Joints.</b> Lay two strips with the same number face up, hook to hook, and press one down into the "
            "other. Choose the lowest number that goes together with one finger and lies flat."
        )
    headings = ["Number", "If this blank felt right", "If this joint felt right"][: len(columns) + 1]
    rows = [
        [markup(f"<b>{index + 1}</b>", "cell"), *(f"{key}: {gaps[index]:g}" for key, gaps in columns.items())]
        for index in range(len(clearances))
    ]
    example = "".join(f"<br/>{_INDENT}{key}: {gaps[_EXAMPLE - 1]:g}" for key, gaps in columns.items())
    story: list[Flowable] = [
        paragraph("Find your printer's fit", "title"),
        paragraph(f"{grams:.1f} g and about {duration(minutes)}. Number 1 is the tightest.", "subtitle"),
        markup(steps[0]),
        plain_table(
            [[figure, markup(step)] for figure, step in zip(_figures(meshes), steps[1:], strict=True)],
            [_FIGURE[0] + 6 * mm, width - _FIGURE[0] - 6 * mm],
            valign="MIDDLE",
        ),
        paragraph("The lines to paste", "heading"),
        data_table([headings, *rows], [22 * mm, *[(width - 22 * mm) / len(columns)] * len(columns)]),
        Spacer(0, 3 * mm),
        markup(
            "Paste the line for each number that you chose into your config, under <b>grid:</b> and indented like any "
            f"lines that are there. Then build the kit. If number {_EXAMPLE} felt right:"
        ),
        data_table([[markup(f"<b>grid:{example}</b>")]], [62 * mm], header=False),
        paragraph("If none feels right", "heading"),
        paragraph(
            f"If even {len(clearances)} is tight, or even 1 rattles, paste that number's line and run boardgen fit "
            "again with your config: the next test is spread round it."
        ),
        paragraph(
            "If a piece binds only along its bottom edge, the first layer is squashed. Raise the nozzle a little, or "
            "turn on the slicer's elephant's foot compensation, before widening any gap."
        ),
    ]
    return document_bytes(story, paper=layout.paper, title="Find your printer's fit")


def _figures(meshes: Mapping[str, Trimesh]) -> list[Flowable]:
    """A blank held over its pocket, and a strip over its mate."""

    def item(name: str, lift: float = 0.0, turn: float = 0.0) -> Item:
        placement = compose_matrix(angles=(0, 0, turn), translate=(0, 0, lift))
        return Item(Mesh(meshes[name].vertices, meshes[name].faces), _HELD if lift else _LYING, placement)

    blank, strip = f"blank-{_EXAMPLE}", f"joint-{_EXAMPLE}"
    scenes = [[item(blank, lift=0.4 * meshes[blank].extents[0])]]
    if "pocket" in meshes:
        scenes = [[*scenes[0], item("pocket")], [item(strip), item(strip, lift=4, turn=math.pi)]]
    figures: list[Flowable] = []
    for items in scenes:
        picture = io.BytesIO()
        render(items, _PIXELS, View(-20, 50)).save(picture, "PNG")
        figures.append(Image(picture, *_FIGURE))
    return figures
