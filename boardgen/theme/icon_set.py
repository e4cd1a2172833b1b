"""The icons that a config can name: those drawn for boardgen, and the solid style of Font Awesome Free."""

import functools
from collections import defaultdict
from pathlib import Path
from typing import Any

from boardgen.config.values import nearest, shown, spelling
from boardgen.core.errors import BadValueError
from boardgen.core.theme import DRAWN_ICONS, ICON_SET, File
from boardgen.runtime.resources import bundled

_MOST_TERMS = 5
_IN_A_GAME = {"mouse": "little-mouse"}  # Font Awesome's is a computer's, which `art: mouse` still means


@functools.cache
def _drawn() -> dict[str, Path]:
    paths = {path.stem: path for path in sorted((bundled("templates") / "icons").glob("*.svg"))}
    return paths | {name: bundled("templates") / "themes" / path for name, (path,) in _table("borrowed").items()}


@functools.cache
def _awesome() -> dict[str, Any]:
    import faicons

    return {name: entry for name, entry in sorted(faicons.metadata().items()) if "solid" in entry["svg"]}


@functools.cache
def _table(name: str) -> dict[str, list[str]]:
    """A file of lines such as `cat: kitten kitty`."""
    lines = (bundled("templates") / "icons" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.partition(":") for line in lines if line and not line.startswith("#"))
    return {key: words.split() for key, _, words in rows}


@functools.cache
def _terms() -> dict[str, list[str]]:
    """Each icon's other names, and then the topics that it is under."""
    terms = defaultdict(list, {name: list(others) for name, others in _table("names").items()})
    for topic, names in _table("topics").items():
        for name in names:
            terms[name] += topic.split()
    for name, entry in _awesome().items():
        terms[name] += entry.get("aliases", {}).get("names", [])
    return terms


def icon_names() -> list[str]:
    return list(_drawn() | _awesome())


def terms_of(name: str) -> list[str]:
    """The first few words that describe an icon."""
    return [term for term in dict.fromkeys(_terms()[name]) if term != name][:_MOST_TERMS]


def find_icons(word: str) -> list[str]:
    """The one that the word names, those that have it in their name, and then those that it describes."""
    wanted = _slug(word)
    forms = (wanted, wanted.removesuffix("s"))
    exact = filter(None, map(_name_of, forms))
    named = [name for name in icon_names() if f"-{wanted}" in f"-{name}"]
    described = [
        name for name in icon_names() if any(f"-{form}-" in f"-{term}-" for term in _terms()[name] for form in forms)
    ]
    return list(dict.fromkeys([*exact, *sorted(named, key=len), *described]))


def icon_for(noun: str) -> File | None:
    """The icon of a maker's own word, such as `eggs` or `red dragon`, if there is one."""
    whole = _slug(noun)
    for word in (whole, *reversed(whole.split("-"))):
        for form in (word, word.removesuffix("s"), word.removesuffix("es")):
            if (len(form) > 2 or form == whole) and _name_of(form):
                return icon(_IN_A_GAME.get(form, form))
    return None


@functools.lru_cache(maxsize=256)
def icon(word: str) -> File:
    """Raises BadValueError if there is none of that name."""
    name = _name_of(_slug(word))
    if name is None:
        near = dict.fromkeys(filter(None, [*find_icons(word)[:2], nearest(word, icon_names())]))
        guess = f"Did you mean {' or '.join(near)}? " if near else ""
        fix = f"{guess}`boardgen themes --icons WORD` finds icons, and `art` also takes a picture's file."
        raise BadValueError(f"there is no icon {shown(word)}", fix)
    if name in _drawn():
        return File(f"{name}.svg", _drawn()[name].read_bytes(), DRAWN_ICONS)
    text = _awesome()[name]["svg"]["solid"]["raw"]
    for identity in _table("identities").get(name, ()):
        text = text.replace("<svg ", f'<svg data-stands-for="{identity}" ', 1)
    return File(f"{name}.svg", text.encode(), ICON_SET)


def _slug(word: str) -> str:
    return spelling(word).replace("_", "-")


@functools.lru_cache(maxsize=1024)
def _name_of(word: str) -> str | None:
    if word in _drawn():
        return word
    ours = next((name for name, others in _table("names").items() if word in map(_slug, others)), None)
    if ours or word in _awesome():
        return ours or word
    return next((name for name, entry in _awesome().items() if word in entry.get("aliases", {}).get("names", ())), None)
