"""The compiled loops behind `shaded`. Screen space is in samples: x right, y down, depth towards the eye.

A normal or a colour is packed into one whole number, and the loops along a row are plain enough to run as vectors.
"""

import math
from typing import Any

import numpy as np

from boardgen.runtime.compiling import inline, kernel

Array = Any  # Numba reads no annotations, and its arrays are of many types.
Triple = tuple[float, float, float]

SAMPLES = 2  # along each side of a pixel
EMPTY = -1e30
NOBODY = -1
TILE = 4  # sampling patterns turn within a tile of pixels, and a blur of that size hides the pattern
TAPS = 8
BORDER = TILE  # pixels all round that are drawn but not shown, so that every one shown has neighbours

_ix = np.uint64  # an index that is never negative, which spares the test for counting from the end
_GOLDEN_ANGLE = 2.399963
_TILE_ORDER = np.array([0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5])
_STEPS = np.arange(TAPS) * TILE**2 + _TILE_ORDER[:, None]
DISC = np.sqrt((_STEPS + 0.5) / _STEPS.size)[..., None] * np.stack(
    [np.cos(angles := _STEPS // TILE**2 * _GOLDEN_ANGLE + _TILE_ORDER[::-1, None] * 2.75), np.sin(angles)], axis=-1
)

_CREASE = math.cos(math.radians(32))
_NORMAL_SCALE, _NORMAL_ZERO = 127.0, 128
_DEPTH_STEP = 2.5  # a jump in depth, in samples, that earns an outline
_AMBIENT, _SKY, _KEY, _HEADLIGHT, _GLOSS = 0.36, 0.18, 0.44, 0.14, 22.0
_NOT_DARK = 0xC0 | 0xC0 << 10 | 0xC0 << 20  # the bits of a packed colour that mean 64 or more
_DARK_EDGE = 90
_FLOOR_SHADOW = 0.22
_ACCENT_REACH = 4


@kernel
def corner_normals(
    vertices: Array, faces: Array, weighted: Array, first: Array, following: Array, normals: Array
) -> None:
    """Each corner takes the mean normal of the faces around it that meet its own face smoothly.

    It works in `weighted`, a normal and its length for each face, and in a linked list of the corners at each vertex.
    """
    for face in range(len(faces)):
        a, b, c = faces[face, 0], faces[face, 1], faces[face, 2]
        for axis in range(3):
            u, v = (axis + 1) % 3, (axis + 2) % 3
            forward = (vertices[b, u] - vertices[a, u]) * (vertices[c, v] - vertices[a, v])
            weighted[face, axis] = forward - (vertices[b, v] - vertices[a, v]) * (vertices[c, u] - vertices[a, u])
            following[3 * face + axis] = first[faces[face, axis]]
            first[faces[face, axis]] = 3 * face + axis
        weighted[face, 3] = math.sqrt(weighted[face, 0] ** 2 + weighted[face, 1] ** 2 + weighted[face, 2] ** 2)
    for face in range(len(faces)):
        for corner in range(3):
            x = y = z = 0.0
            link = first[faces[face, corner]]
            while link != NOBODY:
                other = link // 3
                nx, ny, nz = weighted[other, 0], weighted[other, 1], weighted[other, 2]
                agreement = nx * weighted[face, 0] + ny * weighted[face, 1] + nz * weighted[face, 2]
                if agreement >= _CREASE * weighted[face, 3] * weighted[other, 3]:
                    x, y, z = x + nx, y + ny, z + nz
                link = following[link]
            length = math.sqrt(x * x + y * y + z * z) + 1e-30
            normals[face, corner, 0], normals[face, corner, 1] = x / length, y / length
            normals[face, corner, 2] = z / length


@inline
def packed(first: Any, second: Any, third: Any) -> Any:
    """Three bytes, with room to add up the samples of a pixel."""
    return first | second << 10 | third << 20


@inline
def _unpacked(word: int) -> tuple[int, int, int]:
    return word & 255, word >> 10 & 255, word >> 20 & 255


@inline
def _packed_normal(x: float, y: float, z: float) -> int:
    scale = _NORMAL_SCALE / (math.sqrt(x * x + y * y + z * z) + 1e-30)
    right, down, near = np.int32(x * scale), np.int32(y * scale), np.int32(z * scale)
    return packed(right + _NORMAL_ZERO, down + _NORMAL_ZERO, near + _NORMAL_ZERO)


@inline
def _normal(word: int) -> Triple:
    x, y, z = _unpacked(word)
    return (x - _NORMAL_ZERO) / _NORMAL_SCALE, (y - _NORMAL_ZERO) / _NORMAL_SCALE, (z - _NORMAL_ZERO) / _NORMAL_SCALE


@inline
def _dot(first: Triple, second: Triple) -> float:
    return first[0] * second[0] + first[1] * second[1] + first[2] * second[2]


@inline
def _row(matrix: Array, row: int, x: float, y: float, z: float) -> float:
    return matrix[row, 0] * x + matrix[row, 1] * y + matrix[row, 2] * z + matrix[row, 3]


@kernel
def rasterise(
    vertices: Array, faces: Array, normals: Array, colours: Array, upper: int, level: float, projection: Array,
    turn: Array, owner: int, points: Array, depth: Array, owners: Array, facing: Array, paint: Array,
) -> None:  # fmt: skip
    """Draw one mesh, which is `upper` above the height `level`. It works in `points`. NOBODY leaves only depth."""
    rows, columns = depth.shape
    for index in range(len(vertices)):
        x, y, z = vertices[index, 0], vertices[index, 1], vertices[index, 2]
        points[index, 3] = 1 / _row(projection, 3, x, y, z)
        for axis in range(3):
            points[index, axis] = points[index, 3] * _row(projection, axis, x, y, z)
    for face in range(len(faces)):
        a, b, c = _ix(faces[face, 0]), _ix(faces[face, 1]), _ix(faces[face, 2])
        ax, ay, bx, by, cx, cy = points[a, 0], points[a, 1], points[b, 0], points[b, 1], points[c, 0], points[c, 1]
        area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
        top, bottom = max(0, math.ceil(min(ay, by, cy) - 0.5)), min(rows, math.floor(max(ay, by, cy) + 0.5))
        left, right = max(0, math.ceil(min(ax, bx, cx) - 0.5)), min(columns, math.floor(max(ax, bx, cx) + 0.5))
        if abs(area) < 1e-9 or top >= bottom or left >= right:
            continue
        b_dx, b_dy, c_dx, c_dy = (cy - ay) / area, (ax - cx) / area, (ay - by) / area, (bx - ax) / area
        a_near, b_nearer, c_nearer = points[a, 2], points[b, 2] - points[a, 2], points[c, 2] - points[a, 2]
        # Faces are drawn from either side, so that a mesh's winding does not matter.
        side, nearness = 1.0 if area < 0 else -1.0, (points[a, 3], points[b, 3], points[c, 3])
        xs, ys = _seen(normals, face, turn, 0, side), _seen(normals, face, turn, 1, side)
        zs = _seen(normals, face, turn, 2, side)
        heights = vertices[a, 2] - level, vertices[b, 2] - level, vertices[c, 2] - level
        is_plain = _is_flat(normals, face) and (heights[0] > 0) == (heights[1] > 0) == (heights[2] > 0)
        lower = colours[face if len(colours) > 1 else 0]
        plain_normal, plain_colour = _packed_normal(xs[0], ys[0], zs[0]), upper if heights[0] > 0 else lower
        for row in range(top, bottom):
            b_row = (0.5 - ax) * b_dx + (row + 0.5 - ay) * b_dy
            c_row = (0.5 - ax) * c_dx + (row + 0.5 - ay) * c_dy
            start, stop = _within(b_row, b_dx, float(left), right - 1.0)
            start, stop = _within(c_row, c_dx, start, stop)
            start, stop = _within(1 - b_row - c_row, -b_dx - c_dx, start, stop)
            if start > stop:
                continue
            for column in range(math.ceil(start), math.floor(stop) + 1):
                i, j, wb, wc = _ix(row), _ix(column), b_row + column * b_dx, c_row + column * c_dx
                near = a_near + wb * b_nearer + wc * c_nearer
                if near < depth[i, j] + 1e-3:
                    continue
                depth[i, j] = near
                if owner == NOBODY:
                    continue
                normal, colour = plain_normal, plain_colour
                if not is_plain:
                    weights = (1 - wb - wc) * nearness[0], wb * nearness[1], wc * nearness[2]
                    normal = _packed_normal(_dot(weights, xs), _dot(weights, ys), _dot(weights, zs))
                    colour = upper if _dot(weights, heights) > 0 else lower
                owners[i, j], facing[i, j], paint[i, j] = owner, normal, colour


@inline
def _within(weight: float, slope: float, start: float, stop: float) -> tuple[float, float]:
    """The part of a span of columns in which a corner's weight is not negative."""
    if slope > 1e-12:
        return max(start, -weight / slope - 1e-6), stop
    if slope < -1e-12:
        return start, min(stop, -weight / slope + 1e-6)
    return start, -1.0 if weight < -1e-9 else stop


@inline
def _seen(normals: Array, face: int, turn: Array, axis: int, side: float) -> Triple:
    """How far the normals at a face's three corners point along one of the camera's axes."""
    x, y, z = side * turn[axis, 0], side * turn[axis, 1], side * turn[axis, 2]
    return (
        x * normals[face, 0, 0] + y * normals[face, 0, 1] + z * normals[face, 0, 2],
        x * normals[face, 1, 0] + y * normals[face, 1, 1] + z * normals[face, 1, 2],
        x * normals[face, 2, 0] + y * normals[face, 2, 1] + z * normals[face, 2, 2],
    )


@inline
def _is_flat(normals: Array, face: int) -> bool:
    bend = 0.0
    for axis in range(3):
        first = normals[face, 0, axis]
        bend += abs(normals[face, 1, axis] - first) + abs(normals[face, 2, axis] - first)
    return bend < 1e-4


@kernel
def occlude(
    depth: Array, facing: Array, floor: Array, taps: Array, reach: float, shadow_map: Array, to_shadow: Array,
    softness: float, light: Array,
) -> None:  # fmt: skip
    """For each pixel, how much of the sky and of the key light reach it.

    `floor` is the plane behind everything: depth as ax + by + c, then its normal. `taps` is the disc in whole samples.
    """
    rows, columns = _ix(depth.shape[0]), _ix(depth.shape[1])
    for row in range(light.shape[1]):
        for column in range(light.shape[2]):
            y, x = row * SAMPLES, column * SAMPLES
            near, (nx, ny, nz) = depth[y, x], _normal(facing[y, x])
            if near <= EMPTY / 2:
                if shadow_map.size == 0:
                    continue
                near, nx, ny, nz = floor[0] * x + floor[1] * y + floor[2], floor[3], floor[4], floor[5]
            pattern, hidden = _ix(row % TILE * TILE + column % TILE), 0.0
            for tap in range(TAPS):
                dx, dy = taps[pattern, tap, 0], taps[pattern, tap, 1]
                i, j = _ix(y + dy), _ix(x + dx)
                if i < rows and j < columns:
                    dz = depth[i, j] - near
                    rise = dx * nx + dy * ny + dz * nz
                    if rise > 1 and dz > -4 * reach:
                        square = dx * dx + dy * dy + dz * dz
                        hidden += max(0.0, rise / math.sqrt(square) - 0.15) / (1 + square / (2 * reach * reach))
            light[0, row, column] = max(0.4, 1 - 1.7 * hidden / TAPS)
            if shadow_map.size == 0:
                continue
            # Starting off the surface keeps it from shadowing itself.
            px, py, pz = x + nx * (softness + 2), y + ny * (softness + 2), near + nz * (softness + 2)
            w = _row(to_shadow, 3, px, py, pz)
            u, v = _row(to_shadow, 0, px, py, pz) / w, _row(to_shadow, 1, px, py, pz) / w
            height, lit = _row(to_shadow, 2, px, py, pz) / w, TAPS
            for tap in range(TAPS):
                i = _ix(np.int64(v + DISC[pattern, tap, 1] * softness / 2))
                j = _ix(np.int64(u + DISC[pattern, tap, 0] * softness / 2))
                if i < _ix(shadow_map.shape[0]) and j < _ix(shadow_map.shape[1]):
                    lit -= shadow_map[i, j] > height + 0.5
            light[1, row, column] = lit / TAPS


@kernel
def resolve(
    depth: Array, owners: Array, facing: Array, paint: Array, light: Array, lamp: Triple, up: Triple, shine: Triple,
    outline: float, fade: float, latest: int, accent: int, background: int,
    blurred: Array, colours: Array, pixels: Array,
) -> None:  # fmt: skip
    """Light, outline and average the samples, with `blurred` and `colours` as room for one row.

    Owners from `latest` on are of the latest draw. An empty `light` is none, and so is an `accent` of NOBODY.
    """
    first, width = BORDER * SAMPLES, pixels.shape[1]
    for row in range(len(pixels)):
        for source in range(len(light)):
            _blur(light, source, row + BORDER, blurred)
        for line in range(SAMPLES):
            y = first + row * SAMPLES + line
            above, here, below = _ix(y - 1), _ix(y), _ix(y + 1)
            for x in range(first, first + width * SAMPLES):
                before, at, after = _ix(x - 1), _ix(x), _ix(x + 1)
                owner, normal, sky, key = owners[here, at], _normal(facing[here, at]), blurred[0, at], blurred[1, at]
                across = depth[here, after] + depth[here, before] - 2 * depth[here, at]
                down = depth[below, at] + depth[above, at] - 2 * depth[here, at]
                is_step = (owners[here, after] != owner) | (owners[below, at] != owner)
                is_step |= max(abs(across), abs(down)) > _DEPTH_STEP
                agreement = min(_dot(normal, _normal(facing[here, after])), _dot(normal, _normal(facing[below, at])))
                edge = outline if is_step else 0.8 * outline if agreement < _CREASE else 0.0
                direct, upward = key * max(0.0, _dot(normal, lamp)), _dot(normal, up)
                level = (_AMBIENT + _SKY * (1 + upward) / 2 + _HEADLIGHT * max(normal[2], 0.0) + _KEY * direct) * sky
                gloss = key * _GLOSS * max(0.0, _dot(normal, shine)) ** 16
                colour, pale = paint[here, at], fade if owner < latest else 0.0
                if (pale == 0) & (colour & _NOT_DARK == 0):
                    gloss += _DARK_EDGE * edge  # a dark line would not show on a dark part
                else:
                    level *= 1 - edge
                gloss, level = gloss + 255 * pale * level, level * (1 - pale)
                if owner == NOBODY:
                    colour, gloss, level = background, 0.5, (1 - _FLOOR_SHADOW * (1 - key)) * (0.4 + 0.6 * sky)
                red, green, blue = _unpacked(colour)
                colour = packed(_lit(red, level, gloss), _lit(green, level, gloss), _lit(blue, level, gloss))
                colours[line, at] = accent if (accent != NOBODY) & _is_rim(owners, latest, y, x) else colour
        for column in range(width):
            left, right = _ix(first + column * SAMPLES), _ix(first + column * SAMPLES + 1)
            total = colours[0, left] + colours[0, right] + colours[1, left] + colours[1, right] + packed(2, 2, 2)
            pixels[row, column, 0], pixels[row, column, 1], pixels[row, column, 2] = _unpacked(total >> 2)


@inline
def _blur(light: Array, source: int, row: int, blurred: Array) -> None:
    """For each sample along a row of pixels, the mean light over a tile."""
    for column in range(BORDER, light.shape[2] - BORDER):
        total = np.float32(0)
        for down in range(TILE):
            for across in range(TILE):
                total += light[_ix(source), _ix(row - 1 + down), _ix(column - 1 + across)]
        for sample in range(SAMPLES):
            blurred[_ix(source), _ix(column * SAMPLES + sample)] = total / TILE**2


@inline
def _lit(channel: int, level: float, gloss: float) -> np.int32:
    return np.int32(min(255.0, channel * level + gloss))


@inline
def _is_rim(owners: Array, latest: int, y: int, x: int) -> bool:
    """Whether a sample is just outside the latest draw, or within it and just beside a later part."""
    owner = owners[_ix(y), _ix(x)]
    is_outside = (owner < latest) & (_last_owner(owners, y, x, _ACCENT_REACH) >= latest)
    return is_outside | (owner >= latest) & (_last_owner(owners, y, x, _ACCENT_REACH // 2) > owner)


@inline
def _last_owner(owners: Array, y: int, x: int, reach: int) -> int:
    across = max(owners[_ix(y), _ix(x - reach)], owners[_ix(y), _ix(x + reach)])
    return max(across, max(owners[_ix(y - reach), _ix(x)], owners[_ix(y + reach), _ix(x)]))
