"""Is this layout a good game, and can it be printed? Proofs first, then games."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from boardgen.config.model import Layout
from boardgen.core.board import Cell
from boardgen.core.findings import UNPRINTABLE, Finding, Severity
from boardgen.core.table import Usage
from boardgen.games import game_of
from boardgen.games.findings import Style
from boardgen.kit.manifest import Manifest
from boardgen.playtest import gauges
from boardgen.playtest.statistics import mean
from boardgen.playtest.tally import Tally
from boardgen.playtest.wording import CloseCall, Rating, close_calls, rating
from boardgen.runtime.progress import Progress, silent

if TYPE_CHECKING:
    from boardgen.playtest.report import Playtest


@dataclass(frozen=True)
class Verdict:
    layout: Layout = field(repr=False)
    seed: int
    findings: tuple[Finding, ...]
    """Errors first."""
    playtest: "Playtest | None" = field(default=None, repr=False)
    """None when a proof made games needless."""

    @property
    def verdict(self) -> Rating:
        return rating(self.findings)

    @property
    def close_calls(self) -> tuple[CloseCall, ...]:
        return tuple(close_calls(self.layout, self.playtest.gauges)) if self.playtest else ()

    @property
    def too_close_to_call(self) -> bool:
        """Whether the games left the verdict itself in doubt, so that another seed may give another."""
        return self.playtest is not None and bool(gauges.in_doubt(self.playtest.gauges))

    def passes(self, strict: bool = False) -> bool:
        return self.verdict is Rating.PLAYABLE or (self.verdict is Rating.FLAWED and not strict)

    def blocks(self, part: str) -> bool:
        """Whether an error stands in the way of this part of a kit: `print`, `paper` or `lego`."""
        errors = (finding for finding in self.findings if finding.severity is Severity.ERROR)
        return any(finding.code != UNPRINTABLE or part == "print" for finding in errors)

    def for_layout(self, layout: Layout) -> "Verdict":
        """The same games, worded for a layout that differs only in how it looks or prints."""
        if layout == self.layout:
            return self
        if self.playtest is None:
            return Verdict(layout, self.seed, tuple(quick_findings(layout)))
        return _played(self.playtest.for_layout(layout), print_findings(layout))

    @cached_property
    def usage(self) -> Usage:
        """The loose pieces that play needs. Where no games were played, asking for this plays them."""
        if self.playtest:
            return self.playtest.usage
        from boardgen.playtest.arena import Arena
        from boardgen.playtest.judge import play_casually
        from boardgen.playtest.report import pieces_needed

        return pieces_needed(self.layout, play_casually(self.layout, self.seed, Arena()).tally)

    @property
    def heat(self) -> Mapping[Cell, float]:
        """The share of expert games in which each space was used."""
        return self.playtest.heat(self.playtest.expert) if self.playtest else {}

    def to_json(self) -> dict[str, Any]:
        playtest = self.playtest
        return {
            "verdict": self.verdict.value,
            "too_close_to_call": self.too_close_to_call,
            "findings": [finding.to_json() for finding in self.findings],
            "close_calls": [call._asdict() for call in self.close_calls],
            "playtest": playtest.expert.to_json(playtest.seconds) if playtest else None,
            "report": _report_json(playtest) if playtest else None,
        }


def _report_json(playtest: "Playtest") -> dict[str, Any]:
    """Holds no timing, so the same seed gives the same document. Every game has the same fields."""
    from boardgen.playtest.judge import budgets_of

    budget = budgets_of(playtest.layout)[Style.EXPERT]
    ladder = [
        {"bot": bot, "against": rival, "games": wins.games}
        | {"win_share": wins.value, "win_share_interval": list(wins.interval())}
        for bot, rival, wins in playtest.ladder
    ]
    spaces, idle = [], playtest.idle_spaces
    for space, (name, as_played) in zip(playtest.layout.spaces, playtest.space_names.items(), strict=True):
        entry: dict[str, Any] = {"name": name, "cells": list(map(str, space.cells)), "matters": name not in idle}
        for style, tally in playtest.styles.items():
            games, turns = tally.space_games[as_played], tally.space_turns[as_played]
            entry[style.value] = {"share_of_games": games / tally.games, "uses_a_game": turns / tally.games}
        spaces.append(entry)
    return {
        "budget": {"games": budget.most_games, "turns": budget.turns},
        "seconds_a_turn": gauges.SECONDS_A_TURN,
        **{style.value: _style_json(playtest, tally) for style, tally in playtest.styles.items()},
        "pure_luck": playtest.pure_luck,
        "skill_ladder": ladder,
        "dead_regions": [list(map(str, region)) for region in playtest.dead_regions],
        "idle_logs": list(map(str, playtest.idle_blocks)),
        "spaces": spaces,
        "pieces_needed": dict(playtest.usage),
        "sample_game": playtest.sample_record,
    }


def _style_json(playtest: "Playtest", tally: Tally) -> dict[str, Any]:
    return tally.to_json() | {
        "minutes": gauges.minutes(tally.mean_turns),
        "usual_turns": list(gauges.usual_turns(tally)),
        "home_rate": tally.goals / tally.games,
        "sit_out_rate": tally.sit_outs / tally.games,
        "first_home_loses": gauges.finisher_loses(tally).value if tally.finisher_games else None,
        "mean_lead_changes": mean(tally.lead_changes).value,
        "heat": {str(cell): heat for cell, heat in playtest.heat(tally).items()},
    }


def quick_findings(layout: Layout) -> list[Finding]:
    """What can be said without playing: the route proofs, and whether the kit can be printed."""
    return [*game_of(layout).prove(layout), *print_findings(layout)]


def print_findings(layout: Layout) -> list[Finding]:
    from boardgen.media.printing.plan.limits import unprintable

    return unprintable(game_of(layout).table(layout), layout.grid, layout.printer, layout.kit)


def as_printed(layout: Layout, have: Sequence[Manifest] = ()) -> Layout:
    """In the colours of its spools, with the names that the players then have."""
    if not layout.printer.spools:  # Choosing among them plans a kit, which is slow to import.
        return layout
    from boardgen.media.printing.spools import with_spools

    return with_spools(layout, have)


def check(layout: Layout, *, seed: int = 0, workers: int | None = None, progress: Progress = silent) -> Verdict:
    """Prove and playtest a layout. The seed alone fixes the result."""
    found = quick_findings(layout)
    if any(finding.code != UNPRINTABLE for finding in found):
        return Verdict(layout, seed, tuple(found))

    from boardgen.playtest.arena import Arena
    from boardgen.playtest.report import playtest

    return _played(playtest(layout, seed, Arena(workers, progress=progress)), found)


def _played(playtest: "Playtest", unprintable: list[Finding]) -> Verdict:
    found = [*unprintable, *playtest.findings]
    found.sort(key=lambda finding: finding.severity is not Severity.ERROR)
    return Verdict(playtest.layout, playtest.seed, tuple(found), playtest)
