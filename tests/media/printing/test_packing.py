import itertools
import math
from collections import Counter

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from boardgen.media.printing.plates.packing import GAP, MARGIN, TOWER, Packer, Surface

A1 = Surface(256, 256)
MINI = Surface(180, 180)
P1S = Surface(256, 256, ((0, 0, 18, 28),))


def oblong(width, depth):
    return shapely.box(7, -3, 7 + width, depth - 3)


def ell(width, depth, arm=15):
    return shapely.box(0, 0, width, arm) | shapely.box(0, 0, arm, depth)


def disc(width, _=None):
    return shapely.Point(0, 0).buffer(width / 2)


def packed(outlines, copies, bed, tower=False):
    """Packs, and holds the result to everything that a plate promises."""
    packer = Packer(outlines, bed)
    beds = [packer.gathered(full) for full in packer.pack(copies, tower=tower)]
    assert Counter(spot.index for each in beds for spot in each.spots) == Counter(copies)
    usable = shapely.box(MARGIN, MARGIN, bed.width - MARGIN, bed.depth - MARGIN).buffer(0.002)
    for each in beds:
        shapes = [spot.placed(outlines[spot.index]) for spot in each.spots]
        if each.centred:
            left, front, right, back = shapely.total_bounds(shapes)
            assert (left + right, front + back) == pytest.approx((bed.width, bed.depth))
        assert bool(each.tower) == tower
        if tower:
            shapes.append(shapely.box(*each.tower))
            assert shapes[-1].area == pytest.approx(TOWER**2)
        assert all(usable.contains(shape) for shape in shapes)
        assert all(one.distance(other) > 0.85 * GAP for one, other in itertools.combinations(shapes, 2))
        assert all((shape & shapely.box(*zone)).area < 0.1 for shape in shapes for zone in bed.excluded)
    return beds


@settings(max_examples=30, deadline=None, derandomize=True)
@given(
    st.lists(
        st.tuples(st.sampled_from([oblong, ell, disc]), st.floats(16, 170), st.floats(16, 120), st.integers(1, 6)),
        min_size=1,
        max_size=5,
    ),
    st.sampled_from([A1, MINI, P1S, Surface(250, 210), Surface(127.5, 102.3)]),
    st.booleans(),
)
def test_every_copy_is_placed_once_and_clear(shapes, bed, tower):
    outlines = [make(width, depth) for make, width, depth, _ in shapes]
    packer = Packer(outlines, bed)
    fitting = [index for index in range(len(shapes)) if packer.fits(index, tower=tower)]
    if fitting:
        packed(outlines, [index for index in fitting for _ in range(shapes[index][3])], bed, tower)


def test_a_bed_takes_a_hundred_tiles_and_no_more():
    assert [len(bed.spots) for bed in packed([oblong(22, 22)], [0] * 101, A1)] == [100, 1]


def test_corner_borders_nest():
    assert len(packed([ell(150, 150)], [0] * 6, A1)) == 1


def test_small_parts_go_inside_a_ring():
    ring = oblong(165, 165) - oblong(165, 165).buffer(-15)
    assert len(packed([ring, disc(100)], [0, 1], MINI)) == 1


def test_a_part_is_turned_to_fit():
    assert packed([oblong(190, 235)], [0], Surface(250, 210))[0].spots[0].quarters % 2 == 1


@pytest.mark.parametrize("side", [180, 180.5])
def test_a_part_may_fill_the_bed_to_its_margin(side):
    bed, room = Surface(side, side), side - 2 * MARGIN
    assert len(packed([oblong(room, room), disc(9)], [0, 0, 1], bed)) == 3
    assert not Packer([oblong(room + 0.1, 50)], bed).fits(0, tower=False)


def test_a_full_plate_is_still_clear_of_the_cutter_once_a_slicer_centres_it():
    assert all(bed.centred for bed in packed([oblong(22, 22)], [0] * 150, P1S))


def test_a_part_that_clears_the_cutter_only_off_centre_says_so():
    assert not packed([oblong(225, 225)], [0], P1S)[0].centred
    assert not Packer([oblong(240, 240)], P1S).fits(0, tower=False)


def test_a_round_spinner_leaves_a_corner_for_the_tower():
    packed([disc(120)], [0], MINI, tower=True)
    assert not Packer([oblong(120, 120)], MINI).fits(0, tower=True)


def test_a_few_parts_gather_in_the_middle():
    outline = disc(16)
    spots = packed([outline], [0] * 16, A1)[0].spots
    assert max(math.hypot(spot.x - 128, spot.y - 128) for spot in spots) < 55
