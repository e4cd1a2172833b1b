"""The Draw tab never loses work, and takes a maker's own files. No playtest runs in these tests."""

import contextlib
import re
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from boardgen.games.loading import load, loads
from tests.studio.support import BANKS, PATIENCE, POND, drawing, unfold

pytestmark = pytest.mark.browser
expect.set_options(timeout=PATIENCE)


class Server:
    """One that can be stopped, and started again at the same address."""

    def __init__(self):
        self.port, self.process = 0, None

    def start(self, config):
        self.stop()
        command = [sys.executable, "-m", "boardgen", "serve", str(config), "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().strip()
        self.port = int(re.search(r":(\d+)", self.address)[1])
        return self.address

    def stop(self):
        if self.process:
            self.process.terminate()
            self.process.communicate()
        self.process = None


@pytest.fixture
def server():
    yield (server := Server())
    server.stop()


@pytest.fixture
def new_tab(browser):
    errors = []

    def open_tab(address, text=None):
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto(address)
        page.wait_for_selector("#draw-board [data-cell=A1]")
        if text:
            page.fill("#source-text", text)
            expect(page.locator("#draw-board [data-cell=E1]")).to_have_count(0)
        return page

    with contextlib.closing(browser.new_context(viewport={"width": 1280, "height": 800})) as context:
        context.set_default_timeout(PATIENCE)
        context.route("**/api/jobs", lambda route: route.fulfill(status=503, json={"error": "Not in this test."}))
        yield open_tab
    assert errors == []


def has_text(page, text):
    expect(page.locator("#source-text")).to_have_value(text)


def enter(page, name, text):
    page.fill(f"[name='{name}']", text)
    page.keyboard.press("Enter")


def saved_by_download(page):
    with page.expect_download() as started:
        page.keyboard.press("Control+s")
    return started.value


def test_each_tab_keeps_its_own_work(new_tab, studio):
    first = new_tab(studio.address, POND)
    second = new_tab(studio.address)
    has_text(second, POND)
    second.fill("#source-text", BANKS)
    first.reload()
    has_text(first, POND)
    second.reload()
    has_text(second, BANKS)

    first.close()
    second.click("#new")
    second.click("#kept-work button")
    has_text(second, POND)
    second.click("#undo")
    has_text(second, BANKS)


def test_work_outlasts_the_server(new_tab, server, tmp_path):
    (path := tmp_path / "pond.yaml").write_text(POND)
    page = new_tab(server.start(path))
    unfold(page)
    enter(page, "title", "Mine")
    has_text(page, mine := POND + "title: Mine\n")

    server.stop()
    page.get_by_label("Spin first").click()
    expect(page.locator("#draw-notices")).to_contain_text("not answering")
    expect(page.locator("[name='rules.spin_first']")).to_be_checked()
    assert saved_by_download(page).path().read_text() == mine

    path.write_text(BANKS)
    server.start(path)
    expect(page.locator("#draw-notices")).to_be_empty()
    page.reload()
    has_text(page, BANKS)
    expect(page.locator("#draw-notices")).to_contain_text("pond.yaml has changed on disk")
    page.click("text=Bring it back")
    has_text(page, mine)

    server.start("frog-rush")
    page.reload()
    has_text(page, load("frog-rush").source.text)
    page.click("text=Bring it back")
    has_text(page, mine)


def test_saving_keeps_the_file_as_it_was_saved_and_puts_pictures_beside_it(new_tab, server, tmp_path):
    (path := tmp_path / "pond.yaml").write_bytes(before := POND.replace("\n", "\r\n").encode("utf-16"))
    theirs = drawing(tmp_path / "mia.png", radius=100).read_bytes()
    page = new_tab(server.start(path))
    page.fill("#source-text", " \n")
    page.keyboard.press("Control+s")
    expect(page.locator("#toast")).to_contain_text("empty")
    assert path.read_bytes() == before
    page.click("#undo")

    unfold(page, "Players")
    page.set_input_files("[data-upload='Upload players[1].art']", drawing(tmp_path / "phone" / "mia.png"))
    expect(page.locator("[data-outline='players[1]']")).to_contain_text("The outline of mia-2.png")
    page.keyboard.press("Control+s")
    expect(page.locator("#toast")).to_contain_text("Saved")
    assert path.read_bytes() == POND.replace("A5}", "A5, art: mia-2.png}").replace("\n", "\r\n").encode("utf-16")
    assert load(path).players[0].art.path.read_bytes() == (tmp_path / "phone" / "mia.png").read_bytes()
    assert (tmp_path / "mia.png").read_bytes() == theirs


def test_a_download_has_its_files_and_opens_again(new_tab, studio, tmp_path):
    page = new_tab(studio.address, POND)
    unfold(page, "Theme", "Frog", "Flower")
    enter(page, "theme.frog.icon", "rocket")
    page.set_input_files("[data-upload='Upload theme.flower.art']", drawing(tmp_path / "my rock.png"))
    has_text(page, text := POND + "theme:\n  frog: rocket\n  flower:\n    art: my rock.png\n")
    with zipfile.ZipFile(saved_by_download(page).path()) as archive:
        archive.extractall(tmp_path / "out")
    assert load(tmp_path / "out" / "hoppy-trails.yaml").theme.flower.art.path == tmp_path / "out" / "my rock.png"

    page.fill("[name='theme.frog.icon']", "")
    page.set_input_files("#picker", sorted((tmp_path / "out").iterdir()))
    has_text(page, text)
    expect(page.locator("[data-outline='theme.flower'] img")).to_be_visible()


def test_keys_and_clicks_do_only_what_they_say(new_tab, studio):
    page = new_tab(studio.address, POND)
    unfold(page, "Players")
    for control in ("Pick players[1].colour", "Spin first", "Paper"):
        page.get_by_label(control, exact=True).focus()
        assert saved_by_download(page).path().read_text() == POND

    page.get_by_label("Sector 2", exact=True).focus()
    for key in ("End", "ArrowDown", "r", "End"):
        page.keyboard.press(key)
    has_text(page, re.compile(r"spinner: \[straight, right\+flower, any\+flower, (\S+ ){4}turn\]"))
    page.click("text=Remove sector 2")
    has_text(page, re.compile(r"spinner: \[straight, any\+flower, "))

    page.get_by_role("radio", name="Hole").click()
    page.click("#draw-board [data-cell=A1]")
    has_text(page, re.compile(r"holes: \[A1\]"))
    text = page.input_value("#source-text")
    page.click("#play-tab")
    page.keyboard.press("Control+z")
    page.click("#draw-tab")
    assert saved_by_download(page).path().read_text() == text


def test_a_faulty_field_stays_to_be_corrected(new_tab, studio):
    page = new_tab(studio.address, BANKS)
    unfold(page, "Board")
    enter(page, "board.banks.south", "A1-C1")
    field = page.locator("[name='board.banks.south']")
    expect(field).to_have_attribute("aria-invalid", "true")
    page.click("text=Add a bank")
    expect(page.locator("[name='board.banks.bank 3']")).to_be_visible()
    expect(field).to_have_value("A1-C1")
    page.get_by_role("button", name="Remove Bank bank 3").click()
    expect(page.locator("[name='board.banks.bank 3']")).to_have_count(0)
    enter(page, "board.banks.south", "A1:C1")
    has_text(page, BANKS)


def test_spools_the_kit_and_special_spaces(new_tab, studio):
    page = new_tab(studio.address, POND)
    page.click("#add-space summary")
    page.click("#add-space >> text=Trap")
    page.get_by_role("radio", name="Trap").click()
    page.click("#draw-board [data-cell=C2]")
    unfold(page, "Special spaces", "Printer", "Kit")
    enter(page, "spaces[1].name", "Mud")
    expect(page.locator("[name='kit.borders']")).to_be_checked()
    expect(page.locator("[name='printer.bed']")).to_have_attribute("placeholder", "256x256")
    page.select_option("[name='kit.preset']", "lean")
    expect(page.locator("[name='kit.borders']")).not_to_be_checked()
    page.click("text=Add a spool")
    enter(page, "printer.spools[1]", "Teal")
    has_text(page, re.compile("Teal"))
    made = loads(page.input_value("#source-text"))
    assert (made.kit.preset, [str(colour) for colour in made.printer.spools]) == ("lean", ["Teal"])
    assert [(space.name, len(space.cells), space.turn) for space in made.spaces] == [("Mud", 2, "miss")]
    page.get_by_role("button", name="Remove Spool 1").click()
    expect(page.locator("[name='printer.spools[1]']")).to_have_count(0)
    assert loads(page.input_value("#source-text")).printer.spools is None


def test_a_theme_and_a_frugal_model_from_an_uploaded_list(new_tab, studio, tmp_path):
    page = new_tab(studio.address, POND)
    unfold(page, "Theme", "LEGO")
    page.select_option("[name='theme.base']", "space")
    page.select_option("[name='lego.style']", "frugal")
    has_text(page, POND + "theme: space\nlego: frugal\n")
    for name, rows in (("bag.csv", "3003,1,2\n"), ("tub.csv", "3001,4,1200\nodd,4,7\n")):
        (tmp_path / name).write_text("Part,Color,Quantity\n" + rows)
        page.set_input_files("[data-upload='Upload to lego.owned']", tmp_path / name)
        has_text(page, re.compile(name))
    expect(page.locator("[name='lego.owned[2]']")).to_have_accessible_description(re.compile("serve: 1,200.*with: 7"))
    page.get_by_role("button", name="Remove File 1").click()
    has_text(page, POND + "theme: space\nlego:\n  style: frugal\n  owned: [tub.csv]\n")
    with zipfile.ZipFile(saved_by_download(page).path()) as archive:
        assert sorted(archive.namelist()) == ["hoppy-trails.yaml", "tub.csv"]


@pytest.mark.parametrize(("game", "last"), [("hoppy-trails", "Treasure"), ("frog-rush", "Shelter")])
def test_each_kind_of_special_space_starts_sound(visit, game, last):
    maker = visit(f"game: {game}\n", judged=False)
    for index in range(5):
        maker.page.click("#add-space summary")
        maker.page.locator("#add-space button").nth(index).click()
        maker.settle()
    assert [space.name for space in loads(maker.text).spaces] == ["Portal", "Slide", "Trap", "Springboard", last]
