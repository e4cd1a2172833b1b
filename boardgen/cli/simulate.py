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
from boardgen.cli.searching import ForceOption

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
    force: ForceOption = False,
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
            force=force,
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
    from rich.text import Text

    from boardgen.core.barriers import counted
    from boardgen.playtest.judge import criteria_of, is_together
    from boardgen.playtest.statistics import rounded_together, share

    tally, together = simulation.tally, is_together(criteria_of(layout))
    out.print(f"{layout.title}: {counted(tally.games, 'game')} in {simulation.seconds:.2f} s", style="bold")
    rows = [
        (player.name, bot, share(tally.wins(seat), tally.games, tally.win_squares(seat)), tally.scores[seat])
        for seat, (player, bot) in enumerate(zip(layout.players, simulation.bots, strict=True))
    ]
    if together:
        rows = [("Everyone", ", ".join(simulation.bots), share(tally.won, tally.games), tally.scores.total())]
    if tally.won < tally.games:
        rows.append(("Nobody", "", share(tally.games - tally.won, tally.games), 0))

    table = Table("Player", "Bot", box=None, padding=(0, 2))
    for heading in ("Wins", "95% interval", "Mean score"):
        table.add_column(heading, justify="right")
    thousandths = rounded_together([wins.value for _, _, wins, _ in rows], 1000)
    for (name, bot, wins, points), part in zip(rows, thousandths, strict=True):
        low, high = wins.interval()
        score = f"{points / tally.games:.2f}" if bot else ""
        table.add_row(Text(name), bot, f"{part / 1000:.1%}", f"{low:.1%} to {high:.1%}", score)
    out.print(table)
    thousandths = rounded_together([games / tally.games for games in tally.endings.values()], 1000)
    endings = ", ".join(f"{part / 1000:.1%} {ending}" for ending, part in zip(tally.endings, thousandths, strict=True))
    ties = "" if together else f" Shared wins: {tally.ties / tally.games:.1%}."
    out.print(f"{tally.mean_turns:.1f} turns a game. Endings: {endings}.{ties}")
