"""Seeded boards of the kinds that makers draw. Fitting uses the seeds from `FIRST_FITTED`; benchmarks, the rest."""

import itertools
import random
from collections.abc import Iterator
from typing import Any

from boardgen.config.model import Layout
from boardgen.core.board import Cell
from boardgen.games import game_of
from boardgen.games.loading import from_data

FIRST_FITTED = 1_000_000

_TILES = ("straight", "straight", "turn", "turn", "any", "any", "left", "right")
_LEAPS = ({1: 1, 2: 2}, {1: 1, 2: 2}, {2: 1, 3: 2}, {1: 1}, {1: 2, 2: 3})
_TINY_SIZES = ((4, 4), (5, 3), (5, 4), (6, 3), (4, 5), (7, 3))
_DICE = (
    *[[1, 2, 3, "leapfrog", "leapfrog", "stork"]] * 3,
    [1, 2, 3, 4, "leapfrog", "stork"],
    [1, 2, 2, 3, "leapfrog", "leapfrog"],
    [2, 3, 3, "leapfrog", "stork", "stork"],
    [1, 1, 2, 2, 3, "leapfrog", "leapfrog", "stork"],
)


def boards(draw: Any, first_seed: int = 0, **options: Any) -> Iterator[Layout]:
    """Those that `draw` gives for each seed in turn, and in which the proof finds no fault."""
    for seed in itertools.count(first_seed):
        if (layout := draw(random.Random(seed), **options)) and not game_of(layout).prove(layout):
            yield layout


def tiny_pond(luck: random.Random, special: bool = False) -> Layout | None:
    """Of 14 to 18 spaces, so that the solver can take it."""
    columns, rows = luck.choice(_TINY_SIZES)
    cells = [Cell(column, row) for column in range(columns) for row in range(rows)]
    luck.shuffle(cells)
    spaces = min(luck.choice(range(14, 19)), len(cells))
    routes, closed = (cells[0:2], cells[2:4]), list(map(str, cells[spaces:]))
    if any(abs(start.column - home.column) + abs(start.row - home.row) < 3 for start, home in routes):
        return None
    logs = luck.randint(0, min(2, len(closed)))
    return from_data(
        {
            "game": "hoppy-trails",
            "board": {"size": f"{columns}x{rows}", "logs": closed[:logs], "holes": closed[logs:]},
            "players": [{"start": str(start), "home": str(home)} for start, home in routes],
            "spinner": _spinner(luck),
            "rules": {
                "starting_flowers": luck.randint(0, 3),
                "home_bonus": luck.randint(1, 4),
                "leaps": luck.choice(_LEAPS),
                "spin_first": luck.random() < 0.75,
            },
            "spaces": _spaces(luck, cells[4:spaces], {"flowers": luck.choice([-2, -1, 1, 2])}) if special else [],
        }
    )


def pond(luck: random.Random, players: int = 2, sides: range = range(7, 13)) -> Layout:
    """Each frog crosses from one edge to the other."""
    columns, rows = luck.choice(sides), luck.choice(sides)
    south, north = ([Cell(x, y) for x in luck.sample(range(1, columns - 1), 2)] for y in (0, rows - 1))
    west, east = ([Cell(x, y) for y in luck.sample(range(1, rows - 1), 2)] for x in (0, columns - 1))
    routes = [(south[0], north[0]), (north[1], south[1]), (west[0], east[0]), (east[1], west[1])][:players]
    inner = [Cell(x, y) for x in range(1, columns - 1) for y in range(1, rows - 1)]
    luck.shuffle(inner)
    logs, holes = luck.randint(0, min(6, len(inner) // 5)), luck.choice([0, 0, len(inner) // 12])
    gift = {"flowers": luck.choice([-2, -1, 1, 2])}
    return from_data(
        {
            "game": "hoppy-trails",
            "board": {"size": f"{columns}x{rows}", "logs": _names(inner[:logs]), "holes": _names(inner[logs:][:holes])},
            "players": [{"start": str(start), "home": str(home)} for start, home in routes],
            **({"spinner": _spinner(luck)} if luck.random() < 0.4 else {}),
            "rules": {
                "starting_flowers": luck.choice([1, 2, 3, 3, 3, 4, 5]),
                "home_bonus": luck.choice([2, 3, 3, 3, 4, 5, 8]),
                "log_flowers": luck.choice([1, 1, 1, 1, 2]),
                "leaps": luck.choice(_LEAPS[:1] * 3 + _LEAPS),
                "spin_first": luck.random() < 0.85,
                "rescue": luck.random() < 0.2,
            },
            "spaces": _spaces(luck, inner[logs + holes :], gift) if luck.random() < 0.25 else [],
        }
    )


def banks(luck: random.Random, players: int = 2) -> Layout:
    """A pond with a bank of shore, rocks and a bench on each side."""
    width, height = luck.choice([4, 5, 5, 6, 7]), luck.choice([4, 5, 5, 6, 7])
    columns, rows = width + 6, height + 6
    water = [Cell(x + 3, y + 3) for x in range(width) for y in range(height)]
    marks, named = dict.fromkeys(water, "~"), {}
    for name in ("south", "west", "north", "east"):
        length, named[name] = width if name in ("south", "north") else height, []
        for depth, (mark, inset) in enumerate((("S", 0), ("R", 1), ("B", (length - 1) // 2))):
            for along in range(3 + inset, 3 + length - inset):
                across = {"north": rows - 3 + depth, "east": columns - 3 + depth}.get(name, 2 - depth)
                cell = Cell(along, across) if name in ("south", "north") else Cell(across, along)
                marks[cell] = mark
                named[name].append(str(cell))
    inner = [cell for cell in water if 3 < cell.column < columns - 4 and 3 < cell.row < rows - 4]
    luck.shuffle(inner)
    marks |= dict.fromkeys(inner[1:][: luck.choice([0, 0, 1, 2])], ".")
    plain = [cell for cell in luck.sample(water, len(water)) if marks[cell] == "~" and cell != inner[0]]
    sides, family = list(named), luck.randint(min(width, height) - 1, min(width, height))
    seats = [0, 2] if players == 2 else range(players)
    drawn = "\n".join("".join(marks.get(Cell(x, y), ".") for x in range(columns)) for y in reversed(range(rows)))
    return from_data(
        {
            "game": "frog-rush",
            "board": {"map": drawn, "stork": str(inner[0]), "banks": named},
            "players": [{"from": sides[at], "to": sides[at - 2], "start": named[sides[at]][:family]} for at in seats],
            "die": luck.choice(_DICE),
            "rules": {switch: luck.random() < 0.2 for switch in ("hop_share", "stork_escape", "straight_hops")},
            "spaces": _spaces(luck, plain, {"safe": True}) if luck.random() < 0.25 else [],
        }
    )


def _names(cells: list[Cell]) -> list[str]:
    return list(map(str, cells))


def _spinner(luck: random.Random) -> list[str]:
    return [luck.choice(_TILES) + "+flower" * (luck.random() < 0.4) for _ in range(luck.randint(4, 8))]


def _spaces(luck: random.Random, plain: list[Cell], own_effect: dict[str, Any]) -> list[dict[str, Any]]:
    """One to three kinds, on the first of these cells."""
    free = _names(plain)
    effects = [{"to": "twin"}, {"to": free[-1]}, {"turn": "again"}, {"turn": "miss"}, own_effect]
    return [
        {
            "name": f"Kind {at}",
            "cells": free[2 * at :][: 2 if "twin" in effect.values() else luck.randint(1, 2)],
            **effect,
        }
        for at, effect in enumerate(luck.sample(effects, luck.randint(1, 3)))
    ]
