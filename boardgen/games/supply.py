"""How many loose pieces to make, from what casual games needed of all of them together."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace

from boardgen.core.table import Table, Usage

COVERAGE = {"standard": 0.85, "lean": 0.75}
"""The share of casual games in which nothing may run out, by `kit.preset`. A ruling covers a tile that does."""

Needs = Mapping[tuple[int, ...], int]
"""How many games had each combination of pieces in use, in the order of some faces."""


class MeasuredUsage(dict[str, int]):
    """A `Usage` that keeps the games it was found from, in the order of its own faces."""

    needs: Needs

    def coverage(self, counts: Mapping[str, int]) -> float:
        limits = [counts.get(face, 0) for face in self]
        return sum(_covered(self.needs, limits).values()) / sum(self.needs.values())


def least_supply(needs: Needs, most: Mapping[str, int], tiles: Collection[str], share: float) -> MeasuredUsage:
    """Take tiles away from `most`, always where that loses the fewest games, while `share` of them are still covered.

    One kind's unlucky games are mostly another's too, so this needs far fewer than a percentile of each kind alone.
    """
    counts = list(most.values())
    covered = _covered(needs, counts)
    spare = sum(covered.values()) - share * sum(needs.values())
    while cuts := [cut for at, face in enumerate(most) if face in tiles for cut in _cuts(covered, counts, at, spare)]:
        _, at = min(cuts)
        counts[at] -= 1
        spare -= sum(games for need, games in covered.items() if need[at] > counts[at])
        covered = {need: games for need, games in covered.items() if need[at] <= counts[at]}
    usage = MeasuredUsage(zip(most, counts, strict=True))
    usage.needs = needs
    return usage


def _cuts(covered: Needs, counts: list[int], at: int, spare: float) -> list[tuple[float, int]]:
    """The games lost for each tile saved, by every cut of one kind that can be afforded."""
    games_needing = Counter[int]()
    for need, games in covered.items():
        games_needing[need[at]] += games
    cuts, lost = [], 0
    for saved in range(1, counts[at] + 1):
        lost += games_needing[counts[at] - saved + 1]
        if lost > spare:
            break
        cuts.append((lost / saved, at))
    return cuts


def _covered(needs: Needs, counts: list[int]) -> Needs:
    return {need: games for need, games in needs.items() if all(map(int.__le__, need, counts))}


def with_coverage(table: Table, usage: Usage) -> Table:
    """It goes by what the table really stocks, so a config's own `supply` counts."""
    if not isinstance(usage, MeasuredUsage) or not usage:
        return table
    return replace(table, coverage=usage.coverage({piece.face: count for piece, count in table.stock.items()}))
