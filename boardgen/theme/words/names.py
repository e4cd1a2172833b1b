"""The title and the players' names, settled once, so that every file of a kit has the same ones."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

from boardgen.config.model import Layout
from boardgen.core.rulebook import say
from boardgen.theme.art import fonts
from boardgen.theme.words.phrases import NAME_A_FONT, Translator, some_keys

if TYPE_CHECKING:
    from boardgen.core.theme import Theme

AnyLayout = TypeVar("AnyLayout", bound=Layout)


@dataclass(frozen=True)
class Settled(Generic[AnyLayout]):
    layout: AnyLayout
    """With a title, names and notes that the fonts can show."""
    renamed: Mapping[str, str]
    """Each player's name that changed, with what it became."""
    warnings: list[str]
    """One at most."""

    def reword(self, text: str) -> str:
        """A text that was written with the names as typed, such as a finding."""
        names = "|".join(map(re.escape, sorted(self.renamed, key=len, reverse=True)))
        return re.sub(names, lambda found: self.renamed[found[0]], text) if names else text


def settle(layout: AnyLayout, theme: "Theme | None" = None) -> Settled[AnyLayout]:
    """A name that has lost a letter, or would become another player's, gives way to the seat's number."""
    with fonts.using(theme and theme.font):
        return _settled(layout, Translator(layout.language, theme=theme))


def _settled(layout: AnyLayout, words: Translator) -> Settled[AnyLayout]:
    typed = [player.name for player in layout.players]
    shown = [fonts.drawable(name) for name in typed]
    names = [name if _serves(given, name, shown) else "" for given, name in zip(typed, shown, strict=True)]
    for seat in (seat for seat, name in enumerate(names) if not name):
        offers = (words.plain(say("player", number=seat + 1 + extra)) for extra in range(len(names)))
        names[seat] = next((offer for offer in offers if offer and offer not in names), f"#{seat + 1}")
    title = fonts.drawable(layout.title)
    if fonts.missing_characters(layout.title) and not any(map(str.isalnum, title)):
        title = words.plain(say("players", count=len(names)))

    players = tuple(each.model_copy(update={"name": name}) for each, name in zip(layout.players, names, strict=True))
    notes = tuple(map(fonts.drawable, layout.house_rules))
    changes = [
        f"“{given}” is printed as “{name}”"
        for given, name in zip([layout.title, *typed], [title, *names], strict=True)
        if fonts.missing_characters(given) or name != fonts.drawable(given)
    ]
    if fonts.missing_characters(*layout.house_rules):
        changes.append("the house rules have gaps")
    lost = fonts.missing_characters(layout.title, *typed, *layout.house_rules)
    cause = f"No font has {some_keys(lost)}" if lost else "Two names look the same in print"
    warning = f"{cause}, so in every file {' and '.join(changes)}."
    if lost:
        warning += f" {NAME_A_FONT}"
    return Settled(
        layout.model_copy(update={"title": title, "players": players, "house_rules": notes}),
        {given: name for given, name in zip(typed, names, strict=True) if name != given},
        [warning] if changes else [],
    )


def _serves(typed: str, shown: str, everyones: list[str]) -> bool:
    """`Mia 🐸` can do without its frog."""
    lost = fonts.missing_characters(typed)
    if shown != typed and everyones.count(shown) > 1:
        return False
    return bool(shown) and (not lost or (any(map(str.isalnum, shown)) and not any(map(str.isalpha, lost))))
