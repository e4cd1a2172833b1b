"""Proof that a model can be built: real colours, exact studs, no overlaps, nothing adrift, and a workable order."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache, lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from boardgen.media.lego.catalogue import STUD_HEIGHT, STUD_RADIUS, Mould
from boardgen.media.lego.model import Brick, Entry, Lot, Model, Rotation, Step

Boxes = NDArray[np.float64]
Joint = tuple[int, int]
"""A brick, and a brick that sits on its studs."""

_TOUCHING = 1e-6
_OUT_OF_REACH = 10_000  # a part is brought in from this far away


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
