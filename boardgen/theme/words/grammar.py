"""Making the words round a noun agree with it, by the tables in templates/languages/grammar.yaml."""

import functools
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from boardgen.config.reading import read_file
from boardgen.runtime.resources import bundled

GENDERS = ("m", "f", "n")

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


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def begins_with_vowel(name: str, language: str) -> bool:
    """As far as the spelling tells. A theme says so itself of *l’hélicoptère* and *el águila*."""
    pattern = _grammars()[language].get("vowel")
    return bool(pattern and re.match(pattern, unicodedata.normalize("NFD", name)))


def english_plural(name: str) -> str:
    if not (parts := _HEAD.fullmatch(name)):
        return name
    before, head, after = parts.groups()
    for ending, plural in _grammars()["en"]["plurals"]:
        if re.search(f"(?i){ending}$", head):
            return before + re.sub(f"(?i){ending}$", plural, head) + after
    return f"{before}{head}s{after}"


def agreeing(
    language: str, word: Word, before: Sequence[str], after: Sequence[str], *, plural: bool, silent: bool
) -> str:
    """A noun between words that are given in the masculine, or as `masculine|feminine|neuter`."""
    grammar = _grammars()[language]
    table = grammar.get("plural" if plural else "singular", {})

    def inflected(words: Sequence[str]) -> list[str]:
        choices = (given.split("|") if "|" in given else [given, *table.get(given, ())] for given in words)
        return [forms[min(GENDERS.index(word.gender), len(forms) - 1)] for forms in choices]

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
