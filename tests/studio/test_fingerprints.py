"""What counts as a change to the board or rules is what the engine is given."""

import pytest

from boardgen import api
from boardgen.games import game_of
from boardgen.studio.draft import fingerprints
from tests.studio.support import BANKS, POND

MUD = "spaces: [{name: Mud, cells: [B2], turn: miss}]\n"
LOOKS = [
    "title: Mine",
    "house_rules: [Croak.]",
    "theme: {frog: crow}",
    "kit: lean",
    "printer: {spools: [white]}",
    "grid: {pitch: 30}",
    "palette: {pond: teal}",
    "supply: {frog: 9}",
    "language: de",
    "paper: letter",
]
CHANGES = [
    *((text, f"{text}{look}\n") for text in (POND, BANKS) for look in LOOKS),
    (POND, POND.replace("Pip", "Ida, colour: pink")),
    (POND + MUD, POND + MUD.replace("Mud", "Bog, colour: black")),
    (POND + MUD, POND + MUD.replace("miss", "again")),
    (POND, POND + MUD),
    (POND, POND.replace("A5", "B5")),
    (POND, POND + "spinner: [turn]\n"),
    (POND, POND + "rules: {rescue: true}\n"),
    (POND, POND + "rules: {max_turns: 50}\n"),
    (BANKS, BANKS + "die: [1]\n"),
    (BANKS, BANKS.replace("SRS", "SBS")),
]


@pytest.mark.parametrize("texts", CHANGES, ids=range(len(CHANGES)))
def test_a_playtest_is_repeated_only_when_the_engine_would_play_another_game(texts):
    layouts = [api.loads(text) for text in texts]
    assert layouts[0] != layouts[1]
    rules = {game_of(layout).engine(layout).rules.tobytes() for layout in layouts}
    assert len({fingerprints(layout)["playtest"] for layout in layouts}) == len(rules)


def test_the_limit_on_bots_games_ends_no_game_between_people():
    before, after = (fingerprints(api.loads(text)) for text in (POND, POND + "rules: {max_turns: 50}\n"))
    assert before["game"] == after["game"]
