"""Writes `plates/`, `trial/` and `printing.pdf`."""

import itertools
from collections.abc import Sequence
from pathlib import Path

from PIL.Image import Image

from boardgen.config.model import Layout
from boardgen.core.table import Table
from boardgen.media.output import Written, save
from boardgen.media.printing.colouring import colour_warnings
from boardgen.media.printing.part import Part
from boardgen.media.printing.plates.drawings import Picture, draw_plate
from boardgen.media.printing.plates.grouping import plan_plates
from boardgen.media.printing.plates.guide import Guide
from boardgen.media.printing.plates.packing import TOWER
from boardgen.media.printing.plates.plate import FLAVOURS, Cost, Plate, slot_plan
from boardgen.media.printing.plates.threemf import PROJECT, Credits, can_be_project, packages, project
from boardgen.runtime.progress import Progress, silent
from boardgen.theme.words.texts import sentence

_STAGE = "Writing the plates"
_WORTH_A_TRIAL = 60  # minutes: a shorter print is its own trial


def write_plates(
    layout: Layout,
    table: Table,
    parts: Sequence[Part],
    folder: Path,
    progress: Progress = silent,
    *,
    trial: Sequence[Part] = (),
    notes: Sequence[str] = (),
    hint: str | None = None,
    box: Sequence[tuple[str, Image]] = (),
) -> Written:
    """`notes` say what to take from earlier kits, `hint` which setting would save plates, and `box` how to pack."""
    plates = plan_plates(parts, layout.printer, progress, table.theme)
    cost = Cost(plates)
    trials = plan_plates(trial, layout.printer, progress, table.theme) if cost.minutes > _WORTH_A_TRIAL else []

    def credits(macro: str, *arguments: object) -> Credits:
        description = sentence("guide.j2", macro, table.theme, *arguments)
        return Credits(table.title, description, layout.kit.author, layout.kit.licence)

    files: dict[str, bytes] = {}
    pictures: dict[Plate, Picture] = {}
    for _, same in itertools.groupby([*plates, *trials], key=lambda plate: plate.copies):
        run = list(same)
        picture = draw_plate(run[0])
        for plate in run:
            progress(_STAGE, len(pictures), len(plates) + len(trials))
            pictures[plate], is_trial = picture, plate in trials
            about = credits("about_trial") if is_trial else credits("about_plate", plate)
            for flavour, data in packages(plate, about, picture.thumbnail).items():
                files[plate.trial_file(flavour) if is_trial else plate.file(flavour)] = data
    if can_be_project(plates, layout.printer):
        files[PROJECT] = project(plates, credits("about_project"), pictures[plates[0]].thumbnail)
    files["printing.pdf"] = Guide(layout, table, parts, plates, trials, pictures, notes, hint, box).pdf()
    progress(_STAGE, len(pictures), len(pictures))
    trial_cost, trial_files = Cost(trials), [plate.trial_file(flavour) for plate in trials for flavour in FLAVOURS]
    about_trial = {"files": trial_files, "grams": round(trial_cost.grams, 1), "minutes": round(trial_cost.minutes)}
    manifest = {
        "plates": list(map(Plate.to_json, plates, slot_plan(plates))),
        "cost": cost.to_json() | {"summary": cost.summary(table.theme), "hint": hint},
        "project": PROJECT if PROJECT in files else None,
        "trial": about_trial if trials else None,
    }
    warnings = [*colour_warnings(layout, table, parts), *_warnings(plates, table)] if plates else []
    return save((files, Written(manifest, warnings)), folder)


def _warnings(plates: Sequence[Plate], table: Table) -> list[str]:
    by_hand = [plate for plate in plates if plate.swap and plate.printer.colours == "multi"]
    two_sided = [plate for plate in plates if plate.swap and plate.printer.colours == "single"]
    return [
        *(sentence("guide.j2", "two_sided", table.theme, plate) for plate in two_sided),
        *(sentence("guide.j2", "no_tower", table.theme, plate, TOWER) for plate in by_hand),
        *(sentence("guide.j2", "supports", table.theme, plate) for plate in plates if plate.needs_supports),
    ]
