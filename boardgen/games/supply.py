"""How many loose pieces to make, from what casual games needed of all of them together."""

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
        covered = sum(games for need, games in self.needs.items() if all(map(int.__le__, need, limits)))
        return covered / sum(self.needs.values())


def least_supply(needs: Needs, most: Mapping[str, int], tiles: Collection[str], share: float) -> MeasuredUsage:
    """Take tiles away from `most`, always where that loses the fewest games, while `share` of them are still covered.

    One kind's unlucky games are mostly another's too, so this needs far fewer than a percentile of each kind alone.
    """
    import numpy as np

    usage = MeasuredUsage(most)
    usage.needs = needs
    in_use, games = np.array(list(needs)), np.array(list(needs.values()))
    while True:
        covered = games * (in_use <= list(usage.values())).all(axis=1)
        spare = covered.sum() - share * games.sum()
        cuts = []  # each that can be afforded, with the games that it loses for each tile that it saves
        for at, (face, count) in enumerate(usage.items()):
            if face in tiles:
                losses = np.bincount(in_use[:, at], covered, count + 1)[count:0:-1].cumsum()
                cuts += [(lost / saved, at, face) for saved, lost in enumerate(losses, start=1) if lost <= spare]
        if not cuts:
            return usage
        usage[min(cuts)[-1]] -= 1


def with_coverage(table: Table, usage: Usage) -> Table:
    """It goes by what the table really stocks, so a config's own `supply` counts."""
    if not isinstance(usage, MeasuredUsage) or not usage:
        return table
    return replace(table, coverage=usage.coverage({piece.face: count for piece, count in table.stock.items()}))
