"""Seeded layouts from the whole allowed range of maps, colours, themes, special spaces and `lego` keys."""

import random
from collections import Counter
from itertools import combinations

from boardgen.core.board import Cell
from boardgen.core.colours import COLOUR_NAMES
from boardgen.core.table import Form
from boardgen.games import game_of
from boardgen.games.loading import from_data
from boardgen.media.lego.colours import EASY_TO_TELL, difference
from boardgen.media.lego.inspection import model_faults, play_faults
from boardgen.media.lego.scheme import GROUNDS, is_trail
from boardgen.media.lego.writer import assemble
from tests.support import USAGE

ROLES = ("pond", "border", "reed", "leap", "log", "flower", "stork", "shore", "rock", "bench")
TILES = ("straight", "turn", "any", "left", "right")
STYLES = ("scenic", "frugal")


def assembled(layout, owned=None):
    return assemble(game_of(layout).table(layout, USAGE), layout.lego, owned)


def assert_sound(assembly):
    pieces = assembly.pieces
    table, scheme = pieces.table, pieces.scheme
    faults = model_faults(assembly.model, pieces.owned) + play_faults(assembly)
    assert not faults, faults
    tiles = [scheme.of(piece) for piece in table.stock if is_trail(piece) or piece.form is Form.TOKEN]
    markers = {scheme.of(piece) for piece in table.pieces(Form.MARKER)}
    assert len(markers) >= min(len(table.specials), 5), markers
    for one, other in (*combinations([*scheme.families, *markers], 2), *combinations(tiles, 2)):
        assert difference(one, other) >= EASY_TO_TELL, (one, other)
    built = Counter()
    for model, count in assembly.model.sub_models.items():
        built[model.piece] += count
    for piece, count in table.stock.items():
        if not (piece.sides or piece.role in (*GROUNDS, "flower")):
            assert built[piece] == (min(count, len(table.seats)) if pieces.frugal and is_trail(piece) else count)
            assert not piece.back or built[piece.back] == count
    assert set(assembly.stands) == set(table.board.spaces)


def any_layout(seed, style="scenic", longest=12):
    dice = random.Random(seed)
    columns, rows = dice.randint(1, longest), dice.randint(1, longest)
    while columns * rows < 10:
        columns, rows = columns + dice.randint(0, 1), rows + dice.randint(0, 1)
    cells = [Cell(column, row) for column in range(columns) for row in range(rows)]
    dice.shuffle(cells)
    cells = cells[: max(10, round(len(cells) * dice.choice((1, 0.9, 0.6, 0.3))))]
    seats = dice.randint(2, 4)
    data, marks = (_hoppy_trails, _frog_rush)[seed % 2](dice, cells, seats)
    lines = ("".join(marks.get(Cell(column, row), ".") for column in range(columns)) for row in reversed(range(rows)))
    data["board"]["map"] = "\n".join(lines)

    def colour():
        return dice.choice(COLOUR_NAMES) if dice.random() < 0.3 else f"#{dice.getrandbits(24):06X}"

    shared = colour()
    for player in data["players"]:
        player["colour"] = shared if dice.random() < 0.3 else colour()
    data["palette"] = {role: colour() for role in ROLES if dice.random() < 0.5}
    data["lego"] = {
        "style": style,
        "baseplate": dice.choice(("auto", "auto", "16x16", "32x32", "48x48")),
        "border": dice.choice((2, 3, 4, 4, 7)),
        "largest_plate": dice.choice((4, 8, 16, 16)),
        "water": dice.choice(("studs", "smooth")),
        "scenery": dice.choice(("none", "some", "lush", "lush")),
        "variant": dice.randint(0, 9999),
        "frogs": dice.choice(("auto", "moulded", "built")),
        "die": dice.random() < 0.5,
        "tiles": {tile: colour() for tile in TILES if dice.random() < 0.3},
    }
    data["theme"] = dice.choice(("pond", "pond", "space", "garden", {"frog": "dragon", "log": "tree"}))
    data["spaces"] = list(_specials(dice, data, marks))
    return from_data(data)


def _specials(dice, data, marks):
    used = str([data["players"], data["board"].get("stork"), data["board"].get("banks")])
    free = [str(cell) for cell, mark in marks.items() if mark == "~" and f"'{cell}'" not in used]
    for number in range(min(dice.choice((0, 2, 5)), len(free) // 3)):
        one, other, target = (free.pop() for _ in range(3))
        own = {"safe": True} if data["game"] == "frog-rush" else {"flowers": dice.choice((-1, 2))}
        effect = dice.choice(({"to": "twin"}, {"to": target}, {"turn": "again"}, {"turn": "miss"}, own))
        yield {"name": f"Space {number}", "cells": [one, other], **effect}


def _hoppy_trails(dice, cells, seats):
    marks = {cell: "L" if index >= 2 * seats and dice.random() < 0.15 else "~" for index, cell in enumerate(cells)}
    return {
        "game": "hoppy-trails",
        "board": {},
        "players": [{"start": str(cells[2 * seat]), "home": str(cells[2 * seat + 1])} for seat in range(seats)],
        "spinner": [dice.choice(TILES) + dice.choice(("", "+flower")) for _ in range(dice.randint(1, 24))],
        "rules": {"starting_flowers": dice.choice((0, 3, 30))},
    }, marks


def _frog_rush(dice, cells, seats):
    stork, home, *rest = cells
    marks = {cell: dice.choice("~~~SSRB") for cell in cells} | {stork: "~", home: "B", rest[0]: "S"}
    each = dice.randint(1, min(12, len(rest) // seats))
    starts = [[str(cell) for cell in rest[seat * each : (seat + 1) * each]] for seat in range(seats)]
    goal = [str(cell) for cell in (home, *rest[seats * each :][:6])]
    banks = {"near": [cell for start in starts for cell in start], "far": goal, "own": goal[:1] + goal[3:]}
    return {
        "game": "frog-rush",
        "board": {"stork": str(stork), "banks": banks},
        "players": [{"from": "near", "to": "own" if seat else "far", "start": starts[seat]} for seat in range(seats)],
        "die": [dice.choice((1, 2, 3, 4, 6, "leapfrog", "stork")) for _ in range(dice.choice((1, 2, 3, 6, 6, 7, 24)))],
    }, marks
