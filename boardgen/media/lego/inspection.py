"""Proof that a model can be built: real colours, exact studs, no overlaps, nothing adrift, and a workable order."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache

import numpy as np
import shapely
from numpy.typing import NDArray

from boardgen.media.lego.catalogue import STUD_HEIGHT, STUD_RADIUS, Box, Mould, Point, Shape
from boardgen.media.lego.model import Brick, Lot, Model, Rotation, rotated

Boxes = NDArray[np.float64]

_TOUCHING = 1e-6
_OUT_OF_REACH = 10_000  # a part is brought in from this far away

Joint = tuple[int, int]
"""A brick, and a brick that sits on its studs."""


def as_boxes(boxes: Iterable[Box]) -> Boxes:
    return np.array(list(boxes), dtype=np.float64).reshape(-1, 2, 3)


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
        faults += [f"{built.name}: {fault}" for fault in _Assembly(built).faults()]
    return faults


def is_buildable(model: Model) -> bool:
    """Whether its own steps are sound, whatever its colours."""
    return not any(_Assembly(model).faults())


def solid_boxes(bricks: Sequence[Brick]) -> Boxes:
    """All that the bricks fill: their bodies and their studs."""
    return np.concatenate([as_boxes(brick.body for brick in bricks), _Studs(bricks).boxes])


@cache
def _turned_studs(part: Mould, rotation: Rotation) -> Boxes:
    return as_boxes((rotated(rotation, base), rotated(rotation, way)) for base, way in part.studs)


class _Studs:
    def __init__(self, bricks: Sequence[Brick]) -> None:
        own = [_turned_studs(brick.part, brick.pose.rotation) for brick in bricks]
        self.owners = np.repeat(np.arange(len(bricks)), [len(studs) for studs in own])
        studs = np.concatenate(own)
        self.bases = studs[:, 0] + np.array([brick.pose.position for brick in bricks])[self.owners]
        self.ways = studs[:, 1]
        girth, tips = STUD_RADIUS * (1 - np.abs(self.ways)), self.bases + STUD_HEIGHT * self.ways
        self.boxes = np.stack([np.minimum(self.bases, tips) - girth, np.maximum(self.bases, tips) + girth], axis=1)


class _Assembly:
    """One model's own steps. A sub-model arrives whole, as one entry."""

    def __init__(self, model: Model) -> None:
        self.entries = list(model.entries)
        self.loose = [step.loose for step in model.steps for _ in step.entries]
        self.bricks = model.bricks
        self.entry_of = [index for index, entry in enumerate(self.entries) for _ in entry.bricks]
        self.bodies = as_boxes(brick.body for brick in self.bricks)

    def faults(self) -> Iterator[str]:
        for one, other in overlaps(self.bodies, self.bodies):
            if one < other:
                yield f"{self.bricks[one]} overlaps {self.bricks[other]}"
        joints, misfits = self._joints()
        for below, above in sorted(misfits):
            yield f"{self.bricks[above]} is off the studs of {self.bricks[below]}"
        yield from self._adrift(joints)
        yield from self._out_of_order(joints)

    def _joints(self) -> tuple[set[Joint], set[Joint]]:
        """Every stud that enters a part either meets one of its sockets squarely, or is a misfit."""
        studs = _Studs(self.bricks)
        owners, bases, ways = studs.owners.tolist(), studs.bases.astype(int).tolist(), studs.ways.astype(int).tolist()
        sockets: dict[int, set[tuple[Point, Point]]] = {}
        joints, misfits = set[Joint](), set[Joint]()
        for stud, index in overlaps(studs.boxes, self.bodies):
            if index not in sockets:
                pose = self.bricks[index].pose
                up = pose.up
                sockets[index] = {(pose.point(socket), up) for socket in self.bricks[index].part.sockets}
            fits = (tuple(bases[stud]), tuple(ways[stud])) in sockets[index]
            (joints if fits else misfits).add((owners[stud], index))
        return joints, misfits

    def _adrift(self, joints: set[Joint]) -> Iterator[str]:
        """All that is not loose must be one piece with the first brick, which on a board is a baseplate."""
        neighbours: list[list[int]] = [[] for _ in self.bricks]
        for below, above in joints:
            neighbours[below].append(above)
            neighbours[above].append(below)
        joined, queue = {0}, [0]
        for index in queue:
            new = set(neighbours[index]) - joined
            joined |= new
            queue += new
        for index, brick in enumerate(self.bricks):
            if index not in joined and not self.loose[self.entry_of[index]]:
                yield f"{brick} is not joined to {self.bricks[0]}"

    def _out_of_order(self, joints: set[Joint]) -> Iterator[str]:
        """An entry comes straight down its own axis, on to the table or the studs of an earlier one."""
        entry_of = self.entry_of
        held = {entry_of[above] for below, above in joints if entry_of[below] < entry_of[above]}
        on_baseplates = self.bricks[0].part.shape is Shape.BASEPLATE
        for index, entry in enumerate(self.entries):
            may_stand = not on_baseplates or self.loose[index] or entry.bricks[0].part.shape is Shape.BASEPLATE
            if index not in held and not (may_stand and entry.pose.position[2] == 0):
                yield f"{entry.bricks[0]} has nothing to hold it when its step comes"
        ways = np.array([entry.pose.up for entry in self.entries])[entry_of] * _OUT_OF_REACH
        paths = self.bodies + np.stack([np.minimum(ways, 0), np.maximum(ways, 0)], axis=1)
        for late, early in overlaps(paths, self.bodies):
            if entry_of[early] < entry_of[late]:
                yield f"{self.bricks[late]} goes under {self.bricks[early]}, which comes earlier"
