"""The kernels that Python calls: whole batches of games between bots, and single steps of one game."""

import numpy as np

from boardgen.engine import verbs
from boardgen.engine.primitives import below, copy_start, count_bits, draw, ix, lowest_bit
from boardgen.engine.search import best_scoring, search
from boardgen.engine.state import (
    CLOCK,
    HOME,
    MAX_CELLS,
    MAX_KINDS,
    MAX_PATH,
    MAX_PLAYERS,
    MAX_RULES,
    MAX_SIDES,
    MAX_TURNS,
    NO_MOVE,
    NO_SIDE,
    NOBODY,
    PLAYING,
    ROLL,
    TARGET_SHIFT,
    UNWRITTEN,
    VERB_BITS,
    VERB_MASK,
    Record,
    chance,
    leaders,
)
from boardgen.runtime.compiling import inline, kernel, pasted

RANDOM, GREEDY, CASUAL, EXPERT = range(4)
CASUAL_SLIPS = 30  # turns in 100 that are played at random
FULL_EFFORT_TURNS = 30  # a player; after them the expert's budget tapers, so that an endless game costs little more

ANY_VERB = -1
MAX_FACES = 8
SITTING_OUT = 5  # turns running without a move
_MOVES_A_TURN = 8  # more than any turn has
_SPINS, _CHOICES, _SLIPS = range(3)  # a game's streams of luck

# A log is a run of tokens: for each turn its player and side, and for each move its verb and then its cells.
# A verb or cell that is not the first in its list has the next token up, as its text starts with a separator.
VERB_TOKENS = MAX_PLAYERS * (MAX_SIDES + 1)
CELL_TOKENS = VERB_TOKENS + (2 << VERB_BITS)
CARD_TOKENS = CELL_TOKENS + 2 * MAX_CELLS  # two for each card: as a turn's first, or a later one
_LONGEST_LOG = MAX_TURNS * (MAX_PATH + 2 * _MOVES_A_TURN)
_MOST_IN_USE = 1023
_LOG_TOKENS = 1 << 18
_LOG_GAMES = 1 << 12

ORDERS = np.dtype(
    [
        ("seed", "i8"),
        ("bots", "i8", MAX_PLAYERS),
        ("budgets", "i8", MAX_PLAYERS),
        ("detail", "i8"),
        ("logging", "i8"),
    ],
    align=True,
)
STOP = np.dtype([("now", "i8")], align=True)
"""Set by another thread to end the work early."""
COUNTS = np.dtype(
    [
        ("winners", "i8", 1 << MAX_PLAYERS),
        ("endings", "i8", CLOCK + 1),
        ("scores", "i8", MAX_PLAYERS),
        ("goals", "i8"),
        ("finisher_games", "i8"),
        ("finisher_losses", "i8"),
        ("lengths", "i4", MAX_TURNS + 1),
        ("lead_changes", "i4", MAX_TURNS + 1),
        ("visits", "i4", MAX_CELLS),
        ("last_visit", "i8", MAX_CELLS),  # the game's number, plus 1
        ("turned", "i4", MAX_CELLS),
        ("in_use", "i8", MAX_FACES),  # in the game just ended
        ("idle_turns", "i8", MAX_PLAYERS),  # each player's present run of them
        ("sit_outs", "i8"),
        ("choices", "i8"),  # games in which some player had one
        ("used", "i8", MAX_RULES),  # for each of the engine's `rule_keys`, the games in which it played a part
        ("space_games", "i8", MAX_KINDS + 1),  # for each kind of special space, the games in which it worked
        ("space_turns", "i8", MAX_KINDS + 1),
    ],
    align=True,
)
LOG = np.dtype(
    [
        ("games", "i8"),
        ("size", "i8"),
        ("ends", "i8", _LOG_GAMES),
        ("endings", "i8", _LOG_GAMES),
        ("winners", "i8", _LOG_GAMES),
        ("scores", "i8", (_LOG_GAMES, MAX_PLAYERS)),
        ("in_use", "i2", (_LOG_GAMES, MAX_FACES)),
        ("tokens", "i2", _LOG_TOKENS + _LONGEST_LOG),
    ],
    align=True,
)


@inline
def _stream(seed: int, game: int, purpose: int) -> int:
    return draw(draw(seed, game), purpose)


@kernel
def play_games(
    rules: Record, start: Record, state: Record, trial: Record, tree: Record,
    orders: Record, counts: Record, log: Record, stop: Record, first: int, last: int,
) -> int:  # fmt: skip
    """Play games from `first` until `last`, the log is full or `stop` is set. Returns the next game's number."""
    log.games, log.size = 0, 0
    for game in range(first, last):
        if stop.now or log.games == _LOG_GAMES or log.size > _LOG_TOKENS:
            return game
        copy_start(state, start, rules.live_bytes)
        _play_and_watch(rules, state, trial, tree, orders, counts, log, stop, game)
        _count_result(rules, state, counts)
    return last


