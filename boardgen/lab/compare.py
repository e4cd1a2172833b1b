"""Two layouts side by side, and which of their differences are beyond noise."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from boardgen.config.model import Layout
from boardgen.core.barriers import some_cells
from boardgen.core.board import Cell, rectangle
from boardgen.core.errors import InputError
from boardgen.games.findings import Criterion, Style
from boardgen.games.rewriting import differences
from boardgen.kit.verdict import Verdict, check
from boardgen.playtest import gauges
from boardgen.playtest.arena import Arena
from boardgen.playtest.statistics import CONFIDENCE, Estimate, Interval, difference, mean
from boardgen.playtest.tally import Tally, space_names
from boardgen.playtest.wording import label
from boardgen.runtime.progress import Progress

_TURNS_A_GAME, _LEAST_TURNS = 120, 240_000
"""A layout whose games are longer gets fewer of them."""


@dataclass(frozen=True)
class Measure:
    """One figure of both layouts. A side is None where it has no such figure."""

    name: str
    a: Estimate | None
    b: Estimate | None
    gap: Interval | None
    """Of b less a, widened so that the chance of any false alarm in the whole comparison is under 5%."""

    @property
    def beyond_noise(self) -> bool:
        return self.gap is not None and not self.gap.low <= 0 <= self.gap.high

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "a": self.a and self.a.value,
            "b": self.b and self.b.value,
            "difference_interval": self.gap and list(self.gap),
            "beyond_noise": self.beyond_noise,
        }


@dataclass(frozen=True)
class Comparison:
    a: Verdict = field(repr=False)
    b: Verdict = field(repr=False)
    edits: tuple[str, ...]
    """How the configs differ, in what affects play."""
    measures: tuple[Measure, ...]

    def to_json(self) -> dict[str, Any]:
        sides = {
            key: {"name": side.layout.name, "verdict": side.verdict.value}
            | {"findings": [finding.to_json() for finding in side.findings]}
            for key, side in (("a", self.a), ("b", self.b))
        }
        return sides | {"edits": list(self.edits), "measures": [measure.to_json() for measure in self.measures]}


def compare(a: Layout, b: Layout, games: int, seed: int, workers: int | None, progress: Progress) -> Comparison:
    """Check both layouts, and play `games` more expert games on each (fewer where games are very long)."""
    if games < 1:
        raise InputError(f"{games} games is too few to compare.\n    Give 1 or more.")
    verdicts = [check(layout, seed=seed, workers=workers, progress=progress) for layout in (a, b)]
    arena = Arena(workers, progress=progress, stage="Comparing")
    first, second = (_figures(verdict, games, arena) for verdict in verdicts)
    confidence = 1 - (1 - CONFIDENCE) / max(1, len(first.keys() & second.keys()))  # Bonferroni's correction
    measures = []
    for name in dict.fromkeys(name for figures in sorted((first, second), key=len, reverse=True) for name in figures):
        before, after = first.get(name), second.get(name)
        gap = difference(before, after, confidence) if before and after else None
        measures.append(Measure(name, before, after, gap))
    return Comparison(verdicts[0], verdicts[1], tuple(_edits(a, b)), tuple(measures))


def _figures(verdict: Verdict, games: int, arena: Arena) -> dict[str, Estimate]:
    if (playtest := verdict.playtest) is None:
        return {}
    experts = replace(playtest.series[Style.EXPERT])
    arena.play_within([(experts, games, max(games * _TURNS_A_GAME, _LEAST_TURNS))])
    criteria = [criterion for criterion in playtest.criteria if not criterion.rule]
    figures = {
        **_style_figures(criteria, experts.tally, ""),
        "the first to finish loses": gauges.finisher_loses(experts.tally),
        **({"lead changes": mean(experts.tally.lead_changes)} if experts.tally.scores else {}),
        **{f"{name} matters": used for name, used in playtest.space_use(experts.tally).items()},
        **({} if playtest.layout.together else {"expert beats random": playtest.ladder[-1].win_share}),
        **_style_figures(criteria, playtest.casual, "casual: "),
    }
    return {name: estimate for name, estimate in figures.items() if estimate.games > 1}


def _style_figures(criteria: list[Criterion], tally: Tally, prefix: str) -> dict[str, Estimate]:
    """Seats go by number, as the two layouts may name them differently."""
    figures = {}
    for criterion in criteria:
        if criterion.style is not Style.MIXED:
            name = criterion.name if criterion.seat is None else f"seat {criterion.seat + 1}"
            figures[prefix + label(replace(criterion, name=name)).lower()] = gauges.measure(criterion, tally)
    return figures


def _edits(a: Layout, b: Layout) -> Iterator[str]:
    if a.game != b.game:
        yield f"game: {a.game} → {b.game}"
        return
    first, second = a.board.map, b.board.map
    if (first.columns, first.rows) != (second.columns, second.rows):
        yield f"board: {first.columns}×{first.rows} → {second.columns}×{second.rows}"
    elif first != second:
        everywhere = rectangle(Cell(0, 0), Cell(first.columns - 1, first.rows - 1))
        yield f"board: differs at {some_cells([c for c in everywhere if first.spaces.get(c) != second.spaces.get(c)])}"
    before, after = a.as_played(), b.as_played()
    for layout, data in ((a, before), (b, after)):
        data["spaces"] = dict(zip(space_names(layout), data["spaces"], strict=True))
    del before["board"]["map"], after["board"]["map"]
    for (key, *inner), old, new in differences(before, after, ()):
        if key == "players" and not inner:
            old, new = len(old), len(new)
        elif isinstance(before.get(str(key)), list) and inner:
            key = f"{str(key).removesuffix('s')} {int(inner.pop(0)) + 1}"
        yield f"{'.'.join(map(str, (key, *inner)))}: {_shown(old)} → {_shown(new)}"


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_shown(item)}" for key, item in value.items())
    if isinstance(value, list):
        return f"[{', '.join(map(str, value))}]"
    return str(value).lower() if isinstance(value, bool | None) else str(value)
