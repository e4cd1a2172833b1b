"""A table as the page draws it: its spaces, its tracks, and a picture of each piece."""

import functools
import hashlib
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any

from boardgen.config.model import Layout
from boardgen.core.board import Cell, Direction
from boardgen.core.table import Form, Piece, Placement, Side, Table
from boardgen.games.editing import Editor, Tool
from boardgen.media.printing.spools import with_spools
from boardgen.media.render.figure import INK, WHITE, Figure, Paint
from boardgen.media.render.pictures import Pictures
from boardgen.media.render.to_svg import svg
from boardgen.theme.art.artwork import Drawing
from boardgen.theme.words.nouns import ROLES, nouns_of

# A piece shrinks, so that what it stands on shows.
_ON_A_TILE = 0.82
_ON_ARROWS = 0.64
_TOKEN = 0.72
_MOST_KEPT = 512
MOVING_FORMS = (Form.FIGURE, Form.DISC)
_with_spools = functools.lru_cache(maxsize=8)(with_spools)
_drawn: dict[Hashable, tuple[str, str]] = {}


class Album:
    """Collects the SVG pictures of one answer, each once, under short names."""

    def __init__(self, table: Table, editor: Editor) -> None:
        self.table = table
        self.pictures: dict[str, str] = {}
        self.nouns = nouns_of(table.theme)
        self._terrains = editor.terrains
        self._artist = Pictures(table)
        self._look = (table.theme, tuple(table.palette.items()))

    def piece(self, piece: Piece, facing: Direction = Direction.NORTH, flipped: bool = False, scale: float = 1) -> str:
        return self._add(
            (piece, facing, flipped, scale),
            lambda: Figure((self._artist.on_board(piece, facing, flipped).at(scale=scale),)),
        )

    def side(self, side: Side) -> str:
        return self._add(side, lambda: self._artist.side(side))

    def outline(self, drawing: Drawing) -> str:
        def draw() -> Figure:
            fitted = drawing.fitted(0.88, 0.88)
            return Figure((Paint(fitted.body, INK), Paint(fitted.marks, WHITE)))

        return self._add(drawing, draw)

    def board(self, tools: Sequence[Tool] = ()) -> dict[str, Any]:
        """A piece that one of these tools holds can be dragged."""
        table, board = self.table, self.table.board
        pieces = [
            {
                "cell": str(placement.cell),
                "picture": self.piece(placement.piece, placement.facing, placement.flipped, scale),
                "label": self._label(placement),
                "form": placement.piece.form,
                "tool": next((tool.id for tool in tools if holds(tool, placement)), None),
            }
            for placement, scale in _stacked(_on_the_map(table))
        ]
        clock = table.clock and {
            "name": table.clock.name,
            "ticks": table.clock.ticks,
            "ticked": table.clock.ticked,
            "picture": self.side(Side("clock", "clock")),
        }
        return {
            "columns": board.columns,
            "rows": board.rows,
            "water": table.palette["pond"].hex,
            "terrains": {terrain.name.lower(): self.nouns.fill(noun) for terrain, noun in self._terrains.items()},
            "spaces": {str(cell): terrain.name.lower() for cell, terrain in board.spaces.items()},
            "pieces": pieces,
            "tracks": [self._owned(track.cells, track.seats) for track in table.tracks],
            "goals": [self._owned(sorted(goal.cells), goal.seats) for goal in table.goals],
            "links": [(str(placed.cell), str(end)) for placed in _on_the_map(table) if (end := placed.piece.leads_to)],
            "clock": clock,
        }

    def portrait(self, seat: int) -> str:
        """A seat's first piece, which may be the back of another's."""
        sides = (side for piece in self.table.pieces(*MOVING_FORMS) for side in (piece, piece.back) if side)
        piece = next((side for side in sides if side.seat == seat), None)
        return self.piece(piece) if piece else self._add(self.table.seats[seat], lambda: self._artist.emblem(seat))

    def _owned(self, cells: Iterable[Cell], seats: Sequence[int]) -> dict[str, Any]:
        shared = bool(self.table.tracks) and len(seats) == len(self.table.seats)  # Then it needs no badge.
        return {
            "cells": [str(cell) for cell in cells],
            "owners": [self.table.seats[seat].name for seat in seats],
            "badges": [] if shared else [self.portrait(seat) for seat in seats],
            "colour": None if shared else self.table.seats[seats[0]].colour.hex,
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
        piece = uppermost(placement)
        if piece.special:
            return f"{piece.special.name}, leading to {piece.leads_to}" if piece.leads_to else piece.special.name
        noun = self.nouns[piece.role] if piece.role in ROLES else piece.role.partition(":")[2] or piece.role.title()
        if piece.seat is not None:
            return f"{self.table.seats[piece.seat].name}'s {noun}"
        if piece.arrows:
            exits = " and ".join(arrow.turned(placement.facing).name.lower() for arrow in piece.arrows)
            return f"{piece.face} tile pointing {exits}"
        return f"{noun} turned over" if placement.flipped else noun


def as_printed(layout: Layout) -> Layout:
    """In the colours of its spools, with the names that the players then have."""
    return _with_spools(layout) if layout.printer.spools else layout


def uppermost(placement: Placement) -> Piece:
    return (placement.flipped and placement.piece.back) or placement.piece


def holds(tool: Tool, placement: Placement) -> bool:
    piece = uppermost(placement)
    return (piece.role, piece.seat) == (tool.role, tool.seat) and placement.cell in tool.cells


def thumbnail(table: Table) -> dict[str, Any]:
    """Enough to know a board by, and small enough for a browser to keep."""
    return {
        "lines": table.board.lines,
        "water": table.palette["pond"].hex,
        "tracks": [track.cells for track in table.tracks],
        "pieces": [
            (*placement.cell, uppermost(placement).colour.hex, placement.piece.form) for placement in _on_the_map(table)
        ],
    }


def _on_the_map(table: Table) -> Iterator[Placement]:
    for placement in table.placements:
        if 0 <= placement.cell.column < table.board.columns and 0 <= placement.cell.row < table.board.rows:
            yield placement


def _stacked(placements: Iterable[Placement]) -> Iterator[tuple[Placement, float]]:
    scales: dict[Cell, float] = {}
    for placement in placements:
        yield placement, _TOKEN if placement.piece.form is Form.TOKEN else scales.get(placement.cell, 1)
        if placement.piece.form not in (*MOVING_FORMS, Form.TOKEN):
            scales[placement.cell] = _ON_ARROWS if placement.piece.arrows else _ON_A_TILE
