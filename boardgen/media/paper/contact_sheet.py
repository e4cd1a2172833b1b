"""Invented layouts side by side, to choose from."""

from collections.abc import Sequence
from typing import NamedTuple

from reportlab.platypus import Flowable, Spacer

from boardgen.config.model import Layout
from boardgen.core.table import Kind, Scene, Table
from boardgen.media.render import pdf
from boardgen.media.render.scene import draw_scene
from boardgen.media.render.to_pdf import FigureFlowable
from boardgen.playtest import gauges
from boardgen.playtest.tally import Tally

_COLUMNS = 2
_PADDING = 7
_PICTURE_HEIGHT = 235


class Entry(NamedTuple):
    file: str
    layout: Layout
    table: Table
    tally: Tally


def contact_sheet(entries: Sequence[Entry]) -> bytes:
    first = entries[0].layout
    width = pdf.frame_size(first.paper)[0] / _COLUMNS
    cards = [_card(entry, width - 2 * _PADDING) for entry in entries]
    cards += [[]] * (-len(cards) % _COLUMNS)
    title = f"New layouts for {len(first.players)} players"
    story = [
        pdf.paragraph(title, "title"),
        pdf.paragraph(
            "Each passed a strict check on a seed that played no part in choosing it. The figures are from those games "
            f"between expert bots, and the minutes assume {gauges.SECONDS_A_TURN} seconds a turn. "
            "Give a file's name to boardgen build to make its kit."
        ),
        pdf.plain_table(
            [cards[start : start + _COLUMNS] for start in range(0, len(cards), _COLUMNS)],
            [width] * _COLUMNS,
            padding=_PADDING,
        ),
    ]
    return pdf.document_bytes(story, paper=first.paper, title=title)


def _card(entry: Entry, width: float) -> list[Flowable]:
    tally, table = entry.tally, entry.table
    turns = tally.mean_turns
    wins = " / ".join(f"{gauges.seat_share(tally, seat).value:.0%}" for seat in range(tally.players))
    chance = next(iter(table.pieces(Kind.SPINNER, Kind.DIE)), None)
    sides = (
        [pdf.paragraph(f"{chance.kind.title()}: {', '.join(side.label for side in chance.sides)}", "small")]
        if chance
        else []
    )
    return [
        pdf.markup(f"<b>{pdf.safe(entry.layout.title)}</b> · {pdf.safe(entry.file)}"),
        FigureFlowable(draw_scene(Scene(table)).fitted(width, _PICTURE_HEIGHT), "LEFT"),
        Spacer(0, 4),
        pdf.paragraph(
            f"About {gauges.minutes(turns):.0f} minutes ({turns:.0f} turns). Wins by seat: {wins}. "
            f"{gauges.home_rate(tally).value:.0%} of {tally.games:,} games ended home.",
            "cell",
        ),
        *sides,
    ]
