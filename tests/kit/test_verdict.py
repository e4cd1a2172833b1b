"""`check` on real games: each finding on a layout that earns it, and the command's output and exit status."""

import json

import pytest

import boardgen
from boardgen.cli.app import run
from boardgen.playtest.records import replay
from tests.support import CASES, layout

MOAT = "game: hoppy-trails\nboard: {size: 10x10, holes: [A5:J6]}"
SMALL = "game: hoppy-trails\nboard: {size: 5x5}\n"
CORRIDORS = """
game: hoppy-trails
board: {map: ["~~~~~~~", ".......", "~~~~~~~"]}
players: [{start: A1, home: G1}, {start: A3, home: G3}]
rules: {leaps: {}, home_bonus: 0}
"""
NARROW = "game: frog-rush\nboard: {map: [SSS, ~~~, ~~~, SSS], banks: {south: [A1:C1], north: [A4:C4]}}\n"


def grades(config):
    return {finding.code: finding.severity for finding in boardgen.check(layout(config)).findings}


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        (
            SMALL + "players: [{start: A1, home: A2}, {start: E5, home: A5}]",
            {"seat-advantage": "error", "too-short": "warning"},
        ),
        (SMALL + "rules: {max_turns: 2}", {"rarely-home": "error"}),
        (CORRIDORS + "spinner: [straight]", {"many-ties": "warning", "luck-only": "warning"}),
        (CORRIDORS + "spinner: [straight, straight, straight, left]", {"rarely-home": "warning"}),
        (
            "game: hoppy-trails\nboard: {map: [~~~~~, ....., ~~~~~]}\nspinner: [left+flower]\n"
            "players: [{start: A1, home: E1}, {start: A3, home: E3}]\nrules: {leaps: {1: 70}}",
            {"too-long": "warning"},
        ),
        (NARROW + "die: [1, stork, stork, stork, stork, stork]", {"rarely-home": "error", "too-short": "warning"}),
        ("game: frog-rush\nplayers: [{start: [E8]}, {start: [F11]}]\ndie: [3]", {"seat-advantage": "error"}),
    ],
)
def test_each_finding_is_given_to_a_layout_that_earns_it(config, expected):
    assert grades(config).items() >= expected.items()


def test_a_proof_makes_games_needless_but_the_supply_can_still_be_counted():
    verdict = boardgen.check(layout(MOAT))
    assert (verdict.verdict, verdict.to_json()["playtest"], verdict.heat) == ("unplayable", None, {})
    assert all(verdict.blocks(part) for part in ("print", "paper", "lego"))
    assert verdict.usage["straight"] > 0


def test_unprintable_blocks_only_the_print():
    verdict = boardgen.check(layout("game: frog-rush\nprinter: {bed: 20x20}"))
    assert verdict.findings[0].code == "unprintable"
    assert (verdict.blocks("print"), verdict.blocks("paper"), verdict.blocks("lego")) == (True, False, False)
    assert verdict.playtest is not None


def test_a_low_turn_limit_is_named_as_the_cause():
    finding = boardgen.check(layout(SMALL + "rules: {max_turns: 2}")).findings[0]
    assert "limit of 2 turns" in finding.message
    assert "max_turns" in finding.hint


def test_the_seed_alone_fixes_the_result():
    def document(seed, workers):
        result = boardgen.check("heron-island", seed=seed, workers=workers).to_json()
        del result["playtest"]["seconds"]
        return result

    assert document(3, 1) == document(3, 3) != document(4, 1)


def test_the_report_names_what_nobody_uses_and_its_sample_game_is_legal(tmp_path):
    pond = layout(
        "game: hoppy-trails\nboard: {size: 11x4, holes: [F1:H4], logs: [C2, K4]}\n"
        "players: [{start: A1, home: E4}, {start: E1, home: A4}]"
    )
    report = boardgen.check(pond).to_json()["report"]
    assert report["idle_logs"] == ["K4"]
    assert {"I1", "K3"} <= set(report["dead_regions"][0])
    assert (report["expert"]["heat"]["A1"], report["casual"]["heat"]["J2"]) == (1, 0)
    assert report["expert"]["minutes"] == pytest.approx(report["expert"]["mean_turns"] * report["seconds_a_turn"] / 60)
    assert [rung["bot"] for rung in report["skill_ladder"]] == ["casual", "greedy", "expert", "expert"]
    (tmp_path / "game.jsonl").write_text(json.dumps(report["sample_game"]))
    assert replay(pond, tmp_path / "game.jsonl").games == 1


@pytest.fixture
def command(tmp_path, capsys):
    def check(config, *flags):
        (tmp_path / "pond.yaml").write_text(config)
        return run(["check", str(tmp_path / "pond.yaml"), *flags]), capsys.readouterr().out

    return check


def test_a_warning_fails_only_a_strict_check(command):
    config = CORRIDORS + "spinner: [straight]"
    status, text = command(config)
    assert status == 0
    assert all(words in text for words in ("A  B  C", "many-ties", "Try:", "Casual play", "Verdict: flawed"))
    status, text = command(config, "--strict", "--json")
    assert (status, json.loads(text)["verdict"], json.loads(text)["playtest"]["tie_rate"]) == (1, "flawed", 1)


def test_an_error_fails_and_names_are_shown_as_typed(command):
    status, text = command(CASES["markup"] + "board: {size: 10x10, holes: [A5:J6]}")
    assert status == 1
    assert "../<i>Moss can never get" in text
    assert "[red]Pond" in text
