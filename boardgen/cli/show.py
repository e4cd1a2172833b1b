"""`boardgen show`."""

from pathlib import Path
from typing import Annotated

import typer

from boardgen.cli.common import ConfigArgument, err, load_config, out


def show(
    config: ConfigArgument,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Also write it as a picture: PNG or SVG.")
    ] = None,
) -> None:
    """Draw the board, and the outlines of your own pictures."""
    from boardgen.kit import showing

    out.print(showing.show(load_config(config), output), soft_wrap=True)
    if output is not None:
        err.print(f"Wrote {output}.", soft_wrap=True)
