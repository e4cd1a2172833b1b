"""Cuts the board's layers into steps. A large board is built one section at a time, so each picture can be close up."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardgen.media.lego.catalogue import STUD
from boardgen.media.lego.model import Brick, Entry, Lot, Model, Step, bounds_of
from boardgen.media.lego.site import Site

_LONGEST_SECTION = 64  # studs
_MOST_KINDS = 7
_MOST_MIXED = 32
_MOST_ALIKE = 100


class Layer(NamedTuple):
    """Entries of which none is under an earlier one, nor under any of an earlier layer."""

    note: str
    entries: Sequence[Entry]


def kind_of(entry: Entry) -> Lot | Model:
    return entry.lot if isinstance(entry, Brick) else entry.model


def in_steps(site: Site, baseplates: Layer, layers: Sequence[Layer]) -> list[Step]:
    sections = _sections(site)
    first = Step(tuple(baseplates.entries), baseplates.note, None if sections.any() else 0)
    # What must be built before each stud can be built on. Nothing may come in an earlier section than what it covers.
    ready = sections.copy()
    sorted_out: dict[tuple[int, int], list[Entry]] = {}
    for index, layer in enumerate(layers):
        for entry in layer.entries:
            (west, south, _), (east, north, _) = bounds_of(entry.bricks)
            rows = slice(max(math.floor(south / STUD), 0), math.ceil(north / STUD))
            columns = slice(max(math.floor(west / STUD), 0), math.ceil(east / STUD))
            section = ready[rows, columns] = int(ready[rows, columns].max())
            sorted_out.setdefault((section, index), []).append(entry)
    return [first] + [
        Step(tuple(entries), layers[index].note, section)
        for (section, index), all_entries in sorted(sorted_out.items(), key=lambda item: item[0])
        for entries in _portions(all_entries)
    ]


def _sections(site: Site) -> NDArray[np.int_]:
    """The number of each stud's section, from the far corner to the near one, so that none hides a later one."""
    across, down = (math.ceil(side / _LONGEST_SECTION) for side in (site.width, site.depth))
    rows, columns = np.indices((site.depth, site.width))
    return (site.depth - 1 - rows) * down // site.depth * across + columns * across // site.width


def _portions(entries: list[Entry]) -> Iterator[list[Entry]]:
    """Like with like, and few enough to be found in one picture."""
    first_seen = {kind: index for index, kind in enumerate(dict.fromkeys(map(kind_of, entries)))}
    heights = sorted(entries, key=lambda entry: (_stacking(entry), first_seen[kind_of(entry)]))
    portion: list[Entry] = []
    kinds = 0
    for _, group in groupby(heights, key=lambda entry: (_stacking(entry), kind_of(entry))):
        alike = list(group)
        if portion and (kinds == _MOST_KINDS or len(portion) + len(alike) > _MOST_MIXED):
            yield portion
            portion, kinds = [], 0
        size = math.ceil(len(alike) / math.ceil(len(alike) / _MOST_ALIKE))
        while len(alike) > size:
            yield alike[:size]
            alike = alike[size:]
        portion, kinds = portion + alike, kinds + 1
    yield portion


def _stacking(entry: Entry) -> int:
    """Single bricks may stack within a layer, as flowers do; models never do."""
    return entry.pose.position[2] if isinstance(entry, Brick) else 0
