"""The kits that a maker has. Each request carries their manifests whole, so none names a path or outlives its job."""

import contextlib
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

from pydantic import Base64Bytes, Field

from boardgen.core.errors import BadValueError, InputError
from boardgen.kit.manifest import MOST_OWNED, read_kit
from boardgen.studio.bodies import Body

MAX_OWNED_BYTES = 3 * 2**20
"""For all the manifests together. A stock kit's is about 80 KiB."""


class OwnedKit(Body):
    name: Annotated[str, Field(max_length=255)]
    """Only for messages."""
    data: Base64Bytes


OwnedKits = Annotated[tuple[OwnedKit, ...], Field(max_length=MOST_OWNED)]


@contextlib.contextmanager
def on_disk(kits: Sequence[OwnedKit]) -> Iterator[list[Path]]:
    """As the API takes them."""
    with tempfile.TemporaryDirectory(prefix="boardgen-have-") as folder:
        paths = [Path(folder, f"{number}.json") for number in range(len(kits))]
        for path, kit in zip(paths, kits, strict=True):
            path.write_bytes(kit.data)
        yield paths


def describe(kit: OwnedKit) -> dict[str, Any]:
    """Raises `InputError`, with the cause, unless it is the manifest of a printed kit."""
    with on_disk([kit]) as (path,):
        try:
            manifest = read_kit(path)
        except BadValueError as error:
            fix = error.fix or "Choose the manifest.json in the folder or zip of a kit"
            raise InputError(f"{kit.name}: {error.cause}.\n{fix}.") from None
    copies = (part.get("to_print", part.get("quantity")) for part in manifest["parts"])
    return {
        "title": str(manifest.get("title") or kit.name)[:80],
        "parts": sum(count for count in copies if isinstance(count, int)),
    }
