"""`fit.pdf`: from the number that felt right to the lines for the config."""

import io
from collections.abc import Mapping, Sequence

from reportlab.platypus import Flowable, Image, Spacer

from boardgen.config.model import Layout
from boardgen.core.board import Direction
from boardgen.media.printing.part import Facets
from boardgen.media.printing.plan.planned import placed
from boardgen.media.printing.plates.cost import duration
from boardgen.media.render.pdf import data_table, document_bytes, frame_size, markup, mm, paragraph, plain_table
from boardgen.media.render.shaded import Item, Mesh, View, render
from boardgen.theme.words.texts import sentence

_FIGURE, _PIXELS = (66 * mm, 44 * mm), (720, 480)
_HELD, _LYING = (245, 170, 60), (70, 165, 225)
_EXAMPLE = 3
_INDENT = "&nbsp;" * 2


def fit_sheet(
    layout: Layout,
    clearances: Sequence[float],
    joint_clearances: Sequence[float],
    meshes: Mapping[str, Facets],
    grams: float,
    minutes: float,
) -> bytes:
    width = frame_size(layout.paper)[0]
    columns = {"clearance": clearances} | ({"joint_clearance": joint_clearances} if joint_clearances else {})
    steps = [markup(_say("trying", key, layout.grid)) for key in columns]
    headings = [_say("heading", key) for key in ("number", *columns)]
    rows = [
        [markup(f"<b>{index + 1}</b>", "cell"), *(f"{key}: {gaps[index]:g}" for key, gaps in columns.items())]
        for index in range(len(clearances))
    ]
    example = "".join(f"<br/>{_INDENT}{key}: {gaps[_EXAMPLE - 1]:g}" for key, gaps in columns.items())
    story: list[Flowable] = [
        paragraph(_say("title"), "title"),
        paragraph(_say("cost", grams, duration(minutes)), "subtitle"),
        markup(_say("printing", layout.printer)),
        plain_table(
            [list(row) for row in zip(_figures(meshes), steps, strict=True)],
            [_FIGURE[0] + 6 * mm, width - _FIGURE[0] - 6 * mm],
            valign="MIDDLE",
        ),
        paragraph(_say("heading", "lines"), "heading"),
        data_table([headings, *rows], [22 * mm, *[(width - 22 * mm) / len(columns)] * len(columns)]),
        Spacer(0, 3 * mm),
        markup(_say("pasting", _EXAMPLE)),
        data_table([[markup(f"<b>grid:{example}</b>")]], [62 * mm], header=False),
        paragraph(_say("heading", "none"), "heading"),
        paragraph(_say("again", len(clearances))),
        paragraph(_say("first_layer")),
    ]
    return document_bytes(story, paper=layout.paper, title=_say("title"))


def _say(macro: str, *arguments: object) -> str:
    return sentence("fit.j2", macro, None, *arguments)


def _figures(meshes: Mapping[str, Facets]) -> list[Flowable]:
    """A blank held over its pocket, and a strip over its mate."""

    def item(name: str, lift: float = 0.0, facing: Direction = Direction.NORTH) -> Item:
        placement = placed(0, 0, lift, facing)
        return Item(Mesh(meshes[name].vertices, meshes[name].faces), _HELD if lift else _LYING, placement)

    blank, strip = f"blank-{_EXAMPLE}", f"joint-{_EXAMPLE}"
    scenes = [[item(blank, lift=0.4 * meshes[blank].extents[0])]]
    if "pocket" in meshes:
        scenes = [[*scenes[0], item("pocket")], [item(strip), item(strip, lift=4, facing=Direction.SOUTH)]]
    figures: list[Flowable] = []
    for items in scenes:
        picture = io.BytesIO()
        render(items, _PIXELS, View(-20, 50)).save(picture, "PNG")
        figures.append(Image(picture, *_FIGURE))
    return figures
