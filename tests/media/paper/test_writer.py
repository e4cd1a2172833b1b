import functools
import io
import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from boardgen.core.board import Board, rectangle
from boardgen.media.output import save
from boardgen.media.paper.board_pdf import board_pdf, cut_outs, packed, patches
from boardgen.media.paper.writer import paper_files
from boardgen.media.render import pdf
from boardgen.media.render.pictures import Pictures
from boardgen.media.render.to_pdf import FigureFlowable
from boardgen.theme.art.shapes import box, union
from boardgen.theme.words.phrases import Translator
from tests.media.paper.sheets import blank_margin, rulebook_of
from tests.support import case, layout

FILES = ["board.pdf", "rules.pdf", "setup.png", "setup.svg", "turn-card.pdf"]
MM = 72 / 25.4


def write(game, folder):
    rulebook = rulebook_of(game)
    return save(paper_files(game, rulebook.table, rulebook), folder)


def svg_texts(folder):
    return [label.text for label in ElementTree.parse(folder / "setup.svg").iterfind(".//{*}text")]


@functools.cache
def board(config):
    game = layout(config)
    return board_pdf(game, rulebook_of(game).set_up, Translator(game.language))


def word_centres(data, page_number):
    """Where each word is on a page, in millimetres."""
    page = pypdfium2.PdfDocument(data)[page_number].get_textpage()
    found = {}
    for word in re.finditer(r"\S+", page.get_text_range()):
        left, bottom, _, top = page.get_charbox(word.start(), loose=True)
        right = page.get_charbox(word.end() - 1, loose=True)[2]
        found.setdefault(word[0], []).append(((left + right) / 2 / MM, (bottom + top) / 2 / MM))
    return found


def test_the_diagram_has_coordinates_and_a_key(tmp_path):
    assert write(layout("game: frog-rush\nlanguage: es"), tmp_path).warnings == []
    assert sorted(path.name for path in tmp_path.iterdir()) == FILES
    texts = svg_texts(tmp_path)
    assert {*"ABCDEFGHIJK", *map(str, range(1, 12))} <= set(texts)
    for expected in ("Rojo empieza en D3–H3", "Rojo, casa: D9–H9, E10–G10 y F11", "empieza en F6", "menores de 3 años"):
        assert expected in " ".join(texts)
    colours = {colour for _, colour in Image.open(tmp_path / "setup.png").getcolors(1 << 24)}
    assert {(0xC1, 0x2E, 0x1F), (0xF4, 0xD2, 0x25)} <= colours


@pytest.mark.parametrize("name", ["markup", "letters", "names-like-values"])
def test_a_makers_words_appear_as_typed(name, tmp_path):
    game = case(name)
    written = write(game, tmp_path)
    title = game.title.replace("🐸 ", "")
    for text in (" ".join(pdf.page_texts(tmp_path / "rules.pdf")), " ".join(svg_texts(tmp_path))):
        assert all(typed in text for typed in (title, *(player.name for player in game.players)))
    assert pypdfium2.PdfDocument(tmp_path / "board.pdf").get_metadata_value("Title") == title
    assert written.warnings == []
    assert sorted(path.name for path in tmp_path.iterdir()) == FILES


def test_a_partial_translation_is_used_and_reported_once(tmp_path):
    (tmp_path / "nl.yaml").write_text('language: nl\nset-up.heading: "Voorbereiding"\n')
    written = write(layout("hoppy-trails").model_copy(update={"language": str(tmp_path / "nl.yaml")}), tmp_path)
    assert "Voorbereiding" in svg_texts(tmp_path)
    assert "Voorbereiding" in pdf.page_texts(tmp_path / "rules.pdf")[0]
    assert len(written.warnings) == 1
    assert "English" in written.warnings[0]


@pytest.mark.slow
def test_another_process_writes_the_same_bytes(tmp_path):
    script = (
        "import sys, pathlib; from tests.media.paper.test_writer import write, layout\n"
        "for name in sys.argv[2:]: write(layout(name), pathlib.Path(sys.argv[1], name))"
    )
    names = ["hoppy-trails", "triple-trouble"]
    for name in names:
        for side in ("here", "there"):
            (tmp_path / side / name).mkdir(parents=True)
        write(layout(name), tmp_path / "here" / name)
    environment = {**os.environ, "PYTHONHASHSEED": "7", "PYTHONPATH": os.pathsep.join(sys.path)}
    subprocess.run([sys.executable, "-c", script, tmp_path / "there", *reversed(names)], check=True, env=environment)
    for path in (f"{name}/{file}" for name in names for file in FILES):
        assert (tmp_path / "here" / path).read_bytes() == (tmp_path / "there" / path).read_bytes(), path


