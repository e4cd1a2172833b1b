"""One game with its luck, its bots, its record and its picture."""

from functools import cached_property
from typing import Any

from boardgen.config.model import Layout
from boardgen.core.table import Highlight, Scene, Table
from boardgen.engine import batch
from boardgen.engine.bots import Bot, Bots, seat_bots, seed_key
from boardgen.engine.moves import Choice, IllegalMoveError, Outcome, arrows_of
from boardgen.engine.referee import Referee
from boardgen.engine.search import TREE
from boardgen.engine.state import Record, new_record
from boardgen.games import game_of
from boardgen.runtime.progress import Progress, silent


class Match(Referee):
    """Spins and rolls depend on the seed, the game's number and the turn alone. Asking a bot changes nothing."""

    def __init__(
        self,
        layout: Layout,
        *,
        seed: int = 0,
        game: int = 0,
        position: Any = None,
        progress: Progress = silent,
        timed: bool = True,
    ) -> None:
        """Unless it is `timed`, the game runs past `rules.max_turns`, as one between people does."""
        super().__init__(game_of(layout).engine(layout), position, progress)
        if not timed:
            self.engine.lift_turn_limit()
        self.layout = layout
        self.seed = seed
        self.game = game

    def roll(self, label: str | int | None = None) -> str:
        """Spin or roll: by the seed, unless a label is given. If a card is due, draw it and give its text."""
        if label is not None or not self.needs_chance:
            return super().roll(str(label))
        outcome = self._ask(batch.spin, seed_key(self.seed), self.game)
        if not self.needs_card:
            return super().roll(self.engine.labels[outcome])
        self.draw(outcome)
        return self.engine.cards[outcome].text

    def suggest(self, bot: str) -> Choice:
        """What a bot would do now. A random move may be a whole one, which names its space before the spin."""
        if self.over or self.needs_chance:
            raise IllegalMoveError("there is no move to choose now")
        orders = self.engine.orders([Bot.parse(bot)] * self.engine.players, self.seed)
        return self._describe(self._ask(batch.choose, *self._scratch, orders, self.game, self._steps))

    def play_turn(self, bot: str) -> None:
        """Let a bot play the rest of this turn."""
        turn = self.turn
        while self.turn == turn:
            if self.needs_chance:
                self.roll()
            else:
                self.play(self.suggest(bot))

    def play_out(self, bots: Bots) -> Outcome:
        """Let bots finish the game. From the start, it is the runner's game of this seed and number."""
        seated = seat_bots(bots, self.engine.players)
        while (outcome := self.outcome) is None:
            self.play_turn(str(seated[self.player]))
        return outcome

    def record(self) -> dict[str, Any]:
        """The game as `simulate --record` writes it. Until it is over, its ending is None."""
        return {"turns": [turn.record() for turn in self.turns], **result_of(self)}

    def scene(self) -> Scene:
        """The pieces as they stand, the latest moves as arrows, and the spaces that can be chosen."""
        arrows = self.turns[-1].arrows if self.turns and not self.moves else arrows_of(self.moves, self.effects)
        targets = dict.fromkeys(choice.target for choice in self.choices(whole=True))
        return Scene(self.placed(self._table), arrows, tuple(Highlight(cell) for cell in targets if cell))

    @cached_property
    def _table(self) -> Table:
        return game_of(self.layout).table(self.layout)

    @cached_property
    def _scratch(self) -> tuple[Record, Record]:
        return new_record(self.engine.STATE), new_record(TREE)


def result_of(referee: Referee) -> dict[str, Any]:
    """As a record gives it."""
    winners, ending = (outcome.winners, outcome.ending) if (outcome := referee.outcome) else ((), None)
    return {"scores": list(referee.scores), "winners": list(winners), "ending": ending}
