"""What happened in some games, as whole numbers that add up in any order."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from boardgen.config.model import Layout
from boardgen.config.section import KeyPath
from boardgen.core.barriers import some_cells
from boardgen.core.board import Cell
from boardgen.engine.moves import ENDINGS
from boardgen.playtest.statistics import Share, mean, share


@dataclass(frozen=True)
class Tally:
    """A histogram maps a value to the number of games that had it. `Tally(players)` is the tally of no games."""

    players: int
    lengths: Counter[int] = field(default_factory=Counter)
    """Histogram of turns."""
    winners: Counter[tuple[int, ...]] = field(default_factory=Counter)
    """Histogram of the seats that won or shared the win; `()` where nobody did."""
    endings: Counter[str] = field(default_factory=Counter)
    scores: Counter[int] = field(default_factory=Counter)
    """The sum of final scores, by seat."""
    goals: int = 0
    """Games that ended with some piece in its goal."""
    finisher_games: int = 0
    """Games that one player brought to an end."""
    finisher_losses: int = 0
    """Those of them in which that player had no share of the win."""

    # The rest are empty when games are played without detail.
    lead_changes: Counter[int] = field(default_factory=Counter)
    """Histogram of how often the sole lead in score passed from one player to another."""
    visits: Counter[Cell] = field(default_factory=Counter)
    """The games in which a piece stood on each space, at set-up or on its way."""
    turned: Counter[Cell] = field(default_factory=Counter)
    """The games in which each block was turned over."""
    sit_outs: int = 0
    """Games in which some player waited or passed five turns running."""
    choices: int = 0
    """Games in which some player had more than one move to choose from."""
    rule_games: Counter[KeyPath] = field(default_factory=Counter)
    """The games in which each rule played a part, by its key in the config."""
    space_games: Counter[str] = field(default_factory=Counter)
    """The games in which each kind of special space made a difference, by `space_names`."""
    space_turns: Counter[str] = field(default_factory=Counter)
    """The turns in which it did."""
    faces: tuple[str, ...] = ()
    """The `Piece.face` of each loose piece."""
    needs: Counter[tuple[int, ...]] = field(default_factory=Counter)
    """Histogram of the most that a game had in use at once, of all those faces together."""

    def __add__(self, other: "Tally") -> "Tally":
        needs = self.needs.copy()  # It has thousands of keys, and sorting them for each batch would show.
        needs.update(other.needs)
        sums: dict[str, Any] = {"players": self.players, "faces": self.faces or other.faces, "needs": needs}
        for name in vars(self).keys() - sums.keys():
            total = getattr(self, name) + getattr(other, name)
            # In key order, so that not even that depends on how the games were shared out.
            sums[name] = Counter(dict(sorted(total.items()))) if isinstance(total, Counter) else total
        return Tally(**sums)

    def seen_from(self, first: int) -> "Tally":
        """With the winners' seats counted from this one."""
        winners: Counter[tuple[int, ...]] = Counter()
        for seats, games in self.winners.items():
            winners[tuple(sorted((seat - first) % self.players for seat in seats))] = games
        return replace(self, winners=winners)

    @property
    def pieces(self) -> Mapping[str, Counter[int]]:
        """For each face alone, a histogram of the most that were in use at once."""
        histograms = {face: Counter[int]() for face in self.faces}
        for counts, games in self.needs.items():
            for face, count in zip(self.faces, counts, strict=True):
                histograms[face][count] += games
        return histograms

    @property
    def games(self) -> int:
        return self.lengths.total()

    @property
    def finished(self) -> int:
        return self.games - self.endings["timeout"]

    @property
    def turns(self) -> int:
        return sum(length * games for length, games in self.lengths.items())

    @property
    def mean_turns(self) -> float:
        return self.turns / max(self.games, 1)

    @property
    def won(self) -> int:
        """Games that anyone won."""
        return self.games - self.winners[()]

    @property
    def ties(self) -> int:
        return sum(games for seats, games in self.winners.items() if len(seats) > 1)

    def wins(self, seat: int) -> float:
        """Games won, with a shared win split equally."""
        return math.fsum(games / len(seats) for seats, games in self.winners.items() if seat in seats)

    def win_share(self, seat: int, games: int) -> Share:
        squares = math.fsum(won / len(seats) ** 2 for seats, won in self.winners.items() if seat in seats)
        return share(self.wins(seat), games, squares)

    def to_json(self, seconds: float | None = None) -> dict[str, Any]:
        """The document that `simulate` prints. Without `seconds` it holds no timing, so it can go in a kit."""
        games, seats = max(self.games, 1), range(self.players)
        return {
            "games": self.games,
            "turns": self.turns,
            **({} if seconds is None else {"seconds": seconds}),
            "mean_turns": self.mean_turns,
            "mean_turns_interval": list(mean(self.lengths).interval()),
            "mean_scores": [self.scores[seat] / games for seat in seats],
            "win_share": [self.wins(seat) / games for seat in seats],
            "win_share_interval": [list(self.win_share(seat, self.games).interval()) for seat in seats],
            "win_rate": self.won / games,
            "tie_rate": self.ties / games,
            "endings": {ending: self.endings[ending] / games for ending in ENDINGS},
        }


def space_names(layout: Layout) -> list[str]:
    """A name for each kind of special space. Kinds that share one are told apart by where they lie."""
    uses = Counter(space.name for space in layout.spaces)
    return [
        space.name if uses[space.name] == 1 else f"{space.name} on {some_cells(space.cells)}" for space in layout.spaces
    ]
