"""A verdict in the terminal."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from boardgen.cli.common import out
from boardgen.core.findings import Finding, Severity

if TYPE_CHECKING:
    from boardgen.config.model import Layout
    from boardgen.kit.verdict import Verdict
    from boardgen.playtest.report import Playtest
    from boardgen.playtest.statistics import Estimate

VERDICT_STYLES = {"playable": "bold green", "flawed": "bold yellow", "unplayable": "bold red"}
_SEVERITY_STYLES = {Severity.WARNING: "bold yellow", Severity.ERROR: "bold red"}


def show_verdict(layout: "Layout", verdict: "Verdict", console: Console = out) -> None:
    """The board, the figures, each finding with what to try, and the verdict last, where the eye lands."""
    from boardgen.playtest import gauges
    from boardgen.playtest.wording import comment

    console.print(Text(layout.title, "bold"), end="\n\n")
    show_board(layout, verdict.findings, console)
    if playtest := verdict.playtest:
        console.print(_figures(playtest))
        if playtest.dead_regions or playtest.idle_logs:
            show_note("unused", comment(layout, "unused", playtest, gauges), console=console)
        if playtest.idle_spaces:
            show_note("unused", comment(layout, "idle_spaces", playtest, gauges), console=console)
    else:
        console.print()
    for call in verdict.close_calls:
        show_note("close call", f"{call.code}: {call.message}", "bold cyan", console)
    show_findings(verdict.findings, console)
    meaning = comment(None, "verdict", verdict.verdict, bool(verdict.close_calls))
    rating = (verdict.verdict.value, VERDICT_STYLES[verdict.verdict])
    console.print(Text.assemble(("Verdict: ", "bold"), rating, f". {meaning}"))


def show_board(layout: "Layout", findings: Iterable[Finding] = (), console: Console = out) -> None:
    from boardgen.core.table import Highlight, Scene
    from boardgen.games import game_of
    from boardgen.media.terminal import draw, key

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


def _figures(playtest: "Playtest") -> Table:
    table = plain_table("", "Expert play", "Casual play", "Should be")
    for row in _rows(playtest):
        table.add_row(*(Text.assemble(cell) for cell in row))
    return table


def _rows(playtest: "Playtest") -> Iterator[tuple[str | Text, ...]]:
    from boardgen.playtest import gauges, wording
    from boardgen.playtest.gauges import Code

    casual = {(gauge.code, gauge.seat): gauge.estimate for gauge in gauges.self_play_gauges(playtest.casual)}
    judged = {(gauge.code, gauge.seat): gauge for gauge in playtest.judgement.gauges}

    def row(name: str, *keys: tuple[Code, int | None], wanted: str = "") -> Iterator[tuple[str | Text, ...]]:
        if gauge := judged.get(keys[0]):
            severity = next(filter(None, (judged[key].severity for key in keys)), None)
            expert = _estimate(gauge.estimate, _SEVERITY_STYLES[severity] if severity else "")
            beside = _estimate(casual[keys[0]]) if keys[0] in casual else ""
            yield name, expert, beside, Text(wanted or wording.wanted(gauge), "dim")

    tallies = playtest.styles.values()
    for seat, player in enumerate(playtest.layout.players):
        yield from row(f"{player.name} wins", (Code.SEAT_ADVANTAGE, seat))
    yield from row("Shared wins", (Code.MANY_TIES, None))
    yield from row("Ends home", (Code.RARELY_HOME, None))
    lengths = "–".join(map(str, gauges.TURNS_EACH))
    yield from row("Turns a player", (Code.TOO_SHORT, None), (Code.TOO_LONG, None), wanted=lengths)
    yield from row("Beats random moves", (Code.LUCK_ONLY, None))
    sitting_out = judged[Code.SITS_OUT, None]
    yield (
        "Someone sits out",
        _estimate(gauges.sit_out_rate(playtest.expert)),
        _estimate(sitting_out.estimate, _SEVERITY_STYLES[sitting_out.severity] if sitting_out.severity else ""),
        Text(wording.wanted(sitting_out), "dim"),
    )
    for space in playtest.layout.spaces:
        yield f"{space.name} is used", *(_estimate(playtest.space_use(tally)[space.name]) for tally in tallies)
    yield (
        f"Minutes, at {gauges.SECONDS_A_TURN} s a turn",
        *(f"{gauges.minutes(t.mean_turns):.0f}" for t in tallies),
    )
    yield "Games played", *(f"{tally.games:,}" for tally in tallies)


def _estimate(estimate: "Estimate", style: str = "") -> Text:
    from boardgen.playtest import wording

    return Text.assemble((wording.figure(estimate), style), (f" ({wording.spread(estimate)})", "dim"))
