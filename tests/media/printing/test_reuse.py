"""Building on the kits that a maker has."""

import copy
import dataclasses
import functools
import json

import numpy as np
import pytest
import shapely

from boardgen.core.errors import InputError
from boardgen.games import game_of
from boardgen.games.loading import from_data, load
from boardgen.games.supply import least_supply
from boardgen.media.printing.part import Facets, Part, PartSpec
from boardgen.media.printing.plan.kit import plan_kit
from boardgen.media.printing.plan.manifests import owned_record
from boardgen.media.printing.plan.reuse import owned_supply
from boardgen.media.printing.preview import copies_of
from boardgen.media.printing.spools import with_spools
from boardgen.theme.art.icons import tile_blank
from tests.media.printing import physical
from tests.support import FORMAT_1, RELEASE_1_1, USAGE, layout

LOGS = "C3, C8, H3, H8"
WIDER = f"board: {{size: 12x10, logs: [{LOGS}]}}"


def pond(keys=""):
    return layout(f"game: hoppy-trails\n{keys}")


def plan(chosen, *have, usage=USAGE):
    return plan_kit(game_of(chosen).table(chosen, usage), chosen.grid, chosen.printer, chosen.kit, have)


def unmade(part):
    """With a speck for its mesh."""
    speck = Facets(np.array([[0, 0, 0], part.size, [0, 1, 0]]), np.array([[0, 1, 2]]))
    return Part(**{field.name: getattr(part, field.name) for field in dataclasses.fields(PartSpec)}, mesh=speck)


def manifest(chosen, *have, usage=USAGE):
    """As `build` writes it, but with no solids made."""
    planned = plan(chosen, *have, usage=usage)
    parts = [unmade(part).to_json() for part in planned.parts]
    console = planned.console and planned.console.to_json(planned.paper)
    written = {"title": chosen.title, "config": chosen.to_data(), "parts": parts, "console": console}
    return json.loads(json.dumps(written))


def as_second_release(written):
    """Which listed the copies that it reused as if they were its own."""
    return written | {"parts": [{key: part[key] for key in part if key != "reused"} for part in written["parts"]]}


@functools.cache
def stock():
    return manifest(pond())


def lacking(chosen, *have):
    return {part.name: part.to_print for part in plan(chosen, *have).parts if part.to_print}


@pytest.mark.parametrize("keys", ["", "title: Another pond", "palette: {pond: Black, log: Red}"])
def test_the_same_game_lacks_nothing(keys):
    assert lacking(pond(keys), stock()) == {}


def test_without_its_borders_the_same_game_lacks_only_the_trays_that_were_in_them():
    assert lacking(pond("kit: {borders: false}"), stock()) == {"tray-player-1": 1, "tray-player-2": 1}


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
    for kind, most in (("grid", 0.2), ("border", 0.55)):
        areas = [np.multiply(part.footprint, (part.to_print, part.quantity)) for part in parts if part.kind == kind]
        new, whole = np.sum(areas, axis=0)
        assert 0 < new / whole < most
    # Only a border that reaches the side which has moved is new.
    far_side = 2 + (size == "10x12")
    for part in (part for part in parts if part.kind == "border" and part.to_print):
        assert physical.placed(part.recipe.outline, part.placements[-1]).bounds[far_side] > 275
    assert {part.kind for part in parts if part.to_print} - {"scenery"} == {"grid", "border"}


@pytest.mark.cad
def test_the_old_modules_and_borders_are_the_very_solids_that_the_larger_pond_needs():
    old, wider = physical.kit_of("hoppy-trails"), pond(WIDER)
    new = physical.Kit.made(wider, game_of(wider).table(wider, USAGE), physical.BOARD, [stock()])
    meshes = {part.job.face: part.mesh for part in old.of(*physical.BOARD)}
    new.parts = [dataclasses.replace(part, mesh=meshes[part.job.face]) if part.owned else part for part in new.parts]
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


@pytest.mark.parametrize(("depth", "logs_lie_flat"), [(1.2, True), (2.4, False)])
def test_a_first_release_kit_gives_every_piece_that_fits_and_the_reason_that_its_modules_do_not(depth, logs_lie_flat):
    released = json.loads((FORMAT_1 / "kit" / "manifest.json").read_text())
    config = released["config"] | {"language": "en", "grid": released["config"]["grid"] | {"depth": depth}}
    again = plan(from_data(config), released)
    # Its log was square, with a fifth of its width bevelled off at 45°. Pockets have cut corners now.
    length, width, _ = next(part["size"] for part in released["parts"] if part["kind"] == "log")
    at_the_rim = shapely.box(-length / 2, -0.3 * width - depth, length / 2, 0.3 * width + depth)
    assert tile_blank(config["grid"]["pocket"]).contains(at_the_rim) == logs_lie_flat
    lacked = {part.kind for part in again.parts if part.to_print} - {"grid", "border", "tray", "scenery"}
    assert lacked == (set() if logs_lie_flat else {"log"})
    assert not any(part.owned for part in again.parts if part.kind in ("grid", "border"))
    assert "earlier release's joints" in again.warnings[0]


def test_a_second_release_kit_lacks_nothing_not_even_its_box():
    released = json.loads((RELEASE_1_1 / "kit" / "manifest.json").read_text())
    usage = {part["job"]["face"].split()[0]: part["quantity"] for part in released["parts"]}
    again = plan(with_spools(from_data(released["config"])), released, usage=usage)
    assert {part.name for part in again.parts if part.to_print} == set()


