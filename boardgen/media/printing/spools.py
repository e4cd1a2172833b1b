"""Gives each role of a kit one of the maker's spools.

In order of importance: what must differ does; a spool that the config names for a role is kept; there are few plates
and swaps; each role is near its own colour.
"""

import itertools
import math
import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from boardgen.config.colour_words import colour_called, word_for
from boardgen.config.model import Layout
from boardgen.config.sections.palette import Palette
from boardgen.core.colours import Colour, difference, showing_through
from boardgen.core.errors import FailedCheckError
from boardgen.core.table import Table, Usage
from boardgen.games import game_of
from boardgen.media.printing.colouring import Pair, pairs_to_tell_apart
from boardgen.media.printing.plan.kit import plan_kit
from boardgen.media.printing.plan.planned import Planned
from boardgen.media.printing.standards import BED_MARGIN

_UNDER = ("light", "dark")
_PROMINENCE = {"pond": 4.0, "dark": 0.0}  # of a role in the look of the game; any other has 1
_COMFORTABLE, _DISCOMFORT = 2.5, 6.0  # a clarity past which more is no better, and what each step short of it costs
_PACKED_SHARE = 0.78  # of a bed, that mixed parts cover
_RESTARTS, _SHAKEN_ROLES = 24, 4

Choice = tuple[int, ...]
"""The index of a spool, for each role."""


def with_spools(layout: Layout, usage: Usage | None = None) -> Layout:
    """The layout as it is printed: with `printer.spools`, it has no other colour."""
    if not layout.printer.spools:
        return layout
    game = game_of(layout)
    wanted = _colours_of(layout, game.table(layout, usage))
    # Planned once with a colour of its own for each role, the kit shows which parts each role colours.
    traced = _recoloured(layout, {role: _tracer(role, index) for index, role in enumerate(wanted)})
    table = game.table(traced, usage)
    try:
        parts = plan_kit(table, traced.grid, traced.printer, traced.kit).parts
    except FailedCheckError:  # only its sheets will be made
        parts = []
    chosen = _Chooser(layout, wanted, pairs_to_tell_apart(traced, table), parts).best()
    return _renamed(_recoloured(layout, chosen), layout)


def _colours_of(layout: Layout, table: Table) -> dict[str, Colour]:
    markers = {piece.special.name: piece.colour for piece in table.stock if piece.special}
    return {
        **table.palette,
        **{f"player {seat}": player.colour for seat, player in enumerate(layout.players)},
        **{f"space {name}": colour for name, colour in markers.items()},
    }


def _tracer(role: str, index: int) -> Colour:
    """All but `light` are nearly black, so that `light` shows through every engraving."""
    return Colour(role, "#FFFFFF" if role == "light" else f"#0000{index:02X}")


def _recoloured(layout: Layout, colours: Mapping[str, Colour]) -> Layout:
    players = (
        each.model_copy(update={"colour": colours[f"player {seat}"]}) for seat, each in enumerate(layout.players)
    )
    spaces = (
        each.model_copy(update={"colour": colours[f"space {each.name}"]}) for each in getattr(layout, "spaces", ())
    )
    palette = layout.palette.model_copy(update={role: colours[role] for role, _ in layout.palette})
    return layout.model_copy(update={"palette": palette, "players": tuple(players), "spaces": tuple(spaces)})


def _renamed(layout: Layout, original: Layout) -> Layout:
    """A player called Red who now plays in brown is called Brown, unless that would make two of a name."""
    names = [
        word_for(new.colour, layout.language) if colour_called(old.name, layout.language) == old.colour else old.name
        for old, new in zip(original.players, layout.players, strict=True)
    ]
    counts, seen = Counter(names), Counter[str]()
    players = []
    for player, name in zip(layout.players, names, strict=True):
        seen[name] += 1
        players.append(player.model_copy(update={"name": name if counts[name] == 1 else f"{name} {seen[name]}"}))
    return layout.model_copy(update={"players": tuple(players)})


