"""Lays out the frugal board. The baseplate is the water, and a plate on every other space makes it a chequerboard."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product

from boardgen.core.board import Cell
from boardgen.core.rulebook import say
from boardgen.media.lego.builder import Builder
from boardgen.media.lego.catalogue import BASEPLATES, BRICKS, CONE, PLATES, ROUND_BRICK, TILES, Mould, nearest
from boardgen.media.lego.colours import ANY, ANY_COLOUR, DARK_BLUISH_GREY, NEUTRAL, LegoColour, difference
from boardgen.media.lego.draft import Draft, Layer, loose_layers, set_up
from boardgen.media.lego.model import Brick, Pose
from boardgen.media.lego.pieces import NARROW, Pieces
from boardgen.media.lego.scheme import GROUNDS
from boardgen.media.lego.site import Mask, Paver, Plot, Site, across, beside, pave

STOREYS = {role: storeys for storeys, role in enumerate(GROUNDS, 1)}
"""How many bricks high each kind of space is."""

_Family = Mapping[tuple[int, int], Mould]
_FLOOR = 0.5  # in plates: a baseplate is half as thick
_STOREY = 3
_USUAL_BASEPLATE = 32
_COMMON_BRICKS = [part for part in BRICKS.values() if part.length <= (6 if part.width == 1 else 4)]


def frugal_draft(pieces: Pieces) -> Draft:
    table, scheme, ground, coloured = pieces.table, pieces.scheme, pieces.ground, pieces.scheme.space_colours()
    site = _site(pieces)
    storeys = {cell: STOREYS[piece.role] for cell, piece in ground.items()}
    pond = [cell for cell in table.board.spaces if cell not in ground]

    baseplate = BASEPLATES[site.baseplate]
    water = nearest(table.palette["pond"], [baseplate], scheme.families)
    if owned := [colour for colour in pieces.owned.colours(baseplate) if colour != ANY_COLOUR]:
        water = min(owned, key=lambda colour: difference(colour, water))
    water = water.as_(ANY)
    # Where a space or a bare brick is known by its colour, the plain spaces cannot be of just any.
    freedom = NEUTRAL if coloured or not (ground or pieces.has_tiles) else ANY
    pad = nearest(scheme.ripples[1].colour, apart_from=[water, *scheme.meaningful]).as_(freedom)
    other_pad = nearest(scheme.ripples[0].colour, apart_from=[water, pad, *scheme.meaningful]).as_(freedom)
    hedge = nearest(scheme.grass.colour, apart_from=[water, *scheme.families]).as_(ANY)
    occupied = {placement.cell for placement in table.placements}
    pads = {}
    for cell in pond:
        if sum(cell) % 2 == 0 or cell in coloured or site.pitch > NARROW:
            colour = coloured.get(cell, other_pad if sum(cell) % 2 else pad)
            pads[cell] = _pad(site.middle(cell), colour, may_be_smooth=cell not in occupied)
    path = [
        _low(Paver(PLATES[1, 2], colour, plot), TILES)
        for step, colour in scheme.path().items()
        if (plot := site.between(*step))
    ]
    # Where there is no fence for them to be part of, bricks could be taken for pieces.
    families = (BRICKS, PLATES, TILES) if site.pitch == NARROW else (PLATES, TILES)
    gap = int(site.pitch > NARROW and min(site.pond.x, site.pond.y) > 1)
    rulers = [_ruler(plot, scheme.ruler(line), *families) for line, plot in site.rulers(gap)]
    tops = [
        Paver(BRICKS[2, 2], _top_colour(cell, pieces), site.middle(cell)).brick(_FLOOR + _STOREY * (height - 1))
        for cell, height in storeys.items()
    ]
    filling = [
        paver.brick(_FLOOR + _STOREY * storey)
        for storey in range(max(STOREYS.values()) - 1)
        for paver in pave(
            site.mask(*(site.middle(cell) for cell in ground if storeys[cell] > storey + 1)),
            _COMMON_BRICKS,
            DARK_BLUISH_GREY.as_(ANY),
        )
    ]
    free = ~site.mask(*map(site.middle, table.board.spaces), *(Plot.under([brick]) for brick in (*rulers, *path)))
    ties = list(_ties(site, free, [*pads.values(), *path, *rulers, *filling, *tops], hedge))
    fence = pave(beside(site.mask(*map(site.plot, pond))) & free, _COMMON_BRICKS, hedge) if site.pitch == NARROW else []
    edge = [*ties, *(_low(paver, TILES, PLATES) for paver in fence)]
    taken = (site.distance == 0) | site.mask(*(Plot.under([brick]) for brick in edge))

    board = [
        Layer(say("lego.step.baseplates"), [Paver(baseplate, water, plot).brick(0) for plot in site.baseplates]),
        Layer(say("lego.step.rulers"), [_clear_of(taken, ruler) for ruler in rulers]),
        Layer(say("lego.step.pads" if site.pitch == NARROW else "lego.step.tops"), list(pads.values())),
        Layer(say("lego.step.path"), path),
        Layer(say("lego.step.filling"), filling),
        Layer(say("lego.step.tops"), tops),
        Layer(say("lego.step.fence"), edge),
    ]
    levels = {cell: _STOREY * storeys.get(cell, 0) + (cell in pads) for cell in table.board.spaces}
    stands = {cell: Pose.at(*site.middle(cell).middle, _FLOOR + level) for cell, level in levels.items()}
    standing = set_up(pieces, stands)
    flowers = Builder(prize=pieces.flower_part[1].as_(ANY)).draw("counter").bricks if pieces.flower else []
    loose = [
        *loose_layers(pieces, standing),
        Layer(say("lego.step.trail-bricks"), [trail_brick()] * pieces.trail_bricks),
        Layer(say("lego.step.flowers"), flowers * pieces.flowers),
    ]
    return Draft(pieces, site, stands, board, standing, loose, water)


def _site(pieces: Pieces) -> Site:
    """On one baseplate if there is room: the maker's own, or else the usual one."""
    board, chosen = pieces.table.board, pieces.options.baseplate
    owned = [side for side, part in BASEPLATES.items() if pieces.owned.colours(part)]
    for side in [*owned, _USUAL_BASEPLATE] if chosen == "auto" else []:
        if len((site := Site.around(board, pieces.pitch, 1, f"{side}x{side}")).baseplates) == 1:
            return site
    site = Site.around(board, pieces.pitch, 1, chosen)
    return replace(site, on_odd_studs=len(site.baseplates) > 1)


