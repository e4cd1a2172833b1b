import random

import pytest

from boardgen.config.model import LANGUAGES
from boardgen.core.colours import COLOUR_NAMES, Colour
from boardgen.games.loading import from_data, loads


def seats(players, language="en", game="frog-rush"):
    layout = loads(f"game: {game}\nlanguage: {language}\nplayers: {players}")
    return [(player.name, player.colour.name) for player in layout.players]


@pytest.mark.parametrize(
    ("players", "language", "expected"),
    [
        ("[{colour: blue}, {}]", "en", [("Blue", "Blue"), ("Yellow", "Yellow")]),
        ("[{name: Blue}, {}]", "en", [("Blue", "Blue"), ("Yellow", "Yellow")]),
        ("[{}, {colour: Red}]", "en", [("Yellow", "Yellow"), ("Red", "Red")]),
        ("[{}, {name: red}]", "en", [("Yellow", "Yellow"), ("red", "Red")]),
        ("[{colour: '#FF0000'}, {colour: Red}]", "en", [("Red", "#FF0000"), ("Red 2", "Red")]),
        ("[{name: Red, colour: Blue}, {name: Blue}]", "en", [("Red", "Blue"), ("Blue", "Yellow")]),
        ("[{name: Facade}, {colour: Gray}]", "en", [("Facade", "Red"), ("Gray", "Gray")]),
        ("[{}, {}]", "Deutsch", [("Rot", "Red"), ("Gelb", "Yellow")]),
        ("[{name: Grün}, {name: Blue}]", "de", [("Grün", "Green"), ("Blue", "Blue")]),
        ("[{colour: Navy}, {colour: Gray}]", "fr", [("Bleu marine", "Navy"), ("Gris", "Gray")]),
        ("[{}, {colour: '#0000FF'}]", "es", [("Rojo", "Red"), ("Azul", "#0000FF")]),
    ],
)
def test_a_family_is_never_given_another_colours_name(players, language, expected):
    assert seats(players, language) == expected


def test_a_hoppy_trails_frog_keeps_its_own_name_and_colour():
    assert seats("[{colour: Blue}, {name: Violet}]", "de", "hoppy-trails") == [
        ("Puddles", "Blue"),
        ("Violet", "Bright Green"),
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_known_colour_has_a_word_that_means_it(language):
    words = {name: seats(f"[{{colour: {name}}}, {{name: Pip}}]", language)[0][0] for name in COLOUR_NAMES}
    for name, word in words.items():
        _, colour = seats(f"[{{name: {word}}}, {{name: Pip}}]", language)[0]
        assert Colour.parse(colour).hex == Colour.parse(name).hex
    assert (words["Red"] == "Red") == (language == "en")


@pytest.mark.parametrize("game", ["hoppy-trails", "frog-rush"])
def test_what_is_filled_in_never_clashes_and_reads_back(game):
    chance = random.Random(0)
    for _ in range(60):
        names = chance.sample(["Red", "Blue", "Gelb", "Sprout", "Pip", "", "", "", ""], 4)
        colours = chance.sample(["Red", "Blue", "#1E4FB9", "Orange", "", "", "", ""], 4)
        players = [
            {key: value for key, value in (("name", name), ("colour", colour)) if value}
            for name, colour in zip(names, colours, strict=True)
        ]
        layout = from_data({"game": game, "language": chance.choice(LANGUAGES), "players": players})
        assert len({player.name for player in layout.players}) == 4
        assert len({player.colour for player in layout.players}) == 4
        assert from_data(layout.to_data()) == layout
