"""Each inspection passes a sound shape and fails one that is broken on purpose."""

import numpy as np
import pytest
from manifold3d import Manifold
from trimesh import Trimesh

from boardgen.core.colours import Colour
from boardgen.media.printing.inspection.assembly import bed_faults, clash_faults
from boardgen.media.printing.inspection.shape import shape_faults
from boardgen.media.printing.part import Part, PartKind
from boardgen.media.printing.plan.planned import placed
from boardgen.media.printing.plan.sizes import Bed
from tests.media.printing.physical import block, mesh_of
from tests.support import layout

BASE = block(0, 0, 0, 20, 20, 4)


def flaring(degrees):
    return Manifold.cylinder(5, 5, 5 + 5 * np.tan(np.radians(degrees)), 48)


def arch(span):
    return block(0, 0, 0, span + 4, 10, 6) - block(2, -1, -1, span + 2, 11, 4)


SOUND = {
    "a block": BASE,
    "a 44° flare": flaring(44),
    "a bridge of 6": arch(6),
    "a wall of 0.8": BASE + block(2, 5, 0, 18, 5.8, 8),
    "an engraving underneath": BASE - block(3, 3, -1, 17, 17, 0.8),
    "an engraving in a side": BASE - block(3, -1, 1, 17, 0.6, 3),
    "a rounded ridge": BASE + Manifold.cylinder(16, 3, 3, 64).rotate((0, 90, 0)).translate((2, 10, 3.11)),
}
BROKEN = {
    "two bodies": (BASE + block(30, 0, 0, 40, 10, 4), "2 bodies"),
    "floating": (BASE.translate((0, 0, 1)), "not on the bed"),
    "blocks that meet along an edge": (BASE + block(20, 20, 0, 30, 30, 4), "not a closed volume"),
    "a 47° flare": (flaring(47), "overhangs"),
    "a bridge of 7": (arch(7), "overhangs"),
    "a shelf": (BASE + block(19, 0, 2, 22, 20, 4), "overhangs"),
    "a low shelf": (BASE + block(19, 0, 0.6, 24, 20, 4), "overhangs"),
    "a narrow arm": (BASE + block(19, 5, 2, 28, 5.8, 4), "overhangs"),
    "a hollow underneath": (BASE - block(3, 3, -1, 17, 17, 2), "overhangs"),
    "a stalactite": (arch(6) + Manifold.cylinder(2.5, 0, 1.2, 16).translate((5, 5, 2)), "mid-air"),
    "a wall of 0.7": (BASE + block(2, 5, 0, 18, 5.7, 8), "thinner"),
    "a thin wall two layers high": (BASE + block(2, 5, 0, 18, 5.7, 4.4), "thinner"),
    "a thin neck": (BASE + block(20, 9, 0, 20.5, 9.6, 4) + block(20.5, 0, 0, 30, 20, 4), "thinner"),
}


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_shape_passes(name):
    assert shape_faults(mesh_of(SOUND[name])) == []


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_shape_fails_for_its_own_reason(name):
    solid, reason = BROKEN[name]
    assert any(reason in fault for fault in shape_faults(mesh_of(solid)))


@pytest.mark.parametrize("damage", [lambda faces: faces[1:], lambda faces: faces[:, ::-1]], ids=["hole", "inside out"])
def test_a_damaged_mesh_is_no_closed_volume(damage):
    mesh = mesh_of(BASE)
    assert shape_faults(Trimesh(mesh.vertices, damage(mesh.faces))) == ["it is not a closed volume"]


@pytest.mark.parametrize(
    ("printer", "size", "fits"),
    [
        ("prusa-mk4", (200, 240, 220), True),
        ("prusa-mk4", (201, 240, 10), False),
        ("prusa-mk4", (10, 10, 221), False),
        ("bambu-p1s", (216, 220, 10), True),
        ("bambu-p1s", (216, 246, 10), False),  # it would cross the purge line
        ("bambu-p1s", (230, 230, 10), False),
        ("bambu-a1", (230, 230, 10), True),
    ],
)
def test_a_part_fits_either_way_round_within_the_margin_and_clear_of_excluded_zones(printer, size, fits):
    bed = Bed.of(layout(f"game: hoppy-trails\nprinter: {printer}").printer)
    assert (bed_faults(mesh_of(block(0, 0, 0, *size)), bed) == []) == fits


@pytest.mark.parametrize(("place", "clashes"), [((20, 0, 0), 0), ((0, 0, 4), 0), ((19.9, 0, 0), 1), ((0, 0, 0), 1)])
def test_placed_parts_may_touch_but_not_intersect(place, clashes):
    places = (placed(0, 0), placed(*place))
    part = Part("block", PartKind.TILE, "Block", 2, (Colour.parse("Red"),), placements=places, mesh=mesh_of(BASE))
    assert len(clash_faults([part])) == clashes
