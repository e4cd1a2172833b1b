"""What will be printed of each picture that the maker has chosen."""

import functools
import hashlib
from collections.abc import Iterator
from typing import Any

from boardgen.config.keys import key_name
from boardgen.config.model import Layout
from boardgen.config.section import KeyPath
from boardgen.core.table import Kind, Piece, Table
from boardgen.core.theme import File
from boardgen.media.render.figure import INK, WHITE, Figure, Paint
from boardgen.media.render.to_svg import svg
from boardgen.theme.art.artwork import Artwork, Drawing

_SIZE = 18.0  # about that of a picture on a tile, in mm


def outlines(layout: Layout, table: Table, pictures: dict[str, str]) -> dict[str, Any]:
    """By the key of the player, role or space. Their SVG is added to `pictures`."""
    found = {}
    for path, file, drawing in _chosen(layout, table):
        text = _svg(drawing)
        pictures[name := hashlib.sha256(text.encode()).hexdigest()[:10]] = text
        left, bottom, right, top = drawing.body.bounds
        caption = f"The outline of {file.name}, {right - left:.0f} × {top - bottom:.0f} mm. What is white is engraved."
        found[key_name(path)] = {"picture": name, "caption": caption, "warnings": []}
    return found


def _chosen(layout: Layout, table: Table) -> Iterator[tuple[KeyPath, File, Drawing]]:
    art, theme = Artwork(table.theme), table.theme
    for seat, player in enumerate(layout.players):
        if player.art:
            yield ("players", seat), theme.figures[seat], art.figure(Piece(Kind.FROG, "frog", player.colour, seat))
    for name, role in layout.theme.roles.items():
        if role.art or role.icon:
            stands = name in (Kind.FROG, Kind.STORK)
            drawing = art.figure(Piece(Kind(name), name, table.seats[0].colour)) if stands else art.drawing(name, _SIZE)
            yield ("theme", name), theme.pictures[name], drawing
    for index, special in enumerate(table.specials):
        if shape := art.marker(special, _SIZE):
            yield ("spaces", index), theme.pictures[f"space:{special.name}"], Drawing(shape)


@functools.lru_cache(maxsize=32)
def _svg(drawing: Drawing) -> str:
    fitted = drawing.fitted(0.88, 0.88)
    return svg(Figure((Paint(fitted.body, INK), Paint(fitted.marks, WHITE))))
