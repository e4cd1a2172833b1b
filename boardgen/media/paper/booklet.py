"""Invented layouts as a booklet to keep in the box: a page each, with its set-up and the rules that differ."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reportlab.platypus import Flowable, KeepInFrame, PageBreak

from boardgen.config.model import Layout
from boardgen.core.rulebook import Beside, Block, Bullets, Chapter, Legend, Listing, Phrase, Rulebook, Words, say
from boardgen.games import game_of
from boardgen.media.render import pdf
from boardgen.media.render.pictures import Pictures
from boardgen.media.render.sheet import Typesetter, banner
from boardgen.media.render.to_pdf import FigureFlowable
from boardgen.playtest import gauges
from boardgen.playtest.tally import Tally
from boardgen.theme.art import fonts
from boardgen.theme.words.phrases import Translator

_SCALE = 1.2
_SET_UP, _RULES = 1, slice(2, None)  # among a rulebook's chapters


@dataclass(frozen=True)
class LayoutPage:
    layout: Layout
    file: str
    tally: Tally
    """The expert games that it passed."""


def booklet(pages: Sequence[LayoutPage], known: Layout) -> bytes:
    """`known` is the layout whose rules sheet the reader has."""
    usual = game_of(known).rulebook(known)
    words = Translator(known.language, usual.wordings, usual.table.theme)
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
    typesetter = Typesetter(words, pictures, height, _SCALE)
    minutes = say("booklet.minutes", count=round(gauges.minutes(tally.mean_turns)))
    subtitle = f"{words.plain(say('players', count=tally.players))} · {words.plain(minutes)}"
    yield FigureFlowable(banner(subtitle, words.plain(rulebook.goal), pictures, width))
    yield from typesetter.chapter(rulebook.sections[_SET_UP], width)
    yield from typesetter.chapter(Chapter(say("booklet.rules"), _differences(rulebook, usual, words)), width)
    shares = [say("booklet.share", percent=gauges.seat_share(tally, seat).percent) for seat in range(tally.players)]
    tested = say("booklet.tested", games=tally.games, shares=Listing(tuple(shares)), file=page.file)
    yield typesetter.text(tested, "small")


def _differences(rulebook: Rulebook, usual: Rulebook, words: Translator) -> tuple[Block, ...]:
    known = {"", *map(words.plain, _sentences(usual.sections[_RULES]))}
    new = Bullets(tuple(rule for rule in _sentences(rulebook.sections[_RULES]) if words.plain(rule) not in known))
    for piece in rulebook.table.stock:
        if piece.sides and all(piece.sides != other.sides for other in usual.table.stock):
            return (Beside(piece, (say(f"booklet.other-{piece.form}"), new)),)
    return (say("booklet.changed"), new) if new.items else (say("booklet.same"),)


def _sentences(blocks: Sequence[Chapter | Block]) -> Iterator[Words]:
    """Without the examples."""
    for block in blocks:
        match block:
            case Phrase() | Listing():
                yield block
            case Bullets(items):
                yield from items
            case Legend(entries):
                yield from (entry.text for entry in entries)
            case Chapter(_, inner) | Beside(_, inner):
                yield from _sentences(inner)
