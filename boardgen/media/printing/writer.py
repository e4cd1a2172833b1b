"""The printed share of a kit: `stl/`, `step/`, `preview.png`, and through `plates`, what the slicer opens."""

from collections.abc import Collection, Sequence
from pathlib import Path

from boardgen.config.model import Layout
from boardgen.core.errors import InputError
from boardgen.core.table import Table
from boardgen.media.output import Written
from boardgen.media.printing.make import inspected, make_files
from boardgen.media.printing.part import Part
from boardgen.media.printing.plan.kit import plan_kit
from boardgen.media.printing.plan.owned import Manifest
from boardgen.media.printing.plan.planned import Planned
from boardgen.media.printing.plates.writer import write_plates
from boardgen.media.printing.preview import items_of, preview
from boardgen.media.render.shaded import Item
from boardgen.runtime.progress import Progress, silent


def write_print(
    layout: Layout,
    table: Table,
    folder: Path,
    *,
    parts: Collection[str] | None = None,
    have: Sequence[Manifest] = (),
    workers: int | None = None,
    progress: Progress = silent,
) -> Written:
    """`parts` names the kinds to write, where not all are wanted; then there is no preview."""
    plan = plan_kit(table, layout.grid, layout.printer, layout.kit, have)
    chosen = [each for each in plan.parts if parts is None or each.kind in parts]
    if parts is not None and not chosen:
        kinds = ", ".join(dict.fromkeys(each.kind for each in plan.parts))
        raise InputError(f"--parts: this kit has no {' or '.join(sorted(parts))}.\n    Use some of: {kinds}.")
    made = write_solids(layout, chosen, folder, workers, progress)
    if len(chosen) == len(plan.parts):
        progress("Drawing the preview", 0, None)
        preview(items_of(made, table, layout.grid)).save(folder / "preview.png", compress_level=3)
    plates = write_plates(layout, table, made, folder, progress)
    return Written({"parts": [part.to_json() for part in made], **plates.manifest}, plan.warnings + plates.warnings)


def write_solids(
    layout: Layout, planned: list[Planned], folder: Path, workers: int | None = None, progress: Progress = silent
) -> list[Part]:
    """Write the STL and STEP files, and inspect the STL files as they are on the disk."""
    for name in ("stl", "step"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    for part, files in make_files(layout, planned, workers, progress).items():
        (folder / part.file).write_bytes(files.stl)
        (folder / part.step_file).write_bytes(files.step)
    return inspected(layout, {part: (folder / part.file).read_bytes() for part in planned}, progress)


def set_up_meshes(layout: Layout, table: Table, progress: Progress = silent) -> list[Item]:
    """The set-up game, for a 3D view."""
    files = make_files(layout, plan_kit(table, layout.grid, layout.printer, layout.kit).parts, progress=progress)
    parts = inspected(layout, {part: each.stl for part, each in files.items()}, progress)
    return items_of(parts, table, layout.grid)
