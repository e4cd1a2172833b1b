"""Gives each role of a kit one of the maker's spools.

In order of importance: what a player must tell apart differs; a spool that the config names for a role is kept; and
then each role is near its own colour, with few plates and swaps.
"""

import itertools
import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeVar

from boardgen.config.model import Layout
from boardgen.config.section import Section
from boardgen.config.sections.players import colour_called, word_for
from boardgen.config.sections.theme import Palette
from boardgen.core.colours import Colour, difference, showing_through
from boardgen.core.errors import FailedCheckError
from boardgen.core.table import Form, Usage
from boardgen.games import game_of
from boardgen.media.printing.colouring import Pair, pairs_to_tell_apart
from boardgen.media.printing.plan.kit import plan_kit
from boardgen.media.printing.plan.manifests import Manifest
from boardgen.media.printing.plan.planned import Planned
from boardgen.media.printing.standards import BED_MARGIN

_PROMINENCE = {"pond": 8.0, "light": 3.0, "border": 2.0, "dark": 0.0}  # in the look of the game; any other role has 1
_COMFORTABLE, _DISCOMFORT = 2.5, 3.0  # a clarity past which more is no better, and what each step short of it costs
_CHORE, _LEAN_CHORE = 30.0, 400.0  # a plate or a swap is as bad as this much difference of colour
_PACKED_SHARE = 0.78  # of a bed, that mixed parts cover
_LEAST_FILLED = 0.65  # of its bounds, since nothing fits in a lattice's holes
_SUPPLY = 0.2  # of the spaces: about how many a kit has of each loose piece
_TRIALS, _SHAKEN_ROLES = 4000, 4

Item = TypeVar("Item", bound=Section)
Choice = dict[str, int]
"""The number of each role's spool."""


def with_spools(layout: Layout, have: Sequence[Manifest] = ()) -> Layout:
    """The layout as it is printed: in `printer.spools`, but for players whose pieces the maker has already."""
    if not layout.printer.spools:
        return layout
    game = game_of(layout)
    table = game.table(layout)
    wanted = {token.role: token.colour for token in table.pieces(Form.TOKEN)} | dict(table.palette)
    wanted |= {f"player {number}": seat.colour for number, seat in enumerate(table.seats)}
    # Special spaces of one colour stay so, and are one role.
    wanted |= {f"space {marker.colour.hex}": marker.colour for marker in table.pieces(Form.MARKER)}
    # The playtest's own counts would make a player's colour, and so their name, hang on its seed.
    typical = {piece.face: round(_SUPPLY * len(table.board.spaces)) for piece in table.stock}
    # Planned once with a colour of its own for each role, the kit shows which parts each role colours.
    # All but `light` are nearly black, so that `light` shows through every engraving.
    tracers = {role: Colour(role, f"#0000{index:02X}") for index, role in enumerate(wanted)}
    traced = _recoloured(layout, tracers | {"light": Colour("light", "#FFFFFF")})
    parts, kept = _parts(traced, typical, ()), []
    if have and parts:
        new = {part.name for part in _parts(layout, typical, have) if part.to_print}
        lacked = {colour.name for part in parts if part.name in new for colour in part.colours}
        kept = [role for role in wanted if role.startswith("player ") and role not in lacked]
    pairs = pairs_to_tell_apart(traced, game.table(traced, typical))
    return _renamed(_recoloured(layout, _Chooser(layout, wanted, kept, pairs, parts).best()), layout)


def _parts(layout: Layout, usage: Usage, have: Sequence[Manifest]) -> list[Planned]:
    try:
        return plan_kit(game_of(layout).table(layout, usage), layout.grid, layout.printer, layout.kit, have).parts
    except FailedCheckError:  # only its sheets will be made
        return []


def _recoloured(layout: Layout, colours: Mapping[str, Colour]) -> Layout:
    def painted(section: Item, role: str) -> Item:
        return section.model_copy(update={"colour": colours.get(role)})

    update = {
        "palette": layout.palette.model_copy(update={role: colours[role] for role, _ in layout.palette}),
        "players": tuple(painted(player, f"player {seat}") for seat, player in enumerate(layout.players)),
        "spaces": tuple(painted(space, f"space {(space.colour or layout.palette.log).hex}") for space in layout.spaces),
    }
    if tokens := getattr(layout, "tokens", None):
        update["tokens"] = {name: painted(token, f"token:{name}") for name, token in tokens.items()}
    return layout.model_copy(update=update)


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


class _Batch(NamedTuple):
    """Parts that are printed alike."""

    base: str
    top: str
    swap_height: float
    """0 for parts of one colour."""
    height: float
    is_figure: bool
    size: float
    """The share of a bed that one copy takes."""


