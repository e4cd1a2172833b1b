"""Each guarantee fails on a model that is broken on purpose."""

from dataclasses import replace

import pytest

from boardgen.core.board import Cell
from boardgen.core.errors import MachineError
from boardgen.media.lego import pieces
from boardgen.media.lego.catalogue import BASEPLATES, BRICKS, FROG, JUMPER, PLATE_3X3, PLATES, TILES
from boardgen.media.lego.colours import BLUE, GREEN, RED
from boardgen.media.lego.draft import Layer
from boardgen.media.lego.inspection import model_faults, play_faults
from boardgen.media.lego.model import Brick, Instance, Model, Pose, Step
from boardgen.media.lego.writer import inspected
from tests.media.lego.layouts import assembled
from tests.support import layout


def put(part, x, y, level=0, turns=0, colour=RED):
    """On a baseplate whose middle is the origin."""
    return Brick(part, colour, Pose.at(x, y, level + 0.5, turns))


def model(*entries):
    return Model("test", "Test", tuple(Step((entry,)) for entry in entries))


def faults(*entries):
    return "\n".join(model_faults(model(Brick(BASEPLATES[16], GREEN, Pose()), *entries)))


def test_a_sound_model_has_no_faults():
    assert not faults(put(PLATES[1, 2], 0, 0.5), put(PLATES[1, 2], 1.5, 0, turns=1), put(JUMPER, 1, 0, 1))
    assert not faults(put(JUMPER, 0, 0), put(PLATE_3X3, 0, 0, 1))


@pytest.mark.parametrize(
    ("entries", "fault"),
    [
        ([put(JUMPER, 0, 0), put(FROG, 0, 0, 1, colour=BLUE)], "Blue Frog was never made"),
        ([put(PLATES[1, 2], 0, 0.5, turns=1)], "is off the studs"),
        ([put(PLATES[2, 2], 0.5, 0.5)], "is off the studs"),
        ([put(FROG, 0.5, 0.5)], "is off the studs"),  # its nose is on the next stud
        ([put(PLATES[2, 2], 0, 0), put(PLATES[2, 2], 1, 1)], "overlaps"),
        ([put(PLATES[2, 2], 0, 0, 3)], "is not joined"),
        ([put(TILES[2, 2], 0, 0), put(PLATES[2, 2], 0, 0, 1)], "is not joined"),
        ([Brick(BASEPLATES[16], GREEN, Pose.at(16, 0))], "is not joined"),
        ([put(PLATES[2, 2], 0, 0, 1), put(PLATES[2, 2], 0, 0)], "has nothing to hold it"),
        ([put(BRICKS[2, 2], 0, 0), put(PLATES[2, 4], 1, 0, 3), put(PLATES[2, 2], 2, 0)], "goes under"),
    ],
)
def test_a_broken_model_is_caught(entries, fault):
    assert fault in faults(*entries)


def test_a_plate_across_the_seam_ties_two_baseplates():
    assert not faults(Brick(BASEPLATES[16], GREEN, Pose.at(16, 0)), put(PLATES[2, 4], 8, 0))


def test_a_sub_model_must_hold_together_in_the_hand():
    two_halves = model(*(Brick(PLATES[2, 2], RED, Pose.at(x, 0)) for x in (0, 2)))
    assert "is not joined" in faults(Instance(two_halves, Pose.at(0, 0, 0.5)))


def test_scenery_over_a_space_is_caught():
    assembly = assembled(layout("hoppy-trails"))
    in_the_way = Brick(BRICKS[1, 1], RED, assembly.stands[Cell.parse("E5")].of(Pose.at(1.5, 0.5, -1)))
    [fault, *_] = play_faults(replace(assembly, board=[*assembly.board, Layer("", [in_the_way])]))
    assert "E5 would hit the board" in fault


def test_a_space_with_no_stud_is_caught():
    assembly = assembled(layout("hoppy-trails"))
    bare = replace(assembly, board=[Layer("", [brick for brick in assembly.fixed if brick.part is not JUMPER])])
    assert "A1 has no stud to stand on" in play_faults(bare)


def test_a_frog_with_no_plinth_hits_the_markers(monkeypatch):
    monkeypatch.setitem(pieces._BY_ROLE, "frog", lambda design: design.add(FROG, design.own, turns=2))
    with pytest.raises(MachineError, match="overlaps"):
        inspected(assembled(layout("hoppy-trails")))


def test_a_low_beak_hits_a_frog_on_the_next_space(monkeypatch):
    def stooping(design):
        return design.add(PLATES[1, 1], design.own).add(PLATES[1, 2], RED, 0, 0.5, turns=1)

    monkeypatch.setitem(pieces._BY_ROLE, "stork", stooping)
    assert any("would overlap" in fault for fault in play_faults(assembled(layout("frog-rush"))))
