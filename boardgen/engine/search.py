"""The expert's search: a race between a few likely moves, each tried against the same run of luck.

Luck decides most of a simulated game, so giving every candidate the same spins leaves mostly the difference that
the move made. Candidates drop out as they fall behind. Below each one grows a tree with chance nodes. A leaf is
valued by the game's `evaluate`, or by playing on with the game's `play_well`. Work is counted in simulated
steps, so it is bounded on any board.
"""

import math

import numpy as np

from boardgen.engine import verbs
from boardgen.engine.primitives import copy_start, count_bits, draw, ix
from boardgen.engine.state import (
    MAX_MOVES,
    MAX_PLAYERS,
    PLAYING,
    Record,
    best_rival,
    chance,
    leaders,
    side_of,
)
from boardgen.runtime.compiling import inline, kernel, pasted

WIDTH = 8  # the most moves that a game may consider in a position
EVALUATION_WORK = 4  # steps, for each rival
GROUP_PENALTY = 0.3  # move score lost for each like move that is already a candidate
SLACK = 0.01  # more wins of margin for each game that the budget affords, so that a large budget digs deep
HORIZON = 300  # turns, after which a simulated game goes to whoever leads; fewer if the budget cannot afford a round

_NODES = 1 << 16
_DEPTH = 64
_ROOT = _LEAF = 0  # the root is nobody's child, so a first child of 0 means none

TREE = np.dtype(
    [
        ("size", "i8"),
        ("work", "i8"),
        ("shares", "f8", MAX_PLAYERS),  # of the win, in the game being simulated
        ("line", "i4", _DEPTH),  # the nodes of the game being simulated, and who chose each
        ("movers", "i4", _DEPTH),
        ("scores", "f8", MAX_MOVES),
        ("move", "i8", _NODES),
        ("first_child", "i4", _NODES),
        ("children", "i4", _NODES),
        ("visits", "i4", _NODES),
        ("wins", "f4", _NODES),
        ("gap", "f4", _NODES),
    ],
    align=True,
)


@kernel
def _score_moves(rules: Record, state: Record, tree: Record, noise: int, greedy: bool) -> int:
    """List the moves, put their scores in `tree.scores`, and count them."""
    count, tree.scores[0] = verbs.legal(rules, state, False), 0.0
    if count > 1:
        verbs.survey(rules, state)
        for index in range(count):
            jitter = (draw(noise, index) >> 32) * (rules.jitter / (1 << 32))
            tree.scores[ix(index)] = verbs.move_score(rules, state, state.moves[ix(index)], greedy) + jitter
    return count


@inline
def _highest(tree: Record, count: int) -> int:
    best, top = 0, tree.scores[0]
    for index in range(1, count):
        if tree.scores[ix(index)] > top:
            best, top = index, tree.scores[ix(index)]
    return best


@inline
def best_scoring(rules: Record, state: Record, tree: Record, noise: int, greedy: bool) -> int:
    return state.moves[ix(_highest(tree, _score_moves(rules, state, tree, noise, greedy)))]


