"""Phrases in a language and in a kit's own words."""

import re
from collections.abc import Callable, Sequence

from babel.lists import format_list
from babel.numbers import format_decimal

from boardgen.config.model import LANGUAGES
from boardgen.core.rulebook import Listing, Name, Phrase, Value, say
from boardgen.core.theme import Theme
from boardgen.theme.art import fonts
from boardgen.theme.words import catalogue
from boardgen.theme.words.catalogue import BOLD, EXTRAS, GAP, OTHER, SHEETS, Catalogue, topic_of
from boardgen.theme.words.nouns import BRACKETS, Nouns, role_of

_BOLD_SPAN = re.compile(f"{re.escape(BOLD)}(.*?){re.escape(BOLD)}")
_NO_BREAK = re.compile(r" (?=[:;!?»%…](?:[\s*.,?)]|$))|(?<=«) |(?<=\{count\}) | (?=\{total\}\))")
_GAP_OR_NOUN = re.compile(f"{GAP.pattern}|{BRACKETS.pattern}")
_MOST_KEYS_NAMED = 5
NAME_A_FONT = "Name one that does as theme.font."


def validate_language(language: str, theme: Theme | None = None) -> None:
    """Raise InputError, with the file and line, unless the translation and the theme's words are sound."""
    with fonts.using(theme.font if theme else None):
        Translator(language, theme=theme)


def some_keys(keys: Sequence[str]) -> str:
    more = f" and {len(keys) - _MOST_KEYS_NAMED} more" if len(keys) > _MOST_KEYS_NAMED else ""
    return ", ".join(keys[:_MOST_KEYS_NAMED]) + more


class Translator:
    """`wordings` are the variants to prefer, best first: with `lego`, `key@lego` replaces `key`.

    Text that is not `printed` keeps the characters that our fonts lack, as a browser has its own.
    """

    def __init__(
        self, language: str, wordings: Sequence[str] = (), theme: Theme | None = None, *, printed: bool = True
    ) -> None:
        self.language = language
        self._shown: Callable[[str], str] = fonts.drawable if printed else str
        self.catalogue = catalogue.load_catalogue(language, theme)
        self._english = catalogue.bundled_catalogue("en", theme)
        self.code = str(self.catalogue.locale).replace("_", "-")
        self.meant = self.catalogue.base or self.catalogue.locale.language
        self.nearest = catalogue.bundled_catalogue(self.meant, theme) if self.meant in LANGUAGES else self._english
        """The bundled language that a maker's translation is in, or else English."""
        self._wordings = tuple(wordings)
        self._used: set[str] = set()

    def plain(self, value: Value) -> str:
        return self._render(value, markup=False)

    def markup(self, value: Value) -> str:
        """For a ReportLab Paragraph. The only tags in it are ours, and no line ends on a count."""
        return self._render(value, markup=True)

    def warnings(self) -> list[str]:
        """What was wrong with the phrases used so far."""
        warnings = []
        if self.catalogue.nouns is None:
            own = (words for forms in self.catalogue.phrases.values() for words in forms.values())
            if lost := fonts.missing_characters(*own):
                warnings.append(f"No font has {some_keys(lost)}, so the translation has gaps. {NAME_A_FONT}")
        for topic in sorted({topic_of(key) for key in self._used if self._lacks(key)}):
            # All that the topic lacks, so that every sheet of a kit gives the same warning.
            absent = [key for key in self._english.phrases if topic_of(key) == topic and self._lacks(key)]
            warnings.append(f"The translation lacks {some_keys(absent)}, so the sheets have some English.")
        return warnings

    def source_of(self, key: str) -> Catalogue | None:
        """Where a phrase comes from. None if it is an extra that a translation does without."""
        if key in self.catalogue.phrases:
            return self.catalogue
        if self.catalogue.nouns is None and self.catalogue.base is None:
            if topic_of(key) == EXTRAS:
                return None
            if topic_of(key) == SHEETS:
                return self._english
        return self.nearest if key in self.nearest.phrases else self._english

    def _lacks(self, key: str) -> bool:
        return self.source_of(key) is self._english and self.meant != "en"

    def _words(self, phrase: Phrase) -> tuple[str, Nouns | None]:
        variants = [f"{phrase.key}@{wording}" for wording in self._wordings]
        worded = [variant for variant in variants if variant in self._english.phrases and self.source_of(variant)]
        key = worded[0] if worded else phrase.key
        self._used.add(key)
        if not (source := self.source_of(key)):
            return "", None
        forms = source.phrases[key]
        count = phrase.values.get("count")
        form = source.locale.plural_form(count) if isinstance(count, int) else OTHER
        return _NO_BREAK.sub("\N{NO-BREAK SPACE}", forms.get(form, forms.get(OTHER, ""))), source.nouns

    def _phrase(self, phrase: Phrase, markup: bool) -> str:
        words, nouns = self._words(phrase)
        words = self._shown(words)
        if markup:
            words = _BOLD_SPAN.sub(r"<b>\1</b>", fonts.markup(words))
        else:
            words = words.replace(BOLD, "").replace("{count}\N{NO-BREAK SPACE}", "{count} ")

        def filled(found: re.Match[str]) -> str:
            gap, reference = found.groups()
            if gap in phrase.values:
                return self._render(phrase.values[gap], markup)
            return self._render(nouns[reference], markup) if nouns and reference and role_of(reference) else found[0]

        # Last and in one pass, so that nothing in a value or a maker's noun is read as a gap or as bold.
        return _GAP_OR_NOUN.sub(filled, words)

    def _render(self, value: Value, markup: bool) -> str:
        locale = self.catalogue.locale
        match value:
            case Phrase():
                return self._phrase(value, markup)
            case Listing(items, joiner):
                parts = [part for item in items if (part := self._render(item, markup))]
                if joiner in ("and", "or"):
                    return format_list(parts, "standard" if joiner == "and" else "or", locale)
                return joiner.join(parts)
            case Name(text, seat):
                if not self._shown(text):
                    return self._render(say("player", number=seat + 1), markup)
                return fonts.markup(fonts.visual(text), display=True) if markup else self._shown(text)
            case int() | float():
                return format_decimal(value, locale=locale, group_separator=False)
            case _:
                return fonts.markup(fonts.visual(str(value))) if markup else self._shown(str(value))
