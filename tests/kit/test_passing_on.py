"""A kit's `source/` and `listing.md`, and the manifests that `--have` reads."""

import json
import shutil

import pytest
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
  - {{name: "- Mia|", art: photos/art.jpg, start: A1, home: B4}}
  - {{name: Tom, art: "drawings/art.jpg", start: D4, home: C1}}
rules: {{max_turns: 1}}  # for a quick playtest
theme: {{base: my theme, flower: {{name: star, art: ../star.svg}}}}
kit: {{author: "<i>Mia</i>", license: "CC BY 4.0"}}
language: words.yaml
"""
STAR = (
    '<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" '
    'inkscape:export-filename="/home/mia/star.png" viewBox="0 0 9 9"><path d="M4 0 9 9H0z"/></svg>'
)


def photo(path, shape):
    picture, exif = Image.new("RGB", (300, 200), "white"), Image.Exif()
    getattr(ImageDraw.Draw(picture), shape)((40, 40, 260, 160), outline="black", width=6)
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.ImageDescription] = 6, "/home/mia at 51.5N 0.1W"
    path.parent.mkdir(parents=True)
    picture.save(path, exif=exif)


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mia") / "ponds"
    photo(folder / "photos" / "art.jpg", "ellipse")
    photo(folder / "drawings" / "art.jpg", "rectangle")
    (folder.parent / "star.svg").write_text(STAR)
    (folder / "my theme").mkdir()
    (folder / "my theme" / "log.svg").write_text(STAR)
    (folder / "my theme" / "diary.txt").write_text("/home/mia")
    assert run(["translate", "-o", str(folder / "words.yaml")]) == 0
    (folder / "pond.yaml").write_text(CONFIG)
    return boardgen.build(folder / "pond.yaml", folder / "kit", only="paper", seed=3, force=True).folder


@pytest.mark.slow
def test_the_source_builds_the_same_kit_elsewhere_by_its_own_command(kit, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(kit / "source", tmp_path / "elsewhere"))
    command = (tmp_path / "elsewhere" / "config.yaml").read_text().splitlines()[0].split("boardgen ")[1]
    assert run([*command.split(), "--only", "paper"]) == 0
    assert hashes(tmp_path / "elsewhere" / "output" / "config") == hashes(kit)


@pytest.mark.slow
def test_no_file_tells_of_the_makers_machine_or_home(kit):
    for name in hashes(kit):
        assert not any(trace in (kit / name).read_bytes() for trace in (b"/home/mia", bytes(kit.parents[1]))), name
    assert {"art.jpg", "art-2.jpg", "star.svg", "my theme", "words.yaml"} < {p.name for p in (kit / "source").iterdir()}


def shown(markdown):
    """Each run of text that a Markdown reader shows, and the kinds of markup that it found."""
    tokens = [
        each for block in MarkdownIt().enable("table").parse(markdown) for each in (block, *(block.children or ()))
    ]
    return [each.content for each in tokens if each.type == "text"], {each.type for each in tokens}


@pytest.mark.slow
def test_the_listing_gives_the_game_its_verdict_and_the_credits_as_text(kit):
    texts, markup = shown((kit / "listing.md").read_text(encoding="utf-8"))
    assert {WORDS, "- Mia|", "unplayable", "Made by <i>Mia</i>", "Licence: CC BY 4.0"} <= set(texts)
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
