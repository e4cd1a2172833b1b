"""From planned parts to inspected ones, making only what the cache lacks."""

import dataclasses
import functools
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any, Self, TypeVar

from boardgen.config.model import Layout
from boardgen.core.errors import MachineError
from boardgen.media.printing import stl
from boardgen.media.printing.inspection.assembly import bed_faults, clash_faults
from boardgen.media.printing.part import Part, PartKind, PartSpec
from boardgen.media.printing.plan.planned import Planned
from boardgen.media.printing.plan.sizes import Bed
from boardgen.media.printing.recipes import Statue
from boardgen.media.printing.worker import Failure, Files, as_step, checked, facets_of, modelled, with_kernel
from boardgen.runtime.cache import Memo
from boardgen.runtime.pool import Pool, WorkerStoppedError, cores, result_of
from boardgen.runtime.progress import Progress, silent

T = TypeVar("T")

_STAGE = "Making the parts"
_MOST_WORKERS = 4  # each holds half a gigabyte, and a kit has too few slow parts to keep more busy
_MODELLING = ("pivot", "recipes", "standards", "stl", "worker", "solids/*", "inspection/*")
_PARTS = Memo(
    "parts",
    ("theme/art/shapes.py", *(f"media/printing/{name}.py" for name in _MODELLING)),
    ("cadquery", "cadquery-ocp", "manifold3d", "numpy", "shapely", "trimesh"),
)
_SLOWEST_FIRST = (PartKind.BOX, PartKind.DIE, PartKind.SPINNER, PartKind.GRID, PartKind.BORDER, PartKind.LOG)
_GRID_KEYS = ("pitch", "pocket", "depth", "clearance", "joint_clearance")
_NO_GL = "Install it: on Debian or Ubuntu, `apt install libgl1`; on Fedora, `dnf install mesa-libGL`."


class Modeller:
    """Makes parts in other processes, which stop on leaving the block."""

    def __init__(self, workers: int | None = None) -> None:
        self._workers = min(workers or cores(), _MOST_WORKERS)
        self._pool: Pool | None = None
        self._started: dict[str, Future[Any]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def warm_up(self) -> None:
        """Have the workers import CadQuery, which takes longer than planning a kit."""
        self._pool = Pool(self._workers)
        for _ in range(self._workers):
            self._pool.submit(with_kernel, bool)

    def stop(self) -> None:
        if self._pool:
            self._pool.close()
        self._pool, self._started = None, {}

    @property
    def busy_workers(self) -> int:
        return min(self._workers, sum(not future.done() for future in self._started.values()))

    def start(self, planned: Sequence[Planned]) -> bool:
        """Returns at once, so that the caller can do other work meanwhile. Says whether the cache lacked any."""
        for part in sorted(planned, key=_order):
            if _ready(part) is None:
                self._submit(modelled, part.recipe)
        return bool(self._started)

    def files(self, layout: Layout, planned: Sequence[Planned], progress: Progress = silent) -> dict[Planned, Files]:
        """The files of each part, whose shape has passed inspection."""
        found = {part: files for part in planned if (files := _ready(part))}
        missing = sorted((part for part in planned if part not in found), key=_order)
        self.start(missing)
        for done, part in enumerate(missing):
            waiting = functools.partial(progress, _STAGE, done, len(missing))
            waiting()
            found[part] = _sound(layout, part, _ready(part) or checked(self._result(modelled, part.recipe, waiting)))
            _PARTS.put(part.recipe, found[part])
            self._submit(as_step, found[part].brep)  # behind every part's model, and so in time that would be idle
        return {part: found[part] for part in planned}

    @contextmanager
    def writing_steps(
        self, layout: Layout, made: Mapping[Planned, Files], progress: Progress
    ) -> Iterator[dict[Planned, bytes]]:
        """Nothing else needs the STEP files, so they are written while the block runs. It gets them as it ends."""
        breps = {part: files.brep for part, files in made.items() if files.brep}
        steps = {part: _PARTS.get(brep) for part, brep in breps.items()}
        missing = [part for part in breps if steps[part] is None]
        for part in missing:
            self._submit(as_step, breps[part])
        yield steps
        for done, part in enumerate(missing):
            waiting = functools.partial(progress, "Writing the STEP files", done, len(missing))
            steps[part] = _sound(layout, part, self._result(as_step, breps[part], waiting))
            _PARTS.put(breps[part], steps[part])

    def _submit(self, work: Callable[[Any], object], subject: object) -> None:
        """Unless there is one core, and this process has CadQuery already."""
        name = _PARTS.name_of(subject)
        if name not in self._started and (self._workers > 1 or self._pool or "cadquery" not in sys.modules):
            self._pool = self._pool or Pool(self._workers)
            self._started[name] = self._pool.submit(work, subject)

    def _result(self, work: Callable[[Any], T], subject: object, waiting: Callable[[], None]) -> T | Failure:
        future = self._started.get(_PARTS.name_of(subject))
        try:
            return result_of(future, waiting) if future else work(subject)
        except WorkerStoppedError as error:
            return Failure("model", str(error).splitlines()[0].rstrip("."))


def _sound(layout: Layout, part: Planned, answer: T | Failure) -> T:
    if isinstance(answer, Failure):
        raise _error(layout, part, answer)
    return answer


def _ready(part: Planned) -> Files | None:
    if isinstance(part.recipe, Statue):
        return Files(part.recipe.stl, None, facets_of(stl.load(part.recipe.stl)))
    files: Files | None = _PARTS.get(part.recipe)
    return files


def _order(part: Planned) -> int:
    return _SLOWEST_FIRST.index(part.kind) if part.kind in _SLOWEST_FIRST else len(_SLOWEST_FIRST)


def inspected(layout: Layout, made: Mapping[Planned, Files], progress: Progress = silent) -> list[Part]:
    """Check what depends on the printer and on the other parts."""
    progress("Inspecting the parts", 0, None)
    bed = Bed.of(layout.printer)
    parts = []
    for planned, files in made.items():
        if faults := bed_faults(files.mesh, bed):
            raise _error(layout, planned, Failure("inspection", faults[0]))
        parts.append(with_mesh(planned, files))
    if faults := clash_faults(parts):
        raise MachineError(f"The kit does not go together: {faults[0]}.\n{_advice(layout)}")
    return parts


def with_mesh(planned: Planned, files: Files) -> Part:
    return Part(**{field.name: getattr(planned, field.name) for field in dataclasses.fields(PartSpec)}, mesh=files.mesh)


def _error(layout: Layout, part: Planned, failure: Failure) -> MachineError:
    if failure.stage == "import":
        fix = (
            _NO_GL if "libGL" in failure.cause else "Reinstall it: pip install --force-reinstall cadquery cadquery-ocp"
        )
        return MachineError(
            f"CadQuery, which models the parts, cannot start: {failure.cause}.\n    {fix}\n"
            "    The rest of a kit does not need it: add --only paper,lego."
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
