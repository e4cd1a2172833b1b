"""A game in bricks, in layers, and its cutting into steps. Each style makes a draft, and owned bricks may change it."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardgen.core.board import Cell, Direction
from boardgen.core.rulebook import Value, say
from boardgen.core.table import Form
from boardgen.media.lego.builder import Builder
from boardgen.media.lego.catalogue import BRICKS, PLATES, ROUND_BRICK, ROUND_PLATE, STUD, TILES
from boardgen.media.lego.colours import BLACK, DARK_BLUISH_GREY, NEUTRAL, ORANGE, RED, SHADE, WHITE, YELLOW, LegoColour
from boardgen.media.lego.model import Brick, Entry, Instance, Lot, Model, Pose, Step, bounds_of
from boardgen.media.lego.pieces import NARROW, Pieces, standing_height
from boardgen.media.lego.scheme import GROUNDS
from boardgen.media.lego.site import Plot, Site

_MOST_IN_A_STEP = 12
_MOST_KINDS = 5
_MOST_STUDS = 420  # so that a step of large plates has fewer of them
_LONGEST_SECTION = 48  # studs
_GAP_BESIDE_THE_BOARD = 3
_ROW = 10  # places of a clock or a score track


class Layer(NamedTuple):
    """Entries of which none is under an earlier one, nor under any of an earlier layer."""

    note: Value
    entries: Sequence[Entry]


@dataclass(frozen=True)
class Draft:
    pieces: Pieces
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
    def fixed(self) -> list[Brick]:
        return [brick for layer in self.board for entry in layer.entries for brick in entry.bricks]

    @cached_property
    def model(self) -> Model:
        """The board, set up, with the loose pieces laid out beside it."""
        return Model("board", self.pieces.table.title, tuple(_in_steps(self)))

    @cached_property
    def lots(self) -> list[Lot]:
        return [brick.lot.wanted for entry in self.entries for brick in entry.bricks]

    @cached_property
    def missing(self) -> dict[Lot, int]:
        return self.pieces.owned.lacks(self.lots)


def set_up(pieces: Pieces, stands: Mapping[Cell, Pose]) -> list[Layer]:
    """What lies on the spaces, then what stands there, each on whatever was placed on its space before it."""
    layers: dict[int, list[Entry]] = {}
    levels: Counter[Cell] = Counter()
    depths: Counter[Cell] = Counter()
    for placement in pieces.table.placements:
        piece, cell = placement.piece, placement.cell
        if piece.role in GROUNDS:
            continue
        model = pieces.model(piece.back if placement.flipped and piece.back else piece)
        lies = piece.form in (Form.TILE, Form.MARKER, Form.BLOCK)
        facing = placement.facing
        if pieces.frugal and not (pieces.has_tiles or lies):
            # Each takes half a space, so a row of them would be a wall. Those that stack must take the same half.
            facing = Direction.SOUTH if cell.column % 2 and pieces.pitch == NARROW else Direction.NORTH
        depths[cell] = max(depths[cell] + 1, 1 if lies else 2)
        pose = stands[cell].of(Pose.at(0, 0, levels[cell], facing))
        layers.setdefault(depths[cell], []).append(Instance(model, pose))
        levels[cell] += standing_height(model)
    return [Layer(say("lego.step.set-up"), layers[depth]) for depth in sorted(layers)]


def loose_layers(pieces: Pieces, set_up: Sequence[Layer]) -> list[Layer]:
    """What is in the box and not on the board, but for the flowers."""
    placed = Counter(entry.model.piece for layer in set_up for entry in layer.entries if isinstance(entry, Instance))
    spares = [pieces.model(piece) for piece, count in pieces.stock.items() for _ in range(count - placed[piece])]
    bag = [] if pieces.chance == "die" else [pieces.bag[side] for side in pieces.scheme.bag]
    layers = [
        Layer(say(f"lego.step.{name}"), [Instance(model, Pose()) for model in models])
        for name, models in (("spares", spares), ("tokens", bag))
    ]
    if clock := pieces.table.clock:
        ticks = [(YELLOW, ORANGE)[tick % 2] for tick in range(clock.ticks - 1)]
        marker = Brick(ROUND_BRICK, BLACK.as_(NEUTRAL), Pose())
        rows = _rows("clock", clock.name, [*ticks, RED])
        layers.append(Layer(say("lego.step.clock", name=clock.name), [*rows, marker]))
    if most := pieces.table.most_points:
        points = [WHITE if point % 5 else BLACK for point in range(1, most + 1)]
        markers = [Brick(BRICKS[1, 1], colour, Pose()) for colour in pieces.scheme.families]
        layers.append(Layer(say("lego.step.score"), [*_rows("score", say("lego.name.score"), points), *markers]))
    return layers


def _rows(name: str, title: Value, places: Sequence[LegoColour]) -> Iterator[Instance]:
    """A clock or a score track. A marker stands on the stud in front of each coloured plate."""
    models: dict[tuple[LegoColour, ...], Model] = {}
    for start in range(0, len(places), _ROW):
        colours, number = tuple(places[start : start + _ROW]), len(models) + 1
        base = next(part for part in PLATES.values() if part.width == 2 and part.length >= len(colours))
        row = Builder().add(base, DARK_BLUISH_GREY.as_(SHADE))
        for index, colour in enumerate(colours):
            row.add(PLATES[1, 1], colour, index - (base.length - 1) / 2, 0.5, 1, or_else=(TILES[1, 1], ROUND_PLATE))
        words = say("lego.variant", thing=title, number=number) if models else title
        yield Instance(models.setdefault(colours, row.model(f"{name}-{number}", words)), Pose())


def kind_of(entry: Entry) -> Lot | Model:
    return entry.lot if isinstance(entry, Brick) else entry.model


def _in_steps(draft: Draft) -> list[Step]:
    baseplates, *layers = *draft.board, *draft.set_up
    sections = _sections(draft.site)
    note = baseplates.note if len(baseplates.entries) > 1 else say("lego.step.baseplate")
    first = Step(tuple(baseplates.entries), note, None if sections.any() else 0)
    # What must be built before each stud can be built on. Nothing may come in an earlier section than what it covers.
    ready = sections.copy()
    sorted_out: dict[tuple[int, int], list[Entry]] = {}
    for index, layer in enumerate(layers):
        for entry in layer.entries:
            area = Plot.under(entry.bricks).area
            section = ready[area] = int(ready[area].max())
            sorted_out.setdefault((section, index), []).append(entry)
    steps = [
        Step(tuple(entries), layers[index].note, section)
        for (section, index), all_entries in sorted(sorted_out.items(), key=lambda item: item[0])
        for entries in _portions(all_entries)
    ]
    return [first, *steps, *_beside(draft.site, draft.loose)]


def _sections(site: Site) -> NDArray[np.int_]:
    """The number of each stud's section, from the far corner to the near one, so that none hides a later one."""
    across, down = (math.ceil(side / _LONGEST_SECTION) for side in (site.width, site.depth))
    rows, columns = np.indices((site.depth, site.width))
    return (site.depth - 1 - rows) * down // site.depth * across + columns * across // site.width


