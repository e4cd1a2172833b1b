"""The scenic board: a deck that ties the baseplates, grass and scenery on that, trays, and a stud for each space."""

import math
import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import count, islice, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardgen.core.board import Cell, Direction, rectangle
from boardgen.core.rulebook import name_of, say
from boardgen.core.table import Form, Piece, Table, Tray
from boardgen.media.lego.builder import CORNERS, Builder
from boardgen.media.lego.catalogue import BASEPLATES, BRICKS, DISC, DOT, JUMPER, PLATES, TILES, Mould, nearest
from boardgen.media.lego.colours import (
    BRIGHT_GREEN,
    DARK_BLUISH_GREY,
    DARK_GREEN,
    GREEN,
    HIDDEN,
    LIGHT_BLUISH_GREY,
    NAMED,
    NEUTRAL,
    YELLOW,
    LegoColour,
    showing_on,
)
from boardgen.media.lego.draft import Draft, Layer, loose_layers, set_up
from boardgen.media.lego.model import Brick, Entry, Instance, Model, Pose
from boardgen.media.lego.pieces import NARROW, WIDE, Pieces
from boardgen.media.lego.scheme import Scheme, title_of
from boardgen.media.lego.site import FAR, Mask, Paver, Plot, Site, across, beside, pave, plots_within, spread

_NESTED = {"frog"}
"""The figures that have a nest to be taken to. Any others wait on the table."""
_NEST_SIZE, _NEST_PLACES, _BED_SIZE = (8, 8), 9, (8, 4)
_BED_STUDS = tuple((x - 2.5, y) for y in (0.5, -0.5) for x in (0, 2, 4, 1, 3, 5))
_PATCHES = [PLATES[size] for size in ((2, 4), (4, 4), (4, 6), (4, 8), (6, 8))]

_DECK_TOP = 1.5
"""In plates above the table: a baseplate is half as thick as a plate."""
_AMOUNTS = {"none": 0.0, "some": 1.0, "lush": 2.0}

# The deck hides the baseplates, so each is in a colour that shops stock.
_BASEPLATE_COLOURS = {16: GREEN, 32: GREEN, 48: LIGHT_BLUISH_GREY}
_BLOCK = 2  # the grass follows a grid of two studs, which the commonest plates fit
_BAY = 6  # how long the shoreline runs before it may step in or out
_BEACH_WIDTHS = (0, 2, 2, 2)
_KNOLL_SHARE = 0.5
_KNOLL_DISTANCE = 5
_LILY_PAD_SHARE = 0.1  # of the corners where four spaces meet
_CANDIDATES = 12


class _TrayPlot(NamedTuple):
    tray: Tray
    plot: Plot
    pose: Pose


def scenic_draft(pieces: Pieces) -> Draft:
    table, options, scheme = pieces.table, pieces.options, pieces.scheme
    sites = (Site.around(table.board, pieces.pitch, border, options.baseplate) for border in count(options.border))
    site, trays = next((site, plots) for site in sites if (plots := _tray_plots(table, site)) is not None)
    rng, amount = random.Random(options.variant), _AMOUNTS[options.scenery]

    rulers = [Paver(TILES[1, 2], scheme.ruler(line), plot) for line, plot in _ruler_plots(site)]
    path = [Paver(TILES[2, 2], colour, plot) for step, colour in scheme.path().items() if (plot := site.between(*step))]
    taken = site.mask(*(tray.plot for tray in trays), *(paver.plot for paver in (*rulers, *path)))
    spaces = _Spaces(site, pieces, taken)
    # Narrow spaces hide the deck, and it is cheapest all of sand.
    pond = [cell for cell in table.board.spaces if site.pitch == WIDE and cell not in pieces.ground]
    water = site.mask(*map(site.plot, pond))
    plates = [part for part in PLATES.values() if part.length <= options.largest_plate]
    ground = _Ground(site, scheme, water, spaces.taken, plates, rng)
    has_pads = pieces.has_trails and scheme.is_stock("pond", "pad")  # elsewhere they could be taken for discs
    afloat = _lily_pads(site, scheme, amount, rng) if has_pads else []
    if options.water == "smooth":
        open_water = ground.water & ~spaces.taken & ~site.mask(*(paver.plot for paver in afloat))
        afloat += pave(open_water, TILES.values(), scheme.water, ground.deck)
    risers = pave(site.mask(*spaces.raised), plates, scheme.sand.as_(NEUTRAL))

    def laid(name: str, pavers: list[Paver], level: float = _DECK_TOP) -> Layer:
        return Layer(say(f"lego.step.{name}"), [paver.brick(level) for paver in pavers])

    board = [
        laid("baseplates", ground.baseplates, 0),
        laid("deck", ground.deck, _DECK_TOP - 1),
        laid("land", ground.meadow),
        laid("knolls", ground.knolls, _DECK_TOP + 1),
        laid("risers", risers),
        Layer(say("lego.step.jumpers"), spaces.jumpers),
        laid("path", path),
        laid("rulers", rulers),
        laid("afloat", afloat),
        Layer(say("lego.step.fixtures"), [*spaces.fixtures, *_trays(trays, pieces)]),
        Layer(say("lego.step.caps"), spaces.caps),
        Layer(say("lego.step.scenery"), _plant(site, ground, pieces, spaces.taken, amount, rng)),
    ]
    standing, dealt = set_up(pieces, spaces.stands), list(_first_flowers(trays, pieces))[: pieces.flowers]
    spares, *loose = loose_layers(pieces, standing)
    if left := pieces.flowers - len(dealt):
        spares = Layer(spares.note, [*spares.entries, Instance(_patch(pieces, left), Pose())])
    return Draft(pieces, site, spaces.stands, board, [*standing, Layer(say("lego.step.deal"), dealt)], [spares, *loose])


