"""The clock and the score track: rows of numbered wells, and the round counters that move along them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from boardgen.core.table import Form, Table
from boardgen.media.printing.part import Job, Matrix, PartKind
from boardgen.media.printing.plan import jobs
from boardgen.media.printing.plan.planned import Filaments, Planned, placed
from boardgen.media.printing.recipes import Level, Slab
from boardgen.theme.art.artwork import Artwork
from boardgen.theme.art.lettering import text_outline
from boardgen.theme.art.shapes import Shape, box, disc, moved, rounded, union

_STEP, _WALL, _RIM = 15.0, 1.0, 0.8
_COUNTER, _COUNTER_HEIGHT, _COUNTER_PICTURE = 13.2, 2.4, 9.5
_NUMERAL, _PICTURE = 5.0, 11.5
_ROW = 10  # wells
_LONGEST_SCORE = 15  # past this, rows of units and of tens are less to print


@dataclass(frozen=True)
class Strip:
    part: Planned
    counters: list[tuple[Planned, list[Matrix]]]
    """Each with where its copies start, on the strip."""


def score_labels(most: int) -> list[int]:
    if most <= _LONGEST_SCORE:
        return list(range(most + 1))
    return [*range(10), *range(0, min(most, 90) + 1, 10)]


def least_side(wells: int) -> float:
    """Of a bed's window that a strip fits, with its rows wrapped."""
    return math.ceil(math.sqrt(wells)) * _STEP + _WALL


@dataclass(frozen=True)
class Strips:
    table: Table
    art: Artwork
    filaments: Filaments
    face: float
    longest: float

    def plan(self) -> list[Strip]:
        strips = [self._clock(self.table.clock.name, self.table.clock.ticks)] if self.table.clock else []
        return [*strips, self._score()] if self.table.most_points else strips

    def _clock(self, name: str, ticks: int) -> Strip:
        """The numbers count down to the clock's picture."""
        pictures = [text_outline(str(left), _NUMERAL) for left in range(ticks, 0, -1)]
        pictures.append(self.art.picture("clock", _PICTURE))
        own = jobs.own_art([self.table.theme.pictures.get("clock")])
        part, wells = self._strip(PartKind.CLOCK, f"Clock: {name}", " ".join([f"clock {ticks}", *own]), pictures)
        counter = Planned(
            "clock-counter",
            PartKind.CLOCK,
            "The clock's counter",
            1,
            (self.table.palette["light"],),
            form=Form.DISC,
            job=Job(" ".join(["clock counter", *own])),
            recipe=_counter(self.art.picture("clock", _COUNTER_PICTURE)),
        )
        return Strip(part, [(counter, wells[:1])])

    def _score(self) -> Strip:
        """Each player has a counter for each row that starts at 0."""
        labels = score_labels(self.table.most_points)
        pictures = [text_outline(str(label), _NUMERAL) for label in labels]
        part, wells = self._strip(PartKind.SCORE, "Score track", f"score to {labels[-1]}", pictures)
        zeros = [well for well, label in zip(wells, labels, strict=True) if label == 0]
        counters = []
        for index, seat in enumerate(self.table.seats):
            own = jobs.own_art([self.table.theme.emblems[index]])
            counter = Planned(
                f"score-counter-{index + 1}",
                PartKind.SCORE,
                f"Score counter for {seat.name}",
                len(zeros),
                (seat.colour,),
                form=Form.DISC,
                job=Job(" ".join([f"score counter-{index + 1}", seat.colour.hex, *own])),
                recipe=_counter(self.art.emblem(index, _COUNTER_PICTURE)),
            )
            counters.append((counter, [placed(0, 0, index * _COUNTER_HEIGHT) @ well for well in zeros]))
        return Strip(part, counters)

    def _strip(
        self, kind: PartKind, description: str, face: str, pictures: Sequence[Shape]
    ) -> tuple[Planned, list[Matrix]]:
        """And the floor of each well, in reading order."""
        most = min(max(_ROW, len(pictures) * (len(pictures) == _ROW + 1)), int((self.longest - _WALL) // _STEP))
        centres = [(index % most * _STEP, -(index // most) * _STEP) for index in range(len(pictures))]
        outer, inner = (_STEP + _WALL) / 2, (_STEP - _WALL) / 2
        outline = rounded(union(*(box(x - outer, y - outer, x + outer, y + outer) for x, y in centres)), 3)
        wells = union(*(rounded(box(x - inner, y - inner, x + inner, y + inner), 2) for x, y in centres))
        slab = Slab(
            outline,
            self.face,
            levels=(Level(outline.envelope.buffer(1) - wells, self.face + _RIM),),
            pictures=union(*(moved(picture, *centre) for picture, centre in zip(pictures, centres, strict=True))),
        )
        colours = self.filaments.engraved(self.table.palette["border"], self.face)
        part = Planned(kind.value, kind, description, 1, job=Job(face), recipe=slab, **colours)
        return part, [placed(x, y, self.face) for x, y in centres]


def _counter(picture: Shape) -> Slab:
    return Slab(disc(0, 0, _COUNTER / 2), _COUNTER_HEIGHT, pictures=picture)
