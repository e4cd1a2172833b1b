"""Ways to make sheets and to read them back."""

import functools
import random
import re
from dataclasses import is_dataclass

import numpy as np

from boardgen.core.errors import InputError
from boardgen.core.rulebook import Chapter, Listing, Phrase
from boardgen.games import game_of
from boardgen.games.loading import from_data
from boardgen.media.render import pdf
from boardgen.media.render.sheet import rules_sheet
from boardgen.theme.words.phrases import Translator
from tests.support import USAGE, layout

_POND_WORDS = {
    "en": r"frog|flower|blossom|stork|shore|bench|lily|water|hoppy|puddles|\b(?:log|pond|rock|bank|nest|reed)s?\b",
    "de": r"fr.sch|blüte|stamm\b|stämm|st.rch|teich|str[aä]nd|ufer|seerose|schilf|wasser|\b(?:fels|b[aä]nk|nest)",
    "fr": r"grenouille|fleur|rondin|cigogne|plage|rocher|nénuphar|roseau|\b(?:mare|banc|rive|nid|eau)s?\b",
    "es": r"tronco|cigüeña|charca|playa|orilla|nenúfar|junco|\b(?:rana|flor|flore|roca|banco|nido|agua)s?\b",
}


def pond_words_in(text, language="en"):
    """With a little of what stands round each."""
    found = re.finditer(f"(?i){_POND_WORDS[language]}", text)
    return [text[max(word.start() - 25, 0) : word.end() + 25] for word in found]


def rulebook_of(game):
    return game_of(game).rulebook(game, USAGE)


@functools.cache
def rules(config):
    game = layout(config)
    return rules_sheet(rulebook_of(game), game.language, game.paper)


def words(config):
    return " ".join(pdf.page_texts(rules(config).data))


def wording(config, wordings=None):
    """All that a sheet would say, without the cost of drawing it."""
    game = layout(config) if isinstance(config, str) else config
    rulebook = rulebook_of(game)
    translator = Translator(game.language, rulebook.wordings if wordings is None else wordings, rulebook.table.theme)

    def said(part):
        if isinstance(part, Phrase | Listing):
            yield translator.plain(part)
        elif isinstance(part, Chapter):
            for block in (part.heading, *part.blocks) if part.blocks else ():
                yield from [block] if isinstance(block, str) else said(block)
        elif isinstance(part, tuple):
            yield from (text for inner in part for text in said(inner))
        elif is_dataclass(part) and type(part).__module__ == Phrase.__module__:
            yield from said(tuple(vars(part).values()))

    credit = [rulebook.credit] if isinstance(rulebook.credit, str) else []
    return " ".join(" ".join([*said(rulebook), *credit]).split())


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


def _draw_spaces(luck, config):
    rows = config["board"]["map"].split("\n")
    water = [f"{'ABCDEFGHI'[x]}{len(rows) - y}" for y, row in enumerate(rows) for x, at in enumerate(row) if at == "~"]
    if len(water) < 5:
        return []
    one, other, third, fourth = luck.sample(water, 4)
    own = {"flowers": luck.choice((-9, -1, 2))} if config["game"] == "hoppy-trails" else {"safe": True}
    return [
        {"name": "Eddy", "cells": [one, other], "to": luck.choice(("twin", third, fourth)), **luck.choice(({}, own))},
        {"name": "Mud", "cells": [third], **luck.choice((own, {"turn": "again"}, {"turn": "miss"}))},
    ]


def any_layout(seed):
    """Every third has special spaces."""
    luck = random.Random(seed)
    while True:
        try:
            config = _draw_config(luck)
            return from_data(config | {"spaces": _draw_spaces(luck, config) if seed % 3 == 2 else []})
        except InputError:
            continue