def _patch(pieces: Pieces, flowers: int) -> Model:
    """The flowers that nobody has yet. They stack when the largest plate is full."""
    base = next((plate for plate in _PATCHES if plate.area >= flowers), _PATCHES[-1])
    colour = DARK_GREEN if DARK_GREEN in base.made_in else NAMED["Dark Tan"]
    patch = Builder().add(base, colour.as_(NEUTRAL))
    for index in range(flowers):
        layer, place = divmod(index, base.area)
        row, column = divmod(place, base.length)
        patch.steps += [] if place else [[]]
        patch.add(*pieces.flower_part, column - (base.length - 1) / 2, (base.width - 1) / 2 - row, 1 + layer)
    return patch.model("patch", say("lego.name.flower-patch"))


def _ruler_plots(site: Site) -> Iterator[tuple[int, Plot]]:
    """Wide spaces have room for their markers under a tile's edge. Beside narrow ones, a bench's back comes first."""
    return site.rulers(-1 if site.pitch == WIDE else 1)


def _tray_plots(table: Table, site: Site) -> list[_TrayPlot] | None:
    """None if the bank has no room for them all."""
    free = (site.distance > 0) & ~site.mask(*(plot for _, plot in _ruler_plots(site)))
    placed = []
    for tray, (width, depth), facing, target in _wishes(table, site):
        size = (depth, width) if facing in (Direction.EAST, Direction.WEST) else (width, depth)
        # On even studs, a tray leaves no strips of one stud to be paved round it.
        plots = [plot for plot in plots_within(free, *size) if plot.x % 2 == plot.y % 2 == 0]
        if not plots:
            return None
        plot = min(plots, key=lambda plot: math.dist(plot.middle, target))
        free[plot.area] = False
        placed.append(_TrayPlot(tray, plot, Pose.at(*plot.middle, _DECK_TOP, facing)))
    return placed


def _wishes(table: Table, site: Site) -> Iterator[tuple[Tray, tuple[int, int], Direction, tuple[float, float]]]:
    """A bed for tokens belongs in front of its owner, and nests at the corners of the board."""
    (x, y), (_, _, width, depth) = site.pond.middle, site.pond
    for tray in table.trays:
        if tray.holds in _NESTED:
            for index in range(math.ceil(tray.capacity / _NEST_PLACES)):
                east, north = CORNERS[index % len(CORNERS)]
                yield tray, _NEST_SIZE, Direction.NORTH, (x + east * width / 2, y + north * depth / 2)
        elif any(token.role == tray.holds for token in table.pieces(Form.TOKEN)):
            side = Direction.SOUTH if tray.seat is None else table.seats[tray.seat].side
            (east, north), reach = side.step, _BED_SIZE[1]
            yield tray, _BED_SIZE, side.turned(2), (x + east * (width / 2 + reach), y + north * (depth / 2 + reach))


def _trays(plots: list[_TrayPlot], pieces: Pieces) -> Iterator[Instance]:
    scheme = pieces.scheme
    design = Builder(edging=scheme.of_face("stork")).draw("nest" if scheme.is_stock("stork") else "pen")
    nest = design.model("nest", say("lego.name.nest"))
    soil = NAMED["Reddish Brown"] if pieces.flower and scheme.has_stock_look(pieces.flower) else scheme.sand
    for number, plot in enumerate(plots, 1):
        seat, title = plot.tray.seat, say("lego.name.bed" if pieces.flower else "lego.name.tray")
        if seat is not None:
            title = say("lego.whose", thing=title, name=name_of(pieces.table, seat))
        bed = Builder(edging=scheme.reed if seat is None else scheme.families[seat], soil=soil.as_(NEUTRAL)).draw("bed")
        yield Instance(nest if plot.tray.holds in _NESTED else bed.model(f"tray-{number}", title), plot.pose)


