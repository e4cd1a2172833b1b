"""Phrases written out for a maker to edit: a whole language, or those that their own nouns touch."""

import re

from boardgen.config.model import LANGUAGES, Layout
from boardgen.core.errors import InputError
from boardgen.core.theme import Theme
from boardgen.theme.resolving import theme_of
from boardgen.theme.words.catalogue import GAP, Catalogue, Forms, bundled_catalogue, topics
from boardgen.theme.words.nouns import BRACKETS, Word, locale_of, nouns_of, role_of
from boardgen.theme.words.phrases import Translator, some_keys
from boardgen.theme.words.texts import text

LANGUAGE_CODE = re.compile("[A-Za-z]{2,3}([-_][A-Za-z]{2})?")


def whole_language(code: str, theme: Theme | None = None) -> str:
    if code not in LANGUAGES:
        raise InputError(f"{code[:40]!r} is not a bundled language.\n    Start from one of {', '.join(LANGUAGES)}.")
    catalogue = bundled_catalogue(code, theme)
    filled = {topic: {key: _filled(catalogue, key) for key in keys} for topic, keys in topics(code).items()}
    return text("translation.j2", None, language=locale_of(code), topics=filled, renamed=None, base=None)


def for_config(layout: Layout) -> str:
    """What its translation says already, and the phrases that still have another theme's nouns; or else everything."""
    theme = theme_of(layout)
    words = Translator(layout.language, theme=theme)
    stale, renamed = _stale(layout, theme)
    own = words.catalogue.phrases if words.catalogue.nouns is None else {}
    if not stale and not own:
        return whole_language(layout.language, theme)
    touched = {key: own.get(key) or _filled(words.nearest, key) for key in stale}
    groups = {"to reword": touched, "reworded already": {key: own[key] for key in own if key not in stale}}
    base = words.meant if words.meant in LANGUAGES else None
    return text("translation.j2", None, language=words.code, topics=groups, renamed=renamed, base=base)


def unworded_warnings(layout: Layout, theme: Theme) -> list[str]:
    stale, renamed = _stale(layout, theme)
    if not stale:
        return []
    return [
        f"{len(stale)} of the sheets' phrases still have the base theme's words, as swapping a noun would break their "
        f"grammar ({', '.join(f'{old} for {new}' for old, new in renamed.items())}): {some_keys(stale)}. "
        "`boardgen translate CONFIG -o words.yaml` writes them out to reword."
    ]


def _stale(layout: Layout, theme: Theme) -> tuple[list[str], dict[str, str]]:
    """The keys of this game's phrases that name a role as another theme does, and each such noun's replacement."""
    words = Translator(layout.language, theme=theme)
    nouns = words.nearest.nouns
    assert nouns
    pond = nouns_of(None, nouns.language).words
    games = {key.removesuffix(".goal") for key in words.nearest.phrases if key.endswith(".goal")}
    other_games = games - set(layout.game.split("-"))
    stale: dict[str, None] = {}
    renamed = {}
    for key, forms in words.nearest.phrases.items():
        if other_games & set(re.split("[.@]", key)) or not (source := words.source_of(key)):
            continue
        roles = set(map(role_of, BRACKETS.findall(" ".join(forms.values()))))
        for role in sorted(filter(None, roles)):
            word = nouns.words[role]
            wanted = nouns.unworded.get(role, word.name)
            if source.nouns:
                left = [word.name] * (role in source.nouns.unworded)
            else:
                said = GAP.sub("", " ".join(source.phrases[key].values()))
                left = [old.name for old in (word, pond[role]) if _still_says(said, old, wanted)]
            if left:
                stale[key], renamed[left[0]] = None, wanted
    return list(stale), renamed


def _still_says(phrase: str, old: Word, wanted: str) -> bool:
    """Not where the new noun contains the old one, as `tree frog` does: then we cannot tell."""
    said = re.search(rf"(?i)\b(?:{re.escape(old.name)}|{re.escape(old.plural)})(?:e?[ns])?\b", phrase)
    return bool(said) and old.name.casefold() not in wanted.casefold()


def _filled(catalogue: Catalogue, key: str) -> Forms:
    nouns = catalogue.nouns
    return {form: nouns.fill(words) if nouns else words for form, words in catalogue.phrases[key].items()}
