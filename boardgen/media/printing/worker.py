"""Making one part. A worker models it, so that the caller, who inspects it, never imports CadQuery or crashes in it."""

import importlib
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from types import ModuleType
from typing import TYPE_CHECKING, Literal, TypeVar

import numpy as np

from boardgen.media.printing import stl
from boardgen.media.printing.part import Facets
from boardgen.media.printing.recipes import Recipe

if TYPE_CHECKING:
    from trimesh import Trimesh

T = TypeVar("T")

_ONE_AT_A_TIME = threading.Lock()  # the STEP writer keeps global state


@dataclass(frozen=True)
class Files:
    stl: bytes
    brep: bytes | None
    """None for a maker's own mesh."""
    mesh: Facets = field(compare=False)
    """The STL, as it was reloaded to be inspected."""


@dataclass(frozen=True)
class Failure:
    stage: Literal["import", "disk", "model", "inspection"]
    cause: str


Exported = tuple[bytes, bytes]
"""A BREP and an STL file."""


def make(recipe: Recipe) -> Files | Failure:
    return checked(modelled(recipe))


def modelled(recipe: Recipe) -> Exported | Failure:
    return with_kernel(lambda export: export.exported(recipe))


def as_step(brep: bytes) -> bytes | Failure:
    return with_kernel(lambda export: export.step_bytes(brep))


def with_kernel(work: Callable[[ModuleType], T]) -> T | Failure:
    try:
        with _ONE_AT_A_TIME:
            return work(importlib.import_module("boardgen.media.printing.solids.export"))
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

    brep, data = exported
    try:
        mesh = stl.load(data)
        faults = shape_faults(mesh)
    except Exception as error:
        return Failure("inspection", str(error) or type(error).__name__)
    return Failure("inspection", faults[0]) if faults else Files(data, brep, facets_of(mesh))


def facets_of(mesh: "Trimesh") -> Facets:
    return Facets(np.array(mesh.vertices), np.array(mesh.faces))
