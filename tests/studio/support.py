"""A real studio to talk to, small boards, and a maker's hands on the page."""

import contextlib
import json
import os
import re
import subprocess
import sys
from dataclasses import dataclass

import httpx
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from boardgen import api
from boardgen.playtest.match import Match

PATIENCE = int(os.environ.get("BOARDGEN_TEST_PATIENCE", 300)) * 1000
"""Milliseconds. The first job of a fresh install compiles the rules."""

expect.set_options(timeout=PATIENCE)

STOCK_GAMES = ("hoppy-trails", "frog-rush")
TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True}
LAPTOP = {"viewport": {"width": 1280, "height": 590}, "reduced_motion": "reduce"}

BROWSER_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--enable-unsafe-swiftshader",  # WebGL without a GPU
]

POND = """\
# My pond
game: hoppy-trails
board:
  size: 4x5  # small enough to carry
players:
  - {name: Pip, start: A1, home: A5}  # the youngest
  - {name: Moss, start: D5, home: D1}
"""

LOPSIDED = POND.replace("name: Pip", "name: Pip, flowers: 30")
"""Its verdict is plain after the fewest games, where a close call would take thousands."""

MOAT = POND.replace("players:", "  holes: [A2:D3]\nplayers:")
"""Proved unplayable, so it needs no playtest."""

BANKS = """\
game: frog-rush
board:
  map: |
    SBS
    ~~~
    ~~~
    ~~~
    SRS
  stork: B3  # in the middle
  banks:
    south: [A1:C1]  # nearest the window
    north: [A5:C5]
players:
  - {name: Pip, from: south, to: north}
  - {name: Moss, from: north, to: south}
"""


@dataclass
class Studio:
    process: subprocess.Popen
    address: str
    http: httpx.Client

    def start(self, kind, text, **options):
        return self.http.post("/api/jobs", json={"kind": kind, "text": text, **options}).raise_for_status().json()

    def finish(self, job):
        while job["state"] in ("waiting", "running"):
            job = self.http.get(f"/api/jobs/{job['id']}").raise_for_status().json()
        return job

    def run(self, kind, text, **options):
        return self.finish(self.start(kind, text, **options))


