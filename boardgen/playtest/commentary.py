"""A sentence or two on what each part of a playtest means, for the report and the terminal."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from boardgen.core.barriers import enclosing_rectangle, listed, some_cells
from boardgen.core.board import Cell
from boardgen.core.findings import Finding
from boardgen.playtest import gauges
from boardgen.playtest.gauges import SECONDS_A_TURN, SELDOM, minutes
from boardgen.playtest.tally import Tally
from boardgen.playtest.wording import Rating, rating

if TYPE_CHECKING:
    from boardgen.playtest.report import Playtest

_MOST_REGIONS_NAMED = 4
_OFTEN, _HARDLY_EVER = 0.1, 0.005


def verdict(findings: Sequence[Finding]) -> str:
    return {
        Rating.PLAYABLE: "Nothing was found wrong with this layout.",
        Rating.FLAWED: "This layout can be played, but it would be a better game with some changes.",
        Rating.UNPLAYABLE: "This layout needs changing before it is made.",
    }[rating(findings)]


def method(playtest: "Playtest | None") -> str:
    if playtest is None:
        return "A proof settled that, so no games were played."
    return (
        f"The verdict rests on {playtest.expert.games:,} games between expert bots, which plan ahead. Beside them are "
        f"{playtest.casual.games:,} between casual bots, which take the move that looks best and slip three times in "
        f"ten. Whiskers and brackets are 95% intervals, and the seed was {playtest.seed}. No people took part."
    )


def seats(playtest: "Playtest") -> str:
    tally, players = playtest.expert, playtest.layout.players
    if not tally.finished:
        return "No game between experts finished, so nobody won."
    best = max(range(tally.players), key=tally.wins)
    share, even = gauges.seat_share(tally, best), 1 / tally.players
    seat_gauges = [gauge for gauge in playtest.judgement.gauges if gauge.code is gauges.Code.SEAT_ADVANTAGE]
    if any(gauge.severity for gauge in seat_gauges):
        meaning = "The seat that a player takes matters too much."
    elif not all(gauge.clearly_sound for gauge in seat_gauges):
        meaning = "That is at the edge of fair, so take turns in each seat."
    elif share.interval().low > even:
        meaning = "That is a real edge, but a small one."
    else:
        meaning = "No seat has an edge that these games could show."
    return (
        f"Between experts {players[best].name} does best, with {share.value:.0%} of the wins where {even:.0%} is even. "
        f"{meaning} {gauges.tie_rate(tally).value:.0%} of games are shared, and count as part of a win each."
    )


def ladder(playtest: "Playtest") -> str:
    even, steps = 1 / playtest.expert.players, playtest.ladder[:-1]
    climbed = sum(rung.win_share.interval().low > even for rung in steps)
    meaning = {
        len(steps): "Every step up in skill pays, so there is something to learn at each level.",
        0: "No step up in skill clearly pays, so luck decides most games.",
    }.get(climbed, f"{climbed} of the {len(steps)} steps up in skill clearly pay.")
    return f"The wins of one bot among weaker ones, taking each seat in turn. {meaning}"


def length(playtest: "Playtest") -> str:
    expert, casual = (tally.mean_turns for tally in playtest.styles.values())
    shortest, longest = gauges.usual_turns(playtest.expert)
    return (
        f"Experts take {expert:.0f} turns in all, and {shortest} to {longest} in eight games out of ten. That is about "
        f"{minutes(expert):.0f} minutes at the table, or {minutes(casual):.0f} for casual players, assuming "
        f"{SECONDS_A_TURN} seconds a turn."
    )


def lead(playtest: "Playtest") -> str:
    tally = playtest.expert
    return (
        f"Between experts the lead in score changes hands {gauges.lead_changes(tally).value:.1f} times a game, and in "
        f"{tally.lead_changes[0] / tally.games:.0%} of games whoever leads first is never overtaken. More changes keep "
        "everyone hoping."
    )


def ending_shares(tally: Tally) -> dict[str, float]:
    games = {
        "home": tally.home_games,
        "stranded": tally.endings["stranded"],
        "timeout": tally.endings["timeout"],
        "no frog home": tally.endings["home"] - tally.home_games,
    }
    return {ending: count / tally.games for ending, count in games.items()}


def endings(playtest: "Playtest") -> str:
    shares = ending_shares(playtest.expert)
    others = {
        "stranded": "with nobody able to move",
        "timeout": f"at the limit of {playtest.layout.rules.max_turns:,} turns",
        "no frog home": "with a family gone and no frog home",
    }
    rest = "".join(
        f", {shares[ending]:.0%} {words}" for ending, words in others.items() if shares[ending] >= _HARDLY_EVER
    )
    return (
        f"{shares['home']:.0%} of expert games end by getting home{rest}. "
        f"A game feels unfinished otherwise, so at least {gauges.HOME_WARNING:.0%} should."
    )


def first_home(playtest: "Playtest") -> str:
    loses = gauges.first_home_loses(playtest.expert)
    if not loses.games:
        return "No expert ever got home."
    if loses.value < _HARDLY_EVER:
        return "An expert who ends the game by getting home hardly ever loses: one who is behind does better to wait."
    meaning = "so it is not only a race" if loses.value >= _OFTEN else "as they seldom finish while behind"
    return f"An expert who ends the game by getting home still loses {loses.value:.0%} of the time, {meaning}."


def heat(playtest: "Playtest") -> str:
    return f"The darker a space, the more games it is used in: white is none, and full red is all. {unused(playtest)}"


def unused(playtest: "Playtest") -> str:
    regions, logs = playtest.dead_regions, playtest.idle_logs
    if not regions and not logs:
        return "No region or log goes unused." if playtest.expert.logs_turned else "No region goes unused."
    names = [_region(region) for region in regions[:_MOST_REGIONS_NAMED]]
    if len(regions) > _MOST_REGIONS_NAMED:
        names.append(f"{len(regions) - _MOST_REGIONS_NAMED} more")
    dead = f"Dead regions, used in under {SELDOM:.0%} of games: {listed(names)}. " if regions else ""
    idle = f"Nobody visits the {'log' if len(logs) == 1 else 'logs'} on {some_cells(logs)}." if logs else ""
    return f"{dead}{idle}".strip()


def _region(cells: Sequence[Cell]) -> str:
    name, whole = enclosing_rectangle(cells)
    return name if whole else f"{len(cells)} spaces within {name}"


def pieces(playtest: "Playtest") -> str:
    if not any(playtest.usage.values()):
        return "None are laid in this game: every piece is on the board at set-up."
    return (
        "The most in use at once. The kit has enough of each for 99 games in 100, casual or expert, unless the config "
        "sets its own supply."
    )


def sample(playtest: "Playtest") -> str:
    record, players = playtest.sample.record, playtest.layout.players
    winners = listed([players[seat].name for seat in record["winners"]])
    result = {0: "Nobody won", 1: f"{winners} won"}.get(len(record["winners"]), f"{winners} shared the win")
    return (
        f"A game of usual length; arrows show the moves that led to each picture. {result} after "
        f"{len(record['turns'])} turns, with scores of {listed([str(score) for score in record['scores']])}."
    )
