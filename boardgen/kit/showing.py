"""A layout at a glance, before any long work: its board, and the outlines of the maker's own pictures."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from rich.text import Text

from boardgen.config.model import Layout
from boardgen.core.errors import InputError
from boardgen.core.table import Table
from boardgen.games import game_of
from boardgen.media import terminal
from boardgen.runtime.files import FilePath, write_atomically

if TYPE_CHECKING:
    from boardgen.kit.outlines import Outline


def show(layout: Layout, output: FilePath | None = None) -> Text:
    """With `output`, also a picture of the board and the outlines."""
    if output is not None and Path(output).suffix.lower() not in (".png", ".svg"):
        raise InputError(f"{output}: the picture is a PNG or an SVG.\n    End its name in .png or .svg.")
    table = game_of(layout).table(layout)
    blocks, own = [terminal.picture(table)], list["Outline"]()
    if table.theme.has_own_art:
        from boardgen.kit.outlines import detail_warnings, outlines

        own = outlines(layout, table)
        blocks.append(
            terminal.outlines([(f"{outline.name[:12]}, {outline.size}", outline.printed.face) for outline in own])
        )
        blocks.append(Text("\n".join(detail_warnings(layout, table)), "yellow"))
    if output is not None:
        _write_picture(layout, table, own, Path(output))
    return Text("\n\n").join(block for block in blocks if block)


def _write_picture(layout: Layout, table: Table, own: Sequence["Outline"], path: Path) -> None:
    from boardgen.media.render.proof import proof_sheet
    from boardgen.media.render.to_pdf import png
    from boardgen.media.render.to_svg import svg

    if {path.resolve(), path.resolve().parent} & {file.path for file in layout.files.values()}:
        raise InputError(f"{path}: the config takes its own pictures from here.\n    Choose another place.")
    sheet = proof_sheet(
        table, [(f"{outline.name}, {outline.size}", outline.detail, outline.printed) for outline in own]
    )
    write_atomically(path, png(sheet) if path.suffix.lower() == ".png" else svg(sheet, table.title, unit="px"))
