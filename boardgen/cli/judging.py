"""The commands that play games: `check`, `simulate`, `replay`, `solve`, `compare`, `tune` and `invent`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

import boardgen
from boardgen.cli import common
from boardgen.cli.common import ConfigArgument, HaveOption, JsonOption, SchedulerOption, SeedOption, WorkersOption
from boardgen.core.errors import FailedCheckError

_BOTS_HELP = "random, greedy, casual or expert: one name for all seats, or one a seat."
_BUDGET_HELP = "The most expert games to spend; cheaper bots count for less."
_KEEP_HELP = (
    "What to leave as it is in the config: starts, homes, handicaps, spaces, rules, outline; "
    "logs, spinner (Hoppy Trails); stork, die (Frog Rush); tokens, die, clock (your own game)."
)
_MINUTES_HELP = "How long a game should last."
_RECORD_HELP = "Write each game as a line of JSON."
_OUTLINE_HELP = "A config, or a text file with a map, to take the shape of."
BudgetOption = Annotated[int | None, typer.Option("--budget", min=1, metavar="GAMES", help=_BUDGET_HELP)]
KeepOption = Annotated[list[str] | None, typer.Option("--keep", metavar="A,B", help=_KEEP_HELP)]
ForceOption = Annotated[bool, typer.Option("--force", help="Replace files that are there already.")]


def check(
    config: ConfigArgument,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on a warning too.")] = False,
    seed: SeedOption = 0,
    workers: WorkersOption = None,
    as_json: JsonOption = False,
) -> None:
    """Prove and playtest a layout: is it a good game?"""
    from boardgen.cli.verdict_view import show_check

    job = partial(boardgen.check, common.load_config(config), seed=seed, workers=workers)
    _finish(_run(job, as_json, show_check).passes(strict))


def simulate(
    config: ConfigArgument,
    games: Annotated[int, typer.Option("--games", min=1, metavar="N", help="How many to play.")] = 1000,
    bots: Annotated[str, typer.Option("--bots", metavar="A,B", help=_BOTS_HELP)] = "random",
    record: Annotated[Path | None, typer.Option("--record", metavar="FILE", help=_RECORD_HELP)] = None,
    force: ForceOption = False,
    seed: SeedOption = 0,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play games between bots, and count the results."""
    from boardgen.cli.verdict_view import show_simulation

    layout = common.load_config(config)
    job = partial(boardgen.simulate, layout, games=games, bots=bots, record=record, force=force)
    _run(partial(job, seed=seed, workers=workers, scheduler=scheduler), as_json, partial(show_simulation, layout))


def replay(
    config: ConfigArgument,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Games as `simulate --record` writes them.")],
    as_json: JsonOption = False,
) -> None:
    """Check recorded games against the rules."""

    def show(result: boardgen.Replay) -> None:
        common.out.print(f"Every turn is legal: {result.turns:,} in {result.games:,} game{'s' * (result.games != 1)}.")

    try:
        _run(partial(boardgen.replay, common.load_config(config), file), as_json, show)
    except boardgen.IllegalRecordError as error:
        if as_json:
            common.print_json(error.to_json())
        raise


def solve(config: ConfigArgument, as_json: JsonOption = False) -> None:
    """The exact win shares of a small game for two, under perfect play."""
    from boardgen.cli.verdict_view import show_solution

    layout = common.load_config(config)
    _run(partial(boardgen.solve, layout), as_json, partial(show_solution, layout))


def compare(
    a: Annotated[str, typer.Argument(metavar="A", help="A config file, or the name of a bundled config.")],
    b: Annotated[str, typer.Argument(metavar="B", help="Another.")],
    games: Annotated[int, typer.Option("--games", min=1, max=10**7, metavar="N", help="Expert games on each.")] = 2000,
    seed: SeedOption = 0,
    workers: WorkersOption = None,
    as_json: JsonOption = False,
) -> None:
    """Set two configs side by side, and say which differences are beyond noise."""
    from boardgen.cli.verdict_view import show_comparison

    first, second = common.load_config(a), common.load_config(b)
    _run(partial(boardgen.compare, first, second, games=games, seed=seed, workers=workers), as_json, show_comparison)


def tune(
    config: ConfigArgument,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="Where to write the mended config.")],
    keep: KeepOption = None,
    have: HaveOption = None,
    reshape: Annotated[bool, typer.Option("--reshape", help="Allow spaces to be added and cut away.")] = False,
    budget: BudgetOption = None,
    force: ForceOption = False,
    seed: SeedOption = 0,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find the smallest change that clears a layout's findings."""
    from boardgen.cli.verdict_view import show_tuning

    job = partial(boardgen.tune, common.load_config(config), output, keep=keep or (), have=have or (), reshape=reshape)
    job = partial(job, budget=budget, force=force, seed=seed, workers=workers, scheduler=scheduler)
    tuning = _run(job, as_json, show_tuning)
    _finish(tuning.mended, tuning.interrupted)


def invent(
    game: Annotated[str, typer.Argument(metavar="GAME", help="hoppy-trails, frog-rush, or a config to start from.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Where to write the configs.")],
    size: Annotated[str | None, typer.Option("--size", metavar="COLUMNSxROWS", help="Such as 9x9.")] = None,
    outline: Annotated[str | None, typer.Option("--outline", metavar="FILE", help=_OUTLINE_HELP)] = None,
    players: Annotated[int, typer.Option("--players", metavar="N", help="2 to 4.")] = 2,
    minutes: Annotated[float | None, typer.Option("--minutes", metavar="N", help=_MINUTES_HELP)] = None,
    count: Annotated[int, typer.Option("--count", metavar="N", help="How many layouts to find.")] = 4,
    keep: KeepOption = None,
    have: HaveOption = None,
    budget: BudgetOption = None,
    force: ForceOption = False,
    seed: SeedOption = 0,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Write new layouts that pass a strict check, and a booklet of them."""
    from boardgen.cli.verdict_view import show_invention

    job = partial(boardgen.invent, game, output, keep=keep or (), have=have or ())
    job = partial(job, size=size, outline=outline, players=players, minutes=minutes, count=count)
    job = partial(job, budget=budget, force=force, seed=seed, workers=workers, scheduler=scheduler)
    invention = _run(job, as_json, show_invention)
    _finish(invention.complete, invention.interrupted)


def _run(job: Callable[..., Any], as_json: bool, show: Callable[[Any], None]) -> Any:
    with common.progress_display() as progress:
        result = job(progress=progress)
    if as_json:
        common.print_json(result.to_json())
    else:
        show(result)
    return result


def _finish(succeeded: bool, interrupted: bool = False) -> None:
    if interrupted or not succeeded:
        raise typer.Exit(common.INTERRUPTED if interrupted else FailedCheckError.exit_status)
