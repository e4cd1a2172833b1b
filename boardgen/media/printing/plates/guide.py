"""`printing.pdf`: what the kit costs, a trial, the slicer's settings, each plate, and where everything goes."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from PIL.Image import Image
from reportlab.platypus import Flowable, KeepTogether, Spacer

from boardgen.config.model import Layout
from boardgen.core.colours import Colour
from boardgen.core.table import Table
from boardgen.media.printing.part import Part, PartKind
from boardgen.media.printing.plates import survey as settings
from boardgen.media.printing.plates import threemf
from boardgen.media.printing.plates.drawings import Photo, Picture, board_map, large_numbers, swatch
from boardgen.media.printing.plates.plate import FLAVOURS, SLOTS, Cost, Plate, duration, slot_plan, weight
from boardgen.media.render.pdf import data_table, document_bytes, frame_size, markup, mm, paragraph, plain_table, safe
from boardgen.theme.words.texts import sentence

_FIGURE, _FILAMENT_WIDTH = (68 * mm, 52 * mm), 96 * mm
_MAP_SHARE, _BOX_SHARE = 0.5, 0.3  # of a page's height
_MOST_LISTED, _MOST_FILES = 48, 4  # a plate's row must stay shorter than a page
_TRIMMED = re.compile(r"\S(.*\S)?")  # `safe` would drop the spaces at each end
_BOLD = "\x02"  # on each side of the template's bold words; no config can hold it


@dataclass(frozen=True)
class Guide:
    layout: Layout
    table: Table
    parts: Sequence[Part]
    plates: Sequence[Plate]
    trials: Sequence[Plate]
    pictures: Mapping[Plate, Picture]
    notes: Sequence[str]
    hint: str | None
    box: Sequence[tuple[str, Image]]

    def pdf(self) -> bytes:
        title = self._words("title", self.table.title)
        story = [paragraph(title, "title"), *self._cost()]
        if self.notes:
            story += [self._heading("old box"), *(paragraph(note, "bullet") for note in self.notes)]
        if self.plates:
            story += [*self._trial(), *self._slicing(), *self._slot_plan(), *self._plates()]
        return document_bytes([*story, *self._map(), *self._box()], paper=self.layout.paper, title=title)

    @cached_property
    def _width(self) -> float:
        return frame_size(self.layout.paper)[0]

    @cached_property
    def _slots(self) -> list[list[Colour]]:
        return slot_plan(self.plates)

    def _words(self, macro: str, *arguments: object) -> str:
        return sentence("guide.j2", macro, self.table.theme, *arguments)

    def _text(self, style: str, macro: str, *arguments: object) -> Flowable:
        runs = [_TRIMMED.sub(lambda words: safe(words[0]), run) for run in self._words(macro, *arguments).split(_BOLD)]
        return markup("".join(f"<b>{run}</b>" if index % 2 else run for index, run in enumerate(runs)), style)

    def _heading(self, section: str) -> Flowable:
        return self._text("heading", "heading", section)

    def _cost(self) -> Iterator[Flowable]:
        cost, printer = Cost(self.plates), self.layout.printer
        if not self.plates:
            yield paragraph(cost.summary(self.table.theme), "subtitle")
            return
        yield self._text("subtitle", "printer", printer)
        figures = {
            "grams": weight(cost.grams),
            "time": duration(cost.minutes),
            "plates": str(cost.plates),
            "swaps": str(cost.swaps),
        }
        cards = [(value, self._words("figure", name, cost)) for name, value in figures.items()]
        yield large_numbers(cards, self._width)
        rows: list[list[object]] = [["", *self._words("spool_columns").split()]]
        for colour, grams in cost.spools.items():
            numbers = ", ".join(str(plate.number) for plate in self.plates if colour in plate.grams)
            name = colour.name if colour.name == colour.hex else f"{colour.name} ({colour.hex})"
            rows.append([swatch(colour), name, weight(grams), numbers])
        rows.append(["", self._text("cell", "total"), self._text("cell", "b", weight(cost.grams)), ""])
        yield data_table(rows, [10 * mm, 60 * mm, 22 * mm, self._width - 92 * mm])
        yield Spacer(0, 1.5 * mm)
        yield self._text("small", "caveat", printer, cost, weight(cost.purge), duration(cost.purge_minutes))
        yield Spacer(0, 2 * mm)
        if self.table.coverage is not None:
            yield self._text("bullet", "coverage", self.table.coverage)
        if self.hint:
            yield paragraph(self.hint, "bullet")

    def _trial(self) -> Iterator[Flowable]:
        yield self._heading("trial")
        grid, cost = self.layout.grid, Cost(self.trials)
        advice = [self._text("body", "unprinted")]
        if grid.depth or not grid.owned:
            advice.insert(0, self._text("body", "fit", grid, bool(self.trials)))
        if not self.trials:
            yield from advice
            return
        slicer = self.layout.printer.slicer  # Cura reads the shapes of PrusaSlicer's files
        flavours = ["prusa" if slicer in ("PrusaSlicer", "Cura") else "bambu"] if slicer else FLAVOURS
        kinds = dict.fromkeys(survey.part.kind.value for plate in self.trials for survey in plate.contents)
        facts = [
            self._text("subheading", "trial_cost", weight(cost.grams), duration(cost.minutes)),
            paragraph(", ".join(plate.trial_file(flavour) for plate in self.trials for flavour in flavours), "small"),
            Spacer(0, 1.5 * mm),
            *(self._text("bullet", "trial_check", kind) for kind in kinds if self._words("trial_check", kind)),
        ]
        yield self._card(self.trials[0], [*facts, *advice])

    def _slicing(self) -> Iterator[Flowable]:
        plates, printer = self.plates, self.layout.printer
        yield self._heading("slicer")
        if threemf.can_be_project(plates, printer):
            yield self._text(
                "bullet", "project", threemf.PROJECT, threemf.BED_TYPE, any(plate.swap for plate in plates)
            )
        yield self._text("bullet", "opening", printer.slicer)
        yield self._text("bullet", "settings", printer, settings, any(plate.needs_supports for plate in plates))
        if solid := [plate.number for plate in plates if any(survey.part.solid_infill for survey in plate.contents)]:
            yield self._text("bullet", "solid", solid, printer.slicer)
        if any(plate.swap for plate in plates):
            yield self._text("bullet", "swapping", printer.slicer)
        if any(plate.tower for plate in plates):
            yield self._text("bullet", "multi_material", printer.slicer)

    def _slot_plan(self) -> Iterator[Flowable]:
        """A row for the first plate, and for each before which a spool is exchanged."""
        rows: list[list[object]] = [["", *(self._words("slot", slot + 1) for slot in range(SLOTS))]]
        for plate, (before, slots) in zip(self.plates, itertools.pairwise([[], *self._slots]), strict=False):
            if slots != before:
                loaded = ["" if colour in before else colour.name for colour in slots]
                rows.append([self._words("before", plate.number), *loaded, *[""] * (SLOTS - len(slots))])
        if any(self._slots):
            yield KeepTogether([self._heading("slots"), data_table(rows, [self._width / (SLOTS + 1)] * (SLOTS + 1))])

    def _plates(self) -> Iterator[Flowable]:
        yield self._heading("plates")
        for _, same in itertools.groupby(self.plates, key=lambda plate: plate.copies):
            run = list(same)
            yield self._card(run[0], list(self._facts(run)))

    def _card(self, plate: Plate, facts: list[Flowable]) -> Flowable:
        left = _FIGURE[0] + 4 * mm
        return data_table([[Photo(self.pictures[plate], *_FIGURE), facts]], [left, self._width - left], header=False)

    def _facts(self, run: list[Plate]) -> Iterator[Flowable]:
        """Of one plate, or of several that are the same."""
        plate, files = run[0], [f"{twin.name}.3mf" for twin in run]
        if len(files) > _MOST_FILES:
            files[1:-1] = ["…"]
        yield self._text("subheading", "plate", run, weight(sum(plate.grams.values())), duration(plate.minutes))
        yield from (paragraph(file, "small") for file in files)
        slots = self._slots[plate.number - 1]
        filaments = [
            [swatch(colour), self._text("cell", "filament", plate, number, colour, weight(grams), slots)]
            for number, (colour, grams) in enumerate(plate.grams.items(), 1)
        ]
        yield Spacer(0, 1.5 * mm)
        yield plain_table(filaments, [8.5 * mm, _FILAMENT_WIDTH], padding=1, valign="MIDDLE")
        yield Spacer(0, 1.5 * mm)
        listed = [f"{count}&nbsp;×&nbsp;{safe(survey.part.description)}" for survey, count in plate.contents.items()]
        if len(listed) > _MOST_LISTED:
            listed[_MOST_LISTED:] = [self._words("more", len(listed) - _MOST_LISTED)]
        yield markup("; ".join(listed), "cell")
        yield self._text("cell", "care", plate)

    def _map(self) -> Iterator[Flowable]:
        height = _MAP_SHARE * frame_size(self.layout.paper)[1]
        board = board_map(self.parts, self.layout.printer, self._source, self._width, height)
        has_catches = any(part.job.fit.get("catch") for part in self.parts if part.kind is PartKind.GRID)
        kinds = dict.fromkeys(part.kind.value for part in self.parts)
        fitted = [kind for kind in kinds if self._words("fitting", kind, False)]
        steps = [self._text("bullet", "fitting", kind, has_catches) for kind in fitted]
        if board:
            steps += [Spacer(0, 2 * mm), board, Spacer(0, 2 * mm), self._text("caption", "map")]
        if steps:
            yield KeepTogether([self._heading("map"), *steps])

    def _source(self, part: Part) -> str:
        numbers = [plate.number for plate in self.plates if any(survey.part is part for survey in plate.contents)]
        return self._words("source", numbers, part.to_print < part.quantity)

    def _box(self) -> Iterator[Flowable]:
        if self.box:
            width, height = self._width / 2, _BOX_SHARE * frame_size(self.layout.paper)[1]
            steps: list[object] = [
                [Photo(Picture(image), width - 4 * mm, height), paragraph(f"{number}. {caption}", "caption")]
                for number, (caption, image) in enumerate(self.box, 1)
            ]
            rows = [list(pair) for pair in itertools.zip_longest(steps[::2], steps[1::2], fillvalue="")]
            yield KeepTogether([self._heading("box"), plain_table(rows, [width] * 2, valign="BOTTOM")])
