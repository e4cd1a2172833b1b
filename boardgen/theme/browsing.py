"""What there is to choose from, and a bundled theme as a folder to edit."""

import os
import tempfile
from pathlib import Path

from boardgen.config.sections.theme import THEME_FILE, bundled_themes, read_theme_file
from boardgen.config.values import read_choice
from boardgen.core.errors import BadValueError, InputError
from boardgen.runtime.files import FilePath, write_error
from boardgen.theme.icon_set import find_icons, terms_of
from boardgen.theme.words.texts import sentence


def themes(name: str | None, output: FilePath | None, icons: str | None) -> dict[str, str]:
    if icons is not None:
        if name is not None or output is not None:
            raise InputError("--icons only finds icons.\n    Leave out the theme's name and -o.")
        if not icons.strip():
            raise InputError("--icons needs a word.\n    For example: --icons cat")
        return {found: ", ".join(terms_of(found)) for found in find_icons(icons)}
    if name is None:
        if output is not None:
            raise InputError(f"-o needs a theme to write.\n    Name one of: {', '.join(bundled_themes())}.")
        return {theme: read_theme_file(folder).about for theme, folder in bundled_themes().items()}
    try:
        folder = bundled_themes()[read_choice(name, bundled_themes())]
    except BadValueError as error:
        raise InputError(f"The theme {error.cause}.\n    {error.fix}") from None
    files = {path.name: path.read_bytes() for path in sorted(folder.iterdir())}
    if output is not None:
        files[THEME_FILE] = f"base: {folder.name}  # has whatever this folder leaves out\n".encode() + files[THEME_FILE]
        _write_folder(Path(output), files)
    return {file: sentence("themes.j2", "purpose", None, Path(file).stem) for file in files}


def _write_folder(folder: Path, files: dict[str, bytes]) -> None:
    """Whole or not at all, and never over anything."""
    try:
        if os.path.lexists(folder) and not (folder.is_dir() and not any(folder.iterdir())):
            raise InputError(f"{folder} exists already, and is not an empty folder.\n    Choose another name.")
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(".part", ".", folder) as draft:
            for name, data in files.items():
                Path(draft, name).write_bytes(data)
            for name in files:
                Path(draft, name).rename(folder / name)
    except OSError as error:
        raise write_error(folder, error) from error
