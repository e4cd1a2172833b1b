"""A theme's pictures as outlines in millimetres, with no stroke or gap under 0.8. Any role has one.

A face sets them among the signs of the rules. It is laid out at one size and scaled, but each picture is made
printable at the size that it ends up.
"""

import functools
import textwrap
from dataclasses import dataclass

from boardgen.core.table import Piece, Side, Special
from boardgen.core.theme import Theme
from boardgen.theme.art import icons, printable, shapes, sizing
from boardgen.theme.art.fonts import drawable
from boardgen.theme.art.icons import SQUARE, TILE
from boardgen.theme.art.lettering import text_outline, text_width
from boardgen.theme.art.shapes import NOTHING, Shape, box, disc, moved, ring, rounded, scaled, tidied, union
from boardgen.theme.art.tracing import Drawing as Drawing

FIGURE_HEIGHT, FIGURE_WIDTH = 28.0, 21.0
"""At the stock pitch."""
_SMALLEST_LETTERS = 0.21  # of a side, which is 3 mm on a die
_LEADING = 1.5
_STEM = 4.2  # of a tile's arrows, which leaves room for a lily pad's slit


@dataclass(frozen=True)
class Artwork:
    theme: Theme

    def picture(self, role: str, size: float, height: float | None = None) -> Shape:
        """To be sunk into a face: centred, and within a square of `size`, or `size` wide and `height` high."""
        return sizing.sunk(self.theme.picture(role), size, height or size)

    def drawing(self, role: str, size: float) -> Drawing:
        """To be extruded: centred, in one piece, and within a square of `size`."""
        if role != "spinner":
            return sizing.solid(self.theme.picture(role), size)
        if role not in self.theme.pictures:
            return Drawing(disc(0, 0, size / 2))
        return Drawing(union(disc(0, 0, size * 0.45), sizing.solid(self.theme.pictures[role], size).body))

    def original(self, role: str) -> Drawing:
        """With all its detail, for paper: centred, and within the unit square."""
        return sizing.traced(self.theme.picture(role))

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

    @functools.lru_cache(maxsize=256)  # noqa: B019
    def tile_outline(self, piece: Piece, size: float = TILE) -> Shape:
        """Facing north. A tile of the trail takes the theme's shape, as far as its signs and its pocket allow."""
        blank = icons.tile_blank(size, notched=icons.has_entry(piece))
        if "tile" not in self.theme.pictures or piece.special or piece.pips or piece.role in self.theme.pictures:
            return blank
        drawn = self.original("tile").body
        drawn = moved(drawn, 0, 0.5 - drawn.bounds[3])  # its south edge may be bitten off, where a figure enters
        shape = scaled(drawn if icons.has_entry(piece) else union(drawn, shapes.turned(drawn, 180)), size)
        # Three flats bear on the pocket's walls, so that it cannot turn.
        flats = scaled(union(box(-11, -2.4, 11, 2.4), box(-2.4, 0, 2.4, 11), disc(0, 0, 5)), size / TILE)
        walls = self.tile_face(piece, size).buffer(printable.FINEST + 0.15, quad_segs=3)
        whole = shapes.filleted(union(shape, flats, walls), printable.FINEST * 0.55) & blank
        largest = max(shapes.polygons(rounded(whole, 0.5)), key=lambda part: part.area)
        return tidied(shapes.filled(largest), 0.04)

    @functools.lru_cache(maxsize=256)  # noqa: B019
    def tile_face(self, piece: Piece, size: float = TILE) -> Shape:
        """What is sunk into it, by what it has: an effect, exits, an owner or points."""
        unit = size / TILE
        if piece.special:
            return self._marker(piece, piece.special, unit)

        def emblem(width: float) -> Shape:
            return NOTHING if piece.seat is None else self.emblem(piece.seat, width * unit)

        def ground(width: float, height: float, y: float) -> Shape:
            return moved(self.picture(piece.role, width * unit, height * unit), 0, y * unit)

        if icons.has_entry(piece):
            sign, picture = union(icons.trail(piece.arrows, _STEM), icons.corner_marks(piece.face)), NOTHING
        elif piece.arrows and piece.seat is None:
            sign, picture = union(icons.arrowheads(piece.arrows), ring(3.4, 5.0), disc(0, 0, 1.9)), NOTHING
        elif piece.arrows:
            sign, picture = icons.arrowheads(piece.arrows), emblem(9.8)
        elif piece.role not in self.theme.pictures and not piece.pips:
            sign, picture = ring(8.0, 9.4), emblem(10)
        elif piece.seat is None:
            sign, picture = moved(icons.points(piece.pips), 0, 5.8), ground(16, 10.5, -3.2)
        else:
            sign = moved(icons.points(piece.pips), 0, 6.9)
            picture = union(moved(emblem(6.2), 0, 0.5 * unit), ground(11.5, 6, -6.7))
        return union(scaled(tidied(sign), unit), picture)

    def disc_face(self, piece: Piece, size: float) -> Shape:
        """A seat's usual piece shows its emblem, and any other kind its picture, in a ring of its seat's arcs."""
        theme = self.theme
        if piece.seat is not None and (piece.role == theme.figure_role or piece.role not in theme.pictures):
            return self.emblem(piece.seat, round(0.62 * size, 1))
        gaps = shapes.around(box(-1, 0, 1, size), piece.seat + 1) if piece.seat else NOTHING
        rim = rounded(ring(0.44 * size - 1, 0.44 * size) - gaps, 0.3)
        return union(tidied(rim), self.picture(piece.role, round(0.46 * size, 1)))

    @functools.lru_cache(maxsize=256)  # noqa: B019
    def side_parts(self, side: Side, size: float) -> tuple[Shape, Shape]:
        """A side's sign and its token, apart, so that a picture can colour them."""
        unit = size / SQUARE
        if side.arrows and side.token:
            sign = moved(scaled(icons.trail(side.arrows), 0.85), 0, 1.6)
            token = self.picture(side.token, 7.4 * unit)
            return scaled(tidied(sign), unit), moved(token, 6.2 * unit, -6.2 * unit)
        if side.arrows:
            return scaled(tidied(icons.trail(side.arrows)), unit), NOTHING
        if side.icon == "leapfrog":
            jumped = self.picture("head", 13 * unit, 14 * unit)
            return union(icons.jump(size), moved(jumped, -2 * unit, -10 * unit - jumped.bounds[1])), NOTHING
        if side.icon == "number":
            has_pips = 1 <= side.pips <= 6
            return (icons.pips(side.pips, size) if has_pips else _lettered(str(side.pips), size, 0.7 * size)), NOTHING
        roles = (side.icon, f"token:{side.label}", f"piece:{side.label}")
        role = next((role for role in roles if role in self.theme.pictures), None)
        return (self.picture(role, size) if role else _word(side.label, size)), NOTHING

    def side_icon(self, side: Side, size: float) -> Shape:
        """What a spinner's sector or a die's face shows."""
        return union(*self.side_parts(side, size))

    def _marker(self, piece: Piece, special: Special, unit: float) -> Shape:
        """Its signs or its own picture, above its amount. With several amounts, each has a row, beside its sign."""
        amounts = {
            "to": str(piece.leads_to or ""),
            "forward" if special.forward > 0 else "back": str(abs(special.forward) or ""),
            "flower": _signed(special.points),
            "clock": _signed(special.clock),
        }
        amounts = {sign: amount for sign, amount in amounts.items() if amount}
        bare = [sign for sign in (special.turn, "safe" * special.safe, "draw" * special.draw) if sign]
        own = self.theme.pictures.get(f"space:{special.name}")
        if len(amounts) > 1 and not own:
            height = min(6.4, 18 / (len(amounts) + bool(bare)) - 1.1) * unit
            rows = [_row([self._sign(sign, height) for sign in bare], unit)] if bare else []
            for sign, amount in amounts.items():
                beside = [] if sign == "to" else [self._sign(sign, height)]  # so small a swirl would be a blot
                rows.append(_row([*beside, _lettered(amount, (9 if beside else 14) * unit, 0.8 * height)], unit))
            return _column(rows, height + 1.1 * unit)

        signs, caption = [*bare, *amounts], next(iter(amounts.values()), "")
        size = (10.4 if caption else 15) * unit
        if own:
            picture = sizing.sunk(own, size, size)
        elif signs:
            size = min(size, (17 / len(signs) - 1.3) * unit)
            picture = _row([self._sign(sign, size) for sign in signs], unit)
        else:
            picture = _lettered("?", size, 0.8 * size)
        if not caption:
            return picture
        return union(moved(picture, 0, 3.9 * unit), moved(_lettered(caption, 16 * unit, 5.6 * unit), 0, -5.6 * unit))

    def _sign(self, name: str, size: float) -> Shape:
        return self.picture(name, size) if name in ("flower", "clock") else icons.effect(name, size)


