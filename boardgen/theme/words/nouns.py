"""What a theme calls each role, and the [square brackets] that put its nouns into a sentence, by grammar.yaml."""

import functools
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from boardgen.config.document import Document, Source, faults_of
from boardgen.config.reading import decode, read_document, read_file
from boardgen.config.values import nearest
from boardgen.core.errors import BadValueError, ConfigError, Fault
from boardgen.core.theme import Theme
from boardgen.runtime.resources import bundled

_MAIN_ROLES = ("frog", "flower", "log", "stork", "pond", "shore", "rock", "bench")
ROLES = (*_MAIN_ROLES, "family", "leapfrog", "bed", "nest", "bank", "water", "pad", "reed")
MAX_NOUN = 40
BRACKETS = re.compile(r"\[([^\[\]{}*\n]+)\]")

_NOUN_KEYS = ("name", "plural", "gender", "vowel", "declined", "with")
_YES = ("yes", "true")
_GENDERS = ("m", "f", "n")

_HEAD = re.compile(r"(.*?)([^\s-]+)((?:[ -](?:of|in|on|with|from|at)[ -].*)?)")  # the piece of `piece of eight`


@dataclass(frozen=True)
class Word:
    """A noun, with all that a sentence needs to know of it."""

    name: str
    plural: str
    gender: str = "m"
    vowel: bool = False
    """Whether it takes *an*, *l’*, or *el* in the feminine."""
    declined: str = ""
    """A German weak noun outside the nominative: *den Hasen*."""


@functools.cache
def _grammars() -> dict[str, Any]:
    return read_file(bundled("templates") / "languages" / "grammar.yaml").data


def locale_of(language: str) -> str:
    return _grammars()[language]["locale"]


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _guessed(name: str, plural: str | None, language: str) -> Word:
    """As far as the spelling tells. A theme says so itself of *l’hélicoptère* and *el águila*."""
    pattern = _grammars()[language].get("vowel")
    vowel = bool(pattern and re.match(pattern, unicodedata.normalize("NFD", name)))
    return Word(name, plural or _english_plural(name), vowel=vowel)


def _english_plural(name: str) -> str:
    if not (parts := _HEAD.fullmatch(name)):
        return name
    before, head, after = parts.groups()
    for ending, plural in _grammars()["en"]["plurals"]:
        if re.search(f"(?i){ending}$", head):
            return before + re.sub(f"(?i){ending}$", plural, head) + after
    return f"{before}{head}s{after}"


def _agreeing(
    language: str, word: Word, before: Sequence[str], after: Sequence[str], *, plural: bool, silent: bool
) -> str:
    """A noun between words that are given in the masculine, or as `masculine|feminine|neuter`."""
    grammar = _grammars()[language]
    table = grammar.get("plural" if plural else "singular", {})

    def inflected(words: Sequence[str]) -> list[str]:
        choices = (given.split("|") if "|" in given else [given, *table.get(given, ())] for given in words)
        return [forms[min(_GENDERS.index(word.gender), len(forms) - 1)] for forms in choices]

    if silent:
        return " ".join(inflected([*before, *after]))
    noun = word.plural if plural else word.name
    if any(given.partition("|")[0] in grammar.get("declining", ()) for given in before):
        noun = noun + "n" * (noun[-1] not in "ns") if plural else word.declined or noun
    lead = " ".join(["", *inflected(before), ""]) if before else " "
    elisions = grammar.get("before-vowel", {}) if word.vowel else {}
    if ending := max((article for article in elisions if lead.endswith(f" {article} ")), key=len, default=""):
        lead = lead.removesuffix(f"{ending} ") + elisions[ending]
    return " ".join([lead.lstrip() + noun, *inflected(after)])


@functools.cache
def _role_words() -> dict[str, str]:
    """The role of `frog` and of `frogs`."""
    return {word: role for role in ROLES for word in (role, _english_plural(role))}


def role_of(reference: str) -> str | None:
    """The last that it names, as `[a frog pond]` is a pond."""
    roles = (_role_words().get(word.lstrip("~").lower()) for word in reversed(reference.split()))
    return next(filter(None, roles), None)


@dataclass(frozen=True, eq=False)
class Nouns:
    """A theme's nouns in one bundled language."""

    language: str
    words: Mapping[str, Word]
    unworded: Mapping[str, str]
    """The roles that were renamed, but not in this language, each with its new name."""

    def __getitem__(self, reference: str) -> str:
        """`frog`, `frogs`, `a frog`, `Frogs`, `A frog`; `FROG` in a title. `~frog` is only the words round it."""
        if reference.isupper():
            return " ".join(map(_capitalised, self[reference.lower()].split(" ")))
        upper = reference.lstrip("~")[:1].isupper()
        words = (reference[:1].lower() + reference[1:]).split()
        at = max(at for at, word in enumerate(words) if role_of(word))
        named, silent = words[at].lstrip("~").lower(), words[at].startswith("~")
        role, plural = _role_words()[named], named not in ROLES
        text = _agreeing(self.language, self.words[role], words[:at], words[at + 1 :], plural=plural, silent=silent)
        return _capitalised(text) if upper else text

    def fill(self, text: str) -> str:
        """Our own sentence with its brackets filled. Put a maker's words in afterwards."""
        return BRACKETS.sub(lambda found: self[found[1]] if role_of(found[1]) else found[0], text)

    def count(self, count: int, role: str) -> str:
        """`1 frog`, `3 frogs`, for English."""
        return f"{count} {self.words[role].name if count == 1 else self.words[role].plural}"