def _first_flowers(plots: list[_TrayPlot], pieces: Pieces) -> Iterator[Brick]:
    for plot in plots:
        for index in range(plot.tray.filled if pieces.flower and plot.tray.holds == pieces.flower.role else 0):
            layer, place = divmod(index, len(_BED_STUDS))
            yield Brick(*pieces.flower_part, plot.pose.of(Pose.at(*_BED_STUDS[place], 1 + layer)))


class _Spaces:
    def __init__(self, site: Site, pieces: Pieces, taken: Mask) -> None:
        self._site, self._pieces, self._scheme = site, pieces, pieces.scheme
        self._models: dict[str, Model] = {}
        self.taken = taken | site.mask(*map(site.middle, site.board.spaces))
        self.raised: list[Plot] = []
        self.jumpers: list[Brick] = []
        self.fixtures: list[Entry] = []
        self.caps: list[Brick] = []
        self.stands: dict[Cell, Pose] = {}
        """The foot of the stud on each space."""
        # Where the deck is hidden, the pond's own colour has to be one of the two.
        chequer = (self._scheme.water, self._scheme.ripples[0]) if site.pitch == NARROW else self._scheme.ripples
        coloured = self._scheme.space_colours()
        builders = {"shore": self._shore, "rock": self._rock, "bench": self._bench}
        for cell in site.board.spaces:
            if piece := pieces.ground.get(cell):
                self.stands[cell] = self._at(cell, builders[piece.role](cell, piece))
            else:
                self.stands[cell] = self._at(cell, 1)
                colour = coloured.get(cell, chequer[sum(cell) % 2].as_(NEUTRAL))
                self.jumpers.append(Brick(JUMPER, colour, self._at(cell)))

    def _at(self, cell: Cell, level: int = 0, facing: Direction = Direction.NORTH) -> Pose:
        return Pose.at(*self._site.middle(cell).middle, _DECK_TOP + level, facing)

    def _shore(self, cell: Cell, piece: Piece) -> int:
        self.raised.append(self._site.middle(cell))
        self.jumpers.append(Brick(JUMPER, self._scheme.of(piece), self._at(cell, 1)))
        return 2

    def _rock(self, cell: Cell, piece: Piece) -> int:
        """One brick will do for its three plates."""
        colour, title = self._scheme.of(piece), title_of(piece, self._pieces.table)
        rock = Builder().add(BRICKS[2, 2], colour).model(piece.name, title)
        if self._scheme.is_stock(piece.role):
            rock = replace(Builder(stripe=colour).draw("rock").model(piece.name, title), stand_in=rock)
        self.fixtures.append(Instance(self._models.setdefault(rock.name, rock), self._at(cell)))
        cap = rock_caps(piece, self._scheme)[sum(cell) % 2]
        self.caps.append(Brick(JUMPER, cap, self._at(cell, 3)))
        return 4

    def _bench(self, cell: Cell, piece: Piece) -> int:
        """It has a back where there is a stud of bank behind it and on each side."""
        site, seat = self._site, self._site.middle(cell)
        facing = _towards_the_pond(site, seat)
        east, north = facing.step
        plot = Plot(seat.x - (east >= 0), seat.y - (north >= 0), 3 + (east == 0), 3 + (north == 0))
        free = (site.distance > 0) & ~self.taken | site.mask(seat)
        roomy = self._scheme.is_stock(piece.role) and bool(free[plot.area].all())
        self.taken[plot.area] |= roomy
        name = piece.name if roomy else f"small-{piece.name}"
        bench = bench_design(piece, self._scheme, roomy=roomy).model(name, title_of(piece, self._pieces.table))
        self.fixtures.append(Instance(self._models.setdefault(name, bench), self._at(cell, 0, facing)))
        return 6


def bench_design(piece: Piece, scheme: Scheme, *, roomy: bool) -> Builder:
    """One that a family scores on is of plain wood, with a cushion of the family's colour."""
    colour = scheme.of(piece)
    if not scheme.is_stock(piece.role):
        return Builder(body=colour, band=showing_on(colour).as_(NEUTRAL)).draw("podium")
    wood = colour if piece.seat is None else NAMED["Medium Nougat"]
    return Builder(wood=wood, cushion=colour).draw("bench" if roomy else "stool")