def test_the_two_green_frogs_differ_in_black_and_white():
    game = layout("game: hoppy-trails\nplayers: [{colour: Green}, {colour: '#00AE43'}]")
    table = rulebook_of(game).table
    for face in ("frog", "start", "home"):
        one, other = (
            np.asarray(_grey(Pictures(table).portrait(table.piece(face, seat))), dtype=int) for seat in (0, 1)
        )
        assert (np.abs(one - other) > 60).mean() > 0.01, face


def _grey(figure):
    data = pdf.document_bytes([FigureFlowable(figure.scaled(400))], paper="a4", title="")
    return pdf.page_images(data, 30)[0].convert("L")


@pytest.mark.parametrize(("pitch", "paper"), [(20, "letter"), (25, "a4"), (32.5, "a4"), (60, "letter")])
def test_the_paper_board_is_true_to_size_and_inside_the_margin(pitch, paper):
    data = board(f"game: hoppy-trails\nboard: {{size: 7x6}}\ngrid: {{pitch: {pitch}}}\npaper: {paper}")
    found = word_centres(data, 1)
    assert found["B"][0][0] - found["A"][0][0] == pytest.approx(pitch, abs=0.05)
    assert found["6"][-1][1] - found["5"][-1][1] == pytest.approx(pitch, abs=0.05)
    assert found["90"][0][0] - found["10"][0][0] == pytest.approx(80, abs=0.05)
    assert all(f"One space is {pitch} mm" in page and "under 3 years" in page for page in pdf.page_texts(data))
    assert min(blank_margin(page, 60) for page in pdf.page_images(data, 60)) >= 6


def test_each_sheet_of_the_board_says_where_its_neighbours_go():
    pages = pdf.page_texts(board("frog-rush"))
    assert "takes 4 sheets" in pages[0]
    assert [re.findall(r"Glue sheet (\d)", page) for page in pages[1:5]] == [["2", "3"], ["4"], ["4"], []]


@pytest.mark.parametrize("room", [(1, 1), (2, 3), (6, 9), (30, 30)])
def test_every_space_is_on_exactly_one_sheet_and_no_sheet_is_empty(room):
    outline = Board(("~~~~.......",) * 5 + ("~~~~~~~~~~~",) * 2)
    sheets = [
        [cell for cell in rectangle(patch.low, patch.high) if cell in outline] for patch in patches(outline, *room)
    ]
    assert all(0 < len(cells) <= room[0] * room[1] for cells in sheets)
    assert sorted(cell for cells in sheets for cell in cells) == sorted(outline.spaces)


@pytest.mark.parametrize("pitch", [20, 25, 60])
def test_every_piece_is_cut_out_once_and_none_overlaps(pitch):
    table = rulebook_of(layout("hoppy-trails")).table
    sheets = list(packed(cut_outs(Pictures(table), pitch, pitch - 3, ""), 196, 173))
    assert sum(len(sheet.items) for sheet in sheets) == sum(table.stock.values()) - 4  # two Starts, two Homes
    for sheet in sheets:
        cards = [box(card.x, card.y, card.x + card.figure.width, card.y + card.figure.height) for card in sheet.items]
        assert union(*cards).area == pytest.approx(sum(card.area for card in cards))
        assert box(0, 0, 196, 173).buffer(0.01).contains(union(*cards))


def test_a_jpeg_is_embedded_as_it_is_and_only_once():
    photos = []
    for colour in ("red", "blue", "red"):
        Image.new("RGB", (8, 8), colour).save(photo := io.BytesIO(), "JPEG")
        photos.append(photo.getvalue())
    canvas = Canvas(file := io.BytesIO())
    for index, photo in enumerate(photos):
        canvas.drawImage(pdf.Jpeg(photo), 100 * index, 0, 100, 100)
    canvas.save()
    assert [file.getvalue().count(photo) for photo in photos] == [1, 1, 1]
    (page,) = pdf.page_images(file.getvalue(), 72)
    assert [np.argmax(page.getpixel((x, 800))) for x in (50, 150, 250)] == [0, 2, 0]
