"""Games of one's own in plastic."""

import itertools
from collections import Counter

import numpy as np
import pytest
import shapely

from boardgen.core.board import Cell
from boardgen.core.errors import FailedCheckError
from boardgen.games import game_of
from boardgen.games.loading import load
from boardgen.media.printing.plan.kit import plan_kit
from boardgen.media.printing.plan.limits import unprintable
from boardgen.media.printing.plan.reuse import grams_needed
from boardgen.media.printing.plates.grouping import plan_plates
from boardgen.media.printing.plates.plate import Cost
from tests.media.printing import physical
from tests.media.printing.own_games import drawn_own, shelf
from tests.media.printing.physical import Kit, hollows, kit_of, section, sunk
from tests.support import layout

RACE = """\
game: own
board: {size: 4x3, track: [A1:D1, D2, C3:A3]}
pieces: {dino: {moves: [{track: roll}]}}
players: [{name: Mia}, {name: Tom}]
die: [1, 2, 3]
"""
SCORED = RACE + "spaces: [{name: Gold, cells: [B1], points: %d}]\nend: {points: %d}\n"


def plan(chosen):
    return plan_kit(game_of(chosen).table(chosen), chosen.grid, chosen.printer, chosen.kit)


def named(config):
    return {part.name: part for part in plan(layout(config)).parts}


