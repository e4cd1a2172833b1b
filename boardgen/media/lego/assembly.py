"""The whole game as one model: the board, set up, with the loose pieces laid out beside it."""

import math
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from boardgen.config.sections.lego import Lego
from boardgen.core.board import Cell, Terrain
from boardgen.core.table import TILE_KINDS, Kind, Table
from boardgen.media.lego import scenery
from boardgen.media.lego.catalogue import FLOWER, STUD, TILES
from boardgen.media.lego.designs import furniture
from boardgen.media.lego.ground import DECK_TOP, lay_ground
from boardgen.media.lego.model import Brick, Copy, Entry, Model, Pose, Step
from boardgen.media.lego.paving import pave
from boardgen.media.lego.pieces import WIDE, Chance, Pieces
from boardgen.media.lego.sequence import Layer, in_steps
from boardgen.media.lego.site import Site, TrayPlot, plan_site
from boardgen.media.lego.spaces import build_spaces

_BUILT_IN = (Kind.GROUND, Kind.LOG)
_GAP_BESIDE_THE_BOARD = 3
_LONGEST_COLUMN = 48


@dataclass(frozen=True)
class Assembly:
    model: Model
    site: Site
    pieces: Pieces
    stands: dict[Cell, Pose]
    """The stud that each open space offers."""
    fixed: tuple[Brick, ...]
    """The board without the pieces that move."""


def assemble(table: Table, options: Lego) -> Assembly:
    pieces = Pieces(table, options)
    scheme = pieces.scheme
    site, tray_plots = plan_site(table, pieces.pitch, options)
    dice = random.Random(options.variant)
    amount = scenery.AMOUNTS[options.scenery]

    trays = site.mask(*(each.plot for each in tray_plots))
    spaces = build_spaces(site, pieces, trays)
    taken = trays | site.mask(*spaces.filled)
    # Narrow spaces hide the deck, and it is cheapest all of sand.
    wet = [cell for cell, terrain in table.board.spaces.items() if terrain in (Terrain.POND, Terrain.LOG)]
    water = site.mask(*map(site.plot, wet if site.pitch == WIDE else ()))
    ground = lay_ground(site, scheme, water, taken, options.largest_plate, dice)
    afloat = scenery.lily_pads(site, scheme, amount, dice) if site.pitch == WIDE else []
    if options.water == "smooth":
        open_water = ground.water & ~taken & ~site.mask(*(slab.plot for slab in afloat))
        afloat += pave(open_water, TILES.values(), scheme.water, ground.deck)
    # Sand first: it starts from the corners, so there are no studs to count.
    deck = sorted(ground.deck, key=lambda slab: slab.colour != scheme.sand)

    board = [
        Layer("Cover every stud of the base.", [slab.brick(DECK_TOP - 1) for slab in deck]),
        Layer("Lay the grass.", [slab.brick(DECK_TOP) for slab in ground.terraces[0]]),
        Layer("Raise the knolls.", [slab.brick(DECK_TOP + 1) for slab in ground.terraces[1]]),
        Layer("Raise the shore.", [slab.brick(DECK_TOP) for slab in spaces.risers]),
        Layer("Each jumper plate is one space.", spaces.jumpers),
        Layer(
            "Press these on firmly: they stay in place.",
            [*(slab.brick(DECK_TOP) for slab in afloat), *spaces.fixtures, *_trays(tray_plots, pieces)],
        ),
        Layer("Cap the rocks.", spaces.caps),
        Layer("Plant the bank.", scenery.plant(site, ground, scheme, taken, amount, dice)),
    ]
    stands = {cell: Pose.at(*site.plot(cell).middle, level) for cell, level in spaces.levels.items()}
    flowers = list(_first_flowers(tray_plots, pieces))
    tiles, figures = _set_up(pieces, stands)
    set_up = [Layer("Set up the game. Press these on lightly.", entries) for entries in (tiles, [*figures, *flowers])]
    start = "Push the baseplates together. The next layer ties them." if len(ground.baseplates) > 1 else "Start here."
    steps = (
        *in_steps(site, Layer(start, [slab.brick(0) for slab in ground.baseplates]), board + set_up),
        Step(tuple(_beside(site, _loose(pieces, len(flowers)))), "These stay loose, beside the board."),
    )
    fixed = tuple(brick for layer in board for entry in layer.entries for brick in entry.bricks)
    model = Model("board", table.title, tuple(step for step in steps if step.entries))
    return Assembly(model, site, pieces, stands, fixed)


