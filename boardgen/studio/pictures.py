"""A table as the page draws it: its spaces, and a picture of each piece."""

import hashlib
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any

from boardgen.core.board import Cell, Direction, Terrain
from boardgen.core.table import Kind, Piece, Placement, Side, Table
from boardgen.media.render.figure import Figure
from boardgen.media.render.pictures import Pictures
from boardgen.media.render.to_svg import svg
from boardgen.theme.words.nouns import ROLES, nouns_of

# A piece shrinks, so that what it stands on shows.
_ON_A_TILE = 0.82
_ON_ARROWS = 0.64
_MOST_KEPT = 512
_HEADINGS = ("north", "east", "south", "west")
_drawn: dict[Hashable, tuple[str, str]] = {}


class Album:
    """Collects the SVG pictures of one answer, each once, under short names."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.pictures: dict[str, str] = {}
        self._artist = Pictures(table)
        self._look = (table.theme, tuple(table.palette.items()))
        self._nouns = nouns_of(table.theme)

    def piece(self, piece: Piece, facing: Direction = Direction.NORTH, flipped: bool = False, scale: float = 1) -> str:
        return self._add(
            (piece, facing, flipped, scale),
            lambda: Figure((self._artist.on_board(piece, facing, flipped).at(scale=scale),)),
        )

    def side(self, side: Side) -> str:
        return self._add(side, lambda: self._artist.side(side))

    def board(self, moved_by: Mapping[Piece, str] | None = None) -> dict[str, Any]:
        """`moved_by` names the tool of each piece that can be dragged."""
        board = self.table.board
        on_the_map = (
            each
            for each in self.table.placements
            if 0 <= each.cell.column < board.columns and 0 <= each.cell.row < board.rows
        )
        return {
            "columns": board.columns,
            "rows": board.rows,
            "water": self.table.palette["pond"].hex,
            "terrains": {name: self._noun(name) for name in (terrain.name.lower() for terrain in Terrain)},
            "spaces": {str(cell): terrain.name.lower() for cell, terrain in board.spaces.items()},
            "pieces": [
                {
                    "cell": str(each.cell),
                    "picture": self.piece(each.piece, each.facing, each.flipped, scale),
                    "label": self._label(each),
                    "figure": each.piece.kind in (Kind.FROG, Kind.STORK),
                    "tool": moved_by.get(each.piece) if moved_by else None,
                }
                for each, scale in _stacked(on_the_map)
            ],
        }

    def _add(self, design: Hashable, draw: Callable[[], Figure]) -> str:
        key = (design, self._look)
        if not (found := _drawn.get(key)):
            if len(_drawn) >= _MOST_KEPT:
                _drawn.clear()
            text = svg(draw())
            found = _drawn[key] = hashlib.sha256(text.encode()).hexdigest()[:10], text
        name, text = found
        self.pictures[name] = text
        return name

    def _label(self, placement: Placement) -> str:
        piece = placement.piece
        if piece.kind is Kind.TRAIL:
            exits = " and ".join(_HEADINGS[arrow.turned(placement.facing)] for arrow in piece.arrows)
            return f"{piece.face} tile pointing {exits}"
        if piece.special:
            return f"{piece.special.name}, leading to {piece.leads_to}" if piece.leads_to else piece.special.name
        face = self._noun(piece.face)
        if piece.seat is not None:
            return f"{self.table.seats[piece.seat].name}'s {face}"
        return f"{face} turned over" if placement.flipped else face

    def _noun(self, face: str) -> str:
        return self._nouns[face] if face in ROLES else face.capitalize()


def chance_piece(table: Table) -> Piece:
    return next(piece for piece in table.stock if piece.sides)


def _stacked(placements: Iterable[Placement]) -> Iterable[tuple[Placement, float]]:
    scales: dict[Cell, float] = {}
    for each in placements:
        yield each, scales.get(each.cell, 1)
        scales[each.cell] = _ON_ARROWS if each.piece.arrows else _ON_A_TILE
