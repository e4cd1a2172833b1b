"""Verdicts, and the results of the commands that play games, in the terminal."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from rich import box
from rich.table import Table
from rich.text import Text

from boardgen.cli.common import out
from boardgen.config.model import Layout
from boardgen.core.barriers import counted
from boardgen.core.findings import Finding, Severity
from boardgen.core.table import Highlight, Scene
from boardgen.games import game_of
from boardgen.games.findings import Limits, Style
from boardgen.kit.verdict import Verdict, as_printed
from boardgen.media.terminal import draw, key
from boardgen.playtest import wording
from boardgen.playtest.gauges import SECONDS_A_TURN, Gauge, measure, minutes, seat_share
from boardgen.playtest.report import SELDOM, Playtest
from boardgen.playtest.statistics import Estimate, Share, rounded_together, share
from boardgen.playtest.wording import comment, of_a_search

if TYPE_CHECKING:
    from boardgen import Comparison, Invention, Simulation, Solution, Tuning

_VERDICT_STYLES = {"playable": "bold green", "flawed": "bold yellow", "unplayable": "bold red"}
_SEVERITY_STYLES = {Severity.WARNING: "bold yellow", Severity.ERROR: "bold red"}


def show_check(verdict: Verdict) -> None:
    show_verdict(layout := as_printed(verdict.layout), verdict.for_layout(layout))


def show_verdict(layout: Layout, verdict: Verdict) -> None:
    """The board, the figures, each finding with what to try, and the verdict last, where the eye lands."""
    out.print(Text(layout.title, "bold"), end="\n\n")
    _show_board(layout, verdict.findings)
    if playtest := verdict.playtest:
        out.print(_figures(playtest))
        if playtest.pure_luck:
            _show_note("skill", comment(None, "pure_luck"))
        elif playtest.layout.together:
            _show_note("skill", comment(None, "teamwork", playtest))
        if playtest.dead_regions or playtest.idle_blocks:
            _show_note("unused", comment(layout, "unused", playtest, SELDOM))
        if playtest.idle_spaces:
            _show_note("unused", comment(layout, "idle_spaces", playtest, SELDOM))
    else:
        out.print()
    for call in verdict.close_calls:
        _show_note("close call", f"{call.code}: {call.message}", "bold cyan")
    _show_findings(verdict.findings)
    meaning = comment(None, "verdict", verdict.verdict, verdict.too_close_to_call)
    rating = (verdict.verdict.value, _VERDICT_STYLES[verdict.verdict])
    out.print(Text.assemble(("Verdict: ", "bold"), rating, f". {meaning}"))


def _show_board(layout: Layout, findings: Iterable[Finding] = ()) -> None:
    table = game_of(layout).table(layout)
    marks = tuple(Highlight(cell) for finding in findings for cell in finding.cells)
    out.print(draw(Scene(table, highlights=marks)), key(table), sep="\n\n", soft_wrap=True)


def _show_findings(findings: Iterable[Finding]) -> None:
    for finding in findings:
        text = Text.assemble((f"{finding.code}: ", "bold"), finding.message, ("\nTry: ", "bold"), finding.hint)
        _show_note(finding.severity.value, text, _SEVERITY_STYLES[finding.severity])


def _show_note(label: str, text: str | Text, style: str = "dim") -> None:
    """A paragraph that hangs from a label. Away from a terminal it is not wrapped, so that it can be searched."""
    if not out.is_terminal:
        out.print(Text.assemble(f"{label}: ", text), soft_wrap=True, end="\n\n")
        return
    grid = Table.grid(padding=(0, 1))
    grid.add_column(min_width=10, no_wrap=True)
    grid.add_column(overflow="fold")
    grid.add_row(Text(label, style), Text.assemble(text))
    out.print(grid, "")


def _plain_table(*headings: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for heading in headings:
        table.add_column(Text(heading), overflow="fold")
    return table


def _figures(playtest: Playtest) -> Table:
    table, tallies = _plain_table("", "Expert play", "Casual play", "Should be"), playtest.styles.values()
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


def show_comparison(comparison: "Comparison") -> None:
    sides = (comparison.a, comparison.b)
    heading = "From A to B:" if comparison.edits else "The configs are the same in all that affects play."
    out.print(heading, style="bold")
    for edit in comparison.edits:
        out.print(f"  {edit}", soft_wrap=True)

    table = _plain_table("", f"A: {comparison.a.layout.name}", f"B: {comparison.b.layout.name}", "B less A", "")
    table.add_row("verdict", *(Text(side.verdict.value, _VERDICT_STYLES[side.verdict]) for side in sides))
    table.add_row("findings", *("\n".join(dict.fromkeys(f.code for f in side.findings)) or "none" for side in sides))
    for row in comparison.measures:
        values = (wording.figure(estimate) if estimate else "–" for estimate in (row.a, row.b))
        shown = call = ""
        if row.a and row.b and row.gap:
            gap, reach = row.b.value - row.a.value, (row.gap.high - row.gap.low) / 2
            shown = f"{100 * gap:+.1f} ± {100 * reach:.1f}" if isinstance(row.a, Share) else f"{gap:+.2f} ± {reach:.2f}"
            call = "real" if row.beyond_noise else "noise"
        table.add_row(Text(row.name), *values, shown, call, style="bold" if row.beyond_noise else "")
    out.print(table, of_a_search("compared", comparison))


def show_tuning(tuning: "Tuning") -> None:
    if tuning.changes:
        _show_board(as_printed(tuning.layout))
        out.print()
        for finding in tuning.before:
            _show_note("before", f"{finding.code}: {finding.message}")
        for number, (change, reason) in enumerate(zip(tuning.changes, tuning.reasons, strict=True), start=1):
            _show_note(f"change {number}", Text.assemble((f"{change.text}. ", "bold"), reason), "bold cyan")
        if tuning.readings:
            _show_note("after", f"Now {'; '.join(tuning.readings)}.")
    _show_findings(tuning.after)
    out.print(tuning.summary, style="bold green" if tuning.mended else "bold red", soft_wrap=True)
    out.print(f"Wrote {tuning.path}." if tuning.path else "Nothing was written.", soft_wrap=True)


def show_invention(invention: "Invention") -> None:
    table = _plain_table("File", "Title", "Size", "Minutes", "Wins by seat")
    for invented in invention.layouts:
        board, tally = invented.layout.board.map, invented.tally
        wins = " ".join(f"{seat_share(tally, seat).percent}%" for seat in range(tally.players))
        length = f"{minutes(tally.mean_turns):.0f}"
        table.add_row(Text(invented.path.name), invented.layout.title, f"{board.columns}×{board.rows}", length, wins)
    if invention.layouts:
        out.print(table)
    out.print(invention.summary, style="bold green" if invention.complete else "bold red", soft_wrap=True)
    if invention.contact_sheet:
        out.print(f"Each has a page in {invention.contact_sheet}, to keep in the box.", soft_wrap=True)


def show_solution(layout: Layout, solution: "Solution") -> None:
    out.print(f"{layout.title}: perfect play, from {solution.positions:,} positions", style="bold")
    for player, wins in zip(as_printed(layout).players, solution.win_share, strict=True):
        out.print(f"  {wins:7.2%}  {player.name}")


def show_simulation(layout: Layout, simulation: "Simulation") -> None:
    tally, together = simulation.tally, layout.together
    out.print(f"{layout.title}: {counted(tally.games, 'game')} in {simulation.seconds:.2f} s", style="bold")
    rows = [
        (player.name, bot, tally.win_share(seat, tally.games), tally.scores[seat])
        for seat, (player, bot) in enumerate(zip(as_printed(layout).players, simulation.bots, strict=True))
    ]
    if together:
        rows = [("Everyone", ", ".join(simulation.bots), share(tally.won, tally.games), tally.scores.total())]
    if tally.won < tally.games:
        rows.append(("Nobody", "", share(tally.games - tally.won, tally.games), 0))

    table = Table("Player", "Bot", box=None, padding=(0, 2))
    for heading in ("Wins", "95% interval", "Mean score"):
        table.add_column(heading, justify="right")
    thousandths = rounded_together([wins.value for _, _, wins, _ in rows], 1000)
    for (name, bot, wins, points), part in zip(rows, thousandths, strict=True):
        low, high = wins.interval()
        score = f"{points / tally.games:.2f}" if bot else ""
        table.add_row(Text(name), bot, f"{part / 1000:.1%}", f"{low:.1%} to {high:.1%}", score)
    out.print(table)
    thousandths = rounded_together([games / tally.games for games in tally.endings.values()], 1000)
    endings = ", ".join(f"{part / 1000:.1%} {ending}" for ending, part in zip(tally.endings, thousandths, strict=True))
    ties = "" if together else f" Shared wins: {tally.ties / tally.games:.1%}."
    out.print(f"{tally.mean_turns:.1f} turns a game. Endings: {endings}.{ties}")
