"""A text's plain data, with the place of each key and value, whatever its syntax."""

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


def too_deep(line: int | None = None) -> UnreadableError:
    cause = f"the nesting is past the limit of {MAX_DEPTH} deep"
    return UnreadableError(cause, "Check the brackets and indents.", line)


def check_limits(depth: int, values: int, line: int | None = None) -> None:
    if depth > MAX_DEPTH:
        raise too_deep(line)
    if values > MAX_VALUES:
        cause = f"the config is past the limit of {MAX_VALUES:,} keys and values"
        raise UnreadableError(cause, "Use a map, or rectangles such as D3:H3.", line)


def repeated_key(key: str, first_line: int | None, line: int | None) -> Fault:
    return Fault(f"{key[:40]} is given twice, on lines {first_line} and {line}", "Merge the two, or remove one.", line)


@dataclass
class Node:
    """A value, and where it stands in the text. In TOML only its line is known."""

    value: Any
    line: int | None = None
    start: int = 0
    end: int = 0
    style: str = ""
    """A scalar's quote or block sign; `alias`; `flow` for what is in brackets; `block` for what is indented."""
    lead: int = 0
    """Where its entry starts: at its key or dash."""
    key: "Node | None" = None
    children: dict[str | int, "Node"] = field(default_factory=dict)
    """By the key's `spelling`, or by index."""
    size: int = 1
    depth: int = 0

    @property
    def is_one_line(self) -> bool:
        return all(child.line == self.line for child in self.children.values())


@dataclass
class Document:
    root: Node
    text: str = ""
    """What the nodes' positions count in: the text with its slips mended, line for line."""
    faults: list[Fault] = field(default_factory=list)
    aliases: list[tuple[Node, Node]] = field(default_factory=list)
    """Each with the node that it refers to."""

    @property
    def data(self) -> Any:
        return self.root.value

    def trail(self, path: KeyPath) -> list[Node]:
        """The root, and then the node of each step, as far as the path is written."""
        nodes = [self.root]
        for step in path:
            child = nodes[-1].children.get(step if isinstance(nodes[-1].value, list) else spelling(str(step)))
            if child is None:
                break
            nodes.append(child)
        return nodes

    def line_of(self, path: KeyPath, row: int | None = None) -> int | None:
        """The line of this key, or of the nearest above it that was written. `row` is a line of its value."""
        _, *nodes = self.trail(path if row is None else (*path, row))
        if not nodes:
            return None
        node = nodes[-1]
        if row is not None and node.line and node.style in ("|", '"""', "'''"):
            return max(node.line, self.text.count("\n", 0, node.start) + 1) + 1 + row
        return node.line
