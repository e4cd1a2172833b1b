"""Gathers the figures for each sentence of templates/text/playtest.j2."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from boardgen.config.model import Layout
from boardgen.core.barriers import enclosing_rectangle, listed, some_cells
from boardgen.core.findings import Finding
from boardgen.playtest import gauges, wording
from boardgen.playtest.gauges import SELDOM
from boardgen.playtest.tally import Tally

if TYPE_CHECKING:
    from boardgen.playtest.report import Playtest

_MOST_REGIONS_NAMED = 4


def say(layout: Layout | None, macro: str, *arguments: object) -> str:
    return wording.worded("playtest.j2", layout, macro, *arguments)


def verdict(findings: Sequence[Finding]) -> str:
    return say(None, "verdict", wording.rating(findings))


def seats(playtest: "Playtest") -> str:
    tally, layout = playtest.expert, playtest.layout
    best = max(range(tally.players), key=tally.wins)
    seat_gauges = [gauge for gauge in playtest.judgement.gauges if gauge.code is gauges.Code.SEAT_ADVANTAGE]
    share, ties = gauges.seat_share(tally, best), gauges.tie_rate(tally).value
    return say(layout, "seats", layout.players[best].name, share, 1 / tally.players, seat_gauges, ties)


def ladder(playtest: "Playtest") -> str:
    even, steps = 1 / playtest.expert.players, playtest.ladder[:-1]
    return say(playtest.layout, "ladder", sum(rung.win_share.interval().low > even for rung in steps), len(steps))


def length(playtest: "Playtest") -> str:
    tally, minutes = playtest.expert, [gauges.minutes(each.mean_turns) for each in playtest.styles.values()]
    return say(playtest.layout, "length", tally.mean_turns, gauges.usual_turns(tally), minutes, gauges.SECONDS_A_TURN)


def lead(playtest: "Playtest") -> str:
    tally = playtest.expert
    return say(playtest.layout, "lead", gauges.lead_changes(tally).value, tally.lead_changes[0] / tally.games)


def ending_shares(tally: Tally) -> dict[str, float]:
    games = {
        "home": tally.home_games,
        "stranded": tally.endings["stranded"],
        "timeout": tally.endings["timeout"],
        "emptied": tally.endings["home"] - tally.home_games,
    }
    return {ending: count / tally.games for ending, count in games.items()}


def endings(playtest: "Playtest") -> str:
    layout = playtest.layout
    return say(layout, "endings", ending_shares(playtest.expert), layout.rules.max_turns, gauges.HOME_WARNING)


def sitting_out(playtest: "Playtest") -> str:
    rate, rescue_is_off = gauges.sit_out_rate(playtest.casual).value, not getattr(playtest.layout.rules, "rescue", True)
    return say(playtest.layout, "sitting_out", rate, gauges.MOST_SIT_OUTS, rescue_is_off)


def unused(playtest: "Playtest") -> str:
    layout, regions, logs = playtest.layout, playtest.dead_regions, playtest.idle_logs
    names = []
    for region in regions[:_MOST_REGIONS_NAMED]:
        name, filled = enclosing_rectangle(region)
        names.append(say(layout, "region", name, len(region), filled))
    if len(regions) > _MOST_REGIONS_NAMED:
        names.append(f"{len(regions) - _MOST_REGIONS_NAMED} more")
    return say(layout, "unused", listed(names), some_cells(logs), len(logs), bool(playtest.expert.logs_turned), SELDOM)


def sample(playtest: "Playtest") -> str:
    record, layout = playtest.sample.record, playtest.layout
    winners = [layout.players[seat].name for seat in record["winners"]]
    scores = listed(list(map(str, record["scores"])))
    return say(layout, "sample", listed(winners), len(winners) > 1, len(record["turns"]), scores)
