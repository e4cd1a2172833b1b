"""The written files, read back from outside."""

import csv
import io
import re
import subprocess
import sys
import threading
from collections import Counter
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from pypdfium2.raw import FPDFText_GetFontSize

from boardgen.games import game_of
from boardgen.media.lego import exports
from boardgen.media.lego.instructions import photos
from boardgen.media.lego.writer import lego_files
from boardgen.media.output import save
from boardgen.media.render.pdf import page_texts
from boardgen.runtime.resources import bundled
from tests.media.lego.layouts import assembled
from tests.media.lego.ldraw_reader import files_in, parts_in
from tests.support import CASES, USAGE, case, layout

pytestmark = pytest.mark.slow

CONFIGS = bundled("configs")
SMALL = "board: {size: 7x10}\nlego: frugal\n"
KITS = {
    "hoppy-trails": "hoppy-trails",
    "colour-never-made": CASES["colour-never-made"] + "lego: {die: true}\npaper: letter\n",
    "frugal": "game: hoppy-trails\nlego: frugal",
    "markup": CASES["markup"] + SMALL,
    "letters": CASES["letters"] + SMALL + "language: de\n",
    "space-trails": "game: hoppy-trails\ntheme: space\nspaces: [{name: Warp, cells: [B3, F7], to: twin}]",
    "dino-dash": (CONFIGS / "dino-dash.yaml").read_text(encoding="utf-8"),
    "reversi": (CONFIGS / "reversi.yaml").read_text(encoding="utf-8") + "\nlego: frugal",
    "space-rush": "game: frog-rush\ntheme: space\nlego: frugal\nspaces: [{name: Dust, cells: [F5], turn: miss}]",
}


class Kit:
    def __init__(self, config, folder):
        self.layout = layout(config)
        game = game_of(self.layout)
        written = save(
            lego_files(self.layout, game.table(self.layout, USAGE), game.rulebook(self.layout, USAGE)), folder
        )
        self.folder, self.manifest, self.warnings = folder / "lego", written.manifest["lego"], written.warnings
        self.pages = page_texts(self.folder / "instructions.pdf")
        self.rules = " ".join(page_texts(self.folder / "rules.pdf"))

    def read(self, name):
        return (self.folder / name).read_bytes()

    def counts(self, system):
        counts = Counter()
        for each in self.manifest["bricks"]:
            counts[each[system]["part"], each[system]["colour"]] += each["quantity"]
        return counts


@pytest.fixture(scope="module")
def kits(tmp_path_factory):
    class Kits(dict):
        def __missing__(self, name):
            return self.setdefault(name, Kit(KITS[name], tmp_path_factory.mktemp(name)))

    return Kits()


@pytest.fixture(params=["hoppy-trails", "colour-never-made", "frugal"])
def kit(request, kits):
    return kits[request.param]


def test_the_model_and_both_lists_agree(kit):
    assert Counter((part.file, part.colour) for part in parts_in(kit.read("board.ldr"))) == kit.counts("ldraw")

    assert kit.read("bricklink.xml").startswith(b"<INVENTORY>")
    items = [{tag.tag: tag.text for tag in item} for item in ElementTree.fromstring(kit.read("bricklink.xml"))]
    assert all(list(item) == ["ITEMTYPE", "ITEMID", "COLOR", "MINQTY"] and item["ITEMTYPE"] == "P" for item in items)
    assert {(item["ITEMID"], int(item["COLOR"])): int(item["MINQTY"]) for item in items} == kit.counts("bricklink")

    header, *rows = csv.reader(io.StringIO(kit.read("rebrickable.csv").decode()))
    assert header == ["Part", "Color", "Quantity"]
    assert {(part, int(colour)): int(count) for part, colour, count in rows} == kit.counts("rebrickable")
    assert len(items) == len(rows) == len(kit.counts("bricklink"))


def test_each_system_has_its_own_ids(kits):
    [dot] = (
        each
        for each in kits["hoppy-trails"].manifest["bricks"]
        if each["name"] == "Tile 1×1" and each["colour"] == "Yellow"
    )
    assert dot["ldraw"] == {"part": "3070b.dat", "colour": 14}
    assert dot["bricklink"] == {"part": "3070", "colour": 3, "confirmed": True}
    assert dot["rebrickable"] == {"part": "3070b", "colour": 14}


def listed(text, names):
    """Each `count× name` in a page's text. A size on the picture, on the same line, may be read in between."""
    pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return [(name, int(count)) for count, name in re.findall(rf"(\d+)× (?:\d+×\d+ )*({pattern})", text)]


