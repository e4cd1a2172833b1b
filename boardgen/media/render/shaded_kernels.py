"""The compiled loops behind `shaded`. Screen space is in samples: x right, y down, depth towards the eye."""

import math
from typing import Any

import numpy as np

from boardgen.runtime.compiling import inline, kernel

Array = Any  # Numba reads no annotations, and its arrays are of many types.

SAMPLES = 2  # along each side of a pixel
EMPTY = -1e30
NOBODY = -1
NORMAL_SCALE = 127.0
TILE = 4  # sampling patterns turn within a tile of pixels, and a blur of that size hides the pattern
TAPS = 8
BLOCK = 8  # pixels along each side of the squares that are marked for shading again

_BLOCK_SAMPLES = np.uint64(BLOCK * SAMPLES)
_GOLDEN_ANGLE = 2.399963
_TILE_ORDER = np.array([0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5])
_STEPS = np.arange(TAPS) * TILE**2 + _TILE_ORDER[:, None]
_DISC = np.sqrt((_STEPS + 0.5) / _STEPS.size)[..., None] * np.stack(
    [np.cos(angles := _STEPS // TILE**2 * _GOLDEN_ANGLE + _TILE_ORDER[::-1, None] * 2.75), np.sin(angles)], axis=-1
)

_CREASE = math.cos(math.radians(32))
_DEPTH_STEP = 2.5  # a jump in depth, in samples, that earns an outline
_AMBIENT, _SKY, _KEY, _HEADLIGHT, _GLOSS = 0.36, 0.18, 0.44, 0.14, 22.0
_DARK, _DARK_EDGE = 64, 90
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


@kernel
def rasterise(
    vertices: Array, faces: Array, normals: Array, colours: Array, upper: Array, projection: Array, turn: Array,
    owner: int, points: Array, depth: Array, owners: Array, facing: Array, paint: Array, touched: Array,
) -> None:  # fmt: skip
    """Draw one mesh, with `points` as room to work in. `upper` is a height and a colour. NOBODY leaves only depth."""
    rows, columns = depth.shape
    for index in range(len(vertices)):
        x, y, z = vertices[index, 0], vertices[index, 1], vertices[index, 2]
        points[index, 3] = nearness = 1 / _row(projection, 3, x, y, z)
        for axis in range(3):
            points[index, axis] = nearness * _row(projection, axis, x, y, z)
    for face in range(len(faces)):
        a, b, c = faces[face, 0], faces[face, 1], faces[face, 2]
        ax, ay, bx, by, cx, cy = points[a, 0], points[a, 1], points[b, 0], points[b, 1], points[c, 0], points[c, 1]
        area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
        top, bottom = max(0, math.ceil(min(ay, by, cy) - 0.5)), min(rows, math.floor(max(ay, by, cy) + 0.5))
        left, right = max(0, math.ceil(min(ax, bx, cx) - 0.5)), min(columns, math.floor(max(ax, bx, cx) + 0.5))
        if abs(area) < 1e-9 or top >= bottom or left >= right:
            continue
        # Faces are drawn from either side, so that a mesh's winding does not matter.
        side = NORMAL_SCALE if area < 0 else -NORMAL_SCALE
        b_dx, b_dy, c_dx, c_dy = (cy - ay) / area, (ax - cx) / area, (ay - by) / area, (bx - ax) / area
        a_near, b_nearer, c_nearer = points[a, 2], points[b, 2] - points[a, 2], points[c, 2] - points[a, 2]
        shade = face if len(colours) > 1 else 0
        lowest = min(vertices[a, 2], vertices[b, 2], vertices[c, 2])
        highest = max(vertices[a, 2], vertices[b, 2], vertices[c, 2])
        is_plain = _is_flat(normals, face) and not lowest <= upper[0] < highest
        seen, above = _seen(normals, face, turn, side, 1.0, 0.0, 0.0), lowest > upper[0]
        for row in range(top, bottom):
            b_row = (0.5 - ax) * b_dx + (row + 0.5 - ay) * b_dy
            c_row = (0.5 - ax) * c_dx + (row + 0.5 - ay) * c_dy
            start, stop = _within(b_row, b_dx, float(left), right - 1.0)
            start, stop = _within(c_row, c_dx, start, stop)
            start, stop = _within(1 - b_row - c_row, -b_dx - c_dx, start, stop)
            if start > stop:
                continue
            for column in range(math.ceil(start), math.floor(stop) + 1):
                i, j, wb, wc = np.uint64(row), np.uint64(column), b_row + column * b_dx, c_row + column * c_dx
                near = a_near + wb * b_nearer + wc * c_nearer
                if near < depth[i, j] + 1e-3:
                    continue
                depth[i, j] = near
                if owner == NOBODY:
                    continue
                owners[i, j] = owner
                touched[i // _BLOCK_SAMPLES, j // _BLOCK_SAMPLES] = True
                if not is_plain:
                    wa, wb, wc = (1 - wb - wc) * points[a, 3], wb * points[b, 3], wc * points[c, 3]
                    seen = _seen(normals, face, turn, side, wa, wb, wc)
                    above = wa * vertices[a, 2] + wb * vertices[b, 2] + wc * vertices[c, 2] > upper[0] * (wa + wb + wc)
                facing[i, j, 0], facing[i, j, 1], facing[i, j, 2] = seen
                for axis in range(3):
                    paint[i, j, axis] = upper[axis + 1] if above else colours[shade, axis]


@inline
def _row(matrix: Array, row: int, x: float, y: float, z: float) -> float:
    return matrix[row, 0] * x + matrix[row, 1] * y + matrix[row, 2] * z + matrix[row, 3]


@inline
def _within(weight: float, slope: float, start: float, stop: float) -> tuple[float, float]:
    """The part of a span of columns in which a corner's weight is not negative."""
    if slope > 1e-12:
        return max(start, -weight / slope - 1e-6), stop
    if slope < -1e-12:
        return start, min(stop, -weight / slope + 1e-6)
    return start, -1.0 if weight < -1e-9 else stop


@inline
def _is_flat(normals: Array, face: int) -> bool:
    bend = 0.0
    for axis in range(3):
        first = normals[face, 0, axis]
        bend += abs(normals[face, 1, axis] - first) + abs(normals[face, 2, axis] - first)
    return bend < 1e-4


@inline
def _seen(normals: Array, face: int, turn: Array, length: float, a: float, b: float, c: float) -> tuple[float, ...]:
    """The normal at these weights of a face's corners, in the camera's axes."""
    nx = a * normals[face, 0, 0] + b * normals[face, 1, 0] + c * normals[face, 2, 0]
    ny = a * normals[face, 0, 1] + b * normals[face, 1, 1] + c * normals[face, 2, 1]
    nz = a * normals[face, 0, 2] + b * normals[face, 1, 2] + c * normals[face, 2, 2]
    x = turn[0, 0] * nx + turn[0, 1] * ny + turn[0, 2] * nz
    y = turn[1, 0] * nx + turn[1, 1] * ny + turn[1, 2] * nz
    z = turn[2, 0] * nx + turn[2, 1] * ny + turn[2, 2] * nz
    scale = length / (math.sqrt(x * x + y * y + z * z) + 1e-30)
    return scale * x, scale * y, scale * z


@kernel
def occlude(
    depth: Array, facing: Array, floor: Array, reach: float, shadow_map: Array, to_shadow: Array, softness: float,
    stale: Array, light: Array,
) -> None:  # fmt: skip
    """For each pixel of the `stale` blocks, how much of the sky and of the key light reach it.

    `floor` is the plane behind everything: depth as ax + by + c, then its normal.
    """
    rows, columns = depth.shape
    for row in range(rows // SAMPLES):
        for column in range(columns // SAMPLES):
            if not stale[row // BLOCK, column // BLOCK]:
                continue
            y, x = row * SAMPLES, column * SAMPLES
            near = depth[y, x]
            nx, ny, nz = facing[y, x, 0] / NORMAL_SCALE, facing[y, x, 1] / NORMAL_SCALE, facing[y, x, 2] / NORMAL_SCALE
            if near <= EMPTY / 2:
                if shadow_map.size == 0:
                    continue
                near, nx, ny, nz = floor[0] * x + floor[1] * y + floor[2], floor[3], floor[4], floor[5]
            pattern = row % TILE * TILE + column % TILE
            hidden = 0.0
            for tap in range(TAPS):
                dx, dy = int(_DISC[pattern, tap, 0] * reach), int(_DISC[pattern, tap, 1] * reach)
                if 0 <= x + dx < columns and 0 <= y + dy < rows:
                    dz = depth[y + dy, x + dx] - near
                    rise = dx * nx + dy * ny + dz * nz
                    if rise > 1 and dz > -4 * reach:
                        square = dx * dx + dy * dy + dz * dz
                        hidden += max(0.0, rise / math.sqrt(square) - 0.15) / (1 + square / (2 * reach * reach))
            light[row, column, 0] = max(0.4, 1 - 1.7 * hidden / TAPS)
            if shadow_map.size == 0:
                continue
            # Starting off the surface keeps it from shadowing itself.
            px, py, pz = x + nx * (softness + 2), y + ny * (softness + 2), near + nz * (softness + 2)
            w = _row(to_shadow, 3, px, py, pz)
            u, v = _row(to_shadow, 0, px, py, pz) / w, _row(to_shadow, 1, px, py, pz) / w
            height = _row(to_shadow, 2, px, py, pz) / w
            lit = TAPS
            for tap in range(TAPS):
                i, j = int(v + _DISC[pattern, tap, 1] * softness / 2), int(u + _DISC[pattern, tap, 0] * softness / 2)
                if 0 <= i < shadow_map.shape[0] and 0 <= j < shadow_map.shape[1] and shadow_map[i, j] > height + 0.5:
                    lit -= 1
            light[row, column, 1] = lit / TAPS


@kernel
def resolve(
    depth: Array, owners: Array, facing: Array, paint: Array, light: Array, lamps: Array, outline: float,
    latest: int, fade: float, accent: Array, stale: Array, pixels: Array,
) -> None:  # fmt: skip
    """Light, outline and average the samples of the `stale` blocks.

    `lamps` are the key light, up, and the gloss direction. Owners from `latest` on are of the latest draw.
    An empty `light` or `accent` is none.
    """
    rows, columns = depth.shape
    for row in range(rows // SAMPLES):
        for column in range(columns // SAMPLES):
            if not stale[row // BLOCK, column // BLOCK]:
                continue
            sky = key = 1.0
            if light.size:
                sky = key = 0.0
                for i in range(row - 1, row - 1 + TILE):
                    for j in range(column - 1, column - 1 + TILE):
                        sky += light[min(max(i, 0), len(light) - 1), min(max(j, 0), light.shape[1] - 1), 0]
                        key += light[min(max(i, 0), len(light) - 1), min(max(j, 0), light.shape[1] - 1), 1]
                sky, key = sky / TILE**2, key / TILE**2
            red = green = blue = cover = 0.0
            for sample in range(SAMPLES**2):
                y, x = row * SAMPLES + sample // SAMPLES, column * SAMPLES + sample % SAMPLES
                owner = owners[y, x]
                rim = False
                if accent.size:
                    for i, j in (
                        (y, x - _ACCENT_REACH),
                        (y, x + _ACCENT_REACH),
                        (y - _ACCENT_REACH, x),
                        (y + _ACCENT_REACH, x),
                    ):
                        if 0 <= i < rows and 0 <= j < columns:
                            rim |= owners[i, j] >= latest and owner < latest
                            rim |= owners[(i + y) // 2, (j + x) // 2] > owner >= latest
                if rim:
                    red, green, blue, cover = red + accent[0], green + accent[1], blue + accent[2], cover + 1
                    continue
                if owner == NOBODY:
                    cover += 1 - (1 - _FLOOR_SHADOW * (1 - key)) * (0.4 + 0.6 * sky)
                    continue
                nx, ny, nz = (
                    facing[y, x, 0] / NORMAL_SCALE,
                    facing[y, x, 1] / NORMAL_SCALE,
                    facing[y, x, 2] / NORMAL_SCALE,
                )
                edge = 0.0
                if 0 < y < rows - 1 and 0 < x < columns - 1:
                    for i, j in ((y, x + 1), (y + 1, x)):
                        bend = depth[i, j] + depth[2 * y - i, 2 * x - j] - 2 * depth[y, x]
                        agreement = nx * facing[i, j, 0] + ny * facing[i, j, 1] + nz * facing[i, j, 2]
                        if owners[i, j] != owner or abs(bend) > _DEPTH_STEP:
                            edge = outline
                        elif agreement < _CREASE * NORMAL_SCALE:
                            edge = max(edge, 0.8 * outline)
                direct = key * max(0.0, nx * lamps[0, 0] + ny * lamps[0, 1] + nz * lamps[0, 2])
                upward = nx * lamps[1, 0] + ny * lamps[1, 1] + nz * lamps[1, 2]
                level = (_AMBIENT + _SKY * (1 + upward) / 2 + _HEADLIGHT * max(nz, 0.0) + _KEY * direct) * sky
                gloss = key * _GLOSS * max(0.0, nx * lamps[2, 0] + ny * lamps[2, 1] + nz * lamps[2, 2]) ** 16
                pale = fade if owner < latest else 0.0
                if edge and not pale and max(paint[y, x, 0], paint[y, x, 1], paint[y, x, 2]) < _DARK:
                    gloss += _DARK_EDGE * edge  # a dark line would not show on a dark part
                else:
                    level *= 1 - edge
                gloss, level = gloss + 255 * pale * level, level * (1 - pale)
                red += min(255.0, paint[y, x, 0] * level + gloss)
                green += min(255.0, paint[y, x, 1] * level + gloss)
                blue += min(255.0, paint[y, x, 2] * level + gloss)
                cover += 1
            share = 1 / max(cover, 1e-6)
            pixels[row, column, 0], pixels[row, column, 1] = red * share, green * share
            pixels[row, column, 2], pixels[row, column, 3] = blue * share, max(cover, 0.0) * 255 / SAMPLES**2 + 0.4
