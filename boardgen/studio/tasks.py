"""The long jobs. Each runs in a worker's process, calls what the commands call, and leaves its files in `folder`."""

import shutil
import zipfile
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from boardgen import api
from boardgen.config.model import Layout
from boardgen.core.errors import FailedCheckError
from boardgen.core.findings import Severity
from boardgen.games import game_of
from boardgen.games.rewriting import write_changes
from boardgen.kit import previews
from boardgen.kit.media import in_its_font
from boardgen.kit.spec import KitSpec
from boardgen.kit.verdict import Verdict
from boardgen.runtime.cache import Memo
from boardgen.runtime.progress import Progress
from boardgen.studio.pictures import Album
from boardgen.studio.uploads import OwnedKit, manifest_of, on_disk, without_paths

_GLANCE_GAMES, _GLANCE_TURNS, _FEWEST_GAMES = 500, 25_000, 10
_PAGE_DPI = 160
_COVERS = ("preview.png", "setup.png")
_LEFT_OUT = "The {part} files were left out, as they cannot be made. The verdict under Draw says why."
_SHOPS = {".xml": "BrickLink list", ".csv": "Rebrickable list"}
_PLAIN_FILE = 0o100644 << 16

_VERDICTS = Memo("studio verdicts", ("**/*.py", "games/*/*.txt"), ("numba", "numpy"))
"""Kept by board and rules, so that neither Undo, a new title nor a build plays the games again."""


def verdict_of(layout: Layout, progress: Progress) -> Verdict:
    if not (verdict := _earlier_verdict(layout)):
        _VERDICTS.put(layout.as_played(), verdict := api.check(layout, progress=progress))
    return verdict


def spec_of(layout: Layout, have: Sequence[OwnedKit], progress: Progress) -> KitSpec:
    return KitSpec(verdict_of(layout, progress), have=tuple(map(manifest_of, have)))


def _earlier_verdict(layout: Layout) -> Verdict | None:
    kept: Verdict | None = _VERDICTS.get(layout.as_played())
    return kept and replace(kept.for_layout(layout), layout=layout)  # An equal layout may have another text.


def glance(layout: Layout, folder: Path, progress: Progress) -> dict[str, Any]:
    """A few quick games, to show while the playtest runs. Where games are long, there are fewer."""
    played = api.simulate(layout, games=_FEWEST_GAMES, bots="casual", workers=1, progress=progress).to_json()
    games = min(_GLANCE_GAMES, int(_GLANCE_TURNS / max(played["mean_turns"], 1)))
    if games > _FEWEST_GAMES:
        played = api.simulate(layout, games=games, bots="casual", workers=1, progress=progress).to_json()
    return {"playtest": played, "seats": _seats(previews.as_printed(layout))}


def playtest(layout: Layout, folder: Path, progress: Progress) -> dict[str, Any]:
    verdict = verdict_of(layout, progress).for_layout(previews.as_printed(layout))
    return {
        **verdict.to_json(),
        "heat": {str(cell): round(share, 3) for cell, share in verdict.heat.items()},
        "seats": _seats(verdict.layout),
    }


def _seats(layout: Layout) -> list[dict[str, str]]:
    return [{"name": player.name, "colour": player.colour.hex} for player in layout.players]


def tune(layout: Layout, folder: Path, progress: Progress, *, have: Sequence[OwnedKit]) -> dict[str, Any]:
    with on_disk(have) as owned:
        tuning = api.tune(layout, have=owned, progress=progress)
    game = game_of(layout)
    album = Album(game.table(previews.as_printed(tuning.layout)), game.editor())
    return {
        **tuning.to_json(),
        "text": write_changes(layout.source.text, layout, tuning.layout, layout.source.syntax),
        "board": album.board(),
        "pictures": album.pictures,
    }


def rules(layout: Layout, folder: Path, progress: Progress, *, have: Sequence[OwnedKit]) -> dict[str, Any]:
    from boardgen.media.render.pdf import page_images, page_texts

    spec = spec_of(layout, have, progress)
    progress("Writing the rules", 0, None)
    sheet = in_its_font(previews.rules, spec)
    (folder / "rules.pdf").write_bytes(sheet.data)
    pages = []
    for number, (image, text) in enumerate(
        zip(page_images(sheet.data, _PAGE_DPI), page_texts(sheet.data), strict=True), 1
    ):
        image.save(folder / f"page-{number}.png")
        pages.append({"file": f"page-{number}.png", "text": text})
    return {"pages": pages, "warnings": sheet.warnings}


def build(
    layout: Layout, folder: Path, progress: Progress, *, only: list[str] | None, force: bool, have: Sequence[OwnedKit]
) -> dict[str, Any]:
    from boardgen.kit.assembly import UnplayableError

    output = folder / "kit"
    try:
        with on_disk(have) as owned:
            config = _earlier_verdict(layout) or layout
            kit = api.build(config, output, only=only, have=owned, force=force, progress=progress)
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
    cover = next((name for name in _COVERS if name in names), None)
    if cover:
        (output / cover).rename(folder / cover)
    lego = _lego(kit.manifest["lego"], output, folder) if kit.manifest.get("lego") else None
    shutil.rmtree(output)
    return {
        "bytes": (folder / "kit.zip").stat().st_size,
        "contents": [{"name": name, "files": len(files), "bytes": sum(files)} for name, files in sizes.items()],
        "preview": cover,
        "cost": kit.manifest.get("cost"),
        "parts": [
            {"name": part["description"], "needed": part["quantity"], "toPrint": part["to_print"]}
            for part in kit.manifest.get("parts") or ()
        ],
        "lego": lego,
        "warnings": [*map(without_paths, kit.warnings), *(_LEFT_OUT.format(part=part) for part in kit.left_out)],
    }


def _lego(entry: dict[str, Any], output: Path, folder: Path) -> dict[str, Any]:
    """The counts, and the lists of what there is to buy, which are offered apart from the zip."""
    missing = entry.get("missing")
    files = () if missing == 0 else ("missing.xml", "missing.csv") if missing else ("bricklink.xml", "rebrickable.csv")
    lists = [{"file": file, "words": _SHOPS[Path(file).suffix]} for file in files]
    for file in files:
        (output / "lego" / file).rename(folder / file)
    return {"parts": entry["total"], "missing": missing, "lists": lists}
