"""Finding a config key in a layout, and in the data as the maker wrote it."""

from collections.abc import Iterator, Mapping
from typing import Any

from boardgen.config.section import KeyPath, Section
from boardgen.config.values import spelling


def as_spelt(holder: Any, step: str | int) -> Any:
    """The key or index under which a mapping or list holds this step, or None."""
    if isinstance(holder, Mapping):
        wanted = spelling(str(step))
        return next((key for key in holder if spelling(str(key)) == wanted), None)
    within = isinstance(holder, list | tuple) and isinstance(step, int) and 0 <= step < len(holder)
    return step if within else None


def value_at(root: Any, path: KeyPath) -> Any:
    """The value in a layout or in plain data, or None."""
    for step in path:
        if isinstance(root, Section):
            names = {field.alias or name: name for name, field in type(root).model_fields.items()}
            root = getattr(root, names[step]) if isinstance(step, str) and step in names else None
        else:
            key = as_spelt(root, step)
            root = None if key is None else root[key]
    return root


def values_in(root: Any, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    """Every value in a layout or in plain data, at any depth, with its key."""
    yield path, root
    if isinstance(root, Section):
        root = {field.alias or name: getattr(root, name) for name, field in type(root).model_fields.items()}
    if isinstance(root, Mapping) or type(root) in (list, tuple):
        for step, value in root.items() if isinstance(root, Mapping) else enumerate(root):
            yield from values_in(value, (*path, step))


def key_name(path: KeyPath) -> str:
    """As a fault names it: `players[1].start`."""
    return "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in path).lstrip(".")
