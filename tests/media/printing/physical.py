"""What each part must do on the table, measured on reloaded meshes. Each check returns its faults."""

import dataclasses
import functools
import itertools
import math

import numpy as np
import shapely
from manifold3d import Manifold
from shapely import affinity
from trimesh import Trimesh

from boardgen.core.board import Direction
from boardgen.games import game_of
from boardgen.media.printing import stl
from boardgen.media.printing.inspection.assembly import manifold
from boardgen.media.printing.make import Modeller, inspected
from boardgen.media.printing.plan.kit import plan_kit
from boardgen.theme.art.artwork import Artwork
from boardgen.theme.art.icons import tile_blank
from boardgen.theme.art.lettering import text_outline
from tests.support import CASES, USAGE, case, layout

BOARD = ("grid", "border")


class Kit:
    def __init__(self, layout, table, parts, warnings=()):
        self.layout, self.table, self.parts, self.grid, self.warnings = layout, table, parts, layout.grid, warnings

    @classmethod
    def made(cls, layout, table, kinds=None, have=()):
        import cadquery  # noqa: F401  (once loaded, it makes the parts in this process)

        plan = plan_kit(table, layout.grid, layout.printer, layout.kit, have)
        files = Modeller(workers=1).files(layout, [part for part in plan.parts if kinds is None or part.kind in kinds])
        parts = zip(inspected(layout, files), (made.stl for made in files.values()), strict=True)
        return cls(
            layout, table, [dataclasses.replace(part, mesh=stl.load(data)) for part, data in parts], plan.warnings
        )

    def __getitem__(self, name):
        return next(part for part in self.parts if part.name == name)

    def of(self, *kinds):
        return [part for part in self.parts if part.kind in kinds]

    def with_part(self, name, **changes):
        parts = [dataclasses.replace(part, **changes) if part.name == name else part for part in self.parts]
        return Kit(self.layout, self.table, parts, self.warnings)

    def centre(self, cell):
        return (np.array(cell) + 0.5) * self.grid.pitch

    def slices(self, kinds, height):
        """Of every placed copy, at a height above its own bottom, or below its own top."""
        cuts = [(part, section(part.mesh, height % top(part.mesh))) for part in self.of(*kinds)]
        return [(part, placed(cut, placement)) for part, cut in cuts for placement in part.placements]


@functools.cache
def kit_of(config, kinds=None):
    """The kit of a bundled game, a tricky case or some YAML, made in this process."""
    chosen = case(config) if config in CASES else layout(config)
    return Kit.made(chosen, game_of(chosen).table(chosen, USAGE), kinds)


def mesh_of(solid):
    made = solid.to_mesh()
    return stl.load(Trimesh(made.vert_properties[:, :3], made.tri_verts).export(file_type="stl"))


def block(left, front, bottom, right, back, top):
    return Manifold.cube((right - left, back - front, top - bottom)).translate((left, front, bottom))


def top(mesh):
    return mesh.bounds[1, 2]


def _shape(cross_section):
    rings = [shapely.Polygon(ring).buffer(0) for ring in cross_section.to_polygons()]
    return functools.reduce(shapely.symmetric_difference, rings, shapely.Polygon())


def section(mesh, height):
    return _shape(manifold(mesh).slice(height))


def shadow(solid):
    return _shape(solid.project())


def hollows(shape):
    return [shapely.Polygon(ring) for each in shapely.get_parts(shape) for ring in each.interiors]


def placed(shape, matrix):
    return affinity.affine_transform(shape, [*matrix[:2, :2].ravel(), *matrix[:2, 3]])


def solid_at(part, placement):
    return manifold(part.mesh).transform(placement[:3])


def standing(figure):
    """As it is played with, on the origin."""
    turn = figure.placements[0].copy()
    turn[:3, 3] = 0
    mesh = figure.mesh.copy().apply_transform(turn)
    return mesh.apply_translation((*-mesh.bounds.mean(axis=0)[:2], -mesh.bounds[0, 2]))


def sunk(mesh, face=None):
    """What is engraved into a face at this height, which is the top unless it is given."""
    face = face or top(mesh)
    return (section(mesh, face - 0.7) - section(mesh, face - 0.1)).buffer(-0.001)


def overlap(first, second):
    return (first ^ second).volume()


