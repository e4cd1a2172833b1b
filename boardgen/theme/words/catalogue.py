"""Reading and checking phrases: a bundled language's, a theme's and a maker's. They are data, and are never run."""

import difflib
import functools
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import babel

from boardgen.config.document import Document, Source, faults_of
from boardgen.config.model import LANGUAGES
from boardgen.config.reading import read_document, read_file, read_text
from boardgen.config.section import KeyPath
from boardgen.core.errors import ConfigError, Fault, InputError
from boardgen.core.theme import Theme
from boardgen.runtime.resources import bundled
from boardgen.theme.art.fonts import drawable
from boardgen.theme.words.nouns import BRACKETS, Nouns, locale_of, nouns_of, role_of, words_files

GAP = re.compile(r"(?<!\{)\{([A-Za-z_]+)\}(?!\})")
BOLD = "**"
OTHER = "other"
SHEETS = "sheets"
"""The topic that every translation is expected to have."""
EXTRAS = "extras"
"""The topic of what a sheet can do without. It is left out, rather than printed in other words than a maker's."""

MAX_PHRASE = 600
MAX_USES_OF_A_GAP = 2
_FORMS = ("zero", "one", "two", "few", "many", OTHER)
_COUNTS = range(200)  # every plural rule repeats within this range, as far as a sheet counts
_QUOTE_IT = 'Write each phrase as key: "words in double quotes".'
_NAME_A_ROLE = "Write the role's own word in it, such as [a frog] or [flowers]."
_NOT_TOPICS = ("nouns", "colours")

Forms = Mapping[str, str]
"""A phrase's words by plural form. A phrase with no forms has only `other`."""


@dataclass(frozen=True)
class Catalogue:
    locale: babel.Locale
    phrases: Mapping[str, Forms]
    nouns: Nouns | None = None
    """What fills its [brackets]. A maker's translation has none, and is printed as typed."""
    base: str | None = None
    """The bundled language that a maker's translation says it rewords."""


@functools.cache
def topics(code: str) -> dict[str, dict[str, Forms]]:
    """The phrases of each file in a bundled language's folder, the sheets' first."""
    found: dict[str, dict[str, Forms]] = {SHEETS: {}}
    for path in sorted((bundled("templates") / "languages" / code).glob("*.yaml")):
        if path.stem not in _NOT_TOPICS:
            found[path.stem] = {key: _forms(value) for key, value in read_file(path).data.items()}
    return found


def topic_of(key: str) -> str:
    return next((topic for topic, phrases in topics("en").items() if key in phrases), "")


@functools.lru_cache(maxsize=32)
def bundled_catalogue(code: str, theme: Theme | None = None) -> Catalogue:
    """With the theme's nouns, and any phrases that it has of its own."""
    phrases = {key: forms for topic in topics(code).values() for key, forms in topic.items()}
    catalogue = Catalogue(babel.Locale.parse(locale_of(code), sep="-"), phrases, nouns_of(theme, code))
    for label, document in words_files(theme, code):
        own = document.data.get("phrases", {})
        if faults := [*_all_faults(own, document, ("phrases",), catalogue.locale, brackets=True)]:
            raise ConfigError(label, faults)
        catalogue = replace(catalogue, phrases={**catalogue.phrases, **{key: _forms(own[key]) for key in own}})
    return catalogue


def load_catalogue(language: str, theme: Theme | None = None) -> Catalogue:
    """A bundled language by its code, or a maker's by its path. A maker's file is read afresh each time."""
    if language in LANGUAGES:
        return bundled_catalogue(language, theme)
    path = Path(language)
    if not path.is_file():
        raise InputError(f"{path}: no such translation file. Give a file, or one of {', '.join(LANGUAGES)}.")
    with faults_of(language):
        document = read_document(Source(read_text(path, prose=True)))
    if not isinstance(document.data, dict):
        raise ConfigError(language, [Fault("expected keys and their phrases", _QUOTE_IT, 1)])
    phrases = dict(document.data)
    faults = list(document.faults)
    locale = _locale(phrases.pop("language", None), document.line_of(("language",)), faults)
    if (base := phrases.pop("base", None)) not in (None, *LANGUAGES):
        fix = f"Use {', '.join(LANGUAGES)}."
        faults.append(Fault("this is not a bundled language", fix, document.line_of(("base",)), "base"))
    faults += _all_faults(phrases, document, (), locale, brackets=False)
    if faults or not locale:
        raise ConfigError(language, sorted(faults, key=lambda fault: fault.line or 0))
    return Catalogue(locale, {key: _forms(value) for key, value in phrases.items()}, base=base)


