"""The rules sheet's examples. Each is staged on the maker's own board and played by the engine, or left out."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise, product

from boardgen.core.board import Cell, Terrain, rectangle
from boardgen.core.rulebook import Example, Listing, name_of, say
from boardgen.core.table import Arrow, Highlight, Mark, Scene, Side, Special, Table
from boardgen.engine.moves import Choice
from boardgen.engine.referee import Referee
from boardgen.games.frog_rush.config import FrogRush
from boardgen.games.frog_rush.engine import Position, engine
from boardgen.games.sections import landing_example, points, window

_VIEW = 5
_MOST_TRIES = 30
_CLEAREST_HOP, _CLEAREST_FLIGHT = 2, math.hypot(2, 1)
_COMPASS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
_SHOWN_SEATS = (Terrain.BENCH, Terrain.ROCK, Terrain.ROCK, Terrain.SHORE)
_US, _THEM = 0, 1


class Examples:
    def __init__(self, layout: FrogRush, table: Table) -> None:
        self.layout, self.table, self.engine = layout, table, engine(layout)
        self.name = name_of(table, _US)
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

    def hop(self) -> tuple[Example, ...]:
        if not self.numbers:
            return ()
        side = min(self.numbers, key=lambda side: (side.pips == 1, abs(side.pips - _CLEAREST_HOP)))
        for origin in self.stage[:_MOST_TRIES]:
            referee = self._staged({origin: _US}, rolled=side)
            hops = _moves(referee, "hop", origin)
            if plain := [hop for hop in hops if hop.path[-1] not in self.special]:
                chosen = max(plain, key=lambda hop: (len(hop.path), _bends(hop), hop.path[-1].row))
                scene = self._scene(referee, [Arrow(chosen.path)], [Highlight(hop.path[-1]) for hop in hops])
                return (Example(scene, say("rush.example.hop", origin=origin, target=chosen.path[-1]), side),)
        return ()

    def jump(self) -> tuple[Example, ...]:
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
        for path in islice(_chains(free, twice=bool(frogs)), _MOST_TRIES):
            landings, jumped = path[::2], path[1::2]
            cast = {path[0]: _US} | dict(zip(jumped, (_THEM, *frogs), strict=False))
            referee = self._staged(cast, empty=path, stork=stork, rolled=side)
            if any(jump.path == landings for jump in _moves(referee, "jump")):
                caption = say("rush.example.jump", count=len(jumped), origin=path[0], target=path[-1])
                return (Example(self._scene(referee, [Arrow(landings, airborne=True)]), caption, side),)
        return ()

    def stork(self) -> tuple[Example, ...]:
        """With a home frog in the picture too, where a home is near enough."""
        side = self.sides.get("stork")
        if not side or not self.stage:
            return ()
        safe = min(self.homes[_THEM], key=lambda cell: (math.dist(cell, self.stork_cell), cell))
        show_safe = 0 < math.dist(safe, self.stork_cell) < _VIEW and len(self.layout.players[_THEM].start) > 1
        misses = {cell: abs(math.dist(cell, self.stork_cell) - _CLEAREST_FLIGHT) for cell in self.stage[:_MOST_TRIES]}
        victim = min(misses, key=lambda cell: (misses[cell], math.dist(cell, safe)))
        shown = [victim, safe] if show_safe else [victim]
        referee = self._staged(dict.fromkeys(shown, _THEM), rolled=side)
        targets = [choice.target for choice in _moves(referee, "stork")]
        if victim not in targets:
            return ()
        marks = [Highlight(cell, Mark.CHOICE if cell in targets else Mark.FOCUS) for cell in shown]
        scene = self._scene(referee, [Arrow((self.stork_cell, victim), airborne=True)], marks)
        key = "rush.example.stork-and-safe" if show_safe else "rush.example.stork"
        return (Example(scene, say(key, target=victim, safe=safe), side),)

    def score(self) -> Example | None:
        """A bench, two rocks and a shore, as far as the home and the family allow, and a frog that came too late."""
        board, family = self.table.board, len(self.layout.players[_US].start)
        free = [cell for cell in self.homes[_US] if cell != self.stork_cell]
        seats: list[Cell] = []
        for terrain in _SHOWN_SEATS:
            if matching := [cell for cell in free if board.spaces[cell] is terrain and cell not in seats]:
                seats.append(min(matching, key=lambda cell: (math.dist(cell, seats[0]) if seats else 0, cell)))
        seats = seats[: max(family - 1, 1)]
        if not seats:
            return None
        late = sorted(self.stage, key=lambda cell: math.dist(cell, seats[-1]))[: min(family - len(seats), 1)]
        shown = [*seats, *late]
        view = window(board, [*shown, *free] if len(free) <= 2 * _VIEW else shown, _VIEW, 3)
        others = self.layout.players[_US].start
        referee = self._staged(dict.fromkeys(shown, _US), empty=(*others, *rectangle(*view)))
        worth = [self._staged({cell: _US}, empty=others).scores[_US] for cell in shown]
        marks = tuple(Highlight(cell, Mark.FOCUS, str(amount)) for cell, amount in zip(shown, worth, strict=True))
        total = points(referee.scores[_US])
        working = Listing((Listing(tuple(worth[: len(seats)]), " + "), total), " = ") if len(seats) > 1 else total
        caption = say("rush.example.score", name=self.name, sum=working)
        return Example(Scene(referee.placed(self.table), (), marks, view), caption)

    def hop_share(self) -> tuple[Example, ...]:
        """From the opening position, one frog takes a step and another takes the rest."""
        sides = [side for side in self.numbers if side.pips > 1]
        if not self.layout.rules.hop_share or not sides:
            return ()
        side = min(sides, key=lambda side: abs(side.pips - 3))
        before, referee = self._staged({}), self._staged({}, rolled=side)
        paths: list[tuple[Cell, ...]] = []

        def clutter(hop: Choice) -> tuple[float, ...]:
            return len(set(hop.path) & set(chain(*paths))), _bends(hop), math.dist(hop.path[-1], self.stork_cell)

        for steps in (1, side.pips - 1):
            hops = [hop for hop in _moves(referee, "hop") if len(hop.path) == steps + 1]
            chosen = min((hop for hop in hops if hop.path[-1] not in self.special), key=clutter, default=None)
            if not chosen or referee.player != _US:
                return ()
            referee.play(chosen)
            paths.append(chosen.path)
        scene = self._scene(before, [*map(Arrow, paths)], rows=3)
        return (Example(scene, say("rush.example.hop-share", number=side.pips), side),)

    def escape(self) -> tuple[Example, ...]:
        player = self.layout.players[_US]
        if not self.layout.rules.stork_escape or "stork" not in self.sides or len(player.start) < 2:
            return ()
        referee = self._staged({}, empty=player.start[:1], rolled=self.sides["stork"])
        for escape in _moves(referee, "escape"):
            referee.play(escape)
            (bench,) = escape.cells
            scene = self._scene(referee, [], [Highlight(bench, Mark.FOCUS)], rows=3)
            return (Example(scene, say("rush.example.escape", name=self.name, target=bench)),)
        return ()

    def special_spaces(self) -> tuple[Example, ...]:
        """One step on to each kind."""
        return tuple(example for special in self.table.specials for example in islice(self._landings(special), 1))

    def _landings(self, special: Special) -> Iterator[Example]:
        side = self.numbers[0] if self.numbers else self.sides.get("leapfrog")
        for cell, step in islice(product(special.cells, _COMPASS), _MOST_TRIES):
            if not side or (origin := cell.moved(-step[0], -step[1])) not in self.stage:
                continue
            referee = self._staged({origin: _US}, rolled=side)
            before = referee.placed(self.table)
            for hop in _moves(referee, "hop", origin):
                if hop.path == (origin, cell):
                    referee.play(hop)
                    is_safe = special.safe and dict(special.leads).get(cell, cell) in special.cells
                    yield from landing_example(before, referee, safe=is_safe)

    def _staged(
        self, cast: dict[Cell, int], empty: Iterable[Cell] = (), stork: Cell | None = None, rolled: Side | None = None
    ) -> Referee:
        """The opening position with some frogs moved. Frogs that are in the way count as eaten."""
        cleared = {*cast, *empty}
        families = []
        for seat, player in enumerate(self.layout.players):
            moved = [cell for cell, owner in cast.items() if owner == seat]
            others = [cell for cell in player.start if cell not in cleared]
            families.append(tuple([*moved, *others][: len(player.start)]))
        referee = Referee(self.engine, Position(tuple(families), stork or self.stork_cell))
        if rolled and referee.needs_chance:
            referee.roll(rolled.label)
        return referee

    def _scene(self, at: Referee, arrows: list[Arrow], marks: Sequence[Highlight] = (), rows: int = _VIEW) -> Scene:
        cells = chain(*(arrow.path for arrow in arrows), (mark.cell for mark in marks))
        return Scene(at.placed(self.table), tuple(arrows), tuple(marks), window(self.table.board, cells, _VIEW, rows))


def _chains(free: Sequence[Cell], *, twice: bool) -> Iterator[tuple[Cell, ...]]:
    """Runs of free cells, in which every second one is jumped over: with a gentle bend, straight, and a single jump."""
    doubles = [*pairwise((*_COMPASS, _COMPASS[0])), *((way, way) for way in _COMPASS)] if twice else []
    allowed = set(free)
    for ways, landing in product([*doubles, *((way,) for way in _COMPASS)], free):
        path = [landing.moved(-2 * ways[0][0], -2 * ways[0][1])]
        for across, up in ways:
            path += [path[-1].moved(across, up), path[-1].moved(2 * across, 2 * up)]
        if allowed.issuperset(path):
            yield tuple(path)


def _moves(referee: Referee, verb: str, origin: Cell | None = None) -> list[Choice]:
    return [choice for choice in referee.choices() if choice.verb == verb and origin in (None, choice.origin)]


def _bends(hop: Choice) -> bool:
    return len({(end.column - start.column, end.row - start.row) for start, end in pairwise(hop.path)}) > 1
