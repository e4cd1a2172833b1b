"""Is this layout a good game, and can it be printed? Proofs first, then games."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from boardgen.config.model import Layout
from boardgen.core.board import Cell
from boardgen.core.findings import UNPRINTABLE, Finding, Severity
from boardgen.core.table import Usage
from boardgen.games import game_of
from boardgen.media.printing.plan import unprintable
from boardgen.playtest.wording import CloseCall, Rating, rating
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
        return self.playtest.close_calls if self.playtest else ()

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
        return _played(replace(self.playtest, layout=layout), print_findings(layout))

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
            "findings": [finding.to_json() for finding in self.findings],
            "close_calls": [call.to_json() for call in self.close_calls],
            "playtest": playtest.expert.to_json(playtest.seconds) if playtest else None,
            "report": playtest.to_json() if playtest else None,
        }


def quick_findings(layout: Layout) -> list[Finding]:
    """What can be said without playing: the route proofs, and whether the kit can be printed."""
    return [*game_of(layout).prove(layout), *print_findings(layout)]


def print_findings(layout: Layout) -> list[Finding]:
    return unprintable(game_of(layout).table(layout), layout.grid, layout.printer, layout.kit)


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
