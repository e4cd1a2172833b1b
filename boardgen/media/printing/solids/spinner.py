"""The lily pad and its post."""

import cadquery as cq

from boardgen.media.printing import pivot
from boardgen.media.printing.recipes import Spinner
from boardgen.media.printing.solids import slab
from boardgen.media.printing.solids.forms import turned_profile

_STRAIGHT = 3.0  # of the post, inside the bore
_FACETS = 0.05  # a meshed roof is this much lower than the true cone


def make(spinner: Spinner) -> cq.Shape:
    post = [
        (pivot.POST_RADIUS, -pivot.HOVER - 0.5),
        (pivot.POST_RADIUS, _STRAIGHT),
        (pivot.TIP_RADIUS, pivot.roof_height(pivot.TIP_RADIUS) - _FACETS),
    ]
    return slab.make(spinner.pad).fuse(turned_profile(post, at=(0, 0, spinner.pad.height + pivot.HOVER)))
