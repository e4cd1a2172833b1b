"""Check the bundled games, and keep what `boardgen games` shows of each: `python -m tools.shelf [NAME...]`."""

import hashlib
import json
import sys
from typing import Any

import boardgen
from boardgen.games.loading import bundled_names
from boardgen.kit.shelf import VERDICTS


def rules_digest(name: str) -> str:
    return hashlib.sha256(json.dumps(boardgen.load(name).as_played(), sort_keys=True).encode()).hexdigest()[:16]


def summary(name: str) -> dict[str, Any]:
    verdict = boardgen.check(name)
    return {
        "rules": rules_digest(name),
        "verdict": verdict.verdict.value,
        "findings": sorted({finding.code for finding in verdict.findings}),
        "minutes": max(1, round(verdict.to_json()["report"]["casual"]["minutes"])),
        "usage": dict(verdict.usage),
    }


if __name__ == "__main__":
    kept = json.loads(VERDICTS.read_bytes()) if sys.argv[1:] else {}
    for name in sys.argv[1:] or bundled_names():
        kept[name] = summary(name)
        print(name, kept[name], flush=True)
    rows = ",\n".join(f" {json.dumps(name)}: {json.dumps(kept[name])}" for name in sorted(kept))
    VERDICTS.write_text(f"{{\n{rows}\n}}\n", encoding="utf-8")
