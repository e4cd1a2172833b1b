"""The route proofs: never wrong against real play, never weaker than the plain search, and clear about the cause."""

import itertools
import random
from dataclasses import replace

import pytest

from boardgen.core.board import Cell, Terrain
from boardgen.core.errors import ConfigError
from boardgen.games import game_of
from boardgen.games.frog_rush.engine import Position
from boardgen.games.loading import from_data
from boardgen.playtest.runner import play
from tests.engine import plain_rules
from tests.engine.layouts import with_spaces
from tests.support import case, layout

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
TURNS = {"straight": [0], "turn": [1, 3], "any": [0, 1, 3], "left": [3], "right": [1]}


def prove(config):
    made = layout(config) if isinstance(config, str) else config
    return game_of(made).prove(made)


def cut_off(made):
    return {seat for seat, player in enumerate(made.players) for f in prove(made) if f.message.startswith(player.name)}


def random_layouts(draw, count):
    rng, made = random.Random(1), []
    while len(made) < count:
        try:
            made.append(from_data(draw(rng)))
        except ConfigError:
            continue
    return made


def random_pond(rng):
    columns, rows = rng.randint(2, 6), rng.randint(2, 6)
    cells = [str(Cell(column, row)) for column in range(columns) for row in range(rows)]
    places = rng.sample(cells, 4)
    marks = {cell: "~" if cell in places else rng.choice("~~~~.L") for cell in cells}
    flower = rng.choice(["", "", "+flower"])
    return {
        "game": "hoppy-trails",
        "board": {"map": ["".join(marks[str(Cell(c, r))] for c in range(columns)) for r in reversed(range(rows))]},
        "players": [{"start": places[0], "home": places[1]}, {"start": places[2], "home": places[3]}],
        "spinner": [tile + rng.choice(["", flower]) for tile in rng.sample(sorted(TURNS), rng.randint(1, 2))],
        "rules": {
            "leaps": {far: rng.randint(0, 4) for far in rng.sample([1, 2, 3], rng.randint(0, 2))},
            "starting_flowers": rng.randint(0, 3),
            "log_flowers": rng.randint(0, 2),
            "spin_first": rng.random() < 0.7,
            "max_turns": 200,
        },
    }


def random_banks(rng):
    """One frog a family, on home banks that are all shore: so a family scores exactly when its frog is home."""
    columns, rows = rng.randint(1, 4), rng.randint(5, 6)
    cells = [Cell(column, row) for column in range(columns) for row in range(rows)]
    places = rng.sample(cells, 5)
    marks = {cell: "S" if cell in places else rng.choice("~..B") for cell in cells}
    benches = [str(cell) for cell in cells if marks[cell] == "B"]
    red, red_home, yellow, yellow_home, stork = map(str, places)
    return {
        "game": "frog-rush",
        "board": {
            "map": ["".join(marks[Cell(c, r)] for c in range(columns)) for r in reversed(range(rows))],
            "stork": stork,
            "banks": {"a": [red, *benches[:1]], "b": [red_home], "c": [yellow, *benches[-1:]], "d": [yellow_home]},
        },
        "players": [{"from": "a", "to": "b", "start": [red]}, {"from": "c", "to": "d", "start": [yellow]}],
        "die": rng.sample([1, 3, "leapfrog", "stork"], rng.randint(1, 3)),
        "rules": {"stork_escape": rng.random() < 0.5, "hop_share": rng.random() < 0.3, "max_turns": 150},
    }


def plain_search(pond, seat):
    """Every (space, arrows, flowers spent) that is within the frog's widest possible means."""
    frog, spaces = pond.players[seat], pond.board.map.spaces
    closed = {cell for player in pond.players for cell in (player.start, player.home)} - {frog.home}
    free = any(sector.flower for sector in pond.spinner)
    purse = pond.flowers_of(seat) + pond.rules.log_flowers * list(spaces.values()).count(Terrain.LOG)
    seen, todo = set(), [(frog.start, (0, 1, 2, 3), 0)]
    while todo:
        cell, arrows, spent = todo.pop()
        moves = [
            (cell.moved(*STEPS[way]), tuple((way + turn) % 4 for turn in TURNS[sector.tile]), spent)
            for way in arrows
            for sector in pond.spinner
        ]
        moves += [
            (cell.moved(x * far, y * far), (0, 1, 2, 3), 0 if free else spent + cost)
            for far, cost in pond.rules.leaps.items()
            for x, y in STEPS
        ]
        for move in set(moves) - seen:
            if spaces.get(move[0]) is Terrain.POND and move[0] not in closed and move[2] <= purse:
                seen.add(move)
                todo.append(move)
    return any(cell == frog.home for cell, _, _ in seen)


