"""The commands that suit a kit to a printer, a language or an editor."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from rich.table import Column, Table

import boardgen
from boardgen.cli.common import JsonOption, NewFileOption, err, load_config, out, print_json, progress_display, warn
from boardgen.core.errors import ConfigError

_FIT_FOLDER = Path("output/fit")


def printers(as_json: JsonOption = False) -> None:
    """List the printer presets."""
    from boardgen.config.sections.printing import PRESETS, Printer

    if as_json:
        print_json([{"name": name, **asdict(model)} for name, model in PRESETS.items()])
        return
    columns = Column("Preset", no_wrap=True), "Printer", "Bed, mm", "Height", "Kept clear"
    table = Table(*columns, box=None, pad_edge=False)
    for name, model in PRESETS.items():
        zones = (f"{x1 - x0:g}×{y1 - y0:g} at {x0:g}, {y0:g}" for x0, y0, x1, y1 in model.kept_clear)
        table.add_row(name, model.label, f"{model.bed[0]:g}×{model.bed[1]:g}", f"{model.height:g}", "; ".join(zones))
    out.print(table)
    out.print(f"\nIn a config:        printer: {Printer().preset}   (the default)")
    out.print("Any other printer:  printer: {bed: 300x300, height: 330}")


def fit(
    config: Annotated[
        str, typer.Argument(metavar="[CONFIG]", help="The config whose printer, grid and gaps to test.")
    ] = "hoppy-trails",
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Where to write it.")] = _FIT_FOLDER,
    as_json: JsonOption = False,
) -> None:
    """Write a small test print that finds the right gaps for your printer."""
    layout = load_config(config)
    with progress_display() as progress:
        test = boardgen.fit(layout, output, progress=progress)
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


def measure(
    mesh: Annotated[Path, typer.Argument(metavar="MESH", help="An STL, 3MF or OBJ file of the grid.")],
    as_json: JsonOption = False,
) -> None:
    """Print the grid settings for a grid that you already own."""
    with progress_display() as progress:
        progress("Measuring the grid", 0, None)
        found = boardgen.measure(mesh)
    if as_json:
        print_json(found.to_json())
    else:
        print(f"# {found.columns} by {found.rows} spaces. Paste this into your config, in place of its own grid.")
        print(found.to_yaml(), end="")
    if found.clips:
        warn("This grid has spring clips, which will grip each tile. Try one with `boardgen fit` before printing more.")
    try:  # the grid's limits are the same in every game
        boardgen.loads(f"game: hoppy-trails\n{found.to_yaml()}")
    except ConfigError as error:
        for fault in error.faults:
            warn(f"boardgen cannot make pieces for this grid. {fault.key}: {fault.cause}")


def translate(
    language: Annotated[
        str,
        typer.Argument(
            metavar="[FROM]", help="en, de, fr or es; or a config, for the phrases that its own nouns touch."
        ),
    ] = "en",
    output: NewFileOption = None,
) -> None:
    """Write the sheets' phrases, to translate or reword."""
    text = boardgen.translate(language, output)
    if output is None:
        print(text, end="")
    else:
        err.print(f"Wrote {output}. Edit it, then name it as the `language` of your config.", soft_wrap=True)


def schema() -> None:
    """Print the configs' JSON Schema, for an editor's hints and checks."""
    from boardgen.games.loading import json_schema

    print_json(json_schema())
