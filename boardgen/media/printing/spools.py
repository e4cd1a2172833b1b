"""Gives each role of a kit one of the maker's spools.

In order of importance: what must differ does; a spool that the config names for a role is kept; there are few plates
and swaps; each role is near its own colour.
"""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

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

_PROMINENCE = {"pond": 4.0, "light": 4.0, "dark": 0.0}  # of a role in the look of the game; any other has 1
_COMFORTABLE, _DISCOMFORT = 2.5, 6.0  # a clarity past which more is no better, and what each step short of it costs
_PACKED_SHARE = 0.78  # of a bed, that mixed parts cover
_RESTARTS, _SHAKEN_ROLES = 24, 4

Choices = NDArray[np.intp]
"""The index of a spool for each role, or rows of those."""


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
    """Weighs many choices at once, from tables of how any two spools look together."""

    def __init__(
        self, layout: Layout, wanted: Mapping[str, Colour], pairs: list[Pair], parts: Sequence[Planned]
    ) -> None:
        self.roles = list(wanted)
        by_code = {spool.hex: spool for spool in layout.printer.spools or ()}
        codes = sorted(by_code)
        self.spools = spools = [by_code[code] for code in codes]
        place = {role: index for index, role in enumerate(self.roles)}
        self.light, self.dark = place["light"], place["dark"]
        palettes = ({"light": light, "dark": dark} for light in spools for dark in spools)
        under = [spools.index(showing_through(top, palette)) for palette in palettes for top in spools]
        self.under = np.reshape(under, [len(spools)] * 3)

        self.pairs = pairs
        self.ones = [place[pair.one.colour.name] for pair in pairs]
        self.others = [place[pair.other.colour.name] for pair in pairs]
        self.clarity = np.array([[[pair.clarity(one, other) for other in spools] for one in spools] for pair in pairs])

        areas: dict[tuple[int, int, float], float] = defaultdict(float)
        for part in parts:
            top, base = place[part.colours[-1].name], place[part.colours[0].name]
            filaments = (top, top, 0) if layout.printer.colours == "single" else (top, base, part.swap_height or 0)
            areas[filaments] += part.quantity * part.footprint
        self.tops, self.bases = [top for top, _, _ in areas], [base for _, base, _ in areas]
        self.figures = [place[part.colours[-1].name] for part in parts if part.stands_on_edge and part.swap_height]
        self.heights = [height for _, _, height in areas]
        bed = _PACKED_SHARE * math.prod(side - 2 * BED_MARGIN for side in layout.printer.bed)
        self.bedfuls = np.array(list(areas.values())) / bed

        prominence = [[_PROMINENCE.get(role, 1.0)] for role in wanted]
        self.misses = (
            np.array([[difference(each.hex, code) for code in codes] for each in wanted.values()]) * prominence
        )
        unchosen = dict(Palette()) | layout.palette.implied()
        named = [role for role, colour in wanted.items() if colour != unchosen.get(role) and colour.hex in codes]
        self.named = {place[role]: codes.index(wanted[role].hex) for role in named}
        self.is_free = np.isin(
            range(len(place)), [self.light, self.dark, *self.ones, *self.others, *self.tops, *self.bases]
        )

    def best(self) -> dict[str, Colour]:
        """By descent from the nearest colours, and again from seeded shakes of the best so far."""
        chance, free = random.Random(0), np.flatnonzero(self.is_free).tolist()
        best = self._descend(self.misses.argmin(axis=1))
        for _ in range(_RESTARTS):
            shaken = best.copy()
            for role in chance.choices(free, k=_SHAKEN_ROLES):
                shaken[role] = chance.randrange(len(self.spools))
            best = self._cheapest(np.array([best, self._descend(shaken)]))
        return {role: self.spools[spool] for role, spool in zip(self.roles, best, strict=True)}

    def _descend(self, choice: Choices) -> Choices:
        while ((better := self._cheapest(self._neighbours(choice))) != choice).any():
            choice = better
        return choice

    def _neighbours(self, choice: Choices) -> Choices:
        """Itself; one role on another spool; all of one spool's roles on another; and two spools exchanged."""
        new = np.arange(len(self.spools))[:, None, None]
        old = np.unique(choice[self.is_free])[:, None]
        one = np.where(np.eye(len(choice), dtype=bool)[self.is_free], new, choice)
        merged = np.where(self.is_free & (choice == old), new, choice)
        exchanged = np.where(self.is_free & (choice == new), old, merged)
        return np.concatenate([each.reshape(-1, len(choice)) for each in (choice, one, merged, exchanged)])

    def _cheapest(self, choices: Choices) -> Choices:
        """The first of them, in a tie."""
        ones, others = choices[:, self.ones], choices[:, self.others]
        others = np.where([pair.is_engraved for pair in self.pairs], self._under(choices, others), others)
        clarity = self.clarity[np.arange(len(self.pairs)), ones, others]
        weights = np.array([pair.weight for pair in self.pairs])
        alike = (clarity < 1) @ weights
        overruled = (choices[:, list(self.named)] != list(self.named.values())).sum(axis=1)
        miss = self.misses[np.arange(len(self.roles)), choices].sum(axis=1)
        miss += _DISCOMFORT * np.maximum(0, _COMFORTABLE - clarity) @ weights
        return np.array(choices[np.lexsort(np.round([miss, self._plates_and_swaps(choices), overruled, alike], 6))[0]])

    def _under(self, choices: Choices, tops: Choices) -> Choices:
        return np.array(self.under[choices[:, [self.light]], choices[:, [self.dark]], tops])

    def _plates_and_swaps(self, choices: Choices) -> NDArray[np.float64]:
        """Judged by area, since packing every choice would take minutes."""
        tops = choices[:, self.tops]
        engraved = np.equal(self.bases, self.light) & np.greater(self.heights, 0)
        bases = np.where(engraved, self._under(choices, tops), choices[:, self.bases])
        swapped = tops != bases
        # Where parts have the same two filaments and swap at the same height, they share their plates.
        filaments = (tops * len(self.spools) + bases) + 1j * swapped * self.heights
        together = filaments[:, :, None] == filaments[:, None, :]
        shared = (np.ceil(together @ self.bedfuls) * (1 + swapped) / together.sum(axis=2)).sum(axis=1)
        # A figure cannot share its tiles' plate if that would give it a back in another player's colour.
        fronts = choices[:, self.figures]
        backs = self._under(choices, fronts)
        apart = (backs != fronts) & (backs[:, :, None] == fronts[:, None, :]).any(axis=2)
        return np.array(shared + apart.sum(axis=1))
