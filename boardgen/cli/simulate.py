"""`boardgen simulate`."""

from pathlib import Path
from typing import Annotated

import typer

from boardgen.cli.common import (
    ConfigArgument,
    JsonOption,
    SchedulerOption,
    SeedOption,
    WorkersOption,
    load_config,
    print_json,
    progress_display,
)
from boardgen.cli.searching import ForceOption

_BOTS_HELP = "random, greedy, casual or expert: one name for all seats, or one a seat."


def simulate(
    config: ConfigArgument,
    games: Annotated[int, typer.Option("--games", min=1, metavar="N", help="How many to play.")] = 1000,
    bots: Annotated[str, typer.Option("--bots", metavar="A,B", help=_BOTS_HELP)] = "random",
    record: Annotated[
        Path | None, typer.Option("--record", metavar="FILE", help="Write each game as a line of JSON.")
    ] = None,
    force: ForceOption = False,
    seed: SeedOption = 0,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play games between bots, and count the results."""
    from boardgen import api
    from boardgen.cli.verdict_view import show_simulation

    layout = load_config(config)
    with progress_display() as progress:
        simulation = api.simulate(
            layout,
            games=games,
            bots=bots,
            record=record,
            force=force,
            seed=seed,
            workers=workers,
            scheduler=scheduler,
            progress=progress,
        )
    if as_json:
        print_json(simulation.to_json())
    else:
        show_simulation(layout, simulation)