def cell_of(placement, pitch=25):
    return Cell(*(placement[:2, 3] // pitch).astype(int).tolist())


@pytest.mark.parametrize("name", shelf())
def test_every_game_on_the_shelf_has_each_piece_and_something_on_each_space_of_its_tracks_and_goals(name):
    chosen = load(name)
    table, parts = game_of(chosen).table(chosen), plan(chosen).parts
    assert len({part.name for part in parts}) == len(parts)
    assert [part.name for part in parts if len(part.placements) != part.quantity] == []
    pieces = (part for part in parts if part.form and part.kind not in ("clock", "score"))
    assert sum(part.quantity for part in pieces) == sum(table.stock.values())
    marked = Counter(cell_of(place) for part in parts if part.kind in ("inlay", "marker") for place in part.placements)
    assert {cell for line in (*table.tracks, *table.goals) for cell in line.cells} <= set(marked)
    assert set(marked.values()) <= {1}
    kinds = {part.kind for part in parts}
    assert ("clock" in kinds, "score" in kinds) == (bool(table.clock), bool(table.most_points))


@pytest.mark.cad
def test_each_inlay_points_to_the_next_space_of_the_track():
    kit = kit_of(RACE, ("inlay",))
    holes = {}
    for part in kit.parts:
        hole = shapely.union_all(hollows(section(part.mesh, 0.4)))
        holes |= {cell_of(place): physical.placed(hole, place) for place in part.placements}
    (track,) = kit.table.tracks
    for cell, following in itertools.pairwise(track.cells):
        way = np.subtract(following, cell) / np.linalg.norm(np.subtract(following, cell))
        ahead, behind = (shapely.Point(kit.centre(cell) + 8 * sign * way) for sign in (1, -1))
        assert (holes[cell].contains(ahead), holes[cell].contains(behind)) == (True, False), cell


@pytest.mark.cad
def test_a_disc_that_flips_has_each_players_colour_and_emblem_on_one_side():
    (disc,) = kit_of("reversi", ("disc",)).parts
    first, second = (player.colour for player in load("reversi").players)
    assert (disc.quantity, disc.colours, disc.swap_height) == (64, (second, first), 1.6)
    front, back = sunk(disc.mesh), sunk(physical.flipped(disc.mesh))
    assert min(front.area, back.area) > 30
    assert (front ^ back).area > 15
    assert sorted(place[2, 2] for place in disc.placements[:4]) == [-1, -1, 1, 1]


@pytest.mark.cad
def test_a_crowned_disc_is_the_same_disc_turned_over():
    discs = kit_of("draughts", ("disc",)).parts
    assert [(part.quantity, len(part.colours)) for part in discs] == [(12, 1), (12, 1)]
    for disc in discs:
        assert (sunk(disc.mesh) ^ sunk(physical.flipped(disc.mesh))).area > 30


@pytest.mark.cad
def test_the_clock_has_a_well_for_each_tick_and_one_more_and_its_counter_lies_in_the_first():
    kit = kit_of(RACE.replace("2, 3]", "2, clock]") + "clock: {name: sun, ticks: 13}", ("clock",))
    strip, counter = kit["clock"], kit["clock-counter"]
    wells = hollows(section(strip.mesh, physical.top(strip.mesh) - 0.2))
    assert len(wells) == 14
    first = min(wells, key=lambda well: (-round(well.centroid.y), well.centroid.x))
    lying = physical.placed(section(counter.mesh, 0.2), counter.placements[0])
    assert physical.placed(first, strip.placements[0]).contains(lying)


@pytest.mark.parametrize(("points", "wells", "counters"), [(12, 13, 1), (47, 15, 2)])
def test_a_long_score_is_kept_in_units_and_tens(points, wells, counters):
    parts = named(SCORED % (4, points))
    (rim,) = parts["score"].recipe.levels
    assert len(rim.area.interiors) == wells
    assert [parts[f"score-counter-{seat}"].quantity for seat in (1, 2)] == [counters] * 2


def test_a_clock_that_no_bed_this_small_can_hold_is_refused_with_a_way_out():
    chosen = layout(RACE.replace("2, 3]", "2, clock]") + "clock: {name: sun, ticks: 40}\nprinter: {bed: 100x100}")
    with pytest.raises(FailedCheckError, match=r"(?s)too small for a clock of 40 ticks.*116x116.*fewer ticks"):
        plan(chosen)


def test_colours_are_picked_out_only_where_the_printer_changes_them_itself():
    assert not any(part.accents for part in named(RACE).values())
    figure = named(RACE + "printer: {colours: multi}")["piece-dino-1"]
    assert len(figure.accents) == 2
    assert all(accent.colour != figure.colour and accent.top - accent.bottom < 0.5 for accent in figure.accents)


@pytest.mark.cad
@pytest.mark.parametrize("config", ["dino-dash", "draughts"])
def test_the_quick_weight_is_within_a_tenth_of_the_plates(config):
    kit = kit_of(config)
    grams = Cost(plan_plates(kit.parts, kit.layout.printer)).grams
    assert grams_needed(kit.layout, kit.table) == pytest.approx(grams, rel=0.1)


@pytest.mark.cad
@pytest.mark.parametrize(
    "faces",
    ["butterflies, clock, 3, ŻÓŁĆ, butterflies, '&'", "1, 1, 1, 1, 1, clock", "1, clock", "1, 1, 1, 8, 8, clock"],
)
def test_a_die_balances_however_unequal_its_pictures_are(faces):
    kit = kit_of(RACE.replace("1, 2, 3", faces) + "clock: {name: volcano, ticks: 6}", ("die",))
    assert physical.die_offset(kit["die"].mesh) <= 0.05


@pytest.mark.cad
@pytest.mark.parametrize("seed", [*range(4), 27, 36])  # a squat figure in a crowd; a square token in a small pocket
def test_any_game_gives_a_sound_kit_or_a_reason(seed):
    chosen, table = drawn_own(seed)
    if found := unprintable(table, chosen.grid, chosen.printer, chosen.kit):
        assert all(any(map(str.isdigit, finding.hint)) for finding in found)
    else:
        assert own_faults(Kit.made(chosen, table)) == []


def own_faults(kit):
    faults = physical.kit_faults(kit)
    for part in kit.of("disc", "block"):
        faults += [f"{part.name}: {fault}" for fault in physical.pocket_faults(part.mesh, kit.grid)]
    for part in kit.of("figure"):
        faults += [f"{part.name}: {fault}" for fault in physical.figure_faults(part, kit.grid)]
    return faults
