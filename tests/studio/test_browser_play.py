"""Playing a game, in a real browser. What the page says is held against the engine's own replay of the game."""

import re

import pytest
from playwright.sync_api import expect

from boardgen import api
from boardgen.playtest.match import Match
from tests.studio.support import BANKS, LAPTOP, MOAT, POND, STOCK_GAMES, Player, overflowing, violations

pytestmark = pytest.mark.browser


@pytest.fixture
def play(visit):
    def sit_down(text, bot=None, **options):
        return Player(visit(text, **{"judged": False, "seed": 1, **LAPTOP, **options}), text, bot)

    return sit_down


@pytest.mark.parametrize(("text", "bot"), [(POND, "expert"), (BANKS, None)], ids=STOCK_GAMES)
def test_a_game_is_played_to_its_end_and_explained(play, text, bot):
    player = play(text + "rules: {max_turns: 2}\n", bot)
    page = player.page
    assert "most" in page.inner_text("#how-to-win")
    while player.wait() != "over":
        player.choose(player.match.suggest("greedy").text)
        match = player.match
        origins = [circle.get_attribute("cx") for circle in page.locator("#play-board .trails circle").all()]
        assert origins == [str(arrow.path[0].column + 0.5) for arrow in match.scene().arrows]
        assert page.locator("#play-board .preview *").count() == 0

    assert match.turn > 2
    headings = {(0,): "Pip wins!", (1,): "Moss wins!", (0, 1): "Pip and Moss share the win!"}
    assert page.inner_text("#turn h2") == headings[match.outcome.winners]
    assert re.search(rf"(has the most:|have) {max(match.scores)} ", page.inner_text("#turn p"))
    assert tuple(int(words.split()[0]) for words in page.locator(".seat .score").all_inner_texts()) == match.scores
    assert len(player.log) == match.turn
    at_first = Match(match.layout).scores
    for seat, name in enumerate(("Pip", "Moss")):
        told = re.findall(r"([+−]\d+) ", " ".join(line for line in player.log if line.startswith(name)))
        assert at_first[seat] + sum(int(each.replace("−", "-")) for each in told) == match.scores[seat]
    assert violations(page) == []

    page.reload()
    expect(page.locator("#turn h2")).to_have_text(headings[match.outcome.winners])
    player.maker.press("Take back")
    player.wait()
    player.maker.press("Hint")
    expect(page.locator("#choices .hinted")).to_be_focused()


def test_nothing_ends_a_game_for_good(play):
    player = play(POND)
    maker, page = player.maker, player.page
    for _ in range(2):
        player.choose("leap")
    log = player.log

    for _ in range(3):
        page.keyboard.press("Control+z")
    assert player.log == [] and maker.text == POND
    for _ in range(2):
        page.keyboard.press("Control+Shift+z")
    assert player.log == log

    maker.press("New game")
    assert player.log == []
    maker.press("Bring back the last game")
    assert player.log == log

    player.edit(POND.replace("Pip", "Ida") + "title: Mine\npalette: {pond: teal}\n")
    log = [line.replace("Pip", "Ida") for line in log]
    assert player.log == log

    player.edit(POND.replace("4x5", "5x5"))
    assert player.log == []
    expect(page.locator("#play-notice")).to_contain_text("The board or the rules have changed")
    maker.press("Earlier games")
    assert violations(page) == []
    page.get_by_role("button", name=re.compile("2 moves.*another board")).click()
    page.reload()
    assert player.log == log and player.cell("E1").count() == 0
    assert "5x5" in maker.text


def test_a_second_tab_leaves_the_first_its_game(play, visit):
    first = play(POND)
    first.choose("leap")
    log = first.log
    second = Player(visit(POND, beside=first.maker, judged=False), POND)
    assert second.log == log
    second.maker.press("Take back")
    second.wait()
    second.choose("leap C1")
    second.choose("leap")
    other = second.log
    assert other[-1] != log[-1]

    for player in (first, second):
        player.page.reload()
    assert (first.log, second.log) == (log, other)


def test_a_double_click_is_one_move(play):
    player = play(POND)
    # As slowly as people do it: a hop is on offer by the second half.
    for count, move in enumerate(("spin", "spin "), 1):
        player.page.locator(f"#choices [data-move^='{move}']").first.hover()
        player.page.mouse.down(click_count=count)
        player.page.mouse.up(click_count=count)
        player.wait()
    assert player.log == [] and player.match.chance


