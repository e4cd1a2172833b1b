"""What `check` says of each bundled config, and of four on ten seeds: `python -m benchmarks.verdicts`."""

import sys
from collections import Counter

import boardgen
from boardgen.games import GAMES
from boardgen.games.loading import bundled_names
from boardgen.kit.verdict import Verdict
from boardgen.playtest import gauges

SEEDS = range(10)
ON_EVERY_SEED = (*GAMES, "whirlpools", "safe-reeds")


def said(verdict: Verdict) -> str:
    return verdict.verdict.value + "".join(f", `{finding.code}`" for finding in verdict.findings)


def row(name: str, verdict: Verdict) -> str:
    assert verdict.playtest is not None
    expert = verdict.playtest.expert
    wins = (
        " / ".join(f"{100 * gauges.seat_share(tally, seat).value:.0f}" for seat in range(tally.players))
        for tally in verdict.playtest.styles.values()
    )
    cells = (
        f"`{name}`",
        said(verdict) + " (close call)" * bool(verdict.close_calls),
        *wins,
        f"{gauges.home_rate(expert).value:.0%}",
        f"{gauges.tie_rate(expert).value:.0%}",
        f"{gauges.turns_each(expert).value:.1f}",
        f"{expert.games:,}",
    )
    return f"| {' | '.join(cells)} |"


def main() -> None:
    for name in sys.argv[1:] or bundled_names():
        verdicts = [boardgen.check(name, seed=seed) for seed in (SEEDS if name in ON_EVERY_SEED else SEEDS[:1])]
        print(row(name, verdicts[0]), flush=True)
        if len(verdicts) > 1:
            shares = [gauges.seat_share(each.playtest.expert, 0).value for each in verdicts if each.playtest]
            print(
                f"  ten seeds: {dict(Counter(map(said, verdicts)))}; first seat {min(shares):.0%} to {max(shares):.0%}"
            )


if __name__ == "__main__":
    main()
