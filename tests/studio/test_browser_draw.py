"""Drawing and judging, in a real browser."""

import pytest
from playwright.sync_api import expect

from boardgen.games.loading import json_schema, load, loads
from tests.studio.support import BANKS, LOPSIDED, PATIENCE, POND, STOCK_GAMES, TABLET, running_studio
from tests.support import CASES

VERDICTS = ("playable", "flawed", "unplayable")

pytestmark = pytest.mark.browser
OTHER_ROLES = {"hoppy-trails": ("stork", "shore", "rock", "bench"), "frog-rush": ("flower", "log")}
expect.set_options(timeout=PATIENCE)


@pytest.mark.parametrize(
    ("text", "moat", "bridge"), [(LOPSIDED, "A2 D2 D3 A3", "B2 B3 C3 C2"), (BANKS, "A2 C2", "A2")], ids=STOCK_GAMES
)
def test_draw_a_moat_and_mend_it(visit, text, moat, bridge):
    maker = visit(text)
    verdict = maker.page.locator("#verdict")
    maker.tool("Hole")
    maker.drag(*moat.split())
    assert maker.standing == "unplayable"
    assert "no-route" in verdict.inner_text()
    assert maker.says("B2").startswith("B2, no space")
    assert maker.page.locator("#draw-board [aria-label*='error: no-route'] .area.error .icon").count() > 0

    maker.tool("Pond")
    maker.drag(*bridge.split())
    assert "no-route" not in verdict.inner_text()
    expect(verdict).to_contain_text("expert games")
    maker.page.get_by_label("Heat map").check()
    assert "used in 100% of games" in maker.says("A1")

    maker.press("Undo")
    assert maker.standing == "unplayable"
    assert "expert games" not in verdict.inner_text().lower() and "used in" not in maker.says("A1")
    maker.press("Undo")
    assert maker.text == text
    maker.press("Redo")
    assert maker.standing == "unplayable"


def test_a_changed_board_cancels_its_playtest_and_drops_its_verdict(visit, studio):
    maker = visit(LOPSIDED)
    maker.wait_for_standing(*VERDICTS)
    with maker.page.expect_response(lambda answer: '"kind":"playtest"' in (answer.request.post_data or "")) as started:
        # Typing withdraws the verdict at once, before the server has heard of it.
        standing = maker.page.evaluate("""() => {
            const box = document.getElementById("source-text");
            box.value = "game: frog-rush\\nrules: {hop_share: true}\\nplayers: [{}, {}, {}, {}]\\n";
            box.dispatchEvent(new Event("input"));
            return document.getElementById("verdict").dataset.standing;
        }""")
    assert standing == "checking"
    maker.page.fill("#source-text", LOPSIDED)
    assert studio.finish(started.value.json())["state"] == "cancelled"
    maker.wait_for_standing(*VERDICTS)
    assert "Pip" in maker.page.inner_text("#verdict")


def test_board_form_and_text_change_each_other_and_survive_a_reload(visit):
    maker = visit(POND)
    page = maker.page
    maker.drag("A5", "B4")
    page.get_by_label("Sector 1", exact=True).select_option(label="left+flower")
    maker.press("More columns")
    maker.step("Settings")
    page.get_by_label("Home bonus").fill("7")
    page.get_by_label("Spin first").uncheck()
    edited = loads(maker.text)
    assert (str(edited.players[0].home), str(edited.spinner[0]), edited.board.size) == ("B4", "left+flower", (5, 5))
    assert (edited.rules.home_bonus, edited.rules.spin_first) == (7, False)

    maker.step("YAML")
    typed = maker.text.replace("home_bonus: 7", "home_bonus: 2").replace("start: A1", "start: C2")
    page.fill("#source-text", typed)
    assert "Pip's Start" in maker.says("C2")
    assert page.input_value("[name='rules.home_bonus']") == "2"

    page.reload()
    assert maker.text == typed
    saved = maker.download(page.get_by_role("button", name="Save")).read_text()
    assert saved == typed
    assert all(comment in saved for comment in ("# My pond", "# small enough to carry", "# the youngest"))
    maker.press("Undo")
    assert loads(maker.text) == edited


