"""`fit`: numbered joints and tile blanks over a range of gaps, with their sheet."""

import io
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from reportlab.platypus import Flowable, Image, Spacer

from boardgen.config.model import Layout
from boardgen.core.board import Direction
from boardgen.core.errors import InputError
from boardgen.media.printing import stl
from boardgen.media.printing.fit import coupons
from boardgen.media.printing.make import Modeller, with_mesh
from boardgen.media.printing.part import Facets, PartKind, moved
from boardgen.media.printing.plan.planned import Planned, placed
from boardgen.media.printing.plan.sizes import Sizes
from boardgen.media.printing.plates.drawings import draw_plate
from boardgen.media.printing.plates.grouping import plan_plates
from boardgen.media.printing.plates.plate import duration
from boardgen.media.printing.plates.threemf import Credits, packages
from boardgen.media.render.pdf import data_table, document_bytes, frame_size, markup, mm, paragraph, plain_table
from boardgen.media.render.shaded import Item, Mesh, View, render
from boardgen.runtime.files import write_atomically
from boardgen.runtime.progress import Progress, silent
from boardgen.theme.words.texts import sentence

GAPS, STEP = 6, 0.05
_TIGHTER = 2  # so that the config's own gap is number 3
_WIDEST_GAP = 1.0  # that a config may set
_FIGURE, _PIXELS = (66 * mm, 44 * mm), (720, 480)
_HELD, _LYING = (245, 170, 60), (70, 165, 225)
_EXAMPLE = 3
_INDENT = "&nbsp;" * 2


@dataclass(frozen=True)
class FitTest:
    files: tuple[Path, ...]
    clearances: tuple[float, ...]
    """The gap of blank 1, 2, 3 and so on."""
    joint_clearances: tuple[float, ...]
    """The same for the joints. A grid that the maker owns has none."""
    grams: float
    minutes: float

    @property
    def lines(self) -> dict[int, list[str]]:
        """By number, what to paste into the config."""
        lines = {number: [f"clearance: {gap:g}"] for number, gap in enumerate(self.clearances, 1)}
        for number, gap in enumerate(self.joint_clearances, 1):
            lines[number].append(f"joint_clearance: {gap:g}")
        return lines

    def to_json(self) -> dict[str, Any]:
        return {
            "files": [str(path) for path in self.files],
            "clearances": list(self.clearances),
            "joint_clearances": list(self.joint_clearances),
            "grams": round(self.grams, 1),
            "minutes": round(self.minutes),
        }


def write_fit(layout: Layout, folder: Path, progress: Progress = silent) -> FitTest:
    grid = layout.grid
    if grid.owned and not grid.depth:
        raise InputError(
            "There is no fit to test: a flat grid of your own has no pockets or joints for the pieces to fit.\n"
            "    Build the kit as it is."
        )
    clearances = gaps_round(grid.clearance)
    joints = Sizes.of(grid, layout.kit).joints
    joint_clearances = () if grid.owned else gaps_round(grid.joint_clearance, joints.widest_gap)

    recipes = {} if grid.owned else {"pocket": coupons.pocket_frame(grid.pocket)}
    for number, gap in enumerate(clearances, 1):
        recipes[f"blank-{number}"] = coupons.blank(number, grid.pocket, gap)
    for number, gap in enumerate(joint_clearances, 1):
        recipes[f"joint-{number}"] = coupons.joint_half(number, replace(joints, gap=gap))
    planned = [
        Planned(name, PartKind.TILE, name, 2 if name.startswith("joint") else 1, (layout.palette.pond,), recipe=recipe)
        for name, recipe in recipes.items()
    ]
    with Modeller(workers=1) as modeller:
        parts = [with_mesh(part, made) for part, made in modeller.files(layout, planned, progress).items()]
    meshes = {part.name: part.mesh for part in parts}
    plates = plan_plates(parts, layout.printer, progress)
    files: dict[str, bytes] = {}
    credits = Credits("boardgen fit test", author=layout.kit.author, licence=layout.kit.licence)
    for plate in plates:
        progress("Writing the plates", plate.number - 1, len(plates))
        stem = "fit" if plate.number == 1 else f"fit-{plate.number}"
        for flavour, package in packages(plate, credits, draw_plate(plate).thumbnail).items():
            files[f"{stem}-{flavour}.3mf"] = package
        copies = [(meshes[copy.survey.part.name], copy.matrix) for copy in plate.copies]
        triangles = [moved(mesh.vertices, matrix)[mesh.faces] for mesh, matrix in copies]
        files[f"{stem}.stl"] = stl.from_triangles(np.concatenate(triangles))
    grams = sum(sum(plate.grams.values()) for plate in plates)
    minutes = sum(plate.minutes for plate in plates)
    test = FitTest(tuple(folder / name for name in (*files, "fit.pdf")), clearances, joint_clearances, grams, minutes)
    for path, content in zip(test.files, [*files.values(), _sheet(layout, test, meshes)], strict=True):
        write_atomically(path, content)
    return test


def gaps_round(gap: float, widest: float = _WIDEST_GAP) -> tuple[float, ...]:
    first = max(0.0, min(gap - _TIGHTER * STEP, (int(widest / STEP + 1e-6) - GAPS + 1) * STEP))
    return tuple(round(first + number * STEP, 3) for number in range(GAPS))


def _sheet(layout: Layout, test: FitTest, meshes: Mapping[str, Facets]) -> bytes:
    width, lines = frame_size(layout.paper)[0], test.lines
    keys = ("clearance", "joint_clearance")[: len(lines[1])]
    steps = [markup(_say("trying", key, layout.grid)) for key in keys]
    headings = [_say("heading", key) for key in ("number", *keys)]
    rows = [[markup(f"<b>{number}</b>", "cell"), *row] for number, row in lines.items()]
    example = "".join(f"<br/>{_INDENT}{line}" for line in lines[_EXAMPLE])
    story: list[Flowable] = [
        paragraph(_say("title"), "title"),
        paragraph(_say("cost", test.grams, duration(test.minutes)), "subtitle"),
        markup(_say("printing", layout.printer)),
        plain_table(
            [list(row) for row in zip(_figures(meshes), steps, strict=True)],
            [_FIGURE[0] + 6 * mm, width - _FIGURE[0] - 6 * mm],
            valign="MIDDLE",
        ),
        paragraph(_say("heading", "lines"), "heading"),
        data_table([headings, *rows], [22 * mm, *[(width - 22 * mm) / len(keys)] * len(keys)]),
        Spacer(0, 3 * mm),
        markup(_say("pasting", _EXAMPLE)),
        data_table([[markup(f"<b>grid:{example}</b>")]], [62 * mm], header=False),
        paragraph(_say("heading", "none"), "heading"),
        paragraph(_say("again", GAPS)),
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
