"""`colours: multi`: accents, what may share a plate, the slots of a changer, and the purge."""

import itertools
import random

import pytest
import shapely

from boardgen.core.colours import COLOUR_NAMES, Colour
from boardgen.core.table import Form
from boardgen.media.printing.part import Accent, PartKind
from boardgen.media.printing.plates.grouping import plan_plates
from boardgen.media.printing.plates.plate import slot_plan
from tests.media.printing.plates.made_up import BLUE, GREEN, PINK, RED, WHITE, config, guide_text, part, read, write

MULTI = "{colours: multi}"
EYES = shapely.MultiPolygon([shapely.box(2, 2, 4, 4), shapely.box(6, 2, 10, 6) - shapely.box(7, 3, 9, 5)])


def frog(size=(12, 12, 8)):
    return part("frog-1", PartKind.FROG, size, (GREEN,), accents=(Accent(EYES, 7.0, 7.4, WHITE),))


@pytest.mark.parametrize("flavour", ["bambu", "prusa"])
def test_an_accent_is_a_body_of_its_own_in_its_colour(tmp_path, flavour):
    [plate] = write(tmp_path, MULTI, [frog()]).manifest["plates"]
    [(_, ((body, first), (eyes, second)))] = read(tmp_path / plate["files"][flavour])
    assert [plate["colours"][extruder - 1] for extruder in (first, second)] == [GREEN.hex, WHITE.hex]
    assert body.is_volume
    assert eyes.is_volume
    assert eyes.volume == pytest.approx(EYES.area * 0.4, rel=0.1)
    assert body.volume + eyes.volume == pytest.approx(12 * 12 * 8, rel=1e-4)
    assert plate["tool_changes"] == 2


def test_a_part_with_no_room_for_a_tower_does_without_its_accents():
    printer = config("{preset: bambu-a1-mini, colours: multi}").printer
    [plate] = plan_plates([frog((160, 160, 8))], printer)
    assert (plate.filaments, plate.tower, plate.swap) == ([GREEN], None, None)


@pytest.mark.parametrize("height", [0.8, 2, 3.2])
def test_parts_of_two_plain_colours_never_share_a_plate(height):
    parts = [
        part("module", PartKind.GRID, (60, 60, 2), (BLUE,)),
        part("flower", PartKind.FLOWER, (16, 16, height), (PINK,)),
    ]
    assert [plate.filaments for plate in plan_plates(parts, config(MULTI).printer)] == [[BLUE], [PINK]]


def test_the_purge_and_its_time_are_in_the_cost(tmp_path):
    tiles = [part(f"tile-{top}", PartKind.TILE, (22, 22, 4), (WHITE, top)) for top in (GREEN, RED)]
    by_hand = plan_plates(tiles, config("bambu-a1").printer)
    cost = write(tmp_path, MULTI, tiles).manifest["cost"]
    assert (cost["plates"], cost["tool_changes"]) == (1, 5)  # to the first colour, and once in each of four layers
    assert cost["purge_grams"] > 5 * 0.28 * 1.24
    plain = sum(grams for plate in by_hand for grams in plate.grams.values())
    assert cost["grams"] == pytest.approx(plain + cost["purge_grams"], abs=0.11)
    assert cost["minutes"] > sum(plate.minutes for plate in by_hand) + 5
    assert "They include 5 tool changes" in guide_text(tmp_path)


@pytest.mark.parametrize("seed", range(4))
def test_a_plate_s_filaments_are_in_the_slots_and_none_is_loaded_before_it_is_needed(seed):
    dice = random.Random(seed)
    colours = list({Colour.parse(name).hex: Colour.parse(name) for name in dice.sample(COLOUR_NAMES, 7)}.values())
    parts = [part(f"tile-{n}", PartKind.TILE, (22, 22, 4), tuple(dice.sample(colours, 2))) for n in range(8)]
    plates = plan_plates(parts, config(MULTI).printer)
    plan = slot_plan(plates)
    assert all(
        set(plate.filaments) <= set(slots) and len(slots) <= 4 for plate, slots in zip(plates, plan, strict=True)
    )
    for plate, (before, after) in zip(plates[1:], itertools.pairwise(plan), strict=True):
        changed = {new for old, new in zip(before, after, strict=True) if old != new}
        assert changed == set(plate.filaments) - set(before)


def test_the_guide_and_the_manifest_give_the_same_slots(tmp_path):
    colours = (BLUE, GREEN, RED, PINK, WHITE, GREEN)
    parts = [part(f"slab-{n}", PartKind.GRID, (200, 200, 1), (colour,)) for n, colour in enumerate(colours)]
    plates = write(tmp_path, MULTI, parts).manifest["plates"]
    assert [plate["slots"] for plate in plates] == [[1], [2], [3], [4], [1], [2]]
    assert "Before plate 1 Blue Green Red Pink Before plate 5 White" in guide_text(tmp_path)


def test_a_two_sided_disc_keeps_its_swap_on_a_printer_of_one_colour(tmp_path):
    written = write(
        tmp_path, "{colours: single}", [part("disc", PartKind.DISC, (20, 20, 4), (WHITE, RED), form=Form.DISC)]
    )
    assert written.manifest["plates"][0]["swap_layer"] == 17
    assert "a player's colour on each side" in written.warnings[-1]
