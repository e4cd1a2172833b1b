"""What `printing.pdf` and the manifest say of the cost, the trial and the parts that a maker has."""

import re
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from boardgen.games import game_of
from boardgen.media.printing.part import PartKind
from boardgen.media.printing.plates.writer import write_plates
from boardgen.media.render.pdf import page_images, page_texts
from tests.media.printing.plates.made_up import WHITE, config, guide_text, having, kit, part, write

NOTE, HINT = "Take G1 from <b>Old</b> & put it at A1.", "A pitch of 24 would save a plate."


def test_it_opens_with_the_cost_that_the_manifest_has(tmp_path):
    manifest = write(tmp_path, "bambu-a1", hint=HINT, trial=kit()[3:4]).manifest
    cost, plates = manifest["cost"], manifest["plates"]
    assert (cost["plates"], cost["swaps"], cost["hint"]) == (6, 3, HINT)
    assert cost["grams"] == pytest.approx(sum(plate["grams"] for plate in plates), abs=0.1)  # without the trial
    assert cost["grams"] == pytest.approx(sum(spool["grams"] for spool in cost["spools"]), abs=0.3)
    assert cost["hours"] == pytest.approx(sum(plate["minutes"] for plate in plates) / 60, abs=0.1)
    grams, time = re.fullmatch(
        r"(\d+ g) of PLA \(Blue \d+ g, .*\), about (.*), 6 plates and 3 swaps\.", cost["summary"]
    ).groups()
    opening, _, rest = page_texts(tmp_path / "printing.pdf")[0].partition("Try it first")
    for words in (grams, time, "6 plates", "3 swaps by hand", HINT, *(spool["name"] for spool in cost["spools"])):
        assert words in opening
    assert all((tmp_path / file).exists() for file in manifest["trial"]["files"])
    assert re.findall(r"trial/\S+", rest) == ["trial/trial-bambu.3mf"]


def test_it_says_how_to_swap_with_and_without_an_ams(tmp_path):
    write(tmp_path, "bambu-a1", kit()[1:2])
    assert re.search("Without an AMS, choose Add Pause.*With an AMS, add the second filament", guide_text(tmp_path))


def test_it_says_what_share_of_games_the_supply_covers_and_shows_the_box(tmp_path):
    layout = config("{bed: 300x300}")
    table = replace(game_of(layout).table(layout), coverage=0.909)
    write_plates(layout, table, kit()[3:4], tmp_path, box=[("Tiles & <logs>", Image.new("RGB", (40, 30)))])
    assert re.search(
        "Your printer, 300×300 mm.*covers 90% of games.*Packing the box 1. Tiles & <logs>", guide_text(tmp_path)
    )


def test_only_what_is_lacking_is_printed(tmp_path):
    owned = {"module": 2, "log": 1}
    parts = [having(each, owned.get(each.name, each.quantity)) for each in kit()]
    plates = write(tmp_path, "bambu-a1", parts, notes=[NOTE]).manifest["plates"]
    assert [plate["parts"] for plate in plates] == [{"module": 1}, {"log": 1}]
    text = guide_text(tmp_path)
    assert f"From your old box • {NOTE}" in text
    assert "G1 old box and plate 1" in text
    assert "trail" not in text


def test_a_print_of_under_an_hour_needs_no_trial(tmp_path):
    assert write(tmp_path, "bambu-a1", kit()[3:4], trial=kit()[3:4]).manifest["trial"] is None


def test_with_nothing_lacking_there_are_no_plates(tmp_path):
    parts = [having(each, each.quantity) for each in kit()]
    manifest = write(tmp_path, "bambu-a1", parts, notes=[NOTE], trial=kit()[3:4]).manifest
    assert [path.name for path in tmp_path.iterdir()] == ["printing.pdf"]
    assert (manifest["plates"], manifest["cost"]["grams"], manifest["trial"], manifest["project"]) == (
        [],
        0,
        None,
        None,
    )
    assert manifest["cost"]["summary"].startswith("Nothing to print")
    assert re.search(f"Nothing to print.*{NOTE}.*G1 old box", guide_text(tmp_path))


def test_it_has_no_word_of_the_pond_in_another_theme(tmp_path):
    parts = [replace(each, description="Piece") for each in kit()]
    write(tmp_path, "bambu-a1", parts, "theme: {frog: rocket, flower: star, log: meteor}")
    text = guide_text(tmp_path)
    assert "_rocket_green.3mf" in text
    assert not re.search("frog|flower|log|pond", text, re.IGNORECASE)


@pytest.mark.parametrize(
    ("printer", "said", "unsaid"),
    [
        ("ender-3", "Cura.*Filament Change.*whether your firmware can pause.*M600", "Bambu|AMS|Orca|PrusaSlicer"),
        ("prusa-mk4", "PrusaSlicer.*already holds the change", "(?i)bambu|AMS|Orca|Cura"),
        ("bambu-p1s", "Bambu Studio.*invalid config, load geometry data only", "(?i)prusa|Orca|Cura"),
        ("creality-k1c", "OrcaSlicer.*Add Pause", "Bambu Studio|AMS|Prusa|Cura"),
        ("{bed: 300x300}", "Your printer.*PrusaSlicer.*OrcaSlicer", "Bambu Lab|AMS"),
    ],
)
def test_it_speaks_only_of_the_chosen_printer_and_its_slicer(tmp_path, printer, said, unsaid):
    write(tmp_path, printer, [kit()[1], kit()[-1]], trial=kit()[3:4])
    assert re.search(said, guide_text(tmp_path))
    assert not re.search(unsaid, guide_text(tmp_path))


def test_the_map_of_a_white_grid_has_ink_in_it(tmp_path):
    module = part("module", PartKind.GRID, (120, 120, 4), (WHITE,), label="G1", placements=(np.eye(4),))
    write(tmp_path, "bambu-a1", [having(module, 1)])
    [page] = page_images((tmp_path / "printing.pdf").read_bytes(), 36)
    assert np.count_nonzero(np.array(page.convert("L")) < 225) > (120 * 2 / 2) ** 2 * 0.9  # 2 points a mm, at 36 dpi


def test_it_says_how_each_kind_of_part_that_the_kit_has_is_fitted(tmp_path):
    kinds = (PartKind.SCENERY, PartKind.PIVOT)
    write(tmp_path, "bambu-a1", [kit()[0], *(part(kind.value, kind, (9, 9, 2), (WHITE,)) for kind in kinds)])
    text = guide_text(tmp_path)
    assert re.search("The modules.*The scenery plugs.*Push the pivot up", text)
    assert not re.search("catches|inlays|The borders", text)
