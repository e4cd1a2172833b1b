"""The expert's search: a race between a few likely moves, each tried against the same run of luck.

Luck decides most of a simulated game, so giving every candidate the same spins leaves mostly the difference that
the move made. Candidates drop out as they fall behind. Below each one grows a tree with chance nodes, and below the
tree the game's `rollout_move` plays on to the end. Work is counted in simulated steps, so it is bounded on any board.
"""

import math

import numpy as np

from boardgen.engine import verbs
from boardgen.engine.primitives import below, copy_start, count_bits, draw, ix
from boardgen.engine.state import MAX_CELLS, NO_MOVE, PLAYING, Record, leaders

WIDTH = 8  # moves considered in a position
GROUP_PENALTY = 0.3  # move score lost for each like move that is already a candidate
WORST_GAP = 3.0  # of move score behind the best; a move that looks still worse gets the same hearing
PRIOR = 1.0  # simulated wins that a unit of move score is worth
DROP_MARGIN = 3.0  # how far behind, in standard deviations of one game's result, drops a candidate at the start
SLACK = 0.01  # more wins of margin for each game that the budget affords, so that a large budget digs deep
SURE = 0.08  # the part of those games that a candidate must win, losing none, to be taken at once
EXPAND_AFTER = 2  # visits to a node before it gets children
EXPLORATION = 0.35
HORIZON = 300  # turns, after which a simulated game goes to whoever leads; fewer if the budget cannot afford a round

_NODES = 1 << 16
_DEPTH = 64
_ROOT = _LEAF = 0  # the root is nobody's child, so a first child of 0 means none
_TIE_BREAK = 1e-3 / (1 << 32)

TREE = np.dtype(
    [
        ("size", "i8"),
        ("work", "i8"),
        ("line", "i4", _DEPTH),  # the nodes of the game being simulated, and who chose each
        ("movers", "i4", _DEPTH),
        ("scores", "f8", MAX_CELLS),
        ("move", "i4", _NODES),
        ("first_child", "i4", _NODES),
        ("children", "i4", _NODES),
        ("visits", "i4", _NODES),
        ("wins", "f4", _NODES),
        ("gap", "f4", _NODES),
    ],
    align=True,
)


def best_scoring(rules: Record, state: Record, noise: int, greedy: bool) -> int:
    count = verbs.legal(rules, state, False)
    best, top = state.moves[0], -math.inf
    if count > 1:
        for index in range(count):
            move = state.moves[ix(index)]
            score = verbs.move_score(rules, state, move, greedy) + (draw(noise, index) >> 32) * _TIE_BREAK
            if score > top:
                best, top = move, score
    return best


