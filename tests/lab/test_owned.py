"""Layouts for the pieces that a maker has. The proof of each is that `build --have` then prints nothing."""

import random

import pytest

import boardgen
from boardgen.kit.manifest import read_owned
from boardgen.lab.owned import OwnedKits
from tests.support import hashes, layout

pytestmark = [pytest.mark.cad, pytest.mark.slow]

FIVE_LOGS = "game: hoppy-trails\nboard: {size: 10x10, logs: [C3, C8, H3, H8, E5]}\n"


def assert_needs_nothing(config, owned, folder):
    kit = boardgen.build(config, folder, only="print", have=owned)
    assert kit.verdict.passes(strict=True)
    assert [part["name"] for part in kit.manifest["parts"] if part["to_print"]] == []
    assert not (folder / "plates").exists()


@pytest.mark.parametrize("game", ["hoppy-trails", "frog-rush"])
def test_an_invented_layout_needs_nothing_printed(game, built_kit, tmp_path):
    before = hashes(owned := built_kit(game))
    assert boardgen.invent(game, tmp_path, count=1, have=owned).complete
    made = boardgen.load(tmp_path / f"{game}-1.yaml")
    assert (made.board, made.players) != (layout(game).board, layout(game).players)
    assert_needs_nothing(made, owned, tmp_path / "kit")
    assert hashes(owned) == before


def test_tune_takes_away_the_log_that_the_maker_lacks(built_kit, tmp_path):
    tuning = boardgen.tune(layout(FIVE_LOGS), tmp_path / "pond.yaml", have=built_kit("hoppy-trails"))
    assert tuning.mended
    assert str(tuning.layout.board.map).count("L") <= 4
    assert_needs_nothing(tmp_path / "pond.yaml", built_kit("hoppy-trails"), tmp_path / "kit")


@pytest.mark.parametrize(
    ("keys", "lacking"), [("board: {size: 14x14}", "board"), ("spinner: [straight, turn, any]", "spinner")]
)
def test_what_no_change_could_mend_is_refused_at_once(keys, lacking, built_kit):
    with pytest.raises(boardgen.InputError, match=f"cannot make this config's .*{lacking}"):
        boardgen.tune(layout(f"game: hoppy-trails\n{keys}\n"), have=built_kit("hoppy-trails"))


def test_the_modules_are_joined_in_other_ways(built_kit):
    outlines = OwnedKits(read_owned(built_kit("hoppy-trails"))).outlines(layout("hoppy-trails"), random.Random(0))
    shapes = {frozenset(next(outlines).spaces) for _ in range(40)}
    assert len(shapes) > 5
    assert max(map(len, shapes)) == 100
