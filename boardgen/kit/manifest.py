"""`manifest.json`: what each medium has in a kit, which files are ours, and whether they are still up to date."""

import hashlib
import json
import os
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from boardgen.core.errors import BadValueError, InputError
from boardgen.media.output import Written
from boardgen.runtime.files import FilePath

NAME = "manifest.json"
FORMAT = 1
MAX_BYTES = 64 * 2**20
MOST_OWNED = 32

Manifest = dict[str, Any]
REPRINT = "reprint"
_PLATE_FILES = ("plates/", "trial/", "printing.pdf")


def digest(path: Path) -> str | None:
    """None for anything but a plain file."""
    if path.is_symlink() or not path.is_file():
        return None
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def read_manifest(folder: Path) -> Manifest | None:
    """That of the kit which a build would replace, if there is one."""
    path = folder / NAME
    if not os.path.lexists(path):
        return None
    try:
        return _read(path)
    except BadValueError as error:
        fix = error.fix or "Move it"
        raise InputError(f"{path} is in the way: {error.cause}.\n    {fix}, or choose another folder.") from None


def read_owned(have: FilePath | Iterable[FilePath]) -> dict[Path, Manifest]:
    """The manifests of the kits that a maker has, each named by its folder or its own file."""
    given = [Path(kit) for kit in ([have] if isinstance(have, str | os.PathLike) else have)]
    if len(given) > MOST_OWNED:
        raise InputError(f"--have: {len(given)} kits is past the limit of {MOST_OWNED}.")
    owned = {}
    for path in (kit / NAME if os.path.isdir(kit) else kit for kit in given):
        try:
            owned[path.resolve()] = read_kit(path)
        except BadValueError as error:
            fix = error.fix or f"Give the folder that build wrote, or its {NAME}"
            raise InputError(f"--have {path}: {error.cause}.\n    {fix}.") from None
    return owned


def read_kit(path: Path) -> Manifest:
    """The manifest of a printed kit. Raises `BadValueError` for anything else."""
    manifest = _read(path)
    if not manifest["parts"]:
        raise BadValueError("this kit has no printed parts", "Give one that was built with its print files")
    return manifest


def _read(path: Path) -> Manifest:
    if not os.path.isfile(path):
        raise BadValueError("it is not a file" if os.path.lexists(path) else "there is no such file")
    try:
        if path.stat().st_size > MAX_BYTES:
            raise BadValueError(f"it is past the limit of {MAX_BYTES // 2**20} MiB, so it is not from boardgen")
        manifest: Any = json.loads(path.read_bytes())
    except OSError as error:
        raise BadValueError(f"it cannot be read: {error.strerror}") from None
    except json.JSONDecodeError as error:
        raise BadValueError(f"it is damaged at line {error.lineno}, or is not JSON") from None
    except (UnicodeError, RecursionError):
        raise BadValueError("it is not JSON") from None
    if not (isinstance(manifest, dict) and "boardgen" in manifest and isinstance(manifest.get("format"), int)):
        raise BadValueError("it is not from boardgen")
    if manifest["format"] > FORMAT:
        raise BadValueError("this kit was made by a newer boardgen", "Upgrade boardgen")
    if not _is_sound(manifest):
        raise BadValueError("it is damaged: its lists of files and parts do not hold together")
    return manifest


def _is_sound(manifest: Manifest) -> bool:
    files, media, parts = manifest.get("files"), manifest.get("media"), manifest.get("parts")
    return (
        isinstance(files, dict)
        and all(_stays_inside(name) and isinstance(digest, str) for name, digest in files.items())
        and isinstance(parts, list)
        and all(isinstance(part, dict) and isinstance(part.get("kind"), str) for part in parts)
        and isinstance(media, dict)
        and all(
            isinstance(entry, dict)
            and all(isinstance(entry.get(key), list) for key in ("files", "keys"))
            and all(isinstance(name, str) and name in files for name in entry["files"])
            and all(isinstance(key, str) and key in manifest for key in entry["keys"])
            for entry in media.values()
        )
    )


def _stays_inside(name: str) -> bool:
    path = PurePosixPath(name)
    return bool(path.parts) and not path.is_absolute() and ".." not in path.parts and not set(name) & set("\\:\0")


def to_text(manifest: Manifest) -> str:
    return json.dumps(manifest, indent=1, ensure_ascii=False, allow_nan=False) + "\n"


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
