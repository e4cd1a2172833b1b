"""Seeded configs from the whole allowed range of everything that reaches a printed part."""

import random

from boardgen.config.sections.printing import PRESETS
from boardgen.core.board import Cell
from boardgen.games import game_of
from boardgen.games.loading import from_data
from boardgen.media.printing.spools import with_spools

SECTORS = [tile + flower for tile in ("straight", "turn", "any", "left", "right") for flower in ("", "+flower")]
FACES = [1, 2, 3, 4, 5, 6, "leapfrog", "stork"]
ICONS = ["rocket", "star", "cat", "spider", "bicycle", "snowflake", "key", "fish", "anchor", "tree", "ghost", "car"]
ALPHABETS = (
    "abcdefghijklmnopqrstuvwxyz ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "aeigs BOQWM8069 &@%#$*?!{}[]<>=+/\\.,;:'\"",
    "ŻżółćęąśźńÅåßçñõüéèêŘřĐ ΒάτραχοςΩξψ КвакушкаЖЩЮ",
    "♥☺★♞✿❀☂⚓∞≈№™½ 🐸漢שלוםضفدع",
)


def drawn(seed):
    """A layout and its table. Small maps come more often than large ones."""
    chance = random.Random(seed)
    side = chance.choice([4, 4, 6, 6, 6, 8, 8, 12, 12, 26])
    spaces, columns, rows = _map(chance, side)
    game = chance.choice([_hoppy_trails, _hoppy_trails, _frog_rush])(chance, spaces)
    marks = game["board"].pop("marks")
    game |= {"kit": _kit(chance), "theme": _theme(chance), "spaces": _specials(chance, game, marks)}
    lines = ("".join(marks.get(Cell(x, y), ".") for x in range(columns)) for y in reversed(range(rows)))
    game["board"]["map"] = "\n".join(lines)
    for number, player in enumerate(game["players"]):
        player["name"] = _text(chance, 38) + str(number)
    game |= {"title": _text(chance, 80), "grid": _grid(chance), "printer": _printer(chance)}
    most = chance.choice([6, 20, 20, 60])
    usage = {face: chance.randint(1, most) for face in ("straight", "turn", "any", "left", "right", "leap", "flower")}
    if chance.random() < 0.5:
        game["printer"]["spools"] = [f"#{rgb:06x}" for rgb in chance.sample(range(1 << 24), chance.randint(1, 8))]
    layout = with_spools(from_data(game))
    return layout, game_of(layout).table(layout, usage)


