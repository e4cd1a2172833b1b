"""`boardgen invent`."""

from pathlib import Path
from typing import Annotated

import typer

from boardgen.cli.common import (
    HaveOption,
    JsonOption,
    SchedulerOption,
    SeedOption,
    WorkersOption,
    print_json,
    progress_display,
)
from boardgen.cli.searching import BudgetOption, ForceOption, KeepOption, finish


def invent(
    game: Annotated[str, typer.Argument(metavar="GAME", help="hoppy-trails, frog-rush, or a config to start from.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Where to write the configs.")],
    size: Annotated[str | None, typer.Option("--size", metavar="COLUMNSxROWS", help="Such as 9x9.")] = None,
    outline: Annotated[
        str | None,
        typer.Option("--outline", metavar="FILE", help="A config, or a text file with a map, to take the shape of."),
    ] = None,
    players: Annotated[int, typer.Option("--players", metavar="N", help="2 to 4.")] = 2,
    minutes: Annotated[
        float | None, typer.Option("--minutes", metavar="N", help="How long a game should last.")
    ] = None,
    count: Annotated[int, typer.Option("--count", metavar="N", help="How many layouts to find.")] = 4,
    keep: KeepOption = None,
    have: HaveOption = None,
    budget: BudgetOption = None,
    force: ForceOption = False,
    seed: SeedOption = 0,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Write new layouts that pass a strict check, and a booklet of them."""
    from boardgen import api
    from boardgen.cli.verdict_view import show_invention

    with progress_display() as progress:
        invention = api.invent(
            game,
            output,
            size=size,
            outline=outline,
            players=players,
            minutes=minutes,
            count=count,
            keep=keep or (),
            have=have or (),
            budget=budget,
            force=force,
            seed=seed,
            workers=workers,
            progress=progress,
            scheduler=scheduler,
        )
    if as_json:
        print_json(invention.to_json())
    else:
        show_invention(invention)
    finish(invention.complete, invention.interrupted)
