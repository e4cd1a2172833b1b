"""`boardgen new`."""

from pathlib import Path
from typing import Annotated

import typer

from boardgen.cli.common import err


def new(
    game: Annotated[str | None, typer.Argument(metavar="[GAME]", help="hoppy-trails, frog-rush or own.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="A new file to write.", show_default="stdout")
    ] = None,
    bundled: Annotated[
        str | None, typer.Option("--from", metavar="NAME", help="Start from one that `boardgen games` lists.")
    ] = None,
) -> None:
    """Write a commented config to edit."""
    from boardgen import api

    text = api.new(game, output, from_=bundled)
    if output is None:
        print(text, end="")
    else:
        err.print(f"Wrote {output}. Edit it, then try `boardgen show`, `check` and `build` on it.", soft_wrap=True)
