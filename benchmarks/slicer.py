"""Runs PrusaSlicer on a plate, as a maker would."""

import configparser
import functools
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from boardgen.config.sections.printing import Printer

PROGRAM = shutil.which("prusa-slicer")

# A printer of ordinary speed. The layers, walls and infill come from the plate.
_PROFILE = {
    "fill-pattern": "grid", "infill-anchor": 2.5, "infill-anchor-max": 12, "skirts": 0, "filament-density": 1.24,
    "perimeter-speed": 60, "external-perimeter-speed": 35, "small-perimeter-speed": 25, "infill-speed": 120,
    "solid-infill-speed": 100, "top-solid-infill-speed": 50, "gap-fill-speed": 40, "first-layer-speed": 25,
    "travel-speed": 180, "retract-length": 0.8, "gcode-flavor": "marlin2",
}  # fmt: skip
_PROFILES = Path("/usr/share/PrusaSlicer/profiles")
_ENDER = ("0.20 mm NORMAL (0.4 mm nozzle) @CREALITY", "Generic PLA @CREALITY")
OWN_PROFILES = {
    "ender-3": ("Creality", "Creality Ender-3 (0.4 mm nozzle)", *_ENDER),
    "ender-3-v2": ("Creality", "Creality Ender-3 V2 (0.4 mm nozzle)", *_ENDER),
    "ender-3-s1": ("Creality", "Creality Ender-3 S1 (0.4 mm nozzle)", *_ENDER),
    "prusa-mk3s": ("PrusaResearch", "Original Prusa i3 MK3S & MK3S+", "0.20mm QUALITY @MK3", "Generic PLA"),
    "prusa-mini": ("PrusaResearch", "Original Prusa MINI & MINI+", "0.20mm QUALITY @MINI", "Generic PLA"),
}
"""The presets for which PrusaSlicer 2.5 has profiles: the vendor, printer, print and filament."""
_LINE_WIDTH = 1.125  # of the nozzle
_TOWER_WIDTH = 54  # with its brim, inside the 60 that a plate leaves
_SECONDS = {"d": 86400, "h": 3600, "m": 60, "s": 1}
_FILAMENT_GRAMS = 1.24e-3 * 3.14159 * (1.75 / 2) ** 2  # in a millimetre


@dataclass(frozen=True)
class Sliced:
    gcode: str

    @property
    def grams_by_extruder(self) -> list[float]:
        lengths = re.findall(r"^; filament used \[mm\] = (.*)", self.gcode, re.M)[0]
        return [float(length) * _FILAMENT_GRAMS for length in lengths.split(",")]

    @property
    def grams(self) -> float:
        return sum(self.grams_by_extruder)

    @property
    def minutes(self) -> float:
        time = re.findall(r"^; estimated printing time \(normal mode\) = (.*)", self.gcode, re.M)[0]
        return sum(int(count) * _SECONDS[unit] for count, unit in re.findall(r"(\d+)([dhms])", time)) / 60

    def layers_with(self, command: str) -> list[int]:
        """The layers, counted from 1, in which a line of G-code matches."""
        layers = self.gcode.split(";LAYER_CHANGE")
        return [number for number, layer in enumerate(layers) if re.search(rf"^{command}$", layer, re.M)]

    def extrusions(self) -> Iterator[tuple[str, float, float]]:
        """The kind and the end of each printed line. A move names only the axes that change."""
        kind, place = "", {"X": 0.0, "Y": 0.0}
        for line in self.gcode.splitlines():
            if line.startswith(";TYPE:"):
                kind = line.removeprefix(";TYPE:")
            elif line.startswith("G1 "):
                words = {word[0]: float(word[1:]) for word in line.partition(";")[0].split()}
                moved = {axis: words[axis] for axis in place if axis in words}
                place |= moved
                if moved and words.get("E", 0) > 0:
                    yield kind, place["X"], place["Y"]


def run(*arguments: object) -> str:
    done = subprocess.run([str(PROGRAM), *map(str, arguments)], capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(f"PrusaSlicer failed: {done.stderr or done.stdout}")
    return done.stdout


@functools.cache
def own_profile(preset: str) -> str:
    """PrusaSlicer's own settings for a printer, with all that they inherit, as a file for `--load`."""
    vendor, *names = OWN_PROFILES[preset]
    bundle = configparser.ConfigParser(interpolation=None, strict=False, delimiters="=")
    bundle.read(_PROFILES / f"{vendor}.ini", encoding="utf-8")

    def flattened(kind: str, name: str) -> dict[str, str]:
        own, settings = dict(bundle[f"{kind}:{name}"]), {}
        for parent in filter(None, map(str.strip, own.pop("inherits", "").split(";"))):
            settings |= flattened(kind, parent)
        return settings | own

    settings = flattened("printer", names[0]) | flattened("print", names[1]) | flattened("filament", names[2])
    return "".join(f"{key} = {value}\n" for key, value in settings.items())


def slice_plate(
    path: Path,
    printer: Printer,
    *,
    extruders: int = 1,
    tower: list[float] | None = None,
    profile: bool = True,
    first_layer: float | None = None,
) -> Sliced:
    """In place on the bed, by the printer's own profile if the slicer has one.

    Without `profile`, at the slicer's own defaults but for the nozzle and first layer.
    """
    width, depth = printer.bed
    settings: dict[str, object] = {
        "bed-shape": f"0x0,{width}x0,{width}x{depth},0x{depth}",
        "max-print-height": printer.height,
        # With fewer nozzle diameters than colours, it prints in one colour and says nothing.
        "nozzle-diameter": ",".join([str(printer.nozzle)] * extruders),
        # With fewer offsets, it reads past their end and shifts the purge tower by whatever it finds there.
        "extruder-offset": ",".join(["0x0"] * extruders),
        "first-layer-height": first_layer or printer.layer,
    }
    flags = ["--export-gcode", "--dont-arrange", "--gcode-label-objects"]
    has_own = profile and printer.preset in OWN_PROFILES
    if not has_own:
        flags += ["--use-relative-e-distances", "--layer-gcode=G92 E0"]
    if profile and not has_own:
        line = _LINE_WIDTH * printer.nozzle
        settings |= _PROFILE | {"extrusion-width": line, "first-layer-extrusion-width": line}
    if tower:
        inset = (tower[2] - tower[0] - _TOWER_WIDTH) / 2
        settings |= {
            "wipe-tower-x": tower[0] + inset,
            "wipe-tower-y": tower[1] + inset,
            "wipe-tower-width": _TOWER_WIDTH,
        }
        flags += ["--wipe-tower", "--single-extruder-multi-material", "--no-single-extruder-multi-material-priming"]
    with tempfile.TemporaryDirectory() as folder:
        output, loaded = Path(folder) / "plate.gcode", Path(folder) / "profile.ini"
        if has_own:
            loaded.write_text(own_profile(printer.preset), encoding="utf-8")
            flags.append(f"--load={loaded}")
        run(*flags, *(f"--{key}={value}" for key, value in settings.items()), "--output", output, path)
        return Sliced(output.read_text())
