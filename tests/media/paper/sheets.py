"""Ways to make sheets and to read them back."""

import functools
import random

import numpy as np

from boardgen.core.errors import InputError
from boardgen.games import game_of
from boardgen.games.loading import from_data
from boardgen.media.render import pdf
from boardgen.media.render.sheet import rules_sheet
from tests.support import USAGE, layout


def rulebook_of(game):
    return game_of(game).rulebook(game, USAGE)


@functools.cache
def rules(config, wordings=None):
    game = layout(config)
    return rules_sheet(rulebook_of(game), game.language, game.paper, wordings=wordings)


def words(config, wordings=None):
    return " ".join(pdf.page_texts(rules(config, wordings).data))


def blank_margin(image, dpi):
    """The least distance from any ink to the edge of the paper, in millimetres."""
    rows, columns = np.nonzero(np.asarray(image.convert("L")) < 245)
    least = min(rows.min(), columns.min(), image.height - 1 - rows.max(), image.width - 1 - columns.max())
    return least * 25.4 / dpi


def _draw_config(luck):
    columns, rows = luck.randint(2, 9), luck.randint(4, 9)
    players = [{} for _ in range(luck.randint(2, 4))]
    if luck.random() < 0.5:
        sectors = [tile + flower for tile in ("straight", "turn", "any", "left", "right") for flower in ("", "+flower")]
        return {
            "game": "hoppy-trails",
            "board": {"map": "\n".join("".join(luck.choices("~L.", (7, 2, 1), k=columns)) for _ in range(rows))},
            "players": players,
            "spinner": luck.choices(sectors, k=luck.choice((1, 2, 5, 24))),
            "rules": {
                "leaps": {far: luck.choice((0, 1, 99)) for far in luck.sample((1, 2, 3, 7, 25), luck.randint(0, 3))},
                "log_flowers": luck.choice((0, 1, 99)),
                "home_bonus": luck.choice((0, 3, 99)),
                "spin_first": luck.random() < 0.5,
                "max_turns": luck.choice((1, 1000)),
            },
        }
    cells = [f"{'ABCDEFGHI'[column]}{row + 1}" for column in range(columns) for row in range(rows)]
    luck.shuffle(cells)
    banks = {name: luck.sample(cells[len(cells) // 2 :], luck.randint(1, 4)) for name in "abc"}
    frogs = luck.randint(1, max(len(cells) // 8, 1))
    for seat, player in enumerate(players):
        player.update({"from": luck.choice("abc"), "to": luck.choice("abc"), "start": cells[seat * frogs :][:frogs]})
    switches = ("hop_share", "stork_escape", "straight_hops", "finisher_wins_ties")
    return {
        "game": "frog-rush",
        "board": {"map": "\n".join("".join(luck.choices("~SRB", k=columns)) for _ in range(rows)), "banks": banks},
        "players": players,
        "die": luck.choices((1, 2, 3, 6, "leapfrog", "stork"), k=luck.choice((1, 2, 6, 7, 24))),
        "rules": {**{name: luck.random() < 0.5 for name in switches}, "max_turns": luck.choice((1, 1000))},
    }


def any_layout(seed):
    luck = random.Random(seed)
    while True:
        try:
            return from_data(_draw_config(luck))
        except InputError:
            continue
