"""Draw configs from the whole allowed range: each must give a sound kit or the finding `unprintable`.

Every third is a game of one's own.

python -m benchmarks.print_sweep [COUNT [FIRST_SEED]]
"""

import sys
from collections import Counter

from boardgen.core.errors import MachineError
from boardgen.media.printing.plan.limits import unprintable
from tests.media.printing.drawn import drawn
from tests.media.printing.own_games import drawn_own
from tests.media.printing.physical import Kit
from tests.media.printing.test_own import own_faults


def main(count: int = 100, first: int = 0) -> int:
    tally: Counter[str] = Counter()
    for seed in range(first, first + count):
        layout, table = drawn(seed) if seed % 3 else drawn_own(seed)
        if findings := unprintable(table, layout.grid, layout.printer, layout.kit):
            result, detail = "unprintable", findings[0].message
        else:
            try:
                kit = Kit.made(layout, table)
                faults = own_faults(kit)
                tally["parts"] += len(kit.parts)
            except MachineError as error:
                faults = [str(error)]
            result, detail = ("FAULTY", "; ".join(faults[:3])) if faults else ("sound", f"{len(kit.parts)} parts")
        tally[result] += 1
        print(f"{seed}: {layout.game} {table.board.columns}x{table.board.rows}: {result}: {detail}", flush=True)
    print(", ".join(f"{tally[name]} {name}" for name in ("sound", "unprintable", "FAULTY", "parts")))
    return int(tally["FAULTY"] > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
