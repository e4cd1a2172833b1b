"""Moved to `pictures`."""

from boardgen.media.render.figure import Figure
from boardgen.media.render.pictures import _engraved, _in_square
from boardgen.theme.art.artwork import Artwork
from boardgen.theme.art.icons import SQUARE


def token(art: Artwork, role: str, colour: str) -> Figure:
    return _in_square(*_engraved(art.drawing(role, SQUARE), colour, 0.7), scale=0.94)