def _map(chance, side):
    while True:
        columns, rows = chance.randint(1, side), chance.randint(max(2, side // 2), side)
        if chance.random() < 0.5:
            columns, rows = rows, columns
        holes = chance.choice([0, 0, 0.05, 0.05, 0.15, 0.3, 0.55])
        is_round = chance.random() < 0.3
        spaces = [
            Cell(x, y)
            for x in range(columns)
            for y in range(rows)
            if chance.random() >= holes
            and not (is_round and ((x + 0.5) / columns - 0.5) ** 2 + ((y + 0.5) / rows - 0.5) ** 2 > 0.25)
        ]
        if len(spaces) >= 5:
            chance.shuffle(spaces)
            return spaces, columns, rows


def _hoppy_trails(chance, spaces):
    seats = chance.randint(2, min(4, len(spaces) // 2))
    logs = spaces[2 * seats :][: chance.randint(0, 4)]
    sectors = chance.choice([chance.randint(1, 10), chance.randint(1, 24)])
    return {
        "game": "hoppy-trails",
        "board": {"marks": {cell: "L" if cell in logs else "~" for cell in spaces}},
        "players": [{"start": str(spaces[2 * seat]), "home": str(spaces[2 * seat + 1])} for seat in range(seats)],
        "spinner": chance.choices(chance.sample(SECTORS, chance.randint(1, 10)), k=sectors),
        "rules": {"starting_flowers": chance.choice([0, 3, 3, 3, chance.randint(0, 99)])},
        "supply": {"leap": chance.choice([0, 500])} if chance.random() < 0.06 else {},
    }


def _frog_rush(chance, spaces):
    seats = chance.randint(2, min(4, (len(spaces) - 1) // 2))
    frogs = chance.randint(1, min(12, (len(spaces) - 1) // (2 * seats)))
    banks = [list(map(str, spaces[1 + index * frogs :][:frogs])) for index in range(2 * seats)]
    marks = {
        cell: chance.choice("SSRB") if 0 < index <= 2 * seats * frogs else "~" for index, cell in enumerate(spaces)
    }
    return {
        "game": "frog-rush",
        "board": {"marks": marks, "stork": str(spaces[0]), "banks": {f"bank{n}": bank for n, bank in enumerate(banks)}},
        "players": [
            {"from": f"bank{seat}", "to": f"bank{seats + seat}", "start": banks[seat]} for seat in range(seats)
        ],
        "die": chance.choices(FACES, k=chance.choice([6, 6, chance.randint(1, 6), chance.randint(1, 24)])),
        "rules": {"points": {ground: chance.randint(0, 9) for ground in ("shore", "rock", "bench")}},
    }


def _kit(chance):
    kit = {"preset": chance.choice(["standard", "standard", "lean"]), "box": chance.random() < 0.4}
    return kit | ({"borders": chance.random() < 0.5} if chance.random() < 0.3 else {})


def _theme(chance):
    roles = chance.sample(["frog", "flower", "log", "stork"], chance.choice([0, 0, 2, 4]))
    return {"base": chance.choice(["pond", "pond", "space", "garden"])} | {role: chance.choice(ICONS) for role in roles}


def _specials(chance, game, marks):
    taken = {game["board"].get("stork"), *(str(each.get(key)) for each in game["players"] for key in ("start", "home"))}
    free = [str(cell) for cell, mark in marks.items() if mark == "~" and str(cell) not in taken]
    if len(free) < 3 or chance.random() < 0.6:
        return []
    return [{"name": "Swirl", "cells": free[:2], "to": "twin"}, {"name": "Mud", "cells": free[2:4], "turn": "miss"}]


def _text(chance, longest):
    length = chance.choice([chance.randint(1, 12), chance.randint(1, 12), chance.randint(1, longest)])
    return "".join(chance.choices(chance.choice(ALPHABETS), k=length)).strip() or "x"


def _length(chance, least, most):
    """Now and then an end of the range."""
    return (
        chance.choice([least, most])
        if chance.random() < 0.15
        else round(chance.uniform(least, most), chance.randint(1, 4))
    )


def _grid(chance):
    pitch = _length(chance, 20, chance.choice([30, 60]))
    grid = {"pitch": pitch, "owned": chance.random() < 0.15}
    if chance.random() < 0.4:
        grid["pocket"] = _length(chance, chance.choice([10, max(10, pitch - 9)]), pitch)
    if chance.random() < 0.5:
        grid["depth"] = _length(chance, 0, chance.choice([3, 10]))
    if chance.random() < 0.3:
        grid["floor"] = _length(chance, 0, chance.choice([1.5, 5]))
    for key in ("clearance", "joint_clearance"):
        if chance.random() < 0.5:
            grid[key] = _length(chance, 0, chance.choice([0.4, 1]))
    return grid


def _printer(chance):
    printer = {"preset": chance.choice(sorted(PRESETS)), "colours": chance.choice(["single", "swap", "multi"])}
    if chance.random() < 0.4:
        printer["bed"] = f"{chance.randint(60, 400)}x{chance.randint(60, 400)}"
    if chance.random() < 0.1:
        printer["height"] = chance.randint(10, 120)
    if chance.random() < 0.3:
        nozzle = chance.choice([0.2, 0.25, 0.4, 0.6, 0.8, 1.0])
        printer |= {"nozzle": nozzle, "layer": round(chance.uniform(0.2, 0.6) * nozzle, 2)}
    return printer
