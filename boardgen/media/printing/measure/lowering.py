"""The proof of a measurement: a tile of that size is lowered into the mesh, to see where it comes to rest."""

import numpy as np
import shapely

from boardgen.config.sections.printing import Grid
from boardgen.media.printing.joint import FOOT_CHAMFER
from boardgen.media.printing.measure.scan import Floats, Scan
from boardgen.theme.art.icons import tile_blank

REST_TOLERANCE = 0.15
"""Less than a layer. A Gridfinity pocket's lowest chamfer holds a tile 0.1 off the table."""

_FURTHEST_CLIP = 2.0  # into the tile's way


def lower_tile(
    scans: tuple[Scan, Scan], centre: Floats, pitch: float, pocket: float, floor: float
) -> tuple[float, bool]:
    """The height at which it rests in the pocket at `centre`, and whether it had to push spring clips aside."""
    width = pocket - 2 * Grid().clearance
    outline = tile_blank(width)
    middles = (centre, centre[::-1])
    near = [scan.around(middle, (pitch, pocket / 2)) for scan, middle in zip(scans, middles, strict=True)]
    contacts = [_contacts(scan, middle, outline) for scan, middle in zip(near, middles, strict=True)]
    points = np.concatenate([contacts[0], contacts[1][:, [1, 0, 2]]])
    sprung = np.zeros(len(points), bool)
    in_the_way = points[:, 2] > floor + REST_TOLERANCE
    for axis in (0, 1) if in_the_way.any() else ():
        for side in (-1, 1):
            along, across = side * points[:, axis], points[:, 1 - axis]
            push = width / 2 - along
            room = _room_behind(near[axis], middles[axis], side, pitch - pocket / 2, floor, across)
            sprung |= in_the_way & (along > np.abs(across)) & (push <= np.minimum(room, _FURTHEST_CLIP))
    return float(points[~sprung, 2].max(initial=0.0)), bool(sprung.any())


def _contacts(scan: Scan, middle: Floats, outline: shapely.Geometry) -> Floats:
    """Along, across and the height of the tile's foot, wherever it could touch a cut."""
    foot = outline.buffer(-FOOT_CHAMFER, join_style="mitre")
    across, start, end = scan.across - middle[1], scan.low[:, 0] - middle[0], scan.high[:, 0] - middle[0]
    found = []
    # A cut first touches the tile at one of its own ends, or under an edge of the tile's chamfer.
    for shape in (outline, foot):
        corners = np.array(sorted((y, x) for x, y in shapely.get_coordinates(shape) if x > 0))
        half = np.interp(across, corners[:, 0], corners[:, 1], left=np.nan, right=np.nan)
        under = (np.minimum(start, end) <= half) & (np.maximum(start, end) >= -half)
        upright = np.abs(end - start) < 1e-9
        for tip in (start, end):
            along = np.clip(tip, -half, half)
            share = np.where(upright, 1.0, (along - start) / np.where(upright, 1.0, end - start))
            z = scan.low[:, 1] + share * (scan.high[:, 1] - scan.low[:, 1])
            found.append(np.column_stack([along, across, z])[under])
    points = np.concatenate(found)
    outside = ~shapely.contains_xy(foot, *points[:, :2].T)
    points[outside, 2] -= np.minimum(shapely.distance(shapely.points(points[outside, :2]), foot), FOOT_CHAMFER)
    return points


def _room_behind(scan: Scan, middle: Floats, side: int, next_pocket: float, floor: float, across: Floats) -> Floats:
    """How far the wall can bend back at each of these places: the width of a slot that frees it as an arm."""
    gaps = scan.gaps(floor + REST_TOLERANCE)
    near, far = np.sort(side * (np.array([gaps.start, gaps.end]) - middle[0]), axis=0)
    lines = gaps.across - middle[1]
    pocket = (near < 0) & (far > 0) & (far < next_pocket)
    # An arm has a free end, where the slot opens into the pocket.
    slot = (near > 0) & (far < next_pocket) & (near < far[pocket].max(initial=0.0))
    beside = np.abs(across[:, None] - lines[slot]) <= scan.spacing
    return np.where(beside, (far - near)[slot], -np.inf).max(axis=1, initial=-np.inf)
