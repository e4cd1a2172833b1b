"""Everything that boardgen raises on purpose. Each message is written for a maker and needs no traceback."""

from collections.abc import Iterable
from dataclasses import dataclass


class BoardgenError(Exception):
    """The base of boardgen's errors."""

    exit_status = 3


class FailedCheckError(BoardgenError):
    """The layout or record was read, and failed its check."""

    exit_status = 1


class InputError(BoardgenError):
    """A file, argument or option that the maker can correct."""

    exit_status = 2


class MachineError(BoardgenError):
    """The machine failed: a full disk, a missing library, a CAD error."""

    exit_status = 3


class ClosedPipeError(MachineError):
    """An output file was a pipe, and its reader left before the end."""

    exit_status = 141  # as a shell reports SIGPIPE


@dataclass(frozen=True)
class Fault:
    """One thing wrong with a config."""

    cause: str
    fix: str = ""
    line: int | None = None
    key: str = ""
    cells: tuple[str, ...] = ()

    def describe(self, source: str) -> str:
        place = source if self.line is None else f"{source}, line {self.line}"
        cause = f"{self.key}: {self.cause}" if self.key else self.cause
        return f"{place}: {cause}\n    {self.fix}" if self.fix else f"{place}: {cause}"


class ConfigError(InputError):
    """All the faults of one config."""

    def __init__(self, source: str, faults: Iterable[Fault]) -> None:
        self.source = source
        self.faults = tuple(faults)
        super().__init__(source, self.faults)

    def __str__(self) -> str:
        return "\n".join(fault.describe(self.source) for fault in self.faults)


@dataclass(eq=False)
class BadValueError(ValueError):
    """A value that cannot be read, and how to mend it. The config reader adds the file, line and key."""

    cause: str
    fix: str = ""
    usable: object = None
    """The part of it that can be used. That stands in for it, so that a board with faults can still be drawn."""
    row: int | None = None
    """In a value of several lines, the one at fault, counted from 0."""

    def __str__(self) -> str:
        return self.cause


def explained(error: Exception) -> BoardgenError:
    """Any failure, in a maker's words."""
    if isinstance(error, BoardgenError):
        return error
    if isinstance(error, MemoryError):
        return MachineError("The machine ran out of memory.\n    Close other programs, or try --workers 1.")
    if isinstance(error, OSError):
        return MachineError(f"{error.filename or 'The machine failed'}: {error.strerror or error}")
    if isinstance(error, ImportError):
        return MachineError(f"A library is missing or broken: {error}\n    Install boardgen again.")
    return MachineError(
        f"boardgen met a fault of its own: {type(error).__name__}: {error}\n"
        "    Run it again with BOARDGEN_TRACEBACK=1, and report what that prints."
    )
