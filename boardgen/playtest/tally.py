"""What happened in some games, as whole numbers that add up in any order."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from boardgen.core.board import Cell
from boardgen.engine.moves import ENDINGS
from boardgen.playtest.statistics import share


@dataclass(frozen=True)
class Tally:
    """A histogram maps a value to the number of games that had it. `Tally(players)` is the tally of no games."""

    players: int
    lengths: Counter[int] = field(default_factory=Counter)
    """Histogram of turns."""
    winners: Counter[tuple[int, ...]] = field(default_factory=Counter)
    """Histogram of the seats that won or shared the win; `()` for a timeout."""
    endings: Counter[str] = field(default_factory=Counter)
    scores: Counter[int] = field(default_factory=Counter)
    """The sum of final scores, by seat."""
    score_squares: Counter[int] = field(default_factory=Counter)
    home_games: int = 0
    """Games that ended `home` with some frog home."""
    first_home: int = 0
    """Games that a player ended by getting home: their frog, or all that is left of their family."""
    first_home_losses: int = 0
    """Those of them in which that player had no share of the win."""

    # The rest are empty when games are played without detail.
    lead_changes: Counter[int] = field(default_factory=Counter)
    """Histogram of how often the sole lead in score passed from one player to another."""
    visits: Counter[Cell] = field(default_factory=Counter)
    """The games in which a frog stood on each space, at set-up or on its way."""
    logs_turned: Counter[Cell] = field(default_factory=Counter)
    """The games in which each log was turned over."""
    sit_outs: int = 0
    """Games in which some player waited or passed five turns running."""
    space_games: Counter[str] = field(default_factory=Counter)
    """The games in which each kind of special space made a difference, by its name."""
    space_turns: Counter[str] = field(default_factory=Counter)
    """The turns in which it did."""
    faces: tuple[str, ...] = ()
    """The `Piece.face` of each loose piece."""
    needs: Counter[tuple[int, ...]] = field(default_factory=Counter)
    """Histogram of the most that a game had in use at once, of all those faces together."""

    def __add__(self, other: "Tally") -> "Tally":
        needs = self.needs.copy()  # It has thousands of keys, and sorting them for each batch would show.
        needs.update(other.needs)
        return Tally(
            self.players,
            _merged(self.lengths, other.lengths),
            _merged(self.winners, other.winners),
            _merged(self.endings, other.endings),
            _merged(self.scores, other.scores),
            _merged(self.score_squares, other.score_squares),
            self.home_games + other.home_games,
            self.first_home + other.first_home,
            self.first_home_losses + other.first_home_losses,
            _merged(self.lead_changes, other.lead_changes),
            _merged(self.visits, other.visits),
            _merged(self.logs_turned, other.logs_turned),
            self.sit_outs + other.sit_outs,
            _merged(self.space_games, other.space_games),
            _merged(self.space_turns, other.space_turns),
            self.faces or other.faces,
            needs,
        )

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
    def turn_squares(self) -> int:
        return sum(length**2 * games for length, games in self.lengths.items())

    @property
    def ties(self) -> int:
        return sum(games for seats, games in self.winners.items() if len(seats) > 1)

    def wins(self, seat: int) -> float:
        """Games won, with a shared win split equally."""
        return math.fsum(games / len(seats) for seats, games in self.winners.items() if seat in seats)

    def win_squares(self, seat: int) -> float:
        return math.fsum(games / len(seats) ** 2 for seats, games in self.winners.items() if seat in seats)

    def to_json(self, seconds: float | None = None) -> dict[str, Any]:
        """The document that `simulate` prints. Without `seconds` it holds no timing, so it can go in a kit."""
        games, seats = max(self.games, 1), range(self.players)
        return {
            "games": self.games,
            "turns": self.turns,
            **({} if seconds is None else {"seconds": seconds}),
            "mean_turns": self.mean_turns,
            "mean_scores": [self.scores[seat] / games for seat in seats],
            "win_share": [self.wins(seat) / games for seat in seats],
            "win_share_interval": [
                list(share(self.wins(seat), self.games, self.win_squares(seat)).interval()) for seat in seats
            ],
            "tie_rate": self.ties / games,
            "endings": {ending: self.endings[ending] / games for ending in ENDINGS},
        }


def _merged(first: Counter[Any], second: Counter[Any]) -> Counter[Any]:
    """The sum in key order, so that not even the order of a tally depends on how the games were shared out."""
    return Counter(dict(sorted((first + second).items())))
