"""`manifest.json`: what a kit holds, and which files are ours."""

import hashlib
import json
from pathlib import Path, PurePosixPath
from typing import Any

from boardgen.core.errors import InputError

NAME = "manifest.json"
FORMAT = 1
_MAX_BYTES = 64 * 2**20

Manifest = dict[str, Any]


def digest(path: Path) -> str | None:
    """None for anything but a plain file."""
    if path.is_symlink() or not path.is_file():
        return None
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def read_manifest(folder: Path) -> Manifest | None:
    path = folder / NAME
    if not path.exists() and not path.is_symlink():
        return None
    try:
        manifest: Any = json.loads(path.read_bytes()) if path.is_file() and path.stat().st_size < _MAX_BYTES else None
    except (ValueError, RecursionError):
        manifest = None
    ours = isinstance(manifest, dict) and "boardgen" in manifest and isinstance(manifest.get("format"), int)
    if ours and manifest["format"] > FORMAT:
        raise InputError(f"{path}: this kit was made by a newer boardgen.\n    Upgrade, or choose another folder.")
    if not ours or not _is_sound(manifest):
        raise InputError(
            f"{path} is in the way: it is damaged, or not from boardgen.\n    Move it, or choose another folder."
        )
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
