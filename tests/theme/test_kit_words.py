"""Every file of a kit has the same names, and the words of its own theme."""

import re
from xml.etree import ElementTree

import pytest

import boardgen
from boardgen.games import game_of
from boardgen.media.render.pdf import page_texts
from tests.media.paper.sheets import pond_words_in
from tests.support import layout
from tests.theme.test_names import write_font

NAMES = "players: [{name: 小青蛙}, {name: 大青蛙}]\n"
CONFIGS = {
    "no font": """game: hoppy-trails
theme: space
board: {size: 5x5, logs: [C3]}
kit: {box: true}
spaces: [{name: Wormhole, cells: [A3, E3], to: twin, flowers: 1}]
""",
    "a font": """game: frog-rush
title: 池塘かえる
theme: {base: garden, font: bars.ttf}
lego: {style: frugal}
spaces: [{name: Hide, cells: [E7], safe: true}]
""",
}
NAMING_PLAYERS = ("rules.pdf", "setup.svg", "playtest.pdf", "printing.pdf", "lego/rules.pdf", "lego/instructions.pdf")
CREDITS_AND_KEYS = r"(Hoppy Trails|Frog Rush) (is|by)\b|`[^`]*`|“\w+: \d+”|\b(rules|board|palette|supply|theme)\.[\w.]+"


def leaks(text):
    return pond_words_in(re.sub(CREDITS_AND_KEYS, "", text))


@pytest.fixture(scope="module", params=CONFIGS)
def kit(request, tmp_path_factory):
    """Which config it is, the kit, and the text of each file that people read."""
    folder = tmp_path_factory.mktemp("words")
    write_font(folder / "bars.ttf")
    (folder / "game.yaml").write_text(CONFIGS[request.param] + NAMES, "utf-8")
    built = boardgen.build(folder / "game.yaml", folder / "kit", force=True)
    readers = {
        ".pdf": lambda path: " ".join(page_texts(path)),
        ".svg": lambda path: " ".join(ElementTree.parse(path).getroot().itertext()),
        ".md": lambda path: path.read_text("utf-8"),
    }
    paths = (path for path in built.folder.rglob("*") if path.suffix in readers)
    return (
        request.param,
        built,
        {path.relative_to(built.folder).as_posix(): readers[path.suffix](path) for path in paths},
    )


@pytest.mark.cad
@pytest.mark.slow
def test_no_word_of_the_pond_is_left_in_a_kit(kit):
    _, built, texts = kit
    assert set(texts) >= {*NAMING_PLAYERS, "board.pdf", "listing.md"}
    texts = texts | {"warnings": " ".join(built.warnings)}
    assert {name: leaks(text) for name, text in texts.items() if leaks(text)} == {}


@pytest.mark.cad
@pytest.mark.slow
def test_every_file_has_the_same_names(kit):
    config, built, texts = kit
    names = ("小青蛙", "大青蛙") if config == "a font" else ("Player 1", "Player 2")
    assert [file for file in NAMING_PLAYERS if not all(name in texts[file] for name in names)] == []
    assert sum("No font has" in warning for warning in built.warnings) == (config == "no font")


@pytest.mark.parametrize("theme", ["space", "garden"])
@pytest.mark.parametrize("game", ["hoppy-trails", "frog-rush"])
def test_no_word_of_the_pond_is_left_in_the_advice(game, theme):
    themed, stock = layout(f"game: {game}\ntheme: {theme}"), layout(game)
    designer = game_of(themed).designer()

    def advice(game):
        return " ".join(designer.advice(game, failed, 0, 1) for failed in designer.criteria(game))

    assert leaks(advice(stock))
    assert leaks(advice(themed)) == []


@pytest.mark.parametrize(
    "config",
    [
        "game: hoppy-trails\nboard: {size: 10x10, holes: [A5:J6]}",
        "game: hoppy-trails\nboard: {size: 10x10, logs: [A5:J5]}\nrules: {leaps: {}}",
        "game: hoppy-trails\nboard: {size: 10x10, logs: [A5:J5]}\nspinner: [any]\nrules: {leaps: {2: 99}}",
        "game: frog-rush\ndie: [stork]",
    ],
)
def test_no_word_of_the_pond_is_left_in_a_proof(config):
    findings = boardgen.check(layout(f"{config}\ntheme: space")).findings
    assert findings
    assert leaks(" ".join(f"{finding.message} {finding.hint}" for finding in findings)) == []