def rock_caps(piece: Piece, scheme: Scheme) -> tuple[LegoColour, LegoColour]:
    stone = scheme.of(piece) if piece.seat is None else LIGHT_BLUISH_GREY
    return stone.as_(NEUTRAL), (DARK_BLUISH_GREY if stone == LIGHT_BLUISH_GREY else stone).as_(NEUTRAL)


class _Ground:
    """No grass grows on `bare` studs."""

    def __init__(
        self, site: Site, scheme: Scheme, water: Mask, bare: Mask, plates: list[Mould], rng: random.Random
    ) -> None:
        part, colour = BASEPLATES[site.baseplate], _BASEPLATE_COLOURS[site.baseplate].as_(HIDDEN)
        self.baseplates = [Paver(part, colour, plot) for plot in site.baseplates]
        self.deck = _tied_deck(site, scheme, water, plates, self.baseplates)
        self.water = water | site.mask(*(paver.plot for paver in self.deck if water[paver.plot.area].any()))

        widths = _BEACH_WIDTHS if self.water.any() else (0,)  # with no open water, a beach would be taken for shore
        beach = _patches(site, lambda: rng.choice(widths))
        grass = _whole_blocks((site.distance > beach) & ~self.water & ~bare)
        raised = _patches(site, lambda: rng.random() < _KNOLL_SHARE).astype(np.bool_)
        knolls = _whole_blocks(grass & raised & (site.distance > _KNOLL_DISTANCE))
        self.meadow = pave(grass, plates, scheme.grass, self.deck)
        other_green = {GREEN: BRIGHT_GREEN, BRIGHT_GREEN: GREEN}.get(scheme.grass, scheme.grass)
        self.knolls = pave(knolls, plates, other_green.as_(scheme.grass.role), self.meadow)
        self.level = grass.astype(np.int_) + knolls
        """How many plates lie on the deck at each stud."""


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


def _plant(
    site: Site, ground: _Ground, pieces: Pieces, taken: Mask, amount: float, rng: random.Random
) -> list[Instance]:
    free = (site.distance > 0) & ~ground.water & ~taken
    total = amount * math.sqrt(np.count_nonzero(free))  # not by the area, or a wide bank would cost too much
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
            plot, facing = max(sample, key=lambda option: _gap(option[0].middle, middles))
            rng.shuffle(options)
            free[plot.grown(feature.elbow_room).area] = False
            middles.append(plot.middle)
            x, y = (centre + way * feature.is_seat / 2 for centre, way in zip(plot.middle, facing.step, strict=True))
            planted.append(Instance(feature.model, Pose.at(x, y, _DECK_TOP + ground.level[plot.y, plot.x], facing)))
    return planted


def _standings(site: Site, ground: _Ground, feature: _Feature, band: Mask) -> list[tuple[Plot, Direction]]:
    """Every level plot in the band, with each way that the feature may face there."""
    distance = site.distance.tolist()

    @cache
    def plots(level: int, width: int, depth: int) -> list[Plot]:
        fitting = plots_within(band & (ground.level == level), width, depth)
        return [plot for plot in fitting if distance[plot.y + depth // 2][plot.x + width // 2] <= feature.farthest]

    standings = []
    for facing, level in product(Direction, range(ground.level.max() + 1)):
        size = (feature.depth, feature.width) if facing % 2 else (feature.width, feature.depth)
        standings += [(plot, facing) for plot in plots(level, *size)]
    return [(plot, way) for plot, way in standings if not feature.is_seat or way is _towards_the_pond(site, plot)]


def _towards_the_pond(site: Site, plot: Plot) -> Direction:
    (x, y), (_, _, width, depth) = site.pond.middle, site.pond
    east, north = (x - plot.middle[0]) / width, (y - plot.middle[1]) / depth
    return max(Direction, key=lambda way: way.step[0] * east + way.step[1] * north)


def _gap(place: tuple[float, float], others: list[tuple[float, float]]) -> float:
    return min((abs(place[0] - x) + abs(place[1] - y) for x, y in others), default=0)


def _lily_pads(site: Site, scheme: Scheme, amount: float, rng: random.Random) -> list[Paver]:
    """They lie where four spaces meet, level with the jumpers, so a tile passes over them."""
    board = site.board
    corners = [cell for cell in board.spaces if all(near in board for near in rectangle(cell, cell.moved(1, 1)))]
    chosen: list[Cell] = sorted(rng.sample(corners, round(len(corners) * _LILY_PAD_SHARE * amount)))
    plots = [site.plot(cell.moved(1, 1)) for cell in chosen]
    return [Paver(DISC, scheme.reed, Plot(plot.x - 1, plot.y - 1, 2, 2)) for plot in plots]
