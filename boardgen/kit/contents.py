"""Which files and manifest entries each medium has in a kit, and what a partial build keeps."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from boardgen.kit.manifest import Manifest, digest
from boardgen.media.output import Written

REPRINT = "reprint"
_PLATE_FILES = ("plates/", "trial/", "printing.pdf")


@dataclass
class Share:
    """One medium's share of a kit."""

    files: dict[str, str] = field(default_factory=dict)
    """The hash of each file, by its path in the kit."""
    entries: dict[str, Any] = field(default_factory=dict)
    """Its keys in the manifest."""


def shares_of(manifest: Manifest) -> dict[str, Share]:
    return {
        medium: Share(
            {name: manifest["files"][name] for name in held["files"]}, {key: manifest[key] for key in held["keys"]}
        )
        for medium, held in manifest["media"].items()
    }


def manifest_entries(shares: dict[str, Share]) -> Manifest:
    ordered = sorted(shares.items())
    return {
        "parts": [],
        **{key: value for _, share in ordered for key, value in share.entries.items()},
        "media": {medium: {"files": sorted(share.files), "keys": list(share.entries)} for medium, share in ordered},
        "files": dict(sorted(item for _, share in ordered for item in share.files.items())),
    }


def stage(written: Written, source: Path, staged: Path, prefix: str = "") -> Share:
    """Move a medium's files into the staged kit."""
    share = Share(entries=dict(written.manifest))
    for path in sorted(source.rglob("*")):
        if file_hash := digest(path):
            name = prefix + path.relative_to(source).as_posix()
            (staged / name).parent.mkdir(parents=True, exist_ok=True)
            path.replace(staged / name)
            share.files[name] = file_hash
    return share


def stage_reprint(earlier: Share, written: Written, source: Path, staged: Path) -> dict[str, Share]:
    """Add some parts to a kit that has others. Their plates go in a folder of their own, so the full set stays."""
    plates = source.with_name(REPRINT)
    plates.mkdir()
    for name in _PLATE_FILES:
        if (source / name).exists():
            (source / name).replace(plates / name)
    solids = stage(written, source, staged)
    parts = {part["name"]: part for part in (*earlier.entries["parts"], *solids.entries.pop("parts"))}
    preview = {name: file_hash for name, file_hash in earlier.files.items() if name == "preview.png"}
    for name in preview.keys() & solids.files.keys():
        (staged / name).unlink()
    return {
        "print": Share(earlier.files | solids.files | preview, earlier.entries | {"parts": list(parts.values())}),
        REPRINT: stage(Written({REPRINT: solids.entries}), plates, staged, f"{REPRINT}/"),
    }
