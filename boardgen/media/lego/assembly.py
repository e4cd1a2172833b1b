"""The whole game as one model: the board, set up, with the loose pieces laid out beside it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from boardgen.config.sections.lego import Lego
from boardgen.core.board import Cell
from boardgen.core.table import Table
from boardgen.media.lego.draft import Draft
from boardgen.media.lego.frugal import frugal_draft
from boardgen.media.lego.model import Brick, Lot, Model, Pose
from boardgen.media.lego.owned.fitting import fitted
from boardgen.media.lego.owned.recolouring import colours_for
from boardgen.media.lego.owned.tub import Tub
from boardgen.media.lego.pieces import Pieces
from boardgen.media.lego.scenic.board import scenic_draft
from boardgen.media.lego.scheme import Scheme
from boardgen.media.lego.sequence import in_steps
from boardgen.media.lego.site import Site


@dataclass(frozen=True)
class Assembly:
    model: Model
    site: Site
    pieces: Pieces
    stands: Mapping[Cell, Pose]
    """Where a piece stands on each space."""
    fixed: tuple[Brick, ...]
    """The board without the pieces that move."""

    @cached_property
    def missing(self) -> dict[Lot, int]:
        """What is left to buy."""
        return self.pieces.owned.lacks(brick.lot.wanted for brick in self.model.bricks)


def assemble(table: Table, options: Lego, owned: Tub | None = None, named_by_colour: Collection[int] = ()) -> Assembly:
    """With `owned`, it is designed round those bricks. A seat that is named by its colour keeps it even then."""
    pieces = Pieces(table, options, Scheme(table, options), owned or Tub())
    draft = _draft(pieces)
    if owned:
        designs = [(pieces, draft)]
        if chosen := colours_for(draft, pieces.scheme, owned, named_by_colour):
            recoloured = Pieces(table, options, Scheme(table, options, chosen), owned)
            designs.append((recoloured, _draft(recoloured)))
        pieces, draft = min(
            ((pieces, each) for pieces, draft in designs for each in (draft, *fitted(draft, pieces.scheme, owned))),
            key=lambda each: sum(owned.lacks(brick.lot.wanted for brick in each[1].bricks).values()),
        )
    fixed = tuple(brick for layer in draft.board for entry in layer.entries for brick in entry.bricks)
    return Assembly(Model("board", table.title, tuple(in_steps(draft))), draft.site, pieces, draft.stands, fixed)


def _draft(pieces: Pieces) -> Draft:
    return frugal_draft(pieces) if pieces.frugal else scenic_draft(pieces)
