"""The icons that a config can name: the solid style of Font Awesome Free."""

import functools
import importlib.util
import json
from pathlib import Path

from boardgen.config.values import nearest, shown, spelling
from boardgen.core.errors import BadValueError, MachineError
from boardgen.core.theme import ICON_SET, File

_MOST_SUGGESTED = 3
_MOST_TERMS = 5


@functools.cache
def _folder() -> Path:
    spec = importlib.util.find_spec("fontawesomefree")
    if spec is None or spec.origin is None:
        raise MachineError("The icons are missing. Install them: pip install fontawesomefree")
    return Path(spec.origin).parent / "static" / "fontawesomefree"


@functools.cache
def _paths() -> dict[str, Path]:
    return {path.stem: path for path in sorted((_folder() / "svgs" / "solid").glob("*.svg"))}


@functools.cache
def _index() -> dict[str, tuple[list[str], list[str]]]:
    """Each icon's other names, and the words that it can be found by."""
    entries = json.loads((_folder() / "metadata" / "icons.json").read_bytes())
    return {
        name: (entry.get("aliases", {}).get("names", []), [str(term).lower() for term in entry["search"]["terms"]])
        for name, entry in entries.items()
        if name in _paths()
    }


def icon_names() -> list[str]:
    return list(_paths())


def terms_of(name: str) -> list[str]:
    """The first few words that describe an icon."""
    return [term for term in _index()[name][1] if term != name][:_MOST_TERMS]


def find_icons(word: str) -> list[str]:
    """Those that have the word in their name, and then those that it describes."""
    wanted = spelling(word).replace("_", "-")
    forms = (wanted, wanted.removesuffix("s"))
    named = [name for name in _paths() if f"-{wanted}" in f"-{name}" or name in forms]
    described = [
        name
        for name, (aliases, terms) in _index().items()
        if any(f"-{form}-" in f"-{term.replace(' ', '-')}-" for term in aliases + terms for form in forms)
    ]
    return list(dict.fromkeys([*sorted(named, key=len), *described]))


@functools.lru_cache(maxsize=256)
def icon(word: str) -> File:
    """Raises BadValueError if there is none of that name."""
    name = spelling(word).replace("_", "-")
    if name not in _paths():
        name = next((each for each, (aliases, _) in _index().items() if name in aliases), name)
    if name not in _paths():
        near = list(dict.fromkeys(filter(None, [*find_icons(word)[:2], nearest(word, _paths())])))[:_MOST_SUGGESTED]
        guess = f"Did you mean {' or '.join(near)}? " if near else ""
        fix = f"{guess}`boardgen themes --icons WORD` finds icons, and `art` also takes a picture's file."
        raise BadValueError(f"there is no icon {shown(word)}", fix)
    return File(f"{name}.svg", _paths()[name].read_bytes(), ICON_SET)
