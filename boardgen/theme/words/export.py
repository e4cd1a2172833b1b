"""Phrases written out as a file for a maker to edit."""

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING

from boardgen.config.model import LANGUAGES
from boardgen.core.errors import InputError
from boardgen.theme.words.catalogue import OTHER, Catalogue, Forms, bundled_catalogue, topics

if TYPE_CHECKING:
    from boardgen.core.theme import Theme

_HEAD = """\
# The words of boardgen's sheets. Translate what follows each colon, and leave the keys as they are.
#   {gaps} are filled in from the config. **Two stars** make bold.
#   Forms such as one: and other: are picked by a number. Give those that your language has.
#   A key with @lego, @bag, @table, @spinner or the like replaces the plain key in a kit that has such pieces.
#   "" leaves a line out. A key that you delete falls back to English.
"""


def whole_language(code: str, theme: "Theme | None" = None) -> str:
    if code not in LANGUAGES:
        raise InputError(f"{code[:40]!r} is not a bundled language.\n    Start from one of {', '.join(LANGUAGES)}.")
    catalogue = bundled_catalogue(code, theme)
    parts = [f"{_HEAD}language: {str(catalogue.locale).replace('_', '-')}\n"]
    for topic, keys in topics(code).items():
        parts.append(f"# {topic.capitalize()}\n" + _entries((key, _filled(catalogue, key)) for key in keys))
    return "\n".join(parts)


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
