"""What is written on the bank: coordinates, names and the title; and a sign, for a title that finds no room there."""

from collections.abc import Iterator, Sequence
from string import ascii_uppercase

from boardgen.core.board import Board, Cell, Direction
from boardgen.media.printing.part import Job, PartKind
from boardgen.media.printing.plan.board.bank import Bank, Run
from boardgen.media.printing.plan.board.cells import Side
from boardgen.media.printing.plan.planned import Planned, Style
from boardgen.media.printing.plan.sizes import Size, Sizes
from boardgen.media.printing.recipes import Slab
from boardgen.theme.art import fonts
from boardgen.theme.art.artwork import Artwork
from boardgen.theme.art.lettering import fit_names, fit_text, text_outline, text_width, title_lines
from boardgen.theme.art.shapes import Shape, box, moved, rounded, scaled, turned, union

_LETTERS, _SMALLEST = 6.0, 4.5  # high, at the stock pitch
_STOCK_PITCH = 25.0
_CLEAR = 0.9
_DECORATIONS = ("pad", "flower")  # reeds are too fine for so narrow a band
_EMBLEM, _WORD_SPACE, _BESIDE_A_NAME = 7.5, 2.0, 2.5
_HEIGHTS = (8.0, 6.0, 5.0)  # of a sign's letters
_WIDEST = 130.0
_MARGIN = 4.0
_LEADING = 1.6


class Verge:
    """The band of a border that is clear of its sockets and its outer edge."""

    def __init__(self, sizes: Sizes) -> None:
        self._pitch, inset = sizes.pitch, sizes.joints.inset
        self._inner = sizes.joints.length + inset + _CLEAR
        self._width = sizes.pitch / 2 - inset - _CLEAR - self._inner
        self._letter_height = min(_LETTERS * max(1, sizes.pitch / _STOCK_PITCH), self._width)

    def coordinate(self, edge: Side, name: str) -> Shape:
        text = text_outline(name, self._letter_height)
        _, bottom, _, top = text.bounds
        has_tail = max(-bottom, top) > self._width / 2
        return self._along([edge], self._fitted(text) if has_tail else text)

    def title_sizes(self, title: str) -> list[tuple[float, float]]:
        """The heights to try, each with the length of bank that it takes."""
        heights = self._letter_height, _SMALLEST
        return [(height, text_width(title, height, display=True) + 2 * _MARGIN) for height in heights]

    def title(self, title: str, run: Run, height: float) -> Shape:
        return self._along(run.edges, self._fitted(text_outline(title, height, display=True)))

    def decorations(self, art: Artwork, edges: Sequence[Side], taken: Shape) -> Iterator[Shape]:
        """One of the theme's pictures on every other edge, where there is room for one."""
        for edge in (edge for edge in edges if sum(edge[0]) % 2):
            role = _DECORATIONS[sum(edge[0]) // 2 % len(_DECORATIONS)]
            drawn = self._along([edge], art.picture(role, round(self._width, 1)))
            if drawn and not drawn.envelope.dwithin(taken, _CLEAR):
                taken = union(taken, drawn.envelope)
                yield drawn

    def _fitted(self, picture: Shape) -> Shape:
        """Centred in the band, and smaller if it is too tall for it."""
        if picture.is_empty:
            return picture
        _, bottom, _, top = picture.bounds
        return scaled(moved(picture, 0, -(top + bottom) / 2), min(1, self._width / (top - bottom)))

    def _along(self, edges: Sequence[Side], picture: Shape) -> Shape:
        """On the middle of a run, to be read from outside the board; but on the north side, from the south."""
        upright = turned(picture, 180) if edges[0][1] is Direction.NORTH else picture
        return Run(tuple(edges), self._pitch).on_table(moved(upright, 0, -self._inner - self._width / 2))


def coordinates(board: Board, bank: Bank) -> tuple[dict[Side, str], list[str]]:
    """An edge for the name of each column and row, and the names that found none.

    Letters go south and numbers west. Two would overlap in the corner of a step, so one of them moves to the far end.
    """
    options: dict[str, list[Side]] = {}
    for names, axis, near in ((ascii_uppercase, 0, Direction.SOUTH), (range(1, board.rows + 1), 1, Direction.WEST)):
        for index, name in enumerate(names):
            if any(cell[axis] == index for cell in board.spaces):
                line = sorted(cell for cell in bank.land if cell[axis] == index)
                options[str(name)] = [(line[0], near), (line[-1], near.turned(2))]
    taken: dict[Cell, tuple[str, Side]] = {}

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


def name_plate(seat: int, name: str, width: float, style: Style) -> Shape:
    """A seat's emblem with as much of a name as fits."""
    names = list(dict.fromkeys([*(player.name for player in style.table.seats), name]))
    room = width - 2 * _BESIDE_A_NAME - _EMBLEM - _WORD_SPACE
    text, height = fit_names(names, room, _LETTERS, _SMALLEST)[names.index(name)]
    if text != fonts.drawable(name):
        style.warnings.append(f"The name {name} is too long for its tray, which reads {text or 'no name'}.")
    words, emblem = text_outline(text, height, display=True), style.art.emblem(seat, _EMBLEM)
    if words.is_empty:
        return emblem
    shift = (_EMBLEM + _WORD_SPACE) / 2
    return union(moved(emblem, words.bounds[0] - _WORD_SPACE / 2, 0), moved(words, shift, 0))


def title_block(title: str, room: Size, heights: Sequence[float]) -> tuple[Shape, bool]:
    """Centred, at the first height that needs at most two lines; and whether the whole title is in it."""
    for height in heights:
        lines = title_lines(title, room[0], height)
        most = max(1, int(room[1] / (_LEADING * height)))
        if len(lines) <= min(most, 2):
            break
    whole = len(lines) <= most
    if not whole:
        lines = [*lines[: most - 1], fit_text(" ".join(lines[most - 1 :]), room[0], height, height)[0]]
    rises = (((len(lines) - 1) / 2 - index) * _LEADING * height for index in range(len(lines)))
    rows = (moved(text_outline(line, height, display=True), 0, y) for line, y in zip(lines, rises, strict=True))
    return union(*rows), whole


def sign(room: Size, style: Style) -> Planned:
    title = style.table.title
    words, whole = title_block(title, (min(room[0], _WIDEST) - 2 * _MARGIN, room[1] - 2 * _MARGIN), _HEIGHTS)
    if not whole:
        style.warnings.append("The title is too long for this bed, so the printed sign has only its start.")
    margin = _MARGIN - 0.5  # a glyph may reach a little past its line
    outline = union(words, box(-_MARGIN, -1, _MARGIN, 1)).envelope.buffer(margin, join_style="mitre")
    slab, colours = Slab(rounded(outline, margin), style.sizes.face, pictures=words), (style.table.palette["border"],)
    job = Job("sign", title=title)
    return style.engraved(Planned("sign", PartKind.SIGN, "Title sign", 1, colours, job=job, recipe=slab))
