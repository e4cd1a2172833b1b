"""The bundled games, as `games` lists them and `new --from` writes them."""

import json

import pytest

import boardgen
from boardgen.cli.app import run
from boardgen.games.loading import bundled_names
from boardgen.kit.shelf import VERDICTS
from tests.support import RELEASE_1_1
from tools.shelf import rules_digest, summary

SHELF = """tic-tac-toe four-in-a-row five-in-a-row reversi draughts breakthrough clobber fox-and-hounds halma
snakes-and-ladders ludo royal-game-of-ur dino-dash treasure-hunt orchard-rescue"""
OURS = ("dino-dash", "treasure-hunt", "orchard-rescue")
KEPT = json.loads(VERDICTS.read_bytes())


def test_games_lists_the_whole_shelf(capsys):
    assert run(["games", "--json"]) == 0
    listed = json.loads(capsys.readouterr().out)["games"]
    assert {game["name"] for game in listed if game["game"] == "own"} == set(SHELF.split())
    assert run(["games"]) == 0
    rows = {line.split()[0]: line.split()[1:] for line in capsys.readouterr().out.splitlines() if line}
    assert rows["ludo"][:4] == ["4", str(KEPT["ludo"]["minutes"]), "5+", KEPT["ludo"]["verdict"]]


def test_the_verdicts_that_ship_are_of_the_rules_that_ship():
    digests = {name: rules_digest(name) for name in bundled_names()}
    assert {name: said["rules"] for name, said in KEPT.items()} == digests, "run: python -m tools.shelf"


@pytest.mark.slow
@pytest.mark.parametrize("name", [*OURS, "tic-tac-toe", "hoppy-trails"])
def test_check_still_says_what_ships(name):
    assert summary(name) == KEPT[name], "run: python -m tools.shelf"


@pytest.mark.slow
@pytest.mark.parametrize("name", OURS)
def test_our_own_games_pass_a_strict_check_on_a_fresh_seed(name):
    assert boardgen.check(name, seed=2027).passes(strict=True)


@pytest.mark.slow
def test_with_a_kit_it_says_what_is_left_to_print():
    grams = {game.name: game.grams for game in boardgen.shelf(have=RELEASE_1_1 / "kit").games}
    assert 0 < grams["tic-tac-toe"] < 20 < grams["reversi"]  # only the first fits on that 7x7 grid


@pytest.mark.parametrize("name", SHELF.split())
def test_new_writes_any_of_them_with_its_comments(name, tmp_path):
    assert run(["new", "--from", name, "-o", str(tmp_path / "mine.yaml")]) == 0
    assert boardgen.load(tmp_path / "mine.yaml") == boardgen.load(name)
    assert boardgen.load(name).source.text in (tmp_path / "mine.yaml").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [([], "Which game?"), (["--from", "lodo"], "Did you mean ludo?"), (["frog-rush", "--from", "ludo"], "Leave")],
)
def test_new_says_what_it_needs(arguments, said, capsys):
    assert run(["new", *arguments]) == 2
    assert said in capsys.readouterr().err
