"""Reading a language file. It is data: nothing in it is ever run."""

import difflib
import functools
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import babel
from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError
from ruamel.yaml.scanner import ScannerError

from boardgen.config.model import LANGUAGES
from boardgen.core.errors import ConfigError, Fault, InputError
from boardgen.runtime.resources import bundled
from boardgen.theme.art.fonts import drawable

GAP = re.compile(r"(?<!\{)\{([A-Za-z_]+)\}(?!\})")
BOLD = "**"
OTHER = "other"

MAX_BYTES = 256 * 1024
MAX_PHRASE = 600
MAX_USES_OF_A_GAP = 2
_FORMS = ("zero", "one", "two", "few", "many", OTHER)
_COUNTS = range(200)  # every plural rule repeats within this range, as far as a sheet counts
_QUOTE_IT = 'Write each phrase as key: "words in double quotes".'


@dataclass(frozen=True)
class Catalogue:
    source: str
    locale: babel.Locale
    phrases: Mapping[str, Mapping[str, str]]
    """Each key's words by plural form. A phrase with no forms has only `other`."""


@dataclass(frozen=True)
class _Entry:
    key: str
    line: int
    forms: dict[str, str]


def _language_file(code: str) -> Path:
    return bundled("templates") / "languages" / f"{code}.yaml"


def bundled_text(code: str) -> str:
    """A bundled language's file, for a maker to start from."""
    if code not in LANGUAGES:
        raise InputError(f"{code[:40]!r} is not a bundled language.\n    Start from one of {', '.join(LANGUAGES)}.")
    return _read(_language_file(code))


def load_catalogue(language: str) -> Catalogue:
    """A bundled language by its code, or a maker's by its path. A maker's file is read afresh each time."""
    if language in LANGUAGES:
        return _bundled(language)
    return _catalogue(language, _read(Path(language)), _bundled("en"))


@functools.cache
def _bundled(code: str) -> Catalogue:
    path = _language_file(code)
    return _catalogue(str(path), _read(path), None if code == "en" else _bundled("en"))


def _read(path: Path) -> str:
    try:
        if not path.is_file():
            raise InputError(f"{path}: no such translation file. Give a file, or one of {', '.join(LANGUAGES)}.")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: the translation cannot be read: {error.strerror}.") from error
    if len(data) > MAX_BYTES:
        raise InputError(f"{path}: a translation is limited to {MAX_BYTES // 1024} KiB.")
    try:
        return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError as error:
        # A config can fall back on Windows-1252. A translation could be in any code page, so a guess would garble it.
        fault = Fault("this is not UTF-8 text", "Save the file as UTF-8.", data.count(b"\n", 0, error.start) + 1)
        raise ConfigError(str(path), [fault]) from error


def _catalogue(source: str, text: str, english: Catalogue | None) -> Catalogue:
    entries: dict[str, _Entry] = {}
    faults = []
    for entry in _parse(source, text):
        if earlier := entries.get(entry.key):
            faults.append(Fault(f"given twice, first on line {earlier.line}", "Keep one.", entry.line, entry.key))
        entries[entry.key] = entry
    locale = _locale(entries.pop("language", None), faults)
    if english:
        needed = {locale.plural_form(count) for count in _COUNTS} if locale else set()
        faults += [fault for entry in entries.values() for fault in _faults(entry, english, needed)]
    if faults or not locale:
        raise ConfigError(source, sorted(faults, key=lambda fault: fault.line or 0))
    return Catalogue(source, locale, {key: entry.forms for key, entry in entries.items()})


def _parse(source: str, text: str) -> list[_Entry]:
    try:
        return list(_entries(source, YAML(typ="base", pure=True).parse(text)))
    except YAMLError as error:
        # An unclosed quote is noticed far below the line that opened it.
        opened = error.context_mark if isinstance(error, ScannerError) else None
        mark = opened or getattr(error, "problem_mark", None)
        line = mark.line + 1 if mark else text.count("\n", 0, getattr(error, "position", 0)) + 1
        cause = getattr(error, "problem", None) or getattr(error, "reason", "unknown fault")
        raise ConfigError(source, [Fault(f"not valid YAML: {cause}", _QUOTE_IT, line)]) from error


