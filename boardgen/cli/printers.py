"""`boardgen printers`."""

from dataclasses import asdict

from boardgen.cli.common import JsonOption, out, print_json


def printers(as_json: JsonOption = False) -> None:
    """List the printer presets."""
    from rich.table import Column, Table

    from boardgen.config.sections.printer import PRESETS, Printer

    if as_json:
        print_json([{"name": name, **asdict(model)} for name, model in PRESETS.items()])
        return
    table = Table(Column("Preset", no_wrap=True), "Printer", "Bed, mm", "Height", "Kept clear", box=None, pad_edge=False)
    for name, model in PRESETS.items():
        zones = (f"{x1 - x0:g}×{y1 - y0:g} at {x0:g}, {y0:g}" for x0, y0, x1, y1 in model.kept_clear)
        table.add_row(name, model.label, f"{model.bed[0]:g}×{model.bed[1]:g}", f"{model.height:g}", "; ".join(zones))
    out.print(table)
    out.print(f"\nIn a config:        printer: {Printer().preset}   (the default)")
    out.print("Any other printer:  printer: {bed: 300x300, height: 330}")
