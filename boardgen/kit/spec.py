"""One layout as a kit presents it: with names that can be printed and, in plastic, the colours of the spools."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from boardgen.config.model import Layout
from boardgen.core.table import Table, Usage
from boardgen.games import game_of
from boardgen.kit.manifest import Manifest
from boardgen.kit.verdict import Verdict, as_printed
from boardgen.media.printing.plan.reuse import owned_supply

if TYPE_CHECKING:
    from boardgen.core.rulebook import Rulebook


@dataclass(frozen=True)
class KitSpec:
    """All that a medium needs to write its files."""

    verdict: Verdict
    parts: frozenset[str] | None = None
    """The kinds of part to print, if not all."""
    have: tuple[Manifest, ...] = ()
    """The kits that the maker owns."""
    warnings: tuple[str, ...] = ()

    @property
    def layout(self) -> Layout:
        return self.verdict.layout

    @cached_property
    def usage(self) -> Usage:
        return owned_supply(self.layout, self.verdict.usage, self.have)

    @cached_property
    def table(self) -> Table:
        return game_of(self.layout).table(self.layout, self.usage)

    @cached_property
    def rulebook(self) -> "Rulebook":
        return game_of(self.layout).rulebook(self.layout, self.usage)

    @cached_property
    def in_bricks(self) -> "KitSpec":
        """For LEGO, whose colours owe nothing to the spools."""
        from boardgen.theme.words.names import settle

        settled = settle(self.layout, self.table.theme)
        return replace(self, verdict=self.verdict.for_layout(settled.layout), warnings=tuple(settled.warnings))

    @cached_property
    def printed(self) -> "KitSpec":
        """For the print files, and the sheets that go with them."""
        if not self.layout.printer.spools:
            return self.in_bricks
        return replace(self, verdict=self.verdict.for_layout(as_printed(self.layout, self.have))).in_bricks
