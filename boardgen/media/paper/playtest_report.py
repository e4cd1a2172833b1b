"""`playtest.pdf`: the verdict, and each figure behind it as a plot with a sentence on what it means."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from reportlab.platypus import Flowable, KeepTogether, Spacer

from boardgen.config.model import Layout
from boardgen.core.findings import Finding
from boardgen.core.table import Highlight, Kind, Mark, Scene, Table
from boardgen.media.paper import plots
from boardgen.media.paper.plots import ShareRow
from boardgen.media.render import pdf
from boardgen.media.render.figure import Figure
from boardgen.media.render.scene import draw_scene
from boardgen.media.render.to_pdf import FigureFlowable
from boardgen.playtest import gauges, wording
from boardgen.playtest.statistics import Estimate, Interval, percentile
from boardgen.playtest.tally import Tally
from boardgen.playtest.wording import comment
from boardgen.theme.words.nouns import ROLES, nouns_of

if TYPE_CHECKING:
    from boardgen.playtest.report import Playtest

_RATING_COLOURS = {"playable": plots.STRONG, "flawed": "#A86400", "unplayable": "#B3261E"}
_GUTTER = 20
_PLOT_HEIGHT = 115
_HEAT_HEIGHT = 250
_SNAPSHOT_HEIGHT = 170

Panel = list[Flowable]


def playtest_report(layout: Layout, table: Table, playtest: "Playtest | None", findings: Sequence[Finding]) -> bytes:
    width, _ = pdf.frame_size(layout.paper)
    story = list(_opening(layout, playtest, findings))
    if playtest is None:
        marks = tuple(Highlight(cell, Mark.FOCUS) for finding in findings for cell in finding.cells)
        story += [Spacer(0, 8), FigureFlowable(draw_scene(Scene(table, highlights=marks)).fitted(width, width * 0.8))]
    else:
        half = (width - _GUTTER) / 2
        story += [
            _side_by_side([_seats(playtest, half), _ladder(playtest, half)], width),
            _side_by_side([_length(playtest, half), _lead_changes(playtest, half)], width),
            _side_by_side([_endings(playtest, half), _first_home(playtest, half)], width),
            _side_by_side([_sitting_out(playtest, half), _special_spaces(playtest, half)], width),
            _heat(playtest, table, width),
            _sample(playtest, table, width),
        ]
    return pdf.document_bytes(story, paper=layout.paper, title=f"{layout.title}: playtest")


def _opening(layout: Layout, playtest: "Playtest | None", findings: Sequence[Finding]) -> Iterator[Flowable]:
    yield pdf.paragraph(layout.title, "title")
    rating = wording.rating(findings)
    yield pdf.markup(
        f'Playtest report: <font color="{_RATING_COLOURS[rating]}"><b>{rating.value}</b></font>', "subtitle"
    )
    yield pdf.paragraph(f"{comment(None, 'verdict', rating)} {comment(layout, 'method', playtest)}")
    for finding in findings:
        grade = f"{finding.severity.value.title()}, {finding.code}."
        hint = re.sub("`([^`]+)`", "“\\1”", finding.hint)
        yield pdf.markup(f"<b>{grade}</b> {pdf.safe(finding.message)} <b>Try:</b> {pdf.safe(hint)}", "bullet")
    for call in playtest.close_calls if playtest else ():
        yield pdf.markup(f"<b>Close call, {call.code}.</b> {pdf.safe(call.message)}", "bullet")


def _on(playtest: "Playtest", topic: str) -> str:
    return comment(playtest.layout, topic, playtest, gauges)


def _heading(topic: str) -> Flowable:
    return pdf.paragraph(comment(None, "heading", topic), "heading")


def _panel(topic: str, figure: Figure, meaning: str) -> Panel:
    return [_heading(topic), FigureFlowable(figure), Spacer(0, 4), pdf.paragraph(meaning, "cell")]


def _side_by_side(panels: Sequence[Panel], width: float) -> Flowable:
    each = (width - _GUTTER * (len(panels) - 1)) / len(panels)
    cells = [cell for panel in panels for cell in ([Spacer(0, 0), *panel], "")][:-1]
    return pdf.plain_table([cells], ([each, _GUTTER] * len(panels))[:-1])


def _paired_rows(shares: Sequence[tuple[str, Sequence[Estimate]]], band: Interval) -> list[ShareRow]:
    """For each name, the experts' share and under it the casual players'."""
    return [
        row
        for name, (expert, casual) in shares
        for row in (ShareRow(name, expert, False, band), ShareRow("", casual, True, band))
    ]


def _seats(playtest: "Playtest", width: float) -> Panel:
    players = playtest.layout.players
    fair = Interval(*(limit / len(players) for limit in gauges.SEAT_WARNING))
    shares = [
        (player.name, [gauges.seat_share(tally, seat) for tally in playtest.styles.values()])
        for seat, player in enumerate(players)
    ]
    rows = _paired_rows(shares, fair)
    return _panel("seats", plots.share_plot(rows, width, (*playtest.styles, "fair")), _on(playtest, "seats"))


def _ladder(playtest: "Playtest", width: float) -> Panel:
    luck = Interval(0, 1 / playtest.expert.players)
    rows = [ShareRow(f"{rung.bot} v {rung.rival}", rung.win_share, band=luck) for rung in playtest.ladder]
    figure = plots.share_plot(rows, width, ("", "", "no better than its rivals"))
    climbed = [rung.win_share.interval().low > luck.high for rung in playtest.ladder[:-1]]
    return _panel("ladder", figure, comment(None, "ladder", sum(climbed), len(climbed)))


def _length(playtest: "Playtest", width: float) -> Panel:
    lengths = {style: tally.lengths for style, tally in playtest.styles.items()}
    figure = plots.histogram_plot(lengths, "turns", width, _PLOT_HEIGHT)
    return _panel("length", figure, _on(playtest, "length"))


def _lead_changes(playtest: "Playtest", width: float) -> Panel:
    changes = {style: tally.lead_changes for style, tally in playtest.styles.items()}
    figure = plots.histogram_plot(changes, "changes of lead", width, _PLOT_HEIGHT)
    return _panel("lead", figure, _on(playtest, "lead"))


def _endings(playtest: "Playtest", width: float) -> Panel:
    layout, shares = playtest.layout, _ending_shares(playtest.expert)
    rows = {style: list(_ending_shares(tally).values()) for style, tally in playtest.styles.items()}
    figure = plots.stacked_plot(rows, [comment(layout, "ending_name", ending) for ending in shares], width)
    return _panel("endings", figure, comment(layout, "endings", shares, layout.rules.max_turns, gauges.HOME_WARNING))


def _ending_shares(tally: Tally) -> dict[str, float]:
    games = {
        "home": tally.home_games,
        "stranded": tally.endings["stranded"],
        "timeout": tally.endings["timeout"],
        "emptied": tally.endings["home"] - tally.home_games,
    }
    return {ending: count / tally.games for ending, count in games.items()}


def _first_home(playtest: "Playtest", width: float) -> Panel:
    rows = [
        ShareRow(style, gauges.first_home_loses(tally), style == "casual") for style, tally in playtest.styles.items()
    ]
    meaning = comment(playtest.layout, "first_home", rows[0].estimate)
    return _panel("first_home", plots.share_plot(rows, width), meaning)


def _sitting_out(playtest: "Playtest", width: float) -> Panel:
    band = Interval(0, gauges.MOST_SIT_OUTS)
    rows = [
        ShareRow(style, gauges.sit_out_rate(tally), style == "casual", band) for style, tally in playtest.styles.items()
    ]
    return _panel("sitting_out", plots.share_plot(rows, width, ("", "", "fine")), _on(playtest, "sitting_out"))


def _special_spaces(playtest: "Playtest", width: float) -> Panel:
    if not playtest.layout.spaces:
        return []
    uses = [playtest.space_use(tally) for tally in playtest.styles.values()]
    rows = _paired_rows([(name, [use[name] for use in uses]) for name in uses[0]], Interval(0, gauges.SELDOM))
    meaning = _on(playtest, "special_spaces")
    return _panel("special_spaces", plots.share_plot(rows, width, (*playtest.styles, "too seldom")), meaning)


def _heat(playtest: "Playtest", table: Table, width: float) -> Flowable:
    landmarks = table.with_placements(
        *(one for one in table.placements if one.piece.kind in (Kind.LOG, Kind.START, Kind.HOME, Kind.MARKER))
    )
    crosses = tuple(Highlight(cell, Mark.BLOCKED) for cell in playtest.idle_logs)
    maps = [
        [
            FigureFlowable(
                draw_scene(Scene(landmarks, highlights=crosses, heat=playtest.heat(tally))).fitted(
                    (width - _GUTTER) / 2, _HEAT_HEIGHT
                )
            ),
            pdf.paragraph(f"{style.title()} play", "caption"),
        ]
        for style, tally in playtest.styles.items()
    ]
    meaning = pdf.paragraph(_on(playtest, "heat"), "cell")
    return KeepTogether([_heading("heat"), _side_by_side(maps, width), Spacer(0, 4), meaning])


def _sample(playtest: "Playtest", table: Table, width: float) -> Flowable:
    sample = playtest.sample
    each = (width - _GUTTER * (len(sample.snapshots) - 1)) / len(sample.snapshots)
    pictures = [
        [
            FigureFlowable(draw_scene(snapshot.scene).fitted(each, _SNAPSHOT_HEIGHT)),
            pdf.paragraph(f"After turn {snapshot.turn}", "caption"),
        ]
        for snapshot in sample.snapshots
    ]
    half = (width - _GUTTER) / 2
    scores = {seat.name: [scores[index] for scores in sample.scores] for index, seat in enumerate(table.seats)}
    result = comment(None, "sample", sample.record, [table.seats[seat].name for seat in sample.record["winners"]])
    course = _panel("scores", plots.score_plot(scores, half, _PLOT_HEIGHT), result)
    heading = _heading("sample")
    return KeepTogether(
        [heading, _side_by_side(pictures, width), _side_by_side([course, _pieces(playtest, table, half)], width)]
    )


def _pieces(playtest: "Playtest", table: Table, width: float) -> Panel:
    needed, nouns = playtest.casual.pieces, nouns_of(table.theme)
    meaning = comment(playtest.layout, "pieces", table.coverage)
    rows = {
        nouns[piece.face] if piece.face in ROLES else piece.face: (percentile(needed[piece.face], 0.5), count)
        for piece, count in table.stock.items()
        if piece.face in needed
    }
    if not rows:
        return [_heading("pieces"), pdf.paragraph(meaning, "cell")]
    return _panel("pieces", plots.count_plot(rows, ("a usual game", "in the kit"), width), meaning)