def test_the_space_chosen_before_a_spin_is_remembered(play):
    player = play(POND)
    player.cell("B1").click()
    expect(player.page.locator("#turn")).to_contain_text("How do you want to get to B1?")
    player.choose("spin")
    expect(player.page.locator("#turn")).to_contain_text(
        re.compile("The spinner shows (Straight|Turn|Any Way).*You chose B1")
    )
    expect(player.page.get_by_role("button", name="Hop to B1")).to_be_focused()
    player.page.keyboard.press("Enter")
    assert "Hops to B1." in player.log[0]


def test_every_legal_move_shows_in_a_small_window(play):
    text = "game: frog-rush\nplayers: [{}, {}, {}, {}]\ndie: [5]\nrules: {hop_share: true}\n"
    player = play(text)
    page = player.page
    player.cell("F3").click()
    legal = [choice.text for choice in player.match.choices() if str(choice.origin) == "F3"]
    assert len(legal) >= 25
    assert sorted(
        page.locator("#choices [data-move]").evaluate_all("all => all.map(each => each.dataset.move)")
    ) == sorted(legal)
    assert overflowing(page, "html, #choices, #play .stage, #play .side") == []
    assert violations(page) == []

    player.choose("hop F3-F4")
    expect(page.locator("#turn")).to_contain_text("4 steps left")


def test_the_stork_s_prey_and_a_shared_home_are_shown(play):
    text = api.load("triple-trouble").source.text
    player = play(text)
    page = player.page
    names = [each.name for each in player.match.layout.players]
    home = player.match.layout.board.banks[player.match.layout.players[0].to]
    assert all(
        f"Home of {names[0]}, {names[1]} and {names[2]}" in player.cell(cell).get_attribute("aria-label")
        for cell in home
    )

    while player.match.chance != "stork":
        player.choose()
    prey = player.match.position.frogs[2][0]
    page.get_by_role("button", name=f"Take {names[2]}’s frog on {prey}").click()
    assert f"The stork takes {names[2]}’s frog on {prey}." in player.log[0]
    assert [seat.locator(".lost").count() for seat in page.locator(".seat").all()] == [0, 0, 1]


def test_special_spaces_and_the_rescue_are_told(play):
    text = POND.replace("players:", "  holes: [A4, B5, B3]\nplayers:") + (
        "rules: {rescue: true, leaps: {2: 1}}\n"
        "spaces: [{name: Slide, cells: [C1], to: C3, flowers: -1}, {name: Mud, cells: [D3], turn: miss}]\n"
    )
    player = play(text)
    slide = "Give back 1 flower, or as many as you can. Your frog is carried to C3."
    assert player.page.locator("#specials li").all_inner_texts() == [f"Slide. {slide}", "Mud. Miss your next turn."]
    assert slide in player.cell("C1").get_attribute("aria-label")
    assert player.page.locator("[data-move='leap C1']").get_attribute("aria-label").endswith("(Slide)")
    assert violations(player.page) == []
    player.choose("leap C1")
    assert "−1 flower (leap) −1 flower (Slide) Slide: carried to C3." in player.log[0]
    assert player.page.locator("#play-board .trails circle").count() == 2
    player.choose("leap D3")
    assert "Mud: misses the next turn." in player.log[0]
    expect(player.page.locator(".seat").last).to_contain_text("misses a turn")

    player = play(POND.replace("players:", "  holes: [A2, B1]\nplayers:") + "rules: {rescue: true, leaps: {}}\n")
    expect(player.page.locator("#turn")).to_contain_text("you are rescued")
    player.choose("rescue B2")
    assert "Is rescued to B2." in player.log[0]


def test_play_says_that_a_layout_is_unplayable(play):
    expect(play(MOAT).page.locator("#play-notice")).to_contain_text(re.compile("unplayable.*Pip can never get"))


def test_play_is_in_the_language_of_the_sheet(play):
    page = play(POND.replace("Pip", "小青蛙") + "language: de\n").page
    assert page.inner_text("#turn h2") == "小青蛙 ist dran"
    assert page.inner_text("#hint") == "Tipp"
    assert page.get_attribute("#turn", "lang").startswith("de")


@pytest.mark.parametrize("text", [POND.replace("players:", "  logs: [B2]\nplayers:"), BANKS], ids=STOCK_GAMES)
def test_another_theme_leaves_nothing_of_the_pond(play, text):
    def pictures(player):
        player.wait()
        return set(player.page.locator(".seat img, #play-board img").evaluate_all("all => all.map(each => each.src)"))

    player = play(text)
    of_the_pond = pictures(player)
    player.edit(text + "theme: space\n")
    assert pictures(player) & of_the_pond == set()
    for _ in range(4):
        player.choose()
    said = player.page.locator("#play").aria_snapshot()
    assert "rocket" in said
    assert re.findall(r"(?i)\b(?:\w*frog|flower|log|stork|pond|shore|rock|bench|lily|bank)(?:e?s)?\b", said) == []
