"""`boardgen check`."""

from typing import Annotated

import typer

from boardgen.cli.common import (
    ConfigArgument,
    JsonOption,
    SeedOption,
    WorkersOption,
    load_config,
    print_json,
    progress_display,
)
from boardgen.core.errors import FailedCheckError


def check(
    config: ConfigArgument,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on a warning too.")] = False,
    seed: SeedOption = 0,
    workers: WorkersOption = None,
    as_json: JsonOption = False,
) -> None:
    """Prove and playtest a layout: is it a good game?"""
    from boardgen import api
    from boardgen.cli.verdict_view import show_verdict
    from boardgen.kit.spec import KitSpec

    layout = load_config(config)
    with progress_display() as progress:
        verdict = api.check(layout, seed=seed, workers=workers, progress=progress)
    if as_json:
        print_json(verdict.to_json())
    else:
        named = KitSpec(verdict).printed.verdict if layout.printer.spools else verdict
        show_verdict(named.layout, named)
    if not verdict.passes(strict):
        raise typer.Exit(FailedCheckError.exit_status)
