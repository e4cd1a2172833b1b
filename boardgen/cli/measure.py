"""`boardgen measure`."""

from pathlib import Path
from typing import Annotated

import typer

from boardgen.cli.common import JsonOption, print_json, progress_display, warn
from boardgen.core.errors import ConfigError


def measure(
    mesh: Annotated[Path, typer.Argument(metavar="MESH", help="An STL, 3MF or OBJ file of the grid.")],
    as_json: JsonOption = False,
) -> None:
    """Print the grid settings for a grid that you already own."""
    from boardgen import api

    with progress_display() as progress:
        progress("Measuring the grid", 0, None)
        found = api.measure(mesh)
    if as_json:
        print_json(found.to_json())
    else:
        print(f"# {found.columns} by {found.rows} spaces. Paste this into your config, in place of its own grid.")
        print(found.to_yaml(), end="")
    if found.clips:
        warn("This grid has spring clips, which will grip each tile. Try one with `boardgen fit` before printing more.")
    try:  # the grid's limits are the same in every game
        api.loads(f"game: hoppy-trails\n{found.to_yaml()}")
    except ConfigError as error:
        for fault in error.faults:
            warn(f"boardgen cannot make pieces for this grid. {fault.key}: {fault.cause}")
