"""Making one part. A worker models it, so that the caller, who inspects it, never imports CadQuery or crashes in it."""

import importlib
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


Exported = tuple[bytes, bytes]
"""An STL and a STEP file."""


def make(recipe: Recipe) -> Files | Failure:
    return checked(modelled(recipe))


def load_kernel() -> None:
    importlib.import_module("boardgen.media.printing.solids.export")


def modelled(recipe: Recipe) -> Exported | Failure:
    try:
        from boardgen.media.printing.solids import export

        with _ONE_AT_A_TIME:
            solid = export.model(recipe)
            return export.stl_bytes(solid), export.step_bytes(solid)
    except ImportError as error:
        return Failure("import", str(error))
    except OSError as error:
        return Failure("disk", str(error))
    except Exception as error:  # the kernel raises many kinds, which share no base
        return Failure("model", str(error) or type(error).__name__)


def checked(exported: Exported | Failure) -> Files | Failure:
    if isinstance(exported, Failure):
        return exported
    from boardgen.media.printing.inspection.shape import shape_faults

    try:
        mesh = stl.load(exported[0])
        faults = shape_faults(mesh)
    except Exception as error:
        return Failure("inspection", str(error) or type(error).__name__)
    return Failure("inspection", faults[0]) if faults else Files(*exported, facets_of(mesh))


def facets_of(mesh: "Trimesh") -> Facets:
    return Facets(np.array(mesh.vertices), np.array(mesh.faces))