@kernel
def play_at_random(
    rules: Record, start: Record, state: Record, trial: Record, tree: Record,
    orders: Record, counts: Record, log: Record, stop: Record, first: int, last: int,
) -> int:  # fmt: skip
    """The same as `play_games` between random bots with no detail and no log, and several times quicker."""
    for game in range(first, last):
        if stop.now:
            return game
        copy_start(state, start, rules.live_bytes)
        spins, choices, step = _stream(orders.seed, game, _SPINS), _stream(orders.seed, game, _CHOICES), 0
        while state.ending == PLAYING:
            if not state.rolling:
                verbs.play_any(rules, state, draw(choices, step), below(draw(spins, state.turn), rules.sides))
                step += 1
            if state.rolling and state.ending == PLAYING:
                verbs.resolve(rules, state, chance(rules, state, spins, 0))
        _count_result(rules, state, counts)
    return last


@pasted
def _play_and_watch(
    rules: Record, state: Record, trial: Record, tree: Record,
    orders: Record, counts: Record, log: Record, stop: Record, game: int,
) -> None:  # fmt: skip
    step, leader, lead_changes, peak_score = 0, 0, 0, _total_score(state)
    longest_idle, worked, had_choice = 0, 0, False
    for seat in range(MAX_PLAYERS):
        counts.idle_turns[seat] = 0
    while state.ending == PLAYING and not stop.now:
        turn, player, side, header = state.turn, state.player, NO_SIDE, log.size
        log.size += orders.logging
        counts.idle_turns[ix(player)] += 1
        state.worked = 0
        while state.turn == turn:
            state.carried = 0
            if state.rolling:
                outcome = spin(rules, state, orders.seed, game)
                if state.rolling == ROLL:
                    side = outcome
                else:
                    log.tokens[ix(log.size)] = CARD_TOKENS + 2 * outcome + (state.rolling > ROLL + 1)
                    log.size += orders.logging
                verbs.resolve(rules, state, outcome)
            else:
                if orders.detail and not had_choice:
                    had_choice = verbs.legal(rules, state, True) > 1
                move = choose(rules, state, trial, tree, orders, game, step)
                _note_move(rules, state, orders, counts, log, game, move, header)
                verbs.play(rules, state, move)
                step += 1
            if state.carried:
                _visit(counts, state.carried, game)
        longest_idle = max(longest_idle, counts.idle_turns[ix(player)])
        if state.worked:
            worked |= state.worked
            _count_kinds(counts.space_turns, state.worked)
        log.tokens[ix(header)] = player * (MAX_SIDES + 1) + side + 1
        ahead = leaders(rules, state)
        if count_bits(ahead) == 1:
            lead_changes += leader != 0 and leader != ahead
            leader = ahead
        peak_score = max(peak_score, _total_score(state))
    if orders.detail:
        counts.lead_changes[lead_changes] += 1
        counts.choices += had_choice
        counts.sit_outs += longest_idle >= SITTING_OUT
        _count_kinds(counts.space_games, worked)
        verbs.count_used(rules, state, peak_score, counts)
        for face in range(MAX_FACES):
            log.in_use[log.games, face] = min(counts.in_use[face], _MOST_IN_USE)
    if orders.logging:
        log.ends[log.games], log.endings[log.games], log.winners[log.games] = log.size, state.ending, state.winners
        for seat in range(MAX_PLAYERS):
            log.scores[log.games, seat] = state.scores[seat]
    log.games += 1


@kernel
def _count_kinds(totals: Record, kinds: int) -> None:
    while kinds:
        totals[ix(lowest_bit(kinds))] += 1
        kinds &= kinds - 1


@inline
def _visit(counts: Record, cell: int, game: int) -> None:
    counts.visits[ix(cell)] += counts.last_visit[ix(cell)] != game + 1
    counts.last_visit[ix(cell)] = game + 1


@inline
def _total_score(state: Record) -> int:
    return state.scores[0] + state.scores[1] + state.scores[2] + state.scores[3]


@kernel
def _note_move(
    rules: Record, state: Record, orders: Record, counts: Record, log: Record, game: int, move: int, header: int
) -> None:
    cells = verbs.trace(rules, state, move) if orders.detail or orders.logging else UNWRITTEN
    if cells == UNWRITTEN:
        return
    log.tokens[ix(log.size)] = VERB_TOKENS + 2 * (move & VERB_MASK) + (log.size > header + 1)
    for index in range(cells):
        cell = state.path[ix(index)]
        log.tokens[ix(log.size + 1 + index)] = CELL_TOKENS + 2 * cell + (index > 0)
        counts.idle_turns[ix(state.player)] = 0
        _visit(counts, cell, game)
    log.size += orders.logging * (1 + cells)


