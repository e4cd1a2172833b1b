"""What is sunk into the bank: coordinates, the title and the theme's scenery."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from boardgen.core.board import Board, Cell, Direction
from boardgen.media.printing import joint
from boardgen.media.printing.plan.board.bank import Bank, Run, Shoreline
from boardgen.media.printing.plan.sizes import Sizes
from boardgen.theme.art.artwork import Artwork
from boardgen.theme.art.lettering import text_outline
from boardgen.theme.art.shapes import Shape, box, moved, scaled, turned, union

_LETTERS = 6.0  # high, at the stock pitch
_STOCK_PITCH = 25.0
_MARGIN = 0.9
_ROLES = ("pad", "flower")  # reeds are too fine for so narrow a band


@dataclass(frozen=True)
class Verge:
    """The band of a border that is clear of its sockets and its outer edge."""

    sizes: Sizes

    @property
    def _inner(self) -> float:
        return self.sizes.joints.length + joint.inset(self.sizes.gap) + _MARGIN

    @property
    def width(self) -> float:
        return self.sizes.pitch / 2 - joint.inset(self.sizes.gap) - _MARGIN - self._inner

    @property
    def letter_height(self) -> float:
        return min(_LETTERS * max(1, self.sizes.pitch / _STOCK_PITCH), self.width)

    def fitted(self, picture: Shape) -> Shape:
        """Centred in the band, and smaller if it is too tall for it."""
        _, bottom, _, top = picture.bounds
        return scaled(moved(picture, 0, -(top + bottom) / 2), min(1, self.width / (top - bottom)))

    def along(self, run: Run, picture: Shape, *, upright: bool = False) -> Shape:
        """On the middle of a run, to be read from outside the board; or from the south, if `upright`."""
        x, y = run.middle(self.sizes.pitch)
        out = self._inner + self.width / 2
        degrees = 0 if upright and run.side is Direction.NORTH else 180 - 90 * run.side
        return moved(turned(picture, degrees), x + run.side.step[0] * out, y + run.side.step[1] * out)


def coordinates(board: Board, bank: Bank) -> tuple[dict[Shoreline, str], list[str]]:
    """An edge for the name of each column and row, and the names that found none.

    Letters go south and numbers west. Two would overlap in the corner of a step, so one of them moves to the far end.
    """
    options: dict[str, list[Shoreline]] = {}
    for names, axis, near in ((ascii_uppercase, 0, Direction.SOUTH), (range(1, board.rows + 1), 1, Direction.WEST)):
        for index, name in enumerate(names):
            if any(cell[axis] == index for cell in board.spaces):
                line = sorted(cell for cell in bank.land if cell[axis] == index)
                options[str(name)] = [(line[0], near), (line[-1], near.turned(2))]
    taken: dict[Cell, tuple[str, Shoreline]] = {}

    def claim(name: str, tried: set[Cell]) -> bool:
        places = {cell.towards(side): (cell, side) for cell, side in options[name]}
        for outside in sorted(places, key=taken.__contains__):
            if outside not in tried:
                tried.add(outside)
                if outside not in taken or claim(taken[outside][0], tried):
                    taken[outside] = name, places[outside]
                    return True
        return False

    left_out = [name for name in options if not claim(name, set())]
    return {edge: name for name, edge in taken.values()}, left_out


def coordinate(strip: Verge, edge: Shoreline, name: str) -> Shape:
    text = text_outline(name, strip.letter_height)
    _, bottom, _, top = text.bounds
    has_tail = max(-bottom, top) > strip.width / 2
    return strip.along(Run((edge,)), strip.fitted(text) if has_tail else text, upright=True)


def decorations(strip: Verge, art: Artwork, edges: Sequence[Shoreline], taken: Shape) -> Iterator[Shape]:
    """One of the theme's pictures on each of these edges where there is room for one."""
    pictures = [art.picture(role, round(strip.width, 1)) for role in _ROLES]
    for edge in edges:
        picture = pictures[sum(edge[0]) % len(pictures)]
        drawn = strip.along(Run((edge,)), picture, upright=True)
        if drawn and not (room := box(*drawn.bounds)).dwithin(taken, _MARGIN):
            taken = union(taken, room)
            yield drawn
