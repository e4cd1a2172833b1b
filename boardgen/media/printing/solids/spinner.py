"""The dial, with a slot for the pivot and a recess underneath for the pivot's foot."""

import cadquery as cq

from boardgen.media.printing import pivot
from boardgen.media.printing.recipes import Spinner
from boardgen.media.printing.solids import slab


def make(spinner: Spinner) -> cq.Shape:
    across = pivot.THICKNESS + pivot.PLAY
    slot = cq.Workplane().rect(pivot.STEM + pivot.PLAY, across).extrude(spinner.pad.top)
    recess = cq.Workplane().rect(pivot.FOOT + 4 * pivot.PLAY, across).extrude(pivot.FOOT_HEIGHT)
    return slab.make(spinner.pad).cut(slot.union(recess).findSolid())
