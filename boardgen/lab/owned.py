"""Keeping a search to the pieces that a maker has printed."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from boardgen.config.document import Source
from boardgen.config.model import Layout
from boardgen.core.barriers import listed
from boardgen.core.board import MAX_SIDE, Board, Terrain
from boardgen.core.errors import InputError
from boardgen.core.findings import Finding, Severity
from boardgen.core.table import Piece, Table
from boardgen.games import game_of
from boardgen.games.loading import from_data, read
from boardgen.games.supply import COVERAGE
from boardgen.kit import source
from boardgen.kit.manifest import Manifest
from boardgen.media.printing.plan import reuse
from boardgen.playtest.arena import Arena
from boardgen.playtest.judge import play_casually
from boardgen.playtest.report import pieces_needed
from boardgen.playtest.tally import Tally

_PRINT_THEM = "Use fewer, or print just those with build --have."


@dataclass(frozen=True)
class OwnedKits:
    kits: Mapping[Path, Manifest]

    @property
    def manifests(self) -> list[Manifest]:
        return list(self.kits.values())

    def _pieces(self, layout: Layout) -> tuple[Table, dict[Piece, int]]:
        """Its table, and how many the kits have of each piece on that."""
        table = game_of(layout).table(layout)
        return table, reuse.owned_pieces(layout, table, self.manifests)

    def design(self, game: str) -> Layout:
        """The config of the first kit of this game, whose rules sheet is the one in the box."""
        for path, manifest in self.kits.items():
            if manifest.get("game") == game:
                origin = Source(folder=path.parent / source.FOLDER, label=f"--have {path}")
                return read(origin, manifest.get("config", {})).sound_layout()
        raise InputError(f"--have: no kit is of {game}.\n    Give one that is, or name the game that you have.")

    def counts(self, layout: Layout) -> dict[str, int]:
        """How many there are of each face. Of a piece that each player has, the fewest that any has."""
        _, owned = self._pieces(layout)
        return {piece.face: count for piece, count in sorted(owned.items(), key=lambda entry: -entry[1])}

    def shortages(self, layout: Layout) -> list[Finding]:
        """One for each piece of the set-up that the kits lack, so that a search can see itself getting nearer."""
        table, owned = self._pieces(layout)
        placed = Counter(placement.piece for placement in table.placements)
        return [
            Finding("not-owned", Severity.ERROR, f"It needs more of {piece.name} than you have.", _PRINT_THEM)
            for piece in table.stock
            for _ in range(max(placed[piece], 1) - owned[piece])
        ]

    def require_board(self, layout: Layout, aspect: str) -> None:
        """No change that a search may make would mend these."""
        table, owned = self._pieces(layout)
        wanted = [aspect for piece in table.stock if piece.sides and not owned[piece]]
        if any(part.name.startswith("grid") for part in reuse.lacking(layout, table, self.manifests)):
            wanted.append("board")
        if wanted:
            raise InputError(
                f"--have: your kits cannot make this config's {listed(wanted)}.\n"
                "    Start from the kit's source/config.yaml, or print what is lacking with build --have."
            )

    def uncovered(self, layout: Layout, casual: Tally) -> float:
        """By how much the share of these games in which no loose piece runs out falls short of a lean kit's."""
        usage = pieces_needed(layout, casual)
        return max(0.0, COVERAGE["lean"] - usage.coverage(self.counts(layout))) if usage else 0.0

    def fitted(self, layout: Layout, seed: int, arena: Arena) -> Layout | None:
        """With the counts in the box as its `supply`, and no borders if they do not go round.

        None if something would have to be printed, or if the loose pieces would run out in too many games.
        """
        if self.uncovered(layout, play_casually(layout, seed, arena).tally):
            return None
        table, data = game_of(layout).table(layout), layout.to_data()
        placed = {placement.piece.face for placement in table.placements}
        loose = ({piece.face for piece in table.stock if not piece.sides} - placed) & set(layout.supply.options())
        data["supply"] |= {face: count for face, count in self.counts(layout).items() if face in loose}
        for borders in dict.fromkeys((layout.kit.borders, False)):
            fitted = from_data(data | {"kit": data["kit"] | {"borders": borders}})
            if not reuse.lacking(fitted, game_of(fitted).table(fitted), self.manifests):
                return fitted
        return None

    def outlines(self, layout: Layout, rng: random.Random) -> Iterator[Board]:
        """The kit's own outline and, every other time, its modules joined in some other way."""
        others = reuse.rejoined(layout, self.manifests, rng)
        while True:
            yield layout.board.map
            if cells := next(others, None):
                (left, right), (bottom, top) = ((min(axis), max(axis)) for axis in zip(*cells, strict=True))
                if max(right - left, top - bottom) < MAX_SIDE:
                    spaces = {cell.moved(-left, -bottom): Terrain.POND for cell in cells}
                    yield Board.from_spaces(right - left + 1, top - bottom + 1, spaces)
