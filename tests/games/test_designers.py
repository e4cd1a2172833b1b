"""One contract for every game's designer."""

import random
import re

import pytest

from boardgen.core.board import Board
from boardgen.core.errors import ConfigError
from boardgen.games import GAMES
from boardgen.games.designer import OUTLINE, Brief, changed
from boardgen.games.loading import bundled_names, from_data, load, loads
from boardgen.games.rewriting import write_changes

HEART = Board(
    (
        ".~~~.~~~.",
        "~~~~~~~~~",
        "~~~~~~~~~",
        "~~~~~~~~~",
        "~~~~~~~~~",
        ".~~~~~~~.",
        "..~~~~~..",
        "...~~~...",
        "....~....",
    )
)
SLIDE = "spaces: [{name: Slide, cells: [E5], to: G7}]\n"

ponds = pytest.mark.parametrize("game", [GAMES["hoppy-trails"], GAMES["frog-rush"]], ids=["trails", "rush"])


@ponds
def test_any_few_changes_survive_being_written_into_the_makers_config(game):
    rng, texts = random.Random(0), (f"game: {game.name}  # mine\n{SLIDE}", load(game.name).source.text + SLIDE)
    for old in map(loads, texts):
        offers = list(game.designer().changes(old))
        by_aspect = [[one for one in offers if one.aspect == aspect] for aspect in game.designer().aspects]
        assert all(by_aspect)
        made = 0
        for _ in range(24):
            first, second = (rng.choice(rng.choice(by_aspect)) for _ in range(2))
            changes = [first] if first.clashes_with(second) else [first, second]
            try:
                new = from_data(changed(old.to_data(), old.board.map, changes))
            except ConfigError:
                continue
            made += 1
            assert new != old
            assert loads(write_changes(old.source.text, old, new)) == new, changes
            if OUTLINE not in {change.aspect for change in changes}:
                assert new.board.map.spaces.keys() == old.board.map.spaces.keys()
        assert made > 18


@ponds
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("shape", [{}, {"size": (9, 12)}, {"outline": HEART}], ids=["free", "size", "outline"])
def test_drafts_fit_the_brief(game, players, shape):
    rng = random.Random(0)
    drafts = [game.designer().draft(Brief(players, **shape), rng) for _ in range(30)]
    layouts = [from_data({"game": game.name, **data}) for data in drafts if data]
    assert len(set(layouts)) >= 8
    for made in layouts:
        board = made.board.map
        assert len(made.players) == players
        assert (board.columns, board.rows) == shape.get("size", (board.columns, board.rows))
        assert board.spaces.keys() == shape.get("outline", board).spaces.keys()


@ponds
def test_there_is_advice_for_every_finding(game):
    stock = load(game.name)
    advice = {failed.code: game.designer().advice(stock, failed, 0, 1) for failed in game.designer().criteria(stock)}
    assert len(set(advice.values())) == len(advice) == 7
    assert stock.players[1].name in advice["seat-advantage"]


SHELF = [name for name in bundled_names() if load(name).game == "own"]


@pytest.mark.parametrize("name", ["dino-dash", "orchard-rescue", "ludo"])
def test_a_change_to_an_own_game_is_written_into_its_config_and_leaves_its_moves_alone(name):
    old, rng = load(name), random.Random(0)
    offers = list(GAMES["own"].designer().changes(old))
    made = 0
    for aspect in sorted({offer.aspect for offer in offers}):
        for change in rng.choices([offer for offer in offers if offer.aspect == aspect], k=4):
            new = from_data(changed(old.to_data(), old.board.map, [change]))
            text = write_changes(old.source.text, old, new)
            assert loads(text) == new != old, change
            assert (new.pieces, new.board, new.cards) == (old.pieces, old.board, old.cards)
            assert re.findall("#.*", text) == re.findall("#.*", old.source.text)
            made += 1
    assert made >= 12


@pytest.mark.parametrize("name", SHELF)
def test_the_advice_for_an_own_game_has_no_word_of_the_pond(name):
    game, designer = load(name), GAMES["own"].designer()
    for failed in designer.criteria(game):
        advice = designer.advice(game, failed, 0, len(game.players) - 1)
        assert advice.endswith(".") and not re.search(r"(?i)frog|pond|flower|\blogs?\b|None|False", advice)
