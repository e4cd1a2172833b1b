"""What job each piece does, in words that stay the same from kit to kit. Colour is no part of it."""

import hashlib
from collections.abc import Iterable

from boardgen.core.table import CUBE_FACES, Form, Piece, Table, Tray
from boardgen.core.theme import STOCK_THEME, File, Theme
from boardgen.media.printing.part import Job

_DIGEST = 10  # characters
_SHOWS = {"log": ("flower", "log"), "leapfrog": ("frog",), "trail": (), "start": (), "home": (), "frog": ()}
"""The pictures on a role's piece, where they are not just its own."""
FILLS_A_POCKET = (Form.TILE, Form.MARKER, Form.BLOCK)


def of_piece(piece: Piece, theme: Theme, tile: float, height: float) -> Job:
    """`tile` is the width of the tiles that it was sized with."""
    fit = {} if piece.sides or piece.form is Form.TOKEN else {"width": tile}
    if piece.form in (*FILLS_A_POCKET, Form.TOKEN, Form.DISC):
        fit["height"] = height
    return Job(_face(piece, theme), fit)


def of_tray(tray: Tray, table: Table) -> Job:
    if tray.seat is None:
        return Job(" ".join([f"tray for {tray.holds}", *own_art([table.theme.pictures.get(tray.holds)])]))
    emblem = own_art([table.theme.emblems[tray.seat]])
    return Job(f"tray-{tray.seat + 1} " + unnamed(" ".join([table.seats[tray.seat].name, *emblem])))


def unnamed(words: str) -> str:
    """To stand for a player's name, since later kits pass a job on."""
    return hashlib.sha256(words.encode()).hexdigest()[:_DIGEST]


def of_supply(table: Table, tile: float, room: float) -> Job:
    """A supply tray serves any game with the same kinds of piece, unless it is far too small."""
    roles = {piece.role for piece in table.stock if not (piece.special or piece.sides)}
    return Job(" ".join(["supply for", *sorted(roles)]), {"width": tile, "room": round(room)})


def own_art(pictures: Iterable[File | None]) -> list[str]:
    """The default theme's pictures go unnamed, so that they can be redrawn without making old pieces useless."""
    return [file.identity for file in pictures if file and file.source != STOCK_THEME]


def _face(piece: Piece, theme: Theme) -> str:
    words = [*_words(piece, theme), *own_art(_pictures(piece, theme))]
    if piece.back:
        words += ["backed by", _face(piece.back, theme)]
    return " ".join(words)


def _words(piece: Piece, theme: Theme) -> list[str]:
    if special := piece.special:
        effects = {"turn": special.turn, "flowers": special.points, "safe": special.safe, "to": piece.leads_to}
        effects |= {"forward": special.forward, "clock": special.clock, "draw": special.draw}
        return ["marker", *(f"{name}={value}" for name, value in effects.items() if value), *["twin"] * special.twin]
    labels = [side.label for side in piece.sides]
    if piece.is_cube:
        return ["die", *sorted(labels * (CUBE_FACES // len(labels)))]
    if labels:
        return ["spinner", *labels]
    if piece.form is Form.TILE and piece.role not in _SHOWS:
        return [piece.name, f"points={piece.pips}"]
    if ":" in piece.role:
        # Each game has its own word for it, and another game's will do if it looks the same.
        form = piece.form if piece.seat is None else f"{piece.form}-{piece.seat + 1}"
        file = theme.picture(piece.role, piece.seat)
        return [form, *[file.name] * (file.source == STOCK_THEME)]
    return [piece.name]


def _pictures(piece: Piece, theme: Theme) -> list[File | None]:
    if piece.special:
        return [theme.pictures.get(f"space:{piece.special.name}")]
    roles: set[str] = set()
    for role in [side.icon for side in piece.sides] or [piece.role]:
        roles.update(_SHOWS.get(role, [role]))
    roles.update(side.token for side in piece.sides if side.token)
    pictures = [theme.pictures.get(role) for role in sorted(roles)]
    if piece.seat is not None:
        pictures.append(theme.emblems[piece.seat])
        if piece.role == theme.figure_role:
            pictures.append(theme.figures[piece.seat])
    return pictures
