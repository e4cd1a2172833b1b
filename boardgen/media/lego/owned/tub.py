"""A maker's bricks, by part and colour."""

from collections import Counter
from collections.abc import Iterable, Sequence

from boardgen.media.lego.catalogue import Mould
from boardgen.media.lego.colours import ANY_COLOUR, LegoColour
from boardgen.media.lego.model import Lot, count_lots


class Tub(Counter[Lot]):
    """A lot in `ANY_COLOUR` serves only where any colour does."""

    doubts: Sequence[str] = ()
    """Where a list could be read in two ways, and which was taken."""
    unknown = 0
    """How many more parts the lists had, of moulds or in colours that boardgen does not build with."""

    def colours(self, part: Mould | None = None) -> list[LegoColour]:
        return sorted({lot.colour for lot, count in self.items() if count and part in (None, lot.part)})

    def serve(self, wanted: Iterable[Lot]) -> tuple[dict[Lot, int], dict[Lot, int]]:
        """The bricks that would be taken out, and what is left to buy. Lots that name a colour are served first."""
        taken, lacking = Counter[Lot](), Counter(wanted)
        for lot in sorted(lacking, key=lambda lot: lot.colour == ANY_COLOUR):
            for colour in self.colours(lot.part) if lot.colour == ANY_COLOUR else [lot.colour]:
                owned = Lot(lot.part, colour)
                count = min(lacking[lot], self[owned] - taken[owned])
                taken[owned] += count
                lacking[lot] -= count
        return count_lots(taken.elements()), count_lots(lacking.elements())

    def lacks(self, wanted: Iterable[Lot]) -> dict[Lot, int]:
        return self.serve(wanted)[1]
