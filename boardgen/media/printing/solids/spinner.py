"""The dial and its post: a blade that ends in the tip, between two springy barbs."""

from boardgen.media.printing import pivot
from boardgen.media.printing.recipes import Spinner
from boardgen.media.printing.solids import slab
from boardgen.media.printing.solids.forms import facing_south, level, prisms
from boardgen.media.printing.solids.kernel import Solid, solid_of, turned_profile
from boardgen.theme.art.shapes import box, pair, polygon

_ROOT = -pivot.HOVER - 0.5
_STRAIGHT = 6.0  # of the post, inside the bore
_FACETS = 0.05  # a meshed roof is this much lower than the true cone
_BLADE = 1.0  # half its thickness
_BARB_WIDTH = 2.8
# 8 long and 1.05 thick, it bends by 0.35 as the lip passes: a strain of under 1%.
_BARB = ((1.6, _ROOT), (2.65, _ROOT), (2.65, 4.3), (3.45, 5.2), (3.45, 5.6), (2.5, 7.2), (1.6, 7.2))


def make(spinner: Spinner) -> Solid:
    tip = pivot.roof_height(pivot.TIP_RADIUS) - _FACETS
    post = turned_profile([(pivot.POST_RADIUS, _ROOT), (pivot.POST_RADIUS, _STRAIGHT), (pivot.TIP_RADIUS, tip)])
    (blade,) = prisms(box(-_BLADE, -5, _BLADE, 5), level(2 * _ROOT), 30)
    barbs = prisms(pair(polygon(*_BARB)), facing_south(_BARB_WIDTH / 2), _BARB_WIDTH)
    raised = (each.raised(spinner.pad.height + pivot.HOVER) for each in (post.intersect(blade), *barbs))
    return solid_of(slab.terraced(spinner.pad)).fuse(*raised)
