"""Proof that a model can be built and played.

Its colours are real, its studs exact and its order workable, and nothing overlaps or is adrift. Any piece fits on any
space, facing any way, whatever is on the next ones.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import product

import numpy as np
import shapely
from numpy.typing import NDArray

from boardgen.core.board import Cell, Direction, rectangle
from boardgen.core.table import Form, Piece
from boardgen.media.lego.catalogue import STUD, STUD_HEIGHT, STUD_RADIUS, Mould
from boardgen.media.lego.draft import Draft, Layer
from boardgen.media.lego.model import Brick, Entry, Instance, Lot, Model, Pose, Rotation, Step
from boardgen.media.lego.pieces import standing_height
from boardgen.media.lego.scheme import is_trail

Boxes = NDArray[np.float64]
Joint = tuple[int, int]
"""A brick, and a brick that sits on its studs."""

_TOUCHING = 1e-6
_OUT_OF_REACH = 10_000  # a part is brought in from this far away

Stack = tuple[Instance, ...]


def bodies_of(bricks: Iterable[Brick]) -> Boxes:
    return np.array([brick.body for brick in bricks], dtype=np.float64).reshape(-1, 2, 3)


def overlaps(first: Boxes, second: Boxes) -> list[tuple[int, int]]:
    """Each pair of boxes, one from each array, that share some volume. Touching is not overlapping."""

    def footprints(boxes: Boxes) -> NDArray[np.object_]:
        return shapely.box(*(boxes[:, 0, :2] + _TOUCHING).T, *(boxes[:, 1, :2] - _TOUCHING).T)

    one, other = shapely.STRtree(footprints(second)).query(footprints(first))
    shared = np.minimum(first[one, 1, 2], second[other, 1, 2]) - np.maximum(first[one, 0, 2], second[other, 0, 2])
    found = shared > _TOUCHING
    return sorted(zip(one[found].tolist(), other[found].tolist(), strict=True))


def model_faults(model: Model, owned: Container[Lot] = ()) -> list[str]:
    """Everything that would stop a builder, in this model and in those that it uses."""
    unheard_of = (lot for lot in model.inventory if lot.colour not in lot.part.made_in and lot not in owned)
    faults = [f"{lot} was never made" for lot in unheard_of]
    for built in (*model.sub_models, model):
        faults += [f"{built.name}: {fault}" for fault in _faults(built)]
    return faults


@lru_cache(maxsize=4096)  # each copy of a model tries the same stand-ins
def is_buildable(entries: tuple[Entry, ...]) -> bool:
    """Whether they go together in this order, whatever their colours."""
    return not any(_faults(Model("", "", (Step(entries),))))


def solid_boxes(bricks: Sequence[Brick]) -> Boxes:
    """All that the bricks fill: their bodies and their studs."""
    return np.concatenate([bodies_of(bricks), _Studs(bricks).boxes])


@cache
def _turned_studs(part: Mould, rotation: Rotation) -> Boxes:
    return np.array(part.studs, np.float64).reshape(-1, 2, 3) @ np.array(rotation).T


class _Studs:
    def __init__(self, bricks: Sequence[Brick]) -> None:
        own = [_turned_studs(brick.part, brick.pose.rotation) for brick in bricks]
        self.owners = np.repeat(np.arange(len(bricks)), [len(studs) for studs in own])
        studs = np.concatenate(own)
        self.bases = studs[:, 0] + np.array([brick.pose.position for brick in bricks])[self.owners]
        self.ways = studs[:, 1]
        girth, tips = STUD_RADIUS * (1 - np.abs(self.ways)), self.bases + STUD_HEIGHT * self.ways
        self.boxes = np.stack([np.minimum(self.bases, tips) - girth, np.maximum(self.bases, tips) + girth], axis=1)


def _faults(model: Model) -> Iterator[str]:
    """In its own steps. A sub-model arrives whole, as one entry."""
    bricks, bodies, entries = model.bricks, bodies_of(model.bricks), list(model.entries)
    loose = [step.loose for step in model.steps for _ in step.entries]
    entry_of = [index for index, entry in enumerate(entries) for _ in entry.bricks]
    yield from (f"{bricks[one]} overlaps {bricks[other]}" for one, other in overlaps(bodies, bodies) if one < other)

    joints, misfits = _joints(bricks, bodies)
    yield from (f"{bricks[above]} is off the studs of {bricks[below]}" for below, above in sorted(misfits))

    # All that is not loose must be one piece with the first brick, which on a board is a baseplate.
    for index in sorted(set(range(len(bricks))) - _joined_to_the_first(joints)):
        if not loose[entry_of[index]]:
            yield f"{bricks[index]} is not joined to {bricks[0]}"

    # An entry comes straight down its own axis, on to the table or the studs of an earlier one.
    held = {entry_of[above] for below, above in joints if entry_of[below] < entry_of[above]}
    for index, entry in enumerate(entries):
        may_stand = bricks[0].part.shape != "baseplate" or loose[index] or entry.bricks[0].part.shape == "baseplate"
        if index not in held and not (may_stand and entry.pose.position[2] == 0):
            yield f"{entry.bricks[0]} has nothing to hold it when its step comes"
    ways = np.array([entry.pose.up for entry in entries])[entry_of] * _OUT_OF_REACH
    for late, early in overlaps(bodies + np.stack([np.minimum(ways, 0), np.maximum(ways, 0)], axis=1), bodies):
        if entry_of[early] < entry_of[late]:
            yield f"{bricks[late]} goes under {bricks[early]}, which comes earlier"


def _joints(bricks: Sequence[Brick], bodies: Boxes) -> tuple[set[Joint], set[Joint]]:
    """Every stud that enters a part either meets one of its sockets squarely, or is a misfit."""
    studs = _Studs(bricks)
    owners, bases, ways = studs.owners.tolist(), studs.bases.astype(int).tolist(), studs.ways.astype(int).tolist()
    ups = [list(brick.pose.up) for brick in bricks]
    joints, misfits = set[Joint](), set[Joint]()
    for stud, index in overlaps(studs.boxes, bodies):
        fits = ways[stud] == ups[index] and tuple(bases[stud]) in bricks[index].sockets
        (joints if fits else misfits).add((owners[stud], index))
    return joints, misfits


def _joined_to_the_first(joints: set[Joint]) -> set[int]:
    joined = {0}
    while new := {brick for joint in joints if not joined.isdisjoint(joint) for brick in joint} - joined:
        joined |= new
    return joined


def play_faults(draft: Draft) -> list[str]:
    stacks = list(_stacks(draft))
    draft = draft if draft.pieces.has_trails else _on_the_markers(draft)
    misfits = (stack for stack, _ in stacks if len(stack) > 1 and not is_buildable(stack))
    faults = [
        f"there is no room for {upper.model.name} on {lower.model.name}, or nothing to hold it"
        for lower, upper in misfits
    ]
    # A piece of which there is only one can never be its own neighbour.
    every, many = _reach([stack for stack, _ in stacks]), _reach([stack for stack, alone in stacks if not alone])
    return faults + list(_against_the_board(draft, every)) + list(_against_neighbours(draft, every, many))


def _on_the_markers(draft: Draft) -> Draft:
    """Markers that are never taken off are part of the board."""
    markers, stands = [], dict(draft.stands)
    cells = {pose.position: cell for cell, pose in stands.items()}
    for entry in (entry for entry in draft.model.entries if isinstance(entry, Instance)):
        if entry.model.piece and entry.model.piece.special and (cell := cells.get(entry.pose.position)):
            markers.append(entry)
            stands[cell] = stands[cell].of(Pose.at(0, 0, standing_height(entry.model)))
    return replace(draft, board=[*draft.board, Layer("", markers)], stands=stands)


def _stacks(draft: Draft) -> Iterator[tuple[Stack, bool]]:
    """Each thing that a space may come to hold, and whether the game has only one."""
    pieces, copies = draft.pieces, draft.model.sub_models

    def built(*forms: Form) -> dict[Model, Piece]:
        """Copies that differ only in colour count once."""
        shapes = {}
        for model in copies:
            if model.piece and model.piece.form in forms:
                shapes[tuple((brick.part, brick.pose) for brick in model.bricks)] = model, model.piece
        return dict(shapes.values())

    riders = [model for model, piece in built(Form.TILE).items() if pieces.frugal and is_trail(piece)]
    floors = [model for model in built(Form.TILE) if model not in riders]
    yield from ((_stacked(model), False) for model in built(Form.BLOCK, Form.TOKEN, *[Form.MARKER] * pieces.has_trails))
    for figure, piece in built(Form.FIGURE, Form.DISC).items():
        alone = piece.seat is None and copies[figure] == 1
        yield _stacked(figure), alone
        yield from ((_stacked(floor, figure, facing), alone) for floor, facing in product(floors, Direction))
        yield from ((_stacked(figure, rider), alone) for rider in riders if piece.seat is not None)


def _stacked(lower: Model, upper: Model | None = None, facing: Direction = Direction.NORTH) -> Stack:
    on_top = [Instance(upper, Pose.at(0, 0, standing_height(lower), facing))] if upper else []
    return Instance(lower, Pose()), *on_top


def _reach(stacks: list[Stack]) -> Boxes:
    """All the room that these may take, in as few boxes as cover it exactly."""
    bricks = {brick for stack in stacks for entry in stack for brick in entry.bricks}
    turned = [brick.moved(Pose.at(0, 0, 0, facing)) for facing in Direction for brick in bricks]
    boxes = np.unique(solid_boxes(turned), axis=0)
    inside = ((boxes[:, None, 0] >= boxes[None, :, 0]) & (boxes[:, None, 1] <= boxes[None, :, 1])).all(axis=2)
    return boxes[inside.sum(axis=1) == 1]


def _against_the_board(draft: Draft, reach: Boxes) -> Iterator[str]:
    cells = list(draft.stands)
    stands = np.array([pose.position for pose in draft.stands.values()])
    board = solid_boxes(draft.fixed)
    board = board[board[:, 1, 2] > stands[:, 2].min()]
    hits = overlaps((stands[:, None, None] + reach).reshape(-1, 2, 3), board)
    # A space offers the stud in its middle, or the four round its middle.
    off_centre = STUD / 2 if draft.pieces.frugal else 0
    own_studs = np.array([(-1, -1, 0), (1, 1, 0)]) * (STUD_RADIUS + off_centre) + [(0, 0, 0), (0, 0, STUD_HEIGHT)]
    held = set()
    for space, obstacle in dict.fromkeys((box // len(reach), obstacle) for box, obstacle in hits):
        low, high = board[obstacle] - stands[space]
        if (low >= own_studs[0]).all() and (high <= own_studs[1]).all():
            held.add(cells[space])
        else:
            yield f"a piece on {cells[space]} would hit the board at {board[obstacle][0].tolist()}"
    yield from (f"{cell} has no stud to stand on" for cell in cells if cell not in held)


def _against_neighbours(draft: Draft, every: Boxes, many: Boxes) -> Iterator[str]:
    stands = draft.stands
    pairs: dict[tuple[int, ...], tuple[Cell, Cell]] = {}
    for cell, pose in stands.items():
        for near in rectangle(cell.moved(-1, -1), cell.moved(1, 1)):
            if near != cell and near in stands:
                offset = tuple(there - here for here, there in zip(pose.position, stands[near].position, strict=True))
                pairs.setdefault(offset, (cell, near))
    for offset, (cell, near) in pairs.items():
        if overlaps(every, many + np.array(offset)):
            yield f"pieces on {cell} and {near} would overlap"
