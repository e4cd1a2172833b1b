"""`fit`: numbered joints and tile blanks over a range of gaps, with their sheet."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from boardgen.config.model import Layout
from boardgen.core.errors import InputError
from boardgen.media.printing import stl
from boardgen.media.printing.fit import coupons
from boardgen.media.printing.fit.sheet import fit_sheet
from boardgen.media.printing.make import Modeller, with_mesh
from boardgen.media.printing.part import PartKind, moved
from boardgen.media.printing.plan.planned import Planned
from boardgen.media.printing.plan.sizes import Sizes
from boardgen.media.printing.plates.grouping import plan_plates
from boardgen.media.printing.plates.products import packages_of
from boardgen.media.printing.plates.threemf import Credits
from boardgen.runtime.files import write_atomically
from boardgen.runtime.progress import Progress, silent

GAPS, STEP = 6, 0.05
_TIGHTER = 2  # so that the config's own gap is number 3
_WIDEST_GAP = 1.0  # that a config may set


@dataclass(frozen=True)
class FitTest:
    files: tuple[Path, ...]
    clearances: tuple[float, ...]
    """The gap of blank 1, 2, 3 and so on."""
    joint_clearances: tuple[float, ...]
    """The same for the joints. A grid that the maker owns has none."""
    grams: float
    minutes: float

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
        files |= {f"{stem}-{flavour}.3mf": package for flavour, package in packages_of(plate, credits).items()}
        copies = [(meshes[copy.survey.part.name], copy.matrix) for copy in plate.copies]
        triangles = [moved(mesh.vertices, matrix)[mesh.faces] for mesh, matrix in copies]
        files[f"{stem}.stl"] = stl.from_triangles(np.concatenate(triangles))
    grams = sum(sum(plate.grams.values()) for plate in plates)
    minutes = sum(plate.minutes for plate in plates)
    files["fit.pdf"] = fit_sheet(layout, clearances, joint_clearances, meshes, grams, minutes)
    for name, content in files.items():
        write_atomically(folder / name, content)
    return FitTest(tuple(folder / name for name in files), clearances, joint_clearances, grams, minutes)


def gaps_round(gap: float, widest: float = _WIDEST_GAP) -> tuple[float, ...]:
    first = max(0.0, min(gap - _TIGHTER * STEP, (int(widest / STEP + 1e-6) - GAPS + 1) * STEP))
    return tuple(round(first + number * STEP, 3) for number in range(GAPS))
