"""Slices every plate of some kits, and compares the guide's grams and minutes with PrusaSlicer's.

python -m benchmarks.estimates [--defaults] [--printer PRESET] [CONFIG ...]
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.harness import report
from benchmarks.slicer import OWN_PROFILES, PROGRAM, slice_plate
from boardgen import api
from boardgen.games.loading import from_data, load


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("configs", nargs="*", default=["hoppy-trails", "frog-rush"])
    parser.add_argument("--defaults", action="store_true", help="PrusaSlicer's own line widths, patterns and speeds")
    parser.add_argument("--printer", choices=OWN_PROFILES, help="in place of the configs', by the slicer's own profile")
    options = parser.parse_args()
    if not PROGRAM:
        raise SystemExit("Install prusa-slicer.")
    grams, minutes = [], []
    for config in options.configs:
        layout = load(config)
        if options.printer:
            layout = from_data(layout.to_data() | {"printer": options.printer})
        with tempfile.TemporaryDirectory() as folder:
            plates = api.build(layout, folder, only="print", force=True).manifest["plates"]
            for plate in {str(plate["parts"]): plate for plate in plates}.values():  # equal plates once
                path = Path(folder) / plate["files"]["prusa"]
                extruders = len(plate["colours"]) if plate["tower"] else 1
                sliced = slice_plate(
                    path, layout.printer, extruders=extruders, tower=plate["tower"], profile=not options.defaults
                )
                grams.append(100 * (plate["grams"] / sliced.grams - 1))
                minutes.append(100 * (plate["minutes"] / sliced.minutes - 1))
                print(
                    f"{config} {path.stem}: {plate['grams']} g against {sliced.grams:.1f} ({grams[-1]:+.0f}%), "
                    f"{plate['minutes']} min against {sliced.minutes:.0f} ({minutes[-1]:+.0f}%)",
                    flush=True,
                )
    for name, errors, limit in (
        ("grams", grams, 15),
        ("time", minutes, None if options.defaults else 25 if options.printer else 15),
    ):
        detail = f"{min(errors):+.0f}% to {max(errors):+.0f}% over {len(errors)} plates"
        report(f"worst error in {name}, %", max(map(abs, errors)), at_most=limit, detail=detail)


if __name__ == "__main__":
    main()
