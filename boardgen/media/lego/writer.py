"""Makes a kit's `lego` folder."""

from collections.abc import Iterator
from typing import Any

from boardgen.config.colour_words import colour_called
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
from boardgen.media.lego.instructions.renderer import Renderer
from boardgen.media.lego.instructions.steps import step_count
from boardgen.media.lego.owned.lists import read_owned
from boardgen.media.lego.pieces import Randomiser
from boardgen.media.lego.rules_sheet import lego_sheet
from boardgen.media.output import Drafted, Written
from boardgen.runtime.progress import Progress, silent
from boardgen.theme.words.phrases import Translator

_FAULTS_SHOWN = 3


def lego_files(layout: Layout, table: Table, rulebook: Rulebook, progress: Progress = silent) -> Drafted:
    progress("Building the LEGO model", 0, None)
    assembly = inspected(designed(layout, table))
    model, words = assembly.model, Translator(layout.language, (layout.lego.style,), table.theme)
    english = Translator("en", (), table.theme)
    with Renderer(model) as renderer:
        sheet = lego_sheet(rulebook, assembly, layout.language, layout.paper)
        files = {
            "board.ldr": exports.ldraw(model, english.plain),
            "bricklink.xml": exports.bricklink(model.wanted),
            "rebrickable.csv": exports.rebrickable(model.wanted),
            "instructions.pdf": instructions(assembly, renderer, words, layout.paper, progress),
            "rules.pdf": sheet.data,
            "preview.png": renderer.preview(),
        }
    _refuse(count_faults(model, files))

    manifest = _manifest(assembly, english)
    if layout.lego.owned:
        missing = assembly.missing
        files |= {"missing.xml": exports.bricklink(missing), "missing.csv": exports.rebrickable(missing)}
        manifest |= {"missing": sum(missing.values()), "passed_over": assembly.pieces.owned.unknown}
    left = f"; {manifest['missing']:,} to buy" if layout.lego.owned else ""
    manifest["summary"] = f"{len(model.bricks):,} parts of {len(model.wanted)} kinds{left}."
    warnings = [*warnings_about(layout, assembly), *sheet.warnings, *words.warnings()]
    written = Written({"lego": manifest}, list(dict.fromkeys(warnings)))
    return {f"lego/{name}": data for name, data in files.items()}, written


def designed(layout: Layout, table: Table) -> Assembly:
    named_by_colour = [index for index, seat in enumerate(table.seats) if colour_called(seat.name, layout.language)]
    return assemble(table, layout.lego, read_owned(layout.lego.owned) if layout.lego.owned else None, named_by_colour)


def warnings_about(layout: Layout, assembly: Assembly) -> Iterator[str]:
    pieces = assembly.pieces
    english = Translator("en", (), pieces.table.theme)
    for each in pieces.scheme.substitutions:
        if each.noticeable:
            thing = english.plain(each.words)
            yield f"In LEGO, {thing} is {each.used.name} and not {each.wanted}: {english.plain(each.reason)}."
    if layout.lego.die and pieces.chance is not Randomiser.DIE:
        yield (
            "lego.die: the LEGO die stands in only for a die of 1, 2, 3 or 6 faces with no number over 4, "
            "so this kit has tokens to draw."
        )
    if pieces.owned.unknown or (layout.lego.owned and not pieces.owned):
        yield (
            f"lego.owned: {len(pieces.owned):,} of your parts can serve. {pieces.owned.unknown:,} were passed over, "
            "as boardgen does not build with those parts or colours."
        )


def inspected(assembly: Assembly) -> Assembly:
    """No model leaves that cannot be built and played."""
    _refuse(model_faults(assembly.model, assembly.pieces.owned) + play_faults(assembly))
    return assembly


def _refuse(faults: list[str]) -> None:
    if faults:
        raise MachineError(
            f"The LEGO model failed its inspection: {'; '.join(faults[:_FAULTS_SHOWN])}.\n"
            "    This is a fault in boardgen. Another lego.variant, or lego.scenery: none, may get round it."
        )


def _manifest(assembly: Assembly, english: Translator) -> dict[str, Any]:
    model, site = assembly.model, assembly.site
    return {
        "style": assembly.pieces.options.style,
        "total": len(model.bricks),
        "steps": step_count(model),
        "studs": [site.width, site.depth],
        "chance": assembly.pieces.chance.value,
        "bricks": [
            {
                "name": part.name,
                "colour": lot.colour.name,
                "any_colour": lot.any_colour,
                "quantity": count,
                "ldraw": {"part": part.file, "colour": lot.colour.ldraw},
                "bricklink": {"part": part.bricklink, "colour": listed.bricklink, "confirmed": part.confirmed},
                "rebrickable": {"part": part.rebrickable, "colour": listed.rebrickable},
            }
            for lot, count in model.inventory.items()
            for part, listed, _ in [lot.wanted]
        ],
        "substitutions": [
            {"for": each.role, "wanted": each.wanted.name, "used": each.used.name, "reason": english.plain(each.reason)}
            for each in assembly.pieces.scheme.substitutions
        ],
    }
