"""The nearest LEGO colour in which some parts were really made."""

import math
from collections.abc import Iterable, Mapping, Sequence

from boardgen.core import colours
from boardgen.core.colours import Colour
from boardgen.media.lego.catalogue import Mould
from boardgen.media.lego.colours import BLACK, COLOURS, WHITE, LegoColour

EASY_TO_TELL = 16.0
"""The least `difference` between two families, or two kinds of tile. Green and Bright Green fall short."""

_FALSE_FRIENDS = {"Bright Green"}  # "Blue" means LEGO's Blue, but the filament of this name is LEGO's Lime
_SHOWS_WHITE_BELOW = 30.0
_SAME_WORD = 0.4  # whoever asks for "Pink" would rather have Dark Pink than Red


def difference(one: Colour | LegoColour, other: Colour | LegoColour) -> float:
    """How unlike two colours look. Black to white is 100."""
    return colours.difference(one.hex, other.hex)


def alike(one: LegoColour, other: LegoColour) -> bool:
    return difference(one, other) < EASY_TO_TELL


def showing_on(ground: LegoColour) -> LegoColour:
    """White, or black where white would not show."""
    return BLACK if difference(ground, WHITE) < _SHOWS_WHITE_BELOW else WHITE


def miss(wanted: Colour, offered: LegoColour) -> float:
    """How far a LEGO colour is from what the maker meant; 0 if it is what they meant."""
    apart = difference(wanted, offered)
    if wanted.name == offered.name and wanted.name not in _FALSE_FRIENDS:
        return 0
    word = wanted.name.split()[-1].replace("Grey", "Gray")
    return apart * _SAME_WORD if offered.name.endswith(word) else apart


def made_in(parts: Iterable[Mould]) -> list[LegoColour]:
    parts = list(parts)
    return [colour for colour in COLOURS if all(colour in part.made_in for part in parts)]


def nearest(
    wanted: Colour, parts: Iterable[Mould] = (), apart_from: Iterable[LegoColour] = (), by: float = EASY_TO_TELL
) -> LegoColour:
    others = list(apart_from)

    def crowding(colour: LegoColour) -> float:
        return max((max(0, by - difference(colour, other)) for other in others), default=0)

    return min(made_in(parts), key=lambda colour: (crowding(colour), miss(wanted, colour)))


def distinct_choice(costs: Sequence[Mapping[LegoColour, float]]) -> list[LegoColour]:
    """One colour from each mapping, all easy to tell apart, at the least cost in all. Earlier ones win ties."""
    ranked = [sorted(offers.items(), key=lambda item: (item[1], item[0])) for offers in costs]
    least_to_come = [sum(offers[0][1] for offers in ranked[index:]) for index in range(len(ranked) + 1)]
    best: list[LegoColour] = []
    best_cost = math.inf

    def extend(chosen: list[LegoColour], so_far: float) -> None:
        nonlocal best, best_cost
        if len(chosen) == len(ranked):
            best, best_cost = chosen, so_far
            return
        for colour, cost in ranked[len(chosen)]:
            if so_far + cost + least_to_come[len(chosen) + 1] >= best_cost - 1e-9:
                return
            if all(difference(colour, other) >= EASY_TO_TELL for other in chosen):
                extend([*chosen, colour], so_far + cost)

    extend([], 0)
    return best
