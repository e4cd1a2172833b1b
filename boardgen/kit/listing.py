"""`listing.md`: a description of the kit, to paste into a model site."""

import re

from boardgen.core.rulebook import say
from boardgen.kit.edition import Edition
from boardgen.kit.manifest import Manifest
from boardgen.playtest import gauges
from boardgen.theme.words.phrases import Translator
from boardgen.theme.words.texts import text

NAME = "listing.md"

_MARKDOWN = re.compile(r"[\\`*_\[\]|#~$]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|^[-+=]")
_HTML = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}


def as_text(words: object) -> str:
    """A maker's words, on one line, with nothing in them that Markdown would act on."""
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(str(words).split())).translate(str.maketrans(_HTML))


def listing(edition: Edition, manifest: Manifest) -> bytes:
    """The title and names are as typed, since a web page has every font."""
    layout, verdict, rulebook = edition.layout, edition.verdict, edition.rulebook
    theme, playtest = edition.table.theme, verdict.playtest
    english = Translator("en", theme=theme)
    return text(
        "listing.md.j2",
        theme,
        as_text=as_text,
        layout=layout,
        verdict=verdict,
        manifest=manifest,
        goal=english.plain(rulebook.goal),
        credit=english.plain(rulebook.credit),
        icon_credit=theme.credits and english.plain(say("credit.icons")),
        is_addition=bool(edition.have),
        minutes=playtest and round(gauges.minutes(playtest.casual.mean_turns)),
        shares=playtest and [gauges.seat_share(playtest.expert, seat).value for seat in range(len(layout.players))],
    ).encode()
