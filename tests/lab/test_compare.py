import json

import pytest

import boardgen
from boardgen.cli.app import run
from tests.support import layout

BOARD = "game: hoppy-trails\nboard: {size: 9x7, logs: [E4]}\nrules: {home_bonus: 9}\n"
POND = BOARD + "players: [{start: A1, home: A5%s}, {start: I7, home: I1}]\n"
MIRRORED = BOARD + "players: [{start: I1, home: I5}, {start: A7, home: A1}]\n"


def real(comparison):
    return {measure.name for measure in comparison.measures if measure.beyond_noise}


@pytest.mark.slow
def test_a_handicap_shows_beyond_noise_and_is_named():
    comparison = boardgen.compare(layout(POND % ""), layout(POND % ", flowers: 0"), games=400)
    assert comparison.edits == ("player 1.flowers: none → 0",)
    assert {"seat 1 wins", "casual: seat 1 wins"} <= real(comparison)
    assert next(measure for measure in comparison.measures if measure.name == "seat 1 wins").gap.high < 0


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 3, 4])
def test_a_mirror_image_differs_only_by_noise(seed):
    comparison = boardgen.compare(layout(POND % ""), layout(MIRRORED), games=400, seed=seed)
    assert any(measure.a.value != measure.b.value for measure in comparison.measures)
    assert real(comparison) == set()


def test_looks_are_not_differences(tmp_path, capsys):
    (tmp_path / "a.yaml").write_text(POND % "")
    (tmp_path / "[red]b.yaml").write_text(POND % ", name: Pip" + "title: Other\ngrid: {pitch: 30}")
    assert run(["compare", str(tmp_path / "a.yaml"), str(tmp_path / "[red]b.yaml"), "--games", "400"]) == 0
    text = capsys.readouterr().out
    assert all(words in text for words in ("same in all that affects play", "B: [red]b", "No difference is beyond"))


def test_a_layout_with_no_route_has_no_figures(tmp_path, capsys):
    (tmp_path / "a.yaml").write_text(POND % "")
    (tmp_path / "b.yaml").write_text("game: frog-rush\ndie: [stork]")
    assert run(["compare", str(tmp_path / "a.yaml"), str(tmp_path / "b.yaml"), "--games", "1", "--json"]) == 0
    document = json.loads(capsys.readouterr().out)
    assert (document["b"]["verdict"], document["edits"]) == ("unplayable", ["game: hoppy-trails → frog-rush"])
    assert {(measure["b"], measure["beyond_noise"]) for measure in document["measures"]} == {(None, False)}


@pytest.mark.slow
def test_special_spaces_are_listed_with_how_often_they_matter():
    slide = POND % "" + "spaces: [{name: Slide, cells: [A2], to: B5, colour: Red}]\n"
    comparison = boardgen.compare(layout(POND % ""), layout(slide), games=400)
    assert comparison.edits == ("spaces.Slide: none → cells [A2], to B5",)
    (used,) = (measure for measure in comparison.measures if measure.name == "Slide matters")
    assert used.a is None and used.b.value > 0.3
