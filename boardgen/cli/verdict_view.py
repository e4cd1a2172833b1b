"""A verdict in the terminal."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from boardgen.cli.common import out
from boardgen.config.model import Layout
from boardgen.core.findings import Finding, Severity
from boardgen.core.table import Highlight, Scene
from boardgen.games import game_of
from boardgen.games.findings import Limits, Style
from boardgen.kit.verdict import Verdict
from boardgen.media.terminal import draw, key
from boardgen.playtest import wording
from boardgen.playtest.gauges import SECONDS_A_TURN, Gauge, measure, minutes
from boardgen.playtest.report import SELDOM, Playtest
from boardgen.playtest.statistics import Estimate
from boardgen.playtest.wording import comment

VERDICT_STYLES = {"playable": "bold green", "flawed": "bold yellow", "unplayable": "bold red"}
_SEVERITY_STYLES = {Severity.WARNING: "bold yellow", Severity.ERROR: "bold red"}


def show_verdict(layout: Layout, verdict: Verdict, console: Console = out) -> None:
    """The board, the figures, each finding with what to try, and the verdict last, where the eye lands."""
    console.print(Text(layout.title, "bold"), end="\n\n")
    show_board(layout, verdict.findings, console)
    if playtest := verdict.playtest:
        console.print(_figures(playtest))
        if playtest.pure_luck:
            show_note("skill", comment(None, "pure_luck"), console=console)
        elif playtest.together:
            show_note("skill", comment(None, "teamwork", playtest), console=console)
        if playtest.dead_regions or playtest.idle_blocks:
            show_note("unused", comment(layout, "unused", playtest, SELDOM), console=console)
        if playtest.idle_spaces:
            show_note("unused", comment(layout, "idle_spaces", playtest, SELDOM), console=console)
    else:
        console.print()
    for call in verdict.close_calls:
        show_note("close call", f"{call.code}: {call.message}", "bold cyan", console)
    show_findings(verdict.findings, console)
    meaning = comment(None, "verdict", verdict.verdict, verdict.too_close_to_call)
    rating = (verdict.verdict.value, VERDICT_STYLES[verdict.verdict])
    console.print(Text.assemble(("Verdict: ", "bold"), rating, f". {meaning}"))


def show_board(layout: Layout, findings: Iterable[Finding] = (), console: Console = out) -> None:
    table = game_of(layout).table(layout)
    marks = tuple(Highlight(cell) for finding in findings for cell in finding.cells)
    console.print(draw(Scene(table, highlights=marks)), key(table), sep="\n\n", soft_wrap=True)


def show_findings(findings: Iterable[Finding], console: Console = out) -> None:
    for finding in findings:
        text = Text.assemble((f"{finding.code}: ", "bold"), finding.message, ("\nTry: ", "bold"), finding.hint)
        show_note(finding.severity.value, text, _SEVERITY_STYLES[finding.severity], console)


def show_note(label: str, text: str | Text, style: str = "dim", console: Console = out) -> None:
    """A paragraph that hangs from a label. Away from a terminal it is not wrapped, so that it can be searched."""
    if not console.is_terminal:
        console.print(Text.assemble(f"{label}: ", text), soft_wrap=True, end="\n\n")
        return
    grid = Table.grid(padding=(0, 1))
    grid.add_column(min_width=10, no_wrap=True)
    grid.add_column(overflow="fold")
    grid.add_row(Text(label, style), Text.assemble(text))
    console.print(grid, "")


def plain_table(*headings: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for heading in headings:
        table.add_column(Text(heading), overflow="fold")
    return table


def _figures(playtest: Playtest) -> Table:
    table, tallies = plain_table("", "Expert play", "Casual play", "Should be"), playtest.styles.values()
    by_figure = defaultdict(list)
    for gauge in playtest.gauges:
        if gauge.severity or not gauge.criterion.rule:
            by_figure[gauge.criterion.statistic, gauge.criterion.seat, gauge.criterion.rule].append(gauge)
    for gauges in by_figure.values():
        table.add_row(*_row(playtest, gauges))
    for name in playtest.spaces_to_show:
        table.add_row(Text(f"{name} is used"), *(_estimate(playtest.space_use(tally)[name]) for tally in tallies))
    table.add_row(f"Minutes, at {SECONDS_A_TURN} s a turn", *(f"{minutes(tally.mean_turns):.0f}" for tally in tallies))
    table.add_row("Games played", *(f"{tally.games:,}" for tally in tallies))
    return table


def _row(playtest: Playtest, gauges: list[Gauge]) -> Iterator[Text]:
    """One figure in both styles of play, coloured where it is a finding."""
    criterion = gauges[0].criterion
    colours = {gauge.criterion.style: _SEVERITY_STYLES[gauge.severity] for gauge in gauges if gauge.severity}
    yield Text(wording.label(criterion))
    if criterion.style is Style.MIXED:
        yield from (_estimate(gauges[0].estimate, colours.get(Style.MIXED, "")), Text())
    else:
        for style, tally in playtest.styles.items():
            yield _estimate(measure(criterion, tally), colours.get(style, ""))
    lows, highs = zip(*(gauge.criterion.allowed for gauge in gauges), strict=True)
    yield Text(wording.wanted(criterion.statistic, Limits(max(lows), min(highs))), "dim")


def _estimate(estimate: Estimate, style: str = "") -> Text:
    if not estimate.games:
        return Text("–")
    return Text.assemble((wording.figure(estimate), style), (f" ({wording.spread(estimate)})", "dim"))
