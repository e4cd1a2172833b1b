"""The long jobs. Each runs in a worker's process, calls what the commands call, and leaves its files in `folder`."""

import base64
import shutil
import zipfile
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from boardgen import api
from boardgen.config.model import Layout
from boardgen.core.errors import FailedCheckError
from boardgen.core.findings import UNPRINTABLE, Severity
from boardgen.games import game_of
from boardgen.games.rewriting import write_changes
from boardgen.kit.manifest import read_kit
from boardgen.kit.spec import KitSpec
from boardgen.kit.verdict import Verdict
from boardgen.runtime.cache import Memo
from boardgen.runtime.progress import Progress
from boardgen.studio.page import templates
from boardgen.studio.pictures import MOVING_FORMS, Album, as_printed
from boardgen.studio.uploads import without_paths
from boardgen.theme.art import fonts

if TYPE_CHECKING:
    from boardgen.media.render.shaded import Item

_GLANCE_GAMES, _GLANCE_TURNS, _FEWEST_GAMES = 500, 25_000, 10
_CROWD = 40  # pieces, beyond which a turn takes longer in proportion
_HAIR = 0.01
VIEWER = "model.html"
VIEWER_HEADERS = {
    # The viewer is one inline script. In a sandbox it can reach neither the studio nor the network.
    "Content-Security-Policy": (
        "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
        "frame-ancestors 'self'"
    )
}
_PAGE_DPI = 160
_LEFT_OUT = "The {part} files were left out, as they cannot be made. The verdict under Draw says why."
_SHOPS = {".xml": "BrickLink list", ".csv": "Rebrickable list"}
_PLAIN_FILE = 0o100644 << 16

_VERDICTS = Memo("studio verdicts", ("**/*.py", "games/*/*.txt"), ("numba", "numpy"))
"""Kept by board and rules, so that neither Undo, a new title nor a build plays the games again."""


def _verdict_of(layout: Layout, progress: Progress) -> Verdict:
    if not (verdict := _earlier_verdict(layout)):
        _VERDICTS.put(layout.as_played(), verdict := api.check(layout, progress=progress))
    return verdict


def _spec_of(layout: Layout, have: list[Path], progress: Progress) -> KitSpec:
    return KitSpec(_verdict_of(layout, progress), have=tuple(map(read_kit, have))).printed


def _earlier_verdict(layout: Layout) -> Verdict | None:
    kept: Verdict | None = _VERDICTS.get(layout.as_played())
    return kept and replace(kept.for_layout(layout), layout=layout)  # An equal layout may have another text.


def glance(layout: Layout, folder: Path, progress: Progress) -> dict[str, Any]:
    """A few quick games, to show while the playtest runs. Where games are long or crowded, there are fewer."""
    played = api.simulate(layout, games=_FEWEST_GAMES, bots="casual", workers=1, progress=progress).to_json()
    pieces = sum(placed.piece.form in MOVING_FORMS for placed in game_of(layout).table(layout).placements)
    turns = _GLANCE_TURNS * _CROWD / max(pieces, _CROWD)
    games = min(_GLANCE_GAMES, int(turns / max(played["mean_turns"], 1)))
    if games > _FEWEST_GAMES:
        played = api.simulate(layout, games=games, bots="casual", workers=1, progress=progress).to_json()
    return {"playtest": played, "seats": _seats(as_printed(layout))}


def playtest(layout: Layout, folder: Path, progress: Progress) -> dict[str, Any]:
    verdict = _verdict_of(layout, progress).for_layout(as_printed(layout))
    return {
        **verdict.to_json(),
        "heat": {str(cell): round(share, 3) for cell, share in verdict.heat.items()},
        "seats": _seats(verdict.layout),
    }


def _seats(layout: Layout) -> list[dict[str, str]]:
    return [{"name": player.name, "colour": player.colour.hex} for player in layout.players]


def tune(layout: Layout, folder: Path, progress: Progress, *, have: list[Path]) -> dict[str, Any]:
    tuning = api.tune(layout, have=have, progress=progress)
    game = game_of(layout)
    album = Album(game.table(as_printed(tuning.layout)), game.editor())
    return {
        **tuning.to_json(),
        "text": write_changes(layout.source.text, layout, tuning.layout, layout.source.syntax),
        "board": album.board(),
        "pictures": album.pictures,
    }


