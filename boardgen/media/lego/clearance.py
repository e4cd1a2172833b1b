"""Proof that the game can be played: any piece fits on any space, facing any way, whatever is on the next ones."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from boardgen.core.board import Cell, Direction, rectangle
from boardgen.core.table import Kind
from boardgen.media.lego.assembly import Assembly
from boardgen.media.lego.boxes import Boxes, overlaps
from boardgen.media.lego.catalogue import STUD_HEIGHT, STUD_RADIUS
from boardgen.media.lego.inspection import model_faults, solid_boxes
from boardgen.media.lego.model import Copy, Model, Pose, Step
from boardgen.media.lego.pieces import Pieces


def play_faults(assembly: Assembly) -> list[str]:
    stacks = list(_stacks(assembly.pieces))
    faults = [fault for stack, _ in stacks if len(stack.steps) > 1 for fault in model_faults(stack)]
    # A piece of which there is only one can never be its own neighbour.
    many = _reach([stack for stack, alone in stacks if not alone])
    every = _reach([stack for stack, _ in stacks])
    return faults + list(_against_the_board(assembly, every)) + list(_against_neighbours(assembly, every, many))


def _stacks(pieces: Pieces) -> Iterator[tuple[Model, bool]]:
    """Each thing that a space may come to hold, and whether the game has only one."""
    table = pieces.table
    tiles = [pieces.model(piece) for piece in table.pieces(Kind.TRAIL, Kind.START, Kind.HOME)]
    for piece in table.pieces(Kind.FROG, Kind.STORK):
        figure = pieces.model(piece)
        yield figure, table.stock[piece] == 1 and piece.kind is Kind.STORK
        for tile, facing in product(tiles, Direction):
            steps = (Step((Copy(tile, Pose()),)), Step((Copy(figure, Pose.at(0, 0, 1, facing)),)))
            yield Model(f"{figure.name} on {tile.name}", "", steps), False


def _reach(stacks: list[Model]) -> Boxes:
    """All the room that these may take, in as few boxes as cover it exactly."""
    bricks = list(dict.fromkeys(brick for stack in stacks for brick in stack.bricks))
    whole = Model("", "", (Step(tuple(bricks)),))
    turned = [brick for facing in Direction for brick in Copy(whole, Pose.at(0, 0, 0, facing)).bricks]
    boxes = np.unique(solid_boxes(turned), axis=0)
    inside = ((boxes[:, None, 0] >= boxes[None, :, 0]) & (boxes[:, None, 1] <= boxes[None, :, 1])).all(axis=2)
    return boxes[inside.sum(axis=1) == 1]


def _against_the_board(assembly: Assembly, reach: Boxes) -> Iterator[str]:
    cells = list(assembly.stands)
    stands = np.array([pose.position for pose in assembly.stands.values()])
    board = solid_boxes(assembly.fixed)
    board = board[board[:, 1, 2] > stands[:, 2].min()]
    hits = overlaps((stands[:, None, None] + reach).reshape(-1, 2, 3), board)
    own_stud = np.array([(-STUD_RADIUS, -STUD_RADIUS, 0), (STUD_RADIUS, STUD_RADIUS, STUD_HEIGHT)])
    held = set()
    for space, obstacle in dict.fromkeys((box // len(reach), obstacle) for box, obstacle in hits):
        if np.array_equal(board[obstacle], stands[space] + own_stud):
            held.add(cells[space])
        else:
            yield f"a piece on {cells[space]} would hit the board at {board[obstacle][0].tolist()}"
    yield from (f"{cell} has no stud in its middle" for cell in cells if cell not in held)


def _against_neighbours(assembly: Assembly, every: Boxes, many: Boxes) -> Iterator[str]:
    stands = assembly.stands
    pairs: dict[tuple[int, ...], tuple[Cell, Cell]] = {}
    for cell, pose in stands.items():
        for near in rectangle(cell.moved(-1, -1), cell.moved(1, 1)):
            if near != cell and near in stands:
                offset = tuple(there - here for here, there in zip(pose.position, stands[near].position, strict=True))
                pairs.setdefault(offset, (cell, near))
    for offset, (cell, near) in pairs.items():
        if overlaps(every, many + np.array(offset)):
            yield f"pieces on {cell} and {near} would overlap"
