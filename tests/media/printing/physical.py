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
from boardgen.media.printing.inspection.body import manifold
from boardgen.media.printing.make import inspected, make_files
from boardgen.media.printing.plan.kit import plan_kit
from boardgen.theme.art.icons import side_icon
from boardgen.theme.art.lettering import text_outline
from tests.support import CASES, USAGE, case, layout

NO_VOLUME = 0.05
FLOOR = 2.0


class Kit:
    def __init__(self, layout, table, parts):
        self.layout, self.table, self.parts, self.grid = layout, table, parts, layout.grid

    @classmethod
    def made(cls, layout, table, kinds=None):
        planned = plan_kit(table, layout.grid, layout.printer).parts
        files = make_files(layout, [part for part in planned if kinds is None or part.kind in kinds], workers=1)
        stls = {part: each.stl for part, each in files.items()}
        parts = zip(inspected(layout, stls), stls.values(), strict=True)
        return cls(layout, table, [dataclasses.replace(part, mesh=stl.load(data)) for part, data in parts])

    def __getitem__(self, name):
        return next(part for part in self.parts if part.name == name)

    def of(self, *kinds):
        return [part for part in self.parts if part.kind in kinds]

    def with_part(self, name, **changes):
        parts = [dataclasses.replace(part, **changes) if part.name == name else part for part in self.parts]
        return Kit(self.layout, self.table, parts)

    def centre(self, cell):
        return (np.array(cell) + 0.5) * self.grid.pitch

    def slices(self, kinds, height):
        """Of every placed copy, at a height above its own bottom."""
        cuts = [(part, section(part.mesh, height)) for part in self.of(*kinds)]
        return [(part, placed(cut, placement)) for part, cut in cuts for placement in part.placements]


@functools.cache
def kit_of(config, kinds=None):
    """The kit of a bundled game, a tricky case or some YAML, made in this process."""
    import cadquery  # noqa: F401

    chosen = case(config) if config in CASES else layout(config)
    return Kit.made(chosen, game_of(chosen).table(chosen, USAGE), kinds)


def mesh_of(solid):
    made = solid.to_mesh()
    return stl.load(Trimesh(made.vert_properties[:, :3], made.tri_verts).export(file_type="stl"))


def block(left, front, bottom, right, back, top):
    return Manifold.cube((right - left, back - front, top - bottom)).translate((left, front, bottom))


def section(mesh, height):
    rings = [shapely.Polygon(ring).buffer(0) for ring in manifold(mesh).slice(height).to_polygons()]
    return functools.reduce(shapely.symmetric_difference, rings, shapely.Polygon())


def placed(shape, matrix):
    return affinity.affine_transform(shape, [*matrix[:2, :2].ravel(), *matrix[:2, 3]])


def sunk(mesh, face):
    """What is engraved into a face at this height."""
    return (section(mesh, face - 0.9) - section(mesh, face - 0.1)).buffer(-0.001)


def overlap(first, second):
    return (first ^ second).volume()


def coverage_faults(kit):
    """Each space is covered once by the grid, and nothing else is."""
    modules = [cut for _, cut in kit.slices(["grid"], 1.0)]
    board, faults = kit.table.board, []
    for cell in itertools.product(range(-1, board.columns + 1), range(-1, board.rows + 1)):
        if (count := shapely.contains_xy(modules, *kit.centre(cell)).sum()) != (cell in board.spaces):
            faults.append(f"{cell} is covered {count} times")
    return faults


def outline_faults(kit):
    """Each edge of the outline is covered once by a border, from end to end."""
    borders = [cut for _, cut in kit.slices(["border"], 1.0)]
    spaces, faults = kit.table.board.spaces, []
    for cell, side in itertools.product(spaces, Direction):
        if cell.towards(side) not in spaces:
            out, along = np.array(side.step), np.array(side.turned(1).step)
            middle = kit.centre(cell) + out * (kit.grid.pitch / 2 + 5)
            ends = [middle + along * way * (kit.grid.pitch / 2 - 5) for way in (-1, 1)]
            if (count := shapely.contains(borders, shapely.LineString(ends)).sum()) != 1:
                faults.append(f"the {side.name} edge of {cell} is covered {count} times")
    return faults


def joint_faults(kit):
    """Neighbours drop together freely, and collide when pulled apart by twice the gap and 0.2. All are joined."""
    names, cuts = zip(*((part.name, cut) for part, cut in kit.slices(["grid", "border"], 1.0)), strict=True)
    shadows = [cut for _, cut in kit.slices(["grid", "border"], FLOOR - 0.1)]
    gap, spaces = kit.grid.joint_clearance, kit.table.board.spaces
    faults, joined = [], {index: {index} for index in range(len(cuts))}
    for first, second in shapely.STRtree(cuts).query(cuts, "dwithin", gap + 0.1).T.tolist():
        if first < second:
            if shadows[first].distance(shadows[second]) < gap - 0.005:
                faults.append(f"{names[first]} and {names[second]} bind")
            pull = 2 * max(gap, 0.02) + 0.2
            moves = (affinity.translate(cuts[second], pull * x, pull * y) for x, y in (way.step for way in Direction))
            if all(cuts[first].intersects(each) for each in moves):
                group = joined[first] | joined[second]
                joined.update(dict.fromkeys(group, group))
            elif _share_a_space_edge(kit, spaces, cuts[first], cuts[second]):
                faults.append(f"{names[first]} and {names[second]} pull apart")
    return faults + ([] if len(joined[0]) == len(cuts) else ["the board falls apart"])


