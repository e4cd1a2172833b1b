"""`boardgen tune`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from boardgen.cli.common import (
    ConfigArgument,
    HaveOption,
    JsonOption,
    SchedulerOption,
    SeedOption,
    WorkersOption,
    load_config,
    out,
    print_json,
    progress_display,
)
from boardgen.cli.searching import BudgetOption, ForceOption, KeepOption, finish

if TYPE_CHECKING:
    from boardgen.lab.tune import Tuning


def tune(
    config: ConfigArgument,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="Where to write the mended config.")],
    keep: KeepOption = None,
    have: HaveOption = None,
    reshape: Annotated[bool, typer.Option("--reshape", help="Allow spaces to be added and cut away.")] = False,
    budget: BudgetOption = None,
    force: ForceOption = False,
    seed: SeedOption = 0,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find the smallest change that clears a layout's findings."""
    from boardgen import api

    layout = load_config(config)
    with progress_display() as progress:
        tuning = api.tune(
            layout,
            output,
            keep=keep or (),
            have=have or (),
            reshape=reshape,
            budget=budget,
            force=force,
            seed=seed,
            workers=workers,
            progress=progress,
            scheduler=scheduler,
        )
    if as_json:
        print_json(tuning.to_json())
    else:
        _show(tuning)
    finish(tuning.mended, tuning.interrupted)


def _show(tuning: "Tuning") -> None:
    from rich.text import Text

    from boardgen.cli.verdict_view import show_board, show_findings, show_note

    if tuning.changes:
        show_board(tuning.layout)
        out.print()
        for finding in tuning.before:
            show_note("before", f"{finding.code}: {finding.message}")
        for number, change in enumerate(tuning.changes, start=1):
            show_note(f"change {number}", Text.assemble((f"{change.text}. ", "bold"), change.reason), "bold cyan")
        if tuning.readings:
            show_note("after", f"Now {'; '.join(tuning.readings)}.")
    show_findings(tuning.after)
    out.print(tuning.summary, style="bold green" if tuning.mended else "bold red", soft_wrap=True)
    out.print(f"Wrote {tuning.path}." if tuning.path else "Nothing was written.", soft_wrap=True)
