"""From planned parts to inspected ones, making only what the cache lacks."""

import dataclasses
import functools
import sys
from collections.abc import Iterator, Sequence

import numpy as np

from boardgen.config.model import Layout
from boardgen.core.errors import MachineError
from boardgen.media.printing import stl
from boardgen.media.printing.inspection.assembly import clash_faults
from boardgen.media.printing.inspection.body import bed_faults, body_faults
from boardgen.media.printing.part import Entry, Facets, Part, PartKind
from boardgen.media.printing.plan.bed import Bed
from boardgen.media.printing.plan.planned import Planned
from boardgen.media.printing.worker import Failure, Files, make
from boardgen.runtime.cache import Memo
from boardgen.runtime.pool import Pool, WorkerStoppedError, as_completed, cores, result_of
from boardgen.runtime.progress import Progress, silent

_STAGE = "Making the parts"
_MOST_WORKERS = 4  # each holds half a gigabyte, and a kit has too few slow parts to keep more busy
_PARTS = Memo(
    "parts",
    (
        "theme/art/*.py",
        *(f"media/printing/{name}.py" for name in ("*", "plan/sizes", "solids/*", "inspection/*")),
    ),
    ("cadquery", "cadquery-ocp", "shapely"),
)
_RELOADED = Memo(
    "meshes",
    ("media/printing/make.py", "media/printing/part.py", "media/printing/stl.py", "media/printing/inspection/body.py"),
    ("manifold3d", "numpy", "trimesh"),
)
_SLOWEST_FIRST = (
    PartKind.STORK,
    PartKind.FROG,
    PartKind.DIE,
    PartKind.BORDER,
    PartKind.TRAY,
    PartKind.SPINNER,
    PartKind.GRID,
    PartKind.LOG,
)
_GRID_KEYS = ("pitch", "pocket", "depth", "clearance", "joint_clearance")
_NO_GL = "Install it: on Debian or Ubuntu, `apt install libgl1`; on Fedora, `dnf install mesa-libGL`."


def make_files(
    layout: Layout, planned: Sequence[Planned], workers: int | None = None, progress: Progress = silent
) -> dict[Planned, Files]:
    """The files of each part, whose shape has passed inspection."""
    found = {part: _PARTS.get(part.recipe) for part in planned}
    missing: dict[str, list[Planned]] = {}
    for part in sorted((part for part in planned if found[part] is None), key=_order):
        missing.setdefault(_PARTS.name_of(part.recipe), []).append(part)
    if missing:
        progress(_STAGE, 0, len(missing))
        for twins, answer in _modelled(list(missing.values()), workers, progress):
            if isinstance(answer, Failure):
                raise _error(layout, twins[0], answer)
            _PARTS.put(twins[0].recipe, answer)
            found |= dict.fromkeys(twins, answer)
    return found


def _modelled(
    groups: list[list[Planned]], workers: int | None, progress: Progress
) -> Iterator[tuple[list[Planned], Files | Failure]]:
    """Each group of parts with one recipe, and what became of it, as it is ready."""
    if workers == 1 and "cadquery" in sys.modules:
        yield from ((twins, make(twins[0].recipe)) for twins in groups)
        return
    with Pool(min(workers or cores(), _MOST_WORKERS, len(groups))) as pool:
        left = {pool.submit(make, twins[0].recipe): twins for twins in groups}
        for future in as_completed(list(left), lambda: progress(_STAGE, len(groups) - len(left), len(groups))):
            try:
                answer = result_of(future)
            except WorkerStoppedError as error:
                answer = Failure("model", str(error).splitlines()[0].rstrip("."))
            yield left.pop(future), answer


def _order(part: Planned) -> int:
    return _SLOWEST_FIRST.index(part.kind) if part.kind in _SLOWEST_FIRST else len(_SLOWEST_FIRST)


def inspected(layout: Layout, stls: dict[Planned, bytes], progress: Progress = silent) -> list[Part]:
    """Reload the files, and check what depends on the printer and on the other parts."""
    progress("Inspecting the parts", 0, None)
    bed = Bed.of(layout.printer)
    parts = []
    for planned, data in stls.items():
        mesh, unsound = _RELOADED.remembered(data, functools.partial(_reloaded, data))
        if faults := unsound or bed_faults(mesh, bed):
            raise _error(layout, planned, Failure("inspection", faults[0]))
        parts.append(Part(**{each.name: getattr(planned, each.name) for each in dataclasses.fields(Entry)}, mesh=mesh))
    if faults := clash_faults(parts):
        raise MachineError(f"The kit does not go together: {faults[0]}.\n{_advice(layout)}")
    return parts


def _reloaded(data: bytes) -> tuple[Facets, list[str]]:
    mesh = stl.load(data)
    return Facets(np.array(mesh.vertices), np.array(mesh.faces)), body_faults(mesh)


def _error(layout: Layout, part: Planned, failure: Failure) -> MachineError:
    if failure.stage == "import":
        fix = _NO_GL if "libGL" in failure.cause else "Reinstall it: pip install --force-reinstall cadquery"
        return MachineError(
            f"CadQuery, which makes the printed parts, cannot start: {failure.cause}.\n    {fix}\n"
            "    The rest of a kit needs no CadQuery: add --only paper,lego."
        )
    if failure.stage == "disk":
        return MachineError(f"Making {part.name} failed: {failure.cause}.\n    Free some space, and try again.")
    what = "failed inspection" if failure.stage == "inspection" else "could not be modelled"
    return MachineError(f"The part {part.name} ({part.description}) {what}: {failure.cause}.\n{_advice(layout)}")


def _advice(layout: Layout) -> str:
    settings = ", ".join(f"grid.{key} {getattr(layout.grid, key):g}" for key in _GRID_KEYS)
    width, depth = layout.printer.bed
    return (
        f"    The settings were {settings} and printer.bed {width:g}x{depth:g}.\n"
        "    This is a fault in boardgen, so please report it. A slightly different grid.pitch may avoid it."
    )
