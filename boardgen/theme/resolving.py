"""From a layout to its Theme: the base theme's folders, then the config's roles, then each player's own art."""

import functools
import os
from collections.abc import Iterator
from pathlib import Path

from boardgen.config.files import NamedFile
from boardgen.config.model import Layout
from boardgen.config.section import KeyPath, Review
from boardgen.config.sections.theme import bundled_themes
from boardgen.core.errors import BadValueError
from boardgen.core.theme import FONT_SUFFIXES, MESH_SUFFIXES, PICTURE_SUFFIXES, File, Noun, Theme
from boardgen.theme.icon_set import icon

MAX_FILE_BYTES = 100 * 2**20

_SEATS = range(1, 5)
_OF_THE_FROG = ("head", "box", *(f"frog-{seat}" for seat in _SEATS))
_SCENERY = ("reed", "pad")
PICTURES = (
    *("frog", "flower", "log", "stork", "pond", "shore", "rock", "bench", "spinner"),
    *_SCENERY,
    *_OF_THE_FROG,
    *(f"emblem-{seat}" for seat in _SEATS),
)
"""What a theme's folder can hold, by the file's name without its suffix."""


def theme_of(layout: Layout) -> Theme:
    """Quick: it reads the files, and draws nothing."""
    options, pictures, words, font = layout.theme, dict[str, File](), list[File](), None
    for folder, _ in options.layers():
        files = _files_in(folder)
        _lay_over(pictures, {stem: file for stem, file in files if _is_picture(stem, file)})
        words += [file for stem, file in files if stem.startswith("words")]
        font = next((file for _, file in files if file.suffix in FONT_SUFFIXES), font)

    chosen = {name: _art(art) for name, role in options.roles.items() if (art := role.art or role.icon)}
    if options.pond.noun and "flower" in chosen:  # another world, in which the base's scenery would be out of place
        chosen.setdefault("pond", chosen["flower"])
    _lay_over(pictures, chosen)
    pictures |= {f"space:{space.name}": _art(space.art) for space in layout.spaces if space.art}

    own = [_art(player.art) if player.art else None for player in layout.players]
    figures = [art or pictures[f"frog-{seat}"] for seat, art in enumerate(own, 1)]
    # A figure that was not drawn as one of a set is its own emblem, unless another seat has it too.
    emblems = [
        figure if (art or figure == pictures["frog"]) and figures.count(figure) == 1 else pictures[f"emblem-{seat}"]
        for seat, (art, figure) in enumerate(zip(own, figures, strict=True), 1)
    ]
    return Theme(
        name=Path(options.base).name,
        pictures=pictures,
        figures=tuple(figures),
        emblems=tuple(emblems),
        nouns={name: Noun(role.noun, role.plural) for name, role in options.roles.items() if role.noun},
        words=tuple(words),
        font=_read(Path(options.font)) if options.font else font,
    )


def review_art(layout: Layout, review: Review) -> None:
    """Refuse each unknown icon, and each picture of the maker's that is blank, damaged or too large."""
    for path, art in _named_art(layout):
        try:
            files = _files_in(art.path) if path == ("theme", "base") and isinstance(art, NamedFile) else None
            if files is None:
                _check(_art(art))
            elif not any(stem in (*PICTURES, "theme") or stem.startswith("words") for stem, _ in files):
                raise BadValueError("the folder holds no theme", "`boardgen themes pond -o DIR` writes one to edit.")
            for stem, file in files or ():
                if _is_picture(stem, file) or file.suffix in FONT_SUFFIXES:
                    _check(file)
        except BadValueError as error:
            review.refuse(path, error.cause, error.fix)


def _named_art(layout: Layout) -> Iterator[tuple[KeyPath, str]]:
    if isinstance(layout.theme.base, NamedFile):
        yield ("theme", "base"), layout.theme.base
    if layout.theme.font:
        yield ("theme", "font"), layout.theme.font
    for name, role in layout.theme.roles.items():
        if art := role.art or role.icon:
            yield ("theme", name, "art") if role.art else ("theme", name), art
    yield from ((("players", seat, "art"), each.art) for seat, each in enumerate(layout.players) if each.art)
    yield from ((("spaces", index, "art"), each.art) for index, each in enumerate(layout.spaces) if each.art)


def _check(file: File) -> None:
    if file.suffix in FONT_SUFFIXES:
        from boardgen.theme.art.fonts import read_font

        read_font(file)
    elif not file.source:
        from boardgen.theme.art.artwork import check

        try:
            check(file)
        except BadValueError as error:
            raise BadValueError(f"{file.name}: {error.cause}", error.fix) from None


def _is_picture(stem: str, file: File) -> bool:
    is_figure = stem.startswith("frog") and file.suffix in MESH_SUFFIXES
    return stem in PICTURES and (file.suffix in PICTURE_SUFFIXES or is_figure)


def _lay_over(pictures: dict[str, File], layer: dict[str, File]) -> None:
    """A new frog or pond takes with it the pictures that showed the old one, unless the layer has those too."""
    changed = {role: file for role, file in layer.items() if file != pictures.get(role)}
    for leader, followers in (("frog", _OF_THE_FROG), ("pond", _SCENERY)):
        if leader in changed:
            pictures |= {role: changed[leader] for role in followers if role not in layer}
    if "pond" in changed and "spinner" not in layer:
        pictures.pop("spinner", None)
    pictures |= changed


def _art(art: str) -> File:
    return _read(art.path) if isinstance(art, NamedFile) else icon(art)


def _files_in(folder: Path) -> list[tuple[str, File]]:
    if folder in bundled_themes().values():
        return _bundled_files(folder)
    wanted = (*PICTURE_SUFFIXES, *MESH_SUFFIXES, *FONT_SUFFIXES, ".yaml", ".yml")
    paths = [path for path in sorted(folder.iterdir()) if path.suffix.lower() in wanted and path.name[0] != "."]
    # Of frog.svg and frog.jpg, the SVG is likely to be what `themes -o` wrote, and the other the maker's own.
    paths.sort(key=lambda path: path.suffix != ".svg")
    return [(path.stem.lower(), _as_bundled(_read(path))) for path in paths if path.is_file()]


@functools.cache
def _bundled_files(folder: Path) -> list[tuple[str, File]]:
    return [(path.stem, File(path.name, path.read_bytes(), folder.name)) for path in sorted(folder.iterdir())]


def _as_bundled(file: File) -> File:
    """A picture that was copied out and left alone is still the bundled one."""
    same = (each for folder in bundled_themes().values() for _, each in _bundled_files(folder) if each == file)
    return next(same, file) if file.suffix == ".svg" else file


def _read(path: Path) -> File:
    try:
        status = os.stat(path)
        if status.st_size > MAX_FILE_BYTES:
            raise BadValueError(f"{path.name} is past the limit of {MAX_FILE_BYTES >> 20} MB", "Save a smaller copy.")
        return _read_once(path, status.st_mtime_ns, status.st_size)
    except OSError as error:
        raise BadValueError(f"{path.name} cannot be read ({error.strerror})", "Check that you may open it.") from None


@functools.lru_cache(maxsize=64)
def _read_once(path: Path, _changed: int, _size: int) -> File:
    return File(path.name, path.read_bytes())
