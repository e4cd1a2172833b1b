"""Building on the kits that a maker has."""

import copy
import dataclasses
import functools
import json

import numpy as np
import pytest

from boardgen.core.errors import InputError
from boardgen.games import game_of
from boardgen.games.loading import from_data
from boardgen.games.supply import least_supply
from boardgen.media.printing.part import Facets, Part, PartSpec
from boardgen.media.printing.plan import owned_supply
from boardgen.media.printing.plan.kit import plan_kit
from tests.media.printing import physical
from tests.support import FORMAT_1, USAGE, layout

LOGS = "C3, C8, H3, H8"
WIDER = f"board: {{size: 12x10, logs: [{LOGS}]}}"


def pond(keys=""):
    return layout(f"game: hoppy-trails\n{keys}")


def plan(chosen, *have, usage=USAGE):
    return plan_kit(game_of(chosen).table(chosen, usage), chosen.grid, chosen.printer, chosen.kit, have)


def manifest(chosen, *have, usage=USAGE):
    """As `build` writes it, but with no solids made."""
    names, point = [field.name for field in dataclasses.fields(PartSpec)], Facets(np.zeros((1, 3)), np.zeros((0, 3)))
    parts = (
        Part(**{name: getattr(each, name) for name in names}, mesh=point)
        for each in plan(chosen, *have, usage=usage).parts
    )
    return json.loads(json.dumps({"title": chosen.title, "parts": [part.to_json() for part in parts]}))


@functools.cache
def stock():
    return manifest(pond())


def lacking(chosen, *have):
    return {part.name: part.to_print for part in plan(chosen, *have).parts if part.to_print}


@pytest.mark.parametrize(
    "keys", ["", "title: Another pond", "palette: {pond: Black, log: Red}", "kit: {borders: false}"]
)
def test_the_same_game_lacks_nothing(keys):
    assert lacking(pond(keys), stock()) == {}


def test_more_logs_need_only_logs_and_several_kits_add_up():
    six, nine = (pond(f"board: {{size: 10x10, logs: [{LOGS}, {more}]}}") for more in ("E5, F6", "E5, F6, A5, J5, B7"))
    assert lacking(six, stock()) == {"log": 2}
    assert "4 × Log, from Hoppy Trails: on " in "".join(plan(six, stock()).reuse)
    second = manifest(six, stock())
    assert lacking(nine, stock(), second) == lacking(nine, second) == {"log": 3}
    assert lacking(nine, stock(), stock()) == {"log": 1}


@pytest.mark.parametrize("size", ["12x10", "10x12"])
def test_a_larger_pond_adds_a_strip_and_keeps_most_of_its_bank(size):
    parts = plan(pond(WIDER.replace("12x10", size)), stock()).parts
    for kind, most in (("grid", 0.2), ("border", 0.5)):
        areas = np.array(
            [(each.to_print * each.footprint, each.quantity * each.footprint) for each in parts if each.kind == kind]
        )
        assert 0 < areas[:, 0].sum() / areas[:, 1].sum() < most
    assert {part.kind for part in parts if part.to_print} == {"grid", "border"}


@pytest.mark.cad
def test_the_old_modules_and_borders_are_the_very_solids_that_the_larger_pond_needs():
    old, wider = physical.kit_of("hoppy-trails"), pond(WIDER)
    new = physical.Kit.made(wider, game_of(wider).table(wider, USAGE), physical.BOARD, [stock()])
    meshes = {part.purpose.face: part.mesh for part in old.of(*physical.BOARD)}
    new.parts = [
        dataclasses.replace(part, mesh=meshes[part.purpose.face]) if part.owned else part for part in new.parts
    ]
    assert sum(part.owned for part in new.parts) == sum(part.quantity for part in old.of(*physical.BOARD))
    assert physical.board_faults(new) + physical.coordinate_faults(new) == []


def test_a_piece_that_would_mislead_or_not_fit_is_printed_again():
    swapped = pond("players: [{name: Puddles, colour: Bright Green}, {name: Sprout, colour: Mistletoe Green}]")
    assert {"frog-1", "frog-2", "tile-home-1"} <= set(lacking(swapped, stock()))
    assert set(lacking(pond("spinner: [straight, turn, any]"), stock())) == {"spinner", "pointer"}
    assert {"frog-1", "flower", "log"} <= set(lacking(pond("theme: space"), stock()))
    wide = plan(pond("grid: {pitch: 30}"), stock())
    assert {part.kind for part in wide.parts if part.owned}.isdisjoint({"grid", "border", "tile", "log"})
    assert "their pitch is 25, not 30" in wide.warnings[0]


def test_a_released_kit_gives_its_tiles_and_the_reason_that_its_modules_do_not_fit():
    released = json.loads((FORMAT_1 / "kit" / "manifest.json").read_text())
    again = plan(from_data(released["config"] | {"language": "en"}), released)
    # Its square logs would not lie in pockets as deep as these, which now have cut corners.
    assert {part.kind for part in again.parts if part.to_print} == {"grid", "border", "tray", "log"}
    assert "dovetails" in again.warnings[0]


@pytest.mark.parametrize(
    "damage",
    [{"quantity": -1}, {"quantity": "many"}, {"colours": []}, {"job": None}, {"placements": [[1]]}, {"to_print": 9}],
    ids=str,
)
def test_a_damaged_part_is_refused_with_the_cause(damage):
    damaged = copy.deepcopy(stock())
    damaged["parts"][0] |= damage
    with pytest.raises(InputError, match="manifest of Hoppy Trails is damaged"):
        plan(pond(), damaged)


@pytest.mark.parametrize(("games_that_need_more", "leaps"), [(3, 18), (30, 19)])
def test_one_more_tile_is_printed_only_if_many_games_would_miss_it(games_that_need_more, leaps):
    most = {"straight": 15, "turn": 15, "any": 10, "leap": 19, "flower": 24}
    needs = {tuple(most.values()): games_that_need_more, (5, 5, 5, 5, 5): 100 - games_that_need_more}
    assert owned_supply(pond(), least_supply(needs, most, [], 1), [stock()]) == most | {"leap": leaps}
