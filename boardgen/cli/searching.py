"""What `tune` and `invent` share."""

from typing import Annotated

import typer

from boardgen.cli.app import INTERRUPTED
from boardgen.core.errors import FailedCheckError

BudgetOption = Annotated[
    int | None,
    typer.Option(
        "--budget", min=1, metavar="GAMES", help="The most expert games to spend; cheaper bots count for less."
    ),
]
KeepOption = Annotated[
    list[str] | None,
    typer.Option(
        "--keep",
        metavar="A,B",
        help="What to leave as it is in the config: starts, homes, handicaps, spaces, rules, outline; "
        "logs, spinner (Hoppy Trails); stork, die (Frog Rush); tokens, die, clock (your own game).",
    ),
]
ForceOption = Annotated[bool, typer.Option("--force", help="Replace files that are there already.")]


def finish(succeeded: bool, interrupted: bool) -> None:
    if interrupted or not succeeded:
        raise typer.Exit(INTERRUPTED if interrupted else FailedCheckError.exit_status)
