"""Names for as much of a layout as a game or a playtest depends on, so that a new title disturbs neither."""

import hashlib
import json
from typing import Any

from boardgen.config.model import Layout

# A key that is not listed here counts, so a new rule can never be overlooked.
_LOOKS = frozenset(
    {
        "format",
        "title",
        "house_rules",
        "grid",
        "printer",
        "kit",
        "palette",
        "supply",
        "lego",
        "paper",
        "language",
        "theme",
    }
)
_LOOKS_OF_AN_ITEM = frozenset({"name", "colour", "art"})


def fingerprints(layout: Layout) -> dict[str, str]:
    """`playtest` changes with the board or the rules. So does `game`, but for the limit that stops bots' games."""
    played = {key: value for key, value in layout.to_data().items() if key not in _LOOKS}
    for key in played.keys() & {"players", "spaces"}:
        played[key] = [{name: item[name] for name in item.keys() - _LOOKS_OF_AN_ITEM} for item in played[key]]
    return {"playtest": _digest(played), "game": _digest({**played, "rules": {**played["rules"], "max_turns": None}})}


def _digest(data: Any) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]