@pasted
def search(rules: Record, state: Record, trial: Record, tree: Record, budget: int, key: int) -> int:
    tree.size = 0
    _add_nodes(tree, 1)
    _expand(rules, state, tree, _ROOT, key)
    tree.work = 0
    racing = (1 << tree.children[_ROOT]) - 1 << 1  # a bit for each candidate's node
    best, rounds, games, horizon = 1, 0, 0, state.turn + min(HORIZON, budget // WIDTH)
    while count_bits(racing) > 1 and tree.work < budget and budget > rules.least_budget:
        # Rounds in a row share their luck but shift it by one side, so that each turn sees every side equally often.
        luck, shift, top = draw(key, 1 + rounds // rules.sides), rounds % rules.sides, -math.inf
        rounds += 1
        for node in range(1, WIDTH + 1):
            if racing >> node & 1:
                copy_start(trial, state, rules.live_bytes)
                _simulate(rules, trial, tree, node, luck, shift, horizon)
                games += 1
                standing = tree.wins[node] - rules.prior * tree.gap[node]
                if standing > top:
                    best, top = node, standing
        # The margin shrinks to nothing as the budget runs out, and is small where the game is all but decided.
        share = (tree.wins[best] + 1) / (rounds + 2)
        affordable = budget * games / tree.work
        if tree.wins[best] >= rules.sure_share * rounds and rounds > rules.sure_after * affordable:
            break
        margin = (rules.drop_margin * math.sqrt(share * (1 - share) * rounds) + SLACK * affordable) * (
            1 - tree.work / budget
        )
        for node in range(1, WIDTH + 1):
            if tree.wins[node] - rules.prior * tree.gap[node] < top - margin:
                racing &= ~(1 << node)
    return tree.move[best]


@kernel
def _add_nodes(tree: Record, count: int) -> int:
    first = tree.size
    tree.size += count
    for node in range(first, tree.size):
        tree.first_child[ix(node)] = _LEAF
        tree.visits[ix(node)] = 0
        tree.wins[ix(node)] = 0
    return first


@kernel
def _expand(rules: Record, state: Record, tree: Record, node: int, noise: int) -> None:
    """Give a node its best-scoring moves as children, best first."""
    count, moves, scores = _score_moves(rules, state, tree, noise, False), state.moves, tree.scores
    tree.work += int(count * rules.scoring_work)
    width = min(count, rules.width)
    first = _add_nodes(tree, width)
    tree.first_child[ix(node)], tree.children[ix(node)] = first, width
    top = -math.inf
    for child in range(first, first + width):
        best = _highest(tree, count)
        move = moves[ix(best)]
        top = max(top, scores[ix(best)])
        tree.move[ix(child)], tree.gap[ix(child)] = move, min(top - scores[ix(best)], rules.worst_gap)
        scores[ix(best)] = -math.inf
        group = verbs.move_group(rules, state, move)
        for index in range(count):
            if verbs.move_group(rules, state, moves[ix(index)]) == group:
                scores[ix(index)] -= GROUP_PENALTY


@kernel
def _select(rules: Record, tree: Record, node: int) -> int:
    """The child to try next: by its results so far, its score, and how little it has been tried."""
    first = tree.first_child[ix(node)]
    last = first + tree.children[ix(node)]
    if last == first + 1:
        return first
    wins, visits = 0.5, 1
    for child in range(first, last):
        wins += tree.wins[ix(child)]
        visits += tree.visits[ix(child)]
    usual, exploration = wins / visits, rules.exploration * math.sqrt(visits)
    best, top = first, -math.inf
    for child in range(first, last):
        doubt = 1 + tree.gap[ix(child)]
        promise = (tree.wins[ix(child)] + usual + exploration / (doubt * doubt)) / (tree.visits[ix(child)] + 1)
        if promise > top:
            best, top = child, promise
    return best


@pasted
def _simulate(rules: Record, state: Record, tree: Record, node: int, luck: int, shift: int, horizon: int) -> None:
    """Play one game from a candidate, down the tree to a leaf, and credit the nodes on the way."""
    tree.line[0], tree.movers[0] = node, state.player
    depth, turn, outcomes = 1, state.turn, max(rules.sides, rules.card_kinds)
    verbs.play(rules, state, tree.move[ix(node)])
    while state.ending == PLAYING and depth < _DEPTH:
        if tree.first_child[ix(node)] == _LEAF:
            if tree.visits[ix(node)] < rules.expand_after or tree.size + outcomes + WIDTH > _NODES:
                break
            if state.rolling:
                tree.first_child[ix(node)] = _add_nodes(tree, outcomes)
            else:
                _expand(rules, state, tree, node, luck)
        tree.movers[ix(depth)], turn = state.player, state.turn
        if state.rolling:
            side = chance(rules, state, luck, shift)
            node = tree.first_child[ix(node)] + side
            verbs.resolve(rules, state, side)
        else:
            node = _select(rules, tree, node)
            verbs.play(rules, state, tree.move[ix(node)])
        tree.line[ix(depth)] = node
        depth += 1
    pause = turn + 1 + rules.lookahead
    tree.work += depth + _value_leaf(rules, state, tree, luck, shift, pause if rules.evaluates else max(pause, horizon))
    for level in range(depth):
        tree.visits[ix(tree.line[ix(level)])] += 1
        tree.wins[ix(tree.line[ix(level)])] += tree.shares[ix(tree.movers[ix(level)])]


@kernel
def _value_leaf(rules: Record, state: Record, tree: Record, luck: int, shift: int, horizon: int) -> int:
    """Play on to the end or the horizon, fill in `tree.shares`, and say how much work that was."""
    is_over, work = state.ending != PLAYING, 0  # then its result is no guess, and a narrow loss is still a loss
    while state.ending == PLAYING and state.turn < horizon:
        if state.rolling:
            verbs.resolve(rules, state, chance(rules, state, luck, shift))
            continue
        bits = draw(luck, state.turn)
        moves = verbs.play_well(rules, state, bits, side_of(rules, bits, shift))
        if moves == 0:
            verbs.play(rules, state, best_scoring(rules, state, tree, bits, False))
        work += max(moves, 1)
    if state.ending == PLAYING and rules.evaluates:
        verbs.evaluate(rules, state, tree)
        return work + EVALUATION_WORK * (rules.players - 1)
    winners = leaders(rules, state) if state.ending == PLAYING else state.winners
    for seat in range(rules.players):
        if rules.close_lead and winners and not is_over:
            # A narrow win might as well have been a loss, so margins tell moves apart in far fewer games than wins do.
            lead = state.scores[ix(seat)] - best_rival(state, seat)
            tree.shares[ix(seat)] = 0.5 + 0.5 * lead / (abs(lead) + rules.close_lead)
        else:
            tree.shares[ix(seat)] = (winners >> seat & 1) / max(count_bits(winners), 1)
    return work