def _trays(plots: list[TrayPlot], pieces: Pieces) -> Iterator[Copy]:
    nest = furniture.nest().model("nest", "The stork's nest")
    for index, each in enumerate(plots):
        model, seat = nest, each.tray.seat
        if each.tray.holds is Kind.FLOWER:
            edging = pieces.scheme.reed if seat is None else pieces.scheme.families[seat]
            model = furniture.flower_bed(edging).model(f"flower-bed-{index + 1}", pieces.title("flower bed", seat))
        yield Copy(model, Pose.at(*each.plot.middle, DECK_TOP, each.facing))


def _first_flowers(plots: list[TrayPlot], pieces: Pieces) -> Iterator[Brick]:
    left = sum(pieces.table.stock[piece] for piece in pieces.table.pieces(Kind.FLOWER))
    for each in plots:
        bed = Pose.at(*each.plot.middle, DECK_TOP, each.facing)
        count = min(each.tray.filled, left) if each.tray.holds is Kind.FLOWER else 0
        left -= count
        for index in range(count):
            layer, place = divmod(index, len(furniture.BED_STUDS))
            pose = bed.of(Pose.at(*furniture.BED_STUDS[place], 1 + layer))
            yield Brick(FLOWER, pieces.scheme.of_face("flower"), pose)


def _set_up(pieces: Pieces, stands: dict[Cell, Pose]) -> tuple[list[Entry], list[Entry]]:
    """The tiles, and the figures, each on whatever was placed on its space before it."""
    tiles: list[Entry] = []
    figures: list[Entry] = []
    levels: Counter[Cell] = Counter()
    for each in pieces.table.placements:
        if each.piece.kind not in _BUILT_IN:
            pose = stands[each.cell].of(Pose.at(0, 0, levels[each.cell], each.facing))
            (tiles if each.piece.kind in TILE_KINDS else figures).append(Copy(pieces.model(each.piece), pose))
            levels[each.cell] += 1
    return tiles, figures


def _loose(pieces: Pieces, flowers_dealt: int) -> Iterator[list[Model]]:
    """What is in the box and not on the board, in groups."""
    placed = Counter(each.piece for each in pieces.table.placements)
    for piece, count in pieces.table.stock.items():
        spare = count - (flowers_dealt if piece.kind is Kind.FLOWER else placed[piece])
        if spare <= 0 or piece.kind is Kind.GROUND:
            continue
        if piece.kind is Kind.FLOWER:
            yield [furniture.flower_patch(pieces.scheme.of(piece), spare).model("flower-patch", "Spare flowers")]
        elif piece.sides and pieces.chance is not Chance.DIE:
            yield [pieces.tokens[side] for side in piece.sides] * spare
        else:
            yield [pieces.model(piece)] * spare


def _beside(site: Site, groups: Iterator[list[Model]]) -> Iterator[Copy]:
    """In columns to the east of the board, with a stud between any two."""
    length = min(site.depth, _LONGEST_COLUMN)
    west, north, column_width = site.width + _GAP_BESIDE_THE_BOARD, length, 0
    for group in groups:
        low, high = group[0].bounds
        width, depth = (math.ceil(2 * max(-low[axis], high[axis]) / STUD) + 1 for axis in (0, 1))
        for index, model in enumerate(group):
            keeps_together = index == 0 and len(group) * depth <= length
            if column_width and north < depth * (len(group) if keeps_together else 1):
                west, north, column_width = west + column_width, length, 0
            yield Copy(model, Pose.at(west + width / 2, north - depth / 2), loose=True)
            north, column_width = north - depth, max(column_width, width)
