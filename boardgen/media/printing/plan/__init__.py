"""The print plan: every part's dimensions and place, worked out without CAD."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from boardgen.media.printing.plan.kit import fewer_plates as fewer_plates
    from boardgen.media.printing.plan.limits import unprintable as unprintable
    from boardgen.media.printing.plan.manifests import owned_record as owned_record
    from boardgen.media.printing.plan.reuse import grams_needed as grams_needed
    from boardgen.media.printing.plan.reuse import lacking as lacking
    from boardgen.media.printing.plan.reuse import on_owned_grid as on_owned_grid
    from boardgen.media.printing.plan.reuse import owned_pieces as owned_pieces
    from boardgen.media.printing.plan.reuse import owned_supply as owned_supply
    from boardgen.media.printing.plan.reuse import rejoined as rejoined

_MOVED = {"fewer_plates": "kit", "unprintable": "limits", "owned_record": "manifests"}
_MOVED |= dict.fromkeys(
    ["grams_needed", "lacking", "on_owned_grid", "owned_pieces", "owned_supply", "rejoined"], "reuse"
)


def __getattr__(name: str) -> object:
    if name not in _MOVED:
        raise AttributeError(name)
    return getattr(importlib.import_module(f"{__name__}.{_MOVED[name]}"), name)
