"""Reading the manifest of a kit that the maker has. Nothing else knows of the earlier releases."""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np

from boardgen.config.sections.theme import bundled_themes
from boardgen.core.barriers import connected
from boardgen.core.colours import Colour
from boardgen.core.errors import BoardgenError, InputError
from boardgen.core.table import Form
from boardgen.core.theme import STOCK_THEME
from boardgen.games import game_of
from boardgen.games.loading import from_data
from boardgen.media.printing.part import Job, OwnedPart, PartKind
from boardgen.media.printing.plan import boxes, jobs, pieces
from boardgen.media.printing.plan.board.cells import Pattern
from boardgen.media.printing.plan.planned import facing_of

Manifest = Mapping[str, Any]
Entry = dict[str, Any]

BOARD = (PartKind.GRID, PartKind.BORDER)
_MOST_COPIES = 2000
_ID_LENGTH = 12
_READ = ("name", "kind", "quantity", "to_print", "colours", "swap_height", "job", "reused")
_SQUARE_LOG = 0.059  # of its length: the deepest pocket whose cut corners clear the bevel of a first-release log
_UNSURE_HEIGHT = 1.0  # mm: by how much a reused piece could be lower than the one that it stood for


@dataclass(frozen=True)
class OwnedKit:
    title: str
    console: str | None
    """The title of the kit whose grid it was played on, if it had none of its own."""
    theme: str
    """The bundled theme that its frame is in, or is based on."""
    printed: Counter[OwnedPart] = field(default_factory=Counter)
    reused: Counter[OwnedPart] = field(default_factory=Counter)
    """What it took from other kits, and its maker therefore has too."""
    modules: list[Pattern] = field(default_factory=list)
    borders: list[tuple[Pattern, str | None]] = field(default_factory=list)
    """Each copy as it lay in its game; a border with the title that it bears."""

    @property
    def grid(self) -> Job | None:
        """The job of one of its modules, if it has any."""
        return next((part.job for part in self.printed + self.reused if part.kind == PartKind.GRID), None)


def read_kit(manifest: Manifest) -> OwnedKit:
    title = str(manifest.get("title", "an earlier kit"))
    try:
        entries, console = _upgraded(manifest), manifest.get("console")
        theme = console["theme"] if console else manifest.get("config", {}).get("theme", {}).get("base")
        theme = theme if theme in bundled_themes() else STOCK_THEME
        kit = OwnedKit(title, str(console["kit"]) if console else None, theme)
        summary = [title, *([entry["name"], entry["to_print"], entry["job"]] for entry in entries)]
        kit_id = hashlib.sha256(json.dumps(summary, sort_keys=True).encode()).hexdigest()[:_ID_LENGTH]
        for entry in entries:
            _read_entry(entry, kit, kit_id)
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, BoardgenError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else " ".join(str(error).split())[:200]
        raise InputError(
            f"--have: the list of parts in the manifest of {title[:80]} is damaged: {cause}.\n"
            "    Give the manifest.json as build wrote it."
        ) from None
    return kit


def owned_record(manifest: Manifest) -> Manifest:
    """As little of a manifest as gives the same plan: for a kit to pass on."""
    kit = read_kit(manifest)
    parts: list[Entry] = []
    for entry in _upgraded(manifest):
        kept = {key: entry[key] for key in _READ} | {"description": _impersonal(entry["description"])}
        parts.append(kept | {"placements": entry.get("placements", []) if entry["kind"] in BOARD else []})
    console = kit.console and {"kit": kit.console, "theme": kit.theme}
    return {"title": kit.title, "config": {"theme": {"base": kit.theme}}, "console": console, "parts": parts}


def _impersonal(description: object) -> str:
    """Without the name of the player or the special space that it is for."""
    return str(description).split(" for ")[0]


