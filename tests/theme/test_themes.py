"""`boardgen themes`, a theme as a folder, and what `show` and `build` say of a maker's pictures."""

import io
import json
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import boardgen
from boardgen.cli.app import run
from boardgen.games import game_of
from boardgen.kit.outlines import detail_warnings
from boardgen.runtime.resources import bundled
from boardgen.theme import icon_set
from boardgen.theme.resolving import theme_of
from tests.support import hashes, layout
from tests.theme import pictures

GAMES = ["hoppy-trails", "frog-rush"]


def saved_config(folder, text, **files):
    for name, data in files.items():
        (folder / f"{name}.svg").write_bytes(data if isinstance(data, bytes) else pictures.svg(data).encode())
    (folder / "game.yaml").write_text(text)
    return folder / "game.yaml"


def test_the_themes_are_listed(capsys):
    assert run(["themes", "--json"]) == 0
    listed = json.loads(capsys.readouterr().out)
    assert listed == boardgen.themes()
    assert list(listed) == ["pond", "garden", "space"]
    assert run(["themes"]) == 0
    shown = capsys.readouterr().out
    assert all(name in shown and about in shown for name, about in listed.items())


@pytest.mark.parametrize(("word", "first"), [("rocket", "rocket"), ("Kitten", "cat"), ("dragons", "dragon")])
def test_every_icon_that_is_found_can_be_named(word, first):
    found = list(boardgen.themes(icons=word))
    assert found[0] == first
    assert all(layout(f"game: frog-rush\ntheme: {{frog: {name}}}") for name in found)


