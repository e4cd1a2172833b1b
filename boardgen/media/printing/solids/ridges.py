"""The beads on a slab's walls, which only the CAD kernel can join on."""

from collections.abc import Iterable

from boardgen.media.printing.recipes import RIDGE, Ridge
from boardgen.media.printing.solids.forms import Plane, prisms
from boardgen.media.printing.solids.kernel import Solid, solid_of
from boardgen.media.printing.solids.polyhedron import Polyhedron
from boardgen.theme.art.shapes import polygon

_ROOT, _CREST, _SLOPE = 0.3, 0.2, 1.1


def with_ridges(body: Polyhedron, ridges: Iterable[Ridge]) -> Solid:
    return solid_of(body).fuse(*map(_ridge, ridges))


def _ridge(ridge: Ridge) -> Solid:
    x, y, facing = ridge.wall
    (east, north), half = facing.step, ridge.length / 2
    root = _CREST + _SLOPE * (RIDGE + _ROOT)
    section = polygon((-_ROOT, -root), (RIDGE, -_CREST), (RIDGE, _CREST), (-_ROOT, root))
    start = Plane((x - north * half, y + east * half, ridge.height), (east, north, 0), (north, -east, 0))
    return prisms(section, start, ridge.length)[0]
