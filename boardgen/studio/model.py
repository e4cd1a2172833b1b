"""The set-up game in 3D: the real meshes, in a page of their own."""

import base64
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from boardgen.config.model import Layout
from boardgen.kit import previews
from boardgen.kit.media import in_its_font
from boardgen.runtime.progress import Progress
from boardgen.studio.page import templates
from boardgen.studio.tasks import spec_of
from boardgen.studio.uploads import OwnedKit

if TYPE_CHECKING:
    from boardgen.media.render.shaded import Item

_HAIR = 0.01
VIEWER = "model.html"
VIEWER_HEADERS = {
    # The viewer is one inline script. In a sandbox it can reach neither the studio nor the network.
    "Content-Security-Policy": (
        "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
        "frame-ancestors 'self'"
    )
}


def model(layout: Layout, folder: Path, progress: Progress, *, have: Sequence[OwnedKit]) -> dict[str, Any]:
    items = in_its_font(previews.model, spec_of(layout, have, progress), progress)
    (folder / VIEWER).write_text(viewer_page(items, layout.title), encoding="utf-8")
    return {"parts": len(items)}


def viewer_page(items: Sequence["Item"], title: str) -> str:
    import numpy as np

    placements = [np.asarray(item.placement, float) for item in items]
    points = np.concatenate(
        [item.mesh.corners @ matrix[:3, :3].T + matrix[:3, 3] for item, matrix in zip(items, placements, strict=True)]
    )
    low, high = points.min(axis=0), points.max(axis=0)
    into_unit_sphere = np.eye(4)
    into_unit_sphere[:3, 3] = -(low + high) / 2
    into_unit_sphere[:3] /= np.linalg.norm(points - (low + high) / 2, axis=1).max()
    # Each shape is stored once, however many copies stand on the table.
    numbers = {mesh: number for number, mesh in enumerate(dict.fromkeys(item.mesh for item in items))}
    scene = {
        "floor": float(into_unit_sphere[2] @ (*low - _HAIR, 1)),
        "meshes": [
            {"vertices": _packed(mesh.vertices, "<f4"), "faces": _packed(mesh.faces, "<u4")} for mesh in numbers
        ],
        "items": [
            {"mesh": numbers[item.mesh], "placement": (into_unit_sphere @ matrix).T.ravel().tolist()}
            | {"colour": item.colour}
            # A hair above the swap, so that a floor at that very height keeps the lower colour.
            | ({"swap": item.upper[0] + _HAIR, "upper": item.upper[1]} if item.upper else {})
            for item, matrix in zip(items, placements, strict=True)
        ],
    }
    return templates().get_template("viewer/page.html").render(title=title, scene=scene)


def _packed(array: Any, dtype: str) -> str:
    return base64.b64encode(array.astype(dtype).tobytes()).decode()
