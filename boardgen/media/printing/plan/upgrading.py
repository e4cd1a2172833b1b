"""Brings the list of parts in an earlier release's manifest up to date, so that nothing else knows of releases."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from boardgen.core.table import Form
from boardgen.games import game_of
from boardgen.games.loading import from_data
from boardgen.media.printing.part import Job, PartKind
from boardgen.media.printing.plan import boxes, jobs, pieces

Manifest = Mapping[str, Any]
Entry = dict[str, Any]

_SQUARE_LOG = 0.059  # of its length: the deepest pocket whose cut corners clear the bevel of a first-release log
_UNSURE_HEIGHT = 1.0  # mm: by how much a reused piece could be lower than the one that it stood for


def upgraded_parts(manifest: Manifest) -> list[Entry]:
    entries: list[Entry] = manifest["parts"]
    if not any("job" in entry for entry in entries):
        return _with_jobs(entries, manifest["config"])
    return [entry if "reused" in entry else _with_reused(_with_fit(entry)) for entry in entries]


def _with_jobs(entries: list[Entry], config: Manifest) -> list[Entry]:
    """The first release recorded no jobs, so they are worked out from its config."""
    known = _first_jobs(config)
    upgraded: list[Entry] = []
    for entry in entries:
        job = known.get(entry["name"], Job("of the first release"))
        if "height" in job.fit:
            job = replace(job, fit={**job.fit, "height": entry["size"][2]})
        upgraded.append(entry | {"job": job.to_json(), "to_print": entry["quantity"], "reused": []})
    return upgraded


def _first_jobs(config: Manifest) -> dict[str, Job]:
    layout = from_data({key: value for key, value in config.items() if key != "language"})
    table, tile = game_of(layout).table(layout), round(layout.grid.pocket - 2 * layout.grid.clearance, 3)
    known = {
        "tray-supply": replace(jobs.of_supply(table, tile, 0), fit={"width": tile}),
        "sign": Job("sign", title=table.title),
    }
    for piece in table.stock:
        job = jobs.of_piece(piece, table.theme, tile, 0)
        if piece.form is Form.BLOCK:
            job = replace(job, fit={**job.fit, "deepest": _SQUARE_LOG * tile})
        known[pieces.name_of(piece)] = job
    for tray in table.trays:
        name = f"tray-{tray.holds}s" if tray.seat is None else f"tray-player-{tray.seat + 1}"
        known[name] = jobs.of_tray(tray, table)
    return known


def _with_fit(entry: Entry) -> Entry:
    """The second release recorded only the volume of a box, named its players, and had no catches on its board."""
    job = entry["job"]
    if entry["kind"] == PartKind.BOX:
        job = boxes.job_by_size(entry["size"], job["title"]).to_json()
    elif entry["kind"] in (PartKind.GRID, PartKind.BORDER) and job["fit"]:
        job = job | {"fit": {"catch": 0} | job["fit"]}
    elif entry["name"].startswith("tray-player"):
        seat, name = job["face"].split(" ", 1)
        job = job | {"face": f"{seat} {jobs.unnamed(name)}"}
    return entry | {"job": job}


def _with_reused(entry: Entry) -> Entry:
    """The second release recorded how many copies it took from other kits, but not which."""
    job = entry["job"]
    if "height" in job["fit"]:
        job = job | {"fit": job["fit"] | {"height": job["fit"]["height"] - _UNSURE_HEIGHT}}
    label = f"{entry['kind'].capitalize()} {entry.get('label') or ''}".strip()
    taken = {key: entry[key] for key in ("kind", "colours", "swap_height")} | {"description": label, "job": job}
    taken |= {"kit": "an earlier kit", "kit_id": "", "count": entry["quantity"] - entry["to_print"]}
    return entry | {"reused": [taken] if taken["count"] else []}