def rules(layout: Layout, folder: Path, progress: Progress, *, have: list[Path]) -> dict[str, Any]:
    from boardgen.media.render.pdf import page_images, page_texts
    from boardgen.media.render.sheet import rules_sheet

    spec = _spec_of(layout, have, progress)
    progress("Writing the rules", 0, None)
    with fonts.using(spec.table.theme.font):
        sheet = rules_sheet(spec.rulebook, spec.layout.language, spec.layout.paper)
    (folder / "rules.pdf").write_bytes(sheet.data)
    pages = []
    for number, (image, text) in enumerate(
        zip(page_images(sheet.data, _PAGE_DPI), page_texts(sheet.data), strict=True), 1
    ):
        image.save(folder / f"page-{number}.png")
        pages.append({"file": f"page-{number}.png", "text": text})
    return {"pages": pages, "warnings": [*spec.warnings, *sheet.warnings]}


def model(layout: Layout, folder: Path, progress: Progress, *, have: list[Path]) -> dict[str, Any]:
    """The set-up game in 3D: the meshes that a build would write, in a page of their own."""
    from boardgen.media.printing.writer import set_up_meshes

    spec = _spec_of(layout, have, progress)
    if unprintable := [finding for finding in spec.verdict.findings if finding.code == UNPRINTABLE]:
        raise FailedCheckError("\n".join(f"{finding.message} {finding.hint}" for finding in unprintable))
    with fonts.using(spec.table.theme.font):
        items = set_up_meshes(spec.layout, spec.table, progress, have=spec.have)
    (folder / VIEWER).write_text(_viewer_page(items, layout.title), encoding="utf-8")
    return {"parts": len(items)}


def _viewer_page(items: Sequence["Item"], title: str) -> str:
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


def build(
    layout: Layout, folder: Path, progress: Progress, *, only: list[str] | None, force: bool, have: list[Path]
) -> dict[str, Any]:
    from boardgen.kit.assembly import UnplayableError

    output = folder / "kit"
    progress("Planning the kit", 0, None)
    try:
        kit = api.build(
            _earlier_verdict(layout) or layout, output, only=only, have=have, force=force, progress=progress
        )
    except UnplayableError as refusal:  # Its own message speaks of flags.
        causes = [finding.message for finding in refusal.verdict.findings if finding.severity is Severity.ERROR]
        raise FailedCheckError(
            "\n".join(["Nothing was built, because the layout failed its check.", *causes])
        ) from None
    names = sorted(kit.files)
    sizes = defaultdict(list)
    with zipfile.ZipFile(folder / "kit.zip", "w") as archive:
        for done, name in enumerate(names):
            progress("Packing the zip", done, len(names))
            entry = zipfile.ZipInfo(name)  # It has no date of its own, so the same kit gives the same zip.
            entry.external_attr = _PLAIN_FILE
            archive.writestr(entry, (output / name).read_bytes(), zipfile.ZIP_DEFLATED)
            sizes["".join(name.partition("/")[:2])].append(entry.file_size)
    cover = "preview.png" if "preview.png" in names else "setup.png"
    pictures = [_offered(output / cover, folder / cover, "The set-up game")] if cover in names else []
    if lego := kit.manifest.get("lego"):
        if kit.manifest.get("parts"):  # or else the model is on the cover
            pictures.append(_offered(output / "lego" / "preview.png", folder / "lego.png", "The LEGO model"))
        lego = _lego(lego, output / "lego", folder)
    shutil.rmtree(output)
    return {
        "bytes": (folder / "kit.zip").stat().st_size,
        "contents": [{"name": name, "files": len(files), "bytes": sum(files)} for name, files in sizes.items()],
        "pictures": pictures,
        "cost": kit.manifest.get("cost"),
        "parts": [
            {"name": part["description"], "needed": part["quantity"], "toPrint": part["to_print"]}
            for part in kit.manifest.get("parts") or ()
        ],
        "lego": lego,
        "warnings": [*map(without_paths, kit.warnings), *(_LEFT_OUT.format(part=part) for part in kit.left_out)],
    }


def _lego(entry: dict[str, Any], output: Path, folder: Path) -> dict[str, Any]:
    """The counts, and the lists of what there is to buy."""
    missing = entry.get("missing")
    files = () if missing == 0 else ("missing.xml", "missing.csv") if missing else ("bricklink.xml", "rebrickable.csv")
    lists = [_offered(output / file, folder / file, _SHOPS[Path(file).suffix]) for file in files]
    return {"parts": entry["total"], "missing": missing, "lists": lists}


def _offered(path: Path, target: Path, words: str) -> dict[str, str]:
    """A file that the page shows or links to, apart from the zip."""
    return {"file": path.rename(target).name, "words": words}