def _share_a_space_edge(kit, spaces, first, second):
    centres = np.array([kit.centre(cell) for cell in spaces])
    for one, other in ((first, second), (second, first)):
        own = centres[shapely.contains_xy(one, *centres.T)]
        beyond = [own + np.array(side.step) * (kit.grid.pitch / 2 + 5) for side in Direction]
        if shapely.contains_xy(other, *np.concatenate(beyond).T).any():
            return True
    return False


def coordinate_faults(kit):
    """Every column and row has its name on its middle line, the right way round and touching nothing."""
    borders = kit.of("border")
    face = max(4.0, kit.grid.depth + 2)
    engraved = [placed(sunk(part.mesh, face), placement) for part in borders for placement in part.placements]
    marks = shapely.union_all(engraved)
    spaces, faults = kit.table.board.spaces, []
    for axis, index in sorted({(axis, cell[axis]) for cell in spaces for axis in (0, 1)}):
        name = str(index + 1) if axis else chr(ord("A") + index)
        line = sorted(cell for cell in spaces if cell[axis] == index)
        near = Direction.WEST if axis else Direction.SOUTH
        if not any(_reads(kit, marks, name, *end) for end in ((line[0], near), (line[-1], near.turned(2)))):
            faults.append(f"{name} is missing, mirrored, out of line or touched")
    return faults


def _reads(kit, marks, name, cell, side):
    pitch = kit.grid.pitch
    x, y = kit.centre(cell) + np.array(side.step) * (0.75 * pitch + 1.5)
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


def arrows_of(mesh):
    """A head is wider than a shaft, between radius 6.5 and 9.8 of a 22 mm tile."""
    scale = mesh.extents[0] / 22
    picture = sunk(mesh, mesh.bounds[1, 2])
    barbs = shapely.MultiPoint(np.array([(-2.1, 6.8), (2.1, 6.8), (0, 9.0)]) * scale)
    return {way for way in Direction if picture.contains(affinity.rotate(barbs, -90 * way, (0, 0)))}


def back_is_blank(mesh):
    back = section(mesh, 0.1)
    return back.geom_type == "Polygon" and not back.interiors and back.area > 0.97 * back.convex_hull.area


def pocket_faults(mesh, grid):
    """It drops into a pocket all four ways with the clearance to spare, and stands proud enough to be pinched."""
    faults = [] if mesh.bounds[1, 2] >= grid.depth + 2 - 1e-3 else ["it cannot be lifted out"]
    half = grid.pocket / 2 - grid.clearance + 0.002
    room = block(-half, -half, -1, half, half, 1000)
    for quarters in range(4):
        if (manifold(mesh).rotate((0, 0, 90 * quarters)) - room).volume() > 1e-4:
            faults.append(f"it binds at {90 * quarters}°")
    return faults


def alike(parts):
    """Pairs of tiles whose faces are the same shape, whichever way they are turned."""
    faces = {part.name: sunk(part.mesh, part.mesh.bounds[1, 2]) for part in parts}
    return [
        (first, second)
        for first, second in itertools.combinations(faces, 2)
        if any((faces[first] ^ affinity.rotate(faces[second], turn, (0, 0))).area < 5 for turn in (0, 90, 180, 270))
    ]


def flipped(mesh):
    return mesh_of(manifold(mesh).rotate((180, 0, 0)).translate((0, 0, mesh.bounds[1, 2])))


def tipping_angle(mesh):
    """How far the table can tilt, in degrees, before it falls over."""
    footing = shapely.MultiPoint(mesh.vertices[mesh.vertices[:, 2] < 0.01, :2]).convex_hull
    x, y, height = mesh.center_mass
    centre = shapely.Point(x, y)
    return math.degrees(math.atan2(footing.boundary.distance(centre), height)) if footing.contains(centre) else 0.0


def holds(tray, piece, count, spot):
    """Whether so many pieces pack below the rim of the hollow round this spot, with half a millimetre between them."""
    rim, (width, _, height) = tray.bounds[1, 2], piece.extents
    walls = section(tray, rim - 0.1)
    hollows = [shapely.Polygon(ring) for each in shapely.get_parts(walls) for ring in each.interiors]
    hollow = next(each for each in hollows if each.contains(shapely.Point(spot)))
    left, front, right, back = hollow.bounds
    step = 2 * np.hypot(*piece.vertices[:, :2].T).max() + 0.4
    floor = next(z for z in np.arange(0.05, rim, 0.1) if not section(tray, z).contains(hollow.centroid))
    packed = 0
    for bottom in np.arange(floor, rim - min(height, rim - floor) + 1e-3, height):
        room = (hollow - section(tray, bottom)).bounds
        packed += int((room[2] - room[0]) / step) * int((room[3] - room[1]) / step)
    return packed >= count and min(right - left, back - front) > width


