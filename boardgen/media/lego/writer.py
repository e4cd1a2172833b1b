"""Designs the whole game, inspects it, and makes a kit's `lego` folder."""

import io
from collections.abc import Collection, Iterator, Mapping
from itertools import count
from typing import Any

from boardgen.config.model import Layout
from boardgen.config.sections.lego import Lego
from boardgen.config.sections.players import colour_called
from boardgen.core.errors import MachineError
from boardgen.core.rulebook import Rulebook
from boardgen.core.table import Table
from boardgen.media.lego import exports
from boardgen.media.lego.colours import LegoColour
from boardgen.media.lego.draft import Draft
from boardgen.media.lego.frugal import frugal_draft
from boardgen.media.lego.inspection import model_faults, play_faults
from boardgen.media.lego.instructions import photos
from boardgen.media.lego.instructions.booklet import Booklet
from boardgen.media.lego.model import Tub
from boardgen.media.lego.owned.fitting import colours_for, fitted
from boardgen.media.lego.owned.lists import read_owned
from boardgen.media.lego.pieces import Pieces
from boardgen.media.lego.rules_sheet import lego_sheets
from boardgen.media.lego.scenic import scenic_draft
from boardgen.media.output import BRICKS, Drafted, Written
from boardgen.runtime.progress import Progress, silent
from boardgen.theme.words.phrases import Translator

_FAULTS_SHOWN = 3

_MOST_ATTEMPTS = 6  # after which the bricks can only get fewer, so that the designing ends


def lego_files(layout: Layout, table: Table, rulebook: Rulebook, progress: Progress = silent) -> Drafted:
    progress("Building the LEGO model", 0, None)
    draft = inspected(designed(layout, table))
    model, words = draft.model, Translator(layout.language, (layout.lego.style,), table.theme)
    english = Translator("en", (), table.theme)
    progress("Drawing the LEGO model", 0, None)
    cover, preview = photos.cover(model), io.BytesIO()
    cover.save(preview, "PNG", compress_level=1)
    sheets, about_sheets = lego_sheets(rulebook, draft, layout.language, layout.paper)
    files = {
        "board.ldr": exports.ldraw(model, english.plain),
        "bricklink.xml": exports.bricklink(model.wanted),
        "rebrickable.csv": exports.rebrickable(model.wanted),
        "instructions.pdf": Booklet(draft, words, layout.paper, progress).pdf(cover),
        **sheets,
        "preview.png": preview.getvalue(),
    }

    manifest, about_lists = _manifest(draft, english), []
    if layout.lego.owned:
        missing, tub = draft.missing, read_owned(layout.lego.owned)
        files |= {"missing.xml": exports.bricklink(missing), "missing.csv": exports.rebrickable(missing)}
        manifest |= {"missing": sum(missing.values()), "passed_over": tub.unknown}
        about_lists = [f"lego.owned: {doubt}" for doubt in tub.doubts]
        if tub.unknown or not tub:
            about_lists.append(
                f"lego.owned: {tub.total():,} of your parts can serve. {tub.unknown:,} were passed over, "
                "as boardgen does not build with those parts or colours."
            )
    left = f"; {manifest['missing']:,} to buy" if layout.lego.owned else ""
    manifest["summary"] = f"{len(model.bricks):,} parts of {len(model.wanted)} kinds{left}."
    warnings = [*warnings_about(layout, draft), *about_lists, *about_sheets.warnings, *words.warnings()]
    written = Written({"lego": manifest}, list(dict.fromkeys(warnings)))
    # Just the owned bricks that it takes. As `lego.owned`, they give the very same model.
    used = {BRICKS: exports.rebrickable(draft.pieces.owned)} if layout.lego.owned else {}
    return {f"lego/{name}": data for name, data in files.items()} | used, written


def designed(layout: Layout, table: Table) -> Draft:
    named_by_colour = [index for index, seat in enumerate(table.seats) if colour_called(seat.name, layout.language)]
    return assemble(table, layout.lego, read_owned(layout.lego.owned), named_by_colour)


def warnings_about(layout: Layout, draft: Draft) -> Iterator[str]:
    pieces = draft.pieces
    english = Translator("en", (), pieces.table.theme)
    for change in pieces.scheme.substitutions:
        if change.noticeable:
            thing = english.plain(change.words)
            yield f"In LEGO, {thing} is {change.used.name} and not {change.wanted}: {english.plain(change.reason)}."
    if layout.lego.die and pieces.chance in ("bag", "table"):
        yield (
            "lego.die: the LEGO die stands in only for a die of 1, 2, 3 or 6 faces with no number over 4, "
            "so this kit has tokens to draw."
        )


def inspected(draft: Draft) -> Draft:
    """No model leaves that cannot be built and played."""
    if faults := model_faults(draft.model, draft.pieces.owned) + play_faults(draft):
        raise MachineError(
            f"The LEGO model failed its inspection: {'; '.join(faults[:_FAULTS_SHOWN])}.\n"
            "    This is a fault in boardgen. Another lego.variant, or lego.scenery: none, may get round it."
        )
    return draft


def _manifest(draft: Draft, english: Translator) -> dict[str, Any]:
    model, site = draft.model, draft.site
    return {
        "style": draft.pieces.options.style,
        "total": len(model.bricks),
        "steps": model.step_count,
        "studs": [site.width, site.depth],
        "chance": draft.pieces.chance,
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
            {"for": role, "wanted": wanted.name, "used": used.name, "reason": english.plain(reason)}
            for role, _, wanted, used, reason, _ in draft.pieces.scheme.substitutions
        ],
    }


def assemble(table: Table, options: Lego, owned: Tub | None = None, named_by_colour: Collection[int] = ()) -> Draft:
    """With `owned`, it is designed round those bricks. A seat that is named by its colour keeps it even then.

    A brick that ends up unused may have swayed a choice, so it is designed again from the bricks that it takes, until
    it takes just those. They are then enough to design the very same model, and a kit need not give away the rest.
    """
    tub = whole = owned or Tub()
    for attempt in count():
        draft = _fitted(table, options, tub, named_by_colour)
        used, _ = (whole if attempt < _MOST_ATTEMPTS else tub).serve(draft.lots)
        if used == tub:
            break
        tub = Tub(used)
    return draft


def _fitted(table: Table, options: Lego, owned: Tub, named_by_colour: Collection[int]) -> Draft:
    """Whichever leaves the least to buy: in the config's colours or in the tub's, as designed or refitted."""

    def drafted(chosen: Mapping[str, LegoColour]) -> Draft:
        pieces = Pieces(table, options, owned, chosen)
        return frugal_draft(pieces) if pieces.frugal else scenic_draft(pieces)

    choices = [draft := drafted({})]
    if owned:
        choices.append(fitted(draft))
        if chosen := colours_for(draft, named_by_colour):
            choices.append(fitted(drafted(chosen)))
    return min(choices, key=lambda choice: sum(choice.missing.values()))
