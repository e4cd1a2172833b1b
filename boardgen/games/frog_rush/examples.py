"""The rules sheet's examples. Each is staged on the maker's own board and played by the engine, or left out."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice, pairwise, product

from boardgen.core.board import Cell, Terrain, rectangle
from boardgen.core.rulebook import Example, Listing, Phrase, name_of, say
from boardgen.core.table import Arrow, Highlight, Mark, Scene, Side, Special, Table
from boardgen.engine.moves import Choice
from boardgen.engine.referee import Referee
from boardgen.games.frog_rush.config import FrogRush
from boardgen.games.frog_rush.engine import engine
from boardgen.games.frog_rush.position import Position
from boardgen.games.sections import landing_example, window

_VIEW = 5
_SMALL_VIEW = 4, 3  # columns, rows
_MOST_TRIES = 30
_CLEAREST_HOP = 2
_COMPASS = ((0, 1), (1, 1), (1, 0), (-1, 1), (-1, 0), (1, -1), (-1, -1), (0, -1))
_SHOWN_SEATS = (Terrain.BENCH, Terrain.ROCK, Terrain.ROCK, Terrain.SHORE)
_US, _THEM = 0, 1


def points(count: int) -> Phrase:
    return say("points", count=count)


class Examples:
    def __init__(self, layout: FrogRush, table: Table) -> None:
        self.layout = layout
        self.table = table
        self.engine = engine(layout)
        self.sides = {side.label: side for side in table.piece("die").sides}
        self.numbers = sorted((side for side in self.sides.values() if side.pips), key=lambda side: side.pips)
        self.homes = [layout.board.banks[player.to] for player in layout.players]
        self.stork_cell = layout.board.stork
        self.special = {cell for space in layout.spaces for cell in space.cells}
        taken = {self.stork_cell, *self.special, *self.homes[_US], *self.homes[_THEM]}
        self.stage = sorted(
            (cell for cell in table.board.spaces if cell not in taken),
            key=lambda cell: (math.dist(cell, self.stork_cell), cell.row, cell.column),
        )
        """Where an example may put a frog, nearest to the stork first."""

    @cached_property
    def hop(self) -> tuple[Example, ...]:
        if not self.numbers:
            return ()
        side = min(self.numbers, key=lambda side: (side.pips == 1, abs(side.pips - _CLEAREST_HOP)))
        for origin in self.stage[:_MOST_TRIES]:
            referee = _roll(self._staged({origin: _US}), side)
            hops = _moves(referee, "hop", origin)
            if plain := [hop for hop in hops if hop.path[-1] not in self.special]:
                chosen = max(plain, key=lambda hop: (len(hop.path), _bends(hop), hop.path[-1].row))
                landings = [hop.path[-1] for hop in hops]
                scene = self._scene(referee, [origin, *landings], [Arrow(chosen.path)], map(Highlight, landings))
                return (Example(scene, say("rush.example.hop", origin=origin, target=chosen.path[-1]), side),)
        return ()

    @cached_property
    def jump(self) -> tuple[Example, ...]:
        """A chain that turns a corner, or failing that a straight one, or a single jump."""
        if not (side := self.sides.get("leapfrog")):
            return ()
        frogs = [seat for seat, player in enumerate(self.layout.players) for _ in player.start]
        frogs.remove(_US)
        frogs.remove(_THEM)
        # The stork is kept out of the picture if it can fly, lest it seem to be jumped.
        starts = {cell for player in self.layout.players for cell in player.start}
        perches = [cell for cell in self.stage if cell not in starts and "stork" in self.sides]
        stork = perches[-1] if perches else self.stork_cell
        homes = {*self.homes[_US], *self.homes[_THEM]}
        free = [cell for cell in (self.stork_cell, *self.stage) if cell != stork and cell not in homes]
        for legs in (2, 1) if frogs else (1,):
            for path in islice(_chains(free, legs), _MOST_TRIES):
                cast = {path[0]: _US} | dict(zip(path[1::2], (_THEM, *frogs), strict=False))
                referee = _roll(self._staged(cast, empty=path, stork=stork), side)
                for jump in _moves(referee, "jump", path[0]):
                    if jump.path == path[::2]:
                        scene = self._scene(referee, path, [Arrow(jump.path, airborne=True)])
                        caption = say("rush.example.jump", count=legs, origin=path[0], target=path[-1])
                        return (Example(scene, caption, side),)
        return ()

    @cached_property
    def stork(self) -> tuple[Example, ...]:
        """With a home frog in the picture too, where a home is near enough."""
        side = self.sides.get("stork")
        if not side or not self.stage:
            return ()
        safe = min(self.homes[_THEM], key=lambda cell: (math.dist(cell, self.stork_cell), cell))
        show_safe = 0 < math.dist(safe, self.stork_cell) < _VIEW and len(self.layout.players[_THEM].start) > 1
        victim = min(
            self.stage[:_MOST_TRIES],
            key=lambda cell: (abs(math.dist(cell, self.stork_cell) - math.hypot(2, 1)), math.dist(cell, safe)),
        )
        shown = [victim, safe] if show_safe else [victim]
        referee = _roll(self._staged(dict.fromkeys(shown, _THEM)), side)
        targets = [choice.target for choice in referee.choices() if choice.verb == "stork"]
        if victim not in targets:
            return ()
        marks = [Highlight(cell, Mark.CHOICE if cell in targets else Mark.FOCUS) for cell in shown]
        scene = self._scene(referee, [self.stork_cell, *shown], [Arrow((self.stork_cell, victim), True)], marks)
        key = "rush.example.stork-and-safe" if show_safe else "rush.example.stork"
        return (Example(scene, say(key, target=victim, safe=safe), side),)

    @cached_property
    def score(self) -> Example | None:
        """A bench, two rocks and a shore, as far as the home and the family allow, and a frog that came too late."""
        board, family = self.table.board, len(self.layout.players[_US].start)
        free = [cell for cell in self.homes[_US] if cell != self.stork_cell]
        seats: list[Cell] = []
        for terrain in _SHOWN_SEATS:
            if matching := [cell for cell in free if board.spaces[cell] is terrain and cell not in seats]:
                seats.append(min(matching, key=lambda cell: (math.dist(cell, seats[0]) if seats else 0, cell)))
        if not (seats := seats[: max(family - 1, 1)]):
            return None
        late = sorted(self.stage, key=lambda cell: math.dist(cell, seats[-1]))[: min(family - len(seats), 1)]
        shown = [*seats, *late]
        view = window(board, [*shown, *free] if len(free) <= 2 * _VIEW else shown, _VIEW, 3)
        referee = self._staged(dict.fromkeys(shown, _US), empty=rectangle(*view), alone=True)
        worth = [self._staged({cell: _US}, alone=True).scores[_US] for cell in shown]
        marks = tuple(Highlight(cell, Mark.FOCUS, str(amount)) for cell, amount in zip(shown, worth, strict=True))
        total = points(referee.scores[_US])
        working = Listing((Listing(tuple(worth[: len(seats)]), " + "), total), " = ") if len(seats) > 1 else total
        caption = say("rush.example.score", name=name_of(self.table, _US), sum=working)
        return Example(Scene(referee.placed(self.table), (), marks, view), caption)

    def hop_share(self) -> tuple[Example, ...]:
        """From the opening position, one frog takes a step and another takes the rest."""
        sides = [side for side in self.numbers if side.pips > 1]
        if not self.layout.rules.hop_share or not sides:
            return ()
        side = min(sides, key=lambda side: abs(side.pips - 3))
        before, referee = self._staged({}), _roll(self._staged({}), side)
        hops: list[Choice] = []
        for steps in (1, side.pips - 1):
            options = [hop for hop in _moves(referee, "hop") if len(hop.path) == steps + 1]
            options = [hop for hop in options if hop.path[-1] not in self.special]
            if not options or referee.player != _US:
                return ()
            crossed = {cell for hop in hops for cell in hop.path}
            hops.append(min(options, key=lambda hop: (len(crossed & set(hop.path)), _bends(hop), self._far(hop))))
            referee.play(hops[-1])
        cells = [cell for hop in hops for cell in hop.path]
        scene = self._scene(before, cells, [Arrow(hop.path) for hop in hops], rows=3)
        return (Example(scene, say("rush.example.hop-share", number=side.pips), side),)

    def escape(self) -> tuple[Example, ...]:
        player = self.layout.players[_US]
        if not self.layout.rules.stork_escape or "stork" not in self.sides or len(player.start) < 2:
            return ()
        referee = _roll(self._staged({}, empty=player.start[:1]), self.sides["stork"])
        for choice in referee.choices():
            if choice.verb == "escape" and choice.target:
                referee.play(choice)
                scene = self._scene(referee, [choice.target], [], [Highlight(choice.target, Mark.FOCUS)], rows=3)
                return (
                    Example(scene, say("rush.example.escape", name=name_of(self.table, _US), target=choice.target)),
                )
        return ()

    def special_spaces(self) -> tuple[Example, ...]:
        """One step on to each kind."""
        found = (next(filter(None, self._landings(special)), None) for special in self.table.specials)
        return tuple(filter(None, found))

    def _landings(self, special: Special) -> Iterator[Example | None]:
        side = self.numbers[0] if self.numbers else self.sides.get("leapfrog")
        for cell, step in islice(product(special.cells, _COMPASS), _MOST_TRIES):
            if not side or (origin := cell.moved(-step[0], -step[1])) not in self.stage:
                continue
            referee = _roll(self._staged({origin: _US}), side)
            before = referee.placed(self.table)
            for hop in (move for move in _moves(referee, "hop", origin) if move.path[1:] == (cell,)):
                referee.play(hop)
                stands = dict(special.leads).get(cell, cell)
                yield landing_example(before, referee, _SMALL_VIEW, safe=special.safe and self._is_safe(stands))

    def _is_safe(self, cell: Cell) -> bool:
        if "stork" not in self.sides:
            return True
        choices = _roll(self._staged({cell: _US}), self.sides["stork"]).choices()
        return not any(choice.verb == "stork" and choice.target == cell for choice in choices)

    def _far(self, hop: Choice) -> float:
        return math.dist(hop.path[-1], self.stork_cell)

    def _staged(
        self, cast: Mapping[Cell, int], empty: Iterable[Cell] = (), *, alone: bool = False, stork: Cell | None = None
    ) -> Referee:
        """The opening position with some frogs moved. Frogs that are in the way count as eaten."""
        cleared = {*cast, *empty}
        families = []
        for seat, player in enumerate(self.layout.players):
            moved = [cell for cell, owner in cast.items() if owner == seat]
            others = [] if alone and seat == _US else [cell for cell in player.start if cell not in cleared]
            families.append(tuple([*moved, *others][: len(player.start)]))
        return Referee(self.engine, Position(tuple(families), stork or self.stork_cell))

    def _scene(
        self,
        referee: Referee,
        cells: Iterable[Cell],
        arrows: Iterable[Arrow],
        highlights: Iterable[Highlight] = (),
        rows: int = _VIEW,
    ) -> Scene:
        view = window(self.table.board, cells, _VIEW, rows)
        return Scene(referee.placed(self.table), tuple(arrows), tuple(highlights), view)


def _roll(referee: Referee, side: Side) -> Referee:
    if referee.needs_chance:
        referee.roll(side.label)
    return referee


def _chains(free: Sequence[Cell], legs: int) -> Iterator[tuple[Cell, ...]]:
    """Runs of free cells, in which every second one is jumped over. Those with a gentle bend come first."""

    def is_gentle(steps: Sequence[tuple[int, int]]) -> bool:
        return all(one != other and one[0] * other[0] + one[1] * other[1] > 0 for one, other in pairwise(steps))

    allowed = set(free)
    for steps in sorted(product(_COMPASS, repeat=legs), key=is_gentle, reverse=True):
        for landing in free:
            path = [landing.moved(-2 * steps[0][0], -2 * steps[0][1])]
            for across, up in steps:
                path += [path[-1].moved(across, up), path[-1].moved(2 * across, 2 * up)]
            if allowed.issuperset(path) and len(set(path)) == len(path):
                yield tuple(path)


def _moves(referee: Referee, verb: str, origin: Cell | None = None) -> list[Choice]:
    return [choice for choice in referee.choices() if choice.verb == verb and origin in (None, choice.origin)]


def _bends(hop: Choice) -> bool:
    return len({(end.column - start.column, end.row - start.row) for start, end in pairwise(hop.path)}) > 1
