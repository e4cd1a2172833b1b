"""From a layout to its Theme: the base theme's folders, then the config's roles, then each player's own art."""

import functools
import os
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePath

from boardgen.config.files import NamedFile
from boardgen.config.model import LANGUAGES, Layout
from boardgen.config.section import KeyPath, Review
from boardgen.config.sections.theme import THEME_FILE, bundled_themes, files_of_theme
from boardgen.core.errors import BadValueError
from boardgen.core.theme import FONT_SUFFIXES, MESH_SUFFIXES, PICTURE_SUFFIXES, STOCK_THEME, File, Noun, Theme
from boardgen.runtime.resources import bundled
from boardgen.theme.icon_set import icon, icon_for

MAX_FILE_BYTES = 100 * 2**20

_SEATS = range(1, 5)
_EMBLEMS = tuple(f"emblem-{seat}" for seat in _SEATS)
_FOLLOWERS = {
    "frog": ("head", "box", *(f"frog-{seat}" for seat in _SEATS)),
    "pond": ("reed", "pad"),
    "reed": ("scenery-tall",),
    "pad": ("scenery-low",),
}
"""The pictures that show the same thing as another, and change with it."""
_OF_THE_POND = ("spinner", "tile")
PICTURES = (
    *("frog", "flower", "log", "stork", "pond", "shore", "rock", "bench", *_OF_THE_POND, *_EMBLEMS),
    *(role for followers in _FOLLOWERS.values() for role in followers),
)
"""What a theme's folder can hold, by the file's name without its suffix."""
_WORDS = tuple(f"words.{language}.yaml" for language in LANGUAGES)
_SPARE_ICONS = {
    "piece": ("pawn", "chess-rook", "chess-knight", "chess-bishop", "chess-queen", "chess-king"),
    "token": ("star", "coin", "gem", "bell"),
    "clock": ("clock",),
    "block": ("rock",),
}
"""For the roles of a game of one's own whose names match no icon."""


def theme_of(layout: Layout) -> Theme:
    """Quick: it reads the files, and draws nothing."""
    options, pictures, words, font = layout.theme, dict[str, File](), list[File](), None
    for folder, _ in options.layers():
        files = files_in(folder)
        _lay_over(pictures, {stem: file for stem, file in files.items() if stem in PICTURES})
        words += [file for file in files.values() if file.name in _WORDS]
        font = files.get("font", font)

    plain = _bundled_files(bundled("templates") / "themes" / "plain")
    roles = layout.named_roles()
    if roles:
        _add_own_game(layout, pictures, plain)
    chosen = {name: _art(art) for name, role in options.roles.items() if (art := role.art or role.icon)}
    if options.pond.noun and "flower" in chosen:  # another world, in which the base's scenery would be out of place
        chosen.setdefault("pond", chosen["flower"])
    _lay_over(pictures, chosen)
    if "pond" in chosen and "log" in chosen:
        pictures["scenery-low"] = chosen["log"]
    pictures |= {f"space:{space.name}": _art(space.art) for space in layout.spaces if space.art}

    own = [_art(player.art) if player.art else None for player in layout.players]
    figures = [file or pictures[f"frog-{seat}"] for seat, file in enumerate(own, 1)]
    emblems = []
    for seat, figure in enumerate(figures):
        # A figure that was not drawn as one of a set is its own emblem, unless another seat has it too.
        is_own_emblem = (own[seat] or figure == pictures["frog"]) and figures.count(figure) == 1
        emblems.append(figure if is_own_emblem else pictures[_EMBLEMS[seat]])
    nouns = {name: Noun(role.noun, role.plural) for name, role in options.roles.items() if role.noun}
    return Theme(
        name=Path(options.base).name,
        pictures=pictures,
        figures=tuple(figures),
        emblems=tuple(emblems),
        nouns=nouns | {name: Noun(role.noun) for name, role in roles.items()},
        words=tuple(words),
        font=read(Path(options.font)) if options.font else font,
        figure_role=next(iter(roles), "frog"),
        plain=plain,
        sole_roles=frozenset(name for name, role in roles.items() if len(role.seats) == 1),
    )


