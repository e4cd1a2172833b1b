"""What a game of one's own is held to, and the changes that `tune` may make. How its pieces move is never changed."""

from collections.abc import Iterator
from dataclasses import replace

from boardgen.config.section import KeyPath
from boardgen.core.barriers import counted, distance
from boardgen.core.board import Cell, Terrain
from boardgen.games import findings
from boardgen.games.designer import RULES, SPACES, Change, Data, Designer, moving, recounting, rule_changes
from boardgen.games.findings import Criterion, Limits, Statistic, Style
from boardgen.games.own.config import OwnGame
from boardgen.games.own.keys import CLOCK, MAX_PIPS
from boardgen.theme.words.nouns import Nouns

TEAM_WINS = Limits(0.25, 0.95)
MOST_CLOCK_WINS = 0.4
LEAST_USE = Limits(low=0.01)

_ASPECTS = dict.fromkeys(("starts", "handicaps", "tokens", SPACES, "die", "clock", RULES), ())
_PATIENCE = 0.5
"""A child is waiting, and a game that is too close to call is near enough."""
_NEARBY = 2
_LONGEST_HEAD_START = 12


def _criteria(game: OwnGame) -> list[Criterion]:
    if game.end.together:
        criteria = [
            Criterion("too-hard", Statistic.WIN_RATE, Style.CASUAL, Limits(low=TEAM_WINS.low)),
            Criterion("too-easy", Statistic.WIN_RATE, Style.CASUAL, Limits(high=TEAM_WINS.high)),
        ]
    else:
        criteria = [*findings.fairness(game), findings.skill(game, needs_choice=True)]
    if game.clock and not game.end.together:
        most = Limits(high=MOST_CLOCK_WINS)
        clock = Criterion("too-hard", Statistic.CLOCK_RATE, Style.CASUAL, most, name=game.clock.name)
        criteria += [clock, replace(clock, code="unused-rule", allowed=LEAST_USE, rule=("clock",))]
    criteria += findings.pace(Statistic.END_RATE)
    for rule, name in _rules(game):
        criteria.append(Criterion("unused-rule", Statistic.RULE_USE, Style.CASUAL, LEAST_USE, rule=rule, name=name))
    return criteria


def _rules(game: OwnGame) -> Iterator[tuple[KeyPath, str]]:
    """Each move, card, token and way to end, by its key and in the maker's words.

    `stuck` is left out: a game needs a ruling for that, however seldom it comes up.
    """
    for name, kind in game.pieces.items():
        for index, move in enumerate(kind.moves):
            yield ("pieces", name, "moves", index), f"the {name}'s move {index + 1} ({move.verb})"
    for index, card in enumerate(game.cards):
        yield ("cards", index), f"the card “{card.text}”"
    for name in game.tokens:
        yield ("tokens", name), f"the {name}"
    for key in ("reach", "line", "points", "tokens", "quiet"):
        if value := getattr(game.end, key):
            yield ("end", key), f"the ending `{key}: {value}`"


def _terms(game: OwnGame) -> Data:
    """The maker's own names, or None for what the game lacks."""
    names = {"piece": next(iter(game.pieces)), "token": next(iter(game.tokens), None), "chance": _chance(game)}
    return names | {"end": game.end, "clock": game.clock, "race": any(move.track for move in game.moves)}


def _chance(game: OwnGame) -> str:
    return "spinner" if game.spinner else "die" if game.die else ""


def _in_play(game: OwnGame) -> list[Cell]:
    if all(move.track for move in game.moves):
        return sorted({cell for seat in range(len(game.players)) for cell in game.track_of(seat)})
    return list(game.board.map.cells_of(Terrain.POND))


def _plain(game: OwnGame) -> list[Cell]:
    taken = {cell for space in game.spaces for cell in space.cells}
    taken.update(*(token.cells for token in game.tokens.values()))
    for seat, player in enumerate(game.players):
        taken.update(game.goal_of(seat), *player.pieces.values())
    return [cell for cell in _in_play(game) if cell not in taken]


