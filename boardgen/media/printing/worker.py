"""Models and inspects one part. It runs in a worker, so the caller neither imports CadQuery nor crashes with it."""

import threading
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

import numpy as np

from boardgen.media.printing import stl
from boardgen.media.printing.part import Facets
from boardgen.media.printing.recipes import Recipe

if TYPE_CHECKING:
    from trimesh import Trimesh

_ONE_AT_A_TIME = threading.Lock()  # the STEP writer keeps global state


@dataclass(frozen=True)
class Files:
    stl: bytes
    step: bytes | None
    mesh: Facets = field(compare=False)
    """The STL, as it was reloaded to be inspected."""


@dataclass(frozen=True)
class Failure:
    stage: Literal["import", "disk", "model", "inspection"]
    cause: str


def make(recipe: Recipe) -> Files | Failure:
    try:
        from boardgen.media.printing.inspection.shape import shape_faults
        from boardgen.media.printing.solids import export

        with _ONE_AT_A_TIME:
            solid = export.model(recipe)
            data, step = export.stl_bytes(solid), export.step_bytes(solid)
        mesh = stl.load(data)
        faults = shape_faults(mesh)
    except ImportError as error:
        return Failure("import", str(error))
    except OSError as error:
        return Failure("disk", str(error))
    except Exception as error:  # the kernels raise many kinds, which share no base
        return Failure("model", str(error) or type(error).__name__)
    return Failure("inspection", faults[0]) if faults else Files(data, step, facets_of(mesh))


def facets_of(mesh: "Trimesh") -> Facets:
    return Facets(np.array(mesh.vertices), np.array(mesh.faces))
