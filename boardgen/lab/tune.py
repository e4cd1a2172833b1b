"""Find the smallest change that clears a layout's findings."""

import random
from collections import Counter
from collections.abc import Collection, Iterable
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
from boardgen.games.rewriting import with_files_named, write_changes
from boardgen.kit.verdict import as_printed, print_findings
from boardgen.lab.briefs import checked_budget, read_kept, relative_to, require_room
from boardgen.lab.owned import OwnedKits
from boardgen.lab.screen import COST_OF_A_CANDIDATE, Candidate, Find, Neighbourhood, Screen
from boardgen.playtest import wording
from boardgen.playtest.arena import EXPERT, Arena
from boardgen.playtest.judge import judge
from boardgen.playtest.wording import CloseCall, of_a_search
from boardgen.runtime.files import FilePath, write_atomically
from boardgen.runtime.progress import SAVING

_MOST_CHANGES = 6
_BATCH = 96
_BASES = 2
_STALENESS = 0.4
"""What each batch that was built on a candidate adds to its score."""
_MOST_PROOFS_A_BATCH = 1200
_CALIBRATION_GAMES = 300
_EXPLAINING_GAMES = 224
_CLOSE_CALL_PART = 4
"""A layout with no finding is nearly good enough, so it gets only this part of the usual budget."""


@dataclass(frozen=True)
class Tuning:
    layout: Layout = field(repr=False)
    """The mended layout; failing that, the best that was found, which may be the original."""
    changes: tuple[Change, ...]
    reasons: tuple[str, ...]
    mended: bool
    """True if `layout` has no findings, which includes an original that had none."""
    summary: str
    before: tuple[Finding, ...]
    after: tuple[Finding, ...]
    readings: tuple[str, ...]
    """The figures of `layout` that matter to the findings."""
    spent: int
    interrupted: bool
    path: Path | None = None
    """The config that was written. A search that found nothing better writes none."""

    def to_json(self) -> dict[str, Any]:
        explained = zip(self.changes, self.reasons, strict=True)
        changes = [{"text": one.text, "reason": why, "cells": list(map(str, one.cells))} for one, why in explained]
        return {
            "mended": self.mended,
            "interrupted": self.interrupted,
            "summary": self.summary,
            "changes": changes,
            "before": [finding.to_json() for finding in self.before],
            "after": [finding.to_json() for finding in self.after],
            "file": self.path and str(self.path),
            "spent": self.spent,
        }


def tune(
    layout: Layout, output: FilePath | None, keep: Collection[str], reshape: bool, owned: OwnedKits | None,
    budget: int | None, force: bool, seed: int, arena: Arena,
) -> Tuning:  # fmt: skip
    """Mend a layout, leaving alone what `keep` names, and the outline unless `reshape` is true.

    `budget` counts expert games, after the first check. Ctrl-C during the search gives its best result so far.
    """
    designer, kept = game_of(layout).designer(), read_kept(keep, layout, owned is not None)
    aspects = [aspect for aspect in designer.aspects if aspect not in kept and (reshape or aspect != OUTLINE)]
    if owned:
        owned.require_board(layout, designer.chance)
    allowed = checked_budget(budget, len(layout.players))
    path, source = None if output is None else Path(output), layout.source
    if path:
        if syntax_of(path) != source.syntax:
            raise InputError(
                f"{path}: the new config keeps the old one's syntax, so that its comments survive.\n"
                f"    Give a name that ends in .{source.syntax}."
            )
        require_room(path, force)
    search = _Search(layout, aspects, owned, seed, arena)
    if search.doubts and not budget:
        allowed //= _CLOSE_CALL_PART
    ending = arena.search("Trying changes", allowed, search.run) if search.flaws or search.doubts else None
    tuning = search.result(ending)
    if not (path and (tuning.mended or tuning.changes)):
        return tuning
    arena.progress(SAVING, 0, None)
    if source.text:
        edited = replace(source, text=write_changes(source.text, layout, tuning.layout, source.syntax))
        write_atomically(path, with_files_named(edited, relative_to(path.parent)))
    else:
        write_atomically(path, to_yaml(tuning.layout.to_data(relative_to(path.parent))))
    return replace(tuning, path=path)


def _named_like(layout: Layout, other: Layout) -> Layout:
    pairs = zip(layout.players, other.players, strict=True)
    return layout.model_copy(update={"players": tuple(own.model_copy(update={"name": new.name}) for own, new in pairs)})


def _all_but_one(changes: tuple[Change, ...]) -> list[tuple[Change, ...]]:
    return [changes[:index] + changes[index + 1 :] for index in range(len(changes))]


