"""A game's compiled rules, set to one layout."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from types import ModuleType
from typing import Any, ClassVar, cast

import numpy as np

from boardgen.config.model import Layout
from boardgen.config.section import KeyPath
from boardgen.core.board import Cell
from boardgen.core.table import Card, Table
from boardgen.engine import batch, verbs
from boardgen.engine.bots import BOT_NAMES, Bot, seed_key
from boardgen.engine.moves import Choice
from boardgen.engine.search import TREE
from boardgen.engine.state import NO_SIDE, NOBODY, Record, Tuning, new_record
from boardgen.runtime import compiling
from boardgen.runtime.progress import Progress, silent

_OPENING_EFFORT = (8, 3)  # for two players and for more; an error in a first move would be made in every game
TURN_GAIN = {None: 0, "again": 1, "miss": -1}


class Engine(ABC):
    """Each game's subclass fills in `rules`, and translates between states and its own positions and pieces."""

    VERBS: ClassVar[tuple[ModuleType, ...]]
    """The modules with the kernels that `engine.verbs` lists."""
    RULES: ClassVar[np.dtype[Any]]
    STATE: ClassVar[np.dtype[Any]]
    VERB_NAMES: ClassVar[tuple[str, ...]]
    FACES: ClassVar[tuple[str, ...]] = ()
    """The loose pieces that `count_used` counts, in its order."""
    LAST_LIVE_FIELD: ClassVar[str] = "grid"
    REPEATS_EXTRA_TURNS: ClassVar[bool] = False
    """Whether an extra turn may earn another."""
    cards: Sequence[Card] = ()
    rule_keys: Sequence[KeyPath] = ()
    """Where the config has each rule that `count_used` counts, in its order."""
    tuning = Tuning()
    extra_effort: float = 1
    """How much longer than usual the expert thinks on this board. The usual is about 150 microseconds a turn."""
    expert_budget: float
    """Simulated moves for each decision."""

    def __init__(self, layout: Layout, labels: Sequence[str], indices: Mapping[Cell, int], live_rows: int) -> None:
        """`live_rows` is how much of the state's last live field a game can change."""
        last, offset = cast(Any, self.STATE).fields[self.LAST_LIVE_FIELD]
        self.layout = layout
        self.players = len(layout.players)
        self.labels = tuple(labels)
        self.specials = tuple(space.special() for space in layout.spaces)
        self.indices = indices
        self.cells = {index: cell for cell, index in indices.items()}
        self.rules = new_record(self.RULES)
        first_alike = [labels.index(label) for label in labels]
        self.fill(
            players=self.players,
            max_turns=layout.rules.max_turns,
            live_bytes=offset + live_rows * last.itemsize // last.shape[0],
            opening_effort=_OPENING_EFFORT[self.players > 2],
            **self.tuning._asdict(),
            sides=len(labels) or 1,
            card_kinds=len(self.cards),
            deck=[card.count for card in self.cards],
            first_alike=first_alike,
            side_weight=[first_alike.count(side) for side in range(len(labels))],
            turn_gain=[0, *(TURN_GAIN[special.turn] for special in self.specials)],
        )
        for kind, special in enumerate(self.specials, 1):
            self.rules["special"][[indices[cell] for cell in special.cells]] = kind
            for cell, destination in special.leads:
                self.rules["leads"][indices[cell]] = indices[destination]
        self._prepared = False
        self._preparing = threading.Lock()

    def __init_subclass__(cls) -> None:
        compiling.add_game(cls.RULES, cls.VERBS)

    @abstractmethod
    def opening(self) -> Any:
        """The game's own `Position`, at set-up."""

    @abstractmethod
    def occupied(self) -> Sequence[Cell]:
        """Where the players' pieces stand at set-up."""

    @abstractmethod
    def arrange(self, state: Record, position: Any) -> None:
        """Write a position into a blank state."""

    @abstractmethod
    def position(self, state: Record) -> Any: ...

    @abstractmethod
    def describe(self, state: Record, move: int, cells: tuple[Cell, ...]) -> Choice: ...

    @abstractmethod
    def placed(self, state: Record, table: Table) -> Table:
        """The set-up table, with its pieces as they stand in this state."""

    def unsolvable(self) -> str | None:
        """Why the exact solver cannot take this layout."""
        return f"{self.layout.game} has no exact solver: its positions are too many, and can repeat for ever."

    def fill(self, **fields: Any) -> None:
        """Set fields of the rules. A list fills the start of its field."""
        for name, value in fields.items():
            if isinstance(value, list | tuple):
                self.rules[name][: len(value)] = value
            else:
                self.rules[name] = value

    def lift_turn_limit(self) -> None:
        """For people and the solver: `max_turns` is a limit on simulations, not a rule of the game."""
        self.fill(max_turns=np.iinfo(np.int64).max)

    def verb_bits(self, name: str) -> int:
        """A bit for each verb that records write with this word."""
        return sum(1 << verb for verb, known in enumerate(self.VERB_NAMES) if known == name)

    def new_state(self, position: Any = None) -> Record:
        fresh = new_record(self.STATE)
        fresh["side"], fresh["finisher"] = NO_SIDE, NOBODY
        self.arrange(fresh, position or self.opening())
        return fresh

    def prepare(self, progress: Progress) -> None:
        """Work out the bots' tables."""
        compiling.compiled(verbs.prepare, progress)(self.rules, self.new_state())

    def orders(
        self,
        bots: Sequence[Bot],
        seed: int,
        progress: Progress = silent,
        *,
        detail: bool = False,
        logging: bool = False,
    ) -> Record:
        """What the kernels need to know of who plays. The bots' tables are worked out when one first needs them."""
        if any(bot.name != "random" for bot in bots):
            with self._preparing:
                if not self._prepared:
                    self.prepare(progress)
                    self._prepared = True
        orders = new_record(batch.ORDERS)
        orders["seed"], orders["detail"], orders["logging"] = seed_key(seed), detail, logging
        orders["bots"][: len(bots)] = [BOT_NAMES.index(bot.name) for bot in bots]
        orders["budgets"][: len(bots)] = [round(self.expert_budget * bot.effort) for bot in bots]
        return orders

    def game_loop(self, orders: Record, progress: Progress = silent) -> Callable[..., int]:
        """The kernel for whole games. It is compiled or loaded now, so that this is not counted as playing time."""
        is_plain = not (orders["detail"] or orders["logging"] or orders["bots"].any())
        loop = compiling.compiled(batch.play_at_random if is_plain else batch.play_games, progress)
        state, tree, counts, log, stop = map(new_record, (self.STATE, TREE, batch.COUNTS, batch.LOG, batch.STOP))
        loop(self.rules, state, state, state, tree, orders, counts, log, stop, 0, 0)
        return loop

    def get_ready(self, progress: Progress = silent) -> None:
        """Compile or load what a playtest needs."""
        self.game_loop(self.orders([Bot("expert")], 0, progress), progress)
