"""A Rulebook as a rules sheet, in a language and in one kit's words and pictures."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from reportlab.platypus import Flowable, KeepTogether, Spacer
from reportlab.platypus.doctemplate import LayoutError

from boardgen.core.errors import InputError
from boardgen.core.rulebook import Rulebook, say, sentences
from boardgen.core.table import Form
from boardgen.media.output import Drafted, Written
from boardgen.media.render import pdf
from boardgen.media.render.blocks import Typesetter
from boardgen.media.render.cards import cards_pdf
from boardgen.media.render.figure import Figure, Item, Label, Paint, column, lettered, paled
from boardgen.media.render.pictures import Pictures
from boardgen.media.render.turn_card import turn_card_pdf
from boardgen.theme.art import fonts
from boardgen.theme.art.shapes import box, ellipse, polygon, rounded
from boardgen.theme.words.phrases import Translator

_ONE_LEAF = 2  # pages
_SCALES = (1.2, 1.12, 1.06, 1.0, 0.95, 0.9, 0.86, 0.78, 0.7)
"""The largest of these that keeps the rules on one leaf is used. Where none does, they run on at full size."""
_SMALLEST_FOR_ONE_PAGE = 0.95
_LONG_SECTION = 0.45  # of a page
_PADDING, _WATER_LEVEL, _FIGURE = 12.0, 17.0, 50.0
_TITLE_SIZES = (28, 24, 20, 17, 14)
_LINE = 100  # characters
_SHORT_NOTES = 6 * _LINE  # longer house rules get pages of their own and do not squeeze the rules


@dataclass(frozen=True)
class Sheet:
    data: bytes
    warnings: list[str]


def kit_sheets(rulebook: Rulebook, language: str, paper: str, wordings: Sequence[str], pictures: Pictures) -> Drafted:
    """What every medium's kit has: the rules, the turn card, and any cards to cut out."""
    words = Translator(language, wordings, rulebook.table.theme)
    rules = rules_sheet(rulebook, language, paper, wordings, pictures)
    files = {"rules.pdf": rules.data, "turn-card.pdf": turn_card_pdf(rulebook, words, paper, pictures)}
    if rulebook.cards:
        files["cards.pdf"] = cards_pdf(rulebook, words, paper, pictures)
    return files, Written(warnings=rules.warnings)


def rules_sheet(
    rulebook: Rulebook, language: str, paper: str, wordings: Sequence[str] = (), pictures: Pictures | None = None
) -> Sheet:
    """The printed kit's sheet, unless other wordings (such as `lego` and `bag`) and pictures are given."""
    table, (width, height) = rulebook.table, pdf.frame_size(paper)

    def typeset(scale: float, *, draft: bool = True) -> bytes:
        story = list(_story(rulebook, replace(typesetter, scale=scale, draft=draft), width))
        try:
            return pdf.document_bytes(story, paper=paper, title=table.title, warning=words.plain(say("warning")))
        except LayoutError as error:
            raise InputError(f"{language}: a phrase beside a picture is taller than a page. Shorten it.") from error

    with fonts.using(table.theme.font):
        words = Translator(language, wordings or printed_wordings(rulebook), table.theme)
        typesetter = Typesetter(words, pictures or Pictures(table), height)
        pages = min(len(pdf.page_texts(typeset(_SMALLEST_FOR_ONE_PAGE))), _ONE_LEAF)
        fitting = (scale for scale in _SCALES if len(pdf.page_texts(typeset(scale))) <= pages)
        return Sheet(typeset(next(fitting, 1), draft=False), words.warnings())


def printed_wordings(rulebook: Rulebook) -> tuple[str, ...]:
    """A die whose faces cannot be shared out over a cube is printed as a spinner."""
    spun = any(not piece.is_cube for piece in rulebook.table.pieces(Form.DIE, Form.SPINNER))
    return ("spinner",) * spun + rulebook.containers


def banner(subtitle: str, text: str, pictures: Pictures, width: float) -> Figure:
    """The head of a sheet, in points: the title, and the figures in a row. It grows to hold its words."""
    cast = pictures.cast()
    step = min(_FIGURE * 0.92, width * 0.3 / max(len(cast), 1))
    right = width - (48 if pictures.scenery().items else _PADDING)
    room = right - step * len(cast) - _PADDING - 4
    for size in _TITLE_SIZES:
        title = lettered(pictures.table.title, room, size, pictures.heading, bold=True, title=True)
        if len(title.items) < 2:
            break
    words = column([title, lettered(text, room, 9.5)])
    height = max(words.height + _WATER_LEVEL + 10, _FIGURE + _PADDING * 2)
    card = rounded(box(0, 0, width, height), 9)
    wavelength = 7 if pictures.has_ripples else 45
    ripple = [(x, _WATER_LEVEL + 1.4 * math.sin(x / wavelength)) for x in range(0, math.ceil(width) + 3, 3)]
    items: list[Item] = [
        Paint(card, pictures.land),
        pictures.scenery().at(width - 26, _WATER_LEVEL + 19, 42),
        Paint(card & polygon((0, 0), *ripple, (width + 3, 0)), paled(pictures.pond, 0.82)),
        Label(subtitle, _PADDING, _WATER_LEVEL / 2 - 0.5, 8, bold=True, anchor="start"),
        words.at(_PADDING, height - _PADDING / 2),
    ]
    for index, piece in enumerate(cast):
        x, tall = right - step * (len(cast) - index - 0.5), step * (1.3 if piece.seat is None else 1.15)
        items.append(Paint(ellipse(x, 11.5, step * 0.48, 4), paled(pictures.pond, 0.68)))
        items.append(pictures.portrait(piece).at(x, 9 + tall / 2, tall))
    return Figure.of(items, width, height)


def _story(rulebook: Rulebook, typesetter: Typesetter, width: float) -> Iterator[Flowable]:
    words = typesetter.translator
    players = words.plain(say("players", count=len(rulebook.table.seats)))
    yield typesetter.figure(banner(players, words.plain(rulebook.goal), typesetter.pictures, width))
    icons = [say("credit.icons")] if rulebook.table.theme.credits else []
    credit = [Spacer(0, 4), typesetter.text(sentences(rulebook.credit, *icons), "small")]
    sections = [section for section in rulebook.sections if section.blocks and words.source_of(section.heading.key)]
    for section in sections:
        notes = sum(len(block) + _LINE for block in section.blocks if isinstance(block, str))
        if notes > _SHORT_NOTES and typesetter.draft:
            continue
        body = [typesetter.heading(section.heading, width)]
        body += [flowable for block in section.blocks for flowable in typesetter.flowables(block, width)]
        if section is sections[-1]:
            body += credit
        yield from _kept(body, width, typesetter.page_height)


def _kept(section: list[Flowable], width: float, page_height: float) -> list[Flowable]:
    """A short section stays on one page. A long one runs on, but keeps its heading."""
    heights = accumulate(flowable.wrap(width, page_height)[1] for flowable in section)
    if all(height < page_height * _LONG_SECTION for height in heights):
        return [KeepTogether(section)]
    return [KeepTogether(section[:2]), *section[2:]]
