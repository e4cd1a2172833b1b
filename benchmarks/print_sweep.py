"""Draw configs from the whole allowed range: each must give a sound kit or the finding `unprintable`.

python -m benchmarks.print_sweep [COUNT [FIRST_SEED]]
python -m benchmarks.print_sweep figures
"""

import sys
from collections import Counter

import cadquery  # noqa: F401  (once loaded, it makes the parts in this process)

from boardgen.core.errors import MachineError
from boardgen.media.printing.plan import unprintable
from boardgen.media.printing.plan.sizes import FIGURE_SCALES
from boardgen.media.printing.recipes import Frog, Stork
from boardgen.media.printing.worker import Failure, make
from tests.media.printing.drawn import drawn
from tests.media.printing.physical import Kit, kit_faults


def figures() -> int:
    """Inspect every figure at every size that it comes in."""
    recipes = [each for size in FIGURE_SCALES for each in (Stork(size), *(Frog(size, seat) for seat in range(4)))]
    faults = [f"{each}: {made.cause}" for each in recipes if isinstance(made := make(each), Failure)]
    print(*faults, f"{len(recipes) - len(faults)} of {len(recipes)} figures are sound", sep="\n")
    return int(bool(faults))


def main(count: int = 200, first: int = 0) -> int:
    tally: Counter[str] = Counter()
    for seed in range(first, first + count):
        layout, table = drawn(seed)
        if findings := unprintable(table, layout.grid, layout.printer):
            result, detail = "unprintable", findings[0].message
        else:
            try:
                kit = Kit.made(layout, table)
                faults = kit_faults(kit)
                tally["parts"] += len(kit.parts)
            except MachineError as error:
                faults = [str(error)]
            result, detail = ("FAULTY", "; ".join(faults[:3])) if faults else ("sound", f"{len(kit.parts)} parts")
        tally[result] += 1
        print(f"{seed}: {layout.game} {table.board.columns}x{table.board.rows}: {result}: {detail}", flush=True)
    print(", ".join(f"{tally[each]} {each}" for each in ("sound", "unprintable", "FAULTY", "parts")))
    return int(tally["FAULTY"] > 0)


if __name__ == "__main__":
    sys.exit(figures() if sys.argv[1:] == ["figures"] else main(*map(int, sys.argv[1:])))
