"""Whatever takes a while shows that it is under way, and can be cancelled."""

import contextlib
import time

import psutil
import pytest
from playwright.sync_api import expect

from boardgen import api
from tests.studio.support import PATIENCE, POND, drawing, unfold, violations

pytestmark = pytest.mark.browser


@contextlib.contextmanager
def stalled_workers(studio):
    """Whatever they are given takes for ever, on any machine."""
    children = psutil.Process(studio.process.pid).children()
    workers = [child for child in children if "popen_loky" in " ".join(child.cmdline())]
    for worker in workers:
        worker.suspend()
    try:
        yield workers
    finally:
        for worker in workers:
            with contextlib.suppress(psutil.NoSuchProcess):
                worker.resume()


def cancel(page, stage):
    bar = page.locator("#slow")
    expect(bar.get_by_role("progressbar", name=stage)).to_be_visible()
    bar.get_by_role("button", name="Cancel").click()
    expect(bar).to_be_empty()


def test_cancelling_a_photo_stops_its_tracing_and_changes_nothing(visit, studio, tmp_path):
    maker = visit(POND, judged=False)
    page = maker.page
    unfold(page, "Players")
    page.set_input_files("[data-upload='Upload players[1].art']", drawing(tmp_path / "first.png"))
    expect(page.locator("[data-outline='players[1]'] img")).to_be_visible()
    before, photo = maker.text, drawing(tmp_path / "second.png", radius=120)

    with stalled_workers(studio) as workers:
        page.set_input_files("[data-upload='Upload players[2].art']", photo)
        cancel(page, "Reading your pictures")
        expect(page.locator("#toast")).to_contain_text("cancelled")
        assert maker.text == before
        deadline = time.monotonic() + PATIENCE / 1000
        while all(worker.is_running() for worker in workers):
            assert time.monotonic() < deadline
            time.sleep(0.05)

    page.set_input_files("[data-upload='Upload players[2].art']", photo)
    expect(page.locator("[data-outline='players[2]']")).to_contain_text("The outline of second.png")


def test_a_text_whose_reading_was_cancelled_is_kept_and_can_be_read_again(visit):
    maker = visit(POND, judged=False)
    page = maker.page
    page.route("**/api/draft", lambda route: None, times=1)
    page.fill("#source-text", POND + "title: Slow\n")
    expect(page.locator("#slow progress")).to_be_visible()
    assert violations(page) == []
    cancel(page, "Checking")
    assert (maker.standing, maker.text) == ("unknown", POND + "title: Slow\n")
    maker.press("Try again")
    expect(page.locator("#title")).to_have_text("Slow")


def test_each_file_that_is_slow_to_send_or_fetch_can_be_cancelled(visit, tmp_path):
    maker = visit(api.load("dino-dash").source.text, judged=False)
    page, photo = maker.page, drawing(tmp_path / "mine.png")
    before = maker.text

    def pick(picker, name):
        return lambda: page.set_input_files(picker, {"name": name, "mimeType": "text/plain", "buffer": b"{}"})

    def cancelled(route, stage, act):
        page.route(f"**/api/{route}*", lambda route: None, times=1)
        act()
        cancel(page, stage)

    cancelled("archive", "Unpacking", pick("#picker", "kit.zip"))
    cancelled("text", "Reading other.yaml", pick("#picker", "other.yaml"))
    cancelled("kits", "Reading manifest.json", pick("#kit-picker", "manifest.json"))
    maker.step("Pieces")
    maker.press("Picture of dino")  # The dialog makes the rest of the page inert.
    cancelled("files", "Sending mine.png", lambda: page.set_input_files("#chooser input[type=file]", photo))
    assert maker.text == before and page.locator("#owned-kits li").count() == 0

    maker.press("Picture of dino")
    page.set_input_files("#chooser input[type=file]", photo)
    expect(page.locator("#chooser")).to_be_hidden()
    downloads = []
    page.on("download", lambda download: downloads.append(download.suggested_filename))
    cancelled("bundle", "Packing the zip", lambda: maker.press("Save"))
    maker.download(page.get_by_role("button", name="Save"))
    assert downloads == ["pond.zip"]