def _add_own_game(layout: Layout, pictures: dict[str, File], plain: Mapping[str, File]) -> None:
    """A picture for each of its roles. They also take the place of whatever would have shown the pond."""
    roles, drawn = layout.named_roles(), dict[str, File]()
    for name, role in roles.items():
        if file := _art(role.art) if role.art else icon_for(role.noun):
            drawn[name] = file
    for name in roles:
        if name not in drawn:
            spares = map(icon, _SPARE_ICONS[name.partition(":")[0]])
            drawn[name] = next((file for file in spares if file not in drawn.values()), plain["token"])
    first = drawn[next(iter(roles))]
    for seat, player in enumerate(layout.players):
        held = next((name for name, role in roles.items() if seat in role.seats), "")
        if player.art and held and roles[held].seats == (seat,):
            drawn[held] = _art(player.art)
    tokens = [drawn[name] for name in roles if name.startswith("token:")]
    # Where a space leads is written on it, so a ladder or a snake can take the place of the sign.
    leading = {f"space:{space.name}": icon_for(space.name) for space in layout.spaces if space.leads}
    spaces = {role: file for role, file in leading.items() if file}
    things = [*([drawn["clock"]] if "clock" in drawn else []), *tokens, *spaces.values()]
    things += [icon("castle"), plain["token"]]

    layer = {"frog": first, "flower": tokens[0] if len(tokens) == 1 else plain["token"]}
    if pictures["reed"].source == STOCK_THEME:
        layer |= {"pond": things[0], "pad": things[1]}
    layer |= {role: plain[role] for role in _EMBLEMS if pictures[role].source == STOCK_THEME}
    _lay_over(pictures, layer)
    pictures |= drawn | spaces


def _lay_over(pictures: dict[str, File], layer: dict[str, File]) -> None:
    """A new frog or pond takes with it the pictures that showed the old one, unless the layer has those too."""
    changed = {role: file for role, file in layer.items() if file != pictures.get(role)}
    for leader, followers in _FOLLOWERS.items():
        if leader in changed:
            changed |= {role: changed[leader] for role in followers if role not in layer}
    for role in _OF_THE_POND:
        if "pond" in changed and role not in layer:
            pictures.pop(role, None)
    pictures |= changed


def review_art(layout: Layout, review: Review) -> None:
    """Refuse each unknown icon, and each picture of the maker's that is blank, damaged or too large."""
    for path, art in _named_art(layout):
        try:
            files = files_in(Path(art)).values() if path == ("theme", "base") else [_art(art)]
            if not files:
                raise BadValueError("the folder holds no theme", "`boardgen themes pond -o DIR` writes one to edit.")
            if fault := next(filter(None, (_fault_in(file, file.name) for file in files)), None):
                review.refuse(path, *fault)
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
    yield from ((role.key, role.art) for role in layout.named_roles().values() if role.art)
    yield from ((("players", seat, "art"), player.art) for seat, player in enumerate(layout.players) if player.art)
    yield from ((("spaces", index, "art"), space.art) for index, space in enumerate(layout.spaces) if space.art)


@functools.lru_cache(maxsize=64)
def _fault_in(file: File, name: str) -> tuple[str, str] | None:
    """Its cause and fix. They are kept, or the studio would trace a refused photo again after each edit."""
    if file.suffix in FONT_SUFFIXES:
        from boardgen.theme.art.fonts import read_font

        read_font(file)
    elif not file.source and file.suffix != ".yaml":
        from boardgen.theme.art.sizing import traced

        try:
            traced(file)
        except BadValueError as error:
            return f"{name}: {error.cause}", error.fix
    return None


def _art(art: str) -> File:
    return read(art.path) if isinstance(art, NamedFile) else icon(art)


def files_in(folder: Path) -> Mapping[str, File]:
    """What a theme is made of, by role: its pictures, `font`, `theme`, and words such as `words.en`."""
    if folder in bundled_themes().values():
        return _bundled_files(folder)
    files = {}
    # Of frog.svg and frog.jpg, the SVG is likely to be what `themes -o` wrote, and the other the maker's own.
    for name, path in sorted(files_of_theme(folder).items(), key=lambda item: not item[0].endswith(".svg")):
        stem, suffix = PurePath(name).stem, PurePath(name).suffix
        if name in (THEME_FILE, *_WORDS):
            files[stem] = File(name, read(path).data)
        elif stem in PICTURES and (suffix in PICTURE_SUFFIXES or (suffix in MESH_SUFFIXES and stem.startswith("frog"))):
            files[stem] = _as_bundled(read(path))
        elif suffix in FONT_SUFFIXES and not name.startswith(".") and "font" not in files:
            files["font"] = read(path)
    return files


@functools.cache
def _bundled_files(folder: Path) -> dict[str, File]:
    return {path.stem: File(path.name, path.read_bytes(), folder.name) for path in sorted(folder.iterdir())}


def _as_bundled(file: File) -> File:
    """A picture that was copied out and left alone is still the bundled one, even if that has been redrawn since."""
    originals = (original for folder in bundled_themes().values() for original in _bundled_files(folder).values())
    same = [original for original in originals if file.digest.startswith((original.digest, original.identity))]
    return same[0] if same else file


def read(path: Path) -> File:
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
