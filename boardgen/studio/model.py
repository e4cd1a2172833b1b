"""The set-up game in 3D: the real meshes, in the viewer that trimesh ships."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from boardgen.config.model import Layout
from boardgen.core.errors import FailedCheckError
from boardgen.core.findings import UNPRINTABLE
from boardgen.games import game_of
from boardgen.runtime.progress import Progress
from boardgen.studio.page import templates
from boardgen.studio.tasks import verdict_of

if TYPE_CHECKING:
    from boardgen.media.render.shaded import Item

_HAIR = 0.01
VIEWER = "model.html"
VIEWER_HEADERS = {
    # The viewer is one inline script. In a sandbox it can reach neither the studio nor the network.
    "Content-Security-Policy": (
        "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
        "connect-src data:; frame-ancestors 'self'"
    )
}


def model(layout: Layout, folder: Path, progress: Progress) -> dict[str, Any]:
    from boardgen.media.printing.writer import set_up_meshes

    verdict = verdict_of(layout, progress)
    if unprintable := [finding for finding in verdict.findings if finding.code == UNPRINTABLE]:
        raise FailedCheckError("\n".join(f"{finding.message} {finding.hint}" for finding in unprintable))
    items = set_up_meshes(layout, game_of(layout).table(layout, verdict.usage), progress)
    (folder / VIEWER).write_text(viewer_page(items), encoding="utf-8")
    return {"parts": len(items)}


def viewer_page(items: Sequence["Item"]) -> str:
    import trimesh
    from trimesh.viewer.notebook import scene_to_html

    scene = trimesh.Scene()
    bodies: dict[Any, list[str]] = {}  # Each shape is stored once, however many copies stand on the table.
    for number, item in enumerate(items):
        design = (id(item.mesh), item.colour, item.upper)
        if design not in bodies:
            named = {f"{number}-{layer}": body for layer, body in enumerate(_bodies(item))}
            scene.geometry.update(named)
            bodies[design] = list(named)
        for name in bodies[design]:
            scene.graph.update(f"{name}-{number}", matrix=item.placement, geometry=name)
    head, end, tail = scene_to_html(scene).rpartition("</body>")
    return head + templates().get_template("viewer.html").render() + end + tail


def _bodies(item: "Item") -> Iterator[Any]:
    """One mesh for each filament."""
    import trimesh
    from trimesh.intersections import slice_faces_plane

    layers: list[tuple[Any, ...]] = [(item.mesh.vertices, item.mesh.faces, item.colour)]
    if item.upper:
        height, above = item.upper
        # Cut a hair above the swap, so that a floor at that very height keeps the lower colour.
        origin = (0, 0, height + _HAIR)
        layers = [
            (*slice_faces_plane(item.mesh.vertices, item.mesh.faces, (0, 0, side), origin)[:2], colour)
            for side, colour in ((-1, item.colour), (1, above))
        ]
    for vertices, faces, colour in layers:
        if len(faces):
            material = trimesh.visual.material.PBRMaterial(
                baseColorFactor=(*colour, 255), metallicFactor=0, roughnessFactor=0.8
            )
            yield trimesh.Trimesh(
                vertices, faces, visual=trimesh.visual.TextureVisuals(material=material), process=False
            )
