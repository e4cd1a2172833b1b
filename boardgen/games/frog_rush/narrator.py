"""What is said while Frog Rush is played."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from boardgen.core.board import Cell
from boardgen.core.rulebook import Listing, Name, Phrase, Value, say
from boardgen.core.table import Form, Side, Zone
from boardgen.engine.moves import Choice, Outcome, Turn
from boardgen.engine.referee import Referee
from boardgen.games.frog_rush.config import FrogRush
from boardgen.games.frog_rush.engine import Position
from boardgen.games.frog_rush.rulebook import home_zones
from boardgen.games.narrator import Narrator


class FrogRushNarrator(Narrator):
    layout: FrogRush

    def how_to_win(self) -> Iterator[Value]:
        pips = {piece.face: piece.pips for piece in sorted(self.table.pieces(Form.TILE), key=lambda tile: tile.pips)}
        scores = (say(f"rush.score.{face}", points=self.score(count)) for face, count in pips.items())
        yield say("rush.goal")
        yield say("play.rush.ending")
        yield Listing(tuple(scores), ", ")

    def homes(self) -> tuple[Zone, ...]:
        return home_zones(self.layout)

    def losses(self, position: Position) -> tuple[int, ...]:
        return position.eaten

    def shown(self, side: Side) -> Phrase:
        return say("play.rush.shown", face=say(f"name.{side.icon}", steps=side.pips))

    def prompt(self, referee: Referee) -> Phrase:
        steps = int(referee.state["steps_left"])
        if referee.moves:
            return say("play.rush.prompt.steps-left", count=steps)
        if any(choice.verb == "pass" for choice in referee.choices()):
            return say("play.rush.prompt.pass")
        if referee.chance in ("leapfrog", "stork"):
            return say(f"play.rush.prompt.{referee.chance}")
        may_share = self.layout.rules.hop_share and steps > 1
        return say("play.rush.prompt.share" if may_share else "play.rush.prompt.hop", count=steps)

    def offer(self, referee: Referee, choice: Choice, cell: Value) -> Phrase:
        if choice.verb == "stork":
            return say("play.rush.offer.stork", cell=cell, name=self._owner(referee.position, choice.target))
        if choice.verb == "hop" and self.layout.rules.hop_share and str(referee.chance).isdecimal():
            return say("play.rush.offer.steps", cell=cell, count=len(choice.path) - 1)
        return say(f"play.rush.offer.{choice.verb}", cell=cell)

    def story(self, turn: Turn, before: Position, after: Position) -> Iterator[Value]:
        for move in turn.moves:
            prey = self._owner(before, move.target) if move.verb == "stork" else ""
            legs = pairwise(move.path) if move.verb == "jump" else [(move.origin or "", move.target or "")]
            for origin, cell in legs:
                yield say(f"play.rush.did.{move.verb}", origin=origin, cell=cell, name=prey)
        yield from self.effects(turn)
        earlier, now = (self._points(turn.player, position.frogs[turn.player]) for position in (before, after))
        yield from self.change(now - earlier, say("play.rush.for.home"))

    def cause_of_end(self, referee: Referee) -> Phrase:
        families = referee.position.frogs
        seat = next(seat for seat, frogs in enumerate(families) if self._home(seat).issuperset(frogs))
        return say("play.rush.end.home" if families[seat] else "play.rush.end.eaten", name=self.name(seat))

    def reasons(self, referee: Referee, outcome: Outcome) -> Iterator[Phrase]:
        yield from super().reasons(referee, outcome)
        if len(outcome.winners) < outcome.scores.count(max(outcome.scores)):
            yield say("play.rush.end.tie", name=self.names(outcome.winners))

    def _home(self, seat: int) -> set[Cell]:
        return set(self.layout.board.banks[self.layout.players[seat].to])

    def _owner(self, position: Position, cell: Cell | None) -> Name:
        return self.name(next(seat for seat, frogs in enumerate(position.frogs) if cell in frogs))

    def _points(self, seat: int, frogs: Iterable[Cell]) -> int:
        spaces = self.layout.board.map.spaces
        return sum(self.layout.rules.points.of(spaces[cell]) for cell in self._home(seat).intersection(frogs))


narrator = FrogRushNarrator
