import pytest

from boardgen.core.colours import Colour
from boardgen.media.lego.catalogue import DIE, FROG, PARTS, PLATE_3X3
from boardgen.media.lego.colours import COLOURS, GREEN, MAGENTA
from boardgen.media.lego.matching import EASY_TO_TELL, difference, nearest
from tests.media.lego.layouts import assembled
from tests.support import case, layout


def scheme(first, second, keys=""):
    players = (
        f"[{{name: A, colour: '{first}', from: south, to: north}},"
        f" {{name: B, colour: '{second}', from: north, to: south}}]"
    )
    return assembled(layout(f"game: frog-rush\nplayers: {players}\nlego: {{{keys}}}")).pieces.scheme


def told(scheme):
    return [str(each) for each in scheme.substitutions if each.noticeable]


@pytest.mark.parametrize(
    ("wanted", "used"),
    [
        ("Blue", "Blue"),
        ("Pink", "Dark Pink"),
        ("Grey", "Light Bluish Gray"),
        ("Brown", "Reddish Brown"),
        ("Bright Green", "Lime"),
        ("Magenta", "Magenta"),
        ("Navy", "Dark Blue"),
        ("#FF0000", "Red"),
    ],
)
def test_a_colour_gets_the_one_that_a_person_would_pick(wanted, used):
    assert nearest(Colour.parse(wanted)).name == used


def test_a_lego_colour_is_its_own_nearest():
    assert [nearest(Colour.parse(colour.hex)) for colour in COLOURS] == list(COLOURS)


def test_a_part_gets_the_nearest_colour_that_it_was_made_in():
    assert nearest(Colour.parse("#4B9F4A"), [PLATE_3X3]) == GREEN


def test_colour_never_made():
    assembly = assembled(case("colour-never-made"))
    assert [colour.name for colour in assembly.pieces.scheme.families] == ["Blue", "Magenta"]
    assert {lot: count for lot, count in assembly.model.inventory.items() if lot.part is FROG} == {(FROG, MAGENTA): 5}
    assert told(assembly.pieces.scheme) == [
        "Blue: the moulded frog was never made in Blue, so these frogs are built from bricks.",
        "Plum: Magenta in place of #7A1F5C, as that is LEGO's nearest colour.",
    ]


def test_moulded_frogs_take_a_colour_that_was_made():
    chosen = scheme("Blue", "Red", "frogs: moulded")
    assert all(chosen.moulded)
    assert told(chosen) == [f"A: {chosen.families[0].name} in place of Blue, as the frog was never made in Blue."]


def test_two_families_of_one_colour_are_moved_apart():
    chosen = scheme("Red", "#C81A0A")
    assert chosen.families[0].name == "Red"
    assert difference(*chosen.families) >= EASY_TO_TELL
    assert "as Red is too like another player's colour" in told(chosen)[0]


def test_colours_that_lego_has_need_no_word():
    assert told(scheme("Red", "Yellow")) == []


def test_only_the_die_s_bricklink_id_is_unconfirmed():
    assert [part for part in PARTS if not part.confirmed] == [DIE]
    assert FROG.bricklink == "33320"
