"""The box: all of a game goes in, and stays in."""

import numpy as np
import pytest

from boardgen.media.printing.inspection.assembly import clash_faults, manifold
from boardgen.media.printing.plan.planned import placed
from boardgen.media.printing.preview import box_pictures
from tests.media.printing import physical
from tests.media.printing.physical import block, kit_of, mesh_of, overlap, section, solid_at

pytestmark = pytest.mark.cad

BOXED = "kit: {box: true}\n"
POND, RUSH = f"game: hoppy-trails\n{BOXED}", f"game: frog-rush\n{BOXED}"


@pytest.mark.parametrize(
    ("config", "is_split"),
    [(POND, False), (RUSH, False), (RUSH + "printer: {bed: 120x120}", True)],
    ids=["pond", "rush", "small"],
)
def test_the_whole_game_packs_into_a_box_that_splits_for_a_small_bed(config, is_split):
    kit = kit_of(config)
    assert physical.kit_faults(kit) == []
    assert (sum(part.quantity for part in kit.of("box")) > 2) == is_split


def test_what_is_left_out_or_collides_or_is_not_held_is_noticed():
    kit = kit_of(POND)
    packed = kit["log"].packed
    assert physical.box_faults(kit.with_part("log", packed=packed[1:])) == ["log is left out of the box"]
    raised = (placed(0, 0, 40) @ packed[0], *packed[1:])
    assert physical.box_faults(kit.with_part("log", packed=raised)) == ["log sticks out of the box"]
    assert "in the box, log and log overlap" in clash_faults(kit.with_part("log", packed=packed * 2).parts)[0]
    short = mesh_of(manifold(kit["box-lid"].mesh).trim_by_plane((0, 0, -1), -5))
    assert physical.box_faults(kit.with_part("box-lid", mesh=short)) == ["a lid falls off"]


def test_in_play_it_is_the_supply_tray_with_room_for_a_finger_before_each_row_of_tiles():
    kit = kit_of(POND)
    assert "tray-supply" not in [part.name for part in kit.parts]
    tub = solid_at(kit["box"], kit["box"].placements[0])
    for name in ("tile-straight", "tile-turn", "tile-any", "tile-leap"):
        tiles = [solid_at(kit[name], each).bounding_box() for each in kit[name].placements]
        left, front, bottom, right, _, top = min(tiles, key=lambda bounds: bounds[1])
        assert overlap(tub, block(left, front - 11.5, bottom + 0.1, right, front, top)) == 0
        assert overlap(tub, block(left, front, bottom - 0.1, right, front + 1, top)) > 0


def test_the_lid_bears_the_title_and_the_pictures_show_it_in_the_second_colour():
    kit, other = kit_of(POND), kit_of(POND + "title: Mia", ("box",))
    assert section(other["box-lid"].mesh, 0.2).area > section(kit["box-lid"].mesh, 0.2).area + 100
    *_, (_, closed) = pictures = box_pictures(kit.parts)
    assert len(pictures) == 3
    pixels = np.array(closed.convert("RGB"))
    height, width, _ = pixels.shape
    assert (pixels[height // 3 : -height // 3, width // 3 : -width // 3].min(axis=2) > 180).mean() > 0.1
