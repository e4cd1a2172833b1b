"""What job each piece does, in words that stay the same from kit to kit. Colour is no part of it."""

from collections.abc import Iterable

from boardgen.core.table import TILE_KINDS, Kind, Piece, Table, Tray
from boardgen.core.theme import STOCK_THEME, File, Theme
from boardgen.media.printing.part import Purpose

_DIGEST = 10  # characters


def of_piece(piece: Piece, theme: Theme, tile: float, height: float) -> Purpose:
    """`tile` is the width of the tiles that it was sized with."""
    words = [piece.name]
    if special := piece.special:
        effects = {"turn": special.turn, "flowers": special.points, "safe": special.safe, "to": piece.leads_to}
        words = ["marker", *(f"{name}={value}" for name, value in effects.items() if value), *["twin"] * special.twin]
    elif piece.kind is Kind.GROUND:
        words.append(f"points={piece.pips}")
    elif piece.sides:
        labels = [side.label for side in piece.sides]
        words = ["die", *sorted(labels * (6 // len(labels)))] if piece.is_cube else ["spinner", *labels]
    fit = {} if piece.sides or piece.kind is Kind.FLOWER else {"width": tile}
    if piece.kind in (*TILE_KINDS, Kind.FLOWER, Kind.LOG):
        fit["height"] = height
    return Purpose(" ".join([*words, *_own_art(_pictures(piece, theme))]), fit)


def of_tray(tray: Tray, table: Table) -> Purpose:
    if tray.seat is None:
        return Purpose(" ".join([f"tray for {tray.holds}", *_own_art([table.theme.pictures.get(tray.holds)])]))
    emblem = _own_art([table.theme.emblems[tray.seat]])
    return Purpose(" ".join([f"tray-{tray.seat + 1}", table.seats[tray.seat].name, *emblem]))


def of_holder(name: str, table: Table, tile: float, room: float) -> Purpose:
    """A supply tray, box or lid serves any game with the same kinds of piece, unless it is far too small."""
    kinds = sorted({piece.kind.value for piece in table.stock} - {Kind.MARKER, Kind.SPINNER, Kind.DIE})
    return Purpose(" ".join([name, "for", *kinds]), {"width": tile, "room": round(room)})


def _pictures(piece: Piece, theme: Theme) -> list[File | None]:
    roles = {
        Kind.LOG: ["log", "flower"],
        Kind.MARKER: [f"space:{piece.special.name}" if piece.special else ""],
        Kind.GROUND: [piece.face],
    }.get(piece.kind, [piece.kind.value] if piece.kind in (Kind.FLOWER, Kind.STORK) else [])
    for side in piece.sides:
        roles += (
            ["flower"] * bool(side.token) + ["frog"] * (side.icon == "leapfrog") + ["stork"] * (side.icon == "stork")
        )
    pictures = [theme.pictures.get(role) for role in sorted(set(roles))]
    if piece.seat is not None:
        pictures += [theme.emblems[piece.seat], *[theme.figures[piece.seat]] * (piece.kind is Kind.FROG)]
    return pictures


def _own_art(pictures: Iterable[File | None]) -> list[str]:
    """The default theme's pictures go unnamed, so that they can be redrawn without making old pieces useless."""
    return [each.digest[:_DIGEST] for each in pictures if each and each.source != STOCK_THEME]