def _pad(plot: Plot, colour: LegoColour, *, may_be_smooth: bool) -> Brick:
    """Half of it may be a tile, as long as every piece still finds a stud."""
    pose = Pose.at(*plot.middle, _FLOOR)
    halves = (Builder(own=colour).draw(f"half-smooth-{way}").bricks for way in range(3) if may_be_smooth)
    return Brick(PLATES[2, 2], colour, pose, tuple(tuple(brick.moved(pose) for brick in bricks) for bricks in halves))


def _ruler(plot: Plot, colour: LegoColour, *families: _Family) -> Brick:
    """Any part of its colour will do that lies along its space, or points away from it."""
    stand_ins = []
    for family, (along, out) in product(families, product((2, 1), (1, 2, 3, 4))):
        south = plot.width > plot.depth
        other = Plot(plot.x, plot.y + 1 - out, along, out) if south else Plot(plot.x + 1 - out, plot.y, out, along)
        if (part := family.get((min(along, out), max(along, out)))) and min(other.x, other.y) >= 0:
            stand_ins.append((Paver(part, colour, other).brick(_FLOOR),))
    return replace(Paver(families[0][1, 2], colour, plot).brick(_FLOOR), stand_ins=tuple(stand_ins[1:]))


def _clear_of(taken: Mask, brick: Brick) -> Brick:
    clear = (bricks for bricks in brick.stand_ins if not taken[Plot.under(bricks).area].any())
    return replace(brick, stand_ins=tuple(clear))


def _low(paver: Paver, *families: _Family) -> Brick:
    """A part on the baseplate whose height does not matter, so that one of these families will do too."""
    size = paver.part.width, paver.part.length
    others = (paver._replace(part=family[size]) for family in families if size in family)
    return replace(paver.brick(_FLOOR), stand_ins=tuple((other.brick(_FLOOR),) for other in others))


def _top_colour(cell: Cell, pieces: Pieces) -> LegoColour:
    """Height tells the kinds of space apart. A home's best seats must have its colour, and the rest of it should."""
    piece = pieces.ground[cell]
    colour = pieces.scheme.of(piece)
    if piece.seat is None:
        return colour.as_(ANY)
    highest = max(STOREYS[other.role] for other in pieces.ground.values() if other.seat == piece.seat)
    return colour if STOREYS[piece.role] == highest else colour.as_(NEUTRAL)


def _ties(site: Site, free: Mask, laid: list[Brick], colour: LegoColour) -> Iterator[Brick]:
    """A brick across each seam that nothing else crosses, on studs that it takes out of `free`."""
    tied = site.tied_by(Plot.under([brick]) for brick in laid)
    for seam in site.seams:
        plots = (across(seam, along, 1) for along in range(1, site.baseplate - 1))
        if seam not in tied and (room := [plot for plot in plots if free[plot.area].all()]):
            plot = max(room, key=lambda plot: bool(site.distance[plot.area].all()))  # not between spaces if it can be
            free[plot.area] = False
            yield Paver(BRICKS[1, 2], colour, plot).brick(_FLOOR)


def trail_brick() -> Brick:
    """It closes a space that a frog has left. A wide one must not look like a Home."""
    [brick] = Builder().add(BRICKS[1, 1], DARK_BLUISH_GREY.as_(ANY), or_else=(ROUND_BRICK, CONE, BRICKS[1, 2])).bricks
    return replace(brick, stand_ins=(*brick.stand_ins, (Brick(BRICKS[2, 2], brick.colour.as_(NEUTRAL), Pose()),)))
