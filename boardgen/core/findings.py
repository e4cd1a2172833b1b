"""What a check can say is wrong with a layout."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from boardgen.core.board import Cell

UNPRINTABLE = "unprintable"


class Severity(StrEnum):
    WARNING = "warning"
    ERROR = "error"


@dataclass(frozen=True)
class Finding:
    code: str
    severity: Severity
    message: str
    hint: str
    cells: tuple[Cell, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {
            "code": self.code,
            "severity": self.severity.value,
            "cells": [str(cell) for cell in self.cells],
            "message": self.message,
            "hint": self.hint,
        }
