"""A kit's `source/` and `listing.md`, and the manifests that `--have` reads."""

import json
import re
import shutil
from pathlib import Path

import pypdfium2
import pytest
import reportlab
from markdown_it import MarkdownIt
from PIL import ExifTags, Image, ImageDraw

import boardgen
from boardgen.cli.app import run
from boardgen.kit.listing import as_text
from tests.support import FORMAT_1, hashes

WORDS = "1. *Salt* & <b>[Pepper](x)</b> {{ 7*7 }} | `a` \\ #_b_"
CONFIG = f"""\
game: hoppy-trails  # kept in /home/mia/ponds
title: '{WORDS}'
board: {{size: 4x4}}
players:
  - {{name: "- Mia|", art: photos/by Mia.jpg, start: A1, home: B4}}
  - {{name: Tom, art: "drawings/art.png", start: D4, home: C1}}
rules: {{max_turns: 1}}  # for a quick playtest
theme: {{base: my theme, flower: {{name: star, art: ../star.svg}}, stork: {{art: unused.webp}}}}
lego: {{owned: ../notes.txt}}
kit: {{author: "<i>Mum</i>", license: "CC BY 4.0"}}
language: words.yaml
"""
STAR = (
    '<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" '
    'inkscape:export-filename="/home/mia/star.png" viewBox="0 0 9 9">'
    '<a href="file:///home/mia/stars.html"><path d="M4 0 9 9H0z"/></a></svg>'
)


SECRET = b"/home/mia"


def photo(path, shape):
    picture, exif = Image.new("RGB", (300, 200), "white"), Image.Exif()
    getattr(ImageDraw.Draw(picture), shape)((40, 40, 260, 160), outline="black", width=6)
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.ImageDescription] = 6, "/home/mia at 51.5N 0.1W"
    path.parent.mkdir(parents=True, exist_ok=True)
    picture.save(path, exif=exif)
    if path.suffix == ".jpg":
        path.write_bytes(path.read_bytes() + b"ftypmp42 " + SECRET)  # the film of a motion photo


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mia") / "ponds"
    photo(folder / "photos" / "by Mia.jpg", "ellipse")
    photo(folder / "drawings" / "art.png", "rectangle")
    photo(folder / "unused.webp", "ellipse")
    (folder.parent / "star.svg").write_text(STAR)
    photo(folder / "my theme" / "passport.jpg", "rectangle")
    (folder / "my theme" / "log.svg").write_text(STAR)
    (folder / "my theme" / "theme.yaml").write_text("# kept in /home/mia\nabout: Ours\n")
    (folder / "my theme" / "words-of-my-diary.txt").write_bytes(SECRET)
    (folder.parent / "notes.txt").write_bytes(SECRET)
    (folder / "words.yaml").write_text(f"# by /home/mia\n{boardgen.translate()}", encoding="utf-8")
    (folder / "pond.yaml").write_text(CONFIG)
    return boardgen.build(folder / "pond.yaml", folder / "kit", only="paper", seed=3, force=True)


def rebuilt(tmp_path, monkeypatch, *flags):
    monkeypatch.chdir(tmp_path / "elsewhere")
    command = (tmp_path / "elsewhere" / "config.yaml").read_text().splitlines()[0].split("boardgen ")[1]
    assert run([*command.split(), *flags]) == 0
    return tmp_path / "elsewhere" / "output" / "config"


@pytest.mark.slow
def test_the_source_builds_the_same_kit_elsewhere_by_its_own_command(kit, tmp_path, monkeypatch):
    shutil.copytree(kit.folder / "source", tmp_path / "elsewhere")
    assert hashes(rebuilt(tmp_path, monkeypatch, "--only", "paper")) == hashes(kit.folder)


@pytest.mark.slow
def test_a_kit_holds_none_of_the_makers_files_nor_their_names(kit):
    for name in kit.files:
        traces = (SECRET, b"by Mia.jpg", b"my theme", bytes(kit.folder.parents[1]))
        assert not any(trace in (kit.folder / name).read_bytes() for trace in traces), name
    passed_on = hashes(kit.folder / "source")
    assert sorted(re.sub("[0-9]", "", name) for name in passed_on) == [
        "config.yaml", *["picture-.svg"] * 3, "theme/log.svg", "theme/theme.yaml", "translation.yaml"
    ]  # fmt: skip
    assert not any(b"<image" in (kit.folder / "source" / name).read_bytes() for name in passed_on)
    assert "names and the outlines of your pictures" in kit.personal


