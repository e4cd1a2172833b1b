"""One game, a step at a time, with every question put to the compiled rules."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from boardgen.core.board import Cell
from boardgen.core.errors import BadValueError
from boardgen.core.table import Table
from boardgen.engine import batch, verbs
from boardgen.engine.interface import Engine
from boardgen.engine.moves import ENDINGS, Choice, Effect, IllegalMoveError, Outcome, Turn, seats_in
from boardgen.engine.state import HOME, IN_EXTRA_TURN, MAX_PATH, MISSES, NO_MOVE, PLAYING, ROLL, UNWRITTEN
from boardgen.runtime import compiling
from boardgen.runtime.progress import Progress, silent

_MOVES_SHOWN = 12


class Referee:
    """It has no bots and no luck of its own: say what was spun or rolled, and what was played."""

    def __init__(self, engine: Engine, position: Any = None, progress: Progress = silent) -> None:
        self.engine = engine
        self.state = engine.new_state(position)
        self.turns: list[Turn] = []
        """Those that are over."""
        self.chance: str | None = None
        """The label that the spinner or die has shown in this turn."""
        self.moves: list[Choice] = []
        """Those made so far in this turn."""
        self.effects: list[Effect] = []
        """What special spaces and cards have done so far in this turn."""
        self._progress = progress
        self._steps = 0

    @property
    def player(self) -> int:
        return int(self.state["player"])

    @property
    def turn(self) -> int:
        """How many turns are over."""
        return len(self.turns)

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(self.state["scores"][: self.engine.players].tolist())

    @property
    def over(self) -> bool:
        return bool(self.state["ending"] != PLAYING)

    @property
    def outcome(self) -> Outcome | None:
        if not self.over:
            return None
        return Outcome(ENDINGS[self.state["ending"] - HOME], seats_in(int(self.state["winners"])), self.scores)

    @property
    def needs_chance(self) -> bool:
        """Whether a spin, a roll or a card is due."""
        return bool(self.state["rolling"]) and not self.over

    @property
    def needs_card(self) -> bool:
        return bool(self.state["rolling"] > ROLL)

    @property
    def extra_turn(self) -> bool:
        """Whether the turn now being played is an extra one."""
        return bool(self.state["turn_order"] & IN_EXTRA_TURN) and not self.over

    @property
    def resting(self) -> tuple[int, ...]:
        """The seats that will miss their next turn."""
        return seats_in(int(self.state["turn_order"]) & MISSES)

    @property
    def position(self) -> Any:
        return self.engine.position(self.state)

    def placed(self, table: Table) -> Table:
        return self.engine.placed(self.state, table)

    def choices(self, *, whole: bool = False) -> list[Choice]:
        """What the player may do; nothing while a spin or roll is due. `whole` lists moves as a record writes them."""
        count = 0 if self.over or self.needs_chance else self._ask(verbs.legal, whole)
        return [self._describe(move) for move in self.state["moves"][:count].tolist()]

    def roll(self, label: str | int) -> str:
        """The spinner or die shows the side with this label."""
        label, labels = str(label), self.engine.labels
        if not self.needs_chance or self.needs_card:
            raise IllegalMoveError("nothing is spun or rolled at this point")
        if label not in labels:
            raise IllegalMoveError(f"{label[:40]!r} cannot come up; only {', '.join(dict.fromkeys(labels))} can")
        self.chance = label
        self._advance(verbs.resolve, labels.index(label))
        return label

    def draw(self, card: int) -> None:
        """The card with this index in the config is drawn."""
        if not self.needs_card:
            raise IllegalMoveError("no card is drawn at this point")
        left = [index for index, count in enumerate(self.state["deck"]) if count]
        if card not in left:
            raise IllegalMoveError(f"card {str(card)[:20]} is not in the deck now, which has {left}")
        self._advance(verbs.resolve, card)

    def play(self, move: Choice | str) -> Choice:
        """Make a move. Its text may give any legal path."""
        verb, cells = (move.verb, move.cells) if isinstance(move, Choice) else parse_move(move)
        if self.over or self.needs_chance:
            raise IllegalMoveError("the game is over" if self.over else "the spin, roll or card comes first")
        choice = self._find(verb, cells)
        if choice is None:
            raise IllegalMoveError(f"{str(move)[:80]!r} is not legal here. {self._advice(verb, cells)}")
        if self._ask(verbs.trace, choice.code) != UNWRITTEN:
            self.moves.append(choice)
        self._steps += 1
        self._advance(verbs.play, choice.code)
        return choice

    def end_turn(self) -> bool:
        """End the turn without a further move, where the rules allow that."""
        move = NO_MOVE if self.over or self.needs_chance else self._ask(batch.look_up, batch.ANY_VERB, UNWRITTEN)
        if move != NO_MOVE:
            self.play(self._describe(move))
        return bool(move != NO_MOVE)

    def _ask(self, kernel: Callable[..., Any], *arguments: Any) -> Any:
        return compiling.compiled(kernel, self._progress)(self.engine.rules, self.state, *arguments)

    def _advance(self, kernel: Callable[..., Any], argument: int) -> None:
        player, extra, resting = self.player, self.extra_turn, set(self.resting)
        card = argument if self.needs_card else None
        self.state["landed"] = 0
        self._ask(kernel, argument)
        if self.state["landed"]:
            self._note_effect(extra, card)
        if self.state["turn"] == self.turn:
            return
        if self.over:
            self.effects, resting = [replace(effect, turn=None) for effect in self.effects], set()
        resting -= {player}
        resting |= {player for effect in self.effects if effect.turn == "miss"}
        skipped = sorted(resting - set(self.resting), key=lambda seat: (seat - player - 1) % self.engine.players)
        cards = tuple(effect.card for effect in self.effects if effect.card is not None)
        turn = Turn(player, self.chance, tuple(self.moves), tuple(self.effects), extra, tuple(skipped), cards)
        self.turns.append(turn)
        self.chance, self.moves, self.effects = None, [], []

    def _note_effect(self, extra: bool, card: int | None) -> None:
        engine, landed = self.engine, self.state["landed"]
        cell = engine.cells[landed]
        if card is None:
            space = engine.specials[engine.rules["special"][landed] - 1]
        else:
            end = engine.cards[card].leads_to
            space = replace(engine.cards[card].effects, leads=((cell, end),) if end else ())
        if space.turn:
            self.effects = [replace(effect, turn=None) for effect in self.effects]
        turn = None if extra and space.turn == "again" and not engine.REPEATS_EXTRA_TURNS else space.turn
        carried_to = engine.cells.get(self.state["carried"])
        self.effects.append(Effect(space, cell, int(self.state["gained"]), carried_to, turn, card))

    def _describe(self, move: int) -> Choice:
        path = self.state["path"][: max(self._ask(verbs.trace, move), 0)].tolist()
        return self.engine.describe(self.state, move, tuple(self.engine.cells[index] for index in path))

    def _find(self, verb: str, cells: tuple[Cell, ...]) -> Choice | None:
        indices = self.engine.indices
        if len(cells) > MAX_PATH or any(cell not in indices for cell in cells):
            return None
        self.state["written"][: len(cells)] = [indices[cell] for cell in cells]
        move = self._ask(batch.look_up, self.engine.verb_bits(verb), len(cells))
        return None if move == NO_MOVE else self.engine.describe(self.state, move, cells)

    def _advice(self, verb: str, cells: tuple[Cell, ...]) -> str:
        """Some legal moves, those most like the attempt first."""
        choices = sorted(
            self.choices(whole=True),
            key=lambda move: (move.cells[:1] != cells[:1], move.cells[-1:] != cells[-1:], move.verb != verb),
        )
        more = f" and {len(choices) - _MOVES_SHOWN} more" if len(choices) > _MOVES_SHOWN else ""
        return f"Legal: {', '.join(move.text for move in choices[:_MOVES_SHOWN])}{more}"


def parse_move(text: str) -> tuple[str, tuple[Cell, ...]]:
    verb, _, path = text.strip().lower().partition(" ")
    try:
        return verb, tuple(map(Cell.parse, path.split("-", MAX_PATH))) if path else ()
    except BadValueError as error:
        raise IllegalMoveError(f"{text[:80]!r} is not a move: {error.cause}") from None
