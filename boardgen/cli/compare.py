"""`boardgen compare`."""

from typing import TYPE_CHECKING, Annotated

import typer

from boardgen.cli.common import JsonOption, SeedOption, WorkersOption, load_config, out, print_json, progress_display

if TYPE_CHECKING:
    from boardgen.lab.compare import Comparison, Measure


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

    first, second = load_config(a), load_config(b)
    with progress_display() as progress:
        comparison = api.compare(first, second, games=games, seed=seed, workers=workers, progress=progress)
    if as_json:
        print_json(comparison.to_json())
    else:
        _show(comparison)


def _show(comparison: "Comparison") -> None:
    from rich.text import Text

    from boardgen.cli.verdict_view import VERDICT_STYLES, plain_table
    from boardgen.core.barriers import listed
    from boardgen.playtest.wording import figure

    sides = (comparison.a, comparison.b)
    out.print(
        "From A to B:" if comparison.edits else "The configs are the same in all that affects play.", style="bold"
    )
    for edit in comparison.edits:
        out.print(f"  {edit}", soft_wrap=True)

    table = plain_table("", f"A: {comparison.a.layout.name}", f"B: {comparison.b.layout.name}", "B less A", "")
    table.add_row("verdict", *(Text(side.verdict.value, VERDICT_STYLES[side.verdict]) for side in sides))
    table.add_row("findings", *("\n".join(dict.fromkeys(f.code for f in side.findings)) or "none" for side in sides))
    for measure in comparison.measures:
        values = (figure(estimate) if estimate else "–" for estimate in (measure.a, measure.b))
        call = "real" if measure.beyond_noise else "noise" if measure.gap else ""
        table.add_row(measure.name, *values, _gap(measure), call, style="bold" if measure.beyond_noise else "")
    out.print(table)

    real = [measure.name for measure in comparison.measures if measure.beyond_noise]
    if not (comparison.a.playtest and comparison.b.playtest):
        out.print("A layout that a proof rules out is not played, so there is nothing to compare. Check it to see why.")
    elif real:
        out.print(f"Beyond noise: {listed(real)}.")
        if len(comparison.edits) > 1:
            out.print("Several things differ. To learn which one matters, change one at a time.")
    else:
        out.print("No difference is beyond noise." + " More --games would show a smaller one." * bool(comparison.edits))


def _gap(measure: "Measure") -> str:
    if not (measure.a and measure.b and measure.gap):
        return ""
    from boardgen.playtest.statistics import Share

    gap, reach = measure.b.value - measure.a.value, (measure.gap.high - measure.gap.low) / 2
    return f"{100 * gap:+.1f} ± {100 * reach:.1f}" if isinstance(measure.a, Share) else f"{gap:+.2f} ± {reach:.2f}"
