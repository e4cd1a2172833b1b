"""Models and inspects one part. It runs in a worker, so the caller neither imports the kernel nor crashes with it."""

import threading
from dataclasses import dataclass
from typing import Literal, NamedTuple

from boardgen.media.printing import stl
from boardgen.media.printing.recipes import Recipe
from boardgen.media.printing.solids import model

_ONE_AT_A_TIME = threading.Lock()  # the STEP writer keeps global state


class Files(NamedTuple):
    stl: bytes
    step: bytes | None


@dataclass(frozen=True)
class Failure:
    stage: Literal["import", "disk", "model", "inspection"]
    cause: str


def get_ready() -> None:
    """Do the imports that every part needs."""
    import boardgen.media.printing.inspection.part  # noqa: F401


def make(recipe: Recipe) -> Files | Failure:
    from boardgen.media.printing.inspection.part import shape_faults

    try:
        with _ONE_AT_A_TIME:
            solid = model(recipe)
            files = Files(solid.stl(), solid.step())
        faults = shape_faults(stl.load(files.stl))
    except ImportError as error:
        return Failure("import", str(error))
    except OSError as error:
        return Failure("disk", str(error))
    except Exception as error:  # the kernels raise many kinds, which share no base
        return Failure("model", str(error) or type(error).__name__)
    return Failure("inspection", faults[0]) if faults else files
