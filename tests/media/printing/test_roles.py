"""Printing knows forms, so it makes a table of roles that it has never seen."""

from dataclasses import replace

import pytest

from boardgen.core.board import Cell
from boardgen.core.colours import Colour
from boardgen.core.table import Form, Piece, Placement, Side, Tray
from boardgen.games import game_of
from boardgen.media.printing.writer import write_print
from tests.support import layout

pytestmark = pytest.mark.cad


def test_a_table_of_new_roles_gives_a_part_of_each_form(tmp_path):
    chosen = layout("game: hoppy-trails\nboard: {size: 3x2}\nplayers: [{start: A1, home: A2}, {start: C2, home: C1}]")
    table = game_of(chosen).table(chosen)
    grey, (first, second) = Colour.parse("Grey"), (seat.colour for seat in table.seats)
    standing = [
        Piece(Form.FIGURE, "wizard", first, 0),
        Piece(Form.FIGURE, "troll", grey),
        Piece(Form.DISC, "rune", first, 0, back=Piece(Form.DISC, "rune", second, 1)),
        Piece(Form.TILE, "lava", Colour.parse("Orange"), pips=2),
        Piece(Form.BLOCK, "boulder", grey),
        Piece(Form.TOKEN, "potion", Colour.parse("Purple")),
    ]
    wheel = Piece(Form.SPINNER, "wheel", grey, sides=(Side("0", "number"), Side("fly", "word"), Side("zap", "potion")))
    table = replace(
        table,
        stock=dict.fromkeys(standing, 2) | {wheel: 1},
        placements=tuple(Placement(piece, Cell(*divmod(index, 2))) for index, piece in enumerate(standing)),
        trays=(Tray("potion", 4, 0, filled=1), Tray("troll", 2)),
    )
    parts = write_print(chosen, table, tmp_path, workers=1).manifest["parts"]
    kinds = {part["name"]: part["kind"] for part in parts}
    assert kinds.items() >= {
        ("wizard-1", "figure"), ("troll", "figure"), ("rune-1", "disc"), ("tile-lava", "tile"),
        ("boulder", "block"), ("potion", "token"), ("spinner", "spinner"),
    }  # fmt: skip
    assert all(len(part["placements"]) == part["quantity"] and (tmp_path / part["file"]).exists() for part in parts)
    assert not any(word in part["description"].lower() for part in parts for word in ("frog", "flower", "log"))
