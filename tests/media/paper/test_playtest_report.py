import pytest

import boardgen
from boardgen.games import game_of
from boardgen.media.paper.playtest_report import playtest_report
from boardgen.media.render.pdf import page_texts
from tests.support import layout

POND = """
game: hoppy-trails
title: "Salt & <b>Pepper</b> {{ 7*7 }}"
board: {size: 11x4, holes: [F1:H4], logs: [C2, K4]}
players: [{name: "<i>Pip", start: A1, home: E4}, {name: Moss, start: E1, home: A4}]
spaces: [{name: Spring, cells: [B2, D2], turn: again}, {name: Far mud, cells: [J2], turn: miss}]
"""
HEADINGS = (
    "Who wins",
    "The skill ladder",
    "How long it takes",
    "Lead changes",
    "How it ends",
    "first to finish loses",
    "Sitting out",
    "Special spaces",
    "The spaces used",
    "One game between experts",
    "The tiles needed",
)


def write(config, path):
    made = layout(config)
    verdict = boardgen.check(made)
    path.write_bytes(
        playtest_report(made, game_of(made).table(made, verdict.usage), verdict.playtest, verdict.findings)
    )
    return verdict, " ".join(page_texts(path))


@pytest.mark.slow
def test_the_report_says_what_the_json_says(tmp_path):
    verdict, text = write(POND, tmp_path / "playtest.pdf")
    report = verdict.to_json()["report"]
    assert all(heading in text for heading in HEADINGS)
    assert "Salt & <b>Pepper</b> {{ 7*7 }}" in text
    assert "<i>Pip" in text
    assert f"{max(report['expert']['win_share']):.0%} of the wins" in text
    assert f"about {report['expert']['minutes']:.0f} minutes" in text
    assert "20 seconds a turn" in text
    assert "11 spaces within I1:K4" in text
    assert "Nobody visits the log on K4" in text
    assert "Far mud never matters" in " ".join(text.split())
    assert [(space["name"], space["matters"]) for space in report["spaces"]] == [("Spring", True), ("Far mud", False)]
    assert f"In {report['casual']['sit_out_rate']:.0%} of casual games, some" in text
    assert f"after {len(report['sample_game']['turns'])} turns" in text


@pytest.mark.slow
def test_the_same_seed_gives_the_same_bytes(tmp_path):
    for name in "ab":
        write(POND + "rules: {max_turns: 6}", tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ("game: hoppy-trails\nboard: {size: 10x10, holes: [A5:J6]}", "no games were played"),
        ("game: hoppy-trails\nrules: {max_turns: 1}", "No game between experts finished"),
        ("game: frog-rush\nplayers: [{}, {}, {}, {}]\nrules: {max_turns: 2}\npaper: letter", "too seldom get home"),
        ("game: hoppy-trails\nboard: {size: 1x4}\nplayers: [{start: A1, home: A2}, {start: A4, home: A3}]", "too soon"),
    ],
)
def test_a_broken_game_still_gets_a_report(tmp_path, config, words):
    assert words in write(config, tmp_path / "playtest.pdf")[1]
