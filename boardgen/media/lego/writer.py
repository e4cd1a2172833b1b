"""Makes a kit's `lego` folder."""

from typing import Any

from boardgen.config.model import Layout
from boardgen.core.errors import MachineError
from boardgen.core.rulebook import Rulebook
from boardgen.core.table import Table
from boardgen.media.lego import exports
from boardgen.media.lego.assembly import Assembly, assemble
from boardgen.media.lego.clearance import play_faults
from boardgen.media.lego.counts import count_faults
from boardgen.media.lego.inspection import model_faults
from boardgen.media.lego.instructions.booklet import instructions
from boardgen.media.lego.instructions.darkroom import Darkroom
from boardgen.media.lego.instructions.steps import step_count
from boardgen.media.lego.pieces import Chance
from boardgen.media.lego.rule_pictures import LegoPictures
from boardgen.media.output import Drafted, Written
from boardgen.media.render.sheet import rules_sheet
from boardgen.runtime.progress import Progress, silent
from boardgen.theme.art import fonts

_FAULTS_SHOWN = 3


def lego_files(layout: Layout, table: Table, rulebook: Rulebook, progress: Progress = silent) -> Drafted:
    progress("Building the LEGO model", 0, None)
    assembly = inspected(assemble(table, layout.lego))
    model, pieces, chance = assembly.model, assembly.pieces, assembly.pieces.chance
    with Darkroom(model) as darkroom:
        words, pictures = ("lego", chance.value), LegoPictures(pieces)
        sheet = rules_sheet(rulebook, layout.language, layout.paper, wordings=words, pictures=pictures)
        files = {
            "board.ldr": exports.ldraw(model),
            "bricklink.xml": exports.bricklink(model.inventory),
            "rebrickable.csv": exports.rebrickable(model.inventory),
            "instructions.pdf": instructions(assembly, darkroom, layout.paper, progress),
            "rules.pdf": sheet.data,
            "preview.png": darkroom.preview(),
        }
    _refuse(count_faults(model, files))

    warnings = [f"In LEGO, {each}" for each in pieces.scheme.substitutions if each.noticeable]
    if layout.lego.die and chance is not Chance.DIE:
        warnings.append(
            "lego.die: the LEGO die stands in only for a die of 1, 2, 3 or 6 faces with no number over 4, "
            "so this kit has tokens to draw."
        )
    warnings += [*sheet.warnings, *fonts.missing_warnings(table.title, *(seat.name for seat in table.seats))]
    written = Written({"lego": _manifest(assembly)}, list(dict.fromkeys(warnings)))
    return {f"lego/{name}": data for name, data in files.items()}, written


def inspected(assembly: Assembly) -> Assembly:
    """No model leaves that cannot be built and played."""
    _refuse(model_faults(assembly.model) + play_faults(assembly))
    return assembly


def _refuse(faults: list[str]) -> None:
    if faults:
        raise MachineError(
            f"The LEGO model failed its inspection: {'; '.join(faults[:_FAULTS_SHOWN])}.\n"
            "    This is a fault in boardgen. Another lego.variant, or lego.scenery: none, may get round it."
        )


def _manifest(assembly: Assembly) -> dict[str, Any]:
    model, site = assembly.model, assembly.site
    return {
        "total": len(model.bricks),
        "steps": step_count(model),
        "studs": [site.width, site.depth],
        "chance": assembly.pieces.chance.value,
        "bricks": [
            {
                "name": part.name,
                "colour": colour.name,
                "quantity": count,
                "ldraw": {"part": part.file, "colour": colour.ldraw},
                "bricklink": {"part": part.bricklink, "colour": colour.bricklink, "confirmed": part.confirmed},
                "rebrickable": {"part": part.rebrickable, "colour": colour.rebrickable},
            }
            for (part, colour), count in model.inventory.items()
        ],
        "substitutions": [
            {"for": each.role, "wanted": each.wanted.name, "used": each.used.name, "reason": each.reason}
            for each in assembly.pieces.scheme.substitutions
        ],
    }
