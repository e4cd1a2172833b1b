"""Seeded layouts of both games, with every option in play."""

import random

from boardgen.core.board import Cell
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
