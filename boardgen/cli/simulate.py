"""`boardgen simulate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from boardgen.cli.common import (
    ConfigArgument,
    JsonOption,
    SchedulerOption,
    SeedOption,
    WorkersOption,
    load_config,
    out,
    print_json,
    progress_display,
)

if TYPE_CHECKING:
    from boardgen.config.model import Layout
    from boardgen.playtest.simulation import Simulation

_BOTS_HELP = "random, greedy, casual or expert: one name for all seats, or one a seat."


def simulate(
    config: ConfigArgument,
    games: Annotated[int, typer.Option("--games", min=1, metavar="N", help="How many to play.")] = 1000,
    bots: Annotated[str, typer.Option("--bots", metavar="A,B", help=_BOTS_HELP)] = "random",
    record: Annotated[
        Path | None, typer.Option("--record", metavar="FILE", help="Write each game as a line of JSON.")
    ] = None,
    seed: SeedOption = 0,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play games between bots, and count the results."""
    from boardgen import api

    layout = load_config(config)
    with progress_display() as progress:
        simulation = api.simulate(
            layout,
            games=games,
            bots=bots,
            record=record,
            seed=seed,
            workers=workers,
            scheduler=scheduler,
            progress=progress,
        )
    if as_json:
        print_json(simulation.to_json())
    else:
        _show(layout, simulation)


def _show(layout: "Layout", simulation: "Simulation") -> None:
    from rich.table import Table

    document = simulation.to_json()
    games = f"{document['games']:,} game{'s' * (document['games'] != 1)}"
    out.print(f"{layout.title}: {games} in {simulation.seconds:.2f} s", style="bold")
    table = Table("Player", "Bot", box=None, padding=(0, 2))
    for heading in ("Wins", "95% interval", "Mean score"):
        table.add_column(heading, justify="right")
    for seat, player in enumerate(layout.players):
        low, high = document["win_share_interval"][seat]
        share, score = document["win_share"][seat], document["mean_scores"][seat]
        table.add_row(player.name, simulation.bots[seat], f"{share:.1%}", f"{low:.1%} to {high:.1%}", f"{score:.2f}")
    out.print(table)
    endings = ", ".join(f"{share:.1%} {ending}" for ending, share in document["endings"].items() if share)
    out.print(
        f"{document['mean_turns']:.1f} turns a game. Endings: {endings}. Shared wins: {document['tie_rate']:.1%}."
    )