def _signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−") if amount else ""


def _row(shapes: list[Shape], unit: float) -> Shape:
    row = shapes[0]
    for shape in shapes[1:]:
        row = union(row, moved(shape, row.bounds[2] + 1.3 * unit - shape.bounds[0], 0))
    return moved(row, -(row.bounds[0] + row.bounds[2]) / 2, 0)


def _column(rows: list[Shape], spacing: float) -> Shape:
    return union(*(moved(row, 0, ((len(rows) - 1) / 2 - index) * spacing) for index, row in enumerate(rows)))


def _lettered(text: str, width: float, height: float) -> Shape:
    height = min(height, width / max(text_width(text, 1), 1e-9))
    return printable.thickened(text_outline(text, height), printable.FINEST)


def _word(word: str, size: float) -> Shape:
    """In capitals, on as few lines as keep it large enough to read, and on three at most."""
    word = drawable(word.upper()) or "?"
    for most_lines in (1, 2, 3):
        letters = -(-len(word) // most_lines)
        lines = textwrap.wrap(word, min(letters, 5))[:3]
        widest = max(text_width(line, 1) for line in lines)
        height = min(size / max(widest, 1.5), size / (_LEADING * len(lines) - 0.5))
        if height >= _SMALLEST_LETTERS * size and len(lines) <= most_lines:
            break
    return _column([_lettered(line, size, height) for line in lines], _LEADING * height)