class _Search:
    """Adds one change at a time to the best layout so far, and after a success tries to do with fewer."""

    def __init__(self, given: Layout, aspects: list[str], owned: OwnedKits | None, seed: int, arena: Arena) -> None:
        rng = random.Random(f"tune {seed}")
        # All that is said has the names on the sheets.
        layout = _named_like(given, as_printed(given, owned.manifests if owned else ()))
        self.given, self.aspects, self.arena, self.screen = given, aspects, arena, Screen(arena, seed, rng)
        self.original = self.nearest_to_a_route = Candidate(layout, owned=owned, tried=True)
        self.around = Neighbourhood(self.original, aspects, rng)
        self.built_on: Counter[Candidate] = Counter()
        self.winner: Find | None = None
        self.unprintable = print_findings(given)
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

    def run(self) -> None:
        self.screen.calibrate(self.screen.known, _CALIBRATION_GAMES)
        while not self.winner:
            stuck_at = self.nearest_to_a_route
            if batch := self._next_batch():
                if not self._try(self.screen.shortlist(batch)):
                    self._try(self.screen.second_look())
            elif self.nearest_to_a_route is stuck_at:
                return
        while len(changes := self.winner.candidate.changes) > 1 and self._shrink(changes):
            pass

    def _next_batch(self) -> list[Candidate]:
        """The neighbours of the best few so far. One that has been built on in vain gives way to the next."""
        bases = sorted(self.screen.hopefuls, key=lambda one: self.screen.score(one) + _STALENESS * self.built_on[one])
        batch: list[Candidate] = []
        for base in bases or [self.nearest_to_a_route]:
            if len(batch) < _BATCH * 3 // 4:
                self.built_on[base] += 1
                batch += self._neighbours(base, _BATCH // min(_BASES, len(bases) or 1))
        return batch

    def _neighbours(self, base: Candidate, count: int) -> list[Candidate]:
        """With one change swapped for another, or with one more."""
        can_grow = len(base.changes) < _MOST_CHANGES
        batch = self._one_more(_all_but_one(base.changes), count // 3 if can_grow else count)
        walls = {cell for finding in base.disproofs for cell in finding.cells}
        return batch + self._one_more([base.changes] * can_grow, count - len(batch), walls)

    def _one_more(self, bases: list[tuple[Change, ...]], count: int, near: Collection[Cell] = ()) -> list[Candidate]:
        """So many that no proof rules out, shared among these sets of changes."""
        batch: list[Candidate] = []
        for changes in bases:
            candidates = islice(self.around.one_more(changes, near), _MOST_PROOFS_A_BATCH)
            batch += islice(filter(self._has_a_route, candidates), count // len(bases))
        return batch

    def _has_a_route(self, candidate: Candidate) -> bool:
        self.arena.charge(COST_OF_A_CANDIDATE)
        if 0 < len(candidate.disproofs) < len(self.nearest_to_a_route.disproofs):
            self.nearest_to_a_route = candidate
        return not candidate.disproofs

    def _try(self, shortlist: Iterable[Candidate]) -> bool:
        for candidate in shortlist:
            if find := self.screen.confirm(candidate, must_print=not self.unprintable):
                self.winner = find
                return True
        return False

    def _shrink(self, changes: tuple[Change, ...]) -> bool:
        """Look for a mend with one change fewer: first by leaving one out, then by putting one in place of two."""
        fewer = [made for made in map(self.around.make, _all_but_one(changes)) if made and not made.disproofs]
        self.screen.play(fewer, EXPERT, _EXPLAINING_GAMES)
        if self._try(sorted(fewer, key=self.screen.score)):
            return True
        rests = list(dict.fromkeys(rest for kept in _all_but_one(changes) for rest in _all_but_one(kept)))
        return self._try(self.screen.shortlist(self._one_more(rests, _BATCH)))

    def result(self, ending: str | None) -> Tuning:
        """`ending` says why the search ended. It is None where there was nothing to mend."""
        summary = [of_a_search("doubts", self.doubts)]
        if self.winner:
            best, gauges, left = self.winner.candidate, self.winner.judgement.gauges, []
            summary.append(of_a_search("mended", len(best.changes), self.winner.judgement.expert.games))
        else:
            best = min(self.screen.known, key=self.screen.score, default=self.original)
            gauges = self.screen.gauges(best) if best.changes else []
            left = wording.findings(best.layout, gauges) if best.changes else self.flaws
            summary.append(of_a_search("not_mended", ending, self.arena.budget, best.changes, left, self.aspects))

        layout = _named_like(best.layout, self.given)
        unprintable = print_findings(layout) if best.changes else self.unprintable
        summary.append(of_a_search("beyond_mending", self.unused, unprintable))
        mended = (self.winner is not None or ending is None) and not (self.unused or unprintable)
        if best.owned and mended:
            fitted = best.owned.fitted(layout, self.screen.seed, Arena())
            layout, mended = fitted or layout, fitted is not None
            summary.append(of_a_search("owned", mended))
        codes = {finding.code for finding in self.flaws} | {doubt.code for doubt in self.doubts}
        return Tuning(
            self.given if layout == self.given else layout.with_origin(self.given.name, self.given.source, ()),
            best.changes,
            tuple(map(self._reason, _all_but_one(best.changes))),
            mended,
            " ".join(filter(None, summary)),
            (*self.flaws, *self.unused, *self.unprintable),
            (*left, *self.unused, *unprintable),
            tuple(wording.reading(best.layout, gauge) for gauge in gauges if gauge.criterion.code in codes),
            round(self.arena.spent),
            ending == "stopped",
        )

    def _reason(self, others: tuple[Change, ...]) -> str:
        """Why the change that these lack was made."""
        without = self.around.make(others)
        if without is None:
            return of_a_search("needed")
        if without not in self.screen.known:
            return of_a_search("disproved", without.disproofs[0]) if without.disproofs else of_a_search("unmeasured")
        gauge = self.screen.worst_gauge(without)
        wanted = wording.wanted(gauge.criterion.statistic, gauge.criterion.allowed)
        return of_a_search("measured", wording.reading(without.layout, gauge), wanted, gauge)
