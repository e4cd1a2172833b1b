"""What is made from the options' declarations: a JSON Schema for editors and forms, and the config of `new`."""

import ast
import inspect
import itertools
import textwrap
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, get_origin

from pydantic import TypeAdapter

from boardgen.config.model import Layout
from boardgen.config.section import KeyPath, Section, section_in
from boardgen.config.values import AMERICAN, Several
from boardgen.config.writing import numbers_restored, to_yaml

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_FIRST_KEYS = ("format", "game", "title", "board", "players")  # then the game's own, then the rest
_WIDTH = 118
_COMMENT_COLUMN = 30


def schema_of(games: Mapping[str, type[Layout]]) -> dict[str, Any]:
    """It describes configs in their tidy form; boardgen itself also reads looser spellings."""
    head = {"$schema": _DIALECT, "title": "boardgen config"}
    if len(games) == 1:
        return head | _game_schema(*games.values())
    return head | {
        "type": "object",
        "required": ["game"],
        "properties": {"game": {"enum": list(games), "description": "Which game this is."}},
        "allOf": [
            {"if": {"properties": {"game": {"const": name}}}, "then": _game_schema(layout_type)}
            for name, layout_type in games.items()
        ],
    }


def schema_at(schema: Mapping[str, Any], path: KeyPath) -> Mapping[str, Any]:
    """Empty if there is no such key."""
    for step in path:
        listed = schema.get("items") if isinstance(step, int) else schema.get("properties", {}).get(step)
        schema = listed or (isinstance(step, str) and schema.get("additionalProperties")) or {}
    return schema


def _game_schema(layout_type: type[Layout]) -> dict[str, Any]:
    schema: dict[str, Any] = _section_schema(layout_type) | {"required": ["game"]}
    options = schema["properties"]
    shared = [key for key in Layout.options() if key not in _FIRST_KEYS]
    schema["properties"] = {key: options[key] for key in options if key not in shared} | {
        key: options[key] for key in shared
    }
    schema["patternProperties"] = {"^[$]schema$": {"type": "string"}}
    return schema


def _section_schema(section: type[Section]) -> dict[str, Any]:
    options = {field.alias or name: _option_schema(section, name) for name, field in section.model_fields.items()}
    american = {f"^{other}$": options[key] for other, key in AMERICAN.items() if key in options}
    schema: dict[str, Any] = {"type": "object", "additionalProperties": False, "properties": options}
    if section.SHORT_FOR:
        schema |= {"type": ["object", "string"], "shortFor": section.SHORT_FOR}
    return schema | {"patternProperties": american} if american else schema


def _option_schema(owner: type[Section], name: str) -> dict[str, Any]:
    """An option that only changes its base's default has that one's help."""
    field = owner.model_fields[name]
    declarations = [base.model_fields.get(name) for base in owner.__mro__ if issubclass(base, Section)]
    words = next((found.description for found in declarations if found and found.description), "")
    kind: Any = field.annotation
    schema: dict[str, Any]
    if section := section_in(kind):
        schema = _section_schema(section)
        schema = {"type": "array", "items": schema} if get_origin(kind) is tuple else schema
        schema = {"type": "object", "additionalProperties": schema} if get_origin(kind) is dict else schema
    else:
        declared: Any = Annotated[kind, *field.metadata] if field.metadata else kind
        adapter = TypeAdapter(declared)
        schema = adapter.json_schema()
        schema = schema["anyOf"][0] if "anyOf" in schema else schema
        if field.default_factory is None and not field.is_required() and field.default is not None:
            schema["default"] = adapter.dump_python(field.default, mode="json")
    for annotation in field.metadata:
        schema |= annotation.schema if isinstance(annotation, Several) else {}
    return schema | {"description": " ".join(words.split())}


def _help_texts(section: type) -> dict[str, str]:
    """Each option's docstring, or else the one in a base. Pydantic would read them all as each process starts."""
    texts: dict[str, str] = {}
    for base in reversed(section.__bases__) if section is not Section else ():
        texts |= _help_texts(base)
    declared: Any = ast.parse(inspect.getsource(section)).body[0]
    for statements in itertools.pairwise(declared.body):
        match statements:
            case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                texts[name] = " ".join(text.split())
    return texts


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
