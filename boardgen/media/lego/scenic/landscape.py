"""The landscape: a deck of water and sand that ties the baseplates together, grass on that, and what stands on it."""

import math
import random
from collections.abc import Callable
from functools import cache
from itertools import islice, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardgen.core.board import Cell, Direction, rectangle
from boardgen.core.rulebook import say
from boardgen.media.lego.builder import Builder
from boardgen.media.lego.catalogue import BASEPLATES, DISC, DOT, PLATES, Mould, nearest
from boardgen.media.lego.colours import BRIGHT_GREEN, GREEN, HIDDEN, LIGHT_BLUISH_GREY, NEUTRAL, YELLOW
from boardgen.media.lego.model import Instance, Model, Pose
from boardgen.media.lego.paving import Mask, Paver, Plot, beside, pave, plots_within, spread
from boardgen.media.lego.pieces import WIDE, Pieces
from boardgen.media.lego.scheme import Scheme
from boardgen.media.lego.site import FAR, Site, across

DECK_TOP = 1.5
"""In plates above the table: a baseplate is half as thick as a plate."""
AMOUNTS = {"none": 0.0, "some": 1.0, "lush": 2.0}

# The deck hides the baseplates, so each is in a colour that shops stock.
_BASEPLATE_COLOURS = {16: GREEN, 32: GREEN, 48: LIGHT_BLUISH_GREY}
_BLOCK = 2  # the grass follows a grid of two studs, which the commonest plates fit
_BAY = 6  # how long the shoreline runs before it may step in or out
_BEACH_WIDTHS = (0, 2, 2, 2)
_KNOLL_SHARE = 0.5
_KNOLL_DISTANCE = 5
_LILY_PAD_SHARE = 0.1  # of the corners where four spaces meet
_FEATURES_TO_A_STUD_ACROSS = 1.0  # it grows with the bank's width and not its area, or a wide bank would cost too much
_CANDIDATES = 12


