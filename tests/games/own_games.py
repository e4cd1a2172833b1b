"""Games of one's own that nobody designed, with every rule in any company."""

import json
import random

from boardgen.core.board import Cell
from boardgen.core.errors import InputError
from boardgen.games.own import keys
from tests.support import layout


def generated(seed):
    """The first config from this seed that is not refused."""
    luck = random.Random(seed)
    while True:
        try:
            return layout(json.dumps(_draft(luck)))
        except InputError:
            continue


def _draft(luck):
    def sometimes(odds, **options):
        return options if luck.random() < odds else {}

    columns, rows = luck.randint(3, 6), luck.randint(2, 5)
    cells = [str(Cell(column, row)) for row in range(rows) for column in range(columns)]
    luck.shuffle(cells)
    holes, blocks = ([cells.pop() for _ in range(luck.randint(0, len(cells) // 6))] for _ in range(2))
    die = luck.sample([0, 1, 2, 3, 1, 2, "clock", "wild"], luck.randint(2, 5)) if luck.random() < 0.5 else None
    has_clock = "clock" in (die or ()) or luck.random() < 0.2
    kinds, free = ["ant", "bee", "cat"][: luck.randint(1, 3)], luck.sample(cells, len(cells))

    def some_cells(most):
        return luck.sample(cells, luck.randint(1, min(most, len(cells))))

    def effects():
        carry = luck.choice([{}, {"to": luck.choice(cells)}, {"forward": luck.choice([-3, -1, 2])}])
        turn = sometimes(0.3, turn=luck.choice(["again", "miss"])) | sometimes(0.4, draw=True)
        return (
            carry
            | turn
            | sometimes(0.4, points=luck.choice([-2, 1]))
            | sometimes(0.3 * has_clock, clock=luck.choice([-1, 1]))
        )

    def player():
        pieces = {kind: [free.pop() for _ in range(luck.randint(0, min(3, len(free))))] for kind in kinds}
        reserve = sometimes(0.6, reserve={luck.choice(kinds): luck.randint(1, 4)})
        return {"pieces": pieces} | reserve | sometimes(0.4, goal=some_cells(3)) | sometimes(0.2, track=some_cells(9))

    pieces = {kind: {"moves": [_move(luck, die) for _ in range(luck.randint(1, 3))]} for kind in kinds}
    pieces[kinds[0]] |= sometimes(0.4 * (len(kinds) > 1), becomes=kinds[-1])
    aims = {
        "reach": luck.choice(["one", "all"]),
        "line": luck.randint(3, 5),
        "points": luck.randint(2, 9),
        "tokens": "gone",
    }
    end = dict(luck.sample(sorted(aims.items()), luck.randint(1, 2))) | sometimes(0.15, quiet=20)
    end |= sometimes(0.2, together=True) | sometimes(0.15, stuck="loses")
    special = some_cells(4)[1:]
    return {
        "game": "own",
        "board": {"size": f"{columns}x{rows}", "holes": holes, "blocks": blocks, "track": some_cells(12)},
        "pieces": pieces,
        "players": [player() for _ in range(luck.choice([1, 2, 2, 2, 3, 4]))],
        "tokens": {"egg": {"cells": some_cells(4), "points": luck.choice([-1, 1, 2])}},
        "spaces": [{"name": cell, "cells": [cell], **effects(), **sometimes(0.3, safe=True)} for cell in special],
        "cards": [{"text": "A card", "count": luck.randint(1, 3), **effects()} for _ in range(luck.randint(1, 3))],
        "end": end | sometimes(0.4, winner=luck.choice(["points", "pieces"]), bonus=1),
        "rules": {"max_turns": 60, "taken": luck.choice(["out", "reserve"])},
        **({"die": die} if die else {}),
        **({"clock": {"ticks": luck.randint(3, 12)}} if has_clock else {}),
    }


def _move(luck, die):
    distance = luck.choice([1, 1, 2, *(["roll"] * 2 if die else [])])
    onto = luck.choice([{}, {}, {"onto": "rival"}, {"onto": "either"}, {"onto": "any"}, {"onto": "any", "steals": 1}])
    towards = {"towards": luck.sample(keys.TOWARDS, luck.randint(1, 2))}
    switches = {name: luck.random() < 0.5 for name in ("takes", "chain")}
    move = luck.choice(
        [
            {"step": luck.choice([distance, "any"]), "over": luck.random() < 0.3, **towards, **onto},
            {"walk": distance if distance == "roll" else distance + 1, **towards, **onto},
            {"leap": [luck.randint(0, 2), luck.randint(1, 2)], **towards, **onto},
            {"jump": luck.choice(["any", "rival", "own"]), **switches},
            {"track": distance, "overshoot": luck.choice(["stop", "exact", "bounce"]), **onto},
            {"place": luck.choice(["anywhere", "drop"])},
        ]
    )
    when = {"when": [luck.choice(die)]} if die and luck.random() < 0.2 else {}
    return move | when | {"must": luck.random() < 0.2, "flips": luck.random() < 0.05}
