"""The `players` keys, and the names and colours that a config leaves out."""

import csv
import functools
import itertools
import math
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from boardgen.config.section import Review, Section
from boardgen.config.sections.theme import FigureArt
from boardgen.config.values import AnyColour, spelling, text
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


class Player(Section):
    name: Annotated[str, text(40)] = Field(default_factory=str)
    """Shown on the sheets and the tray."""
    colour: AnyColour = Field(default_factory=lambda: Colour.parse("White"))
    """A known name or a hex code."""
    art: FigureArt | None = None
    """Their own figure: an icon's name, or an SVG, PNG, JPEG, STL, OBJ or 3MF file."""


StockSeats = Sequence[tuple[str | None, str]]
"""The name and colour of each seat. Where there is no name, the player goes by their colour."""


def seated(players: Sequence[Player], stock: StockSeats, language: str, review: Review) -> tuple[Player, ...]:
    """Each seat gets its stock name and colour, unless another player has chosen that one."""
    names = {spelling(player.name) for player in players}
    named: list[Player] = []
    for seat, (player, colour) in enumerate(zip(players, _colours(players, stock, language), strict=True)):
        usual = [name or word_for(colour, language) for name, _ in _from_seat(stock, seat)]
        offers = itertools.chain(usual, (f"{usual[0]} {number}" for number in itertools.count(2)))
        name = player.name or next(offer for offer in offers if spelling(offer) not in names)
        if any(name == other.name for other in named):
            review.refuse(("players", seat, "name"), f"two players are named {name}", "Give each their own name.")
        names.add(spelling(name))
        named.append(player.model_copy(update={"name": name, "colour": colour}))
    return tuple(named)


def _colours(players: Sequence[Player], stock: StockSeats, language: str) -> list[Colour]:
    """Those given, then those that a name calls for, then the stock ones."""
    chosen = {seat: player.colour for seat, player in enumerate(players) if player.given("colour")}
    for seat, player in enumerate(players):
        if seat not in chosen and player.name and _from_seat(stock, seat)[0][0] is None:
            called = colour_called(player.name, language)
            if called and called not in chosen.values():
                chosen[seat] = called
    for seat in range(len(players)):
        offers = [Colour.parse(colour) for _, colour in _from_seat(stock, seat)]
        chosen.setdefault(seat, min(offers, key=lambda offer: offer in chosen.values()))
    return [chosen[seat] for seat in range(len(players))]


def _from_seat(stock: StockSeats, seat: int) -> StockSeats:
    return [*stock[seat:], *stock[:seat]]
