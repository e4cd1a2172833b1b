"""A kit passes on the traced figure, which builds the same pieces, and nothing else of its maker's files."""

import pytest
import trimesh

import boardgen
from boardgen.core.theme import File
from boardgen.games import game_of
from boardgen.theme import sharing
from boardgen.theme.art import fonts, meeples, meshes
from boardgen.theme.art.tracing import trace
from boardgen.theme.resolving import theme_of
from boardgen.theme.words.nouns import nouns_of
from tests.theme import pictures


@pytest.mark.parametrize("name", ["inkscape.svg", "on-white.png", "on-a-table.jpg"])
def test_a_tracing_gives_exactly_the_same_figure(name, tmp_path):
    (tmp_path / name).write_bytes(data := pictures.CATS[name]())
    original, bare = File(name, data), sharing.shareable(tmp_path / name)
    assert (bare.suffix, bare.identity) == (".svg", original.identity)
    assert len(bare.data) < 20_000
    assert not any(word in bare.data for word in (b"inkscape", b"image", b"Exif"))
    figures = [meeples.meeple(trace(file), 27, 20) for file in (original, bare)]
    assert figures[0].body.wkb == figures[1].body.wkb
    assert figures[0].marks.wkb == figures[1].marks.wkb
    (tmp_path / "again.svg").write_bytes(bare.data)
    assert sharing.shareable(tmp_path / "again.svg").data == bare.data


def test_a_tracing_that_was_edited_is_traced_as_it_now_looks(tmp_path):
    (tmp_path / "cat.svg").write_text(pictures.SILHOUETTE)
    bare = sharing.shareable(tmp_path / "cat.svg")
    edited = File("cat.svg", bare.data.replace(b"</svg>", b'<circle r="900" cy="2000" fill="#fff"/></svg>'))
    assert trace(bare).marks.is_empty
    assert trace(edited).marks.area == pytest.approx(3.14 * 0.09**2, rel=0.1)


def test_a_model_is_passed_on_as_bare_triangles(tmp_path):
    text = "# /home/mia/models\n" + trimesh.creation.cone(0.31, 1.07).export(file_type="obj")
    (tmp_path / "hat.obj").write_text(text)
    original, bare = File("hat.obj", text.encode()), sharing.shareable(tmp_path / "hat.obj")
    assert (bare.name, bare.identity) == ("hat.stl", original.identity)
    assert b"mia" not in bare.data
    assert meshes.solid_of(bare).volume() == meshes.solid_of(original).volume()
    assert trace(bare) == trace(original)


def test_only_what_a_game_uses_of_a_themes_folder_is_passed_on(tmp_path):
    folder, cat = tmp_path / "mine", pictures.CATS["on-white.png"]()
    boardgen.themes("garden", folder)
    for name in ("Frog-1.PNG", "passport.jpg", "words-of-my-diary.txt", "words-of-my-diary.yaml"):
        (folder / name).write_bytes(cat)
    for name in ("frog-3.png", "stork.png"):
        (folder / name).write_bytes(pictures.CATS["chalk.png"]())
    (folder / "mine.ttf").write_bytes(fonts.dejavu(True).data)
    (tmp_path / "game.yaml").write_text("game: hoppy-trails\ntheme: mine")
    game = boardgen.load(tmp_path / "game.yaml")
    table = game_of(game).table(game)
    files = sharing.theme_files(folder, table, "de")
    left_out = {"frog-3.svg", "stork.svg", "words.fr.yaml", "words.es.yaml"}
    assert not any(b"#" in data for name, data in files.items() if name.endswith(".yaml"))
    assert set(files) == set(boardgen.themes("garden")) - left_out
    assert sharing.font_name(table.theme) == "DejaVu Sans Bold"

    (tmp_path / "copy").mkdir()
    for name, data in files.items():
        (tmp_path / "copy" / name).write_bytes(data)
    (tmp_path / "game.yaml").write_text("game: hoppy-trails\ntheme: copy")
    copy = theme_of(boardgen.load(tmp_path / "game.yaml"))
    assert [file.identity for file in copy.figures] == [file.identity for file in table.theme.figures]
    assert nouns_of(copy, "de").words == nouns_of(table.theme, "de").words
    assert boardgen.load(tmp_path / "game.yaml").players == game.players
