"""The commands that make a kit."""

from pathlib import Path
from typing import Annotated

import typer
from rich.table import Column, Table
from rich.text import Text

import boardgen
from boardgen.cli import common
from boardgen.cli.common import ConfigArgument, HaveOption, JsonOption, err, out, print_json, progress_display
from boardgen.core.errors import FailedCheckError


def games(have: HaveOption = None, as_json: JsonOption = False) -> None:
    """List the bundled games."""
    with progress_display() as progress:
        shelf = boardgen.shelf(have=have or (), progress=progress)
    if as_json:
        print_json(shelf.to_json())
        return
    figures = ["Players", "Minutes", "Age", *(["To print"] if have else [])]
    columns = [Column("Name", no_wrap=True), *(Column(name, justify="right") for name in figures), Column("Verdict")]
    table = Table(*columns, box=None, pad_edge=False)
    for game in shelf.games:
        grams = [f"{game.grams} g"] if have else []
        verdict = f"{game.verdict} ({', '.join(game.findings)})" if game.findings else game.verdict
        table.add_row(game.name, str(game.players), str(game.minutes), f"{game.age}+", *grams, verdict)
    out.print(table)
    out.print("\nBuild one:   boardgen build dino-dash\nChange one:  boardgen new --from dino-dash -o mine.yaml")


def new(
    game: Annotated[str | None, typer.Argument(metavar="[GAME]", help="hoppy-trails, frog-rush or own.")] = None,
    output: common.NewFileOption = None,
    bundled: Annotated[
        str | None, typer.Option("--from", metavar="NAME", help="Start from one that `boardgen games` lists.")
    ] = None,
) -> None:
    """Write a commented config to edit."""
    text = boardgen.new(game, output, from_=bundled)
    if output is None:
        print(text, end="")
    else:
        err.print(f"Wrote {output}. Edit it, then try `boardgen show`, `check` and `build` on it.", soft_wrap=True)


def themes(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="A bundled theme, to list its files.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="DIR", help="A new folder, to write the theme out to edit.")
    ] = None,
    icons: Annotated[str | None, typer.Option(metavar="WORD", help="Find icons for `art`.")] = None,
    as_json: JsonOption = False,
) -> None:
    """List the themes, write one out to edit, or find icons."""
    from boardgen.theme.words.texts import sentence

    found = boardgen.themes(name, output, icons=icons)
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


def show(
    config: ConfigArgument,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Also write it as a picture: PNG or SVG.")
    ] = None,
) -> None:
    """Draw the board, and the outlines of your own pictures."""
    from boardgen.kit import showing

    out.print(showing.show(common.load_config(config), output), soft_wrap=True)
    if output is not None:
        err.print(f"Wrote {output}.", soft_wrap=True)


def build(
    config: ConfigArgument,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="DIR", help="The kit's folder.", show_default="output/<config name>"),
    ] = None,
    only: Annotated[
        str | None, typer.Option(metavar="print,paper,lego", help="Write just these parts of the kit.")
    ] = None,
    parts: Annotated[
        str | None, typer.Option(metavar="KIND,...", help="Reprint just these kinds, such as tile,frog.")
    ] = None,
    have: HaveOption = None,
    force: Annotated[bool, typer.Option("--force", help="Build a layout even if it is unplayable.")] = False,
    seed: common.SeedOption = 0,
    workers: common.WorkersOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check a layout, then write its kit."""
    from boardgen.cli.verdict_view import show_verdict
    from boardgen.theme.words.texts import text

    layout = common.load_config(config)
    try:
        with progress_display() as progress:
            kit = boardgen.build(
                layout, output, only=only, parts=parts, have=have or (), force=force,
                seed=seed, workers=workers, progress=progress,
            )  # fmt: skip
    except boardgen.UnplayableError as refusal:
        print_json(refusal.verdict.to_json()) if as_json else show_verdict(layout, refusal.verdict)
        raise

    if as_json:
        print_json(kit.to_json())
    else:
        verdict = kit.as_named or kit.verdict
        show_verdict(verdict.layout, verdict)
        out.print(Text(f"\nWrote {len(kit.files)} files to {kit.folder}", "bold"), soft_wrap=True)
        out.print(text("built.j2", None, files=kit.files), end="")
        if cost := kit.manifest.get("cost"):
            out.print(Text(f"\n{cost['summary']}", "bold"), cost["hint"] or "", soft_wrap=True)
        if lego := kit.manifest.get("lego"):
            out.print(Text(f"LEGO: {lego['summary']}", "bold"), soft_wrap=True)
        if kit.personal:
            out.print(Text(kit.personal), soft_wrap=True)
    for warning in kit.warnings:
        common.warn(warning)
    if kit.left_out:
        raise FailedCheckError("The print files were left out, because this config cannot be printed as it is.")


def serve(
    config: Annotated[
        str | None, typer.Argument(metavar="[CONFIG]", help="A config file to work on, or a bundled one to start from.")
    ] = None,
    port: Annotated[
        int, typer.Option("--port", min=0, max=65535, metavar="N", help="The port on 127.0.0.1; 0 takes any free one.")
    ] = 8765,
    browser: Annotated[bool, typer.Option(help="Open the page, when started from a terminal.")] = True,
) -> None:
    """Draw, judge, play and build a layout in your browser."""
    from boardgen.studio import server

    def ready(address: str) -> None:
        out.print(address, soft_wrap=True)
        err.print("The studio is running at that address. Press Ctrl-C to stop it.", soft_wrap=True)
        if browser and out.is_terminal:
            server.open_browser(address)

    server.serve(config, port, ready)
