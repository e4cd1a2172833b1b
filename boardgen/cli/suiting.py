"""The commands that suit a kit to a printer, a language or an editor."""

from dataclasses import asdict
from typing import Annotated

import typer
from rich.table import Column, Table

import boardgen
from boardgen.cli.common import JsonOption, NewFileOption, err, out, print_json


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