def search(rules: Record, state: Record, trial: Record, tree: Record, budget: int, key: int) -> int:
    tree.size, tree.work = 0, 0
    _add_nodes(tree, 1)
    _expand(rules, state, tree, _ROOT, key)
    racing = (1 << tree.children[_ROOT]) - 1 << 1  # a bit for each candidate's node
    best, rounds, games, horizon = 1, 0, 0, state.turn + min(HORIZON, budget // WIDTH)
    while count_bits(racing) > 1 and tree.work < budget:
        rounds += 1
        luck, top = draw(key, rounds), -math.inf
        for node in range(1, WIDTH + 1):
            if racing >> node & 1:
                copy_start(trial, state, rules.live_bytes)
                _simulate(rules, trial, tree, node, luck, horizon)
                games += 1
                standing = tree.wins[node] - PRIOR * tree.gap[node]
                if standing > top:
                    best, top = node, standing
        # The margin shrinks to nothing as the budget runs out, and is small where the game is all but decided.
        share = (tree.wins[best] + 1) / (rounds + 2)
        affordable = budget * games / tree.work
        if tree.wins[best] >= rounds > SURE * affordable:
            break
        margin = (DROP_MARGIN * math.sqrt(share * (1 - share) * rounds) + SLACK * affordable) * (1 - tree.work / budget)
        for node in range(1, WIDTH + 1):
            if tree.wins[node] - PRIOR * tree.gap[node] < top - margin:
                racing &= ~(1 << node)
    return tree.move[best]


def _add_nodes(tree: Record, count: int) -> int:
    first = tree.size
    tree.size += count
    for node in range(first, tree.size):
        tree.first_child[ix(node)] = _LEAF
        tree.visits[ix(node)] = 0
        tree.wins[ix(node)] = 0
    return first


def _expand(rules: Record, state: Record, tree: Record, node: int, noise: int) -> None:
    """Give a node its best-scoring moves as children, best first."""
    count = verbs.legal(rules, state, False)
    moves, scores = state.moves, tree.scores
    for index in range(count):
        scores[ix(index)] = (
            verbs.move_score(rules, state, moves[ix(index)], False) + (draw(noise, index) >> 32) * _TIE_BREAK
        )
    tree.work += count
    width = min(count, WIDTH)
    first = _add_nodes(tree, width)
    tree.first_child[ix(node)], tree.children[ix(node)] = first, width
    top = -math.inf
    for child in range(first, first + width):
        best = 0
        for index in range(count):
            if scores[ix(index)] > scores[ix(best)]:
                best = index
        move = moves[ix(best)]
        top = max(top, scores[ix(best)])
        tree.move[ix(child)], tree.gap[ix(child)] = move, min(top - scores[ix(best)], WORST_GAP)
        scores[ix(best)] = -math.inf
        for index in range(count):
            if verbs.move_group(moves[ix(index)]) == verbs.move_group(move):
                scores[ix(index)] -= GROUP_PENALTY


def _select(tree: Record, node: int) -> int:
    """The child to try next: by its results so far, its score, and how little it has been tried."""
    first = tree.first_child[ix(node)]
    last = first + tree.children[ix(node)]
    wins, visits = 0.5, 1
    for child in range(first, last):
        wins += tree.wins[ix(child)]
        visits += tree.visits[ix(child)]
    usual, exploration = wins / visits, EXPLORATION * math.sqrt(visits)
    best, top = first, -math.inf
    for child in range(first, last):
        doubt = 1 + tree.gap[ix(child)]
        promise = (tree.wins[ix(child)] + usual + exploration / (doubt * doubt)) / (tree.visits[ix(child)] + 1)
        if promise > top:
            best, top = child, promise
    return best


def _simulate(rules: Record, state: Record, tree: Record, node: int, luck: int, horizon: int) -> None:
    """Play one game from a candidate, down the tree and on to the end, and credit the nodes on the way."""
    tree.line[0], tree.movers[0] = node, state.player
    verbs.play(rules, state, tree.move[ix(node)])
    depth = 1
    while state.ending == PLAYING and depth < _DEPTH:
        if tree.first_child[ix(node)] == _LEAF:
            if tree.visits[ix(node)] < EXPAND_AFTER or tree.size + rules.sides + WIDTH > _NODES:
                break
            if state.rolling:
                tree.first_child[ix(node)] = _add_nodes(tree, rules.sides)
            else:
                _expand(rules, state, tree, node, luck)
        tree.movers[ix(depth)] = state.player
        if state.rolling:
            side = below(draw(luck, state.turn), rules.sides)
            node = tree.first_child[ix(node)] + rules.first_alike[ix(side)]
            verbs.resolve(rules, state, side)
        else:
            node = _select(tree, node)
            verbs.play(rules, state, tree.move[ix(node)])
        tree.line[ix(depth)] = node
        depth += 1
    tree.work += depth + _roll_out(rules, state, luck, horizon)
    winners = leaders(rules, state) if state.ending == PLAYING else state.winners
    prize = 1 / max(count_bits(winners), 1)
    for level in range(depth):
        tree.visits[ix(tree.line[ix(level)])] += 1
        tree.wins[ix(tree.line[ix(level)])] += prize * (winners >> tree.movers[ix(level)] & 1)


def _roll_out(rules: Record, state: Record, luck: int, horizon: int) -> int:
    """Play by the rollout policy to the end or the horizon, and count the moves."""
    moves = 0
    while state.ending == PLAYING and state.turn < horizon:
        bits = draw(luck, state.turn)
        if state.rolling:
            verbs.resolve(rules, state, below(bits, rules.sides))
            continue
        move = verbs.rollout_move(rules, state, bits)
        verbs.play(rules, state, best_scoring(rules, state, bits, False) if move == NO_MOVE else move)
        moves += 1
    return moves
