"""Rebuilds a draft from a maker's bricks: in other colours, with other parts, or with several parts for one.

A brick changes only if the maker owns all that replaces it, so nothing here adds to what is left to buy.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from functools import cache, partial
from itertools import combinations, groupby, permutations, product

from boardgen.core.rulebook import say
from boardgen.media.lego import catalogue as parts
from boardgen.media.lego.catalogue import BRICKS, PLATES, TILES, Mould
from boardgen.media.lego.colours import (
    ANY,
    ANY_COLOUR,
    COLOURS,
    FREE_ROLES,
    GREYS,
    HIDDEN,
    NEUTRAL,
    SHADE,
    LegoColour,
    alike,
    difference,
)
from boardgen.media.lego.draft import Draft, Layer
from boardgen.media.lego.inspection import is_buildable
from boardgen.media.lego.model import Brick, Entry, Instance, Lot, Model, Pose, Step, Tub
from boardgen.media.lego.site import Plot, Site

Bricks = tuple[Brick, ...]

_MUCH_THE_SAME = 26.0  # Green and Dark Green are; Green and Yellow are not
_MOST_FITTED_SINGLY = 10  # more copies than this are all built alike, or the booklet would have a page for each
_MANY_STAND_INS = 8
_MOST_TRIES = 150  # at covering one part with smaller ones
_SIZES = (
    (parts.ROUND_PLATE, PLATES[1, 1], parts.EYE, parts.FLOWER),
    (parts.ROUND_BRICK, BRICKS[1, 1], parts.CONE),
    (parts.WIDE_ROUND_PLATE, PLATES[2, 2]),
    (parts.WIDE_ROUND_BRICK, BRICKS[2, 2]),
    (parts.DOT, TILES[1, 1]),
    (parts.DISC, TILES[2, 2]),
)
_SAME_SIZE = {part: size for size in _SIZES for part in size}
_SQUARE_PLATES = {**PLATES, (3, 3): parts.PLATE_3X3}

# How many parts a change must save. Between equal savings, the nearer colour wins.
_WORTH_OF_A_COLOUR = 0.5
_WORTH_OF_A_PLAYER_S_COLOUR = 2.5
_PER_DIFFERENCE = 0.004

Colouring = dict[str, LegoColour]


class Licence(IntEnum):
    """How far a colour may stray. Every way is tried at one before the next, which keeps a board calm."""

    ALIKE = auto()
    PLAIN = auto()
    """Any that means nothing in the game."""
    ANY = auto()


_MOST_LICENCE = {SHADE: Licence.ALIKE, NEUTRAL: Licence.PLAIN, HIDDEN: Licence.ANY, ANY: Licence.ANY}


@dataclass(eq=False)
class Need:
    """One brick of a design, for as many copies as are built alike."""

    brick: Brick
    copies: int = 1
    allows: Callable[[Bricks], bool] = lambda _: True
    """Whether the model is still sound with these in its place."""
    found: Bricks = ()

    @property
    def bricks(self) -> Bricks:
        return self.found or (self.brick,)


class Picker:
    """Takes bricks for needs out of a copy of a tub."""

    def __init__(self, tub: Tub, meaningful: Sequence[LegoColour] = (), backdrop: LegoColour | None = None) -> None:
        self._tub, self._left, self._meaningful, self._backdrop = tub, tub.copy(), meaningful, backdrop
        self._allowed = cache(self._allowed_for)

    def serve(self, needs: Sequence[Need]) -> int:
        """Those with the fewest ways out choose first. It gives how many are left unserved."""
        ways = (self._as_designed, self._recoloured, self._stand_ins, self._split)
        for _, group in groupby(sorted(needs, key=_leeway), key=_leeway):
            waiting = sorted(group, key=lambda need: need.brick.colour.role == ANY)
            for licence, way, need in product(Licence, ways, waiting):
                most = _MOST_LICENCE.get(need.brick.colour.role, Licence.ALIKE)
                # For the sake of a nearer colour, a plate may become several, but a brick may not.
                is_too_soon = way in ways[2:] and licence < min(most, Licence.PLAIN) and need.brick.part.plates > 1
                if not (need.found or licence > most or is_too_soon):
                    way(need, licence)
        return sum(not need.found for need in needs)

    def _palette(self, colour: LegoColour, licence: Licence) -> list[LegoColour]:
        """The colours that will do for one, the best first."""
        if colour.role not in FREE_ROLES:
            return [colour.as_("")]
        return self._allowed(colour, colour.role, min(licence, _MOST_LICENCE[colour.role]))

    def _allowed_for(self, designed: LegoColour, role: str, licence: Licence) -> list[LegoColour]:
        ranked = []
        for spare in set(self._tub.colours()) - {ANY_COLOUR, self._backdrop, designed}:
            apart, is_plain = difference(spare, designed), not any(alike(spare, colour) for colour in self._meaningful)
            needed = Licence.PLAIN if is_plain else Licence.ANY
            if apart <= _MUCH_THE_SAME and (is_plain or role == SHADE):
                needed = Licence.ALIKE
            ranked.append((needed, apart, spare))
        return [designed.as_(""), *(spare for needed, _, spare in sorted(ranked) if needed <= licence)]

    def _take(self, need: Need, shapes: Bricks, colours: Sequence[LegoColour]) -> bool:
        """Serves a need with these shapes, if the tub has them all and the model allows them."""
        for offered in _offers(colours):
            taken, bricks = Counter[Lot](), []
            for shape in shapes:
                lots = (Lot(shape.part, colour) for colour in offered)
                if not (lot := next((lot for lot in lots if self._left[lot] - taken[lot] >= need.copies), None)):
                    break
                taken[lot] += need.copies
                bricks.append(Brick(lot.part, lot.colour, shape.pose))
            else:  # if the model refuses the shapes, no other colour will help
                if shapes == (need.brick,) or need.allows(tuple(bricks)):
                    need.found = tuple(bricks)
                    self._left.subtract(taken)
                break
        return bool(need.found)

    def _as_designed(self, need: Need, _: Licence) -> None:
        brick = need.brick
        if brick.colour.role == ANY and self._take(need, (brick,), [ANY_COLOUR]):
            need.found = (brick,)
        else:
            self._take(need, (brick,), [brick.colour.as_("")])

    def _recoloured(self, need: Need, licence: Licence) -> None:
        self._take(need, (need.brick,), self._palette(need.brick.colour, licence))

    def _stand_ins(self, need: Need, licence: Licence) -> None:
        """First round for square, where the shape is only for show."""
        brick = need.brick
        same_size = _SAME_SIZE.get(brick.part, ()) if brick.colour.role == SHADE else ()
        for shapes in (*((replace(brick, part=part),) for part in same_size), *brick.stand_ins):
            if self._take(need, shapes, self._palette(shapes[0].colour, licence)):
                return

    def _split(self, need: Need, licence: Licence) -> None:
        smaller = dict(_smaller(need.brick.part))
        for offered in _offers(self._palette(need.brick.colour, licence)):
            supply = {part: sum(self._left[Lot(part, colour)] // need.copies for colour in offered) for part in smaller}
            if (shapes := _cover(need.brick, supply)) and self._take(need, shapes, offered):
                return


def _leeway(need: Need) -> tuple[bool, bool]:
    return len(need.brick.stand_ins) > _MANY_STAND_INS, need.brick.colour.role in FREE_ROLES


def _offers(colours: Sequence[LegoColour]) -> Iterator[Sequence[LegoColour]]:
    """All in one colour if it can be, and otherwise mixed."""
    yield from ([colour] for colour in colours)
    if len(colours) > 1:
        yield colours


@cache
def _smaller(whole: Mould) -> list[tuple[Mould, int]]:
    """The parts that can fill some of a plain part, each with how many are stacked for its height. Largest first."""
    plain = [family for family in (BRICKS, _SQUARE_PLATES, TILES) if whole in family.values()]
    stacks = [(family, 1) for family in plain] + [(_SQUARE_PLATES, 3)] * (BRICKS in plain)
    fits = [
        (part, high)
        for family, high in stacks
        for part in family.values()
        if part is not whole and part.width <= whole.width and part.length <= whole.length
    ]
    return sorted(fits, key=lambda fit: (fit[1], -fit[0].area, -fit[0].width))


def _cover(whole: Brick, supply: dict[Mould, int]) -> Bricks:
    """Parts of the supply that fill a brick exactly, or none."""
    length, width = whole.part.length, whole.part.width
    if sum(part.area * (supply[part] // high) for part, high in _smaller(whole.part)) < whole.part.area:
        return ()
    tries = iter(range(_MOST_TRIES))

    def fill(bare: frozenset[tuple[int, int]]) -> list[Brick] | None:
        if not bare:
            return []
        x, y = min(bare)
        for part, high in _smaller(whole.part):
            for turns, (along, across) in enumerate(part.footprints):
                if supply[part] < high or x + along > length or y + across > width:
                    continue
                studs = {(x + east, y + north) for east in range(along) for north in range(across)}
                if studs <= bare and next(tries, None) is not None:
                    supply[part] -= high
                    if (rest := fill(bare - studs)) is not None:
                        middle = x + (along - length) / 2, y + (across - width) / 2
                        poses = (whole.pose.of(Pose.at(*middle, level, turns)) for level in range(high))
                        return [*(Brick(part, whole.colour, pose) for pose in poses), *rest]
                    supply[part] += high
        return None

    return tuple(fill(frozenset((x, y) for x in range(length) for y in range(width))) or ())


def _takes_one_stud(bricks: Sequence[Brick]) -> bool:
    return any((0, 0, 0) in brick.sockets for brick in bricks)


class _Batch:
    """Copies of a small model that are built alike."""

    def __init__(self, model: Model, copies: int) -> None:
        self.model = model
        self.needs = [Need(brick, copies, partial(self._allows, index)) for index, brick in enumerate(model.bricks)]

    def _allows(self, index: int, bricks: Bricks) -> bool:
        """A piece that could stand on one stud still must."""
        lost_its_foot = self.model.piece and _takes_one_stud([self.needs[index].brick]) and not _takes_one_stud(bricks)
        trial = (bricks if place == index else need.bricks for place, need in enumerate(self.needs))
        return not (self.model.rigid or lost_its_foot) and is_buildable(sum(trial, ()))

    def built(self, known: dict[Bricks, Model]) -> Model:
        """Copies that came out the same as one of the `known` variants are one model again."""
        needs = iter(self.needs)
        steps = (Step(tuple(brick for _ in step.entries for brick in next(needs).bricks)) for step in self.model.steps)
        model = replace(self.model, steps=tuple(steps))
        if known and model.bricks not in known:
            title = say("lego.variant", thing=model.title, number=len(known) + 1)
            model = replace(model, name=f"{model.name}-v{len(known) + 1}", title=title)
        return known.setdefault(model.bricks, model)


def fitted(draft: Draft) -> Draft:
    owned = draft.pieces.owned
    copies = Counter(entry.model for entry in draft.entries if isinstance(entry, Instance))
    designs = {model: _cheaper(model, count, owned) for model, count in copies.items()}
    shared = {model: _Batch(designs[model], count) for model, count in copies.items() if count > _MOST_FITTED_SINGLY}
    loose = {id(entry) for layer in draft.loose for entry in layer.entries}
    sources: list[Need | _Batch] = []
    for entry in draft.entries:
        if isinstance(entry, Instance):
            sources.append(shared.get(entry.model) or _Batch(designs[entry.model], 1))
        elif id(entry) in loose:
            sources.append(Need(entry, allows=lambda bricks: len(bricks) == 1))
        else:
            sources.append(Need(entry, allows=partial(_ties_as_much, draft.site, entry)))
    needs = [
        need for source in dict.fromkeys(sources) for need in (source.needs if isinstance(source, _Batch) else [source])
    ]
    Picker(owned, draft.pieces.scheme.meaningful, draft.backdrop).serve(needs)
    remaining, variants = iter(sources), defaultdict[Model, dict[Bricks, Model]](dict)

    def rebuilt(entry: Entry) -> Sequence[Entry]:
        source = next(remaining)
        return (
            source.bricks if isinstance(source, Need) else [Instance(source.built(variants[source.model]), entry.pose)]
        )

    board, set_up, beside = (
        [Layer(layer.note, [new for entry in layer.entries for new in rebuilt(entry)]) for layer in layers]
        for layers in (draft.board, draft.set_up, draft.loose)
    )
    return replace(draft, board=board, set_up=set_up, loose=beside)


def _ties_as_much(site: Site, brick: Brick, others: Bricks) -> bool:
    return site.tied_by(Plot.under([other]) for other in others) >= site.tied_by([Plot.under([brick])])


def _cheaper(model: Model, copies: int, owned: Tub) -> Model:
    """It or its stand-in, whichever leaves less to buy."""

    def short(design: Model) -> int:
        return Picker(owned).serve([Need(brick, allows=lambda _: False) for brick in design.bricks * copies])

    return min(model, model.stand_in, key=short) if model.stand_in else model


def colours_for(draft: Draft, fixed_seats: Collection[int]) -> Colouring:
    """For players, tiles, tokens and markers, distinct colours that the maker has most of; none if the design's are."""
    scheme, owned = draft.pieces.scheme, draft.pieces.owned
    designed = {colour.role: colour.as_("") for group in scheme.distinct for colour in group}
    players, tokens = ([colour.role for colour in group] for group in (scheme.families, scheme.tokens))
    fixed = scheme.named | {players[seat] for seat in fixed_seats}
    roles = [role for role in designed if role not in fixed]
    offered = [colour for colour in owned.colours() if colour in COLOURS]
    rivals = {(one.role, other.role) for group in scheme.distinct for one, other in permutations(group, 2)}
    bricks: dict[str, list[Brick]] = defaultdict(list)
    for entry in draft.entries:
        for brick in entry.model.bricks if isinstance(entry, Instance) else [entry]:  # which have their stand-ins
            bricks[brick.colour.role].append(brick)

    @cache
    def cost(role: str, colour: LegoColour) -> float:
        """The parts to buy, with what the change of colour is worth in parts."""
        if any(colour not in brick.part.made_in for brick in bricks[role]):
            return math.inf
        lacking = Picker(owned).serve([Need(replace(brick, colour=colour.as_(role))) for brick in bricks[role]])
        if colour == designed[role]:
            return lacking
        if role in tokens and any(alike(colour, block) for block in scheme.blocks):  # which may hold one
            return math.inf
        is_missed = role in players or (role in tokens and colour in GREYS)
        worth = _WORTH_OF_A_PLAYER_S_COLOUR if is_missed else _WORTH_OF_A_COLOUR
        return lacking + worth + _PER_DIFFERENCE * difference(colour, designed[role])

    def saving(change: Colouring) -> float:
        after = chosen | change
        if any(alike(after[role], after[other]) for role in change for other in after if (role, other) in rivals):
            return 0
        return sum(cost(role, chosen[role]) - cost(role, change[role]) for role in change)

    chosen = dict(designed)
    while True:
        changes = [{role: colour} for role in roles for colour in (designed[role], *offered)]
        changes += [{one: chosen[other], other: chosen[one]} for one, other in combinations(roles, 2)]
        worthwhile = [change for change in changes if saving(change) > _PER_DIFFERENCE]
        if not worthwhile:
            # Those that stay are named too, or the scheme would pick them afresh round the others.
            return chosen if chosen != designed else {}
        chosen |= max(worthwhile, key=saving)
