"""Plain data as YAML, TOML or JSON, in the manner that a person would type it."""

import json
import re
from collections.abc import Mapping
from typing import Any

from boardgen.config.document import Syntax

_BARE = re.compile(r"[^\W_](?:[\w+./-]|:(?! )| (?=\w))*(?<!:)")
_READ_AS_OTHER = re.compile(r"(?i:null|true|false|yes|no|on|off|y|n)|[0-9][0-9._:eE+-]*|0[xo].*")


def to_yaml(data: Mapping[str, Any]) -> str:
    return "".join(f"{key_text(key)}:{indented(value, '')}\n" for key, value in data.items())


def inline(value: Any, syntax: Syntax = "yaml") -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(pair(key, item, syntax) for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(inline(item, syntax) for item in value) + "]"
    if syntax == "yaml" and isinstance(value, str) and _BARE.fullmatch(value) and not _READ_AS_OTHER.fullmatch(value):
        return value
    text = json.dumps(int(value) if isinstance(value, float) and value.is_integer() else value, ensure_ascii=False)
    return "".join(sign if sign.isprintable() or sign > "\uffff" else f"\\u{ord(sign):04x}" for sign in text)


def pair(key: object, value: Any, syntax: Syntax) -> str:
    return f"{key_text(key, syntax)}{' = ' if syntax == 'toml' else ': '}{inline(value, syntax)}"


def key_text(key: object, syntax: Syntax = "yaml") -> str:
    bare = syntax != "json" and re.fullmatch("[A-Za-z0-9_-]+" if syntax == "toml" else "[0-9]+", str(key))
    return str(key) if bare else inline(str(key), syntax)


def indented(value: Any, indent: str) -> str:
    """A YAML value as it follows the colon of a key at this indent."""
    inner = f"\n{indent}  "
    if has_rows(value):
        return " |" + "".join(inner + row for row in value.splitlines())
    if isinstance(value, Mapping) and not all(str(key).isdecimal() for key in value):
        return "".join(f"{inner}{key_text(key)}:{indented(item, indent + '  ')}" for key, item in value.items())
    if isinstance(value, list | tuple) and any(isinstance(item, Mapping) or len(str(item)) > 20 for item in value):
        return "".join(f"{inner}- {inline(item)}" for item in value)
    return " " + inline(value)


def has_rows(value: Any) -> bool:
    """Whether it is lines of text that need no escapes, such as a map."""
    plain = isinstance(value, str) and re.fullmatch(r'(?!\s*\Z)[^"\'\\#]*\n[^"\'\\#]*', value)
    return bool(plain) and value.replace("\n", "").isprintable()


def numbers_restored(value: Any) -> Any:
    """The reader keeps numbers as text; written back as they are, they would gain quotes."""
    if isinstance(value, Mapping):
        return {str(key): numbers_restored(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [numbers_restored(item) for item in value]
    plain = isinstance(value, str) and re.fullmatch(r"true|false|-?(0|[1-9][0-9]{0,8})(\.[0-9]{0,5}[1-9])?", value)
    return json.loads(value) if plain else value
