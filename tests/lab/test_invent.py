import json
import random

import pytest

import boardgen
from boardgen.cli.app import run
from boardgen.core.errors import InputError
from boardgen.games import game_of
from boardgen.games.designer import Brief
from boardgen.lab.invent import Drafter
from boardgen.media.render.pdf import page_texts
from tests.support import layout

OUTLINE = ".~~~~~.\n~~~~~~~\n~~~.~~~\n~~~~~~~\n.~~~~~.\n"


@pytest.mark.slow
def test_it_writes_different_ponds_of_the_wanted_shape_and_length_that_pass(tmp_path, capsys):
    (tmp_path / "ring.txt").write_text(OUTLINE)
    flags = ["--outline", str(tmp_path / "ring.txt"), "--minutes", "6", "--count", "2", "--json"]
    assert run(["invent", "hoppy-trails", "-o", str(tmp_path / "new"), *flags]) == 0
    document = json.loads(capsys.readouterr().out)
    ponds = [boardgen.load(entry["file"]) for entry in document["layouts"]]
    assert len(ponds) == 2
    assert (ponds[0].players, ponds[0].board) != (ponds[1].players, ponds[1].board)
    pages = page_texts(tmp_path / "new" / "contact-sheet.pdf")
    for pond, page in zip(ponds, pages, strict=True):
        verdict = boardgen.check(pond, seed=99)
        assert verdict.passes(strict=True)
        assert verdict.to_json()["report"]["expert"]["minutes"] == pytest.approx(6, rel=0.25)
        assert str(pond.board.map).replace("L", "~") == OUTLINE
        assert pond.title in page


@pytest.mark.slow
def test_ctrl_c_keeps_the_boards_found_so_far(tmp_path):
    def press_ctrl_c(stage, done, total):
        if done > 3200:
            raise KeyboardInterrupt

    invention = boardgen.invent("frog-rush", tmp_path, size="5x8", count=24, progress=press_ctrl_c)
    assert (invention.interrupted, invention.complete) == (True, False)
    assert invention.contact_sheet.exists()
    assert [boardgen.load(path) for path in sorted(tmp_path.glob("*.yaml"))] == [
        one.layout for one in invention.layouts
    ]
    assert {(one.layout.board.map.columns, one.layout.board.map.rows) for one in invention.layouts} == {(5, 8)}


def test_a_spent_budget_fails_plainly(tmp_path, capsys):
    assert run(["invent", "frog-rush", "-o", str(tmp_path / "new"), "--budget", "20"]) == 1
    assert "Found 0 of 4 layouts. The budget of 20 games ran out" in capsys.readouterr().out
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"size": "27x3"}, "26×26"),
        ({"size": "big"}, "10x10"),
        ({"size": "1x2"}, "no room"),
        ({"size": "9x9", "outline": "hoppy-trails"}, "Leave out the size"),
        ({"outline": "no-such-file"}, "no such file"),
        ({"keep": "lgos"}, "Choose from"),
        ({"keep": "starts", "size": "9x9"}, "own board"),
        ({"players": 5}, "2 to 4"),
        ({"minutes": 1}, "Ask for 3 to 40"),
        ({"minutes": float("nan")}, "Ask for 3 to 40"),
        ({"count": 0}, "1 to 24"),
    ],
)
@pytest.mark.parametrize("game", ["hoppy-trails", "frog-rush"])
def test_a_bad_request_is_refused(tmp_path, game, arguments, words):
    with pytest.raises(InputError, match=words):
        boardgen.invent(game, tmp_path, **arguments)


def test_it_does_not_overwrite(tmp_path):
    (tmp_path / "hoppy-trails-2.yaml").write_text("precious")
    with pytest.raises(InputError, match="there already"):
        boardgen.invent("hoppy-trails", tmp_path)


SPACES = "spaces: [{name: Strudel, cells: [E5, G7], to: twin}, {name: Rutsche, cells: [E7], to: G5}]\n"
KEPT = {
    "logs": lambda made: made.board.logs,
    "starts": lambda made: [player.start for player in made.players],
    "spinner": lambda made: made.spinner,
    "die": lambda made: made.die,
    "stork": lambda made: made.board.stork,
    "spaces": lambda made: made.spaces,
    "rules": lambda made: made.rules,
    "outline": lambda made: set(made.board.map.spaces),
}


@pytest.mark.parametrize("game", ["hoppy-trails", "frog-rush"])
def test_drafts_have_the_configs_looks_its_kinds_of_space_and_what_is_kept(game):
    like = layout(f"game: {game}\nlanguage: de\nplayers: [{{name: Mia}}, {{}}]\nrules: {{max_turns: 700}}\n{SPACES}")
    for aspect in sorted(KEPT.keys() & game_of(like).designer().aspects):
        drafter = Drafter(like, Brief(2), {aspect}, None, random.Random(0))
        drafts = {made for _ in range(12) if (made := drafter.draft())}
        assert len(drafts) > 1, aspect
        for made in drafts:
            assert KEPT[aspect](made) == KEPT[aspect](like)
            assert (made.language, made.players[0].name, made.rules.max_turns) == ("de", "Mia", 700)
            assert [(space.name, len(space.cells)) for space in made.spaces] == [("Strudel", 2), ("Rutsche", 1)]


@pytest.mark.parametrize(("kept", "handicaps"), [((), {0, 1}), (("rules",), {0, 1}), (("handicaps",), {0})])
def test_a_draft_may_give_the_second_player_one_more_flower(kept, handicaps):
    like = layout("game: hoppy-trails\nrules: {starting_flowers: 8}")
    drafter = Drafter(like, Brief(2), kept, None, random.Random(0))
    drafts = [made for _ in range(30) if (made := drafter.draft())]
    assert {made.flowers_of(1) - made.flowers_of(0) for made in drafts} == handicaps


@pytest.mark.slow
def test_it_places_a_given_set_of_spaces_and_the_booklet_is_in_the_configs_language(tmp_path):
    (tmp_path / "teich.yaml").write_text(
        "game: hoppy-trails\nlanguage: de\nspaces: [{name: Schlamm, cells: [D6, G5], turn: miss}]\n"
    )
    invention = boardgen.invent(tmp_path / "teich.yaml", tmp_path / "new", size="7x7", count=1, keep=["spinner"])
    made = boardgen.load(tmp_path / "new" / "hoppy-trails-1.yaml")
    (page,) = (" ".join(text.split()) for text in page_texts(invention.contact_sheet))
    assert made.spinner == layout("hoppy-trails").spinner and made.spaces[0].turn == "miss"
    assert all(words in page for words in ("Minuten", "2 Personen", "Was ist anders?", str(made.players[0].home)))
    assert (f"{made.rules.home_bonus} Blüten, und" in page) == (made.rules.home_bonus != 3)
    assert "Drehscheibe" not in page
