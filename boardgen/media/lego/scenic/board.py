"""Lays out the scenic board."""

import random
from collections.abc import Iterator

from boardgen.core.board import Terrain
from boardgen.core.rulebook import say
from boardgen.media.lego.catalogue import TILES
from boardgen.media.lego.colours import NEUTRAL, REDDISH_BROWN
from boardgen.media.lego.designs import furniture, plain
from boardgen.media.lego.draft import Draft, Layer, baseplate_layer, set_up, spare_pieces
from boardgen.media.lego.model import Brick, Instance, Pose
from boardgen.media.lego.paving import Paver, pave
from boardgen.media.lego.pieces import WIDE, Pieces
from boardgen.media.lego.rulers import ruler_plots
from boardgen.media.lego.scenic import scenery
from boardgen.media.lego.scenic.ground import DECK_TOP, lay_ground
from boardgen.media.lego.scenic.spaces import build_spaces
from boardgen.media.lego.scenic.trays import TrayPlot, plan_site, ruler_gap


def scenic_draft(pieces: Pieces) -> Draft:
    table, options, scheme = pieces.table, pieces.options, pieces.scheme
    site, tray_plots = plan_site(table, pieces.pitch, options)
    rng = random.Random(options.variant)
    amount = scenery.AMOUNTS[options.scenery]

    rulers = [Paver(TILES[1, 2], scheme.ruler(line), plot) for line, plot in ruler_plots(site, ruler_gap(site.pitch))]
    taken = site.mask(*(each.plot for each in tray_plots), *(each.plot for each in rulers))
    spaces = build_spaces(site, pieces, taken)
    taken |= site.mask(*spaces.filled)
    # Narrow spaces hide the deck, and it is cheapest all of sand.
    wet = [cell for cell, terrain in table.board.spaces.items() if terrain in (Terrain.POND, Terrain.LOG)]
    water = site.mask(*map(site.plot, wet if site.pitch == WIDE else ()))
    ground = lay_ground(site, scheme, water, taken, options.largest_plate, rng)
    afloat = (
        scenery.lily_pads(site, scheme, amount, rng) if site.pitch == WIDE and scheme.is_stock("pond", "pad") else []
    )
    if options.water == "smooth":
        open_water = ground.water & ~taken & ~site.mask(*(paver.plot for paver in afloat))
        afloat += pave(open_water, TILES.values(), scheme.water, ground.deck)

    layers = {
        "deck": [paver.brick(DECK_TOP - 1) for paver in ground.deck],
        "land": [paver.brick(DECK_TOP) for paver in ground.terraces[0]],
        "knolls": [paver.brick(DECK_TOP + 1) for paver in ground.terraces[1]],
        "risers": [paver.brick(DECK_TOP) for paver in spaces.risers],
        "jumpers": spaces.jumpers,
        "rulers": [paver.brick(DECK_TOP) for paver in rulers],
        "afloat": [paver.brick(DECK_TOP) for paver in afloat],
        "fixtures": [*spaces.fixtures, *_trays(tray_plots, pieces)],
        "caps": spaces.caps,
        "scenery": scenery.plant(site, ground, scheme, taken, amount, rng),
    }
    board = [
        baseplate_layer([paver.brick(0) for paver in ground.baseplates]),
        *(Layer(say(f"lego.step.{name}"), entries) for name, entries in layers.items()),  # type: ignore[arg-type]
    ]
    stands = {cell: Pose.at(*site.plot(cell).middle, level) for cell, level in spaces.levels.items()}
    dealt = list(_first_flowers(tray_plots, pieces))
    spares, tokens = spare_pieces(pieces)
    if (left := pieces.flowers - len(dealt)) > 0:
        patch = furniture.flower_patch(pieces.flower, scheme.of_face("flower"), left).cast(NEUTRAL)
        patch_copy = Instance(patch.model("flower-patch", say("lego.name.flower-patch")), Pose())
        spares = Layer(spares.note, [*spares.entries, patch_copy])
    return Draft(site, stands, board, [*set_up(pieces, stands), Layer(say("lego.step.deal"), dealt)], [spares, tokens])


def _trays(plots: list[TrayPlot], pieces: Pieces) -> Iterator[Instance]:
    scheme = pieces.scheme
    nest = furniture.nest().cast(NEUTRAL) if scheme.is_stock("stork") else plain.pen(scheme.of_face("stork"))
    nest_model = nest.model("nest", say("lego.name.nest"))
    soil = (REDDISH_BROWN if scheme.is_stock("flower") else scheme.sand).as_(NEUTRAL)
    for index, each in enumerate(plots):
        model, seat = nest_model, each.tray.seat
        if each.tray.holds == "flower":
            bed = furniture.flower_bed(scheme.reed if seat is None else scheme.families[seat], soil)
            model = bed.model(f"flower-bed-{index + 1}", pieces.title("bed", seat))
        yield Instance(model, Pose.at(*each.plot.middle, DECK_TOP, each.facing))


def _first_flowers(plots: list[TrayPlot], pieces: Pieces) -> Iterator[Brick]:
    left = pieces.flowers
    for each in plots:
        bed = Pose.at(*each.plot.middle, DECK_TOP, each.facing)
        count = min(each.tray.filled, left) if each.tray.holds == "flower" else 0
        left -= count
        for index in range(count):
            layer, place = divmod(index, len(furniture.BED_STUDS))
            pose = bed.of(Pose.at(*furniture.BED_STUDS[place], 1 + layer))
            yield Brick(pieces.flower, pieces.scheme.of_face("flower"), pose)