@functools.lru_cache(maxsize=32)
def nouns_of(theme: Theme | None = None, language: str = "en") -> Nouns:
    """The pond's, if there is no theme."""
    plain = bundled("templates") / "languages" / language / "nouns.yaml"
    fallback = {role: word for role, word, _ in _nouns_in(str(plain), read_file(plain), language)}
    words = dict(fallback)
    companions: dict[str, str] = {}

    def rename(named: Mapping[str, tuple[Word, str]]) -> None:
        changed = {role for role, (word, _) in named.items() if role in words and word.name != words[role].name}
        orphans = [role for role, leader in companions.items() if leader in changed and role not in changed]
        words.update({role: word for role, (word, _) in named.items()} | {role: fallback[role] for role in orphans})
        companions.update({role: leader for role, (_, leader) in named.items() if role in fallback})

    for label, document in words_files(theme, language):
        rename({role: (word, leader) for role, word, leader in _nouns_in(label, document, language)})
    if theme is None:
        return Nouns(language, words, {})
    if language == "en":
        typed = {role: _guessed(noun.name, noun.plural, "en") for role, noun in theme.nouns.items() if role in words}
        rename({role: (word, "") for role, word in typed.items()})
        return Nouns(language, words, {})
    return Nouns(language, words, _unworded(theme, language, words))


def _unworded(theme: Theme, language: str, words: Mapping[str, Word]) -> dict[str, str]:
    """A role is left behind when its English name changes, in a config or a theme, and its name here does not."""
    english = nouns_of(theme).words
    worded = {role: nouns_of(None, language).words[role].name != words[role].name for role in ROLES}
    renamed = {role: word.name for role, word in english.items() if word.name != nouns_of().words[role].name}
    typed = {role: noun.name for role, noun in theme.nouns.items() if role in words and noun.name != words[role].name}
    return {role: name for role, name in renamed.items() if not worded[role] and role in _MAIN_ROLES} | typed


@functools.lru_cache(maxsize=32)
def words_files(theme: Theme | None, language: str) -> tuple[tuple[str, Document], ...]:
    """Each `words.LANGUAGE.yaml` that counts, with its name: the pond's first, and the theme's own last."""
    name = f"words.{language}.yaml"
    pond = (bundled("templates") / "themes" / "pond" / name).read_bytes()
    own = [(file.name, file.data) for file in (theme.words if theme else ()) if file.name.endswith(name)]
    documents = []
    for label, data in [(name, pond), *(file for file in own if file[1] != pond)]:
        with faults_of(label):
            document = read_document(Source(decode(data)))
        faults = list(document.faults)
        parts = document.data if isinstance(document.data, dict) else {"": None}
        for key, part in parts.items():
            if key not in ("nouns", "phrases") or not isinstance(part, dict):
                fix = "Write nouns: or phrases:, and indent the entries under it."
                faults.append(Fault("this is not a part of a theme's words", fix, document.line_of((key,)), key[:60]))
        if faults:
            raise ConfigError(label, faults)
        documents.append((label, document))
    return tuple(documents)


def _nouns_in(label: str, document: Document, language: str) -> Iterator[tuple[str, Word, str]]:
    """Each role, its noun, and the role that it goes with."""
    faults = []
    for role, written in document.data.get("nouns", {}).items():
        entry = written if isinstance(written, dict) else {"name": written}
        try:
            yield role, _word(role, entry, language), entry.get("with", "")
        except BadValueError as error:
            faults.append(Fault(error.cause, error.fix, document.line_of(("nouns", role)), f"nouns.{role[:40]}"))
    if faults:
        raise ConfigError(label, faults)


def _word(role: str, entry: dict[str, Any], language: str) -> Word:
    for given, known, what in ((role, ROLES, "role"), *((key, _NOUN_KEYS, "key") for key in entry)):
        if given not in known:
            near = nearest(given, known)
            fix = f"Did you mean {near}?" if near else f"Use {', '.join(known)}."
            raise BadValueError(f"{given[:40]!r} is not a {what} of a theme's nouns", fix)
    if not all(isinstance(value, str) and 0 < len(value.strip()) <= MAX_NOUN for value in entry.values()):
        cause = f"each value must be a word, within the limit of {MAX_NOUN} characters"
        raise BadValueError(cause, "Shorten or fill it.")
    needed = ["name"] if language == "en" else ["name", "plural", "gender"]
    if absent := [key for key in needed if key not in entry]:
        raise BadValueError(f"it has no {' or '.join(absent)}", f"In this language a noun needs: {', '.join(needed)}.")
    genders = _GENDERS if language == "de" else _GENDERS[:2]
    if (gender := entry.get("gender", "m").lower()) not in genders:
        raise BadValueError(f"{gender!r} is not a gender of this language", f"Use {', '.join(genders)}.")
    word = _guessed(entry["name"], entry.get("plural"), language)
    vowel = entry["vowel"].lower() in _YES if "vowel" in entry else word.vowel
    return Word(word.name, word.plural, gender, vowel, entry.get("declined", ""))
