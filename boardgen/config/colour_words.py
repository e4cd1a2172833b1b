"""What each bundled language calls the known colours, for players who go by theirs."""

import functools
import math

from boardgen.config.values import spelling
from boardgen.core.colours import COLOUR_NAMES, Colour

_COLUMNS = ("de", "fr", "es")
_WORDS = {
    "Red": ("Rot", "Rouge", "Rojo"),
    "Dark Red": ("Dunkelrot", "Rouge foncé", "Rojo oscuro"),
    "Maroon": ("Weinrot", "Bordeaux", "Granate"),
    "Pink": ("Rosa", "Rose", "Rosa"),
    "Magenta": ("Magenta", "Magenta", "Magenta"),
    "Orange": ("Orange", "Orange", "Naranja"),
    "Yellow": ("Gelb", "Jaune", "Amarillo"),
    "Gold": ("Gold", "Or", "Dorado"),
    "Green": ("Grün", "Vert", "Verde"),
    "Mistletoe Green": ("Mistelgrün", "Vert gui", "Verde muérdago"),
    "Bright Green": ("Leuchtgrün", "Vert vif", "Verde vivo"),
    "Light Green": ("Hellgrün", "Vert clair", "Verde claro"),
    "Dark Green": ("Dunkelgrün", "Vert foncé", "Verde oscuro"),
    "Lime": ("Limette", "Citron vert", "Lima"),
    "Turquoise": ("Türkis", "Turquoise", "Turquesa"),
    "Teal": ("Petrol", "Bleu canard", "Verde azulado"),
    "Cyan": ("Cyan", "Cyan", "Cian"),
    "Blue": ("Blau", "Bleu", "Azul"),
    "Light Blue": ("Hellblau", "Bleu clair", "Azul claro"),
    "Dark Blue": ("Dunkelblau", "Bleu foncé", "Azul oscuro"),
    "Navy": ("Marineblau", "Bleu marine", "Azul marino"),
    "Purple": ("Lila", "Pourpre", "Morado"),
    "Violet": ("Violett", "Violet", "Violeta"),
    "Brown": ("Braun", "Marron", "Marrón"),
    "Tan": ("Sand", "Sable", "Arena"),
    "Beige": ("Beige", "Beige", "Beis"),
    "White": ("Weiß", "Blanc", "Blanco"),
    "Silver": ("Silber", "Argent", "Plateado"),
    "Light Grey": ("Hellgrau", "Gris clair", "Gris claro"),
    "Grey": ("Grau", "Gris", "Gris"),
    "Dark Grey": ("Dunkelgrau", "Gris foncé", "Gris oscuro"),
    "Black": ("Schwarz", "Noir", "Negro"),
}


@functools.lru_cache(maxsize=256)  # the studio reads the config at every stroke
def word_for(colour: Colour, language: str) -> str:
    """A hex code goes by the nearest known colour. Any other language gets English."""
    nearest = min(_WORDS, key=lambda name: (name != colour.name, math.dist(Colour.parse(name).rgb, colour.rgb)))
    if language in _COLUMNS:
        return _WORDS[nearest][_COLUMNS.index(language)]
    return colour.name if colour.name in COLOUR_NAMES else nearest


def colour_called(word: str, language: str) -> Colour | None:
    """The colour that this word names, in the language or in English."""
    known = map(Colour.parse, COLOUR_NAMES)
    meant = spelling(word)
    return next((each for each in known if meant in (spelling(each.name), spelling(word_for(each, language)))), None)
