"""Cuts a draft into steps of a few parts. A large board is built a section at a time, for close-up pictures."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from boardgen.media.lego.catalogue import STUD
from boardgen.media.lego.draft import Draft, Layer
from boardgen.media.lego.model import Brick, Entry, Lot, Model, Pose, Step, bounds_of
from boardgen.media.lego.paving import Plot
from boardgen.media.lego.site import Site

MOST_IN_A_STEP = 12

_MOST_KINDS = 5
_MOST_STUDS = 420  # so that a step of large plates has fewer of them
_LONGEST_SECTION = 48  # studs
_GAP_BESIDE_THE_BOARD = 3


def kind_of(entry: Entry) -> Lot | Model:
    return entry.lot if isinstance(entry, Brick) else entry.model


def in_steps(draft: Draft) -> list[Step]:
    baseplates, *layers = *draft.board, *draft.set_up
    sections = _sections(draft.site)
    first = Step(tuple(baseplates.entries), baseplates.note, None if sections.any() else 0)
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
            if portion and _too_much([*portion, *alike]):
                yield portion
                portion = []
            for entry in alike:
                if portion and _too_much([*portion, entry]):
                    yield portion
                    portion = []
                portion.append(entry)
        yield portion


def _too_much(entries: Sequence[Entry]) -> bool:
    studs = sum(entry.part.area for entry in entries if isinstance(entry, Brick))
    return len(entries) > MOST_IN_A_STEP or studs > _MOST_STUDS or len(set(map(kind_of, entries))) > _MOST_KINDS


def _beside(site: Site, layers: Sequence[Layer]) -> Iterator[Step]:
    """The loose pieces, in blocks of rows to the east of the board, with a stud between any two."""
    top = min(site.depth, _LONGEST_SECTION)
    block = top // 2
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
