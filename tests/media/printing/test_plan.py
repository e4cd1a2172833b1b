"""The print plan, which needs no CAD."""

import re
import subprocess
import sys

import pytest
import shapely

from boardgen.core.errors import FailedCheckError
from boardgen.games import game_of
from boardgen.games.loading import from_data
from boardgen.media.printing.plan.board.cells import Pattern
from boardgen.media.printing.plan.kit import fewer_plates, plan_kit
from boardgen.media.printing.plan.limits import unprintable
from boardgen.media.printing.recipes import Slab
from tests.media.printing.drawn import drawn
from tests.media.printing.physical import placed
from tests.support import USAGE, case, layout

POND, RUSH = "game: hoppy-trails\n", "game: frog-rush\n"


def findings(chosen):
    return unprintable(game_of(chosen).table(chosen), chosen.grid, chosen.printer, chosen.kit)


def plan(chosen):
    chosen = layout(chosen) if isinstance(chosen, str) else chosen
    return plan_kit(game_of(chosen).table(chosen, USAGE), chosen.grid, chosen.printer, chosen.kit)


def named(chosen, *kinds):
    return {part.name: part for part in plan(chosen).parts if not kinds or part.kind in kinds}


def following(chosen, hint):
    """The layout of a maker who does as the hint says."""
    data = chosen.to_data()
    for section, key, value in re.findall(r"(grid|printer)\.(\w+) to ([\d.]*\d)", hint):
        data[section][key] = float(value)
    for key, value in re.findall(r"with a (bed|height) of (\S+)", hint):
        data["printer"][key] = value
    return from_data(data)


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        (POND + "grid: {pocket: 14}", "their pictures need 16 mm"),
        (POND + "grid: {pitch: 20, pocket: 12, clearance: 1, owned: true}", "their pictures need 16 mm"),
        (POND + "grid: {pocket: 24}", "walls at the edge"),
        (POND + "grid: {floor: 0, depth: 0.5}", "too thin for its joints"),
        (POND + "grid: {floor: 0.2}", "less than two layers"),
        (POND + "kit: {box: true}\nprinter: {bed: 92x200}", "needs a margin and a box"),
        (POND + "kit: {box: true}\nprinter: {height: 20}", "the box is"),
        (POND + "grid: {pitch: 40, joint_clearance: 1}", "slip out"),
        (POND + "printer: {bed: 85x200}", "a spinner of 8 sectors"),
        (POND + f"spinner: {['turn'] * 24}\nprinter: {{bed: 150x150}}", "a spinner of 24 sectors"),
        (POND + "printer: {nozzle: 1}", "1 mm nozzle"),
        (POND + "printer: {nozzle: 0.8, layer: 0.6}", "too little for layers"),
        (RUSH + "printer: {height: 15}", "the die is 20 mm"),
        (RUSH + "grid: {pitch: 60}\nprinter: {bed: 50x50}", "bed is too small"),
        (RUSH + "die: [1, 2, 3, 4]\nprinter: {bed: 80x80}", "a spinner of 4 sectors"),
    ],
)
def test_an_unprintable_config_gets_the_cause_and_a_hint_that_works(config, cause):
    chosen = layout(config)
    (finding,) = findings(chosen)
    assert (finding.code, finding.severity) == ("unprintable", "error")
    assert cause in finding.message
    assert findings(following(chosen, finding.hint)) == []
    with pytest.raises(FailedCheckError, match=cause):
        plan(chosen)


def test_an_owned_grid_may_have_walls_that_we_could_not_print():
    assert findings(layout(POND + "grid: {pocket: 24.8, owned: true}")) == []


def test_the_plan_imports_no_cad():
    heavy = {"cadquery", "OCP", "numba", "trimesh"}
    program = f"import sys, boardgen.media.printing.plan.kit; sys.exit(bool({heavy} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


@pytest.mark.parametrize("seed", range(500, 508))
def test_any_plan_fits_the_bed_and_nothing_overlaps(seed):
    chosen, table = drawn(seed)
    if found := unprintable(table, chosen.grid, chosen.printer, chosen.kit):
        assert all(re.search(r"\d", each.hint) for each in found)
        return
    parts = plan_kit(table, chosen.grid, chosen.printer, chosen.kit).parts
    assert len({part.name for part in parts}) == len(parts)
    assert all(len(part.placements) <= part.quantity for part in parts)
    outlines = []
    for part in (each for each in parts if isinstance(each.recipe, Slab)):
        left, front, right, back = part.recipe.outline.bounds
        size, bed = sorted((right - left, back - front)), sorted(chosen.printer.bed)
        assert part.recipe.outline.geom_type == "Polygon"
        assert size[0] + 9.99 <= bed[0]
        assert size[1] + 9.99 <= bed[1]
        if part.kind in ("grid", "border", "sign", "tray"):
            outlines += [placed(part.recipe.outline, each) for each in part.placements]
    assert shapely.union_all(outlines).area == pytest.approx(sum(each.area for each in outlines), abs=1e-3)


