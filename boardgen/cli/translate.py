"""`boardgen translate`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from boardgen.cli.common import err, load_config
from boardgen.core.errors import InputError
from boardgen.runtime.files import write_atomically


def translate(
    language: Annotated[
        str,
        typer.Argument(
            metavar="[FROM]", help="en, de, fr or es; or a config, for the phrases that its own nouns touch."
        ),
    ] = "en",
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="A new file to write.", show_default="stdout")
    ] = None,
) -> None:
    """Write the sheets' phrases, to translate or reword."""
    from boardgen.theme.words.export import LANGUAGE_CODE, for_config, whole_language

    text = whole_language(language.lower()) if LANGUAGE_CODE.fullmatch(language) else for_config(load_config(language))
    if output is None:
        print(text, end="")
        return
    if os.path.isfile(output):
        raise InputError(f"{output}: the file exists already.\n    Choose another name, or remove it.")
    write_atomically(output, text)
    err.print(f"Wrote {output}. Edit it, then name it as the `language` of your config.", soft_wrap=True)
