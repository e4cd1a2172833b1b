"""A JSON Schema for editors and forms, made from the options' declarations."""

import ast
import functools
import inspect
import itertools
from collections.abc import Mapping
from typing import Annotated, Any, get_origin

from pydantic import TypeAdapter
from pydantic.fields import FieldInfo

from boardgen.config.model import Layout
from boardgen.config.section import KeyPath, Section, is_by_name, section_in
from boardgen.config.values import AMERICAN, Several

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_FIRST_KEYS = ("format", "game", "title", "board", "players")  # then the game's own, then the rest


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
    options = {
        field.alias or name: _option_schema(field) | {"description": _help_texts(section).get(name, "")}
        for name, field in section.model_fields.items()
    }
    american = {f"^{other}$": options[key] for other, key in AMERICAN.items() if key in options}
    schema: dict[str, Any] = {"type": "object", "additionalProperties": False, "properties": options}
    if section.SHORT_FOR:
        schema |= {"type": ["object", "string"], "shortFor": section.SHORT_FOR}
    return schema | {"patternProperties": american} if american else schema


def _option_schema(field: FieldInfo) -> dict[str, Any]:
    kind: Any = field.annotation
    schema: dict[str, Any]
    if section := section_in(kind):
        schema = _section_schema(section)
        schema = {"type": "array", "items": schema} if get_origin(kind) is tuple else schema
        schema = {"type": "object", "additionalProperties": schema} if is_by_name(kind) else schema
    else:
        declared: Any = Annotated[kind, *field.metadata] if field.metadata else kind
        adapter = TypeAdapter(declared)
        schema = adapter.json_schema()
        schema = schema["anyOf"][0] if "anyOf" in schema else schema
        if field.default_factory is None and not field.is_required() and field.default is not None:
            schema["default"] = adapter.dump_python(field.default, mode="json")
    for annotation in field.metadata:
        schema |= annotation.schema if isinstance(annotation, Several) else {}
    return schema


@functools.cache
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