def gaps_of(forms: Forms) -> set[str]:
    return {name for words in forms.values() for name in GAP.findall(words)}


def _forms(value: Any) -> Forms:
    return value if isinstance(value, dict) else {OTHER: value}


def _locale(code: object, line: int | None, faults: list[Fault]) -> babel.Locale | None:
    fix = "Write a code, such as language: nl. It picks the rules for plurals and lists."
    if code is None:
        faults.append(Fault("the file does not say which language it is in", fix, 1, "language"))
        return None
    try:
        locale = babel.Locale.parse(str(code).replace("-", "_"))
    except (ValueError, TypeError, babel.UnknownLocaleError):
        faults.append(Fault(f"{str(code)[:40]!r} is not a known language", fix, line, "language"))
        return None
    if locale.text_direction == "rtl":
        cause = "the sheets are laid out from left to right, and this language is not"
        faults.append(Fault(cause, "Use another. Titles, names and house rules may be in it.", line, "language"))
    return locale


def _all_faults(
    phrases: Mapping[str, Any], document: Document, under: KeyPath, locale: babel.Locale | None, *, brackets: bool
) -> Iterator[Fault]:
    needed = {locale.plural_form(count) for count in _COUNTS} if locale and phrases else set()
    for key, value in phrases.items():
        forms = _forms(value)
        if not forms or not all(isinstance(words, str) for words in forms.values()):
            found = [("expected words here", _QUOTE_IT)]
        else:
            references = dict.fromkeys(BRACKETS.findall("\n".join(forms.values())) if brackets else ())
            found = list(_faults(key, forms, needed))
            found += [(f"[{named[:40]}] names no role", _NAME_A_ROLE) for named in references if not role_of(named)]
        yield from (Fault(cause, fix, document.line_of((*under, key)), key[:60]) for cause, fix in found)


def _faults(key: str, forms: Forms, needed: set[str]) -> Iterator[tuple[str, str]]:
    """Each cause, with its fix."""
    if not (english := topics("en").get(topic_of(key))):
        near = difflib.get_close_matches(key[:60], [key for topic in topics("en").values() for key in topic], n=1)
        yield "unknown phrase", f"Did you mean {near[0]}?" if near else "Remove it."
        return
    if key == "warning" and not all(map(drawable, forms.values())):
        yield "the small-parts warning cannot be left out", "Translate it, in a script that the font has."
    counted = len(english[key]) > 1
    gaps = gaps_of(english[key])
    if set(forms) != {OTHER}:
        if not counted:
            yield "this phrase has no plural forms", _QUOTE_IT
        elif unknown := [form for form in forms if form not in _FORMS]:
            yield f"{unknown[0][:40]!r} is not a plural form", f"Use {', '.join(_FORMS)}. {_QUOTE_IT}"
        elif absent := [form for form in _FORMS if form in needed and form not in forms]:
            yield f"this language also needs the form {' and '.join(absent)}", "Add it, indented under the key."
    allowed = gaps | ({"count"} if counted else set())
    listed = ", ".join(f"{{{name}}}" for name in sorted(allowed))
    for name in sorted(gaps_of(forms) - allowed):
        yield f"{{{name}}} is not a gap of this phrase", f"It has {listed or 'no gaps'}."
    for name in sorted(gaps - gaps_of(forms)) if any(forms.values()) else ():
        yield f"{{{name}}} is missing, so the sheet would leave out a fact", "Put it back, untranslated."
    for words in forms.values():
        if len(words) > MAX_PHRASE:
            yield f"longer than the limit of {MAX_PHRASE} characters", "Put long text in house_rules."
        elif words.count(BOLD) % 2:
            yield f"a {BOLD} has no partner", f"Put {BOLD} on both sides of bold words."
        elif max(Counter(GAP.findall(words)).values(), default=0) > MAX_USES_OF_A_GAP:
            yield f"a gap is used more than the limit of {MAX_USES_OF_A_GAP} times", "Use it less often."
