"""`boardgen invent`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from boardgen.cli.common import (
    HaveOption,
    JsonOption,
    SchedulerOption,
    SeedOption,
    WorkersOption,
    out,
    print_json,
    progress_display,
)
from boardgen.cli.searching import BudgetOption, ForceOption, KeepOption, finish

if TYPE_CHECKING:
    from boardgen.lab.invent import Invention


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
        _show(invention)
    finish(invention.complete, invention.interrupted)


def _show(invention: "Invention") -> None:
    from rich.text import Text

    from boardgen.cli.verdict_view import plain_table
    from boardgen.playtest import gauges

    table = plain_table("File", "Title", "Size", "Minutes", "Wins by seat")
    for invented in invention.layouts:
        board, tally = invented.layout.board.map, invented.tally
        wins = " ".join(f"{gauges.seat_share(tally, seat).percent}%" for seat in range(tally.players))
        minutes = f"{gauges.minutes(tally.mean_turns):.0f}"
        table.add_row(Text(invented.path.name), invented.layout.title, f"{board.columns}×{board.rows}", minutes, wins)
    if invention.layouts:
        out.print(table)
    out.print(invention.summary, style="bold green" if invention.complete else "bold red", soft_wrap=True)
    if invention.contact_sheet:
        out.print(f"Each has a page in {invention.contact_sheet}, to keep in the box.", soft_wrap=True)