@contextlib.contextmanager
def running_studio(*arguments, **options):
    command = [sys.executable, "-m", "boardgen", "serve", *map(str, arguments), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            address = process.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:")
            with httpx.Client(base_url=address, trust_env=False, timeout=PATIENCE / 1000) as http:
                yield Studio(process, address, http)
        finally:
            process.terminate()


class StudioPage:
    def __init__(self, context, address):
        self.address = address
        self.page = page = context.new_page()
        self.complaints = []
        page.set_default_timeout(PATIENCE)
        page.on("console", lambda message: message.type == "error" and self.complaints.append(message.text))
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on(
            "request", lambda sent: sent.url.startswith((address, "data:", "blob:")) or self.complaints.append(sent.url)
        )

    def start(self, text):
        self.page.goto(self.address)
        if text:
            self.settle()
            self.open(text.encode())
        self.settle()

    def leave(self):
        if not self.page.is_closed():
            self.page.goto("about:blank")  # As it goes, the page cancels its jobs.

    def hold(self, kind):
        """Jobs of this kind wait for ever, and cost nothing."""
        self.page.add_init_script(
            f"""window.fetch = (send => (address, options) =>
                options?.body?.startsWith?.('{{"kind":"{kind}"') ? new Promise(() => {{}}) : send(address, options)
            )(fetch);"""
        )

    @contextlib.contextmanager
    def failing_requests(self):
        """For a test that means some to fail, which the browser logs as errors."""
        yield
        self.complaints[:] = [each for each in self.complaints if "Failed to load resource" not in each]

    def open(self, content, name="pond.yaml"):
        self.page.set_input_files("#picker", {"name": name, "mimeType": "text/plain", "buffer": content})
        self.page.wait_for_selector(f"#file-name:text-is({json.dumps(name)})")

    def settle(self):
        self.page.wait_for_selector("#verdict[aria-busy=false]:not([data-standing=checking])", state="attached")

    def wait_for_standing(self, *standings):
        self.settle()
        self.page.wait_for_selector(
            ", ".join(f"#verdict[data-standing={name}]" for name in standings), state="attached"
        )

    @property
    def standing(self):
        self.settle()
        return self.page.get_attribute("#verdict", "data-standing")

    @property
    def text(self):
        self.settle()
        return self.page.input_value("#source-text")

    def cell(self, name, board="draw"):
        return self.page.locator(f"#{board}-board [data-cell={name}]")

    def says(self, cell):
        """What a screen reader hears on a cell."""
        self.settle()
        return self.cell(cell).get_attribute("aria-label")

    def centre(self, cell):
        box = self.cell(cell).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tool(self, name):
        self.page.get_by_role("radio", name=name, exact=True).click()

    def step(self, name):
        self.page.get_by_role("tab", name=name, exact=True).click()

    def press(self, name):
        self.page.get_by_role("button", name=name).first.click()

    def drag(self, first, *others):
        self.page.mouse.move(*self.centre(first))
        self.page.mouse.down()
        for cell in others:
            self.page.mouse.move(*self.centre(cell))
        self.page.mouse.up()
        self.settle()

    def swipe(self, first, *others):
        """With a finger, from the middle of one cell to the middle of each next."""
        self.cell(first).scroll_into_view_if_needed()
        finger = self.page.context.new_cdp_session(self.page)
        touches = [("touchStart", [first]), *(("touchMove", [cell]) for cell in others), ("touchEnd", [])]
        for kind, cells in touches:
            points = [dict(zip("xy", self.centre(cell), strict=True)) for cell in cells]
            if kind == "touchEnd":  # Lifted in motion, it would be a fling, and the next tap would only stop that.
                self.page.wait_for_timeout(200)
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        self.settle()

    def download(self, locator):
        with self.page.expect_download() as started:
            locator.click()
        return started.value.path()


class Player:
    """A person at the Play tab, who plays every seat unless there is a bot."""

    def __init__(self, maker, text, bot=None):
        self.maker, self.page, self.text = maker, maker.page, text
        maker.step("Play")
        self.wait()
        for menu in self.page.locator(".seat select").all()[1:]:
            menu.select_option(bot or "person")
        self.wait()

    def wait(self):
        self.maker.settle()
        return self.page.wait_for_selector("#play:is([data-state=yours], [data-state=over])").get_attribute(
            "data-state"
        )

    def choose(self, move=""):
        """By button."""
        buttons = self.page.locator(f"#choices [data-move^={json.dumps(move)}]" if move else "#choices [data-move]")
        for piece in self.page.locator("#choices [aria-pressed]").all():
            if buttons.count():
                break
            piece.click()
        buttons.first.click()
        return self.wait()

    def cell(self, name):
        return self.maker.cell(name, "play")

    @property
    def log(self):
        self.wait()
        return self.page.locator("#log li").all_inner_texts()

    @property
    def match(self):
        game = self.page.evaluate(
            "JSON.parse(Object.entries(localStorage).find(([key]) => key.endsWith(':games'))[1])"
        )[0]
        match = Match(api.loads(self.text), seed=game["seed"], timed=False)
        for move in [*game["moves"][: game["played"]], None]:
            while match.needs_chance:
                match.roll()
            if move:
                match.play(move)
        return match

    def edit(self, text):
        self.maker.step("Draw")
        self.page.fill("#source-text", text)
        self.maker.step("Play")


def unfold(page, *headings):
    page.click("#settings-tab")
    for heading in headings:
        page.locator("#settings summary", has_text=re.compile(f"^{heading}")).first.click()


def drawing(path, radius=150):
    picture = Image.new("RGB", (400, 400), "white")
    ImageDraw.Draw(picture).regular_polygon((200, 200, radius), 3, outline="black", width=8)
    path.parent.mkdir(exist_ok=True)
    picture.save(path)
    return path


def violations(page):
    """What axe-core finds wrong with the page as it stands, under WCAG 2.2 AA and its own best practices."""
    from axe_playwright_python.sync_playwright import Axe

    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
    found = Axe().run(page, options={"runOnly": tags, "iframes": False, "resultTypes": ["violations"]}).response
    return [
        (rule["id"], node["target"], node["failureSummary"]) for rule in found["violations"] for node in rule["nodes"]
    ]


def overflowing(page, selector):
    """The elements that hold more than they show."""
    too_full = "each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1"
    return page.locator(selector).evaluate_all(f"all => all.filter(each => {too_full}).map(each => each.id)")
