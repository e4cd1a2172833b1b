"""What is said at the screen while a game is played. Like a rulebook it holds phrase keys, and no language."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from boardgen.config.model import Layout
from boardgen.core.rulebook import Listing, Name, Phrase, Value, name_of, say
from boardgen.core.table import Side, Special, Table, Zone
from boardgen.engine.moves import Choice, Outcome, Turn
from boardgen.engine.referee import Referee
from boardgen.games import sections


@dataclass
class Narrator(ABC):
    """It decides no rule: it reads what the engine did from the positions before and after."""

    layout: Layout
    table: Table

    @abstractmethod
    def how_to_win(self) -> Iterable[Value]: ...

    @abstractmethod
    def shown(self, side: Side) -> Phrase:
        """What the spinner or die shows, as a sentence."""

    @abstractmethod
    def prompt(self, referee: Referee) -> Phrase:
        """What the player is to do now."""

    @abstractmethod
    def offer(self, referee: Referee, choice: Choice, cell: Value) -> Phrase:
        """A move, with `cell` for its target. Moves that differ only in that are listed together."""

    @abstractmethod
    def story(self, turn: Turn, before: Any, after: Any) -> Iterable[Value]:
        """All that happened in a turn, given the positions on either side of it."""

    @abstractmethod
    def cause_of_end(self, referee: Referee) -> Phrase: ...

    def score(self, count: int) -> Phrase:
        return say("points", count=count)

    def standing(self, referee: Referee, seat: int) -> Value:
        """What is shown beside a player's name."""
        return self.score(referee.scores[seat])

    def effects_of(self, special: Special) -> tuple[Phrase, ...]:
        return sections.effects_of(special)

    def homes(self) -> tuple[Zone, ...]:
        return self.table.goals

    def losses(self, position: Any) -> tuple[int, ...]:
        """How many of each seat's pieces are off the board."""
        return (0,) * len(self.table.seats)

    def name(self, seat: int) -> Name:
        return name_of(self.table, seat)

    def names(self, seats: Iterable[int]) -> Listing:
        return Listing(tuple(map(self.name, seats)))

    def headline(self, outcome: Outcome) -> Phrase:
        return say("play.wins" if len(outcome.winners) == 1 else "play.share", names=self.names(outcome.winners))

    def reasons(self, referee: Referee, outcome: Outcome) -> Iterator[Phrase]:
        """Why the game is over, and why these won."""
        yield self.cause_of_end(referee)
        best, second = sorted(outcome.scores, reverse=True)[:2]
        leaders = tuple(seat for seat, score in enumerate(outcome.scores) if score == best)
        if best > second:
            yield say("play.most", name=self.names(leaders), best=self.score(best), second=second)
        else:
            yield say("play.level", names=self.names(leaders), best=self.score(best))

    def change(self, by: int, cause: Value) -> Iterator[Phrase]:
        """A gain or a loss of score, if there was one."""
        if by:
            yield say("play.gain" if by > 0 else "play.loss", amount=self.score(abs(by)), cause=cause)

    def effects(self, turn: Turn) -> Iterator[Phrase]:
        """What special spaces and cards did."""
        for effect in turn.effects:
            space = effect.space.name if effect.card is None else say("play.own.card")
            if effect.card is not None:
                yield say("play.own.drew", text=self.table.cards[effect.card].text)
            yield from self.change(effect.points, space)
            if effect.carried_to:
                yield say("play.effect.carried", space=space, cell=effect.carried_to)
            if effect.blocked and effect.space.leads:
                yield say("play.effect.blocked", space=space, cell=dict(effect.space.leads)[effect.cell])
            elif effect.blocked:
                yield say("play.own.stays", space=space)
            if effect.turn:
                yield say(f"play.effect.{effect.turn}", space=space)
            if effect.space.safe and not effect.carried_to:
                yield say("play.effect.safe", space=space)
        for seat in turn.skipped:
            yield say("play.effect.skipped", name=self.name(seat))
