"""Slips of the hand and of the memory, in a real browser: none loses work, or leaves the maker without a reason."""

import io
import json
import re
import zipfile
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from boardgen import api
from boardgen.games.loading import loads
from tests.studio.support import BANKS, LAPTOP, LOPSIDED, MOAT, POND, Player, drawing, unfold

pytestmark = pytest.mark.browser

SPACES = """\
spaces:
  - {name: Mud, cells: [B2], turn: miss}
  - {name: Spring, cells: [C3], turn: again}
  - {name: Reeds, cells: [B4], turn: miss}
"""
FOUR = "game: hoppy-trails\nboard: {size: 7x7}\nplayers: [{name: Ann}, {name: Ben}, {name: Cem}, {name: Dee}]\n"


@pytest.fixture
def maker(visit):
    return visit(POND + SPACES, judged=False)


def space_names(maker):
    return [space.name for space in loads(maker.text).spaces]


def test_a_space_with_no_effect_is_a_fault_beside_its_field_and_the_board_stays(maker):
    page = maker.page
    unfold(page, "Special spaces")
    page.select_option("[name='spaces[1].turn']", label="none")
    expect(page.get_by_role("group", name="Special space 1")).to_contain_text("Mud has no effect")
    for slip, field in (("turn: lose", "turn"), ("to: twins", "to")):
        maker.step("YAML")
        page.fill("#source-text", POND + SPACES.replace("turn: miss", slip, 1))
        page.reload()
        assert "Mud" in maker.says("B2") and "Pip's Start" in maker.says("A1")
        unfold(page, "Special spaces")
        expect(page.locator(f"[name='spaces[1].{field}']")).to_have_attribute("aria-invalid", "true")
        expect(page.locator(f"[name='spaces[1].{field}']")).to_have_accessible_description(re.compile(slip[-4:]))


def test_the_zip_that_save_has_made_opens(maker, tmp_path):
    page = maker.page
    photo = drawing(tmp_path / "cat.png")
    Image.open(photo).save(photo, compress_level=0)
    noise = Image.effect_noise((700, 700), 6).point(lambda grey: min(grey + 115, 255)).convert("RGB")
    noise.paste(Image.open(photo), (150, 150), Image.open(photo).convert("L").point(lambda grey: 255 - grey))
    noise.save(photo)
    unfold(page, "Players")
    page.set_input_files("[data-upload='Upload players[1].art']", photo)
    expect(page.locator("[data-outline='players[1]'] img")).to_be_visible()
    text, saved = maker.text, maker.download(page.get_by_role("button", name="Save")).read_bytes()
    assert len(saved) > 256 * 1024

    maker.open(BANKS.encode(), "banks.yaml")
    page.set_input_files("#picker", {"name": "pond.zip", "mimeType": "application/zip", "buffer": saved})
    expect(page.locator("#source-text")).to_have_value(text)
    expect(page.locator("[data-outline='players[1]']")).to_contain_text("The outline of cat.png")


def test_a_picture_is_found_whatever_its_name_or_folder(maker, tmp_path):
    text = POND.replace("name: Pip", '''name: Pip, art: "Mia's cat.v2.png"''').replace("Moss", "Moss, art: art/Zoë.png")
    (config := tmp_path / "ours.yaml").write_text(text, encoding="utf-8")
    maker.page.set_input_files("#picker", [config, drawing(tmp_path / "Mia's cat.v2.png")])
    expect(maker.page.locator("#verdict-body .note")).to_have_text([re.compile("art/Zoë.png")])

    with maker.page.expect_file_chooser() as asked:  # One dialog cannot choose from two folders.
        maker.press("Find the file")
    asked.value.set_files(drawing(tmp_path / "art" / "Zoe\N{COMBINING DIAERESIS}.png", radius=100))
    maker.wait_for_standing("testing")
    assert maker.text == text
    assert maker.page.locator("[data-outline^=players]:not([hidden])").count() == 2


@pytest.mark.parametrize("pause", [0, 0.3], ids=["quickly", "slowly"])
def test_a_double_click_removes_one(maker, pause):
    def double_click(name):
        maker.page.get_by_role("button", name=name).hover()
        for count in (1, 2):
            maker.page.mouse.down(click_count=count)
            maker.page.mouse.up(click_count=count)
            if pause:
                maker.settle()

    unfold(maker.page, "Special spaces", "Players")
    double_click("Remove special space 1")
    assert space_names(maker) == ["Spring", "Reeds"]
    maker.open(FOUR.encode(), "four.yaml")
    double_click("Remove player 1")
    assert [player.name for player in loads(maker.text).players] == ["Ben", "Cem", "Dee"]


