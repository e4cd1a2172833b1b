"""A game that is under way, for a kit's picture."""

import math
import random

from boardgen.config.model import Layout
from boardgen.core.table import Form, Table
from boardgen.engine.moves import Choice
from boardgen.engine.referee import Referee
from boardgen.games import game_of

_TURNS = 9  # for each player
_WHIM = 2.0  # spaces


def in_play(layout: Layout, table: Table) -> Table:
    """The table after some turns that wander towards its middle, short of the end. Every build plays the same."""
    referee, luck = Referee(game_of(layout).engine(layout)), random.Random(0)
    position, middle = table, ((table.board.columns - 1) / 2, (table.board.rows - 1) / 2)

    def remoteness(choice: Choice) -> float:
        distance = math.dist(choice.cells[-1], middle) if choice.cells else 0
        return distance + _WHIM * luck.random()

    while not referee.over and referee.turn < _TURNS * len(table.seats):
        now = referee.placed(table)
        figures = [placement.cell for placement in now.placements if placement.piece.form is Form.FIGURE]
        if len(set(figures)) == len(figures):  # or one would be pictured on another's head
            position = now
        if referee.needs_card:
            referee.draw(luck.choice([card for card, left in enumerate(referee.state["deck"]) if left]))
        elif referee.needs_chance:
            referee.roll(luck.choice(referee.engine.labels))
        else:
            choices = referee.choices()
            plain = [choice for choice in choices if choice.verb == choices[0].verb]
            referee.play(min(plain, key=remoteness))
    return position
