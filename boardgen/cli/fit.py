"""`boardgen fit`."""

from pathlib import Path
from typing import Annotated

import typer

from boardgen.cli.common import JsonOption, load_config, out, print_json, progress_display


def fit(
    config: Annotated[
        str, typer.Argument(metavar="[CONFIG]", help="The config whose printer, grid and gaps to test.")
    ] = "hoppy-trails",
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Where to write it.")] = Path(
        "output/fit"
    ),
    as_json: JsonOption = False,
) -> None:
    """Write a small test print that finds the right gaps for your printer."""
    from rich.table import Table

    from boardgen import api

    layout = load_config(config)
    with progress_display() as progress:
        test = api.fit(layout, output, progress=progress)
    if as_json:
        print_json(test.to_json())
        return
    out.print(f"Wrote a test print of {test.grams:.1f} g to {output}", style="bold", soft_wrap=True)
    out.print(f"  {', '.join(path.name for path in test.files)}")
    out.print("\nPrint it, try the pieces as fit.pdf shows, and paste the lines for the best numbers under grid:\n")
    table = Table("Number", "Blank", *(["Joint"] if test.joint_clearances else []), box=None)
    for number, lines in test.lines.items():
        table.add_row(str(number), *lines)
    out.print(table)
