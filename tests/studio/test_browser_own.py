"""Making and playing a game of one's own, by touch, on a tablet."""

import random
import re
import zipfile

import pytest
from playwright.sync_api import expect

from boardgen.games.loading import load, loads
from boardgen.media.render.pdf import page_texts
from tests.studio.support import TABLET, Player, drawing, overflowing, violations

pytestmark = pytest.mark.browser

SIDEWAYS = {**TABLET, "viewport": {"width": 1024, "height": 768}}
DINO_DASH = """\
game: own
title: Dino Dash
board:
  size: 7x5
  track: [A1:G1, G2, G3:A3, A4, A5:G5]
pieces:
  dino: {art: dragon, moves: [{track: roll, onto: any, steals: 1}]}
players: [{name: Mia}, {name: Tom}]
die: [1, 2, 3, 4, 5, clock]
tokens: {egg: {art: egg, cells: [C1, F1, E3, B3, D5]}}
spaces: [{name: Tar pit, cells: [D3], turn: miss}, {name: Cave, cells: [E1, C5], draw: true}]
cards: [{text: A meteor! Go back three., forward: -3, count: 2}, {text: You find an egg., points: 1}]
clock: {name: volcano, art: volcano, ticks: 6}
end: {reach: one, bonus: 2, winner: points}
"""
RACE = """\
# Ours
game: own
board:
  size: 5x3
  track: [A1:E1, E2]  # round the lake
pieces:
  car: {moves: [{track: roll, onto: any}]}  # the red one is fastest
die: [1, 2]
"""
HEAD_START = (
    RACE.replace("5x3", "7x5")
    .replace("[A1:E1, E2]", "[A1:G1, G2, G3:A3, A4, A5:G5]")
    .replace("die: [1, 2]", "players: [{pieces: {car: [E1]}}, {}]\ndie: [1, 2, 3, 4]")
)
MOST_GESTURES = 60
"""Ten minutes, at ten seconds for each tap, stroke or name."""


class Family:
    """Fingers, which find everything by the words and pictures on the page."""

    def __init__(self, maker):
        self.maker, self.page, self.gestures = maker, maker.page, 0

    def tap(self, name, within=None, role="button"):
        place = self.page.get_by_role("group", name=within, exact=True) if within else self.page
        self._touch(place.get_by_role(role, name=name, exact=isinstance(name, str)))

    def tap_words(self, words):
        self._touch(self.page.locator("#maker").get_by_text(words, exact=True).first)

    def turn_to(self, chapter):
        self.tap(chapter, role="tab")

    def tap_cells(self, cells):
        for cell in cells.split():
            self._touch(self.maker.cell(cell))

    def swipe(self, cells):
        self.gestures += 1
        self.maker.swipe(*cells.split())

    def drag(self, label, cell):
        piece = self.page.locator(f"#draw-board [aria-label*='{label}']").first
        self.swipe(f"{piece.get_attribute('data-cell')} {cell}")

    def write(self, label, words):
        box = self.page.get_by_role("textbox", name=label, exact=True)
        self._touch(box)
        box.fill(words)  # It counts once the next tap has left the box.

    def _touch(self, locator):
        self.gestures += 1
        locator.tap()
        self.maker.settle()

    @property
    def game(self):
        return loads(self.maker.text)


@pytest.fixture
def family(visit):
    return lambda text=None, **options: Family(visit(text, **{"judged": False, **SIDEWAYS, **options}))


def make_dino_dash(we):
    we.tap("Make your own game")
    we.tap(re.compile("^A race"))
    we.write("Title", "Dino Dash")
    we.tap("More columns")
    we.swipe("A1 G1 G3 A3 A5 G5")

    we.tap("Next: Players")
    we.write("Name of player 1", "Mia")
    we.write("Name of player 2", "Tom")

    we.tap("Next: Pieces")
    we.tap("Picture of car")
    we.tap("dragon")
    we.write("Name of piece 1", "dino")
    we.tap("More points stolen")
    we.tap_words("More")
    we.tap("Stop")

    we.tap("Next: Treasure")
    we.tap("Add treasure")
    we.tap("egg")
    we.drag("egg", "C1")
    we.tap_cells("F1 E3 B3 D5")

    we.tap("Next: Spaces")
    we.tap("Miss a turn")
    we.write("Name of special space 1", "Tar pit")
    we.tap("Draw a card", within="Add a space where you…")
    we.drag("Surprise", "E1")
    we.tap_cells("C5")
    we.write("Name of special space 2", "Cave")
    we.tap("Move", role="radio")
    we.drag("Tar pit", "D3")

    we.tap("Next: Cards")
    we.write("Text of card 1", "A meteor! Go back three.")
    we.tap("More spaces back")
    we.tap("More copies")
    we.tap("Win points")
    we.write("Text of card 2", "You find an egg.")

    we.tap("Next: Die")
    we.tap("Remove the face 6")
    we.tap("Add a clock to race against")
    we.tap("volcano")

    we.tap("Next: Ending")
    we.tap("Most points")
    we.tap("More points for ending it")
    we.tap("More points for ending it")


