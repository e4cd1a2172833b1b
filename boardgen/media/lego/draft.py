"""A game in bricks before it is cut into steps. Each style makes one, and a maker's own bricks may then change it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from boardgen.core.board import Cell
from boardgen.core.rulebook import Value, say
from boardgen.core.table import TILE_KINDS, Kind
from boardgen.media.lego.colours import LegoColour
from boardgen.media.lego.model import Brick, Entry, Instance, Pose
from boardgen.media.lego.pieces import Pieces, Randomiser, standing_height
from boardgen.media.lego.site import Site


class Layer(NamedTuple):
    """Entries of which none is under an earlier one, nor under any of an earlier layer."""

    note: Value
    entries: Sequence[Entry]


@dataclass(frozen=True)
class Draft:
    site: Site
    stands: Mapping[Cell, Pose]
    """The middle of each space, at the foot of its studs."""
    board: Sequence[Layer]
    """What stays in place, from the baseplates up."""
    set_up: Sequence[Layer]
    loose: Sequence[Layer]
    """Their entries have no place yet."""
    backdrop: LegoColour | None = None
    """A bare baseplate's colour, which nothing on it may take."""

    @property
    def entries(self) -> Iterator[Entry]:
        return (entry for layer in (*self.board, *self.set_up, *self.loose) for entry in layer.entries)

    @property
    def bricks(self) -> Iterator[Brick]:
        return (
            brick for entry in self.entries for brick in (entry.model if isinstance(entry, Instance) else entry).bricks
        )


def baseplate_layer(baseplates: Sequence[Brick]) -> Layer:
    return Layer(say("lego.step.baseplates" if len(baseplates) > 1 else "lego.step.baseplate"), baseplates)


def set_up(pieces: Pieces, stands: Mapping[Cell, Pose]) -> list[Layer]:
    """What lies on the spaces, then the figures, each on whatever was placed on its space before it."""
    lying: list[Entry] = []
    figures: list[Entry] = []
    levels: Counter[Cell] = Counter()
    for each in pieces.table.placements:
        if each.piece.kind is not Kind.GROUND:
            model, pose = pieces.model(each.piece), stands[each.cell].of(Pose.at(0, 0, levels[each.cell], each.facing))
            (lying if each.piece.kind in {*TILE_KINDS, Kind.LOG} else figures).append(Instance(model, pose))
            levels[each.cell] += standing_height(model)
    return [Layer(say("lego.step.set-up"), entries) for entries in (lying, figures)]


def spare_pieces(pieces: Pieces) -> list[Layer]:
    """What is in the box and not on the board, but for the flowers."""
    placed = Counter(each.piece for each in pieces.table.placements)
    spares, tokens = [], []
    for piece, count in pieces.stock.items():
        if piece.sides and pieces.chance is not Randomiser.DIE:
            tokens += [pieces.tokens[side] for side in piece.sides] * count
        elif piece.kind not in (Kind.GROUND, Kind.FLOWER) and count > placed[piece]:
            spares += [pieces.model(piece)] * (count - placed[piece])
    notes = {"lego.step.spares": spares, "lego.step.tokens": tokens}
    return [Layer(say(note), [Instance(model, Pose()) for model in models]) for note, models in notes.items()]
