"""A config's plain data, with the line of each key, whatever its syntax."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from boardgen.config.section import KeyPath
from boardgen.config.values import spelling
from boardgen.core.errors import ConfigError, Fault

MAX_DEPTH = 20
MAX_VALUES = 5_000
MAX_EXPANDED = 100_000

Syntax = Literal["yaml", "toml", "json"]


@dataclass(frozen=True)
class Source:
    """The text that a layout was read from."""

    text: str = ""
    syntax: Syntax = "yaml"
    folder: Path | None = None
    """Where the paths in it start from. Without one, it may name only `files`."""
    files: tuple[tuple[str, Path], ...] = ()
    """Names that it may use, each with the file that it stands for."""
    label: str = "config"
    """What its faults call it."""


class UnreadableError(Exception):
    """A fault that stops the reading."""

    def __init__(self, cause: str, fix: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.fault = Fault(cause, fix, line)


@contextmanager
def faults_of(label: str) -> Iterator[None]:
    """Turns an `UnreadableError` into the `ConfigError` of the file of this name."""
    try:
        yield
    except UnreadableError as error:
        raise ConfigError(label, [error.fault]) from None


def too_deep(line: int | None) -> UnreadableError:
    return UnreadableError(
        f"the nesting is past the limit of {MAX_DEPTH} deep", "Check the brackets and indents.", line
    )


def too_many_values(line: int | None) -> UnreadableError:
    return UnreadableError(
        f"the config is past the limit of {MAX_VALUES:,} keys and values",
        "Use a map, or rectangles such as D3:H3.",
        line,
    )


def repeated_key(key: str, first_line: int, line: int) -> Fault:
    return Fault(f"{key[:40]} is given twice, on lines {first_line} and {line}", "Merge the two, or remove one.", line)


def tidy_path(path: KeyPath) -> KeyPath:
    return tuple(spelling(step) if isinstance(step, str) else step for step in path)


@dataclass
class Document:
    data: Any
    lines: dict[KeyPath, int] = field(default_factory=dict)
    """By `tidy_path`."""
    blocks: set[KeyPath] = field(default_factory=set)
    """The values whose rows each have a line of the file, starting below their key."""
    faults: list[Fault] = field(default_factory=list)

    def line_of(self, path: KeyPath, row: int | None = None) -> int | None:
        """The line of this key, or of the nearest above it that was written."""
        path = tidy_path(path)
        if row is not None:
            if path in self.blocks:
                return self.lines[path] + 1 + row
            path = (*path, row)
        return next((self.lines[path[:end]] for end in range(len(path), 0, -1) if path[:end] in self.lines), None)
