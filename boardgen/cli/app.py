"""The list of commands, and how each kind of failure ends a run."""

import os
import sys
from collections.abc import Callable, Sequence
from typing import Annotated

import typer

from boardgen.cli import interrupts, judging, making, suiting
from boardgen.cli.common import INTERRUPTED, complain
from boardgen.cli.streams import allow_any_encoding
from boardgen.core.errors import explained
from boardgen.version import __version__

COMMANDS: dict[str, Sequence[Callable[..., None]]] = {
    "Make a kit": (making.games, making.new, making.themes, making.show, judging.check, making.build, making.serve),
    "Study and improve a layout": (
        judging.simulate, judging.replay, judging.solve, judging.compare, judging.tune, judging.invent,
    ),
    "Suit your printer, language and editor": (
        suiting.printers, suiting.fit, suiting.measure, suiting.translate, suiting.schema,
    ),
}  # fmt: skip


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"boardgen {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Prove and playtest a board-game layout, then write its 3D-print files, LEGO model and rules sheet.

    Try: boardgen build hoppy-trails
    """


def make_app() -> typer.Typer:
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_options)
    for panel, commands in COMMANDS.items():
        for command in commands:
            app.command(rich_help_panel=panel)(command)
    return app


def run(arguments: Sequence[str] | None = None) -> int:
    """Run a command line and give its exit status."""
    allow_any_encoding()
    try:
        try:
            status = make_app()(args=arguments, prog_name="boardgen") or 0
        except SystemExit as ending:
            status = ending.code if isinstance(ending.code, int) else 0
        sys.stdout.flush()  # a full disk may only show here
    except (Exception, KeyboardInterrupt) as error:
        if isinstance(error, Exception) and not interrupts.heard:
            if os.environ.get("BOARDGEN_TRACEBACK"):
                raise
            failure = explained(error)
            complain(str(failure))
            return failure.exit_status
        status = INTERRUPTED
    if status == INTERRUPTED:
        complain("Stopped.")
    return status
