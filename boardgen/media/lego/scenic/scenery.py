"""Plants the bank with reeds, rocks, trees and benches, and floats lily pads between the spaces."""

import math
import random
from dataclasses import dataclass
from itertools import product

import numpy as np

from boardgen.core.board import Cell, Direction, Terrain, rectangle
from boardgen.core.rulebook import say
from boardgen.media.lego.catalogue import DISC, FLOWER
from boardgen.media.lego.colours import MEDIUM_NOUGAT, NEUTRAL, SHADE, YELLOW
from boardgen.media.lego.designs import furniture, plain, plants
from boardgen.media.lego.matching import nearest
from boardgen.media.lego.model import Builder, Instance, Model, Pose
from boardgen.media.lego.paving import Mask, Paver, Plot, plots_within, spread
from boardgen.media.lego.pieces import WIDE
from boardgen.media.lego.scenic.ground import DECK_TOP, Ground
from boardgen.media.lego.scheme import Scheme
from boardgen.media.lego.site import FAR, Site

AMOUNTS = {"none": 0.0, "some": 1.0, "lush": 2.0}

_LILY_PAD_SHARE = 0.1  # of the corners where four spaces meet
_FEATURES_TO_A_STUD_ACROSS = 1.0  # it grows with the bank's width and not its area, or a wide bank would cost too much
_CANDIDATES = 12


@dataclass(frozen=True)
class _Feature:
    model: Model
    width: int
    depth: int
    nearest: int
    farthest: int
    """How far from the spaces it stands. Anything tall is kept clear of the stork's beak and of fingers."""
    share: float
    elbow_room: int = 1
    set_back: float = 0
    """How far its origin is in front of its plot's middle."""
    looks_at_the_pond: bool = False
    tall: bool = False
    """It could hide spaces and overhang a tray, so it keeps to the northern half and away from both."""


def _features(site: Site, scheme: Scheme) -> list[_Feature]:
    """Nothing that is only scenery may be taken for a flower, a rock or a bench that scores."""

    def model(design: Builder, name: str) -> Model:
        return design.cast(SHADE).model(name, say(f"lego.name.{name}"))

    if not scheme.is_stock("pond", "reed"):
        return [
            _Feature(model(plain.spire(scheme.reed), "spire"), 2, 2, 3, FAR, 0.3),
            _Feature(model(plain.mound(scheme.reed), "mound"), 2, 2, 2, FAR, 0.3),
        ]
    terrains = set(site.board.spaces.values())
    blossom = nearest(YELLOW.colour, [FLOWER], [scheme.of_face("flower")]).as_(NEUTRAL)
    seat = model(furniture.bench(MEDIUM_NOUGAT, None), "park-bench")
    rocks_from = 4 if Terrain.ROCK in terrains else 1
    trees_from = 3 if site.pitch == WIDE else 4  # the crown spreads two studs, and a beak one beyond a narrow space
    return [
        _Feature(model(plants.tree(), "tree"), 2, 2, trees_from, FAR, 0.07, elbow_room=4, tall=True),
        _Feature(seat, 4, 3, 2, 6, 0 if Terrain.BENCH in terrains else 0.05, set_back=0.5, looks_at_the_pond=True),
        _Feature(model(plants.reeds(scheme.reed), "reeds"), 2, 2, 3, 4, 0.3),
        _Feature(model(plants.boulder(), "boulder"), 3, 2, rocks_from, FAR, 0.15),
        _Feature(model(plants.bush(blossom), "bush"), 2, 2, 2, FAR, 0.25),
        _Feature(model(plants.toadstool(), "toadstool"), 3, 3, 2, FAR, 0.12, elbow_room=0),
    ]


def plant(site: Site, ground: Ground, scheme: Scheme, taken: Mask, amount: float, rng: random.Random) -> list[Instance]:
    free = (site.distance > 0) & ~ground.water & ~taken
    total = amount * math.sqrt(np.count_nonzero(free)) * _FEATURES_TO_A_STUD_ACROSS
    planted: list[Instance] = []
    for feature in _features(site, scheme):
        band = free & (site.distance >= feature.nearest)
        if feature.tall:
            band[: site.depth // 2] = False
            band &= ~spread(taken, feature.elbow_room // 2)
        options = _standings(site, ground, feature, band)
        rng.shuffle(options)
        middles: list[tuple[float, float]] = []
        for _ in range(round(total * feature.share)):
            open_ones = (option for option in options if free[option[0].area].all())
            sample = [option for option, _ in zip(open_ones, range(_CANDIDATES), strict=False)]
            if not sample:
                break
            # Of a few, the one farthest from its own kind: an even spread with no pattern.
            plot, facing = max(sample, key=lambda option: _gap(option[0], middles))
            rng.shuffle(options)
            free[plot.grown(feature.elbow_room).area] = False
            middles.append(plot.middle)
            x, y = (centre + way * feature.set_back for centre, way in zip(plot.middle, facing.step, strict=True))
            planted.append(Instance(feature.model, Pose.at(x, y, DECK_TOP + ground.level[plot.y, plot.x], facing)))
    return planted


def _standings(site: Site, ground: Ground, feature: _Feature, band: Mask) -> list[tuple[Plot, Direction]]:
    """Every level plot in the band, with each way that the feature may face there."""
    standings = []
    for facing, level in product(Direction, range(len(ground.terraces) + 1)):
        size = (feature.depth, feature.width) if facing % 2 else (feature.width, feature.depth)
        standings += [(plot, facing) for plot in plots_within(band & (ground.level == level), *size)]
    distance = site.distance.tolist()
    return [
        (plot, facing)
        for plot, facing in standings
        if distance[plot.y + plot.depth // 2][plot.x + plot.width // 2] <= feature.farthest
        and (not feature.looks_at_the_pond or facing is towards_the_pond(site, plot))
    ]


def towards_the_pond(site: Site, plot: Plot) -> Direction:
    pond = site.pond
    east, north = (pond.middle[0] - plot.middle[0]) / pond.width, (pond.middle[1] - plot.middle[1]) / pond.depth
    return max(Direction, key=lambda way: way.step[0] * east + way.step[1] * north)


def _gap(plot: Plot, others: list[tuple[float, float]]) -> float:
    x, y = plot.middle
    return min((abs(x - other_x) + abs(y - other_y) for other_x, other_y in others), default=0)


def lily_pads(site: Site, scheme: Scheme, amount: float, rng: random.Random) -> list[Paver]:
    """They lie where four spaces of open water meet, level with the jumpers, so a tile passes over them."""
    spaces = site.board.spaces
    corners = [
        cell for cell in spaces if all(spaces.get(near) is Terrain.POND for near in rectangle(cell, cell.moved(1, 1)))
    ]
    chosen: list[Cell] = sorted(rng.sample(corners, round(len(corners) * _LILY_PAD_SHARE * amount)))
    plots = [site.plot(cell.moved(1, 1)) for cell in chosen]
    return [Paver(DISC, scheme.reed, Plot(plot.x - 1, plot.y - 1, 2, 2)) for plot in plots]