class _Chooser:
    def __init__(
        self, layout: Layout, wanted: Mapping[str, Colour], pairs: list[Pair], parts: Sequence[Planned]
    ) -> None:
        self.roles = list(wanted)
        self.spools = spools = list({spool.hex: spool for spool in layout.printer.spools or ()}.values())
        place = {role: index for index, role in enumerate(self.roles)}
        self.under = [place.get(role, place["light"]) for role in _UNDER]
        self.pairs = [(pair, place[pair.one.colour.name], place[pair.other.colour.name]) for pair in pairs]
        self.parts = [
            (part, part.quantity * part.footprint, [place[colour.name] for colour in part.colours]) for part in parts
        ]
        self.one_filament = layout.printer.colours == "single"
        self.bed = _PACKED_SHARE * math.prod(side - 2 * BED_MARGIN for side in layout.printer.bed)
        self.misses = [
            [_PROMINENCE.get(role, 1.0) * difference(colour.hex, spool.hex) for spool in spools]
            for role, colour in wanted.items()
        ]
        unchosen = dict(Palette()) | layout.palette.implied()
        named = [role for role, colour in wanted.items() if colour != unchosen.get(role)]
        codes = [spool.hex for spool in spools]
        self.named = {place[role]: codes.index(wanted[role].hex) for role in named if wanted[role].hex in codes}
        used = {*self.under, *(role for _, *both in self.pairs for role in both)}
        self.free = sorted(used.union(*(roles for *_, roles in self.parts)))
        self.costs: dict[Choice, tuple[float, ...]] = {}

    def best(self) -> dict[str, Colour]:
        """By descent from the nearest colours, and again from seeded shakes of the best so far."""
        chance = random.Random(0)
        best = self._descend(tuple(misses.index(min(misses)) for misses in self.misses))
        for _ in range(_RESTARTS):
            shaken = list(best)
            for role in chance.choices(self.free, k=_SHAKEN_ROLES):
                shaken[role] = chance.randrange(len(self.spools))
            best = min(best, self._descend(tuple(shaken)), key=self.cost)
        return {role: self.spools[spool] for role, spool in zip(self.roles, best, strict=True)}

    def _descend(self, choice: Choice) -> Choice:
        while (better := min(self._neighbours(choice), key=self.cost)) != choice:
            choice = better
        return choice

    def _neighbours(self, choice: Choice) -> Iterator[Choice]:
        """Itself; one role on another spool; all of one spool's roles on another; and two spools exchanged."""
        yield choice
        spools = range(len(self.spools))
        for role, spool in itertools.product(self.free, spools):
            yield (*choice[:role], spool, *choice[role + 1 :])
        for old, new in itertools.product(sorted({choice[role] for role in self.free}), spools):
            for moves in ({old: new}, {old: new, new: old}):
                yield tuple(
                    moves.get(spool, spool) if role in self.free else spool for role, spool in enumerate(choice)
                )

    def cost(self, choice: Choice) -> tuple[float, ...]:
        if choice not in self.costs:
            colours = [self.spools[spool] for spool in choice]
            under = {role: colours[index] for role, index in zip(_UNDER, self.under, strict=True)}
            alike, miss = 0.0, sum(misses[spool] for misses, spool in zip(self.misses, choice, strict=True))
            for pair, one, other in self.pairs:
                clarity = pair.clarity(*pair.seen(colours[one], colours[other], under))
                alike += pair.weight * (clarity < 1)
                miss += pair.weight * _DISCOMFORT * max(0, _COMFORTABLE - clarity)
            overruled = sum(choice[role] != spool for role, spool in self.named.items())
            self.costs[choice] = (alike, overruled, self._plates_and_swaps(colours, under), round(miss, 6))
        return self.costs[choice]

    def _plates_and_swaps(self, colours: Sequence[Colour], under: Mapping[str, Colour]) -> int:
        """Judged by area, since packing every choice would take minutes."""
        areas: dict[tuple[str, str, float | None], float] = {}
        for part, area, roles in self.parts:
            top, base = colours[roles[-1]], colours[roles[0]]
            if len(roles) > 1 and roles[0] == self.under[0]:
                base = showing_through(top, under)
            plain = self.one_filament or base.hex == top.hex
            key = (top.hex, top.hex, None) if plain else (top.hex, base.hex, part.swap_height)
            areas[key] = areas.get(key, 0) + area
        return sum(math.ceil(area / self.bed) * (1 + (top != base)) for (top, base, _), area in areas.items())
