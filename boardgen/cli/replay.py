"""`boardgen replay`."""

from pathlib import Path
from typing import Annotated

import typer

from boardgen.cli.common import ConfigArgument, JsonOption, load_config, out, print_json, progress_display


def replay(
    config: ConfigArgument,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Games as `simulate --record` writes them.")],
    as_json: JsonOption = False,
) -> None:
    """Check recorded games against the rules."""
    from boardgen import api
    from boardgen.playtest.records import IllegalRecordError

    layout = load_config(config)
    try:
        with progress_display() as progress:
            result = api.replay(layout, file, progress=progress)
    except IllegalRecordError as error:
        if as_json:
            print_json(error.to_json())
        raise
    if as_json:
        print_json(result.to_json())
    else:
        out.print(f"Every turn is legal: {result.turns:,} in {result.games:,} game{'s' * (result.games != 1)}.")