def _portions(entries: list[Entry]) -> Iterator[list[Entry]]:
    """Single parts go level by level and as one reads, in whole rows where they can. Models go like with like."""
    first_seen = {kind: index for index, kind in enumerate(dict.fromkeys(map(kind_of, entries)))}

    def row(entry: Entry) -> tuple[float, float]:
        if not isinstance(entry, Brick):
            return 0, first_seen[entry.model]
        return entry.pose.position[2], -entry.body[1][1]

    ordered = sorted(entries, key=lambda entry: (row(entry), entry.pose.position[0]))
    for _, level in groupby(ordered, key=lambda entry: row(entry)[0]):
        portion: list[Entry] = []
        for _, grouped in groupby(level, key=row):
            alike = list(grouped)
            for index, entry in enumerate(alike):
                coming = [entry] if index else alike
                if portion and _too_much([*portion, *coming]):
                    yield portion
                    portion = []
                portion.append(entry)
        yield portion


def _too_much(entries: Sequence[Entry]) -> bool:
    studs = sum(entry.part.area for entry in entries if isinstance(entry, Brick))
    return len(entries) > _MOST_IN_A_STEP or studs > _MOST_STUDS or len(set(map(kind_of, entries))) > _MOST_KINDS


def _beside(site: Site, layers: Sequence[Layer]) -> Iterator[Step]:
    """The loose pieces, in blocks of rows to the east of the board, with a stud between any two."""
    top = min(site.depth, _LONGEST_SECTION)
    block = max(top // 2, _ROW + 1)
    west, north, east, row_depth = site.width + _GAP_BESIDE_THE_BOARD, top, 0, 0
    for layer in filter(lambda layer: layer.entries, layers):
        placed: list[Entry] = []
        for entry in layer.entries:
            low, high = bounds_of(entry.bricks)
            width, depth = (math.ceil((high[axis] - low[axis]) / STUD) + 1 for axis in (0, 1))
            if east + width > block or not placed:
                north, east, row_depth = north - row_depth, 0, 0
                if north < (depth if placed else top // 4):
                    west, north = west + block, top
            x, y = ((low[axis] + high[axis]) / 2 / STUD for axis in (0, 1))
            placed.append(replace(entry, pose=Pose.at(west + east + width / 2 - x, north - depth / 2 - y)))
            east, row_depth = east + width, max(row_depth, depth)
        yield Step(tuple(placed), layer.note, loose=True)
