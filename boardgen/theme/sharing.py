"""What a kit may pass on of its maker's files: the figures that were traced, and never a photo, a tag or a path."""

from pathlib import Path, PurePath

from boardgen.config.document import Source
from boardgen.config.model import LANGUAGES
from boardgen.config.reading import decode, read_document
from boardgen.config.sections.theme import THEME_FILE
from boardgen.config.writing import to_yaml
from boardgen.core.table import Table
from boardgen.core.theme import MESH_SUFFIXES, STOCK_THEME, File, Theme
from boardgen.theme.art.fonts import read_font
from boardgen.theme.resolving import files_in, read

_OF_ONE_GAME = ("log", "stork", "shore", "rock", "bench")


def shareable(path: Path) -> File:
    """A picture as a small SVG, or a model as a bare STL. It gives the same outlines, and has the same identity."""
    return _bare(read(path))


def used_roles(table: Table) -> set[str]:
    """Those whose pictures this table's kit shows. A seat's figure and emblem are not among them."""
    pictures = table.theme.pictures
    idle = set(_OF_ONE_GAME) - {piece.role for piece in table.stock}
    shown = {file for role, file in pictures.items() if role not in idle and not role.startswith(("frog-", "emblem-"))}
    return {role for role, file in pictures.items() if file in shown}


def theme_files(folder: Path, table: Table, language: str) -> dict[str, bytes]:
    """What this table uses of a theme's folder, by name, and without comments. The font stays behind."""
    theme = table.theme
    used = {*theme.figures, *theme.emblems, *(theme.pictures[role] for role in used_roles(table))}
    # The guide is in English, and a maker's own translation may be based on any language.
    unread = {f"words.{code}" for code in LANGUAGES if code not in ("en", language) and language in LANGUAGES}
    files = {THEME_FILE: f"base: {STOCK_THEME}\n".encode()}
    for role, file in files_in(folder).items():
        if file.suffix == ".yaml":
            if role not in unread and (data := read_document(Source(decode(file.data))).data):
                files[file.name] = to_yaml(data).encode()
        elif file.source or file in used:
            bare = file if file.source else _bare(file)
            files[role + bare.suffix] = bare.data
    return files


def font_name(theme: Theme) -> str | None:
    """The font that a kit needs, since its licence may not let the file be passed on."""
    return read_font(theme.font).title if theme.font else None


def _bare(file: File) -> File:
    from boardgen.theme.art import meshes, sizing, tracing

    stem = PurePath(file.name).stem
    if file.suffix in MESH_SUFFIXES:
        return File(f"{stem}.stl", meshes.as_stl(file))
    return File(f"{stem}.svg", tracing.as_svg(sizing.traced(file), file.identity))