def test_finding_no_icon_is_said(capsys):
    assert run(["themes", "--icons", "zzzq"]) == 0
    assert "No icon" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["spcae"], "Did you mean space?"),
        (["-o", "mine"], "Name one of: pond, garden, space"),
        (["space", "--icons", "cat"], "only finds icons"),
        (["--icons", " "], "needs a word"),
        (["space", "-o", "."], "exists already"),
        (["space", "-o", "notes.txt/mine"], "cannot write here"),
    ],
)
def test_a_wrong_request_changes_nothing(arguments, words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    before = hashes(tmp_path)
    assert run(["themes", *arguments]) == 2
    assert words in capsys.readouterr().err
    assert hashes(tmp_path) == before


@pytest.mark.parametrize("name", ["pond", "garden", "space"])
@pytest.mark.parametrize("game", GAMES)
def test_a_theme_that_is_written_out_is_the_same_theme(name, game, tmp_path):
    files = boardgen.themes(name, tmp_path / "mine")
    assert set(files) == set(hashes(tmp_path / "mine"))
    config = saved_config(tmp_path, f"game: {game}\ntheme: mine")
    bundled = layout(f"game: {game}\ntheme: {name}")
    assert boardgen.show(config) == boardgen.show(bundled)
    assert boardgen.load(config).palette == bundled.palette
    for path in (tmp_path / "mine").glob("[fl]*.svg"):
        path.unlink()
    assert theme_of(boardgen.load(config)).pictures == theme_of(bundled).pictures


def test_a_redrawn_picture_is_still_known_by_its_released_name():
    assert theme_of(layout("game: hoppy-trails\ntheme: space")).figures[0].identity == "b66319e758"


def test_a_photo_put_in_a_themes_folder_takes_the_place_of_its_picture(tmp_path):
    boardgen.themes("space", tmp_path / "mine")
    (tmp_path / "mine" / "Frog-2.PNG").write_bytes(cat := pictures.CATS["on-white.png"]())
    config = saved_config(tmp_path, "game: hoppy-trails\ntheme: mine")
    assert theme_of(boardgen.load(config)).figures[1].data == cat
    (tmp_path / "mine" / "log.svg").write_text("<svg")
    with pytest.raises(boardgen.ConfigError, match=r"line 2: .*log\.svg: the SVG is damaged"):
        boardgen.load(config)


@pytest.mark.parametrize("name", ["garden", "space"])
@pytest.mark.parametrize("game", GAMES)
def test_no_picture_of_the_pond_is_drawn_in_another_theme(name, game):
    theme, pond = theme_of(layout(f"game: {game}\ntheme: {name}")), theme_of(layout(game))
    assert set(theme.pictures) == set(pond.pictures)
    assert not {*theme.pictures.values(), *theme.figures, *theme.emblems} & set(pond.pictures.values())


def test_renaming_the_world_takes_the_ponds_scenery_away():
    theme = theme_of(layout("game: hoppy-trails\ntheme: {frog: rocket, flower: star, log: meteor, pond: {name: sky}}"))
    left = {role for role in theme.pictures if theme.is_stock(role) and not role.startswith("emblem")}
    assert left == {"stork", "shore", "rock", "bench"}  # which this game does not use


def own_game(text):
    return layout(f"game: own\nboard: {{size: 4x4}}\nend: {{line: 3}}\n{text}")


PLACED = "{moves: [{place: anywhere}]}"


def test_a_game_of_ones_own_has_a_picture_for_each_role_and_no_frog():
    pieces = f"pieces: {{Red Dinos: {PLACED}, zork: {PLACED}, blip: {PLACED}, king: {{art: anchor, moves: []}}}}"
    theme = theme_of(own_game(pieces + "\ntokens: {eggs: {cells: [A1]}, wug: {cells: [B1]}}"))
    names = {role: file.name for role, file in theme.pictures.items() if ":" in role}
    assert names == {
        "piece:Red Dinos": "dinosaur.svg",
        "piece:zork": "pawn.svg",
        "piece:blip": "chess-rook.svg",
        "piece:king": "anchor.svg",
        "token:eggs": "egg.svg",
        "token:wug": "star.svg",
    }
    assert [theme.picture("piece:Red Dinos", seat).name for seat in (0, 1)] == ["dinosaur.svg"] * 2
    assert theme.nouns["token:wug"].name == "wug"
    assert {role for role in theme.pictures if theme.is_stock(role)} == {"log", "stork", "shore", "rock", "bench"}


def test_a_piece_called_mouse_is_the_animal():
    theme = theme_of(own_game(f"pieces: {{mouse: {PLACED}}}\nplayers: [{{reserve: {{mouse: 1}}}}, {{}}]"))
    assert theme.picture("piece:mouse", 0).name == "little-mouse.svg"


def test_a_players_art_replaces_the_kind_that_they_have():
    players = "players: [{reserve: {fox: 1}}, {reserve: {hound: 4}, art: cat}]"
    theme = theme_of(own_game(f"pieces: {{fox: {PLACED}, hound: {PLACED}}}\n{players}"))
    assert (theme.picture("piece:fox", 0).name, theme.picture("piece:hound", 1).name) == ("fox.svg", "cat.svg")
    assert not theme.is_shared("piece:hound", 1)


def test_a_themes_files_are_read_whatever_their_case(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "Theme.YAML").write_text("games: {hoppy-trails: {title: Newt Race}}")
    (tmp_path / "mine" / "Words.EN.yml").write_text("nouns: {log: barrel}")
    config = saved_config(tmp_path, "game: hoppy-trails\ntheme: mine")
    assert all(words in boardgen.show(config) for words in ("Newt Race", "barrel"))


@pytest.mark.parametrize("wish", ["dinosaur", "pirate", "unicorn", "treasure chest", "volcano", "princess", "fox"])
def test_a_common_wish_has_its_picture(wish):
    assert next(iter(boardgen.themes(icons=wish))) == wish.replace(" ", "-")
    assert theme_of(layout(f"game: frog-rush\ntheme: {{frog: {wish}}}")).figures[0].name.startswith(wish[:5])


def test_the_lists_of_icons_name_only_icons_and_hide_none():
    import faicons

    folder, names = bundled("templates") / "icons", set(icon_set.icon_names())
    rows = {
        name: [line.split(":") for line in (folder / f"{name}.txt").read_text("utf-8").splitlines()[1:]]
        for name in ("names", "topics")
    }
    assert {name for _, icons in rows["topics"] for name in icons.split()} - names == set()
    assert {name for name, _ in rows["names"]} - names == set()
    awesome = {name: entry for name, entry in faicons.metadata().items() if "solid" in entry["svg"]}
    for name, entry in awesome.items():
        for word in (name, *entry.get("aliases", {}).get("names", ())):
            assert icon_set.icon(word).name == f"{name}.svg"


def test_an_icon_keeps_the_name_that_released_manifests_know_it_by():
    assert icon_set.icon("rocket").identity == "120c57a0d7"


PLAYERS = "game: hoppy-trails\nplayers: [{name: Mia, art: mia.svg}, {name: Tom}]"
SIGNED = pictures.lines() + '<path d="M110 110l4-12l3 12l3-12l3 12" stroke="#000" fill="none"/>'


def warnings_of(config):
    game = boardgen.load(config)
    return detail_warnings(game, game_of(game).table(game))


@pytest.mark.parametrize(
    ("picture", "words"),
    [
        (pictures.scribbled(), "mia.svg (Mia): some detail at the bottom is lost"),
        (pictures.svg(SIGNED, 130).encode(), "mia.svg (Mia): detail at the bottom right is left out"),
    ],
    ids=["scribbled", "signed"],
)
def test_lost_detail_is_warned_of_with_its_place(picture, words, tmp_path):
    (warning,) = warnings_of(saved_config(tmp_path, PLAYERS, mia=picture))
    assert warning.startswith(words)


def test_a_plain_drawing_and_an_unused_picture_get_no_warning(tmp_path):
    text = PLAYERS + "\ntheme: {flower: star, stork: fur.svg}"
    assert warnings_of(saved_config(tmp_path, text, mia=pictures.lines(1), fur=pictures.scribbled())) == []


def test_a_picture_that_all_players_share_is_warned_of_once(tmp_path):
    config = saved_config(tmp_path, "game: frog-rush\ntheme: {frog: fur.svg}", fur=pictures.scribbled())
    assert len(warnings_of(config)) == 1


def test_show_draws_the_outline_and_warns(tmp_path, capsys):
    config = saved_config(tmp_path, PLAYERS, mia=pictures.scribbled())
    assert run(["show", str(config)]) == 0
    shown = capsys.readouterr().out
    assert shown.strip() == boardgen.show(config).strip()
    assert "some detail at the bottom is lost" in shown
    rows = [line for line in shown.splitlines() if set(line) & set("▀▄█")]
    assert len(rows) > 12
    assert len(rows[0].rstrip()) < 6 < len(rows[-1].strip())  # the tall ear, and the feet
    assert "█" not in boardgen.show("hoppy-trails")


def test_show_writes_a_picture_that_marks_what_is_lost(tmp_path):
    def red(picture):
        boardgen.show(saved_config(tmp_path, PLAYERS, mia=picture), tmp_path / "out.png")
        pixels = np.asarray(Image.open(io.BytesIO((tmp_path / "out.png").read_bytes())).convert("RGB"))
        return (pixels[-280:] == (0xE0, 0x30, 0x1E)).all(axis=2).sum()

    assert red(pictures.scribbled()) > 100
    assert red(pictures.lines()) == 0


def test_show_keeps_a_name_as_text_and_spares_the_makers_picture(tmp_path, capsys):
    config = saved_config(tmp_path, PLAYERS.replace("Mia", "'<b>&'"), mia=pictures.lines())
    assert run(["show", str(config), "-o", str(tmp_path / "out.svg")]) == 0
    assert any(
        each.text.startswith("<b>&, ") for each in ElementTree.parse(tmp_path / "out.svg").iterfind(".//{*}text")
    )
    before = hashes(tmp_path)
    assert run(["show", str(config), "-o", str(tmp_path / "mia.svg")]) == 2
    assert run(["show", str(config), "-o", str(tmp_path / "out.pdf")]) == 2
    assert hashes(tmp_path) == before


def test_show_marks_special_spaces_in_the_themes_words():
    text = "game: hoppy-trails\ntheme: space\nspaces: [{name: Slide, cells: [E8], to: E3, flowers: -2}]"
    lines = boardgen.show(layout(text)).splitlines()
    assert "+ Slide on E8: leads to E3; lose 2 stars" in lines
    assert "~ galaxy   L asteroid" in lines
    assert next(line for line in lines if line.startswith(" 8")).split()[5] == "~+"
    pasted = "game: hoppy-trails\nboard:\n  map: |2\n" + "".join(f"    {line}\n" for line in lines[2:13])
    assert layout(pasted).board.map == layout(text).board.map


@pytest.mark.slow
def test_a_build_warns_of_lost_detail_and_credits_the_icons(tmp_path):
    config = saved_config(tmp_path, PLAYERS + "\ntheme: {flower: star}", mia=pictures.scribbled())
    kit = boardgen.build(config, tmp_path / "kit", only="paper", workers=1)
    assert any("some detail at the bottom is lost" in warning for warning in kit.warnings)
    assert "CC BY 4.0" in (kit.folder / "listing.md").read_text()
