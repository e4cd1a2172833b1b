"""What is said while Hoppy Trails is played."""

from collections.abc import Iterator

from boardgen.core.rulebook import Phrase, Value, say
from boardgen.core.table import Side
from boardgen.engine.moves import Choice, Turn
from boardgen.engine.referee import Referee
from boardgen.games.hoppy_trails.config import HoppyTrails
from boardgen.games.hoppy_trails.engine import Position
from boardgen.games.narrator import Narrator


class HoppyTrailsNarrator(Narrator):
    layout: HoppyTrails

    def how_to_win(self) -> Iterator[Value]:
        bonus = self.layout.rules.home_bonus
        yield say("trails.goal")
        yield say("trails.end.bonus" if bonus else "trails.end.no-bonus", flowers=self.score(bonus))

    def score(self, count: int) -> Phrase:
        return say("flowers", count=count)

    def shown(self, side: Side) -> Phrase:
        return say("play.trails.shown-flower" if side.token else "play.trails.shown", tile=say(f"name.{side.icon}"))

    def prompt(self, referee: Referee) -> Phrase:
        verbs = {choice.verb for choice in referee.choices()}
        if stuck := verbs & {"wait", "pass", "rescue"}:
            return say(f"play.trails.prompt.{stuck.pop()}")
        return say("play.trails.prompt.land" if referee.chance else "play.prompt")

    def offer(self, referee: Referee, choice: Choice, cell: Value) -> Phrase:
        if choice.verb == "spin" and not choice.target:
            return say("play.trails.offer.spin-first")
        if choice.verb == "leap" and not choice.cost:
            return say("play.trails.offer.free-leap", cell=cell)
        return say(f"play.trails.offer.{choice.verb}", cell=cell, flowers=self.score(choice.cost))

    def story(self, turn: Turn, before: Position, after: Position) -> Iterator[Value]:
        rules = self.layout.rules
        for move in turn.moves:
            yield say(f"play.trails.did.{move.verb}", cell=move.target or "")
            yield from self.change(-move.cost, say("play.trails.for.leap"))
        if any(side.token and side.label == turn.chance for side in self.table.piece("spinner").sides):
            yield from self.change(1, say("play.trails.for.spinner"))
        for log in sorted(after.turned_logs - before.turned_logs):
            yield from self.change(rules.log_flowers, say("play.trails.for.log", cell=log))
        yield from self.effects(turn)
        if after.frogs[turn.player] == self.layout.players[turn.player].home:
            yield from self.change(rules.home_bonus, say("play.trails.for.home"))

    def cause_of_end(self, referee: Referee) -> Phrase:
        if referee.outcome and referee.outcome.ending == "stranded":
            return say("play.trails.end.stranded")
        return say("play.trails.end.home", name=self.name(referee.turns[-1].player))


narrator = HoppyTrailsNarrator
