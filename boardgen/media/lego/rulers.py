"""A coloured marker beside each column and row. The rules sheet prints its letters and numbers on the same colours."""

from collections.abc import Iterator

from boardgen.media.lego.paving import Plot
from boardgen.media.lego.site import Site


def ruler_plots(site: Site, gap: int) -> Iterator[tuple[int, Plot]]:
    """Each column's number and plot on the south side, then each row's on the west, `gap` studs from the spaces."""
    pond, inset = site.pond, (site.pitch - 2) // 2
    for column in range(site.board.columns):
        yield column, Plot(pond.x + column * site.pitch + inset, pond.y - 1 - gap, 2, 1)
    for row in range(site.board.rows):
        yield row, Plot(pond.x - 1 - gap, pond.y + row * site.pitch + inset, 1, 2)