class _Chooser:
    def __init__(
        self, layout: Layout, wanted: Mapping[str, Colour], kept: list[str], pairs: list[Pair], parts: list[Planned]
    ) -> None:
        """The roles in `kept` stay as they are wanted. Their colours are numbered after the spools."""
        by_code = {spool.hex: spool for spool in layout.printer.spools or ()}
        codes = sorted(by_code)
        self._spools = spools = [*map(by_code.__getitem__, codes), *(wanted[role] for role in kept)]
        self._loaded, self._kept = range(len(codes)), {role: len(codes) + index for index, role in enumerate(kept)}
        self._chore = _LEAN_CHORE if layout.kit.lean else _CHORE
        self._under = cache(self._showing_through)
        self._misses = {
            role: [_PROMINENCE.get(role, 1) * difference(colour.hex, code) for code in codes]
            for role, colour in wanted.items()
        }
        unchosen = dict(Palette()) | layout.palette.implied()
        named = [role for role, colour in wanted.items() if colour != unchosen.get(role) and colour.hex in codes]
        self._named = {role: codes.index(wanted[role].hex) for role in named if role not in kept}
        self._clarities = [(pair, [[pair.clarity(one, other) for other in spools] for one in spools]) for pair in pairs]

        bed = _PACKED_SHARE * math.prod(side - 2 * BED_MARGIN for side in layout.printer.bed)
        self._batches: Counter[_Batch] = Counter()
        for part in (part for part in parts if part.colour.name not in kept):
            colours = [part.colour] if layout.printer.colours == "single" else part.colours
            width, depth, height = part.size
            size = round(max(part.footprint, _LEAST_FILLED * width * depth) / bed, 3)
            batch = _Batch(colours[0].name, colours[-1].name, part.swap_height or 0, height, part.stands_on_edge, size)
            self._batches[batch] += part.quantity
        seen = {"light", "dark", *(role for batch in self._batches for role in batch[:2])}
        seen |= {subject.colour.name for pair in pairs for subject in (pair.one, pair.other)}
        self._roles = [role for role in wanted if role in seen and role not in kept]
        self._players = [role for role in wanted if role.startswith("player ")]
        self._trials = 0

    def best(self) -> dict[str, Colour]:
        """By descent from the nearest colours, and again from seeded shakes of the best so far."""
        chance = random.Random(0)
        best = self._descend({role: misses.index(min(misses)) for role, misses in self._misses.items()} | self._kept)
        while self._trials < _TRIALS:
            shaken = {role: chance.choice(self._loaded) for role in chance.choices(self._roles, k=_SHAKEN_ROLES)}
            best = min(best, self._descend(best | shaken), key=self._cost)
        return {role: self._spools[spool] for role, spool in best.items()}

    def _descend(self, choice: Choice) -> Choice:
        least, start = self._cost(choice), None
        while choice is not start:
            start = choice
            for change in self._changes(start):
                if (cost := self._cost(choice | change)) < least:
                    choice, least = choice | change, cost
        return choice

    def _changes(self, choice: Choice) -> Iterator[Choice]:
        """One role on another spool; all of one spool's roles on another; and two spools exchanged."""
        for role, spool in itertools.product(self._roles, self._loaded):
            if spool != choice[role]:
                yield {role: spool}
        for old, new in itertools.permutations(self._loaded, 2):
            if moved := {role: new for role in self._roles if choice[role] == old}:
                yield moved
                yield moved | {role: old for role in self._roles if choice[role] == new}

    def _cost(self, choice: Choice) -> tuple[float, int, float]:
        self._trials += 1
        alike = discomfort = 0.0
        for pair, clarities in self._clarities:
            one, other = choice[pair.one.colour.name], choice[pair.other.colour.name]
            clarity = clarities[one][self._under(other, choice["light"], choice["dark"]) if pair.is_engraved else other]
            alike += pair.weight * (clarity < 1)
            discomfort += math.sqrt(pair.weight) * max(0, _COMFORTABLE - clarity)
        overruled = sum(choice[role] != spool for role, spool in self._named.items())
        miss = sum(self._misses[role][choice[role]] for role in self._roles)
        return alike, overruled, round(miss + _DISCOMFORT * discomfort + self._chore * self._chores(choice), 6)

    def _showing_through(self, top: int, light: int, dark: int) -> int:
        spools = self._spools
        return spools.index(showing_through(spools[top], {"light": spools[light], "dark": spools[dark]}))

    def _chores(self, choice: Choice) -> int:
        """Plates and swaps, judged by area, since packing every choice would take minutes."""
        swapped: dict[tuple[int, int, float], float] = defaultdict(float)
        plain = defaultdict(list)
        for batch, count in self._batches.items():
            base, top = choice[batch.base], choice[batch.top]
            if batch.base == "light" and batch.top != "light":
                base = self._under(top, base, choice["dark"])
            if batch.is_figure and any(choice[player] == base for player in self._players):
                base = top  # a figure's back is never in a player's colour
            if base == top:
                plain[top].append(batch)
            else:
                swapped[base, top, batch.swap_height] += count * batch.size
        plates = 0
        for spool, batches in plain.items():
            left = sum(self._batches[batch] * batch.size for batch in batches)
            # Those that are done before its swap can use the room on a plate that starts in their colour.
            for swap, room in [(swap, -taken % 1) for (base, _, swap), taken in swapped.items() if base == spool]:
                low = [batch for batch in batches if batch.height <= swap and batch.size <= room]
                left -= min(room, sum(self._batches[batch] * batch.size for batch in low))
            plates += math.ceil(max(left, 0) - 1e-9)
        return plates + 2 * sum(map(math.ceil, swapped.values()))
