"""Find the smallest change that clears a layout's findings."""

import os
import random
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

from boardgen.config.model import Layout
from boardgen.config.reading import syntax_of
from boardgen.config.writing import to_yaml
from boardgen.core.board import Cell
from boardgen.core.errors import InputError
from boardgen.core.findings import Finding
from boardgen.games import game_of
from boardgen.games.designer import OUTLINE, Change
from boardgen.games.findings import Style
from boardgen.games.rewriting import with_files_named, write_changes
from boardgen.kit.verdict import print_findings
from boardgen.lab.briefs import checked_budget, read_kept, relative_to, require_room
from boardgen.lab.candidates import COST_OF_A_CANDIDATE, Candidate, Neighbourhood, all_but_one
from boardgen.lab.cluster import open_arena
from boardgen.lab.owned import OwnedKits
from boardgen.lab.screen import Screen
from boardgen.playtest import wording
from boardgen.playtest.arena import EXPERT, Arena, BudgetSpentError
from boardgen.playtest.gauges import Gauge
from boardgen.playtest.judge import Judgement, judge
from boardgen.playtest.wording import CloseCall, of_a_search
from boardgen.runtime.files import write_atomically
from boardgen.runtime.progress import SAVING, Progress, silent

MOST_CHANGES = 6

_BATCH = 96
_BASES = 2
_STALENESS = 0.4
"""What each batch that was built on a candidate adds to its score."""
_MOST_PROOFS_A_BATCH = 1200
_CALIBRATION_GAMES = 300
_EXPLAINING_GAMES = 224


@dataclass(frozen=True)
class Adjustment:
    text: str
    reason: str
    cells: tuple[Cell, ...]

    def to_json(self) -> dict[str, Any]:
        return {"text": self.text, "reason": self.reason, "cells": [str(cell) for cell in self.cells]}


@dataclass(frozen=True)
class Tuning:
    layout: Layout = field(repr=False)
    """The mended layout; failing that, the best that was found, which may be the original."""
    changes: tuple[Adjustment, ...]
    mended: bool
    """True if `layout` has no findings, which includes an original that had none."""
    summary: str
    before: tuple[Finding, ...]
    after: tuple[Finding, ...]
    readings: tuple[str, ...] = ()
    """The figures of `layout` that matter to the findings."""
    spent: int = 0
    interrupted: bool = False
    path: Path | None = None
    """The config that was written. A search that found nothing better writes none."""

    def to_json(self) -> dict[str, Any]:
        return {
            "mended": self.mended,
            "interrupted": self.interrupted,
            "summary": self.summary,
            "changes": [change.to_json() for change in self.changes],
            "before": [finding.to_json() for finding in self.before],
            "after": [finding.to_json() for finding in self.after],
            "file": self.path and str(self.path),
            "spent": self.spent,
        }


def tune(
    layout: Layout,
    output: str | os.PathLike[str] | None = None,
    *,
    keep: Collection[str] = (),
    reshape: bool = False,
    owned: OwnedKits | None = None,
    budget: int | None = None,
    force: bool = False,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress = silent,
    scheduler: str | None = None,
) -> Tuning:
    """Mend a layout, leaving alone what `keep` names, and the outline unless `reshape` is true.

    `budget` counts expert games, after the first check. Ctrl-C during the search gives its best result so far.
    """
    designer, kept = game_of(layout).designer(), read_kept(keep, layout, owned is not None)
    aspects = [aspect for aspect in designer.aspects if aspect not in kept and (reshape or aspect != OUTLINE)]
    if owned:
        owned.require_board(layout, designer.chance)
    budget = checked_budget(budget, len(layout.players))
    path = None if output is None else _checked_path(Path(output), layout, force)
    with open_arena(scheduler, workers, progress) as arena:
        tuning = _Search(layout, aspects, owned, seed, arena).finish(budget)
    if path is None or not (tuning.mended or tuning.changes):
        return tuning
    progress(SAVING, 0, None)
    write_atomically(path, _config_text(layout, tuning.layout, path))
    return replace(tuning, path=path)