def _changes(game: OwnGame, plain: list[Cell], nouns: Nouns) -> Iterator[Change]:
    for seat, player in enumerate(game.players):
        track = game.track_of(seat)
        for kind, cells in player.pieces.items():
            for index, origin in enumerate(cells):  # anywhere along its track, or else a short way
                near = track if origin in track else [cell for cell in plain if distance(origin, cell) <= _NEARBY]
                path, targets = ("players", seat, "pieces", kind, index), filter(near.__contains__, plain)
                yield from moving("starts", f"{player.name}'s {kind}", path, origin, targets)
        yield from _head_starts(game, seat)
    for name, token in game.tokens.items():
        for index, origin in enumerate(token.cells):
            yield from moving("tokens", f"the {name}", ("tokens", name, "cells", index), origin, plain)
    yield from _face_changes(_chance(game), game.faces)
    if game.clock:
        now = game.clock.ticks
        for ticks in sorted({*range(max(1, now - 3), now + 4), now // 2, now * 3 // 2, now * 2, now * 3} - {0, now}):
            text = f"Give the {game.clock.name} {counted(ticks, 'tick')}, not {now}"
            yield recounting("clock", text, ("clock", "ticks"), now, ticks)
    yield from _rule_changes(game)


def _head_starts(game: OwnGame, seat: int) -> Iterator[Change]:
    """One piece leaves the reserve, and starts some way along the track."""
    player, reserve = game.players[seat], game.reserve_of(seat)
    for kind in reserve:
        if not (reserve[kind] and any(move.track for move in game.pieces[kind].moves)):
            continue
        waiting = {name: left for name, count in reserve.items() if (left := count - (name == kind))}
        for steps, cell in enumerate(game.track_of(seat)[:-1][:_LONGEST_HEAD_START], start=1):
            pieces = {name: list(map(str, cells)) for name, cells in player.pieces.items()}
            pieces.setdefault(kind, []).append(str(cell))
            text = f"Give {player.name}'s {kind} a head start of {counted(steps, 'space')}, on {cell}"
            edits = {("players", seat, "pieces"): pieces, ("players", seat, "reserve"): waiting}
            yield Change("handicaps", text, edits, (cell,), steps / 2)


def _face_changes(key: str, faces: tuple[int | str, ...]) -> Iterator[Change]:
    """A face that is a word of the maker's is part of their idea, and so is the last one that ticks the clock."""
    numbers = [face for face in faces if isinstance(face, int)]
    if not numbers:
        return
    offers: list[int | str] = [*range(1, min(MAX_PIPS, max(numbers) + 2) + 1), *[CLOCK] * (CLOCK in faces)]
    for now in dict.fromkeys([*numbers, *[CLOCK] * (faces.count(CLOCK) > 1)]):
        for face in offers:
            if face != now:
                yield Change("die", f"Change one {now} on the {key} to {face}", {(key, faces.index(now)): face})
    # A race of a few spaces lasts only if some rolls are 0, which dividing makes.
    for times, plus in ((1, -1), (1, 1), (2, 0), (3, 0), (1 / 2, 0), (1 / 3, 0), (1 / 4, 0), (1 / 6, 0)):
        scaled = [int(face * times) + plus if isinstance(face, int) else face for face in faces]
        edits = {(key, index): face for index, face in enumerate(scaled)}
        yield Change("die", f"Change the {key} to {', '.join(map(str, scaled))}", edits, steps=2 * max(times, 1))


def _rule_changes(game: OwnGame) -> Iterator[Change]:
    if game.end.winner == "points" and game.end.reach:
        yield from rule_changes(("end", "bonus"), game.end.bonus, (-2, -1, 1, 2))
    if points := game.end.points:
        yield from rule_changes(("end", "points"), points, sorted({-points // 2, -points // 4, -1, 1, points // 2}))
    for kind, count in game.reserve_of(0).items():
        if all(player.reserve.get(kind) == count for player in game.players):
            for fewer in range(max(1, count - 3), count):
                edits = {("players", seat, "reserve", kind): fewer for seat in range(len(game.players))}
                yield Change(RULES, f"Give each player {counted(fewer, kind)}, not {count}", edits, steps=count - fewer)


DESIGNER = Designer(_ASPECTS, "die", "advice-own.j2", _plain, _changes, None, _criteria, _terms, _in_play, _PATIENCE)