@pytest.mark.slow
def test_no_frog_that_is_proved_cut_off_ever_gets_home_on_a_pond():
    proved = others = others_home = 0
    for pond in random_layouts(random_pond, 250):
        visits = play(pond, "random", range(400), workers=1).visits
        for seat, frog in enumerate(pond.players):
            if seat in cut_off(pond):
                proved += 1
                assert not visits[frog.home], pond.to_data()
            else:
                others += 1
                others_home += visits[frog.home] > 0
    assert proved > 100
    assert others_home > 0.75 * others, "play would not have shown a wrong proof"


@pytest.mark.slow
def test_no_family_that_is_proved_cut_off_ever_scores():
    proved = others = others_home = 0
    for board in random_layouts(random_banks, 250):
        scores = play(board, "random", range(200), workers=1, detail=False).scores
        for seat in range(2):
            if seat in cut_off(board):
                proved += 1
                assert not scores[seat], board.to_data()
            else:
                others += 1
                others_home += scores[seat] > 0
    assert proved > 100
    assert others_home > 0.75 * others, "play would not have shown a wrong proof"


def who_can_get_home(pond):
    """Every game that the plain rules allow, with either frog moving at any time, which covers any turn order."""
    most = max(pond.rules.leaps.values(), default=0) * len(pond.board.map.spaces)
    todo, seen, arrived = [game_of(pond).engine(pond).opening()], set(), set()
    while todo and len(arrived) < 2:
        position = todo.pop()
        for seat, player in enumerate(pond.players):
            now = replace(position, player=seat)
            for move in plain_rules.hoppy_moves(pond, now):
                for sector in pond.spinner:
                    after = plain_rules.hoppy_after(pond, now, move, sector, 0)
                    under = tuple(map(after.tiles.get, after.frogs))
                    key = (after.frogs, under, frozenset(after.tiles), tuple(min(each, most) for each in after.flowers))
                    if after.frogs[seat] == player.home:
                        arrived.add(seat)
                    elif key not in seen:
                        seen.add(key)
                        todo.append(after)
    return arrived


@pytest.mark.slow
def test_with_special_spaces_no_game_at_all_gets_home_a_frog_that_is_proved_cut_off():
    rng, proved, opened = random.Random(2), 0, 0
    small = [pond for pond in random_layouts(random_pond, 700) if 7 <= len(pond.board.map.cells_of(Terrain.POND)) <= 10]
    for plain in filter(cut_off, small):
        for pond in (with_spaces(plain, rng) for _ in range(2)):
            arrived = who_can_get_home(pond)
            assert not arrived & cut_off(pond), pond.to_data()
            proved, opened = proved + len(cut_off(pond)), opened + len(arrived & cut_off(plain))
    assert proved > 50
    assert opened > 20, "a proof that ignored the spaces would not have been caught"


def can_reach_bank(board, seat):
    """Every place that the family's one frog can be moved to, with the rival frog and the stork anywhere helpful."""
    player, spaces = board.players[seat], list(board.board.map.spaces)
    storks = spaces if "stork" in board.die else [board.board.stork]
    seen, todo = set(player.start), list(player.start)
    while todo:
        frog = todo.pop()
        for rival, stork in ((rival, stork) for rival in [None, *spaces] for stork in {storks[0], storks[-1], frog}):
            frogs = [(frog,), (rival,)][:: 1 - 2 * seat]
            position = Position(frogs, stork, player=seat)
            for face in set(board.die) - {"stork"} if stork in storks and rival not in (frog, stork) else ():
                for _, path in plain_rules.frog_paths(board, position, frog, 1 if face == 3 else face):
                    ends = {path[-1], plain_rules.frog_ends_on(board, position, frog, path[-1])} - seen
                    seen |= ends
                    todo += ends
    return not seen.isdisjoint(board.board.banks[player.to])


def test_with_special_spaces_no_way_at_all_gets_home_a_family_that_is_proved_cut_off():
    rng, proved, opened = random.Random(2), 0, 0
    for plain in filter(cut_off, random_layouts(random_banks, 400)):
        ponds = [str(cell) for cell in plain.board.map.cells_of(Terrain.POND)]
        if len(ponds) < 2:
            continue
        rng.shuffle(ponds)
        portals = [{"name": cell, "cells": [cell], "to": end} for cell, end in itertools.pairwise(ponds[:9])]
        board = from_data(plain.to_data() | {"spaces": portals})
        arrived = {seat for seat in cut_off(plain) if can_reach_bank(board, seat)}
        assert not arrived & cut_off(board), board.to_data()
        proved, opened = proved + len(cut_off(board)), opened + len(arrived)
    assert proved > 50
    assert opened > 3, "a proof that ignored the spaces would not have been caught"


