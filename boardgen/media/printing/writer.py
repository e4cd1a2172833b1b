"""The printed files of a kit: `stl/`, `step/`, the pictures, and through `plates`, what the slicer opens."""

from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from boardgen.config.model import Layout
from boardgen.core.errors import InputError
from boardgen.core.table import Table
from boardgen.games import game_of
from boardgen.media.output import Written, save
from boardgen.media.printing.inlay_sheet import inlay_sheet
from boardgen.media.printing.make import Modeller, inspected
from boardgen.media.printing.part import Part, PartKind
from boardgen.media.printing.plan.console import PAPER_FILE
from boardgen.media.printing.plan.kit import Plan, fewer_plates, plan_kit
from boardgen.media.printing.plan.limits import unprintable
from boardgen.media.printing.plan.manifests import Manifest
from boardgen.media.printing.plan.planned import Planned
from boardgen.media.printing.plates.grouping import plan_plates
from boardgen.media.printing.plates.writer import write_plates
from boardgen.media.printing.preview import box_pictures, items_of, pictures_of
from boardgen.media.render.shaded import Item
from boardgen.runtime.progress import Progress, silent


def write_print(
    layout: Layout,
    table: Table,
    folder: Path,
    *,
    parts: Collection[str] | None = None,
    have: Sequence[Manifest] = (),
    position: Table | None = None,
    workers: int | None = None,
    modeller: Modeller | None = None,
    progress: Progress = silent,
) -> Written:
    """`parts` names the kinds to write, where not all are wanted; then there are no pictures and no trial.

    `position` is what the preview shows, if not the set-up.
    """
    plan = plan_kit(table, layout.grid, layout.printer, layout.kit, have)
    chosen = _chosen(plan.parts, parts)
    if parts is not None and not chosen:
        kinds = ", ".join(dict.fromkeys(part.kind for part in plan.parts))
        raise InputError(f"--parts: this kit has no {' or '.join(sorted(parts))}.\n    Use some of: {kinds}.")
    is_whole = len(chosen) == len(plan.parts)
    trial = plan.trial if is_whole else []
    with ExitStack() as stack:
        modeller = modeller or stack.enter_context(Modeller(workers))
        files = modeller.files(layout, [*chosen, *trial], progress)
        wanted = {part: files[part] for part in chosen}
        steps = stack.enter_context(modeller.writing_steps(layout, wanted, progress))
        made = inspected(layout, wanted, progress)
        modules = [] if have else [part for part in made if part.kind is PartKind.GRID]
        beside = stack.enter_context(ThreadPoolExecutor(1))  # the renderer lets go of the interpreter
        drawing = beside.submit(_save_pictures, made, table, plan, position or table, folder) if is_whole else None
        plates = write_plates(
            layout,
            table,
            made,
            folder,
            progress,
            trial=inspected(layout, {part: files[part] for part in trial}),
            notes=plan.reuse if is_whole else (),
            hint=fewer_plates(layout, table, len(plan_plates(modules, layout.printer))),
            box=box_pictures(made) if is_whole else (),
        )
        if drawing:
            drawing.result()
    written = {part.file: files[part].stl for part in chosen}
    written |= {part.step_file: step for part, step in steps.items() if part.step_file}
    if plan.paper and is_whole:
        written[PAPER_FILE] = inlay_sheet(plan.paper, table.title, layout.paper)
    save((written, Written()), folder)
    manifest = {"parts": [part.to_json() for part in made], **plates.manifest}
    if plan.console:
        manifest["console"] = plan.console.to_json(plan.paper)
    return Written(manifest, plan.warnings + plates.warnings)


def _save_pictures(parts: Sequence[Part], table: Table, plan: Plan, position: Table, folder: Path) -> None:
    for name, picture in pictures_of(parts, table, plan, position).items():
        (folder / name).parent.mkdir(exist_ok=True)
        picture.save(folder / name, compress_level=3)


def early_parts(layout: Layout, have: Sequence[Manifest] = (), parts: Collection[str] | None = None) -> list[Planned]:
    """Those whose shape owes nothing to the playtest, and so can be made while it runs."""
    table = game_of(layout).table(layout)
    if unprintable(table, layout.grid, layout.printer, layout.kit):
        return []
    plan = plan_kit(table, layout.grid, layout.printer, layout.kit, have)
    shaped = [part for part in _chosen(plan.parts, parts) if not part.name.startswith(("box", "tray-supply"))]
    return shaped if parts else shaped + plan.trial


def _chosen(planned: list[Planned], kinds: Collection[str] | None) -> list[Planned]:
    return [part for part in planned if kinds is None or part.kind in kinds]


def set_up_meshes(
    layout: Layout, table: Table, progress: Progress = silent, have: Sequence[Manifest] = ()
) -> list[Item]:
    """The set-up game, for a 3D view."""
    plan = plan_kit(table, layout.grid, layout.printer, layout.kit, have)
    with Modeller() as modeller:
        files = modeller.files(layout, plan.parts, progress)
    parts = inspected(layout, files, progress)
    return items_of(parts, table, plan)
