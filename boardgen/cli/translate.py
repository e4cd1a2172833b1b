"""`boardgen translate`."""

from pathlib import Path
from typing import Annotated

import typer

from boardgen.cli.common import err


def translate(
    language: Annotated[
        str,
        typer.Argument(
            metavar="[FROM]", help="en, de, fr or es; or a config, for the phrases that its own nouns touch."
        ),
    ] = "en",
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="A new file to write.", show_default="stdout")
    ] = None,
) -> None:
    """Write the sheets' phrases, to translate or reword."""
    from boardgen import api

    text = api.translate(language, output)
    if output is None:
        print(text, end="")
    else:
        err.print(f"Wrote {output}. Edit it, then name it as the `language` of your config.", soft_wrap=True)
