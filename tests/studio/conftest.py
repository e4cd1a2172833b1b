import contextlib
import shutil

import pytest

from tests.studio.support import BROWSER_FLAGS, StudioPage, running_studio
from tests.support import need


@pytest.fixture(scope="package")
def studio():
    with running_studio() as running:
        yield running


@pytest.fixture(scope="package")
def client(studio):
    return studio.http


@pytest.fixture(scope="package")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        names = ("chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path)
        program = need(next(filter(None, map(shutil.which, names)), None), "Chromium (apt install chromium)")
        with contextlib.closing(playwright.chromium.launch(executable_path=program, args=BROWSER_FLAGS)) as launched:
            yield launched


@pytest.fixture
def visit(browser, studio):
    """Opens the page on a config. Any console error, or request to another address, fails the test.

    `beside` opens it in a second tab of that page's browser. With `judged=False` its playtest never starts,
    nor its first look, unless it is `glancing`.
    """
    pages = []

    def open_page(text=None, address=studio.address, *, beside=None, judged=True, glancing=False, seed=None, **device):
        options = {"viewport": {"width": 1280, "height": 800}, **device}
        pages.append(StudioPage(beside.page.context if beside else browser.new_context(**options), address))
        if not judged:
            pages[-1].hold("playtest")
        if not (judged or glancing):
            pages[-1].hold("glance")
        if seed is not None:
            pages[-1].page.add_init_script(f"let seed = {seed}; crypto.getRandomValues = () => [seed++];")
        pages[-1].start(text)
        return pages[-1]

    yield open_page
    complaints = [complaint for page in pages for complaint in page.complaints]
    for page in pages:
        page.leave()
    for context in {page.page.context for page in pages}:
        context.close()
    assert complaints == []
