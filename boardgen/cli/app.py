"""The list of commands, and how each kind of failure ends a run."""

import importlib
import importlib.util
import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from boardgen.cli import interrupts
from boardgen.cli.common import INTERRUPTED as INTERRUPTED
from boardgen.cli.common import complain
from boardgen.cli.streams import allow_any_encoding
from boardgen.core.errors import explained
from boardgen.version import __version__

COMMANDS = {
    "Make a kit": ("games", "new", "themes", "show", "check", "build", "serve"),
    "Study and improve a layout": ("simulate", "replay", "solve", "compare", "tune", "invent"),
    "Suit your printer, language and editor": ("printers", "fit", "measure", "translate", "schema"),
}
"""Each is the function of that name in one of this package's modules."""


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


def make_app(only: str | None = None) -> typer.Typer:
    """All the commands, or, for a quick start, just the one that was asked for."""
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_options)
    panels = {name: panel for panel, names in COMMANDS.items() for name in names}
    for name in [only] if only in panels else panels:
        homes = (f"boardgen.cli.{home}" for home in (name, "making", "suiting", "judging"))
        modules = map(importlib.import_module, filter(importlib.util.find_spec, homes))
        function = next(getattr(module, name) for module in modules if hasattr(module, name))
        app.command(name, rich_help_panel=panels[name])(function)
    return app


def run(arguments: Sequence[str] | None = None) -> int:
    """Run a command line and give its exit status."""
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    allow_any_encoding()
    try:
        status = _run_command(arguments)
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


def _run_command(arguments: list[str]) -> int:
    try:
        make_app(arguments[0] if arguments else None)(args=arguments, prog_name="boardgen")
    except SystemExit as ending:
        return ending.code if isinstance(ending.code, int) else 0
    return 0
