"""Play expert games until the verdict cannot change, or the budget is spent."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from boardgen.config.model import Layout
from boardgen.core.findings import Finding, Severity
from boardgen.playtest import wording
from boardgen.playtest.arena import EXPERT, Arena, Series
from boardgen.playtest.gauges import Gauge, casual_gauges, self_play_gauges, skill_gauges
from boardgen.playtest.statistics import CONFIDENCE

USUAL_GAMES = 2400
"""The budget for a search, and the most for a doubt that cannot change the verdict."""
MOST_GAMES = 16_000
"""The budget while the verdict itself is in doubt."""
MOST_TURNS = 240_000
"""Long games on a large board reach this first."""
SIDE_TURNS = 30_000
"""A doubt that cannot change the verdict is given up after so many."""
MOST_SKILL_GAMES = 1200
MOST_SKILL_TURNS = 60_000
CASUAL_GAMES, CASUAL_TURNS = 4000, 400_000

# Each look is another chance for luck to push an interval past its threshold, so stopping early asks for more than 95%.
EARLY_CONFIDENCE = 0.99
_LOOKS = (400, 600, 800, 1100, 1400, 1800, USUAL_GAMES)
_LATE_LOOKS = (3000, 3600, 4400, 5400, 6600, 8000, 10_000, 13_000, MOST_GAMES)
_SKILL_LOOKS = (96, 192, 384, 720, MOST_SKILL_GAMES)
_FIRST_GLANCE = 200
_BENEFIT_OF_DOUBT = 0.6


class Question(Enum):
    """A search asks less than `check` does, and so can stop sooner."""

    EVERY_FINDING = auto()
    IS_IT_FLAWED = auto()
    """Stop at the first sure finding."""
    IS_IT_SOUND = auto()
    """Stop once a clear pass is unlikely."""


@dataclass(frozen=True)
class Judgement:
    experts: Series
    skill: Series
    """One expert among random players."""
    casual: Series

    @property
    def gauges(self) -> list[Gauge]:
        tally = self.experts.tally
        skill = skill_gauges(self.skill.win_share, tally.players)
        return [*self_play_gauges(tally), *skill, *casual_gauges(self.casual.tally)]

    @property
    def findings(self) -> list[Finding]:
        return self.findings_for(self.experts.layout)

    def findings_for(self, layout: Layout) -> list[Finding]:
        """In the names and theme of a layout that plays alike."""
        tally = self.experts.tally
        return wording.findings(layout, self.gauges, tally.endings["timeout"] / tally.games)

    @property
    def clearly_sound(self) -> bool:
        """No finding, and no close call either."""
        return self.skill.tally.games > 0 and all(gauge.clearly_sound for gauge in self.gauges)


def play_casually(layout: Layout, seed: int, arena: Arena) -> Series:
    series = Series(layout, "casual", seed, detail=True)
    arena.play_within([series], CASUAL_GAMES, CASUAL_TURNS)
    return series


def judge(layout: Layout, seed: int, arena: Arena, question: Question = Question.EVERY_FINDING) -> Judgement:
    experts = Series(layout, EXPERT, seed, detail=True)
    skill = Series(layout, EXPERT, seed, rival="random")
    judgement = Judgement(experts, skill, play_casually(layout, seed, arena))
    casual = casual_gauges(judgement.casual.tally)
    for games in (_FIRST_GLANCE, *_LOOKS) if question is Question.IS_IT_SOUND else _LOOKS:
        decided = experts.tally.games >= _LOOKS[0] and _verdict_is_sure(judgement)
        arena.play_within([experts], games, SIDE_TURNS if decided else MOST_TURNS)
        gauges = self_play_gauges(experts.tally)
        if question is Question.IS_IT_SOUND and (
            any(map(_unlikely_to_clear, gauges)) or any(g.severity for g in casual)
        ):
            return judgement
        if question is Question.IS_IT_FLAWED and any(gauge.severity and _settled([gauge]) for gauge in gauges + casual):
            break
        if games in _LOOKS and _settled(gauges):
            break
    for games in _SKILL_LOOKS:
        decided = skill.tally.games > 0 and _verdict_is_sure(judgement)
        arena.play_within([skill], games, SIDE_TURNS // 4 if decided else MOST_SKILL_TURNS)
        if _settled(skill_gauges(skill.win_share, len(layout.players))):
            break
    for games in () if question is Question.IS_IT_SOUND else _LATE_LOOKS:
        if not _verdict_in_doubt(judgement, question):
            break
        arena.play_within([experts], games, MOST_TURNS)
    return judgement


def _sure_and_possible(judgement: Judgement, confidence: float) -> tuple[int, int]:
    """The ranks of the worst finding that is sure, and of the worst that more games between experts could bring."""
    ranks, gauges = [None, Severity.WARNING, Severity.ERROR], self_play_gauges(judgement.experts.tally)
    sure = max(ranks.index(gauge.severity_at(EARLY_CONFIDENCE)) for gauge in judgement.gauges)
    return sure, max(ranks.index(gauge.worst_severity(confidence)) for gauge in gauges)


def _verdict_is_sure(judgement: Judgement) -> bool:
    """Whether a finding has already fixed it."""
    sure, possible = _sure_and_possible(judgement, EARLY_CONFIDENCE)
    return sure >= max(possible, 1)


def _verdict_in_doubt(judgement: Judgement, question: Question) -> bool:
    sure, possible = _sure_and_possible(judgement, CONFIDENCE)
    return possible > sure and not (sure and question is Question.IS_IT_FLAWED)


def _settled(gauges: list[Gauge]) -> bool:
    return all(gauge.threshold_in_doubt(EARLY_CONFIDENCE) is None or _out_of_reach(gauge) for gauge in gauges)


def _out_of_reach(gauge: Gauge) -> bool:
    """It is no close call now, and even at the bad end of its interval, all the games could not make it a finding."""
    low, high = gauge.estimate.interval(EARLY_CONFIDENCE)
    reach = _reach(gauge, MOST_GAMES)
    return gauge.clearly_sound and gauge.allowed.low <= low + reach and high - reach <= gauge.allowed.high


def _reach(gauge: Gauge, games: int) -> float:
    """Half the width that its interval would have after so many games."""
    low, high = replace(gauge.estimate, games=games).interval()
    return (high - low) / 2


def _unlikely_to_clear(gauge: Gauge) -> bool:
    """Even if it has been a little unlucky so far, it would be a close call after all the games."""
    low, high = gauge.estimate.interval(_BENEFIT_OF_DOUBT)
    reach = _reach(gauge, USUAL_GAMES)
    return high - reach < gauge.allowed.low or low + reach > gauge.allowed.high
