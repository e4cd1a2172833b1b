"""`boardgen themes`."""

from pathlib import Path
from typing import Annotated

import typer

from boardgen.cli.common import JsonOption, out, print_json


def themes(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="A bundled theme, to list its files.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="DIR", help="A new folder, to write the theme out to edit.")
    ] = None,
    icons: Annotated[str | None, typer.Option(metavar="WORD", help="Find icons for `art`.")] = None,
    as_json: JsonOption = False,
) -> None:
    """List the themes, write one out to edit, or find icons."""
    from rich.table import Table

    from boardgen import api
    from boardgen.theme.words.texts import sentence

    found = api.themes(name, output, icons=icons)
    if as_json:
        print_json(found)
        return
    if found:
        table = Table(box=None, pad_edge=False, show_header=False)
        table.add_column(style="bold", no_wrap=True)
        for row in found.items():
            table.add_row(*row)
        out.print(table, "")
    out.print(sentence("themes.j2", "next_step", None, name, output, icons, list(found)), soft_wrap=True)
