import pytest

from boardgen.core.colours import Colour
from boardgen.media.lego.catalogue import DIE, FROG, PARTS, PLATE_3X3, nearest
from boardgen.media.lego.colours import COLOURS, EASY_TO_TELL, GREEN, NAMED, difference
from boardgen.media.lego.writer import warnings_about
from tests.media.lego.layouts import STYLES, assembled
from tests.support import case, layout


def two(first, second, keys=""):
    players = (
        f"[{{name: A, colour: '{first}', from: south, to: north}},"
        f" {{name: B, colour: '{second}', from: north, to: south}}]"
    )
    return layout(f"game: frog-rush\nplayers: {players}\nlego: {{{keys}}}")


def told(config):
    return list(warnings_about(config, assembled(config)))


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
    assert {lot.colour: count for lot, count in assembly.model.inventory.items() if lot.part is FROG} == {
        NAMED["Magenta"]: 5
    }


def test_moulded_frogs_take_a_colour_that_was_made():
    config = two("Blue", "Red", "frogs: moulded")
    scheme = assembled(config).pieces.scheme
    assert all(scheme.moulded)
    assert told(config) == [
        f"In LEGO, A is {scheme.families[0].name} and not Blue: the part “Frog” was never made in Blue."
    ]


def test_two_families_of_one_colour_are_moved_apart():
    config = two("Red", "#C81A0A")
    families = assembled(config).pieces.scheme.families
    assert families[0].name == "Red"
    assert difference(*families) >= EASY_TO_TELL
    assert told(config)[0].endswith(": Red is too like another player's colour.")


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("theme", ["pond", "space", "garden"])
@pytest.mark.parametrize("game", ["hoppy-trails", "frog-rush"])
def test_the_default_colours_need_no_warning(game, theme, style):
    assert told(layout(f"game: {game}\ntheme: {theme}\nlego: {style}")) == []


def test_only_the_die_s_bricklink_id_is_unconfirmed():
    assert [part for part in PARTS if not part.confirmed] == [DIE]
    assert FROG.bricklink == "33320"
