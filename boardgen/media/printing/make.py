"""From planned parts to inspected ones, making only what the cache lacks."""

import dataclasses
import functools
import hashlib
from collections.abc import Sequence

import numpy as np

from boardgen.config.model import Layout
from boardgen.core.errors import MachineError
from boardgen.media.printing import stl
from boardgen.media.printing.cache import Files, PartCache, key_of
from boardgen.media.printing.inspection.assembly import clash_faults
from boardgen.media.printing.inspection.body import bed_faults, body_faults
from boardgen.media.printing.part import Entry, Facets, Part, PartKind
from boardgen.media.printing.plan.bed import Bed
from boardgen.media.printing.plan.planned import Planned
from boardgen.media.printing.worker import Failure
from boardgen.media.printing.workers import making
from boardgen.runtime.cache import Memo
from boardgen.runtime.progress import Progress, silent

_STAGE = "Making the parts"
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
    cache = PartCache()
    keys = {part: key_of(part.recipe) for part in planned}
    found = {key: files for key in set(keys.values()) if (files := cache.get(key))}
    missing = {keys[part]: part for part in sorted(planned, key=_order) if keys[part] not in found}
    if missing:
        progress(_STAGE, 0, len(missing))
        with making({key: part.recipe for key, part in missing.items()}, workers) as answers:
            for done, (key, answer) in enumerate(answers, 1):
                if isinstance(answer, Failure):
                    raise _error(layout, missing[key], answer)
                cache.put(key, answer)
                found[key] = answer
                progress(_STAGE, done, len(missing))
        cache.forget_oldest()
    return {part: found[key] for part, key in keys.items()}


def _order(part: Planned) -> int:
    return _SLOWEST_FIRST.index(part.kind) if part.kind in _SLOWEST_FIRST else len(_SLOWEST_FIRST)


def inspected(layout: Layout, stls: dict[Planned, bytes], progress: Progress = silent) -> list[Part]:
    """Reload the files, and check what depends on the printer and on the other parts."""
    progress("Inspecting the parts", 0, None)
    bed = Bed.of(layout.printer)
    parts = []
    for planned, data in stls.items():
        mesh, unsound = _RELOADED.remembered(hashlib.sha256(data).digest(), functools.partial(_reloaded, data))
        if faults := unsound or bed_faults(mesh, bed):
            raise _error(layout, planned, Failure("inspection", faults[0]))
        parts.append(Part(**{each.name: getattr(planned, each.name) for each in dataclasses.fields(Entry)}, mesh=mesh))
    _RELOADED.forget_oldest()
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