def test_the_cut_is_for_the_fewest_plates_and_then_for_equal_modules():
    def spaces(config):
        modules = named(POND + config, "grid").values()
        return sorted(len(Pattern.parse(part.job.face).points("space")) for part in modules for _ in part.placements)

    assert spaces("") == [20, 20, 30, 30]  # two to a plate, where four of 25 would take four
    assert spaces("grid: {pitch: 24}") == [100]
    assert [part.quantity for part in named(POND + "printer: {bed: 140x140}", "grid").values()] == [4]


def test_a_nearby_pitch_is_offered_only_if_it_saves_a_plate():
    def hint(config, now):
        chosen = layout(POND + config)
        return fewer_plates(chosen, game_of(chosen).table(chosen), now)

    assert hint("", 2) == "With grid.pitch 24, the grid would take one plate, not 2."
    assert hint("grid: {pitch: 24}", 1) is None
    assert hint("grid: {pitch: 30}", 2) is None
    assert "grid.pitch 24 and grid.pocket 21," in hint("grid: {pocket: 22}", 2)


def test_a_lean_kit_is_a_lattice_and_the_pieces_unless_the_maker_says_otherwise():
    lean = named(POND + "kit: lean")
    pieces = {"tile", "log", "flower", "frog", "spinner", "pivot", "pointer"}
    assert {part.kind for part in lean.values()} == {"grid", *pieces}
    assert [level.height for level in lean["grid-a"].recipe.levels] == [0]
    assert lean["spinner"].size[0] < named("hoppy-trails")["spinner"].size[0] - 5
    fuller = named(POND + "kit: {preset: lean, borders: true, box: true}\ngrid: {floor: 1}")
    assert {"border-1", "box", "box-lid"} <= set(fuller)
    assert fuller["grid-a"].recipe.levels[0].height == 1


@pytest.mark.parametrize(
    ("config", "colours"),
    [("", 2), ("players: [{colour: White}, {colour: Red}]", 1), ("palette: {flower: Bright Green}", 1)],
)
def test_a_lone_figure_shares_the_plate_of_its_tiles_unless_its_back_could_be_taken_for_another(config, colours):
    assert len(named(POND + config)["frog-2"].colours) == colours


def test_a_small_bed_needs_at_most_sixteen_modules_and_none_is_a_sliver():
    modules = named(case("small-bed"), "grid").values()
    assert sum(part.quantity for part in modules) <= 16
    for part in modules:
        left, front, right, back = part.recipe.outline.bounds
        assert min(right - left, back - front) > 50


def test_only_the_tiles_that_the_spinner_calls_for_are_made_in_the_playtests_quantities():
    tiles = named(POND + "spinner: [left, any+flower]\nrules: {leaps: {}}\nsupply: {any: 7}", "tile")
    quantities = {name: part.quantity for name, part in tiles.items() if "home" not in name}
    assert quantities == {"tile-left": USAGE["left"], "tile-any": 7, "tile-start-1": 1, "tile-start-2": 1}


@pytest.mark.parametrize(
    ("faces", "kinds"), [(1, ["die"]), (3, ["die"]), (4, ["spinner", "pointer"]), (12, ["spinner", "pointer"])]
)
def test_faces_that_do_not_divide_six_get_a_spinner(faces, kinds):
    assert list(named(RUSH + f"die: {[2] * faces}", "die", "spinner", "pointer")) == kinds


@pytest.mark.parametrize(
    ("depth", "layer", "swap"), [(2, 0.2, 3.4), (2, 0.3, 3.3), (5, 0.2, 6.4), (3, 0.16, 4.48), (0, 0.2, 1.8)]
)
def test_the_swap_is_below_the_engraved_face_at_a_whole_layer(depth, layer, swap):
    parts = named(POND + f"grid: {{depth: {depth}}}\nprinter: {{layer: {layer}}}", "tile", "border")
    assert {part.swap_height for part in parts.values()} == {swap}


def test_a_piece_of_the_light_colour_needs_no_swap():
    tile = named(POND + "palette: {tile: White}")["tile-any"]
    assert (len(tile.colours), tile.swap_height) == (1, None)


def test_the_title_has_a_sign_where_the_bank_has_no_straight_run():
    pond = (
        'board: {map: "..~..\\n.~~~.\\n~~~~~\\n.~~~.\\n..~.."}\nplayers: [{start: C1, home: C5}, {start: A3, home: E3}]'
    )
    assert "sign" in named(POND + pond)
    assert "sign" not in named("hoppy-trails")


def test_a_name_that_is_cut_short_is_reported():
    name = "Bartholomew Montgomery the Third"
    (warning,) = plan(POND + f"players: [{{name: {name}, start: D1, home: D10}}, {{start: G10, home: G1}}]").warnings
    assert name in warning
    assert warning.endswith("….")


def test_moving_a_log_changes_no_recipe():
    before, after = (named(POND + f"board: {{size: 10x10, logs: [{cell}]}}") for cell in ("C3", "D4"))
    assert {name: part.recipe for name, part in before.items()} == {name: part.recipe for name, part in after.items()}
