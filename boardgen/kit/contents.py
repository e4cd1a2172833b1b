"""Which files and manifest entries each medium has in a kit, and whether they are still up to date."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from boardgen.kit.manifest import Manifest, digest
from boardgen.media.output import Written

REPRINT = "reprint"
_PLATE_FILES = ("plates/", "trial/", "printing.pdf")


@dataclass
class MediumFiles:
    """What one medium has in a kit."""

    files: dict[str, str] = field(default_factory=dict)
    """The hash of each file, by its path in the kit."""
    entries: dict[str, Any] = field(default_factory=dict)
    """Its keys in the manifest."""
    fingerprint: str | None = None
    """A hash of all that they were made from."""

    def has_parts_besides(self, kinds: Collection[str]) -> bool:
        return any(part["kind"] not in kinds for part in self.entries.get("parts", ()))


Contents = dict[str, MediumFiles]


def contents_of(manifest: Manifest, folder: Path) -> Contents:
    """Less any files that the maker has deleted."""
    return {
        medium: MediumFiles(
            {name: manifest["files"][name] for name in held["files"] if (folder / name).exists()},
            {key: manifest[key] for key in held["keys"]},
            held.get("fingerprint"),
        )
        for medium, held in manifest["media"].items()
    }


def manifest_entries(contents: Mapping[str, MediumFiles]) -> Manifest:
    entries: Manifest = {"parts": []}
    media, files = {}, dict[str, str]()
    for medium, held in sorted(contents.items()):
        entries |= held.entries
        media[medium] = {"files": sorted(held.files), "keys": list(held.entries), "fingerprint": held.fingerprint}
        files |= held.files
    return entries | {"media": media, "files": dict(sorted(files.items()))}


def stage(written: Written, source: Path, staged: Path, prefix: str = "") -> MediumFiles:
    """Move a medium's files into the staged kit."""
    held = MediumFiles(entries=dict(written.manifest))
    for path in sorted(source.rglob("*")):
        if file_hash := digest(path):
            name = prefix + path.relative_to(source).as_posix()
            (staged / name).parent.mkdir(parents=True, exist_ok=True)
            path.replace(staged / name)
            held.files[name] = file_hash
    return held


def stage_reprint(earlier: MediumFiles, written: Written, source: Path, staged: Path) -> Contents:
    """Add some parts to a kit that has others. Their plates go in a folder of their own, so the full set stays."""
    plates = source.with_name(REPRINT)
    plates.mkdir()
    for name in _PLATE_FILES:
        if (source / name).exists():
            (source / name).replace(plates / name)
    solids = stage(written, source, staged)
    parts = {part["name"]: part for part in (*earlier.entries["parts"], *solids.entries.pop("parts"))}
    return {
        "print": MediumFiles(earlier.files | solids.files, earlier.entries | {"parts": list(parts.values())}),
        REPRINT: stage(Written({REPRINT: solids.entries}), plates, staged, f"{REPRINT}/"),
    }