def test_the_board_stays_editable_through_faults(visit):
    maker = visit(POND)
    maker.drag("A1", "D1")
    assert maker.standing == "faulty"
    assert "fault:" in maker.says("D1")
    assert maker.page.locator("#source-lines .faulty").count() == 1
    maker.tool("Pip's Start")
    maker.drag("B1")
    assert maker.standing != "faulty"

    maker.page.fill("#source-text", maker.text + "rules: [")
    assert maker.standing == "faulty"
    maker.page.reload()
    maker.settle()
    maker.tool("Log")
    maker.drag("B3")
    assert [str(log) for log in loads(maker.text).board.logs] == ["B3"]
    maker.press("Undo")
    assert maker.text.endswith("rules: [")


@pytest.mark.parametrize("game", STOCK_GAMES)
def test_the_form_has_every_option_and_shows_its_faults(visit, game):
    maker = visit()
    maker.press("New")
    maker.page.click(f"[data-bundled={game}]")
    assert maker.text == load(game).source.text
    fields = set(maker.page.eval_on_selector_all("#settings [name]", "fields => fields.map(field => field.name)"))
    buttons = "buttons => buttons.map(each => each.dataset.key ?? each.dataset.upload.split(' ').pop())"
    fields.update(maker.page.eval_on_selector_all("#settings :is(button[data-key], [data-upload])", buttons))
    for section in ("rules", "grid", "printer", "kit", "theme", "palette", "supply", "lego"):
        for key in json_schema(game)["properties"][section]["properties"]:
            unused = section == "theme" and key in OTHER_ROLES[game]
            assert any(field.startswith(f"{section}.{key}") for field in fields) != unused

    maker.step("Settings")
    turns = maker.page.get_by_label("Max turns")
    turns.fill("lots")
    turns.press("Enter")
    assert maker.standing == "faulty"
    assert (turns.input_value(), turns.get_attribute("aria-invalid")) == ("lots", "true")
    assert "not a whole number" in maker.page.inner_text("#settings")
    turns.fill("")
    turns.press("Enter")
    assert maker.text == load(game).source.text


def test_by_keyboard_alone(visit):
    maker = visit(POND)
    page = maker.page
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.dataset.cell") == "A1":
            break
    for key in ["Enter", "ArrowRight", "Enter", "ArrowUp", "4", "Shift+ArrowUp", "Shift+ArrowRight"]:
        page.keyboard.press(key)
    edited = loads(maker.text)
    assert str(edited.players[0].start) == "B1"
    assert sorted(map(str, edited.board.logs)) == ["B2", "B3", "C3"]
    page.keyboard.press("Control+z")
    assert loads(maker.text).board.logs == ()


def test_on_a_tablet(visit):
    maker = visit(BANKS, **TABLET)
    page = maker.page
    maker.cell("B3").tap()
    maker.cell("C4").tap()
    assert str(loads(maker.text).board.stork) == "C4"

    page.get_by_role("radio", name="Rock").tap()
    maker.swipe("A2", "A3", "A4")
    assert loads(maker.text).board.map.lines[1:4] == ("R~~",) * 3

    page.tap("#add-space summary")
    for width, height in ((768, 1024), (1024, 768)):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        sizes = page.eval_on_selector_all(
            "header button, .workbench :is(button, summary), #tools button",
            "buttons => buttons.map(each => Math.min(each.offsetWidth, each.offsetHeight))",
        )
        assert min(sizes) >= 44


def test_titles_and_names_stay_text(visit):
    maker = visit()
    text = CASES["markup"].replace("=1+1", "<img src=x> Zoë")
    maker.open(text.replace("\n", "\r\n").encode("utf-16"))
    assert maker.text == text
    assert maker.page.inner_text("h1") == "Salt & <b>Pepper</b> {{ 7*7 }} [red]Pond"
    assert "<img src=x> Zoë's Start" in maker.page.inner_text("#tools")
    assert "../<i>Moss's Home" in maker.says("G1")
    maker.step("Play")
    expect(maker.page.locator("#turn h2")).to_have_text("<img src=x> Zoë’s turn")


def test_save_writes_the_file_that_the_studio_was_started_on(visit, tmp_path):
    path = tmp_path / "pond.yaml"
    path.write_text(POND)
    with running_studio(path) as studio:
        maker = visit(address=studio.address)
        maker.drag("A5", "B5")
        assert "not saved" in maker.page.inner_text("#file-name")
        maker.page.keyboard.press("Control+s")
        expect(maker.page.locator("#toast")).to_contain_text("Saved")
        assert path.read_text() == POND.replace("home: A5", "home: B5")

        path.write_text(BANKS)
        maker.page.reload()
        assert maker.text == BANKS
        maker.page.close()
