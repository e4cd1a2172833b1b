"""A maker's own words, settled once, so that every file of a kit has the same ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from boardgen.config.model import Layout
from boardgen.config.section import Section
from boardgen.core.rulebook import say
from boardgen.core.theme import Theme
from boardgen.theme.art import fonts
from boardgen.theme.resolving import theme_of
from boardgen.theme.words.export import unworded_warnings
from boardgen.theme.words.nouns import ROLES
from boardgen.theme.words.phrases import NAME_A_FONT, Translator, some_keys

AnyLayout = TypeVar("AnyLayout", bound=Layout)


@dataclass(frozen=True)
class Settled(Generic[AnyLayout]):
    layout: AnyLayout
    """With a title, names and notes that the fonts can show."""
    warnings: list[str]


def settle(layout: AnyLayout, theme: Theme | None = None) -> Settled[AnyLayout]:
    """A name that has lost a letter, or would become another's, gives way to a number."""
    theme = theme or theme_of(layout)
    with fonts.using(theme.font):
        words = Translator(layout.language, theme=theme)
        players = _names([player.name for player in layout.players], "player", words)
        kinds = list(dict.fromkeys(space.name for space in layout.spaces))  # ten ladders may have one name
        shown = dict(zip(kinds, _names(kinds, "spaces.unnamed", words), strict=True))
        spaces = [shown[space.name] for space in layout.spaces]
        title = fonts.drawable(layout.title)
        if fonts.missing_characters(layout.title) and not any(map(str.isalnum, title)):
            title = words.plain(say("players", count=len(players)))
        typed = [layout.title, *(named.name for named in layout.players), *(named.name for named in layout.spaces)]
        nouns = [word for role, noun in theme.nouns.items() if role in ROLES for word in (noun.name, noun.plural or "")]
        warnings = _warnings(typed, [title, *players, *spaces], layout.own_words() | {"nouns": nouns})
        update = {
            "title": title,
            "players": tuple(map(_renamed, layout.players, players)),
            "spaces": tuple(map(_renamed, layout.spaces, spaces)),
            "house_rules": tuple(map(fonts.drawable, layout.house_rules)),
        }
    return Settled(layout.model_copy(update=update), warnings + unworded_warnings(layout, theme))


def _renamed(section: Section, name: str) -> Section:
    return section.model_copy(update={"name": name})


def _names(typed: list[str], stand_in: str, words: Translator) -> list[str]:
    shown = [fonts.drawable(name) for name in typed]
    names = [name if _serves(given, name, shown) else "" for given, name in zip(typed, shown, strict=True)]
    for index in (index for index, name in enumerate(names) if not name):
        offers = (words.plain(say(stand_in, number=index + 1 + extra)) for extra in range(len(names)))
        names[index] = next((offer for offer in offers if offer and offer not in names), f"#{index + 1}")
    return names


def _serves(typed: str, shown: str, everyones: list[str]) -> bool:
    """`Mia 🐸` can do without its emoji."""
    lost = fonts.missing_characters(typed)
    if shown != typed and everyones.count(shown) > 1:
        return False
    return bool(shown) and (not lost or (any(map(str.isalnum, shown)) and not any(map(str.isalpha, lost))))


def _warnings(typed: list[str], printed: list[str], texts: dict[str, Sequence[str]]) -> list[str]:
    """One at most."""
    changes = [
        f"“{given}” is printed as “{name}”"
        for given, name in zip(typed, printed, strict=True)
        if fonts.missing_characters(given) or name != fonts.drawable(given)
    ]
    changes += [f"your {what} have gaps" for what, group in texts.items() if fonts.missing_characters(*group)]
    lost = fonts.missing_characters(*typed, *(text for group in texts.values() for text in group))
    cause, fix = (f"No font has {some_keys(lost)}", NAME_A_FONT) if lost else ("Names look alike", "Change one.")
    return [f"{cause}, so in every file {' and '.join(dict.fromkeys(changes))}. {fix}"] if changes else []