def test_the_inventory_and_the_steps_each_add_up_to_the_lists(kit):
    wanted = Counter()
    for each in kit.manifest["bricks"]:
        wanted[f"{each['name']} {'any colour' if each['any_colour'] else each['colour']}"] += each["quantity"]
    first_step = next(index for index, page in enumerate(kit.pages) if "Start here." in page)
    assert dict(listed(" ".join(kit.pages[:first_step]), wanted)) == wanted
    assert f"{sum(wanted.values()):,} parts" in kit.pages[0]

    used = Counter()
    for page in kit.pages[first_step:]:
        # Text before any heading is a step of the board, and a heading says how many copies to make.
        pieces = re.split(r" · make (\d+)", page)
        for copies, text in zip([1, *map(int, pieces[1::2])], pieces[::2], strict=True):
            for name, count in listed(text, wanted):
                used[name] += copies * count
    assert used == wanted


def test_the_steps_are_numbered_in_order(kit):
    with pypdfium2.PdfDocument(kit.folder / "instructions.pdf") as document:
        numbers = []
        for page in list(document)[1:]:
            text = page.get_textpage()
            large = [index for index in range(text.count_chars()) if FPDFText_GetFontSize(text, index) in (18, 34)]
            spelt = "".join(" " * (index - 1 not in large) + text.get_text_range(index, 1) for index in large)
            numbers += map(int, spelt.split())
    assert numbers == list(range(1, kit.manifest["steps"] + 1))


def test_a_build_can_be_cancelled_and_leaves_no_thread_running():
    def cancel(stage, done, total):
        if done:
            raise KeyboardInterrupt

    config = layout("frog-rush")
    game, threads = game_of(config), threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        lego_files(config, game.table(config), game.rulebook(config), cancel)
    assert threading.active_count() == threads


def test_the_ldraw_file_has_steps_and_sub_models(kit):
    data = kit.read("board.ldr")
    files = files_in(data)
    assert data.startswith(b"0 FILE board.ldr\r\n")
    assert data.count(b"\n") == data.count(b"\r\n")
    assert {"frog-1.ldr", "frog-2.ldr"} <= set(files)
    assert sum(lines.count("0 STEP") for lines in files.values()) == kit.manifest["steps"]
    assert f"{kit.manifest['steps']} steps" in kit.pages[0]
    assert all(np.linalg.det(part.matrix) == pytest.approx(1) for part in parts_in(data))


def test_the_booklet_gives_the_trademark_and_the_unconfirmed_ids(kit):
    assert "trademark of the LEGO Group, which does not sponsor" in kit.pages[0]
    assert all("Not for children under 3" in page for page in kit.pages)
    assert ("unconfirmed" in kit.pages[1]) == (kit.manifest["chance"] == "die")


def test_each_substitution_is_reported(kits):
    kit = kits["colour-never-made"]
    reported = [(each["for"], each["wanted"], each["used"]) for each in kit.manifest["substitutions"]]
    assert ("Plum", "#7A1F5C", "Magenta") in reported
    assert all(each["reason"] in kit.pages[1] for each in kit.manifest["substitutions"])


def test_the_rules_are_in_the_lego_kit_s_words(kits):
    rules = kits["hoppy-trails"].rules
    assert all(word in rules for word in ("token", "look at it", "round dot"))
    assert not re.search("spinner|pointer|face down", rules)
    assert "nest" in kits["colour-never-made"].rules


def test_the_frugal_style_has_its_own_rules(kits):
    rules = kits["frugal"].rules
    assert all(words in rules for words in ("look at it", "50 × trail brick", "Put a trail brick on every space"))
    assert not re.search("spinner|pointer|face down|round dot|flower bed", rules)
    assert "two bricks high" in kits["space-rush"].rules


@pytest.mark.parametrize(("name", "special"), [("space-trails", "Warp to F7"), ("space-rush", "Dust")])
def test_another_theme_leaves_no_word_of_the_pond(kits, name, special):
    kit = kits[name]
    titles = [lines[0] for lines in files_in(kit.read("board.ldr")).values()]
    rules = re.split(r"(?:Hoppy Trails|Frog Rush) is ", kit.rules)[0]  # the credit comes last
    for text in (" ".join(kit.pages), rules, " ".join(titles)):
        assert "rocket" in text.lower()
        assert not re.findall(r"(?i)\b(?:frog|pond|flower|log|stork|lily|reed|shore|bench|nest|water)\w*", text)
    assert f"{special} · make" in " ".join(kit.pages)


