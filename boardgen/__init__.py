"""Prove and playtest a board-game layout, then write its 3D-print files, LEGO model and rules sheet.

The names in `__all__` are the public API. Each loads on first use, which keeps `import boardgen` quick.
"""

import importlib

from boardgen.version import __version__

TYPE_CHECKING = False  # `typing` is slow to import, and until it is, the command cannot catch Ctrl-C

if TYPE_CHECKING:
    from boardgen.api import (
        build,
        check,
        compare,
        fit,
        invent,
        load,
        loads,
        measure,
        new,
        replay,
        show,
        simulate,
        solve,
        themes,
        translate,
        tune,
    )
    from boardgen.config.model import Layout
    from boardgen.core.errors import BoardgenError, ConfigError, FailedCheckError, Fault, InputError, MachineError
    from boardgen.core.findings import Finding
    from boardgen.kit.assembly import Kit, UnplayableError
    from boardgen.kit.verdict import Verdict
    from boardgen.lab.compare import Comparison
    from boardgen.lab.invent import Invention
    from boardgen.lab.tune import Tuning
    from boardgen.media.printing.fit.writer import FitTest
    from boardgen.media.printing.measure.grid import Measurement
    from boardgen.playtest.records import IllegalRecordError, Replay
    from boardgen.playtest.simulation import Simulation
    from boardgen.playtest.solver import Solution

_NAMES_BY_MODULE = {
    "api": "build check compare fit invent load loads measure new replay show simulate solve themes translate tune",
    "config.model": "Layout",
    "core.errors": "BoardgenError ConfigError FailedCheckError Fault InputError MachineError",
    "core.findings": "Finding",
    "kit.assembly": "Kit UnplayableError",
    "lab.compare": "Comparison",
    "lab.invent": "Invention",
    "lab.tune": "Tuning",
    "playtest.records": "IllegalRecordError Replay",
    "playtest.simulation": "Simulation",
    "playtest.solver": "Solution",
    "media.printing.fit.writer": "FitTest",
    "media.printing.measure.grid": "Measurement",
    "kit.verdict": "Verdict",
}

__all__ = [
    "BoardgenError",
    "Comparison",
    "ConfigError",
    "FailedCheckError",
    "Fault",
    "Finding",
    "FitTest",
    "IllegalRecordError",
    "InputError",
    "Invention",
    "Kit",
    "Layout",
    "MachineError",
    "Measurement",
    "Replay",
    "Simulation",
    "Solution",
    "Tuning",
    "UnplayableError",
    "Verdict",
    "__version__",
    "build",
    "check",
    "compare",
    "fit",
    "invent",
    "load",
    "loads",
    "measure",
    "new",
    "replay",
    "show",
    "simulate",
    "solve",
    "themes",
    "translate",
    "tune",
]

if not TYPE_CHECKING:  # so that a type checker still catches a misspelt name

    def __getattr__(name: str) -> object:
        for module, names in _NAMES_BY_MODULE.items():
            if name in names.split():
                return getattr(importlib.import_module(f"boardgen.{module}"), name)
        raise AttributeError(f"module 'boardgen' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
