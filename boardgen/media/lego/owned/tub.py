"""A maker's bricks, by part and colour."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from boardgen.media.lego.catalogue import Mould
from boardgen.media.lego.colours import ANY_COLOUR, LegoColour
from boardgen.media.lego.model import Lot, count_lots


class Tub:
    """A lot in `ANY_COLOUR` serves only where any colour does."""

    def __init__(self, lots: Mapping[Lot, int] | None = None, unknown: int = 0, doubts: Sequence[str] = ()) -> None:
        self.doubts = doubts
        """Where a list could be read in two ways, and which was taken."""
        self.unknown = unknown
        """How many more parts the lists had, of moulds or in colours that boardgen does not build with."""
        self._counts: dict[Mould, Counter[LegoColour]] = {}
        for lot, count in sorted((lots or {}).items(), key=lambda item: item[0].colour):
            self._counts.setdefault(lot.part, Counter())[lot.colour] += count

    def __len__(self) -> int:
        return sum(self.lots.values())

    def __bool__(self) -> bool:
        return bool(self._counts)

    def __contains__(self, lot: object) -> bool:
        return isinstance(lot, Lot) and self.count(lot.part, lot.colour) > 0

    @property
    def lots(self) -> dict[Lot, int]:
        return {Lot(part, colour): count for part, counts in self._counts.items() for colour, count in counts.items()}

    @property
    def colours(self) -> list[LegoColour]:
        return sorted({lot.colour for lot in self.lots})

    def count(self, part: Mould, colour: LegoColour) -> int:
        return self._counts[part][colour] if part in self._counts else 0

    def colours_of(self, part: Mould) -> list[LegoColour]:
        return [colour for colour, count in self._counts.get(part, {}).items() if count > 0]

    def take(self, part: Mould, colour: LegoColour, count: int) -> None:
        """A negative count puts them back."""
        self._counts[part][colour] -= count

    def copy(self) -> "Tub":
        copy = Tub()
        copy._counts = {part: colours.copy() for part, colours in self._counts.items()}
        return copy

    def serve(self, wanted: Iterable[Lot]) -> tuple[dict[Lot, int], dict[Lot, int]]:
        """The bricks that would be taken out, and what is left to buy. Lots that name a colour are served first."""
        left, taken, lacking = self.copy(), [], []
        for lot in sorted(wanted, key=lambda lot: lot.colour == ANY_COLOUR):
            will_do = left.colours_of(lot.part) if lot.colour == ANY_COLOUR else [lot.colour]
            if colour := next((colour for colour in will_do if left.count(lot.part, colour)), None):
                left.take(lot.part, colour, 1)
                taken.append(Lot(lot.part, colour))
            else:
                lacking.append(lot)
        return count_lots(taken), count_lots(lacking)

    def lacks(self, wanted: Iterable[Lot]) -> dict[Lot, int]:
        return self.serve(wanted)[1]
