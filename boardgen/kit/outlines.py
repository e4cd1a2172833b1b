"""What will be printed of each picture that the maker has brought, and what it loses on the way."""

from collections.abc import Iterator
from dataclasses import dataclass

from boardgen.config.model import Layout
from boardgen.config.section import KeyPath
from boardgen.core.table import Kind, Table
from boardgen.core.theme import MESH_SUFFIXES, File
from boardgen.media.printing.plan.pieces import figure_size
from boardgen.media.printing.plan.sizes import FLOWER, Sizes
from boardgen.theme.art.artwork import Artwork, Drawing
from boardgen.theme.art.losses import Detail
from boardgen.theme.art.meeples import LIMB
from boardgen.theme.art.sizing import TOKEN_LIMB, detail
from boardgen.theme.words.nouns import nouns_of
from boardgen.theme.words.texts import sentence

# At the stock pitch, in mm.
_LOG, _SCENERY, _MARKER = 19.0, 15.0, 15.0
_GROUND = 16.0, 10.5


@dataclass(frozen=True)
class Outline:
    key: KeyPath
    """Of the player, role or space in the config."""
    name: str
    file: File
    printed: Drawing
    detail: Detail

    @property
    def size(self) -> str:
        left, bottom, right, top = self.printed.body.bounds
        return f"{right - left:.0f} × {top - bottom:.0f} mm"

    @property
    def warnings(self) -> list[str]:
        """A model is printed as it is, and has an outline only on paper."""
        losses = {"blurred": self.detail.blurred, "left_out": self.detail.left_out}
        return [
            sentence("pictures.j2", macro, None, self, *self.detail.place_of(shape))
            for macro, shape in losses.items()
            if not shape.is_empty and self.file.suffix not in MESH_SUFFIXES
        ]


def outlines(layout: Layout, table: Table) -> list[Outline]:
    """Only those that this game uses. It takes about a second for each photo, once."""
    if not table.theme.has_own_art:
        return []
    art, sizes = Artwork(table.theme), Sizes.of(layout.grid, layout.kit)
    return [*_figures(layout, table, art, sizes), *_others(table, art, sizes.scale)]


def detail_warnings(layout: Layout, table: Table) -> list[str]:
    """One for each picture, however many pieces show it."""
    by_file = {outline.file: outline for outline in reversed(outlines(layout, table))}
    return [warning for outline in reversed(by_file.values()) for warning in outline.warnings]


def _figures(layout: Layout, table: Table, art: Artwork, sizes: Sizes) -> Iterator[Outline]:
    theme, on_arrows = table.theme, any(piece.arrows for piece in table.stock)
    for piece in table.pieces(Kind.FROG, Kind.STORK):
        file = theme.pictures[piece.face] if piece.seat is None else theme.figures[piece.seat]
        if file.is_own:
            key: KeyPath = ("theme", piece.face)
            if piece.seat is not None and layout.players[piece.seat].art:
                key = ("players", piece.seat)
            name = nouns_of(theme)[piece.face] if piece.seat is None else table.seats[piece.seat].name
            width, height = figure_size(piece.kind, sizes, on_arrows=on_arrows)
            yield Outline(key, name, file, art.figure(piece, height, width), detail(file, width, height, LIMB))


def _others(table: Table, art: Artwork, scale: float) -> Iterator[Outline]:
    theme, used = table.theme, {"pond", *(piece.face for piece in table.stock)}
    boxes = {"flower": (FLOWER / scale,) * 2, "log": (_LOG,) * 2, "pond": (_SCENERY,) * 2}
    boxes |= dict.fromkeys(("shore", "rock", "bench"), _GROUND)
    pictures: list[tuple[KeyPath, str, str]] = [
        (("theme", role), nouns_of(theme)[role], role) for role in boxes if role in used
    ]
    pictures += [(("spaces", index), each.name, f"space:{each.name}") for index, each in enumerate(table.specials)]
    for key, name, role in pictures:
        if (file := theme.pictures.get(role)) and file.is_own:
            width, height = (round(length * scale, 1) for length in boxes.get(role, (_MARKER, _MARKER)))
            if role in (Kind.FLOWER, Kind.LOG):
                yield Outline(key, name, file, art.drawing(role, width), detail(file, width, height, TOKEN_LIMB))
            else:
                sunk = Drawing(art.picture(role, width, height))
                yield Outline(key, name, file, sunk, detail(file, width, height, None))
