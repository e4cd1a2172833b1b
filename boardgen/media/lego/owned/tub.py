"""A maker's bricks, by part and colour."""

from collections import Counter
from collections.abc import Iterable, Mapping

from boardgen.media.lego.catalogue import Mould
from boardgen.media.lego.colours import ANY_COLOUR, LegoColour
from boardgen.media.lego.model import Lot, count_lots


class Tub:
    """A lot in `ANY_COLOUR` serves only where any colour does."""

    def __init__(self, lots: Mapping[Lot, int] | None = None, unknown: int = 0) -> None:
        self.unknown = unknown
        """How many more parts the lists had, of moulds or in colours that boardgen does not build with."""
        self._counts: dict[Mould, Counter[LegoColour]] = {}
        for lot, count in sorted((lots or {}).items(), key=lambda item: item[0].colour):
            self._counts.setdefault(lot.part, Counter())[lot.colour] += count

    def __len__(self) -> int:
        return sum(colours.total() for colours in self._counts.values())

    def __bool__(self) -> bool:
        return bool(self._counts)

    def __contains__(self, lot: object) -> bool:
        return isinstance(lot, Lot) and self.count(lot.part, lot.colour) > 0

    @property
    def colours(self) -> list[LegoColour]:
        return sorted({colour for colours in self._counts.values() for colour in colours})

    def count(self, part: Mould, colour: LegoColour) -> int:
        return self._counts[part][colour] if part in self._counts else 0

    def colours_of(self, part: Mould) -> list[LegoColour]:
        return [colour for colour, count in self._counts.get(part, {}).items() if count > 0]

    def take(self, part: Mould, colour: LegoColour, count: int) -> None:
        """A negative count puts them back."""
        self._counts[part][colour] -= count

    def copy(self) -> "Tub":
        copy = Tub(unknown=self.unknown)
        copy._counts = {part: colours.copy() for part, colours in self._counts.items()}
        return copy

    def lacks(self, wanted: Iterable[Lot]) -> dict[Lot, int]:
        """What is left to buy. Lots that name a colour are served first, and no brick serves twice."""
        counts = count_lots(wanted)
        short = {lot: count - self.count(lot.part, lot.colour) for lot, count in counts.items()}
        for lot in counts:
            if lot.colour == ANY_COLOUR:
                others = ((colour, n) for colour, n in self._counts.get(lot.part, {}).items() if colour != ANY_COLOUR)
                short[lot] -= sum(max(n - counts.get(Lot(lot.part, colour), 0), 0) for colour, n in others)
        return {lot: count for lot, count in short.items() if count > 0}
