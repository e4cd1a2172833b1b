"""`playtest.pdf`: the verdict, and each figure behind it as a plot with a sentence on what it means."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

from reportlab.platypus import Flowable, KeepTogether, Spacer

from boardgen.config.model import Layout
from boardgen.core.findings import Finding
from boardgen.core.table import Form, Highlight, Mark, Scene, Table
from boardgen.games.findings import MOST_SIT_OUTS, Statistic
from boardgen.media.paper import plots
from boardgen.media.paper.plots import ShareRow
from boardgen.media.render import pdf
from boardgen.media.render.figure import Figure
from boardgen.media.render.scene import draw_scene
from boardgen.media.render.to_pdf import FigureFlowable
from boardgen.playtest import gauges, wording
from boardgen.playtest.judge import criteria_of
from boardgen.playtest.report import SELDOM, Playtest
from boardgen.playtest.statistics import Estimate, Interval, mean, percentile, rounded_together, share
from boardgen.playtest.tally import Tally
from boardgen.playtest.wording import comment
from boardgen.theme.words.nouns import ROLES, nouns_of

_RATING_COLOURS = {"playable": plots.STRONG, "flawed": "#A86400", "unplayable": "#B3261E"}
_GUTTER = 20
_HEAT_HEIGHT = 250
_SNAPSHOT_HEIGHT = 170

Panel = list[Flowable]


def playtest_report(layout: Layout, table: Table, playtest: Playtest | None, findings: Sequence[Finding]) -> bytes:
    width, _ = pdf.frame_size(layout.paper)
    story = list(_opening(layout, playtest, findings))
    if playtest is None:
        marks = tuple(Highlight(cell, Mark.FOCUS) for finding in findings for cell in finding.cells)
        story += [Spacer(0, 8), FigureFlowable(draw_scene(Scene(table, highlights=marks)).fitted(width, width * 0.8))]
    else:
        half = (width - _GUTTER) / 2
        topics = (_seats, _ladder, _length, _lead_changes, _endings, _finisher, _sitting_out, _special_spaces)
        panels = [panel for topic in topics if (panel := topic(playtest, half))]
        story += [_side_by_side(pair, width) for pair in zip_longest(panels[::2], panels[1::2], fillvalue=Panel())]
        story += [_heat(playtest, table, width), _sample(playtest, table, width)]
    return pdf.document_bytes(story, paper=layout.paper, title=f"{layout.title}: playtest")


def _opening(layout: Layout, playtest: Playtest | None, findings: Sequence[Finding]) -> Iterator[Flowable]:
    yield pdf.paragraph(layout.title, "title")
    rating = wording.rating(findings)
    coloured = f'<font color="{_RATING_COLOURS[rating]}"><b>{rating.value}</b></font>'
    yield pdf.markup(f"Playtest report: {coloured}", "subtitle")
    readings = playtest.gauges if playtest else []
    meaning = comment(None, "verdict", rating, gauges.in_doubt(readings))
    yield pdf.paragraph(f"{meaning} {comment(layout, 'method', playtest)}")
    for finding in findings:
        grade = f"{finding.severity.value.title()}, {finding.code}."
        hint = re.sub("`([^`]+)`", "“\\1”", finding.hint)
        yield pdf.markup(f"<b>{grade}</b> {pdf.safe(finding.message)} <b>Try:</b> {pdf.safe(hint)}", "bullet")
    for call in wording.close_calls(layout, readings):
        yield pdf.markup(f"<b>Close call, {call.code}.</b> {pdf.safe(call.message)}", "bullet")


def _on(playtest: Playtest, topic: str) -> str:
    return comment(playtest.layout, topic, playtest, gauges)


def _heading(topic: str) -> Flowable:
    return pdf.paragraph(comment(None, "heading", topic), "heading")


def _panel(topic: str, figure: Figure, meaning: str) -> Panel:
    return [_heading(topic), FigureFlowable(figure), Spacer(0, 4), pdf.paragraph(meaning, "cell")]


def _side_by_side(panels: Sequence[Panel], width: float) -> Flowable:
    panel_width = (width - _GUTTER * (len(panels) - 1)) / len(panels)
    cells = [cell for panel in panels for cell in ([Spacer(0, 0), *panel], "")][:-1]
    return pdf.plain_table([cells], ([panel_width, _GUTTER] * len(panels))[:-1])


def _by_style(shares: Iterable[Estimate], labels: Iterable[str], band: Interval | None = None) -> list[ShareRow]:
    """The experts' share, and under it the casual players', which is hollow."""
    return [ShareRow(*row, band) for row in zip(labels, shares, (False, True), strict=True)]


def _seats(playtest: Playtest, width: float) -> Panel:
    wins = Statistic.WIN_RATE if playtest.layout.together else Statistic.SEAT_SHARE
    criteria = [criterion for criterion in criteria_of(playtest.layout) if criterion.statistic is wins]
    lows, highs = zip(*(criterion.allowed for criterion in criteria), strict=True)
    rows = []
    for name, criterion in {criterion.name: criterion for criterion in criteria}.items():
        shares = [gauges.measure(criterion, tally) for tally in playtest.styles.values()]
        rows += _by_style(shares, (name or "everyone", ""), Interval(max(lows), min(highs)))
    return _panel("seats", plots.share_plot(rows, width, (*playtest.styles, "fair")), _on(playtest, "seats"))


def _ladder(playtest: Playtest, width: float) -> Panel:
    if playtest.pure_luck:
        return [_heading("ladder"), pdf.paragraph(comment(None, "pure_luck"), "cell")]
    if playtest.layout.together:
        rows = [ShareRow(rung.bot, rung.win_share) for rung in playtest.ladder]
        return _panel("ladder", plots.share_plot(rows, width), comment(None, "teamwork", playtest))
    luck = Interval(0, 1 / playtest.expert.players)
    rows = [ShareRow(f"{rung.bot} v {rung.rival}", rung.win_share, band=luck) for rung in playtest.ladder]
    figure = plots.share_plot(rows, width, ("", "", "no better than its rivals"))
    climbed = [rung.win_share.interval().low > luck.high for rung in playtest.ladder[:-1]]
    return _panel("ladder", figure, comment(None, "ladder", sum(climbed), len(climbed)))


def _length(playtest: Playtest, width: float) -> Panel:
    lengths = {style.value: tally.lengths for style, tally in playtest.styles.items()}
    return _panel("length", plots.histogram_plot(lengths, "turns", width), _on(playtest, "length"))


def _lead_changes(playtest: Playtest, width: float) -> Panel:
    if playtest.layout.together or not playtest.expert.scores:
        return []
    changes = {style.value: tally.lead_changes for style, tally in playtest.styles.items()}
    figure = plots.histogram_plot(changes, "changes of lead", width)
    return _panel("lead", figure, comment(None, "lead", playtest, mean(playtest.expert.lead_changes).value))


def _endings(playtest: Playtest, width: float) -> Panel:
    layout, games = playtest.layout, {style: _ending_games(tally) for style, tally in playtest.styles.items()}
    seen = list(dict.fromkeys(ending for counts in games.values() for ending in counts))
    rows = {style.value: [counts[ending] / counts.total() for ending in seen] for style, counts in games.items()}
    figure = plots.stacked_plot(rows, [comment(layout, "ending_name", ending) for ending in seen], width)
    percents = {"home": 0} | dict(zip(seen, rounded_together(rows["expert"]), strict=True))
    return _panel("endings", figure, comment(layout, "endings", percents, layout.rules.max_turns))


def _ending_games(tally: Tally) -> Counter[str]:
    """A regular end with no piece in its goal is set apart."""
    emptied = tally.endings["home"] - tally.goals
    return Counter(home=tally.goals, emptied=emptied) + tally.endings - Counter(home=tally.endings["home"])


def _finisher(playtest: Playtest, width: float) -> Panel:
    if not any(tally.finisher_losses for tally in playtest.styles.values()):
        return []
    rows = _by_style(map(gauges.finisher_loses, playtest.styles.values()), playtest.styles)
    return _panel("finisher", plots.share_plot(rows, width), comment(None, "finisher", rows[0].estimate))


def _sitting_out(playtest: Playtest, width: float) -> Panel:
    shares = [share(tally.sit_outs, tally.games) for tally in playtest.styles.values()]
    rows = _by_style(shares, playtest.styles, Interval(0, MOST_SIT_OUTS))
    meaning = comment(playtest.layout, "sitting_out", playtest, MOST_SIT_OUTS)
    return _panel("sitting_out", plots.share_plot(rows, width, ("", "", "fine")), meaning)


def _special_spaces(playtest: Playtest, width: float) -> Panel:
    if not playtest.layout.spaces:
        return []
    uses = [playtest.space_use(tally) for tally in playtest.styles.values()]
    rows = []
    for name in playtest.spaces_to_show:
        rows += _by_style([use[name] for use in uses], (name, ""), Interval(0, SELDOM))
    meaning = comment(None, "special_spaces", playtest, SELDOM)
    return _panel("special_spaces", plots.share_plot(rows, width, (*playtest.styles, "too seldom")), meaning)


def _boards(scenes: Mapping[str, Scene], width: float, height: float) -> Flowable:
    """Side by side, each above its caption."""
    room, panels = (width - _GUTTER * (len(scenes) - 1)) / len(scenes), []
    for caption, scene in scenes.items():
        panels.append([FigureFlowable(draw_scene(scene).fitted(room, height)), pdf.paragraph(caption, "caption")])
    return _side_by_side(panels, width)


def _heat(playtest: Playtest, table: Table, width: float) -> Flowable:
    fixed = (placement for placement in table.placements if placement.piece.form not in (Form.FIGURE, Form.DISC))
    crosses = tuple(Highlight(cell, Mark.BLOCKED) for cell in playtest.idle_blocks)
    bare = Scene(table.with_placements(*fixed), highlights=crosses)
    maps = {
        f"{style.title()} play": replace(bare, heat=playtest.heat(tally)) for style, tally in playtest.styles.items()
    }
    meaning = pdf.paragraph(comment(playtest.layout, "heat", playtest, SELDOM), "cell")
    return KeepTogether([_heading("heat"), _boards(maps, width, _HEAT_HEIGHT), Spacer(0, 4), meaning])


def _sample(playtest: Playtest, table: Table, width: float) -> Flowable:
    sample, half = playtest.sample, (width - _GUTTER) / 2
    snapshots = {f"After turn {turn}": scene for turn, scene in sample.snapshots.items()}
    result = comment(None, "sample", sample.record, [table.seats[seat].name for seat in sample.record["winners"]])
    course: Panel = [pdf.paragraph(result, "cell")]
    if any(map(any, sample.scores)):
        scores = {seat.name: [scores[index] for scores in sample.scores] for index, seat in enumerate(table.seats)}
        course = _panel("scores", plots.score_plot(scores, half), result)
    below = _side_by_side([course, _pieces(playtest, table, half)], width)
    return KeepTogether([_heading("sample"), _boards(snapshots, width, _SNAPSHOT_HEIGHT), below])


def _pieces(playtest: Playtest, table: Table, width: float) -> Panel:
    if table.coverage is None:
        return []
    needed, nouns = playtest.casual.pieces, nouns_of(table.theme)
    rows = {
        nouns[piece.face] if piece.face in ROLES else piece.face: (percentile(needed[piece.face], 0.5), count)
        for piece, count in table.stock.items()
        if piece.face in needed
    }
    figure = plots.count_plot(rows, ("a usual game", "in the kit"), width)
    return _panel("pieces", figure, comment(None, "pieces", table.coverage))
