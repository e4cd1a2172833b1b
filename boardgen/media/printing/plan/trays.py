"""Trays: the players' bowls, shared bowls, and the supply of loose pieces."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from shapely.affinity import affine_transform

from boardgen.core.table import TILE_KINDS, Kind, Piece, Table, Tray
from boardgen.media.printing.part import Matrix
from boardgen.media.printing.plan import holders
from boardgen.media.printing.plan.holders import EDGE, FLOOR, NAME_LEDGE, PICTURE_LEDGE, PLINTH, WALL, Holder
from boardgen.media.printing.plan.planned import flat, placed
from boardgen.media.printing.plan.sizes import PLATE, Sizes
from boardgen.media.printing.recipes import Level, Scoop, Slab
from boardgen.theme.art import fonts, icons
from boardgen.theme.art.lettering import fit_text, text_outline
from boardgen.theme.art.shapes import Shape, box, moved, rounded, union

_NAME_HEIGHT, _SMALLEST_NAME = 6.0, 4.5
_PICTURE = 15.5
_CORNER = 3.0
_EMBLEM = 7.5
_WORD_SPACE = 2.5


@dataclass(frozen=True)
class Compartment:
    holder: Holder
    picture: Shape
    """For its ledge, centred on the origin."""
    contents: tuple[Piece, ...] = ()


@dataclass(frozen=True)
class Rack:
    """Compartments side by side, on one base. The origin is at its front left corner."""

    compartments: tuple[Compartment, ...]

    @property
    def _lefts(self) -> list[float]:
        lefts, left = [], 0.0
        for each, following in zip(self.compartments, [*self.compartments[1:], None], strict=True):
            lefts.append(round(left, 1))
            shares_wall = following is not None and following.holder.rim == each.holder.rim
            left += each.holder.width + (WALL if shares_wall else 2 * EDGE)
        return lefts

    @property
    def size(self) -> tuple[float, float]:
        sizes = [each.holder.size for each in self.compartments]
        return self._lefts[-1] + sizes[-1][0], max(depth for _, depth in sizes)

    def contents(self, placement: Matrix) -> list[tuple[Piece, Matrix]]:
        return [
            (piece, placement @ placed(left, 0) @ slot)
            for left, each in zip(self._lefts, self.compartments, strict=True)
            for piece, slot in zip(each.contents, each.holder.slots, strict=False)
        ]

    def on(self, slab: Slab, placement: Matrix) -> Slab:
        """The slab with these compartments standing on it."""

        def there(shape: Shape, left: float) -> Shape:
            return affine_transform(shape, flat(placement @ placed(left, 0)))

        walls: dict[float, list[Shape]] = {}
        troughs, scoops, pictures = [], [], [slab.pictures]
        for left, each in zip(self._lefts, self.compartments, strict=True):
            holder = each.holder
            hollow = there(holder.hollow, left)
            walls.setdefault(holder.rim, []).append(hollow.buffer(WALL, join_style="mitre"))
            pictures.append(there(moved(each.picture, holder.size[0] / 2, holder.ledge / 2), left))
            if holder.scoop:
                scoops.append(Scoop(hollow.bounds, FLOOR, holder.rim, holder.scoop, along_x=bool(placement[0, 0])))
            else:
                troughs.append(Level(hollow, FLOOR))
        blocks = [Level(rounded(union(*shapes), _CORNER), rim) for rim, shapes in walls.items()]
        return replace(
            slab, levels=(*slab.levels, *blocks, *troughs), pictures=union(*pictures), scoops=(*slab.scoops, *scoops)
        )

    def standing_alone(self) -> Slab:
        return self.on(Slab(rounded(box(0, 0, *self.size), _CORNER + PLINTH), PLATE), placed(0, 0))


def racks_for(tray: Tray, table: Table, sizes: Sizes, room: tuple[float, float], base: float) -> list[Rack]:
    """One bowl, or several where the bed is too small for one. What is past its capacity stays in the supply."""
    holder = holders.bowl(tray.holds, tray.capacity, sizes, room, ledge_of(tray), base)
    picture = _picture(tray.holds) if tray.seat is None else _name(table, tray.seat, holder.size[0] - 2 * EDGE)
    filling = tuple(table.pieces(tray.holds)[:1]) * min(tray.filled, tray.capacity)
    each = len(holder.slots)
    return [
        Rack((Compartment(holder, picture, filling[first : first + each]),)) for first in range(0, tray.capacity, each)
    ]


def ledge_of(tray: Tray) -> float:
    return PICTURE_LEDGE if tray.seat is None else NAME_LEDGE


def _picture(kind: Kind) -> Shape:
    return {Kind.FLOWER: icons.flower, Kind.FROG: icons.frog, Kind.STORK: icons.stork}[kind](_PICTURE)


def engraved_name(table: Table, seat: int, width: float) -> tuple[str, float]:
    """As much of a player's name as fits beside their emblem, and its height."""
    return fit_text(table.seats[seat].name, width - _EMBLEM - _WORD_SPACE, _NAME_HEIGHT, _SMALLEST_NAME)


def _name(table: Table, seat: int, width: float) -> Shape:
    name = text_outline(*engraved_name(table, seat, width))
    if name.is_empty:
        return icons.emblem(seat, _EMBLEM)
    shift = (_EMBLEM + _WORD_SPACE) / 2
    return union(moved(icons.emblem(seat, _EMBLEM), name.bounds[0] - _WORD_SPACE / 2, 0), moved(name, shift, 0))


def name_warnings(table: Table, seat: int, rack: Rack) -> list[str]:
    name = table.seats[seat].name
    engraved, _ = engraved_name(table, seat, rack.size[0] - 2 * EDGE)
    shortened = [f"The name {name} is too long for its tray, which reads {engraved or 'no name'}."]
    return fonts.missing_warnings(name) + (shortened if engraved != fonts.drawable(name) else [])


def supply_racks(
    stock: Mapping[Piece, int], loose: Mapping[Piece, int], sizes: Sizes, room: tuple[float, float]
) -> list[Rack]:
    """A trough for each kind of tile and a bowl for flowers, all of one length, on as few bases as fit the bed.

    `loose` is what it holds at set-up. Its bowl also has room for the flowers that the players start with.
    """
    tiles = {piece: count for piece, count in loose.items() if piece.kind in TILE_KINDS and count}
    trough = holders.trough(max(tiles.values(), default=1), sizes, room)
    kinds = [(piece, trough, icons.tile_face(piece, _PICTURE)) for piece in tiles]
    for piece in (each for each in loose if each.kind is Kind.FLOWER and loose[each]):
        length = trough.length if tiles else 0
        bowl = holders.bowl(piece.kind, stock[piece], sizes, room, PICTURE_LEDGE, PLATE, length)
        kinds.append((piece, bowl, _picture(piece.kind)))
    compartments = [
        Compartment(holder, picture, (piece,) * min(len(holder.slots), loose[piece] - first))
        for piece, holder, picture in kinds
        for first in range(0, loose[piece], len(holder.slots))
    ]
    return _racked(compartments, room[0])


def _racked(compartments: Sequence[Compartment], width: float) -> list[Rack]:
    racks: list[Rack] = []
    for each in compartments:
        if racks and (wider := Rack((*racks[-1].compartments, each))).size[0] <= width:
            racks[-1] = wider
        else:
            racks.append(Rack((each,)))
    return racks
