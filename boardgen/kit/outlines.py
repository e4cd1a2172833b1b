"""What will be printed of each picture that the maker has brought, and what it loses on the way."""

from collections.abc import Iterator
from dataclasses import dataclass

from boardgen.config.model import Layout
from boardgen.config.section import KeyPath
from boardgen.core.table import Form, Table
from boardgen.core.theme import MESH_SUFFIXES, File
from boardgen.media.printing.plan.pieces import largest_figure
from boardgen.media.printing.plan.sizes import TOKEN, Sizes
from boardgen.theme.art.artwork import Artwork, Drawing
from boardgen.theme.art.meeples import LIMB
from boardgen.theme.art.sizing import TOKEN_LIMB, Detail, detail, sunk
from boardgen.theme.words.nouns import ROLES, nouns_of
from boardgen.theme.words.texts import sentence

# At the stock pitch, in mm.
_BLOCK = 19.0
_SCENERY = _MARKER = 15.0, 15.0
_GROUND, _ON_A_DISC = (16.0, 10.5), (9.6, 9.6)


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
    art, sizes = Artwork(table.theme), Sizes.of(layout.grid, layout.kit)
    return [*_figures(layout, table, art, sizes), *_others(layout, table, art, sizes.scale)]


def detail_warnings(layout: Layout, table: Table) -> list[str]:
    """One for each picture, however many pieces show it."""
    by_file = {outline.file: outline for outline in reversed(outlines(layout, table))}
    return [warning for outline in reversed(by_file.values()) for warning in outline.warnings]


def _figures(layout: Layout, table: Table, art: Artwork, sizes: Sizes) -> Iterator[Outline]:
    for piece in table.pieces(Form.FIGURE, Form.DISC):
        file = table.theme.picture(piece.role, piece.seat)
        if not file.is_own:
            continue
        key, name = _place_of(piece.role, layout, table)
        if piece.seat is not None and file == table.theme.figures[piece.seat]:
            name = table.seats[piece.seat].name
            key = ("players", piece.seat) if layout.players[piece.seat].art else key
        if piece.form is Form.DISC:
            yield _sunk(key, name, file, _ON_A_DISC, sizes.scale)
        else:
            width, height = largest_figure(piece, table, sizes)
            yield Outline(key, name, file, art.figure(piece, height, width), detail(file, width, height, LIMB))


def _others(layout: Layout, table: Table, art: Artwork, scale: float) -> Iterator[Outline]:
    forms = {piece.role: piece.form for piece in table.pieces(Form.TOKEN, Form.BLOCK, Form.TILE)}
    for role in (*forms, "clock" if table.clock else "pond"):
        file = table.theme.pictures.get(role)
        if not (file and file.is_own):
            continue
        key, name = _place_of(role, layout, table)
        if size := {Form.TOKEN: TOKEN, Form.BLOCK: round(_BLOCK * scale, 1)}.get(forms.get(role, Form.TILE)):
            yield Outline(key, name, file, art.drawing(role, size), detail(file, size, size, TOKEN_LIMB))
        else:
            yield _sunk(key, name, file, _GROUND if role in forms else _SCENERY, scale)
    for index, space in enumerate(layout.spaces):
        if space.art and (file := table.theme.picture(f"space:{space.name}")).is_own:
            yield _sunk(("spaces", index), space.name, file, _MARKER, scale)


def _sunk(key: KeyPath, name: str, file: File, room: tuple[float, float], scale: float) -> Outline:
    width, height = (round(length * scale, 1) for length in room)
    return Outline(key, name, file, Drawing(sunk(file, width, height)), detail(file, width, height, None))


def _place_of(role: str, layout: Layout, table: Table) -> tuple[KeyPath, str]:
    """Its key in the config, and its name."""
    if named := layout.named_roles().get(role):
        return named.key[:-1], named.noun
    return ("theme", role), nouns_of(table.theme)[role] if role in ROLES else role