def test_a_log_that_is_dragged_onto_a_log_stays(visit):
    maker = visit(text := POND.replace("players:", "  logs: [B2, C4]\nplayers:"), judged=False)
    maker.drag("B2", "C4")
    assert maker.text == text


def test_the_brush_in_hand_outlives_the_removal_of_another(maker):
    chosen = maker.page.locator("#tools [aria-checked=true]")
    maker.tool("Spring")
    unfold(maker.page, "Special spaces")
    maker.press("Remove special space 1")
    assert space_names(maker) == ["Spring", "Reeds"]
    expect(chosen).to_have_text("Spring")
    maker.press("Remove special space 1")
    expect(chosen).to_have_text("Move")


def test_the_focus_goes_to_a_new_player(visit):
    maker = visit("game: hoppy-trails\n", judged=False)
    unfold(maker.page, "Players")
    for number in (3, 4):
        maker.press("Add a player")
        expect(maker.page.locator(f"[name='players[{number}].name']")).to_be_focused()


def test_an_unknown_icon_is_mended_from_pictures(visit):
    maker = visit(POND + "theme: {frog: {icon: kittycorn}}\n", judged=False)
    page = maker.page
    assert maker.standing == "faulty" and "boardgen" not in page.inner_text("#verdict")
    unfold(page, "Theme", "Frog")
    maker.press("Choose a picture for theme.frog.icon")
    page.get_by_label("Find a picture").fill("otter")
    expect(page.locator("#chooser-icons button")).to_have_count(1)
    maker.press("otter")
    expect(page.locator("#source-text")).to_have_value(POND + "theme: {frog: {icon: otter}}\n")


def test_a_bed_that_is_too_small_says_so(visit):
    page = visit(POND, judged=False, **LAPTOP).page
    unfold(page, "Printer")
    page.fill("[name='printer.bed']", "20x20")
    page.keyboard.press("Enter")
    expect(page.locator("#verdict h2")).to_have_text("Cannot be printed")
    expect(page.locator("#verdict").get_by_text("The 20×20 mm bed is too small")).to_be_in_viewport(ratio=1)


def test_shares_add_up(maker):
    shares = [[0.505, 0.495], [1 / 3] * 3, [0.255, 0.245, 0.255, 0.245], [0.305, 0.305]]
    shown = maker.page.evaluate("async all => all.map((await import('/static/dom.js')).percentages)", shares)
    assert [sum(int(text[:-1]) for text in texts) for texts in shown] == [100, 100, 100, 61]
    for texts, exact in zip(shown, shares, strict=True):
        assert [int(text[:-1]) for text in texts] == pytest.approx([100 * share for share in exact], abs=0.7)


def test_unsaved_works_can_be_told_apart(maker):
    page = maker.page
    for title, text in (("Mia's pond", POND), ("Tom's banks", BANKS)):
        page.fill("#source-text", f"{text}title: {title}\n")
        maker.settle()
        maker.open(FOUR.encode(), "other.yaml")
        maker.open(POND.encode())
    maker.press("New")
    expect(page.locator("#kept-work button b")).to_have_text(["Tom's banks", "Mia's pond"])
    assert [svg.get_attribute("viewBox") for svg in page.locator("#kept-work svg").all()] == ["0 0 3 5", "0 0 4 5"]


def test_owned_kits_outlive_the_tab(maker, visit):
    manifest = (Path(__file__).parents[1] / "fixtures").rglob("manifest.json")
    maker.step("Take")
    maker.page.set_input_files("#kit-picker", next(manifest))
    expect(maker.page.locator("#owned-kits li")).to_have_count(1)
    listed = maker.page.inner_text("#owned-kits")
    later = visit(beside=maker, judged=False)
    maker.page.close()
    later.step("Take")
    later.page.reload()
    assert later.page.inner_text("#owned-kits") == listed


def test_a_bad_list_of_bricks_is_refused_at_once(maker, studio):
    page, before = maker.page, maker.text
    maker.step("Take")
    with maker.failing_requests():
        page.set_input_files(
            "#add-bricks input", {"name": "shop.csv", "mimeType": "text/csv", "buffer": b"milk,eggs\n"}
        )
        expect(page.locator("#toast")).to_contain_text(re.compile(r"^shop\.csv.*: \w+"))
    assert maker.text == before and "/" not in page.inner_text("#toast").split(":")[0]

    sent = studio.http.put("/api/files", params={"name": "shop.csv"}, content=b"milk,eggs\n").json()
    order = {"kind": "build", "text": POND + "lego: {owned: [shop.csv]}", "files": {sent["name"]: sent["digest"]}}
    assert studio.http.post("/api/jobs", json=order).json()["error"] == page.inner_text("#toast")

    page.get_by_label("LEGO style").select_option("frugal")
    assert maker.text == before + "lego: frugal\n"