def _config_text(old: Layout, new: Layout, path: Path) -> str:
    source, file_as = old.source, relative_to(path.parent)
    if not source.text:
        return to_yaml(new.to_data(file_as))
    return with_files_named(replace(source, text=write_changes(source.text, old, new, source.syntax)), file_as)


def _checked_path(path: Path, layout: Layout, force: bool) -> Path:
    if syntax_of(path) != layout.source.syntax:
        raise InputError(
            f"{path}: the new config keeps the old one's syntax, so that its comments survive.\n"
            f"    Give a name that ends in .{layout.source.syntax}."
        )
    require_room(path, force)
    return path


class _Search:
    """Adds one change at a time to the best layout so far, and after a success tries to do with fewer."""

    def __init__(self, layout: Layout, aspects: list[str], owned: OwnedKits | None, seed: int, arena: Arena) -> None:
        rng = random.Random(f"tune {seed}")
        self.original = Candidate(layout, owned=owned, tried=True)
        self.owned, self.seed = owned, seed
        self.arena, self.screen = arena, Screen(arena, rng)
        self.around = Neighbourhood(self.original, aspects, rng)
        self.nearest_to_a_route = self.original
        self.built_on: Counter[Candidate] = Counter()
        self.winner: tuple[Candidate, Judgement] | None = None
        self.unprintable = print_findings(layout)
        self.flaws = list(dict.fromkeys(self.original.disproofs))
        self.doubts: list[CloseCall] = []
        """A layout that is too close to call would fail on some seeds, so it needs mending too."""
        self.unused: list[Finding] = []
        """A rule that plays no part is most likely a slip, and only the maker knows what was meant."""
        if not self.flaws:
            judgement = judge(layout, seed, arena)
            self.screen.learn(self.original, judgement)
            unused = [gauge for gauge in judgement.gauges if gauge.criterion.rule and gauge.severity]
            gauges = [gauge for gauge in judgement.gauges if gauge not in unused]
            self.original.excused = [gauge.criterion.rule for gauge in unused]
            self.flaws, self.unused = wording.findings(layout, gauges), wording.findings(layout, unused)
            self.doubts = [] if self.flaws else wording.close_calls(layout, gauges)

    def finish(self, budget: int) -> Tuning:
        if not (self.flaws or self.doubts):
            return self._result(None)
        self.arena.spent, self.arena.budget, self.arena.stage = 0, budget, "Trying changes"
        try:
            self._run()
        except BudgetSpentError:
            return self._result("budget")
        except KeyboardInterrupt:
            return self._result("stopped")
        return self._result("exhausted")

    def _run(self) -> None:
        if self.screen.known:
            self.screen.calibrate([self.original], _CALIBRATION_GAMES)
        while not self.winner:
            stuck_at = self.nearest_to_a_route
            if batch := self._next_batch():
                self._try(self.screen.shortlist(batch))
            elif self.nearest_to_a_route is stuck_at:
                return
        while self._shrink(self.winner[0]):
            pass

    def _next_batch(self) -> list[Candidate]:
        """The neighbours of the best few so far. One that has been built on in vain gives way to the next."""
        scores = {base: self.screen.score(base) + _STALENESS * self.built_on[base] for base in self.screen.hopefuls}
        bases = sorted(scores, key=scores.__getitem__)
        batch: list[Candidate] = []
        for base in bases or [self.nearest_to_a_route]:
            if len(batch) < _BATCH * 3 // 4:
                self.built_on[base] += 1
                batch += self._neighbours(base, _BATCH // min(_BASES, len(bases) or 1))
        return batch

    def _neighbours(self, base: Candidate, count: int) -> list[Candidate]:
        """With one change swapped for another, or with one more."""
        swaps = all_but_one(base.changes)
        can_grow = len(base.changes) < MOST_CHANGES
        per_swap = (count // 3 if can_grow else count) // max(1, len(swaps))
        batch = [swap for kept in swaps for swap in self._routed(self.around.one_more(kept), per_swap)]
        if can_grow:
            walls = {cell for finding in base.disproofs for cell in finding.cells}
            batch += self._routed(self.around.one_more(base.changes, walls), count - len(batch))
        return batch

    def _routed(self, candidates: Iterable[Candidate], count: int) -> list[Candidate]:
        def sieve() -> Iterator[Candidate]:
            for candidate in islice(candidates, _MOST_PROOFS_A_BATCH):
                self.arena.charge(COST_OF_A_CANDIDATE)
                if not candidate.disproofs:
                    yield candidate
                elif len(candidate.disproofs) < len(self.nearest_to_a_route.disproofs):
                    self.nearest_to_a_route = candidate

        return list(islice(sieve(), count))

    def _try(self, shortlist: Iterable[Candidate]) -> bool:
        for candidate in shortlist:
            worth_it = self.screen.promising(candidate) and self._can_be_made(candidate.layout)
            if worth_it and (judgement := self.screen.confirm(candidate)):
                self.winner = candidate, judgement
                return True
        return False

    def _can_be_made(self, layout: Layout) -> bool:
        if self.owned:
            return self.owned.fitted(layout, self.seed, self.arena) is not None
        return bool(self.unprintable) or not print_findings(layout)

    def _shrink(self, winner: Candidate) -> bool:
        """Look for a mend with one change fewer: first by leaving one out, then by putting one in place of two."""
        if len(winner.changes) == 1:
            return False
        made = map(self.around.make, all_but_one(winner.changes))
        fewer = [candidate for candidate in made if candidate and not candidate.disproofs]
        self.screen.play(fewer, EXPERT, _EXPLAINING_GAMES)
        if self._try(sorted(fewer, key=self.screen.score)):
            return True
        rests = list(dict.fromkeys(rest for kept in all_but_one(winner.changes) for rest in all_but_one(kept)))
        batch = [swap for rest in rests for swap in self._routed(self.around.one_more(rest), _BATCH // len(rests))]
        return self._try(self.screen.shortlist(batch))

    def _result(self, ending: str | None) -> Tuning:
        """`ending` says why the search ended. It is None where there was nothing to mend."""
        best = self.winner[0] if self.winner else min(self.screen.known, key=self.screen.score, default=self.original)
        gauges: list[Gauge] = []
        left, summary = self.flaws, [doubt.message for doubt in self.doubts]
        if self.winner:
            gauges, left = self.winner[1].gauges, []
            summary.append(of_a_search("mended", len(best.changes), self.winner[1].tallies[Style.EXPERT].games))
        else:
            if best.changes:
                gauges = self.screen.gauges(best)
                left = wording.findings(best.layout, gauges)
            summary.append(of_a_search("not_mended", ending, self.arena.budget, bool(best.changes)))

        unprintable, original, layout = print_findings(best.layout), self.original.layout, best.layout
        summary.append(of_a_search("beyond_mending", self.unused, unprintable))
        mended = (self.winner is not None or ending is None) and not (self.unused or unprintable)
        if self.owned and mended:
            fitted = self.owned.fitted(layout, self.seed, Arena())
            layout, mended = fitted or layout, fitted is not None
            summary.append(of_a_search("owned", mended))
        codes = {finding.code for finding in self.flaws} | {doubt.code for doubt in self.doubts}
        return Tuning(
            original if layout == original else layout.with_origin(original.name, original.source, ()),
            tuple(Adjustment(change.text, self._reason(best, change), change.cells) for change in best.changes),
            mended,
            " ".join(filter(None, summary)),
            (*self.flaws, *self.unused, *self.unprintable),
            (*left, *self.unused, *unprintable),
            tuple(wording.reading(best.layout, gauge) for gauge in gauges if gauge.criterion.code in codes),
            round(self.arena.spent),
            ending == "stopped",
        )

    def _reason(self, best: Candidate, change: Change) -> str:
        without = self.around.make([other for other in best.changes if other is not change])
        if without is None:
            return of_a_search("needed")
        if without.disproofs:
            return of_a_search("disproved", without.disproofs[0])
        if without not in self.screen.known:
            return of_a_search("unmeasured")
        gauge = self.screen.worst_gauge(without)
        wanted = wording.wanted(gauge.criterion.statistic, gauge.criterion.allowed)
        return of_a_search("measured", wording.reading(without.layout, gauge), wanted)
