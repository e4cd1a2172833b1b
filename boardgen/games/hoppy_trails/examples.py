"""The rules sheet's examples. The engine plays each on the maker's own pond; one that cannot happen is left out."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice, product

from boardgen.core.barriers import distance
from boardgen.core.board import Cell, Direction, Terrain, rectangle
from boardgen.core.rulebook import Example, Listing, name_of, say
from boardgen.core.table import Arrow, Highlight, Mark, Scene, Side, Table
from boardgen.engine.moves import Choice
from boardgen.engine.referee import Referee
from boardgen.games.hoppy_trails.config import HoppyTrails
from boardgen.games.hoppy_trails.engine import Position, Tile, engine
from boardgen.games.sections import SMALL_VIEW, flowers, landing_example, window

_OPENINGS = 6
_TURNS_EACH = 4  # by each player in an opening
_MOST_HOPS = 80  # that are compared
_FLOWERS_IN_HAND = 4


class Examples:
    def __init__(self, layout: HoppyTrails, table: Table) -> None:
        self.layout, self.table, self.engine = layout, table, engine(layout)
        self.sides = table.piece("spinner").sides
        self.plain_side = min(self.sides, key=lambda side: bool(side.token))
        self.starts = tuple(player.start for player in layout.players)
        self.special = {cell for space in layout.spaces for cell in space.cells}
        self.eventful = self.special | {player.home for player in layout.players}
        """Where more happens than an example of a plain move would explain."""
        self.openings = list(self._openings())

    @cached_property
    def turn(self) -> tuple[Example, ...]:
        """One hop in three pictures. The clearest has a choice before it and after it, and no log to explain."""
        side = max(self.sides, key=lambda side: (bool(side.token), len(side.arrows) == 2, len(side.arrows)))

        def clarity(hop: tuple[Position, Cell]) -> tuple[int, ...]:
            before, target = hop
            after = self._hop(before, target, side)
            return (
                after.scores[before.player] == before.flowers[before.player] + bool(side.token),
                min(len(self._exits(before)), 2),
                not before.turned_logs,
                before.frogs[before.player] not in self.starts,
                min(len(self._exits(replace(after.position, player=before.player))), 2),
            )

        hops = [(start, cell) for start in self.openings for cell in self._exits(start) if cell not in self.eventful]
        if not hops:
            return ()
        before, target = max(hops[:_MOST_HOPS], key=clarity)
        after = self._hop(before, target, side)
        origin, name = before.frogs[before.player], name_of(self.table, before.player)
        exits, next_exits = self._exits(before), self._exits(replace(after.position, player=before.player))
        view = window(self.table.board, [origin, *exits, *next_exits], *SMALL_VIEW)
        start = Scene(self._at(before).placed(self.table), highlights=tuple(map(Highlight, exits)), window=view)
        picks = "trails.example.spin-first" if self.layout.rules.spin_first else "trails.example.pick-first"
        gain = after.scores[before.player] - before.flowers[before.player]
        lays = "trails.example.lay-and-take" if gain else "trails.example.lay"
        picked = replace(start, arrows=(Arrow((origin, target)),), highlights=(Highlight(target),))
        laid = Scene(after.placed(self.table), highlights=tuple(map(Highlight, next_exits)), window=view)
        return (
            Example(start, say("trails.example.look", name=name, cells=Listing(tuple(sorted(exits)), "or"))),
            Example(picked, say(picks, name=name, cell=target, tile=say(f"name.{side.icon}")), side),
            Example(laid, say(lays, name=name, flowers=flowers(gain))),
        )

    @cached_property
    def leap(self) -> tuple[Example, ...]:
        """The choices and the landing. The clearest is a short flight over something, to a space with no log by it."""
        blocked = {placement.cell for placement in self.table.placements}

        def clarity(leap: tuple[Position, list[Choice], Choice]) -> tuple[int, ...]:
            before, offers, choice = leap
            between = set(rectangle(choice.path[0], choice.path[-1])) - set(choice.path)
            neighbours = (choice.path[-1].towards(direction) for direction in Direction)
            return (
                not any(cell in self.layout.board.logs for cell in neighbours),
                -abs(len(between) - 1),
                bool(between & (blocked | set(before.tiles))),
                min(len(offers), 5),
            )

        leaps = []
        for start in self.openings:
            offers = self._choices(start, "leap")
            leaps += [(start, offers, leap) for leap in offers if leap.target not in self.eventful]
        if not leaps:
            return ()
        before, offers, chosen = max(leaps, key=clarity)
        origin, target = chosen.path[0], chosen.path[-1]
        reach = max(distance(origin, target), 2)
        options = [leap for leap in offers if distance(origin, leap.path[-1]) <= reach]
        view = window(self.table.board, [origin, *(leap.path[-1] for leap in options)], *SMALL_VIEW)
        prices = tuple(Highlight(leap.path[-1], label=str(leap.cost)) for leap in options)
        referee, name = self._at(before), name_of(self.table, before.player)
        priced = Example(Scene(referee.placed(self.table), (), prices, view), say("trails.example.leap", name=name))
        referee.play(chosen.text)
        flown = Scene(referee.placed(self.table), (Arrow((origin, target), airborne=True),), window=view)
        landed = "trails.example.landed" if chosen.cost else "trails.example.landed-free"
        return priced, Example(flown, say(landed, name=name, cell=target, flowers=flowers(chosen.cost)))

    @cached_property
    def log(self) -> tuple[Example, ...]:
        """A hop that turns just one: from an opening if one passes a log, and otherwise staged."""
        reward = self.layout.rules.log_flowers
        beside = [log.towards(direction) for log in self.layout.board.logs for direction in reversed(Direction)]
        beside = [cell for cell in beside if reward and cell not in self.special]
        played = ((start, cell) for start in self.openings for cell in self._exits(start) if cell in beside)
        for before, target in chain(played, self._approaches(beside)):
            after = self._hop(before, target, self.plain_side)
            turned = after.position.turned_logs - before.turned_logs
            if len(turned) == 1 and not after.over:
                (log,), name = turned, name_of(self.table, before.player)
                unturned = self._at(replace(after.position, turned_logs=before.turned_logs)).placed(self.table)
                view = window(self.table.board, [log, target, before.frogs[before.player]], *SMALL_VIEW)
                scene = Scene(unturned, (), (Highlight(log, Mark.FOCUS, f"+{reward}"),), view)
                return (Example(scene, say("trails.example.log", name=name, cell=log, flowers=flowers(reward))),)
        return ()

    def special_spaces(self) -> tuple[Example, ...]:
        """A hop on to each kind. The clearest has no log to explain, and fits the smallest picture."""
        clearest = []
        for special in self.table.specials:
            landings: dict[tuple[int, int], Example] = {}
            for start, cell in islice(self._approaches(special.cells), _MOST_HOPS):
                before = replace(start, flowers=(max(_FLOWERS_IN_HAND, -special.points), *start.flowers[1:]))
                after = self._hop(before, cell, self.plain_side)
                for example in landing_example(self._at(before).placed(self.table), after):
                    size = distance(*example.scene.window or (cell, cell))
                    landings.setdefault((len(after.position.turned_logs), size), example)
            if landings:
                clearest.append(landings[min(landings)])
        return tuple(clearest)

    def home(self) -> Example | None:
        """The first frog home loses, as the second has one flower more."""
        for before, home in self._approaches([self.layout.players[0].home]):
            score, bonus = self._hop(before, home, self.plain_side).scores[0], self.layout.rules.home_bonus
            outscored = replace(before, flowers=(before.flowers[0], score + 1, *before.flowers[2:]))
            table = self._hop(outscored, home, self.plain_side).placed(self.table)
            mark = Highlight(home, Mark.FOCUS, f"+{bonus}" if bonus else "")
            scene = Scene(table, (), (mark,), window(table.board, [home, before.frogs[0]], SMALL_VIEW[0], 2))
            first, second = name_of(table, 0), name_of(table, 1)
            caption = say("trails.example.home", name=first, flowers=flowers(score), winner=second, best=score + 1)
            return Example(scene, caption)
        return None

    def _at(self, position: Position) -> Referee:
        return Referee(self.engine, position)

    def _choices(self, position: Position, verb: str) -> list[Choice]:
        return [choice for choice in self._at(position).choices(whole=True) if choice.verb == verb]

    def _exits(self, position: Position) -> list[Cell]:
        return [choice.target for choice in self._choices(position, "spin") if choice.target]

    def _hop(self, position: Position, target: Cell, side: Side) -> Referee:
        referee = self._at(position)
        referee.play(f"spin {target}")
        referee.roll(side.label)
        return referee

    def _openings(self) -> Iterator[Position]:
        """The first turns of a few games, in which everyone hops if they can and could pay for any leap."""
        luck = random.Random(0)
        purses = (max(self.layout.rules.leaps.values(), default=0),) * len(self.starts)
        for _ in range(_OPENINGS):
            position = Position(self.starts, purses)
            for _ in range(_TURNS_EACH * len(self.starts)):
                yield position
                referee = self._at(position)
                choices = referee.choices(whole=True)
                referee.play(luck.choice([choice for choice in choices if choice.verb == "spin"] or choices).text)
                if referee.needs_chance:
                    referee.roll(luck.choice(self.sides).label)
                if referee.outcome:
                    break
                position = replace(referee.position, flowers=purses)

    def _approaches(self, targets: Iterable[Cell]) -> Iterator[tuple[Position, Cell]]:
        """Positions from which the first frog can hop to one of some spaces, each with that space."""
        trail = next(piece for piece in self.table.stock if piece.role == "trail")
        hands = (_FLOWERS_IN_HAND, *(0 for _ in self.starts[1:]))
        free = set(self.table.board.cells_of(Terrain.POND)) - self.eventful - set(self.starts[1:])
        for target, heading in product(targets, Direction):
            origin = target.towards(heading, -1)
            tiles = {} if origin == self.starts[0] else {origin: Tile(trail.face, heading.turned(-trail.arrows[0]))}
            position = Position((origin, *self.starts[1:]), hands, tiles)
            if origin in free and target in self._exits(position):
                yield position, target
