"""What each bundled language calls the known colours, for players who go by theirs."""

import csv
import functools
import math

from boardgen.config.values import spelling
from boardgen.core.colours import COLOUR_NAMES, Colour
from boardgen.runtime.resources import bundled


@functools.cache
def _words() -> dict[str, dict[str, str]]:
    with (bundled("templates") / "config" / "colour_names.csv").open(encoding="utf-8") as table:
        return {row["en"]: row for row in csv.DictReader(table)}


@functools.lru_cache(maxsize=256)  # the studio reads the config at every stroke
def word_for(colour: Colour, language: str) -> str:
    """A hex code goes by the nearest known colour. Any other language gets English."""
    nearest = min(_words(), key=lambda name: (name != colour.name, math.dist(Colour.parse(name).rgb, colour.rgb)))
    if language != "en" and language in _words()[nearest]:
        return _words()[nearest][language]
    return colour.name if colour.name in COLOUR_NAMES else nearest


def colour_called(word: str, language: str) -> Colour | None:
    """The colour that this word names, in the language or in English."""
    for colour in map(Colour.parse, COLOUR_NAMES):
        if spelling(word) in (spelling(colour.name), spelling(word_for(colour, language))):
            return colour
    return None