@pytest.mark.parametrize("folder", [FORMAT_1, RELEASE_1_1])
def test_the_record_of_a_kit_gives_the_same_plan_and_names_no_player(folder):
    released = json.loads((folder / "kit" / "manifest.json").read_text())
    record = json.loads(json.dumps(owned_record(released)))
    again = from_data(released["config"] | {"language": "en"})
    assert manifest(again, record) == manifest(again, released)
    assert plan(again, record).reuse == plan(again, released).reuse != []
    assert not any(player["name"] in str(record) for player in released["config"]["players"])


@pytest.mark.parametrize("written", [dict, as_second_release])
def test_a_reused_part_is_counted_once_whatever_it_stood_for(written):
    first = manifest(pond("supply: {straight: 8}"))
    second = written(manifest(pond("supply: {straight: 8}\ngrid: {depth: 2.2}"), first))
    more = pond("supply: {straight: 16}")
    for have in ([first, second], [second, first], [second], [second, second]):
        assert lacking(more, *have)["tile-straight"] == 8
    # They are 3.2 high, and not the 4.2 that new ones for that grid would have been.
    assert lacking(pond("supply: {straight: 8}\ngrid: {depth: 3}"), second)["tile-straight"] == 8


def test_a_new_dial_takes_the_old_pivot_and_passes_it_on():
    other = pond("title: Other\nspinner: [straight, turn, any]")
    assert "pivot" not in lacking(other, stock())
    assert [part.owned for part in plan(other, manifest(other, stock())).parts if part.kind == "pivot"] == [1]


def test_two_additions_to_one_kit_vouch_for_it_once():
    six = pond(f"board: {{size: 10x10, logs: [{LOGS}, E5, F6]}}")
    seven = pond(f"title: Seven\nboard: {{size: 10x10, logs: [{LOGS}, E5, F6, A5]}}")
    ten = pond(f"board: {{size: 10x10, logs: [{LOGS}, E5, F6, A5, J5, B7, I4]}}")
    assert lacking(ten, manifest(six, stock()), manifest(seven, stock())) == {"log": 10 - 4 - 2 - 3}


def test_a_reused_part_is_listed_and_pictured_as_what_it_is():
    recoloured = pond(f"palette: {{log: Black, pond: Orange}}\nboard: {{size: 10x10, logs: [{LOGS}, E5]}}")
    listed = {part["name"]: part for part in manifest(recoloured, stock())["parts"]}
    assert listed["grid-a"]["colours"] == ["#0086D6"]
    ((kit, count, bark),) = [(old["kit"], old["count"], old["colours"][0]) for old in listed["log"]["reused"]]
    assert (kit, count, bark) == ("Hoppy Trails", 4, "#9D432C")
    (log,) = [unmade(part) for part in plan(recoloured, stock()).parts if part.name == "log"]
    assert [item.colour for item in copies_of(log, log.placements)] == [(0x9D, 0x43, 0x2C)] * 4 + [(0x1B,) * 3]


def test_a_players_piece_is_reused_only_if_it_looks_like_its_team():
    assert lacking(load("frog-rush"), stock())["frog-1"] == 5
    assert {"frog-1", "tile-home-1"} <= set(lacking(pond("players: [{colour: Purple}, {}]"), stock()))
    # In the right green, the pond's frog would still be the only one with a white back.
    green = "game: frog-rush\nplayers: [{colour: Mistletoe Green, from: south, to: north}, {from: north, to: south}]"
    assert lacking(layout(green), stock())["frog-1"] == 5
    assert "frog-1" not in lacking(layout(green), manifest(layout(green)))


def test_players_whose_pieces_are_all_owned_keep_their_colours_whatever_spools_are_loaded():
    def printed(name, *have):
        return with_spools(from_data(load(name).to_data() | {"printer": {"spools": ["black", "white"]}}), have)

    red_and_yellow = manifest(load("frog-rush"))
    assert [player.name for player in printed("frog-rush", red_and_yellow).players] == ["Red", "Yellow"]
    assert lacking(printed("frog-rush", red_and_yellow), red_and_yellow) == {}
    assert {player.name for player in printed("frog-rush", stock()).players} <= {"Black", "White"}
    three = printed("frog-rush-three", red_and_yellow)
    new = [part for part in plan(three, red_and_yellow).parts if part.to_print]
    assert [part.name for part in new if part.kind == "frog"] == ["frog-3"]
    assert {colour.name for part in new for colour in part.colours} <= {"Black", "White"}


def boxed(size, keys="", logs="B2, B3, B4"):
    players = "players: [{start: A1, home: A5}, {start: E5, home: E1}]"
    return pond(f"board: {{size: {size}, logs: [{logs}]}}\n{players}\nkit: {{box: true}}\n{keys}")


def test_a_box_is_reused_only_if_everything_packs_into_it():
    def tub(written):
        return next(part for part in written["parts"] if part["name"] == "box")

    seven = manifest(boxed("7x7"))
    assert lacking(boxed("7x7"), seven) == {}
    # A 6×6 grid is one module, which is less to store than the 7×7's but too wide for its box.
    assert lacking(boxed("6x6", "grid: {floor: 1.2}"), seven)["box"] == 1
    assert lacking(boxed("7x7", "supply: {straight: 40}"), seven)["box"] == 1
    fewer = manifest(boxed("7x7", "supply: {straight: 11}", logs="B2"), seven)
    assert (tub(fewer)["to_print"], tub(fewer)["job"]) == (0, tub(seven)["job"])


@pytest.mark.cad
def test_what_is_packed_into_an_old_box_is_inside_it_and_touches_nothing():
    fewer = boxed("7x7", "supply: {straight: 11, turn: 16}", logs="B2")
    kit = physical.Kit.made(fewer, game_of(fewer).table(fewer, USAGE), have=[manifest(boxed("7x7"))])
    assert kit["box"].owned == 1
    assert physical.box_faults(kit) == []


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
