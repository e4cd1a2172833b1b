"""Rebuilds a draft from a maker's bricks: in other colours, with other parts, or with several parts for one.

A brick changes only if the maker owns all that replaces it, so nothing here adds to what is left to buy.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from functools import cache, partial
from itertools import groupby, product

from boardgen.core.rulebook import say
from boardgen.media.lego import catalogue as parts
from boardgen.media.lego.catalogue import BRICKS, PLATES, TILES, Mould
from boardgen.media.lego.colours import ANY, ANY_COLOUR, FREE_ROLES, HIDDEN, NEUTRAL, SHADE, LegoColour
from boardgen.media.lego.draft import Draft, Layer
from boardgen.media.lego.inspection import is_buildable
from boardgen.media.lego.matching import alike, difference
from boardgen.media.lego.model import Brick, Entry, Instance, Model, Pose
from boardgen.media.lego.owned.tub import Tub
from boardgen.media.lego.scheme import Scheme

Bricks = tuple[Brick, ...]

_MUCH_THE_SAME = 26.0  # Green and Dark Green are; Green and Yellow are not
_MOST_FITTED_SINGLY = 10  # more copies than this are all built alike, or the booklet would have a page for each
_MANY_STAND_INS = 8
_MOST_TRIES = 150  # at covering one part with smaller ones
_SAME_SIZE = (
    (parts.ROUND_PLATE, PLATES[1, 1], parts.EYE, parts.FLOWER),
    (parts.ROUND_BRICK, BRICKS[1, 1], parts.CONE),
    (parts.WIDE_ROUND_PLATE, PLATES[2, 2]),
    (parts.WIDE_ROUND_BRICK, BRICKS[2, 2]),
    (parts.DOT, TILES[1, 1]),
    (parts.DISC, TILES[2, 2]),
)
_SQUARE_PLATES = {**PLATES, (3, 3): parts.PLATE_3X3}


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
    keeps_its_part: bool = False
    found: Bricks = ()


def fitted(draft: Draft, scheme: Scheme, owned: Tub) -> Iterator[Draft]:
    """The handsomest fit first, then the one that goes furthest."""
    yield _Fitting(draft, scheme, owned).result(stand_ins_first=False)
    if any(len(each) > 1 for brick in draft.bricks for each in brick.stand_ins):
        yield _Fitting(draft, scheme, owned).result(stand_ins_first=True)


class Picker:
    """Takes bricks out of a tub for needs."""

    def __init__(self, tub: Tub, meaningful: Sequence[LegoColour] = (), backdrop: LegoColour | None = None) -> None:
        self.tub, self._meaningful = tub, meaningful
        self._spare_colours = [each for each in tub.colours if each not in (ANY_COLOUR, backdrop)]
        self._licence = Licence.ALIKE
        self._palettes: dict[tuple[LegoColour, str, Licence], list[LegoColour]] = {}

    def serve(self, needs: Sequence[Need], *, stand_ins_first: bool = True) -> None:
        """Those with the fewest ways out choose first."""

        def leeway(need: Need) -> int:
            if len(need.brick.stand_ins) > _MANY_STAND_INS:
                return 2 + (need.brick.colour.role in FREE_ROLES)
            return need.brick.colour.role in FREE_ROLES

        ways = [self._as_designed, self._recoloured, self._same_size]
        ways += [self._stand_in, self._split] if stand_ins_first else [self._split, self._stand_in]
        for _, group in groupby(sorted(needs, key=leeway), key=leeway):
            waiting = sorted(group, key=lambda need: need.brick.colour.role == ANY)
            for self._licence, (rank, way) in product(Licence, enumerate(ways)):
                for need in waiting:
                    if not need.found and self._may_try(need, other_parts=rank > 1):
                        way(need)

    def _may_try(self, need: Need, *, other_parts: bool) -> bool:
        """For the sake of a nearer colour, a plate may become several, but a brick may not."""
        most = _MOST_LICENCE.get(need.brick.colour.role, Licence.ALIKE)
        early = self._licence < min(most, Licence.PLAIN) and need.brick.part.height > parts.PLATE
        return self._licence <= most and not (other_parts and (need.keeps_its_part or early))

    def _palette(self, colour: LegoColour) -> list[LegoColour]:
        """The owned colours that will do for one, the best first."""
        key = colour, colour.role, self._licence
        if key not in self._palettes:
            licence = min(self._licence, _MOST_LICENCE.get(colour.role, Licence.ALIKE))
            others = self._spare_colours if colour.role in FREE_ROLES else []
            others = [each for each in others if self._licence_for(each, colour) <= licence]
            others.sort(key=lambda each: (self._licence_for(each, colour), difference(each, colour)))
            self._palettes[key] = list(dict.fromkeys([colour.as_(""), *others]))
        return self._palettes[key]

    def _licence_for(self, offered: LegoColour, designed: LegoColour) -> Licence:
        plain = not any(alike(offered, each) for each in self._meaningful)
        if difference(offered, designed) <= _MUCH_THE_SAME and (plain or designed.role == SHADE):
            return Licence.ALIKE
        return Licence.PLAIN if plain else Licence.ANY

    def _take(self, need: Need, shapes: Bricks, colours: Sequence[LegoColour]) -> bool:
        """All in one colour if it can be, and otherwise each in the best that is left."""
        if not all(self.tub.colours_of(shape.part) for shape in shapes):
            return False
        for offered in [*([colour] for colour in colours), *[colours] * (len(shapes) > 1 < len(colours))]:
            found = []
            for shape in shapes:
                colour = next((each for each in offered if self.tub.count(shape.part, each) >= need.copies), None)
                if colour is None:
                    break
                self.tub.take(shape.part, colour, need.copies)
                found.append(Brick(shape.part, colour, shape.pose))
            if len(found) == len(shapes) and (shapes == (need.brick,) or need.allows(tuple(found))):
                need.found = tuple(found)
                return True
            for brick in found:
                self.tub.take(brick.part, brick.colour, -need.copies)
            if len(found) == len(shapes):
                break
        return False

    def _as_designed(self, need: Need) -> None:
        brick = need.brick
        if brick.colour.role == ANY and self._take(need, (brick,), [ANY_COLOUR]):
            need.found = (brick,)
        else:
            self._take(need, (brick,), [brick.colour.as_("")])

    def _recoloured(self, need: Need) -> None:
        self._take(need, (need.brick,), self._palette(need.brick.colour))

    def _same_size(self, need: Need) -> None:
        """Round for square, where the shape is only for show."""
        brick = need.brick
        same_size = next((each for each in _SAME_SIZE if brick.part in each), ()) if brick.colour.role == SHADE else ()
        any(self._take(need, (replace(brick, part=part),), self._palette(brick.colour)) for part in same_size)

    def _stand_in(self, need: Need) -> None:
        any(self._take(need, shapes, self._palette(shapes[0].colour)) for shapes in need.brick.stand_ins)

    def _split(self, need: Need) -> None:
        colours = self._palette(need.brick.colour)
        for offered in [*([colour] for colour in colours), *[colours] * (len(colours) > 1)]:
            supply = {
                part: sum(self.tub.count(part, colour) // need.copies for colour in offered)
                for part, _ in _smaller(need.brick.part)
            }
            if (shapes := _cover(need.brick, supply)) and self._take(need, shapes, offered):
                return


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
    return sorted(fits, key=lambda each: (each[1], -each[0].area, -each[0].width))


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
            for turns, (along, across) in enumerate(
                dict.fromkeys([(part.length, part.width), (part.width, part.length)])
            ):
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
    return any(brick.pose.point(socket) == (0, 0, 0) for brick in bricks for socket in brick.part.sockets)


class _Batch:
    """Copies of a small model that are built alike."""

    def __init__(self, model: Model, copies: int) -> None:
        self.model = model
        self.needs = [Need(brick, copies, keeps_its_part=model.rigid) for brick in model.bricks]
        for need in self.needs:
            need.allows = partial(self._allows, need)

    def _allows(self, need: Need, bricks: Bricks) -> bool:
        """A piece that could stand on one stud still must."""
        lost_its_foot = self.model.piece and _takes_one_stud([need.brick]) and not _takes_one_stud(bricks)
        return not lost_its_foot and is_buildable(self.built({need: bricks}))

    def built(self, trial: dict[Need, Bricks]) -> Model:
        bricks = (trial.get(need) or need.found or (need.brick,) for need in self.needs)
        steps = [
            replace(step, entries=tuple(brick for _ in step.entries for brick in next(bricks)))
            for step in self.model.steps
        ]
        return replace(self.model, steps=tuple(steps))


class _Fitting:
    def __init__(self, draft: Draft, scheme: Scheme, owned: Tub) -> None:
        self._draft, self._picker = draft, Picker(owned.copy(), scheme.meaningful, draft.backdrop)
        self._variants: dict[Model, dict[Bricks, Model]] = {}
        copies = Counter(entry.model for entry in draft.entries if isinstance(entry, Instance))
        designs = {model: self._plainer(model, count) for model, count in copies.items()}
        shared = {model: _Batch(designs[model], n) for model, n in copies.items() if n > _MOST_FITTED_SINGLY}
        loose = {id(entry) for layer in draft.loose for entry in layer.entries}
        self._sources = [
            self._need(entry, loose=id(entry) in loose)
            if isinstance(entry, Brick)
            else shared.get(entry.model) or _Batch(designs[entry.model], 1)
            for entry in draft.entries
        ]

    def result(self, *, stand_ins_first: bool) -> Draft:
        sources = dict.fromkeys(self._sources)
        needs = [need for each in sources for need in (each.needs if isinstance(each, _Batch) else [each])]
        self._picker.serve(needs, stand_ins_first=stand_ins_first)
        models = {each: self._variant(each) for each in sources if isinstance(each, _Batch)}
        remaining = iter(self._sources)

        def rebuilt(entry: Entry) -> Sequence[Entry]:
            source = next(remaining)
            return (source.found or (entry,)) if isinstance(source, Need) else (Instance(models[source], entry.pose),)

        board, set_up, loose = (
            [Layer(layer.note, [new for entry in layer.entries for new in rebuilt(entry)]) for layer in layers]
            for layers in (self._draft.board, self._draft.set_up, self._draft.loose)
        )
        return replace(self._draft, board=board, set_up=set_up, loose=loose)

    def _need(self, brick: Brick, *, loose: bool) -> Need:
        """A loose part stays one part. What replaces a fixed one must still tie the same baseplates."""
        seams_under = self._draft.site.seams_under
        if loose:
            return Need(brick, allows=lambda bricks: len(bricks) == 1)
        return Need(brick, allows=lambda bricks: seams_under(bricks) >= seams_under([brick]))

    def _plainer(self, model: Model, copies: int) -> Model:
        """Its stand-in, if the maker would have less to buy for that."""

        def short(design: Model) -> int:
            needs = [Need(brick, keeps_its_part=True) for brick in design.bricks * copies]
            Picker(self._picker.tub.copy()).serve(needs)
            return sum(not need.found for need in needs)

        return min(model, model.stand_in, key=short) if model.stand_in else model

    def _variant(self, batch: _Batch) -> Model:
        """Copies that came out the same are one model again."""
        model, known = batch.built({}), self._variants.setdefault(batch.model, {})
        if known and model.bricks not in known:
            number = len(known) + 1
            title = say("lego.variant", thing=model.title, number=number)
            model = replace(model, name=f"{model.name}-v{number}", title=title)
        return known.setdefault(model.bricks, model)
