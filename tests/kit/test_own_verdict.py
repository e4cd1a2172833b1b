"""The verdict on games of one's own: each finding on a game that earns it, in its maker's words."""

import re
from collections import Counter
from dataclasses import replace

import pytest

import boardgen
from boardgen.cli.app import run
from boardgen.games import game_of
from boardgen.games.findings import Style
from boardgen.media.paper.playtest_report import playtest_report
from boardgen.media.render.pdf import page_texts
from boardgen.playtest.gauges import read_gauges
from boardgen.playtest.judge import criteria_of
from boardgen.playtest.tally import Tally
from tests.support import layout

RACE = """\
game: own
board: {size: 9x3, track: [A1:I1, I2, I3:A3]}
pieces: {snail: {moves: [{track: roll, onto: any}]}}  # slow and steady
"""
PLAYERS = "players: [{name: Ida}, {name: Joe}]\n"
FAIR = RACE + PLAYERS + "die: [0, 0, 1, 2, 3, 6]\n"
UNFAIR = RACE + PLAYERS + "die: [2, 2, 3]\n"
MARATHON = RACE.replace("9x3", "26x3").replace("A1:I1, I2, I3:A3", "A1:Z1, Z2:A2, A3:Z3") + "die: [0, 1, 1, 2]\n"
SPRINT = RACE.replace("A1:I1, I2, I3:A3", "A1:F1") + "die: [1, 2, 3, 4, 5, 6]\n"
RAIN = RACE + "die: [1, 2, 3, 4, 5, clock]\nclock: {name: rain, ticks: %d}\n"
TEAM = RAIN + "end: {reach: one, together: true}\n"
NOUGHTS = """\
game: own
board: {size: 3x3}
pieces: {mark: {moves: [{place: anywhere}]}}
players: [{reserve: {mark: 5}}, {reserve: {mark: 4}}]
end: {line: 3}
"""
POND_WORDS = re.compile(r"(?i)\b(frogs?|ponds?|flowers?|logs?|storks?|trails?)\b")


def found(config):
    return {finding.code: finding for finding in boardgen.check(layout(config)).findings}


@pytest.fixture
def command(tmp_path, capsys):
    def on_config(name, config, *flags):
        (tmp_path / "game.yaml").write_text(config)
        status = run([name, str(tmp_path / "game.yaml"), *map(str, flags)])
        return status, "".join(capsys.readouterr())

    return on_config


def test_a_game_with_no_choices_is_pure_luck_and_none_the_worse(command):
    status, text = command("check", FAIR, "--strict")
    assert status == 0
    assert all(words in text for words in ("a game of pure luck", "Ida wins", "Minutes", "Verdict: playable"))


def test_a_game_whose_choices_do_not_help_is_luck_only():
    pairs = "players: [{reserve: {snail: 2}}, {reserve: {snail: 2}}]\ndie: [0, 1]\nend: {reach: all}"
    finding = found(RACE.replace("A1:I1, I2, I3:A3", "A1:F1") + pairs)["luck-only"]
    assert "one more snail each" in finding.hint


def test_an_unfair_race_is_told_in_the_makers_words():
    finding = found(UNFAIR)["seat-advantage"]
    assert finding.message.startswith("The seats are not fair: Ida wins")
    assert finding.hint.startswith("Give Joe's snail a head start")


@pytest.mark.parametrize(
    ("config", "code", "words"),
    [
        (TEAM % 1, "too-hard", "rain more than 1 tick"),
        (TEAM % 9, "too-easy", "rain fewer than 9 ticks"),
        (TEAM % 9 + "players: [{name: Solo}]", "too-easy", "rain fewer than 9 ticks"),
        (RAIN % 2, "too-hard", "rain more than 2 ticks"),
        (RAIN % 20, "unused-rule", "rain fewer than 20 ticks"),
    ],
)
def test_the_clock_sets_how_hard_a_game_is(config, code, words):
    assert words in found(config)[code].hint


def test_a_lone_players_win_rate_is_the_exact_one():
    """Twenty steps of one, with the clock on one face in ten: they win unless it ticks twice first."""
    alone = TEAM.replace("1, 2, 3, 4, 5", ", ".join("1" * 9)).replace("I2, I3:A3", "I2, I3:A3, A2") % 2
    report = boardgen.check(layout(alone + "players: [{name: Solo}]")).to_json()["report"]
    assert report["casual"]["win_rate"] == pytest.approx(0.9**20 * (1 + 20 * 0.1), abs=0.025)


