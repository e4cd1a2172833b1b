"""`boardgen compare`."""

from typing import Annotated

import typer

from boardgen.cli.common import JsonOption, SeedOption, WorkersOption, load_config, print_json, progress_display


def compare(
    a: Annotated[str, typer.Argument(metavar="A", help="A config file, or the name of a bundled config.")],
    b: Annotated[str, typer.Argument(metavar="B", help="Another.")],
    games: Annotated[int, typer.Option("--games", min=1, max=10**7, metavar="N", help="Expert games on each.")] = 2000,
    seed: SeedOption = 0,
    workers: WorkersOption = None,
    as_json: JsonOption = False,
) -> None:
    """Set two configs side by side, and say which differences are beyond noise."""
    from boardgen import api
    from boardgen.cli.verdict_view import show_comparison

    first, second = load_config(a), load_config(b)
    with progress_display() as progress:
        comparison = api.compare(first, second, games=games, seed=seed, workers=workers, progress=progress)
    if as_json:
        print_json(comparison.to_json())
    else:
        show_comparison(comparison)
