"""What a medium hands back to the kit."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

BRICKS = "source/bricks.csv"
"""The owned bricks that a LEGO model uses."""


@dataclass(frozen=True)
class Written:
    manifest: dict[str, Any] = field(default_factory=dict)
    """Merged into `manifest.json`."""
    warnings: list[str] = field(default_factory=list)


Drafted = tuple[dict[str, bytes], Written]
"""A medium's files, by their paths in the kit, before they are on the disk."""


def save(drafted: Drafted, folder: Path) -> Written:
    files, written = drafted
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return written
