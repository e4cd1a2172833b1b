"""Lays out the scenic board: its site, its trays, and spaces that each offer one stud in their middle."""

import math
import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from boardgen.core.board import Cell, Direction
from boardgen.core.rulebook import name_of, say
from boardgen.core.table import Form, Piece, Table, Tray
from boardgen.media.lego import colours as lego
from boardgen.media.lego.builder import CORNERS, Builder
from boardgen.media.lego.catalogue import BRICKS, JUMPER, PLATES, TILES
from boardgen.media.lego.colours import NEUTRAL, LegoColour, showing_on
from boardgen.media.lego.draft import Draft, Layer, baseplate_layer, loose_layers, set_up
from boardgen.media.lego.model import Brick, Entry, Instance, Model, Pose
from boardgen.media.lego.paving import Mask, Paver, Plot, pave, plots_within
from boardgen.media.lego.pieces import NARROW, WIDE, Pieces
from boardgen.media.lego.scenic import landscape
from boardgen.media.lego.scenic.landscape import DECK_TOP
from boardgen.media.lego.scheme import Scheme, title_of
from boardgen.media.lego.site import Site

_NESTED = {"frog"}
"""The figures that have a nest to be taken to. Any others wait on the table."""
_NEST_SIZE, _NEST_PLACES, _BED_SIZE = (8, 8), 9, (8, 4)
_BED_STUDS = tuple((x - 2.5, y) for y in (0.5, -0.5) for x in (0, 2, 4, 1, 3, 5))
_PATCHES = [PLATES[size] for size in ((2, 4), (4, 4), (4, 6), (4, 8), (6, 8))]


class _TrayPlot(NamedTuple):
    tray: Tray
    plot: Plot
    facing: Direction

    @property
    def pose(self) -> Pose:
        return Pose.at(*self.plot.middle, DECK_TOP, self.facing)


def scenic_draft(pieces: Pieces) -> Draft:
    table, options, scheme = pieces.table, pieces.options, pieces.scheme
    sites = (Site.around(table.board, pieces.pitch, border, options.baseplate) for border in count(options.border))
    site, trays = next((site, plots) for site in sites if (plots := _tray_plots(table, site)) is not None)
    rng, amount = random.Random(options.variant), landscape.AMOUNTS[options.scenery]

    rulers = [Paver(TILES[1, 2], scheme.ruler(line), plot) for line, plot in _ruler_plots(site)]
    path = [Paver(TILES[2, 2], colour, plot) for step, colour in scheme.path().items() if (plot := site.between(*step))]
    taken = site.mask(*(tray.plot for tray in trays), *(paver.plot for paver in (*rulers, *path)))
    spaces = _Spaces(site, pieces, taken)
    # Narrow spaces hide the deck, and it is cheapest all of sand.
    water = site.mask(
        *(site.plot(cell) for cell in table.board.spaces if site.pitch == WIDE and cell not in pieces.ground)
    )
    ground = landscape.lay_ground(site, scheme, water, spaces.taken, options.largest_plate, rng)
    has_pads = pieces.has_trails and scheme.is_stock("pond", "pad")  # elsewhere they could be taken for discs
    afloat = landscape.lily_pads(site, scheme, amount, rng) if has_pads else []
    if options.water == "smooth":
        open_water = ground.water & ~spaces.taken & ~site.mask(*(paver.plot for paver in afloat))
        afloat += pave(open_water, TILES.values(), scheme.water, ground.deck)
    plates = [part for part in PLATES.values() if part.length <= options.largest_plate]
    risers = pave(site.mask(*spaces.raised), plates, scheme.sand.as_(NEUTRAL))

    def laid(name: str, pavers: list[Paver], level: float = DECK_TOP) -> Layer:
        return Layer(say(f"lego.step.{name}"), [paver.brick(level) for paver in pavers])

    board = [
        baseplate_layer([paver.brick(0) for paver in ground.baseplates]),
        laid("deck", ground.deck, DECK_TOP - 1),
        laid("land", ground.terraces[0]),
        laid("knolls", ground.terraces[1], DECK_TOP + 1),
        laid("risers", risers),
        Layer(say("lego.step.jumpers"), spaces.jumpers),
        laid("path", path),
        laid("rulers", rulers),
        laid("afloat", afloat),
        Layer(say("lego.step.fixtures"), [*spaces.fixtures, *_trays(trays, pieces)]),
        Layer(say("lego.step.caps"), spaces.caps),
        Layer(say("lego.step.scenery"), landscape.plant(site, ground, pieces, spaces.taken, amount, rng)),
    ]
    stands = {cell: Pose.at(*site.middle(cell).middle, level) for cell, level in spaces.levels.items()}
    standing, dealt = set_up(pieces, stands), list(_first_flowers(trays, pieces))[: pieces.flowers]
    spares, *loose = loose_layers(pieces, standing)
    if left := pieces.flowers - len(dealt):
        spares = Layer(spares.note, [*spares.entries, Instance(_patch(pieces, left), Pose())])
    return Draft(pieces, site, stands, board, [*standing, Layer(say("lego.step.deal"), dealt)], [spares, *loose])


def _patch(pieces: Pieces, flowers: int) -> Model:
    """The flowers that nobody has yet. They stack when the largest plate is full."""
    base = next((plate for plate in _PATCHES if plate.area >= flowers), _PATCHES[-1])
    colour = lego.DARK_GREEN if lego.DARK_GREEN in base.made_in else lego.NAMED["Dark Tan"]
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
        placed.append(_TrayPlot(tray, plot, facing))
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
    soil = lego.NAMED["Reddish Brown"] if pieces.flower and scheme.has_stock_look(pieces.flower) else scheme.sand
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
        self.levels: dict[Cell, float] = {}
        """How high the stud is on each space, in plates."""
        # Where the deck is hidden, the pond's own colour has to be one of the two.
        chequer = (self._scheme.water, self._scheme.ripples[0]) if site.pitch == NARROW else self._scheme.ripples
        coloured, builders = (
            self._scheme.space_colours(),
            {"shore": self._shore, "rock": self._rock, "bench": self._bench},
        )
        for cell in site.board.spaces:
            if piece := pieces.ground.get(cell):
                self.levels[cell] = DECK_TOP + builders[piece.role](cell, piece)
            else:
                self.levels[cell] = DECK_TOP + 1
                self.jumpers.append(
                    Brick(JUMPER, coloured.get(cell, chequer[sum(cell) % 2].as_(NEUTRAL)), self._at(cell))
                )

    def _at(self, cell: Cell, level: int = 0, facing: Direction = Direction.NORTH) -> Pose:
        return Pose.at(*self._site.middle(cell).middle, DECK_TOP + level, facing)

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
        facing = landscape.towards_the_pond(site, seat)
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
    wood = colour if piece.seat is None else lego.NAMED["Medium Nougat"]
    return Builder(wood=wood, cushion=colour).draw("bench" if roomy else "stool")


def rock_caps(piece: Piece, scheme: Scheme) -> tuple[LegoColour, LegoColour]:
    stone = scheme.of(piece) if piece.seat is None else lego.LIGHT_BLUISH_GREY
    return stone.as_(NEUTRAL), (lego.DARK_BLUISH_GREY if stone == lego.LIGHT_BLUISH_GREY else stone).as_(NEUTRAL)
