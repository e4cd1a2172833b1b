"""The base of every mapping in a config, and finding a key in a layout or in the data as the maker wrote it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field, SerializationInfo, model_serializer, model_validator

from boardgen.config.values import shown, spelling
from boardgen.core.board import Cell
from boardgen.core.errors import BadValueError

KeyPath = tuple[str | int, ...]


class Section(BaseModel):
    """Each option is declared once, here: validation, `new`, the schema, the reference and the form read it."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True, defer_build=True)

    SHORT_FOR: ClassVar[str | None] = None
    """The key that a single word stands for, as `printer: NAME` does for `printer: {preset: NAME}`."""
    FOREIGN: ClassVar[Mapping[str, tuple[str, str]]] = {}
    """Keys that only another game has here, each with the cause and the fix."""

    @classmethod
    def options(cls) -> dict[str, Any]:
        """The type of each option, by its key in a config."""
        return {option.alias or name: option.annotation for name, option in cls.model_fields.items()}

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, given: object) -> object:
        if isinstance(given, cls):
            return given
        if given == "":  # a heading whose lines are all commented out
            return {}
        if cls.SHORT_FOR and isinstance(given, str):
            return {cls.SHORT_FOR: given}
        if not isinstance(given, Mapping):
            raise BadValueError(
                f"keys and values are needed here, not {shown(given)}",
                f"Write each as `key: value`, with a space after the colon. The keys are {', '.join(cls.options())}.",
            )
        known = cls.options()
        tidy = {spelling(str(key)): value for key, value in given.items() if key != "$schema"}
        return {key: value for key, value in tidy.items() if key not in known or not _is_null(value, known[key])}

    def given(self, name: str) -> bool:
        return name in self.model_fields_set

    def implied(self) -> dict[str, Any]:
        """The defaults that follow from this section's other values."""
        return {}

    def with_implied(self) -> Self:
        return self.model_copy(update={name: value for name, value in self.implied().items() if not self.given(name)})

    @model_serializer(mode="wrap")
    def _without_implied(self, write: Any, info: SerializationInfo) -> Any:
        # Left out, they go on following: a new pitch brings its own pocket.
        follow = {} if info.context and info.context["implied"] else self.implied()
        implied = {name for name, value in follow.items() if getattr(self, name) == value}
        return {key: value for key, value in write(self).items() if key not in implied and value is not None}


def defaults() -> Any:
    """For a section that is left out. It is read as an empty one, since making one would build a second validator."""
    return Field(default_factory=dict, validate_default=True)


def section_in(annotation: Any) -> type[Section] | None:
    """The section that an option is, or holds several of."""
    options = (annotation, *get_args(annotation))
    return next((option for option in options if isinstance(option, type) and issubclass(option, Section)), None)


def _is_null(value: object, expected: Any) -> bool:
    """Null asks for the default, but a frog may be named Null."""
    return value is None or (value in ("null", "~") and (get_origin(expected) or expected) is not str)


@dataclass(frozen=True)
class Conflict:
    """Values that are each well formed but contradict each other."""

    path: KeyPath
    cause: str
    fix: str
    cells: tuple[Cell, ...] = ()


@dataclass
class Review:
    """What comes to light while a layout's defaults are filled in."""

    conflicts: list[Conflict] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def refuse(self, path: KeyPath, cause: str, fix: str, *cells: Cell) -> None:
        self.conflicts.append(Conflict(path, cause, fix, cells))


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