@pytest.mark.parametrize(
    ("name", "rules", "steps"),
    [
        (
            "dino-dash",
            r"Roll an ordinary die.*With an ordinary die.*6 → volcano",
            r"dino: Red · make 1.*volcano: its round",
        ),
        ("reversi", "Swap every line that it traps", r"exchange it for a spare.*: Black · make 64.*: White · make 64"),
    ],
)
def test_a_game_of_one_s_own_is_told_in_its_own_words(kits, name, rules, steps):
    kit = kits[name]
    assert re.search(rules, kit.rules)
    assert re.search(steps, " ".join(kit.pages))
    assert (kit.folder / "cards.pdf").exists() == (name == "dino-dash")
    text = " ".join([*kit.pages, kit.rules, kit.read("board.ldr").decode()])
    assert not re.findall(r"(?i)\b(?:frog|pond|flower|log|stork|lily|reed|hop|nest)\w*", text)


def test_the_booklet_follows_the_language(kits):
    text = " ".join(kits["letters"].pages)
    assert all(words in text for words in ("Bauanleitung", "Farbe egal", "Platte 2×2"))
    assert not re.search(r"\b(the|make|Plate|Brick|colour)\b", text)


def test_a_flat_step_counts_studs_from_edge_to_edge_and_a_piece_names_its_space(kits):
    pages = kits["frugal"].pages
    first_plates = next(page for page in pages if "chequerboard" in page).split("chequerboard")[1]
    assert "6 2 2 2 2 2 2 2 2 2 2 6" in first_plates
    set_up = next(page for page in pages if "Set up the game" in page)
    assert {"C3", "C8", "H3", "H8", "D1", "D10", "G1", "G10"} <= set(set_up.split())


def test_markup_stays_text(kits):
    kit = kits["markup"]
    title = "Salt & <b>Pepper</b> {{ 7*7 }} [red]Pond"
    for text in (" ".join(kit.pages), kit.rules, kit.read("board.ldr").decode()):
        assert all(words in text for words in (title, "=1+1", "../<i>Moss"))
    assert all(re.fullmatch(r"[a-z0-9-]+\.ldr", name) for name in files_in(kit.read("board.ldr")))
    assert sorted(path.name for path in kit.folder.parent.rglob("*.*")) == [
        "board.ldr", "bricklink.xml", "instructions.pdf", "preview.png", "rebrickable.csv", "rules.pdf",
        "turn-card.pdf",
    ]  # fmt: skip


def test_letters_of_other_alphabets_are_drawn(kits):
    kit = kits["letters"]
    for text in (" ".join(kit.pages), kit.rules):
        assert all(words in text for words in ("Żabi staw B8O", "Βάτραχος", "Квакушка"))
    assert "Żabi staw 🐸 B8O" in kit.read("board.ldr").decode()


@pytest.mark.parametrize("title", ["STEP", "FILE evil.ldr", "!COLOUR Red CODE 4 VALUE 000000"])
def test_a_title_is_never_an_ldraw_command(title):
    data = exports.ldraw(assembled(layout(f"game: frog-rush\ntitle: '{title}'")).model)
    assert files_in(data)["board.ldr"][0] == f"0 Board game: {title}"


def test_each_step_picks_out_its_new_parts_on_the_model_so_far():
    model = assembled(case("corner-touch")).model
    for photo in photos.board_photos(replace(model, steps=tuple(step for step in model.steps if not step.loose))):
        pixels = np.array(Image.open(io.BytesIO(photo.jpeg)), int).reshape(-1, 3)
        assert np.count_nonzero((pixels[:, 0] > pixels[:, 1] + 90) & (pixels[:, 2] > pixels[:, 1] + 50)) > 50
        assert np.mean(pixels.min(axis=1) < 245) > 0.3  # the whole baseplate is still there


def test_another_process_writes_the_same_bytes_without_cadquery(kits, tmp_path):
    script = (
        "import pathlib, sys\n"
        "from tests.media.lego.test_files import KITS, Kit\n"
        "Kit(KITS['markup'], pathlib.Path(sys.argv[1]))\n"
        "assert not {'cadquery', 'OCP'} & set(sys.modules)\n"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True, cwd=__file__.rsplit("tests", 1)[0])
    for path in kits["markup"].folder.iterdir():
        assert (tmp_path / "lego" / path.name).read_bytes() == path.read_bytes(), path.name
