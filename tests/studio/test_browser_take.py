"""Building a kit and taking it away, in a real browser."""

import csv
import json
import zipfile

import pytest
from playwright.sync_api import expect

from boardgen import api
from boardgen.media.render.pdf import page_texts
from tests.studio.support import BANKS, LAPTOP, MOAT, violations

pytestmark = pytest.mark.browser


def go_to_take(maker, *parts):
    maker.step("Take")
    for box in maker.page.locator("#kit-parts input").all():
        box.set_checked(box.get_attribute("value") in parts)


def build(maker):
    maker.page.click("#build")
    expect(maker.page.locator("#stop-build")).to_be_hidden()


def add_manifest(maker, content):
    maker.page.set_input_files(
        "#kit-picker", {"name": "manifest.json", "mimeType": "application/json", "buffer": content}
    )


def test_download_the_kit_that_build_writes(visit, studio, tmp_path):
    maker = visit(MOAT, **LAPTOP)
    page = maker.page
    go_to_take(maker, "paper")
    expect(page.locator("#take-verdict")).to_contain_text("This layout is unplayable")
    build(maker)
    expect(page.locator("#build-status")).to_contain_text("Nothing was built")

    page.get_by_label("although it is unplayable").check()
    page.click("#build")
    maker.step("Draw")  # The page goes on working while it builds.
    maker.drag("A5", "B5")
    assert "Pip's Home" in maker.says("B5")
    maker.press("Undo")
    maker.settle()
    page.reload()
    maker.step("Take")
    expect(page.locator("#kit")).to_contain_text("Your kit is ready")
    assert violations(page) == []

    (tmp_path / "pond.yaml").write_text(MOAT)
    kit = api.build(tmp_path / "pond.yaml", tmp_path / "kit", only="paper", force=True)
    with zipfile.ZipFile(maker.download(page.get_by_role("link", name="Download the zip"))) as archive:
        assert sorted(archive.namelist()) == sorted(kit.files)
        assert [name for name in kit.files if archive.read(name) != (kit.folder / name).read_bytes()] == []
        assert "Pip" in " ".join(page_texts(archive.read("rules.pdf")))
        preview = studio.http.get(f"/api/jobs/{studio.run('rules', MOAT)['id']}/rules.pdf")
        assert preview.content == archive.read("rules.pdf")


def test_a_kit_stays_through_failed_polls_refusals_and_cancels_and_says_when_it_is_gone(visit):
    maker = visit(MOAT + "title: Moat\n", judged=False)
    page = maker.page
    kit, status, link = page.locator("#kit"), page.locator("#build-status"), page.get_by_role("link", name="the zip")
    go_to_take(maker, "paper")
    page.check("#force")
    with maker.failing_requests():
        page.route("**/api/jobs/*", lambda route: route.abort(), times=2)
        page.click("#build")
        expect(status).to_contain_text("not answering")
        expect(kit).to_contain_text("Your kit is ready")

    page.click("#build")
    page.click("#stop-build")
    expect(status).to_have_text("The build was cancelled.")
    page.uncheck("#force")
    for _ in range(5):  # More than the server keeps of a kind.
        build(maker)
        expect(status).to_contain_text("Nothing was built")
    expect(kit).to_contain_text("Your kit is ready")

    maker.open(BANKS.encode(), "banks.yaml")
    expect(status).to_be_empty()
    expect(kit).to_contain_text("An earlier kit: Moat")
    assert link.get_attribute("download") == "pond.zip"
    assert zipfile.is_zipfile(maker.download(link))

    with maker.failing_requests():
        address = f"**{link.get_attribute('href').removesuffix('/kit.zip')}"
        page.route(address, lambda route: route.abort())
        expect(kit).to_contain_text("the zip cannot be downloaded")
        assert link.count() == 0
        page.route(address, lambda route: route.fulfill(status=404, json={"error": "As after a restart."}))
        expect(kit).to_contain_text("no longer has this kit")


