"""`listing.md`: a description of the kit, to paste into a model site. It names no player."""

import re

from boardgen.config.sections.printing import PRESETS
from boardgen.core.rulebook import say
from boardgen.kit.manifest import Manifest
from boardgen.kit.spec import KitSpec
from boardgen.playtest import gauges
from boardgen.theme.words.phrases import Translator
from boardgen.theme.words.texts import text

NAME = "listing.md"

_MARKDOWN = re.compile(r"[\\`*_\[\]|#~$]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|^[-+=]")
_HTML = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}


def as_text(words: object) -> str:
    """A maker's words, on one line, with nothing in them that Markdown would act on."""
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(str(words).split())).translate(str.maketrans(_HTML))


def listing(spec: KitSpec, manifest: Manifest) -> bytes:
    """The title is as typed, since a web page has every font."""
    players = [
        player.model_copy(update={"name": f"Player {seat}"}) for seat, player in enumerate(spec.layout.players, 1)
    ]
    layout = spec.layout.model_copy(update={"players": tuple(players)})
    verdict = spec.verdict.for_layout(layout)
    rulebook, playtest = KitSpec(verdict).rulebook, verdict.playtest
    shares = []
    if playtest and not layout.together:
        shares = [gauges.seat_share(playtest.expert, seat).percent for seat in range(len(players))]
    theme = rulebook.table.theme
    english = Translator("en", theme=theme)
    return text(
        "listing.md.j2",
        theme,
        as_text=as_text,
        layout=layout,
        verdict=verdict,
        manifest=manifest,
        goal=english.plain(rulebook.goal),
        credit=layout.credit or english.plain(rulebook.credit),
        icon_credit=theme.credits and english.plain(say("credit.icons")),
        is_addition=bool(spec.have),
        minutes=playtest and max(1, round(gauges.minutes(playtest.casual.mean_turns))),
        shares=shares,
        printer=PRESETS[layout.printer.preset].label if layout.printer.is_preset else None,
    ).encode()