@pytest.mark.slow
def test_a_font_is_named_and_only_the_bricks_that_are_used_are_listed(tmp_path, monkeypatch):
    font = shutil.copyfile(Path(reportlab.__file__).parent / "fonts" / "Vera.ttf", tmp_path / "bought.ttf")
    rows = "3003,1,900,/home/mia\n3020,14,800,paid 40\n3024,4,700,\n"
    (tmp_path / "tub.csv").write_text(f"Part,Color,Quantity,Remarks\n{rows}")
    config = "game: hoppy-trails\nboard: {size: 4x4}\nrules: {max_turns: 1}\ntheme: {font: bought.ttf}\n"
    (tmp_path / "pond.yaml").write_text(config + "lego: {style: frugal, owned: tub.csv}")
    kit = boardgen.build(tmp_path / "pond.yaml", tmp_path / "kit", only="lego", force=True)

    source = shutil.copytree(kit.folder / "source", tmp_path / "elsewhere")
    assert set(hashes(source)) == {"config.yaml", "bricks.csv"}
    assert "the font Bitstream Vera Sans" in (source / "config.yaml").read_text()
    assert not re.search("mia|paid|[789]00\\b", (source / "bricks.csv").read_text())
    assert not kit.personal
    shutil.copyfile(font, source / "font.ttf")
    again = hashes(rebuilt(tmp_path, monkeypatch, "--only", "lego"))
    assert again == hashes(kit.folder)


@pytest.mark.slow
def test_players_go_by_one_name_everywhere(tmp_path, capsys):
    config = "game: own\nlanguage: de\nboard: {size: 3x1, track: [A1:C1]}\ndie: [1, 2]\n"
    config += "pieces: {auto: {moves: [{track: roll, onto: any}]}}\nprinter: {spools: [black, white]}\n"
    (tmp_path / "race.yaml").write_text(config)
    assert run(["build", str(tmp_path / "race.yaml"), "-o", str(tmp_path / "kit"), "--only", "paper", "--force"]) == 0
    said = capsys.readouterr().out + json.dumps(json.loads((tmp_path / "kit/manifest.json").read_bytes())["findings"])
    sheet = "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(tmp_path / "kit/rules.pdf"))
    for text in (said, sheet):
        assert set(re.findall(r"\b(Schwarz|Weiß|Rot|Blau)\b", text)) == {"Schwarz", "Weiß"}


def shown(markdown):
    """Each run of text that a Markdown reader shows, and the kinds of markup that it found."""
    tokens = [
        each for block in MarkdownIt().enable("table").parse(markdown) for each in (block, *(block.children or ()))
    ]
    return [each.content for each in tokens if each.type == "text"], {each.type for each in tokens}


@pytest.mark.slow
def test_the_listing_gives_the_game_its_verdict_and_the_credits_as_text(kit):
    texts, markup = shown((kit.folder / "listing.md").read_text(encoding="utf-8"))
    assert {WORDS, "5+", "unplayable", "Made by <i>Mum</i>", "Licence: CC BY 4.0"} <= set(texts)
    assert not re.search("Mia|Tom", " ".join(texts))
    assert not markup & {"html_inline", "html_block", "link_open", "em_open"}


@pytest.mark.parametrize("words", [WORDS, "- a", "+ a", "# a #", "12) a", "![a](b)", "&amp;", "===", "> a", "~~~"])
def test_a_makers_words_are_never_markdown(words):
    assert shown(as_text(words)) == ([words], {"paragraph_open", "inline", "text", "paragraph_close"})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (None, "no such file"),
        (lambda text: text[:500], "damaged at line"),
        (lambda text: '{"name": "a web app"}', "not from boardgen"),
        (lambda text: "[" * 100_000, "not JSON"),
        (lambda text: json.dumps(json.loads(text) | {"format": 2}), "newer boardgen"),
        (lambda text: json.dumps(json.loads(text) | {"parts": 7}), "damaged"),
        (lambda text: json.dumps(json.loads(text) | {"parts": []}), "no printed parts"),
    ],
)
@pytest.mark.parametrize("command", ["build", "tune", "invent"])
def test_a_bad_manifest_is_refused_with_its_cause(tmp_path, capsys, command, change, cause):
    if change:
        (tmp_path / "manifest.json").write_text(
            change((FORMAT_1 / "kit" / "manifest.json").read_text("utf-8")), "utf-8"
        )
    assert run([command, "hoppy-trails", "--have", str(tmp_path), "-o", str(tmp_path / "new.yaml")]) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "new.yaml").exists()


def test_a_build_never_replaces_the_kit_that_the_maker_has(tmp_path):
    old = shutil.copytree(FORMAT_1 / "kit", tmp_path / "kit")
    with pytest.raises(boardgen.InputError, match="would replace that kit"):
        boardgen.build("hoppy-trails", tmp_path / "." / "kit", have=old / "manifest.json")
    assert hashes(old) == hashes(FORMAT_1 / "kit")
