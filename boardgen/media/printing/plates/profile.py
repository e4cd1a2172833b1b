"""The few print settings that plates carry on each object, so that swaps, fit and weights hold in any profile."""

import math

from boardgen.media.printing.part import Part

WALLS = 2
INFILL = 0.15
TOP_SHELL, BOTTOM_SHELL = 1.0, 0.8

_ROUNDING = 1e-6


def prusa_settings(layer: float, part: Part | None = None) -> dict[str, object]:
    solid, supports = part and part.solid_infill, part and part.needs_supports
    return {
        "layer_height": layer,
        "perimeters": WALLS,
        "top_solid_layers": _layers(TOP_SHELL, layer),
        "bottom_solid_layers": _layers(BOTTOM_SHELL, layer),
        "solid_infill_below_area": 0,
        **({"support_material": 1, "support_material_auto": 1} if supports else {}),
        # PrusaSlicer refuses 100% with a pattern that cannot fill.
        **({"fill_density": "100%", "fill_pattern": "rectilinear"} if solid else {"fill_density": f"{INFILL:.0%}"}),
    }


def bambu_settings(layer: float, part: Part | None = None) -> dict[str, object]:
    solid, supports = part and part.solid_infill, part and part.needs_supports
    return {
        "layer_height": layer,
        "wall_loops": WALLS,
        "top_shell_layers": _layers(TOP_SHELL, layer),
        "bottom_shell_layers": _layers(BOTTOM_SHELL, layer),
        "brim_type": "no_brim",  # an automatic brim would spoil the fit
        "sparse_infill_density": "100%" if solid else f"{INFILL:.0%}",
        **({"sparse_infill_pattern": "zig-zag"} if solid else {}),
        **({"enable_support": 1, "support_type": "tree(auto)"} if supports else {}),
    }


def _layers(thickness: float, layer: float) -> int:
    return math.ceil(thickness / layer - _ROUNDING)
