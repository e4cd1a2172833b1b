"""What each space is built of, so that it offers one stud in its middle."""

from dataclasses import dataclass, field, replace

from boardgen.core.board import Cell, Direction
from boardgen.core.table import Kind, Piece
from boardgen.media.lego.catalogue import JUMPER, PLATES
from boardgen.media.lego.colours import DARK_BLUISH_GREY, LIGHT_BLUISH_GREY, MEDIUM_NOUGAT, NEUTRAL, SHADE, LegoColour
from boardgen.media.lego.designs import furniture, plain
from boardgen.media.lego.model import Brick, Builder, Instance, Model, Pose
from boardgen.media.lego.paving import Mask, Paver, Plot, pave
from boardgen.media.lego.pieces import NARROW, Pieces
from boardgen.media.lego.scenic.ground import DECK_TOP
from boardgen.media.lego.scenic.scenery import towards_the_pond
from boardgen.media.lego.scheme import Scheme
from boardgen.media.lego.site import Site


@dataclass
class Spaces:
    risers: list[Paver] = field(default_factory=list)
    jumpers: list[Brick] = field(default_factory=list)
    fixtures: list[Instance] = field(default_factory=list)
    """Rocks and benches."""
    caps: list[Brick] = field(default_factory=list)
    levels: dict[Cell, float] = field(default_factory=dict)
    """How high the stud is on each space in plates."""
    filled: list[Plot] = field(default_factory=list)
    """Every plot of the deck that is built on."""


def bench_design(piece: Piece, scheme: Scheme, *, roomy: bool) -> Builder:
    """One that a family scores on is of plain wood, with a cushion of the family's colour."""
    colour = scheme.of(piece)
    if not scheme.is_stock("bench"):
        return plain.podium(colour)
    wood = colour if piece.seat is None else MEDIUM_NOUGAT.as_(SHADE)
    return (furniture.bench(wood, colour) if roomy else furniture.stool(wood, colour)).cast(SHADE)


def rock_caps(piece: Piece, scheme: Scheme) -> tuple[LegoColour, LegoColour]:
    stone = scheme.of(piece) if piece.seat is None else LIGHT_BLUISH_GREY
    return stone.as_(NEUTRAL), (DARK_BLUISH_GREY if stone == LIGHT_BLUISH_GREY else stone).as_(NEUTRAL)


def _rock(piece: Piece, pieces: Pieces) -> Model:
    """One brick will do for its three plates."""
    colour, title = pieces.scheme.of(piece), pieces.title("rock", piece.seat)
    block = plain.block(colour).model(piece.name, title)
    if not pieces.scheme.is_stock("rock"):
        return block
    return replace(furniture.rock(colour).cast(SHADE).model(piece.name, title), stand_in=block)


def build_spaces(site: Site, pieces: Pieces, taken: Mask) -> Spaces:
    table, scheme = pieces.table, pieces.scheme
    fixed = {each.cell: each.piece for each in table.placements if each.piece.kind is Kind.GROUND}
    landings = pieces.landings
    # Where the deck is hidden, the pond's own colour has to be one of the two.
    chequer = (scheme.water, scheme.ripples[0]) if site.pitch == NARROW else scheme.ripples
    free = (site.distance > 0) & ~taken
    spaces, shores = Spaces(), []
    designs: dict[str, Model] = {}

    for cell in site.board.spaces:
        x, y = site.plot(cell).middle
        middle = Plot(int(x) - 1, int(y) - 1, 2, 2)
        piece = fixed.get(cell)
        spaces.filled.append(middle)
        if piece is None:
            colour = landings.get(cell, chequer[sum(cell) % 2].as_(NEUTRAL))
            spaces.jumpers.append(Brick(JUMPER, colour, Pose.at(x, y, DECK_TOP)))
            spaces.levels[cell] = DECK_TOP + 1
        elif piece.face == "shore":
            shores.append(middle)
            spaces.jumpers.append(Brick(JUMPER, scheme.of(piece), Pose.at(x, y, DECK_TOP + 1)))
            spaces.levels[cell] = DECK_TOP + 2
        elif piece.face == "rock":
            rock = _rock(piece, pieces)
            spaces.fixtures.append(Instance(designs.setdefault(rock.name, rock), Pose.at(x, y, DECK_TOP)))
            level = spaces.levels[cell] = DECK_TOP + furniture.ROCK_LEVELS
            spaces.caps.append(Brick(JUMPER, rock_caps(piece, scheme)[sum(cell) % 2], Pose.at(x, y, level - 1)))
        else:
            room = _room_for_a_bench(site, middle, free) if scheme.is_stock("bench") else None
            name = piece.name if room else f"small-{piece.name}"
            bench = bench_design(piece, scheme, roomy=bool(room)).model(name, pieces.title("bench", piece.seat))
            facing, plot = room or (Direction.NORTH, middle)
            free[plot.area] = False
            spaces.filled.append(plot)
            spaces.fixtures.append(Instance(designs.setdefault(name, bench), Pose.at(x, y, DECK_TOP, facing)))
            spaces.levels[cell] = DECK_TOP + furniture.BENCH_LEVELS

    plates = [part for part in PLATES.values() if part.length <= pieces.options.largest_plate]
    spaces.risers = pave(site.mask(*shores), plates, scheme.sand.as_(NEUTRAL))
    return spaces


def _room_for_a_bench(site: Site, seat: Plot, free: Mask) -> tuple[Direction, Plot] | None:
    """A bench with a back needs a stud of bank behind it and on each side."""
    facing = towards_the_pond(site, seat)
    east, north = facing.step
    plot = Plot(seat.x - (east >= 0), seat.y - (north >= 0), 3 + (east == 0), 3 + (north == 0))
    return (facing, plot) if (free | site.mask(seat))[plot.area].all() else None