class Ground(NamedTuple):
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
    beach = _patches(site, lambda: rng.choice(widths))
    grass = _whole_blocks((site.distance > beach) & ~water & ~bare)
    raised = _patches(site, lambda: rng.random() < _KNOLL_SHARE).astype(np.bool_)
    knolls = _whole_blocks(grass & raised & (site.distance > _KNOLL_DISTANCE))
    meadow = pave(grass, plates, scheme.grass, deck)
    other_green = {GREEN: BRIGHT_GREEN, BRIGHT_GREEN: GREEN}.get(scheme.grass, scheme.grass)
    terraces = [meadow, pave(knolls, plates, other_green.as_(scheme.grass.role), meadow)]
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
        tied = site.tied_by(paver.plot for paver in deck)
        plots = [across(seam, site.baseplate // 2, 2) for seam in site.seams if seam not in tied]
        if not plots:
            return deck
        ties += [Paver(PLATES[2, 4], scheme.water if water[at.area].any() else scheme.sand, at) for at in plots]


def _patches(site: Site, value: Callable[[], int]) -> NDArray[np.int_]:
    """A value for each square of the site."""
    coarse = np.array([[value() for _ in range(site.width // _BAY + 1)] for _ in range(site.depth // _BAY + 1)])
    return coarse.repeat(_BAY, 0).repeat(_BAY, 1)[: site.depth, : site.width]


def _whole_blocks(area: Mask) -> Mask:
    """The blocks that lie wholly in an area, less those that would stand alone."""
    blocks = np.asarray(area.reshape(-1, _BLOCK, area.shape[1] // _BLOCK, _BLOCK).all(axis=(1, 3)))
    return (blocks & beside(blocks)).repeat(_BLOCK, 0).repeat(_BLOCK, 1)


class _Feature(NamedTuple):
    model: Model
    width: int
    depth: int
    nearest: int
    farthest: int
    """How far from the spaces it stands. Anything tall is kept clear of the stork's beak and of fingers."""
    share: float
    elbow_room: int = 1
    is_seat: bool = False
    """It faces the board, and its origin is half a stud in front of its plot's middle."""
    tall: bool = False
    """It could hide spaces and overhang a tray, so it keeps to the northern half and away from both."""


def _features(site: Site, pieces: Pieces) -> list[_Feature]:
    """Nothing that is only scenery may be taken for a flower, a rock or a bench that scores."""
    scheme = pieces.scheme
    berry = nearest(YELLOW.colour, [DOT], scheme.tokens).as_(NEUTRAL)

    def model(name: str) -> Model:
        return Builder(green=scheme.reed, berry=berry).draw(name).model(name, say(f"lego.name.{name}"))

    is_pond = scheme.is_stock("pond", "reed")
    if not (is_pond or scheme.grass in (GREEN, BRIGHT_GREEN)):  # nothing grows there
        return [_Feature(model("spire"), 2, 2, 3, FAR, 0.3), _Feature(model("mound"), 2, 2, 2, FAR, 0.3)]
    rocks_from = 4 if pieces.ground else 1
    trees_from = 3 if site.pitch == WIDE else 4  # the crown spreads two studs, and a beak one beyond a narrow space
    return [
        _Feature(model("tree"), 2, 2, trees_from, FAR, 0.07, elbow_room=4, tall=True),
        _Feature(model("park-bench"), 4, 3, 2, 6, 0 if pieces.ground else 0.05, is_seat=True),
        _Feature(model("reeds"), 2, 2, 3, 4, 0.3 if is_pond else 0),
        _Feature(model("boulder"), 3, 2, rocks_from, FAR, 0.15),
        _Feature(model("bush"), 2, 2, 2, FAR, 0.25),
        _Feature(model("toadstool"), 3, 3, 2, FAR, 0.12, elbow_room=0),
    ]


def plant(site: Site, ground: Ground, pieces: Pieces, taken: Mask, amount: float, rng: random.Random) -> list[Instance]:
    free = (site.distance > 0) & ~ground.water & ~taken
    total = amount * math.sqrt(np.count_nonzero(free)) * _FEATURES_TO_A_STUD_ACROSS
    planted: list[Instance] = []
    for feature in _features(site, pieces):
        band = free & (site.distance >= feature.nearest)
        if feature.tall:
            band[: site.depth // 2] = False
            band &= ~spread(taken, feature.elbow_room // 2)
        options = _standings(site, ground, feature, band)
        rng.shuffle(options)
        middles: list[tuple[float, float]] = []
        for _ in range(round(total * feature.share)):
            open_ones = (option for option in options if free[option[0].area].all())
            sample = list(islice(open_ones, _CANDIDATES))
            if not sample:
                break
            # Of a few, the one farthest from its own kind: an even spread with no pattern.
            plot, facing = max(sample, key=lambda option: _gap(option[0], middles))
            rng.shuffle(options)
            free[plot.grown(feature.elbow_room).area] = False
            middles.append(plot.middle)
            x, y = (centre + way * feature.is_seat / 2 for centre, way in zip(plot.middle, facing.step, strict=True))
            planted.append(Instance(feature.model, Pose.at(x, y, DECK_TOP + ground.level[plot.y, plot.x], facing)))
    return planted


def _standings(site: Site, ground: Ground, feature: _Feature, band: Mask) -> list[tuple[Plot, Direction]]:
    """Every level plot in the band, with each way that the feature may face there."""
    distance = site.distance.tolist()

    @cache
    def plots(level: int, width: int, depth: int) -> list[Plot]:
        fitting = plots_within(band & (ground.level == level), width, depth)
        return [plot for plot in fitting if distance[plot.y + depth // 2][plot.x + width // 2] <= feature.farthest]

    standings = []
    for facing, level in product(Direction, range(len(ground.terraces) + 1)):
        size = (feature.depth, feature.width) if facing % 2 else (feature.width, feature.depth)
        standings += [(plot, facing) for plot in plots(level, *size)]
    return [(plot, way) for plot, way in standings if not feature.is_seat or way is towards_the_pond(site, plot)]


def towards_the_pond(site: Site, plot: Plot) -> Direction:
    (x, y), (_, _, width, depth) = site.pond.middle, site.pond
    east, north = (x - plot.middle[0]) / width, (y - plot.middle[1]) / depth
    return max(Direction, key=lambda way: way.step[0] * east + way.step[1] * north)


def _gap(plot: Plot, others: list[tuple[float, float]]) -> float:
    x, y = plot.middle
    return min((abs(x - other_x) + abs(y - other_y) for other_x, other_y in others), default=0)


def lily_pads(site: Site, scheme: Scheme, amount: float, rng: random.Random) -> list[Paver]:
    """They lie where four spaces meet, level with the jumpers, so a tile passes over them."""
    corners = [
        cell for cell in site.board.spaces if all(near in site.board for near in rectangle(cell, cell.moved(1, 1)))
    ]
    chosen: list[Cell] = sorted(rng.sample(corners, round(len(corners) * _LILY_PAD_SHARE * amount)))
    plots = [site.plot(cell.moved(1, 1)) for cell in chosen]
    return [Paver(DISC, scheme.reed, Plot(plot.x - 1, plot.y - 1, 2, 2)) for plot in plots]
