"""What every game must do, whatever its rules."""

import importlib
import itertools
import json
import re
import shlex
from collections import Counter
from pathlib import Path

import pytest

import boardgen.games
from boardgen import simulate
from boardgen.cli.app import run
from boardgen.engine.bots import BOT_NAMES
from boardgen.engine.moves import IllegalMoveError
from boardgen.games import GAMES, Game, game_of
from boardgen.playtest.match import Match
from boardgen.playtest.records import replay
from boardgen.playtest.runner import play
from tests.engine import layouts
from tests.support import case, layout

GENERATED = {
    f"{make.__name__}-{seed}": (make, seed)
    for make in (layouts.pond, layouts.banks, layouts.special_pond, layouts.special_banks)
    for seed in range(5)
}
HOW_TO = (Path(__file__).parents[2] / "docs" / "internals" / "adding-a-game.md").read_text(encoding="utf-8")
HUNTS = {
    "flower-hunt": "game: flower-hunt",
    "cramped-hunt": "{game: flower-hunt, board: {map: ~~L.~L}, players: [{start: A1}, {start: B1}, {start: E1}]}",
}
OWN = ("dino-dash", "orchard-rescue", "royal-game-of-ur", "draughts", "reversi", "halma")
MAKERS = {
    **{name: (layout, name) for name in ("hoppy-trails", "frog-rush", "triple-trouble", *OWN)},
    "boxed-in": (case, "boxed-in"),
    **GENERATED,
    **{name: (layout, text) for name, text in HUNTS.items()},
}


@pytest.fixture(scope="module")
def flower_hunt_package(tmp_path_factory):
    """The manual's game, in the files that it tells its reader to make."""
    (folder := tmp_path_factory.mktemp("games") / "flower_hunt").mkdir()
    for name, code in [("__init__.py", ""), *re.findall(r"(?s)```py\n# (\w+\.py)\n(.*?)```", HOW_TO)]:
        (folder / name).write_text(code, encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(boardgen.games, "__path__", [*boardgen.games.__path__, str(folder.parent)])
        return importlib.import_module("boardgen.games.flower_hunt").__name__


@pytest.fixture(autouse=True)
def flower_hunt(flower_hunt_package, monkeypatch):
    layout_type = importlib.import_module(f"{flower_hunt_package}.config").FlowerHunt
    monkeypatch.setitem(
        GAMES, "flower-hunt", Game("flower-hunt", flower_hunt_package, layout_type, stock="flower-hunt")
    )


@pytest.fixture(params=MAKERS)
def config(request):
    make, argument = MAKERS[request.param]
    return make(argument)


@pytest.mark.slow
def test_the_commands_of_the_manual_play_flower_hunt(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("hunt.yaml").write_text(HUNTS["flower-hunt"])
    for command in re.findall(r"(?m)^\$ boardgen (.*)", HOW_TO):
        assert run(shlex.split(command)) == 0
    games = [json.loads(line) for line in Path("games.jsonl").read_text().splitlines()]
    assert len(games) == 200
    assert all(sum(game["scores"]) == 5 and game["scores"][game["winners"][0]] >= 3 for game in games)


@pytest.mark.parametrize("bot", BOT_NAMES)
def test_a_batch_a_record_and_a_match_are_the_same_games(config, bot, tmp_path):
    """A match also refuses any illegal move, so this shows that the bots keep the rules."""
    path, games = tmp_path / "games.jsonl", 2 if bot == "expert" else 4
    tally = simulate(config, games=games, bots=bot, seed=5, record=path).tally
    matches = [Match(config, seed=5, game=game) for game in range(games)]
    outcomes = [match.play_out(bot) for match in matches]
    assert [json.loads(line) for line in path.read_text().splitlines()] == [match.record() for match in matches]
    assert tally == play(config, bot, range(games), 5, detail=False)
    assert tally.winners == Counter(outcome.winners for outcome in outcomes)
    assert tally.endings == Counter(outcome.ending for outcome in outcomes)
    assert replay(config, path).turns == tally.turns == sum(match.turn for match in matches)


def test_the_details_of_a_tally_are_those_of_its_games(config):
    games, visits, turned, changes, pieces = 6, Counter(), Counter(), Counter(), {}
    sit_outs = 0
    for game in range(games):
        match = Match(config, game=game)
        leaders, peak = [], sum(match.scores)
        while not match.over:
            match.play_turn("casual")
            peak = max(peak, sum(match.scores))
            if match.scores.count(max(match.scores)) == 1:
                leaders.append(match.scores.index(max(match.scores)))
        changes[sum(first != second for first, second in itertools.pairwise(leaders))] += 1
        stood_on = {cell for turn in match.turns for move in turn.moves for cell in move.cells}
        stood_on |= {effect.carried_to for turn in match.turns for effect in turn.effects if effect.carried_to}
        sit_outs += any(
            "-----"
            in "".join("-m"[any(move.cells for move in turn.moves)] for turn in match.turns if turn.player == seat)
            for seat in range(len(config.players))
        )
        visits.update(stood_on | set(match.engine.occupied()))
        turned.update(log.cell for log in match.scene().table.placements if log.flipped and log.piece.role == "log")
        used = Counter(placed.piece.face for placed in match.scene().table.placements) + Counter(flower=peak)
        for face in match.engine.FACES:
            pieces.setdefault(face, Counter())[used[face]] += 1
    tally = play(config, "casual", range(games))
    assert (tally.visits, tally.turned, tally.lead_changes, tally.pieces) == (visits, turned, changes, pieces)
    assert tally.sit_outs == sit_outs


def test_there_is_always_one_thing_to_do_next_until_the_end(config):
    match, table = Match(config, seed=1), game_of(config).table(config)
    assert Counter(match.placed(table).placements) == Counter(table.placements)
    while not match.over:
        assert match.needs_chance != bool(match.choices())
        if match.needs_chance:
            with pytest.raises(IllegalMoveError):
                match.play("pass")
            match.roll()
        else:
            with pytest.raises(IllegalMoveError):
                match.roll()
            match.play(match.choices()[-1])
    assert not match.choices()
    with pytest.raises(IllegalMoveError):
        match.suggest("greedy")


def test_a_position_can_be_taken_up_again(config):
    match = Match(config, seed=2)
    for _ in range(3):
        if not match.over:
            match.play_turn("random")
    again = Match(config, position=match.position)
    assert (again.position, again.scores) == (match.position, match.scores)
    if not match.over:
        if match.needs_chance:
            again.roll(match.roll())
        assert set(again.choices()) == set(match.choices())


def test_asking_a_bot_changes_nothing(config):
    asked, left_alone = Match(config, seed=3), Match(config, seed=3)
    if asked.needs_chance:
        asked.roll()
    assert asked.suggest("expert") == asked.suggest("expert")
    asked.play_out("casual")
    left_alone.play_out("casual")
    assert asked.record() == left_alone.record()
