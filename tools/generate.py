"""Rewrite the files that are made from the options' declarations: `python -m tools.generate`."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from boardgen.config.schema import describe, item_keys
from boardgen.config.writing import to_yaml
from boardgen.games import GAMES
from boardgen.games.loading import SCHEMA_FILE, json_schema

ROOT = Path(__file__).parent.parent
_LONGEST_DEFAULT = 90
_INTRODUCTION = """\
# Config reference

Every key, with its default and limits. [Files and limits](files.md) explains the syntax, and how your keys meet the
defaults. `python -m tools.generate` writes this page from the declarations in the source.
"""


def generated() -> dict[Path, str]:
    return {
        ROOT / "configs" / SCHEMA_FILE: json.dumps(json_schema(), indent=1, ensure_ascii=False) + "\n",
        ROOT / "docs" / "reference" / "keys.md": _reference(),
    }


def _reference() -> str:
    rows = {f"`game: {name}`": list(_rows(json_schema(name), "")) for name in GAMES}
    shared = [row for row in next(iter(rows.values())) if all(row in others for others in rows.values())]
    tables = {title: [row for row in own if row not in shared] for title, own in rows.items()} | {"Every game": shared}
    return _INTRODUCTION + "".join(
        f"\n## {title}\n\n| Key | Default | Meaning |\n|---|---|---|\n{''.join(table)}"
        for title, table in tables.items()
    )


def _rows(section: Mapping[str, Any], prefix: str) -> Iterator[str]:
    first_with_keys: dict[tuple[str, ...], str] = {}
    for name, option in section.get("properties", {}).items():
        keys = tuple(_rows(option, ""))
        first = first_with_keys.setdefault(keys, name) if keys else name
        same = "" if first == name else f" It has the keys of `{prefix}{first}`."
        yield f"| `{prefix}{name}` | {_default(option)} | {describe(option)}{same} |\n"
        if not same:
            yield from _rows(option, f"{prefix}{name}.")
        yield from _rows({"properties": item_keys(option)}, f"{prefix}{name}{'[]' if 'items' in option else '.NAME'}.")


def _default(option: Mapping[str, Any]) -> str:
    if "default" not in option:
        return ""
    text = to_yaml({"default": option["default"]}).removeprefix("default:").strip()
    return f"`{text}`" if "\n" not in text and len(text) < _LONGEST_DEFAULT else "the stock game's"


if __name__ == "__main__":
    for path, content in generated().items():
        path.write_text(content, encoding="utf-8")
