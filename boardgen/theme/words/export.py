"""Phrases written out for a maker to edit: a whole language, or those that their own nouns touch."""

import json
import re
from collections.abc import Iterable

from boardgen.config.model import LANGUAGES, Layout
from boardgen.core.errors import InputError
from boardgen.core.theme import Theme
from boardgen.theme.resolving import theme_of
from boardgen.theme.words.catalogue import GAP, OTHER, Catalogue, Forms, bundled_catalogue, topics
from boardgen.theme.words.grammar import Word
from boardgen.theme.words.nouns import nouns_of, roles_in
from boardgen.theme.words.phrases import Translator, some_keys

LANGUAGE_CODE = re.compile("[A-Za-z]{2,3}([-_][A-Za-z]{2})?")
_HEAD = """\
# The words of boardgen's sheets. Translate what follows each colon, and leave the keys as they are.
#   {gaps} are filled in from the config. **Two stars** make bold.
#   Forms such as one: and other: are picked by a number. Give those that your language has.
#   A key with @lego, @bag, @table, @spinner or the like replaces the plain key in a kit that has such pieces.
#   "" leaves a line out. A key that you delete falls back to English.
"""
_TOUCHED_HEAD = """\
# These phrases still have the base theme's nouns. Put yours in, mend the words round them, and name this file as the
# `language` of your config. Leave the keys and the {gaps} as they are.
"""


def whole_language(code: str, theme: Theme | None = None) -> str:
    if code not in LANGUAGES:
        raise InputError(f"{code[:40]!r} is not a bundled language.\n    Start from one of {', '.join(LANGUAGES)}.")
    catalogue = bundled_catalogue(code, theme)
    parts = [f"{_HEAD}language: {str(catalogue.locale).replace('_', '-')}\n"]
    for topic, keys in topics(code).items():
        parts.append(f"# {topic.capitalize()}\n" + _entries((key, _filled(catalogue, key)) for key in keys))
    return "\n".join(parts)


def for_config(layout: Layout) -> str:
    """What its translation says already, and the phrases that still have another theme's nouns; or else everything."""
    theme = theme_of(layout)
    words = Translator(layout.language, theme=theme)
    stale, renamed = _stale(layout, theme)
    own = words.catalogue.phrases if words.catalogue.nouns is None else {}
    if not stale and not own:
        return whole_language(layout.language, theme)
    head = _TOUCHED_HEAD + "".join(f"#   {old} → {new}\n" for old, new in renamed.items()) if stale else ""
    head += f"language: {words.code}\n"
    if (base := words.catalogue.base or words.catalogue.locale.language) in LANGUAGES:
        head += f"base: {base}  # where every other phrase comes from\n"
    touched = _entries((key, own.get(key) or _filled(words.nearest, key)) for key in stale)
    others = _entries((key, forms) for key, forms in own.items() if key not in stale)
    return "\n".join(filter(None, [head, touched, others and f"# Reworded already\n{others}"]))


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
        for role in sorted(roles_in(" ".join(forms.values()))):
            word = nouns.words[role]
            wanted = nouns.unworded.get(role, word.name)
            if source.nouns:
                left = [word.name] * (role in source.nouns.unworded)
            else:
                text = " ".join(source.phrases[key].values())
                left = [old.name for old in (word, pond[role]) if _still_says(GAP.sub("", text), old, wanted)]
            if left:
                stale[key], renamed[left[0]] = None, wanted
    return list(stale), renamed


def _still_says(text: str, old: Word, wanted: str) -> bool:
    """Not where the new noun contains the old one, as `tree frog` does: then we cannot tell."""
    said = re.search(rf"(?i)\b(?:{re.escape(old.name)}|{re.escape(old.plural)})(?:e?[ns])?\b", text)
    return bool(said) and old.name.casefold() not in wanted.casefold()


def _filled(catalogue: Catalogue, key: str) -> Forms:
    nouns = catalogue.nouns
    return {form: nouns.fill(words) if nouns else words for form, words in catalogue.phrases[key].items()}


def _entries(phrases: Iterable[tuple[str, Forms]]) -> str:
    lines = []
    for key, forms in phrases:
        quoted = {form: json.dumps(words, ensure_ascii=False) for form, words in forms.items()}
        if set(forms) == {OTHER}:
            lines.append(f"{key}: {quoted[OTHER]}\n")
        else:
            lines += [f"{key}:\n", *(f"  {form}: {words}\n" for form, words in quoted.items())]
    return "".join(lines)
