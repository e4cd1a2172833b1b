"""The ground: baseplates, a deck of water and sand that ties them together, and grass on top."""

import random
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from boardgen.media.lego.catalogue import BASEPLATES, PLATES, Mould
from boardgen.media.lego.colours import BRIGHT_GREEN, GREEN, HIDDEN, LIGHT_BLUISH_GREY, LegoColour
from boardgen.media.lego.paving import Mask, Paver, Plot, pave
from boardgen.media.lego.scheme import Scheme
from boardgen.media.lego.site import Site

DECK_TOP = 1.5
"""In plates above the table: a baseplate is half as thick as a plate."""

# The deck hides the baseplates, so each is in a colour that shops stock.
_BASEPLATE_COLOURS = {16: GREEN, 32: GREEN, 48: LIGHT_BLUISH_GREY}
_BLOCK = 2  # the grass follows a grid of two studs, which the commonest plates fit
_BAY = 6  # how long the shoreline runs before it may step in or out
_BEACH_WIDTHS = (0, 2, 2, 2)
_KNOLL_SHARE = 0.5
_KNOLL_DISTANCE = 5


@dataclass(frozen=True)
class Ground:
    baseplates: list[Paver]
    deck: list[Paver]
    terraces: list[list[Paver]]
    water: Mask
    level: NDArray[np.int_]
    """How many plates lie on the deck at each stud."""


def lay_ground(site: Site, scheme: Scheme, water: Mask, bare: Mask, largest: int, rng: random.Random) -> Ground:
    """No grass grows on `bare` studs."""
    plates = [part for part in PLATES.values() if part.length <= largest]
    part, colour = BASEPLATES[site.baseplate], _BASEPLATE_COLOURS[site.baseplate].as_(HIDDEN)
    baseplates = [Paver(part, colour, plot) for plot in site.baseplates]
    deck = _tied_deck(site, scheme, water, plates, baseplates)
    water = water | site.mask(*(paver.plot for paver in deck if water[paver.plot.area].any()))

    widths = _BEACH_WIDTHS if water.any() else (0,)  # with no open water, a beach would be taken for shore
    beach = _patches(site, [rng.choice(widths) for _ in range(_patch_count(site))])
    grass = _whole_blocks((site.distance > beach) & ~water & ~bare)
    raised = _patches(site, [rng.random() < _KNOLL_SHARE for _ in range(_patch_count(site))]).astype(np.bool_)
    knolls = _whole_blocks(grass & raised & (site.distance > _KNOLL_DISTANCE))
    meadow = pave(grass, plates, scheme.grass, deck)
    terraces = [meadow, pave(knolls, plates, _other_green(scheme.grass), meadow)]
    return Ground(baseplates, deck, terraces, water, grass.astype(np.int_) + knolls)


def _tied_deck(site: Site, scheme: Scheme, water: Mask, plates: list[Mould], baseplates: list[Paver]) -> list[Paver]:
    """Paving crosses most seams by itself. One that it leaves open gets a tie, and the paving is done again."""
    ties: list[Paver] = []
    while True:
        rest = ~site.mask(*(tie.plot for tie in ties))
        deck = [
            *ties,
            *pave(water & rest, plates, scheme.water, baseplates),
            *pave(~water & rest, plates, scheme.sand, baseplates),
        ]
        open_seams = _open_seams(site, deck)
        if not open_seams:
            return deck
        ties += [Paver(PLATES[2, 4], scheme.water if water[at.area].any() else scheme.sand, at) for at in open_seams]


def _open_seams(site: Site, deck: list[Paver]) -> list[Plot]:
    """The place for a tie between each two neighbouring baseplates that no plate joins."""
    owner = np.empty((site.depth, site.width), np.int_)
    for index, paver in enumerate(deck):
        owner[paver.plot.area] = index
    side, half = site.baseplate, site.baseplate // 2
    seams = []
    for x, y, _, _ in site.baseplates:
        if x and not (owner[y : y + side, x - 1] == owner[y : y + side, x]).any():
            seams.append(Plot(x - 2, y + half, 4, 2))
        if y and not (owner[y - 1, x : x + side] == owner[y, x : x + side]).any():
            seams.append(Plot(x + half, y - 2, 2, 4))
    return seams


def _patch_count(site: Site) -> int:
    return (site.depth // _BAY + 1) * (site.width // _BAY + 1)


def _patches(site: Site, values: list[int]) -> NDArray[np.int_]:
    """Each value spread over a square of the site."""
    coarse = np.array(values).reshape(site.depth // _BAY + 1, -1)
    return coarse.repeat(_BAY, 0).repeat(_BAY, 1)[: site.depth, : site.width]


def _whole_blocks(area: Mask) -> Mask:
    """The blocks that lie wholly in an area, less those that would stand alone."""
    blocks = np.pad(area.reshape(-1, _BLOCK, area.shape[1] // _BLOCK, _BLOCK).all(axis=(1, 3)), 1)
    company = blocks[:-2, 1:-1] | blocks[2:, 1:-1] | blocks[1:-1, :-2] | blocks[1:-1, 2:]
    return (blocks[1:-1, 1:-1] & company).repeat(_BLOCK, 0).repeat(_BLOCK, 1)


def _other_green(grass: LegoColour) -> LegoColour:
    """Knolls differ from a green meadow. On a bank of any other colour they match it."""
    return {GREEN: BRIGHT_GREEN, BRIGHT_GREEN: GREEN}.get(grass, grass).as_(grass.role)