def test_the_pond_proof_finds_all_that_the_plain_search_does():
    for pond in random_layouts(random_pond, 600):
        assert {seat for seat in range(2) if not plain_search(pond, seat)} <= cut_off(pond), pond.to_data()


def test_a_hint_that_names_a_cell_really_opens_a_route():
    tried = 0
    for pond in random_layouts(random_pond, 300):
        for finding in prove(pond):
            if finding.hint.startswith(("Take the log off", "Add a pond space at")):
                cell, data = Cell.parse(finding.hint.split(";")[0].split()[-1]), pond.to_data()
                board = pond.board.map
                data["board"]["map"] = str(
                    board.from_spaces(board.columns, board.rows, {**board.spaces, cell: Terrain.POND})
                )
                assert finding.cells[0] not in [other.cells[0] for other in prove(from_data(data))]
                tried += 1
    assert tried > 30


def test_a_frog_that_must_wait_for_flowers_has_a_route():
    assert prove(case("boxed-in")) == []


def test_a_log_pays_for_a_leap_only_if_the_frog_can_get_to_it():
    pond = "game: hoppy-trails\nspinner: [any]\nrules: {starting_flowers: 1}\nboard: {holes: [A5:J5], logs: [%s]}"
    assert cut_off(layout(pond % "A2")) == {1}
    assert cut_off(layout(pond % "A9")) == {0}


@pytest.mark.parametrize(
    ("config", "cause", "cells"),
    [
        ("board: {size: 10x10, holes: [A5:J6]}", "the gap at A6:J6, and no leap of 1 or 2", "D10 A6 J6"),
        (
            "board: {logs: [C10, D9, E10, B4]}\nrules: {leaps: {}}",
            "logs on C10, D9 and E10, and there are no leaps",
            "D10 D9",
        ),
        ("board: {logs: [C1, D2, E1]}\nrules: {leaps: {}}", "logs on C1, D2 and E1", "D10 D2"),
        (
            "rules: {leaps: {}}\nplayers: [{start: J1, home: A1}, {start: B1, home: A2}]",
            "Sprout's Start on B1 and Sprout's Home on A2",
            "A1 B1 A2",
        ),
        (
            "spinner: [straight]\nrules: {leaps: {}}\nplayers: [{start: A1, home: B5}, {start: J1, home: J9}]",
            "the spinner's tiles never point the way",
            "B5",
        ),
        (
            "spinner: [any]\nrules: {starting_flowers: 1}\nboard: {size: 10x10, holes: [A5:J5]}",
            "costs 2 flowers, but Puddles can gather only 1",
            "D10 D5",
        ),
    ],
)
def test_it_names_the_frog_and_what_cuts_it_off_from_home(config, cause, cells):
    finding = prove(f"game: hoppy-trails\n{config}")[0]
    assert (finding.code, finding.severity) == ("no-route", "error")
    assert finding.message.startswith("Puddles can never get")
    assert cause in finding.message
    assert set(cells.split()) <= set(map(str, finding.cells))


def banks(rows, rest=""):
    top = len(rows)
    return (
        f"game: frog-rush\nboard: {{map: {rows}, stork: B2, banks: {{south: [A1:C1], north: [A{top}:C{top}]}}}}\n{rest}"
    )


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("game: frog-rush\ndie: [stork, stork]", "the die shows only storks"),
        (banks(["SSS", "...", "~~~", "SSS"]), "the gap at A3, B3 and C3"),
        (banks(["SSS", ".~.", "SSS"], "die: [1, leapfrog]"), "the stork on B2, which never moves"),
    ],
)
def test_it_names_the_family_and_what_cuts_it_off_from_its_bank(config, cause):
    finding = prove(config)[0]
    assert finding.message.startswith("Red's frogs on")
    assert cause in finding.message


def test_a_stork_that_can_move_is_no_wall_and_corners_join():
    assert prove(banks(["SSS", ".~.", "SSS"])) == []
    assert prove(banks(["SSS", "..~", ".~.", "S.."]).replace("A1:C1", "A1")) == []


def test_stork_escape_to_a_joined_bench_is_a_route():
    island = """
game: frog-rush
board: {map: ["S.B~S"], stork: D1, banks: {west: [A1, C1], east: [E1]}}
players: [{from: west, to: east}, {from: east, to: west}]
rules: {stork_escape: %s}
"""
    assert cut_off(layout(island % "false")) == {0}
    assert cut_off(layout(island % "true")) == set()
