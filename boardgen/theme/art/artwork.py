"""A theme's pictures as outlines in millimetres, with no stroke or gap under 0.8. Any role has one."""

from dataclasses import dataclass

from boardgen.core.table import Piece, Side
from boardgen.core.theme import Theme
from boardgen.theme.art import faces, sizing
from boardgen.theme.art.icons import TILE
from boardgen.theme.art.shapes import Shape, disc, union
from boardgen.theme.art.tracing import Drawing as Drawing

FIGURE_HEIGHT, FIGURE_WIDTH = 28.0, 21.0
"""At the stock pitch."""


@dataclass(frozen=True)
class Artwork:
    theme: Theme

    def picture(self, role: str, size: float, height: float | None = None, *, seat: int | None = None) -> Shape:
        """To be sunk into a face: centred, and within a square of `size`, or `size` wide and `height` high."""
        return sizing.sunk(self.theme.picture(role, seat), size, height or size)

    def drawing(self, role: str, size: float, *, seat: int | None = None) -> Drawing:
        """To be extruded: centred, in one piece, and within a square of `size`."""
        if role != "spinner":
            return sizing.solid(self.theme.picture(role, seat), size)
        if role not in self.theme.pictures:
            return Drawing(disc(0, 0, size / 2))
        return Drawing(union(disc(0, 0, size * 0.45), sizing.solid(self.theme.pictures[role], size).body))

    def original(self, role: str, seat: int | None = None) -> Drawing:
        """With all its detail, for paper: centred, and within the unit square."""
        return sizing.traced(self.theme.picture(role, seat))

    def figure(self, piece: Piece, height: float = FIGURE_HEIGHT, width: float = FIGURE_WIDTH) -> Drawing:
        """In one piece, centred on x = 0, and standing on y = 0. Seats that share a picture wear their emblems."""
        theme, seat = self.theme, piece.seat
        headgear = theme.emblems[seat] if seat is not None and theme.is_shared(piece.role, seat) else None
        return sizing.standing(theme.picture(piece.role, seat), headgear, height, width)

    def scenery(self, role: str, height: float, width: float) -> Drawing:
        """`scenery-tall` or `scenery-low`, standing as a figure does, with solid ground under its middle."""
        return sizing.scenery(self.theme.picture(role), height, width)

    def emblem(self, seat: int, size: float) -> Shape:
        return sizing.sunk(self.theme.emblems[seat], size, size)

    def disc_face(self, piece: Piece, size: float) -> Shape:
        """What is sunk into a disc of this diameter."""
        return faces.disc_face(self.theme, piece, size)

    def tile_outline(self, piece: Piece, size: float = TILE) -> Shape:
        """Of a tile or marker of this width, facing north. It lies within `icons.tile_blank`."""
        return faces.tile_outline(self.theme, piece, size)

    def tile_face(self, piece: Piece, size: float = TILE) -> Shape:
        """What is sunk into it."""
        return faces.tile_face(self.theme, piece, size)

    def side_parts(self, side: Side, size: float) -> tuple[Shape, Shape]:
        """A side's sign and its token, apart, so that a picture can colour them."""
        return faces.side_parts(self.theme, side, size)

    def side_icon(self, side: Side, size: float) -> Shape:
        """What a spinner's sector or a die's face shows."""
        return union(*self.side_parts(side, size))