def test_take_back_counts_every_click(visit):
    player = Player(visit(POND, judged=False, seed=1), POND)
    for _ in range(4):
        player.choose("leap")
    first = player.log[-1:]
    player.page.get_by_role("button", name="Take back").click(click_count=3)
    assert player.log == first


def test_a_game_that_is_brought_back_has_its_own_rules(visit):
    old, new = MOAT + "title: Old Pond\n", BANKS + "title: New Banks\n"
    player = Player(visit(old, judged=False, seed=1), old)
    player.choose("leap")
    player.edit(new)
    player.wait()
    player.maker.press("Bring back the last game")
    player.wait()
    player.maker.press("Rules")
    expect(player.page.locator("#reader-pages")).to_contain_text("Old Pond")


def test_watching_bots_pushes_out_no_game_of_a_persons(visit):
    player = Player(visit(POND, judged=False, seed=1), POND)
    page = player.page
    player.choose("leap")
    log = player.log
    player.maker.press("New game")
    page.clock.install()
    for menu in page.locator(".seat select").all():
        menu.select_option("random")
    for _ in range(22):
        while not page.locator("#log li").count():
            page.clock.fast_forward(1000)
        player.maker.press("New game")
        expect(page.locator("#log li")).to_have_count(0)
    player.maker.press("Earlier games")
    page.locator("#games li button").last.click()
    assert player.log == log


def test_each_jump_of_a_chain_is_told(visit):
    text = BANKS.replace("{name: Pip,", "{name: Pip, start: [A1, A2],").replace("Moss,", "Moss, start: [A4, C5],")
    player = Player(visit(text := text + "die: [leapfrog]\n", judged=False), text)
    player.choose("jump A1-A3-A5")
    assert "Jumps from A1 to A3. Jumps from A3 to A5." in player.log[0]


def test_players_have_the_names_of_their_spools_everywhere(visit):
    text = LOPSIDED.replace("Pip", "Rot, colour: red").replace("Moss", "Gelb, colour: yellow")
    text += "language: de\nprinter: {spools: [black, white]}\n"
    maker = visit(text)
    page = maker.page
    expect(page.locator("#verdict")).to_contain_text("expert games")
    names = page.locator("#verdict .shares > span").all_inner_texts()
    assert sorted(names) == ["Schwarz", "Weiß"]
    assert all(f"{name}'s" in page.inner_text("#tools") for name in names)
    Player(maker, text)
    assert page.locator(".seat b").all_inner_texts() == names
    maker.press("Regeln")
    for name in names:
        expect(page.locator("#reader-pages")).to_contain_text(name)


@pytest.mark.cad
def test_an_owned_kit_keeps_its_colours_and_the_result_says_what_is_left(visit, tmp_path):
    (tmp_path / "old.yaml").write_text(BANKS)
    kit = api.build(tmp_path / "old.yaml", tmp_path / "kit", only="print", force=True, workers=1)
    maker = visit(BANKS + "die: [1, 2]\nprinter: {spools: [red, yellow, white, black]}\n", judged=False)
    page = maker.page
    maker.step("Take")
    for part in ("paper", "lego"):
        page.uncheck(f"#kit-parts [value={part}]")
    page.set_input_files("#kit-picker", kit.folder / "manifest.json")
    expect(page.locator("#owned-kits li")).to_have_count(1)
    page.click("#build")
    with zipfile.ZipFile(maker.download(page.get_by_role("link", name="Download the zip"))) as archive:
        parts = json.loads(archive.read("manifest.json"))["parts"]
        preview = Image.open(io.BytesIO(archive.read("preview.png"))).convert("RGB").resize((100, 100))
    left = [f"{part['to_print']} × {part['description']}" for part in parts if part["to_print"]]
    assert page.locator("#left-to-print li").all_inner_texts() == left and 0 < len(left) < len(parts)
    assert not re.search(r"\b0 g", page.inner_text("#cost"))
    assert page.locator("#kit .note.warning").all_inner_texts() == []
    colours = [colour for _, colour in preview.getcolors(100 * 100)]
    assert any(red > 2 * green for red, green, _ in colours), "Pip's red frogs"
    assert any(blue > 2 * red for red, _, blue in colours), "the blue grid"
