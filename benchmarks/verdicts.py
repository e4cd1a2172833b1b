"""What `check` says of each bundled config, and of four on ten seeds: `python -m benchmarks.verdicts`."""

import sys
from collections import Counter

import boardgen
from boardgen.games.loading import bundled_names
from boardgen.kit.verdict import Verdict
from boardgen.playtest import gauges

SEEDS = range(10)
ON_EVERY_SEED = ("hoppy-trails", "frog-rush", "whirlpools", "safe-reeds")


def said(verdict: Verdict) -> str:
    return verdict.verdict.value + "".join(f", `{finding.code}`" for finding in verdict.findings)


def row(name: str, verdict: Verdict) -> str:
    assert verdict.playtest is not None
    expert = verdict.playtest.expert
    wins = (
        f"{tally.won / tally.games:.0%} together"
        if verdict.playtest.layout.together
        else " / ".join(str(gauges.seat_share(tally, seat).percent) for seat in range(tally.players))
        for tally in verdict.playtest.styles.values()
    )
    cells = (
        f"`{name}`",
        said(verdict) + " (too close to call)" * verdict.too_close_to_call,
        *wins,
        "–" if verdict.layout.together else f"{expert.ties / expert.games:.0%}",
        f"{expert.mean_turns / expert.players:.1f}",
        f"{gauges.minutes(verdict.playtest.casual.mean_turns):.0f}",
        f"{expert.games:,}",
    )
    return f"| {' | '.join(cells)} |"


def main() -> None:
    print("| Config | Verdict | Experts' wins | Casual wins | Ties | Turns a player | Minutes, casual | Expert games |")
    for name in sys.argv[1:] or bundled_names():
        verdicts = [boardgen.check(name, seed=seed) for seed in (SEEDS if name in ON_EVERY_SEED else SEEDS[:1])]
        print(row(name, verdicts[0]), flush=True)
        if len(verdicts) > 1:
            shares = [gauges.seat_share(verdict.playtest.expert, 0).value for verdict in verdicts if verdict.playtest]
            print(
                f"  ten seeds: {dict(Counter(map(said, verdicts)))}; first seat {min(shares):.0%} to {max(shares):.0%}"
            )


if __name__ == "__main__":
    main()
