"""Games of one's own for the tests of printing: the shelf, and seeded ones from the whole allowed range."""

import random

from boardgen.core.board import Cell
from boardgen.games import game_of
from boardgen.games.loading import bundled_names, from_data, load

NAMES = ["dino", "pirate", "unicorn", "king", "Über-Frosch", "x", "treasure chest", "../up", "<b>", "egg", "gem"]
FACES = [*range(13), "clock", "red", "blue", "go again", "ŻÓŁĆ", "&", "butterflies"]
EFFECTS = [{"turn": "miss"}, {"forward": -12}, {"forward": 3, "points": 99}, {"clock": 2}, {"safe": True, "points": -1}]
BEDS = ["110x110", "180x180", "256x256"]


def shelf():
    return [name for name in bundled_names() if load(name).game == "own"]


def drawn_own(seed):
    """A race in which everything that reaches a printed part is drawn by lot, and its table."""
    chance = random.Random(seed)
    columns, rows = chance.randint(3, 9), chance.randint(3, 7)
    cells = [str(Cell(column, row)) for row in range(rows) for column in range(columns)]
    chance.shuffle(cells)
    block, *cells = cells
    kinds, tokens = chance.sample(NAMES, chance.randint(1, 3)), chance.sample(NAMES, chance.randint(0, 3))
    pieces = {kind: {"form": chance.choice(["figure", "disc"]), "moves": [{"track": 1}]} for kind in kinds}
    if len(kinds) > 1:
        pieces[kinds[0]]["becomes"] = kinds[1]
    players = [
        {"reserve": {chance.choice(kinds): chance.choice([1, 1, 4, 15])}, "track": chance.sample(cells, 5)}
        for _ in range(chance.randint(2, 4))
    ]
    pitch = chance.choice([20, 25, 25, 33])
    config = {
        "game": "own",
        "board": {"size": f"{columns}x{rows}", "blocks": [block]},
        "pieces": pieces,
        "players": players,
        chance.choice(["die", "spinner"]): chance.choices(FACES, k=chance.choice([1, 3, 6, 6, 7, 24])),
        "tokens": {name: {"cells": [cells.pop(0)], "points": chance.randint(1, 9)} for name in tokens},
        "spaces": [{"name": "Odd", "cells": [cells[-1]], **chance.choice(EFFECTS)}],
        "clock": {"name": chance.choice(NAMES), "ticks": chance.choice([1, 6, 10, 40])},
        "end": {"reach": "one", "winner": "points"},
        "grid": {"pitch": pitch, "depth": chance.choice([0, 1.2, 1.2, 3])},
        "kit": {"preset": chance.choice(["standard", "lean"]), "box": chance.random() < 0.4},
        "printer": {
            "bed": chance.choice(BEDS),
            "colours": chance.choice(["swap", "multi"]),
        },
    }
    layout = from_data(config)
    return layout, game_of(layout).table(layout)
