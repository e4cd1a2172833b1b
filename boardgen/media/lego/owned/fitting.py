"""Rebuilds a draft from a maker's bricks: in other colours, with other parts, or with several parts for one.

A brick changes only if the maker owns all that replaces it, so nothing here adds to what is left to buy.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from functools import cache, partial
from itertools import groupby

from boardgen.core.rulebook import say
from boardgen.media.lego import catalogue as parts
from boardgen.media.lego.catalogue import BRICKS, PLATES, TILES, Mould
from boardgen.media.lego.colours import (
    ANY,
    ANY_COLOUR,
    FREE_ROLES,
    HIDDEN,
    NEUTRAL,
    SHADE,
    LegoColour,
    alike,
    difference,
)
from boardgen.media.lego.draft import Draft, Layer
from boardgen.media.lego.inspection import is_buildable
from boardgen.media.lego.model import Brick, Entry, Instance, Model, Pose
from boardgen.media.lego.owned.tub import Tub
from boardgen.media.lego.paving import Plot
from boardgen.media.lego.scheme import Scheme
from boardgen.media.lego.site import Seam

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

    @property
    def most_licence(self) -> Licence:
        return _MOST_LICENCE.get(self.brick.colour.role, Licence.ALIKE)

    def may_change_part(self, licence: Licence) -> bool:
        """For the sake of a nearer colour, a plate may become several, but a brick may not."""
        has_colours_to_try = licence < min(self.most_licence, Licence.PLAIN)
        return not self.keeps_its_part and not (has_colours_to_try and self.brick.part.plates > 1)


def fitted(draft: Draft, scheme: Scheme, owned: Tub) -> Draft:
    return _Fitting(draft, scheme, owned).result()


class Picker:
    """Takes bricks out of a tub for needs."""

    def __init__(self, tub: Tub, meaningful: Sequence[LegoColour] = (), backdrop: LegoColour | None = None) -> None:
        self.tub, self._meaningful = tub, meaningful
        self._spare_colours = [colour for colour in tub.colours if colour not in (ANY_COLOUR, backdrop)]
        self._palettes: dict[tuple[LegoColour, str, Licence], list[LegoColour]] = {}

    def serve(self, needs: Sequence[Need]) -> None:
        """Those with the fewest ways out choose first."""
        for _, group in groupby(sorted(needs, key=_leeway), key=_leeway):
            waiting = sorted(group, key=lambda need: need.brick.colour.role == ANY)
            for licence in Licence:
                self._serve_within([need for need in waiting if licence <= need.most_licence], licence)

    def _serve_within(self, needs: Sequence[Need], licence: Licence) -> None:
        for way in (self._as_designed, self._recoloured):
            for need in needs:
                if not need.found:
                    way(need, licence)
        for way in (self._same_size, self._stand_in, self._split):
            for need in needs:
                if not need.found and need.may_change_part(licence):
                    way(need, licence)

    def _palette(self, colour: LegoColour, licence: Licence) -> list[LegoColour]:
        """The owned colours that will do for one, the best first."""
        key = colour, colour.role, licence
        if key not in self._palettes:
            licence = min(licence, _MOST_LICENCE.get(colour.role, Licence.ALIKE))
            spares = self._spare_colours if colour.role in FREE_ROLES else []
            ranked = sorted((self._licence_for(spare, colour), difference(spare, colour), spare) for spare in spares)
            allowed = [spare for needed, _, spare in ranked if needed <= licence]
            self._palettes[key] = list(dict.fromkeys([colour.as_(""), *allowed]))
        return self._palettes[key]

    def _licence_for(self, offered: LegoColour, designed: LegoColour) -> Licence:
        plain = not any(alike(offered, colour) for colour in self._meaningful)
        if difference(offered, designed) <= _MUCH_THE_SAME and (plain or designed.role == SHADE):
            return Licence.ALIKE
        return Licence.PLAIN if plain else Licence.ANY

    def _take(self, need: Need, shapes: Bricks, colours: Sequence[LegoColour]) -> bool:
        """Serves a need with these shapes, if the tub has them all and the model allows them."""
        if not all(self.tub.colours_of(shape.part) for shape in shapes):
            return False
        for offered in _offers(colours):
            bricks = self._draw(shapes, offered, need.copies)
            is_whole = len(bricks) == len(shapes)
            if is_whole and (shapes == (need.brick,) or need.allows(bricks)):
                need.found = bricks
                return True
            for brick in bricks:
                self.tub.take(brick.part, brick.colour, -need.copies)
            if is_whole:  # the model refused the shapes, so no other colour will help
                break
        return False

    def _draw(self, shapes: Bricks, colours: Sequence[LegoColour], copies: int) -> Bricks:
        """Takes each shape in the first colour that is left, and stops at one that the tub lacks."""
        bricks = []
        for shape in shapes:
            colour = next((colour for colour in colours if self.tub.count(shape.part, colour) >= copies), None)
            if colour is None:
                break
            self.tub.take(shape.part, colour, copies)
            bricks.append(Brick(shape.part, colour, shape.pose))
        return tuple(bricks)

    def _as_designed(self, need: Need, _: Licence) -> None:
        brick = need.brick
        if brick.colour.role == ANY and self._take(need, (brick,), [ANY_COLOUR]):
            need.found = (brick,)
        else:
            self._take(need, (brick,), [brick.colour.as_("")])

    def _recoloured(self, need: Need, licence: Licence) -> None:
        self._take(need, (need.brick,), self._palette(need.brick.colour, licence))

    def _same_size(self, need: Need, licence: Licence) -> None:
        """Round for square, where the shape is only for show."""
        brick = need.brick
        for part in _SAME_SIZE.get(brick.part, ()) if brick.colour.role == SHADE else ():
            if self._take(need, (replace(brick, part=part),), self._palette(brick.colour, licence)):
                return

    def _stand_in(self, need: Need, licence: Licence) -> None:
        for shapes in need.brick.stand_ins:
            if self._take(need, shapes, self._palette(shapes[0].colour, licence)):
                return

    def _split(self, need: Need, licence: Licence) -> None:
        for offered in _offers(self._palette(need.brick.colour, licence)):
            supply = {
                part: sum(self.tub.count(part, colour) // need.copies for colour in offered)
                for part, _ in _smaller(need.brick.part)
            }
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

    def result(self) -> Draft:
        sources = dict.fromkeys(self._sources)
        needs = [need for source in sources for need in (source.needs if isinstance(source, _Batch) else [source])]
        self._picker.serve(needs)
        models = {source: self._variant(source) for source in sources if isinstance(source, _Batch)}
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

        def tied_by(bricks: Bricks) -> set[Seam]:
            return self._draft.site.tied_by(Plot.under([brick]) for brick in bricks)

        if loose:
            return Need(brick, allows=lambda bricks: len(bricks) == 1)
        return Need(brick, allows=lambda bricks: tied_by(bricks) >= tied_by((brick,)))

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
