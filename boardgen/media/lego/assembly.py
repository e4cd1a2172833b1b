"""The whole game as one model: the board, set up, with the loose pieces laid out beside it."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from boardgen.config.sections.lego import Lego
from boardgen.core.board import Cell
from boardgen.core.table import Table
from boardgen.media.lego.draft import Draft, in_steps
from boardgen.media.lego.frugal import frugal_draft
from boardgen.media.lego.model import Brick, Lot, Model, Pose
from boardgen.media.lego.owned.fitting import fitted
from boardgen.media.lego.owned.recolouring import colours_for
from boardgen.media.lego.owned.tub import Tub
from boardgen.media.lego.pieces import Pieces
from boardgen.media.lego.scenic.board import scenic_draft
from boardgen.media.lego.site import Site

_MOST_ATTEMPTS = 6  # after which the bricks can only get fewer, so that the designing ends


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
        return self.pieces.owned.lacks(_lots(self.model.bricks))


def assemble(table: Table, options: Lego, owned: Tub | None = None, named_by_colour: Collection[int] = ()) -> Assembly:
    """With `owned`, it is designed round those bricks. A seat that is named by its colour keeps it even then.

    A brick that ends up unused may have swayed a choice, so it is designed again from the bricks that it takes, until
    it takes just those. They are then enough to design the very same model, and a kit need not give away the rest.
    """
    tub = whole = owned or Tub()
    for attempt in count():
        assembly = _fitted(table, options, tub, named_by_colour)
        used, _ = (whole if attempt < _MOST_ATTEMPTS else tub).serve(_lots(assembly.model.bricks))
        if used == tub:
            break
        tub = Tub(used)
    return assembly


def _fitted(table: Table, options: Lego, owned: Tub, named_by_colour: Collection[int]) -> Assembly:
    """Whichever leaves the least to buy: in the config's colours or in the tub's, as designed or refitted."""
    pieces = Pieces(table, options, owned, {})
    draft = _draft(pieces)
    choices = [(pieces, draft)]
    if owned:
        choices.append((pieces, fitted(draft, pieces.scheme, owned)))
        if chosen := colours_for(draft, pieces.scheme, owned, named_by_colour):
            pieces = Pieces(table, options, owned, chosen)
            choices.append((pieces, fitted(_draft(pieces), pieces.scheme, owned)))
    pieces, draft = min(choices, key=lambda choice: sum(owned.lacks(_lots(choice[1].bricks)).values()))
    fixed = tuple(brick for layer in draft.board for entry in layer.entries for brick in entry.bricks)
    return Assembly(Model("board", table.title, tuple(in_steps(draft))), draft.site, pieces, draft.stands, fixed)


def _draft(pieces: Pieces) -> Draft:
    return frugal_draft(pieces) if pieces.frugal else scenic_draft(pieces)


def _lots(bricks: Iterable[Brick]) -> Iterator[Lot]:
    return (brick.lot.wanted for brick in bricks)