def coverage_faults(kit):
    """Each space has one pocket with four whole walls, or on a flat grid one module under it. Nothing else has."""
    modules = [cut for _, cut in kit.slices(["grid"], -0.05)]
    board, faults = kit.table.board, []
    if kit.grid.depth:
        modules = [hole for cut in modules for hole in hollows(cut) if _is_pocket(hole, kit)]
    for cell in itertools.product(range(-1, board.columns + 1), range(-1, board.rows + 1)):
        if (count := shapely.contains_xy(modules, *kit.centre(cell)).sum()) != (cell in board.spaces):
            faults.append(f"{cell} is covered {count} times")
    return faults


def _is_pocket(hole, kit):
    """Of the stated width with cut corners, but for the slit behind each outer wall."""
    half, inside = kit.grid.pocket / 2, np.array(hole.representative_point().coords[0])
    pocket = affinity.translate(tile_blank(2 * half), *kit.centre(inside // kit.grid.pitch))
    slits = shapely.get_parts(hole - pocket.buffer(0.01, join_style="mitre"))
    return hole.buffer(0.01).contains(pocket) and all(slit.buffer(-1.5).is_empty and slit.area < 30 for slit in slits)


def outline_faults(kit):
    """Each edge of the outline is covered once by a border, but for the joints at its ends."""
    borders = [cut for _, cut in kit.slices(["border"], 1.1)]
    spaces, pitch, faults = kit.table.board.spaces, kit.grid.pitch, []
    for cell, side in itertools.product(spaces, Direction):
        if cell.towards(side) not in spaces:
            out, along = np.array(side.step), np.array(side.turned(1).step)
            ends = [kit.centre(cell) + (0.7 * out + 0.15 * way * along) * pitch for way in (-1, 1)]
            if (count := shapely.contains(borders, shapely.LineString(ends)).sum()) != 1:
                faults.append(f"the {side.name} edge of {cell} is covered {count} times")
    return faults


def joint_faults(kit):
    """Neighbours drop together freely. Pulled any way by twice the gap and 0.2, every part of the board is held."""
    names, cuts = zip(*((part.name, cut) for part, cut in kit.slices(BOARD, 1.1)), strict=True)
    gap = kit.grid.joint_clearance
    pulls = [(2 * max(gap, 0.02) + 0.2) * np.array(way.step) for way in Direction]

    def holds(one, other):
        return all(one.intersects(affinity.translate(other, *pull)) for pull in pulls)

    faults, joined = [], {index: frozenset([index]) for index in range(len(cuts))}
    for first, second in shapely.STRtree(cuts).query(cuts, "dwithin", gap + 0.1).T.tolist():
        if first < second:
            if cuts[first].distance(cuts[second]) < gap - 0.005:
                faults.append(f"{names[first]} and {names[second]} bind")
            if holds(cuts[first], cuts[second]):
                group = joined[first] | joined[second]
                joined.update(dict.fromkeys(group, group))
    wholes = [shapely.union_all([cuts[index] for index in group]) for group in set(joined.values())]
    frame = max(wholes, key=lambda whole: whole.envelope.area)
    # What no joint ties to the rest must lie inside a closed frame.
    inside = shapely.union_all(hollows(frame.buffer(gap + 0.05)))
    is_loose = any(not inside.contains(whole.buffer(-2 * gap - 0.2)) for whole in wholes if whole is not frame)
    is_said = any("only lie side by side" in warning for warning in kit.warnings)
    return faults + ["the board falls apart"] * (is_loose and not is_said)


def _neighbours(kit):
    """Each placed module and border, with those whose boxes it touches."""
    solids = [(part.name, solid_at(part, place)) for part in kit.of(*BOARD) for place in part.placements]
    boxes = [shapely.box(*np.array(solid.bounding_box())[[0, 1, 3, 4]]) for _, solid in solids]
    for index, (name, solid) in enumerate(solids):
        near = np.flatnonzero(shapely.intersects(boxes, boxes[index]))
        yield name, solid, [solids[other][1] for other in near if other != index]


def carrying_faults(kit, drift=(0, 0)):
    """No module or border can move 1 mm straight up or down without meeting another."""
    faults = []
    for name, solid, others in _neighbours(kit):
        for way, rise in (("rises", 0.99), ("sinks", -0.99)):
            if others and not any(overlap(solid.translate((*drift, rise)), other) > 0.01 for other in others):
                faults.append(f"{name} {way}")
    return faults


def pressing_faults(kit):
    """Lowered straight down into its place, a part meets its neighbours only where a wall can give way."""
    faults = []
    for name, solid, others in _neighbours(kit):
        for other in others:
            slits = [hole for body in (solid, other) for hole in hollows(shadow(body))]
            for lift in (0.6, 1.2, 1.8):
                for patch in shapely.get_parts(shadow(solid.translate((0, 0, lift)) ^ other)):
                    left, front, right, back = patch.bounds
                    is_slight = min(right - left, back - front) < 0.46 and patch.area < 1.2
                    if patch.area > 1e-3 and not (is_slight and shapely.dwithin(slits, patch, 2.1).any()):
                        faults.append(f"{name} cannot be pressed in")
    return sorted(set(faults))


def bank_height(kit):
    return max(2.4, kit.grid.depth + 2)


def trays_in_the_bank(kit):
    """Each hollow in a border that has a floor and is wider than a token, on the table, with its depth."""
    found = []
    for part in kit.of("border"):
        for hollow in hollows(section(part.mesh, bank_height(kit) + 0.7)):
            if not hollow.buffer(-8).is_empty and section(part.mesh, 0.7).contains(hollow):
                depth = top(part.mesh) - 0.8
                found += [(placed(hollow, place), depth) for place in part.placements]
    return found


def room_for(token, hollow, depth):
    """How many go in, in rows and layers."""
    left, front, right, back = hollow.bounds
    step, outline = max(token.extents[:2]) + 0.2, shadow(manifold(token))
    xs, ys = (
        (low + high) / 2 + (np.arange(count := int((high - low) // step)) - (count - 1) / 2) * step
        for low, high in ((left, right), (front, back))
    )
    in_a_layer = sum(hollow.contains(affinity.translate(outline, x, y)) for x in xs for y in ys)
    return in_a_layer * int(depth / top(token) + 1e-3)


def coordinate_faults(kit):
    """Every column and row has its name on its middle line, the right way round and touching nothing."""
    marks = bank_marks(kit)
    spaces, faults = kit.table.board.spaces, []
    for axis, index in sorted({(axis, cell[axis]) for cell in spaces for axis in (0, 1)}):
        name = str(index + 1) if axis else chr(ord("A") + index)
        line = sorted(cell for cell in spaces if cell[axis] == index)
        near = Direction.WEST if axis else Direction.SOUTH
        if not any(_reads(kit, marks, name, *end) for end in ((line[0], near), (line[-1], near.turned(2)))):
            faults.append(f"{name} is missing, mirrored, out of line or touched")
    return faults


def bank_marks(kit):
    engraved = [(sunk(part.mesh, bank_height(kit)), part.placements) for part in kit.of("border")]
    return shapely.union_all([placed(marks, place) for marks, places in engraved for place in places])


def _reads(kit, marks, name, cell, side):
    pitch = kit.grid.pitch
    x, y = kit.centre(cell) + np.array(side.step) * (0.75 * pitch + 1)
    upright = affinity.rotate(affinity.translate(marks, -x, -y), {1: -90, 3: 90}.get(side, 0), (0, 0))
    window = shapely.box(-0.24 * pitch, -0.12 * pitch, 0.24 * pitch, 0.12 * pitch)
    found = shapely.union_all([each for each in shapely.get_parts(upright) if each.intersects(window)])
    if found.is_empty:
        return False
    expected = text_outline(name, 1)
    (left, bottom, right, top), (start, low, end, high) = found.bounds, expected.bounds
    scale = (top - bottom) / (high - low)
    expected = affinity.affine_transform(expected, [scale, 0, 0, scale, 0, bottom - low * scale])
    is_centred = abs(left + right - (start + end) * scale) < 0.4
    return is_centred and (found ^ expected).area < 0.2 * expected.area


def arrowheads(width):
    """A head is wider than a shaft, between radius 6.5 and 9.8 of a 22 mm tile."""
    barbs = shapely.MultiPoint(np.array([(-2.1, 6.8), (2.1, 6.8), (0, 9.0)]) * width / 22)
    return {way: affinity.rotate(barbs, -90 * way, (0, 0)) for way in Direction}


def arrows_of(mesh):
    picture = sunk(mesh)
    return {way for way, head in arrowheads(mesh.extents[0]).items() if picture.contains(head)}


def back_is_blank(mesh):
    """Its first layer is its whole outline, less the chamfer."""
    return (section(mesh, 1.0).buffer(-0.35, join_style="mitre") - section(mesh, 0.1)).area < 0.5


def pocket_faults(mesh, grid):
    """It drops into a pocket all four ways with the clearance to spare, and stands proud enough to be pinched."""
    faults = [] if top(mesh) >= grid.depth + 2 - 1e-3 else ["it cannot be lifted out"]
    half = grid.pocket / 2 - grid.clearance + 0.002
    room = block(-half, -half, -1, half, half, 1000)
    for quarters in range(4):
        if (manifold(mesh).rotate((0, 0, 90 * quarters)) - room).volume() > 1e-4:
            faults.append(f"it binds at {90 * quarters}°")
    return faults


def alike(parts):
    """Pairs of tiles whose faces are the same shape, whichever way they are turned."""
    faces = {part.name: sunk(part.mesh) for part in parts}
    return [
        (first, second)
        for first, second in itertools.combinations(faces, 2)
        if any((faces[first] ^ affinity.rotate(faces[second], turn, (0, 0))).area < 5 for turn in (0, 90, 180, 270))
    ]


def flipped(mesh):
    return mesh_of(manifold(mesh).rotate((180, 0, 0)).translate((0, 0, top(mesh))))


def tipping_angle(mesh):
    """How far the table can tilt, in degrees, before it falls over."""
    footing = shapely.MultiPoint(mesh.vertices[mesh.vertices[:, 2] < 0.01, :2]).convex_hull
    x, y, height = mesh.center_mass
    centre = shapely.Point(x, y)
    return math.degrees(math.atan2(footing.boundary.distance(centre), height)) if footing.contains(centre) else 0.0


def figure_faults(figure, grid):
    mesh = standing(figure)
    faults = pocket_faults(mesh, grid)
    if top(mesh) < 24 and not figure.is_statue:
        faults.append(f"it is only {top(mesh):.1f} high")
    if (angle := tipping_angle(mesh)) < 20:
        faults.append(f"it tips at {angle:.1f}°")
    return faults


def pointer_faults(spinner, pivot, pointer):
    """The pivot is held in the dial. The pointer is balanced, hangs clear from the tip, and is caught if lifted."""
    inwards = np.linalg.inv(spinner.placements[0])
    seat = inwards @ pointer.placements[0]
    dial, pin, arrow = manifold(spinner.mesh), solid_at(pivot, inwards @ pivot.placements[0]), solid_at(pointer, seat)
    tip, (x, y, z) = pin.bounding_box()[5], pointer.mesh.center_mass
    faults = []
    if not all(overlap(dial, pin.translate(way)) > 1e-3 for way in ((0.15, 0, 0), (0, 0.15, 0), (0, 0, 0.15))):
        faults.append("the pivot is loose")
    if any(overlap(dial, pin.translate((0, 0, -drop))) > 1e-3 for drop in range(21)):
        faults.append("the pivot cannot be pushed in from below")
    if math.hypot(x, y) > 0.1:
        faults.append(f"its centre of mass is {math.hypot(x, y):.2f} off the axis")
    if z + seat[2, 3] >= tip:
        faults.append("its centre of mass is above the tip")
    if any(overlap(dial + pin, arrow.rotate((0, 0, turn))) > 1e-3 for turn in range(0, 360, 15)):
        faults.append("it strikes the pad")
    touching = pin ^ arrow.translate((0, 0, -0.2))
    if touching.is_empty() or touching.bounding_box()[2] < tip - 0.5:
        faults.append("it does not hang on the tip")
    if max(overlap(pin, arrow.translate((0, 0, lift))) for lift in range(1, 9)) < 0.3:
        faults.append("it falls off")
    return faults


def sector_faults(spinner, pointer, sides, theme):
    """Equal sectors, clockwise from the north in the config's order, with every icon outside the pointer's sweep."""
    face = spinner.mesh.vertices[np.hypot(*spinner.mesh.vertices[:, :2].T) > 10, 2].max()
    marks = list(shapely.get_parts(sunk(spinner.mesh, face)))
    count, origin = len(sides), shapely.Point(0, 0)
    sweep = np.hypot(*pointer.mesh.vertices[:, :2].T).max()
    veins = [each for each in marks if each.distance(origin) < 10]
    icons = [each for each in marks if each.distance(origin) >= 10]
    bearings = sorted((_bearing(each) + 1) % 360 - 1 for each in veins)
    faults = []
    if count > 1 and (len(veins) != count or not np.allclose(bearings, np.arange(count) * 360 / count, atol=0.2)):
        faults.append("the sectors are not equal")
    if any(each.distance(origin) <= sweep for each in icons):
        faults.append("the pointer sweeps over an icon")
    for index, side in enumerate(sides):
        shown = shapely.union_all([each for each in icons if int(_bearing(each) % 360 * count / 360) == index])
        shown = affinity.rotate(shown, 360 * (index + 0.5) / count, (0, 0))
        if not shown or min(set(sides), key=lambda each: (_unlikeness(shown, each, theme), each != side)) != side:
            faults.append(f"sector {index + 1} does not show {side.label}")
    return faults


def _bearing(shape):
    return math.degrees(math.atan2(*shape.centroid.coords[0]))


def _unlikeness(shown, side, theme):
    def normal(shape):
        size = math.sqrt(shape.convex_hull.area)
        x, y = shape.convex_hull.centroid.coords[0]
        return affinity.affine_transform(shape, [1 / size, 0, 0, 1 / size, -x / size, -y / size])

    return round((normal(shown) ^ normal(Artwork(theme).side_icon(side, 16))).area, 6)


def die_offset(mesh):
    return float(np.linalg.norm(mesh.center_mass - mesh.bounds.mean(axis=0)))


def unplaced(kit):
    """Parts of which some copy has no place on the board, in a tray or beside them."""
    return [part.name for part in kit.parts if len(part.placements) != part.quantity]


def box_faults(kit):
    """Every copy is inside a closed box, whose lid catches when it is lifted. The build has checked for clashes."""
    faults = [f"{part.name} is left out of the box" for part in kit.parts if len(part.packed) != part.quantity]
    solids = {
        is_lid: sorted(
            (solid_at(part, each) for part in kit.of("box") if ("lid" in part.name) == is_lid for each in part.packed),
            key=Manifold.bounding_box,
        )
        for is_lid in (False, True)
    }
    rooms = []
    for tub, lid in zip(solids[False], solids[True], strict=True):
        rooms.append(np.reshape(tub.bounding_box(), (2, 3)))
        if overlap(tub, lid.translate((0, 0, -0.1))) < 1:
            faults.append("a lid does not sit on its box")
        if max(overlap(tub, lid.translate((0, 0, lift))) for lift in (0.5, 1, 1.5)) < 1:
            faults.append("a lid falls off")
    for part in (part for part in kit.parts if part.kind != "box"):
        for each in part.packed:
            low, high = np.reshape(solid_at(part, each).bounding_box(), (2, 3))
            if not any((low > room[0]).all() and (high < room[1]).all() for room in rooms):
                faults.append(f"{part.name} sticks out of the box")
    return faults


def board_faults(kit):
    faults = coverage_faults(kit) + (outline_faults(kit) if kit.layout.kit.borders else []) + joint_faults(kit)
    has_catches = kit.of("grid")[0].job.fit["catch"]
    return faults + (carrying_faults(kit) + pressing_faults(kit) if has_catches else [])


def kit_faults(kit):
    """Every check that holds at any size."""
    faults = [f"{name} has no place" for name in unplaced(kit)]
    faults += [] if kit.grid.owned else board_faults(kit)
    faults += box_faults(kit) if kit.layout.kit.box else []
    for part in kit.of("tile", "marker", "log"):
        faults += [f"{part.name}: {fault}" for fault in pocket_faults(part.mesh, kit.grid)]
    for part in kit.of("frog", "stork"):
        faults += [f"{part.name}: {fault}" for fault in figure_faults(part, kit.grid)]
    for piece in kit.table.stock:
        if piece.arrows and kit.table.stock[piece] and arrows_of(kit[f"tile-{piece.name}"].mesh) != set(piece.arrows):
            faults.append(f"{piece.name} shows the wrong arrows")
    logs = [each for part in kit.of("log") for each in (part.mesh, flipped(part.mesh))]
    faults += [f"a log tips at {angle:.1f}°" for angle in map(tipping_angle, logs) if angle < 30]
    faults += [f"{part.name} has a mark on its back" for part in kit.of("tile") if not back_is_blank(part.mesh)]
    faults += ["a flower sinks in a pocket" for part in kit.of("flower") if top(part.mesh) < kit.grid.depth + 1.999]
    faults += ["the die is loaded" for part in kit.of("die") if die_offset(part.mesh) > 0.05]
    for spinner in kit.of("spinner"):
        (sides,) = (piece.sides for piece in kit.table.stock if piece.sides)
        pointer = kit["pointer"]
        faults += pointer_faults(spinner, kit["pivot"], pointer)
        faults += sector_faults(spinner, pointer, sides, kit.table.theme)
    return faults
