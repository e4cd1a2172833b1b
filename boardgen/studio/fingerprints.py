"""Names for as much of a layout as a game or a playtest depends on, so that a new title disturbs neither."""

import hashlib
import json
from typing import Any

from boardgen.config.model import Layout


def fingerprints(layout: Layout) -> dict[str, str]:
    """`playtest` changes with the board or the rules. So does `game`, but for the limit that stops bots' games."""
    played = layout.as_played()
    return {"playtest": _digest(played), "game": _digest({**played, "rules": {**played["rules"], "max_turns": None}})}


def _digest(data: Any) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]
