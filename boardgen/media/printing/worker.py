"""Makes and inspects one part at a time. Run as a program, it answers pickled recipes on its standard input."""

import contextlib
import os
import pickle
import sys
import threading
from dataclasses import dataclass
from typing import Literal

from boardgen.media.printing.cache import Files
from boardgen.media.printing.recipes import Recipe

_ONE_AT_A_TIME = threading.Lock()  # the STEP writer keeps global state


@dataclass(frozen=True)
class Failure:
    stage: Literal["import", "disk", "model", "inspection"]
    cause: str


def make(recipe: Recipe) -> Files | Failure:
    try:
        from boardgen.media.printing import stl
        from boardgen.media.printing.inspection.part import shape_faults
        from boardgen.media.printing.solids import export
    except (ImportError, OSError) as error:
        return Failure("import", str(error))
    try:
        with _ONE_AT_A_TIME:
            solid = export.model(recipe)
            files = Files(export.stl_bytes(solid), export.step_bytes(solid))
        faults = shape_faults(stl.load(files.stl))
    except OSError as error:
        return Failure("disk", str(error))
    except Exception as error:  # the kernels raise many kinds, which share no base
        return Failure("model", str(error) or type(error).__name__)
    return Failure("inspection", faults[0]) if faults else files


def serve() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # the kernel prints as it pleases
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(make(pickle.load(sys.stdin.buffer)), answers)
            answers.flush()
