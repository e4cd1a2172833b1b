"""Do `check`'s intervals and verdicts hold from seed to seed? `python -m benchmarks.honesty [WORKERS]`.

Generated boards of both games, for two to four players, are each judged on ten seeds. An interval should hold the
figure of all ten seeds' games together. The ponds are 7 to 9 spaces a side, since larger ones take far longer.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from benchmarks.boards import banks, boards, pond
from benchmarks.harness import report
from boardgen.config.model import Layout
from boardgen.games.findings import Statistic, Style
from boardgen.playtest.arena import Arena
from boardgen.playtest.gauges import in_doubt, measure
from boardgen.playtest.judge import Judgement, judge
from boardgen.playtest.tally import Tally
from boardgen.playtest.wording import findings, rating

BOARDS_OF_A_KIND = 5
SEEDS = range(10)
TOPICS = {Statistic.SEAT_SHARE: "seats' shares", Statistic.TURNS_EACH: "lengths"}


def generated() -> Iterator[Layout]:
    for players in (2, 3, 4):
        ponds = boards(pond, 1000 * players, players=players, sides=range(7, 10))
        yield from islice(ponds, BOARDS_OF_A_KIND)
        yield from islice(boards(banks, 1000 * players, players=players), BOARDS_OF_A_KIND)


def intervals_held(judgements: list[Judgement]) -> Iterator[tuple[str, bool]]:
    """For each interval that a report shows, its topic and whether it holds the pooled figure."""
    criteria = {(criterion.statistic, criterion.seat): criterion for criterion in judgements[0].criteria}
    for criterion in criteria.values():
        for style in (Style.MIXED,) if criterion.style is Style.MIXED else (Style.EXPERT, Style.CASUAL):
            tallies = [judgement.tallies[style] for judgement in judgements]
            pooled = measure(criterion, sum(tallies, Tally(tallies[0].players))).value
            for tally in tallies:
                low, high = measure(criterion, tally).interval()
                yield f"{TOPICS.get(criterion.statistic, 'other figures')}, {style} play", low <= pooled <= high


def main() -> None:
    workers = int(sys.argv[1]) if sys.argv[1:] else None
    intervals, held, torn, unwarned = Counter[str](), Counter[str](), 0, 0
    for number, layout in enumerate(generated(), start=1):
        judgements = [judge(layout, seed, Arena(workers)) for seed in SEEDS]
        for topic, holds in intervals_held(judgements):
            intervals[topic] += 1
            held[topic] += holds
        verdicts = Counter(
            (rating(findings(layout, judgement.gauges)).value, bool(in_doubt(judgement.gauges)))
            for judgement in judgements
        )
        torn += len({verdict for verdict, _ in verdicts}) > 1
        unwarned += len({verdict for verdict, too_close in verdicts if not too_close}) > 1
        said = ", ".join(f"{seeds} {verdict}{' (too close)' * close}" for (verdict, close), seeds in verdicts.items())
        games = sum(judgement.tallies[Style.EXPERT].games for judgement in judgements)
        print(f"{number}. {layout.game} for {len(layout.players)}: {said}; {games:,} expert games", flush=True)
    for topic, count in sorted(intervals.items()):
        report(f"intervals that hold, {topic}, %", 100 * held[topic] / count, at_least=90, detail=f"of {count:,}")
    report("boards with more than one verdict", torn)
    report("boards with more than one verdict that is not said to be too close to call", unwarned, at_most=0)


if __name__ == "__main__":
    main()