@kernel
def _count_result(rules: Record, state: Record, counts: Record) -> None:
    counts.lengths[ix(state.turn)] += 1
    counts.winners[ix(state.winners)] += 1
    counts.endings[ix(state.ending)] += 1
    for seat in range(rules.players):
        counts.scores[ix(seat)] += state.scores[ix(seat)]
    counts.goals += state.ending == HOME and state.any_home != 0
    if state.finisher != NOBODY:
        counts.finisher_games += 1
        counts.finisher_losses += 1 - (state.winners >> state.finisher & 1)


@kernel
def choose(rules: Record, state: Record, trial: Record, tree: Record, orders: Record, game: int, step: int) -> int:
    """The move of the bot in the player's seat. `step` counts the moves made so far in this game."""
    bot, noise = orders.bots[state.player], draw(_stream(orders.seed, game, _CHOICES), step)
    if bot == CASUAL and below(draw(_stream(orders.seed, game, _SLIPS), state.turn), 100) < CASUAL_SLIPS:
        bot = RANDOM
    if bot == RANDOM:
        return state.moves[ix(below(noise, verbs.legal(rules, state, True)))]
    if bot == EXPERT:
        freshness = min(1.0, FULL_EFFORT_TURNS * rules.players / (state.turn + 1))
        effort = rules.opening_effort if state.turn < rules.players else freshness * freshness
        budget = int(orders.budgets[state.player] * effort)
        return search(rules, state, trial, tree, budget, noise)
    return best_scoring(rules, state, tree, noise, True)


@kernel
def spin(rules: Record, state: Record, seed: int, game: int) -> int:
    """The side that this turn shows, which does not depend on how the game has gone; or the card that it draws."""
    return chance(rules, state, _stream(seed, game, _SPINS), 0)


@kernel
def look_up(rules: Record, state: Record, verb_bits: int, cells: int) -> int:
    """The legal move that has one of these verbs and goes by the cells in `state.written`, or `NO_MOVE`.

    With `UNWRITTEN` for `cells`, it is the move that ends a turn and that no record has.
    """
    for index in range(verbs.legal(rules, state, cells != 0)):
        move = state.moves[ix(index)]
        target = move >> TARGET_SHIFT & MAX_CELLS - 1
        if not verb_bits >> (move & VERB_MASK) & 1 or (cells > 0 and target != state.written[ix(cells - 1)]):
            continue
        named = verbs.trace(rules, state, move)
        if named <= cells <= 0:
            return move
        if cells > 0 and named > 0 and state.path[0] == state.written[0]:
            for place in range(cells):
                state.path[ix(place)] = state.written[ix(place)]
            move = verbs.follow(rules, state, move, cells)
            if move != NO_MOVE:
                return move
    return NO_MOVE


@kernel
def replay(rules: Record, start: Record, state: Record, script: Record) -> bool:
    """Play recorded turns, and say whether all are legal.

    A turn is its player, its side and its number of moves; a move is its verb bits, its number of cells, and those.
    A card counts as a move, and is 0 and its index.
    """
    copy_start(state, start, rules.live_bytes)
    at = 0
    while at < len(script):
        turn, side, moves = state.turn, script[ix(at + 1)], script[ix(at + 2)]
        if state.ending != PLAYING or state.player != script[ix(at)]:
            return False
        at += 3
        while state.turn == turn:
            if state.rolling > ROLL:
                if not moves or script[ix(at)] or not state.deck[ix(script[ix(at + 1)])]:
                    return False
                verbs.resolve(rules, state, script[ix(at + 1)])
                at, moves = at + 2, moves - 1
                continue
            if state.rolling:
                if side == NO_SIDE:
                    return False
                verbs.resolve(rules, state, side)
                side = NO_SIDE
                continue
            verb_bits, cells = ANY_VERB, UNWRITTEN
            if moves:
                verb_bits, cells = script[ix(at)], script[ix(at + 1)] if script[ix(at)] else 0
                for place in range(cells):
                    state.written[ix(place)] = script[ix(at + 2 + place)]
                at, moves = at + 2 + cells, moves - 1
            move = look_up(rules, state, verb_bits, cells)
            if move == NO_MOVE or (cells == 0 and verbs.trace(rules, state, move) == UNWRITTEN):
                return False
            verbs.play(rules, state, move)
        if moves or side != NO_SIDE:
            return False
    return True
