"""Invented layouts as a booklet to keep in the box: a page each, with its set-up and the rules that differ."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reportlab.platypus import Flowable, KeepInFrame, PageBreak

from boardgen.config.model import Layout
from boardgen.core.rulebook import Beside, Block, Bullets, Legend, Listing, Phrase, Rulebook, say
from boardgen.core.table import Piece
from boardgen.games import game_of
from boardgen.media.render import pdf
from boardgen.media.render.blocks import Scenes, Typesetter
from boardgen.media.render.pictures import Pictures
from boardgen.media.render.sheet import banner, printed_wordings
from boardgen.playtest import gauges
from boardgen.playtest.tally import Tally
from boardgen.theme.art import fonts
from boardgen.theme.words.phrases import Translator

_SCALE = 1.2
_NOT_RULES = ("box.heading", "set-up.heading")


@dataclass(frozen=True)
class LayoutPage:
    layout: Layout
    file: str
    tally: Tally
    """The expert games that it passed."""


def booklet(pages: Sequence[LayoutPage], known: Layout) -> bytes:
    """`known` is the layout whose rules sheet the reader has."""
    usual = game_of(known).rulebook(known)
    words = Translator(known.language, printed_wordings(usual), usual.table.theme)
    width, height = pdf.frame_size(known.paper)
    with fonts.using(usual.table.theme.font):
        story: list[Flowable] = []
        for page in pages:
            story += [KeepInFrame(width, height, list(_page(page, usual, words)), mode="shrink"), PageBreak()]
        title = words.plain(say("booklet.title", title=known.title))
        return pdf.document_bytes(story[:-1], paper=known.paper, title=title, warning=words.plain(say("warning")))


def _page(page: LayoutPage, usual: Rulebook, words: Translator) -> Iterator[Flowable]:
    rulebook, tally = game_of(page.layout).rulebook(page.layout), page.tally
    width, height = pdf.frame_size(page.layout.paper)
    pictures = Pictures(rulebook.table)
    typesetter = Typesetter(words, Scenes(pictures), _SCALE, height, draft=False)
    minutes = say("booklet.minutes", count=round(gauges.minutes(tally.mean_turns)))
    subtitle = f"{words.plain(say('players', count=tally.players))} · {words.plain(minutes)}"
    yield typesetter.figure(banner(subtitle, words.plain(rulebook.goal), pictures, width))

    set_up = next(section for section in rulebook.sections if section.heading.key == _NOT_RULES[1])
    for heading, blocks in (
        (set_up.heading, set_up.blocks),
        (say("booklet.rules"), _differences(rulebook, usual, words)),
    ):
        yield typesetter.heading(heading, width)
        yield from (flowable for block in blocks for flowable in typesetter.flowables(block, width))
    shares = (say("booklet.share", percent=gauges.seat_share(tally, seat).percent) for seat in range(tally.players))
    yield typesetter.text(
        say("booklet.tested", games=tally.games, shares=Listing(tuple(shares)), file=page.file), "small"
    )


def _differences(rulebook: Rulebook, usual: Rulebook, words: Translator) -> tuple[Block, ...]:
    known = {"", *map(words.plain, _rules(usual))}
    new = Bullets(tuple(rule for rule in _rules(rulebook) if words.plain(rule) not in known))
    if (chance := _chance(rulebook)) and chance.sides != getattr(_chance(usual), "sides", ()):
        return (Beside(chance, (say(f"booklet.other-{chance.form}"), new)),)
    return (say("booklet.changed"), new) if new.items else (say("booklet.same"),)


def _chance(rulebook: Rulebook) -> Piece | None:
    return next((piece for piece in rulebook.table.stock if piece.sides), None)


def _rules(rulebook: Rulebook) -> Iterator[Phrase | Listing]:
    for section in rulebook.sections:
        if section.heading.key not in _NOT_RULES:
            yield from _sentences(section.blocks)


def _sentences(blocks: Sequence[Block]) -> Iterator[Phrase | Listing]:
    """Without the examples."""
    for block in blocks:
        match block:
            case Phrase() | Listing():
                yield block
            case Bullets(items):
                yield from items
            case Legend(entries):
                yield from (entry.text for entry in entries)
            case Beside(_, inner):
                yield from _sentences(inner)