def test_a_family_makes_dino_dash_plays_it_and_builds_it(family):
    we = family(**TABLET, seed=3)
    page = we.page
    make_dino_dash(we)
    made, wanted = we.game.to_data(), loads(DINO_DASH).to_data()
    for game in (made, wanted):
        for thing in (*game["tokens"].values(), *game["spaces"]):
            thing["cells"].sort()
    assert made == wanted
    assert we.gestures <= MOST_GESTURES
    text = we.maker.text
    assert text.startswith("# Roll the die") and "track: [A1:G1, G2, G3:A3, A4, A5:G5]" in text

    page.reload()
    assert we.maker.text == text
    expect(page.get_by_role("tab", name="Ending")).to_have_attribute("aria-selected", "true")

    we.tap("Play it!")
    player = Player(we.maker, text, "casual")
    while player.wait() != "over":
        page.locator("#play-board [data-cell]:has(.target)").tap()
    match = player.match
    headings = {(0,): "Mia wins!", (1,): "Tom wins!", (0, 1): "Mia and Tom share the win!", (): "Nobody wins this time"}
    assert page.inner_text("#turn h2") == headings[match.outcome.winners]
    assert len(player.log) == match.turn
    expect(page.get_by_role("img", name=f"volcano: {match.position.ticks}/6")).to_be_visible()
    assert not re.search(r"(?i)frog|flower|pond|\bhop", page.locator("#play").aria_snapshot())
    assert violations(page) == []

    we.turn_to("Take")
    for part in ("print", "lego"):
        page.locator(f"#kit-parts [value={part}]").tap()
    we.tap("Build")
    with zipfile.ZipFile(we.maker.download(page.get_by_role("link", name="Download the zip"))) as kit:
        rules = " ".join(page_texts(kit.read("rules.pdf")))
    assert all(word in rules for word in ("Dino Dash", "Mia", "Tar pit", "volcano"))


def test_the_verdict_follows_and_tune_mends_an_unfair_race(family):
    we = family(HEAD_START, judged=True)
    verdict = we.page.locator("#verdict")
    we.maker.wait_for_standing("flawed", "unplayable")
    first = verdict.locator(".shares > b").all_inner_texts()
    assert int(first[0][:-1]) > 60 and sum(int(share[:-1]) for share in first) == 100

    we.tap(re.compile("^Tune"))
    we.tap("See the tuned layout")
    we.tap("Accept")
    we.maker.wait_for_standing("playable")
    assert all(comment in we.maker.text for comment in ("# Ours", "# round the lake", "# the red one"))


def test_a_first_look_comes_before_the_playtest_which_can_be_cancelled(visit):
    maker = visit(RACE, judged=False, glancing=True)
    verdict = maker.page.locator("#verdict")
    expect(verdict).to_contain_text("A first look: 500 quick games")
    verdict.get_by_role("button", name="Cancel").click()
    assert maker.standing == "stopped"
    maker.press("Start again")
    assert maker.standing == "testing"


@pytest.mark.parametrize(
    ("strokes", "track"),
    [
        (["E2 E3 A3"], "[A1:E1, E2, E3:A3]"),
        (["E3 C3"], "[A1:E1, E2, E3:C3]"),
        (["C1 C3"], "[A1, B1, C1:C3]"),
        (["E2 E1 D1"], "[A1:D1]"),
        (["A3 D3 C3"], "[A3:C3]"),
        (["E2 D2 D1"], "[A1:E1, E2, D2]"),
        (["E3", "A3", "A3"], "[A1:E1, E2, E3]"),
    ],
    ids=["on", "from beside", "another way", "rubbed out", "anew", "never crossed", "by taps"],
)
def test_the_track_is_drawn_with_a_finger(family, strokes, track):
    we = family(RACE)
    for stroke in strokes:
        we.swipe(stroke)
    assert we.maker.text == RACE.replace("[A1:E1, E2]", track)
    for _ in strokes:
        we.tap("Undo")
    assert we.maker.text == RACE


