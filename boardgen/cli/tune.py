"""`boardgen tune`."""

from pathlib import Path
from typing import Annotated

import typer

from boardgen.cli.common import (
    ConfigArgument,
    HaveOption,
    JsonOption,
    SchedulerOption,
    SeedOption,
    WorkersOption,
    load_config,
    print_json,
    progress_display,
)
from boardgen.cli.searching import BudgetOption, ForceOption, KeepOption, finish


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
    from boardgen.cli.verdict_view import show_tuning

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
        show_tuning(tuning)
    finish(tuning.mended, tuning.interrupted)