def _read_entry(entry: Entry, kit: OwnedKit, kit_id: str) -> None:
    counts = [int(entry["to_print"]), *(int(taken["count"]) for taken in entry["reused"])]
    if min(counts) < 0 or not sum(counts) == int(entry["quantity"]) <= _MOST_COPIES:
        raise ValueError(f"{entry['name']} has a count that no kit has")
    part = _part(entry, kit.title, kit_id)
    kit.printed[part] += counts[0]
    for taken, count in zip(entry["reused"], counts[1:], strict=True):
        kit.reused[_part(taken, str(taken["kit"]), str(taken["kit_id"]))] += count
    for matrix in map(np.array, entry["placements"]) if part.kind in BOARD and part.job.fit else ():
        column, row = (round(length / part.job.fit["pitch"]) for length in matrix[:2, 3].tolist())
        laid = Pattern.parse(part.job.face).turned(facing_of(matrix)).moved(column, row)
        if part.kind == PartKind.GRID:
            kit.modules.append(laid)
        else:
            kit.borders.append((laid, part.job.title))


def _part(entry: Entry, kit: str, kit_id: str) -> OwnedPart:
    kind, description, written = str(entry["kind"]), _impersonal(entry["description"]), entry["job"]
    fit = {name: float(length) for name, length in written["fit"].items()}
    job = Job(str(written["face"]), fit, None if written["title"] is None else str(written["title"]))
    colours = tuple(map(Colour.parse, entry["colours"]))
    swap_height = None if entry["swap_height"] is None else float(entry["swap_height"])
    if len(colours) != (1 if swap_height is None else 2):
        raise ValueError(f"the colours of {description} do not go with its swap")
    if kind in BOARD and fit:
        pattern = Pattern.parse(job.face)
        is_whole = kind == PartKind.BORDER or len(connected(pattern.spaces)) == 1
        if pattern.standard()[0] != pattern or not is_whole:
            raise ValueError(f"{description} has no shape")
    if kind == PartKind.BOX:
        boxes.shell_of(job)
    return OwnedPart(kit, kit_id, kind, description, colours, swap_height, job)


def _upgraded(manifest: Manifest) -> list[Entry]:
    entries: list[Entry] = manifest["parts"]
    if not any("job" in entry for entry in entries):
        return _with_jobs(entries, manifest["config"])
    return [entry if "reused" in entry else _with_reused(_with_fit(entry)) for entry in entries]


def _with_jobs(entries: list[Entry], config: Manifest) -> list[Entry]:
    """The first release recorded no jobs, so they are worked out from its config."""
    layout = from_data({key: value for key, value in config.items() if key != "language"})
    table, tile = game_of(layout).table(layout), round(layout.grid.pocket - 2 * layout.grid.clearance, 3)
    heights = {entry["name"]: entry["size"][2] for entry in entries}
    known = {"sign": Job("sign", title=table.title)}
    known["tray-supply"] = replace(jobs.of_supply(table, tile, 0), fit={"width": tile})
    for piece in table.stock:
        job = jobs.of_piece(piece, table.theme, tile, heights.get(name := pieces.name_of(piece), 0))
        known[name] = replace(job, fit={**job.fit, "deepest": _SQUARE_LOG * tile}) if piece.form is Form.BLOCK else job
    for tray in table.trays:
        name = f"tray-{tray.holds}s" if tray.seat is None else f"tray-player-{tray.seat + 1}"
        known[name] = jobs.of_tray(tray, table)
    unknown = Job("of the first release")
    return [
        entry | {"job": asdict(known.get(entry["name"], unknown)), "to_print": entry["quantity"], "reused": []}
        for entry in entries
    ]


def _with_fit(entry: Entry) -> Entry:
    """The second release recorded only the volume of a box, named its players, and had no catches on its board."""
    job = entry["job"]
    if entry["kind"] == PartKind.BOX:
        job = asdict(boxes.job_by_size(entry["size"], job["title"]))
    elif entry["kind"] in BOARD and job["fit"]:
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
