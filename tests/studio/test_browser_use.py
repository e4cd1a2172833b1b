"""Playing, tuning, seeing and taking a layout, in a real browser."""

import io
import json
import zipfile

import pytest
from PIL import Image
from playwright.sync_api import expect

from boardgen import api
from boardgen.games import GAMES
from boardgen.media.render.pdf import page_texts
from boardgen.playtest.match import Match
from tests.studio.support import BANKS, PATIENCE, POND

SHORT = "rules: {max_turns: 16}\n"

expect.set_options(timeout=PATIENCE)


def take_a_turn(page):
    """On the board where that is possible, as most people would."""
    targets, sources = (page.locator(f"#play-board [data-cell]:has(.{mark})") for mark in ("target", "source"))
    if not targets.count() and sources.count():
        sources.first.click()
    narrowed = "Choose how to reach" in page.inner_text("#turn")
    (targets if targets.count() and not narrowed else page.locator("#choices button")).first.click()


@pytest.mark.parametrize(("text", "rival"), [(POND + SHORT, "expert"), (BANKS + SHORT, "person")], ids=GAMES)
def test_play_a_game_to_its_end(visit, text, rival):
    maker = visit(text, reduced_motion="reduce")
    page = maker.page
    maker.step("Play")
    page.get_by_label("Who plays Moss").select_option(rival)
    with page.expect_request("**/api/jobs"):
        maker.press("New game")
    while page.wait_for_selector("#play:not([data-state=busy])").get_attribute("data-state") != "over":
        take_a_turn(page)

    game = json.loads(page.evaluate("Object.entries(localStorage).find(([key]) => key.endsWith(':game'))[1]"))
    match = Match(api.loads(text), seed=game["seed"])
    for move in [*game["moves"], None]:
        while match.needs_chance:
            match.roll()
        if move:
            match.play(move)
    headings = {(): "Nobody wins", (0,): "Pip wins", (1,): "Moss wins", (0, 1): "Pip and Moss share the win"}
    assert page.inner_text("#turn h2") == headings[match.outcome.winners]
    assert tuple(int(words.split()[0]) for words in page.locator(".seat .quiet").all_inner_texts()) == match.scores
    assert page.locator("#log li").count() == len(match.turns)
    assert page.locator("#log img").count() == sum(turn.chance is not None for turn in match.turns)

    page.reload()
    expect(page.locator("#turn h2")).to_have_text(headings[match.outcome.winners])
    maker.press("Take back")
    page.wait_for_selector("#play[data-state=yours]")
    maker.press("Hint")
    expect(page.locator("#choices .hinted")).to_be_focused()


def test_tune_offers_its_changes_to_reject_or_accept(visit):
    text = api.load("lily-pool").source.text
    maker = visit(text)
    maker.step("Settings")
    maker.page.click("summary:has-text('Players')")
    maker.page.locator("[name='players[1].flowers']").fill("30")
    maker.page.keyboard.press("Enter")
    spoilt = maker.text
    proposal = maker.page.get_by_role("dialog", name="A tuned layout")

    maker.press("Tune")
    expect(proposal.get_by_role("listitem").first).to_be_visible()
    maker.press("Reject")
    assert maker.text == spoilt

    maker.press("See the tuned layout")
    maker.press("Accept")
    maker.wait_for_standing("playable")
    assert maker.text != spoilt and maker.text.splitlines()[0] == text.splitlines()[0]


def test_see_the_rules_and_turn_the_model(visit):
    maker = visit(BANKS + "title: Puddle Jump\n")
    page = maker.page
    maker.step("See")
    pdf = maker.download(page.get_by_role("link", name="PDF")).read_bytes()
    assert "Puddle Jump" in page_texts(pdf)[0]
    assert page.locator("#rules img").count() == len(page_texts(pdf))

    page.wait_for_selector("#model :is(iframe, .note)")
    assert page.inner_text("#model") == ""
    viewer = page.frame_locator("#model iframe")
    viewer.locator("body[data-view]").wait_for()

    def picture():
        return Image.open(io.BytesIO(page.locator("#model iframe").screenshot())).convert("RGB").resize((100, 100))

    before = picture()
    colours = [colour for _, colour in before.getcolors(100 * 100)]
    assert any(red > 2 * green for red, green, _ in colours), "Pip's red"
    assert any(blue > 2 * red for red, _, blue in colours), "the pond's blue"
    start = viewer.locator("body").get_attribute("data-view")
    viewer.get_by_role("button", name="Zoom in").click()
    page.keyboard.press("ArrowLeft")
    expect(viewer.locator("body")).not_to_have_attribute("data-view", start)
    assert picture().crop((0, 0, 100, 80)) != before.crop((0, 0, 100, 80))


def test_download_the_kit_that_build_writes(visit, tmp_path):
    text = POND.replace("players:", "  holes: [A2:D3]\nplayers:")
    maker = visit(text)
    page = maker.page
    maker.step("Take")
    page.get_by_label("3D print").uncheck()
    page.click("#build")
    expect(page.locator("#build-status")).to_contain_text("Pip can never get")

    page.get_by_label("although it is unplayable").check()
    page.click("#build")
    maker.step("Draw")  # The page goes on working while it builds.
    maker.drag("A5", "B5")
    assert "Pip's Home" in maker.says("B5")
    maker.step("Take")
    expect(page.locator("#kit")).to_contain_text("The layout has changed since this kit was built")
    maker.press("Undo")
    maker.settle()
    page.reload()
    expect(page.locator("#kit")).to_contain_text("Your kit is ready")

    (tmp_path / "pond.yaml").write_text(text)
    kit = api.build(tmp_path / "pond.yaml", tmp_path / "kit", only="paper,lego", force=True)
    with zipfile.ZipFile(maker.download(page.get_by_role("link", name="Download the zip"))) as archive:
        assert sorted(archive.namelist()) == sorted(kit.files)
        assert [name for name in kit.files if archive.read(name) != (kit.folder / name).read_bytes()] == []
        assert "Pip" in " ".join(page_texts(archive.read("rules.pdf")))
