"""The board's parts: modules, bridges, borders and scenery. Equal ones are one part."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from shapely.affinity import affine_transform

from boardgen.core.board import Direction
from boardgen.core.table import Table
from boardgen.media.printing.part import Job, Matrix, PartKind
from boardgen.media.printing.plan import jobs
from boardgen.media.printing.plan.board import lettering, modules, scenery
from boardgen.media.printing.plan.board.bank import Bank, Run
from boardgen.media.printing.plan.board.bays import Bay
from boardgen.media.printing.plan.board.borders import Border, Frame, OwnedBorder
from boardgen.media.printing.plan.board.cutting import Cutter
from boardgen.media.printing.plan.board.pattern import Pattern
from boardgen.media.printing.plan.boxes import COMPACT, room_in
from boardgen.media.printing.plan.owned import Owned
from boardgen.media.printing.plan.planned import Filaments, Planned, flat, placed
from boardgen.media.printing.plan.sizes import Bed, Sizes
from boardgen.media.printing.recipes import Level, Slab
from boardgen.theme.art.artwork import Artwork
from boardgen.theme.art.lettering import text_outline
from boardgen.theme.art.shapes import NOTHING, Shape, moved, union

_LEAST_SPACES = 3.4  # that a compact module may always be long


def cutter_for(sizes: Sizes, bed: Bed, *, boxed: bool) -> Cutter:
    room = bed
    if boxed:
        longest = max(COMPACT, _LEAST_SPACES * sizes.pitch)
        long, short = room_in(bed).squarest
        room = Bed(((min(long, longest), min(short, longest)),), bed.height)
    return Cutter(sizes.pitch, sizes.joints.length, bed, room)


class BoardPlan:
    def __init__(
        self,
        table: Table,
        sizes: Sizes,
        cutter: Cutter,
        owned: Owned,
        *,
        framed: bool,
        kept: Sequence[OwnedBorder] | None = None,
        lean: bool = False,
    ) -> None:
        """A `kept` frame is the maker's own borders, as they lay. A `lean` one has no trays and no scenery."""
        self._table, self._sizes = table, sizes
        usable = [pattern for pattern, _ in owned.patterns(PartKind.GRID) if cutter.fits(pattern.cells("space"))]
        self.cut = modules.cut_board(frozenset(table.board.spaces), cutter, usable, owned.modules_as_they_lay)
        self._bank = Bank(self.cut.land, self.cut.hooks, self.cut.seamless, sizes.joints, cutter.room)
        self._frame = Frame(table, sizes, self._bank)
        self.warnings: list[str] = []
        self.needs_sign = False
        fitting = [part.job for part in owned.parts(PartKind.BORDER) if owned.fits(part.job, sizes.board_fit)]
        borders = [(Pattern.parse(job.face), job.title) for job in fitting]
        if kept is not None:
            self._frame.keep(kept)
            return
        if framed:
            trays = [tray for tray in table.trays if not (lean or owned.matching(jobs.of_tray(tray, table)))]
            capacities = {tray.seat: tray.capacity for tray in trays if tray.seat is not None and tray.capacity}
            has_title = not text_outline(table.title, 1, display=True).is_empty
            title = table.title if has_title and not owned.has(PartKind.SIGN) else None
            self._frame.complete(borders, capacities, title, plain=lean)
            self.needs_sign = has_title and all(border.title is None for border in self._frame.borders)
        self.warnings += self._shortcomings(framed=framed)

    def _shortcomings(self, *, framed: bool) -> Iterator[str]:
        if framed and self._frame.unlabelled:
            yield f"The border has no room for the coordinates {', '.join(self._frame.unlabelled)}."
        if not (framed or self.cut.holds_together):
            yield "Some modules are too small for joints, so they only lie side by side. kit.borders would hold them."
        if self._sizes.floor and not self._sizes.catch:
            yield "Your modules have no catches, so this board is made without them, and cannot be carried."

    def tray_slots(self, seat: int | None, token: Planned) -> list[Matrix]:
        """Where tokens lie in a player's tray; nowhere if the bank has none for them."""
        for lobe in self._frame.lobes:
            if isinstance(lobe.design, Bay) and lobe.design.seat == seat:
                placement = lobe.run.placement(self._sizes.pitch)
                return [placement @ slot for slot in lobe.design.slots(self._sizes, token)]
        return []

    def parts(self, art: Artwork, filaments: Filaments) -> Iterator[Planned]:
        yield from self._modules()
        yield from self._borders(art, filaments)
        holes = defaultdict(list)
        for lobe in self._frame.lobes:
            holes[lobe.design.mark].append(lobe.run.placement(self._sizes.pitch) @ scenery.hole_place(self._sizes))
        yield from scenery.scenery_parts(holes, self._table, self._sizes, art, filaments)

    def _modules(self) -> Iterator[Planned]:
        designs: dict[Pattern, list[Matrix]] = defaultdict(list)
        for pattern, placement in map(self._standard, sorted(self.cut.modules, key=lambda module: module.corner)):
            designs[pattern].append(placement)
        for label, (pattern, placements) in zip(modules.letters(), designs.items(), strict=False):
            recipe = modules.module(pattern, self._sizes, label)
            yield Planned(
                f"grid-{label.lower()}",
                PartKind.GRID,
                f"Grid module {label}",
                len(placements),
                (self._table.palette["pond"],),
                placements=tuple(placements),
                label=label if recipe.underside else "",
                job=Job(str(pattern), self._sizes.board_fit),
                recipe=recipe,
            )

    def _borders(self, art: Artwork, filaments: Filaments) -> Iterator[Planned]:
        borders = sorted(self._frame.borders, key=lambda border: min(border.quarters))
        laid: list[tuple[Pattern, Border | None]] = [(border.pattern(self._bank), border) for border in borders]
        laid += [(bridge, None) for bridge in self.cut.bridges]
        designs: dict[tuple[Pattern, str | None], list[tuple[Border | None, Matrix]]] = defaultdict(list)
        for pattern, border in laid:
            standard, placement = self._standard(pattern)
            designs[standard, border.title if border else None].append((border, placement))
        for number, ((pattern, title), copies) in enumerate(designs.items(), 1):
            (border, placement), label = copies[0], str(number)
            if border:
                slab = self._slab(border, placement, art, label)
            else:
                slab = modules.bridge(pattern, self._sizes, art, label)
            bears = ["the title"] * (title is not None)
            bears += [f"the tray of player {bay.seat + 1}" for bay in (border.bays if border else ())]
            yield Planned(
                f"border-{number}",
                PartKind.BORDER,
                f"Border {number}" + (f", with {' and '.join(bears)}" if bears else ""),
                len(copies),
                placements=tuple(placement for _, placement in copies),
                label=label if slab.underside else "",
                job=Job(str(pattern), self._sizes.board_fit, title),
                recipe=slab,
                **filaments.engraved(self._table.palette["border"], self._sizes.tile_height),
            )

    def _slab(self, border: Border, placement: Matrix, art: Artwork, label: str) -> Slab:
        """A border is drawn as it lies on the table, and then brought to its own origin."""
        sizes, edges = self._sizes, self._bank.edges_of(border.quarters)
        inwards: Matrix = np.linalg.inv(placement).round(9).astype(float)

        def local(shape: Shape) -> Shape:
            """Rounded, so that equal pieces have equal recipes."""
            return shapely.set_precision(affine_transform(shape, flat(inwards)), 1e-5).normalize()

        levels = []
        for lobe in border.lobes:
            levels += [Level(local(lobe.on_table(step.area)), step.height) for step in lobe.design.levels(sizes)]
        walls = []
        for edge in edges:
            seen_from_outside = inwards @ Run((edge,)).placement(sizes.pitch)
            (x, y), towards_the_board = seen_from_outside[:2, 3].round(6), tuple(seen_from_outside[:2, 1].round())
            walls.append((float(x), float(y), next(way for way in Direction if way.step == towards_the_board)))
        number = NOTHING  # a corner alone has no room for one
        if edges:
            number = moved(modules.underside_id(label), 0, -sizes.pitch / 4)
            number = Run((edges[len(edges) // 2],)).on_table(number, sizes.pitch)
        return Slab(
            outline=local(self._bank.outline(border.quarters, [lobe.ground for lobe in border.lobes])),
            height=sizes.tile_height,
            levels=tuple(levels),
            pictures=local(self._pictures(border, art)),
            underside=local(number),
            foot_chamfer=sizes.joints.chamfer,
            ridges=sizes.catches.toes(walls),
            grooves=sizes.catches.notches(walls),
        )

    def _pictures(self, border: Border, art: Artwork) -> Shape:
        verge, edges = lettering.Verge(self._sizes), self._bank.edges_of(border.quarters)
        writing = [verge.coordinate(edge, name) for edge, name in sorted(border.names.items())]
        bare = [edge for edge in edges if edge not in border.names]
        if border.title and (place := self._frame.title_place(border.title, border.quarters)):
            writing.append(verge.title(border.title, *place))
            bare = [edge for edge in bare if edge not in place[0].edges]
        for lobe in border.lobes:
            if isinstance(bay := lobe.design, Bay):
                plate, warnings = lettering.name_plate(self._table, art, bay.seat, bay.name, bay.width - 2)
                writing.append(lobe.on_table(moved(plate, 0, bay.name_line(self._sizes))))
                self.warnings += warnings
        return union(*writing, *verge.decorations(art, bare, union(*writing)))

    def _standard(self, pattern: Pattern) -> tuple[Pattern, Matrix]:
        standard, facing, (column, row) = pattern.standard()
        return standard, placed(column * self._sizes.pitch, row * self._sizes.pitch, 0, facing)