def pointer_faults(spinner, pointer):
    """Balanced, hanging from the tip, and clear all the way round."""
    seat = np.linalg.inv(spinner.placements[0]) @ pointer.placements[0]
    x, y, z = pointer.mesh.center_mass
    faults = []
    if math.hypot(x, y) > 0.1:
        faults.append(f"its centre of mass is {math.hypot(x, y):.2f} off the axis")
    if z + seat[2, 3] >= spinner.mesh.bounds[1, 2]:
        faults.append("its centre of mass is above the tip")
    pad, arrow = manifold(spinner.mesh), manifold(pointer.mesh).transform(seat[:3])
    if any(overlap(pad, arrow.rotate((0, 0, turn))) > 1e-3 for turn in range(0, 360, 15)):
        faults.append("it strikes the pad")
    touching = pad ^ arrow.translate((0, 0, -0.3))
    if touching.is_empty() or touching.bounding_box()[2] < spinner.mesh.bounds[1, 2] - 0.5:
        faults.append("it does not hang on the tip")
    return faults


def sector_faults(spinner, pointer, sides):
    """Equal sectors, clockwise from the north in the config's order, with every icon outside the pointer's sweep."""
    marks = list(shapely.get_parts(sunk(spinner.mesh, 4.0)))
    radius, count = spinner.mesh.bounds[1, :2].max(), len(sides)
    sweep = np.hypot(*pointer.mesh.vertices[:, :2].T).max()
    origin = shapely.Point(0, 0)
    veins = [each for each in marks if 12 < each.distance(origin) < 15]
    icons = [each for each in marks if each.distance(origin) >= 15]
    bearings = sorted((math.degrees(math.atan2(*each.centroid.coords[0])) + 1) % 360 - 1 for each in veins)
    faults = []
    if count > 1 and (len(veins) != count or not np.allclose(bearings, np.arange(count) * 360 / count, atol=0.2)):
        faults.append("the sectors are not equal")
    if any(each.distance(origin) <= sweep for each in icons):
        faults.append("the pointer sweeps over an icon")
    for index, side in enumerate(sides):
        upright = affinity.rotate(shapely.union_all(icons), 360 * (index + 0.5) / count, (0, 0))
        shown = upright & shapely.box(-9.05, radius - 21.5, 9.05, radius + 1)
        shown = shapely.union_all([each for each in shapely.get_parts(shown) if abs(each.centroid.x) < 7])
        if min(set(sides), key=lambda each: (_unlikeness(shown, each), each != side)) != side:
            faults.append(f"sector {index + 1} does not show {side.label}")
    return faults


def _unlikeness(shown, side):
    def normal(shape):
        size = math.sqrt(shape.convex_hull.area)
        x, y = shape.convex_hull.centroid.coords[0]
        return affinity.affine_transform(shape, [1 / size, 0, 0, 1 / size, -x / size, -y / size])

    return round((normal(shown) ^ normal(side_icon(side, 16))).area, 6)


def die_offset(mesh):
    return float(np.linalg.norm(mesh.center_mass - mesh.bounds.mean(axis=0)))


def unpacked(kit):
    """Tiles and flowers that have no place on the board or in a tray."""
    return [part.name for part in kit.of("tile", "flower") if len(part.placements) != part.quantity]


def kit_faults(kit):
    """Every check that holds at any size."""
    faults = [f"{name} is not packed" for name in unpacked(kit)]
    if not kit.grid.owned:
        faults += coverage_faults(kit) + outline_faults(kit) + joint_faults(kit)
    for part in kit.of("tile", "log", "frog", "stork"):
        faults += [f"{part.name}: {fault}" for fault in pocket_faults(part.mesh, kit.grid)]
    for piece in kit.table.stock:
        if piece.arrows and kit.table.stock[piece] and arrows_of(kit[f"tile-{piece.name}"].mesh) != set(piece.arrows):
            faults.append(f"{piece.name} shows the wrong arrows")
    for kind, least in (("log", 30), ("frog", 25), ("stork", 20)):
        meshes = [each for part in kit.of(kind) for each in (part.mesh, *([flipped(part.mesh)] * (kind == "log")))]
        faults += [f"a {kind} tips at {angle:.1f}°" for angle in map(tipping_angle, meshes) if angle < least]
    faults += [f"{part.name} has a mark on its back" for part in kit.of("tile") if not back_is_blank(part.mesh)]
    faults += ["a flower sinks in a pocket" for part in kit.of("flower") if part.mesh.extents[2] <= kit.grid.depth]
    faults += ["the die is loaded" for part in kit.of("die") if die_offset(part.mesh) > 0.05]
    for spinner in kit.of("spinner"):
        (sides,) = (piece.sides for piece in kit.table.stock if piece.sides)
        faults += pointer_faults(spinner, kit["pointer"]) + sector_faults(spinner, kit["pointer"], sides)
    return faults
