"""`boardgen build`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from boardgen.cli.common import (
    ConfigArgument,
    HaveOption,
    JsonOption,
    SeedOption,
    WorkersOption,
    load_config,
    out,
    print_json,
    progress_display,
    warn,
)
from boardgen.core.errors import FailedCheckError

_SIGNPOSTS = {
    "preview.png": "a picture of the game",
    "printing.pdf": "start here: what to print, plate by plate",
    "plates/project.3mf": "every plate, for Bambu Studio or OrcaSlicer",
    "reprint/printing.pdf": "the plates of this reprint",
    "rules.pdf": "the rules sheet",
    "turn-card.pdf": "a turn in pictures, for those who cannot read yet",
    "cards.pdf": "the cards, to cut out",
    "inlays.pdf": "paper squares that mark this game on the grid that you have",
    "board.pdf": "the game on paper, to try first",
    "playtest.pdf": "how it plays",
    "lego/instructions.pdf": "the LEGO model, step by step",
    "lego/missing.xml": "the bricks that are left to buy",
    "listing.md": "a description, to pass the kit on",
}


def build(
    config: ConfigArgument,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="DIR", help="The kit's folder.", show_default="output/<config name>"),
    ] = None,
    only: Annotated[
        str | None, typer.Option(metavar="print,paper,lego", help="Write just these parts of the kit.")
    ] = None,
    parts: Annotated[
        str | None, typer.Option(metavar="KIND,...", help="Reprint just these kinds, such as tile,frog.")
    ] = None,
    have: HaveOption = None,
    force: Annotated[bool, typer.Option("--force", help="Build a layout even if it is unplayable.")] = False,
    seed: SeedOption = 0,
    workers: WorkersOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check a layout, then write its kit."""
    from boardgen import UnplayableError, api
    from boardgen.cli.verdict_view import show_verdict

    layout = load_config(config)
    try:
        with progress_display() as progress:
            kit = api.build(
                layout, output, only=only, parts=parts, have=have or (), force=force,
                seed=seed, workers=workers, progress=progress,
            )  # fmt: skip
    except UnplayableError as refusal:
        print_json(refusal.verdict.to_json()) if as_json else show_verdict(layout, refusal.verdict)
        raise

    if as_json:
        print_json(kit.to_json())
    else:
        verdict = kit.as_named or kit.verdict
        show_verdict(verdict.layout, verdict)
        out.print(Text(f"\nWrote {len(kit.files)} files to {kit.folder}", "bold"), soft_wrap=True)
        for name, purpose in _SIGNPOSTS.items():
            if name in kit.files:
                out.print(f"  {name:<24}{purpose}")
        if cost := kit.manifest.get("cost"):
            out.print(Text(f"\n{cost['summary']}", "bold"), cost["hint"] or "", soft_wrap=True)
        if lego := kit.manifest.get("lego"):
            out.print(Text(f"LEGO: {lego['summary']}", "bold"), soft_wrap=True)
        if kit.personal:
            out.print(Text(kit.personal), soft_wrap=True)
    for warning in kit.warnings:
        warn(warning)
    if kit.left_out:
        raise FailedCheckError("The print files were left out, because this config cannot be printed as it is.")
