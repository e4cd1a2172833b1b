"""What is said while a game of one's own is played."""

from collections import Counter
from collections.abc import Iterator

from boardgen.core.board import Cell
from boardgen.core.rulebook import Listing, Phrase, Value, say
from boardgen.core.table import Side, Special
from boardgen.engine.moves import Choice, Outcome, Turn
from boardgen.engine.referee import Referee
from boardgen.games.narrator import Narrator
from boardgen.games.own import rulebook, state
from boardgen.games.own.config import OwnGame
from boardgen.games.own.engine import Position
from boardgen.games.own.keys import Move


class OwnNarrator(Narrator):
    layout: OwnGame

    def how_to_win(self) -> Iterator[Value]:
        yield rulebook.aim(self.layout)

    def standing(self, referee: Referee, seat: int) -> Value:
        game, position = self.layout, referee.position
        parts: list[Value] = []
        if game.tokens or game.end.bonus or self.table.most_points:
            parts.append(self.score(position.scores[seat]))
        if game.end.winner == "pieces":
            parts.append(self._pieces(position, seat))
        if waiting := sum(position.reserves[seat].values()):
            parts.append(say("play.own.waiting", number=waiting))
        return Listing(tuple(parts), ", ")

    def effects_of(self, special: Special) -> tuple[Phrase, ...]:
        return rulebook.effects_of(special)

    def shown(self, side: Side) -> Phrase:
        face = self.layout.clock.name if self.layout.clock and side.icon == "clock" else side.label
        return say("play.own.shown.die" if self.layout.die else "play.own.shown.spinner", face=face)

    def prompt(self, referee: Referee) -> Phrase:
        choices = referee.choices()
        if all(choice.verb == "pass" for choice in choices):
            return say("play.own.prompt.pass")
        if len({choice.origin for choice in choices if choice.origin}) > 1:
            return say("play.own.prompt.piece")
        return say("play.own.prompt.space")

    def offer(self, referee: Referee, choice: Choice, cell: Value) -> Phrase:
        if len(choice.path) > 2 and self._rule(choice).takes:  # Chains that take may share both ends.
            return say("play.own.offer.by", cell=cell, way=Listing(choice.path[1:-1]))
        return say(f"play.own.offer.{choice.verb}", cell=cell)

    def story(self, turn: Turn, before: Position, after: Position) -> Iterator[Value]:
        seat, score = turn.player, before.scores[turn.player]
        for move in turn.moves:
            stops = Listing(move.path[1:], ", ") if move.target and self._rule(move).jump else move.target or ""
            yield say(f"play.own.did.{move.verb}", origin=move.origin or "", cell=stops)
            yield from self._captures(seat, move, before, after)
        for rival, (had, has) in enumerate(zip(before.scores, after.scores, strict=True)):
            if rival != seat and has < had:
                score += had - has
                yield from self.change(had - has, say("play.own.for.stolen", name=self.name(rival)))
        for cell in before.tokens.keys() - after.tokens.keys():
            worth = max(self.layout.tokens[before.tokens[cell]].points, -score)
            score += worth
            yield from self.change(worth, before.tokens[cell])
        yield from self.effects(turn)
        if self.layout.clock and after.ticks != before.ticks:
            yield say("play.own.clock", name=self.layout.clock.name, ticked=after.ticks, ticks=self.layout.clock.ticks)
        score += sum(effect.points for effect in turn.effects)
        yield from self.change(after.scores[seat] - score, say("play.own.for.finish"))

    def headline(self, outcome: Outcome) -> Phrase:
        if not outcome.winners:
            return say("play.own.nobody")
        return say("play.own.everybody") if self.layout.end.together else super().headline(outcome)

    def reasons(self, referee: Referee, outcome: Outcome) -> Iterator[Phrase]:
        end = self.layout.end
        if outcome.winners and not end.together and (end.winner == "points" or self._end(referee) == "tokens"):
            yield from super().reasons(referee, outcome)
            return
        yield self.cause_of_end(referee)
        if outcome.winners and not end.together and end.winner == "pieces":
            yield say("play.own.most-pieces", best=self._pieces(referee.position, outcome.winners[0]))

    def cause_of_end(self, referee: Referee) -> Phrase:
        end, finisher = self._end(referee), int(referee.state["finisher"])
        if self.layout.clock and end == "clock":
            return say("play.own.end.clock", name=self.layout.clock.name)
        if self.layout.end.together and end in ("reach", "points"):
            return say(f"play.own.end.together-{end}")
        if end == "stuck":
            return say("play.own.end.stuck", name=self.name(1 - finisher))
        if finisher not in range(len(self.layout.players)):
            return say(f"play.own.end.{end or 'jammed'}")
        return say(f"play.own.end.{end or 'last'}", name=self.name(finisher))

    def _end(self, referee: Referee) -> str | None:
        """The key of `end` that was met, if it was one of those."""
        if referee.outcome and referee.outcome.ending == "clock":
            return "clock"
        return next((name for flag, name in enumerate(state.ENDS, state.REACHED) if referee.state["used"][flag]), None)

    def _rule(self, move: Choice) -> Move:
        return self.layout.pieces[move.piece].moves[move.rule]

    def _pieces(self, position: Position, seat: int) -> Phrase:
        return say("play.own.pieces", count=_cells(position, seat).total())

    def _captures(self, seat: int, move: Choice, before: Position, after: Position) -> Iterator[Phrase]:
        """What the move took, flipped and crowned."""
        held = _cells(after, seat)
        for rival in (other for other in range(len(self.layout.players)) if other != seat):
            gone = _cells(before, rival) - _cells(after, rival)
            flipped = [cell for cell in gone if self._rule(move).flips and cell in held and cell != move.target]
            if taken := [cell for cell in gone if cell not in flipped]:
                yield say("play.own.did.take", name=self.name(rival), cells=Listing(tuple(taken)))
            if flipped:
                yield say("play.own.did.flip", cells=Listing(tuple(flipped)))
        if move.target in self.layout.goal_of(seat) and (crowned := self.layout.pieces[move.piece].becomes):
            yield say("play.own.did.become", kind=crowned)


def _cells(position: Position, seat: int) -> Counter[Cell]:
    return Counter(piece.cell for piece in position.pieces if piece.seat == seat)


narrator = OwnNarrator
