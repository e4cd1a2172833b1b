"""Designs the whole game in its style, and round a maker's bricks."""

from collections.abc import Collection, Mapping
from itertools import count

from boardgen.config.sections.lego import Lego
from boardgen.core.table import Table
from boardgen.media.lego.colours import LegoColour
from boardgen.media.lego.draft import Draft
from boardgen.media.lego.frugal import frugal_draft
from boardgen.media.lego.owned.fitting import fitted
from boardgen.media.lego.owned.recolouring import colours_for
from boardgen.media.lego.owned.tub import Tub
from boardgen.media.lego.pieces import Pieces
from boardgen.media.lego.scenic.board import scenic_draft

_MOST_ATTEMPTS = 6  # after which the bricks can only get fewer, so that the designing ends


def assemble(table: Table, options: Lego, owned: Tub | None = None, named_by_colour: Collection[int] = ()) -> Draft:
    """With `owned`, it is designed round those bricks. A seat that is named by its colour keeps it even then.

    A brick that ends up unused may have swayed a choice, so it is designed again from the bricks that it takes, until
    it takes just those. They are then enough to design the very same model, and a kit need not give away the rest.
    """
    tub = whole = owned or Tub()
    for attempt in count():
        draft = _fitted(table, options, tub, named_by_colour)
        used, _ = (whole if attempt < _MOST_ATTEMPTS else tub).serve(draft.lots)
        if used == tub:
            break
        tub = Tub(used)
    return draft


def _fitted(table: Table, options: Lego, owned: Tub, named_by_colour: Collection[int]) -> Draft:
    """Whichever leaves the least to buy: in the config's colours or in the tub's, as designed or refitted."""

    def drafted(chosen: Mapping[str, LegoColour]) -> Draft:
        pieces = Pieces(table, options, owned, chosen)
        return frugal_draft(pieces) if pieces.frugal else scenic_draft(pieces)

    choices = [draft := drafted({})]
    if owned:
        choices.append(fitted(draft))
        if chosen := colours_for(draft, named_by_colour):
            choices.append(fitted(drafted(chosen)))
    return min(choices, key=lambda choice: sum(choice.missing.values()))
