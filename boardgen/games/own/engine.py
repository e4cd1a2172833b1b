"""The compiled rules of a game of one's own, with their tables filled in from its config."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from boardgen.config.section import KeyPath
from boardgen.core.board import MAX_SIDE, Cell
from boardgen.core.table import Card, Form, Placement, Table
from boardgen.engine.interface import TURN_GAIN, Engine
from boardgen.engine.moves import Choice
from boardgen.engine.state import MAX_PATH, VERB_BITS, VERB_MASK, Record, Tuning
from boardgen.games.own import heuristic, keys, moves, rules
from boardgen.games.own import state as own
from boardgen.games.own.config import OwnGame
from boardgen.games.own.keys import COMPASS, Way, captures, is_allowed, ways_of
from boardgen.games.own.state import CELL_MASK, KIND_SHIFT, SAFE, SEATS, TOKEN_SHIFT, WALL
from boardgen.games.own.table import standing, token_piece

MOST_SOLVED_SPACES = 16
POINT_WORTH = 3.0  # in turns, as is all that the heuristic weighs
_TURN_WORK = 240_000  # the cells that the expert may look at for one decision
_USUAL_TURN_WORK = 90_000
_GIVING_UP = 6  # the budget tapers, and at this fraction of it a loser stops searching for ways to stall
_FEWEST_STEPS = 40
_ROOMY_SPACES = 48  # on a smaller board a game with no luck is a few sharp decisions, so each can be given more
_NO_CHOICE_EFFORT = 0.02


class Standing(NamedTuple):
    seat: int
    kind: str
    cell: Cell


@dataclass(frozen=True)
class Position:
    """A moment between two turns."""

    pieces: tuple[Standing, ...]
    """Those on the board, home or not."""
    reserves: tuple[Mapping[str, int], ...] = ()
    """By seat and kind."""
    tokens: Mapping[Cell, str] = field(default_factory=dict)
    scores: tuple[int, ...] = ()
    ticks: int = 0
    deck: tuple[int, ...] = ()
    """How many of each card are left. By default, all."""
    quiet: int = 0
    """Turns since a piece was taken."""
    player: int = 0


class OwnEngine(Engine):
    VERBS = (moves, rules, heuristic)
    RULES = own.RULES
    STATE = own.STATE
    VERB_NAMES = own.VERBS
    LAST_LIVE_FIELD = "pieces"
    REPEATS_EXTRA_TURNS = True
    tuning = Tuning(evaluates=True, prior=0.1, jitter=0.3, scoring_work=0.1)

    layout: OwnGame

    def __init__(self, game: OwnGame) -> None:
        board, end, seats = game.board.map, game.end, range(len(game.players))
        self._kinds, self._tokens, self._ways = list(game.pieces), list(game.tokens), list(COMPASS)
        self.cards = [Card(card.text, card.count, card.special(), card.to) for card in game.cards]
        indices = {cell: 1 + cell.row * board.columns + cell.column for cell in board.spaces}
        pieces = sum(map(game.total_of, seats))
        super().__init__(game, [str(face) for face in game.faces], indices, max(pieces, len(indices)))
        self.fill(
            cells=board.columns * board.rows,
            columns=board.columns,
            kinds=len(game.pieces),
            rolls=bool(game.faces),
            pips=[face if isinstance(face, int) else 0 for face in game.faces],
            ticking=[face == keys.CLOCK for face in game.faces],
            ticks=game.clock.ticks if game.clock else 0,
            sharing=any(move.onto == keys.ANY for move in game.moves),
            back_to_reserve=game.rules.taken == "reserve",
            becomes=[self._kinds.index(kind.becomes or name) for name, kind in game.pieces.items()],
            token_points=[0, *(token.points for token in game.tokens.values())],
            reach=bool(end.reach),
            reach_all=end.reach == "all",
            line=end.line or 0,
            points=end.points or 0,
            gather=bool(end.tokens),
            stuck=end.stuck == "loses",
            quiet=end.quiet or 0,
            bonus=end.bonus,
            winner={"finisher": own.BY_FINISHER, "points": own.BY_POINTS, "pieces": own.BY_PIECES}[end.winner],
            together=end.together,
        )
        for seat in seats:
            self._fill_track(seat)
            for kind, piece in enumerate(game.pieces.values()):
                for number, move in enumerate(piece.moves, kind * keys.MAX_MOVES):
                    self._fill_rule(seat, number, move)
        self._fill_ways()
        self._fill_effects()
        self._list_rule_keys()
        self._weigh_aims()
        self._tune_search()

    def _fill_track(self, seat: int) -> None:
        track = [own.RESERVE, *(self.indices[cell] for cell in self.layout.track_of(seat))]
        self.rules["goal"][[self.indices[cell] for cell in self.layout.goal_of(seat)]] |= 1 << seat
        self.rules["track"][seat, : len(track)], self.rules["track_length"][seat] = track, len(track) - 1
        self.rules["place"][seat], self.rules["home"][seat] = -1, track[-1] or -1
        self.rules["place"][seat, track] = range(len(track))

    def _fill_rule(self, seat: int, number: int, move: keys.Move) -> None:
        rule, bit = self.rules["rule"][seat, number], 1 << number
        rule["shape"], rule["kind"], rule["code"] = _shape(move), number // keys.MAX_MOVES, number << VERB_BITS
        rule["overshoot"] = {"stop": own.STOP, "exact": own.EXACT, "bounce": own.BOUNCE}[move.overshoot]
        for option in ("over", "takes", "chain", "must", "flips", "steals"):
            rule[option] = getattr(move, option)
        rule["by_roll"], rule["shares"] = move.uses_roll, move.onto == keys.ANY
        distance = move.step or move.walk or move.track or (MAX_PATH if move.chain else 1)
        rule["nearest"], rule["furthest"] = (distance, distance) if isinstance(distance, int) else (1, MAX_SIDE)
        rule["lands_on"], rule["jumps_over"] = _contents_allowed(move, seat)
        self._set_ways(rule, ways_of(move, self.layout.facing_of(seat)))
        self.rules["musts"] |= bit * move.must
        self.rules["from_reserve"] |= bit * bool(move.place or move.track)
        self.rules["from_board"] |= bit * (not move.place)
        for side, face in enumerate(self.layout.faces or [None]):
            self.rules["allowed"][side] |= bit * is_allowed(move, face)

    def _set_ways(self, rule: Record, ways: Sequence[Way]) -> None:
        self._ways += [way for way in ways if way not in self._ways]
        rule["ways"], rule["way"][: len(ways)] = len(ways), [self._ways.index(way) for way in ways]

    def _fill_ways(self) -> None:
        board = self.layout.board.map
        rows, columns = np.divmod(np.arange(board.columns * board.rows), board.columns)
        for number, (east, north) in enumerate(self._ways):
            column, row = columns + east, rows + north
            on_board = (column >= 0) & (column < board.columns) & (row >= 0) & (row < board.rows)
            self.rules["beyond"][number, 1 : 1 + len(rows)] = on_board * (1 + row * board.columns + column)

    def _fill_effects(self) -> None:
        rows = [(kind, special, None) for kind, special in enumerate(self.specials, 1)]
        cards = [(row, card.effects, card.leads_to) for row, card in enumerate(self.cards, own.FIRST_CARD)]
        for row, does, end in (*rows, *cards):
            to = self.indices[end] if end else 0
            self.rules["effects"][row] = does.points, to, does.forward, does.clock, does.draw, TURN_GAIN[does.turn]

    def _list_rule_keys(self) -> None:
        game = self.layout
        flags: dict[int, KeyPath] = {}
        for kind, (name, piece) in enumerate(game.pieces.items()):
            flags |= {kind * keys.MAX_MOVES + move: ("pieces", name, "moves", move) for move in range(len(piece.moves))}
        flags |= {own.CARDS_USED + card: ("cards", card) for card in range(len(game.cards))}
        flags |= {flag: ("tokens", name) for flag, name in enumerate(game.tokens, own.TOKENS_USED)}
        for flag, name in enumerate(own.ENDS, own.REACHED):
            if getattr(game.end, name) not in (None, "passes"):
                flags[flag] = ("end", name)
        if game.clock:
            flags[own.TICKED] = ("clock",)
        self.rule_keys = tuple(flags.values())
        self.rules["counted"] = -1
        self.rules["counted"][list(flags)] = range(len(flags))

    def _weigh_aims(self) -> None:
        """Tell the heuristic what the rules reward."""
        game, end, seats = self.layout, self.layout.end, range(self.players)
        roaming = [move for move in game.moves if not (move.place or move.track)]
        scored = bool(end.points or end.tokens or end.winner == "points")
        hunts = not end.together and (end.stuck == "loses" or any(captures(move) or move.steals for move in roaming))
        hunters = [seat for seat in seats if hunts and not (end.reach and game.goal_of(seat))]
        pace = max([1, *(self._usual_distance(move) for move in roaming)])
        self.fill(
            point_worth=POINT_WORTH * scored,
            tick_worth=2.0 * end.together,
            haul_worth=0.1 if game.flips else -4.0 if end.together else 4.0,
            step_worth=0 if not roaming else 1 / pace if scored else 0.2 * bool(hunters or end.reach == "all"),
            takes_out=any(map(captures, game.moves)) and game.rules.taken == "out",
            flips=game.flips,
            hunters=sum(1 << seat for seat in hunters),
        )
        # Steps are counted along the lines that any piece goes by.
        ways = {way for move in roaming for seat in seats for way in ways_of(move, game.facing_of(seat))}
        roam = self.rules["rule"][0, own.ROAM]
        roam["shape"] = own.WALK
        leaps = not ways <= set(COMPASS)
        self._set_ways(roam, [way for way in COMPASS if leaps or way in ways or (-way[0], -way[1]) in ways])

    def _usual_distance(self, move: keys.Move) -> float:
        distance = move.step or move.walk or 1
        if distance == keys.ROLL:
            return float(self.rules["pips"].sum()) / len(self.layout.faces)
        return distance if isinstance(distance, int) else self.layout.board.map.columns / 2

    def _tune_search(self) -> None:
        """The expert does about as much work on any game. It plays on to the end where it can afford to."""
        game, cells = self.layout, len(self.indices)
        work = 30.0 + bool(self.rules["step_worth"]) * cells
        for name, kind in game.pieces.items():
            pieces = max(game.count_of(seat, name) for seat in range(self.players))
            for move in kind.moves:
                ways, distance = len(ways_of(move, game.facing_of(0))), self._usual_distance(move)
                looks = min(ways * distance**2, cells) * ways / 2 if move.walk else ways * distance
                looks = 4 if move.track else looks * (3 if move.chain and not move.takes else 1)
                looks = game.board.map.columns * 2 if move.place == "drop" else cells if move.place else pieces * looks
                work += looks * (1 + 3 * move.flips + 3 * bool(game.end.line))
        sharpness = 1 if game.faces else max(1, _ROOMY_SPACES / max(cells, 9))
        self.expert_budget = max(sharpness * _TURN_WORK / work, _FEWEST_STEPS)
        self.extra_effort = self.expert_budget * work / _USUAL_TURN_WORK
        only_race = all(len(kind.moves) == 1 and kind.moves[0].track for kind in game.pieces.values())
        if only_race and max(map(game.total_of, range(self.players))) == 1:
            self.extra_effort = _NO_CHOICE_EFFORT
        to_the_end = game.end.together or (game.end.stuck == "loses" and not self.rules["takes_out"])
        lookahead = int(self.expert_budget / (30 if to_the_end else 200))
        if game.faces and not game.end.together:  # further on, luck drowns what the move did
            lookahead = min(lookahead, 2 * self.players)
        least = int(self.expert_budget / _GIVING_UP)
        self.fill(lookahead=lookahead, least_budget=least, opening_effort=2)

    def opening(self) -> Position:
        game = self.layout
        pieces = [
            Standing(seat, kind, cell)
            for seat, player in enumerate(game.players)
            for kind, cells in player.pieces.items()
            for cell in cells
        ]
        tokens = {cell: name for name, token in game.tokens.items() for cell in token.cells}
        return Position(tuple(pieces), tuple(map(game.reserve_of, range(self.players))), tokens)

    def occupied(self) -> Sequence[Cell]:
        return [piece.cell for piece in self.opening().pieces]

    def arrange(self, state: Record, position: Position) -> None:
        grid, indices = state["grid"], self.indices
        grid[:] = WALL
        grid[[indices[cell] for cell in indices.keys() - self.layout.board.blocks]] = 0
        grid[[indices[cell] for special in self.specials if special.safe for cell in special.cells]] = SAFE
        for cell, name in position.tokens.items():
            grid[indices[cell]] |= 1 + self._tokens.index(name) << TOKEN_SHIFT
        for seat, kind, cell in position.pieces:
            index = indices[cell]
            state["pieces"][state["on_board"][seat], seat] = index + (self._kinds.index(kind) << KIND_SHIFT)
            state["on_board"][seat] += 1
            state["in_goal"][seat] += self.rules["goal"][index] >> seat & 1
            grid[index] |= (index != self.rules["home"][seat]) << seat
        for seat, reserve in enumerate(position.reserves):
            state["reserve"][seat, : len(self._kinds)] = [reserve.get(kind, 0) for kind in self._kinds]
        state["waiting"] = state["reserve"].sum(axis=1)
        state["scores"][: len(position.scores)] = position.scores
        state["deck"][: len(self.cards)] = position.deck if any(position.deck) else [card.count for card in self.cards]
        state["tokens"], state["ticks"], state["quiet"] = len(position.tokens), position.ticks, position.quiet
        state["player"], state["rolling"] = position.player % self.players, self.rules["rolls"]

    def position(self, state: Record) -> Position:
        seats, tokens = range(self.players), (state["grid"] >> TOKEN_SHIFT).tolist()
        pieces = [
            Standing(seat, self._kinds[piece >> KIND_SHIFT], self.cells[piece & CELL_MASK])
            for seat in seats
            for piece in state["pieces"][: state["on_board"][seat], seat].tolist()
        ]
        reserves = [zip(self._kinds, state["reserve"][seat].tolist(), strict=False) for seat in seats]
        return Position(
            pieces=tuple(sorted(pieces)),
            reserves=tuple({kind: count for kind, count in reserve if count} for reserve in reserves),
            tokens={cell: self._tokens[tokens[index] - 1] for cell, index in self.indices.items() if tokens[index]},
            scores=tuple(state["scores"][: self.players].tolist()),
            ticks=int(min(state["ticks"], self.rules["ticks"])),
            deck=tuple(state["deck"][: len(self.cards)].tolist()),
            quiet=int(state["quiet"]),
            player=int(state["player"]),
        )

    def describe(self, state: Record, move: int, cells: tuple[Cell, ...]) -> Choice:
        if move == own.PASS:
            return Choice("pass", code=move)
        kind, number = divmod(own.rule_number(move), keys.MAX_MOVES)
        name, verb = self._kinds[kind], move & VERB_MASK
        rule = self.layout.pieces[name].moves[number]
        origin = cells[0] if verb == own.MOVE else None
        airborne = bool(rule.leap or rule.jump or rule.over or rule.track)
        return Choice(self.VERB_NAMES[verb], cells, origin, airborne, code=move, piece=name, rule=number)

    def placed(self, state: Record, table: Table) -> Table:
        game, now = self.layout, self.position(state)
        placements = (
            *(placed for placed in table.placements if placed.piece.form in (Form.MARKER, Form.BLOCK, Form.TILE)),
            *(Placement(token_piece(game, name), cell) for cell, name in now.tokens.items()),
            *(standing(game, kind, seat, cell) for seat, kind, cell in now.pieces),
        )
        trays = tuple(
            tray if tray.seat is None else replace(tray, filled=min(now.scores[tray.seat], tray.capacity))
            for tray in table.trays
        )
        clock = table.clock and replace(table.clock, ticked=now.ticks)
        return replace(table, placements=placements, trays=trays, clock=clock)

    def unsolvable(self) -> str | None:
        game, spaces = self.layout, len(self.indices) - len(self.layout.board.blocks)
        uses_up = all(move.place or move.onto == "rival" for move in game.moves)
        if self.players != 2 or game.end.together or game.cards:
            return "The solver takes two rivals, and no cards."
        if not uses_up or (game.rules.taken == "reserve" and any(map(captures, game.moves))):
            return "The solver takes only games in which every move places a piece or takes one for good."
        if spaces > MOST_SOLVED_SPACES:
            return f"The solver takes up to {MOST_SOLVED_SPACES} spaces to stand on, and this board has {spaces}."
        return None


def _shape(move: keys.Move) -> int:
    if move.jump:
        return own.CHAIN if move.chain and not (move.takes or move.must) else own.JUMP
    if move.place:
        return own.DROP if move.place == "drop" else own.ANYWHERE
    return own.WALK if move.walk else own.TRACK if move.track else own.LINE


def _contents_allowed(move: keys.Move, seat: int) -> tuple[int, int]:
    """A bit for each value of a cell's contents that the move may land on; and likewise that it may jump over."""
    lands_on = jumps_over = 0
    for contents in (*range(WALL), *range(SAFE, SAFE + WALL)):
        friend, rivals = contents >> seat & 1, contents & SEATS & ~(1 << seat)
        empty, prey = not (friend or rivals), rivals and not (friend or contents & SAFE)
        lands_on |= bool({"empty": empty, "rival": prey, "either": empty or prey, "any": True}[move.onto]) << contents
        jumps_over |= bool({"own": friend, "rival": rivals, "any": not empty, None: False}[move.jump]) << contents
    return lands_on, jumps_over


engine = OwnEngine
