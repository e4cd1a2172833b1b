import json
from pathlib import Path

import pytest

import boardgen
from boardgen.cli.app import run
from boardgen.core.errors import InputError
from boardgen.games import game_of
from boardgen.games.loading import loads
from tests.support import layout

SPOILT = """\
# Our pond
title: "[red]Pond"   # keep this
game: hoppy-trails
players:
  - {name: Pip, start: B1, home: E7, flowers: 9}  # the youngest
  - {name: Moss, start: F7, home: C1}
board:
  size: 7x7
  logs: [B5, D4, F3]
"""
MOAT = "game: hoppy-trails\nboard: {size: 6x8, holes: [A4:F5], logs: [B2, E7]}\n"
ALL_BUT_THE_OUTLINE = ("logs", "starts", "homes", "handicaps", "spinner", "rules")


@pytest.fixture
def command(tmp_path, capsys):
    def tune(config, *flags, name="pond.yaml"):
        (tmp_path / name).write_text(config)
        status = run(["tune", str(tmp_path / name), "-o", str(tmp_path / f"new-{name}"), *flags])
        return status, capsys.readouterr()

    return tune


@pytest.mark.slow
def test_it_mends_a_pond_and_keeps_the_makers_comments_and_order(command, tmp_path):
    status, printed = command(SPOILT)
    text = (tmp_path / "new-pond.yaml").read_text()
    assert status == 0
    assert all(words in printed.out for words in ("change 1:", "Without it,", "fresh seed"))
    assert boardgen.check(loads(text), seed=99).passes(strict=True)
    assert all(comment in text for comment in ("# Our pond", "# keep this", "# the youngest"))
    assert text.index("title:") < text.index("game:") < text.index("players:") < text.index("board:")
    assert len(set(SPOILT.splitlines()) - set(text.splitlines())) <= 2


@pytest.mark.slow
def test_it_mends_a_frog_rush_board_with_only_what_it_may_touch():
    board = layout("game: frog-rush\nplayers: [{start: [D8:H8]}, {}]\nboard: {stork: F6}\nrules: {hop_share: false}")
    tuning = boardgen.tune(board, keep=["homes", "handicaps", "stork", "rules"])
    assert [finding.code for finding in tuning.before] == ["seat-advantage"]
    assert tuning.mended
    assert (tuning.layout.board, tuning.layout.rules) == (board.board, board.rules)
    assert [len(family.start) for family in tuning.layout.players] == [5, 5]


def test_it_leaves_the_outline_alone_and_says_plainly_that_it_failed(command, tmp_path):
    status, printed = command(MOAT, "--keep", ",".join(ALL_BUT_THE_OUTLINE))
    assert status == 1
    assert all(words in printed.out for words in ("Not mended. No change", "no-route", "Nothing was written"))
    assert not (tmp_path / "new-pond.yaml").exists()


@pytest.mark.slow
def test_with_leave_to_reshape_it_bridges_a_moat():
    tuning = boardgen.tune(layout(MOAT), keep=ALL_BUT_THE_OUTLINE, reshape=True, budget=1200)
    assert game_of(tuning.layout).prove(tuning.layout) == []
    assert tuning.changes[0].text.startswith("Add pond at")
    assert tuning.spent <= 1200 * 1.1


@pytest.mark.slow
def test_a_spent_budget_is_a_failure_whatever_the_workers():
    first, second = (boardgen.tune(layout(SPOILT), budget=1000, workers=workers) for workers in (1, 3))
    assert first == second
    assert not first.mended
    assert "budget of 1,000 games ran out" in first.summary


@pytest.mark.slow
def test_ctrl_c_keeps_the_best_so_far(tmp_path):
    def press_ctrl_c(stage, done, total):
        if stage == "Trying changes" and done > 1750:
            raise KeyboardInterrupt

    tuning = boardgen.tune(layout(SPOILT), tmp_path / "best.yaml", progress=press_ctrl_c)
    assert tuning.interrupted
    assert tuning.changes
    assert boardgen.load(tmp_path / "best.yaml") == tuning.layout != layout(SPOILT)


def test_a_sound_config_is_copied_as_it_is(command, tmp_path):
    text = 'game = "frog-rush"  # the stock game\n'
    status, printed = command(text, "--json", name="board.toml")
    assert (status, json.loads(printed.out)["changes"]) == (0, [])
    assert (tmp_path / "new-board.toml").read_text() == text


def test_mistakes_are_refused_before_any_game_is_played(tmp_path):
    def no_games(*_):
        pytest.fail("it began to play")

    (tmp_path / "mine.yaml").write_text("precious")
    for arguments, words in [
        ({"keep": ["lgos"]}, "Choose from logs"),
        ({"budget": 0}, "too small"),
        ({"output": tmp_path / "mine.yaml"}, "there already"),
        ({"output": tmp_path / "mine.yaml" / "new.yaml"}, "cannot write"),
        ({"output": tmp_path / "new.toml"}, "ends in .yaml"),
    ]:
        with pytest.raises(InputError, match=words):
            boardgen.tune(layout(SPOILT), progress=no_games, **arguments)
    assert (tmp_path / "mine.yaml").read_text() == "precious"


def test_a_makers_translation_is_still_found_from_the_new_configs_folder(tmp_path):
    assert run(["translate", "-o", str(tmp_path / "words.yaml")]) == 0
    (tmp_path / "pond.yaml").write_text("game: frog-rush\nlanguage: words.yaml\n")
    boardgen.tune(tmp_path / "pond.yaml", tmp_path / "new" / "pond.yaml")
    assert Path(boardgen.load(tmp_path / "new" / "pond.yaml").language).samefile(tmp_path / "words.yaml")


@pytest.mark.slow
def test_it_changes_a_rule_so_that_players_no_longer_sit_out():
    pool = layout("lily-pool")
    tuning = boardgen.tune(pool, keep="logs, starts, homes, spinner, handicaps")
    assert "sits-out" in [finding.code for finding in tuning.before]
    assert tuning.mended and (tuning.layout.board, tuning.layout.players) == (pool.board, pool.players)
    verdict = boardgen.check(tuning.layout, seed=77)
    assert verdict.passes(strict=True) and verdict.to_json()["report"]["casual"]["sit_out_rate"] < 0.2


@pytest.mark.slow
def test_it_moves_an_unfair_special_space_unless_told_to_keep_it():
    meadow = "spaces: [{name: Meadow, cells: [B2], flowers: 4}]\nrules: {rescue: true}\n"
    pond = layout(SPOILT.replace(", flowers: 9", "") + meadow)
    tuning = boardgen.tune(pond, keep=ALL_BUT_THE_OUTLINE)
    assert tuning.mended and tuning.changes[0].text.startswith("Move Meadow from B2 to")
    assert not boardgen.tune(pond, keep=[*ALL_BUT_THE_OUTLINE, "spaces"]).changes
