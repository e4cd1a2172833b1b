"""Phrases in a language and in a kit's own words."""

import re
from collections.abc import Sequence
from xml.sax.saxutils import escape

from babel.lists import format_list
from babel.numbers import format_decimal

from boardgen.core.rulebook import Listing, Name, Phrase, Value, say
from boardgen.theme.art import fonts
from boardgen.theme.words.catalogue import BOLD, GAP, OTHER, load_catalogue

_BOLD_SPAN = re.compile(f"{re.escape(BOLD)}(.*?){re.escape(BOLD)}")
_MOST_KEYS_NAMED = 5


def validate_language(language: str) -> None:
    """Raise InputError, with the file and line, unless this is a bundled code or a sound translation file."""
    load_catalogue(language)


class Translator:
    """`wordings` are the variants to prefer, best first: with `lego`, `key@lego` replaces `key`."""

    def __init__(self, language: str, wordings: Sequence[str] = ()) -> None:
        self._english = load_catalogue("en")
        self._catalogue = load_catalogue(language)
        self._wordings = tuple(wordings)
        self.used: set[str] = set()
        """The keys looked up so far."""

    @property
    def code(self) -> str:
        return str(self._catalogue.locale).replace("_", "-")

    def plain(self, value: Value) -> str:
        return self._render(value, markup=False)

    def markup(self, value: Value) -> str:
        """For a ReportLab Paragraph. The only tags in it are ours, and no line ends on a count."""
        return self._render(value, markup=True)

    def warnings(self) -> list[str]:
        """What was wrong with the phrases used so far."""
        phrases = self._catalogue.phrases
        used = sorted(self.used)
        warnings = fonts.missing_warnings(*(words for key in used for words in phrases.get(key, {}).values()))
        if any(key not in phrases for key in used):
            # All that it lacks, so that every sheet of a kit gives the same warning.
            absent = [key for key in self._english.phrases if key not in phrases]
            more = f" and {len(absent) - _MOST_KEYS_NAMED} more" if len(absent) > _MOST_KEYS_NAMED else ""
            named = ", ".join(absent[:_MOST_KEYS_NAMED])
            warnings.append(f"The translation lacks {named}{more}, so the sheets have some English.")
        return warnings

    def _words(self, phrase: Phrase) -> str:
        variants = (f"{phrase.key}@{wording}" for wording in self._wordings)
        key = next((each for each in variants if each in self._english.phrases), phrase.key)
        self.used.add(key)
        catalogue = self._catalogue if key in self._catalogue.phrases else self._english
        forms = catalogue.phrases[key]
        count = phrase.values.get("count")
        form = catalogue.locale.plural_form(count) if isinstance(count, int) else OTHER
        return forms.get(form, forms.get(OTHER, ""))

    def _render(self, value: Value, markup: bool) -> str:
        locale = self._catalogue.locale
        match value:
            case Phrase(values=values):
                words = fonts.drawable(self._words(value))
                if markup:
                    words = _BOLD_SPAN.sub(r"<b>\1</b>", escape(words)).replace("{count} ", "{count}\N{NO-BREAK SPACE}")
                else:
                    words = words.replace(BOLD, "")
                # Gaps are filled last and in one pass, so that nothing in a value is read as a gap or as bold.
                return GAP.sub(lambda gap: self._render(values[gap[1]], markup), words)
            case Listing(items, joiner):
                parts = [self._render(item, markup) for item in items]
                if joiner in ("and", "or"):
                    return format_list(parts, "standard" if joiner == "and" else "or", locale)
                return joiner.join(parts)
            case Name(text, seat):
                return self._render(text if fonts.drawable(text) else say("player", number=seat + 1), markup)
            case int() | float():
                return format_decimal(value, locale=locale, group_separator=False)
            case _:
                return escape(fonts.visual(str(value))) if markup else fonts.drawable(str(value))
