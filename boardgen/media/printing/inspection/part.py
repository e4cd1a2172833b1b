"""Everything that can be asked of one part's shape."""

from trimesh import Trimesh

from boardgen.media.printing.inspection.body import body_faults
from boardgen.media.printing.inspection.layers import Layers, mid_air_faults, thin_faults
from boardgen.media.printing.inspection.overhangs import overhang_faults


def shape_faults(mesh: Trimesh) -> list[str]:
    if faults := body_faults(mesh):
        return faults
    layers = Layers(mesh)
    return [*overhang_faults(mesh, layers), *mid_air_faults(layers), *thin_faults(layers)]
