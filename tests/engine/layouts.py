"""Seeded layouts of both games, with every option in play."""

import random

from boardgen.core.board import Cell, Terrain
from boardgen.core.table import Form
from boardgen.games import game_of
from boardgen.games.loading import from_data

TILES = ("straight", "turn", "any", "left", "right")


def _rows(columns, rows, marks):
    return "\n".join("".join(marks[Cell(x, y)] for x in range(columns)) for y in reversed(range(rows)))


def pond(seed):
    luck = random.Random(seed)
    columns, rows, players = luck.randint(3, 9), luck.randint(3, 9), luck.randint(2, 4)
    marks = {Cell(x, y): luck.choice("~~~~~~~L.") for x in range(columns) for y in range(rows)}
    places = luck.sample(sorted(marks), 2 * players)
    marks |= dict.fromkeys([*places, Cell(0, 0), Cell(columns - 1, rows - 1)], "~")
    return from_data(
        {
            "game": "hoppy-trails",
            "board": {"map": _rows(columns, rows, marks)},
            "players": [
                {"start": str(start), "home": str(home), **luck.choice([{}, {"flowers": luck.randint(0, 6)}])}
                for start, home in zip(places[:players], places[players:], strict=True)
            ],
            "spinner": [luck.choice(TILES) + luck.choice(["", "", "+flower"]) for _ in range(luck.randint(1, 8))],
            "rules": {
                "starting_flowers": luck.randint(0, 4),
                "home_bonus": luck.randint(0, 5),
                "log_flowers": luck.randint(0, 3),
                "leaps": {far: luck.randint(0, 3) for far in luck.sample(range(1, 11), luck.choice([0, 1, 2, 3, 7]))},
                "spin_first": luck.random() < 0.6,
                "max_turns": luck.choice([7, 1000, 1000, 1000]),
            },
        }
    )


def banks(seed):
    luck = random.Random(seed)
    columns, rows, players = luck.randint(4, 7), luck.randint(5, 7), luck.randint(2, 4)
    marks = {Cell(x, y): luck.choice("~~~~SRB.") for x in range(columns) for y in range(rows)}
    marks |= dict.fromkeys([Cell(0, 0), Cell(columns - 1, rows - 1)], "B")
    ends = {"low": [0, 1], "high": [rows - 1]}
    middle = [cell for cell in marks if 1 < cell.row < rows - 1]
    family = luck.randint(1, min(4, (len(middle) - 1) // players))
    stork, *starts = luck.sample(middle, 1 + players * family)
    marks |= dict.fromkeys([stork, *starts], "~")
    switches = ("hop_share", "stork_escape", "straight_hops", "finisher_wins_ties")
    return from_data(
        {
            "game": "frog-rush",
            "board": {
                "map": _rows(columns, rows, marks),
                "stork": str(stork),
                "banks": {
                    name: [str(cell) for cell in marks if cell.row in end and marks[cell] != "."]
                    for name, end in ends.items()
                },
            },
            "players": [
                dict(zip(("from", "to"), luck.sample(sorted(ends), 2), strict=True))
                | {"start": list(map(str, starts[seat::players]))}
                for seat in range(players)
            ],
            "die": [luck.choice([1, 2, 3, "leapfrog", "leapfrog", "stork"]) for _ in range(luck.randint(1, 6))],
            "rules": {
                **{switch: luck.random() < 0.5 for switch in switches},
                "points": {ground: luck.randint(0, 4) for ground in ("shore", "rock", "bench")},
                "max_turns": 60,
            },
        }
    )


def with_spaces(layout, luck):
    """The same layout with up to four kinds of special space, and on a pond perhaps the rescue."""
    data, hoppy = layout.to_data(), layout.game == "hoppy-trails"
    taken = {each.cell for each in game_of(layout).table(layout).placements if each.piece.form is not Form.MARKER}
    taken |= {cell for bank in getattr(layout.board, "banks", {}).values() for cell in bank}
    plain = [str(cell) for cell in layout.board.map.cells_of(Terrain.POND) if cell not in taken]
    free, data["spaces"] = luck.sample(plain, len(plain)), []
    for number in range(luck.randint(1, 4)):
        cells = [free.pop() for _ in range(min(len(free), luck.choice([1, 2, 2, 3])))]
        leads = [cell for cell in plain if cell not in cells][:: luck.choice([1, -1])][:3] + ["twin"] * (
            len(cells) == 2
        )
        effects = [("turn", luck.choice(["again", "miss"])), *(("to", luck.choice(leads[-2:])) for _ in leads[:1])]
        effects.append(("flowers", luck.choice([-9, -1, 1, 3])) if hoppy else ("safe", True))
        if cells:
            data["spaces"].append(
                {"name": f"Kind {number}", "cells": cells, **dict(luck.sample(effects, luck.randint(1, 2)))}
            )
    if hoppy:
        data["rules"]["rescue"] = luck.random() < 0.4
    return from_data(data)


def special_pond(seed):
    return with_spaces(pond(seed), random.Random(seed))


def special_banks(seed):
    return with_spaces(banks(seed), random.Random(seed))