@pytest.mark.parametrize(
    ("more", "named"),
    [
        ("tokens: {leaf: {cells: [C1]}, berry: {cells: [E2]}}", "the berry"),
        ("tokens: {leaf: {cells: [C1:H1]}}\nend: {reach: one, points: 6}", "the ending `points: 6`"),
    ],
)
def test_a_rule_that_plays_no_part_is_named(more, named):
    findings = boardgen.check(layout(FAIR + more)).findings
    (unused,) = (finding for finding in findings if finding.code == "unused-rule")
    assert f"{named} plays a part in 0%" in unused.message


def test_a_rule_that_only_experts_use_plays_a_part():
    game = layout(FAIR + "tokens: {leaf: {cells: [C1]}}")
    unused = Tally(2, Counter({20: 4000}))
    used = replace(unused, rule_games=Counter({("tokens", "leaf"): 400}))
    leaf = [criterion for criterion in criteria_of(game) if criterion.name == "the leaf"]
    severities = [
        read_gauges(leaf, {Style.CASUAL: casual, Style.EXPERT: expert})[0].severity
        for casual, expert in ((unused, unused), (unused, used), (used, unused))
    ]
    assert severities == ["warning", None, None]


def test_experts_always_draw_at_noughts_and_crosses():
    assert "100% (99–100%) of games end in a shared win" in found(NOUGHTS)["many-ties"].message
    assert boardgen.solve(layout(NOUGHTS)).win_share == (0.5, 0.5)


@pytest.mark.parametrize("config", [RAIN % 2, TEAM % 3 + "players: [{}]", NOUGHTS], ids=["rain", "alone", "noughts"])
def test_no_command_and_no_report_speaks_of_the_pond(config, command, tmp_path):
    game, record = layout(config), tmp_path / "games.jsonl"
    verdict = boardgen.check(game)
    report = playtest_report(game, game_of(game).table(game), verdict.playtest, verdict.findings)
    (tmp_path / "playtest.pdf").write_bytes(report)
    runs = [
        command("check", config),
        command("simulate", config, "--games", 50, "--record", record),
        command("replay", config, record),
        command("compare", config, tmp_path / "game.yaml", "--games", 50),
    ]
    assert [status for status, _ in runs] == [0, 0, 0, 0]
    said = " ".join([*page_texts(tmp_path / "playtest.pdf"), *(text for _, text in runs)])
    assert "How long it takes" in said
    assert POND_WORDS.findall(said) == []


def test_simulate_shares_out_every_game(command):
    text = command("simulate", RAIN % 2, "--games", 333)[1]
    shares = re.findall(r"(?m)^ +(?:Red|Blue|Nobody) .*?([\d.]+)%", text)
    assert len(shares) == 3 and sum(map(float, shares)) == pytest.approx(100)


@pytest.mark.parametrize(
    ("config", "flags", "change"),
    [
        (UNFAIR, ["--keep", "die"], "Give Joe's snail a head start"),
        (TEAM % 1, [], "Give the rain"),
        (MARATHON, [], "the die"),
        (SPRINT, [], "Change the die to"),
    ],
    ids=["unfair", "too hard", "too long", "too short"],
)
def test_tune_mends_it_with_one_change_and_says_which(config, flags, change, command, tmp_path):
    status, text = command("tune", config, "-o", tmp_path / "new.yaml", *flags)
    assert status == 0
    assert change in text.split("change 1:")[1] and "change 2:" not in text
    assert "# slow and steady" in (tmp_path / "new.yaml").read_text()
    assert all(boardgen.check(tmp_path / "new.yaml", seed=seed).passes(strict=True) for seed in (11, 12, 13))


def test_tune_says_when_it_is_the_board_that_is_too_small():
    tuning = boardgen.tune(layout(SPRINT), keep="die", budget=300)
    assert not tuning.mended and "a board of another size" in tuning.summary


def test_tune_calls_the_players_what_their_spools_make_them(command, tmp_path):
    config = RACE + "die: [2, 2, 3]\nprinter: {spools: [black, white]}\n"
    status, text = command("tune", config, "-o", tmp_path / "new.yaml", "--keep", "die")
    assert status == 0 and re.search("Give (Black|White)'s snail a head start", text)
    assert not re.search("Red|Blue", text)
    assert [player.name for player in boardgen.load(tmp_path / "new.yaml").players] == ["Red", "Blue"]


def test_tune_mends_what_it_can_and_leaves_an_unused_rule_to_the_maker():
    tuning = boardgen.tune(layout(UNFAIR + "tokens: {berry: {cells: [E2]}}"), keep="tokens")
    assert tuning.changes and not tuning.mended
    assert [finding.code for finding in tuning.after] == ["unused-rule"]


@pytest.mark.parametrize("game", ["own", "dino-dash"])
def test_invent_refuses_and_says_what_to_do(game, tmp_path):
    with pytest.raises(boardgen.InputError, match="new --from"):
        boardgen.invent(game, tmp_path / "games")
    assert not (tmp_path / "games").exists()
