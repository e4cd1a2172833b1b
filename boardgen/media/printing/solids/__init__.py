"""The models, one module for each recipe. Most need no CAD kernel, which takes over a second to import."""

import importlib
from typing import Protocol

from boardgen.media.printing.recipes import Recipe


class Model(Protocol):
    """The same recipe always gives the same bytes."""

    def stl(self) -> bytes: ...

    def step(self) -> bytes: ...


def model(recipe: Recipe) -> Model:
    made: Model = importlib.import_module(f"{__name__}.{type(recipe).__name__.lower()}").make(recipe)
    return made
