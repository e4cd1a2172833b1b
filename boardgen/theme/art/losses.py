"""Where a picture that was made printable no longer shows what was drawn. Millimetres."""

from dataclasses import dataclass

from boardgen.theme.art.printable import FINEST
from boardgen.theme.art.shapes import Shape, extent, filleted, polygons, rounded, union
from boardgen.theme.art.tracing import Drawing

_NEAR = 0.75 * FINEST  # how far an edge moves when a hairline is widened
_NOTICED = 0.12  # the lost share of all the edges
_FILLED = 0.05  # of the face, that was gaps
_NOTICED_MARK = 0.8


@dataclass(frozen=True)
class Detail:
    drawn: Drawing
    blurred: Shape
    """Where lines or gaps were too fine, and ran together or vanished. Empty if it would hardly be noticed."""
    left_out: Shape
    """What lay apart from the rest."""

    def place_of(self, shape: Shape) -> tuple[int, int]:
        """The column and the row of its largest patch, each from 0 to 2, counted from the bottom left."""
        left, bottom, right, top = self.drawn.body.bounds
        middle = max(polygons(shape), key=lambda patch: patch.area).centroid
        column, row = (middle.x - left) / (right - left), (middle.y - bottom) / (top - bottom)
        return min(max(int(3 * column), 0), 2), min(max(int(3 * row), 0), 2)


def compared(drawn: Drawing, face: Shape, left_out: Shape) -> Detail:
    """An edge is lost if the printed face has none near it, and a gap if the face covers it."""
    edges = drawn.face.boundary
    lost = edges - face.boundary.buffer(_NEAR + 0.1, quad_segs=2)
    cut = face.convex_hull - face
    marks = [mark for mark in polygons(drawn.marks) if extent(mark) > _NOTICED_MARK]
    vanished = [mark for mark in marks if not cut.dwithin(mark, _NEAR / 2)]
    filled = rounded((filleted(drawn.face, FINEST) - drawn.face) & face, FINEST / 5)
    noticed = [lost] * (lost.length > _NOTICED * edges.length) + [filled] * (filled.area > _FILLED * face.area)
    return Detail(drawn, union(*noticed, *vanished).buffer(_NEAR, quad_segs=3), left_out)
