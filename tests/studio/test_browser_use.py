"""Judging, tuning and seeing a layout, in a real browser."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from boardgen import api
from boardgen.media.render.pdf import page_texts
from tests.studio.support import BANKS, POND, violations

pytestmark = pytest.mark.browser


def test_only_a_change_to_the_board_or_rules_repeats_the_playtest(visit):
    maker = visit(POND)
    page = maker.page
    rate = page.locator("#verdict .figures div", has_text="sit out").locator("dd").inner_text()
    first = page.inner_text("#verdict .shares")
    stages = []
    page.on("response", lambda answer: "/api/jobs" in answer.url and stages.append(answer))

    page.fill("#source-text", POND.replace("Pip", "Ida") + "title: Mine\nprinter: Prusa MK4\n")
    expect(page.locator("#verdict .shares")).to_have_text(first.replace("Pip", "Ida"), use_inner_text=True)
    jobs = [answer.json() for answer in stages]
    assert {job["progress"]["stage"] for job in jobs} == {""}
    assert rate == f"{jobs[-1]['result']['report']['casual']['sit_out_rate']:.0%}"

    page.fill("#source-text", POND + "rules: {home_bonus: 2}\n")
    maker.wait_for_standing("testing")
    assert page.locator("#verdict .shares", has_text="expert games").count() == 0


def test_the_verdict_says_how_often_each_special_space_is_used(visit, studio):
    text = BANKS + "spaces: [{name: Reeds, cells: [A3], safe: true}]\n"
    page = visit(text).page
    (reeds,) = studio.run("playtest", text)["result"]["report"]["spaces"]
    shown = page.get_by_role("row", name="Reeds").filter(has=page.locator("td")).locator("td")
    expect(shown).to_have_count(2)
    for words, style in zip(shown.all_inner_texts(), ("expert", "casual"), strict=True):
        assert int(words.rstrip("%")) == pytest.approx(100 * reeds[style]["share_of_games"], abs=0.5)


def test_tune_offers_its_changes_to_reject_or_accept(visit):
    text = api.load("lily-pool").source.text
    spoilt = text.replace("flowers: 4", "flowers: 30")
    assert spoilt != text
    maker = visit(spoilt)
    page = maker.page
    proposal = page.get_by_role("dialog", name="A tuned layout")

    maker.press("Tune")
    maker.press("Stop tuning")
    expect(page.locator("#tune")).to_contain_text("Tuning was stopped")

    maker.press("Tune")
    maker.cell("A1").focus()
    page.get_by_role("button", name="See the tuned layout").wait_for()
    expect(maker.cell("A1")).to_be_focused()

    maker.press("See the tuned layout")
    expect(proposal.get_by_role("listitem").first).to_be_visible()
    page.keyboard.press("Space")
    assert violations(page) == []
    maker.press("Reject")
    assert maker.text == spoilt

    maker.press("See the tuned layout")
    maker.press("Accept")
    maker.wait_for_standing("playable")
    assert maker.text != spoilt and maker.text.splitlines()[0] == text.splitlines()[0]


@pytest.mark.cad
def test_see_the_rules_and_turn_the_model(visit):
    maker = visit(BANKS + "title: Puddle Jump\n")
    page = maker.page
    maker.step("See")
    pdf = maker.download(page.get_by_role("link", name="PDF")).read_bytes()
    assert "Puddle Jump" in page_texts(pdf)[0]
    assert page.locator("#rules img").count() == len(page_texts(pdf))
    page.locator("#rules img").first.click()
    assert page.locator("#reader img").first.bounding_box()["width"] >= 210 / 25.4 * 96
    assert violations(page) == []
    page.keyboard.press("Escape")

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
    assert violations(page) == []
    start = viewer.locator("body").get_attribute("data-view")
    viewer.get_by_role("button", name="Zoom in").click()
    page.keyboard.press("ArrowLeft")
    expect(viewer.locator("body")).not_to_have_attribute("data-view", start)
    assert picture().crop((0, 0, 100, 80)) != before.crop((0, 0, 100, 80))