@pytest.mark.cad
def test_the_cost_with_spools_and_with_a_kit_that_is_owned(visit):
    spools = "printer:\n  spools:\n    - red  # nearly used up\n    - blue  # the good one\n"
    maker = visit(BANKS + spools, judged=False, **LAPTOP)
    page = maker.page
    go_to_take(maker, "print")
    for colour in ("White", "White"):
        page.get_by_label("A spool's colour").select_option(label=colour)
        maker.press("Add this spool")
    maker.press("Remove red")
    assert maker.text == BANKS + "printer:\n  spools:\n    - blue  # the good one\n    - White\n"

    build(maker)
    with zipfile.ZipFile(maker.download(page.get_by_role("link", name="Download the zip"))) as archive:
        manifest = archive.read("manifest.json")
    cost = json.loads(manifest)["cost"]
    grams, _, plates, swaps = map(float, page.locator("#cost dd").all_inner_texts())
    assert (grams, plates, swaps) == (pytest.approx(cost["grams"], abs=0.5), cost["plates"], cost["swaps"])
    assert page.locator("#cost li").count() == len(cost["spools"]) == 2

    with maker.failing_requests():
        add_manifest(maker, manifest[:500])
        expect(page.locator("#kit-refusals")).to_contain_text("manifest.json: it is damaged")
    add_manifest(maker, b" " * 4 * 2**20)
    expect(page.locator("#kit-refusals")).to_contain_text("past the limit of 3 MiB")
    add_manifest(maker, manifest)
    expect(page.locator("#kit")).to_contain_text("Your list of kits has changed")
    assert violations(page) == []

    page.reload()
    go_to_take(maker, "print")
    build(maker)
    with zipfile.ZipFile(maker.download(page.get_by_role("link", name="Download the zip"))) as archive:
        again = json.loads(archive.read("manifest.json"))
    assert not any(part["to_print"] for part in again["parts"])
    expect(page.locator("#kit")).to_contain_text("othing")


def test_the_bricks_that_are_left_to_buy(visit):
    maker = visit(BANKS + "lego: frugal\n", judged=False, **LAPTOP)
    page = maker.page
    go_to_take(maker, "lego")
    bricks = {"name": "tub.csv", "mimeType": "text/csv", "buffer": b"Part,Color,Quantity\n3003,4,50\n3022,4,50\n"}
    page.set_input_files("#add-bricks input", bricks)
    expect(page.locator("#brick-lists")).to_have_text("tub.csv")

    build(maker)
    parts, owned, missing = map(int, page.locator("#bricks dd").all_inner_texts())
    with maker.download(page.get_by_role("link", name="Rebrickable list")).open() as shopping:
        assert sum(int(row["Quantity"]) for row in csv.DictReader(shopping)) == missing == parts - owned
    assert 0 < missing < parts


@pytest.mark.cad
def test_a_game_of_ones_own_is_built_in_print_and_in_lego_and_both_are_pictured(visit):
    maker = visit(api.load("tic-tac-toe").source.text + "kit: lean\nlego: frugal\n", judged=False, **LAPTOP)
    page = maker.page
    go_to_take(maker, "print", "lego")
    build(maker)
    expect(page.locator("#kit")).to_contain_text("Your kit is ready")

    with zipfile.ZipFile(maker.download(page.get_by_role("link", name="Download the zip"))) as archive:
        manifest = json.loads(archive.read("manifest.json"))
        assert {"lego/board.ldr", "plates/project.3mf"} <= set(archive.namelist())
        for words, name in (("The set-up game", "preview.png"), ("The LEGO model", "lego/preview.png")):
            address = page.get_by_role("img", name=words).evaluate("image => image.src")
            assert page.request.get(address).body() == archive.read(name)
    assert float(page.locator("#cost dd").first.inner_text()) == pytest.approx(manifest["cost"]["grams"], abs=0.5)
    assert int(page.locator("#bricks dd").inner_text()) == manifest["lego"]["total"]
    assert violations(page) == []
