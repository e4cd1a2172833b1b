"""Proof that the game can be played: any piece fits on any space, facing any way, whatever is on the next ones."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from boardgen.core.board import Cell, Direction, rectangle
from boardgen.core.table import Form, Piece
from boardgen.media.lego.catalogue import STUD, STUD_HEIGHT, STUD_RADIUS
from boardgen.media.lego.draft import Draft, Layer
from boardgen.media.lego.inspection import Boxes, is_buildable, overlaps, solid_boxes
from boardgen.media.lego.model import Instance, Model, Pose
from boardgen.media.lego.pieces import standing_height
from boardgen.media.lego.scheme import is_trail

Stack = tuple[Instance, ...]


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
