"""Reads LDraw files as another program would, knowing nothing of how they were written."""

import functools
from typing import NamedTuple

import numpy as np

STUDS = {"stud.dat", "stud2.dat", "stud2a.dat", "stud6.dat", "stud10.dat", "stud13.dat", "stud15.dat", "stud26.dat"}


class Placed(NamedTuple):
    file: str
    colour: int
    matrix: np.ndarray


def _reference(words):
    x, y, z, *rotation = map(float, words[2:14])
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = np.reshape(rotation, (3, 3)), (x, y, z)
    return Placed(" ".join(words[14:]).lower().replace("\\", "/"), int(words[1]), matrix)


def files_in(data):
    """The lines of each `0 FILE`, main model first."""
    files = {}
    for line in data.decode().split("\r\n")[:-1]:
        if line.startswith("0 FILE "):
            assert line[7:] not in files
            lines = files[line[7:]] = []
        else:
            lines.append(line)
    return files


def parts_in(data):
    files = files_in(data)

    def walk(name, outer):
        for line in files[name]:
            if line.startswith("1 "):
                file, colour, matrix = _reference(line.split())
                yield from walk(file, outer @ matrix) if file in files else [Placed(file, colour, outer @ matrix)]

    return list(walk(next(iter(files)), np.eye(4)))


@functools.cache
def geometry(library, name):
    """A library file's corners and the bases of its studs, as rows of (x, y, z, 1)."""
    path = next(path for folder in ("parts", "p") if (path := library / folder / name).exists())
    corners, studs = [np.empty((0, 4))], [np.array([[0, 0, 0, 1.0]]) if name in STUDS else np.empty((0, 4))]
    for words in map(str.split, path.read_text(encoding="utf-8", errors="replace").splitlines()):
        if words[:1] == ["1"]:
            file, _, matrix = _reference(words)
            inner_corners, inner_studs = geometry(library, file)
            corners.append(inner_corners @ matrix.T)
            studs += [] if name in STUDS else [inner_studs @ matrix.T]
        elif words[:1] in (["3"], ["4"]):
            corners.append(np.insert(np.array(words[2:], float).reshape(-1, 3), 3, 1, axis=1))
    return np.concatenate(corners), np.concatenate(studs)