def test_a_chase_is_changed_by_dragging_and_from_pictures(family, tmp_path):
    we = family()
    we.tap("New")
    we.tap(re.compile("^A chase"))
    we.drag("rabbit", "A1")
    we.tap("Dog's dog", role="radio")
    we.tap_cells("A7")
    we.turn_to("Pieces")
    we.tap("Change move 1", within="rabbit")
    we.tap("Leap like a horse")
    we.tap("Add a move", within="dog")
    we.tap("Jump over")
    we.write("Name of piece 2", "wolf")
    we.tap("Picture of rabbit")
    we.page.set_input_files("#chooser input[type=file]", drawing(tmp_path / "mine.png"))
    expect(we.page.locator("#chooser")).to_be_hidden()
    we.turn_to("Players")
    we.tap("Add a player")
    we.tap("Green", within="Player 3")

    (tmp_path / "chase.yaml").write_text(we.maker.text)
    game = load(tmp_path / "chase.yaml")
    placed = [{kind: sorted(map(str, cells)) for kind, cells in player.pieces.items()} for player in game.players]
    assert placed[:2] == [{"rabbit": ["A1"]}, {"wolf": ["A7", "F7"]}] and list(placed[2]) == ["wolf"]
    assert [[move.verb for move in kind.moves] for kind in game.pieces.values()] == [["leap"], ["walk", "jump"]]
    assert (game.pieces["rabbit"].art.path.name, game.players[2].name) == ("mine.png", "Green")


def test_a_fault_shows_in_its_chapter_and_is_mended_there(family):
    we = family(RACE)
    we.turn_to("Die")
    for face in (2, 1):
        we.tap(f"Remove the face {face}")
    expect(we.page.locator("#chapters .faulty")).to_have_text(["Pieces"])
    we.turn_to(re.compile("Pieces.*has a fault"))
    expect(we.page.get_by_role("group", name="car")).to_contain_text("Roll needs a die")
    we.tap("Change move 1")
    we.tap("Follow the track")
    assert we.game.die == (1, 2, 3, 4, 5, 6)


def test_siblings_play_a_line(family):
    we = family(seed=1)
    we.tap("New")
    we.tap(re.compile("^A line"))
    we.turn_to("Ending")
    we.tap("Fewer in a row")
    player = Player(we.maker, we.maker.text)
    for cell in ("A1", "A2", "B1", "B2", "C1"):
        player.cell(cell).tap()
        player.wait()
    expect(we.page.locator("#turn")).to_have_text(re.compile("Red wins!.*Red has made a line"))


@pytest.mark.parametrize("device", [TABLET, SIDEWAYS], ids=["upright", "sideways"])
def test_every_chapter_fits_a_tablet_and_can_be_read_aloud(family, device):
    we = family(DINO_DASH, **device)
    for tab in we.page.locator("#chapters button").all():
        tab.tap()
        assert we.page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]
        assert we.page.locator("#maker").evaluate("panel => panel.scrollWidth <= panel.clientWidth")
        assert overflowing(we.page, "#draw .stage") == []
        if device is TABLET:
            assert violations(we.page) == []


@pytest.mark.parametrize("text", [DINO_DASH, RACE, load("draughts").source.text], ids=["dino", "race", "draughts"])
def test_a_child_who_presses_everything_breaks_nothing(family, text):
    we, chance = family(text), random.Random(len(text))
    page = we.page
    comment = next((line for line in text.splitlines() if line.startswith("#")), "")
    for tab in page.locator("#chapters button").all():
        tab.click()
        for _ in range(12):
            buttons = page.locator("#maker button:not(.onward, :disabled)")
            buttons.nth(chance.randrange(buttons.count())).dispatch_event("click")
            if page.locator("dialog[open]").count():
                offers = page.locator("dialog[open] :is(#chooser-icons, .examples) button")
                offers.first.wait_for()
                offers.nth(chance.randrange(offers.count())).dispatch_event("click")
            assert we.maker.standing != "unknown" and comment in we.maker.text
            assert page.inner_text("#toast") == "" or "no room" in page.inner_text("#toast"), we.maker.text
    edited = we.maker.text
    page.reload()
    assert we.maker.text == edited != text
