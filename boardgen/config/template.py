"""The commented config that `new` writes, made from the options' declarations."""

import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

from boardgen.config.writing import numbers_restored, to_yaml

_WIDTH = 118
_COMMENT_COLUMN = 30


def commented_config(schema: Mapping[str, Any], stock: Mapping[str, Any]) -> str:
    """What `stock` gives is written out; every other option is shown commented out, with its default."""
    lines = [
        "# Spaces are named as on a chess board, with A1 at the bottom left.",
        "# To use an option that is commented out, remove the # before it, and before its heading.",
    ]
    for key, option in schema["properties"].items():
        lines += ["", *_entry(key, option, numbers_restored(stock.get(key)), "")]
    return "\n".join(lines) + "\n"


def describe(option: Mapping[str, Any]) -> str:
    """An option's help, with its limits or choices."""
    low, high, words = option.get("minimum"), option.get("maximum"), option["description"]
    if low != high:
        return f"{words} From {low:g} to {high:g}."
    if len(choices := option.get("enum", ())) > 1 and not all(choice in words for choice in choices):
        return f"{words} One of {', '.join(choices)}."
    return words


def _entry(key: str, option: Mapping[str, Any], value: Any, indent: str) -> Iterator[str]:
    if "properties" not in option:
        yield from _value(key, option, value, indent)
        return
    if indent and "shortFor" in option:
        words = f"{option['description']} One word, or the keys {', '.join(option['properties'])}."
        yield from _value(key, {"description": words}, value, indent)
        return
    # An editor takes a heading with nothing under it for a fault, so one default is written out.
    defaults = [{name: inner["default"]} for name, inner in option["properties"].items() if "default" in inner]
    given = value or next(iter(defaults), {})
    yield from _comment(describe(option), indent)
    yield f"{indent}{'' if given else '# '}{key}:"
    for name, inner in option["properties"].items():
        yield from _entry(name, inner, given.get(name), indent + "  ")


def _value(key: str, option: Mapping[str, Any], value: Any, indent: str) -> Iterator[str]:
    shown = option.get("default") if value is None else value
    text = f"{key}:" if shown is None else to_yaml({key: shown}).rstrip()
    text = textwrap.indent(text, f"{indent}# " if value is None else indent)
    beside = f"{text:<{_COMMENT_COLUMN - 2}}  # {describe(option)}"
    keys = list(_inner_keys(option, indent, "  "))
    if "\n" not in text and len(beside) <= _WIDTH and not keys:
        yield beside
        return
    yield from _comment(describe(option), indent)
    yield from keys
    yield text


def item_keys(option: Mapping[str, Any]) -> Mapping[str, Any]:
    """The keys of each item of a list, or of each thing that goes by the maker's own name."""
    return (option.get("items") or option.get("additionalProperties") or {}).get("properties", {})


def _inner_keys(option: Mapping[str, Any], indent: str, inset: str) -> Iterator[str]:
    for name, inner in item_keys(option).items():
        yield from _comment(f"{inset}{name}: {describe(inner)}", indent)
        yield from _inner_keys(inner, indent, inset + "  ")


def _comment(text: str, indent: str) -> list[str]:
    first, rest = f"{indent}## ", f"{indent}##     "
    return textwrap.wrap(text, _WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)