def _entries(source: str, stream: Iterator[events.Event]) -> Iterator[_Entry]:
    """From the parser's events, so that every value is text as typed, and no alias or tag is ever expanded."""
    framing = (events.StreamStartEvent, events.StreamEndEvent, events.DocumentStartEvent, events.DocumentEndEvent)
    content = (event for event in stream if not isinstance(event, framing))

    def refuse(event: events.Event, cause: str, key: str = "") -> ConfigError:
        return ConfigError(source, [Fault(cause, _QUOTE_IT, event.start_mark.line + 1, key)])

    def words(event: events.Event, key: str = "") -> str:
        if not isinstance(event, events.ScalarEvent):
            raise refuse(event, "expected words here", key)
        return event.value

    def pairs() -> Iterator[tuple[events.Event, events.Event]]:
        while not isinstance(key := next(content), events.MappingEndEvent):
            yield key, next(content)

    for document in content:
        if not isinstance(document, events.MappingStartEvent):
            raise refuse(document, "expected keys and their phrases")
        for key_event, value in pairs():
            key, forms = words(key_event), {}
            if isinstance(value, events.MappingStartEvent):
                for form, phrase in pairs():
                    if words(form, key) in forms:
                        raise refuse(form, f"{words(form)} is given twice", key)
                    forms[words(form)] = words(phrase, key)
                if not forms:
                    raise refuse(value, "expected words here", key)
            else:
                forms[OTHER] = words(value, key)
            yield _Entry(key, key_event.start_mark.line + 1, forms)


def _locale(entry: _Entry | None, faults: list[Fault]) -> babel.Locale | None:
    fix = "Write a code, such as language: nl. It picks the rules for plurals and lists."
    if entry is None:
        faults.append(Fault("the file does not say which language it is in", fix, 1, "language"))
        return None
    code = entry.forms.get(OTHER, "")
    try:
        locale = babel.Locale.parse(code.replace("-", "_"))
    except (ValueError, TypeError, babel.UnknownLocaleError):
        faults.append(Fault(f"{code[:40]!r} is not a known language", fix, entry.line, "language"))
        return None
    if locale.text_direction == "rtl":
        cause = "the sheets are laid out from left to right, and this language is not"
        faults.append(Fault(cause, "Use another. Titles, names and house rules may be in it.", entry.line, "language"))
    return locale


def gaps_of(forms: Mapping[str, str]) -> set[str]:
    return {name for words in forms.values() for name in GAP.findall(words)}


def _faults(entry: _Entry, english: Catalogue, needed: set[str]) -> Iterator[Fault]:
    def fault(cause: str, fix: str) -> Fault:
        return Fault(cause, fix, entry.line, entry.key[:60])

    if entry.key not in english.phrases:
        near = difflib.get_close_matches(entry.key[:60], english.phrases, n=1)
        yield fault("unknown phrase", f"Did you mean {near[0]}?" if near else "Remove it.")
        return
    if entry.key == "warning" and not all(map(drawable, entry.forms.values())):
        yield fault("the small-parts warning cannot be left out", "Translate it, in a script that the font has.")
    original = english.phrases[entry.key]
    counted = len(original) > 1
    gaps = gaps_of(original)
    if set(entry.forms) != {OTHER}:
        if not counted:
            yield fault("this phrase has no plural forms", _QUOTE_IT)
        elif unknown := [form for form in entry.forms if form not in _FORMS]:
            yield fault(f"{unknown[0][:40]!r} is not a plural form", f"The forms are {', '.join(_FORMS)}.")
        elif absent := [form for form in _FORMS if form in needed and form not in entry.forms]:
            yield fault(f"this language also needs the form {' and '.join(absent)}", "Add it, indented under the key.")
    allowed = ", ".join(f"{{{name}}}" for name in sorted(gaps | ({"count"} if counted else set())))
    for name in sorted(gaps_of(entry.forms) - gaps - ({"count"} if counted else set())):
        yield fault(f"{{{name}}} is not a gap of this phrase", f"It has {allowed or 'no gaps'}.")
    for name in sorted(gaps - gaps_of(entry.forms)) if any(entry.forms.values()) else ():
        yield fault(f"{{{name}}} is missing, so the sheet would leave out a fact", "Put it back, untranslated.")
    for words in entry.forms.values():
        if len(words) > MAX_PHRASE:
            yield fault(f"longer than the limit of {MAX_PHRASE} characters", "Put long text in house_rules.")
        elif words.count(BOLD) % 2:
            yield fault(f"a {BOLD} has no partner", f"Put {BOLD} on both sides of bold words.")
        elif max(Counter(GAP.findall(words)).values(), default=0) > MAX_USES_OF_A_GAP:
            yield fault(f"a gap is used more than the limit of {MAX_USES_OF_A_GAP} times", "Use it less often.")
