"""The options, streams and progress display that the commands share."""

import functools
import json
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console

import boardgen
from boardgen.cli import interrupts
from boardgen.runtime.progress import MAX_SEED, MAX_WORKERS, SAVING, Progress

INTERRUPTED = 128 + signal.SIGINT  # as a shell reports it

ConfigArgument = Annotated[
    str, typer.Argument(metavar="CONFIG", help="A config file, or the name of a bundled config.")
]
SeedOption = Annotated[int, typer.Option("--seed", min=0, max=MAX_SEED, metavar="N", help="Fixes every result.")]
WorkersOption = Annotated[
    int | None, typer.Option("--workers", min=1, max=MAX_WORKERS, metavar="N", help="Cores to use.", show_default="all")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
HaveOption = Annotated[
    list[Path] | None,
    typer.Option("--have", metavar="KIT", help="A kit that you have printed: its folder or manifest. May be repeated."),
]
NewFileOption = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="A new file to write.", show_default="stdout")
]
SchedulerOption = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Play the games on this Dask cluster.")
]

# Without markup, a title such as "[red]Pond" stays text. Style with rich.text.Text.
out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True)


def print_json(document: Any) -> None:
    print(json.dumps(document, indent=2, allow_nan=False))


def complain(message: str) -> None:
    err.print(message, style="red", soft_wrap=True)


def warn(message: str) -> None:
    err.print(message, style="yellow", soft_wrap=True)


def load_config(config: str) -> "boardgen.Layout":
    """Read a config, and report the choices that were made for the maker."""
    layout = boardgen.load(config)
    for note in layout.notes:
        warn(note)
    return layout


@contextmanager
def progress_display() -> Iterator[Progress]:
    """For a command's one long job. Once that saves its result or ends, it is too late to stop."""

    def report(stage: str, done: int, total: int | None) -> None:
        if stage == SAVING:
            interrupts.ignore()
        elif interrupts.heard:
            raise KeyboardInterrupt
        show(stage, done, total)

    with _display() as show:
        yield report
        interrupts.ignore()


@contextmanager
def _display() -> Iterator[Progress]:
    """A bar on a terminal; elsewhere, a line as each stage starts."""
    if not sys.stderr.isatty():
        announce = functools.cache(lambda stage: err.print(f"{stage}...", soft_wrap=True))  # once a stage
        yield lambda stage, done, total: announce(stage)
        return

    from rich import progress as bars

    columns = (
        bars.SpinnerColumn("line"),
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeElapsedColumn(),
    )
    with bars.Progress(*columns, console=err, transient=True, redirect_stdout=False) as display:
        tasks: dict[str, bars.TaskID] = {}

        def report(stage: str, done: int, total: int | None) -> None:
            if stage not in tasks:
                while tasks:
                    display.remove_task(tasks.popitem()[1])
                tasks[stage] = display.add_task(stage, total=total)
            display.update(tasks[stage], completed=done, total=total)

        yield report
